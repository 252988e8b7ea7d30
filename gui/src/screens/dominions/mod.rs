//! The form of the Spells screen. It starts with one commander, and grows to mages and whole armies.

mod army;
mod basics;
mod compare;
mod controls;
mod mage;
mod name_choice;
mod pickers;
mod rules;
mod sets;
mod sources;
pub(super) mod tab;
mod troop;

pub(crate) use controls::{row_button, view_controls};

pub(crate) use sets::keep_data;

use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::GAP;
use crate::widgets::{hint, segments, tick, unfolding};
use eframe::egui::Ui;
use tab::Tab;

use wargauge_workbench::dominions::armies::DominionsScenario;

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    ui.add_space(GAP);
    rules::model(ui, scenario);
    let is_simple = scenario.simple.is_some();
    if is_simple {
        basics::spells(ui, scenario);
        basics::troops(ui, scenario);
        grow_button(ui, shared);
    }
    if shared.bestiary(scenario.rules).is_none() {
        pickers::download_button(ui, scenario.rules, shared);
    }
    if is_simple {
        compare::form(ui, scenario);
        unfolding(ui, "Advanced", |ui| {
            basics::stats(ui, scenario);
            rules::precision(ui, scenario);
        });
    } else {
        tabs(ui, scenario, shared);
    }
}

fn grow_button(ui: &mut Ui, shared: &mut Shared) {
    let help = "Keeps these spells and troops, and lets you add to them. Pins and other comparisons are left behind. Undo comes back here.";
    if ui
        .button(Command::GrowSpells.title())
        .on_hover_text(help)
        .clicked()
    {
        shared.commands.push(Command::GrowSpells);
    }
}

fn tabs(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let before = scenario.clone();
    ui.add_space(GAP);
    segments(
        ui,
        &mut shared.spells_tab,
        &[
            (Tab::Spells, "Casting"),
            (Tab::Enemy, "Enemy"),
            (Tab::OwnArmy, "Own army"),
            (Tab::Battle, "Settings"),
        ],
    );
    match shared.spells_tab {
        Tab::Spells => sets::form(ui, scenario, shared),
        Tab::Enemy => army::form(ui, &mut scenario.army, &before, shared),
        Tab::OwnArmy => caster(ui, scenario, &before, shared),
        Tab::Battle => rules::form(ui, scenario),
    }
    if *scenario != before {
        scenario.follow_edit(&before);
        sets::keep_data(scenario, shared);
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
        "Blood Rain and the storms strike both sides. \"Cost to caster\" shows what they do to this army, and a mage stops when it routs.",
    );
    let mut has_own = scenario.caster.is_some();
    if tick(
        ui,
        &mut has_own,
        "Build my own army",
        "Otherwise mages stand alone, and the cost of a spell is that for an army like the enemy's.",
    )
    .changed()
    {
        scenario.caster = has_own.then(|| scenario.army.clone());
    }
    if let Some(caster) = &mut scenario.caster {
        army::form(ui, caster, before, shared);
    }
}
