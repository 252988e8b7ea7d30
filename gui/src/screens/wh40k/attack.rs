//! The Attack screen: one Warhammer 40,000 unit attacking another.

use super::controls::EDITIONS;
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
                effects::on_attacks(ui, &mut card.effects);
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
    ticks_under(
        ui,
        "More situations",
        situation,
        RARE_SITUATIONS,
        effects::conditions,
    );
    let help = "Whose core rules apply. Cover, saves and Hazardous differ most.";
    field(ui, "Edition", help, |ui| segments(ui, edition, &EDITIONS));
}

fn all_effects(ui: &mut Ui, scenario: &mut AttackScenario) {
    let boosts = EffectSpec::boosts();
    let defences = EffectSpec::defences();
    for (title, usual) in [("For the attacker", &boosts), ("For the target", &defences)] {
        ticks_under(ui, title, &mut scenario.effects, usual, effects::ticks);
    }
    effects::editor(ui, &mut scenario.effects, "Add your own effect", |effect| {
        !boosts.contains(effect) && !defences.contains(effect)
    });
}

/// Folds some tick boxes away under a title that says how many are ticked.
fn ticks_under<T: PartialEq>(
    ui: &mut Ui,
    title: &str,
    ticked: &mut Vec<T>,
    offered: &[T],
    ticks: fn(&mut Ui, &mut Vec<T>, &[T]),
) {
    let title = match offered.iter().filter(|own| ticked.contains(own)).count() {
        0 => title.to_owned(),
        count => format!("{title}: {count} ticked"),
    };
    unfolding(ui, &title, |ui| ticks(ui, ticked, offered));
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
        let help = "Show the points destroyed for every 100 points that the attacker costs.";
        tick(ui, &mut matrix.per_100_points, "Per 100 points", help);
        matrix_side(ui, Role::Attacker, &mut matrix.attackers, &attacker, shared);
        matrix_side(
            ui,
            Role::Target,
            &mut matrix.targets,
            &scenario.target,
            shared,
        );
    });
}

/// The menus that change one side of the matrix.
fn matrix_side(
    ui: &mut Ui,
    role: Role,
    chosen: &mut Option<Vec<UnitCard>>,
    current: &UnitCard,
    shared: &mut Shared,
) {
    let (name, usual) = match role {
        Role::Attacker => ("attackers", typical::attackers()),
        Role::Target => ("targets", typical::targets()),
    };
    let offered = [std::slice::from_ref(current), usual].concat();
    if let Some(unit) = picker::pick(ui, &format!("Add {name}"), &offered, shared) {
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
