//! The 40k units and rules of format version 1.

use crate::base::{Outcome, names};
use crate::files;
use crate::report;
use crate::wh40k::built_in;
use crate::wh40k::units::in_files::{Table, for_each_in, for_each_unit};
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, Status, UnitCard, Utility};
use crate::wh40k::wording::Readings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::{Fact, Recipient};

pub(super) fn scenario(keys: &mut Table) -> Outcome<()> {
    let readings = Readings::default();
    let mut upgrade_rule = |table: &mut Table| {
        change_typed(table, |own| rule(own, &readings));
        Ok(())
    };
    for army in ["army", "enemy", "list"] {
        for_each_in(keys, army, &mut |army| {
            for_each_in(army, "detachments", &mut |detachment| {
                let mut lists = ["rules", "enhancements", "stratagems"].into_iter();
                lists.try_for_each(|list| for_each_in(detachment, list, &mut upgrade_rule))
            })
        })?;
    }
    for_each_unit(keys, &mut |unit| {
        for_each_in(unit, "rules", &mut upgrade_rule)?;
        drop_copied_defences(unit);
        add_rules_of_named_leaders(unit);
        Ok(())
    })?;
    give_switches_to_unit(keys, "attacker", "effects", |clause| &clause.effects);
    give_switches_to_unit(keys, "target", "defences", |clause| &clause.defences);
    Ok(())
}

/// Version 1 left in a rule's name and text how often it is used, what it does besides dice, when
/// in the turn it acts, and which facts of the table it needs.
pub(super) fn rule(rule: &mut Rule, readings: &Readings) {
    let fresh = readings.rule(&rule.name, &rule.text, rule.source);
    if rule.uses.is_none() && rule.utility == Utility::default() {
        rule.uses = fresh.uses;
        rule.utility = fresh.utility;
    }
    let is_of_today = |clause: &ClauseSpec| without_todays_keys(clause) != *clause;
    if rule.clauses.iter().any(is_of_today) {
        return;
    }
    if as_in_version_1(&fresh.clauses) == as_in_version_1(&rule.clauses) {
        if fresh.clauses.iter().any(is_of_today) {
            rule.status = fresh.status;
            rule.clauses = fresh.clauses;
            if rule.source == Source::Stratagem {
                rule.put_on_a_switch();
            }
        }
    } else if let Some(losses) = losses_in_words_of(rule) {
        // The player wrote these clauses, so they stay. The losses also stood for the situation `damaged`.
        for clause in &mut rule.clauses {
            clause.switch |= clause.when.contains(&Condition::Damaged);
            clause.when.retain(|&when| when != Condition::Damaged);
        }
        rule.wait_for(losses);
    }
}

/// Each thing that some clauses give, with the limits that version 1 had for it.
fn as_in_version_1(clauses: &[ClauseSpec]) -> Vec<(ClauseSpec, String)> {
    let mut all = Vec::new();
    for clause in clauses {
        let limits = without_todays_keys(clause).limits();
        let gifts = clause.gifts_in_words();
        all.extend(
            gifts
                .split(", ")
                .map(|gift| (limits.clone(), gift.to_owned())),
        );
    }
    all
}

/// A clause as version 1 had it, where a fact of the table or a free choice was only a switch.
fn without_todays_keys(clause: &ClauseSpec) -> ClauseSpec {
    let has_facts = clause.needs_a_fact() || !clause.contains.is_empty() || !clause.near.is_empty();
    ClauseSpec {
        switch: clause.switch || has_facts || clause.free,
        free: false,
        provided: String::new(),
        during: String::new(),
        needs: Vec::new(),
        contains: String::new(),
        near: String::new(),
        timing: None,
        one_of: None,
        for_each: None,
        again: false,
        ..clause.clone()
    }
}

/// The losses at which version 1 switched a rule on.
fn losses_in_words_of(rule: &Rule) -> Option<Fact> {
    let text = format!("{} {}", rule.name, rule.text).to_lowercase();
    let text = text
        .replace(['\u{a0}', '\u{2011}', '-', '–'], " ")
        .replace(['*', '^'], "");
    let is_damaged = text.starts_with("damaged");
    let waits_for_more = ["once per", "not below", "objective", "within", "select"];
    if matches!(rule.source, Source::Army | Source::Stratagem)
        || waits_for_more.iter().any(|words| text.contains(words)) && !is_damaged
    {
        return None;
    }
    if let Some((before, _)) = text.split_once(" wounds remaining") {
        let most = before.rsplit(' ').next()?.parse().ok()?;
        return is_damaged.then_some(Fact::WoundsAtMost(most));
    }
    let (before, _) = text.split_once("below ")?;
    let is_about_enemy = [
        "targets a",
        "target a",
        "enemy unit is",
        "target is",
        "target of",
    ]
    .iter()
    .any(|words| before.contains(words));
    match (text.contains("below half strength"), is_about_enemy) {
        (true, true) => Some(Fact::EnemyBelowHalfStrength),
        (true, false) => Some(Fact::BelowHalfStrength),
        (false, _) if !text.contains("starting strength") => None,
        (false, true) => Some(Fact::EnemyBelowStartingStrength),
        (false, false) => Some(Fact::BelowStartingStrength),
    }
}

/// Version 1 had a rule's lasting defences among the unit's too, under the rule's name.
fn drop_copied_defences(unit: &mut Table) {
    let Some(mut defences): Option<Vec<EffectSpec>> = read(unit, "defences") else {
        return;
    };
    let Some(mut rules): Option<Vec<Rule>> = read(unit, "rules") else {
        return;
    };
    defences.retain(|effect| {
        let mut namesakes = rules
            .iter_mut()
            .filter(|rule| names::same(&rule.name, &effect.name) && rule.status != Status::Unread);
        !namesakes.any(|rule| takes_over(rule, effect))
    });
    write(unit, "defences", &defences);
    write(unit, "rules", &rules);
}

/// Whether a rule gives a defence whenever the unit's own copy would. If it does so only at times,
/// the copy is the one that counted, and the rule loses its own.
fn takes_over(rule: &mut Rule, copy: &EffectSpec) -> bool {
    let is_it = |own: &EffectSpec| own.to_kernel() == copy.to_kernel();
    let always_gives_it = |clause: &ClauseSpec| {
        let is_like_a_stat =
            clause.effects.is_empty() && clause.whole_defences().all(|own| own.is_like_a_stat());
        clause.always_guards()
            && (clause.who == Recipient::Unit || is_like_a_stat)
            && clause.whole_defences().any(|own| is_it(&own))
    };
    if rule.clauses.iter().any(always_gives_it) {
        return true;
    }
    for clause in &mut rule.clauses {
        clause.defences.retain(|own| !is_it(own));
    }
    false
}

/// Version 1 could have a unit's leaders only in its name, `A + B`, and still offer the switches
/// that they share with it.
fn add_rules_of_named_leaders(unit: &mut Table) {
    let card = identity(unit);
    let has_rules = |rules: Vec<Value>| !rules.is_empty();
    if !card.name.contains(" + ") || read(unit, "rules").is_some_and(has_rules) {
        return;
    }
    let own = built_in::army_rules_of(&card);
    for name in card.name.split(" + ").skip(1) {
        let leader = UnitCard {
            name: name.to_owned(),
            ..card.clone()
        };
        let led = UnitCard {
            leaders: vec![leader],
            ..card.clone()
        };
        for switch in built_in::army_rules_of(&led) {
            let is_shared = switch.clauses.iter().all(|clause| clause.models.is_empty());
            if is_shared && own.iter().all(|known| known.name != switch.name) {
                files::push(unit, "rules", report::to_json(&switch));
            }
        }
    }
}

/// Version 1 could have a unit's army switches among an attack's own effects, under their names.
/// They become the unit's, so that they go when another unit is picked.
fn give_switches_to_unit(
    attack: &mut Table,
    role: &str,
    key: &str,
    given_by: fn(&ClauseSpec) -> &Vec<EffectSpec>,
) {
    let Some(mut effects): Option<Vec<EffectSpec>> = read(attack, "effects") else {
        return;
    };
    let Some(Value::Object(unit)) = files::value_mut(attack, role) else {
        return;
    };
    // Such files had no leaders as units, and a leader that outlives its unit would lose the effect.
    if read::<Vec<Value>>(unit, "leaders").is_some_and(|leaders| !leaders.is_empty()) {
        return;
    }
    let card = UnitCard {
        rules: read(unit, "rules").unwrap_or_default(),
        ..identity(unit)
    };
    let switches = built_in::army_rules_of(&card);
    let army_rules = card.rules.iter().filter(|rule| rule.source == Source::Army);
    let giver_of = |effect: &EffectSpec| {
        switches.iter().chain(army_rules.clone()).find(|rule| {
            let mut given = rule.clauses.iter().flat_map(given_by);
            effect.name.starts_with(&rule.name)
                && given.any(|own| own.to_kernel() == effect.to_kernel())
        })
    };
    for effect in effects.extract_if(.., |effect| giver_of(effect).is_some()) {
        // A rule that now counts by itself would be given twice.
        if let Some(rule) = giver_of(&effect).filter(|rule| rule.status == Status::Applied) {
            files::push(unit, "inactive", rule.name.clone().into());
        }
        files::push(unit, key, report::to_json(&effect));
    }
    write(attack, "effects", &effects);
}

/// As much of a unit as says which army rules are for it.
fn identity(unit: &mut Table) -> UnitCard {
    UnitCard {
        name: read(unit, "name").unwrap_or_default(),
        faction: read(unit, "faction").unwrap_or_default(),
        keywords: read(unit, "keywords").unwrap_or_default(),
        abilities: read(unit, "abilities").unwrap_or_default(),
        ..UnitCard::default()
    }
}

fn read<T: DeserializeOwned>(table: &mut Table, key: &str) -> Option<T> {
    files::from_tree(files::value_mut(table, key)?).ok()
}

fn write(table: &mut Table, key: &str, value: &impl Serialize) {
    if let Some(old) = files::value_mut(table, key) {
        *old = report::to_json(value);
    }
}

fn change_typed(table: &mut Table, change: impl FnOnce(&mut Rule)) {
    let Ok(mut rule) = files::from_tree(&Value::Object(table.clone())) else {
        return;
    };
    change(&mut rule);
    if let Value::Object(changed) = report::to_json(&rule) {
        *table = changed;
    }
}
