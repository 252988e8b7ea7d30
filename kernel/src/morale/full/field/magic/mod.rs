//! Mages on a field, and what their spells leave behind. Each file adds one part of the rules to [`Play`](super::Play).

mod aiming;
pub(super) mod armed;
mod buffs;
mod casting;
mod communion;
mod curses;
mod enchantments;
mod sources;
mod summons;
mod workings;
