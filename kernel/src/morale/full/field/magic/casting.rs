//! A mage's script: which spell comes next, preparing it, and casting it.

use super::aiming::Aim;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::fighting::hitting::Attack;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::clock::ROUND;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::{Assumption, Caster, Casting, Event, Play, Who};
use crate::morale::full::{Mage, Order, Source, Stat, Trait};

/// A spell goes off half way through its time, give or take so many ticks.
const TICKS_EITHER_WAY: u32 = 500;
/// The chance that any wound interrupts a spell, to which its share of his hit points is added.
const PERCENT_INTERRUPTED: u32 = 25;

impl<'a> Play<'a> {
    pub(crate) fn caster_of(&self, unit: u16) -> Option<&'a Caster<'a>> {
        let body = self
            .body(unit)
            .filter(|body| body.is_on_field() && body.is_a_member())?;
        self.field
            .casters()
            .get(usize::from(self.band(body.band)?.caster))
    }

    /// The step of his script that a mage has come to, unless he has finished. He passes over what he cannot cast.
    fn next_step(&self, unit: u16, mage: &Mage) -> Option<u8> {
        let script = self.caster_of(unit)?.script();
        let band = self.band(self.body(unit)?.band)?;
        let last = script.len().checked_sub(1)? as u8;
        let done = band.progress.done;
        let repeats = !matches!(band.orders.order(), Order::Attack | Order::Retreat);
        let first = if repeats { done.min(last) } else { done };
        (first..last + 1).find(|&step| {
            script.get(usize::from(step)).is_some_and(|casting| {
                let is_new =
                    step >= done || !(casting.cost().is_cast_once || casting.parts().is_empty());
                is_new
                    && mage.lack(&casting.cost()).is_none()
                    && !self.is_in_force(band.side, casting)
            })
        })
    }

    /// In half squares, how near he must come for his next spell, or for one of middling range if he chooses for himself.
    pub(crate) fn range_of_next_spell(&self, unit: u16) -> Option<u32> {
        const MIDDLING: u32 = 20;
        let (caster, mage) = (self.caster_of(unit)?, self.mage_now(unit)?);
        if caster.script().is_empty() {
            return (!caster.known().is_empty()).then_some(2 * MIDDLING);
        }
        let casting = caster
            .casting(self.next_step(unit, &mage)?)?
            .as_cast_by(&mage);
        casting
            .parts()
            .first()
            .filter(|part| !part.is_for_friends())?;
        Some(2 * u32::from(casting.range()))
    }

    /// Begins or finishes a spell. It gives nothing if he has none that would do anything now.
    pub(crate) fn work_at_script(
        &mut self,
        unit: u16,
        is_in_melee: bool,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let caster = self.caster_of(unit)?;
        let index = self.body(unit).filter(|body| !body.own().is_berserk)?.band;
        if self.is_a_slave(unit) {
            return Some(ROUND);
        }
        let mage = self.mage_now(unit)?;
        if let Some(step) = self.band_mut(index)?.progress.preparing.take() {
            let casting = caster.casting(step)?;
            // A friend may have been quicker with the same enchantment.
            if mage.lack(&casting.cost()).is_none()
                && !self.is_in_force(self.body(unit)?.team, casting)
                && let Aim::At(aim) = self.aim_spell(unit, casting.as_cast_by(&mage), rolls)?
            {
                self.pay(unit, step, casting, rolls);
                self.cast(unit, step, casting.as_cast_by(&mage), aim, rolls);
            }
            return Some(self.half_time(unit, caster, casting));
        }
        if is_in_melee && (self.assumes(Assumption::NoCastingInMelee) || rolls.percent(50)) {
            return None;
        }
        let step = match caster.script() {
            [] => self.choose_spell(unit, caster, &mage, rolls)?,
            _ => self.next_useful_step(unit, caster, &mage, rolls)?,
        };
        self.band_mut(index)?.progress.preparing = Some(step);
        let half_time = self.half_time(unit, caster, caster.casting(step)?);
        Some((half_time + rolls.below(2 * TICKS_EITHER_WAY + 1)).saturating_sub(TICKS_EITHER_WAY))
    }

    /// He waits for a target to come in range, but passes over a spell that would do no good to any.
    fn next_useful_step(
        &mut self,
        unit: u16,
        caster: &Caster<'a>,
        mage: &Mage,
        rolls: &mut impl Roller,
    ) -> Option<u8> {
        loop {
            let step = self.next_step(unit, mage)?;
            match self.aim_spell(unit, caster.casting(step)?.as_cast_by(mage), rolls)? {
                Aim::At(_) => return Some(step),
                Aim::OutOfRange => return None,
                Aim::NoGood => {
                    self.band_mut(self.body(unit)?.band)?.progress.done = step + 1;
                    caster.script().get(usize::from(step) + 1)?;
                }
            }
        }
    }

    fn half_time(&self, unit: u16, caster: &Caster<'_>, casting: &Casting<'_>) -> u32 {
        let percent =
            u32::from(casting.time()) * 100u32.saturating_sub(caster.haste().into()) / 100;
        ROUND * percent / 200 * self.quarters_of_casting_time(unit) / 4
    }

    /// A wound may break off the spell that a mage is preparing.
    #[inline]
    pub(crate) fn interrupt(
        &mut self,
        unit: u16,
        lost: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let index = self.body(unit)?.band;
        let step = self.band(index)?.progress.preparing?;
        let mage = &self.fighter(Who::unit(unit))?.kind.unit;
        let whole = u32::from(mage.own_hit_points()).max(1);
        let percent = PERCENT_INTERRUPTED + 100 * lost.min(whole) / whole;
        let is_steady = mage.is(Trait::CombatCaster) || mage.is(Trait::Mindless);
        if rolls.percent((percent >> u32::from(is_steady)) as i32) {
            self.band_mut(index)?.progress.preparing = None;
            rolls.report(Event::Interrupted { unit });
            if self.assumes(Assumption::InterruptionCosts) {
                self.pay(unit, step, self.caster_of(unit)?.casting(step)?, rolls);
            }
        }
        Some(())
    }

    fn pay(
        &mut self,
        unit: u16,
        step: u8,
        casting: &Casting<'_>,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let (mage, cost) = (self.mage_now(unit)?, casting.cost());
        let progress = &mut self.band_mut(self.body(unit)?.band)?.progress;
        progress.mage.give_up(cost.path(), mage.gems_for(&cost));
        if step < Caster::FIRST_OPENING {
            progress.done = step + 1;
        }
        self.share_fatigue(unit, &cost, self.fatigue_of(unit, &mage, &cost)?, rolls)
    }

    /// Gives a mage the buffs that he starts with, and casts his openings.
    pub(crate) fn open_battle(
        &mut self,
        caster: &Caster<'a>,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let unit = self.bands.get(caster.squad())?.first;
        self.grant(Who::unit(unit), caster.buffs(), 0, rolls);
        for (step, casting) in (Caster::FIRST_OPENING..Caster::FIRST_KNOWN).zip(caster.openings()) {
            if !self.is_in_force(self.body(unit)?.team, casting)
                && let Some(Aim::At(aim)) = self.aim_spell(unit, casting, rolls)
            {
                self.cast(unit, step, casting, aim, rolls);
            }
        }
        Some(())
    }

    fn cast(
        &mut self,
        unit: u16,
        step: u8,
        casting: &Casting<'a>,
        aim: u16,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let by = Who::unit(unit);
        let mage = self.fighter(by)?;
        let (from, band) = (mage.body.spot, mage.body.band);
        let precision = mage.kind.unit.value(Stat::Precision) + i32::from(casting.precision());
        let attack = Attack::of(Some(by), mage.body.team, casting.parts());
        let aimed = self.body(aim)?.spot;
        let distance = self.casting_distance(unit, casting, aimed)?;
        let tell = |to: Spot| Event::Cast {
            unit,
            step,
            from: from.square(),
            to: to.square(),
        };
        if casting.parts().iter().any(Source::stays_in_force) && step < Caster::FIRST_KNOWN {
            self.band_mut(band)?.progress.in_force |= 1 << step;
            self.has_pulses = true;
            self.follow_enchantments(false, rolls);
        }
        let Some(first) = casting.parts().first() else {
            rolls.report(tell(from));
            return Some(());
        };
        // A spell for one friend finds him, and so does one that never misses.
        let is_sure = casting.precision() >= Casting::NEVER_MISSES
            || aim == unit
            || (first.strikes_one_unit && first.is_for_friends());
        for _ in 0..if first.stays_in_force() {
            1
        } else {
            first.bolts
        } {
            let to = if is_sure {
                aimed
            } else {
                self.scatter(distance, aimed, precision, rolls)
            };
            rolls.report(tell(to));
            if first.strikes_one_unit && first.accuracy < 1.0 && !rolls.happens(first.accuracy) {
                continue;
            }
            if first.strikes_one_unit
                && is_sure
                && first.summons().is_none()
                && first.missile_bonus.is_none()
            {
                let on = Who {
                    unit: aim,
                    is_mount: first.strikes_only_mounts,
                };
                if let Some(target) = self.fighter(on) {
                    self.strike_unit(attack, on, target.impact(Zone::Whole, 0), rolls);
                }
            } else {
                self.come_down(attack, to, first.missile_bonus.is_none(), rolls);
            }
        }
        if aim == unit && first.strikes_one_unit {
            self.share_with_slaves(unit, attack, rolls);
        }
        Some(())
    }

    /// The squares from a mage to a spot. Against an army that stands they are his distance, or his spell's range if that is less.
    fn casting_distance(&self, unit: u16, casting: &Casting<'_>, to: Spot) -> Option<u32> {
        if self.field.is_standing() {
            return Some(self.caster_of(unit)?.distance().min(casting.range()).into());
        }
        Some(self.body(unit)?.spot.distance(to) / 2)
    }
}
