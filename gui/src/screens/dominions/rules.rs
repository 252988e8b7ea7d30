//! The game, its switches and its assumptions.

use crate::widgets::{
    choice, field, hint, percentage, sampling, section, segments, tick, unfolding,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Rules, Switch};
use wargauge_workbench::dominions::armies::{DominionsScenario, SWITCHES};
use wargauge_workbench::dominions::{Model, game_title};

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario) {
    section(ui, "Battle");
    battle(ui, scenario);
    section(ui, "Mages");
    mages(ui, scenario);
    section(ui, "Morale rules");
    model(ui, scenario);
    morale_rules(ui, scenario);
    unfolding(ui, "Advanced", |ui| precision(ui, scenario));
}

/// What can be set of a battle. Its assumptions are switched beside their sway.
pub(super) fn of_a_fight(ui: &mut Ui, scenario: &mut DominionsScenario) {
    game(ui, scenario);
    let help = "It only matters in a stalemate, where the attacker routs first.";
    field(ui, "You", help, |ui| {
        segments(
            ui,
            &mut scenario.defends,
            &[(false, "Attack"), (true, "Defend")],
        )
    });
    model(ui, scenario);
    morale_switches(ui, scenario);
    precision(ui, scenario);
}

/// The one control that picks the morale rules. It shows none as chosen for a player's own switches.
pub(super) fn model(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let help = "Study: the community's simulation of fear spells. Manual: what the game's manual says. Full: all that players have found out. None has been checked against the running game.";
    let options = Model::ALL.map(|model| (Some(model), model.title()));
    let mut model = Model::of(scenario.kernel_rules());
    if field(ui, "Rules", help, |ui| segments(ui, &mut model, &options)).changed()
        && let Some(model) = model
    {
        scenario.set_rules(model.rules(scenario.rules));
    }
}

pub(super) fn game(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let games = [Game::Dom6, Game::Dom5].map(|game| (game, game_title(game)));
    let help = "Spells, sizes and leadership differ. In Dominions 5 morale resists no spell, and Blood Rain only lowers checks.";
    field(ui, "Game", help, |ui| {
        choice(ui, &mut scenario.rules, &games)
    });
}

pub(super) fn precision(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let usual = scenario.usual_precision();
    sampling(
        ui,
        &mut scenario.trials,
        &mut scenario.precision,
        usual,
        &mut scenario.seed,
    );
}

fn battle(ui: &mut Ui, scenario: &mut DominionsScenario) {
    game(ui, scenario);
    let help = "The chance that each unit falls in a round. Commanders stand back, and are spared.";
    field(ui, "Death rate", help, |ui| {
        ui.add(percentage(&mut scenario.casualties))
    });
    let help = "The chance that a unit who does not fall is wounded. Wounds trouble squads and rouse berserkers.";
    field(ui, "Wound rate", help, |ui| {
        ui.add(percentage(&mut scenario.wounds))
    });
}

fn mages(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let mut scatters = scenario.on_target.is_none();
    let help =
        "By each mage's precision and distance. Untick it to give the share of a cast that lands.";
    if tick(ui, &mut scatters, "Spells scatter", help).changed() {
        scenario.on_target = (!scatters).then_some(DominionsScenario::USUAL_ON_TARGET);
    }
    if let Some(share) = &mut scenario.on_target {
        let help = "The share of a cast that lands on its target, unless the spell never misses.";
        field(ui, "On target", help, |ui| ui.add(percentage(share)));
    }
    let help = "The chance that a mage, or another commander on his side, falls in a round. His enchantments end with him.";
    field(ui, "Mages lost", help, |ui| {
        ui.add(percentage(&mut scenario.caster_deaths))
    });
}

fn morale_switches(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let full = Rules::full(scenario.rules);
    let manual = Rules::manual(scenario.rules);
    let before = scenario.kernel_rules();
    let mut rules = before;
    unfolding(ui, "What the full rules add to the study", |ui| {
        switches(ui, &mut rules, |rule| full.has(rule))
    });
    unfolding(ui, "Where the manual differs", |ui| {
        switches(ui, &mut rules, |rule| manual.has(rule) && !full.has(rule))
    });
    unfolding(ui, "Where nobody knows", |ui| {
        hint(ui, "One rule is assumed. Tick a box to try the other.");
        // This one is known to be false, so it is shown only where a file has it on.
        let is_offered = |rule| rule != Switch::NoSquadLimit || before.has(rule);
        switches(ui, &mut rules, |rule| !manual.has(rule) && is_offered(rule));
    });
    if rules != before {
        scenario.set_rules(rules);
    }
}

fn morale_rules(ui: &mut Ui, scenario: &mut DominionsScenario) {
    morale_switches(ui, scenario);
    tick(
        ui,
        &mut scenario.overlay_classic,
        "Overlay the study's rules",
        "Draws each set a second time, with every switch off.",
    );
}

fn switches(ui: &mut Ui, rules: &mut Rules, is_shown: impl Fn(Switch) -> bool) {
    for switch in SWITCHES.iter().filter(|switch| is_shown(switch.item)) {
        let mut is_on = rules.has(switch.item);
        tick(ui, &mut is_on, switch.name, switch.help);
        *rules = rules.with(switch.item, is_on);
    }
}
