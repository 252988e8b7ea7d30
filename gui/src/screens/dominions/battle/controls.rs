//! What stands above a battle's results, and beside their rows.

use crate::results::RowButton;
use crate::screens::dominions::name_choice::name_choice;
use crate::screens::dominions::sets;
use crate::screens::shared::Shared;
use crate::widgets::{choice, hint, labelled, named, percentage, segments};
use eframe::egui::{Checkbox, Ui};
use wargauge_workbench::dominions::armies::{ASSUMPTIONS, DominionsScenario, DominionsView};
use wargauge_workbench::report::Side;

pub(crate) fn view_controls(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    view: DominionsView,
    shared: &mut Shared,
) {
    let is_advice = matches!(
        view,
        DominionsView::Best
            | DominionsView::Script
            | DominionsView::Research
            | DominionsView::Counter
    );
    let mages = shared.filled_in(scenario).mage_names();
    if is_advice && mages.is_empty() {
        return sets::add_mage(ui, "Pick a mage", scenario, shared);
    }
    let has_mages = is_advice && mages.len() > 1;
    let has_sets = scenario.sets.len() > 1;
    if !has_sets && !has_mages && !matches!(view, DominionsView::Size | DominionsView::Blow) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if has_mages {
            labelled(ui, "Mage", 230.0, |ui| {
                name_choice(ui, &mut scenario.mage, &mages[0], &mages[1..])
            });
        }
        if view == DominionsView::Size {
            varied_squad(ui, scenario);
        }
        if view == DominionsView::Blow {
            let sides = [
                (Side::Own, "Your weapons"),
                (Side::Enemy, "The enemy's weapons"),
            ];
            segments(ui, &mut scenario.striker, &sides);
            hint(ui, "For any other weapon or target, add it to an army.");
        }
        if has_sets {
            let names = scenario.set_names();
            let before = scenario.against.clone();
            labelled(ui, "With", 270.0, |ui| {
                name_choice(ui, &mut scenario.against, "Any set", &names)
            });
            // The new set may not have the mage who was chosen.
            if scenario.against != before {
                let mages = shared.filled_in(scenario).mage_names();
                scenario.mage.take_if(|name| !mages.contains(name));
            }
        }
    });
}

fn varied_squad(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let squads = scenario.variable_squads().into_iter();
    let options: Vec<_> = squads
        .map(|squad| (Some(squad.clone()), squad.title()))
        .collect();
    let mut varied = scenario.varied();
    labelled(ui, "Squad", 290.0, |ui| choice(ui, &mut varied, &options));
    if varied != scenario.varied() {
        scenario.vary = varied;
    }
    labelled(ui, "Chance to win", 160.0, |ui| {
        ui.add(percentage(&mut scenario.chance).range(0.01..=0.999))
    });
}

/// Beside each assumption, the tick that switches to its alternative.
pub(crate) fn switch(scenario: &mut DominionsScenario) -> RowButton<'_> {
    Box::new(|ui, row| {
        let name = row[0].shown();
        let Some(assumption) = ASSUMPTIONS.iter().find(|known| known.name == name) else {
            return;
        };
        let mut is_on = scenario.assumptions.contains(&assumption.item);
        let tick = named(ui.add(Checkbox::without_text(&mut is_on)), &name);
        if tick.on_hover_text(assumption.help).changed() {
            scenario.switch_assumption(assumption.item);
        }
    })
}
