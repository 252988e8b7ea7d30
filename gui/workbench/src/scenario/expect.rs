//! Holds a result against a file's known answers.
//!
//! The `expect` table maps a dotted path in the JSON result to `[value, tolerance]`, or to
//! `{ equals = … }` for anything that must match exactly.

use crate::files;
use serde_json::{Map, Value};

/// A line for each known answer that the result does not give.
pub fn misses(expect: &Map<String, Value>, result: &Value) -> Vec<String> {
    expect
        .iter()
        .filter_map(|(path, wanted)| miss(result, path, wanted).map(|why| format!("{path} {why}")))
        .collect()
}

fn miss(result: &Value, path: &str, wanted: &Value) -> Option<String> {
    let Some(found) = at(result, path) else {
        return Some("is not in the result".to_owned());
    };
    if let Some(wanted) = wanted.get("equals") {
        return (found != wanted).then(|| format!("is {found}, expected {wanted}"));
    }
    let Ok([value, tolerance]) = files::from_tree::<[f64; 2]>(wanted) else {
        return Some("must be given as [value, tolerance] or { equals = … }".to_owned());
    };
    let allowed = tolerance + 4.0 * standard_error(result, path);
    let agrees = found
        .as_f64()
        .is_some_and(|found| (found - value).abs() <= allowed);
    (!agrees).then(|| format!("is {found}, expected {value} ± {allowed}"))
}

fn at<'a>(result: &'a Value, path: &str) -> Option<&'a Value> {
    result.pointer(&format!("/{}", path.replace('.', "/")))
}

/// The sibling `…_error` of a sampled figure, capped so that a rough estimate cannot pass for a right one.
fn standard_error(result: &Value, path: &str) -> f64 {
    let sibling = match path.rsplit_once('.') {
        Some((field, index)) if index.parse::<usize>().is_ok() => format!("{field}_error.{index}"),
        _ => format!("{path}_error"),
    };
    at(result, &sibling)
        .and_then(Value::as_f64)
        .unwrap_or(0.0)
        .min(0.002)
}
