//! The views of a battle in which both armies fight.

mod resizing;
