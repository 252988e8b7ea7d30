//! The Turn screen: who should attack what.

mod rolled;
mod units;

pub(crate) use rolled::row_button;

use super::attack;
use super::controls::pressed;
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::widgets::{
    choice, field, hint, named, number, optional, percentage, section, segments, tick, unfolding,
};
use eframe::egui::{Response, Ui};
use wargauge_workbench::wh40k::turn::{Goal, TurnPhase, TurnScenario, TurnView};

pub(crate) fn form(ui: &mut Ui, scenario: &mut TurnScenario, shared: &mut Shared) {
    ui.horizontal(|ui| {
        let help = "Take your army and the enemy from the Armies screen, where lists are pasted.";
        if pressed(ui, "Use my lists", help) {
            shared.commands.push(Command::PlanTurn);
        }
        let help = "Every unit can attack and reach everything again. Losses stay.";
        if pressed(ui, "Next turn", help) {
            scenario.start_next_turn();
        }
    });
    section(ui, "The turn");
    choices(ui, scenario);
    let title = format!("Situation: {} ticked", scenario.situation.len());
    unfolding(ui, &title, |ui| {
        attack::situation(ui, &mut scenario.situation, &mut scenario.edition)
    });
    units::attackers(ui, scenario, shared);
    units::targets(ui, scenario, shared);
}

fn choices(ui: &mut Ui, scenario: &mut TurnScenario) {
    let phases = [
        (Some(TurnPhase::Shooting), "Shooting"),
        (Some(TurnPhase::Melee), "Melee"),
        (Some(TurnPhase::Both), "Shooting, then charges"),
        (None, "Every weapon at once"),
    ];
    let help = "With charges, open each unit to say which targets it can fight.";
    field(ui, "Phase", help, |ui| {
        choice(ui, &mut scenario.phase, &phases)
    });
    let help = "Wounds counts every wound, at its share of the unit's points. Kills counts only units that are destroyed.";
    let goals = [(Goal::Wounds, "Wounds"), (Goal::Units, "Kills")];
    field(ui, "Play for", help, |ui| {
        segments(ui, &mut scenario.goal, &goals)
    });
    let help = "What the plan may spend on stratagems, with one on each attack at most.";
    field(ui, "CP to spend", help, |ui| {
        ui.add(number(&mut scenario.command_points, 0..=20))
    });
    mark(ui, scenario);
    if !scenario.must_die.is_empty() {
        let help = "A target that must die comes first, up to this chance.";
        field(ui, "Sure enough", help, |ui| chance(ui, scenario));
    }
    let help = "Let a unit's guns go to different targets.";
    tick(ui, &mut scenario.split, "Split fire", help);
}

fn mark(ui: &mut Ui, scenario: &mut TurnScenario) {
    let mut marks = scenario.marks();
    if !scenario.mark.is_empty() && !marks.contains(&scenario.mark) {
        marks.push(scenario.mark.clone());
    }
    if marks.is_empty() {
        return;
    }
    let help = "A rule that works against one chosen target.";
    field(ui, "Mark", help, |ui| {
        one_of(ui, &mut scenario.mark, "None", marks)
    });
    if !scenario.mark.is_empty() {
        let targets = scenario.target_names();
        let help = "Once the first dice are rolled, the mark stays where it is.";
        field(ui, "Marked target", help, |ui| {
            one_of(ui, &mut scenario.marked, "Wherever is best", targets)
        });
    }
}

/// A choice of one name, or of none.
fn one_of(ui: &mut Ui, chosen: &mut String, none: &str, names: Vec<String>) -> Response {
    let mut options = vec![(String::new(), none.to_owned())];
    options.extend(names.into_iter().map(|name| (name.clone(), name)));
    choice(ui, chosen, &options)
}

fn chance(ui: &mut Ui, scenario: &mut TurnScenario) -> Response {
    optional(&mut scenario.chance, TurnScenario::USUAL_CHANCE, |share| {
        ui.add(percentage(share))
    })
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut TurnScenario, view: TurnView) {
    match view {
        TurnView::Plan if scenario.done.len() + scenario.fought.len() == 0 => {}
        TurnView::Plan => hint(ui, "This is the rest of the turn. Undo takes back a roll."),
        TurnView::Chain => target(ui, scenario, "The first"),
        TurnView::Swaps => target(ui, scenario, "The hardest for my units"),
        TurnView::Commit => {
            ui.horizontal(|ui| {
                ui.label("Chance");
                named(chance(ui, scenario), "Chance to kill");
                target(ui, scenario, "The first");
            });
        }
        TurnView::Loadouts => {
            let names = scenario.attacker_names();
            labelled_choice(ui, "Unit", &mut scenario.unit, "The first", names);
        }
    }
}

fn target(ui: &mut Ui, scenario: &mut TurnScenario, none: &str) {
    let names = scenario.target_names();
    labelled_choice(ui, "Target", &mut scenario.target, none, names);
}

fn labelled_choice(ui: &mut Ui, label: &str, chosen: &mut String, none: &str, names: Vec<String>) {
    ui.horizontal(|ui| {
        let label = ui.label(label);
        one_of(ui, chosen, none, names).labelled_by(label.id);
    });
}
