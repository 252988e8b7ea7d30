//! Adds an army's rules up.
//!
//! Rules come in one after another, and each one's part is what it adds to the expected lines on
//! top of the mixes before it. Shares mix outcomes, never figures, and options are mixed by their
//! joint odds. So the parts sum to the whole, and a rule at 0 changes no bit.

mod budget;

use super::rule::Mechanism;
use super::{Boon, Boons, Choice, Credit, Dial, Dials, Lines, Rule, Subject, Weights};
use crate::error::require_range;
use crate::memory::claim;
use crate::{Cause, Error};

const MOST_RULES: usize = 32;
/// The most joint outcomes of an army's mixes.
const MOST_OUTCOMES: f64 = 100_000.0;

/// One unit's result, and its working memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    datasheet: Lines,
    lines: Lines,
    /// The boons that it can have.
    pub(super) eligible: Boons,
    /// As bits by rule: where it is a receiver, and where an enabler.
    pub(super) receives: u32,
    enables: u32,
    /// The part of the rule at hand.
    pub(super) part: Lines,
    spending: budget::Spending,
}

impl Entry {
    /// A slot to fill an array with. A ledger needs one for each unit.
    pub const EMPTY: Self = Self {
        datasheet: Lines::ZERO,
        lines: Lines::ZERO,
        eligible: Boons::NONE,
        receives: 0,
        enables: 0,
        part: Lines::ZERO,
        spending: budget::Spending::NONE,
    };

    /// The lines of one such unit with no army rule.
    pub const fn datasheet(&self) -> Lines {
        self.datasheet
    }

    /// The lines of one such unit with every rule's part.
    pub const fn lines(&self) -> Lines {
        self.lines
    }
}

/// An army's boons and rules, and how they are weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledger<'a> {
    pub(super) boons: &'a [Boon<'a>],
    rules: &'a [Rule<'a>],
    dials: Dials,
    pub(super) weights: Weights,
}

/// A ledger being settled.
pub(super) struct Books<'a> {
    pub(super) ledger: &'a Ledger<'a>,
    pub(super) army: &'a [Subject<'a>],
    pub(super) entries: &'a mut [Entry],
    appraise: &'a mut dyn FnMut(usize, Boons) -> Lines,
    /// How far each rule so far is on: its dial, times whether its enablers are there.
    strengths: [f64; MOST_RULES],
}

impl<'a> Ledger<'a> {
    /// Up to 64 boons and 32 rules, with every dial at 0 and the usual weights.
    pub const fn new(boons: &'a [Boon<'a>], rules: &'a [Rule<'a>]) -> Self {
        Self {
            boons,
            rules,
            dials: Dials::OFF,
            weights: Weights::USUAL,
        }
    }

    /// Sets the dials.
    pub const fn with_dials(self, dials: Dials) -> Self {
        Self { dials, ..self }
    }

    /// Sets the weights, by which budgets are spent and Support is counted.
    pub const fn with_weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// The boons.
    pub const fn boons(&self) -> &'a [Boon<'a>] {
        self.boons
    }

    /// The rules.
    pub const fn rules(&self) -> &'a [Rule<'a>] {
        self.rules
    }

    /// The dials.
    pub const fn dials(&self) -> Dials {
        self.dials
    }

    /// The weights.
    pub const fn weights(&self) -> Weights {
        self.weights
    }

    /// Fills an entry for each unit.
    ///
    /// `appraise` gives the lines of the unit at a place with a set of boons. It is asked the same
    /// thing many times, so it should remember. `explain` is shown each unit, rule and part that is not 0.
    ///
    /// # Errors
    /// If there are too few entries, a share is not from 0 to 1, or a rule names a later one.
    pub fn settle(
        &self,
        army: &[Subject<'_>],
        mut appraise: impl FnMut(usize, Boons) -> Lines,
        entries: &mut [Entry],
        mut explain: impl FnMut(usize, usize, Lines),
    ) -> Result<(), Error> {
        self.check(army)?;
        let entries = claim(entries, army.len())?;
        for (unit, (entry, subject)) in entries.iter_mut().zip(army).enumerate() {
            let bits = |holds: &dyn Fn(&Rule<'_>) -> bool| {
                self.rules
                    .iter()
                    .rev()
                    .fold(0, |bits, rule| bits << 1 | u32::from(holds(rule)))
            };
            let eligible = self
                .boons
                .iter()
                .enumerate()
                .filter(|(_, boon)| boon.receivers.matches(subject))
                .map(|(place, _)| place)
                .collect();
            let datasheet = appraise(unit, Boons::NONE);
            let enables = bits(&|rule| rule.enablers.is_some_and(|filter| filter.matches(subject)));
            *entry = Entry {
                datasheet,
                lines: datasheet,
                eligible,
                receives: bits(&|rule| rule.is_receiver(subject)),
                enables,
                ..Entry::EMPTY
            };
        }
        let mut books = Books {
            ledger: self,
            army,
            entries,
            appraise: &mut appraise,
            strengths: [0.0; MOST_RULES],
        };
        for (index, rule) in self.rules.iter().enumerate() {
            books.bring_in(index, rule);
            for (unit, entry) in books
                .entries
                .iter_mut()
                .enumerate()
                .filter(|(_, entry)| entry.part != Lines::ZERO)
            {
                entry.lines += entry.part;
                explain(unit, index, core::mem::take(&mut entry.part));
            }
        }
        Ok(())
    }

    fn check(&self, army: &[Subject<'_>]) -> Result<(), Error> {
        require_range!("the number of boons", self.boons.len(), 0, u64::BITS);
        require_range!("the number of rules", self.rules.len(), 0, MOST_RULES);
        let shares =
            Dial::ALL
                .iter()
                .map(|&dial| self.dials.get(dial))
                .chain(self.rules.iter().flat_map(|rule| {
                    rule.choices
                        .iter()
                        .map(|choice| choice.weight)
                        .chain([rule.share])
                }));
        if !shares.into_iter().all(|share| (0.0..=1.0).contains(&share)) {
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
        let Weights {
            kill,
            soak,
            score,
            spawn,
            support,
        } = self.weights;
        let of_rule = |rule: &Rule<'_>| {
            if let Mechanism::Grant(figure) | Mechanism::Multiplier(figure) = rule.mechanism {
                figure
            } else {
                0.0
            }
        };
        let figures = self
            .rules
            .iter()
            .map(of_rule)
            .chain(self.boons.iter().map(|boon| boon.returns));
        if !figures
            .chain([kill, soak, score, spawn, support])
            .all(f64::is_finite)
        {
            return Err(Cause::NotFinite.error());
        }
        if army.iter().any(|subject| subject.leads >= Some(army.len())) {
            return Err(Cause::UnknownBodyguard.error());
        }
        let mut outcomes = 1.0;
        for (index, rule) in self.rules.iter().enumerate() {
            require_range!(
                "the number of a rule's choices",
                rule.choices.len(),
                0,
                u64::BITS
            );
            let earlier = if let Mechanism::Improves(earlier) = rule.mechanism {
                Some(earlier)
            } else {
                rule.follows
            };
            if earlier >= Some(index)
                || rule
                    .follows
                    .and_then(|earlier| self.rules.get(earlier))
                    .is_some_and(|earlier| !is_mix(earlier))
            {
                return Err(Cause::RuleOutOfOrder.error());
            }
            if let Mechanism::Budget(sources, costs) = rule.mechanism {
                budget::check(sources, costs)?;
            }
            outcomes *= if !is_mix(rule) {
                1.0
            } else if rule.follows.is_some() {
                2.0
            } else {
                2.0 * rule.choices.len() as f64 + 1.0
            };
        }
        if outcomes > MOST_OUTCOMES {
            Err(Cause::TooManyCombinations.error())
        } else {
            Ok(())
        }
    }
}

fn is_mix(rule: &Rule<'_>) -> bool {
    matches!(rule.mechanism, Mechanism::Mix | Mechanism::Aura)
}

/// A mix's options by place, and the chance of none of them, with weights that sum to 1.
fn outcomes(choices: &[Choice]) -> impl Iterator<Item = (usize, f64)> + '_ {
    let total: f64 = choices.iter().map(|choice| choice.weight).sum();
    choices
        .iter()
        .map(move |choice| choice.weight / total.max(1.0))
        .chain([1.0 - total])
        .enumerate()
        .filter(|(_, weight)| *weight > 0.0)
}

/// Where a walk through the joint outcomes of the mixes has come to.
#[derive(Clone, Copy)]
struct Draw {
    boons: Boons,
    /// The option that each rule so far took.
    options: [u8; MOST_RULES],
}

impl Books<'_> {
    fn bring_in(&mut self, index: usize, rule: &Rule<'_>) {
        let enablers: f64 = (0..self.army.len())
            .map(|unit| self.standing(rule, index, unit) * self.copies(unit))
            .sum();
        let presence = if rule.enablers.is_some() {
            (enablers - f64::from(rule.slot)).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let dial = rule.dial.map_or(1.0, |dial| self.ledger.dials.get(dial));
        self.strengths[index % MOST_RULES] = dial * presence;
        if dial * presence == 0.0 {
            return;
        }
        let weights = self.ledger.weights;
        let strength = dial * presence * rule.share;
        let mut pot = if let Mechanism::Grant(points) = rule.mechanism {
            strength * points
        } else {
            0.0
        };
        if let Mechanism::Budget(sources, costs) = rule.mechanism {
            budget::spend(self, index, rule, sources, costs, strength);
        }
        let credited = match rule.credit {
            _ if enablers == 0.0 => 0.0,
            Credit::Receivers => 0.0,
            Credit::Enablers => 1.0,
            Credit::EnablersBy(dial) => self.ledger.dials.get(dial),
        };
        for unit in 0..self.army.len() {
            let gain = self.gain_from(index, rule, unit);
            let copies = self.copies(unit);
            let moved = if self.standing(rule, index, unit) > 0.0
                && !matches!(rule.mechanism, Mechanism::Budget(..))
            {
                0.0
            } else {
                credited
            };
            if let Some(entry) = self.entries.get_mut(unit) {
                pot += moved
                    * copies
                    * (entry.part + gain).value(&Weights {
                        support: 0.0,
                        ..weights
                    });
                entry.part = Lines {
                    support: entry.part.support + gain.support,
                    ..(entry.part + gain) * (1.0 - moved)
                };
            }
        }
        for unit in (0..self.army.len()).filter(|_| pot != 0.0) {
            let share = self.standing(rule, index, unit) / enablers;
            if let Some(entry) = self.entries.get_mut(unit) {
                entry.part.support += pot * share;
            }
        }
    }

    pub(super) fn copies(&self, unit: usize) -> f64 {
        self.army.get(unit).map_or(0.0, |subject| subject.copies)
    }

    pub(super) fn entry(&self, unit: usize) -> &Entry {
        self.entries.get(unit).unwrap_or(&Entry::EMPTY)
    }

    /// How many enablers of a rule one such unit counts as.
    fn standing(&self, rule: &Rule<'_>, index: usize, unit: usize) -> f64 {
        let counts_twice = || {
            rule.twice
                .zip(self.army.get(unit))
                .is_some_and(|(filter, subject)| filter.matches(subject))
        };
        if self.entry(unit).enables >> index & 1 == 0 {
            0.0
        } else {
            1.0 + f64::from(counts_twice())
        }
    }

    /// The chance that a mix is on for a unit.
    fn chance(&self, index: usize, rule: &Rule<'_>, unit: usize) -> f64 {
        let entry = self.entry(unit);
        let strength = self.strengths[index % MOST_RULES];
        match (
            entry.receives >> index & 1,
            entry.enables >> index & 1,
            rule.mechanism,
        ) {
            (0, ..) => 0.0,
            (_, 1, Mechanism::Aura) => rule.dial.map_or(1.0, |dial| self.ledger.dials.get(dial)),
            _ => strength * rule.share,
        }
    }

    fn gain_from(&mut self, index: usize, rule: &Rule<'_>, unit: usize) -> Lines {
        let chance = self.chance(index, rule, unit);
        let eligible = self.entry(unit).eligible;
        let of_option = |choices: &[Choice], option: usize| {
            choices
                .get(option)
                .map_or(Boons::NONE, |choice| choice.boons.among(eligible))
        };
        let mixed = |books: &mut Self, choices: &[Choice], draw: Draw| {
            outcomes(choices).fold(Lines::ZERO, |sum, (option, weight)| {
                sum + books.gain(unit, draw.boons, of_option(choices, option)) * weight
            })
        };
        match (rule.mechanism, rule.follows) {
            (Mechanism::Multiplier(factor), _) if self.entry(unit).enables >> index & 1 == 1 => {
                Lines {
                    support: (factor - 1.0)
                        * self.strengths[index % MOST_RULES]
                        * self.entry(unit).datasheet.value(&self.ledger.weights),
                    ..Lines::ZERO
                }
            }
            _ if chance == 0.0 => Lines::ZERO,
            (Mechanism::Improves(earlier), _) => {
                // Both sets of odds are measured on the mixes before the one that they are for.
                let before = self
                    .ledger
                    .rules
                    .get(earlier)
                    .map_or(&[][..], |earlier| earlier.choices);
                let root = (0..=earlier)
                    .rev()
                    .find(|&place| self.ledger.rules.get(place).is_some_and(is_mix))
                    .unwrap_or(0);
                self.expect(unit, root, &mut |books, draw| {
                    mixed(books, rule.choices, draw) - mixed(books, before, draw)
                }) * chance
            }
            (Mechanism::Mix | Mechanism::Aura, Some(earlier)) => {
                self.expect(unit, index, &mut |books, draw| {
                    books.gain(
                        unit,
                        draw.boons,
                        of_option(rule.choices, draw.options[earlier % MOST_RULES].into()),
                    )
                }) * chance
            }
            (Mechanism::Mix | Mechanism::Aura, None) => {
                self.expect(unit, index, &mut |books, draw| {
                    mixed(books, rule.choices, draw)
                }) * chance
            }
            _ => Lines::ZERO,
        }
    }

    /// What more boons would add to a unit, on average over the mixes before a rule.
    pub(super) fn expected_gain(&mut self, unit: usize, before: usize, more: Boons) -> Lines {
        if more.is_empty() {
            Lines::ZERO
        } else {
            self.expect(unit, before, &mut |books, draw| {
                books.gain(unit, draw.boons, more)
            })
        }
    }

    fn gain(&mut self, unit: usize, had: Boons, more: Boons) -> Lines {
        if had.and(more) == had {
            Lines::ZERO
        } else {
            self.lines(unit, had.and(more)) - self.lines(unit, had)
        }
    }

    fn lines(&mut self, unit: usize, boons: Boons) -> Lines {
        let lines = (self.appraise)(unit, boons);
        let returns: f64 = self
            .ledger
            .boons
            .iter()
            .enumerate()
            .filter(|(place, _)| boons.has(*place))
            .map(|(_, boon)| boon.returns)
            .sum();
        if returns == 0.0 {
            lines
        } else {
            Lines {
                spawn: lines.spawn + returns * lines.value(&self.ledger.weights),
                ..lines
            }
        }
    }

    /// The mean of `measure` over the joint outcomes of the mixes before a rule.
    fn expect(
        &mut self,
        unit: usize,
        before: usize,
        measure: &mut dyn FnMut(&mut Self, Draw) -> Lines,
    ) -> Lines {
        self.walk(
            unit,
            0..before,
            Draw {
                boons: Boons::NONE,
                options: [0; MOST_RULES],
            },
            measure,
        )
    }

    fn walk(
        &mut self,
        unit: usize,
        mut ahead: core::ops::Range<usize>,
        draw: Draw,
        measure: &mut dyn FnMut(&mut Self, Draw) -> Lines,
    ) -> Lines {
        let rules = self.ledger.rules;
        let is_followed = |index: usize| rules.iter().any(|rule| rule.follows == Some(index));
        let next = ahead.find_map(|index| {
            Some((
                index,
                rules.get(index).filter(|rule| {
                    is_mix(rule) && (self.chance(index, rule, unit) > 0.0 || is_followed(index))
                })?,
            ))
        });
        let Some((index, rule)) = next else {
            return measure(self, draw);
        };
        let chance = self.chance(index, rule, unit);
        let followed = rule
            .follows
            .map(|earlier| (usize::from(draw.options[earlier % MOST_RULES]), 1.0));
        outcomes(rule.choices)
            .filter(|_| followed.is_none())
            .chain(followed)
            .fold(Lines::ZERO, |sum, (option, weight)| {
                let mut draw = draw;
                draw.options[index % MOST_RULES] = option as u8;
                let boons =
                    draw.boons
                        .and(rule.choices.get(option).map_or(Boons::NONE, |choice| {
                            choice.boons.among(self.entry(unit).eligible)
                        }));
                let on = if boons == draw.boons { 0.0 } else { chance };
                let branches = [(Draw { boons, ..draw }, on), (draw, 1.0 - on)]
                    .into_iter()
                    .filter(|(_, odds)| *odds > 0.0);
                branches.fold(sum, |sum, (draw, odds)| {
                    sum + self.walk(unit, ahead.clone(), draw, measure) * (weight * odds)
                })
            })
    }
}
