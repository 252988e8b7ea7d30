//! The lines on which a unit is valued.

use crate::failure::{Failure, Outcome};
use crate::reading::c_struct;
use wargauge_kernel::army_rules::Lines;

/// How many lines a result has for each unit: ranged, melee, soak, score, spawn and support, in that order.
pub const WG_LINES: u32 = 6;

/// A unit's worth with some boons, in points over a battle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgLines {
    /// `sizeof` this struct.
    pub size: u32,
    /// The boons that it has, as bits by their indices.
    pub boons: u64,
    /// Enemy points destroyed by shooting.
    pub ranged: f64,
    /// In melee.
    pub melee: f64,
    /// The enemy's effort to destroy it.
    pub soak: f64,
    /// Holding objectives.
    pub score: f64,
    /// What it gives to others.
    pub support: f64,
}
c_struct!(WgLines);

impl WgLines {
    pub(super) fn lines(self) -> Outcome<Lines> {
        let lines = Lines::default()
            .with_kill(self.ranged, self.melee)
            .with_soak(self.soak)
            .with_score(self.score)
            .with_support(self.support);
        if in_order(lines).iter().all(|line| line.is_finite()) {
            Ok(lines)
        } else {
            Err(Failure::Value("a unit's line"))
        }
    }
}

pub(super) fn in_order(lines: Lines) -> [f64; WG_LINES as usize] {
    [
        lines.ranged,
        lines.melee,
        lines.soak,
        lines.score,
        lines.spawn,
        lines.support,
    ]
}
