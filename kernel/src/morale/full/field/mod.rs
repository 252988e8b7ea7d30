//! Two armies of Dominions 6 that deploy, move and fight.
//!
//! Each army is a [`Battle`](super::Battle), whose units have [stats](super::Stat) and weapons, and whose squads have
//! [orders](super::Orders). Damage, morale and mages are those of an army that stands. Describe a [`Field`], then
//! [`sample`](Field::sample) it or watch one [`Play`]. A [`Blow`] has the exact odds of one swing.
//!
//! ```
//! use wargauge_kernel::morale::Game;
//! use wargauge_kernel::morale::full::field::{Armoury, Band, Body, Field, Kind, Losses, Memory, Tally, Weapon};
//! use wargauge_kernel::morale::full::{Battle, Company, Damage, Edge, Member, Rules, Source, Squad, Unit};
//!
//! let thrust = [Source::blow(Damage::new(3).with_edge(Edge::Pierce).mundane())];
//! let spear = [Weapon::melee(&thrust, 3)];
//! let guards = [Unit::new(12, 12, 3).with_protection(15).with_weapons(&[0])];
//! let levy = [Unit::new(15, 8, 3).with_weapons(&[0])];
//! let (ours, theirs) = ([Squad::new(&guards)], [Squad::new(&levy)]);
//! let rules = Rules::full(Game::Dom6);
//! let armies = [Battle::new(rules, &ours, &[])?, Battle::new(rules, &theirs, &[])?];
//! let field = Field::new(armies, Armoury::new(&spear, &[]))?;
//!
//! let memory = Memory {
//!     members: &mut [Member::EMPTY; 27],
//!     bodies: &mut [Body::EMPTY; 27],
//!     companies: &mut [Company::EMPTY; 2],
//!     bands: &mut [Band::EMPTY; 2],
//!     kinds: &mut [Kind::EMPTY; 2],
//!     words: &mut vec![0; field.needs().words()],
//! };
//! let (mut tally, mut squads) = (Tally::EMPTY, [Losses::EMPTY; 2]);
//! field.sample(7, 0..200, memory, &mut tally, &mut squads)?;
//! assert!(tally.wins(0).value() > 0.9);
//! assert!(squads[1].dead().value() > squads[0].dead().value());
//! # Ok::<(), wargauge_kernel::Error>(())
//! ```

mod assumptions;
mod blow;
mod caster;
mod event;
mod fighting;
mod figure;
mod ground;
mod magic;
mod memory;
mod play;
mod setup;
mod skill;
mod standing;
mod state;
mod tally;
mod weapon;

pub use assumptions::{Assumption, Assumptions};
pub use blow::Blow;
pub use caster::{Caster, Casting};
pub use event::{Event, Roll, Square, Who};
pub use figure::Figure;
pub use memory::{Memory, Needs};
pub use play::Play;
pub use setup::Field;
pub use state::band::Band;
pub use state::body::{Body, Status};
pub use state::kind::Kind;
pub use tally::{Losses, Tally};
pub use weapon::{Armoury, Quality, Range, Strength, Weapon};
