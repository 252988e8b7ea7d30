//! Keys such as `hit_modifier`, which are short ways to write an effect. They become effects as a
//! file is loaded, so nothing else knows of them.

use super::in_files::{Table, for_each_in, for_each_unit};
use super::rules::effect::EffectSpec;
use crate::base::limits::within;
use crate::base::{Outcome, Problem, names};
use crate::files::{self, take};
use crate::question::schema::Choice;
use crate::report;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};
use wargauge_kernel::attack::{Adjust, Change, Reroll, Roll};

const OF_WEAPONS: [&str; 5] = [
    "hit_modifier",
    "wound_modifier",
    "critical_hit",
    "reroll_hits",
    "reroll_wounds",
];
const OF_UNITS: [&str; 2] = ["damage_reduction", "halve_damage"];

/// Replaces the short keys of a scenario's weapons and units with the effects that they stand for.
pub(crate) fn spell_out(scenario: &mut Table) -> Outcome<()> {
    for_each_in(scenario, "pinned", &mut spell_out)?;
    for_each_in(scenario, "weapons", &mut spell_out_weapon)?;
    for_each_unit(scenario, &mut |unit| {
        for_each_in(unit, "weapons", &mut spell_out_weapon)?;
        spell_out_unit(unit)
    })
}

fn spell_out_weapon(weapon: &mut Table) -> Outcome<()> {
    let mut modifier = |key| Outcome::Ok(take(weapon, key)?.filter(|&more: &i8| more != 0));
    let mut changes = Vec::new();
    changes.extend(modifier("hit_modifier")?.map(Change::Hit));
    changes.extend(modifier("wound_modifier")?.map(Change::Wound));
    if let Some(face) = take(weapon, "critical_hit")?.flatten() {
        changes.push(Change::CriticalHit(within("critical_hit", face, 2..=6)?));
    }
    for (key, roll) in [("reroll_hits", Roll::Hit), ("reroll_wounds", Roll::Wound)] {
        let dice = take(weapon, key)?.flatten();
        changes.extend(dice.map(|dice| Change::Reroll(roll, dice)));
    }
    append(weapon, "effects", changes);
    refuse_misspelt(weapon, &OF_WEAPONS)
}

fn spell_out_unit(unit: &mut Table) -> Outcome<()> {
    let mut changes = Vec::new();
    let reduction: u8 = take(unit, "damage_reduction")?.unwrap_or(0);
    if within("damage_reduction", reduction, 0..=100)? > 0 {
        changes.push(Change::Damage(Adjust::Add(-reduction.cast_signed())));
    }
    if take(unit, "halve_damage")?.unwrap_or(false) {
        changes.push(Change::Damage(Adjust::Divide(2)));
    }
    append(unit, "defences", changes);
    refuse_misspelt(unit, &OF_UNITS)
}

/// The typed reader knows no short key, so it could not suggest one.
fn refuse_misspelt(table: &Table, short_keys: &[&str]) -> Outcome<()> {
    let is_near_one = |key: &&String| {
        let slips =
            |short: &&str| strsim::damerau_levenshtein(&names::fold(key), &names::fold(short));
        short_keys.iter().any(|short| slips(short) <= 2)
    };
    match table.keys().find(is_near_one) {
        Some(key) => Err(Problem::at(
            key,
            names::unknown("key", key, short_keys.iter().copied()),
        )),
        None => Ok(()),
    }
}

fn append(table: &mut Table, key: &str, changes: Vec<Change>) {
    for change in changes {
        files::push(table, key, report::to_json(&EffectSpec::new(change)));
    }
}

/// Adds the short keys to the definitions of a schema.
pub(crate) fn describe(generator: &mut SchemaGenerator) {
    let reroll = Choice::<Reroll>::json_schema(generator);
    let whole = json!({ "type": "integer" });
    let keys = [
        ("WeaponRow", "hit_modifier", &whole, "Added to hit rolls."),
        (
            "WeaponRow",
            "wound_modifier",
            &whole,
            "Added to wound rolls.",
        ),
        (
            "WeaponRow",
            "critical_hit",
            &whole,
            "The face from which hits are critical.",
        ),
        (
            "WeaponRow",
            "reroll_hits",
            reroll.as_value(),
            "Which hit rolls are re-rolled.",
        ),
        (
            "WeaponRow",
            "reroll_wounds",
            reroll.as_value(),
            "Which wound rolls are re-rolled.",
        ),
        (
            "UnitCard",
            "damage_reduction",
            &whole,
            "Taken off the damage of each attack on it.",
        ),
        (
            "UnitCard",
            "halve_damage",
            &json!({ "type": "boolean" }),
            "Whether the damage of attacks on it is halved.",
        ),
    ];
    for (owner, key, schema, description) in keys {
        let mut schema: Value = schema.clone();
        schema["description"] = description.into();
        generator.definitions_mut()[owner]["properties"][key] = schema;
    }
}
