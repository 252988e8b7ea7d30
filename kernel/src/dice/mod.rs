//! Seeded rolls, open-ended dice and exact odds.
//!
//! ```
//! use wargauge_kernel::dice::{self, Generator};
//!
//! let mut generator = Generator::new(7);
//! assert!(dice::drn(&mut generator) >= 2);
//!
//! // A check at 15 against 14 leads by one, and still fails more than a third of the time.
//! assert!((dice::opposed_failure(1) - 0.376).abs() < 0.001);
//! ```

mod gaps;
mod generator;
mod open_odds;
mod roll;

pub(crate) use gaps::Gaps;
pub use generator::Generator;
pub use open_odds::{opposed_failure, three_open_dice_below};
pub(crate) use roll::{Threshold, fraction};
pub use roll::{die, drn, open_die};
