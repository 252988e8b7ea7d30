//! What a ledger refuses.

use super::footprint::Footprint;
use super::{Ledger, MOST_RULES, budget};
use crate::army_rules::rule::Mechanism;
use crate::army_rules::{Dial, Rule, Subject, Weights};
use crate::error::require_range;
use crate::{Cause, Error};

/// The most joint outcomes of an army's mixes.
const MOST_OUTCOMES: f64 = 100_000.0;

impl Ledger<'_> {
    pub(super) fn check(&self, army: &[Subject<'_>]) -> Result<(), Error> {
        require_range!("the number of boons", self.boons.len(), 0, u64::BITS);
        require_range!("the number of rules", self.rules.len(), 0, MOST_RULES);
        if !self.has_sound_shares() {
            return Err(Error::OutOfRange {
                what: "a dial, share or weight",
                min: 0,
                max: 1,
            });
        }
        if !army
            .iter()
            .all(|subject| subject.copies > 0.0 && subject.copies.is_finite())
        {
            return Err(Cause::NoCopies.error());
        }
        if !self.has_finite_numbers() {
            return Err(Cause::NotFinite.error());
        }
        if army
            .iter()
            .any(|subject| subject.leads.is_some_and(|led| led >= army.len()))
        {
            return Err(Cause::UnknownBodyguard.error());
        }

        for (index, rule) in self.rules.iter().enumerate() {
            self.check_rule(index, rule)?;
        }
        if self.has_many_outcomes() && !self.can_skip_unrelated_mixes() {
            return Err(Cause::TooManyCombinations.error());
        }
        Ok(())
    }

    /// Whether there are too many joint outcomes of the mixes to go through them all.
    pub(super) fn has_many_outcomes(&self) -> bool {
        self.rules.iter().map(most_outcomes).product::<f64>() > MOST_OUTCOMES
    }

    /// If no boon says what it changes, only the appraiser knows which of them interact.
    fn can_skip_unrelated_mixes(&self) -> bool {
        let says_what_it_changes = |boon| Footprint::of(boon) != Footprint::NONE;
        self.has_separate_lines && self.boons.iter().any(says_what_it_changes)
    }

    fn has_sound_shares(&self) -> bool {
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let is_sound = |rule: &Rule<'_>| {
            is_share(rule.share) && rule.choices.iter().all(|choice| is_share(choice.weight))
        };
        Dial::ALL.iter().all(|&dial| is_share(self.dials.get(dial)))
            && self.rules.iter().all(is_sound)
    }

    fn has_finite_numbers(&self) -> bool {
        let Weights {
            kill,
            soak,
            score,
            spawn,
            support,
        } = self.weights;
        let is_finite = |rule: &Rule<'_>| match rule.mechanism {
            Mechanism::Grant(number) | Mechanism::Multiplier(number) => number.is_finite(),
            Mechanism::Mix
            | Mechanism::Aura
            | Mechanism::Improves(_)
            | Mechanism::Budget { .. } => true,
        };
        [kill, soak, score, spawn, support]
            .iter()
            .all(|weight| weight.is_finite())
            && self.rules.iter().all(is_finite)
            && self.boons.iter().all(|boon| boon.returns.is_finite())
    }

    fn check_rule(&self, index: usize, rule: &Rule<'_>) -> Result<(), Error> {
        require_range!(
            "the number of a rule's choices",
            rule.choices.len(),
            0,
            u64::BITS
        );
        let builds_on = if let Mechanism::Improves(earlier) = rule.mechanism {
            Some(earlier)
        } else {
            rule.follows
        };
        let followed = rule.follows.and_then(|earlier| self.rules.get(earlier));
        if builds_on.is_some_and(|earlier| earlier >= index)
            || followed.is_some_and(|earlier| !earlier.is_mix())
        {
            return Err(Cause::RuleOutOfOrder.error());
        }
        if let Mechanism::Budget { sources, costs } = rule.mechanism {
            budget::check(sources, costs)?;
        }
        Ok(())
    }
}

/// Each option of a mix may be on or off for a unit, and there may be none.
fn most_outcomes(rule: &Rule<'_>) -> f64 {
    if !rule.is_mix() {
        1.0
    } else if rule.follows.is_some() {
        2.0
    } else {
        2.0 * rule.choices.len() as f64 + 1.0
    }
}
