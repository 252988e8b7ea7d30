//! A battle round by round, for a replay and for a sample alike.

use super::rolls::{Real, Rolls};
use super::side::Side;
use crate::Error;
use crate::index_set::IndexSet;
use crate::memory::claim;
use crate::morale::full::{Battle, Company, Member, Source};
use crate::morale::{Event, ROUNDS};
use rand_core::Rng;

/// A battle in progress.
///
/// ```
/// use wargauge_kernel::dice::Generator;
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::*;
///
/// let militia = [Unit::new(6, 8, 3)];
/// let (army, doom) = ([Squad::new(&militia)], [Source::blast(Damage::new(99), 1)]);
/// let battle = Battle::new(Rules::full(Game::Dom6), &army, &doom)?;
/// let (mut members, mut companies) = ([Member::EMPTY; 6], [Company::EMPTY]);
/// let mut play = Play::new(&battle, &mut members, &mut companies)?;
/// play.step(&mut Generator::new(7), |squad, event| println!("{squad}: {event:?}"));
/// assert_eq!(play.companies()[0].dead(), 3);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Debug)]
pub struct Play<'a> {
    pub(crate) army: Side<'a>,
    pub(crate) casters: Option<Side<'a>>,
    pub(crate) round: u32,
}

impl<'a> Play<'a> {
    /// Lines the army up before round 0.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer members than [`Battle::members_needed`], or fewer
    /// companies than [`Battle::companies_needed`].
    pub fn new(
        battle: &Battle<'a>,
        members: &'a mut [Member],
        companies: &'a mut [Company],
    ) -> Result<Self, Error> {
        let mut members = claim(members, battle.members_needed())?;
        let mut companies = claim(companies, battle.companies_needed())?;
        let squads = battle.squads.len();
        let own_members = members.split_off_mut(..battle.units).unwrap_or_default();
        let own_companies = companies.split_off_mut(..squads).unwrap_or_default();
        let mut play = Self {
            army: Side::new(battle, own_members, own_companies, 0),
            casters: battle
                .casters
                .map(|casters| Side::new(casters, members, companies, squads)),
            round: 0,
        };
        play.restart();
        Ok(play)
    }

    pub(crate) fn restart(&mut self) {
        self.round = 0;
        self.army.restart();
        if let Some(casters) = &mut self.casters {
            casters.restart();
        }
    }

    /// The coming round, from 0.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// Whether all have gone, or round 100 has been played.
    pub fn is_over(&self) -> bool {
        self.round as usize == ROUNDS || self.army.is_gone()
    }

    /// The units of every squad, one squad after another. The casters' are not among them.
    pub const fn members(&self) -> &[Member] {
        self.army.members
    }

    /// The squads and commanders. The casters' are not among them.
    pub const fn companies(&self) -> &[Company] {
        self.army.companies
    }

    /// Plays one round, and shows `observe` each event with its squad's index. It does nothing once
    /// the battle is over.
    pub fn step(&mut self, rng: &mut impl Rng, observe: impl FnMut(usize, Event)) {
        self.play_round(&mut Real { rng, observe });
    }

    pub(crate) fn play_round(&mut self, rolls: &mut impl Rolls) {
        if self.is_over() {
            return;
        }
        let ended = self.ended(&self.army.battle);
        self.army.play_round(self.round, ended, rolls);
        let ended = self.casters.as_ref().map(|side| self.ended(&side.battle));
        if let (Some(casters), Some(ended)) = (&mut self.casters, ended) {
            casters.play_round(self.round, ended, rolls);
        }
        self.round += 1;
    }

    /// The sources of one side's battle whose casters have gone.
    pub(crate) fn ended(&self, battle: &Battle<'_>) -> IndexSet {
        let Some(casters) = &self.casters else {
            return IndexSet::NONE;
        };
        let has_routed = casters.has_routed();
        IndexSet::of(battle.sources, |source: &Source| match source.caster {
            Some(index) => has_routed || casters.has_lost(index),
            None => has_routed && battle.ends_with_army(source),
        })
    }
}
