//! Warhammer 40,000 army rules as data, their odds, and what they make each unit worth.
//!
//! A [`Boon`] is something that a unit can have: attack effects, defences, better stats. A
//! [`Rule`] says how often which boons are on, by a share, a mix or a budget, and who is credited.
//! A [`Ledger`] adds the rules up over an army, given what each unit is worth with each set of boons.
//!
//! ```
//! use wargauge_kernel::army_rules::{Boon, Boons, Choice, Dial, Dials, Entry, Ledger, Lines, Rule, Subject};
//! use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit};
//!
//! const REROLL: [Effect; 1] = [Effect::new(Change::Reroll(Roll::Hit, Reroll::Failures))];
//! let (boons, choices) = ([Boon::new().with_effects(&REROLL)], [Choice::new(1.0, Boons::one(0))]);
//! let rules = [Rule::mix(&choices).with_dial(Dial::Marks)];
//! let models = [Model::new(5, 4, 3, 2)];
//! let army = [Subject::new("Squad", Unit::new(&models))];
//!
//! // Kill would come from `Volley::solve` and `Battlefield`. Here the re-roll adds a third.
//! let appraise = |_, boons: Boons| Lines::default().with_kill(if boons.is_empty() { 90.0 } else { 120.0 }, 0.0);
//! let mut entries = [Entry::EMPTY];
//! let ledger = Ledger::new(&boons, &rules).with_dials(Dials::OFF.with(Dial::Marks, 0.5));
//! ledger.settle(&army, appraise, &mut entries, |_, _, _| {})?;
//! assert_eq!(entries[0].lines().kill(), 105.0);
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod battle_size;
mod battlefield;
mod blessings;
mod boon;
mod dials;
mod frequency;
mod hand;
mod ledger;
mod legality;
mod lines;
mod listed;
mod mission;
#[cfg(feature = "unit-rules")]
mod muster;
mod ritual;
mod rule;

pub use battle_size::BattleSize;
pub use battlefield::{Battlefield, Bearing};
pub use blessings::{Blessing, BlessingOdds, BlessingRoll, Policy};
pub use boon::{Boon, Boons, Filter, Subject};
pub use dials::{Dial, Dials};
pub use frequency::Frequency;
pub use hand::Hand;
pub use ledger::{Entry, Ledger};
pub use legality::{ArmyList, Objection};
pub use lines::{Lines, Weights};
pub use listed::{LedAs, ListedUnit};
pub use mission::{Mission, MissionPart};
#[cfg(feature = "unit-rules")]
pub use muster::{Enhancement, ListRole};
pub use ritual::{Channel, Ritual, RitualOdds};
pub use rule::{Choice, Cost, Credit, Rule, Source};
