//! The rules that units carry: abilities, enhancements, detachment rules and stratagems.
//!
//! A [`Rule`] is a list of [`Clause`]s, each of which says what is given, who gains it and when.
//! A [`Party`] is a unit with its leaders and all their rules, and works out what reaches whom.
//! Each [`Need`] of a clause is true, false or unknown, and its rule's [`Switch`] says how much [`Truth`] it takes.
//! An [`Engagement`](super::engagement::Engagement) does that for all the weapons and models of two parties.
//!
//! ```
//! use wargauge_kernel::attack::rules::{Arm, Clause, Grant, Owner, Party, Recipient, Rule};
//! use wargauge_kernel::attack::{Change, Condition, Effect, Member, Model, Unit, Volley, Weapon};
//! use wargauge_kernel::dice::Amount;
//!
//! const SPUR_ON: [Clause; 1] = [Clause::new(Recipient::Unit, Grant::Attack(Effect::new(Change::Hit(1))))
//!     .when(Condition::Melee)
//!     .while_leading()];
//!
//! let (troops, captain, foes) = ([Model::new(6, 4, 3, 2)], [Model::new(1, 4, 3, 5)], [Model::new(20, 4, 7, 1)]);
//! let members = [Member::new(Unit::new(&troops)), Member::new(Unit::new(&captain))];
//! let rules = [Rule::new("Spur on", &SPUR_ON).with_owner(Owner::Member(1))];
//! let party = Party::new(&members, &rules);
//!
//! let swords = Weapon::melee(Amount::fixed(1), 3, Amount::fixed(4), 0, Amount::fixed(1)).with_count(6);
//! let effects: Vec<Effect> = party.effects_on(Arm::new(0, "Sword", swords)).collect();
//! let weapons = [swords.with_effects(&effects)];
//! let volley = Volley::new(&weapons, Unit::new(&foes));
//! let mut memory = vec![0.0; volley.memory_needed()?];
//! assert!((volley.solve(&mut memory)?.funnel().hits - 5.0).abs() < 1e-9);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod arm;
mod attacks;
mod bearers;
mod choice;
mod choosing;
mod clause;
mod fact;
mod guards;
mod mortal_roll;
mod need;
mod party;
mod phrases;
mod rule;
mod scale;
mod single_die;
mod strength;
mod truth;

pub use arm::{Arm, Phase};
pub use choice::Choice;
pub use clause::{Clause, Grant, OneOf, Recipient};
pub use fact::Fact;
pub use mortal_roll::MortalRoll;
pub use need::{Need, Truth};
pub use party::Party;
pub use phrases::has_keywords;
pub use rule::{Owner, Rule, Switch};
pub use scale::{Count, Scale};
pub use single_die::best_for_single_die;
pub(crate) use single_die::is_for_single_die;
