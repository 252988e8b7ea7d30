//! Walking, pushing and flying.

use super::roller::Roller;
use crate::morale::full::field::ground::NOBODY;
use crate::morale::full::field::ground::clock::ROUND;
use crate::morale::full::field::ground::grid::Grid;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::{Direction, RING, Spot};
use crate::morale::full::field::{Assumption, Body, Play, Who};
use core::hint::select_unpredictable;

/// In half squares: a flier walks this far, and flies any further.
const LONGEST_WALK: u32 = 6;
/// In half squares: a blocked unit that is this near its goal is waiting for a place in the front, and keeps it.
const QUEUE: u32 = 6;
/// A unit pushes aside friends who are so many sizes smaller.
const SIZES_TO_PUSH: u8 = 3;
/// The least size of a unit that can push anyone.
const LEAST_TO_PUSH: u8 = SIZES_TO_PUSH + 1;

/// In the open a unit takes up to so many steps in one move, which saves work.
const STRIDE: u32 = 3;

/// Where a move leads.
#[derive(Clone, Copy)]
struct Way {
    goal: Spot,
    /// The squares round the unit that hold enemies.
    enemies: u32,
    /// How many more steps it may take along its row, after the first.
    further: u32,
}

/// Takes the first of the three squares before a unit that is open, if any is, and gives the ticks that the move takes.
#[inline(always)]
fn step(grid: &mut Grid<'_>, unit: u16, body: &mut Body, way: Way, bits: u64) -> Option<u32> {
    let choices = body.spot.ways_to(way.goal, bits & 1 == 1);
    let first = grid.first_open(body.spot, choices, body.bulk, way.enemies)?;
    let mut to = body.spot.step(first);
    let mut length = first.length();
    if way.further > 0 {
        let onward = if way.goal.x() > body.spot.x() {
            Direction::Right
        } else {
            Direction::Left
        };
        let mut is_clear = true;
        for _ in 0..way.further {
            is_clear &= grid.has_room(body.bulk, to.step(onward));
            to = select_unpredictable(is_clear, to.step(onward), to);
            length += 2 * u32::from(is_clear);
        }
    }
    body.shift(unit, grid, to)?;
    body.blocked = 0;
    Some(body.move_time(length, bits))
}

impl Play<'_> {
    /// Flies or walks towards an enemy that is so far away.
    #[inline(always)]
    pub(crate) fn close_in(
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
    pub(crate) fn walk(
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
    #[inline]
    pub(crate) fn try_step(
        &mut self,
        unit: u16,
        goal: Spot,
        enemies: u32,
        bits: u64,
    ) -> Option<u32> {
        let body = self
            .bodies
            .get_mut(usize::from(unit))
            .filter(|body| body.pace > 0)?;
        step(
            &mut self.grid,
            unit,
            body,
            Way {
                goal,
                enemies,
                further: 0,
            },
            bits,
        )
    }

    /// The next move of a unit that [is marching](Body::is_marching), with few questions asked. It gives nothing if there is more to decide.
    #[inline(always)]
    pub(crate) fn march(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = self.body(unit).filter(|body| body.is_marching)?;
        let (from, enemy, reach) = (body.spot, body.team.enemy(), u32::from(body.reach));
        let is_in_the_open = !self.grid.is_in_sight(enemy, from);
        let enemies = if is_in_the_open {
            0
        } else {
            self.grid.neighbourhood(enemy, from)
        };
        let (goal, may_go_round, is_far) = if body.is_fleeing() {
            (
                (!body.is_at_its_edge()).then(|| body.spot_behind())?,
                true,
                true,
            )
        } else {
            let quarry = (enemies == 0).then(|| self.quarry(unit))??;
            let distance = from.distance(quarry);
            let out_of_range = distance.checked_sub(reach + 1)?;
            let lead = from
                .x()
                .abs_diff(quarry.x())
                .saturating_sub(from.y().abs_diff(quarry.y()));
            (
                quarry,
                distance > QUEUE,
                (out_of_range / 2).min(lead) > STRIDE,
            )
        };
        let takes_stride = is_in_the_open & is_far & !self.assumes(Assumption::SingleSteps);
        let further = if takes_stride { STRIDE - 1 } else { 0 };
        let (body, grid) = (self.bodies.get_mut(usize::from(unit))?, &mut self.grid);
        let bits = rolls.bits();
        if let Some(cooldown) = step(
            grid,
            unit,
            body,
            Way {
                goal,
                enemies,
                further,
            },
            bits,
        ) {
            return Some(cooldown);
        }
        if enemies != 0 && self.assumes(Assumption::CorneredStrike) {
            return None;
        }
        self.wait_or_step_round(unit, goal, may_go_round, bits, rolls)
    }

    /// A unit that is blocked pushes through smaller friends, or waits a step. After a round of that, it may go round.
    #[inline(always)]
    pub(crate) fn wait_or_step_round(
        &mut self,
        unit: u16,
        goal: Spot,
        may_go_round: bool,
        bits: u64,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let most_steps = if self.assumes(Assumption::SingleSteps) {
            1
        } else {
            STRIDE
        };
        let body = self.body_mut(unit).filter(|body| body.pace > 0)?;
        let goes_round = may_go_round && u32::from(body.blocked) >= ROUND;
        // One that has waited a while for a place in the front looks less often.
        let is_queueing = !may_go_round && u32::from(body.blocked) >= ROUND / 4;
        let wait = body.move_time(if is_queueing { 2 * most_steps } else { 2 }, bits);
        body.blocked = body.blocked.saturating_add(wait as u16);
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
        Some(body.move_time(way.length() + 2, bits))
    }

    /// Whether nobody on a square is larger than this.
    pub(crate) fn are_all_up_to(&self, size: u8, spot: Spot) -> bool {
        self.grid
            .units(spot)
            .all(|unit| self.body(unit).is_some_and(|body| body.size <= size))
    }

    /// Pushes those on a square to the squares round it, and enters if that has made room.
    pub(crate) fn barge_in(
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

    pub(crate) fn shift(&mut self, unit: u16, to: Spot) -> Option<()> {
        self.bodies
            .get_mut(usize::from(unit))?
            .shift(unit, &mut self.grid, to)
    }

    /// Takes a unit off the grid, unless it is in the air.
    pub(crate) fn lift(&mut self, unit: u16) -> Option<()> {
        self.body_mut(unit)?.is_marching = false;
        let body = *self.body(unit).filter(|body| !body.is_airborne)?;
        self.grid.lift(unit, body.team, body.bulk, body.spot);
        self.grid
            .set_mark(self.grid.mark_of(unit, body.is_fleeing()), Spot::NOWHERE);
        Some(())
    }

    /// Puts it back, unless it is in the air.
    pub(crate) fn put(&mut self, unit: u16) -> Option<()> {
        let body = *self.body(unit).filter(|body| !body.is_airborne)?;
        self.grid.put(unit, body.team, body.bulk, body.spot);
        self.grid
            .set_mark(self.grid.mark_of(unit, body.is_fleeing()), body.spot);
        Some(())
    }

    #[inline(never)]
    pub(crate) fn take_off(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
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

    /// The nearest square to a goal on which a body can stand.
    pub(crate) fn open_square_near(
        &self,
        goal: Spot,
        body: &Body,
        rolls: &mut impl Roller,
    ) -> Option<Spot> {
        let mut around =
            spiral::around(goal, rolls.bits() as u32).filter_map(|(x, y)| self.grid.spot(x, y));
        around.find(|&spot| self.grid.is_open(body.team, body.bulk, spot))
    }

    /// Comes down as near its quarry as there is room, or beyond the field if it flees.
    pub(crate) fn land(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = *self.body(unit)?;
        if body.is_fleeing() {
            self.leave_field(unit, rolls);
            return None;
        }
        let goal = self.quarry(unit).unwrap_or(body.spot);
        let at_home =
            || Some(body.spot).filter(|&spot| self.grid.is_open(body.team, body.bulk, spot));
        let spot = self.open_square_near(goal, &body, rolls).or_else(at_home)?;
        let body = self.body_mut(unit)?;
        body.spot = spot;
        body.is_airborne = false;
        self.put(unit);
        Some(0)
    }
}
