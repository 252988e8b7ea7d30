//! One battle, round by round. Replays and samples both play it.

pub(super) mod check;
pub(super) mod hits;
pub(super) mod input;
pub(super) mod play;
pub(super) mod rolls;
pub(super) mod saving;
pub(super) mod side;
pub(super) mod state;
pub(super) mod strikes;
pub(super) mod turn;
