//! What the result of a battle is about.

use super::assumptions::wording::name_of;
use crate::base::names;
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::blessings;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::dominions::troop::Troop;
use crate::report::{Caption, Side, format};
use itertools::Itertools;

/// The caption of a scenario, both as it is `given` and with its units filled in and its items put on.
pub(super) fn of(given: &DominionsScenario, scenario: &DominionsScenario) -> Caption {
    let [own, enemy] = Side::BOTH.map(|side| scenario.army_of(side));
    let model = Model::of(scenario.kernel_rules());
    let mut caption = Caption::new(
        format!(
            "{} against {}",
            names::capitalised(&in_short(own)),
            in_short(enemy)
        ),
        format!("A model of a battle of {}", game_title(scenario.rules)),
    );
    if model != Some(Model::Full) {
        caption.add(format!(
            "Morale by {}",
            model.map_or("rules of the player's choice", Model::phrase)
        ));
    }
    for (side, army) in Side::BOTH.into_iter().zip([own, enemy]) {
        let troops = army.squads.iter().flat_map(|squad| &squad.units);
        let leaders = army.commanders.iter().map(|commander| &commander.troop);
        caption.list(side.title(), counted(troops.chain(leaders)));
        let items = given
            .army_of(side)
            .commanders
            .iter()
            .flat_map(|commander| &commander.items);
        caption.list("With", items.unique());
        let scripts = army
            .commanders
            .iter()
            .flat_map(|commander| &commander.script);
        caption.list("Casting", scripts.unique());
        caption.list(
            "Blessing",
            army.blessing.iter().map(|&effect| blessings::name(effect)),
        );
    }
    let adds_something = scenario
        .sets
        .iter()
        .any(|set| !set.mages.is_empty() || !set.sources.is_empty());
    if adds_something {
        caption.list("Sets", scenario.set_names());
    }
    caption.list(
        "Assumptions switched on",
        scenario.assumptions.iter().map(|&one| name_of(one)),
    );
    caption
}

/// Its one or two kinds of troops, or of commanders if it has no troops, or else its size.
fn in_short(army: &Army) -> String {
    let mut kinds = counted(army.squads.iter().flat_map(|squad| &squad.units));
    if kinds.is_empty() {
        kinds = counted(army.commanders.iter().map(|commander| &commander.troop));
    }
    let size = format::count(army.units().into());
    match (kinds.len(), army.nation.trim()) {
        (1 | 2, _) => names::listed(&kinds),
        (_, "") => format!("an army of {size}"),
        (_, nation) => format!("{size} of {nation}"),
    }
}

/// Each name once, with its number if there are several.
fn counted<'a>(troops: impl Iterator<Item = &'a Troop> + Clone) -> Vec<String> {
    let name_of = |troop: &'a Troop| Some(troop.name.trim()).filter(|name| !name.is_empty());
    let with_count = |name: Option<&str>| {
        let alike = troops.clone().filter(|&troop| name_of(troop) == name);
        match (alike.map(|troop| troop.count as usize).sum(), name) {
            (count, None) => format::plural(count, "unit"),
            (1, Some(name)) => name.to_owned(),
            (count, Some(name)) => format!("{} × {name}", format::count(count as i64)),
        }
    };
    troops
        .clone()
        .map(name_of)
        .unique()
        .map(with_count)
        .collect()
}
