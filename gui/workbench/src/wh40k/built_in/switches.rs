//! The built-in army rules, as rules of a unit whose data has no reading of them.

use super::army_rules::{ArmyRules, BUILT_IN, BoonSpec, RuleSpec};
use crate::base::names;
use crate::wh40k::units::{BuiltIn, ClauseSpec, Rule, Source, Status, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::Bearing;

pub(super) fn of_army(unit: &UnitCard) -> BuiltIn {
    // A chapter's units are Space Marines too, and its own rules come later.
    let Some(army) = BUILT_IN.iter().rfind(|army| belongs_to(unit, army)) else {
        return BuiltIn::default();
    };
    let mut built_in = BuiltIn::default();
    let by_title = army.rules.iter().chunk_by(|spec| title(spec));
    for (_, specs) in &by_title {
        let specs: Vec<&'static RuleSpec> = specs.collect();
        let rules = rules_of(&specs, army, unit);
        let mut worded = specs.iter().flat_map(|spec| wordings(spec, unit));
        let is_read = worded.any(says_what_it_does);
        if !is_read || rules.iter().any(|rule| is_asked_for(rule, unit)) {
            built_in
                .covers
                .extend(specs.iter().flat_map(|spec| abilities(spec)));
            built_in.rules.extend(rules);
        }
    }
    let rules = built_in.rules.into_iter();
    built_in.rules = rules.unique_by(|rule| rule.name.clone()).collect();
    built_in
}

fn belongs_to(unit: &UnitCard, army: &ArmyRules) -> bool {
    let own = &army.factions[0];
    let of_members = unit.members().flat_map(|member| &member.faction);
    let mut factions = of_members.chain(&unit.army_keywords);
    factions.any(|faction| names::same(faction, own))
}

/// The name of the army rule that it is a part of.
fn title(spec: &RuleSpec) -> &str {
    spec.name.split(':').next().unwrap_or_default()
}

/// What datasheets call that army rule.
fn abilities(spec: &RuleSpec) -> impl Iterator<Item = &str> {
    let asked = spec.receivers.abilities.iter();
    asked.map(|name| names::untagged(name)).chain([title(spec)])
}

fn is_called(spec: &RuleSpec, name: &str) -> bool {
    abilities(spec).any(|own| names::same(own, names::untagged(name)))
}

/// The unit's own rules that are about the same thing.
fn wordings<'u>(spec: &'u RuleSpec, unit: &'u UnitCard) -> impl Iterator<Item = &'u Rule> {
    let rules = unit.members().flat_map(|member| &member.rules);
    rules.filter(|rule| rule.source == Source::Army && is_called(spec, &rule.name))
}

/// A wording that gives nothing at all only points to a book, or to a table that the data lacks.
fn says_what_it_does(rule: &Rule) -> bool {
    match rule.status {
        Status::Applied | Status::Switch => true,
        Status::NoDice => !rule.clauses.is_empty() || rule.utility.bearing != Bearing::default(),
        Status::Unread => false,
    }
}

/// Whether it is an Order or a ritual, which a unit gains without having the army rule itself.
fn is_given_by_friends(spec: &RuleSpec) -> bool {
    spec.officers.is_some() || spec.ritual.is_some()
}

/// Whether the player has switched it on by a name that none of the unit's own rules has.
fn is_asked_for(rule: &Rule, unit: &UnitCard) -> bool {
    let own = || unit.members().flat_map(|member| &member.rules);
    let mut asked = (unit.members()).flat_map(|member| member.used.iter().chain(&member.active));
    asked.any(|name| {
        rule.option_called(name).is_some() && own().all(|own| own.option_called(name).is_none())
    })
}

/// What the parts of one army rule give a unit.
fn rules_of(specs: &[&RuleSpec], army: &ArmyRules, unit: &UnitCard) -> Vec<Rule> {
    let boons = army.boons.iter();
    let mut rules: Vec<Rule> = boons
        .filter_map(|boon| rule_of(boon, specs, unit))
        .collect();
    for spec in specs.iter().filter(|spec| spec.one_switch) {
        gather(spec, &mut rules);
    }
    rules
}

/// Makes the rules of some boons into the options of one, so that only one can be on.
fn gather(spec: &RuleSpec, rules: &mut Vec<Rule>) {
    let own: Vec<Rule> = rules
        .extract_if(.., |rule| offers(spec, &rule.name))
        .collect();
    let mut clauses = Vec::new();
    for rule in &own {
        let has_options = own.len() > 1;
        clauses.extend(rule.clauses.iter().map(|clause| ClauseSpec {
            option: if has_options {
                rule.name.clone()
            } else {
                String::new()
            },
            free: has_options && !clause.switch,
            ..clause.clone()
        }));
    }
    if !clauses.is_empty() {
        rules.push(Rule::new(&spec.name, Source::Army, clauses));
    }
}

fn offers(spec: &RuleSpec, boon: &String) -> bool {
    spec.blessings.is_some()
        || spec
            .options
            .iter()
            .any(|option| option.boons.contains(boon))
}

fn rule_of(boon: &BoonSpec, specs: &[&RuleSpec], unit: &UnitCard) -> Option<Rule> {
    let receivers: Vec<&UnitCard> = unit
        .members()
        .filter(|member| !(member.faction.is_empty() && unit.faction.is_empty()))
        .filter(|member| receives(member, boon, specs))
        .collect();
    if receivers.is_empty() {
        return None;
    }
    let is_for_all = boon.shared || receivers.len() == unit.members().count();
    let mut clause = ClauseSpec {
        switch: !boon.free,
        near: boon.near.clone(),
        provided: boon.provided.clone(),
        ..boon.clause.clone()
    };
    if !is_for_all {
        clause.models = receivers.iter().map(|member| member.plain_name()).join("/");
    }
    let changes_dice = clause.attacks() || clause.defends();
    changes_dice.then(|| Rule::new(&boon.name, Source::Army, vec![clause]))
}

fn receives(member: &UnitCard, boon: &BoonSpec, specs: &[&RuleSpec]) -> bool {
    // A boon for one datasheet stands for an ability of it, which its own rule says better.
    let is_worded = member.rules.iter().any(|rule| rule.source != Source::Army);
    if is_worded && !boon.receivers.names.is_empty() {
        return false;
    }
    let gives_it = |spec: &&RuleSpec| {
        offers(spec, &boon.name) && spec.receivers.matches(member) && has(member, spec)
    };
    specs.iter().any(gives_it) && boon.receivers.matches(member)
}

/// Whether a unit has an army rule. One that was typed in with no abilities at all has those of its faction.
fn has(member: &UnitCard, spec: &RuleSpec) -> bool {
    let mut listed = (member.abilities.iter()).chain(member.rules.iter().map(|rule| &rule.name));
    is_given_by_friends(spec)
        || member.abilities.is_empty()
        || listed.any(|name| is_called(spec, name))
}
