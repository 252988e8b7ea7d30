//! The rules that a unit has without any data: its army's, and the core stratagems.

pub(crate) mod army_rules;
mod stratagems;
mod switches;

use crate::base::Outcome;
use crate::wh40k::units::{BuiltIn, CheckedUnit, Rule, UnitCard};
use wargauge_kernel::attack::Edition;

/// A unit with its army rule and its core stratagems, all of them switches.
pub(crate) struct Outfitted<'a> {
    card: &'a UnitCard,
    built_in: BuiltIn,
}

impl<'a> Outfitted<'a> {
    pub(crate) fn new(card: &'a UnitCard, edition: Edition) -> Self {
        let mut built_in = switches::of_army(card);
        built_in.rules.extend(stratagems::core(card, edition));
        Self { card, built_in }
    }

    pub(crate) fn all(cards: &'a [UnitCard], edition: Edition) -> Vec<Self> {
        cards.iter().map(|card| Self::new(card, edition)).collect()
    }

    pub(crate) fn attacker(&self) -> Outcome<CheckedUnit<'_>> {
        CheckedUnit::new(self.card)?.with_rules(&self.built_in)
    }

    pub(crate) fn target(&self) -> Outcome<CheckedUnit<'_>> {
        CheckedUnit::target(self.card)?.with_rules(&self.built_in)
    }
}

/// The switches of a unit's army rule.
pub fn army_switches(unit: &UnitCard) -> Vec<Rule> {
    switches::of_army(unit).rules
}
