//! The form of a battle: the field, both armies, and the settings.

use super::battle::sides;
use super::{army, pickers, rules, sets};
use crate::screens::shared::Shared;
use crate::theme::{ROW, TIGHT};
use crate::widgets::{alert, hint, section, unfolding};
use eframe::egui::{Align, Layout, Ui};
use wargauge_kernel::morale::Game;
use wargauge_workbench::dominions::armies::DominionsScenario;

/// `before` is the scenario as it was before this frame's edits.
pub(super) fn form(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    before: &DominionsScenario,
    shared: &mut Shared,
) {
    ui.add_space(TIGHT);
    if scenario.rules == Game::Dom5 {
        let text = "Dominions 5 has no weapon tables, so its armies cannot fight here.";
        alert(ui, ui.visuals().warn_fg_color, text);
        if ui.button("Fight in Dominions 6").clicked() {
            scenario.rules = Game::Dom6;
        }
        return;
    }
    field(ui, scenario, shared);
    let map = &mut shared.battle.map;
    if let Some(side) = sides::tabs(ui, scenario, map.side) {
        (map.side, map.chosen) = (side, None);
    }
    let side = map.side;
    ui.push_id(side, |ui| {
        army::fighting(ui, scenario.army_of_mut(side), side, before, shared)
    });
    ui.separator();
    let title = match scenario.sets.len() {
        0 => "Spells and mages to compare".to_owned(),
        sets => format!("Spells and mages to compare: {sets}"),
    };
    unfolding(ui, &title, |ui| {
        hint(
            ui,
            "The battle is fought once with each set. Its mages join your army, at the back.",
        );
        sets::form(ui, scenario, shared);
    });
    unfolding(ui, "Settings", |ui| rules::of_a_fight(ui, scenario));
    if shared.bestiary(scenario.rules).is_some() {
        unfolding(ui, "Game data", |ui| {
            pickers::data_source(ui, scenario.rules, shared)
        });
    } else {
        section(ui, "Game data");
        pickers::data_source(ui, scenario.rules, shared);
    }
    // Room for a new squad to scroll into.
    ui.add_space(4.0 * ROW);
}

fn field(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let mut solved = scenario.clone();
    solved.passes_over_faults = true;
    shared.lend_tables(&mut solved);
    shared.battle.map.show(ui, scenario, solved, &shared.caches);
    ui.horizontal(|ui| {
        hint(ui, "Drag squads to place them.");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = "Take the enemy's army, and give him yours.";
            if ui.small_button("Swap sides").on_hover_text(help).clicked() {
                scenario.swap_sides();
                shared.battle.map.chosen = None;
            }
        });
    });
}
