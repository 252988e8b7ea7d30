//! Finds the keys of a table, however they are spelled.

use super::lenient::from_tree;
use crate::base::{Outcome, Problem, names};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Takes a key out of a table.
pub(crate) fn take<T: DeserializeOwned>(
    table: &mut Map<String, Value>,
    key: &str,
) -> Outcome<Option<T>> {
    let spellings = table.keys().filter(|written| names::same(written, key));
    let written = spellings.cloned().at_most_one();
    let written = written.map_err(|_| Problem::at(key, "is given twice"))?;
    let Some(value) = written.and_then(|written| table.shift_remove(&written)) else {
        return Ok(None);
    };
    from_tree(&value)
        .map(Some)
        .map_err(|problem| problem.inside(key))
}

/// The value of a key.
pub(crate) fn value_mut<'t>(table: &'t mut Map<String, Value>, key: &str) -> Option<&'t mut Value> {
    let mut entries = table.iter_mut();
    entries.find_map(|(written, value)| names::same(written, key).then_some(value))
}

/// The items of a list. A single value stands for a list of one.
pub(crate) fn items_mut(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Array(items) => items,
        single => std::slice::from_mut(single),
    }
}

/// Adds an item to the list that a key holds, or starts that list.
pub(crate) fn push(table: &mut Map<String, Value>, key: &str, item: Value) {
    match value_mut(table, key) {
        Some(Value::Array(items)) => items.push(item),
        Some(nothing @ Value::Null) => *nothing = Value::Array(vec![item]),
        Some(single) => *single = Value::Array(vec![single.take(), item]),
        None => drop(table.insert(key.to_owned(), Value::Array(vec![item]))),
    }
}
