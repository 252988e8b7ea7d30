//! A unit's gains, on average over the joint outcomes of the mixes that came before.

use super::footprint::Footprint;
use super::{MOST_RULES, Settlement};
use crate::army_rules::rule::Mechanism;
use crate::army_rules::{Boons, Choice, Lines, Rule};
use crate::index_set::IndexSet;
use core::ops::Range;

/// One joint outcome of the mixes so far.
#[derive(Clone, Copy)]
struct Draw {
    boons: Boons,
    /// The option that each rule took.
    options: [u8; MOST_RULES],
}

impl Draw {
    fn option_of(&self, index: usize) -> usize {
        self.options[index % MOST_RULES].into()
    }
}

/// What is averaged over the draws.
type Measure<'m, 'a> = &'m mut dyn FnMut(&mut Settlement<'a>, Draw) -> Lines;

/// A mix's options by index, and then the chance of none of them, with weights that sum to 1.
fn options(choices: &[Choice]) -> impl Iterator<Item = (usize, f64)> + '_ {
    let total: f64 = choices.iter().map(|choice| choice.weight).sum();
    let weights = choices
        .iter()
        .map(move |choice| choice.weight / total.max(1.0));
    weights
        .chain([1.0 - total])
        .enumerate()
        .filter(|&(_, weight)| weight > 0.0)
}

impl<'a> Settlement<'a> {
    pub(super) fn gain_from_mix(&mut self, index: usize, rule: &Rule<'_>, unit: usize) -> Lines {
        let chance = self.chance(index, rule, unit);
        if chance == 0.0 {
            return Lines::ZERO;
        }
        let gained = self.offered(rule.choices, unit);
        let gain = self.average(
            unit,
            index,
            gained,
            &mut |settlement, draw| match rule.follows {
                Some(earlier) => {
                    let more = settlement.boons_of(rule.choices, draw.option_of(earlier), unit);
                    settlement.gain(unit, draw.boons, more)
                }
                None => settlement.mixed_gain(unit, draw.boons, rule.choices),
            },
        );
        gain * chance
    }

    /// Both sets of odds are measured on the mixes before the one that they are for.
    pub(super) fn gain_from_better_odds(
        &mut self,
        index: usize,
        rule: &Rule<'_>,
        earlier: usize,
        unit: usize,
    ) -> Lines {
        let chance = self.chance(index, rule, unit);
        if chance == 0.0 {
            return Lines::ZERO;
        }
        let rules = self.ledger.rules;
        let old_choices = rules.get(earlier).map(Rule::choices).unwrap_or_default();
        let up_to_earlier = rules.get(..earlier + 1).unwrap_or_default();
        let mix = up_to_earlier.iter().rposition(Rule::is_mix).unwrap_or(0);
        let gained = self
            .offered(rule.choices, unit)
            .and(self.offered(old_choices, unit));
        let gain = self.average(unit, mix, gained, &mut |settlement, draw| {
            settlement.mixed_gain(unit, draw.boons, rule.choices)
                - settlement.mixed_gain(unit, draw.boons, old_choices)
        });
        gain * chance
    }

    /// What more boons would add to a unit, on average over the mixes before a rule.
    pub(super) fn expected_gain(&mut self, unit: usize, before: usize, more: Boons) -> Lines {
        if more.is_empty() {
            return Lines::ZERO;
        }
        self.average(unit, before, more, &mut |settlement, draw| {
            settlement.gain(unit, draw.boons, more)
        })
    }

    fn mixed_gain(&mut self, unit: usize, had: Boons, choices: &[Choice]) -> Lines {
        let mut sum = Lines::ZERO;
        for (option, weight) in options(choices) {
            let more = self.boons_of(choices, option, unit);
            sum += self.gain(unit, had, more) * weight;
        }
        sum
    }

    /// The chance that a mix is on for a unit.
    fn chance(&self, index: usize, rule: &Rule<'_>, unit: usize) -> f64 {
        let entry = self.entry(unit);
        if !entry.receives.has(index) {
            0.0
        } else if matches!(rule.mechanism, Mechanism::Aura) && entry.enables.has(index) {
            self.dial(rule)
        } else {
            self.strength(index) * rule.share
        }
    }

    /// The boons of all the options that a unit can have.
    fn offered(&self, choices: &[Choice], unit: usize) -> Boons {
        let all = choices
            .iter()
            .fold(Boons::NONE, |all, choice| all.and(choice.boons));
        all.among(self.entry(unit).eligible)
    }

    fn footprint(&self, boons: Boons) -> Footprint {
        let mut footprint = Footprint::NONE;
        for (index, boon) in self.ledger.boons.iter().enumerate() {
            if boons.has(index) {
                footprint = footprint.and(Footprint::of(boon));
            }
        }
        footprint
    }

    /// The mean of `measure`, which is what some boons gain, over the joint outcomes of the mixes before a rule.
    fn average(
        &mut self,
        unit: usize,
        before: usize,
        gained: Boons,
        measure: Measure<'_, 'a>,
    ) -> Lines {
        self.relevant = self.relevant_mixes(unit, before, gained);
        let nothing = Draw {
            boons: Boons::NONE,
            options: [0; MOST_RULES],
        };
        self.walk(unit, 0..before, nothing, measure)
    }

    /// The mixes before a rule whose option matters to what a unit gains from some boons.
    fn relevant_mixes(&self, unit: usize, before: usize, gained: Boons) -> IndexSet {
        let rules = self.ledger.rules;
        let measured = self.footprint(gained);
        let mut relevant = IndexSet::NONE;
        for (index, rule) in rules.iter().enumerate().take(before) {
            if !rule.is_mix() {
                continue;
            }
            let is_followed = rules.iter().any(|later| later.follows == Some(index));
            let is_related = !self.skips_unrelated
                || self
                    .footprint(self.offered(rule.choices, unit))
                    .overlaps(measured);
            let is_on = self.chance(index, rule, unit) > 0.0;
            if (is_on && is_related) || is_followed {
                relevant.insert(index);
            }
        }
        relevant
    }

    /// The first relevant mix among these rules.
    fn next_mix(&self, mut ahead: Range<usize>) -> Option<(usize, &'a Rule<'a>)> {
        let index = ahead.find(|&index| self.relevant.has(index))?;
        Some((index, self.ledger.rules.get(index)?))
    }

    /// Goes on from a draw through every outcome of the rules ahead.
    fn walk(
        &mut self,
        unit: usize,
        ahead: Range<usize>,
        mut draw: Draw,
        measure: Measure<'_, 'a>,
    ) -> Lines {
        if self.is_exhausted() {
            return Lines::ZERO;
        }
        let Some((index, rule)) = self.next_mix(ahead.clone()) else {
            return measure(self, draw);
        };
        let rest = index + 1..ahead.end;
        let chance = self.chance(index, rule, unit);
        let followed = rule.follows.map(|earlier| draw.option_of(earlier));
        let mut sum = Lines::ZERO;
        let mut take_option = |option: usize, weight: f64| {
            draw.options[index % MOST_RULES] = option as u8;
            let boons = draw.boons.and(self.boons_of(rule.choices, option, unit));
            let on = if boons == draw.boons { 0.0 } else { chance };
            if on > 0.0 {
                sum +=
                    self.walk(unit, rest.clone(), Draw { boons, ..draw }, measure) * (weight * on);
            }
            if on < 1.0 {
                sum += self.walk(unit, rest.clone(), draw, measure) * (weight * (1.0 - on));
            }
        };
        match followed {
            Some(option) => take_option(option, 1.0),
            None => {
                for (option, weight) in options(rule.choices) {
                    take_option(option, weight);
                }
            }
        }
        sum
    }
}
