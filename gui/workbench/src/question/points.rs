//! Reads keys whose unit is points, for `deserialize_with`. There `"1%"` is 1, and not 0.01 as a share is.

use crate::files;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// A number of points.
pub(crate) fn required<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    read(Value::deserialize(deserializer)?)
}

/// A number of points, or none.
pub(crate) fn optional<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<f64>, D::Error> {
    Option::<Value>::deserialize(deserializer)?
        .map(read)
        .transpose()
}

fn read<E: Error>(mut value: Value) -> Result<f64, E> {
    if let Value::String(text) = &mut value {
        *text = without_unit(text);
    }
    files::from_tree(&value).map_err(|problem| E::custom(problem.cause))
}

fn without_unit(text: &str) -> String {
    let text = text.to_lowercase();
    let mut number = text.trim().trim_start_matches('±');
    for unit in ["points", "point", "pts", "pt", "%"] {
        number = number.trim_end_matches(unit).trim_end();
    }
    number.to_owned()
}
