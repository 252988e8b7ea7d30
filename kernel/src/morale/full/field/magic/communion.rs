//! A mage's levels and fatigue as they are now, with his buffs and his slaves.

use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::caster::{CIRCLES, Circle};
use crate::morale::full::field::fighting::hitting::Attack;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::{Assumption, Play, Who};
use crate::morale::full::spells::mage::MOST_FATIGUE;
use crate::morale::full::{Buff, Buffs, Condition, Cost, FieldEffect, Mage, Path};

/// A slave whose last master has gone takes three dice of this many sides in fatigue.
const SIDES_OF_THE_BACKLASH: u32 = 50;

pub(super) fn joins_a_circle(buffs: Buffs) -> bool {
    CIRCLES
        .iter()
        .any(|circle| buffs.has(circle.master) || buffs.has(circle.slave))
}

impl Play<'_> {
    fn has_buff(&self, unit: u16, buff: Buff) -> bool {
        self.fighter(Who::unit(unit))
            .is_some_and(|own| own.body.is_in_line() && own.kind.buffs.has(buff))
    }

    /// The numbers of an army's mages.
    fn mages_of(&self, team: Team) -> impl Iterator<Item = u16> {
        let bands = self
            .field
            .casters()
            .iter()
            .filter_map(|caster| self.bands.get(caster.squad()));
        bands
            .filter(move |band| band.side == team)
            .map(|band| band.first)
    }

    /// The circle that a mage is a master of.
    fn circle_of(&self, unit: u16) -> Option<Circle> {
        CIRCLES
            .into_iter()
            .find(|circle| self.has_buff(unit, circle.master))
    }

    /// Whether a mage serves in a circle. Only a chorus loses those who pass out.
    fn serves(&self, unit: u16, circle: Circle) -> bool {
        let is_out = || {
            self.body(unit)
                .is_some_and(|body| body.own().is_unconscious())
        };
        self.has_buff(unit, circle.slave) && !(circle.slave == Buff::ChorusSlave && is_out())
    }

    pub(super) fn is_a_slave(&self, unit: u16) -> bool {
        CIRCLES
            .iter()
            .any(|circle| self.has_buff(unit, circle.slave))
    }

    fn slaves_of(&self, unit: u16) -> u32 {
        let (Some(circle), Some(body)) = (self.circle_of(unit), self.body(unit)) else {
            return 0;
        };
        self.mages_of(body.team)
            .filter(|&other| self.serves(other, circle))
            .count() as u32
    }

    fn mage_with(&self, unit: u16, slaves: u32) -> Option<Mage> {
        let own = self.fighter(Who::unit(unit))?;
        let mage = self.band(own.body.band)?.progress.mage;
        Some(if own.kind.buffs.is_empty() {
            mage
        } else {
            mage.boosted(own.kind.buffs, slaves)
        })
    }

    /// A mage with the gems that he has left, and every boost.
    pub(super) fn mage_now(&self, unit: u16) -> Option<Mage> {
        self.mage_with(unit, self.slaves_of(unit))
    }

    /// The masters of a communion or a chorus take a quarter longer.
    pub(super) fn quarters_of_casting_time(&self, unit: u16) -> u32 {
        4 + u32::from(
            self.circle_of(unit)
                .is_some_and(|circle| circle.master != Buff::SabbathMaster),
        )
    }

    /// The fatigue of a cast, before any slaves share it.
    pub(super) fn fatigue_of(&self, unit: u16, mage: &Mage, cost: &Cost) -> Option<u32> {
        let is_damped = cost.path() == Path::Fire && self.has_buff(unit, Buff::Rain);
        let fatigue = mage.fatigue(cost) * (2 + u32::from(is_damped)) / 2;
        Some(fatigue >> u32::from(self.caster_of(unit)?.is_singer()))
    }

    /// Splits the fatigue of a cast between a mage and his slaves. A slave's share grows as his level falls below the master's.
    pub(super) fn share_fatigue(
        &mut self,
        unit: u16,
        cost: &Cost,
        fatigue: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let share = fatigue / self.slaves_of(unit).saturating_add(1);
        let mut own_share = share;
        if let Some(circle) = self.circle_of(unit).filter(|_| share < fatigue) {
            let is_sabbath = circle.master == Buff::SabbathMaster;
            own_share = (share >> u32::from(is_sabbath)).max(1);
            let level_of = |play: &Self, mage: u16| {
                Some(u32::from(play.mage_with(mage, 0)?.levels().of(cost.path())))
            };
            let master = level_of(self, unit)?;
            self.for_each_slave(unit, |play, slave| {
                let level = level_of(play, slave)?;
                let halves = match level.cmp(&master) {
                    core::cmp::Ordering::Greater => 1,
                    core::cmp::Ordering::Equal => 2,
                    core::cmp::Ordering::Less if 2 * level < master => 8,
                    core::cmp::Ordering::Less => 4,
                };
                let percent = if is_sabbath { 120 } else { 100 };
                play.tire(
                    Who::unit(slave),
                    (share * halves * percent / 200).max(1),
                    rolls,
                )
            });
        }
        let room = MOST_FATIGUE.saturating_sub(self.body(unit)?.own().fatigue.into());
        let most = if self.assumes(Assumption::CastingCanKill) {
            u32::MAX
        } else {
            room
        };
        self.tire(Who::unit(unit), own_share.min(most), rolls)
    }

    fn for_each_slave(
        &mut self,
        master: u16,
        mut visit: impl FnMut(&mut Self, u16) -> Option<()>,
    ) -> Option<()> {
        let (circle, team) = (self.circle_of(master)?, self.body(master)?.team);
        for caster in self.field.casters() {
            let band = self.bands.get(caster.squad())?;
            if band.side == team && self.serves(band.first, circle) {
                visit(self, band.first);
            }
        }
        Some(())
    }

    /// A master's spell on himself reaches his slaves too, but for the one that made him a master.
    pub(super) fn share_with_slaves(
        &mut self,
        unit: u16,
        attack: Attack<'_>,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let is_shared = |effect: FieldEffect| match effect {
            FieldEffect::Grant(buffs, _) => !joins_a_circle(buffs),
            _ => matches!(
                effect,
                FieldEffect::Heal(_) | FieldEffect::Refresh(_) | FieldEffect::Images(_)
            ),
        };
        attack
            .parts
            .first()?
            .field_effects()
            .next()
            .filter(|&effect| is_shared(effect))?;
        self.for_each_slave(unit, |play, slave| {
            let on = Who::unit(slave);
            play.run_parts(attack, on, play.fighter(on)?.impact(Zone::Whole, 0), rolls);
            Some(())
        })
    }

    /// Remembers the circles that new buffs make a mage a master of, since his body will not show that once he has fallen.
    pub(super) fn note_master(&mut self, who: Who, new: Buffs) -> Option<()> {
        let index = self
            .body(who.unit)
            .filter(|body| body.is_a_member() && !who.is_mount)?
            .band;
        for (bit, circle) in CIRCLES.iter().enumerate() {
            self.band_mut(index)?.progress.circles |= u8::from(new.has(circle.master)) << bit;
        }
        Some(())
    }

    /// Frees the slaves of each circle that has lost its last master. That stuns and tires them.
    pub(super) fn break_circles(&mut self, team: Team, rolls: &mut impl Roller) -> Option<()> {
        for (bit, circle) in CIRCLES.into_iter().enumerate() {
            let was_a_master = |unit: u16| {
                let band = self.body(unit).and_then(|body| self.band(body.band));
                band.is_some_and(|band| band.progress.circles >> bit & 1 == 1)
            };
            if !self.mages_of(team).any(was_a_master)
                || self
                    .mages_of(team)
                    .any(|unit| self.has_buff(unit, circle.master))
            {
                continue;
            }
            for caster in self.field.casters() {
                let band = self.bands.get_mut(caster.squad())?;
                if band.side != team {
                    continue;
                }
                band.progress.circles &= !(1 << bit);
                let slave = Who::unit(band.first);
                if self.has_buff(slave.unit, circle.slave) {
                    self.revoke(slave, circle.slave, rolls);
                    self.inflict(slave, Condition::Stunned, rolls);
                    let fatigue = (0..3).map(|_| rolls.below(SIDES_OF_THE_BACKLASH) + 1).sum();
                    self.tire(slave, fatigue, rolls);
                }
            }
        }
        Some(())
    }
}
