//! A battle in progress on a field.

use super::fighting::roller::{Roller, Watched};
use super::ground::Team;
use super::ground::clock::{Clock, PULSE, ROUND};
use super::ground::clouds::Clouds;
use super::ground::grid::{ALL_AROUND, FOUR_SIDES, Grid};
use super::skill::Fighter;
use super::state::life::Life;
use super::{Assumption, Band, Body, Event, Field, Kind, Memory, Square, Status, Who};
use crate::Error;
use crate::accessors::getters;
use crate::memory::claim;
use crate::morale::full::Condition;
use crate::morale::full::playing::side::Side;
use core::ops::Range;
use rand_core::Rng;

/// A battle in progress on a field. [The module](super) shows how to give it memory.
#[derive(Debug)]
pub struct Play<'a> {
    pub(super) field: Field<'a>,
    /// The armies' morale, which is played as that of armies that stand.
    pub(super) sides: [Side<'a>; 2],
    pub(super) bodies: &'a mut [Body],
    pub(super) bands: &'a mut [Band],
    pub(super) kinds: &'a [Kind],
    /// The index among the kinds of the armoury's first shape.
    pub(super) first_shape: u16,
    pub(super) grid: Grid<'a>,
    pub(super) clock: Clock<'a>,
    pub(super) clouds: Clouds<'a>,
    /// The bits of a neighbourhood that are next to its centre.
    pub(super) next_to: u32,
    /// Whether anything strikes on a pulse.
    pub(super) has_pulses: bool,
    /// For each army, how many are on the field, and how many of them fight.
    pub(super) on_field: [u32; 2],
    pub(super) fighting: [u32; 2],
}

impl<'a> Play<'a> {
    /// Deploys both armies.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer slots of any sort than the field [needs](Field::needs).
    pub fn new<'m: 'a>(field: &Field<'a>, memory: Memory<'m>) -> Result<Self, Error> {
        let needs = field.needs();
        let [left, right] = field.armies();
        let mut members = claim(memory.members, needs.units)?;
        let mut companies = claim(memory.companies, needs.squads)?;
        let mut words = claim(memory.words, needs.words)?;
        let kinds = claim(memory.kinds, needs.kinds)?;
        for (kind, unit) in kinds.iter_mut().zip(field.kinds()) {
            *kind = Kind::of(unit, &field.armoury());
        }
        let left_members = members.split_off_mut(..left.units).unwrap_or_default();
        let left_companies = companies
            .split_off_mut(..left.squads.len())
            .unwrap_or_default();
        let has_four_neighbours = field.assumptions().has(Assumption::FourNeighbours);
        let mut play = Self {
            field: *field,
            sides: [
                Side::new(left, left_members, left_companies, 0),
                Side::new(right, members, companies, left.squads.len()),
            ],
            bodies: claim(memory.bodies, needs.units)?,
            bands: claim(memory.bands, needs.squads)?,
            kinds,
            first_shape: (needs.kinds - field.armoury().shapes().len()) as u16,
            grid: Grid::new(&mut words, needs.units, field.rows()),
            clock: Clock::new(&mut words, needs.units),
            clouds: Clouds::new(&mut words),
            next_to: if has_four_neighbours {
                FOUR_SIDES
            } else {
                ALL_AROUND
            },
            has_pulses: false,
            on_field: [0; 2],
            fighting: [0; 2],
        };
        play.deploy();
        play.restart();
        Ok(play)
    }

    /// The ticks that have passed.
    pub const fn tick(&self) -> u32 {
        self.clock.now()
    }

    /// The round that is being played, from 0.
    pub const fn round(&self) -> u32 {
        self.clock.round()
    }

    /// Whether an army has nobody left on the field.
    pub const fn is_over(&self) -> bool {
        self.on_field[0] == 0 || self.on_field[1] == 0
    }

    /// The army that is left on the field, 0 or 1, once the other has gone.
    pub const fn winner(&self) -> Option<usize> {
        match (self.on_field[0], self.on_field[1]) {
            (1.., 0) => Some(0),
            (0, 1..) => Some(1),
            _ => None,
        }
    }

    /// How many of an army's units have neither died nor routed. A riderless mount that fights on is one.
    pub fn fighting(&self, army: usize) -> u32 {
        self.fighting[army.min(1)]
    }

    /// Every unit, by its number.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.bodies.iter().map(|body| self.figure(body))
    }

    /// Plays so many ticks, rounded up to a multiple of 125, and shows `observe` each event. It stops when the battle is
    /// over. How the ticks are split between calls changes nothing.
    pub fn advance(&mut self, ticks: u32, rng: &mut impl Rng, observe: impl FnMut(Event)) {
        self.play(ticks, &mut Watched { rng, observe });
    }

    pub(super) fn play(&mut self, ticks: u32, rolls: &mut impl Roller) {
        let end = self.clock.now().saturating_add(ticks);
        while self.clock.now() < end && !self.is_over() {
            if self.clock.now().is_multiple_of(ROUND) {
                self.begin_round(rolls);
            }
            self.play_moment(rolls);
            let began = self.clock.now();
            self.clock.tick();
            if self.has_pulses && began / PULSE < self.clock.now() / PULSE {
                self.pulse(rolls);
            }
            if self.clock.now().is_multiple_of(ROUND) && !self.is_over() {
                self.end_round(began / ROUND, rolls);
            }
        }
    }

    fn figure(&self, body: &Body) -> Figure {
        let life = body.own();
        let whole = |life: &Life| {
            self.kind(life.kind)
                .map_or(0, |kind| kind.unit.own_hit_points())
        };
        let band = self.band(body.band);
        let first_kind = band
            .and_then(|band| self.body(band.first))
            .map_or(0, |first| first.first_kind);
        Figure {
            army: body.team.index(),
            squad: body.band.into(),
            kind: body.first_kind.saturating_sub(first_kind).into(),
            shape: life.kind.checked_sub(self.first_shape),
            square: body.spot.square(),
            size: body.size,
            status: body.status,
            hit_points: (life.hit_points, whole(life)),
            mount: body.mount().map(|mount| (mount.hit_points, whole(mount))),
            fatigue: life.fatigue,
            poison: life.poison,
            is_helpless: life.is_helpless(),
            is_berserk: life.is_berserk,
            is_airborne: body.is_airborne && body.is_on_field(),
            is_riderless: body.is_riderless,
            conditions: life.conditions,
        }
    }

    // Indices are never out of range, but the kernel must not be able to panic, so each look-up gives an `Option`.

    #[inline]
    pub(super) fn body(&self, unit: u16) -> Option<&Body> {
        self.bodies.get(usize::from(unit))
    }

    #[inline]
    pub(super) fn body_mut(&mut self, unit: u16) -> Option<&mut Body> {
        self.bodies.get_mut(usize::from(unit))
    }

    #[inline]
    pub(super) fn band(&self, index: u16) -> Option<&Band> {
        self.bands.get(usize::from(index))
    }

    #[inline]
    pub(super) fn band_mut(&mut self, index: u16) -> Option<&mut Band> {
        self.bands.get_mut(usize::from(index))
    }

    #[inline]
    pub(super) fn kind(&self, index: u16) -> Option<&'a Kind> {
        self.kinds.get(usize::from(index))
    }

    /// The life of a unit or a mount, if it has any left on the field.
    #[inline]
    pub(super) fn life_mut(&mut self, who: Who) -> Option<&mut Life> {
        let body = self.body_mut(who.unit).filter(|body| body.is_on_field())?;
        body.is_marching = false;
        Some(&mut body.lives[usize::from(who.is_mount)]).filter(|life| life.is_alive())
    }

    /// A unit or a mount, if it is alive on the field.
    #[inline]
    pub(super) fn fighter(&self, who: Who) -> Option<Fighter<'_>> {
        let body = self.body(who.unit).filter(|body| body.is_on_field())?;
        let life = Some(&body.lives[usize::from(who.is_mount)]).filter(|life| life.is_alive())?;
        Some(Fighter {
            kind: self.kind(life.kind)?,
            life,
            body,
            rider: if who.is_mount {
                self.kind(body.own().kind)
            } else {
                None
            },
        })
    }

    /// The present kind of a unit or a mount, if it is alive on the field.
    #[inline]
    pub(super) fn kind_of(&self, who: Who) -> Option<&'a Kind> {
        self.kind(self.fighter(who)?.life.kind)
    }

    #[inline]
    pub(super) const fn assumes(&self, assumption: Assumption) -> bool {
        self.field.assumptions().has(assumption)
    }

    /// The numbers of an army's units.
    pub(super) fn units_of(&self, team: Team) -> Range<u16> {
        let first_right = self.sides[0].members.len() as u16;
        match team {
            Team::Left => 0..first_right,
            Team::Right => first_right..self.bodies.len() as u16,
        }
    }
}

/// One unit, as an onlooker sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    army: usize,
    squad: usize,
    kind: usize,
    shape: Option<u16>,
    square: Square,
    size: u8,
    status: Status,
    hit_points: (u16, u16),
    mount: Option<(u16, u16)>,
    fatigue: u8,
    poison: u16,
    is_helpless: bool,
    is_berserk: bool,
    is_airborne: bool,
    is_riderless: bool,
    conditions: u16,
}

impl Figure {
    getters! {
        /// Its army, 0 or 1.
        army: usize,
        /// The index of its squad on the field.
        squad: usize,
        /// The index of its kind in that squad.
        kind: usize,
        /// The index in the armoury of its shape, if it has changed shape or is a riderless mount.
        shape: Option<u16>,
        /// Where it is, or where it fell, left or took off.
        square: Square,
        /// Its size, or its mount's.
        size: u8,
        /// What has become of it.
        status: Status,
        /// The hit points that it has, and those that it has unhurt.
        hit_points: (u16, u16),
        /// The same for its mount, while it has one.
        mount: Option<(u16, u16)>,
        /// Its fatigue.
        fatigue: u8,
        /// The poison that has yet to harm it.
        poison: u16,
        /// Whether it is unconscious, asleep, paralysed or held.
        is_helpless: bool,
        /// Whether it has gone berserk.
        is_berserk: bool,
        /// Whether it is flying from one square to another.
        is_airborne: bool,
        /// Whether it is a mount whose rider has died.
        is_riderless: bool,
    }

    /// Whether it is in a state.
    pub const fn is(&self, condition: Condition) -> bool {
        self.conditions & condition.bit() != 0
    }
}
