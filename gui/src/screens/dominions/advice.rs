//! The buttons that take a report's advice, or put it on the chart.

use super::sets;
use crate::command::Command;
use crate::results::RowButton;
use crate::screens::shared::Shared;
use crate::theme::TIGHT;
use eframe::egui::{Button, Ui};
use wargauge_workbench::dominions::armies::{DominionsScenario, DominionsView};
use wargauge_workbench::report::{Advice, Report};
use wargauge_workbench::scenario::View;

const OUT_OF_DATE: &str = "This is the answer to an earlier question.";

/// The button beside the answer.
pub(crate) fn advice(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    advice: &Advice,
    is_current: bool,
    shared: &Shared,
) {
    let button = Button::new(&advice.label);
    if is_clicked(ui, button, "Undo takes it back.", is_current) {
        scenario.take_advice(advice);
        sets::keep_data(scenario, shared);
    }
}

/// The buttons beside each row of a ranking.
pub(crate) fn row_advice<'a>(
    scenario: &'a mut DominionsScenario,
    report: &'a Report,
    is_current: bool,
    shared: &'a mut Shared,
) -> RowButton<'a> {
    Box::new(move |ui, row| {
        // The table may be sorted, and two rows may have one name.
        let mut rows = report.tables[0].rows.iter().zip(&report.row_advice);
        let Some((_, advice)) = rows.find(|(own, _)| std::ptr::eq(own.as_slice(), row)) else {
            return;
        };
        ui.spacing_mut().item_spacing.x = TIGHT;
        let help = format!("{}. Undo takes it back.", advice.label);
        if is_clicked(ui, Button::new("Apply").small(), &help, is_current) {
            scenario.take_advice(advice);
            sets::keep_data(scenario, shared);
        }
        let help = "Add a set with this, and plot it beside the others.";
        if scenario.can_compare(advice)
            && is_clicked(ui, Button::new("Compare").small(), help, is_current)
        {
            compare(scenario, advice, shared);
        }
    })
}

fn compare(scenario: &mut DominionsScenario, advice: &Advice, shared: &mut Shared) {
    // A set names the commander whom it changes, who may have his name from the tables.
    *scenario = shared.filled_in(scenario);
    scenario.compare_advice(advice);
    sets::keep_data(scenario, shared);
    let chart = View::Dominions(DominionsView::Outcome);
    shared.commands.push(Command::View(chart));
}

fn is_clicked(ui: &mut Ui, button: Button<'_>, help: &str, is_current: bool) -> bool {
    ui.add_enabled(is_current, button)
        .on_hover_text(help)
        .on_disabled_hover_text(OUT_OF_DATE)
        .clicked()
}
