//! The Army fear screen: any sources of fear against a whole Dominions army.

mod army;
mod name_choice;
mod rules;
mod sets;

use super::tab::Tab;
use crate::screens::seed;
use crate::screens::shared::Shared;
use crate::theme::{GAP, WIDE};
use crate::widgets::{hint, percentage, segments, tick};
use eframe::egui::{Response, Slider, Ui, vec2};
use name_choice::name_choice;
use wargauge_workbench::dominions::armies::{DominionsScenario, DominionsView};

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let before = scenario.clone();
    ui.add_space(GAP);
    segments(
        ui,
        &mut shared.fear_tab,
        &[
            (Tab::Fear, "Fear"),
            (Tab::Army, "Target army"),
            (Tab::Caster, "Caster's army"),
            (Tab::Rules, "Rules"),
        ],
    );
    match shared.fear_tab {
        Tab::Fear => sets::form(ui, scenario, shared),
        Tab::Army => army::form(ui, &mut scenario.army, &before, shared),
        Tab::Caster => caster(ui, scenario, &before, shared),
        Tab::Rules => rules::form(ui, scenario),
    }
    if *scenario != before {
        scenario.follow_edit(&before);
    }
}

fn caster(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    before: &DominionsScenario,
    shared: &mut Shared,
) {
    ui.add_space(GAP);
    hint(
        ui,
        "Blood Rain strikes both sides. \"Cost to caster\" shows what it does to this army.",
    );
    let mut is_same = scenario.caster.is_none();
    if tick(
        ui,
        &mut is_same,
        "The same as the target army",
        "Untick it to build the caster's own.",
    )
    .changed()
    {
        scenario.caster = (!is_same).then(|| scenario.army.clone());
    }
    if let Some(caster) = &mut scenario.caster {
        army::form(ui, caster, before, shared);
    }
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut DominionsScenario, view: DominionsView) {
    match view {
        DominionsView::Morale => {}
        DominionsView::Routed => {
            ui.horizontal_wrapped(|ui| {
                focus(ui, scenario, "Whole army");
                round(ui, scenario);
                spread(ui, scenario);
            });
        }
        DominionsView::Squads => {
            ui.horizontal_wrapped(|ui| round(ui, scenario));
        }
        DominionsView::Needed => {
            ui.horizontal_wrapped(|ui| {
                focus(ui, scenario, "The largest squad");
                against(ui, scenario);
                round(ui, scenario);
                labelled(ui, "Chance", 110.0, |ui| {
                    ui.add(percentage(&mut scenario.chance).range(0.01..=0.999))
                });
            });
        }
        DominionsView::Cost => {
            ui.horizontal_wrapped(|ui| {
                against(ui, scenario);
                round(ui, scenario);
            });
        }
        DominionsView::Replay => {
            ui.horizontal_wrapped(|ui| {
                focus(ui, scenario, "Whole army");
                against(ui, scenario);
                round(ui, scenario);
            });
            seed::roll_again(ui, &mut scenario.seed);
        }
    }
}

/// A label and its input, which wrap to the next line together.
fn labelled(ui: &mut Ui, label: &str, width: f32, input: impl FnOnce(&mut Ui) -> Response) {
    ui.allocate_ui(vec2(width, WIDE), |ui| {
        ui.horizontal(|ui| {
            let label = ui.label(label);
            input(ui).labelled_by(label.id);
        })
    });
}

fn focus(ui: &mut Ui, scenario: &mut DominionsScenario, unfocused: &str) {
    let names = scenario.army.names();
    labelled(ui, "Show", 200.0, |ui| {
        name_choice(ui, &mut scenario.focus, unfocused, &names)
    });
}

fn against(ui: &mut Ui, scenario: &mut DominionsScenario) {
    if let Some((first, others)) = scenario.set_names().split_first() {
        labelled(ui, "Under", 270.0, |ui| {
            name_choice(ui, &mut scenario.against, first, others)
        });
    }
}

fn round(ui: &mut Ui, scenario: &mut DominionsScenario) {
    ui.spacing_mut().slider_width = 130.0;
    let slider = Slider::new(&mut scenario.round, 0..=100)
        .logarithmic(true)
        .smallest_positive(1.0);
    labelled(ui, "Round", 240.0, |ui| ui.add(slider));
}

fn spread(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let mut is_shown = !scenario.hide_spread;
    tick(
        ui,
        &mut is_shown,
        "Spread",
        "Shade the range in which eight battles of ten fall.",
    );
    scenario.hide_spread = !is_shown;
}
