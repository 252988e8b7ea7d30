//! Dice scenarios.

use crate::support::{refusal, solve};
use serde_json::json;

fn compared(expression: &str, copies: usize) -> String {
    let others = vec![expression; copies - 1];
    json!({ "version": 1, "kind": "dice", "expression": expression, "compare": others }).to_string()
}

#[test]
fn every_outcome_is_listed_however_many_there_are_together() {
    let report = solve(&compared("d100000", 4));
    assert!(report.warnings.is_empty());
    let mut written = Vec::new();
    report.write_json(&mut written).unwrap();
    let written: serde_json::Value = serde_json::from_slice(&written).unwrap();
    let last = &written["compare"][2];
    let entries: Vec<(i64, f64)> = serde_json::from_value(last["distribution"].clone()).unwrap();
    assert_eq!((entries.len(), entries[1].0), (100_000, 2));
    assert!(
        entries
            .iter()
            .all(|(_, chance)| (chance - 1e-5).abs() < 1e-15)
    );
    assert!((last["mean"].as_f64().unwrap() - 50_000.5).abs() < 1e-5);
    assert_eq!(report.to_csv().lines().count(), 400_001);
}

#[test]
fn slow_expressions_are_refused_together() {
    let found = refusal(&compared("d50000 + 2 * d25000", 12));
    assert!(found.contains("compare fewer of them"), "{found}");
}
