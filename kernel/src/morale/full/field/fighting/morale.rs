//! Where the field meets the armies' morale: it tells them of wounds, deaths and fear, and acts on their routs.

use super::roller::Roller;
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::field::{Assumption, Body, Event, Play, Status, Who};
use crate::morale::full::playing::check::FEAR_PROBLEMS;
use crate::morale::full::playing::turn::Turn;
use crate::morale::full::{Fate, HitEffect, Member, Order, Source, Stat, Trait};
use crate::morale::{self, Troops};

impl Play<'_> {
    /// The turn of the squad of a unit that is in the line, and the unit's number in it.
    #[inline]
    pub(crate) fn turn_of<'t, R: Roller>(
        &'t mut self,
        unit: u16,
        rolls: &'t mut R,
    ) -> Option<(Turn<'t, R>, usize)> {
        let body = self.body(unit).filter(|body| body.is_in_line())?;
        let band = self.band(body.band)?;
        let (team, index, number) = (band.side, band.index, unit.checked_sub(band.first)?);
        let (turn, _) = self.sides[team.index()].turn(index.into(), rolls)?;
        Some((turn, number.into()))
    }

    pub(crate) fn member(&self, unit: u16) -> Option<&Member> {
        let team = self.body(unit).filter(|body| body.master == NOBODY)?.team;
        let number = unit.checked_sub(self.units_of(team).start)?;
        self.sides[team.index()].members.get(usize::from(number))
    }

    /// The morale with which a unit or a mount faces awe or a repel.
    #[inline]
    pub(crate) fn morale_of(&self, who: Who) -> Option<i32> {
        let fighter = self.fighter(who)?;
        if fighter.life.is_berserk {
            return Some(Troops::MAX_MORALE);
        }
        if who.is_mount || !fighter.body.is_a_member() {
            let skill = fighter
                .rider
                .map_or(0, |rider| rider.unit.value(Stat::SkilledRider));
            return Some(fighter.kind.unit.morale() + skill);
        }
        let band = self.band(fighter.body.band)?;
        let company = self.sides[band.side.index()]
            .companies
            .get(usize::from(band.index))?;
        Some(self.member(who.unit)?.morale(company.standard.into()))
    }

    /// A wound troubles the squad, and may rouse a berserker.
    #[inline]
    pub(crate) fn feel_wound(
        &mut self,
        unit: u16,
        lost: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let who = Who::unit(unit);
        let (kind, left) = (self.kind_of(who)?, self.life_mut(who)?.hit_points);
        if !self.body(unit)?.is_a_member() {
            return self.trouble_summons(unit, 1);
        }
        let (mut turn, number) = self.turn_of(unit, rolls)?;
        turn.bleed(&kind.unit, number, left.into(), lost);
        turn.check_at_hit(number);
        self.follow_rage(unit, rolls)
    }

    #[inline]
    pub(crate) fn follow_rage(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        self.member(unit)
            .filter(|member| member.fate == Fate::Berserk)?;
        let life = self
            .life_mut(Who::unit(unit))
            .filter(|life| !life.is_berserk)?;
        life.is_berserk = true;
        if life.is_unconscious() {
            return self.calm(Who::unit(unit), rolls);
        }
        self.give_order(unit, Order::Attack)
    }

    /// Ends a unit's rage.
    pub(crate) fn calm(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        self.life_mut(who)
            .filter(|life| life.is_berserk)?
            .is_berserk = false;
        let (mut turn, number) = self.turn_of(who.unit, rolls).filter(|_| !who.is_mount)?;
        turn.calm(number);
        self.follow_routs(self.body(who.unit)?.band, rolls)
    }

    pub(crate) fn mourn(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let is_a_wound = !self.assumes(Assumption::DeathsAreNoWounds);
        let (mut turn, number) = self.turn_of(unit, rolls)?;
        if is_a_wound {
            turn.kill(number);
        } else {
            turn.lose(number, Fate::Dead);
        }
        Some(())
    }

    pub(crate) fn retreat(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let (mut turn, number) = self.turn_of(unit, rolls)?;
        turn.lose(number, Fate::Routed);
        self.band_mut(self.body(unit)?.band)?.routs_seen += 1;
        self.rout(unit, rolls)
    }

    /// A mount's fear is rolled with its rider's, so this gives nothing for it.
    pub(crate) fn resists_by_morale(
        &mut self,
        part: &Source,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let morale = self.morale_of(on).filter(|_| !on.is_mount)?;
        let (mut turn, number) = self.turn_of(on.unit, rolls)?;
        Some(turn.resists_by_morale(part, number as u32, morale))
    }

    /// Lets fear, a prayer, or a wound that takes no hit points reach a unit.
    #[inline(never)]
    pub(crate) fn move_morale(
        &mut self,
        part: &Source,
        effect: &HitEffect,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        if matches!(effect, HitEffect::Shake(spell) if spell.causes_problems) {
            self.trouble_summons(on.unit, FEAR_PROBLEMS);
        }
        let member = *self.member(on.unit).filter(|_| !on.is_mount)?;
        let (mut turn, number) = self.turn_of(on.unit, rolls)?;
        match effect {
            HitEffect::Shake(spell) => turn.shake(
                spell,
                part.difficulty,
                turn.kind(&member)?,
                number,
                member.change,
            ),
            HitEffect::Hearten => turn.hearten(number, &member),
            HitEffect::Wound => turn.wound(number, true),
            HitEffect::Damage(_) | HitEffect::Inflict(_) | HitEffect::OnField(_) => {}
        }
        turn.check_at_hit(number);
        self.follow_rage(on.unit, rolls);
        self.follow_routs(self.body(on.unit)?.band, rolls)
    }

    /// Has those run whom a squad's morale has routed since the field last looked. The mindless dissolve.
    fn follow_routs(&mut self, index: u16, rolls: &mut impl Roller) -> Option<()> {
        let band = self.band(index)?;
        let company = *self.sides[band.side.index()]
            .companies
            .get(usize::from(band.index))?;
        let band = self.band_mut(index)?;
        let seen = (band.routs_seen, band.is_leaderless);
        (band.routs_seen, band.is_leaderless) = (company.routed, company.is_abandoned);
        if seen == (company.routed, company.is_abandoned) {
            return Some(());
        }
        for unit in band.units() {
            // The leaderless mindless stop where they are.
            self.body_mut(unit)?.is_marching = false;
            let body = self.body(unit)?;
            if !body.is_in_line() || self.member(unit)?.fate != Fate::Routed {
                continue;
            }
            if self.kind(body.own().kind)?.unit.is(Trait::Mindless) {
                self.vanish(unit, rolls);
            } else {
                self.rout(unit, rolls);
            }
        }
        Some(())
    }

    /// One that cannot move is lost.
    pub(crate) fn rout(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let body = self.body(unit)?;
        let is_standing = self.field.is_standing();
        if body.pace == 0 && !is_standing {
            return self.vanish(unit, rolls);
        }
        self.count_flight(unit);
        self.set_status(
            unit,
            if is_standing {
                Status::Fled
            } else {
                Status::Fleeing
            },
        )
    }

    pub(crate) fn count_flight(&mut self, unit: u16) -> Option<()> {
        let band = self.body(unit).filter(|body| body.is_a_member())?.band;
        let gold = self.gold_of(unit)?;
        let deeds = &mut self.band_mut(band)?.deeds;
        deeds.fled += 1;
        deeds.gold_fled += gold;
        Some(())
    }

    /// A unit is lost with its mount, at nobody's hands.
    pub(crate) fn vanish(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        self.body(unit).filter(|body| body.is_on_field())?;
        self.count_death(unit, None);
        rolls.report(Event::Death {
            who: Who::unit(unit),
            by: None,
        });
        self.set_status(unit, Status::Dead)
    }

    /// An army's checks at the end of a round, and the routs that follow. With `is_out_of_time`, all of it routs.
    pub(crate) fn check_morale(
        &mut self,
        team: Team,
        is_out_of_time: bool,
        rolls: &mut impl Roller,
    ) {
        if self.fighting[team.index()] == 0 {
            return;
        }
        let losses = if self.assumes(Assumption::OnlyDeadCount) || self.field.is_standing() {
            0
        } else {
            self.losses_of(team)
        };
        let side = &mut self.sides[team.index()];
        side.other_losses = losses.saturating_sub(side.weight_of_dead());
        side.end_round(rolls);
        if is_out_of_time {
            side.each(rolls, |turn, _| _ = turn.leave(morale::Event::ArmyBroken));
        }
        self.follow_army(team, rolls);
        self.check_summons(team, rolls);
    }

    /// Acts on the routs of all of an army's squads.
    pub(crate) fn follow_army(&mut self, team: Team, rolls: &mut impl Roller) {
        for index in 0..self.bands.len() as u16 {
            if self.band(index).is_some_and(|band| band.side == team) {
                self.follow_routs(index, rolls);
                self.send_mounts_after(index);
            }
        }
    }

    /// A riderless mount that fights on runs with its squad, or once its whole army has gone.
    fn send_mounts_after(&mut self, index: u16) -> Option<()> {
        let band = self.band(index).filter(|band| band.deeds.dead > 0)?;
        if band.routs_seen == 0 && !self.sides[band.side.index()].is_gone() {
            return None;
        }
        for unit in band.units() {
            let body = self.body(unit)?;
            if body.is_riderless && body.status == Status::Fighting {
                self.set_status(unit, Status::Fleeing);
            }
        }
        Some(())
    }

    /// What an army has lost, in quarter hit points: the dead and those who have left in full, and the rest by their wounds.
    fn losses_of(&self, team: Team) -> u64 {
        let units = self.units_of(team);
        let bodies = self
            .bodies
            .get(units.start.into()..units.end.into())
            .unwrap_or_default();
        let weight_left = |body: &Body| {
            let [own, mount] = body.lives.each_ref().map(|life| u32::from(life.hit_points));
            let left = (own + mount / 4).min(body.first_hit_points.into());
            let counts = body.is_on_field() & !body.is_riderless;
            u64::from(u32::from(counts) * left * u32::from(body.weight_of_a_hit_point))
        };
        self.sides[team.index()]
            .weight
            .saturating_sub(bodies.iter().map(weight_left).sum())
    }
}
