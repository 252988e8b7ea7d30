//! What one hit does to one unit, and the casualties that come from no spell.

use super::check::SMALL_SQUAD_DIE;
use super::rolls::{Casualties, RollKind, Rolls};
use super::turn::Turn;
use crate::dice;
use crate::morale::full::spells::damage::{Dice, Impact};
use crate::morale::full::{
    Battle, Damage, Fate, HitEffect, Member, Source, Squad, Switch, Trait, Unit,
};
use crate::morale::{Check, Event};
use core::ops::Range;

/// Damage is a wound once it leaves a unit with this share of its hit points.
const WOUNDED_PERCENT: u32 = 80;

impl Battle<'_> {
    /// The casualties of a squad or commander that come from no spell.
    #[inline]
    pub(crate) fn casualties_of(&self, squad: &Squad<'_>) -> Casualties {
        if squad.leader.is_some() {
            Casualties {
                death: self.commander_death_rate,
                wound: 0.0,
            }
        } else {
            Casualties {
                death: self.death_rate,
                wound: self.wound_rate,
            }
        }
    }
}

impl<R: Rolls> Turn<'_, R> {
    /// Hits the units of a square in turn.
    #[inline(always)]
    pub(crate) fn hit_all(&mut self, source: &Source, kind: &Unit, units: Range<usize>) {
        // Most hits only take morale, and are quicker without the steps that they skip.
        if let [HitEffect::Shake(spell)] = source.effects()
            && source.penetration().is_none()
            && self.has(Switch::MoralePhase)
        {
            for unit in units {
                if let Some(&member) = self.members.get(unit).filter(|member| member.counts)
                    && !self.resists_by_morale(source, unit as u32, self.morale(&member))
                {
                    self.shake(spell, source.difficulty, kind, unit, member.change);
                }
            }
        } else {
            units.for_each(|unit| self.hit(source, kind, unit));
        }
    }

    #[inline(never)]
    pub(crate) fn hit(&mut self, source: &Source, kind: &Unit, unit: usize) {
        let Some(&member) = self.members.get(unit).filter(|member| member.counts) else {
            return;
        };
        // Nobody resists a prayer, and it forces no check.
        if source.is_prayer() {
            return self.hearten(unit, &member);
        }
        let is_resisted = self.resists(source, kind, unit as u32, self.morale(&member));
        if is_resisted && source.damage().is_none() {
            return;
        }
        for effect in source.effects() {
            let Some(&member) = self.members.get(unit).filter(|member| member.counts) else {
                break;
            };
            if is_resisted && !effect.acts_if_resisted() {
                continue;
            }
            match effect {
                HitEffect::Damage(damage)
                    if !member.is_present() || !damage.harm().takes_hit_points() => {}
                HitEffect::Damage(damage) => self.take_damage(damage, kind, unit, is_resisted),
                HitEffect::Wound => self.wound(unit, true),
                HitEffect::Shake(spell) => {
                    self.shake(spell, source.difficulty, kind, unit, member.change)
                }
                HitEffect::Hearten => self.hearten(unit, &member),
                HitEffect::Inflict(_) | HitEffect::OnField(_) => {}
            }
        }
        self.check_at_hit(unit);
    }

    #[inline]
    pub(crate) fn check_at_hit(&mut self, unit: usize) {
        if self.has(Switch::MoralePhase) {
            return;
        }
        // The check is spent on a unit that has run, but a death does not spare the squad.
        let member = self.members.get(unit);
        let is_dead = member.is_some_and(|member| member.fate == Fate::Dead);
        self.check_if_due((!is_dead).then_some(unit));
    }

    /// Rolls magic resistance and then morale, as far as the source allows them.
    #[inline(always)]
    fn resists(&mut self, source: &Source, kind: &Unit, unit: u32, morale: i32) -> bool {
        if let Some(contest) = source.negation(kind)
            && self
                .rolls
                .passes(self.index, unit, Check::MagicResistance, contest)
        {
            return true;
        }
        self.resists_by_morale(source, unit, morale)
    }

    #[inline(always)]
    pub(crate) fn resists_by_morale(&mut self, source: &Source, unit: u32, morale: i32) -> bool {
        let event = |roll, resisted| Event::Resistance {
            unit,
            roll,
            morale,
            resisted,
        };
        source.is_resisted_by_morale && self.rolls.come_under(self.index, morale, event)
    }

    fn take_damage(&mut self, damage: &Damage, kind: &Unit, unit: usize, is_resisted: bool) {
        let edge = match damage.edge_count() {
            0 => None,
            edges => damage.edge(self.rolls.below(edges)),
        };
        let dice = Dice {
            attack: dice::drn(self.rolls.rng()) as i32,
            protection: dice::drn(self.rolls.rng()) as i32,
            edge,
            is_resisted,
            impact: Impact::AREA,
        };
        let Some(member) = self.members.get_mut(unit) else {
            return;
        };
        let wound = damage.wound(kind, dice, member.hit_points, &mut false, self.rolls.rng());
        let dealt = wound.map_or(0, |wound| wound.damage);
        let left = u32::from(member.hit_points).saturating_sub(dealt);
        member.hit_points = left as u16;
        let [attack, defence] = damage.totals(kind, dice);
        self.tell(Event::Damage {
            unit: unit as u32,
            attack,
            defence,
            damage: dealt,
            hit_points: left as u16,
        });
        self.bleed(kind, unit, left, dealt);
    }

    /// What follows from damage that has left a unit so many hit points.
    #[inline(always)]
    pub(crate) fn bleed(&mut self, kind: &Unit, unit: usize, left: u32, dealt: u32) {
        if left == 0 {
            self.kill(unit);
        } else if dealt > 0 {
            let is_deep = 100 * left <= WOUNDED_PERCENT * u32::from(kind.own_hit_points());
            let is_troubling = is_deep || self.company.alive <= SMALL_SQUAD_DIE;
            self.wound_as(kind, unit, is_troubling);
        }
    }

    pub(crate) fn kill(&mut self, unit: usize) {
        self.lose(unit, Fate::Dead);
        if !self.has(Switch::WoundsIgnored) {
            self.add_problems(unit, false);
        }
    }

    /// A scratch may rouse a berserker, but does not trouble the squad.
    pub(crate) fn wound(&mut self, unit: usize, is_troubling: bool) {
        if let Some(kind) = self.members.get(unit).and_then(|member| self.kind(member)) {
            self.wound_as(kind, unit, is_troubling);
        }
    }

    /// The same for a unit of this kind, which on a field may have buffs or another shape.
    fn wound_as(&mut self, kind: &Unit, unit: usize, is_troubling: bool) {
        let Some(&member) = self.members.get(unit) else {
            return;
        };
        let number = unit as u32;
        let morale = self.morale(&member);
        if is_troubling {
            self.tell(Event::Wounded { unit: number });
            if !self.has(Switch::WoundsIgnored) {
                self.add_problems(unit, false);
            }
        }
        if !kind.is(Trait::Berserker) || member.fate != Fate::Standing {
            return;
        }
        let event = |roll, berserk| Event::Rage {
            unit: number,
            roll,
            morale,
            berserk,
        };
        if self.rolls.come_under(self.index, morale, event) {
            self.enrage(unit);
        }
    }

    pub(crate) fn take_casualties(&mut self) {
        let rates = self.battle.casualties_of(self.squad);
        if rates.death + rates.wound == 0.0 {
            return;
        }
        let roll_key = self.roll_key(RollKind::Death);
        let mut from = 0;
        let mut at_risk = self.company.present();
        while at_risk > 0
            && let Some((spared, falls)) = self.rolls.next_casualty(roll_key, at_risk, rates)
            && let Some(unit) = self.nth_present(from, spared)
        {
            if falls {
                self.kill(unit);
            } else {
                self.wound(unit, true);
            }
            from = unit + 1;
            at_risk = at_risk.saturating_sub(spared + 1);
        }
    }

    /// The unit in the line that has `skipped` others before it, counting from an index.
    pub(crate) fn nth_present(&self, from: usize, skipped: u32) -> Option<usize> {
        let later = self.members.iter().enumerate().skip(from);
        let mut present = later.filter(|(_, member)| Member::is_present(member));
        present.nth(skipped as usize).map(|(unit, _)| unit)
    }
}
