//! Units that have been checked and turned into the kernel's terms, and one's attack on another.

pub(super) mod arms;
pub(super) mod budget;
pub(super) mod checked;
pub(super) mod checked_rules;
pub(super) mod checked_weapon;
pub(super) mod engagement;
mod following;
pub(super) mod gathering;
pub(super) mod prepared;
mod turned_off;
