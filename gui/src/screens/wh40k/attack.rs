//! The Attack screen: one Warhammer 40,000 unit attacking another.

use super::{effects, picker, side, unit};
use crate::screens::seed::roll_again;
use crate::screens::shared::Shared;
use crate::widgets::{
    field, named, optional, percentage, section, section_with, segments, tick, unfolding,
};
use eframe::egui::Ui;
use wargauge_kernel::attack::Condition;
use wargauge_workbench::wh40k::attack::{AttackScenario, AttackView};
use wargauge_workbench::wh40k::units::{
    EffectSpec, Phase, RARE_SITUATIONS, Role, USUAL_SITUATIONS, UnitCard, typical,
};

pub(crate) fn form(ui: &mut Ui, scenario: &mut AttackScenario, shared: &mut Shared) {
    shared.rule_sheet.follow(scenario, ui.ctx());
    picker::offer_data(ui, shared);
    section_with(ui, "Attacker", |ui| {
        if let Some(unit) = picker::pick(ui, "Pick attacker", typical::attackers(), shared) {
            scenario.set_attacker(unit);
        }
        side::additions(ui, scenario, Role::Attacker, shared);
    });
    ui.push_id("attacker", |ui| attacker(ui, scenario, shared));

    section_with(ui, "Target", |ui| {
        if let Some(unit) = picker::pick(ui, "Pick target", typical::targets(), shared) {
            scenario.set_target(unit);
        }
        side::additions(ui, scenario, Role::Target, shared);
    });
    ui.push_id("target", |ui| target(ui, &mut scenario.target, shared));

    section(ui, "Situation");
    situation(ui, &mut scenario.situation, &mut scenario.edition);
    section(ui, "Effects");
    all_effects(ui, scenario);
}

fn attacker(ui: &mut Ui, scenario: &mut AttackScenario, shared: &mut Shared) {
    side::members(ui, &mut scenario.attacker, Role::Attacker);
    if scenario.has_both_phases() || scenario.phase.is_some() {
        let help = "Shooting and Melee use the best weapons that the rules allow together. All uses every row as listed.";
        let options = [
            (Some(Phase::Shooting), "Shoot"),
            (Some(Phase::Melee), "Melee"),
            (None, "All"),
        ];
        field(ui, "Attack with", help, |ui| {
            segments(ui, &mut scenario.phase, &options)
        });
    }
    super::rules::list(ui, &mut scenario.attacker, Role::Attacker, shared);
    let phase = scenario.phase;
    let is_used = |weapon: &_| phase.is_none_or(|phase| phase.uses(weapon));
    side::stats(
        ui,
        "Attacker's stats",
        &mut scenario.attacker,
        |ui, card| {
            unit::weapons(ui, &mut scenario.weapons, is_used);
            unfolding(ui, "Its models, keywords and effects", |ui| {
                unit::models(ui, card);
                unit::keywords(ui, card);
                effects::editor(
                    ui,
                    &mut card.effects,
                    "Add an effect on its attacks",
                    |_| true,
                );
            });
            side::each_leader(ui, card, |ui, leader| {
                unit::weapons(ui, &mut leader.weapons, is_used)
            });
        },
    );
}

fn target(ui: &mut Ui, card: &mut UnitCard, shared: &mut Shared) {
    side::members(ui, card, Role::Target);
    super::rules::list(ui, card, Role::Target, shared);
    side::stats(ui, "Target's stats", card, |ui, card| {
        unit::models(ui, card);
        unit::keywords(ui, card);
        unit::defences(ui, card);
        side::each_leader(ui, card, unit::models);
    });
}

pub(super) fn situation(ui: &mut Ui, situation: &mut Vec<Condition>, edition: &mut u8) {
    effects::conditions(ui, situation, USUAL_SITUATIONS);
    let ticked = RARE_SITUATIONS
        .iter()
        .filter(|condition| situation.contains(condition))
        .count();
    unfolding(ui, &counted("More situations", ticked), |ui| {
        effects::conditions(ui, situation, RARE_SITUATIONS)
    });
    field(
        ui,
        "Edition",
        "Whose core rules apply. Cover, saves and Hazardous differ most.",
        |ui| segments(ui, edition, &[(11, "11th"), (10, "10th")]),
    );
}

fn all_effects(ui: &mut Ui, scenario: &mut AttackScenario) {
    let boosts = EffectSpec::boosts();
    let defences = EffectSpec::defences();
    for (title, usual) in [("For the attacker", &boosts), ("For the target", &defences)] {
        let ticked = usual
            .iter()
            .filter(|effect| scenario.effects.contains(effect))
            .count();
        unfolding(ui, &counted(title, ticked), |ui| {
            effects::ticks(ui, &mut scenario.effects, usual)
        });
    }
    effects::editor(ui, &mut scenario.effects, "Add your own effect", |effect| {
        !boosts.contains(effect) && !defences.contains(effect)
    });
}

fn counted(title: &str, ticked: usize) -> String {
    if ticked == 0 {
        title.to_owned()
    } else {
        format!("{title}: {ticked} ticked")
    }
}

pub(crate) fn view_controls(
    ui: &mut Ui,
    scenario: &mut AttackScenario,
    view: AttackView,
    shared: &mut Shared,
) {
    match view {
        AttackView::Replay => roll_again(ui, &mut scenario.seed),
        AttackView::Matrix => matrix_controls(ui, scenario, shared),
        AttackView::Helps => wanted_chance(ui, &mut scenario.chance),
        AttackView::Slain
        | AttackView::Wounds
        | AttackView::Funnel
        | AttackView::Order
        | AttackView::Manoeuvres => {}
    }
}

fn wanted_chance(ui: &mut Ui, chance: &mut Option<f64>) {
    ui.horizontal(|ui| {
        ui.label("Find the cheapest stratagems for a chance to kill of");
        let input = optional(chance, AttackScenario::USUAL_CHANCE, |share| {
            ui.add(percentage(share))
        });
        named(input, "Chance to kill");
    });
}

fn matrix_controls(ui: &mut Ui, scenario: &mut AttackScenario, shared: &mut Shared) {
    let attacker = scenario.armed_attacker();
    let matrix = &mut scenario.matrix;
    ui.horizontal_wrapped(|ui| {
        tick(
            ui,
            &mut matrix.per_100_points,
            "Per 100 points",
            "Show the points destroyed for every 100 points that the attacker costs.",
        );
        matrix_side(
            ui,
            "attackers",
            &mut matrix.attackers,
            typical::attackers(),
            &attacker,
            shared,
        );
        matrix_side(
            ui,
            "targets",
            &mut matrix.targets,
            typical::targets(),
            &scenario.target,
            shared,
        );
    });
}

/// The menus that change one side of the matrix.
fn matrix_side(
    ui: &mut Ui,
    name: &str,
    chosen: &mut Option<Vec<UnitCard>>,
    usual: &[UnitCard],
    current: &UnitCard,
    shared: &mut Shared,
) {
    if let Some(unit) = picker::pick(
        ui,
        &format!("Add {name}"),
        &[std::slice::from_ref(current), usual].concat(),
        shared,
    ) {
        chosen.get_or_insert_with(|| usual.to_vec()).push(unit);
    }
    ui.menu_button(format!("Remove {name}"), |ui| {
        let listed = chosen.as_deref().unwrap_or(usual);
        let mut clicked = None;
        for (index, unit) in listed.iter().enumerate() {
            if ui.button(unit.led_title("Unnamed")).clicked() {
                clicked = Some(index);
            }
        }
        if let Some(index) = clicked {
            chosen.get_or_insert_with(|| usual.to_vec()).remove(index);
        }
        ui.separator();
        if ui.button("Remove all").clicked() {
            *chosen = Some(Vec::new());
        }
        if ui.button("Back to the typical ones").clicked() {
            *chosen = None;
        }
    });
}
