//! What changes a unit's morale before any fear does.

use super::{Battle, Leader, Rule, Rules, Squad, Trait, Unit};
use crate::morale::Game;

/// A reason for which a unit's morale differs from the figure on its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Modifier {
    /// The tier of its commander's leadership.
    Leadership,
    /// Its commander leads more squads than that tier allows.
    ExtraSquads,
    /// An inspirational commander.
    Inspirational,
    /// A taskmaster, for slaves.
    Taskmaster,
    /// A beastmaster, for animals.
    Beastmaster,
    /// The squad's best standard, until it dies or runs.
    Standard,
    /// Fighting in the home province.
    HomeProvince,
    /// Fighting in friendly dominion.
    FriendlyDominion,
    /// A blessing.
    Blessed,
    /// A skirmish or sparse line.
    Skirmish,
    /// Sharing a squad with the undead or demons.
    UnholyCompany,
    /// Starvation.
    Starving,
    /// The squad's own bonus.
    Other,
}

/// From 0 for a poor leader to 4 for the best.
fn tier(rules: Rules, leadership: u16) -> i32 {
    let steps: [u32; 5] = if rules.game == Game::Dom6 {
        [10, 50, 100, 150, 200]
    } else {
        [10, 40, 80, 120, 160]
    };
    let reaches = |&[below, step]: &[u32; 2]| {
        2 * u32::from(leadership)
            >= step
                + if rules.has(Rule::NearestTier) {
                    below
                } else {
                    step
                }
    };
    steps.array_windows().filter(|pair| reaches(pair)).count() as i32
}

impl Battle<'_> {
    /// The modifiers that are not 0, for one kind of unit in the squad at this place in the army.
    pub fn modifiers(&self, squad: usize, unit: &Unit) -> impl Iterator<Item = (Modifier, i32)> {
        let modifiers = self
            .squads
            .get(squad)
            .map(|squad| self.all_modifiers(squad, unit));
        modifiers
            .into_iter()
            .flatten()
            .filter(|&(_, amount)| amount != 0)
    }

    fn all_modifiers(&self, squad: &Squad<'_>, unit: &Unit) -> [(Modifier, i32); 13] {
        let leader = squad
            .commander
            .and_then(|commander| self.squads.get(commander)?.leader);
        let of_leader = |amount: &dyn Fn(Leader) -> i32| leader.map_or(0, amount);
        let when = |applies: bool, amount: i32| if applies { amount } else { 0 };
        let led = self
            .squads
            .iter()
            .filter(|other| other.commander == squad.commander)
            .count() as i32;
        let has_limit = self.rules.game == Game::Dom5 || !self.rules.has(Rule::NoSquadLimit);
        let is_loose =
            squad.skirmishes || squad.units.iter().any(|unit| unit.is(Trait::Undisciplined));
        [
            (
                Modifier::Leadership,
                of_leader(&|leader| tier(self.rules, leader.leadership) - 1),
            ),
            (
                Modifier::ExtraSquads,
                of_leader(&|leader| {
                    when(
                        has_limit,
                        (tier(self.rules, leader.leadership) + 1 - led).min(0),
                    )
                }),
            ),
            (
                Modifier::Inspirational,
                of_leader(&|leader| leader.inspirational.into()),
            ),
            (
                Modifier::Taskmaster,
                of_leader(&|leader| when(unit.is(Trait::Slave), leader.taskmaster.into())),
            ),
            (
                Modifier::Beastmaster,
                of_leader(&|leader| when(unit.is(Trait::Animal), leader.beastmaster.into())),
            ),
            (Modifier::Standard, best_standard(squad.units.iter()).into()),
            (Modifier::HomeProvince, self.is_at_home.into()),
            (Modifier::FriendlyDominion, self.has_dominion.into()),
            (Modifier::Blessed, unit.is(Trait::Blessed).into()),
            (
                Modifier::Skirmish,
                when(
                    is_loose && squad.leader.is_none() && !unit.is(Trait::Skirmisher),
                    -1,
                ),
            ),
            (
                Modifier::UnholyCompany,
                when(
                    !unit.is_unholy() && squad.units.iter().any(Unit::is_unholy),
                    -1,
                ),
            ),
            (Modifier::Starving, when(unit.is(Trait::Starving), -4)),
            (Modifier::Other, squad.bonus.into()),
        ]
    }

    /// The morale with which one kind of unit in a squad starts the battle.
    pub fn starting_morale(&self, squad: usize, unit: &Unit) -> i32 {
        unit.morale
            .saturating_add(self.modifiers(squad, unit).map(|(_, amount)| amount).sum())
    }
}

pub(super) fn best_standard<'u>(units: impl Iterator<Item = &'u Unit>) -> i8 {
    units
        .map(|unit| unit.standard)
        .filter(|&standard| standard != 0)
        .max()
        .unwrap_or(0)
}
