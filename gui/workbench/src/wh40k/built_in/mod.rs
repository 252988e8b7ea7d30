//! The rules that a unit has without any data: its army's, the core abilities and the core stratagems.

pub(crate) mod army_rules;
mod lone_operative;
mod stratagems;
mod switches;

use crate::base::Outcome;
use crate::wh40k::units::{Army, BuiltIn, CheckedUnit, Rule, Source, UnitCard};
use itertools::Itertools;
use std::borrow::Cow;
use wargauge_kernel::attack::Edition;

pub(crate) use lone_operative::hidden_beyond;

/// A unit with its army rule, its core abilities and its core stratagems.
pub(crate) struct Outfitted<'a> {
    whole: &'a UnitCard,
    /// As its losses leave it.
    card: Cow<'a, UnitCard>,
    models_lost: u32,
    built_in: BuiltIn,
}

impl<'a> Outfitted<'a> {
    pub(crate) fn new(whole: &'a UnitCard, edition: Edition) -> Self {
        let (mut card, models_lost) = whole.as_it_stands(edition);
        if card.members().any(|member| !member.inactive.is_empty()) {
            card.to_mut().drop_stats_turned_off();
        }
        let mut built_in = switches::of_army(&card);
        built_in.rules.extend(lone_operative::rule_of(&card));
        built_in.rules.extend(stratagems::core(&card, edition));
        Self {
            whole,
            card,
            models_lost,
            built_in,
        }
    }

    pub(crate) fn all(cards: &'a [UnitCard], edition: Edition) -> Vec<Self> {
        cards.iter().map(|card| Self::new(card, edition)).collect()
    }

    pub(crate) fn attacker(&self) -> Outcome<CheckedUnit<'_>> {
        self.checked(CheckedUnit::new)
    }

    pub(crate) fn target(&self) -> Outcome<CheckedUnit<'_>> {
        self.checked(CheckedUnit::target)
    }

    fn checked<'s>(
        &'s self,
        check: fn(&'s UnitCard) -> Outcome<CheckedUnit<'s>>,
    ) -> Outcome<CheckedUnit<'s>> {
        self.whole.check_losses()?;
        let mut unit = check(&self.card)?.with_rules(&self.built_in)?;
        unit.models_lost = self.models_lost;
        Ok(unit)
    }
}

/// The parts of a unit's army rule that wait for a switch, whether they are built in or from its data.
pub(crate) fn army_switches(unit: &UnitCard) -> Vec<Rule> {
    let built_in = switches::of_army(unit);
    let own = unit.members().flat_map(|member| &member.rules);
    let own = own.filter(|rule| rule.source == Source::Army && !built_in.covers(&rule.name));
    let mut rules: Vec<Rule> = own.unique_by(|rule| &rule.name).cloned().collect();
    rules.extend(built_in.rules);
    rules.retain(waits);
    rules
}

/// Whether some of a rule changes dice only on a switch, or on a fact of the table.
fn waits(rule: &Rule) -> bool {
    let mut clauses = rule.clauses.iter();
    clauses.any(|clause| clause.changes_dice() && !clause.counts_by_default())
}

/// The built-in army rules that a unit has.
pub(crate) fn army_rules_of(unit: &UnitCard) -> Vec<Rule> {
    switches::of_army(unit).rules
}

/// Whether built-in rules stand in for one of a unit's own.
pub fn stands_for(unit: &UnitCard, rule: &Rule) -> bool {
    rule.source == Source::Army && switches::of_army(unit).covers(&rule.name)
}

/// The switches that can be set for a whole army: those of its army rule and of its detachments.
pub fn switches_of_army(army: &Army) -> Vec<Rule> {
    let of_units = army
        .units
        .iter()
        .flat_map(|entry| army_switches(&entry.unit));
    let of_detachments = army.detachments.iter().flat_map(|own| &own.rules);
    let all = of_units.chain(of_detachments.filter(|rule| waits(rule)).cloned());
    all.unique_by(|rule| rule.name.clone()).collect()
}

impl UnitCard {
    /// Forgets how rules were switched that it no longer has, as after a leader has left.
    pub fn drop_stale_switches(&mut self) {
        let mut rules = Vec::new();
        self.for_each_rule(&mut |rule| rules.push(rule.clone()));
        for edition in [Edition::Eleventh, Edition::Tenth] {
            rules.extend(Outfitted::new(self, edition).built_in.rules);
        }
        let is_known = |name: &String| rules.iter().any(|rule| rule.option_called(name).is_some());
        self.used.retain(is_known);
        self.active.retain(is_known);
        self.inactive.retain(is_known);
    }
}
