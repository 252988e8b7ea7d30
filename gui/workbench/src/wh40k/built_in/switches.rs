//! The built-in army rules, as switches of a unit.

use super::army_rules::{ArmyRules, BUILT_IN, BoonSpec, RuleSpec};
use crate::base::names;
use crate::wh40k::units::{BuiltIn, ClauseSpec, Rule, Source, UnitCard};
use itertools::Itertools;

pub(super) fn of_army(unit: &UnitCard) -> BuiltIn {
    // A chapter's units are Space Marines too, and its own rules come later.
    let Some(army) = BUILT_IN.iter().rfind(|army| belongs_to(unit, army)) else {
        return BuiltIn::default();
    };
    let titles = army
        .rules
        .iter()
        .filter_map(|rule| rule.name.split(':').next());
    let mut rules: Vec<Rule> = (army.boons.iter())
        .filter_map(|boon| switch(boon, army, unit))
        .collect();
    for spec in army.rules.iter().filter(|spec| spec.one_switch) {
        gather(spec, &mut rules);
    }
    BuiltIn {
        rules,
        covers: titles.unique().collect(),
    }
}

/// Makes the switches of a rule's boons into the options of one, so that only one can be on.
fn gather(spec: &RuleSpec, rules: &mut Vec<Rule>) {
    let is_its_own = |rule: &mut Rule| {
        spec.options
            .iter()
            .any(|option| option.boons.contains(&rule.name))
    };
    let own: Vec<Rule> = rules.extract_if(.., is_its_own).collect();
    let mut clauses = Vec::new();
    for rule in &own {
        let option = if own.len() > 1 {
            rule.name.as_str()
        } else {
            ""
        };
        clauses.extend(rule.clauses.iter().map(|clause| ClauseSpec {
            option: option.to_owned(),
            ..clause.clone()
        }));
    }
    if !clauses.is_empty() {
        rules.push(Rule::new(&spec.name, Source::Army, clauses));
    }
}

fn switch(boon: &BoonSpec, army: &ArmyRules, unit: &UnitCard) -> Option<Rule> {
    let receivers: Vec<&UnitCard> = unit
        .members()
        .filter(|member| receives(member, boon, army))
        .collect();
    if receivers.is_empty() {
        return None;
    }
    let is_for_all = boon.shared || receivers.len() == unit.members().count();
    let mut clause = boon.clause.clone();
    if !is_for_all {
        clause.models = receivers.iter().map(|member| member.plain_name()).join("/");
    }
    let changes_dice = clause.attacks() || clause.defends();
    changes_dice.then(|| Rule::new(&boon.name, Source::Army, vec![clause]))
}

fn belongs_to(unit: &UnitCard, army: &ArmyRules) -> bool {
    let own = &army.factions[0];
    unit.faction.iter().any(|faction| names::same(faction, own))
}

fn receives(member: &UnitCard, boon: &BoonSpec, army: &ArmyRules) -> bool {
    // A boon for one datasheet stands for an ability of it, which its own rule says better.
    let is_worded = member.rules.iter().any(|rule| rule.source != Source::Army);
    if is_worded && !boon.receivers.names.is_empty() {
        return false;
    }
    let is_receiver = boon.receivers.matches(member);
    let is_given = army.rules.iter().any(|rule| {
        let mut options = rule.options.iter();
        let offers_it =
            rule.blessings.is_some() || options.any(|option| option.boons.contains(&boon.name));
        offers_it && rule.receivers.matches(member)
    });
    is_receiver && is_given
}
