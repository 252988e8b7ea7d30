//! The morale with which each unit starts, and why.

use crate::base::Outcome;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::report::{self, Cell, Report, Table, format};
use serde::Serialize;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Modifier;

#[derive(Serialize)]
struct MoraleResult<'a> {
    units: &'a [StartingMorale],
}

/// The morale of a commander, or of one kind of unit in one squad.
#[derive(Serialize)]
pub struct StartingMorale {
    /// The index of its squad among the army's [names](Army::names).
    #[serde(skip)]
    pub group: usize,
    squad: String,
    name: String,
    count: u32,
    per_square: u32,
    /// Its morale with every modifier.
    pub morale: i32,
    modifiers: Vec<AppliedModifier>,
    #[serde(skip)]
    base: i32,
    #[serde(skip)]
    is_fearless: bool,
}

#[derive(Serialize)]
struct AppliedModifier {
    modifier: Modifier,
    amount: i32,
}

impl StartingMorale {
    /// Whether there is nothing to it but the unit's own morale.
    pub fn is_plain(&self) -> bool {
        self.modifiers.is_empty() && !self.is_fearless
    }

    /// How it comes about, in words.
    pub fn reasons(&self) -> String {
        let mut reasons = vec![format!("{} base", self.base)];
        for applied in &self.modifiers {
            reasons.push(format!("{:+} {}", applied.amount, title(applied.modifier)));
        }
        if self.is_fearless {
            reasons.push("never fails a check".to_owned());
        }
        reasons.join(", ")
    }

    fn row(&self) -> Vec<Cell> {
        let label = if self.squad.starts_with(&self.name) {
            self.squad.clone()
        } else {
            format!("{} ({})", self.name, self.squad)
        };
        vec![
            Cell::Text(label),
            Cell::Count(self.count.into()),
            Cell::Count(self.per_square.into()),
            Cell::Count(self.morale.into()),
            Cell::Text(self.reasons()),
        ]
    }
}

fn title(modifier: Modifier) -> &'static str {
    match modifier {
        Modifier::Leadership => "leadership",
        Modifier::ExtraSquads => "too many squads",
        Modifier::Inspirational => "inspirational",
        Modifier::Taskmaster => "taskmaster",
        Modifier::Beastmaster => "beastmaster",
        Modifier::Standard => "standard",
        Modifier::HomeProvince => "home province",
        Modifier::FriendlyDominion => "dominion",
        Modifier::Blessed => "blessed",
        Modifier::Skirmish => "skirmishing",
        Modifier::UnholyCompany => "beside undead or demons",
        Modifier::Starving => "starving",
        Modifier::Other => "other",
    }
}

impl DominionsScenario {
    /// Every kind of unit in an army, commanders first. It is empty if the army is at fault.
    pub fn starting_morale(&self, army: &Army) -> Vec<StartingMorale> {
        CheckedBattle::new(self, army, self.kernel_rules(), "army")
            .and_then(|battle| of_every_unit(&battle, self.rules))
            .unwrap_or_default()
    }
}

fn of_every_unit(battle: &CheckedBattle, game: Game) -> Outcome<Vec<StartingMorale>> {
    battle.with_kernel(|kernel| {
        let mut all = Vec::new();
        for (index, group) in battle.groups.iter().enumerate() {
            for (troop, unit) in group.troops.iter().zip(&group.units) {
                let modifiers = kernel
                    .modifiers(index, unit)
                    .map(|(modifier, amount)| AppliedModifier { modifier, amount });
                all.push(StartingMorale {
                    group: index,
                    squad: group.name.clone(),
                    name: troop.name.clone(),
                    count: troop.count,
                    per_square: unit.per_square(game),
                    morale: kernel.starting_morale(index, unit),
                    modifiers: modifiers.collect(),
                    base: unit.morale(),
                    is_fearless: unit.is_fearless(battle.rules),
                });
            }
        }
        Ok(all)
    })
}

pub(crate) fn report(scenario: &DominionsScenario, battle: &CheckedBattle) -> Outcome<Report> {
    let units = of_every_unit(battle, scenario.rules)?;
    let mut verdict = format!(
        "The army has {}.",
        format::plural(battle.size() as usize, "unit")
    );
    if let Some(weakest) = units.iter().min_by_key(|unit| unit.morale) {
        verdict += &format!(
            " The lowest morale is {}, in {}.",
            weakest.morale, weakest.squad
        );
    }
    let columns = ["Unit", "Count", "Per square", "Morale", "Made of"];
    Ok(Report {
        verdict,
        method: "Morale at the start of the battle, before any fear or prayer.".to_owned(),
        tables: vec![Table::new(
            "",
            columns,
            units.iter().map(StartingMorale::row),
        )],
        json: report::to_json(&MoraleResult { units: &units }),
        ..Report::default()
    })
}
