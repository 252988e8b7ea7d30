//! The Dominions scenarios that are timed.

use serde_json::{Value, json};

/// A scenario with some keys added or replaced.
pub fn with(mut scenario: Value, keys: Value) -> Value {
    if let Value::Object(keys) = keys {
        for (key, value) in keys {
            scenario[key] = value;
        }
    }
    scenario
}

pub fn squad(keys: Value) -> Value {
    with(
        json!({ "version": 1, "kind": "morale", "rules": "dom6", "spells": ["blood-rain", "wailing-winds"], "morale": 14, "squad_size": 30 }),
        keys,
    )
}

/// Squads of 50 at morale 10 to 19 under both spells and the full rules, with a commander for every two.
pub fn army(squads: usize, keys: Value) -> Value {
    let commanders: Value = (0..squads / 2)
        .map(|number| json!({ "name": number, "morale": 14 + number % 5 }))
        .collect();
    let squads: Value = (0..squads)
        .map(|number| json!({ "commander": number / 2, "units": [{ "count": 50, "morale": 10 + number % 10 }] }))
        .collect();
    let sets = json!([{ "sources": [{ "spell": "blood-rain" }, { "spell": "wailing-winds" }] }]);
    with(
        json!({ "version": 1, "kind": "dominions", "rules": "dom6", "sets": sets, "army": { "commanders": commanders, "squads": squads } }),
        keys,
    )
}
