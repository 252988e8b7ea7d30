//! The clouds that lie on the squares.

use super::spot::{SPOTS, Spot};
use super::take;
use crate::morale::full::Cloud;

pub(crate) const WORDS: usize = 2 * SPOTS;
/// A level takes three bits, and a word holds five.
const BITS: u32 = 3;
const HIGHEST_LEVEL: u16 = 7;
const IN_A_WORD: usize = 5;
const LOWEST_BITS: u16 = 0o11111;

/// It has no words where nothing can lay a cloud.
#[derive(Debug)]
pub(crate) struct Clouds<'m> {
    squares: &'m mut [[u16; 2]],
    /// Whether any square may have one.
    are_any: bool,
}

impl<'m> Clouds<'m> {
    pub(crate) fn new(words: &mut &'m mut [u16]) -> Self {
        Self {
            squares: take(words, WORDS).as_chunks_mut().0,
            are_any: true,
        }
    }

    pub(crate) const fn are_possible(&self) -> bool {
        !self.squares.is_empty()
    }

    pub(crate) const fn are_any(&self) -> bool {
        self.are_any
    }

    pub(crate) fn clear(&mut self) {
        if core::mem::take(&mut self.are_any) {
            self.squares.fill([0; 2]);
        }
    }

    fn level(&self, cloud: Cloud, spot: Spot) -> u16 {
        let (word, shift) = place_of(cloud);
        self.squares
            .get(spot.index())
            .map_or(0, |square| square[word] >> shift & HIGHEST_LEVEL)
    }

    fn set(&mut self, cloud: Cloud, spot: Spot, level: u16) {
        let (word, shift) = place_of(cloud);
        if let Some(square) = self.squares.get_mut(spot.index()) {
            square[word] =
                square[word] & !(HIGHEST_LEVEL << shift) | level.min(HIGHEST_LEVEL) << shift;
            self.are_any = true;
        }
    }

    /// Lays a cloud, unless the square has all of it that it can take: a second one raises it by one level at most.
    pub(crate) fn lay(&mut self, cloud: Cloud, level: u8, spot: Spot) -> bool {
        let mut level = u16::from(level);
        let opposite = match cloud {
            Cloud::Heat => Some(Cloud::Frost),
            Cloud::Frost => Some(Cloud::Heat),
            _ => None,
        };
        if let Some(opposite) = opposite {
            let against = self.level(opposite, spot);
            self.set(opposite, spot, against.saturating_sub(level));
            level = level.saturating_sub(against);
        }
        let before = self.level(cloud, spot);
        if before > level {
            return false;
        }
        self.set(
            cloud,
            spot,
            if before == 0 {
                level
            } else {
                level.max(before + 1)
            },
        );
        true
    }

    /// The clouds on a square, with their levels.
    pub(crate) fn on(&self, spot: Spot) -> impl Iterator<Item = (Cloud, u16)> + use<> {
        let square = self.squares.get(spot.index()).copied().unwrap_or_default();
        let clouds = if square == [0; 2] { &[] } else { Cloud::ALL };
        clouds.iter().filter_map(move |&cloud| {
            let (word, shift) = place_of(cloud);
            Some((cloud, square[word] >> shift & HIGHEST_LEVEL)).filter(|&(_, level)| level > 0)
        })
    }

    /// Every cloud loses a level.
    pub(crate) fn fade(&mut self) {
        let mut left = 0;
        for word in self.squares.as_flattened_mut() {
            let present = (*word | *word >> 1 | *word >> 2) & LOWEST_BITS;
            *word = word.wrapping_sub(present);
            left |= *word;
        }
        self.are_any = left != 0;
    }
}

/// The word of a square that holds a cloud's level, and where in it.
const fn place_of(cloud: Cloud) -> (usize, u32) {
    (
        cloud as usize / IN_A_WORD % 2,
        BITS * (cloud as usize % IN_A_WORD) as u32,
    )
}
