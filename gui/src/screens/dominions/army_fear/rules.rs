//! The game, its switches and its assumptions.

use crate::widgets::{
    choice, field, hint, percentage, sampling, section, segments, tick, unfolding,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Rule, Rules};
use wargauge_workbench::dominions::armies::{DominionsScenario, SWITCHES};
use wargauge_workbench::dominions::game_title;

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario) {
    section(ui, "Battle");
    battle(ui, scenario);
    section(ui, "Morale rules");
    morale_rules(ui, scenario);
    unfolding(ui, "Advanced", |ui| {
        sampling(
            ui,
            &mut scenario.trials,
            &mut scenario.precision,
            DominionsScenario::DEFAULT_PRECISION,
            &mut scenario.seed,
        );
    });
}

fn battle(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let games = [Game::Dom6, Game::Dom5].map(|game| (game, game_title(game)));
    let help = "Spells, sizes and leadership differ between the two.";
    field(ui, "Game", help, |ui| {
        choice(ui, &mut scenario.rules, &games)
    });
    let help = "The chance that each unit falls in a round. Commanders stand back, and are spared.";
    field(ui, "Death rate", help, |ui| {
        ui.add(percentage(&mut scenario.casualties))
    });
    let help = "The chance that a unit who does not fall is wounded. Wounds trouble squads and rouse berserkers.";
    field(ui, "Wound rate", help, |ui| {
        ui.add(percentage(&mut scenario.wounds))
    });
}

fn morale_rules(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let full = Rules::full(scenario.rules);
    let mut rules = scenario.kernel_rules();
    let models = [
        (full, "Full rules"),
        (Rules::classic(scenario.rules), "Classic"),
    ];
    let help = "The classic model is that of the Spells screen, with every switch off.";
    field(ui, "Model", help, |ui| segments(ui, &mut rules, &models));
    switches(ui, &mut rules, |rule| full.has(rule));
    tick(
        ui,
        &mut scenario.overlay_classic,
        "Overlay the classic model",
        "Draws each set a second time, with every switch off.",
    );
    unfolding(ui, "Assumptions", |ui| {
        hint(
            ui,
            "Where the game's rule is not known, one is assumed. Tick a box to try the alternative. A spell's own assumptions are under its Stats.",
        );
        switches(ui, &mut rules, |rule| !full.has(rule));
    });
    if rules != scenario.kernel_rules() {
        scenario.set_rules(rules);
    }
}

fn switches(ui: &mut Ui, rules: &mut Rules, is_shown: impl Fn(Rule) -> bool) {
    for switch in SWITCHES.iter().filter(|switch| is_shown(switch.item)) {
        let mut is_on = rules.has(switch.item);
        tick(ui, &mut is_on, switch.name, switch.help);
        *rules = rules.with(switch.item, is_on);
    }
}
