//! One form for each kind of scenario.
//!
//! Forms only edit: they neither solve nor touch files.
//!
//! Each screen's module has a `form` for the side panel, and `view_controls` for what belongs to
//! one view and stands above its results.

mod dice;
mod dominions;
mod download;
mod finder;
mod phase;
mod picker;
mod seed;
mod shared;
mod wh40k;

pub(crate) use finder::Finder;
pub(crate) use shared::Shared;
pub(crate) use wh40k::rule_box::{RuleBox, Verdict};

use crate::results::{self, PlotInput, RowButton};
use dominions::tab::Tab;
use eframe::egui::Ui;
use phase::battle;
use std::borrow::Cow;
use wargauge_workbench::base::Problem;
use wargauge_workbench::dominions::armies::Addition;
use wargauge_workbench::report::{Report, Side};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::scenario::{Scenario, View};
use wargauge_workbench::wh40k::army::ArmyView;
use wargauge_workbench::wh40k::attack::AttackView;
use wargauge_workbench::wh40k::turn::TurnView;
use wh40k::{armies, attack, blessings, datasheet, ledger, turn};

/// The form at the side.
pub(crate) fn form(ui: &mut Ui, scenario: &mut Scenario, shared: &mut Shared) {
    match scenario {
        Scenario::Dominions(scenario) => dominions::form(ui, scenario, shared),
        Scenario::Attack(scenario) => attack::form(ui, scenario, shared),
        Scenario::Army(scenario) => armies::form(ui, scenario, shared),
        Scenario::Turn(scenario) => turn::form(ui, scenario, shared),
        Scenario::Ledger(scenario) => ledger::form(ui, scenario, shared),
        Scenario::Blessings(scenario) => blessings::form(ui, scenario),
        Scenario::Battle(scenario) => battle::form(ui, scenario),
        Scenario::Dice(scenario) => dice::form(ui, scenario),
    }
}

/// Puts work into a document, and turns to the part of the form that shows it.
pub(crate) fn take(work: HandOver, document: &mut Document, shared: &mut Shared) {
    if let HandOver::Addition(addition) = &work {
        shared.spells_tab = match **addition {
            Addition::Spell(_) | Addition::Mage(_) => Tab::Spells,
            Addition::Squad(_) => Tab::Enemy,
        };
        if let Addition::Squad(_) = **addition {
            (shared.battle.map.side, shared.battle.map.chosen) = (Side::Enemy, None);
        }
    }
    work.put_into(document);
    document.keep_view_valid();
    if let Scenario::Dominions(scenario) = &mut document.scenario {
        dominions::keep_data(scenario, shared);
    }
}

/// The views that are offered, the most wanted first. The one in view is always among them.
pub(crate) fn views(document: &Document, shared: &Shared) -> Vec<View> {
    match (&document.scenario, document.view) {
        (Scenario::Dominions(scenario), View::Dominions(chosen)) => {
            let offered = dominions::offered_views(&shared.filled_in(scenario), chosen);
            offered.into_iter().map(View::Dominions).collect()
        }
        (scenario, _) => scenario.views(),
    }
}

/// Controls that belong to one view, shown above its results.
pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut Scenario, view: View, shared: &mut Shared) {
    match (scenario, view) {
        (Scenario::Dominions(scenario), View::Dominions(view)) => {
            dominions::view_controls(ui, scenario, view, shared)
        }
        (Scenario::Attack(scenario), View::Attack(view)) => {
            attack::view_controls(ui, scenario, view, shared)
        }
        (Scenario::Army(scenario), View::Army(view)) => {
            armies::view_controls(ui, scenario, view, shared)
        }
        (Scenario::Turn(scenario), View::Turn(view)) => turn::view_controls(ui, scenario, view),
        (Scenario::Battle(scenario), View::Battle(view)) => {
            battle::view_controls(ui, scenario, view)
        }
        // The other screens have none.
        _ => {}
    }
}

/// A problem with a scenario, in the words of its form.
pub(crate) fn in_plain_words(problem: &Problem, scenario: &Scenario) -> String {
    let mut problem = problem.clone();
    if matches!(scenario, Scenario::Dominions(scenario) if scenario.fight) {
        problem.place = dominions::battle::sides::named_in(&problem.place);
    }
    problem.in_plain_words()
}

/// A view's buttons that stand beside **Export**.
pub(crate) fn view_buttons(ui: &mut Ui, document: &mut Document) {
    if let (Scenario::Attack(scenario), View::Attack(AttackView::Slain | AttackView::Wounds)) =
        (&mut document.scenario, document.view)
    {
        attack::pin_button(ui, scenario);
    }
}

/// What a view shows below its results.
pub(crate) fn view_details(ui: &mut Ui, scenario: &mut Scenario, view: View, shared: &mut Shared) {
    if let (Scenario::Army(scenario), View::Army(ArmyView::Datasheets)) = (scenario, view) {
        datasheet::show(ui, scenario.side_mut(shared.side), shared);
    }
}

/// The button that takes a report's advice, if it has any. It works only while the report is current.
pub(crate) fn advice(
    ui: &mut Ui,
    scenario: &mut Scenario,
    report: &Report,
    is_current: bool,
    shared: &mut Shared,
) {
    if let (Scenario::Dominions(scenario), Some(advice)) = (scenario, &report.advice) {
        dominions::advice(ui, scenario, advice, is_current, shared);
    }
}

/// What stands under a report's words, in about this height: its film, or else its plots and tables.
pub(crate) fn figures(
    ui: &mut Ui,
    scenario: &mut Scenario,
    view: View,
    report: &Report,
    is_current: bool,
    height: f32,
    shared: &mut Shared,
) -> PlotInput {
    if let (Scenario::Dominions(scenario), Some(film)) = (&mut *scenario, &report.film) {
        shared.battle.projector.show(ui, film, scenario, height);
        return PlotInput::default();
    }
    let button = row_button(scenario, view, report, is_current, shared);
    results::figures(ui, report, height, button, cell_help(view))
}

/// The button for each row of the view's first table, if it has one.
fn row_button<'a>(
    scenario: &'a mut Scenario,
    view: View,
    report: &'a Report,
    is_current: bool,
    shared: &'a mut Shared,
) -> Option<RowButton<'a>> {
    match (scenario, view) {
        (Scenario::Turn(scenario), View::Turn(TurnView::Plan)) => {
            Some(turn::row_button(scenario, report))
        }
        (Scenario::Attack(scenario), View::Attack(AttackView::Helps)) => {
            Some(attack::row_button(scenario))
        }
        (Scenario::Dominions(scenario), View::Dominions(view)) => {
            if report.row_advice.is_empty() {
                dominions::row_button(scenario, view, shared)
            } else {
                Some(dominions::row_advice(scenario, report, is_current, shared))
            }
        }
        (Scenario::Ledger(scenario), View::Ledger(view)) => {
            ledger::row_button(scenario, view, shared)
        }
        // The other screens have none.
        _ => None,
    }
}

/// What a click on a cell of the view's heat map does, if anything.
fn cell_help(view: View) -> Option<&'static str> {
    let is_of_attacks = matches!(
        view,
        View::Army(ArmyView::Matchup | ArmyView::Threats) | View::Attack(AttackView::Matrix)
    );
    is_of_attacks.then_some("Click to open this attack.")
}

/// The document as the screen shows it, which is what its results must be about.
pub(crate) fn as_shown<'a>(document: &'a Document, shared: &Shared) -> Cow<'a, Document> {
    let mut shown = Cow::Borrowed(document);
    if matches!(document.scenario, Scenario::Army(_))
        && let Scenario::Army(scenario) = &mut shown.to_mut().scenario
    {
        scenario.shown = shared.side;
    }
    if matches!(document.scenario, Scenario::Ledger(_))
        && let Scenario::Ledger(scenario) = &mut shown.to_mut().scenario
    {
        scenario.take_corrections(&shared.corrections);
    }
    if matches!(
        document.view,
        View::Turn(TurnView::Loadouts | TurnView::Swaps)
    ) && let Scenario::Turn(scenario) = &mut shown.to_mut().scenario
        && scenario.catalogues.is_empty()
    {
        scenario.catalogues.clone_from(&shared.library_paths);
    }
    if matches!(document.scenario, Scenario::Dominions(_)) {
        let scenario = &mut shown.to_mut().scenario;
        scenario.add_context();
        if let Scenario::Dominions(scenario) = scenario {
            scenario.passes_over_faults = true;
            shared.lend_tables(scenario);
        }
    }
    shown
}
