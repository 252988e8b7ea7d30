//! What the logic and product tests of `whole_units` share.

use serde_json::Value;

const LINES: [&str; 7] = [
    "ranged", "melee", "soak", "score", "spawn", "support", "value",
];

pub fn number(unit: &Value, key: &str) -> f64 {
    unit[key].as_f64().unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-9 * expected.abs().max(1.0),
        "{found} is not {expected}"
    );
}

#[track_caller]
pub fn assert_parts_sum(result: &Value) {
    for unit in result["units"].as_array().unwrap() {
        for line in LINES {
            let parts = unit["parts"].as_object().unwrap().values();
            let sum: f64 = parts.map(|part| number(part, line)).sum();
            assert_near(number(&unit["datasheet"], line) + sum, number(unit, line));
            assert!(number(unit, line) > -1e-9, "{line} of {}", unit["name"]);
        }
    }
}
