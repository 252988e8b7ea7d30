//! Squares as single numbers, and the ways between them.

use crate::morale::full::field::Square;

pub(crate) const COLUMNS: u8 = 80;
/// With a border above and below, a column fills the 64 bits of a word.
pub(crate) const MOST_ROWS: u8 = 62;
const STRIDE: i32 = 64;
/// The squares of the deepest field and its border.
pub(crate) const SPOTS: usize = (COLUMNS as usize + 2) * STRIDE as usize;

/// A square, as 64 times its `x` and its `y`. Both count from 1, since a border lies round the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(pub(crate) u16);

impl Spot {
    /// Further from every square than any two squares are apart.
    pub(crate) const NOWHERE: Self = Self::at(200, 0);

    pub(crate) const fn at(x: i32, y: i32) -> Self {
        Self((x * STRIDE + y) as u16)
    }

    pub(crate) const fn x(self) -> i32 {
        self.0 as i32 / STRIDE
    }

    pub(crate) const fn y(self) -> i32 {
        self.0 as i32 % STRIDE
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn square(self) -> Square {
        Square {
            column: (self.x() - 1) as u8,
            row: (self.y() - 1) as u8,
        }
    }

    pub(crate) const fn step(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add_signed(direction.offset))
    }

    /// In half squares, since a diagonal counts one and a half.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.half_squares(other) as u32
    }

    /// In 16 bits that cannot overflow, so that a loop of these runs in vector lanes.
    #[inline]
    fn half_squares(self, other: Self) -> i16 {
        let apart = |one: u16, other: u16| (one as i16).wrapping_sub(other as i16).wrapping_abs();
        let across = apart(self.0 / STRIDE as u16, other.0 / STRIDE as u16);
        let down = apart(self.0 % STRIDE as u16, other.0 % STRIDE as u16);
        across.wrapping_add(down).wrapping_add(across.max(down))
    }

    /// The index of the nearest of some spots, and of the first if several are as near.
    #[inline]
    pub(crate) fn nearest(self, spots: &[u16]) -> Option<usize> {
        const LANES: usize = 64;
        let mut least = 2 * (Self::NOWHERE.x() as i16 - i16::from(COLUMNS));
        let mut nearest = None;
        for (number, chunk) in spots.chunks(LANES).enumerate() {
            // With its lane in the low bits, the least distance also says where it is.
            let mut best = i16::MAX;
            let mut lane = 0i16;
            for &spot in chunk {
                best = best.min(self.half_squares(Self(spot)) << LANES.ilog2() | lane);
                lane = lane.wrapping_add(1);
            }
            if best >> LANES.ilog2() < least {
                least = best >> LANES.ilog2();
                nearest = Some(number * LANES + best as usize % LANES);
            }
        }
        nearest
    }

    /// The three squares that a unit who faces `goal` has before it, the one closest to that first.
    /// The coin settles a tie.
    #[inline]
    pub(crate) fn ways_to(self, goal: Self, coin: bool) -> &'static [Direction; 3] {
        let (dx, dy) = (goal.x() - self.x(), goal.y() - self.y());
        let (across, down) = (dx.abs(), dy.abs());
        let steepness = usize::from(across <= 2 * down)
            + usize::from(across < down)
            + usize::from(2 * across < down);
        let variant =
            core::hint::select_unpredictable(dx * dy == 0, 1 + usize::from(coin), steepness);
        let heading = (3 * (dx.signum() + 1) + dy.signum() + 1) as usize;
        &WAYS[heading % 16][variant % 4]
    }
}

/// The way to one of the eight squares around.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    offset: i16,
    /// Its bit among the nine squares of a neighbourhood.
    pub(crate) bit: u8,
    /// In half squares.
    pub(crate) length: u8,
}

impl Direction {
    pub(crate) const fn new(dx: i32, dy: i32) -> Self {
        Self {
            offset: (dx * STRIDE + dy) as i16,
            bit: (3 * (dx + 1) + dy + 1) as u8,
            length: if dx * dy == 0 { 2 } else { 3 },
        }
    }

    pub(crate) const fn of_bit(bit: u32) -> Self {
        Self::new(bit as i32 / 3 - 1, bit as i32 % 3 - 1)
    }
}

/// The eight directions, going round.
pub(crate) const RING: [(i32, i32); 8] = [
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
];

/// By the signs of the way to a goal, and by how steep it is, the squares to try.
static WAYS: [[[Direction; 3]; 4]; 16] = {
    // Turns away from the diagonal: a unit whose way is nearly level faces along the row, and one whose way is steep along the column.
    const TURNS: [[i32; 3]; 4] = [[0, 1, 2], [0, 1, -1], [0, -1, 1], [0, -1, -2]];
    let mut table = [[[Direction::new(0, 0); 3]; 4]; 16];
    let mut first = 0;
    while first < RING.len() {
        let (dx, dy) = RING[first];
        let to_level = if RING[(first + 1) % 8].1 == 0 { 1 } else { -1 };
        let mut entry = 0;
        while entry < 12 {
            let (variant, choice) = (entry / 3, entry % 3);
            let (x, y) = RING[(first as i32 + 8 + to_level * TURNS[variant][choice]) as usize % 8];
            table[Direction::new(dx, dy).bit as usize][variant][choice] = Direction::new(x, y);
            entry += 1;
        }
        first += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_to_a_goal_come_closest_first() {
        let from = Spot::at(40, 20);
        for goal in (20..60).flat_map(|x| (1..40).map(move |y| Spot::at(x, y))) {
            for coin in [false, true].into_iter().filter(|_| goal != from) {
                let left = from
                    .ways_to(goal, coin)
                    .map(|way| from.step(way).distance(goal));
                assert!(left[0] < from.distance(goal), "{goal:?}");
                assert!(
                    left[0] <= left[1] && left[1] <= left[2],
                    "{goal:?}: {left:?}"
                );
            }
        }
    }

    #[test]
    fn the_nearest_spot_is_found_in_any_chunk_and_nowhere_is_not() {
        let mut spots = [Spot::NOWHERE.0; 150];
        assert_eq!(Spot::at(80, 1).nearest(&spots), None);
        spots[3] = Spot::at(1, 62).0;
        assert_eq!(Spot::at(80, 1).nearest(&spots), Some(3));
        spots[140] = Spot::at(2, 62).0;
        assert_eq!(Spot::at(80, 1).nearest(&spots), Some(140));
    }
}
