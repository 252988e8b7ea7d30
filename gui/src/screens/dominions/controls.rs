//! What stands above the results of each view, and beside their rows.

use super::name_choice::name_choice;
use super::{battle, compare, sets};
use crate::command::Command;
use crate::results::RowButton;
use crate::screens::seed;
use crate::screens::shared::Shared;
use crate::widgets::{choice, labelled, percentage, tick};
use eframe::egui::{Button, Slider, Ui};
use wargauge_workbench::dominions::armies::{DominionsScenario, DominionsView, RankBy};
use wargauge_workbench::scenario::View;

pub(crate) fn view_controls(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    view: DominionsView,
    shared: &mut Shared,
) {
    if scenario.fight {
        return battle::controls::view_controls(ui, scenario, view, shared);
    }
    let is_about_a_mage = matches!(view, DominionsView::Best | DominionsView::Mages);
    if is_about_a_mage && scenario.set_of_mage().is_none() {
        return sets::add_mage(ui, "Pick a mage", scenario, shared);
    }
    match view {
        // One squad under one set leaves nothing to choose.
        _ if scenario.simple.is_some() => {}
        DominionsView::Morale
        | DominionsView::Hit
        | DominionsView::Outcome
        | DominionsView::Watch
        | DominionsView::Size
        | DominionsView::Script
        | DominionsView::Research
        | DominionsView::Counter
        | DominionsView::Blow
        | DominionsView::Malus
        | DominionsView::HeatMap => {}
        DominionsView::Routed => row(ui, |ui| {
            focus(ui, scenario, "Whole army");
            round(ui, scenario);
            spread(ui, scenario);
        }),
        DominionsView::Best => row(ui, |ui| {
            mage(ui, scenario);
            rank_by(ui, scenario);
            focus(ui, scenario, "Whole army");
            round(ui, scenario);
        }),
        DominionsView::Mages => row(ui, |ui| {
            mage(ui, scenario);
            focus(ui, scenario, "Whole army");
            round(ui, scenario);
            chance(ui, scenario);
        }),
        DominionsView::Squads => row(ui, |ui| round(ui, scenario)),
        DominionsView::Needed => row(ui, |ui| {
            focus(ui, scenario, "The largest squad");
            against(ui, scenario);
            round(ui, scenario);
            chance(ui, scenario);
        }),
        DominionsView::Overview | DominionsView::Cost => row(ui, |ui| {
            against(ui, scenario);
            round(ui, scenario);
        }),
        DominionsView::Rules | DominionsView::Replay => row(ui, |ui| {
            focus(ui, scenario, "Whole army");
            against(ui, scenario);
            round(ui, scenario);
        }),
    }
    if view == DominionsView::Replay {
        seed::roll_again(ui, &mut scenario.seed);
    }
}

/// Beside each curve of a simple scenario, the button that pins it. Beside each ranked spell, the
/// one that puts it on the chart.
pub(crate) fn row_button<'a>(
    scenario: &'a mut DominionsScenario,
    view: DominionsView,
    shared: &'a mut Shared,
) -> Option<RowButton<'a>> {
    if scenario.fight {
        return (view == DominionsView::Rules).then(|| battle::controls::switch(scenario));
    }
    if scenario.simple.is_some() && matches!(view, DominionsView::Routed | DominionsView::Malus) {
        return Some(Box::new(|ui, row| {
            compare::pin(ui, scenario, &row[0].shown())
        }));
    }
    let has_ranking = view == DominionsView::Best && scenario.set_of_mage().is_some();
    let button: RowButton<'a> = Box::new(|ui, row| {
        let cast = ui.add(Button::new("Cast").small());
        if cast
            .on_hover_text("Have him cast it, and plot it beside the other sets.")
            .clicked()
        {
            scenario.try_spell(&row[0].shown());
            sets::keep_data(scenario, shared);
            shared
                .commands
                .push(Command::View(View::Dominions(DominionsView::Routed)));
        }
    });
    has_ranking.then_some(button)
}

fn row(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(controls);
}

/// Chooses among the sets that have a mage, if there is a choice.
fn mage(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let sets = scenario.sets.iter().enumerate();
    let options: Vec<(Option<usize>, String)> = sets
        .filter_map(|(index, set)| {
            let mage = set.mages.first()?.title();
            let title = if mage == set.title() {
                mage
            } else {
                format!("{mage}: {}", set.title())
            };
            Some((Some(index), title))
        })
        .collect();
    let mut chosen = scenario.set_of_mage();
    if options.len() > 1 {
        labelled(ui, "Mage", 270.0, |ui| choice(ui, &mut chosen, &options));
    }
    if chosen != scenario.set_of_mage() {
        scenario.against = chosen.map(|index| scenario.set_names().swap_remove(index));
    }
}

fn rank_by(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let options = [
        (RankBy::Losses, "All losses"),
        (RankBy::Cast, "Per cast"),
        (RankBy::Fatigue, "Per fatigue"),
        (RankBy::Gem, "Per gem"),
    ];
    labelled(ui, "Rank by", 180.0, |ui| {
        choice(ui, &mut scenario.rank_by, &options)
    });
}

fn chance(ui: &mut Ui, scenario: &mut DominionsScenario) {
    labelled(ui, "Chance", 110.0, |ui| {
        ui.add(percentage(&mut scenario.chance).range(0.01..=0.999))
    });
}

fn focus(ui: &mut Ui, scenario: &mut DominionsScenario, unfocused: &str) {
    let names = scenario.army.names();
    labelled(ui, "Show", 200.0, |ui| {
        name_choice(ui, &mut scenario.focus, unfocused, &names)
    });
}

fn against(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let mut others = scenario.set_names();
    if others.is_empty() {
        return;
    }
    let usual = others.remove(scenario.usual_set());
    labelled(ui, "Under", 270.0, |ui| {
        name_choice(ui, &mut scenario.against, &usual, &others)
    });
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
