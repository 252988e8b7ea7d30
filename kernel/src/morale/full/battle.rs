//! A checked army, and what falls on it.

use super::{Rule, Rules, Source, Squad};
use crate::error::require_range;
use crate::places::Places;
use crate::{Cause, Error};

/// An army under fear for rounds 0 to 100. It can be built in a `const`.
///
/// Troops rout once no commander is left who can lead them. An army with no commander at all is
/// taken to have one out of harm's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battle<'a> {
    pub(super) rules: Rules,
    pub(super) squads: &'a [Squad<'a>],
    pub(super) sources: &'a [Source],
    pub(super) is_at_home: bool,
    pub(super) has_dominion: bool,
    pub(super) death_rate: f64,
    pub(super) wound_rate: f64,
    focus: Option<usize>,
    units: usize,
}

impl<'a> Battle<'a> {
    /// The most squads and commanders together.
    pub const MAX_SQUADS: usize = 200;
    /// The most sources.
    pub const MAX_SOURCES: usize = Places::CAPACITY;

    /// Checks an army and the sources that fall on it. Those of one sort act in the order given.
    ///
    /// # Errors
    /// If a number is out of range, or a squad is led by something that is no commander.
    pub const fn new(
        rules: Rules,
        squads: &'a [Squad<'a>],
        sources: &'a [Source],
    ) -> Result<Self, Error> {
        require_range!(
            "the number of squads and commanders",
            squads.len(),
            1,
            Self::MAX_SQUADS
        );
        require_range!("the number of sources", sources.len(), 0, Self::MAX_SOURCES);
        let mut unchecked = squads;
        let mut units = 0;
        while let [squad, rest @ ..] = unchecked {
            if let Err(error) = squad.check() {
                return Err(error);
            }
            if let Some(commander) = squad.commander
                && (squad.leader.is_some()
                    || commander >= squads.len()
                    || squads[commander].leader.is_none())
            {
                return Err(Cause::UnfitCommander.error());
            }
            unchecked = rest;
            units = units + squad.size() as usize;
        }
        let mut unchecked = sources;
        while let [source, rest @ ..] = unchecked {
            if let Err(error) = source.check(squads.len()) {
                return Err(error);
            }
            unchecked = rest;
        }
        Ok(Self {
            rules,
            squads,
            sources,
            is_at_home: false,
            has_dominion: false,
            death_rate: 0.0,
            wound_rate: 0.0,
            focus: None,
            units,
        })
    }

    /// Sets whether the army fights in its home province.
    pub const fn with_home_province(self, is_at_home: bool) -> Self {
        Self { is_at_home, ..self }
    }

    /// Sets whether the army fights in friendly dominion.
    pub const fn with_friendly_dominion(self, has_dominion: bool) -> Self {
        Self {
            has_dominion,
            ..self
        }
    }

    /// Sets the chance in each round that a unit falls, and that one who does not is wounded.
    /// Commanders stand back, and are spared both.
    ///
    /// # Errors
    /// If a chance is not from 0 to 1.
    pub const fn with_casualties(self, death_rate: f64, wound_rate: f64) -> Result<Self, Error> {
        if death_rate >= 0.0 && death_rate <= 1.0 && wound_rate >= 0.0 && wound_rate <= 1.0 {
            Ok(Self {
                death_rate,
                wound_rate,
                ..self
            })
        } else {
            Err(Error::OutOfRange {
                what: "a casualty rate",
                min: 0,
                max: 1,
            })
        }
    }

    /// Saves time where only this squad's fate is wanted: squads that cannot affect it are left untouched.
    ///
    /// # Errors
    /// If there is no squad at this place.
    pub const fn with_focus(self, squad: usize) -> Result<Self, Error> {
        if squad < self.squads.len() {
            Ok(Self {
                focus: Some(squad),
                ..self
            })
        } else {
            Err(Cause::UnknownFocus.error())
        }
    }

    /// The game and its rules.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The squads and commanders.
    pub const fn squads(&self) -> &'a [Squad<'a>] {
        self.squads
    }

    /// What falls on the army.
    pub const fn sources(&self) -> &'a [Source] {
        self.sources
    }

    /// Whether the army fights in its home province.
    pub const fn is_in_home_province(&self) -> bool {
        self.is_at_home
    }

    /// Whether the army fights in friendly dominion.
    pub const fn has_friendly_dominion(&self) -> bool {
        self.has_dominion
    }

    /// The chance in each round that a unit falls.
    pub const fn death_rate(&self) -> f64 {
        self.death_rate
    }

    /// The chance in each round that a unit who does not fall is wounded.
    pub const fn wound_rate(&self) -> f64 {
        self.wound_rate
    }

    /// The place of the only squad whose fate is wanted.
    pub const fn focus(&self) -> Option<usize> {
        self.focus
    }

    /// How many [`Member`](super::Member) slots it needs. It also needs a
    /// [`Company`](super::Company) for each squad and commander.
    pub const fn members_needed(&self) -> usize {
        self.units
    }

    /// Whether the squad at this place has troops that no commander of the army can lead.
    pub fn lacks_leader(&self, squad: usize) -> bool {
        self.squads.get(squad).is_some_and(|squad| {
            self.needs_leader(squad) && self.leaders_of(squad).next().is_none()
        })
    }

    pub(super) fn needs_leader(&self, squad: &Squad<'_>) -> bool {
        squad.leader.is_none() && self.squads.iter().any(|other| other.leader.is_some())
    }

    /// The places of the commanders who can lead a squad.
    pub(super) fn leaders_of(&self, squad: &Squad<'_>) -> impl Iterator<Item = usize> {
        let can_lead =
            |other: &Squad<'_>| other.leader.is_some_and(|leader| leader.can_lead(squad));
        self.squads
            .iter()
            .enumerate()
            .filter(move |(_, other)| can_lead(other))
            .map(|(place, _)| place)
    }

    /// Whether one squad's losses can break another.
    pub(super) fn losses_spread(&self) -> bool {
        self.rules.has(Rule::ArmyRout)
            && (self.death_rate > 0.0 || self.rules.has(Rule::FledAreLosses))
    }

    pub(super) fn plays(&self, place: usize, squad: &Squad<'_>) -> bool {
        self.focus.is_none_or(|focus| focus == place)
            || squad.leader.is_some()
            || self.losses_spread()
    }

    /// The sources that act on a squad in a round, with their places.
    pub(super) fn acting(
        &self,
        place: usize,
        squad: &Squad<'_>,
        round: u32,
    ) -> impl Iterator<Item = (usize, &'a Source)> + Clone {
        self.sources
            .iter()
            .enumerate()
            .filter(move |(_, source)| source.is_on(round) && source.falls_on(place, squad))
    }

    pub(super) fn check_penalty(&self, place: usize, squad: &Squad<'_>, round: u32) -> i32 {
        self.acting(place, squad, round)
            .map(|(_, source)| i32::from(source.spell.check_penalty))
            .sum()
    }
}
