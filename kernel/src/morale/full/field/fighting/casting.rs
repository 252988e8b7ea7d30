//! A mage's script: preparing a spell, aiming it and paying for it.

use super::hitting::{Attack, Origin};
use super::roller::Roller;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::ground::clock::ROUND;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::{Assumption, Band, Caster, Casting, Event, Play, Who};
use crate::morale::full::spells::mage::MOST_FATIGUE;
use crate::morale::full::{HitEffect, Order, Source, Stat, Trait};

/// A mage weighs up so many of the units in range, drawn at random, and aims at the best.
const LOOKS: u32 = 12;
/// He weighs up no more squares of an area than this.
const MOST_SQUARES_WEIGHED: u32 = 25;
/// Harm to a friend counts this many times against a square.
const FRIENDS_WEIGH: i32 = 2;
/// A spell goes off half way through its time, give or take so many ticks.
const TICKS_EITHER_WAY: u32 = 500;
/// The chance that any wound interrupts a spell, to which its share of his hit points is added.
const PERCENT_INTERRUPTED: u32 = 25;

fn covers_the_field(part: &Source) -> bool {
    part.squares()
        .is_none_or(|squares| squares == Source::BATTLEFIELD)
}

impl<'a> Play<'a> {
    /// The step of his script that a mage has come to, and its spell, unless he has finished. He passes over what he cannot cast.
    fn next_spell(&self, band: &Band) -> Option<(u8, &'a Casting<'a>)> {
        let script = self.field.casters().get(usize::from(band.caster))?.script();
        let last = script.len().checked_sub(1)? as u8;
        let progress = &band.progress;
        let repeats = !matches!(band.orders.order(), Order::Attack | Order::Retreat);
        let first = if repeats {
            progress.done.min(last)
        } else {
            progress.done
        };
        (first..last + 1).find_map(|step| {
            let casting = script.get(usize::from(step))?;
            let is_new = step >= progress.done
                || !(casting.cost().is_cast_once || casting.parts().is_empty());
            let can_cast = is_new && progress.mage.lack(&casting.cost()).is_none();
            (can_cast && !self.is_in_force(band.side, casting)).then_some((step, casting))
        })
    }

    /// Whether an army already keeps such an enchantment up, since they do not stack.
    fn is_in_force(&self, team: Team, casting: &Casting<'_>) -> bool {
        let Some(wanted) = casting.parts().first().filter(|part| part.is_enchantment()) else {
            return false;
        };
        let is_like = |part: &Source| {
            part.effects() == wanted.effects() && part.hit_rate() == wanted.hit_rate()
        };
        let mut casters = self.field.casters().iter();
        casters.any(|caster| {
            self.enchantments(caster)
                .any(|(_, side, part)| side == team && is_like(part))
        })
    }

    /// The enchantments that a mage keeps up, with his number and his army. They end when he dies or leaves.
    fn enchantments(
        &self,
        caster: &Caster<'a>,
    ) -> impl Iterator<Item = (u16, Team, &'a Source)> + use<'a> {
        let band = self.bands.get(caster.squad());
        let band = band.filter(|band| {
            self.body(band.first)
                .is_some_and(|body| body.is_on_field() && !body.is_riderless)
        });
        let (unit, team, in_force) = band.map_or((0, Team::Left, 0), |band| {
            (band.first, band.side, band.progress.in_force)
        });
        let steps = (0u32..8).zip(caster.script());
        steps
            .filter(move |(step, _)| in_force >> step & 1 == 1)
            .flat_map(|(_, casting)| casting.parts())
            .filter(|part| part.is_enchantment())
            .map(move |part| (unit, team, part))
    }

    pub(super) fn pulse_enchantments(&mut self, caster: &Caster<'a>, rolls: &mut impl Roller) {
        for (unit, team, part) in self.enchantments(caster) {
            let origin = Origin {
                unit: Some(Who::unit(unit)),
                team,
            };
            let attack = Attack {
                origin,
                parts: core::slice::from_ref(part),
                force: 0,
            };
            self.strike_whole_field(attack, part.hit_rate(), rolls);
        }
    }

    /// In half squares, how near he must come for his next spell.
    pub(super) fn range_of_next_spell(&self, band: &Band) -> Option<u32> {
        Some(2 * u32::from(self.next_spell(band)?.1.range()))
    }

    /// Begins or finishes a spell. It gives nothing if he has none that would do anything now.
    pub(super) fn work_at_script(
        &mut self,
        unit: u16,
        is_in_melee: bool,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let body = self
            .body(unit)
            .filter(|body| !body.own().is_berserk && !body.is_riderless)?;
        let index = body.band;
        let (step, casting) = self.next_spell(self.band(index)?)?;
        let half_time = ROUND * u32::from(casting.time()) / 200;
        if core::mem::take(&mut self.band_mut(index)?.progress.is_preparing) {
            if let Some(aim) = self.aim_spell(unit, casting, rolls) {
                self.cast(unit, step, casting, aim, rolls);
                self.pay(unit, step, casting, rolls);
            }
            return Some(half_time);
        }
        if is_in_melee && (self.assumes(Assumption::NoCastingInMelee) || rolls.percent(50)) {
            return None;
        }
        self.aim_spell(unit, casting, rolls)?;
        self.band_mut(index)?.progress.is_preparing = true;
        Some((half_time + rolls.below(2 * TICKS_EITHER_WAY + 1)).saturating_sub(TICKS_EITHER_WAY))
    }

    /// A wound may break off the spell that a mage is preparing.
    #[inline]
    pub(super) fn interrupt(
        &mut self,
        unit: u16,
        lost: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let index = self.body(unit)?.band;
        let band = self.band(index).filter(|band| band.progress.is_preparing)?;
        let mage = &self.kind_of(Who::unit(unit))?.unit;
        let whole = u32::from(mage.own_hit_points()).max(1);
        let percent = PERCENT_INTERRUPTED + 100 * lost.min(whole) / whole;
        let is_steady = mage.is(Trait::CombatCaster) || mage.is(Trait::Mindless);
        let (step, casting) = self.next_spell(band)?;
        if rolls.percent((percent >> u32::from(is_steady)) as i32) {
            self.band_mut(index)?.progress.is_preparing = false;
            rolls.report(Event::Interrupted { unit });
            if self.assumes(Assumption::InterruptionCosts) {
                self.pay(unit, step, casting, rolls);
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
        let body = self.body(unit)?;
        let room = MOST_FATIGUE.saturating_sub(body.own().fatigue.into());
        let most = if self.assumes(Assumption::CastingCanKill) {
            u32::MAX
        } else {
            room
        };
        let progress = &mut self.band_mut(body.band)?.progress;
        let fatigue = progress.mage.fatigue(&casting.cost()).min(most);
        progress.mage.spend(&casting.cost());
        progress.done = step + 1;
        self.tire(Who::unit(unit), fatigue, rolls)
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
        let attack = Attack {
            origin: Origin {
                unit: Some(by),
                team: mage.body.team,
            },
            parts: casting.parts(),
            force: 0,
        };
        if casting.parts().iter().any(Source::is_enchantment) {
            self.band_mut(band)?.progress.in_force |= 1 << (step % 8);
            self.has_pulses = true;
        }
        let aimed = self.body(aim)?.spot;
        let first = casting.parts().first();
        for _ in 0..first.map_or(1, Source::bolts) {
            let to = if aim == unit {
                from
            } else {
                self.scatter(from, aimed, precision, rolls)
            };
            rolls.report(Event::Cast {
                unit,
                step,
                from: from.square(),
                to: to.square(),
            });
            let first = first?;
            if first.strikes_one_unit
                && (casting.precision() >= Casting::NEVER_MISSES || aim == unit)
            {
                let on = Who::unit(aim);
                self.strike_unit(attack, on, self.fighter(on)?.impact(Zone::Whole, 0), rolls);
            } else {
                self.come_down(attack, to, first.missile_bonus.is_none(), rolls);
            }
        }
        Some(())
    }

    /// The unit that a mage aims a spell at, which is himself if it needs no aim. There is none if it would do no good.
    fn aim_spell(&self, unit: u16, casting: &Casting<'_>, rolls: &mut impl Roller) -> Option<u16> {
        let body = self.body(unit)?;
        let Some(part) = casting
            .parts()
            .first()
            .filter(|part| !covers_the_field(part))
        else {
            return Some(unit);
        };
        let worth = |aim: u16| self.worth_of(casting.parts(), body.team, aim).unwrap_or(0);
        if casting.range() == 0 {
            return (worth(unit) > 0).then_some(unit);
        }
        let meant = if part.is_prayer() {
            body.team
        } else {
            body.team.enemy()
        };
        let is_chase = self.fighting[meant.index()] == 0;
        let range = 2 * u32::from(casting.range());
        let in_range = || {
            self.units_of(meant).filter(move |&other| {
                let spot = self.grid.marked(self.grid.mark_of(other, is_chase));
                spot.is_some_and(|spot| body.spot.distance(spot) <= range)
            })
        };
        // Selection sampling: each unit in range is looked at with the same chance.
        let mut left = in_range().count() as u32;
        let is_random = self.assumes(Assumption::AimAtRandom);
        let mut looks = if is_random { 1 } else { LOOKS };
        let mut best = None;
        let mut most = 0;
        for other in in_range() {
            if looks > 0 && rolls.below(left) < looks {
                looks -= 1;
                let worth = if is_random { 1 } else { worth(other) };
                // A draw settles ties, so that like mages do not all pick one victim.
                let worth = i64::from(worth) * 256 - i64::from(rolls.below(256));
                if worth > most {
                    (best, most) = (Some(other), worth);
                }
            }
            left = left.saturating_sub(1);
        }
        best
    }

    /// Roughly what a spell is worth if it lands on a unit, in tenths of hit points.
    fn worth_of(&self, parts: &[Source], team: Team, aim: u16) -> Option<i32> {
        let centre = self.body(aim)?.spot;
        let mut worth = 0;
        for part in parts {
            let on = |unit: u16| self.worth_on(part, team, unit).unwrap_or(0);
            if part.strikes_one_unit {
                worth += on(aim);
                continue;
            }
            let squares = part.squares().unwrap_or(0).min(MOST_SQUARES_WEIGHED);
            // The right army breaks ties as the mirror image of the left.
            let spots = spiral::around(centre, 2 * team.index() as u32)
                .take(squares as usize)
                .filter_map(|(x, y)| self.grid.spot(x, y));
            worth += spots
                .flat_map(|spot: Spot| self.grid.units(spot))
                .map(on)
                .sum::<i32>();
        }
        Some(worth)
    }

    fn worth_on(&self, part: &Source, team: Team, unit: u16) -> Option<i32> {
        let target = self
            .fighter(Who::unit(unit))
            .filter(|target| !part.spares(&target.kind.unit))?;
        let is_friend = target.body.team == team;
        let whole = 10 * i32::from(target.life.hit_points.min(1000));
        let worth_of_effect = |effect: &HitEffect| match effect {
            HitEffect::Damage(damage) => damage.rough_tenths(&target.kind.unit).min(whole + 50),
            &HitEffect::Inflict(condition) if target.life.is(condition) => 0,
            HitEffect::Inflict(_) => whole,
            HitEffect::Shake(_) if target.is(Trait::Mindless) || !target.body.is_in_line() => 0,
            HitEffect::Shake(_) | HitEffect::Wound | HitEffect::Hearten => whole / 4,
        };
        let worth: i32 = part.effects().iter().map(worth_of_effect).sum();
        let worth = (f64::from(worth) * part.penetration_chance(&target.kind.unit)) as i32;
        Some(match (part.is_prayer(), is_friend) {
            (true, true) | (false, false) => worth,
            (false, true) if !part.spares_friends => -FRIENDS_WEIGH * worth,
            (true, false) | (false, true) => 0,
        })
    }
}
