//! How much of a unit is left.

use super::{Member, Unit};

/// What a unit has left of what it started with: models, or the wounds of a lone model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    left: u32,
    starting: u32,
}

impl Strength {
    /// That of a unit as it stands, which has lost so many models.
    pub fn of(unit: &Unit<'_>, models_lost: u32) -> Self {
        Self::of_members(&[Member::new(*unit)], models_lost)
    }

    /// That of a bodyguard and its leaders together.
    pub(super) fn of_members<'a>(members: &[Member<'a>], models_lost: u32) -> Self {
        let total = |of: fn(&Unit<'a>) -> u32| {
            let each = members.iter().map(|member| of(&member.unit()));
            each.fold(0, u32::saturating_add)
        };
        let size = total(Unit::size);
        match size.saturating_add(models_lost) {
            1 => Self {
                left: total(Unit::wounds_left),
                starting: total(Unit::wounds),
            },
            starting => Self {
                left: size,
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
