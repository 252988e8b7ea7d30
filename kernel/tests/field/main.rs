//! The Dominions battle on a field: against a plain twin, against known answers, and rule by rule.

mod agreement;
mod assumptions;
mod blows;
mod buff_figures;
mod buffs;
mod choosing;
mod communions;
mod curses;
mod deployment;
mod enchantments;
mod harms;
mod harness;
mod known_answers;
mod mages;
mod mounts;
mod orders;
#[path = "../property/mod.rs"]
mod property;
mod random_armies;
mod refusals;
mod routs;
mod sampling;
mod spell_effects;
mod standing;
mod summons;
mod traits;
mod troops;
mod twin;
mod wards;
mod watching;
mod wizards;
