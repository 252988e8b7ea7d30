//! One damage roll, and all that follows from it.

use super::hitting::Origin;
use super::roller::Roller;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::state::life::ShieldState;
use crate::morale::full::field::{Event, Play, Who};
use crate::morale::full::spells::damage::{Dice, Impact};
use crate::morale::full::{Condition, Damage, Edge, Element, Harm, Stat};

/// A partial drain gives the attacker no more than this much damage does.
const PARTIAL_DRAIN: u32 = 5;
/// The most that a second dose of paralysis wounds for.
const MOST_FROM_PARALYSIS: u8 = 5;

impl Play<'_> {
    /// Gives an attacker the good of the hit points that he has drained.
    #[cold]
    pub(crate) fn feed(&mut self, origin: Origin, harm: Harm, mut drained: u32) -> Option<()> {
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

    /// Rolls damage that strikes all of a victim, and has no strength behind it.
    pub(crate) fn take_plain_damage(
        &mut self,
        by: Option<u16>,
        on: Who,
        damage: Damage,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        self.roll_damage(
            by,
            on,
            &damage,
            self.fighter(on)?.impact(Zone::Whole, 0),
            false,
            rolls,
        )
    }

    /// Rolls damage on a victim, with all that follows from it. It gives what got through.
    #[inline(never)]
    pub(crate) fn roll_damage(
        &mut self,
        by: Option<u16>,
        on: Who,
        damage: &Damage,
        impact: Impact,
        is_resisted: bool,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let kind = self.kind_of(on)?;
        let unit = &kind.unit;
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
        let mut wound = match damage.wound(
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
        if !kind.buffs.is_empty()
            && wound.damage > 0
            && damage.harm().takes_hit_points()
            && !is_poison
        {
            wound = self.wound_under_buffs(by, on, damage, wound, rolls)?;
        }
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
            Harm::False => {
                let life = self.life_mut(on)?;
                life.false_damage = life.false_damage.saturating_add(dealt as u16);
            }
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
