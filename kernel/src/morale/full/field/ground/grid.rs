//! Who stands on which square.

use super::spot::{COLUMNS, Direction, SPOTS, Spot};
use super::{Team, take};
use core::ops::Range;

/// The bulk that fills a square. Every usual number of units to a square divides it.
pub(crate) const FULL: u16 = 240;
/// No unit has less bulk than this part of a square.
pub(crate) const MOST_IN_A_SQUARE: usize = 24;
/// The bits of a neighbourhood that share a side with its centre.
pub(crate) const FOUR_SIDES: u32 = 0b010_101_010;
pub(crate) const ALL_AROUND: u32 = 0b111_101_111;

pub(crate) const fn words(units: usize) -> usize {
    3 * SPOTS + 4 * units
}

/// The units of one square, as they were when it was asked.
pub(crate) type Crowd = heapless::Vec<u16, MOST_IN_A_SQUARE>;

#[derive(Debug)]
pub(crate) struct Grid<'m> {
    rows: i32,
    /// A ring for each square, through the square and its units, so that a unit leaves without a search.
    /// The squares come first, and then the units.
    next: &'m mut [u16],
    previous: &'m mut [u16],
    /// The bulk on each square. The border is full.
    load: &'m mut [u16],
    /// For each army and column, a bit for each row in which it has anyone.
    columns: [[u64; 128]; 2],
    /// Where each unit that fights is, and then each that flees. All others are nowhere.
    /// Units of a squad follow each other, so that the nearest is found in one quick pass.
    pub(crate) marks: &'m mut [u16],
}

impl<'m> Grid<'m> {
    pub(crate) fn new(words: &mut &'m mut [u16], units: usize, rows: u8) -> Self {
        let mut grid = Self {
            rows: rows.into(),
            next: take(words, SPOTS + units),
            previous: take(words, SPOTS + units),
            load: take(words, SPOTS),
            columns: [[0; 128]; 2],
            marks: take(words, 2 * units),
        };
        for index in 0..SPOTS as u16 {
            let spot = Spot(index);
            grid.empty(spot);
            if grid.spot(spot.x(), spot.y()).is_none() {
                set(grid.load, index, FULL);
            }
        }
        grid.marks.fill(Spot::NOWHERE.0);
        grid
    }

    fn empty(&mut self, spot: Spot) {
        set(self.next, spot.0, spot.0);
        set(self.previous, spot.0, spot.0);
        set(self.load, spot.0, 0);
    }

    /// Takes everyone off.
    pub(crate) fn clear(&mut self) {
        for x in 1..usize::from(COLUMNS) + 1 {
            let [left, right] = &mut self.columns;
            let mut rows = core::mem::take(&mut left[x]) | core::mem::take(&mut right[x]);
            while rows != 0 {
                self.empty(Spot::at(x as i32, rows.trailing_zeros() as i32));
                rows &= rows - 1;
            }
        }
        self.marks.fill(Spot::NOWHERE.0);
    }

    pub(crate) const fn rows(&self) -> i32 {
        self.rows
    }

    /// The square with these coordinates, if it is on the field.
    #[inline]
    pub(crate) fn spot(&self, x: i32, y: i32) -> Option<Spot> {
        let is_inside = x >= 1 && x <= COLUMNS.into() && y >= 1 && y <= self.rows;
        is_inside.then_some(Spot::at(x, y))
    }

    /// The square of the field that is nearest to these coordinates.
    pub(crate) fn nearest_spot(&self, x: i32, y: i32) -> Spot {
        Spot::at(x.min(COLUMNS.into()).max(1), y.min(self.rows).max(1))
    }

    #[inline]
    pub(crate) fn put(&mut self, unit: u16, team: Team, bulk: u8, spot: Spot) {
        let node = node(unit);
        let first = get(self.next, spot.0);
        set(self.next, node, first);
        set(self.previous, node, spot.0);
        set(self.previous, first, node);
        set(self.next, spot.0, node);
        set(self.load, spot.0, self.load(spot).wrapping_add(bulk.into()));
        self.columns[team.index()][spot.x() as usize % 128] |= 1 << spot.y();
    }

    #[inline]
    pub(crate) fn lift(&mut self, unit: u16, team: Team, bulk: u8, spot: Spot) {
        let node = node(unit);
        let (before, after) = (get(self.previous, node), get(self.next, node));
        set(self.next, before, after);
        set(self.previous, after, before);
        let left = self.load(spot).wrapping_sub(bulk.into());
        set(self.load, spot.0, left);
        self.columns[team.index()][spot.x() as usize % 128] &= !(u64::from(left == 0) << spot.y());
    }

    #[inline]
    pub(crate) fn load(&self, spot: Spot) -> u16 {
        get(self.load, spot.0)
    }

    #[inline]
    pub(crate) fn has(&self, team: Team, spot: Spot) -> bool {
        self.columns[team.index()][spot.x() as usize % 128] >> spot.y() & 1 == 1
    }

    /// Whether a unit of this army and bulk can stand there.
    #[inline]
    pub(crate) fn is_open(&self, team: Team, bulk: u8, spot: Spot) -> bool {
        self.has_room(bulk, spot) & !self.has(team.enemy(), spot)
    }

    #[inline]
    pub(crate) fn has_room(&self, bulk: u8, spot: Spot) -> bool {
        self.load(spot) <= FULL.wrapping_sub(bulk.into())
    }

    /// Of the nine squares round a spot, those in which an army has anyone, as [bits](Direction::bit).
    #[inline]
    pub(crate) fn neighbourhood(&self, team: Team, spot: Spot) -> u32 {
        let columns = &self.columns[team.index()];
        let three =
            |x: i32| columns[x as usize % 128].wrapping_shr((spot.y() - 1) as u32) as u32 & 7;
        three(spot.x() - 1) | three(spot.x()) << 3 | three(spot.x() + 1) << 6
    }

    /// The units on a square.
    #[inline]
    pub(crate) fn units(&self, spot: Spot) -> impl Iterator<Item = u16> {
        let mut node = spot.0;
        core::iter::from_fn(move || {
            node = get(self.next, node);
            node.checked_sub(SPOTS as u16)
        })
    }

    pub(crate) fn crowd(&self, spot: Spot) -> Crowd {
        let mut crowd = Crowd::new();
        for unit in self.units(spot) {
            if crowd.push(unit).is_err() {
                break;
            }
        }
        crowd
    }

    /// The index among the marks of a unit that fights, or that flees.
    #[inline]
    pub(crate) const fn mark_of(&self, unit: u16, is_fleeing: bool) -> u16 {
        unit.wrapping_add(is_fleeing as u16 * (self.marks.len() / 2) as u16)
    }

    pub(crate) fn unit_of(&self, mark: u16) -> u16 {
        mark.checked_sub((self.marks.len() / 2) as u16)
            .unwrap_or(mark)
    }

    #[inline]
    pub(crate) fn set_mark(&mut self, mark: u16, spot: Spot) {
        set(self.marks, mark, spot.0);
    }

    /// Where the unit with this mark is, unless it has gone or no longer does what the mark says.
    #[inline]
    pub(crate) fn marked(&self, mark: u16) -> Option<Spot> {
        let spot = Spot(*self.marks.get(usize::from(mark))?);
        (spot != Spot::NOWHERE).then_some(spot)
    }

    pub(crate) fn marks_in(&self, marks: Range<u16>) -> &[u16] {
        self.marks
            .get(marks.start.into()..marks.end.into())
            .unwrap_or_default()
    }

    /// The mark of the nearest unit among these.
    #[inline]
    pub(crate) fn nearest(&self, from: Spot, marks: Range<u16>) -> Option<u16> {
        Some(marks.start + from.nearest(self.marks_in(marks))? as u16)
    }

    /// The mean place of the units with these marks.
    pub(crate) fn centre(&self, marks: impl Iterator<Item = Range<u16>>) -> Option<Spot> {
        let (mut count, mut across, mut down) = (0u32, 0u32, 0u32);
        for range in marks {
            for &mark in self.marks_in(range) {
                let is_there = u32::from(mark != Spot::NOWHERE.0);
                count = count.wrapping_add(is_there);
                across = across.wrapping_add(is_there * Spot(mark).x() as u32);
                down = down.wrapping_add(is_there * Spot(mark).y() as u32);
            }
        }
        // Halves round towards the middle of the field, which favours neither army.
        let x = (2 * across + count).checked_div(2 * count)?;
        let is_half = 2 * across + count == 2 * count * x;
        let x = x - u32::from(is_half && x > u32::from(COLUMNS / 2));
        Some(Spot::at(
            x as i32,
            (down + count / 2).checked_div(count)? as i32,
        ))
    }
}

/// One of the squares of a neighbourhood, by a number below their count.
#[inline]
pub(crate) fn nth_neighbour(centre: Spot, mut neighbourhood: u32, nth: u32) -> Spot {
    for _ in 0..nth {
        neighbourhood &= neighbourhood.wrapping_sub(1);
    }
    centre.step(Direction::of_bit(neighbourhood.trailing_zeros()))
}

const fn node(unit: u16) -> u16 {
    unit.wrapping_add(SPOTS as u16)
}

/// No index is ever out of range here, but saying what happens if one were keeps the kernel free of panics.
#[inline]
fn get(words: &[u16], index: u16) -> u16 {
    words.get(usize::from(index)).copied().unwrap_or(FULL)
}

#[inline]
fn set(words: &mut [u16], index: u16, value: u16) {
    if let Some(word) = words.get_mut(usize::from(index)) {
        *word = value;
    }
}
