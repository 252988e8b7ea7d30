//! Dominions: the classic morale battle, and armies, spells and mages under the full rules.

mod army;
mod classic;
mod mage;
mod solve;
mod source;
mod step;

pub use army::*;
pub use classic::*;
pub use mage::*;
pub use solve::*;
pub use source::*;
pub use step::*;
