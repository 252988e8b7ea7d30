//! Dominions: the classic morale battle; armies, spells and mages under the full rules; and two armies on a field.

mod armament;
mod army;
mod classic;
mod field;
mod mage;
mod magic;
mod solve;
mod source;
mod step;
mod troops;

pub use armament::*;
pub use army::*;
pub use classic::*;
pub use field::*;
pub use mage::*;
pub use magic::*;
pub use solve::*;
pub use source::*;
pub use step::*;
pub use troops::*;
