//! What the logic and product tests of `wording` share.

use crate::support::solve;
use serde_json::{Value, json};

/// A squad with a rule on one side, in each phase, with or without a charge, against two sorts of target.
pub fn outcomes(side: &str, unit: Value) -> Vec<f64> {
    let mut all = Vec::new();
    for (phase, situation) in [
        ("shooting", json!([])),
        ("melee", json!([])),
        ("melee", json!(["charged"])),
    ] {
        for (keyword, toughness) in [("Infantry", 4), ("Monster", 7)] {
            let mut scenario = json!({
                "version": 1, "kind": "attack", "phase": phase, "situation": situation,
                "weapons": [
                    { "name": "Sun lance", "count": 3, "attacks": 2, "skill": 4, "strength": 5, "ap": -1, "damage": "D3" },
                    { "name": "Maul", "count": 3, "attacks": 2, "skill": 4, "strength": 5, "ap": -1, "damage": 2, "melee": true },
                ],
                "attacker": { "keywords": ["Infantry", "Wardens"], "models": [{ "count": 3, "toughness": 4, "save": 3, "wounds": 2 }] },
                "target": { "keywords": [keyword, "Wardens"], "models": [{ "count": 9, "toughness": toughness, "save": 4, "wounds": 5 }] },
            });
            scenario[side]
                .as_object_mut()
                .unwrap()
                .extend(unit.as_object().unwrap().clone());
            all.push(
                solve(&scenario.to_string()).json["wounds_lost"]["mean"]
                    .as_f64()
                    .unwrap(),
            );
        }
    }
    all
}

pub fn are_close(one: &[f64], other: &[f64]) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| (one - other).abs() < 1e-9)
}

/// Effects written `change value [when]... [vs KEYWORDS]`, with semicolons between them.
pub fn effects(short: &str) -> Value {
    let effect = |one: &str| {
        let (one, against) = one.split_once(" vs ").unwrap_or((one, ""));
        let words: Vec<&str> = one.split_whitespace().collect();
        json!({ "change": words[0], "value": words[1].replace('_', " "), "when": words[2..], "against": against })
    };
    short.split_terminator(';').map(effect).collect()
}
