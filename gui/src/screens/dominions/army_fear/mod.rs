//! The Army fear screen: any sources of fear against a whole Dominions army.

mod army;
mod rules;
mod sets;

use super::tab::Tab;
use crate::screens::seed;
use crate::screens::shared::Shared;
use crate::theme::{GAP, WIDE};
use crate::widgets::{choice, hint, percentage, segments, tick};
use eframe::egui::{Response, Slider, Ui, vec2};
use wargauge_workbench::base::names;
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

/// A drop-down of names, with a first entry for none of them.
fn name_choice(ui: &mut Ui, chosen: &mut Option<String>, none: &str, names: &[String]) -> Response {
    let named = names.iter().map(|name| (Some(name.clone()), name.as_str()));
    let options: Vec<_> = [(None, none)].into_iter().chain(named).collect();
    // A file may spell the name in another way.
    let is_chosen = |name: &&String| {
        chosen
            .as_ref()
            .is_some_and(|chosen| names::same(name, chosen))
    };
    let mut shown = names.iter().find(is_chosen).cloned().or(chosen.clone());
    let response = choice(ui, &mut shown, &options);
    if response.changed() {
        *chosen = shown;
    }
    response
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut DominionsScenario, view: DominionsView) {
    if view == DominionsView::Morale {
        return;
    }
    let labelled =
        |ui: &mut Ui, label: &str, width: f32, input: &mut dyn FnMut(&mut Ui) -> Response| {
            ui.allocate_ui(vec2(width, WIDE), |ui| {
                ui.horizontal(|ui| {
                    let label = ui.label(label);
                    input(ui).labelled_by(label.id);
                })
            });
        };
    ui.horizontal_wrapped(|ui| {
        if matches!(
            view,
            DominionsView::Routed | DominionsView::Needed | DominionsView::Replay
        ) {
            let (everyone, names) = (
                if view == DominionsView::Needed {
                    "The largest squad"
                } else {
                    "Whole army"
                },
                scenario.army.names(),
            );
            labelled(ui, "Show", 200.0, &mut |ui| {
                name_choice(ui, &mut scenario.focus, everyone, &names)
            });
        }
        if let (
            DominionsView::Needed | DominionsView::Replay | DominionsView::Cost,
            [first, others @ ..],
        ) = (view, &scenario.set_names()[..])
        {
            labelled(ui, "Under", 270.0, &mut |ui| {
                name_choice(ui, &mut scenario.against, first, others)
            });
        }
        ui.spacing_mut().slider_width = 130.0;
        labelled(ui, "Round", 240.0, &mut |ui| {
            ui.add(
                Slider::new(&mut scenario.round, 0..=100)
                    .logarithmic(true)
                    .smallest_positive(1.0),
            )
        });
        if view == DominionsView::Needed {
            labelled(ui, "Chance", 110.0, &mut |ui| {
                ui.add(percentage(&mut scenario.chance).range(0.01..=0.999))
            });
        }
        let mut shows_spread = !scenario.hide_spread;
        if view == DominionsView::Routed
            && tick(
                ui,
                &mut shows_spread,
                "Spread",
                "Shade the range in which eight battles of ten fall.",
            )
            .changed()
        {
            scenario.hide_spread = !shows_spread;
        }
    });
    if view == DominionsView::Replay {
        seed::roll_again(ui, &mut scenario.seed);
    }
}
