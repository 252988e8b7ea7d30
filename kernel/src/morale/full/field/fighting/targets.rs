//! Whom a squad goes for, and whom each of its units walks to.

use super::roller::Roller;
use crate::morale::full::field::ground::grid::nth_neighbour;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::field::{Assumption, Body, Play, Status};
use crate::morale::full::{Stat, Target};
use core::ops::Range;

/// A unit on foot counts as cavalry from this speed.
const FAST: i16 = 18;
/// The rear is so many columns deep, from the last of the enemy.
const DEPTH_OF_THE_REAR: i32 = 3;
const LARGE: u8 = 7;

impl Play<'_> {
    /// Where the enemy is that a unit walks to. It keeps to one until that has gone, or the round ends.
    #[inline(always)]
    pub(crate) fn quarry(&mut self, unit: u16) -> Option<Spot> {
        match self.grid.marked(self.body(unit)?.quarry) {
            Some(spot) => Some(spot),
            None => self.find_quarry(unit),
        }
    }

    #[inline(never)]
    fn find_quarry(&mut self, unit: u16) -> Option<Spot> {
        let body = self.body(unit)?;
        let (from, team, band) = (body.spot, body.team, body.band);
        let quarry = if body.own().is_berserk || self.assumes(Assumption::NearestEnemy) {
            self.nearest_enemy(from, team)?
        } else if let Some(quarry) = self.grid.nearest(from, self.prey(band)?) {
            quarry
        } else if self.band(band)?.has_chosen_prey && self.any_fights(self.prey(band)?) {
            // Its target is in the air, and stays its target.
            self.nearest_enemy(from, team)?
        } else {
            self.take_closest(band, from)?;
            self.grid.nearest(from, self.prey(band)?)?
        };
        self.body_mut(unit)?.quarry = quarry;
        self.grid.marked(quarry)
    }

    /// Whether any of these units fights, on the ground or in the air.
    pub(crate) fn any_fights(&self, mut units: Range<u16>) -> bool {
        units.any(|unit| {
            self.body(unit)
                .is_some_and(|body| body.status == Status::Fighting)
        })
    }

    /// The marks of a squad's target.
    pub(crate) fn prey(&self, band: u16) -> Option<Range<u16>> {
        let (first, end) = self.band(band)?.prey;
        Some(first..end)
    }

    /// The mark of the nearest enemy who fights. Only if none does, it is that of one who flees.
    pub(crate) fn nearest_enemy(&self, from: Spot, team: Team) -> Option<u16> {
        let is_chase = self.fighting[team.enemy().index()] == 0;
        let nearest = self.all_of(team.enemy()).map(|units| {
            let marks =
                self.grid.mark_of(units.start, is_chase)..self.grid.mark_of(units.end, is_chase);
            let mark = self.grid.nearest(from, marks)?;
            Some((from.distance(self.grid.marked(mark)?), mark))
        });
        Some(nearest.into_iter().flatten().min()?.1)
    }

    /// Has a squad go for the one that is closest to its centre. If all of it is in the air, it looks from a spot.
    fn take_closest(&mut self, index: u16, from: Spot) -> Option<()> {
        let band = self.band(index)?;
        let centre = self.grid.centre([band.units()].into_iter()).unwrap_or(from);
        let mark = self.nearest_enemy(centre, band.side)?;
        self.go_for(index, self.grid.unit_of(mark), false)
    }

    fn go_for(&mut self, index: u16, enemy: u16, is_chosen: bool) -> Option<()> {
        let enemy = self.body(enemy)?;
        let target = self.band(enemy.band)?;
        let mark = |unit: u16| self.grid.mark_of(unit, enemy.is_fleeing());
        let prey = (mark(target.first), mark(target.end));
        let band = self.band_mut(index)?;
        band.prey = prey;
        band.has_chosen_prey = is_chosen;
        Some(())
    }

    /// Has a squad go for the target of its orders, if the enemy has one such.
    pub(crate) fn choose_target(&mut self, index: u16, rolls: &mut impl Roller) -> Option<()> {
        let band = self.band(index)?;
        let enemies = self.units_of(band.side.enemy());
        let bodies = self.bodies.get(enemies.start.into()..enemies.end.into())?;
        let target = Some(band.orders.target()).filter(|&target| target != Target::Closest)?;
        let depth = |body: &Body| body.spot.x() * band.side.forward();
        let rearmost = bodies.iter().map(depth).max()?;
        let large = bodies
            .iter()
            .map(|body| body.size)
            .max()?
            .clamp(LARGE - 1, LARGE);
        let fits = |&unit: &u16| {
            self.body(unit).is_some_and(|body| match target {
                Target::Closest | Target::Random => true,
                Target::Archers => self.has_long_range(unit),
                Target::Cavalry => {
                    let kind = self.kind(body.own().kind);
                    body.is_mounted()
                        || kind.is_some_and(|kind| kind.unit.stat(Stat::Speed) >= FAST)
                }
                Target::Fliers => body.flies,
                Target::Large => body.size >= large,
                Target::Rear => depth(body) > rearmost - DEPTH_OF_THE_REAR,
            })
        };
        let count = enemies.clone().filter(fits).count() as u32;
        let enemy = enemies.filter(fits).nth(rolls.below(count) as usize)?;
        self.go_for(index, enemy, true)
    }

    /// At the start of a round, everyone looks again for who is closest.
    pub(crate) fn forget_targets(&mut self) {
        for units in [0..self.summons[0].end, self.summons[1].units()] {
            let bodies = self.bodies.get_mut(units.start.into()..units.end.into());
            bodies
                .into_iter()
                .flatten()
                .for_each(|body| body.quarry = NOBODY);
        }
        let bands = self.bands.iter_mut().chain(&mut self.summons);
        for band in bands.filter(|band| !band.has_chosen_prey) {
            band.prey = (0, 0);
        }
    }

    /// One of the squares next to a spot on which an army has anyone.
    #[inline]
    pub(crate) fn square_beside(
        &self,
        team: Team,
        spot: Spot,
        rolls: &mut impl Roller,
    ) -> Option<Spot> {
        let beside = Some(self.grid.neighbourhood(team, spot) & self.next_to)
            .filter(|&beside| beside != 0)?;
        Some(nth_neighbour(
            spot,
            beside,
            rolls.below(beside.count_ones()),
        ))
    }

    /// One of the units on a square, the larger more often, and the size points that stand there.
    #[inline]
    pub(crate) fn victim_on(
        &self,
        spot: Spot,
        is_by_size: bool,
        rolls: &mut impl Roller,
    ) -> Option<(u16, u32)> {
        let weight = |size: u8| if is_by_size { u32::from(size) } else { 1 };
        let sizes = || {
            self.grid
                .units(spot)
                .filter_map(|unit| Some((unit, self.body(unit)?.size)))
        };
        let (mut whole, mut size_points) = (0, 0);
        for (_, size) in sizes() {
            whole += weight(size);
            size_points += u32::from(size);
        }
        let drawn = rolls.below(whole);
        let mut passed = 0;
        let (unit, _) = sizes().find(|&(_, size)| {
            passed += weight(size);
            passed > drawn
        })?;
        Some((unit, size_points))
    }
}
