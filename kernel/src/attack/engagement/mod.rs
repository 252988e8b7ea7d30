//! One unit attacking another, each with its leaders, rules and losses.
//!
//! An [`Engagement`] names the two [`Party`](super::rules::Party)s. [`Engagement::prepare`] works
//! out what their rules make of the one's weapons and of the other's defences, and keeps that in
//! the caller's [`Memory`]. The [`Prepared`] engagement then chooses weapons and makes volleys.
//!
//! ```
//! use wargauge_kernel::attack::engagement::{ArmSlot, Engagement, Memory};
//! use wargauge_kernel::attack::rules::{Arm, Clause, Fact, Grant, Party, Phase, Recipient, Rule};
//! use wargauge_kernel::attack::{Carried, Change, Effect, Member, Model, Unit, Weapon};
//! use wargauge_kernel::dice::Amount;
//!
//! // Six models are left of ten, and their losses give them +1 to hit.
//! let plus_one = Grant::Attack(Effect::new(Change::Hit(1)));
//! let vengeance = [Clause::new(Recipient::Unit, plus_one).needing(&[Fact::BelowStartingStrength])];
//! let rules = [Rule::new("Vengeance", &vengeance)];
//! let (troops, foes) = ([Model::new(6, 4, 3, 2)], [Model::new(20, 4, 7, 1)]);
//! let (troops, foes) = ([Member::new(Unit::new(&troops))], [Member::new(Unit::new(&foes))]);
//! let sword = Weapon::melee(Amount::fixed(1), 3, Amount::fixed(4), 0, Amount::fixed(1));
//! let arms = [Arm::new(0, "Sword", sword.with_count(6))];
//! let attacker = Party::new(&troops, &rules).with_arms(&arms).with_models_lost(4);
//! let engagement = Engagement::new(attacker, Party::new(&foes, &[]));
//!
//! // Arrays or slices do as well as vectors.
//! let needed = engagement.memory_needed();
//! let prepared = engagement.prepare(Memory {
//!     arms: vec![ArmSlot::EMPTY; needed.arms],
//!     effects: vec![Effect::EMPTY; needed.effects],
//!     models: vec![Model::EMPTY; needed.models],
//!     keywords: vec![""; needed.keywords],
//! })?;
//!
//! let phase = Some(Phase::Melee);
//! let mut carried = vec![Carried::EMPTY; prepared.arms().len()];
//! let mut memory = vec![0.0; prepared.memory_to_choose(phase)?];
//! let fired: Vec<_> = prepared.choose(phase, &mut carried, &mut memory)?.collect();
//!
//! let weapons: Vec<_> = prepared.weapons(&fired).collect();
//! let volley = prepared.volley(&weapons);
//! let mut memory = vec![0.0; volley.memory_needed()?];
//! assert!((volley.solve(&mut memory)?.funnel().hits - 5.0).abs() < 1e-9);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod choices;
mod memory;
mod prepared;
mod setup;

pub use memory::{ArmSlot, Memory};
pub use prepared::{Fired, Prepared};
pub use setup::Engagement;
