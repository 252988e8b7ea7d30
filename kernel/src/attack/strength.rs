//! How much of a unit is left.

use super::Unit;

/// What a unit has left of what it started with: models, or the wounds of a lone model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    left: u32,
    starting: u32,
}

impl Strength {
    /// That of a unit as it stands, which has lost so many models.
    pub fn of(unit: &Unit<'_>, models_lost: u32) -> Self {
        match unit.size().saturating_add(models_lost) {
            1 => Self {
                left: unit.wounds_left(),
                starting: unit.wounds(),
            },
            starting => Self {
                left: unit.size(),
                starting,
            },
        }
    }

    /// Whether it has lost any.
    pub const fn is_below_starting(&self) -> bool {
        self.left < self.starting
    }

    /// Whether less than half is left.
    pub const fn is_below_half(&self) -> bool {
        self.left < self.starting.div_ceil(2)
    }
}
