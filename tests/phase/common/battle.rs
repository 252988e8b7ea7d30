//! What the logic and product tests of `battle` share.

pub const DUEL: &str = r#"version = 1
kind = "battle"
terrain = "river-crossing"
trials = 20000
armies = [{ regiments = [{ unit = "knight", amount = 100 }] }, { size = 100 }]
"#;
