//! What the parts of a weapon or a spell do to those whom they reach.

use super::roller::Roller;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::state::life::ShieldState;
use crate::morale::full::field::{Event, Play, Roll, Who};
use crate::morale::full::spells::damage::{Dice, Impact};
use crate::morale::full::{
    Condition, Damage, Edge, Element, Harm, HitEffect, Source, Stat, Trait, Ward,
};

use core::ops::Range;

/// A partial drain gives the attacker no more than this much damage does.
const PARTIAL_DRAIN: u32 = 5;
/// The most that a second dose of paralysis wounds for.
const MOST_FROM_PARALYSIS: u8 = 5;

/// Whose attack it is. A source with no caster has only an army.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) unit: Option<Who>,
    pub(super) team: Team,
}

impl Origin {
    pub(super) fn number(self) -> Option<u16> {
        self.unit.map(|who| who.unit)
    }
}

/// A weapon's hit or a spell, on its way.
#[derive(Clone, Copy)]
pub(super) struct Attack<'a> {
    pub(super) origin: Origin,
    pub(super) parts: &'a [Source],
    /// What strength adds to the first part.
    pub(super) force: i32,
}

impl<'a> Attack<'a> {
    /// Its first part, and those after it that fall on the same unit.
    #[inline]
    fn first_area(self) -> &'a [Source] {
        let riders = self
            .parts
            .iter()
            .skip(1)
            .take_while(|part| part.strikes_one_unit);
        self.parts.get(..1 + riders.count()).unwrap_or_default()
    }

    /// The rest, which starts with an area of its own.
    #[inline]
    pub(super) fn after_first_area(self) -> Self {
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

impl Play<'_> {
    /// Lets an attack that has found one unit do its work, unless it finds only an image.
    #[inline]
    pub(super) fn strike_unit(
        &mut self,
        attack: Attack<'_>,
        on: Who,
        impact: Impact,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let spot = self.body(on.unit)?.spot;
        let life = self.life_mut(on)?;
        let mut has_wounded = false;
        if life.images > 0 && rolls.below(u32::from(life.images) + 1) > 0 {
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
            if self.body(on.unit)?.is_mounted() && is_lightning().is_some() {
                return self
                    .strike_both(attack, on.unit, rolls)
                    .and_then(|has_wounded| {
                        self.strike_areas(attack.after_first_area(), spot, has_wounded, rolls)
                    });
            }
            has_wounded = self.run_parts(attack, on, impact, rolls);
        }
        if attack.parts.len() > 1 {
            self.strike_areas(attack.after_first_area(), spot, has_wounded, rolls);
        }
        Some(())
    }

    /// Lets each of an attack's areas in turn strike the squares round a spot.
    #[inline(never)]
    pub(super) fn strike_areas(
        &mut self,
        mut attack: Attack<'_>,
        centre: Spot,
        mut has_wounded: bool,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        while let Some(area) = attack.parts.first() {
            let is_due = has_wounded || !area.needs_wound;
            has_wounded = false;
            if let Some(squares) = area.squares().filter(|_| is_due) {
                if squares == Source::BATTLEFIELD {
                    has_wounded = self.strike_whole_field(attack, area.accuracy, rolls);
                } else {
                    for (x, y) in spiral::around(centre, rolls.bits() as u32).take(squares as usize)
                    {
                        let spot = self.grid.spot(x, y);
                        has_wounded |=
                            spot.is_some_and(|spot| self.strike_square(attack, spot, rolls));
                    }
                }
            }
            attack = attack.after_first_area();
        }
        Some(())
    }

    /// Strikes each square with a chance, if it holds anyone whom a spell for the whole field is meant for.
    pub(super) fn strike_whole_field(
        &mut self,
        attack: Attack<'_>,
        chance: f64,
        rolls: &mut impl Roller,
    ) -> bool {
        let Some(part) = attack.parts.first() else {
            return false;
        };
        let meant = if part.is_prayer() {
            attack.origin.team
        } else {
            attack.origin.team.enemy()
        };
        let units = if part.strikes_both_sides() {
            0..self.bodies.len() as u16
        } else {
            self.units_of(meant)
        };
        self.strike_squares_of(attack, units, chance, rolls)
    }

    /// Strikes each square of these units with a chance.
    pub(super) fn strike_squares_of(
        &mut self,
        attack: Attack<'_>,
        units: Range<u16>,
        chance: f64,
        rolls: &mut impl Roller,
    ) -> bool {
        if chance <= 0.0 {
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
                && self
                    .grid
                    .units(spot)
                    .filter(|other| units.contains(other))
                    .max()
                    == Some(unit)
            {
                has_wounded |= self.strike_square(attack, spot, rolls);
            }
        }
    }

    /// Strikes everyone on a square with an attack's first area. It says whether that did any damage.
    #[inline]
    pub(super) fn strike_square(
        &mut self,
        attack: Attack<'_>,
        spot: Spot,
        rolls: &mut impl Roller,
    ) -> bool {
        let mut has_wounded = false;
        if self.grid.load(spot) > 0 {
            for unit in self.grid.crowd(spot) {
                has_wounded |= self.strike_both(attack, unit, rolls) == Some(true);
            }
        }
        has_wounded
    }

    /// The mount comes first, since it takes the rider's place if he dies.
    #[inline(never)]
    pub(super) fn strike_both(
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
    fn run_parts(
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
    fn run_part(
        &mut self,
        origin: Origin,
        part: &Source,
        on: Who,
        impact: Impact,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let unit = &self.kind_of(on)?.unit;
        let is_friend = self.body(on.unit)?.team == origin.team;
        let is_meant = if part.is_prayer() {
            is_friend
        } else {
            !(is_friend && part.spares_friends)
        };
        if !is_meant || part.spares(unit) {
            return None;
        }
        let mut is_resisted = false;
        if let Some(contest) = part.negation(unit) {
            is_resisted = rolls.margin(Roll::MagicResistance, on, origin.number(), contest) >= 0;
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
                    if matches!(damage.harm(), Harm::Drain | Harm::PartialDrain)
                        && !unit.is(Trait::Inanimate)
                    {
                        self.feed(origin, damage.harm(), dealt.min(before.into()));
                    }
                }
                &HitEffect::Inflict(condition) => _ = self.inflict(on, condition, rolls),
                HitEffect::Wound | HitEffect::Shake(_) | HitEffect::Hearten => {
                    _ = self.move_morale(part, effect, on, rolls)
                }
            }
        }
        Some(has_wounded)
    }

    /// Gives an attacker the good of the hit points that he has drained.
    #[cold]
    fn feed(&mut self, origin: Origin, harm: Harm, mut drained: u32) -> Option<()> {
        if harm == Harm::PartialDrain {
            drained = drained.min(PARTIAL_DRAIN);
        }
        let by = origin.unit?;
        let most = u32::from(self.kind_of(by)?.unit.own_hit_points()) * 3 / 2 + 10;
        let life = self.life_mut(by)?;
        life.hit_points = (u32::from(life.hit_points) + drained / 2)
            .min(most)
            .min(u16::MAX.into()) as u16;
        life.fatigue = u32::from(life.fatigue).saturating_sub(2 * drained) as u8;
        Some(())
    }

    /// Rolls damage on a victim, with all that follows from it. It gives what got through.
    #[inline(never)]
    pub(super) fn roll_damage(
        &mut self,
        by: Option<u16>,
        on: Who,
        damage: &Damage,
        impact: Impact,
        is_resisted: bool,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let unit = &self.kind_of(on)?.unit;
        let edge = match damage.edge_count() {
            edges @ 2.. => damage.edge(rolls.below(edges)),
            _ => damage.edge(0),
        };
        let (attack, protection) = rolls.two_drn();
        let dice = Dice {
            attack,
            protection,
            edge,
            is_resisted,
            impact,
        };
        let [attack, defence] = damage.totals(unit, dice);
        let is_poison = damage.element() == Some(Element::Poison) && damage.harm() == Harm::Wounds;
        let life = self.life_mut(on)?;
        // Poison takes its time, so no dose is a killing hit.
        let hit_points = if is_poison {
            u16::MAX
        } else {
            life.hit_points.saturating_sub(life.false_damage)
        };
        let wound = match damage.wound(
            unit,
            dice,
            hit_points,
            &mut life.has_twist_fate,
            rolls.rng(),
        ) {
            Ok(wound) => wound,
            Err(ward) => {
                rolls.report(Event::Warded { on, ward });
                return Some(0);
            }
        };
        let dealt = wound.damage;
        rolls.report(Event::Damage {
            by,
            on,
            harm: damage.harm(),
            is_poison,
            attack,
            defence,
            damage: dealt,
        });
        if impact.shield > 0 {
            self.batter_shield(on, attack, edge, rolls);
        }
        match damage.harm() {
            _ if dealt == 0 => {}
            _ if is_poison => _ = self.poison(by, on, dealt),
            Harm::Wounds | Harm::Drain | Harm::PartialDrain | Harm::False if wound.kills => {
                self.hurt(by, on, dealt.max(hit_points.into()), rolls);
                return Some(dealt);
            }
            Harm::Wounds | Harm::Drain | Harm::PartialDrain => {
                self.hurt(by, on, dealt, rolls);
                self.draw_blood(on, damage, dealt, rolls);
            }
            Harm::False => self.life_mut(on)?.false_damage += dealt as u16,
            Harm::Fatigue => _ = self.tire(on, dealt, rolls),
            Harm::Weakness => {
                let life = self.life_mut(on)?;
                life.weakness = life
                    .weakness
                    .saturating_add(dealt.min(u8::MAX.into()) as u8);
            }
            Harm::Paralysis => _ = self.paralyse(by, on, dealt, rolls),
        }
        if let Some(element) = damage.element().filter(|_| damage.harm() == Harm::Wounds) {
            self.catch_element(
                on,
                element,
                i32::from(damage.amount()) + impact.force,
                dealt,
                rolls,
            );
        }
        Some(dealt)
    }

    fn poison(&mut self, by: Option<u16>, on: Who, dose: u32) -> Option<()> {
        let life = self.life_mut(on)?;
        life.poison = (u32::from(life.poison) + dose).min(u16::MAX.into()) as u16;
        self.body_mut(on.unit)?.last_attacker = by?;
        Some(())
    }

    fn paralyse(
        &mut self,
        by: Option<u16>,
        on: Who,
        dealt: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let size = self.kind_of(on)?.unit.size_on_foot;
        let rounds = (dealt.saturating_sub(size.into()) / 2).min(u8::MAX.into()) as u8;
        let life = self.life_mut(on)?;
        let shorter = life.paralysis.min(rounds);
        life.paralysis = life.paralysis.max(rounds);
        self.hurt(by, on, (shorter / 2).min(MOST_FROM_PARALYSIS).into(), rolls)
    }

    /// A shield is damaged by a blow of three times its protection, and broken by one of five times.
    #[inline]
    fn batter_shield(
        &mut self,
        on: Who,
        force: i32,
        edge: Option<Edge>,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let sturdiness = self.kind_of(on)?.unit.value(Stat::ShieldProtection);
        let force = match edge {
            Some(Edge::Slash) => force * 3 / 2,
            Some(Edge::Blunt) => force * 5 / 4,
            Some(Edge::Pierce) | None => force,
        };
        if force < 3 * sturdiness {
            return None;
        }
        let life = self.life_mut(on)?;
        life.shield = match life.shield {
            _ if force >= 5 * sturdiness => ShieldState::Broken,
            ShieldState::Whole => ShieldState::Damaged,
            ShieldState::Damaged if !rolls.percent(25) => ShieldState::Damaged,
            ShieldState::Damaged | ShieldState::Broken => ShieldState::Broken,
        };
        Some(())
    }

    /// A wound brings an affliction as often as the share of hit points that it takes, and one in four of those is bleeding.
    #[inline]
    fn draw_blood(
        &mut self,
        on: Who,
        damage: &Damage,
        dealt: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let whole = u32::from(self.kind_of(on)?.unit.own_hit_points());
        let is_bleeding = damage.element().is_none() && rolls.below(4 * whole) < dealt;
        is_bleeding.then(|| self.inflict(on, Condition::Bleeding, rolls))?
    }
}
