//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

mod arms;
mod army;
mod budget;
pub(crate) mod captions;
mod card;
mod catalogue;
mod change;
mod checked;
mod checked_rules;
mod checked_weapon;
mod clause;
mod conditions;
mod corrections;
mod detachment;
pub(crate) mod differences;
mod effect;
mod engagement;
mod enhancing;
mod game;
mod gathering;
mod joining;
mod losses;
mod mortal;
mod printing;
mod refit;
mod resize;
mod rows;
mod rule;
mod trigger;
pub mod typical;

pub use army::{Army, Choices, Enhancement, Entry};
pub(crate) use budget::Budget;
pub(crate) use card::is_core_ability;
pub use card::{Gear, LedAs, Orders, Size, Surcharge, UnitCard};
pub use catalogue::{Catalogue, starter_armies};
pub use change::ChangeKind;
pub(crate) use checked::{CheckedUnit, kernel_model};
pub(crate) use checked_rules::{BuiltIn, CheckedRule};
pub(crate) use checked_weapon::CheckedWeapon;
pub use clause::{ClauseSpec, Trait, gainer_title};
pub use conditions::{
    EFFECT_CONDITIONS, RARE_SITUATIONS, USUAL_SITUATIONS, condition_help, condition_title,
};
pub use corrections::Corrections;
pub use detachment::Detachment;
pub use effect::EffectSpec;
pub use engagement::Role;
pub(crate) use engagement::{Engagement, Fired, solve};
pub use game::Phase;
pub(crate) use game::{edition, newest_edition};
pub(crate) use gathering::left_out;
pub use mortal::MortalSpec;
pub use rows::{ModelRow, WeaponRow};
pub use rule::{Rule, Source, Status};
