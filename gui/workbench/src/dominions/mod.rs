//! Dominions 5 and 6.
//!
//! What the folders share is at the bottom: troops, spells, commanders, rule sets and the replay log.
//! Above those, `armies` may import `data`.

mod armoury;
mod commander;
mod effect_keys;
mod equipping;
mod game;
mod item;
mod log;
mod magic;
mod model;
mod orders;
mod scaled;
mod spell_card;
mod spell_effect;
mod spell_family;
mod troop;
mod working;

pub mod armies;
pub mod data;

pub use armoury::ArmouryBuilder;
pub use commander::Commander;
pub use equipping::Equipped;
pub use game::game_title;
pub use item::{Bonus, Item, ItemKind, Wearer};
pub use magic::{Paths, RandomPath, Research, Resistances, School};
pub use model::Model;
pub use orders::{FORMATIONS, ORDERS, OrdersSpec, TARGETS};
pub use spell_card::{SpellCard, built_in_spells};
pub use spell_effect::SpellEffect;
pub use spell_family::Family;
pub use troop::{
    ABILITIES, Ability, ArmourKind, ArmourPiece, Described, Slots, TRAITS, Troop, WeaponSpec,
    archetypes,
};
