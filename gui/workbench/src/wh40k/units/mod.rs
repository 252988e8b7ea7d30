//! Warhammer 40,000 units as files and forms hold them, and the bridge from those to the kernel.

mod army;
mod card;
mod catalogue;
mod checked;
mod effect;
mod engagement;
pub mod typical;

pub use catalogue::{Catalogue, starter_armies};

pub use army::{Army, Entry};
pub use card::{LedAs, ModelRow, Orders, Size, Surcharge, UnitCard, WeaponRow};
pub(crate) use checked::{CheckedUnit, CheckedWeapon};
pub use effect::{ChangeKind, EffectSpec, condition_title};
pub use engagement::Phase;
pub(crate) use engagement::{Engagement, Fired, edition, solve};
