//! The game, its switches and its assumptions.

use crate::widgets::{
    choice, field, hint, percentage, sampling, section, segments, tick, unfolding,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Rules;
use wargauge_workbench::dominions::armies::{DominionsScenario, SWITCHES};
use wargauge_workbench::dominions::spells::game_title;

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario) {
    section(ui, "Battle");
    field(
        ui,
        "Game",
        "Spells, sizes and leadership differ between the two.",
        |ui| {
            choice(
                ui,
                &mut scenario.rules,
                &[Game::Dom6, Game::Dom5].map(|game| (game, game_title(game))),
            )
        },
    );
    field(
        ui,
        "Death rate",
        "The chance that each unit falls in a round. Commanders stand back, and are spared.",
        |ui| ui.add(percentage(&mut scenario.casualties)),
    );
    field(
        ui,
        "Wound rate",
        "The chance that a unit who does not fall is wounded. Wounds trouble squads and rouse berserkers.",
        |ui| ui.add(percentage(&mut scenario.wounds)),
    );

    section(ui, "Morale rules");
    let (full, mut rules) = (Rules::full(scenario.rules), scenario.kernel_rules());
    field(
        ui,
        "Model",
        "The classic model is that of the Spells screen, with every switch off.",
        |ui| {
            segments(
                ui,
                &mut rules,
                &[
                    (full, "Full rules"),
                    (Rules::classic(scenario.rules), "Classic"),
                ],
            )
        },
    );
    let mut switches = |ui: &mut Ui, are_full: bool| {
        for switch in SWITCHES
            .iter()
            .filter(|switch| full.has(switch.rule) == are_full)
        {
            let mut is_on = rules.has(switch.rule);
            tick(ui, &mut is_on, switch.title, switch.help);
            rules = rules.with(switch.rule, is_on);
        }
    };
    switches(ui, true);
    tick(
        ui,
        &mut scenario.overlay_classic,
        "Overlay the classic model",
        "Draws each set a second time, with every switch off.",
    );
    unfolding(ui, "Assumptions", |ui| {
        hint(
            ui,
            "Where the game's rule is not known, one is assumed. Tick a box to try the alternative. A spell's own assumptions are under its Figures.",
        );
        switches(ui, false);
    });
    if rules != scenario.kernel_rules() {
        scenario.set_rules(rules);
    }
    unfolding(ui, "Advanced", |ui| {
        sampling(
            ui,
            &mut scenario.trials,
            &mut scenario.precision,
            DominionsScenario::DEFAULT_PRECISION,
            &mut scenario.seed,
        )
    });
}
