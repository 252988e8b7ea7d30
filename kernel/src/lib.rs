//! The odds of wargames, without `std`, a heap, global state or I/O.
//!
//! Each game has two ways in. *Play* rolls real dice from your [`rand_core`] generator and reports
//! every event. *Solve* gives the odds, and says by a [`Method`] whether they are exact or sampled.
//! Big working memory is always yours: a function says how much, and too little is an error.
//!
//! ```
//! use wargauge_kernel::morale::{Battle, Game, Spell, Troops};
//!
//! let spells = [Spell::blood_rain(Game::Dom6)];
//! let battle = Battle::new(Game::Dom6, &spells, Troops::commander(14))?;
//! let curve = battle.exact_routs().expect("a commander is solved exactly");
//! assert_eq!(curve.median_round(), Some(5));
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```
//!
//! # What stays the same
//!
//! A seeded result is identical on every processor and however its trials are split over threads.
//! A seeded *replay* also stays the same in later releases. An *estimate* may move within its error
//! when a sampler improves.

#![no_std]

mod accessors;
pub mod army_rules;
pub mod attack;
mod cause;
pub mod dice;
mod error;
mod index_set;
mod keyed;
mod memory;
mod method;
pub mod morale;
pub mod phase;
mod simd;
mod snapshot;

/// Runs the manual's snippet with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use cause::Cause;
pub use error::Error;
pub use method::{Estimate, Method};
pub use rand_core;
pub use snapshot::Snapshot;
