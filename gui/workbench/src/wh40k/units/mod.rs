//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

mod army;
mod card;
mod engagement;
mod effect;
mod checked;
mod catalogue;
pub mod typical;

pub use catalogue::{Shelf, starter_armies};

pub use army::{Army, Entry};
pub use card::{LedAs, ModelRow, Orders, Size, Surcharge, UnitCard, WeaponRow};
pub use engagement::Phase;
pub(crate) use engagement::{Duel, Fired, edition, solve};
pub use effect::{ChangeKind, EffectSpec, condition_title};
pub(crate) use checked::{Fighter, Gun};
