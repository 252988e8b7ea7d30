//! Spends a budget, best gain first.

use super::Books;
use crate::army_rules::{Boons, Choice, Cost, Lines, Rule, Source};
use crate::error::require_range;
use crate::{Cause, Error};

const MOST_SOURCES: usize = 32;
/// Less than this is what rounding leaves of something spent.
const SPENT: f64 = 1e-12;

/// One unit's place in the budget at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spending {
    /// How many of its copies hold nothing yet.
    free: f64,
    cost: f64,
    /// As bits: the sources that reach it.
    sources: u32,
    /// Its best choice that can still be bought, and the gain for each use spent.
    best: Option<(usize, f64)>,
}

impl Spending {
    pub(super) const NONE: Self = Self {
        free: 0.0,
        cost: 1.0,
        sources: 0,
        best: None,
    };
}

pub(super) fn check(sources: &[Source<'_>], costs: &[Cost<'_>]) -> Result<(), Error> {
    require_range!(
        "the number of a budget's sources",
        sources.len(),
        0,
        MOST_SOURCES
    );
    let is_sound = sources
        .iter()
        .all(|source| (0.0..=1e6).contains(&source.uses))
        && costs.iter().all(|cost| (1e-3..=1e6).contains(&cost.uses));
    if is_sound {
        Ok(())
    } else {
        Err(Cause::UnfitBudget.error())
    }
}

struct Budget<'a> {
    index: usize,
    choices: &'a [Choice],
    sources: &'a [Source<'a>],
    left: [f64; MOST_SOURCES],
}

/// Adds a budget's gains and credits, times `strength`, to each entry's part.
pub(super) fn spend(
    books: &mut Books<'_>,
    index: usize,
    rule: &Rule<'_>,
    sources: &[Source<'_>],
    costs: &[Cost<'_>],
    strength: f64,
) {
    let army = books.army;
    let enablers = |source: &Source<'_>| {
        army.iter()
            .filter(|subject| {
                source
                    .enablers
                    .is_some_and(|filter| filter.matches(subject))
            })
            .map(|subject| subject.copies)
            .sum::<f64>()
    };
    let supply = |source: &Source<'_>| {
        source.uses
            * source.enablers.map_or(1.0, |_| {
                enablers(source).min(if source.is_once_per_army {
                    1.0
                } else {
                    f64::INFINITY
                })
            })
    };
    let mut budget = Budget {
        index,
        choices: rule.choices,
        sources,
        left: core::array::from_fn(|place| sources.get(place).map_or(0.0, supply)),
    };
    for (unit, subject) in army.iter().enumerate() {
        // A leader is never bought for by itself: it goes with its unit.
        let is_open =
            books.entry(unit).receives >> index & 1 == 1 && budget.bodyguard(books, unit).is_none();
        let reaching = sources.iter().rev().fold(0, |bits, source| {
            bits << 1 | u32::from(is_open && source.reach.matches(subject))
        });
        let cost = costs
            .iter()
            .find(|cost| subject.unit.size() <= cost.most_models && cost.units.matches(subject))
            .map_or(1.0, |cost| cost.uses);
        budget.reconsider(
            books,
            unit,
            Spending {
                free: subject.copies,
                cost,
                sources: reaching,
                best: None,
            },
        );
    }

    let mut earned = [0.0; MOST_SOURCES];
    let best_of = |books: &Books<'_>, unit: usize| {
        books
            .entry(unit)
            .spending
            .best
            .map(|(choice, gain)| (unit, choice, gain))
    };
    while let Some((unit, choice, gain)) = (0..army.len())
        .filter_map(|unit| best_of(books, unit))
        .reduce(|best, other| if other.2 > best.2 { other } else { best })
    {
        let spending = books.entry(unit).spending;
        let (payers, available) = budget.payers(spending.sources, choice);
        if available <= SPENT {
            budget.reconsider(books, unit, spending);
            continue;
        }
        // The sources that could pay do so in proportion, so that like enablers get like credit.
        let uses = available.min(spending.free * spending.cost);
        let mut credited = 0.0;
        for (((place, source), left), earned) in sources
            .iter()
            .enumerate()
            .zip(&mut budget.left)
            .zip(&mut earned)
        {
            let paid = if payers >> place & 1 == 1 {
                uses * *left / available
            } else {
                0.0
            };
            *left -= paid;
            *earned += paid * gain;
            credited += if source.enablers.is_some() {
                paid / uses
            } else {
                0.0
            };
        }
        budget.hand_out(
            books,
            unit,
            choice,
            strength * (1.0 - credited).max(0.0) * uses / spending.cost,
        );
        budget.reconsider(
            books,
            unit,
            Spending {
                free: spending.free - uses / spending.cost,
                ..spending
            },
        );
    }
    for (source, earned) in sources
        .iter()
        .zip(earned)
        .filter(|(_, earned)| *earned != 0.0)
    {
        let each = strength * earned / enablers(source);
        let credited = books.entries.iter_mut().zip(army).filter(|(_, subject)| {
            source
                .enablers
                .is_some_and(|filter| filter.matches(subject))
        });
        credited.for_each(|(entry, _)| entry.part.support += each);
    }
}

impl Budget<'_> {
    /// The unit that a leader goes with in this budget.
    fn bodyguard(&self, books: &Books<'_>, unit: usize) -> Option<usize> {
        let receives = |unit: usize| books.entry(unit).receives >> self.index & 1 == 1;
        books.army.get(unit)?.leads.filter(|&led| {
            receives(unit)
                && receives(led)
                && books.army.get(led).is_some_and(|led| led.leads.is_none())
        })
    }

    /// As bits, the sources with uses left that can buy a choice, and the sum of those uses.
    fn payers(&self, reaching: u32, choice: usize) -> (u32, f64) {
        let able =
            self.sources
                .iter()
                .zip(self.left)
                .enumerate()
                .filter(|(place, (source, left))| {
                    reaching >> place & 1 == 1 && source.choices >> choice & 1 == 1 && *left > SPENT
                });
        able.fold((0, 0.0), |(bits, sum), (place, (_, left))| {
            (bits | 1 << place, sum + left)
        })
    }

    fn reconsider(&self, books: &mut Books<'_>, unit: usize, spending: Spending) {
        let mut best = None;
        for choice in (0..self.choices.len())
            .filter(|&choice| spending.free > SPENT && self.payers(spending.sources, choice).0 != 0)
        {
            let weights = books.ledger.weights;
            let mut gain = 0.0;
            self.gains(books, unit, choice, |_, _, lines| {
                gain += (lines.value(&weights) + lines.support * (1.0 - weights.support))
                    / spending.cost
            });
            best = best
                .filter(|&(_, other)| other >= gain)
                .or((gain > SPENT).then_some((choice, gain)));
        }
        if let Some(entry) = books.entries.get_mut(unit) {
            entry.spending = Spending { best, ..spending }
        }
    }

    /// Adds to the parts what some copies of a unit gain from a choice.
    fn hand_out(&self, books: &mut Books<'_>, unit: usize, choice: usize, copies: f64) {
        self.gains(books, unit, choice, |books, gainer, lines| {
            let each = copies / books.copies(gainer);
            if let Some(entry) = books.entries.get_mut(gainer) {
                entry.part += lines * each;
            }
        });
    }

    /// Shows `each` what a unit and its leaders gain from one use. What a leader's boon adds to the unit is the leader's Support.
    fn gains(
        &self,
        books: &mut Books<'_>,
        unit: usize,
        choice: usize,
        mut each: impl FnMut(&mut Books<'_>, usize, Lines),
    ) {
        let Some(&Choice { weight, boons }) = self.choices.get(choice) else {
            return;
        };
        let shared: Boons = books
            .ledger
            .boons
            .iter()
            .enumerate()
            .filter(|(_, boon)| boon.is_shared)
            .map(|(place, _)| place)
            .collect();
        let mut held = boons.among(books.entry(unit).eligible);
        let mut so_far = books.expected_gain(unit, self.index, held);
        each(books, unit, so_far * weight);
        for leader in 0..books.army.len() {
            if self.bodyguard(books, leader) == Some(unit) {
                let own = boons.among(books.entry(leader).eligible);
                held = held.and(own.among(shared));
                let before =
                    core::mem::replace(&mut so_far, books.expected_gain(unit, self.index, held));
                let lines = Lines {
                    support: (so_far - before).value(&books.ledger.weights),
                    ..books.expected_gain(leader, self.index, own)
                };
                let led_share = (books.copies(leader) / books.copies(unit)).min(1.0);
                each(books, leader, lines * (weight * led_share));
            }
        }
    }
}
