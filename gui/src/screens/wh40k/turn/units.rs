//! The two sides of a turn: a line for each unit, which opens into its losses and its choices.

use crate::screens::shared::Shared;
use crate::screens::wh40k::{picker, unit};
use crate::widgets::{field, hint, number, section_with, tick, unfolding};
use eframe::egui::{Button, CollapsingHeader, TextWrapMode, Ui};
use wargauge_workbench::wh40k::turn::TurnScenario;
use wargauge_workbench::wh40k::units::{Phase, UnitCard, typical};

type Side = fn(&mut TurnScenario) -> &mut Vec<UnitCard>;

/// What the player asked of a unit's place in its list.
#[derive(Clone, Copy)]
enum Change {
    Earlier,
    Remove,
}

pub(super) fn attackers(ui: &mut Ui, scenario: &mut TurnScenario, shared: &mut Shared) {
    section_with(ui, "My units", |ui| {
        scenario.attackers.extend(picker::pick(
            ui,
            "Add an attacker",
            typical::attackers(),
            shared,
        ));
    });
    let names = scenario.attacker_names();
    let is_done = |name: &String| {
        scenario
            .phases()
            .iter()
            .all(|&phase| scenario.has_attacked(name, phase))
    };
    let remarks = names
        .iter()
        .map(|name| is_done(name).then_some("done"))
        .collect();
    list(
        ui,
        scenario,
        |scenario| &mut scenario.attackers,
        (names, remarks),
        attacker,
    );
}

pub(super) fn targets(ui: &mut Ui, scenario: &mut TurnScenario, shared: &mut Shared) {
    section_with(ui, "The enemy", |ui| {
        scenario
            .targets
            .extend(picker::pick(ui, "Add a target", typical::targets(), shared));
    });
    let names = scenario.target_names();
    let remarks = names
        .iter()
        .map(|name| scenario.must_kill(name).then_some("must die"))
        .collect();
    list(
        ui,
        scenario,
        |scenario| &mut scenario.targets,
        (names, remarks),
        target,
    );
}

fn list(
    ui: &mut Ui,
    scenario: &mut TurnScenario,
    side: Side,
    (names, remarks): (Vec<String>, Vec<Option<&str>>),
    details: fn(&mut Ui, &mut TurnScenario, usize, &str),
) {
    let mut change = None;
    let salt = ui.next_auto_id();
    for (place, (name, remark)) in names.iter().zip(remarks).enumerate() {
        let card = &side(scenario)[place];
        let losses = (card.wounds_gone() > 0).then(|| card.state_in_words().to_lowercase());
        let title = [Some(name.as_str()), remark, losses.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
        ui.scope(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            CollapsingHeader::new(title)
                .id_salt((salt, name))
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = None;
                    let card = &mut side(scenario)[place];
                    for leader in &card.leaders {
                        hint(ui, &format!("Led by {}", leader.title("a leader")));
                    }
                    unit::losses(ui, card, name);
                    details(ui, scenario, place, name);
                    change =
                        change.or(buttons(ui, place, names.len()).map(|change| (place, change)));
                });
        });
    }
    if let Some((place, change)) = change {
        scenario.settle_names();
        match change {
            Change::Earlier => side(scenario).swap(place - 1, place),
            Change::Remove => drop(side(scenario).remove(place)),
        }
        scenario.forget_absent_units();
    }
}

fn buttons(ui: &mut Ui, place: usize, count: usize) -> Option<Change> {
    let offered = [
        ("Move up", Change::Earlier, place > 0),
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
        tick(
            ui,
            &mut has_attacked,
            has,
            "It is left out of the plan for this phase.",
        );
        if has_attacked != scenario.has_attacked(name, phase) {
            scenario.set_attacked(name, phase, has_attacked);
        }
        let targets = scenario.target_names();
        let in_reach = targets
            .iter()
            .filter(|target| scenario.reaches(name, target, phase))
            .count();
        unfolding(
            ui,
            &format!("{can}: {in_reach} of {}", targets.len()),
            |ui| reach(ui, scenario, name, phase),
        );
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
        tick(
            ui,
            &mut reaches,
            &target,
            "Untick it if it is out of range or sight.",
        );
        if reaches != before {
            scenario.set_reach(attacker, &target, phase, reaches);
        }
    }
}

fn target(ui: &mut Ui, scenario: &mut TurnScenario, place: usize, name: &str) {
    let help = "What destroying it is worth to you, without its leaders.";
    field(ui, "Points", help, |ui| {
        ui.add(number(&mut scenario.targets[place].points, 0..=100_000).speed(1))
    });
    let mut must_die = scenario.must_kill(name);
    tick(
        ui,
        &mut must_die,
        "Must die",
        "The plan makes sure of it before anything else.",
    );
    if must_die != scenario.must_kill(name) {
        scenario.set_must_kill(name, must_die);
    }
}
