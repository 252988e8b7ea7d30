//! Units that join an army in the battle. Each army's make up one squad, which attacks the closest.

use crate::morale::check::{Contest, average_morale};
use crate::morale::full::field::fighting::hitting::Origin;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::clock::{Clock, ROUND};
use crate::morale::full::field::ground::spot::{COLUMNS, Spot};
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::field::{Band, Body, Event, Play, Status, Who};
use crate::morale::full::playing::check::{SMALL_SQUAD_DIE, SquadState};
use crate::morale::full::playing::turn::DISSOLVE_CHANCE;
use crate::morale::full::{Buffs, Trait};

const UNSUMMONED: Body = Body {
    status: Status::Unsummoned,
    spot: Spot::at(1, 1),
    ..Body::EMPTY
};

impl Play<'_> {
    pub(crate) fn make_room_for_summons(&mut self) {
        let members = self.sides[0].members.len() + self.sides[1].members.len();
        let places = self.bodies.get_mut(members..).unwrap_or_default();
        places.fill(UNSUMMONED);
        let room = places.len() / 2;
        self.summons = Team::BOTH.map(|side| {
            let first = (members + side.index() * room) as u16;
            Band {
                first,
                end: first,
                side,
                ..Band::EMPTY
            }
        });
    }

    pub(crate) fn dismiss_summons(&mut self) {
        for band in &mut self.summons {
            let used = self.bodies.get_mut(band.first.into()..band.end.into());
            used.unwrap_or_default().fill(UNSUMMONED);
            *band = Band {
                first: band.first,
                end: band.first,
                side: band.side,
                ..Band::EMPTY
            };
        }
    }

    /// Brings a shape beside the caster, or to an edge of the field.
    pub(crate) fn summon(
        &mut self,
        origin: Origin,
        shape: u16,
        is_at_edge: bool,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let caster = self.body(origin.number()?)?.spot;
        let spot = if is_at_edge {
            let (columns, rows) = (u32::from(COLUMNS), self.grid.rows() as u32);
            let (x, y) = (rolls.below(columns) + 1, rolls.below(rows) + 1);
            let (x, y) = match rolls.below(4) {
                0 => (1, y),
                1 => (columns, y),
                2 => (x, 1),
                _ => (x, rows),
            };
            Spot::at(x as i32, y as i32)
        } else {
            caster
        };
        self.bring_shape(origin, shape, spot, rolls)
    }

    pub(crate) fn bring_shape(
        &mut self,
        origin: Origin,
        shape: u16,
        near: Spot,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        self.bring(origin, self.first_shape + shape, near, rolls)
            .map(drop)
    }

    /// Puts a fresh unit of a kind near a spot, if its army has a place for it. It gives the unit's number.
    pub(super) fn bring(
        &mut self,
        origin: Origin,
        kind: u16,
        near: Spot,
        rolls: &mut impl Roller,
    ) -> Option<u16> {
        let (by, team, now) = (origin.number()?, origin.team, self.clock.now());
        let master = self.body(by)?.squad();
        let room = self.summons[1].first - self.summons[0].first;
        let first = self.summons[team.index()].first;
        // One that has gone stays on the clock until its next turn, so its place is free only after that.
        let is_free = |body: &Body| {
            body.status == Status::Unsummoned || (!body.is_on_field() && body.due < now)
        };
        let unit = (first..first + room).find(|&unit| self.body(unit).is_some_and(is_free))?;
        let band = (self.bands.len() + team.index()) as u16;
        *self.body_mut(unit)? = Body {
            band,
            team,
            master,
            first_kind: kind,
            ..Body::EMPTY
        };
        self.freshen(unit);
        let Some(spot) = self.open_square_near(near, self.body(unit)?, rolls) else {
            *self.body_mut(unit)? = UNSUMMONED;
            return None;
        };
        let due = Clock::after(now, ROUND / 8 + rolls.below(ROUND / 8));
        let body = self.body_mut(unit)?;
        (body.spot, body.due) = (spot, due);
        self.put(unit);
        self.clock.book(unit, due);
        self.give_order(unit, self.usual_order(unit));
        self.on_field[team.index()] += 1;
        self.fighting[team.index()] += 1;
        let has_fear = self.may_frighten(kind);
        self.has_pulses |= has_fear;
        let band = &mut self.summons[team.index()];
        band.end = band.end.max(unit + 1);
        band.summoned += 1;
        band.has_fear |= has_fear;
        rolls.report(Event::Summoned { unit, by });
        for who in [Who::unit(unit), Who::mount(unit)] {
            self.set_buffs(who, Buffs::NONE, 0, rolls);
        }
        Some(unit)
    }

    /// Gives the summons morale problems, if this unit is one of them.
    #[inline]
    pub(crate) fn trouble_summons(&mut self, unit: u16, problems: u32) -> Option<()> {
        let team = self.body(unit).filter(|body| body.master != NOBODY)?.team;
        let band = &mut self.summons[team.index()];
        band.problems = band.problems.saturating_add(problems);
        Some(())
    }

    /// The summons check as a squad does, and leave with the last of their army. The mindless dissolve then.
    pub(crate) fn check_summons(&mut self, team: Team, rolls: &mut impl Roller) -> Option<()> {
        let band = Some(self.summons[team.index()]).filter(|band| band.end > band.first)?;
        let fighting = |play: &Self, unit: u16| {
            let own = play
                .fighter(Who::unit(unit))
                .filter(|own| !own.body.is_fleeing() && !own.life.is_berserk)?;
            Some((own.kind.unit.morale(), own.is(Trait::Mindless)))
        };
        let morales = || {
            band.units()
                .filter_map(|unit| fighting(self, unit))
                .map(|(morale, _)| self.field.rules().share_of_average(morale))
        };
        let alive = morales().count() as u32;
        let average = average_morale(morales().sum(), alive);
        let size = band.summoned.max(alive).max(1);
        let state = SquadState {
            size,
            alive,
            problems: band.problems,
            average,
            is_afraid: false,
        };
        let bonus = state.bonus(self.field.rules(), || rolls.below(SMALL_SQUAD_DIE) + 1);
        let is_abandoned = self.sides[team.index()].is_gone();
        let fails = bonus.is_some_and(|bonus| {
            rolls.happens(Contest::standard(average + bonus, alive, size).failure())
        });
        let mut left = alive;
        for unit in band.units().filter(|_| fails || is_abandoned) {
            match fighting(self, unit) {
                Some((_, false)) => {
                    self.rout(unit, rolls);
                    left -= 1;
                }
                Some((_, true)) if is_abandoned && rolls.happens(DISSOLVE_CHANCE) => {
                    _ = self.vanish(unit, rolls)
                }
                Some(_) | None => {}
            }
        }
        let band = &mut self.summons[team.index()];
        band.problems = 0;
        (band.is_leaderless, band.is_busy) = (is_abandoned, is_abandoned);
        // Those who come after a rout are a new squad.
        if fails || left == 0 {
            band.summoned = left;
        }
        Some(())
    }
}
