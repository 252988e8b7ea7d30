//! Two armies that fight on a field, and the odds of one blow.

mod blow;
mod events;
mod play;
mod setup;
mod solve;
mod stock;

pub use blow::*;
pub use events::*;
pub use play::*;
pub use setup::*;
pub use solve::*;
