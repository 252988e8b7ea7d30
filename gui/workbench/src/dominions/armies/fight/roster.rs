//! Names the squads and units of a battle.

use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::group::Group;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::report::{Banner, Roster, Side, Soldier};
use itertools::Itertools;
use std::collections::HashMap;

/// Every squad and commander, in the kernel's order.
pub(super) fn groups(field: &CheckedField) -> impl Iterator<Item = (Banner, &Group)> {
    Side::BOTH.into_iter().flat_map(|side| {
        field.sides[side.index()].groups.iter().map(move |group| {
            let banner = Banner {
                name: group.name.clone(),
                side,
                is_commander: group.is_commander(),
                in_army: None,
            };
            (banner, group)
        })
    })
}

/// The price of all its units.
pub(super) fn gold(group: &Group) -> u64 {
    let kinds = group.troops.iter();
    kinds
        .map(|troop| u64::from(troop.count) * u64::from(troop.gold))
        .sum()
}

/// Every squad and unit of one of a scenario's battles.
pub(super) fn of(scenario: &DominionsScenario, field: &CheckedField) -> Roster {
    let mut roster = Roster::default();
    let (own, enemy): (Vec<_>, Vec<_>) =
        groups(field).partition(|(banner, _)| banner.side == Side::Own);
    for army in [own, enemy] {
        let first_unit = roster.units.len();
        for (index, (mut banner, group)) in army.into_iter().enumerate() {
            let spec = scenario.army_of(banner.side);
            banner.in_army = (index < spec.commanders.len() + spec.squads.len()).then_some(index);
            add_units(&mut roster, group);
            roster.squads.push(banner);
        }
        number_namesakes(&mut roster.units[first_unit..]);
    }
    roster
}

/// Adds the units of the squad that comes next.
fn add_units(roster: &mut Roster, group: &Group) {
    for (troop, unit) in group.troops.iter().zip(&group.units) {
        let has_own_name = !group.is_commander() && !troop.name.trim().is_empty();
        let soldier = Soldier {
            name: if has_own_name {
                &troop.name
            } else {
                &group.name
            }
            .clone(),
            squad: roster.squads.len(),
            size: unit.size(),
        };
        roster
            .units
            .extend(std::iter::repeat_n(soldier, troop.count as usize));
    }
}

fn number_namesakes(units: &mut [Soldier]) {
    let totals = units.iter().map(|unit| unit.name.clone()).counts();
    let mut seen: HashMap<String, usize> = HashMap::new();
    for unit in units.iter_mut().filter(|unit| totals[&unit.name] > 1) {
        let number = seen.entry(unit.name.clone()).or_default();
        *number += 1;
        unit.name += &format!(" #{number}");
    }
}
