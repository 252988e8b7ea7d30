//! Upgrades the two spellings of a Dominions scenario.

use crate::base::names;
use crate::files::{from_tree, items_mut, value_mut};
use serde_json::{Map, Value};

type Keys = Map<String, Value>;

/// Those of a unit that gave none.
const USUAL_HIT_POINTS: u16 = 10;

pub(super) fn scenario(keys: &mut Keys) {
    rename(keys, "model", "classic", "study");
    if let Some(Value::Object(compare)) = value_mut(keys, "compare") {
        rename(compare, "by", "density", "per-square");
        rename(compare, "by", "rules", "game");
    }
    tables(keys, "pinned").for_each(scenario);
    // Whoever wrote `fight` knew that an `id` takes a unit from the tables.
    let has_labels = !has(keys, "fight");
    for side in ["army", "caster"] {
        for army in tables(keys, side) {
            tables(army, "commanders").for_each(|keys| unit(keys, has_labels));
            let units = tables(army, "squads").flat_map(|squad| tables(squad, "units"));
            units.for_each(|keys| unit(keys, has_labels));
        }
    }
}

fn unit(keys: &mut Keys, has_labels: bool) {
    // An `id` was only a label, on a unit that had to give its morale.
    let is_labelled = has_labels && has(keys, "id") && has(keys, "morale");
    if is_labelled && !has(keys, "own_stats") {
        keys.insert("own_stats".to_owned(), true.into());
    }
    if is_labelled || !has(keys, "id") || has(keys, "hit_points") {
        rider(keys);
    }
}

/// A rider's hit points had a quarter of his mount's added, and a mount had just two keys.
fn rider(keys: &mut Keys) -> Option<()> {
    let together: u16 = match value_mut(keys, "hit_points") {
        Some(written) => from_tree(written).ok()?,
        None => USUAL_HIT_POINTS,
    };
    let mount = value_mut(keys, "mount")?.as_object_mut()?;
    if mount.len() != 2 || !has(mount, "morale") {
        return None;
    }
    let of_mount: u16 = from_tree(value_mut(mount, "hit_points")?).ok()?;
    let own = together.checked_sub(of_mount / 4).filter(|&own| own > 0)?;
    // With a third key it is in today's form, and is not upgraded again.
    mount.insert("name".to_owned(), "Mount".into());
    match value_mut(keys, "hit_points") {
        Some(written) => *written = own.into(),
        None => drop(keys.insert("hit_points".to_owned(), own.into())),
    }
    Some(())
}

/// The table that a key holds, or those of its list.
fn tables<'k>(keys: &'k mut Keys, key: &str) -> impl Iterator<Item = &'k mut Keys> + use<'k> {
    let items = value_mut(keys, key).into_iter().flat_map(items_mut);
    items.filter_map(Value::as_object_mut)
}

fn has(keys: &Keys, key: &str) -> bool {
    keys.keys().any(|written| names::same(written, key))
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| names::same(text, word))
}

fn rename(keys: &mut Keys, key: &str, old: &str, new: &str) {
    if let Some(value) = value_mut(keys, key).filter(|value| is_word(value, old)) {
        *value = new.into();
    }
}
