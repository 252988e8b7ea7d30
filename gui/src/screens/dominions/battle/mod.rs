//! What is special to a battle: the field in the form, and the controls of its views.

pub(super) mod controls;
pub(super) mod map;
pub(crate) mod sides;
pub(crate) mod state;
mod watch;
