//! Editors for Warhammer 40,000 units, shared by the screens that have them.

pub(super) mod effects;
pub(super) mod picker;
pub(super) mod unit;
