//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

mod card;
mod duel;
mod effect;
mod fighter;
mod shelf;
pub mod typical;

pub use shelf::{Shelf, starter_armies};

pub use card::{LedAs, ModelRow, Orders, Size, Surcharge, UnitCard, WeaponRow};
pub use duel::Phase;
pub(crate) use duel::{Duel, Fired, edition, solve};
pub use effect::{ChangeKind, EffectSpec, condition_title};
pub(crate) use fighter::{Fighter, Gun};
