//! The morale with which each unit starts, and why.

use super::setup::Setup;
use super::{Army, DominionsScenario};
use crate::base::Outcome;
use crate::report::{Cell, Report, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Modifier;

/// One kind of unit in one squad, or a commander.
pub struct Mustered {
    /// The place of its squad among the army's [names](Army::names).
    pub group: usize,
    /// Its morale with every modifier.
    pub morale: i32,
    /// How that comes about, in words.
    pub reasons: String,
    name: String,
    count: u32,
    per_square: u32,
    modifiers: Vec<(Modifier, i32)>,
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
        _ => "other",
    }
}

fn muster(setup: &Setup, game: Game) -> Outcome<Vec<Mustered>> {
    setup.with_battle(|battle| {
        let mut all = Vec::new();
        for (place, group) in setup.groups.iter().enumerate() {
            for (troop, unit) in group.troops.iter().zip(&group.units) {
                let modifiers: Vec<(Modifier, i32)> = battle.modifiers(place, unit).collect();
                let words = modifiers
                    .iter()
                    .map(|&(modifier, amount)| format!("{amount:+} {}", title(modifier)));
                let fearless = unit
                    .is_fearless(setup.rules)
                    .then(|| "never fails a check".to_owned());
                all.push(Mustered {
                    group: place,
                    morale: battle.starting_morale(place, unit),
                    reasons: [format!("{} base", troop.morale)]
                        .into_iter()
                        .chain(words)
                        .chain(fearless)
                        .join(", "),
                    name: troop.name.clone(),
                    count: troop.count,
                    per_square: unit.per_square(game),
                    modifiers,
                });
            }
        }
        Ok(all)
    })
}

impl DominionsScenario {
    /// Every kind of unit in an army, commanders first. It is empty if the army is at fault.
    pub fn muster(&self, army: &Army) -> Vec<Mustered> {
        Setup::new(self, army, self.kernel_rules(), "army")
            .and_then(|setup| muster(&setup, self.rules))
            .unwrap_or_default()
    }
}

pub(super) fn report(scenario: &DominionsScenario, setup: &Setup) -> Outcome<Report> {
    let all = muster(setup, scenario.rules)?;
    let squad = |unit: &Mustered| &setup.groups[unit.group].name;
    let row = |unit: &Mustered| {
        let counts = [
            unit.count.into(),
            unit.per_square.into(),
            unit.morale.into(),
        ]
        .map(Cell::Count);
        let is_named_alike = unit.name.is_empty() || squad(unit).starts_with(&unit.name);
        let name = if is_named_alike {
            squad(unit).clone()
        } else {
            format!("{} ({})", unit.name, squad(unit))
        };
        [Cell::Text(name)]
            .into_iter()
            .chain(counts)
            .chain([Cell::text(&unit.reasons)])
            .collect()
    };
    let entry = |unit: &Mustered| {
        let modifiers: Value = unit
            .modifiers
            .iter()
            .map(|(modifier, amount)| json!({ "modifier": modifier, "amount": amount }))
            .collect();
        json!({ "squad": squad(unit), "name": unit.name, "count": unit.count, "per_square": unit.per_square, "morale": unit.morale, "modifiers": modifiers })
    };
    let weakest = all
        .iter()
        .min_by_key(|unit| unit.morale)
        .map(|unit| format!(" The lowest morale is {}, in {}.", unit.morale, squad(unit)));
    Ok(Report {
        verdict: format!(
            "The army has {}.{}",
            format::plural(setup.units() as usize, "unit"),
            weakest.unwrap_or_default()
        ),
        method: "Morale at the start of the battle, before any fear or prayer.".to_owned(),
        tables: vec![Table::new(
            "",
            ["Unit", "Count", "Per square", "Morale", "Made of"],
            all.iter().map(row),
        )],
        json: json!({ "units": all.iter().map(entry).collect::<Value>() }),
        ..Report::default()
    })
}
