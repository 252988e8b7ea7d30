//! A checked army, and what falls on it.

use super::{Rules, Source, Squad, Switch};
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::index_set::IndexSet;
use crate::{Cause, Error};

const UNFIT_RATE: Error = Error::OutOfRange {
    what: "a casualty rate",
    min: 0,
    max: 1,
};

const fn is_chance(number: f64) -> bool {
    number >= 0.0 && number <= 1.0
}

/// An army under spells for rounds 0 to 100. It can be built in a `const`.
///
/// Troops rout once no commander is left who can lead them. An army with no commander at all is
/// taken to have one out of harm's way.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::*;
///
/// let rules = Rules::full(Game::Dom6);
/// let captain = [Unit::new(1, 12, 3)];
/// let army = [Squad::commander(&captain, Leader::new(50))];
/// let terror = [Source::known(Known::Terror, rules, 3)?.aimed_at(0)];
/// let mut curves = [None];
/// Battle::new(rules, &army, &terror)?.exact_routs(&mut curves)?;
/// assert!(curves[0].as_ref().is_some_and(|curve| curve.routed()[10] > 0.5));
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battle<'a> {
    pub(super) rules: Rules,
    pub(super) squads: &'a [Squad<'a>],
    pub(super) sources: &'a [Source],
    pub(super) is_at_home: bool,
    pub(super) has_dominion: bool,
    pub(super) death_rate: f64,
    pub(super) wound_rate: f64,
    pub(super) commander_death_rate: f64,
    pub(super) casters: Option<&'a Self>,
    pub(super) focus: Option<usize>,
    pub(super) units: usize,
}

impl<'a> Battle<'a> {
    /// The most squads and commanders together.
    pub const MAX_SQUADS: usize = 200;
    /// The most sources.
    pub const MAX_SOURCES: usize = IndexSet::CAPACITY;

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
            commander_death_rate: 0.0,
            casters: None,
            focus: None,
            units,
        })
    }

    builders! {
        /// Sets whether the army fights in its home province.
        with_home_province(is_at_home: bool),
        /// Sets whether the army fights in friendly dominion.
        with_friendly_dominion(has_dominion: bool),
    }

    /// Sets the chance in each round that a unit falls, and that one who does not is wounded.
    /// Commanders stand back, and are spared both.
    ///
    /// # Errors
    /// If a chance is not from 0 to 1.
    pub const fn with_casualties(self, death_rate: f64, wound_rate: f64) -> Result<Self, Error> {
        if !is_chance(death_rate) || !is_chance(wound_rate) {
            return Err(UNFIT_RATE);
        }
        Ok(Self {
            death_rate,
            wound_rate,
            ..self
        })
    }

    /// Sets the chance in each round that a commander falls.
    ///
    /// # Errors
    /// If it is not from 0 to 1.
    pub const fn with_commander_deaths(self, commander_death_rate: f64) -> Result<Self, Error> {
        if !is_chance(commander_death_rate) {
            return Err(UNFIT_RATE);
        }
        Ok(Self {
            commander_death_rate,
            ..self
        })
    }

    /// Plays the casters' own army beside this one, under whatever strikes that side. A source that
    /// is [cast by](Source::cast_by) one of its commanders ends on both sides with the round in which
    /// he falls or runs, or his army routs: all of its troops have gone, or all of its commanders.
    /// In a replay, its squads take the indices after this army's.
    ///
    /// # Errors
    /// If a source's caster is no commander of that army, or that army has casters of its own.
    pub fn with_casters(self, casters: &'a Self) -> Result<Self, Error> {
        if casters.casters.is_some() {
            return Err(Cause::NestedCasters.error());
        }
        let is_commander = |index: usize| {
            let squad = casters.squads.get(index);
            squad.is_some_and(|squad| squad.leader.is_some())
        };
        let mut sources = self.sources.iter().chain(casters.sources);
        if !sources.all(|source| source.caster.is_none_or(is_commander)) {
            return Err(Cause::UnknownCaster.error());
        }
        Ok(Self {
            casters: Some(casters),
            ..self
        })
    }

    /// Saves time where only this squad's fate is wanted: squads that cannot affect it are left untouched.
    ///
    /// # Errors
    /// If there is no squad at this index.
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

    getters! {
        /// The game and its rules.
        rules: Rules,
        /// The squads and commanders.
        squads: &'a [Squad<'a>],
        /// What falls on the army.
        sources: &'a [Source],
        /// The chance in each round that a unit falls.
        death_rate: f64,
        /// The chance in each round that a unit who does not fall is wounded.
        wound_rate: f64,
        /// The index of the only squad whose fate is wanted.
        focus: Option<usize>,
    }

    /// Whether the army fights in its home province.
    pub const fn is_in_home_province(&self) -> bool {
        self.is_at_home
    }

    /// Whether the army fights in friendly dominion.
    pub const fn has_friendly_dominion(&self) -> bool {
        self.has_dominion
    }

    /// How many [`Member`](super::Member) slots it needs.
    pub const fn members_needed(&self) -> usize {
        match self.casters {
            Some(casters) => self.units + casters.units,
            None => self.units,
        }
    }

    /// How many [`Company`](super::Company) slots it needs: one for each squad and commander, on both sides.
    pub const fn companies_needed(&self) -> usize {
        match self.casters {
            Some(casters) => self.squads.len() + casters.squads.len(),
            None => self.squads.len(),
        }
    }

    /// Whether what happens to one squad can change what happens to another, leadership aside.
    pub fn are_fates_linked(&self) -> bool {
        let has_losses = self.death_rate + self.commander_death_rate > 0.0
            || self.rules.has(Switch::FledAreLosses)
            || self.sources.iter().any(|source| source.damage().is_some());
        (self.rules.has(Switch::ArmyRout) && has_losses)
            || self.sources.iter().any(Source::is_aimed_anywhere)
    }

    pub(super) fn plays(&self, index: usize, squad: &Squad<'_>) -> bool {
        self.focus.is_none_or(|focus| focus == index)
            || squad.leader.is_some()
            || self.are_fates_linked()
    }

    /// The whole army's hit points, in quarters, against which its losses are held.
    #[inline]
    pub(super) fn weight(&self) -> u64 {
        let mut weight = 0;
        for squad in self.squads {
            for unit in squad.units {
                weight += u64::from(unit.count) * unit.weight(self.rules);
            }
        }
        weight
    }

    /// Whether a source ends when the casters' whole army routs.
    pub(super) fn ends_with_army(&self, source: &Source) -> bool {
        self.rules.has(Switch::EnchantmentsEnd) && source.squares().is_none()
    }

    /// The sources at some indices, with those indices.
    pub(super) fn sources_at(
        &self,
        indices: IndexSet,
    ) -> impl Iterator<Item = (usize, &'a Source)> {
        let sources = self.sources;
        indices
            .iter()
            .filter_map(move |index| Some((index, sources.get(index)?)))
    }

    /// What these sources take off a squad's check.
    pub(super) fn check_penalty(&self, acting: IndexSet) -> i32 {
        self.sources_at(acting)
            .map(|(_, source)| i32::from(source.check_penalty))
            .sum()
    }
}
