//! What a tournament organiser would object to. These only ever warn.

use super::Army;
use crate::base::names;
use crate::report::format;
use crate::wh40k::units::{CheckedUnit, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::BattleSize;
use wargauge_kernel::attack::Edition;

const AGENTS: &str = "Agents of the Imperium";

impl UnitCard {
    /// Whether its datasheet lists the other as a bodyguard, by name or by keyword. The data has typos, so the match is loose.
    pub fn can_lead(&self, other: &Self) -> bool {
        let stand_ins = other
            .led_as
            .iter()
            .filter(|led_as| self.is(&led_as.by))
            .map(|led_as| &led_as.unit);
        let known_as: Vec<String> = stand_ins
            .chain([&other.name])
            .map(|name| names::singular(name))
            .collect();
        let has_keywords =
            |listed: &str| other.is(listed) || listed.split(' ').all(|word| other.is(word));
        self.leads.iter().any(|listed| {
            has_keywords(listed)
                || known_as.iter().any(|name| {
                    strsim::normalized_levenshtein(&names::singular(listed), name) > 0.88
                })
        })
    }
}

pub(super) fn warnings(army: &Army, limit: u32, edition: Edition) -> Vec<String> {
    let (size, units) = (BattleSize::of(limit), || {
        army.units.iter().map(|entry| &entry.unit)
    });
    let mut warnings = Vec::new();
    if let over @ 1.. = army.points().saturating_sub(limit.into()) {
        warnings.push(format!(
            "The army is {} over the battle size.",
            format::plural(over as usize, "point")
        ));
    }
    for unit in units().unique_by(|unit| &unit.name) {
        let copies = units().filter(|other| other.name == unit.name).count();
        match CheckedUnit::new(unit).map_or(u32::MAX, |fighter| {
            size.most_copies(&fighter.unit(), edition)
        }) {
            _ if unit.models.is_empty() => warnings.push(format!(
                "{} has no figures, so it is left out of every comparison.",
                unit.title("A unit")
            )),
            most if copies <= most as usize => {}
            1 => warnings.push(format!(
                "{} is an Epic Hero, so an army can have only one.",
                unit.name
            )),
            most => warnings.push(format!(
                "There are {copies} units of {}; the most allowed is {most}.",
                unit.name
            )),
        }
    }
    for (index, leader) in units().enumerate() {
        let bodyguard = army
            .bodyguard_of(index)
            .map(|place| &army.units[place].unit);
        if let Some(bodyguard) = bodyguard.filter(|bodyguard| {
            !leader.models.is_empty() && !bodyguard.models.is_empty() && !leader.can_lead(bodyguard)
        }) {
            warnings.push(format!(
                "The datasheet of {} does not say that it can lead {}.",
                leader.name, bodyguard.name
            ));
        }
    }
    warnings.extend(assigned_agents(&units().collect::<Vec<_>>(), size));
    warnings
}

fn assigned_agents(units: &[&UnitCard], size: BattleSize) -> Vec<String> {
    let (agents, hosts): (Vec<&UnitCard>, Vec<&UnitCard>) = units
        .iter()
        .filter(|unit| !unit.faction.is_empty())
        .partition(|unit| unit.is(AGENTS));
    if agents.is_empty() || hosts.is_empty() {
        return Vec::new();
    }
    let outsider = hosts.iter().find(|unit| !unit.is("Imperium")).map(|unit| {
        format!(
            "{AGENTS} can only join an all-Imperium army, and {} is not Imperium.",
            unit.name
        )
    });
    let over = size.agent_allowances().filter_map(|(keyword, most)| {
        let count = agents.iter().filter(|unit| unit.is(keyword)).count();
        (count > most as usize).then(|| {
            format!(
                "Assigned Agents allows {} at this battle size, and there are {count}.",
                format::plural(most as usize, &format!("{keyword} unit"))
            )
        })
    });
    outsider.into_iter().chain(over).collect()
}
