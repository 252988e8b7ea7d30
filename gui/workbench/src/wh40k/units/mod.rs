//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

mod army;
mod card;
mod catalogue;
mod change;
mod checked;
mod conditions;
mod effect;
mod engagement;
mod game;
mod joining;
mod printing;
mod refit;
mod resize;
mod rows;
pub mod typical;

pub use army::{Army, Choices, Enhancement, Entry};
pub use card::{Gear, LedAs, Orders, Size, Surcharge, UnitCard};
pub use catalogue::{Catalogue, starter_armies};
pub use change::ChangeKind;
pub(crate) use checked::{CheckedUnit, CheckedWeapon, kernel_model};
pub use conditions::{
    EFFECT_CONDITIONS, RARE_SITUATIONS, USUAL_SITUATIONS, condition_help, condition_title,
};
pub use effect::EffectSpec;
pub(crate) use engagement::{Engagement, Fired, solve};
pub use game::Phase;
pub(crate) use game::{edition, newest_edition};
pub use rows::{ModelRow, WeaponRow};
