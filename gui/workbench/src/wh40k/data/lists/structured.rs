//! BattleScribe and New Recruit rosters. Their numbers and costs are totals already.

use super::detachments::{self, Mentions};
use super::finder::Finder;
use super::fit::{Effort, Fitter};
use super::listed::{Form, Item, Listed};
use super::roster::{Roster, check_number_of_units};
use super::text::words::Counting;
use crate::base::{Outcome, Problem, names};
use crate::wh40k::data::bsdata::Library;
use crate::wh40k::data::datasheet::{self, InProfiles, Pick, Profile, WARLORD};
use crate::wh40k::data::tree::{Key, List, Node, edition_of};
use crate::wh40k::units::{Army, Detachment, Enhancement, Entry, Source, UnitCard};
use crate::wh40k::wording::Readings;

/// A unit or a setting, at the top of a force.
struct Selected<'a> {
    node: &'a Node,
    pick: Pick<'a>,
    catalogue: &'a str,
}

impl Selected<'_> {
    fn is_unit(&self) -> bool {
        matches!(self.node.get(Key::Type), "unit" | "model") || self.pick.has_unit_profile()
    }
}

pub(crate) fn from_tree(root: &Node, library: Option<&Library>) -> Outcome<Roster> {
    if root.list != List::Roster {
        return Err(Problem::new(
            "is a catalogue, not an army list; open it as a file",
        ));
    }
    let edition = edition_of(root);
    let mut selected = Vec::new();
    gather(root, &mut selected);
    let (units, settings): (Vec<_>, Vec<_>) = selected.into_iter().partition(Selected::is_unit);
    check_number_of_units(units.len())?;

    let first_force = root.all(List::Forces).next();
    let mut army = Army {
        name: root.name().to_owned(),
        faction: first_force
            .map_or("", |force| force.get(Key::CatalogueName))
            .to_owned(),
        notes: settings
            .iter()
            .filter_map(|setting| note(&setting.pick))
            .collect(),
        ..Army::default()
    };
    let readings = Readings::default();
    let mut finder = None;
    let effort = Effort::for_one_list();
    for unit in &units {
        if unit.pick.has_unit_profile() {
            army.units.push(with_own_stats(unit, &readings));
            continue;
        }
        // A unit that came without profiles is looked up like one in a text.
        let listed = listed(&unit.pick);
        let finder = finder.get_or_insert_with(|| Finder::new(library));
        let clues = [unit.catalogue.to_owned()];
        finder.choose_army(&clues, Some(edition), std::slice::from_ref(&listed));
        let fitter = Fitter {
            finder,
            counting: Counting::Totals,
            effort: &effort,
        };
        army.units.push(fitter.fit(&listed).0);
    }
    army.renumber();
    for (leader, unit) in units.iter().enumerate() {
        let index_of = |id: &str| units.iter().position(|other| other.node.get(Key::Id) == id);
        let bodyguard = unit
            .node
            .all(List::Associations)
            .find_map(|link| index_of(link.get(Key::To)));
        army.units[leader].leading = bodyguard.map(|bodyguard| army.units[bodyguard].number);
    }

    equip(&mut army, &settings, edition, library, &readings);

    let roster = Roster {
        army,
        edition,
        limit: limit(root),
        warnings: Vec::new(),
    };
    Ok(roster.checked(root.points().map(|points| points as u32).as_slice()))
}

/// Gives the army its detachments: its catalogue's if that is at hand, or else as the roster words them.
fn equip(
    army: &mut Army,
    settings: &[Selected<'_>],
    edition: u8,
    library: Option<&Library>,
    readings: &Readings,
) {
    let choices = settings
        .iter()
        .filter(|setting| setting.pick.name.starts_with("Detachment"));
    let chosen: Vec<&Pick<'_>> = choices.flat_map(|choice| &choice.pick.children).collect();
    let catalogue = library.and_then(|library| {
        Some(&library.catalogues()[library.find_army(&army.faction, Some(edition))?])
    });
    if let Some(catalogue) = catalogue.filter(|catalogue| catalogue.edition == edition) {
        for unit in army.units.iter_mut().map(|entry| &mut entry.unit) {
            if let Some(datasheet) = catalogue.units.iter().find(|own| own.name == unit.name) {
                datasheet::take_menus(unit, datasheet);
            }
        }
        let mentions = Mentions {
            others: chosen.iter().map(|pick| pick.name.to_string()).collect(),
            ..Mentions::default()
        };
        detachments::equip(army, &mentions, catalogue);
    }
    let is_found = |pick: &&&Pick<'_>| {
        let name = names::fold(&pick.name);
        (army.detachments.iter()).any(|own| name.contains(&names::fold(&own.name)))
    };
    let detachment = |pick: &&Pick<'_>| Detachment {
        name: pick.name.to_string(),
        rules: (pick.rule_texts.iter())
            .filter(|(name, _)| !datasheet::is_glossary(name))
            .map(|(name, text)| readings.rule(name, text, Source::Detachment))
            .collect(),
        ..Detachment::default()
    };
    // An enhancement may have led to the one that the catalogue calls otherwise.
    if army.detachments.len() < chosen.len() {
        let own = chosen.iter().filter(|pick| !is_found(pick)).map(detachment);
        army.set_detachments(army.detachments.iter().cloned().chain(own).collect());
    }
}

/// The selections of every force, nested ones too.
fn gather<'a>(holder: &'a Node, selected: &mut Vec<Selected<'a>>) {
    for force in holder.all(List::Forces) {
        let catalogue = force.get(Key::CatalogueName);
        selected.extend(force.all(List::Selections).map(|node| Selected {
            node,
            pick: pick(node),
            catalogue,
        }));
        gather(force, selected);
    }
}

fn pick(selection: &Node) -> Pick<'_> {
    let shown = |list| selection.all(list).filter(|info| !info.is(Key::Hidden));
    Pick {
        name: selection.name().into(),
        is_model: selection.get(Key::Type) == "model",
        count: selection.number(Key::Number).unwrap_or(1.0) as u32,
        points: selection.points().unwrap_or(0.0),
        profiles: shown(List::Profiles).map(Profile::new).collect(),
        rules: shown(List::Rules).map(|rule| rule.name().into()).collect(),
        rule_texts: shown(List::Rules)
            .map(|rule| (rule.name().into(), rule.get(Key::Description)))
            .collect(),
        keywords: selection.all(List::Categories).map(Node::name).collect(),
        in_profiles: InProfiles::WeaponStatsToo,
        children: selection.all(List::Selections).map(pick).collect(),
    }
}

fn note(setting: &Pick<'_>) -> Option<String> {
    let chosen = setting.children.first()?;
    Some(format!("{}: {}", setting.name, chosen.name))
}

fn limit(root: &Node) -> Option<u32> {
    let limit = root
        .all(List::CostLimits)
        .find(|cost| cost.name() == "pts")?
        .number(Key::Value)?;
    (limit > 0.0).then_some(limit as u32)
}

fn with_own_stats(selected: &Selected<'_>, readings: &Readings) -> Entry {
    let (mut unit, faults) = datasheet::card(&selected.pick, readings);
    let mut enhancements = Vec::new();
    gather_enhancements(selected.node, &mut enhancements);
    unit.wargear.retain(|gear| {
        enhancements
            .iter()
            .all(|enhancement| enhancement.name != gear.name)
    });
    let mut entry = Entry {
        stated_price: true,
        warlord: selected
            .pick
            .everything()
            .iter()
            .any(|pick| pick.name == WARLORD),
        enhancements,
        import_warnings: faults
            .iter()
            .map(|fault| format!("{}: {fault}.", unit.name))
            .collect(),
        unit: UnitCard {
            catalogue: selected.catalogue.to_owned(),
            ..unit
        },
        ..Entry::default()
    };
    entry.show_additions();
    entry
}

fn gather_enhancements(node: &Node, found: &mut Vec<Enhancement>) {
    for selection in node.all(List::Selections) {
        if selection.get(Key::Group).contains("Enhancement") {
            let points = selection.points().unwrap_or(0.0) as u32;
            found.push(Enhancement {
                name: selection.name().to_owned(),
                points,
            });
        }
        gather_enhancements(selection, found);
    }
}

fn listed(root: &Pick<'_>) -> Listed {
    Listed {
        name: root.name.to_string(),
        points: Some(root.price() as u32),
        count: root.is_model.then_some(root.count),
        items: root.children.iter().map(item).collect(),
        ..Listed::default()
    }
}

fn item(pick: &Pick<'_>) -> Item {
    Item {
        count: Some(pick.count),
        parts: pick.children.iter().map(item).collect(),
        ..Item::new(&pick.name, Form::Line, None)
    }
}
