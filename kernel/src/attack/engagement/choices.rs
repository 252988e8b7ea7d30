//! Makes the free choices of both parties in the best way.

use super::Engagement;
use crate::attack::rules::{Choice, Phase};

/// Ratings that are nearer than this are equal, and the earlier choice stays.
const NOISE: f64 = 1e-9;
/// One choice can change which of another is best, so they are gone over again, but only so often.
const MOST_ROUNDS: usize = 3;

impl Engagement<'_, '_> {
    /// Makes each free choice of the two parties for an attack in a phase, or with every weapon. The
    /// attacker takes what `rate` puts highest, and then the target what it puts lowest.
    ///
    /// `rate` is usually the mean wounds of the best volley. It is called only where there is a choice.
    pub fn with_best_choices(
        mut self,
        phase: Option<Phase>,
        mut rate: impl FnMut(&Self) -> f64,
    ) -> Self {
        let phases: &[Phase] = match phase {
            Some(Phase::Shooting) => &[Phase::Shooting],
            Some(Phase::Melee) => &[Phase::Melee],
            None => &Phase::ALL,
        };
        for _ in 0..MOST_ROUNDS {
            let before = self;
            let mut decisions = 0;
            for is_target in [false, true] {
                let rules = if is_target {
                    self.target
                } else {
                    self.attacker
                }
                .rules()
                .len();
                for rule in 0..rules {
                    decisions += usize::from(self.choose(rule, is_target, phases, &mut rate));
                }
            }
            if decisions < 2 || self == before {
                break;
            }
        }
        self
    }

    /// Chooses for one rule, and says whether there was more than one way.
    fn choose(
        &mut self,
        rule: usize,
        is_target: bool,
        phases: &'static [Phase],
        rate: &mut impl FnMut(&Self) -> f64,
    ) -> bool {
        let party = if is_target {
            self.target
        } else {
            self.attacker
        };
        if !party.may_choose_for(rule) {
            return false;
        }
        let party = if is_target {
            self.target()
        } else {
            self.attacker()
        };
        let mut alternatives = party.alternatives(rule, is_target, phases).peekable();
        let Some(first) = alternatives.next() else {
            return false;
        };
        let has_choice = alternatives.peek().is_some();
        let mut best = self.with_choice(first, is_target);
        if has_choice {
            let sign = if is_target { -1.0 } else { 1.0 };
            let mut highest = sign * rate(&best);
            for choice in alternatives {
                let trial = self.with_choice(choice, is_target);
                let rating = sign * rate(&trial);
                if rating > highest + NOISE {
                    (best, highest) = (trial, rating);
                }
            }
        }
        *self = best;
        has_choice
    }

    fn with_choice(mut self, choice: Choice, is_target: bool) -> Self {
        let party = if is_target {
            &mut self.target
        } else {
            &mut self.attacker
        };
        *party = party.with_choice(choice);
        self
    }
}
