//! Losing hit points, and what follows when none are left: a second shape, a fall from the saddle, or death.

use super::roller::Roller;
use crate::morale::full::field::ground::NOBODY;
use crate::morale::full::field::state::life::Life;
use crate::morale::full::field::{Event, Play, Status, Who};
use crate::morale::full::{Armour, Condition, Damage, Stat, Trait};

/// A mount with this much morale fights on without its rider.
const MORALE_OF_A_MONSTER: i32 = 12;

impl Play<'_> {
    /// Takes hit points, past all protection. With no attacker, the last one is credited.
    #[inline]
    pub(crate) fn hurt(
        &mut self,
        by: Option<u16>,
        who: Who,
        lost: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let kind = self.kind_of(who).filter(|_| lost > 0)?;
        let life = self.life_mut(who)?;
        let left = u32::from(life.hit_points).saturating_sub(lost) as u16;
        let is_dead = left <= life.false_damage;
        life.end(Condition::Asleep);
        if !is_dead {
            life.hit_points = left;
        }
        rolls.report(Event::Hurt {
            who,
            lost,
            left: if is_dead { 0 } else { left },
        });
        if let Some(by) = by {
            self.body_mut(who.unit)?.last_attacker = by;
        }
        if !kind.buffs.is_empty() && self.is_hurt_under_buffs(by, who, is_dead, rolls) == Some(true)
        {
            return Some(());
        }
        let next_shape = kind.unit.next_shape();
        let shrinks_at = kind.unit.value(Stat::ShrinksAt);
        match next_shape {
            Some(shape) if is_dead && shrinks_at <= 0 => self.change_shape(who, shape, true, rolls),
            _ if is_dead && who.is_mount => self.lose_mount(who.unit, rolls),
            _ if is_dead => self.die(who.unit, rolls),
            Some(shape) if i32::from(left) <= shrinks_at => {
                self.change_shape(who, shape, false, rolls)
            }
            Some(_) | None => None,
        };
        if !is_dead && !who.is_mount {
            self.interrupt(who.unit, lost, rolls);
            self.feel_wound(who.unit, lost, rolls);
        }
        Some(())
    }

    /// Takes the shape at this index in the armoury: afresh, or with its wounds.
    #[cold]
    pub(crate) fn change_shape(
        &mut self,
        who: Who,
        shape: u16,
        is_afresh: bool,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let index = self.first_shape + shape;
        let kind = *self.kind(index)?;
        let before = self.kind_of(who)?;
        // Its buffs give the new shape their morale again.
        let of_buffs = before.unit.morale() - self.kind(before.base)?.unit.morale();
        self.add_morale(who, -of_buffs, rolls);
        let life = self.life_mut(who)?;
        *life = match is_afresh {
            true => Life {
                fatigue: life.fatigue,
                is_berserk: life.is_berserk,
                ..Life::new(index, &kind)
            },
            false => Life {
                kind: index,
                used: Life::NONE.used,
                ..*life
            },
        };
        let left = life.hit_points;
        rolls.report(Event::Changed { who, shape });
        let had_twist_fate = self.life_mut(who)?.has_twist_fate;
        self.set_buffs(who, before.granted, before.power, rolls);
        if !is_afresh {
            let life = self.life_mut(who)?;
            (life.hit_points, life.has_twist_fate) = (left, had_twist_fate);
        }
        self.refit(who.unit);
        // One wound may take it through several shapes. Each comes later in the armoury, so this ends.
        let next = kind
            .unit
            .next_shape()
            .filter(|_| i32::from(left) <= kind.unit.value(Stat::ShrinksAt));
        self.change_shape(who, next?, false, rolls)
    }

    /// Brings a unit's place and reach up to date, after a change of shape or of mount.
    pub(crate) fn refit(&mut self, unit: u16) -> Option<()> {
        self.lift(unit);
        self.fit(unit);
        self.put(unit);
        self.give_order(unit, self.body(unit)?.order)
    }

    pub(crate) fn lose_mount(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let mount_size = self.kind_of(Who::mount(unit))?.unit.size_on_foot;
        let body = self.body_mut(unit)?;
        body.lives[1] = Life::NONE;
        let by = Some(body.last_attacker).filter(|&by| by != NOBODY);
        rolls.report(Event::Death {
            who: Who::mount(unit),
            by,
        });
        self.refit(unit);
        let rider = self
            .fighter(Who::unit(unit))
            .filter(|rider| !rider.is(Trait::NoFallDamage))?;
        let height = mount_size.saturating_sub(rider.kind.unit.size_on_foot);
        let fall = Damage::new(height.into()).with_armour(Armour::Negating);
        self.take_plain_damage(None, Who::unit(unit), fall, rolls)?;
        Some(())
    }

    /// A unit dies. Its mount lives on, and runs unless it is a monster.
    pub(crate) fn die(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let body = *self.body(unit)?;
        let by = Some(body.last_attacker).filter(|&by| by != NOBODY);
        rolls.report(Event::Death {
            who: Who::unit(unit),
            by,
        });
        if body.is_in_line() {
            self.mourn(unit, rolls);
        }
        self.count_death(unit, by);
        self.trouble_summons(unit, 1);
        let Some(&mount) = body.mount().filter(|_| !self.field.is_standing()) else {
            self.body_mut(unit)?.lives[0].hit_points = 0;
            return self.set_status(unit, Status::Dead);
        };
        let body = self.body_mut(unit)?;
        body.lives = [mount, Life::NONE];
        body.is_riderless = true;
        self.refit(unit);
        self.give_order(unit, self.usual_order(unit));
        if self.kind(mount.kind)?.unit.morale() < MORALE_OF_A_MONSTER {
            self.set_status(unit, Status::Fleeing);
        }
        Some(())
    }

    /// Counts a unit among its squad's dead, and no longer among its fled.
    pub(crate) fn count_death(&mut self, unit: u16, by: Option<u16>) -> Option<()> {
        let body = *self.body(unit).filter(|body| body.is_a_member())?;
        let gold = self.gold_of(unit)?;
        let deeds = &mut self.band_mut(body.band)?.deeds;
        deeds.dead += 1;
        deeds.gold_dead += gold;
        if body.is_fleeing() {
            deeds.fled -= 1;
            deeds.gold_fled -= gold;
        }
        let killer = self.body(by?)?;
        let is_friend = killer.team == body.team;
        let deeds = &mut self.band_mut(killer.squad())?.deeds;
        if is_friend {
            deeds.friends_killed += 1;
        } else {
            deeds.kills += 1;
            deeds.gold_killed += gold;
        }
        Some(())
    }

    pub(crate) fn gold_of(&self, unit: u16) -> Option<u32> {
        Some(
            self.kind(self.body(unit)?.first_kind)?
                .unit
                .value(Stat::Gold)
                .max(0) as u32,
        )
    }

    /// Changes what has become of a unit that is on the field, and keeps the grid and the counts in step.
    pub(crate) fn set_status(&mut self, unit: u16, status: Status) -> Option<()> {
        let before = *self.body(unit).filter(|body| body.is_on_field())?;
        self.lift(unit);
        self.body_mut(unit)?.status = status;
        let team = before.team.index();
        self.fighting[team] -= u32::from(before.status == Status::Fighting);
        match status {
            Status::Fighting | Status::Fleeing => _ = self.put(unit),
            Status::Fled | Status::Dead | Status::Unsummoned => self.on_field[team] -= 1,
        }
        Some(())
    }

    /// A unit that gets off the field still takes the rest of its poison, burning and bleeding.
    pub(crate) fn leave_field(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        self.see_harm_out(Who::unit(unit), rolls);
        self.set_status(unit, Status::Fled)?;
        rolls.report(Event::Left { unit });
        Some(())
    }
}
