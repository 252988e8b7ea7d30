//! How soon fear spells rout commanders and squads in Dominions 5 and 6.
//!
//! Describe a [`Battle`], then take [`Battle::exact_routs`] where it exists, estimate a squad with
//! a [`Sampler`], or roll one battle pulse by pulse with [`Replay`]. That is the community's classic
//! model. The [`full`] module has whole armies, more of the game's rules and every source of fear.
//!
//! ```
//! use wargauge_kernel::morale::{Battle, Game, Member, ROUNDS, Sampler, Spell, Tally, Troops};
//!
//! let spells = [Spell::blood_rain(Game::Dom6), Spell::wailing_winds(Game::Dom6)];
//! let battle = Battle::new(Game::Dom6, &spells, Troops::squad(14, 30))?;
//!
//! let (sampler, mut tallies) = (Sampler::new(&battle, 7), [Tally::EMPTY; ROUNDS]);
//! sampler.run(0..2_000, &mut [Member::EMPTY; 30], &mut tallies)?;
//! let curve = sampler.curve(&tallies)?;
//! assert!((curve.routed()[10] - 0.685).abs() < 4.0 * curve.errors()[10]);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod battle;
mod chain;
mod check;
mod clock;
mod curve;
mod event;
pub mod full;
mod game;
mod member;
mod play;
mod sampler;
mod spell;
mod tally;

pub use battle::{Battle, Troops};
pub use clock::ROUNDS;
pub use curve::RoutCurve;
pub use event::{Check, Event};
pub use game::Game;
pub use member::Member;
pub use play::Replay;
pub use sampler::Sampler;
pub use spell::Spell;
pub use tally::Tally;
