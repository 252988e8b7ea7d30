//! One form for each kind of scenario. Forms only edit: they neither solve nor touch files.

mod desk;
mod dice;
mod dominions;
mod phase;
mod picker;
mod wh40k;

pub(crate) use desk::Desk;

use dominions::{army_fear, spells};
use eframe::egui::Ui;
use phase::battle;
use wargauge_workbench::report::Cell;
use wargauge_workbench::scenario::{Kind, Scenario, View};
use wh40k::{armies, attack, blessings, datasheet, ledger};

/// A screen's name in the side bar, and what it is for.
pub(crate) fn about(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Morale => ("Spells", "Dominions: how soon fear spells rout troops"),
        Kind::Dominions => ("Army fear", "Dominions: any fear against a whole army"),
        Kind::Attack => ("Attack", "40k: the exact odds of an attack"),
        Kind::Army => ("Armies", "40k: build or paste a list, and compare it"),
        Kind::Ledger => ("Ledger", "40k: what units are worth with their army rules"),
        Kind::Blessings => ("Blessings", "40k: the odds of Blessings of Khorne"),
        Kind::Battle => ("Battle", "Two armies fight in phases: who wins?"),
        Kind::Dice => ("Dice", "The exact odds of any roll"),
    }
}

/// The heading in the side bar above the first screen of a game.
pub(crate) fn game_heading(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Morale => Some("Dominions"),
        Kind::Attack => Some("40k"),
        Kind::Battle => Some("Other"),
        _ => None,
    }
}

/// The form at the side.
pub(crate) fn form(ui: &mut Ui, scenario: &mut Scenario, desk: &mut Desk) {
    match scenario {
        Scenario::Morale(scenario) => spells::form(ui, scenario, desk),
        Scenario::Dominions(scenario) => army_fear::form(ui, scenario, desk),
        Scenario::Attack(scenario) => attack::form(ui, scenario, desk),
        Scenario::Army(scenario) => armies::form(ui, scenario, desk),
        Scenario::Ledger(scenario) => ledger::form(ui, scenario, desk),
        Scenario::Blessings(scenario) => blessings::form(ui, scenario),
        Scenario::Battle(scenario) => battle::form(ui, scenario),
        Scenario::Dice(scenario) => dice::form(ui, scenario),
    }
}

/// Controls that belong to one view, shown above its results.
pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut Scenario, view: View, desk: &mut Desk) {
    match scenario {
        Scenario::Morale(scenario) if view.key == "replay" => roll_again(ui, &mut scenario.seed),
        Scenario::Dominions(scenario) => army_fear::view_controls(ui, scenario, view),
        Scenario::Attack(scenario) if view.key == "replay" => roll_again(ui, &mut scenario.seed),
        Scenario::Attack(scenario) if view.key == "matrix" => {
            attack::matrix_controls(ui, scenario, desk)
        }
        Scenario::Army(scenario) if matches!(view.key, "matchup" | "threats") => {
            armies::matchup_controls(ui, scenario, desk)
        }
        Scenario::Battle(scenario) if view.key == "replay" => roll_again(ui, &mut scenario.seed),
        Scenario::Battle(scenario) if view.key == "needed" => battle::goal_controls(ui, scenario),
        _ => {}
    }
}

/// What a view shows below its results.
pub(crate) fn view_details(ui: &mut Ui, scenario: &mut Scenario, view: View, desk: &mut Desk) {
    if let (Scenario::Army(scenario), "datasheets") = (scenario, view.key) {
        datasheet::show(ui, scenario.side(desk.on_enemy), desk);
    }
}

/// Draws a button at the start of a table's row.
pub(crate) type RowButton<'a> = Box<dyn FnMut(&mut Ui, &[Cell]) + 'a>;

/// The button for each row of the view's first table, if it has one.
pub(crate) fn row_button<'a>(
    scenario: &'a mut Scenario,
    view: View,
    desk: &'a mut Desk,
) -> Option<RowButton<'a>> {
    match (scenario, view.key) {
        (Scenario::Morale(scenario), "routed" | "malus") => Some(Box::new(|ui, row| {
            spells::pin(ui, scenario, &row[0].shown())
        })),
        (Scenario::Ledger(scenario), "ranking") => Some(Box::new(|ui, row| {
            ledger::why(ui, scenario, row[0].shown(), desk)
        })),
        _ => None,
    }
}

fn roll_again(ui: &mut Ui, seed: &mut Option<u64>) {
    let current = seed.unwrap_or(wargauge_workbench::base::Effort::DEFAULT_SEED);
    ui.horizontal(|ui| {
        if ui
            .button("Roll again")
            .on_hover_text("Fight the battle anew, with the next seed.")
            .clicked()
        {
            *seed = Some(current.wrapping_add(1));
        }
        let label = ui.label("Replay seed");
        let mut shown = current;
        if ui
            .add(eframe::egui::DragValue::new(&mut shown))
            .labelled_by(label.id)
            .changed()
        {
            *seed = Some(shown);
        }
    });
}
