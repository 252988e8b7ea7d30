//! What the logic and product tests of `attack` share.

use crate::support::solve;

pub const VOLLEY: &str = r#"version = 1
kind = "attack"
weapons = [{ name = "Gun", count = 6, attacks = 1, skill = 3, strength = 4, ap = 0, damage = "d6 + 1", abilities = [] }]
target = { models = [{ count = 9, toughness = 4, save = 7, wounds = 1 }], keywords = ["Infantry"] }
"#;

pub fn slain(text: &str) -> f64 {
    solve(text).json["slain"]["mean"].as_f64().unwrap()
}
