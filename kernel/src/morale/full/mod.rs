//! Dominions as it is played: whole armies, the game's other morale rules and spells of fear and damage.
//!
//! Describe a [`Battle`], then take [`Battle::exact_routs`] where they exist, [`Battle::sample`] the
//! rest (or [`Battle::sample_block`], which is quicker, or under fear alone a [`LaneSampler`], which is quickest), or roll one battle round by round with [`Play`]. With every [`Switch`] off, a squad of like
//! units has the odds of the classic model. Two such armies move and fight on a [`field`].
//!
//! ```
//! use wargauge_kernel::morale::Game;
//! use wargauge_kernel::morale::full::*;
//!
//! let rules = Rules::full(Game::Dom6);
//! let (captain, spearmen) = ([Unit::new(1, 13, 3)], [Unit::new(20, 10, 3)]);
//! let army = [Squad::commander(&captain, Leader::new(100)), Squad::new(&spearmen).led_by(0)];
//! let terror = [Source::known(Known::Terror, rules, 3)?.on_rounds(2..=4)];
//! let battle = Battle::new(rules, &army, &terror)?;
//!
//! // For each of rounds 0 to 5: the captain, the spearmen and the whole army.
//! let mut spreads = [Spread::EMPTY; 6 * 3];
//! battle.sample(7, 0..1_000, &mut [Member::EMPTY; 21], &mut [Company::EMPTY; 2], &mut spreads)?;
//! assert_eq!(spreads[3 + 1].routed().value(), 0.0);
//! assert!(spreads[5 * 3 + 1].routed().value() > 0.5);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod army;
mod battle;
mod exact;
pub mod field;
mod playing;
mod rules;
mod sampling;
mod spells;

pub use army::blessing::Blessing;
pub use army::command::Headcount;
pub use army::leader::{Leader, Leadership};
pub use army::modifiers::Modifier;
pub use army::orders::{Formation, Order, Orders, Target};
pub use army::resistance::{Edge, Element};
pub use army::skin::Skin;
pub use army::squad::Squad;
pub use army::stat::Stat;
pub use army::unit::{Trait, Unit};
pub use battle::Battle;
pub use playing::input::Input;
pub use playing::play::Play;
pub use playing::state::{Company, Fate, Member};
pub use rules::{Rules, Switch};
pub use sampling::balanced::Counter;
pub use sampling::lanes::sampler::LaneSampler;
pub use sampling::lanes::squad::{SquadLanes, UnitLanes};
pub use sampling::spread::{Shares, Spread};
pub use spells::buff::{Buff, Buffs};
pub use spells::damage::{Armour, Damage, Harm, HitOdds};
pub use spells::effect::{Condition, HitEffect};
pub use spells::field_effect::{Avoidance, Cloud, FieldEffect};
pub use spells::known::Known;
pub use spells::mage::{Cost, Lack, Mage};
pub use spells::magic::{Levels, Path};
pub use spells::source::Source;
pub use spells::wards::Ward;
