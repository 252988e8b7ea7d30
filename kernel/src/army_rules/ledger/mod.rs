//! Adds an army's rules up.
//!
//! Rules come in one after another, and each one's part is what it adds to the expected lines on
//! top of the mixes before it. Shares mix outcomes, never stats, and options are mixed by their
//! joint odds. So the parts sum to the whole, and a rule at 0 changes no bit.

mod budget;
mod check;
mod credit;
mod footprint;
mod mixes;

use super::{Boon, Boons, Choice, Dials, Lines, Rule, Subject, Weights};
use crate::accessors::{builders, getters};
use crate::{Cause, Error};

use crate::index_set::IndexSet;
use crate::memory::claim;

const MOST_RULES: usize = IndexSet::CAPACITY;
/// The most gains that a ledger with separate lines works out.
const MOST_GAINS: u32 = 2_000_000;

/// One unit's result, and its working memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    datasheet: Lines,
    lines: Lines,
    /// The boons that it can have.
    eligible: Boons,
    /// The rules that it can gain from.
    receives: IndexSet,
    /// The rules that it switches on.
    enables: IndexSet,
    /// The part of the rule at hand.
    part: Lines,
    spending: budget::Spending,
}

impl Entry {
    /// A slot to fill an array with. A ledger needs one for each unit.
    pub const EMPTY: Self = Self {
        datasheet: Lines::ZERO,
        lines: Lines::ZERO,
        eligible: Boons::NONE,
        receives: IndexSet::NONE,
        enables: IndexSet::NONE,
        part: Lines::ZERO,
        spending: budget::Spending::NONE,
    };

    getters! {
        /// The lines of one such unit with no army rule.
        datasheet: Lines,
        /// The lines of one such unit with every rule's part.
        lines: Lines,
    }
}

/// An army's boons and rules, and how they are weighed.
///
/// ```
/// use wargauge_kernel::army_rules::{Boon, Boons, Choice, Entry, Filter, Ledger, Lines, Rule, Subject};
/// use wargauge_kernel::attack::Unit;
///
/// let officer = Subject::new("Officer", Unit::new(&[]).with_keywords(&["OFFICER"]));
/// let army = [officer, Subject::new("Squad", Unit::new(&[]))];
/// let (boons, choices) = ([Boon::new()], [Choice::new(1.0, Boons::one(0))]);
/// let rules = [Rule::aura(&choices, Filter::ANY.with_keywords(&["OFFICER"])).with_share(0.5)];
///
/// // The boon adds 30 to the squad's Kill. It is on for half of the time, and the officer is credited.
/// let appraise = |unit, boons: Boons| {
///     let kill = if unit == 1 && boons.has(0) { 120.0 } else { 90.0 };
///     Lines::default().with_kill(kill, 0.0)
/// };
/// let mut entries = [Entry::EMPTY; 2];
/// Ledger::new(&boons, &rules).settle(&army, appraise, &mut entries, |_, _, _| {})?;
/// assert_eq!(entries[0].lines().support, 15.0);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledger<'a> {
    boons: &'a [Boon<'a>],
    rules: &'a [Rule<'a>],
    dials: Dials,
    weights: Weights,
    has_separate_lines: bool,
}

/// A ledger being settled.
struct Settlement<'a> {
    ledger: &'a Ledger<'a>,
    army: &'a [Subject<'a>],
    entries: &'a mut [Entry],
    appraise: &'a mut dyn FnMut(usize, Boons) -> Lines,
    /// How far each rule so far is on: its dial, times whether its enablers are there.
    strengths: [f64; MOST_RULES],
    /// Whether an average leaves out the mixes that cannot change it.
    skips_unrelated: bool,
    /// The mixes that the average at hand goes through.
    relevant: IndexSet,
    /// How many gains have been worked out.
    gains: u32,
}

impl<'a> Ledger<'a> {
    /// Up to 64 boons and 32 rules, with every dial at 0 and the usual weights.
    pub const fn new(boons: &'a [Boon<'a>], rules: &'a [Rule<'a>]) -> Self {
        Self {
            boons,
            rules,
            dials: Dials::OFF,
            weights: Weights::USUAL,
            has_separate_lines: true,
        }
    }

    builders! {
        /// Sets the dials.
        with_dials(dials: Dials),
        /// Sets the weights, by which budgets are spent and Support is counted.
        with_weights(weights: Weights),
        /// Whether the appraiser keeps the lines apart, as is assumed: a boon's effects change only the kind of Kill
        /// that they are for, its weapon only shooting, its defences only Soak, and its bearing all but Soak.
        ///
        /// Rules are then mixed only with those that change the same line of the same unit, so there may
        /// be many more. The limit is on the gains worked out, two million, and not on the rules' combinations.
        /// Pass `false` for any other appraiser: every mix then meets every other, up to 100,000 combinations.
        with_separate_lines(has_separate_lines: bool),
    }

    getters! {
        /// Whether the appraiser keeps the lines apart.
        has_separate_lines: bool,
        /// The boons.
        boons: &'a [Boon<'a>],
        /// The rules.
        rules: &'a [Rule<'a>],
        /// The dials.
        dials: Dials,
        /// The weights.
        weights: Weights,
    }

    /// Fills an entry for each unit.
    ///
    /// `appraise` gives the lines of the unit at an index with a set of boons. It is asked the same
    /// thing many times, so it should remember. `explain` is shown each unit, rule and part that is not 0.
    ///
    /// # Errors
    /// If there are too few entries, a share is not from 0 to 1, a rule names a later one, or the
    /// rules have too many combinations.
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
            let datasheet = appraise(unit, Boons::NONE);
            *entry = Entry {
                datasheet,
                lines: datasheet,
                eligible: self.boons_where(|boon| boon.receivers.matches(subject)),
                receives: IndexSet::of(self.rules, |rule| rule.is_receiver(subject)),
                enables: IndexSet::of(self.rules, |rule| rule.is_switched_on_by(subject)),
                ..Entry::EMPTY
            };
        }
        let mut settlement = Settlement {
            ledger: self,
            army,
            entries,
            appraise: &mut appraise,
            strengths: [0.0; MOST_RULES],
            // Skipping moves the last bits of a sum, so it is done only where it is needed.
            skips_unrelated: self.has_many_outcomes(),
            relevant: IndexSet::NONE,
            gains: 0,
        };
        for (index, rule) in self.rules.iter().enumerate() {
            settlement.bring_in(index, rule);
            if settlement.is_exhausted() {
                return Err(Cause::TooManyCombinations.error());
            }
            for (unit, entry) in settlement.entries.iter_mut().enumerate() {
                if entry.part != Lines::ZERO {
                    entry.lines += entry.part;
                    explain(unit, index, entry.part);
                    entry.part = Lines::ZERO;
                }
            }
        }
        Ok(())
    }

    fn boons_where(&self, passes: impl Fn(&Boon<'_>) -> bool) -> Boons {
        let mut boons = Boons::NONE;
        for (index, boon) in self.boons.iter().enumerate() {
            if passes(boon) {
                boons = boons.and(Boons::one(index));
            }
        }
        boons
    }
}

impl Settlement<'_> {
    fn copies(&self, unit: usize) -> f64 {
        self.army.get(unit).map_or(0.0, |subject| subject.copies)
    }

    fn entry(&self, unit: usize) -> &Entry {
        self.entries.get(unit).unwrap_or(&Entry::EMPTY)
    }

    fn strength(&self, index: usize) -> f64 {
        self.strengths[index % MOST_RULES]
    }

    /// How far a rule's dial is turned.
    fn dial(&self, rule: &Rule<'_>) -> f64 {
        rule.dial.map_or(1.0, |dial| self.ledger.dials.get(dial))
    }

    /// The boons of an option that a unit can have. Past the last option there are none.
    fn boons_of(&self, choices: &[Choice], option: usize, unit: usize) -> Boons {
        match choices.get(option) {
            Some(choice) => choice.boons.among(self.entry(unit).eligible),
            None => Boons::NONE,
        }
    }

    fn is_exhausted(&self) -> bool {
        self.ledger.has_separate_lines && self.gains > MOST_GAINS
    }

    /// What more boons add to a unit.
    fn gain(&mut self, unit: usize, had: Boons, more: Boons) -> Lines {
        self.gains = self.gains.saturating_add(1);
        let all = had.and(more);
        if all == had {
            Lines::ZERO
        } else {
            self.lines(unit, all) - self.lines(unit, had)
        }
    }

    fn lines(&mut self, unit: usize, boons: Boons) -> Lines {
        let mut lines = (self.appraise)(unit, boons);
        let mut returns = 0.0;
        for (index, boon) in self.ledger.boons.iter().enumerate() {
            if boons.has(index) {
                returns += boon.returns;
            }
        }
        if returns != 0.0 {
            lines.spawn += returns * lines.value(&self.ledger.weights);
        }
        lines
    }
}
