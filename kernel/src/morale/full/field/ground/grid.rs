//! Who stands on which square.

use super::spot::{CENTRE, COLUMNS, Direction, PADDING, SPOTS, SURROUNDINGS, Spot};
use super::{Team, take};
use core::ops::Range;

/// The bulk that fills a square. Every usual number of units to a square divides it.
pub(crate) const FULL: u16 = 240;
/// No unit has less bulk than this part of a square.
pub(crate) const MOST_IN_A_SQUARE: usize = 24;
/// The bits of a neighbourhood that share a side with its centre.
pub(crate) const FOUR_SIDES: u32 = 0b010_101_010;
pub(crate) const ALL_AROUND: u32 = 0b111_101_111;

/// A unit with no enemy within so many squares is in the open.
const SIGHT: u32 = 5;

pub(crate) const fn words(units: usize) -> usize {
    3 * (SPOTS + units) + 2 * units + PADDING
}

/// The units of one square, as they were when it was asked.
pub(crate) type Crowd = heapless::Vec<u16, MOST_IN_A_SQUARE>;

/// The next node of a ring, the previous one, and the bulk on a square. The border is full.
type Node = [u16; 3];
const NEXT: usize = 0;
const PREVIOUS: usize = 1;
const LOAD: usize = 2;

#[derive(Debug)]
pub(crate) struct Grid<'m> {
    rows: i32,
    units: u16,
    /// The squares, and then the units. A ring runs through each square and its units, so that a unit leaves without a search.
    nodes: &'m mut [Node],
    /// For each army and column, a bit for each row in which it has anyone.
    columns: [[u64; 128]; 2],
    /// Where each unit that fights is, and then each that flees. All others are nowhere.
    /// Units of a squad follow each other, so that the nearest is found in one quick pass.
    marks: &'m mut [u16],
}

impl<'m> Grid<'m> {
    pub(crate) fn new(words: &mut &'m mut [u16], units: usize, rows: u8) -> Self {
        let mut grid = Self {
            rows: rows.into(),
            nodes: take(words, 3 * (SPOTS + units)).as_chunks_mut().0,
            columns: [[0; 128]; 2],
            marks: take(words, 2 * units + PADDING),
            units: units as u16,
        };
        for index in 0..SPOTS as u16 {
            let spot = Spot(index);
            let is_border = grid.spot(spot.x(), spot.y()).is_none();
            grid.empty(spot, if is_border { FULL } else { 0 });
        }
        grid.marks.fill(Spot::NOWHERE.0);
        grid
    }

    fn empty(&mut self, spot: Spot, load: u16) {
        if let Some(node) = self.nodes.get_mut(spot.index()) {
            *node = [spot.0, spot.0, load];
        }
    }

    /// Takes everyone off.
    pub(crate) fn clear(&mut self) {
        for x in 1..usize::from(COLUMNS) + 1 {
            let [left, right] = &mut self.columns;
            let mut rows = core::mem::take(&mut left[x]) | core::mem::take(&mut right[x]);
            while rows != 0 {
                self.empty(Spot::at(x as i32, rows.trailing_zeros() as i32), 0);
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

    #[inline(always)]
    fn node(&mut self, index: u16) -> Option<&mut Node> {
        self.nodes.get_mut(usize::from(index))
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, unit: u16, team: Team, bulk: u8, spot: Spot) -> Option<()> {
        let own = node_of(unit);
        let square = self.node(spot.0)?;
        let first = core::mem::replace(&mut square[NEXT], own);
        square[LOAD] = square[LOAD].wrapping_add(bulk.into());
        self.node(first)?[PREVIOUS] = own;
        let node = self.node(own)?;
        (node[NEXT], node[PREVIOUS]) = (first, spot.0);
        self.columns[team.index()][spot.x() as usize % 128] |= 1 << spot.y();
        Some(())
    }

    #[inline(always)]
    pub(crate) fn lift(&mut self, unit: u16, team: Team, bulk: u8, spot: Spot) -> Option<()> {
        let [after, before, _] = *self.node(node_of(unit))?;
        self.node(before)?[NEXT] = after;
        self.node(after)?[PREVIOUS] = before;
        let load = &mut self.node(spot.0)?[LOAD];
        *load = load.wrapping_sub(bulk.into());
        let is_empty = u64::from(*load == 0);
        self.columns[team.index()][spot.x() as usize % 128] ^= is_empty << spot.y();
        Some(())
    }

    #[inline]
    pub(crate) fn load(&self, spot: Spot) -> u16 {
        self.nodes.get(spot.index()).map_or(FULL, |node| node[LOAD])
    }

    /// The first of three ways from a square that leads to room for this bulk, and to none of these `enemies` around it.
    #[inline(always)]
    pub(crate) fn first_open(
        &self,
        from: Spot,
        ways: &[Direction; 3],
        bulk: u8,
        enemies: u32,
    ) -> Option<Direction> {
        let around = self
            .nodes
            .get(from.index().wrapping_sub(CENTRE)..)?
            .first_chunk::<SURROUNDINGS>()?;
        let room = FULL.wrapping_sub(bulk.into());
        // Which way is open cannot be foreseen, so all three are tried without a branch.
        let mut open = 0u32;
        for (nth, &way) in ways.iter().enumerate() {
            let is_open = (around[way as usize][LOAD] <= room) & (enemies >> way.bit() & 1 == 0);
            open |= u32::from(is_open) << nth;
        }
        ways.get(open.trailing_zeros() as usize).copied()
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

    /// Whether an army has anyone within [`SIGHT`] columns and rows of a spot.
    #[inline(always)]
    pub(crate) fn is_in_sight(&self, team: Team, spot: Spot) -> bool {
        let first = (spot.x() as usize).saturating_sub(SIGHT as usize) % 128;
        let columns =
            self.columns[team.index()][first..].first_chunk::<{ 2 * SIGHT as usize + 1 }>();
        let rows = columns.map_or(u64::MAX, |columns| {
            columns.iter().fold(0, |rows, column| rows | column)
        });
        let nearby = ((1u128 << (2 * SIGHT + 1)) - 1) << spot.y() >> SIGHT;
        rows & nearby as u64 != 0
    }

    /// The units on a square.
    #[inline]
    pub(crate) fn units(&self, spot: Spot) -> impl Iterator<Item = u16> {
        let mut node = spot.0;
        core::iter::from_fn(move || {
            node = self.nodes.get(usize::from(node))?[NEXT];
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
        unit.wrapping_add(is_fleeing as u16 * self.units)
    }

    pub(crate) fn unit_of(&self, mark: u16) -> u16 {
        mark.checked_sub(self.units).unwrap_or(mark)
    }

    #[inline]
    pub(crate) fn set_mark(&mut self, mark: u16, spot: Spot) {
        if let Some(mark) = self.marks.get_mut(usize::from(mark)) {
            *mark = spot.0;
        }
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
        let spots = self.marks.get(marks.start.into()..)?;
        Some(marks.start + from.nearest(spots, marks.len())? as u16)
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

const fn node_of(unit: u16) -> u16 {
    unit.wrapping_add(SPOTS as u16)
}
