//! The form of the Spells screen. It starts with one commander, and grows to mages, armies and battles.

mod advice;
mod army;
mod basics;
pub(super) mod battle;
mod changes;
mod combat;
mod commander;
mod compare;
mod controls;
mod fight;
mod figures;
mod mage;
mod name_choice;
mod orders;
mod pickers;
mod rules;
mod script;
mod sets;
mod sources;
pub(super) mod tab;
mod troop;
mod views;

pub(crate) use advice::{advice, row_advice};
pub(crate) use controls::{row_button, view_controls};
pub(crate) use sets::keep_data;
pub(crate) use views::offered_views;

use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{hint, section, segments, tick, unfolding};
use eframe::egui::{Button, Ui};
use tab::Tab;

use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::report::Side;

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    ui.add_space(GAP);
    fight_or_not(ui, scenario.fight, shared);
    if scenario.simple.is_some() {
        return simple(ui, scenario, shared);
    }
    // A file may know a unit only by its id. The form shows all of it, and an edit keeps all of it.
    let mut shown = shared.filled_in(scenario);
    if shown.fight && shown.caster.is_none() {
        shown.caster = Some(shown.army_of(Side::Own).clone());
    }
    let before = shown.clone();
    if scenario.fight {
        fight::form(ui, &mut shown, &before, shared);
    } else {
        standing(ui, &mut shown, &before, shared);
    }
    if shown != before {
        shown.follow_edit(&before);
        sets::keep_data(&mut shown, shared);
        *scenario = shown;
    }
}

fn fight_or_not(ui: &mut Ui, fights: bool, shared: &mut Shared) {
    let ways = [
        (
            false,
            Command::StopFight,
            "The enemy stands still, and only spells act.",
        ),
        (
            true,
            Command::StartFight,
            "Two armies deploy, move and fight. Who wins?",
        ),
    ];
    ui.columns(ways.len(), |halves| {
        for (ui, (is_fight, command, help)) in halves.iter_mut().zip(ways) {
            let button = Button::new(command.title()).selected(is_fight == fights);
            let button = ui.add_sized([ui.available_width(), ROW], button);
            if button.on_hover_text(help).clicked() && is_fight != fights {
                shared.commands.push(command);
            }
        }
    });
}

fn simple(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    basics::spells(ui, scenario);
    basics::troops(ui, scenario);
    grow_button(ui, shared);
    if shared.bestiary(scenario.rules).is_none() {
        pickers::download_button(ui, scenario.rules, shared);
    }
    compare::form(ui, scenario);
    unfolding(ui, "Advanced", |ui| {
        rules::model(ui, scenario);
        basics::stats(ui, scenario);
        rules::precision(ui, scenario);
    });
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

/// The form of an army that stands under spells.
fn standing(
    ui: &mut Ui,
    scenario: &mut DominionsScenario,
    before: &DominionsScenario,
    shared: &mut Shared,
) {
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
        Tab::Spells => {
            section(ui, "Sets to compare");
            sets::form(ui, scenario, shared);
            section(ui, "Game data");
            pickers::data_source(ui, scenario.rules, shared);
        }
        Tab::Enemy => army::standing(ui, &mut scenario.army, Side::Enemy, before, shared),
        Tab::OwnArmy => caster(ui, scenario, before, shared),
        Tab::Battle => rules::form(ui, scenario),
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
        army::standing(ui, caster, Side::Own, before, shared);
    }
}
