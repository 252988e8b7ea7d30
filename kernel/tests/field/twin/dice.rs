//! Dice that are thrown one by one.

use rand_core::Rng;
use wargauge_kernel::dice::Generator;

pub struct Dice(pub Generator);

impl Dice {
    /// From 0 to one less than `limit`.
    pub fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u64() % limit as u64) as i32
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.below(100) < chance
    }

    pub fn open(&mut self) -> i32 {
        match self.between(1, 6) {
            6 => 5 + self.open(),
            face => face,
        }
    }

    pub fn drn(&mut self) -> i32 {
        self.open() + self.open()
    }

    pub fn three_open(&mut self) -> i32 {
        self.drn() + self.open()
    }

    /// An opposed roll, which `own` wins on a tie.
    pub fn holds(&mut self, own: i32, against: i32) -> bool {
        own + self.drn() >= against + self.drn()
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| options[self.below(options.len() as i32) as usize])
    }

    /// One of the options with the lowest score.
    pub fn least<T: Copy>(&mut self, options: &[T], score: impl Fn(T) -> i32) -> Option<T> {
        let lowest = options.iter().map(|&option| score(option)).min()?;
        let mut best = options.to_vec();
        best.retain(|&option| score(option) == lowest);
        self.pick(&best)
    }
}
