//! An attack of plain figures, to which tests add rules, facts and switches.

use serde_json::{Value, json};

pub fn gun(name: &str, range: u32) -> Value {
    json!({ "name": name, "count": 1, "attacks": 36, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "range": range })
}

pub fn sword() -> Value {
    json!({ "name": "Sword", "count": 1, "attacks": 36, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "melee": true })
}

pub fn models(count: u32) -> Value {
    json!([{ "count": count, "toughness": 4, "save": 7, "wounds": 100 }])
}

/// In either phase it deals 9 wounds on average, and 12 with +1 to hit or to wound.
pub fn duel(phase: &str, more: Value) -> Value {
    let mut scenario = json!({
        "version": 2, "kind": "attack", "phase": phase, "weapons": [gun("Rifle", 24), sword()],
        "attacker": { "models": models(5) }, "target": { "models": models(5) },
    });
    for (key, value) in more.as_object().unwrap() {
        match (scenario[key].as_object_mut(), value) {
            (Some(table), Value::Object(more)) => table.extend(more.clone()),
            _ => scenario[key] = value.clone(),
        }
    }
    scenario
}

/// A clause that gives +1 to hit, with some limits.
pub fn better_aim(mut limits: Value) -> Value {
    limits["effects"] = json!([{ "change": "hit", "value": "+1" }]);
    limits
}

pub fn rule(name: &str, clauses: &[Value]) -> Value {
    json!({ "name": name, "status": "applied", "clauses": clauses })
}
