//! Scenarios of kind `army`: a Warhammer 40,000 list, and another to set it against.

mod caption;
mod copies;
mod datasheet;
mod legality;
mod matchup;
mod muster;
mod objections;
mod overview;

use crate::base::Outcome;
use crate::base::limits::{counted, each};
use crate::question::{Question, Work, is_default, views};
use crate::report::{Caption, Report};
use crate::wh40k::attack::AttackScenario;
use crate::wh40k::data::Roster;
use crate::wh40k::units::{Army, BuiltIn, CheckedUnit, Phase};
pub use datasheet::datasheet_tables;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Two armies, each with its own stats, so that the file opens whole without any catalogue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct ArmyScenario {
    /// Whose core rules apply: 11 or 10.
    #[serde(default = "crate::wh40k::units::newest_edition")]
    pub edition: u8,
    /// The points limit.
    #[serde(default = "strike_force")]
    pub battle_size: u32,
    /// The attacks that the match-up counts. With none, each unit's better phase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<Phase>,
    /// The player's army.
    pub army: Army,
    /// The army to compare it with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemy: Army,
    /// The army that the overview is of. It follows the window, and is not saved.
    #[serde(skip)]
    pub shown: Side,
}

/// One of the two armies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player's.
    #[default]
    Own,
    /// The enemy.
    Enemy,
}

fn strike_force() -> u32 {
    2000
}

views! {
    /// The ways to look at two armies.
    pub enum ArmyView {
        Datasheets { key: "datasheets", title: "Datasheet" },
        List { key: "list", title: "List" },
        Matchup { key: "matchup", title: "Against the enemy" },
        Threats { key: "threats", title: "Enemy against me" },
    }
}

impl Question for ArmyScenario {
    type View = ArmyView;
    type Cache = ();

    fn answer(&self, view: ArmyView, _: &(), work: &Work) -> Outcome<Report> {
        for (key, army) in [("army.units", &self.army), ("enemy.units", &self.enemy)] {
            counted(key, &army.units, 0..=300)?;
            each(key, &army.units, |entry| {
                CheckedUnit::new(&entry.unit)
                    .and_then(|unit| unit.with_rules(&BuiltIn::default()).map(drop))
                    .map_err(|problem| problem.inside("unit"))
            })?;
        }
        match view {
            ArmyView::Matchup => matchup::report(self, &self.army, &self.enemy, work),
            ArmyView::Threats => matchup::report(self, &self.enemy, &self.army, work),
            ArmyView::Datasheets => overview::headline(self),
            ArmyView::List => overview::list(self),
        }
    }

    fn caption(&self, view: ArmyView, _: &Report) -> Caption {
        caption::of(self, view)
    }
}

impl ArmyScenario {
    /// The army on one side.
    pub fn side(&self, side: Side) -> &Army {
        match side {
            Side::Own => &self.army,
            Side::Enemy => &self.enemy,
        }
    }

    /// The army on one side, to edit.
    pub fn side_mut(&mut self, side: Side) -> &mut Army {
        match side {
            Side::Own => &mut self.army,
            Side::Enemy => &mut self.enemy,
        }
    }

    /// The attack behind a cell of a view's grid, by its row and column.
    pub fn attack_at(&self, view: ArmyView, cell: [usize; 2]) -> Outcome<Option<AttackScenario>> {
        match view {
            ArmyView::Matchup => matchup::attack_at(self, &self.army, &self.enemy, cell),
            ArmyView::Threats => matchup::attack_at(self, &self.enemy, &self.army, cell),
            ArmyView::Datasheets | ArmyView::List => Ok(None),
        }
    }

    /// Puts an imported list on one side. What the import had to say stays with it.
    pub fn take(&mut self, roster: Roster, side: Side) {
        if let (Side::Own, Some(limit)) = (side, roster.limit) {
            self.battle_size = limit;
        }
        *self.side_mut(side) = Army {
            edition: Some(roster.edition),
            import_warnings: roster.warnings,
            ..roster.army
        };
    }
}
