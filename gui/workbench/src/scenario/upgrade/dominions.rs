//! Upgrades the two spellings of a Dominions scenario.

use crate::base::names;
use crate::files::{items_mut, value_mut};
use serde_json::{Map, Value};

pub(super) fn scenario(keys: &mut Map<String, Value>) {
    rename(keys, "model", "classic", "study");
    if let Some(Value::Object(compare)) = value_mut(keys, "compare") {
        rename(compare, "by", "density", "per-square");
        rename(compare, "by", "rules", "game");
    }
    let pins = value_mut(keys, "pinned").into_iter().flat_map(items_mut);
    pins.filter_map(Value::as_object_mut).for_each(scenario);
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| names::same(text, word))
}

fn rename(keys: &mut Map<String, Value>, key: &str, old: &str, new: &str) {
    if let Some(value) = value_mut(keys, key).filter(|value| is_word(value, old)) {
        *value = new.into();
    }
}
