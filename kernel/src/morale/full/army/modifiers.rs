//! What changes a unit's morale before any fear does.

use crate::keyed::keyed_enum;
use crate::morale::Game;
use crate::morale::full::{Battle, Rules, Squad, Switch, Trait, Unit};

keyed_enum! {
    /// A reason for which a unit's morale differs from the one on its card.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Modifier {
        /// The tier of its commander's leadership.
        Leadership = "leadership",
        /// Its commander leads more squads than that tier allows.
        ExtraSquads = "extra-squads",
        /// An inspirational commander.
        Inspirational = "inspirational",
        /// A taskmaster, for slaves.
        Taskmaster = "taskmaster",
        /// A beastmaster, for animals.
        Beastmaster = "beastmaster",
        /// The squad's best standard, until it dies or runs.
        Standard = "standard",
        /// Fighting in the home province.
        HomeProvince = "home-province",
        /// Fighting in friendly dominion.
        FriendlyDominion = "friendly-dominion",
        /// A blessing.
        Blessed = "blessed",
        /// A skirmish or sparse line.
        Skirmish = "skirmish",
        /// Sharing a squad with the undead or demons.
        UnholyCompany = "unholy-company",
        /// Starvation.
        Starving = "starving",
        /// The squad's own bonus.
        Other = "other",
    }
}

/// From 0 for a poor leader to 4 for the best.
fn tier(rules: Rules, leadership: u16) -> i32 {
    let steps: [u32; 5] = match rules.game {
        Game::Dom6 => [10, 50, 100, 150, 200],
        Game::Dom5 => [10, 40, 80, 120, 160],
    };
    let mut tier = 0;
    for [below, step] in steps.array_windows() {
        let threshold = if rules.has(Switch::NearestTier) {
            (below + step) / 2
        } else {
            *step
        };
        if u32::from(leadership) >= threshold {
            tier += 1;
        }
    }
    tier
}

fn only_if(applies: bool, amount: i32) -> i32 {
    if applies { amount } else { 0 }
}

impl Battle<'_> {
    /// The modifiers that are not 0, for one kind of unit in the squad at this index in the army.
    pub fn modifiers(&self, squad: usize, unit: &Unit) -> impl Iterator<Item = (Modifier, i32)> {
        let squad = self.squads.get(squad);
        let of_commander = squad.and_then(|squad| self.commander_modifiers(squad, unit));
        let others = squad.map(|squad| self.other_modifiers(squad, unit));
        of_commander
            .into_iter()
            .flatten()
            .chain(others.into_iter().flatten())
            .filter(|&(_, amount)| amount != 0)
    }

    fn commander_modifiers(&self, squad: &Squad<'_>, unit: &Unit) -> Option<[(Modifier, i32); 5]> {
        let leader = self.squads.get(squad.commander?)?.leader?;
        let tier = tier(self.rules, leader.leadership);
        let led = self
            .squads
            .iter()
            .filter(|other| other.commander == squad.commander);
        let extra_squads = (led.count() as i32 - (tier + 1)).max(0);
        let has_limit = self.rules.game == Game::Dom5 || !self.rules.has(Switch::NoSquadLimit);
        let taskmaster = only_if(unit.is(Trait::Slave), leader.taskmaster.into());
        let beastmaster = only_if(unit.is(Trait::Animal), leader.beastmaster.into());
        Some([
            (Modifier::Leadership, tier - 1),
            (Modifier::ExtraSquads, only_if(has_limit, -extra_squads)),
            (Modifier::Inspirational, leader.inspirational.into()),
            (Modifier::Taskmaster, taskmaster),
            (Modifier::Beastmaster, beastmaster),
        ])
    }

    fn other_modifiers(&self, squad: &Squad<'_>, unit: &Unit) -> [(Modifier, i32); 8] {
        let is_loose =
            squad.skirmishes || squad.units.iter().any(|unit| unit.is(Trait::Undisciplined));
        let minds_skirmish = is_loose && squad.leader.is_none() && !unit.is(Trait::Skirmisher);
        let minds_company = !unit.is_unholy() && squad.units.iter().any(Unit::is_unholy);
        [
            (Modifier::Standard, best_standard(squad.units.iter()).into()),
            (Modifier::HomeProvince, only_if(self.is_at_home, 1)),
            (Modifier::FriendlyDominion, only_if(self.has_dominion, 1)),
            (Modifier::Blessed, only_if(unit.is(Trait::Blessed), 1)),
            (Modifier::Skirmish, only_if(minds_skirmish, -1)),
            (Modifier::UnholyCompany, only_if(minds_company, -1)),
            (Modifier::Starving, only_if(unit.is(Trait::Starving), -4)),
            (Modifier::Other, squad.bonus.into()),
        ]
    }

    /// The morale with which one kind of unit in a squad starts the battle.
    pub fn starting_morale(&self, squad: usize, unit: &Unit) -> i32 {
        unit.morale
            .saturating_add(self.modifiers(squad, unit).map(|(_, amount)| amount).sum())
    }
}

pub(crate) fn best_standard<'u>(units: impl Iterator<Item = &'u Unit>) -> i8 {
    units
        .map(|unit| unit.standard)
        .filter(|&standard| standard != 0)
        .max()
        .unwrap_or(0)
}
