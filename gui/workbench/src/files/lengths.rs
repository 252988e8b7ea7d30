//! Checks every text in a tree against the limit on a name, or on a longer text.

use crate::base::limits::{self, each};
use crate::base::{Outcome, names};
use serde_json::Value;

/// The keys that hold sentences or formulas. Any other text is a name.
const TEXT_KEYS: [&str; 11] = [
    "text",
    "doubt",
    "doubts",
    "notes",
    "import_notes",
    "import_warnings",
    "listed_as",
    "loadout_faults",
    "left_out",
    "expression",
    "compare",
];

/// Refuses a name or a text that is too long, and says where it stands.
pub(crate) fn check_lengths(tree: &Value) -> Outcome<()> {
    check("", tree)
}

fn check(key: &str, value: &Value) -> Outcome<()> {
    match value {
        Value::String(text) => limits::name(text).or_else(|problem| {
            if TEXT_KEYS.iter().any(|known| names::same(known, key)) {
                limits::text(text)
            } else {
                Err(problem)
            }
        }),
        Value::Array(items) => each("", items, |item| check(key, item)).map(drop),
        Value::Object(table) => {
            // A fixture's known answers are never shown in a result, so they need no limit.
            for (key, value) in table.iter().filter(|(key, _)| *key != "expect") {
                limits::name(key)?;
                check(key, value).map_err(|problem| problem.inside(key))?;
            }
            Ok(())
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => Ok(()),
    }
}
