//! Dominions under the full rules: armies, spells and mages.

mod army;
mod mage;
mod solve;
mod source;
mod step;

pub use army::*;
pub use mage::*;
pub use solve::*;
pub use source::*;
pub use step::*;
