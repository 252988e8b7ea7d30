//! The two sides of a turn: a line for each unit, which opens into its losses and its choices.

use crate::screens::shared::Shared;
use crate::screens::wh40k::{picker, unit};
use crate::widgets::{field, hint, number, section_with, tick, unfolding};
use eframe::egui::{Button, CollapsingHeader, TextWrapMode, Ui};
use wargauge_workbench::wh40k::turn::TurnScenario;
use wargauge_workbench::wh40k::units::{Phase, UnitCard, typical};

/// My units or the enemy's, and how their lines differ.
struct Side {
    units: fn(&mut TurnScenario) -> &mut Vec<UnitCard>,
    /// The word after a unit's name, if it needs one.
    remark: fn(&TurnScenario, &str) -> Option<&'static str>,
    /// The editor of a unit, given its index and its name.
    details: fn(&mut Ui, &mut TurnScenario, usize, &str),
}

/// How the player asked to move a unit in its list.
#[derive(Clone, Copy)]
enum Change {
    Earlier,
    Remove,
}

pub(super) fn attackers(ui: &mut Ui, scenario: &mut TurnScenario, shared: &mut Shared) {
    section_with(ui, "My units", |ui| {
        let added = picker::pick(ui, "Add an attacker", typical::attackers(), shared);
        scenario.attackers.extend(added);
    });
    let side = Side {
        units: |scenario| &mut scenario.attackers,
        remark: |scenario, name| {
            let has_attacked = |&phase| scenario.has_attacked(name, phase);
            scenario.phases().iter().all(has_attacked).then_some("done")
        },
        details: attacker,
    };
    list(ui, scenario.attacker_names(), scenario, side);
}

pub(super) fn targets(ui: &mut Ui, scenario: &mut TurnScenario, shared: &mut Shared) {
    section_with(ui, "The enemy", |ui| {
        let added = picker::pick(ui, "Add a target", typical::targets(), shared);
        scenario.targets.extend(added);
    });
    let side = Side {
        units: |scenario| &mut scenario.targets,
        remark: |scenario, name| scenario.must_kill(name).then_some("must die"),
        details: target,
    };
    list(ui, scenario.target_names(), scenario, side);
}

fn list(ui: &mut Ui, names: Vec<String>, scenario: &mut TurnScenario, side: Side) {
    let mut change = None;
    let salt = ui.next_auto_id();
    for (index, name) in names.iter().enumerate() {
        let mut title = name.clone();
        if let Some(remark) = (side.remark)(scenario, name) {
            title += &format!(" · {remark}");
        }
        let card = &(side.units)(scenario)[index];
        if card.wounds_gone() > 0 {
            title += &format!(" · {}", card.state_in_words().to_lowercase());
        }
        ui.scope(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            CollapsingHeader::new(title)
                .id_salt((salt, name))
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = None;
                    let card = &mut (side.units)(scenario)[index];
                    for leader in &card.leaders {
                        hint(ui, &format!("Led by {}", leader.title("a leader")));
                    }
                    unit::losses(ui, card, name);
                    (side.details)(ui, scenario, index, name);
                    change =
                        change.or(buttons(ui, index, names.len()).map(|change| (index, change)));
                });
        });
    }
    if let Some((index, change)) = change {
        scenario.settle_names();
        match change {
            Change::Earlier => (side.units)(scenario).swap(index - 1, index),
            Change::Remove => drop((side.units)(scenario).remove(index)),
        }
        scenario.forget_absent_units();
    }
}

fn buttons(ui: &mut Ui, index: usize, count: usize) -> Option<Change> {
    let offered = [
        ("Move up", Change::Earlier, index > 0),
        ("Remove", Change::Remove, count > 1),
    ];
    let row = ui.horizontal(|ui| {
        let clicked = offered.map(|(title, change, is_possible)| {
            ui.add_enabled(is_possible, Button::new(title))
                .clicked()
                .then_some(change)
        });
        clicked.into_iter().flatten().next()
    });
    row.inner
}

fn attacker(ui: &mut Ui, scenario: &mut TurnScenario, _: usize, name: &str) {
    for &phase in scenario.phases() {
        let (has, can) = match phase {
            Some(Phase::Shooting) => ("Has shot", "Can shoot"),
            Some(Phase::Melee) => ("Has fought", "Can fight"),
            None => ("Has attacked", "Can attack"),
        };
        let mut has_attacked = scenario.has_attacked(name, phase);
        let help = "It is left out of the plan for this phase.";
        if tick(ui, &mut has_attacked, has, help).changed() {
            scenario.set_attacked(name, phase, has_attacked);
        }
        let targets = scenario.target_names();
        let in_reach = targets
            .iter()
            .filter(|target| scenario.reaches(name, target, phase))
            .count();
        let title = format!("{can}: {in_reach} of {}", targets.len());
        unfolding(ui, &title, |ui| reach(ui, scenario, name, phase));
    }
}

fn reach(ui: &mut Ui, scenario: &mut TurnScenario, attacker: &str, phase: Option<Phase>) {
    let all_at_once = ui.horizontal(|ui| {
        let (all, none) = (ui.button("All").clicked(), ui.button("None").clicked());
        (all || none).then_some(all)
    });
    for target in scenario.target_names() {
        let before = scenario.reaches(attacker, &target, phase);
        let mut reaches = all_at_once.inner.unwrap_or(before);
        let help = "Untick it if it is out of range or sight.";
        tick(ui, &mut reaches, &target, help);
        if reaches != before {
            scenario.set_reach(attacker, &target, phase, reaches);
        }
    }
}

fn target(ui: &mut Ui, scenario: &mut TurnScenario, index: usize, name: &str) {
    let help = "What destroying it is worth to you, without its leaders.";
    field(ui, "Points", help, |ui| {
        ui.add(number(&mut scenario.targets[index].points, 0..=100_000).speed(1))
    });
    let mut must_die = scenario.must_kill(name);
    let help = "The plan makes sure of it before anything else.";
    if tick(ui, &mut must_die, "Must die", help).changed() {
        scenario.set_must_kill(name, must_die);
    }
}
