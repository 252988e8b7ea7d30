//! Shooting and throwing, and where things come down.

use super::hitting::{Attack, Origin};
use super::melee::Arm;
use super::roller::Roller;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::magic::armed::with_buffed_parts;
use crate::morale::full::field::skill::zones_of_a_missile;
use crate::morale::full::field::{Event, Play, Quality, Roll, Who};
use crate::morale::full::{Buff, Order, Stat, Ward};

/// In half squares: a unit with a missile of this range is an archer, and one with a shorter throws it as it attacks.
const LONG_RANGE: u32 = 40;
/// From this precision nothing scatters.
const SURE_PRECISION: i32 = 75;
/// A shooter looks at so many of its target's units for one in range, and then takes the nearest.
const LOOKS: u32 = 8;

impl<'a> Play<'a> {
    /// The missile weapons of a unit and its mount that have shots left, with their ranges in half squares.
    fn missiles(&self, unit: u16) -> impl Iterator<Item = (Arm<'a>, u32)> {
        let arms = self
            .arms(Who::unit(unit))
            .chain(self.arms(Who::mount(unit)));
        arms.filter_map(|arm| Some((arm, self.range_of(arm)?)))
    }

    #[inline]
    fn range_of(&self, arm: Arm<'_>) -> Option<u32> {
        let weapon = Some(arm.weapon).filter(|weapon| weapon.is_missile())?;
        let owner = self
            .fighter(arm.by)
            .filter(|own| own.life.has_left(arm.slot, weapon.ammo()))?;
        let halves = if owner.kind.buffs.has(Buff::Farshot) {
            3
        } else {
            2
        };
        Some(halves * weapon.squares(owner.strength()))
    }

    pub(crate) fn has_long_range(&self, unit: u16) -> bool {
        self.missiles(unit).any(|(_, range)| range >= LONG_RANGE)
    }

    pub(crate) fn usual_order(&self, unit: u16) -> Order {
        if self.has_long_range(unit) {
            Order::Fire
        } else {
            Order::Attack
        }
    }

    pub(crate) fn is_firing(&self, unit: u16) -> bool {
        self.body(unit)
            .is_some_and(|body| body.order != Order::Attack && body.reach > 0)
    }

    /// Gives a unit an order, and works out from how far it will shoot under that.
    pub(crate) fn give_order(&mut self, unit: u16, order: Order) -> Option<()> {
        let ranges = self.missiles(unit).map(|(_, range)| range);
        let reach = ranges
            .filter(|&range| order != Order::Attack || range < LONG_RANGE)
            .max();
        let body = self.body_mut(unit)?;
        body.order = order;
        body.is_marching = false;
        body.reach = reach
            .filter(|_| !body.own().is_berserk)
            .unwrap_or(0)
            .min(u16::MAX.into()) as u16;
        Some(())
    }

    /// Shoots every missile that has a target in range. It gives nothing if none has.
    #[inline(never)]
    pub(crate) fn shoot(
        &mut self,
        unit: u16,
        is_holding: bool,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let order = self.body(unit)?.order;
        let nearest = self.quarry(unit)?;
        let mut slowest = 0;
        let mut has_run_out = false;
        for by in self.body(unit)?.each(unit) {
            let mut has_shot = false;
            for arm in self.arms(by).filter(|arm| arm.weapon.is_missile()) {
                let is_allowed =
                    |&range: &u32| is_holding || order != Order::Attack || range < LONG_RANGE;
                let range = self.range_of(arm).filter(is_allowed);
                let Some(aim) = range.and_then(|range| self.aim(unit, nearest, range, rolls))
                else {
                    continue;
                };
                self.discharge(arm, aim, true, rolls);
                has_shot = true;
                has_run_out |= self.range_of(arm).is_none();
                slowest = slowest.max(arm.weapon.reload());
            }
            if let Some(shooter) = self.fighter(by).filter(|_| has_shot) {
                self.tire(by, shooter.encumbrance(), rolls);
            }
        }
        if has_run_out || slowest == 0 {
            self.give_order(unit, order);
        }
        (slowest > 0).then(|| u32::from(slowest) * self.strike_time(rolls))
    }

    /// The square of a random unit of its squad's target, among those in range.
    #[inline]
    fn aim(&self, unit: u16, nearest: Spot, range: u32, rolls: &mut impl Roller) -> Option<Spot> {
        let body = self
            .body(unit)
            .filter(|body| body.spot.distance(nearest) <= range)?;
        let prey = self.prey(body.band)?;
        let mut looks = (0..LOOKS).filter(|_| !prey.is_empty()).filter_map(|_| {
            self.grid
                .marked(prey.start + rolls.below(prey.len() as u32) as u16)
        });
        Some(
            looks
                .find(|&spot| body.spot.distance(spot) <= range)
                .unwrap_or(nearest),
        )
    }

    /// Sends all of a weapon's missiles or blasts at a square.
    pub(crate) fn discharge(
        &mut self,
        arm: Arm<'a>,
        aim: Spot,
        may_scatter: bool,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let Arm { by, weapon, .. } = arm;
        let shooter = self.fighter(by)?;
        let from = shooter.body.spot;
        let precision = shooter.kind.unit.value(Stat::Precision) + i32::from(weapon.attack());
        let attack = Attack {
            origin: Origin {
                unit: Some(by),
                team: shooter.body.team,
            },
            parts: weapon.parts(),
            force: shooter.force(weapon),
        };
        let buffs = shooter.kind.buffs;
        let is_in_a_storm = may_scatter && buffs.has(Buff::Storm) && !buffs.has(Buff::WindGuide);
        self.life_mut(by)?.use_up(arm.slot);
        for _ in 0..weapon.blows() {
            let to = if may_scatter {
                self.scatter(from.distance(aim) / 2, aim, precision, rolls)
            } else {
                aim
            };
            rolls.report(Event::Shot {
                by,
                weapon: arm.index,
                from: from.square(),
                to: to.square(),
            });
            if is_in_a_storm && rolls.percent(50) {
                continue;
            }
            with_buffed_parts(weapon, buffs, |parts| {
                self.come_down(
                    Attack { parts, ..attack },
                    to,
                    weapon.is(Quality::IgnoresShields),
                    rolls,
                )
            });
        }
        (weapon.fatigue() > 0).then(|| self.tire(by, weapon.fatigue().into(), rolls))?
    }

    /// Where something that is aimed at a square so many squares away comes down.
    #[inline]
    pub(crate) fn scatter(
        &self,
        distance: u32,
        aim: Spot,
        precision: i32,
        rolls: &mut impl Roller,
    ) -> Spot {
        if precision >= SURE_PRECISION {
            return aim;
        }
        // Each point above 10 counts double, and now and then a shot is fumbled.
        let score = (precision + (precision - 10).max(0)).max(1) as u32;
        let score = match rolls.below(100) {
            0..4 => score / 2,
            4..6 => score / 3,
            _ => score,
        }
        .max(1);
        if score / 2 >= distance + 2 {
            return aim;
        }
        let most_steps = (rolls.below(score) + distance * 5 / 4) / score;
        let (mut x, mut y) = (aim.x(), aim.y());
        for _ in 0..rolls.below(most_steps + 1) {
            let way = rolls.below(9) as i32;
            x += way / 3 - 1;
            y += way % 3 - 1;
        }
        self.grid.nearest_spot(x, y)
    }

    /// Lets an area strike round a square, or a missile come at one of those who stand there.
    pub(crate) fn come_down(
        &mut self,
        attack: Attack<'_>,
        spot: Spot,
        ignores_shields: bool,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let missile = attack.parts.first()?;
        if !missile.strikes_one_unit || missile.summons().is_some() {
            let has_wounded = self.strike_area(attack, spot, rolls) == Some(true);
            self.strike_later_areas(attack, spot, has_wounded, rolls);
            return Some(());
        }
        if self.grid.load(spot) > 0 {
            let (unit, size_points) = self.victim_on(spot, true, rolls)?;
            let on = self.rider_or_mount(unit, None, rolls)?;
            let target = self.fighter(on)?;
            let contest = target.against_missile(
                missile,
                size_points,
                ignores_shields,
                self.field.assumptions(),
            );
            if rolls.percent(target.air_shield(missile) as i32) {
                rolls.report(Event::Warded {
                    on,
                    ward: Ward::AirShield,
                });
            } else if rolls.margin(Roll::Missile, on, attack.origin.number(), contest) < 0 {
                let impact = target.impact(rolls.weighted(zones_of_a_missile()), attack.force);
                return self.strike_unit(attack, on, impact, rolls);
            }
        }
        // What bursts does so whether or not the missile has struck anyone.
        (attack.parts.len() > 1).then(|| self.strike_later_areas(attack, spot, false, rolls))
    }
}
