//! Where a mage aims, and which spell he casts when he chooses for himself. Worth is in tenths of hit points.

use super::communion::joins_a_circle;
use crate::morale::full::field::fighting::hitting::{Origin, lies_on, reaches};
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::{Team, spiral};
use crate::morale::full::field::skill::Fighter;
use crate::morale::full::field::{Assumption, Caster, Casting, Play, Who};
use crate::morale::full::spells::mage::UNCONSCIOUS_AT;
use crate::morale::full::{Buff, FieldEffect, Harm, HitEffect, Mage, Path, Source, Trait};

/// A mage weighs up so many of the units in range, drawn at random, and aims at the best.
const LOOKS: usize = 12;
/// To choose among his spells, he weighs each up against fewer.
const LOOKS_TO_CHOOSE: usize = 3;
/// For each look he draws so many units, in case they have gone or are out of range.
const DRAWS: usize = 3;
/// He weighs up no more squares of an area than this.
const MOST_SQUARES_WEIGHED: u32 = 25;
/// Harm to a friend counts this many times against a square.
const FRIENDS_WEIGH: i64 = 2;

/// The units that a mage looks at.
type Looks = heapless::Vec<u16, { LOOKS + 1 }>;

pub(super) enum Aim {
    /// At this unit, which is the mage himself if the spell needs no aim.
    At(u16),
    OutOfRange,
    NoGood,
}

impl Play<'_> {
    pub(super) fn aim_spell(
        &self,
        unit: u16,
        casting: &Casting<'_>,
        rolls: &mut impl Roller,
    ) -> Option<Aim> {
        let Some(part) = casting
            .parts()
            .first()
            .filter(|part| part.summons().is_none())
        else {
            return Some(Aim::At(unit));
        };
        let origin = Origin {
            unit: Some(Who::unit(unit)),
            team: self.body(unit)?.team,
        };
        if part.covers_the_field() {
            let is_needless = part.is_for_friends()
                && !part.strikes_both_sides()
                && !casting.parts().iter().any(Source::stays_in_force)
                && self.worth_of(origin, casting.parts(), unit)? == 0;
            return Some(if is_needless {
                Aim::NoGood
            } else {
                Aim::At(unit)
            });
        }
        let is_random = self.assumes(Assumption::AimAtRandom);
        let looks = self.look_round(
            unit,
            casting.range(),
            part.is_for_friends(),
            if is_random { 1 } else { LOOKS },
            rolls,
        )?;
        if is_random && casting.range() > 0 && !part.is_for_friends() {
            return Some(
                looks
                    .first()
                    .map_or(Aim::OutOfRange, |&other| Aim::At(other)),
            );
        }
        let mut best = (0, None);
        for &other in &looks {
            // A draw settles ties, so that like mages do not all pick one victim.
            let worth =
                256 * self.worth_of(origin, casting.parts(), other)? - i64::from(rolls.below(256));
            if worth > best.0 {
                best = (worth, Some(other));
            }
        }
        // What falls round the caster may do good once the enemy has come.
        let may_come = looks.is_empty() || (casting.range() == 0 && !part.is_for_friends());
        Some(best.1.map_or(
            if may_come {
                Aim::OutOfRange
            } else {
                Aim::NoGood
            },
            Aim::At,
        ))
    }

    /// Some units of one army that are in range, drawn at random, and last the nearest enemy or the mage himself.
    fn look_round(
        &self,
        unit: u16,
        range: u8,
        is_for_friends: bool,
        most: usize,
        rolls: &mut impl Roller,
    ) -> Option<Looks> {
        let body = self.body(unit)?;
        let mut looks = Looks::new();
        let has_no_limit = self.field.is_standing() && !is_for_friends;
        if range == 0 && !has_no_limit {
            return looks.push(unit).ok().map(|()| looks);
        }
        let team = if is_for_friends {
            body.team
        } else {
            body.team.enemy()
        };
        let is_chase = self.fighting[team.index()] == 0;
        let is_in_range = |other: u16| {
            let spot = self.grid.marked(self.grid.mark_of(other, is_chase));
            spot.is_some_and(|spot| {
                has_no_limit || body.spot.distance(spot) <= 2 * u32::from(range)
            })
        };
        let target = self
            .caster_of(unit)?
            .target()
            .and_then(|squad| self.bands.get(squad));
        let target = target.filter(|band| band.side == team && self.any_fights(band.units()));
        let [own, summoned] = target.map_or(self.all_of(team), |band| [band.units(), 0..0]);
        let count = own.len() + summoned.len();
        let nth = |nth: usize| own.clone().chain(summoned.clone()).nth(nth);
        // Of a few he sees them all, starting anywhere.
        let start = rolls.below(count as u32) as usize;
        let is_few = count <= DRAWS * LOOKS;
        for draw in 0..if is_few { count } else { DRAWS * most } {
            let index = if is_few {
                (start + draw).checked_rem(count)?
            } else {
                rolls.below(count as u32) as usize
            };
            if let Some(other) =
                nth(index).filter(|&other| looks.len() < most && is_in_range(other))
            {
                looks.push(other).ok()?;
            }
        }
        let last = match target {
            Some(band) => band.units().find(|&other| is_in_range(other)),
            None if is_for_friends => Some(unit),
            None => self
                .nearest_enemy(body.spot, body.team)
                .map(|mark| self.grid.unit_of(mark)),
        };
        if let Some(last) = last.filter(|&last| is_in_range(last)) {
            looks.push(last).ok()?;
        }
        Some(looks)
    }

    /// The number of the spell that is worth most for its fatigue, among those that he knows and that take no gems.
    pub(super) fn choose_spell(
        &self,
        unit: u16,
        caster: &Caster<'_>,
        mage: &Mage,
        rolls: &mut impl Roller,
    ) -> Option<u8> {
        caster.known().first()?;
        let body = self.body(unit)?;
        let origin = Origin {
            unit: Some(Who::unit(unit)),
            team: body.team,
        };
        let enemies = self.look_round(unit, u8::MAX, false, LOOKS_TO_CHOOSE, rolls)?;
        let friends = self.look_round(unit, u8::MAX, true, LOOKS_TO_CHOOSE, rolls)?;
        let score = |casting: &Casting<'_>| {
            let cost = casting.cost();
            let casting = casting.as_cast_by(mage);
            let part = casting
                .parts()
                .first()
                .filter(|part| !needs_a_script(part))?;
            if mage.gems_for(&cost) > 0 || mage.lack(&cost).is_some() {
                return None;
            }
            let looks = if part.is_for_friends() {
                &friends[..]
            } else {
                &enemies[..]
            };
            let is_round_him =
                casting.range() == 0 || part.covers_the_field() || part.summons().is_some();
            let in_range = |&&other: &&u16| {
                let range = 2 * u32::from(casting.range());
                other == unit
                    || self.field.is_standing()
                    || self
                        .body(other)
                        .is_some_and(|other| body.spot.distance(other.spot) <= range)
            };
            let aims = if is_round_him {
                core::slice::from_ref(&unit)
            } else {
                looks
            };
            let worth = aims
                .iter()
                .filter(in_range)
                .filter_map(|&aim| self.worth_of(origin, casting.parts(), aim))
                .max()?;
            let fatigue = self.fatigue_of(unit, mage, &cost)?;
            let tires_him_out = u32::from(body.own().fatigue) + fatigue >= UNCONSCIOUS_AT;
            Some(100 * worth / (i64::from(fatigue) + 90) / if tires_him_out { 3 } else { 1 })
        };
        let scores = (Caster::FIRST_KNOWN..=u8::MAX)
            .zip(caster.known())
            .filter_map(|(step, casting)| Some((score(casting)?, step)));
        scores
            .max()
            .filter(|&(score, _)| score > 0)
            .map(|(_, step)| step)
    }

    /// Roughly what a spell is worth if it lands on a unit.
    fn worth_of(&self, origin: Origin, parts: &[Source], aim: u16) -> Option<i64> {
        let centre = self.body(aim)?.spot;
        let mut worth = 0;
        for part in parts {
            let on = |unit: u16| {
                let lives = self.body(unit).into_iter().flat_map(|body| body.each(unit));
                lives
                    .filter_map(|who| self.worth_on(origin, part, who))
                    .sum::<i64>()
            };
            let of_a_bolt = match (part.summons(), part.squares()) {
                (Some((shape, _)), _) if !self.field.is_standing() => {
                    5 * i64::from(self.kind(self.first_shape + shape)?.unit.hit_points())
                }
                (Some(_), _) | (None, None) => 0,
                (None, Some(_)) if part.strikes_one_unit => {
                    let who = Who {
                        unit: aim,
                        is_mount: part.strikes_only_mounts,
                    };
                    self.worth_on(origin, part, who).unwrap_or(0) * (1 + i64::from(part.jumps))
                }
                (None, Some(Source::BATTLEFIELD)) => {
                    let teams = Team::BOTH
                        .into_iter()
                        .filter(|&team| lies_on(part, team == origin.team));
                    let all: i64 = teams
                        .flat_map(|team| self.all_of(team))
                        .flatten()
                        .map(on)
                        .sum();
                    (all as f64 * part.accuracy) as i64
                }
                // The right army breaks ties as the mirror image of the left.
                (None, Some(squares)) => spiral::around(centre, 2 * origin.team.index() as u32)
                    .take(squares.min(MOST_SQUARES_WEIGHED) as usize)
                    .filter_map(|(x, y)| self.grid.spot(x, y))
                    .flat_map(|spot| self.grid.units(spot))
                    .map(on)
                    .sum(),
            };
            // Many bolts at one square soon find little left to do.
            let bolts = if part.summons().is_some() {
                part.bolts
            } else {
                part.bolts.div_ceil(2)
            };
            worth += of_a_bolt * i64::from(bolts);
        }
        Some(worth)
    }

    #[inline]
    fn worth_on(&self, origin: Origin, part: &Source, who: Who) -> Option<i64> {
        let target = self
            .fighter(who)
            .filter(|&target| reaches(origin, part, who, target))?;
        let harm: i32 = part
            .effects()
            .iter()
            .map(|effect| harm_of(effect, target))
            .sum();
        let likely = (f64::from(harm) * part.penetration_chance(&target.kind.unit)) as i64;
        // The dice are open, so even a poor chance is reason to follow a script.
        let harm = if likely == 0 {
            harm.signum().into()
        } else {
            likely
        };
        Some(match target.body.team == origin.team {
            true if harm > 0 => -FRIENDS_WEIGH * harm,
            true => -harm,
            false => harm,
        })
    }
}

/// Whether a spell is of no use without a plan: an enchantment, a place in a circle, or a way to leave.
fn needs_a_script(part: &Source) -> bool {
    let moves = |effect| matches!(effect, FieldEffect::SendHome | FieldEffect::Blink(_));
    part.stays_in_force() || joins_a_circle(part.buffs()) || part.field_effects().any(moves)
}

/// Roughly the harm that an effect does to a unit. What does it good is below 0.
#[inline]
fn harm_of(effect: &HitEffect, target: Fighter<'_>) -> i32 {
    let (life, unit) = (target.life, &target.kind.unit);
    let whole = 10 * i32::from(life.hit_points.min(1000));
    let only_if = |is_so: bool, worth: i32| if is_so { worth } else { 0 };
    match *effect {
        HitEffect::Damage(damage) if damage.harm() == Harm::Fatigue => only_if(
            !life.is_unconscious(),
            (damage.rough_tenths(unit).min(1000) * whole / 1000).max(1),
        ),
        HitEffect::Damage(damage) => damage.rough_tenths(unit).min(whole + 50).max(1),
        HitEffect::Inflict(condition) => only_if(!life.is(condition), whole / 2),
        HitEffect::Shake(_) => only_if(
            !target.is(Trait::Mindless) && target.body.is_in_line(),
            whole / 8,
        ),
        HitEffect::Wound => 1,
        HitEffect::Hearten => -whole / 40 - 1,
        HitEffect::OnField(effect) => match effect {
            FieldEffect::Grant(buffs, _) => {
                let new = buffs.without(target.kind.buffs);
                let sign = if new.iter().all(Buff::is_bane) { 1 } else { -1 };
                only_if(!new.is_empty(), sign * (whole / 4))
            }
            FieldEffect::Heal(points) => {
                -10 * i32::from(points.min(unit.own_hit_points().saturating_sub(life.hit_points)))
            }
            FieldEffect::Refresh(points) => {
                -i32::from(points.min(life.fatigue.into())) * whole / 200
            }
            FieldEffect::Images(images) => only_if(life.images < images, -whole / 4),
            FieldEffect::SendHome | FieldEffect::Blink(_) => -1,
            FieldEffect::Duel => only_if(unit.paths.of(Path::Astral) > 0, whole),
            FieldEffect::Kill => whole,
            FieldEffect::Petrify => only_if(!target.kind.buffs.has(Buff::Stone), whole),
            FieldEffect::Transform(_) => only_if(!target.kind.buffs.has(Buff::Feebleminded), whole),
            FieldEffect::LifeOrDeath(..) => whole / 2,
            FieldEffect::Charm => 2 * whole,
            FieldEffect::BreakArmour(_) => only_if(unit.body_armour() > 0, whole / 2),
            FieldEffect::Cloud(_, level) => 10 * i32::from(level),
            FieldEffect::RaiseSlain(_) | FieldEffect::Summon(_) | FieldEffect::SummonAtEdge(_) => 0,
        },
    }
}
