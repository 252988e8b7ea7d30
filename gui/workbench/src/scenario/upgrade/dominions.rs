//! Upgrades the two spellings of a Dominions scenario.

use crate::base::names;
use crate::dominions::armies::{Army, DominionsScenario};
use crate::files::{self, value_mut};
use serde_json::{Map, Value};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Modifier;

pub(super) fn scenario(keys: &mut Map<String, Value>) {
    rename(keys, "model", "classic", "study");
    if let Some(Value::Object(compare)) = value_mut(keys, "compare") {
        rename(compare, "by", "density", "per-square");
        rename(compare, "by", "rules", "game");
    }
    match value_mut(keys, "pinned") {
        Some(Value::Array(pins)) => pins
            .iter_mut()
            .filter_map(Value::as_object_mut)
            .for_each(scenario),
        Some(Value::Object(pin)) => scenario(pin),
        _ => {}
    }
    if take_switch(keys, "no-squad-limit") {
        cancel_squad_limits(keys);
    }
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| names::same(text, word))
}

fn rename(keys: &mut Map<String, Value>, key: &str, old: &str, new: &str) {
    if let Some(value) = value_mut(keys, key).filter(|value| is_word(value, old)) {
        *value = new.into();
    }
}

/// Removes a switch, and says whether it was on.
fn take_switch(keys: &mut Map<String, Value>, name: &str) -> bool {
    match value_mut(keys, "switches") {
        Some(Value::Array(switches)) => {
            switches
                .extract_if(.., |switch| is_word(switch, name))
                .count()
                > 0
        }
        Some(only) if is_word(only, name) => {
            *only = Value::Array(Vec::new());
            true
        }
        _ => false,
    }
}

/// Under `no-squad-limit` a commander of Dominions 6 led any number of squads with no penalty.
/// Each squad now gets a bonus as large as its penalty, and so has the morale that it had.
fn cancel_squad_limits(keys: &mut Map<String, Value>) {
    let Ok(old) = files::from_tree::<DominionsScenario>(&Value::Object(keys.clone())) else {
        return;
    };
    let with_bonuses = |army: &Army| {
        let mut new = army.clone();
        for unit in old.starting_morale(army) {
            if let Some(index) = unit.group.checked_sub(army.commanders.len()) {
                let bonus =
                    i32::from(army.squads[index].bonus) - unit.modifier(Modifier::ExtraSquads);
                new.squads[index].bonus = bonus.try_into().unwrap_or(i8::MAX);
            }
        }
        serde_json::json!(new)
    };
    for (key, army) in [("army", Some(&old.army)), ("caster", old.caster.as_ref())] {
        if let (Game::Dom6, Some(army), Some(value)) = (old.rules, army, value_mut(keys, key)) {
            *value = with_bonuses(army);
        }
    }
}
