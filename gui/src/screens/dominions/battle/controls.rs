//! What stands above a battle's results, and beside their rows.

use crate::results::RowButton;
use crate::screens::dominions::name_choice::name_choice;
use crate::widgets::{choice, hint, labelled, named, percentage, segments};
use eframe::egui::{Button, Checkbox, Ui};
use wargauge_workbench::dominions::armies::{ASSUMPTIONS, DominionsScenario, DominionsView};
use wargauge_workbench::report::{Advice, Side};

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut DominionsScenario, view: DominionsView) {
    let has_sets = scenario.sets.len() > 1;
    if !has_sets && !matches!(view, DominionsView::Size | DominionsView::Blow) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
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
            labelled(ui, "With", 270.0, |ui| {
                name_choice(ui, &mut scenario.against, "Any set", &names)
            });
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

/// The button that takes a report's advice.
pub(crate) fn advice(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    advice: &Advice,
    is_current: bool,
) {
    if ui
        .add_enabled(is_current, Button::new(&advice.label))
        .on_hover_text("Undo takes it back.")
        .on_disabled_hover_text("This is the answer to an earlier question.")
        .clicked()
    {
        scenario.take_advice(advice);
    }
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
