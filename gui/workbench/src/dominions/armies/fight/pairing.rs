//! Which trials were won, so that two sets can be compared battle by battle.

/// A set of trial numbers, with a bit for each.
#[derive(Clone, Debug, Default)]
pub(super) struct Wins(Vec<u64>);

impl Wins {
    pub(super) fn insert(&mut self, trial: u64) {
        let word = (trial / 64) as usize;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (trial % 64);
    }

    pub(super) fn merge(&mut self, more: &Self) {
        self.0.resize(self.0.len().max(more.0.len()), 0);
        for (word, more) in self.0.iter_mut().zip(&more.0) {
            *word |= more;
        }
    }

    fn has(&self, trial: u64) -> bool {
        let word = self.0.get((trial / 64) as usize);
        word.is_some_and(|word| word >> (trial % 64) & 1 == 1)
    }

    /// How far the two are won together, in the first so many trials.
    pub(super) fn covariance(&self, other: &Self, trials: u64) -> f64 {
        let share = |is_won: &dyn Fn(u64) -> bool| {
            (0..trials).filter(|&trial| is_won(trial)).count() as f64 / trials as f64
        };
        let both = share(&|trial| self.has(trial) && other.has(trial));
        both - share(&|trial| self.has(trial)) * share(&|trial| other.has(trial))
    }
}
