//! What falls on an army, and the mages who cast it.

pub(super) mod battle_spell;
pub(super) mod buff;
pub(super) mod buffing;
pub(super) mod damage;
pub(super) mod effect;
pub(super) mod field_effect;
pub(super) mod field_spell;
pub(super) mod known;
pub(super) mod mage;
pub(super) mod magic;
pub(super) mod source;
pub(super) mod wards;
