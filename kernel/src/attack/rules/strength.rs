//! How much of a unit is left.

use crate::attack::{Member, Unit};

/// What a unit has left of what it started with: models, or the wounds of a lone model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strength {
    left: u32,
    starting: u32,
}

impl Strength {
    /// That of a bodyguard and its leaders together, who have lost so many models.
    pub(super) fn of<'a>(members: &[Member<'a>], models_lost: u32) -> Self {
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
    pub(super) const fn is_below_starting(&self) -> bool {
        self.left < self.starting
    }

    /// Whether less than half is left.
    pub(super) const fn is_below_half(&self) -> bool {
        self.left < self.starting.div_ceil(2)
    }

    /// Whether more than half is left.
    pub(super) const fn is_above_half(&self) -> bool {
        self.left > self.starting / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attack::Model;

    #[test]
    fn strength_counts_models_or_the_wounds_of_a_lone_one() {
        let below = |model: Model, lost| {
            let strength = Strength::of(&[Member::new(Unit::new(&[model]))], lost);
            (strength.is_below_starting(), strength.is_below_half())
        };
        assert_eq!(
            below(Model::new(5, 4, 3, 2).with_wounds_lost(1), 0),
            (false, false)
        );
        assert_eq!(below(Model::new(5, 4, 3, 2), 5), (true, false));
        assert_eq!(below(Model::new(2, 4, 3, 2), 3), (true, true));
        assert_eq!(
            below(Model::new(1, 9, 3, 10).with_wounds_lost(5), 0),
            (true, false)
        );
        assert_eq!(
            below(Model::new(1, 9, 3, 10).with_wounds_lost(6), 0),
            (true, true)
        );
    }
}
