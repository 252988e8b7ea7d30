//! What happens on a field. Each file adds one part of the rules to [`Play`](super::Play).
//!
//! Many steps give an `Option<()>`. They end early with `None` when a unit that they are about has gone meanwhile.

mod acting;
mod auras;
mod deploying;
mod dying;
pub(super) mod hitting;
mod lingering;
mod melee;
mod missiles;
mod morale;
mod moving;
pub(super) mod roller;
mod rounds;
mod targets;
mod trampling;
mod wounding;
