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
        Self(
            self.0
                .wrapping_add(direction as u16)
                .wrapping_sub(CENTRE as u16),
        )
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

    /// The index of the nearest of the first `count` spots, and of the first if several are as near.
    /// [`PADDING`] more must follow them, so that the search can run in whole vectors.
    #[inline]
    pub(crate) fn nearest(self, spots: &[u16], count: usize) -> Option<usize> {
        const BLOCK: usize = 64;
        let mut least = 2 * (Self::NOWHERE.x() as i16 - i16::from(COLUMNS));
        let mut nearest = None;
        let padded = spots.get(..count.next_multiple_of(PADDING))?;
        for (number, block) in padded.chunks(BLOCK).enumerate() {
            let wanted = count.saturating_sub(number * BLOCK).min(BLOCK) as i16;
            // With its index in the low bits, the least distance also says where it is.
            let mut best = i16::MAX;
            let mut index = 0i16;
            for &spot in block {
                let key = self.half_squares(Self(spot)) << BLOCK.ilog2() | index;
                best = best.min(if index < wanted { key } else { i16::MAX });
                index = index.wrapping_add(1);
            }
            if best >> BLOCK.ilog2() < least {
                least = best >> BLOCK.ilog2();
                nearest = Some(number * BLOCK + best as usize % BLOCK);
            }
        }
        nearest
    }

    /// The three squares that a unit who faces `goal` has before it, the one closest to that first.
    /// The coin settles a tie.
    #[inline]
    pub(crate) fn ways_to(self, goal: Self, coin: bool) -> &'static [Direction; 3] {
        let (dx, dy) = (goal.x() - self.x(), goal.y() - self.y());
        // The coin puts a straight way into one of the two quarters that it lies between.
        let tip = 2 * i32::from(coin) - 1;
        let (across, down) = (dx.abs(), dy.abs());
        let steepness = usize::from(down > 0)
            + usize::from(2 * down >= across)
            + usize::from(down > across)
            + usize::from(down > 2 * across)
            + usize::from(across == 0);
        let quarter = 2 * usize::from(2 * dx + tip < 0) + usize::from(2 * dy + tip < 0);
        &WAYS[quarter][steepness.min(STEEPNESSES - 1)]
    }
}

/// How many spots are compared at once.
pub(crate) const PADDING: usize = 16;

/// A run of spots holds a square's neighbours if it is this long, and has the square at this index.
pub(crate) const SURROUNDINGS: usize = 2 * CENTRE + 1;
pub(crate) const CENTRE: usize = STRIDE as usize + 1;

/// The way to one of the nine squares of a neighbourhood. Its value is that square's index in a run of
/// [`SURROUNDINGS`], which the compiler so knows to be in range.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Direction {
    LeftUp = 0,
    Left = 1,
    LeftDown = 2,
    Up = 64,
    Here = 65,
    Down = 66,
    RightUp = 128,
    Right = 129,
    RightDown = 130,
}

impl Direction {
    const BY_BIT: [Self; 9] = {
        use Direction::*;
        [
            LeftUp, Left, LeftDown, Up, Here, Down, RightUp, Right, RightDown,
        ]
    };

    pub(crate) const fn new(dx: i32, dy: i32) -> Self {
        Self::of_bit((3 * (dx + 1) + dy + 1) as u32)
    }

    pub(crate) const fn of_bit(bit: u32) -> Self {
        if bit < 9 {
            Self::BY_BIT[bit as usize]
        } else {
            Self::Here
        }
    }

    /// Its bit among the nine squares of a neighbourhood.
    pub(crate) const fn bit(self) -> u32 {
        self as u32 / STRIDE as u32 * 3 + self as u32 % STRIDE as u32
    }

    /// In half squares.
    pub(crate) const fn length(self) -> u32 {
        let is_straight = (self as u32 | (self as u32 / STRIDE as u32)) & 1;
        3 - is_straight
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

const STEEPNESSES: usize = 6;

/// By the quarter in which a goal lies, and by how steep the way to it is, the squares to try.
static WAYS: [[[Direction; 3]; STEEPNESSES]; 4] = {
    // For a goal to the right and below, from level to straight down. The other quarters mirror it.
    const RIGHT_DOWN: [[(i32, i32); 3]; STEEPNESSES] = [
        [(1, 0), (1, 1), (1, -1)],
        [(1, 1), (1, 0), (1, -1)],
        [(1, 1), (1, 0), (0, 1)],
        [(1, 1), (0, 1), (1, 0)],
        [(1, 1), (0, 1), (-1, 1)],
        [(0, 1), (1, 1), (-1, 1)],
    ];
    let mut table = [[[Direction::Here; 3]; STEEPNESSES]; 4];
    let mut entry = 0;
    while entry < 4 * STEEPNESSES * 3 {
        let (quarter, steepness, choice) =
            (entry % 4, entry / 4 % STEEPNESSES, entry / 4 / STEEPNESSES);
        let (dx, dy) = RIGHT_DOWN[steepness][choice];
        let dx = if quarter & 2 == 0 { dx } else { -dx };
        let dy = if quarter & 1 == 0 { dy } else { -dy };
        table[quarter][steepness][choice] = Direction::new(dx, dy);
        entry += 1;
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
        let mut spots = [Spot::NOWHERE.0; 160];
        spots[155] = Spot::at(80, 2).0;
        assert_eq!(Spot::at(80, 1).nearest(&spots, 150), None);
        spots[3] = Spot::at(1, 62).0;
        assert_eq!(Spot::at(80, 1).nearest(&spots, 150), Some(3));
        spots[140] = Spot::at(2, 62).0;
        assert_eq!(Spot::at(80, 1).nearest(&spots, 150), Some(140));
    }
}
