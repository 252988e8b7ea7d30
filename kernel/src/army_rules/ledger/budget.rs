//! Spends a budget, best gain first.

use super::Settlement;
use crate::army_rules::{Choice, Cost, Lines, Rule, Source, Subject};
use crate::error::require_range;
use crate::index_set::IndexSet;
use crate::{Cause, Error};

const MOST_SOURCES: usize = IndexSet::CAPACITY;
/// Less than this is what rounding leaves of something spent.
const SPENT: f64 = 1e-12;

/// Something to buy for a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Offer {
    choice: usize,
    gain_per_use: f64,
}

/// Where one unit stands while a budget is spent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spending {
    /// How many of its copies hold nothing yet.
    free: f64,
    cost: f64,
    /// The sources that reach it.
    sources: IndexSet,
    /// Its best choice that can still be bought.
    best: Option<Offer>,
}

impl Spending {
    pub(super) const NONE: Self = Self {
        free: 0.0,
        cost: 1.0,
        sources: IndexSet::NONE,
        best: None,
    };
}

/// The sources that can pay for a purchase.
struct Payers {
    sources: IndexSet,
    /// The uses that they have left together.
    uses: f64,
}

pub(super) fn check(sources: &[Source<'_>], costs: &[Cost<'_>]) -> Result<(), Error> {
    require_range!(
        "the number of a budget's sources",
        sources.len(),
        0,
        MOST_SOURCES
    );
    let has_sound_uses = sources
        .iter()
        .all(|source| (0.0..=1e6).contains(&source.uses));
    let has_sound_costs = costs.iter().all(|cost| (1e-3..=1e6).contains(&cost.uses));
    if has_sound_uses && has_sound_costs {
        Ok(())
    } else {
        Err(Cause::UnfitBudget.error())
    }
}

struct Budget<'a> {
    /// The index of its rule.
    index: usize,
    choices: &'a [Choice],
    sources: &'a [Source<'a>],
    strength: f64,
    /// By source, the uses that are left.
    left: [f64; MOST_SOURCES],
    /// By source, the value that its uses have bought.
    earned: [f64; MOST_SOURCES],
}

/// Adds a budget's gains and credits, times `strength`, to each entry's part.
pub(super) fn spend(
    settlement: &mut Settlement<'_>,
    index: usize,
    rule: &Rule<'_>,
    sources: &[Source<'_>],
    costs: &[Cost<'_>],
    strength: f64,
) {
    let army = settlement.army;
    let mut budget = Budget {
        index,
        choices: rule.choices,
        sources,
        strength,
        left: [0.0; MOST_SOURCES],
        earned: [0.0; MOST_SOURCES],
    };
    for (left, source) in budget.left.iter_mut().zip(sources) {
        *left = supply(source, army);
    }
    for (unit, subject) in army.iter().enumerate() {
        // A leader is never bought for by itself: it goes with its unit.
        let is_open = settlement.entry(unit).receives.has(index)
            && budget.bodyguard(settlement, unit).is_none();
        let spending = Spending {
            free: subject.copies,
            cost: cost_of(subject, costs),
            sources: IndexSet::of(sources, |source| is_open && source.reach.matches(subject)),
            best: None,
        };
        budget.reconsider(settlement, unit, spending);
    }
    while let Some((unit, offer)) = best_offer(settlement) {
        budget.buy(settlement, unit, offer);
    }
    budget.credit_enablers(settlement);
}

/// How many units of the army bring a source's uses.
fn enablers(source: &Source<'_>, army: &[Subject<'_>]) -> f64 {
    army.iter()
        .filter(|subject| source.is_brought_by(subject))
        .map(|subject| subject.copies)
        .sum()
}

fn supply(source: &Source<'_>, army: &[Subject<'_>]) -> f64 {
    if source.enablers.is_none() {
        source.uses
    } else if source.is_once_per_army {
        source.uses * enablers(source, army).min(1.0)
    } else {
        source.uses * enablers(source, army)
    }
}

fn cost_of(subject: &Subject<'_>, costs: &[Cost<'_>]) -> f64 {
    let fits =
        |cost: &&Cost<'_>| subject.unit.size() <= cost.most_models && cost.units.matches(subject);
    costs.iter().find(fits).map_or(1.0, |cost| cost.uses)
}

/// The unit that gains most from a use, and by what. Of equals, the first.
fn best_offer(settlement: &Settlement<'_>) -> Option<(usize, Offer)> {
    let mut best: Option<(usize, Offer)> = None;
    for (unit, entry) in settlement.entries.iter().enumerate() {
        if let Some(offer) = entry.spending.best
            && best.is_none_or(|(_, other)| offer.gain_per_use > other.gain_per_use)
        {
            best = Some((unit, offer));
        }
    }
    best
}

impl Budget<'_> {
    /// Buys a choice for as many copies of a unit as the uses allow.
    fn buy(&mut self, settlement: &mut Settlement<'_>, unit: usize, offer: Offer) {
        let mut spending = settlement.entry(unit).spending;
        let payers = self.payers(spending.sources, offer.choice);
        if payers.uses > SPENT {
            let uses = payers.uses.min(spending.free * spending.cost);
            let credited = self.pay(&payers, uses, offer.gain_per_use);
            let copies = self.strength * (1.0 - credited).max(0.0) * uses / spending.cost;
            self.hand_out(settlement, unit, offer.choice, copies);
            spending.free -= uses / spending.cost;
        }
        self.reconsider(settlement, unit, spending);
    }

    /// Takes uses from the payers in proportion, so that like enablers get like credit. Gives the
    /// share that enablers paid.
    fn pay(&mut self, payers: &Payers, uses: f64, gain_per_use: f64) -> f64 {
        let mut credited = 0.0;
        for (index, source) in (0..MOST_SOURCES).zip(self.sources) {
            if !payers.sources.has(index) {
                continue;
            }
            let paid = uses * self.left[index] / payers.uses;
            self.left[index] -= paid;
            self.earned[index] += paid * gain_per_use;
            if source.enablers.is_some() {
                credited += paid / uses;
            }
        }
        credited
    }

    fn credit_enablers(&self, settlement: &mut Settlement<'_>) {
        for (source, &earned) in self.sources.iter().zip(&self.earned) {
            if earned == 0.0 {
                continue;
            }
            let each = self.strength * earned / enablers(source, settlement.army);
            for (entry, subject) in settlement.entries.iter_mut().zip(settlement.army) {
                if source.is_brought_by(subject) {
                    entry.part.support += each;
                }
            }
        }
    }

    /// The unit that a leader goes with in this budget.
    fn bodyguard(&self, settlement: &Settlement<'_>, leader: usize) -> Option<usize> {
        let receives = |unit: usize| settlement.entry(unit).receives.has(self.index);
        let led = settlement.army.get(leader)?.leads?;
        let is_leader_too = settlement.army.get(led)?.leads.is_some();
        (receives(leader) && receives(led) && !is_leader_too).then_some(led)
    }

    /// Those of some sources that have uses left and can buy a choice.
    fn payers(&self, reaching: IndexSet, choice: usize) -> Payers {
        let mut payers = Payers {
            sources: IndexSet::NONE,
            uses: 0.0,
        };
        for (index, (source, &left)) in self.sources.iter().zip(&self.left).enumerate() {
            if reaching.has(index) && source.can_buy(choice) && left > SPENT {
                payers.sources.insert(index);
                payers.uses += left;
            }
        }
        payers
    }

    /// Finds a unit's best offer anew.
    fn reconsider(&self, settlement: &mut Settlement<'_>, unit: usize, mut spending: Spending) {
        let weights = settlement.ledger.weights;
        spending.best = None;
        for choice in 0..self.choices.len() {
            if spending.free <= SPENT || self.payers(spending.sources, choice).sources.is_empty() {
                continue;
            }
            let mut gain_per_use = 0.0;
            self.gains(settlement, unit, choice, |_, _, lines| {
                // A leader's Support is weighed already, so here it counts in full.
                let gain = lines.value(&weights) + lines.support * (1.0 - weights.support);
                gain_per_use += gain / spending.cost;
            });
            let to_beat = spending.best.map_or(SPENT, |best| best.gain_per_use);
            if gain_per_use > to_beat {
                spending.best = Some(Offer {
                    choice,
                    gain_per_use,
                });
            }
        }
        if let Some(entry) = settlement.entries.get_mut(unit) {
            entry.spending = spending;
        }
    }

    /// Adds to the parts what some copies of a unit gain from a choice.
    fn hand_out(&self, settlement: &mut Settlement<'_>, unit: usize, choice: usize, copies: f64) {
        self.gains(settlement, unit, choice, |settlement, gainer, lines| {
            let each = copies / settlement.copies(gainer);
            if let Some(entry) = settlement.entries.get_mut(gainer) {
                entry.part += lines * each;
            }
        });
    }

    /// Shows `each` what a unit and its leaders gain from one use. What a leader's boon adds to the
    /// unit is the leader's Support.
    fn gains(
        &self,
        settlement: &mut Settlement<'_>,
        unit: usize,
        choice: usize,
        mut each: impl FnMut(&mut Settlement<'_>, usize, Lines),
    ) {
        let Some(&Choice { weight, boons }) = self.choices.get(choice) else {
            return;
        };
        let shared = settlement.ledger.boons_where(|boon| boon.is_shared);
        let mut held = boons.among(settlement.entry(unit).eligible);
        let mut so_far = settlement.expected_gain(unit, self.index, held);
        each(settlement, unit, so_far * weight);
        for leader in 0..settlement.army.len() {
            if self.bodyguard(settlement, leader) != Some(unit) {
                continue;
            }
            let own = boons.among(settlement.entry(leader).eligible);
            held = held.and(own.among(shared));
            let with_leader = settlement.expected_gain(unit, self.index, held);
            let lines = Lines {
                support: (with_leader - so_far).value(&settlement.ledger.weights),
                ..settlement.expected_gain(leader, self.index, own)
            };
            so_far = with_leader;
            let led_share = (settlement.copies(leader) / settlement.copies(unit)).min(1.0);
            each(settlement, leader, lines * (weight * led_share));
        }
    }
}
