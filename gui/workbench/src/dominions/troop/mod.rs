//! One kind of unit, as files, imports and forms have it, and as the kernel takes it.

mod abilities;
mod archetypes;
mod armour;
mod filling;
mod given;
mod slots;
mod stats;
mod traits;
mod unit;
mod weapon;

pub use abilities::{ABILITIES, Ability};
pub use archetypes::archetypes;
pub use armour::{ArmourKind, ArmourPiece};
pub use slots::Slots;
pub use stats::Troop;
pub use traits::{Described, TRAITS};
pub use weapon::WeaponSpec;
