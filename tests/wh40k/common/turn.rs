//! What the logic and product tests of `turn` share.

use serde_json::{Value, json};

pub fn target(name: &str, points: u32, count: u32, wounds: u32) -> Value {
    json!({ "name": name, "points": points, "models": [{ "count": count, "toughness": 4, "save": 7, "wounds": wounds }] })
}

pub fn with(mut table: Value, more: Value) -> Value {
    table
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    table
}

pub fn scenario(attackers: &[Value], targets: &[Value], more: Value) -> String {
    with(
        json!({ "version": 1, "kind": "turn", "attackers": attackers, "targets": targets }),
        more,
    )
    .to_string()
}

pub fn at(result: &Value, pointer: &str) -> f64 {
    result.pointer(pointer).unwrap().as_f64().unwrap()
}
