//! What the result of spells on an army is about.

use crate::base::names;
use crate::dominions::armies::{DominionsScenario, DominionsView, SWITCHES, SourceSet};
use crate::dominions::commander::Commander;
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::report::{Caption, format};
use itertools::Itertools;

pub(crate) fn of(scenario: &DominionsScenario, view: DominionsView) -> Caption {
    let army = &scenario.army;
    let troops = army.squads.iter().flat_map(|squad| &squad.units);
    let size = army.units();
    let of_mage = scenario.set_of_mage().map(|place| &scenario.sets[place]);
    let sets: Vec<&SourceSet> = match (view, of_mage) {
        (DominionsView::Best | DominionsView::Mages, Some(set)) => vec![set],
        _ => scenario.sets.iter().collect(),
    };
    let cast = match (view, &sets[..]) {
        (DominionsView::Best, [set]) if !set.mages.is_empty() => set.mages[0].title(),
        (_, [] | [_] | [_, _] | [_, _, _]) => {
            names::listed(&sets.iter().map(|set| set.title()).collect_vec())
        }
        _ => format!("{} sets of spells", sets.len()),
    };
    let subject = format!("{cast} against an army of {}", format::count(size.into()));

    let rules = scenario.kernel_rules();
    let model = Model::of(rules);
    let phrase = model.map_or("rules of the player's choice", Model::phrase);
    let mut caption = Caption::new(
        subject,
        format!("{}, by {phrase}", game_title(scenario.rules)),
    );
    if model.is_none() {
        let full = Model::Full.rules(scenario.rules);
        for (title, is_on) in [("On, unlike the full rules", true), ("Off", false)] {
            let differs = |rule| rules.has(rule) == is_on && full.has(rule) != is_on;
            let switched = SWITCHES.iter().filter(|switch| differs(switch.item));
            caption.list(title, switched.map(|switch| switch.name));
        }
    }
    caption.list(
        "Troops",
        troops.map(|troop| format!("{} × {}", troop.count, troop.name)),
    );
    let leaders = army.commanders.iter().map(|leader| &leader.troop.name);
    let copies = leaders.clone().counts();
    caption.list(
        "Led by",
        leaders
            .unique()
            .map(|name| format!("{} × {name}", copies[name])),
    );
    let mages = sets.iter().flat_map(|set| &set.mages);
    caption.list("Cast by", mages.map(caster).unique());
    caption.list("Shown for", &scenario.focus);
    caption.list("Situation", situation(scenario));
    caption
}

fn caster(mage: &Commander) -> String {
    let levels = mage.levels().short();
    match mage.troop.name.trim() {
        "" => format!("{} × {}", mage.troop.count, mage.title()),
        name => format!("{} × {name} ({levels})", mage.troop.count),
    }
}

fn situation(scenario: &DominionsScenario) -> Vec<String> {
    let army = &scenario.army;
    let places = [
        (army.home_province, "in its home province"),
        (army.friendly_dominion, "in friendly dominion"),
    ];
    let chances = [
        (scenario.casualties, "of units fall"),
        (scenario.wounds, "of units are wounded"),
        (scenario.caster_deaths, "of casters fall"),
    ];
    let places = places.into_iter().filter(|&(is_so, _)| is_so);
    let chances = chances.into_iter().filter(|&(chance, _)| chance > 0.0);
    places
        .map(|(_, place)| place.to_owned())
        .chain(
            chances.map(|(chance, what)| format!("{} {what} each round", format::percent(chance))),
        )
        .collect()
}
