//! Fear on a standing army, with a whole block of trials played side by side.
//!
//! Each trial has a lane, and a unit is one byte in every lane, so one instruction strikes it in many
//! trials. Within a round no square affects another, so each takes all of its strikes in one go. The
//! order of a replay is given up, but each trial has exactly the odds of one.

mod checks;
mod draws;
mod rows;
pub(crate) mod sampler;
pub(crate) mod squad;
mod square;
mod strikes;
mod suffering;
