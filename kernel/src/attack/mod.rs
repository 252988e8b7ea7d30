//! The Warhammer 40,000 attack sequence, 11th edition or 10th.
//!
//! A [`Volley`] fires [`Weapon`]s in order at a [`Unit`]. Every ability and modifier is an
//! [`Effect`]. [`Volley::solve`] gives the exact odds, and [`Volley::play`] rolls the dice.
//!
//! ```
//! use wargauge_kernel::attack::{Effect, Model, Unit, Volley, Weapon};
//! use wargauge_kernel::dice::Amount;
//!
//! let abilities = [Effect::from_ability("Sustained Hits 1")?, Effect::from_ability("Lethal Hits")?];
//! let guns = [Weapon::ranged(Amount::fixed(2), 3, Amount::fixed(5), -1, Amount::dice(1, 3))
//!     .with_count(10)
//!     .with_effects(&abilities)];
//! let marines = [Model::new(10, 4, 3, 2)];
//! let volley = Volley::new(&guns, Unit::new(&marines));
//!
//! let mut memory = vec![0.0; volley.memory_needed()?];
//! let odds = volley.solve(&mut memory)?;
//! assert!((odds.funnel().wounds - 110.0 / 9.0).abs() < 1e-9);
//! println!("{:.1} slain, and all ten {:.1}% of the time", odds.slain().mean(), 100.0 * odds.wipe());
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod ability;
mod ability_names;
mod condition;
#[cfg(feature = "unit-rules")]
mod distance;
mod edition;
mod effect;
#[cfg(feature = "unit-rules")]
pub mod engagement;
mod hazards;
pub(crate) mod keywords;
mod leaders;
mod lineup;
mod loadout;
mod manoeuvres;
mod once_plan;
mod play;
mod pool;
#[cfg(feature = "unit-rules")]
mod range;
#[cfg(feature = "unit-rules")]
pub mod rules;
mod sequence;
mod solve;
#[cfg(feature = "unit-rules")]
pub mod turn;
mod unit;
mod unit_effects;
mod volley;
mod weapon;
mod weapon_choice;
#[cfg(feature = "unit-rules")]
mod working;

pub use ability::Ability;
pub use condition::{Condition, Conditions};
#[cfg(feature = "unit-rules")]
pub use distance::Distance;
pub use edition::Edition;
#[cfg(feature = "unit-rules")]
pub use effect::Stat;
pub use effect::{Adjust, Change, Effect, Reroll, Roll};
#[cfg(feature = "unit-rules")]
pub use leaders::ModelKind;
pub use leaders::{LedUnit, Member};
pub use loadout::{Carried, choose_weapons};
pub use manoeuvres::{Charge, advance_odds, battle_shock_pass};
pub use play::{Casualties, Event};
#[cfg(feature = "unit-rules")]
pub use sequence::Bar;
pub use solve::{Funnel, Odds};
#[cfg(feature = "unit-rules")]
pub use solve::{Survivors, Track};
pub use unit::{Model, Unit};
pub use volley::Volley;
pub use weapon::Weapon;
pub use weapon_choice::WeaponChoice;
#[cfg(feature = "unit-rules")]
pub use working::{Figure, Needed, Working};
