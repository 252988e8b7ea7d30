//! BattleScribe and New Recruit rosters. Their numbers and costs are totals already.

use super::lookup::{Finder, Listed, ListedItem};
use super::{Roster, refuse_too_many};
use crate::base::{Outcome, Problem};
use crate::wh40k::data::Library;
use crate::wh40k::data::datasheet::{self, Pick, Profile};
use crate::wh40k::data::tree::{Key, List, Node, edition_of};
use crate::wh40k::units::{Army, UnitCard};

pub(crate) fn from_tree(root: &Node, library: Option<&Library>) -> Outcome<Roster> {
    if root.list != List::Roster {
        return Err(Problem::new(
            "is a catalogue, not an army list; open it as a file",
        ));
    }
    let (forces, edition) = (forces(root), edition_of(root.get(Key::System)));
    let selections = forces.iter().flat_map(|force| {
        force
            .all(List::Selections)
            .map(move |selection| (*force, selection, pick(selection)))
    });
    let (units, settings): (Vec<_>, Vec<_>) = selections.partition(|(_, node, pick)| {
        matches!(node.get(Key::Type), "unit" | "model") || pick.has_unit_profile()
    });
    refuse_too_many(units.len())?;

    let faction = forces
        .first()
        .map_or("", |force| force.get(Key::CatalogueName))
        .to_owned();
    let setting = |(_, _, pick): &(_, _, Pick<'_>)| {
        pick.children
            .first()
            .map(|choice| format!("{}: {}", pick.name, choice.name))
    };
    let mut army = Army {
        name: root.name().to_owned(),
        faction,
        notes: settings.iter().filter_map(setting).collect(),
        ..Army::default()
    };
    let mut warnings = Vec::new();
    for (force, _, pick) in &units {
        let catalogue = force.get(Key::CatalogueName).to_owned();
        if pick.has_unit_profile() {
            let (unit, faults) = datasheet::card(pick);
            warnings.extend(
                faults
                    .into_iter()
                    .map(|fault| format!("{}: {fault}.", unit.name)),
            );
            army.add_listed(UnitCard { catalogue, ..unit });
        } else {
            let listed = listed(pick);
            army.add_listed(
                Finder::new(
                    library,
                    &[catalogue],
                    Some(edition),
                    std::slice::from_ref(&listed),
                )
                .card(&listed, &mut warnings)
                .0,
            );
        }
    }
    for (leader, (_, node, _)) in units.iter().enumerate() {
        let bodyguard = node.all(List::Associations).find_map(|link| {
            units
                .iter()
                .position(|(_, other, _)| other.get(Key::Id) == link.get(Key::To))
        });
        army.units[leader].leading = bodyguard.map(|bodyguard| army.units[bodyguard].number);
    }
    let limit = root
        .all(List::CostLimits)
        .find(|cost| cost.name() == "pts")
        .and_then(|cost| cost.number(Key::Value))
        .filter(|&limit| limit > 0.0);
    Roster {
        army,
        edition,
        limit: limit.map(|limit| limit as u32),
        warnings,
    }
    .checked(root.points().map(|points| points as u32))
}

fn forces(holder: &Node) -> Vec<&Node> {
    holder
        .all(List::Forces)
        .flat_map(|force| [force].into_iter().chain(forces(force)))
        .collect()
}

fn pick(selection: &Node) -> Pick<'_> {
    Pick {
        name: selection.name().into(),
        is_model: selection.get(Key::Type) == "model",
        count: selection.number(Key::Number).unwrap_or(1.0) as u32,
        points: selection.points().unwrap_or(0.0),
        profiles: selection
            .all(List::Profiles)
            .filter(|profile| !profile.is(Key::Hidden))
            .map(Profile::new)
            .collect(),
        rules: selection
            .all(List::Rules)
            .filter(|rule| !rule.is(Key::Hidden))
            .map(|rule| rule.name().into())
            .collect(),
        keywords: selection.all(List::Categories).map(Node::name).collect(),
        children: selection.all(List::Selections).map(pick).collect(),
    }
}

/// A unit that came without profiles is looked up like one in a text.
fn listed(root: &Pick<'_>) -> Listed {
    let all = root.everything();
    let items = all
        .iter()
        .skip(1)
        .filter(|pick| pick.is_model || pick.children.is_empty());
    Listed {
        name: root.name.to_string(),
        points: all.iter().map(|pick| pick.points).sum::<f64>() as u32,
        items: items
            .map(|pick| ListedItem {
                name: pick.name.to_string(),
                count: pick.count,
                is_model: pick.is_model,
                line: None,
            })
            .collect(),
        ..Listed::default()
    }
}
