//! One file for each view, and what those share.

pub(super) mod assumptions;
pub(super) mod best;
pub(super) mod caption;
pub(super) mod cost;
pub(super) mod hit;
pub(super) mod how_many;
pub(super) mod needed;
pub(super) mod obstacle;
pub(super) mod overview;
pub(super) mod ranking;
pub(super) mod remedy;
pub(super) mod replay;
pub(super) mod routed;
pub(super) mod starting_morale;
pub(super) mod weak_point;
