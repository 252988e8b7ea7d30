//! What a spell does to one unit, beyond damage, fear and conditions.

use crate::morale::full::field::fighting::hitting::{Attack, Origin};
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::{Event, Play, Status, Who};
use crate::morale::full::{Buff, Buffs, FieldEffect, Path, Source};

/// The squares within two of a unit, among which lightning jumps.
const SQUARES_OF_A_JUMP: usize = 21;

impl Play<'_> {
    #[inline(never)]
    pub(crate) fn work(
        &mut self,
        origin: Origin,
        effect: FieldEffect,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let by = origin.number();
        match effect {
            FieldEffect::Grant(buffs, power) => {
                if buffs.has(Buff::IceBound) {
                    self.hold_for(on, 2);
                }
                self.grant(on, buffs, power, rolls)
            }
            FieldEffect::Heal(points) => self.heal(on, points, rolls),
            FieldEffect::Refresh(points) => {
                let life = self.life_mut(on)?;
                life.fatigue = u16::from(life.fatigue).saturating_sub(points) as u8;
                Some(())
            }
            FieldEffect::Images(images) => {
                let life = self.life_mut(on)?;
                life.images = life.images.max(images);
                Some(())
            }
            FieldEffect::Kill => self.slay(by, on, rolls),
            FieldEffect::SendHome | FieldEffect::Blink(_) if on.is_mount => None,
            FieldEffect::SendHome => {
                self.retreat(on.unit, rolls);
                self.leave_field(on.unit, rolls)
            }
            FieldEffect::Petrify => {
                self.hold_for(on, 3 + rolls.below(4) as u8);
                if let Some(by) = by {
                    self.body_mut(on.unit)?.last_attacker = by;
                }
                self.grant(on, Buffs::of(Buff::Stone), 0, rolls)
            }
            FieldEffect::LifeOrDeath(percent, _) if rolls.percent(percent.into()) => {
                self.slay(by, on, rolls)
            }
            FieldEffect::LifeOrDeath(_, points) => {
                self.heal(on, points, rolls);
                self.enrage(on, rolls)
            }
            FieldEffect::Duel => self.duel(origin.unit?, on, rolls),
            FieldEffect::Charm => self.charm(origin, on, rolls),
            FieldEffect::Transform(shape) => {
                self.change_shape(on, shape, true, rolls);
                (!on.is_mount).then(|| self.grant(on, Buffs::of(Buff::Feebleminded), 0, rolls))?
            }
            FieldEffect::BreakArmour(force) => {
                let dice = rolls.two_drn();
                (i32::from(force) + dice.0 > dice.1)
                    .then(|| self.grant(on, Buffs::of(Buff::BrokenArmour), 0, rolls))?
            }
            FieldEffect::Blink(squares) => self.blink(on.unit, squares.into(), rolls),
            // These fall on a square, or on the dead.
            FieldEffect::RaiseSlain(_)
            | FieldEffect::Summon(_)
            | FieldEffect::SummonAtEdge(_)
            | FieldEffect::Cloud(..) => None,
        }
    }

    fn heal(&mut self, who: Who, points: u16, rolls: &mut impl Roller) -> Option<()> {
        let whole = self.fighter(who)?.kind.unit.own_hit_points();
        let life = self.life_mut(who).filter(|life| life.hit_points < whole)?;
        life.hit_points = life.hit_points.saturating_add(points).min(whole);
        rolls.report(Event::Healed {
            who,
            left: life.hit_points,
        });
        Some(())
    }

    /// Kills outright, past every ward and shape.
    pub(super) fn slay(&mut self, by: Option<u16>, on: Who, rolls: &mut impl Roller) -> Option<()> {
        self.fighter(on)?;
        if let Some(by) = by {
            self.body_mut(on.unit)?.last_attacker = by;
        }
        if on.is_mount {
            self.lose_mount(on.unit, rolls)
        } else {
            self.die(on.unit, rolls)
        }
    }

    fn duel(&mut self, caster: Who, on: Who, rolls: &mut impl Roller) -> Option<()> {
        let level = |who: Who| {
            Some(u32::from(
                self.fighter(who)?.kind.unit.paths.of(Path::Astral),
            ))
        };
        let theirs = level(on).filter(|&level| level > 0 && on != caster)? + rolls.below(6);
        let own = level(caster)? + rolls.below(6);
        if theirs <= own {
            self.slay(Some(caster.unit), on, rolls);
        }
        if own <= theirs {
            self.slay(Some(on.unit), caster, rolls);
        }
        Some(())
    }

    /// The victim is lost to its own army, and stands up again among the caster's summons.
    fn charm(&mut self, origin: Origin, on: Who, rolls: &mut impl Roller) -> Option<()> {
        let victim = self
            .fighter(on)
            .filter(|victim| !on.is_mount && victim.body.team != origin.team)?;
        let (kind, spot, hit_points) = (victim.kind.base, victim.body.spot, victim.life.hit_points);
        self.mourn(on.unit, rolls);
        self.count_death(on.unit, origin.number());
        rolls.report(Event::Death {
            who: on,
            by: origin.number(),
        });
        self.set_status(on.unit, Status::Dead);
        let convert = self.bring(origin, kind, spot, rolls)?;
        let life = self.life_mut(Who::unit(convert))?;
        life.hit_points = life.hit_points.min(hit_points);
        Some(())
    }

    fn blink(&mut self, unit: u16, squares: u32, rolls: &mut impl Roller) -> Option<()> {
        let body = *self
            .body(unit)
            .filter(|body| body.is_on_field() && !body.is_airborne && !self.field.is_standing())?;
        let mut offset = || rolls.below(2 * squares + 1) as i32 - squares as i32;
        let goal = self
            .grid
            .nearest_spot(body.spot.x() + offset(), body.spot.y() + offset());
        self.shift(unit, self.open_square_near(goal, &body, rolls)?)
    }

    /// Has a hit jump from one unit to others, each near the last.
    #[inline(never)]
    pub(crate) fn jump(
        &mut self,
        attack: Attack<'_>,
        mut last: u16,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        for _ in 0..attack.parts.first().map_or(0, Source::jumps) {
            let centre = self.body(last)?.spot;
            let near = || {
                let spots = spiral::around(centre, 0)
                    .take(SQUARES_OF_A_JUMP)
                    .filter_map(|(x, y)| self.grid.spot(x, y));
                spots
                    .flat_map(|spot| self.grid.units(spot))
                    .filter(move |&unit| unit != last)
            };
            let next = near().nth(rolls.below(near().count() as u32) as usize)?;
            last = next;
            self.strike_both(attack, last, rolls);
        }
        Some(())
    }
}
