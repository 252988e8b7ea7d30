//! Seeded rolls, open-ended dice, and the exact odds of any dice [`Expression`].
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

mod amount;
mod distribution;
mod expression;
mod extent;
mod from_fn;
mod gaps;
mod generator;
#[cfg(feature = "more-dice")]
mod hints;
#[cfg(feature = "simd")]
mod lanes;
mod needs;
mod open_odds;
mod operator;
mod parse;
mod pool;
mod quick_drn;
mod roll;
pub(crate) mod series;
mod table;
#[cfg(feature = "more-dice")]
mod wide;
#[cfg(feature = "more-dice")]
mod words;

pub use amount::Amount;
pub use distribution::Distribution;
pub use expression::Expression;
pub use from_fn::FromFn;
pub(crate) use gaps::Gaps;
pub use generator::Generator;
#[cfg(feature = "simd")]
pub(crate) use lanes::{Generators, Words};
pub(crate) use open_odds::drn_odds;
pub use open_odds::{opposed_failure, three_open_dice_below};
pub use parse::ParseError;
pub(crate) use quick_drn::drn_of;
pub(crate) use roll::{Threshold, fraction};
pub use roll::{die, drn, open_die};
pub use table::TableDice;

/// What this switches off is never reached, and so takes no flash.
const MORE_DICE: bool = cfg!(feature = "more-dice");
