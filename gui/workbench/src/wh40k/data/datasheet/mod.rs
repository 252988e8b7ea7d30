//! Turns what was picked for a unit, in a catalogue or a roster, into its card.

mod arming;
mod choices;
mod loadout_rules;
mod models;
mod pick;
mod rules;
mod unworded;
pub(crate) mod weapon;

pub(crate) use choices::take_menus;
pub(crate) use models::stats;
pub(crate) use pick::{InProfiles, Pick, Profile};
pub(crate) use unworded::{doubt_if_it_only_points, only_points};

use crate::base::names;
use crate::wh40k::units::{Gear, UnitCard, is_core_ability};
use crate::wh40k::wording::Readings;
use arming::Carried;
use choices::Choosers;
use itertools::Itertools;
use loadout_rules::Armed;
use wargauge_kernel::attack::Effect;

pub(crate) const WARLORD: &str = "Warlord";

/// The card of a unit, and a line for each thing in it that could not be read.
pub(crate) fn card(root: &Pick<'_>, readings: &Readings) -> (UnitCard, Vec<String>) {
    let all = root.on_the_table();
    let mut unit = UnitCard {
        name: root.name.to_string(),
        points: root.price().round() as u32,
        ..UnitCard::default()
    };
    let mut warnings = Vec::new();
    add_keywords(&all, &mut unit);
    add_abilities(&all, &mut unit, readings);
    let choosers = Choosers::among(all.iter().flat_map(|pick| pick.abilities()));
    let mut models = models::read(&all, &choosers, &mut unit, &mut warnings, readings);
    let mut weapons = Vec::new();
    for (index, pick) in all.iter().enumerate() {
        let rows = weapon::rows(pick, &mut warnings);
        let is_a_weapon = rows
            .iter()
            .any(|row| names::singular(row.weapon_name()) == names::singular(&pick.name));
        if index > 0 && !is_a_weapon {
            add_gear(pick, &mut unit.wargear);
        }
        weapons.extend(rows.into_iter().map(|row| (row, models.bearer_of(pick))));
    }
    let armed = Armed {
        picks: &all,
        weapons: weapons.iter().map(|(row, _)| row).collect(),
        readings,
    };
    rules::add_all(&armed, &choosers, &mut models, &mut unit);
    unit.models = models.rows();
    rules::respell_models(&mut unit);
    let carried = weapons.into_iter().map(|(row, bearer)| Carried {
        row,
        bearer: bearer.map(|index| models.row(index).clone()),
    });
    arming::arm(&mut unit, &carried.collect_vec());
    warnings.extend(unit.doubts.iter().cloned());
    (unit, warnings)
}

/// The unit itself and its models. What is linked from wargear is only a glossary.
fn bearers<'p, 'a>(all: &'p [&'p Pick<'a>]) -> impl Iterator<Item = &'p Pick<'a>> {
    let models = all[1..].iter().filter(|pick| pick.is_model);
    all[..1].iter().chain(models).copied()
}

fn add_keywords(all: &[&Pick<'_>], unit: &mut UnitCard) {
    let is_bookkeeping = |name: &str| {
        matches!(name, "" | "Configuration" | "Reference" | WARLORD)
            || name.starts_with("Allies:")
            || name.ends_with(" Weapon")
    };
    // An option that is named for a keyword, as a god's mark is, gives it.
    let chosen = all.iter().flat_map(|pick| {
        pick.keywords.iter().filter(|&&keyword| {
            !pick.is_model
                && pick.profiles.is_empty()
                && !keyword.is_empty()
                && pick.name.ends_with(keyword)
        })
    });
    for &keyword in bearers(all)
        .flat_map(|pick| &pick.keywords)
        .chain(chosen)
        .unique()
    {
        match keyword.strip_prefix("Faction:") {
            Some(faction) => unit.faction.push(faction.trim().to_owned()),
            None if is_bookkeeping(keyword) => {}
            None => unit.keywords.push(keyword.to_owned()),
        }
    }
}

/// Whether a rule only explains a core ability or a weapon's.
pub(crate) fn is_glossary(rule: &str) -> bool {
    is_core_ability(rule) || names::same(rule, "Damaged") || is_a_weapon_ability(rule)
}

/// A glossary has such an ability without its number.
fn is_a_weapon_ability(rule: &str) -> bool {
    let is_known = |printed: &str| Effect::from_ability(printed).is_ok();
    is_known(rule) || is_known(&format!("{rule} 1")) || names::same(rule, "Anti")
}

fn add_abilities(all: &[&Pick<'_>], unit: &mut UnitCard, readings: &Readings) {
    let is_glossary = |rule: &str| names::same(rule, "Feel No Pain") || is_a_weapon_ability(rule);
    let rules = bearers(all)
        .flat_map(|pick| &pick.rules)
        .filter(|rule| !is_glossary(rule));
    let abilities: Vec<&Profile<'_>> = all.iter().flat_map(|pick| pick.abilities()).collect();
    let all_names = rules.chain(abilities.iter().map(|ability| &ability.name));
    unit.abilities = all_names
        .map(|name| name.replace('\u{a0}', " ").trim().to_owned())
        .unique()
        .collect();
    for ability in abilities {
        let facts = &ability.read(readings).sheet;
        unit.shares_leading |= facts.shares_leading;
        unit.leads.extend_from_slice(&facts.leads);
        unit.led_as.extend_from_slice(&facts.led_as);
        if facts.orders.is_some()
            && (ability.kind == "Orders" || names::same(&ability.name, "Orders"))
        {
            unit.orders.clone_from(&facts.orders);
        }
    }
}

/// Notes an option that the unit's models and weapons do not show.
fn add_gear(pick: &Pick<'_>, wargear: &mut Vec<Gear>) {
    let only_holds_others = !pick.children.is_empty() && pick.abilities().next().is_none();
    if pick.is_model || pick.has_own_stats() || only_holds_others || pick.name == WARLORD {
        return;
    }
    match wargear.iter_mut().find(|gear| gear.name == pick.name) {
        Some(gear) => gear.count = gear.count.saturating_add(pick.count),
        None => wargear.push(Gear {
            name: pick.name.to_string(),
            count: pick.count,
        }),
    }
}
