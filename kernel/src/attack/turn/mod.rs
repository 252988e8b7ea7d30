//! Plans a whole turn: who attacks what, and in which order.
//!
//! Each way in which a unit could attack a target is a [`Strike`], whose table comes from
//! [`Volley::tabulate`](super::Volley::tabulate). A [`Turn`] finds the strikes that are worth most.
//!
//! The search treats each unit's weapons, each stratagem and the mark as resources, and shares them
//! out among the targets. A turn with few enough resources is solved exactly. A larger one is
//! improved a few targets at a time, and comes with a bound on how much better any plan could be.
//!
//! ```
//! use wargauge_kernel::attack::turn::{Strike, Target, Turn};
//! use wargauge_kernel::attack::{Model, Unit, Volley, Weapon};
//! use wargauge_kernel::dice::Amount;
//!
//! let gun = |shots, strength, damage| {
//!     [Weapon::ranged(Amount::fixed(shots), 3, Amount::fixed(strength), -2, Amount::fixed(damage))]
//! };
//! let attackers = [gun(20, 4, 1), gun(3, 12, 6)];
//! let enemies = [[Model::new(1, 10, 3, 12)], [Model::new(10, 3, 5, 1)]];
//!
//! let (mut targets, mut tables) = (Vec::new(), Vec::new());
//! for (target, models) in enemies.iter().enumerate() {
//!     // With no Precision, every volley has the same track.
//!     let track = Volley::new(&[], Unit::new(models)).track()?;
//!     targets.push(Target::new(track).with_wound_worth(10.0));
//!     for (attacker, weapons) in attackers.iter().enumerate() {
//!         let volley = Volley::new(weapons, Unit::new(models));
//!         let mut table = vec![0.0; track.table_length()];
//!         volley.tabulate(track, &mut table, &mut vec![0.0; volley.memory_to_tabulate(track)?])?;
//!         tables.push((attacker as u8, target as u8, table));
//!     }
//! }
//! let strikes: Vec<_> = tables.iter().map(|(by, at, table)| Strike::new(*by, *at, table)).collect();
//!
//! let turn = Turn::new(&strikes, &targets);
//! let plan = turn.search(&[], &mut vec![0.0; turn.memory_needed()?], || true)?;
//! assert!(plan.is_exact());
//! // The cannon takes the tank, and the rifles the infantry.
//! assert_eq!(plan.steps(), [1, 2]);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod allot;
mod bound;
mod commit;
mod context;
mod improve;
mod lattice;
mod order;
mod resources;
mod search;
mod strike;

pub use commit::Commitment;
pub use context::{Progress, Turn};
pub use search::Plan;
pub use strike::{Strike, Target};
