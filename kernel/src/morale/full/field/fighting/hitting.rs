//! What the parts of a weapon or a spell do to those whom they reach.

use super::roller::Roller;
use crate::dice::open_die;
use crate::morale::check::Contest;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::skill::Fighter;
use crate::morale::full::field::{Body, Event, Play, Roll, Who};
use crate::morale::full::spells::damage::Impact;
use crate::morale::full::{
    Avoidance, Buff, Element, FieldEffect, Harm, HitEffect, Source, Trait, Ward,
};
use core::ops::Range;

/// Whose attack it is. A source with no caster has only an army.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) unit: Option<Who>,
    pub(crate) team: Team,
}

impl Origin {
    pub(crate) fn number(self) -> Option<u16> {
        self.unit.map(|who| who.unit)
    }
}

/// A weapon's hit or a spell, on its way.
#[derive(Clone, Copy)]
pub(crate) struct Attack<'a> {
    pub(crate) origin: Origin,
    pub(crate) parts: &'a [Source],
    /// What strength adds to the first part.
    pub(crate) force: i32,
}

/// What a mind ward adds to magic resistance, when it works.
const MIND_WARD: i32 = 10;

impl<'a> Attack<'a> {
    /// An attack with no strength behind it.
    pub(crate) const fn of(unit: Option<Who>, team: Team, parts: &'a [Source]) -> Self {
        Self {
            origin: Origin { unit, team },
            parts,
            force: 0,
        }
    }

    /// Its first part, and those after it that fall on the same unit.
    #[inline]
    fn first_area(self) -> &'a [Source] {
        let riders = self
            .parts
            .iter()
            .skip(1)
            .take_while(|part| part.strikes_one_unit && part.summons().is_none());
        self.parts.get(..1 + riders.count()).unwrap_or_default()
    }

    /// The rest, which starts with an area of its own.
    #[inline]
    pub(crate) fn after_first_area(self) -> Self {
        let parts = self
            .parts
            .get(self.first_area().len()..)
            .unwrap_or_default();
        Self {
            parts,
            force: 0,
            ..self
        }
    }
}

/// Whether a part that covers the field reaches the caster's own army, or the other.
pub(crate) fn lies_on(part: &Source, is_own_army: bool) -> bool {
    part.strikes_both_sides() || part.is_for_friends() == is_own_army
}

impl Play<'_> {
    /// Lets an attack that has found one unit do its work, unless it finds only an image.
    #[inline]
    pub(crate) fn strike_unit(
        &mut self,
        attack: Attack<'_>,
        on: Who,
        impact: Impact,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let &Body { spot, team, .. } = self.body(on.unit)?;
        // No image takes what a friend means well.
        let is_a_gift = || {
            team == attack.origin.team && attack.parts.first().is_some_and(Source::is_for_friends)
        };
        let life = self.life_mut(on)?;
        let mut has_wounded = false;
        if life.images > 0 && !is_a_gift() && rolls.below(u32::from(life.images) + 1) > 0 {
            life.images -= 1;
            rolls.report(Event::Warded {
                on,
                ward: Ward::MirrorImage,
            });
        } else {
            // Lightning goes through both rider and mount.
            let is_lightning = || {
                attack
                    .parts
                    .first()?
                    .damage()?
                    .element()
                    .filter(|&element| element == Element::Shock)
            };
            has_wounded = if self.body(on.unit)?.is_mounted() && is_lightning().is_some() {
                self.strike_both(attack, on.unit, rolls)?
            } else {
                self.run_parts(attack, on, impact, rolls)
            };
        }
        if attack.parts.first()?.jumps > 0 {
            self.jump(attack, on.unit, rolls);
        }
        if attack.parts.len() > 1 {
            self.strike_later_areas(attack, spot, has_wounded, rolls);
        }
        Some(())
    }

    /// Lets an attack's first area strike the squares round a spot. It says whether that did any damage.
    #[inline(never)]
    pub(crate) fn strike_area(
        &mut self,
        attack: Attack<'_>,
        centre: Spot,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let area = attack.parts.first()?;
        let squares = area.squares()?;
        if let Some((shape, is_at_edge)) = area.summons() {
            return self
                .summon(attack.origin, shape, is_at_edge, rolls)
                .map(|()| false);
        }
        if squares == Source::BATTLEFIELD {
            return Some(self.strike_whole_field(attack, area.accuracy, rolls));
        }
        let mut has_wounded = false;
        for (x, y) in spiral::around(centre, rolls.bits() as u32).take(squares as usize) {
            if let Some(spot) = self
                .grid
                .spot(x, y)
                .filter(|_| area.accuracy == 1.0 || rolls.happens(area.accuracy))
            {
                has_wounded |= self.strike_square(attack, spot, rolls);
            }
        }
        Some(has_wounded)
    }

    /// Lets each area after the first strike round the same spot, with all of its bolts.
    #[inline(never)]
    pub(crate) fn strike_later_areas(
        &mut self,
        mut attack: Attack<'_>,
        centre: Spot,
        mut has_wounded: bool,
        rolls: &mut impl Roller,
    ) {
        loop {
            attack = attack.after_first_area();
            let Some(area) = attack.parts.first() else {
                return;
            };
            let bolts = if has_wounded || !area.needs_wound {
                area.bolts
            } else {
                0
            };
            has_wounded = false;
            for _ in 0..bolts {
                has_wounded |= self.strike_area(attack, centre, rolls) == Some(true);
            }
        }
    }

    /// Strikes each square with a chance, if it holds anyone whom a spell for the whole field is meant for.
    pub(crate) fn strike_whole_field(
        &mut self,
        attack: Attack<'_>,
        chance: f64,
        rolls: &mut impl Roller,
    ) -> bool {
        let mut has_wounded = false;
        for team in Team::BOTH {
            if attack
                .parts
                .first()
                .is_some_and(|part| lies_on(part, team == attack.origin.team))
            {
                for units in self.all_of(team) {
                    has_wounded |= self.strike_squares_of(attack, units, chance, rolls);
                }
            }
        }
        has_wounded
    }

    /// Strikes each square of these units with a chance.
    pub(crate) fn strike_squares_of(
        &mut self,
        attack: Attack<'_>,
        units: Range<u16>,
        chance: f64,
        rolls: &mut impl Roller,
    ) -> bool {
        if chance <= 0.0 || units.is_empty() {
            return false;
        }
        // A square is stood for by its last unit, so that no death gives it a second turn. A geometric draw skips those that are missed.
        let log_of_miss = libm::log1p(-chance);
        let mut has_wounded = false;
        let mut next = u32::from(units.start);
        loop {
            let skipped = libm::log1p(-crate::dice::fraction(rolls.rng())) / log_of_miss;
            next = next.saturating_add(skipped as u32);
            if next >= units.end.into() {
                return has_wounded;
            }
            let unit = next as u16;
            next += 1;
            let body = self
                .body(unit)
                .filter(|body| body.is_on_field() && !body.is_airborne);
            if let Some(spot) = body.map(|body| body.spot)
                && self.grid.units(spot).max() == Some(unit)
            {
                has_wounded |= self.strike_square(attack, spot, rolls);
            }
        }
    }

    /// Strikes everyone on a square with an attack's first area. It says whether that did any damage.
    #[inline]
    pub(crate) fn strike_square(
        &mut self,
        attack: Attack<'_>,
        spot: Spot,
        rolls: &mut impl Roller,
    ) -> bool {
        let Some(part) = attack.parts.first() else {
            return false;
        };
        for effect in part.field_effects() {
            if let FieldEffect::Cloud(cloud, level) = effect {
                self.lay_cloud(cloud, level, spot, rolls);
            }
        }
        if self.grid.load(spot) == 0 {
            return false;
        }
        if part.jumps > 0 {
            return self.victim_on(spot, true, rolls).is_some_and(|(unit, _)| {
                let has_wounded = self.strike_both(attack, unit, rolls) == Some(true);
                self.jump(attack, unit, rolls);
                has_wounded
            });
        }
        let mut has_wounded = false;
        for unit in self.grid.crowd(spot) {
            has_wounded |= self.strike_both(attack, unit, rolls) == Some(true);
        }
        has_wounded
    }

    /// The mount comes first, since it takes the rider's place if he dies.
    #[inline(never)]
    pub(crate) fn strike_both(
        &mut self,
        attack: Attack<'_>,
        unit: u16,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let part = attack.parts.first()?;
        let mut has_wounded = false;
        for on in [Who::mount(unit), Who::unit(unit)] {
            let Some(target) = self.fighter(on) else {
                continue;
            };
            if part.missile_bonus.is_some() && !part.strikes_one_unit {
                let sizes = self
                    .grid
                    .units(target.body.spot)
                    .filter_map(|other| self.body(other));
                let size_points = sizes.map(|other| u32::from(other.size)).sum();
                let contest =
                    target.against_missile(part, size_points, false, self.field.assumptions());
                if rolls.margin(Roll::Missile, on, attack.origin.number(), contest) >= 0 {
                    continue;
                }
            }
            has_wounded |=
                self.run_parts(attack, on, target.impact(Zone::Whole, attack.force), rolls);
        }
        Some(has_wounded)
    }

    /// Runs the parts of an attack's first area on one victim. It says whether the last that needed no wound did damage.
    #[inline]
    pub(crate) fn run_parts(
        &mut self,
        attack: Attack<'_>,
        on: Who,
        mut impact: Impact,
        rolls: &mut impl Roller,
    ) -> bool {
        let was_riderless = self.body(on.unit).map(|body| body.is_riderless);
        let mut has_wounded = false;
        for (index, part) in attack.parts.iter().enumerate() {
            if index > 0 {
                let victim = self
                    .fighter(on)
                    .filter(|victim| Some(victim.body.is_riderless) == was_riderless);
                let Some(victim) = victim.filter(|_| part.strikes_one_unit) else {
                    break;
                };
                impact = victim.impact(Zone::Whole, 0);
            }
            let is_first = index == 0;
            if is_first || !part.needs_wound {
                has_wounded = self.run_part(attack.origin, part, on, impact, rolls) == Some(true);
            } else if has_wounded {
                self.run_part(attack.origin, part, on, impact, rolls);
            }
        }
        has_wounded
    }

    #[inline]
    pub(crate) fn run_part(
        &mut self,
        origin: Origin,
        part: &Source,
        on: Who,
        impact: Impact,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let target = self
            .fighter(on)
            .filter(|&target| reaches(origin, part, on, target))?;
        let is_inanimate = target.is(Trait::Inanimate);
        let (spot, was_riderless) = (target.body.spot, target.body.is_riderless);
        let mut is_resisted = false;
        if part.avoidance.is_some() && self.avoids(origin, part, on, rolls)? {
            return None;
        }
        if part.penetration().is_some() {
            is_resisted = self.resists_magic(origin.number(), part, on, rolls)?;
        }
        if part.is_resisted_by_morale && !is_resisted {
            is_resisted = self.resists_by_morale(part, on, rolls)?;
        }
        let mut has_wounded = false;
        for effect in part
            .effects()
            .iter()
            .filter(|effect| !is_resisted || effect.acts_if_resisted())
        {
            match effect {
                HitEffect::Damage(damage) => {
                    let before = self.life_mut(on).map_or(0, |life| life.hit_points);
                    let dealt = self
                        .roll_damage(origin.number(), on, damage, impact, is_resisted, rolls)
                        .unwrap_or(0);
                    has_wounded |= dealt > 0;
                    if matches!(damage.harm(), Harm::Drain | Harm::PartialDrain) && !is_inanimate {
                        self.feed(origin, damage.harm(), dealt.min(before.into()));
                    }
                }
                &HitEffect::OnField(FieldEffect::RaiseSlain(shape)) => {
                    let is_slain = self
                        .fighter(on)
                        .is_none_or(|now| now.body.is_riderless != was_riderless);
                    if is_slain && !is_inanimate {
                        self.bring_shape(origin, shape, spot, rolls);
                    }
                }
                &HitEffect::OnField(effect) => _ = self.work(origin, effect, on, rolls),
                &HitEffect::Inflict(condition) => _ = self.inflict(on, condition, rolls),
                HitEffect::Wound | HitEffect::Shake(_) | HitEffect::Hearten => {
                    _ = self.move_morale(part, effect, on, rolls)
                }
            }
        }
        Some(has_wounded)
    }

    /// Whether a unit's magic resistance stops a part. A mind ward helps against the first that spares the mindless.
    pub(crate) fn resists_magic(
        &mut self,
        by: Option<u16>,
        part: &Source,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let kind = self.fighter(on)?.kind;
        let Some(mut contest) = part.negation(&kind.unit) else {
            return Some(false);
        };
        if kind.buffs.has(Buff::MindWard) && part.is_sparing(Trait::Mindless) {
            contest.own += MIND_WARD * i32::from(rolls.percent(75));
            self.revoke(on, Buff::MindWard, rolls);
        }
        Some(rolls.margin(Roll::MagicResistance, on, by, contest) >= 0)
    }

    #[cold]
    fn avoids(
        &self,
        origin: Origin,
        part: &Source,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let target = self.fighter(on)?;
        let contest = match part.avoidance? {
            Avoidance::Defence => {
                let own = target.defence(self.clock.pulses(), self.field.assumptions());
                let against = rolls.two_drn().0 + open_die(rolls.rng()) as i32;
                let passed = own >= against;
                rolls.report(Event::Roll {
                    roll: Roll::Avoidance,
                    who: on,
                    other: origin.number(),
                    own,
                    against,
                    passed,
                });
                return Some(passed);
            }
            Avoidance::SizeAndStrength(against) => Contest {
                own: i32::from(target.kind.unit.size_on_foot) + target.strength(),
                against: against.into(),
            },
            Avoidance::Morale => Contest {
                own: self.morale_of(on)?,
                against: i32::from(Source::USUAL_PENETRATION) + 1,
            },
        };
        Some(rolls.margin(Roll::Avoidance, on, origin.number(), contest) >= 0)
    }
}

/// Whether a part can do anything to a unit or a mount that stands in its way.
#[inline]
pub(crate) fn reaches(origin: Origin, part: &Source, on: Who, target: Fighter<'_>) -> bool {
    let is_spared = match target.body.team == origin.team {
        true => part.spares_friends || (part.spares_caster && origin.number() == Some(on.unit)),
        false => part.spares_enemies || part.is_prayer(),
    };
    !is_spared && (on.is_mount || !part.strikes_only_mounts) && !part.spares(&target.kind.unit)
}
