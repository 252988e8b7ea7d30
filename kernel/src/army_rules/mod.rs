//! Warhammer 40,000 army rules.

mod battle_size;

pub use battle_size::BattleSize;
