//! A battle in progress on a field.

use super::fighting::roller::{Roller, Watched};
use super::ground::Team;
use super::ground::clock::{Clock, PULSE, ROUND};
use super::ground::clouds::Clouds;
use super::ground::grid::{ALL_AROUND, FOUR_SIDES, Grid};
use super::skill::Fighter;
use super::state::life::Life;
use super::{Assumption, Band, Body, Event, Field, Kind, Memory, Who};
use crate::Error;
use crate::dice::Generator;
use crate::memory::claim;
use crate::morale::ROUNDS;
use crate::morale::full::Buffs;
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
    /// Each army's summons, whose indices follow those of the squads.
    pub(super) summons: [Band; 2],
    /// The squads' kinds, the armoury's shapes, and then two for each unit under buffs: its own and its mount's.
    pub(super) kinds: &'a mut [Kind],
    pub(super) first_buffed: u16,
    /// The buffs that enchantments lay on each whole army.
    pub(super) ambient: [Buffs; 2],
    /// The dice of mages. With their own, a spell changes a battle only by what it does, so that like battles can be compared.
    pub(super) dice_of_mages: Generator,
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
        let mut plain_kinds = 0;
        for (kind, unit) in kinds.iter_mut().zip(field.kinds()) {
            *kind = Kind {
                base: plain_kinds,
                ..Kind::of(unit, &field.armoury())
            };
            plain_kinds += 1;
        }
        let left_members = members.split_off_mut(..left.units).unwrap_or_default();
        let members = members.split_off_mut(..right.units).unwrap_or_default();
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
            summons: [Band::EMPTY; 2],
            first_shape: plain_kinds.saturating_sub(field.armoury().shapes().len() as u16),
            first_buffed: plain_kinds,
            ambient: [Buffs::NONE; 2],
            dice_of_mages: Generator::new(0),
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

    /// Whether an army has nobody left on the field. Armies that stand go on without the first, up to round 100.
    pub const fn is_over(&self) -> bool {
        self.is_decided() || (self.field.is_standing() && self.clock.round() as usize >= ROUNDS)
    }

    const fn is_decided(&self) -> bool {
        self.on_field[1] == 0 || (self.on_field[0] == 0 && !self.field.is_standing())
    }

    /// The army that is left on the field, 0 or 1, once the other has gone.
    pub const fn winner(&self) -> Option<usize> {
        match (self.on_field[0], self.on_field[1]) {
            (1.., 0) => Some(0),
            (0, 1..) => Some(1),
            _ => None,
        }
    }

    /// How many of an army's units have neither died nor routed. Summons count, and so does a riderless mount that fights on.
    pub fn fighting(&self, army: usize) -> u32 {
        self.fighting[army.min(1)]
    }

    /// Plays so many ticks, rounded up to a multiple of 125, and shows `observe` each event. It stops when the battle is
    /// over. How the ticks are split between calls changes nothing.
    pub fn advance(&mut self, ticks: u32, rng: &mut impl Rng, observe: impl FnMut(Event)) {
        let mut rolls = Watched::new(rng, self.dice_of_mages.clone(), observe);
        self.play(ticks, &mut rolls);
        self.dice_of_mages = rolls.dice_of_mages();
    }

    fn play(&mut self, ticks: u32, rolls: &mut impl Roller) {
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
            if self.clock.now().is_multiple_of(ROUND) && !self.is_decided() {
                self.end_round(began / ROUND, rolls);
            }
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
        match usize::from(index).checked_sub(self.bands.len()) {
            None => self.bands.get(usize::from(index)),
            Some(team) => self.summons.get(team),
        }
    }

    #[inline]
    pub(super) fn band_mut(&mut self, index: u16) -> Option<&mut Band> {
        match usize::from(index).checked_sub(self.bands.len()) {
            None => self.bands.get_mut(usize::from(index)),
            Some(team) => self.summons.get_mut(team),
        }
    }

    #[inline]
    pub(super) fn kind(&self, index: u16) -> Option<&Kind> {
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

    /// The present kind of a unit or a mount, if it is alive on the field. It is a copy, which outlasts what is done to the unit.
    #[inline(always)]
    pub(super) fn kind_of(&self, who: Who) -> Option<Kind> {
        Some(*self.fighter(who)?.kind)
    }

    #[inline]
    pub(super) const fn assumes(&self, assumption: Assumption) -> bool {
        self.field.assumptions().has(assumption)
    }

    /// The numbers of the units that an army came with.
    pub(super) fn units_of(&self, team: Team) -> Range<u16> {
        let first_right = self.sides[0].members.len() as u16;
        match team {
            Team::Left => 0..first_right,
            Team::Right => first_right..self.summons[0].first,
        }
    }

    /// The numbers of those, and of its summons.
    pub(super) fn all_of(&self, team: Team) -> [Range<u16>; 2] {
        [self.units_of(team), self.summons[team.index()].units()]
    }

    /// The numbers of all who have been on the field.
    pub(super) fn everyone(&self) -> impl Iterator<Item = u16> + Clone + use<> {
        (0..self.summons[0].end).chain(self.summons[1].units())
    }
}
