//! Blessings of Khorne: exact odds for any preference, extra dice and re-rolls.

use super::hand::{Hand, MOST_DICE, choose};
use crate::accessors::getters;
use crate::dice::series::{add, add_scaled, at, part, part_mut, raised};
use crate::error::require_range;
use crate::memory::{claim, take_zeroed};
use crate::{Error, Method};

const MOST_PREFERRED: usize = 6;
/// A hand's slots: the chance of reaching it, its best part to keep, and its merits.
const SLOTS_PER_HAND: usize = MERITS + 2;
/// What a hand is judged by: both of the first two, then each blessing in order.
const MERITS: usize = MOST_PREFERRED + 1;

/// The purchase of both the most wanted blessings.
const FIRST_TWO: [Option<usize>; 2] = [Some(0), Some(1)];

/// The price of a blessing: two dice of one face, or three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blessing {
    pair_from: u8,
    triple_from: u8,
}

impl Blessing {
    /// Any pair.
    pub const UNBRIDLED_BLOODLUST: Self = Self::new(1, 7);
    /// A pair of 2+.
    pub const RAGE_FUELLED_INVIGORATION: Self = Self::new(2, 7);
    /// A pair of 3+.
    pub const TOTAL_CARNAGE: Self = Self::new(3, 7);
    /// A pair of 4+, or any triple.
    pub const MARTIAL_EXCELLENCE: Self = Self::new(4, 1);
    /// A pair of 5+, or a triple of 2+.
    pub const WARP_BLADES: Self = Self::new(5, 2);
    /// A pair of 6, or a triple of 3+.
    pub const DECAPITATING_STRIKES: Self = Self::new(6, 3);

    /// A blessing paid by a pair from one face up, or by a triple from another. 7 is never.
    pub const fn new(pair_from: u8, triple_from: u8) -> Self {
        Self {
            pair_from,
            triple_from,
        }
    }

    getters! {
        /// The lowest face of a pair that pays for it.
        pair_from: u8,
        /// The lowest face of a triple that pays for it.
        triple_from: u8,
    }

    /// The ways to pay from a hand: the fewest dice first, then the highest.
    fn payments(self, hand: Hand) -> impl Iterator<Item = Hand> {
        let sets = move |count: u8, lowest_face: u8| {
            let faces = usize::from(lowest_face.saturating_sub(1))..6;
            faces
                .rev()
                .filter(move |&face| hand.0[face % 6] >= count)
                .map(move |face| Hand::default().plus(face, count as i8))
        };
        sets(2, self.pair_from).chain(sets(3, self.triple_from))
    }
}

/// How the dice to re-roll are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Whatever gives the best chance of both the first two blessings, then of each in order.
    #[default]
    Best,
    /// Stand if both are paid. Otherwise keep the fewest dice that pay the first (else the second,
    /// else the two highest), and re-roll the rest.
    Simple,
}

/// A round's roll for blessings. Going down the preference, each that can be paid beside those
/// already taken is bought, two at most.
///
/// ```
/// use wargauge_kernel::army_rules::{Blessing, BlessingRoll};
///
/// let roll = BlessingRoll::new(8, &[Blessing::WARP_BLADES, Blessing::MARTIAL_EXCELLENCE])?;
/// assert!((roll.solve(&mut [])?.both() - 0.5782).abs() < 1e-4);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlessingRoll<'a> {
    dice: usize,
    rerolls: usize,
    prefer: &'a [Blessing],
    policy: Policy,
}

/// The joint odds of what is bought. Blessings are named by their index in the preference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlessingOdds([f64; MERITS * MERITS]);

impl BlessingOdds {
    /// Each of the two digits is 0 for no blessing, or else its index from 1.
    fn index(bought: [Option<usize>; 2]) -> usize {
        let [first, second] = bought.map(|index| match index {
            Some(index) => index.min(MOST_PREFERRED - 1) + 1,
            None => 0,
        });
        first * MERITS + second
    }

    fn add(&mut self, bought: [Option<usize>; 2], chance: f64) {
        add(&mut self.0, Self::index(bought), chance);
    }

    /// Each purchase that can occur, with its chance.
    pub fn purchases(&self) -> impl Iterator<Item = ([Option<usize>; 2], f64)> + '_ {
        let bought =
            |index: usize| [index / MERITS, index % MERITS].map(|code| code.checked_sub(1));
        self.0
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0)
            .map(move |(index, &chance)| (bought(index), chance))
    }

    /// The chance that a blessing is bought.
    pub fn active(&self, index: usize) -> f64 {
        self.purchases()
            .filter(|(bought, _)| bought.contains(&Some(index)))
            .fold(0.0, |sum, (_, chance)| sum + chance)
            .min(1.0)
    }

    /// The chance that the first two are both bought.
    pub fn both(&self) -> f64 {
        at(&self.0, Self::index(FIRST_TWO))
    }

    /// How the odds were obtained: always exactly.
    pub const fn method(&self) -> Method {
        Method::Exact { tail: 0.0 }
    }
}

impl<'a> BlessingRoll<'a> {
    /// The most dice.
    pub const MAX_DICE: u8 = MOST_DICE;

    /// A roll with no re-rolls, and up to six different blessings in order of preference.
    ///
    /// # Errors
    /// If there are too many dice or blessings.
    pub const fn new(dice: u8, prefer: &'a [Blessing]) -> Result<Self, Error> {
        require_range!("dice", dice, 0, Self::MAX_DICE);
        require_range!("the number of blessings", prefer.len(), 0, MOST_PREFERRED);
        Ok(Self {
            dice: dice as usize,
            rerolls: 0,
            prefer,
            policy: Policy::Best,
        })
    }

    /// Lets up to this many dice be re-rolled, once.
    pub const fn with_rerolls(self, rerolls: u8, policy: Policy) -> Self {
        Self {
            rerolls: if (rerolls as usize) < self.dice {
                rerolls as usize
            } else {
                self.dice
            },
            policy,
            ..self
        }
    }

    /// How many dice are rolled.
    pub const fn dice(&self) -> u8 {
        self.dice as u8
    }

    /// How many of them may be re-rolled.
    pub const fn rerolls(&self) -> u8 {
        self.rerolls as u8
    }

    /// The blessings, the most wanted first.
    pub const fn preference(&self) -> &'a [Blessing] {
        self.prefer
    }

    /// How the dice to re-roll are chosen.
    pub const fn policy(&self) -> Policy {
        self.policy
    }

    /// The number of hands of fewer than this many dice.
    fn hands_under(dice: usize) -> usize {
        choose(dice + 5, 6)
    }

    /// How many slots [`solve`](Self::solve) and [`keep`](Self::keep) need: none without re-rolls.
    pub fn memory_needed(&self) -> usize {
        if self.rerolls == 0 {
            0
        } else {
            Self::hands_under(self.dice + 1) * SLOTS_PER_HAND
        }
    }

    /// What a final hand buys: each blessing's index in the preference, and the dice that pay for it.
    pub fn buy(&self, hand: Hand) -> [Option<(usize, Hand)>; 2] {
        for (first, blessing) in self.prefer.iter().enumerate() {
            let Some(cheapest) = blessing.payments(hand).next() else {
                continue;
            };
            for (second, other) in self.prefer.iter().enumerate().skip(first + 1) {
                for paid in blessing.payments(hand) {
                    if let Some(also_paid) = other.payments(hand.without(paid)).next() {
                        return [Some((first, paid)), Some((second, also_paid))];
                    }
                }
            }
            return [Some((first, cheapest)), None];
        }
        [None, None]
    }

    fn bought(&self, hand: Hand) -> [Option<usize>; 2] {
        self.buy(hand)
            .map(|purchase| purchase.map(|(index, _)| index))
    }

    /// The exact odds.
    ///
    /// # Errors
    /// If there is too little memory.
    pub fn solve(&self, memory: &mut [f64]) -> Result<BlessingOdds, Error> {
        let outcomes = raised(6.0, self.dice);
        let numbers = Self::hands_under(self.dice)..Self::hands_under(self.dice + 1);
        let rolls = numbers
            .map(Hand::from_number)
            .map(|hand| (hand, hand.orders() / outcomes));
        let (_, odds) = self.follow(rolls, memory)?;
        Ok(odds)
    }

    /// For a first roll, the dice to keep, and the odds that follow from keeping them.
    ///
    /// # Errors
    /// If the hand has another number of dice, or there is too little memory.
    pub fn keep(&self, roll: Hand, memory: &mut [f64]) -> Result<(Hand, BlessingOdds), Error> {
        require_range!(
            "the number of dice rolled",
            roll.size(),
            self.dice,
            self.dice
        );
        self.follow([(roll, 1.0)].into_iter(), memory)
    }

    /// Follows first rolls through their re-rolls. Also gives what the last of them keeps.
    fn follow(
        &self,
        rolls: impl Iterator<Item = (Hand, f64)>,
        memory: &mut [f64],
    ) -> Result<(Hand, BlessingOdds), Error> {
        let mut memory = claim(memory, self.memory_needed())?;
        let mut odds = BlessingOdds([0.0; MERITS * MERITS]);
        let mut kept = Hand::default();
        if self.rerolls == 0 {
            for (roll, chance) in rolls {
                kept = roll;
                odds.add(self.bought(roll), chance);
            }
            return Ok((kept, odds));
        }

        let hands = memory.len() / SLOTS_PER_HAND;
        let reached = take_zeroed(&mut memory, hands)?;
        let best = take_zeroed(&mut memory, hands)?;
        if self.policy == Policy::Best {
            let merits = take_zeroed(&mut memory, hands * MERITS)?;
            self.fill_merits(merits);
            self.fill_best(best, merits);
        }
        for (roll, chance) in rolls {
            kept = match self.policy {
                Policy::Best => Hand::from_number(at(best, roll.number()) as usize),
                Policy::Simple => self.keep_simply(roll),
            };
            add(reached, kept.number(), chance);
        }
        // Smaller hands come first, so each gains one die at a time until it is whole.
        for number in 0..hands {
            let hand = Hand::from_number(number);
            let chance = at(reached, number);
            if hand.size() < self.dice {
                for face in 0..6 {
                    add(reached, hand.plus(face, 1).number(), chance / 6.0);
                }
            } else if chance > 0.0 {
                odds.add(self.bought(hand), chance);
            }
        }
        Ok((kept, odds))
    }

    /// The number of the first hand that is large enough to be kept.
    fn first_keepable(&self) -> usize {
        Self::hands_under(self.dice - self.rerolls)
    }

    /// Works out the merits of keeping each hand. They count outcomes out of 6^dice, which doubles
    /// hold exactly, so a tie is a true tie.
    fn fill_merits(&self, merits: &mut [f64]) {
        let outcomes = raised(6.0, self.dice);
        for number in (self.first_keepable()..merits.len() / MERITS).rev() {
            let hand = Hand::from_number(number);
            let mut own = [0.0; MERITS];
            if hand.size() == self.dice {
                let bought = self.bought(hand);
                if bought == FIRST_TWO {
                    own[0] = outcomes;
                }
                for index in bought.into_iter().flatten() {
                    add(&mut own, index + 1, outcomes);
                }
            } else {
                for face in 0..6 {
                    let larger = hand.plus(face, 1).number();
                    add_scaled(&mut own, part(merits, larger * MERITS, MERITS), 1.0);
                }
                own = own.map(|sum| sum / 6.0);
            }
            add_scaled(part_mut(merits, number * MERITS, MERITS), &own, 1.0);
        }
    }

    /// Fills `best` with the number of each hand's best part to keep. A tie goes to keeping more.
    fn fill_best(&self, best: &mut [f64], merits: &[f64]) {
        let first = self.first_keepable();
        let rank = |number: usize| (part(merits, number * MERITS, MERITS), number);
        for number in first..best.len() {
            let hand = Hand::from_number(number);
            let mut winner = number;
            for face in 0..6 {
                let smaller = hand.plus(face, -1).number();
                if !(first..number).contains(&smaller) {
                    continue;
                }
                let rival = at(best, smaller) as usize;
                if rank(rival) > rank(winner) {
                    winner = rival;
                }
            }
            add(best, number, winner as f64);
        }
    }

    fn keep_simply(&self, roll: Hand) -> Hand {
        if self.bought(roll) == FIRST_TWO {
            return roll;
        }
        let paying = self
            .prefer
            .iter()
            .take(2)
            .find_map(|blessing| blessing.payments(roll).next())
            .unwrap_or_default();
        let wanted = (self.dice - self.rerolls)
            .max(2)
            .saturating_sub(paying.size());
        let mut kept = paying;
        for face in roll.without(paying).faces().take(wanted) {
            kept = kept.plus(usize::from(face) - 1, 1);
        }
        kept
    }
}
