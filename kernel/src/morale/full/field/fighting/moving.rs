//! Walking, pushing and flying.

use super::roller::Roller;
use crate::morale::full::field::ground::NOBODY;
use crate::morale::full::field::ground::clock::ROUND;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::{Direction, RING, Spot};
use crate::morale::full::field::{Assumption, Play, Who};
use core::hint::select_unpredictable;

/// In half squares: a flier walks this far, and flies any further.
const LONGEST_WALK: u32 = 6;
/// In half squares: a blocked unit that is this near its goal is waiting for a place in the front, and keeps it.
const QUEUE: u32 = 6;
/// A unit pushes aside friends who are so many sizes smaller.
const SIZES_TO_PUSH: u8 = 3;
/// The least size of a unit that can push anyone.
const LEAST_TO_PUSH: u8 = SIZES_TO_PUSH + 1;

/// The ticks of a move of so many half squares at a pace, give or take a tenth by some random bits.
#[inline]
fn move_time(pace: u16, half_squares: u8, bits: u64) -> u32 {
    let thousandths = 900 + (((bits >> 48) as u32 * 201) >> 16);
    u32::from(pace) * u32::from(half_squares) * thousandths / 1000
}

impl Play<'_> {
    /// Flies or walks towards an enemy that is so far away.
    #[inline(always)]
    pub(super) fn close_in(
        &mut self,
        unit: u16,
        quarry: Spot,
        distance: u32,
        enemies: u32,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let body = self.body(unit)?;
        // A flier with missiles left walks into range, as it would else land in the melee.
        if body.flies && body.pace > 0 && distance > LONGEST_WALK && !self.is_firing(unit) {
            return self.take_off(unit, rolls);
        }
        self.walk(unit, quarry, distance, enemies, rolls)
    }

    #[inline(always)]
    pub(super) fn walk(
        &mut self,
        unit: u16,
        goal: Spot,
        distance: u32,
        enemies: u32,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let bits = rolls.bits();
        match self.try_step(unit, goal, enemies, bits) {
            Some(cooldown) => Some(cooldown),
            None => self.wait_or_step_round(unit, goal, distance > QUEUE, bits, rolls),
        }
    }

    /// Takes the first of the three squares before it that is open, if any is.
    #[inline(always)]
    pub(super) fn try_step(
        &mut self,
        unit: u16,
        goal: Spot,
        enemies: u32,
        bits: u64,
    ) -> Option<u32> {
        let body = self.body(unit)?;
        let (from, bulk, pace) = (body.spot, body.bulk, body.pace);
        let &[first, second, third] = from.ways_to(goal, bits & 1 == 1);
        let is_open = |way: Direction| {
            self.grid.has_room(bulk, from.step(way)) & (enemies >> way.bit & 1 == 0)
        };
        let open = [is_open(first), is_open(second), is_open(third)];
        if !(open[0] | open[1] | open[2]) || pace == 0 {
            return None;
        }
        let way =
            select_unpredictable(open[0], first, select_unpredictable(open[1], second, third));
        self.shift(unit, from.step(way))?;
        self.body_mut(unit)?.blocked = 0;
        Some(move_time(pace, way.length, bits))
    }

    /// A unit that is blocked pushes through smaller friends, or waits a step. After a round of that, it may go round.
    #[inline]
    pub(super) fn wait_or_step_round(
        &mut self,
        unit: u16,
        goal: Spot,
        may_go_round: bool,
        bits: u64,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let body = self.body_mut(unit).filter(|body| body.pace > 0)?;
        let wait = move_time(body.pace, 2, bits);
        body.blocked = body.blocked.saturating_add(wait as u16);
        let goes_round = may_go_round & (u32::from(body.blocked) >= ROUND);
        if body.size >= LEAST_TO_PUSH
            && let Some(cooldown) = self.push_through(unit, goal, bits, rolls)
        {
            return Some(cooldown);
        }
        if goes_round && !self.assumes(Assumption::NoSidestep) {
            self.step_aside(unit, goal);
        }
        Some(wait)
    }

    /// Steps across its way, always to the same hand if it can, so that it gets round the end of what blocks it.
    #[inline(never)]
    fn step_aside(&mut self, unit: u16, goal: Spot) -> Option<()> {
        let body = self.body(unit)?;
        let (dx, dy) = (goal.x() - body.spot.x(), goal.y() - body.spot.y());
        let hand = if unit.is_multiple_of(2) { 1 } else { -1 };
        let sides = [hand, -hand].map(|hand| match dx.abs() >= dy.abs() {
            true => body.spot.step(Direction::new(0, hand)),
            false => body.spot.step(Direction::new(hand, 0)),
        });
        let open = sides
            .into_iter()
            .find(|&side| self.grid.is_open(body.team, body.bulk, side))?;
        self.shift(unit, open)
    }

    #[inline(never)]
    fn push_through(
        &mut self,
        unit: u16,
        goal: Spot,
        bits: u64,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let body = *self.body(unit)?;
        let way = body.spot.ways_to(goal, bits & 1 == 1)[0];
        let to = body.spot.step(way);
        let are_small = self.are_all_up_to(body.size - SIZES_TO_PUSH, to);
        if !self.grid.has(body.team, to) || !are_small || !self.barge_in(unit, to, rolls)? {
            return None;
        }
        // Pushing costs as much as a square more.
        Some(move_time(body.pace, way.length + 2, bits))
    }

    /// Whether nobody on a square is larger than this.
    pub(super) fn are_all_up_to(&self, size: u8, spot: Spot) -> bool {
        self.grid
            .units(spot)
            .all(|unit| self.body(unit).is_some_and(|body| body.size <= size))
    }

    /// Pushes those on a square to the squares round it, and enters if that has made room.
    pub(super) fn barge_in(
        &mut self,
        unit: u16,
        to: Spot,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let body = *self.body(unit)?;
        for other in self.grid.crowd(to) {
            let pushed = self.body(other)?;
            let first = rolls.below(RING.len() as u32) as usize;
            let around = (0..RING.len()).map(|turn| RING[(first + turn) % RING.len()]);
            let mut around = around.map(|(dx, dy)| to.step(Direction::new(dx, dy)));
            if pushed.pace > 0
                && let Some(open) =
                    around.find(|&spot| self.grid.is_open(pushed.team, pushed.bulk, spot))
            {
                self.shift(other, open);
            }
        }
        let has_room = self.grid.is_open(body.team, body.bulk, to);
        if has_room {
            self.shift(unit, to);
        }
        Some(has_room)
    }

    /// Moves a unit from its square to another.
    #[inline(always)]
    fn shift(&mut self, unit: u16, to: Spot) -> Option<()> {
        let body = self.body_mut(unit)?;
        let from = core::mem::replace(&mut body.spot, to);
        let (team, bulk, is_fleeing) = (body.team, body.bulk, body.is_fleeing());
        self.grid.lift(unit, team, bulk, from);
        self.grid.put(unit, team, bulk, to);
        self.grid.set_mark(self.grid.mark_of(unit, is_fleeing), to);
        Some(())
    }

    /// Takes a unit off the grid, unless it is in the air.
    pub(super) fn lift(&mut self, unit: u16) -> Option<()> {
        let body = *self.body(unit).filter(|body| !body.is_airborne)?;
        self.grid.lift(unit, body.team, body.bulk, body.spot);
        self.grid
            .set_mark(self.grid.mark_of(unit, body.is_fleeing()), Spot::NOWHERE);
        Some(())
    }

    /// Puts it back, unless it is in the air.
    pub(super) fn put(&mut self, unit: u16) -> Option<()> {
        let body = *self.body(unit).filter(|body| !body.is_airborne)?;
        self.grid.put(unit, body.team, body.bulk, body.spot);
        self.grid
            .set_mark(self.grid.mark_of(unit, body.is_fleeing()), body.spot);
        Some(())
    }

    #[inline(never)]
    pub(super) fn take_off(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        self.lift(unit);
        let body = self.body_mut(unit)?;
        body.is_airborne = true;
        body.quarry = NOBODY;
        let wings = Who {
            unit,
            is_mount: body.is_mounted(),
        };
        self.tire(wings, self.fighter(wings)?.encumbrance(), rolls);
        Some(if self.assumes(Assumption::SlowFlight) {
            ROUND
        } else {
            ROUND / 2
        })
    }

    /// Comes down as near its quarry as there is room, or beyond the field if it flees.
    pub(super) fn land(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = *self.body(unit)?;
        if body.is_fleeing() {
            self.leave_field(unit, rolls);
            return None;
        }
        let goal = self.quarry(unit).unwrap_or(body.spot);
        let around =
            spiral::around(goal, rolls.bits() as u32).filter_map(|(x, y)| self.grid.spot(x, y));
        let mut around = around.chain([body.spot]);
        let spot = around.find(|&spot| self.grid.is_open(body.team, body.bulk, spot))?;
        drop(around);
        let body = self.body_mut(unit)?;
        body.spot = spot;
        body.is_airborne = false;
        self.put(unit);
        Some(0)
    }
}
