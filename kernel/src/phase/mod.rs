//! A battle in phases between two armies, with terrain, events and morale.
//!
//! All arithmetic is in whole numbers, and is safe at a billion troops a side. Play one battle with
//! a [`Fight`], or many into a [`Tally`].
//!
//! ```
//! use wargauge_kernel::phase::{Army, Battle, Rules, Side, Tally};
//!
//! let battle = Battle::new(Rules::STANDARD, [Army::random(1_000), Army::random(2_000)])?;
//! let mut tally = Tally::new(7);
//! battle.sample(0..10_000, &mut tally)?;
//! let wins = tally.wins(Side::First);
//! assert!((wins.value() - 0.302).abs() < 4.0 * wins.error());
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod army;
mod battle;
mod clash;
mod fight;
mod input;
#[cfg(feature = "simd")]
mod lanes;
mod rules;
mod sample;
mod saving;
mod side;
mod tally;

pub use army::{Army, Force, Regiment};
pub use battle::Battle;
pub use fight::{Event, Fight, MAX_PHASES};
pub use input::Input;
pub use rules::{Factor, Morale, Rules, SpecialEvent, Terrain, Unit};
pub use side::Side;
pub use tally::Tally;
