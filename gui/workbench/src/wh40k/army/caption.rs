//! What the result of two armies is about.

use super::{ArmyScenario, ArmyView};
use crate::report::{Caption, format};
use crate::wh40k::units::{Army, Catalogue, Phase, captions};

pub(super) fn of(scenario: &ArmyScenario, view: ArmyView) -> Caption {
    let own = (title(&scenario.army, "My army"), &scenario.army);
    let enemy = (title(&scenario.enemy, "The enemy"), &scenario.enemy);
    let sides = match view {
        ArmyView::Matchup => vec![own, enemy],
        ArmyView::Threats => vec![enemy, own],
        ArmyView::Datasheets | ArmyView::List => {
            let army = scenario.side(scenario.shown);
            vec![(title(army, "An army"), army)]
        }
    };
    let titles: Vec<&str> = sides.iter().map(|&(title, _)| title).collect();
    let mut caption = captions::of_edition(titles.join(" against "), scenario.edition);
    if sides.len() > 1 {
        caption.add(match scenario.phase {
            Some(Phase::Shooting) => "Shooting",
            Some(Phase::Melee) => "Melee",
            None => "Each unit in its better phase",
        });
    }
    for (title, army) in sides {
        let mut parts = vec![format::plural(army.points() as usize, "point")];
        let faction = Catalogue::army_in(&army.faction);
        parts.extend((faction != title && !faction.is_empty()).then(|| faction.to_owned()));
        parts.extend(army.detachments.iter().map(|own| own.name.clone()));
        caption.add(format!("{title}: {}", parts.join(", ")));
        caption.list("Switched on", army.active.iter().cloned());
    }
    caption
}

fn title<'a>(army: &'a Army, otherwise: &'a str) -> &'a str {
    [army.name.as_str(), Catalogue::army_in(&army.faction)]
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or(otherwise)
}
