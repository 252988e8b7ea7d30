//! Units, squads and commanders, and the morale with which they start.

pub(super) mod adjusting;
pub(super) mod blessing;
pub(super) mod command;
pub(super) mod leader;
pub(super) mod modifiers;
pub(super) mod orders;
pub(super) mod protection;
pub(super) mod resistance;
pub(super) mod skin;
pub(super) mod squad;
pub(super) mod stat;
pub(super) mod unit;
