//! What differs between two versions of a unit or a detachment, in players' words.

use super::card::UnitCard;
use super::rows::{ModelRow, WeaponRow};
use crate::base::names;
use crate::wh40k::units::lists::detachment::Detachment;
use crate::wh40k::units::rules::effect::EffectSpec;
use crate::wh40k::units::rules::rule::Rule;
use itertools::Itertools;
use std::collections::BTreeMap;

pub(crate) fn of_units(old: &UnitCard, new: &UnitCard, [before, after]: [u32; 2]) -> Vec<String> {
    let mut lines = Vec::new();
    if before != after {
        lines.push(format!("{before} to {after} points"));
    }
    if old.models.is_empty() {
        lines.push(format!("Gets its stats, as {}", new.loadout_in_words()));
        return lines;
    }
    lines.extend(of_models(old, new));
    lines.extend(of_weapons(&old.weapons, &new.weapons));
    lines.extend(of_rules("", &old.rules, &new.rules));
    let keywords = |unit: &UnitCard| [&unit.keywords[..], &unit.faction].concat();
    lines.extend(of_names("the keyword ", &keywords(old), &keywords(new)));
    lines.extend(of_names("the right to lead ", &old.leads, &new.leads));
    let others = |unit| others_of(unit, [old, new]);
    lines.extend(of_names("", &others(old), &others(new)));
    lines
}

pub(crate) fn of_detachments(old: &Detachment, new: &Detachment) -> Vec<String> {
    let mut lines = Vec::new();
    if old.points != new.points {
        lines.push(format!(
            "{} to {} detachment points",
            old.points, new.points
        ));
    }
    lines.extend(of_rules("", &old.rules, &new.rules));
    lines.extend(of_rules(
        "the enhancement ",
        &old.enhancements,
        &new.enhancements,
    ));
    lines.extend(of_rules("the stratagem ", &old.stratagems, &new.stratagems));
    lines
}

/// Its defences, and the abilities that are only names in both versions. A name that has become a
/// rule or a weapon is told of as that, and is no loss.
fn others_of(unit: &UnitCard, versions: [&UnitCard; 2]) -> Vec<String> {
    let is_more_than_a_name = |name: &str| {
        let is_it = |rule: &Rule| names::same(names::untagged(&rule.name), names::untagged(name));
        let has_it = |own: &&UnitCard| own.rules.iter().any(is_it) || own.count_of(name) > 0;
        versions.iter().any(has_it)
    };
    let mut all: Vec<String> = unit
        .abilities
        .iter()
        .filter(|name| !is_more_than_a_name(name))
        .cloned()
        .collect();
    all.extend(unit.defences.iter().map(EffectSpec::words));
    all
}

fn of_names(sort: &str, old: &[String], new: &[String]) -> Vec<String> {
    let only_in = |one: &[String], other: &[String]| -> Vec<String> {
        let is_absent = |name: &&String| !other.iter().any(|own| names::same(own, name));
        one.iter().filter(is_absent).unique().cloned().collect()
    };
    [("Gains", only_in(new, old)), ("Loses", only_in(old, new))]
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, all)| format!("{verb} {sort}{}", names::listed(&all)))
        .collect()
}

fn of_rules(sort: &str, old: &[Rule], new: &[Rule]) -> Vec<String> {
    let titles = |rules: &[Rule]| rules.iter().map(|rule| rule.name.clone()).collect_vec();
    let mut lines = of_names(sort, &titles(old), &titles(new));
    for rule in new {
        let namesakes = || old.iter().filter(|own| names::same(&own.name, &rule.name));
        let Some(first) = namesakes().next() else {
            continue;
        };
        if !namesakes().any(|own| names::same(&own.text, &rule.text)) {
            lines.push(format!("{} is reworded", rule.name));
        } else if !namesakes().any(|own| (own.status, &own.clauses) == (rule.status, &rule.clauses))
        {
            let reading = rule.reading().join(" ");
            lines.push(format!("{} is now read as: {reading}", rule.name));
        }
        let prices = |rule: &Rule| {
            vec![
                ("points", rule.points.to_string()),
                ("CP", optional(rule.cost, "")),
            ]
        };
        lines.extend(of_stats(&rule.name, &prices(first), &prices(rule)));
    }
    lines
}

/// The stats of one row, each by its short name.
type Stats = Vec<(&'static str, String)>;

fn of_stats(name: &str, old: &Stats, new: &Stats) -> Option<String> {
    let changed = old.iter().zip(new).filter(|(old, new)| old != new);
    let changes = changed
        .map(|((stat, before), (_, after))| format!("{stat} {before} to {after}"))
        .join(", ");
    (!changes.is_empty()).then(|| format!("{name}: {changes}"))
}

fn optional(value: Option<impl ToString>, suffix: &str) -> String {
    value.map_or("none".to_owned(), |value| value.to_string() + suffix)
}

fn model_stats(row: &ModelRow) -> Stats {
    vec![
        ("M", optional(row.movement, "\"")),
        ("T", row.toughness.to_string()),
        ("Sv", format!("{}+", row.save)),
        ("invulnerable", optional(row.invulnerable, "+")),
        ("W", row.wounds.to_string()),
        ("Feel No Pain", optional(row.feel_no_pain, "+")),
        ("Ld", optional(row.leadership, "+")),
        ("OC", optional(row.objective_control, "")),
    ]
}

/// Sources name and group like models differently, so only the stats count.
fn of_models(old: &UnitCard, new: &UnitCard) -> Vec<String> {
    let profiles = |unit: &UnitCard| {
        let mut counts: BTreeMap<Stats, u32> = BTreeMap::new();
        for row in &unit.models {
            *counts.entry(model_stats(row)).or_default() += u32::from(row.count);
        }
        counts
    };
    if profiles(old) == profiles(new) {
        return Vec::new();
    }
    let mut lines = Vec::new();
    if old.size() != new.size() {
        lines.push(format!("{} to {} models", old.size(), new.size()));
    }
    for row in &new.models {
        let namesake = old
            .models
            .iter()
            .find(|own| names::same(&own.name, &row.name));
        let commonest = old.models.iter().max_by_key(|own| own.count);
        if let Some(own) = namesake.or(commonest) {
            let name = if row.name.is_empty() {
                "Models"
            } else {
                &row.name
            };
            lines.extend(of_stats(name, &model_stats(own), &model_stats(row)));
        }
    }
    if lines.is_empty() {
        lines.push("Has its profiles in other numbers".to_owned());
    }
    lines
}

fn weapon_stats(row: &WeaponRow) -> Stats {
    vec![
        ("range", optional(row.range, "\"")),
        ("A", row.attacks.to_uppercase()),
        (
            if row.melee { "WS" } else { "BS" },
            optional(row.skill, "+"),
        ),
        ("S", row.strength.to_uppercase()),
        ("AP", row.ap.to_string()),
        ("D", row.damage.to_uppercase()),
    ]
}

fn of_weapons(old: &[WeaponRow], new: &[WeaponRow]) -> Vec<String> {
    let only_in = |one: &[WeaponRow], other: &[WeaponRow]| -> Vec<String> {
        let absent = one
            .iter()
            .filter(|row| row.count > 0 && like(other, row).next().is_none());
        absent
            .map(|row| format!("{} × {}", row.count, row.name))
            .collect()
    };
    let mut lines = of_names("", &only_in(old, new), &only_in(new, old));
    for row in new {
        // A sergeant's weapon may have the same name as his squad's, and other stats.
        let same = like(old, row).find(|own| weapon_stats(own) == weapon_stats(row));
        let Some(own) = same.or(like(old, row).next()) else {
            continue;
        };
        let with_count = |rows: &[WeaponRow], row: &WeaponRow| {
            let count: u32 = like(rows, row).map(|own| u32::from(own.count)).sum();
            [vec![("count", count.to_string())], weapon_stats(row)].concat()
        };
        lines.extend(of_stats(
            &row.name,
            &with_count(old, own),
            &with_count(new, row),
        ));
        let abilities = of_names("", &own.abilities, &row.abilities);
        lines.extend(
            abilities
                .iter()
                .map(|change| format!("{}: {change}", row.name)),
        );
    }
    lines.into_iter().unique().collect()
}

fn like<'a>(rows: &'a [WeaponRow], row: &'a WeaponRow) -> impl Iterator<Item = &'a WeaponRow> {
    rows.iter().filter(move |own| own.is_profile_of(row))
}
