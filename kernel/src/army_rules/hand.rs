//! A handful of D6 without order, and a number for each such handful.

use crate::Error;
use crate::error::require_range;

pub(super) const MOST_DICE: u8 = 14;

/// How many dice show each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hand(pub(super) [u8; 6]);

/// The number of ways to choose.
pub(super) fn choose(from: usize, take: usize) -> usize {
    (0..take).fold(1, |ways, taken| {
        ways * from.saturating_sub(taken) / (taken + 1)
    })
}

impl Hand {
    /// The hand with these faces.
    ///
    /// # Errors
    /// If a face is not from 1 to 6, or there are more than 14.
    pub fn of(faces: &[u8]) -> Result<Self, Error> {
        require_range!("the number of dice", faces.len(), 0, MOST_DICE);
        let mut hand = Self::default();
        for &face in faces {
            require_range!("a face", face, 1, 6);
            hand = hand.plus(usize::from(face) - 1, 1);
        }
        Ok(hand)
    }

    /// Its faces, from the highest.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..7u8)
            .rev()
            .zip(self.0.into_iter().rev())
            .flat_map(|(face, count)| core::iter::repeat_n(face, count.into()))
    }

    /// The number of its dice.
    pub fn size(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// What is left after taking another hand away.
    pub fn without(self, other: Self) -> Self {
        Self(core::array::from_fn(|face| {
            self.0[face].saturating_sub(other.0[face])
        }))
    }

    /// With more dice of a face, or fewer. Here faces are numbered from 0.
    pub(super) fn plus(mut self, face: usize, count: i8) -> Self {
        self.0[face % 6] = self.0[face % 6].saturating_add_signed(count);
        self
    }

    /// Its index among all hands, in the combinatorial number system. Smaller hands come first.
    pub(super) fn number(self) -> usize {
        let mut number = 0;
        let mut so_far = 0;
        for (face, count) in self.0.into_iter().enumerate() {
            so_far += usize::from(count);
            number += choose(so_far + face, face + 1);
        }
        number
    }

    pub(super) fn from_number(mut number: usize) -> Self {
        let mut hand = Self::default();
        let mut above = 0;
        for face in (0..6).rev() {
            let so_far = (0..64)
                .take_while(|&sum| choose(sum + face, face + 1) <= number)
                .last()
                .unwrap_or(0);
            number -= choose(so_far + face, face + 1);
            hand.0[face] = so_far as u8;
            if face < 5 {
                hand.0[face + 1] = above - so_far as u8;
            }
            above = so_far as u8;
        }
        hand
    }

    /// The number of orders in which it can be rolled.
    pub(super) fn orders(self) -> f64 {
        let mut ways = 1.0;
        let mut left = self.size();
        for count in self.0.map(usize::from) {
            ways *= choose(left, count) as f64;
            left -= count;
        }
        ways
    }
}
