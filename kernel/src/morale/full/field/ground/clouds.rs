//! The clouds of heat, frost and poison that lie on the squares.

use super::spot::{SPOTS, Spot};
use super::take;

pub(crate) const WORDS: usize = 2 * SPOTS;
/// An aura's clouds are of level 1, and a second one raises a square by one level at most.
const HIGHEST_LEVEL: i16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cloud {
    Heat,
    Frost,
    Poison,
}

/// It has no words where nobody has an aura.
#[derive(Debug)]
pub(crate) struct Clouds<'m> {
    /// Heat above 0 and frost below, since they cancel.
    warmth: &'m mut [u16],
    poison: &'m mut [u16],
}

impl<'m> Clouds<'m> {
    pub(crate) fn new(words: &mut &'m mut [u16]) -> Self {
        Self {
            warmth: take(words, SPOTS),
            poison: take(words, SPOTS),
        }
    }

    pub(crate) const fn are_possible(&self) -> bool {
        !self.warmth.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.warmth.fill(0);
        self.poison.fill(0);
    }

    /// Lays a cloud of level 1, unless the square has all of it that it can take.
    pub(crate) fn lay(&mut self, cloud: Cloud, spot: Spot) -> bool {
        let (levels, step) = match cloud {
            Cloud::Heat => (&mut *self.warmth, 1),
            Cloud::Frost => (&mut *self.warmth, -1),
            Cloud::Poison => (&mut *self.poison, 1),
        };
        let Some(level) = levels.get_mut(spot.index()) else {
            return false;
        };
        let has_room = level.cast_signed() * step < HIGHEST_LEVEL;
        if has_room {
            *level = level.wrapping_add_signed(step);
        }
        has_room
    }

    /// The clouds on a square, with their levels.
    pub(crate) fn on(&self, spot: Spot) -> impl Iterator<Item = (Cloud, u16)> + use<> {
        let level = |levels: &[u16]| {
            levels
                .get(spot.index())
                .map_or(0, |level| level.cast_signed())
        };
        let warmth = level(self.warmth);
        let all = [
            (Cloud::Heat, warmth),
            (Cloud::Frost, -warmth),
            (Cloud::Poison, level(self.poison)),
        ];
        all.into_iter()
            .filter(|&(_, level)| level > 0)
            .map(|(cloud, level)| (cloud, level.cast_unsigned()))
    }

    /// Every cloud loses a level.
    pub(crate) fn fade(&mut self) {
        for levels in [&mut *self.warmth, &mut *self.poison] {
            for level in levels {
                *level = level.wrapping_sub(level.cast_signed().signum().cast_unsigned());
            }
        }
    }
}
