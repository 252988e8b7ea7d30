//! What the logic and product tests of `answers` share.

use serde_json::{Value, json};

pub fn gun(name: &str) -> Value {
    json!({ "name": name, "count": 6, "attacks": 1, "skill": 2, "strength": 4, "ap": 0, "damage": 1 })
}

pub fn squad(name: &str) -> Value {
    json!({ "name": name, "points": 100, "models": [{ "count": 20, "toughness": 4, "save": 7, "wounds": 1 }], "weapons": [gun("Gun")] })
}

pub fn with(mut table: Value, key: &str, value: Value) -> Value {
    table[key] = value;
    table
}

pub fn attack(weapons: Vec<Value>, target: Value) -> Value {
    json!({ "version": 1, "kind": "attack", "weapons": weapons, "target": target })
}
