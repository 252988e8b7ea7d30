//! Rules, their clauses and their effects, as files and forms hold them.

pub(super) mod capacity;
pub(super) mod change;
pub(super) mod change_kind;
pub(super) mod clause;
pub(super) mod conditions;
pub(super) mod corrections;
pub(super) mod effect;
pub(super) mod facts;
pub(super) mod mortal;
pub(super) mod mustering;
pub(super) mod rule;
pub(super) mod utility;
