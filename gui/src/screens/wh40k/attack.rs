//! The Attack screen: one Warhammer 40,000 unit attacking another.

use super::controls::EDITIONS;
use super::{effects, picker, side, unit};
use crate::results::RowButton;
use crate::screens::seed::roll_again;
use crate::screens::shared::Shared;
use crate::widgets::{
    field, named, optional, percentage, section, section_with, segments, slider, tick, unfolding,
};
use eframe::egui::{Align, Button, Label, Layout, RichText, Ui};
use wargauge_kernel::attack::Condition;
use wargauge_workbench::report::{Cell, format};
use wargauge_workbench::wh40k::attack::{AttackScenario, AttackView};
use wargauge_workbench::wh40k::units::{
    EffectSpec, Phase, RARE_SITUATIONS, Role, USUAL_SITUATIONS, UnitCard, typical,
};

/// Where the distance starts for guns that have no range.
const FIRST_INCHES: f64 = 12.0;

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
        let help = "The target attacks the attacker, from the same distance.";
        if barred_button(ui, "Swap sides", help, scenario.bar_to_swapping()) {
            scenario.swap_sides();
        }
    });
    ui.push_id("target", |ui| target(ui, &mut scenario.target, shared));

    section(ui, "Situation");
    let knows_distance = scenario.distance.is_some();
    situation_but_for(ui, &mut scenario.situation, &mut scenario.edition, |own| {
        knows_distance && AttackScenario::BY_DISTANCE.contains(own)
    });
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
    if scenario.shoots() {
        distance(ui, scenario);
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

fn distance(ui: &mut Ui, scenario: &mut AttackScenario) {
    let help = "Between the two units. It decides range, Melta, Rapid Fire and rules that ask for a distance.";
    let usual = scenario.usual_distance();
    let Some(mut inches) = scenario.distance else {
        field(ui, "Distance", help, |ui| {
            let row = ui.horizontal(|ui| {
                if ui.button("Set").clicked() {
                    scenario.set_distance(Some(usual.map_or(FIRST_INCHES, |(inches, _)| inches)));
                }
                ui.add(Label::new(RichText::new("All guns reach").weak()).truncate());
            });
            row.response
        });
        return;
    };
    field(ui, "Distance", help, |ui| {
        let slider = slider(ui, &mut inches, 1.0..=48.0).drag_value_speed(0.1);
        ui.add(
            slider
                .custom_formatter(|inches, _| format::short(inches))
                .suffix("\""),
        )
    });
    if Some(inches) != scenario.distance {
        scenario.set_distance(Some(inches.clamp(0.0, AttackScenario::MOST_INCHES)));
    }
    // The line is always there, so that nothing moves under the slider.
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if named(ui.small_button("×"), "Leave the distance unknown").clicked() {
                scenario.set_distance(None);
            }
            match usual {
                Some((_, why)) if scenario.is_at_usual_distance() => {
                    ui.add(Label::new(RichText::new(why).small().weak()).truncate());
                }
                Some((inches, why)) => {
                    let back = ui.small_button(format!("Back to {inches}\""));
                    if back.on_hover_text(why).clicked() {
                        scenario.set_distance(Some(inches));
                    }
                }
                None => {}
            }
        });
    });
}

/// A button that says why it cannot be pressed, if something bars that.
fn barred_button(ui: &mut Ui, title: &str, help: &str, bar: Option<&str>) -> bool {
    ui.add_enabled(bar.is_none(), Button::new(title))
        .on_hover_text(help)
        .on_disabled_hover_text(bar.unwrap_or_default())
        .clicked()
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
    situation_but_for(ui, situation, edition, |_| false);
}

/// What is already decided is not offered, unless it is ticked.
fn situation_but_for(
    ui: &mut Ui,
    situation: &mut Vec<Condition>,
    edition: &mut u8,
    is_decided: impl Fn(&Condition) -> bool,
) {
    let [usual, rare] = [USUAL_SITUATIONS, RARE_SITUATIONS].map(|all| {
        let offered = all
            .iter()
            .filter(|own| !is_decided(own) || situation.contains(own));
        offered.copied().collect::<Vec<_>>()
    });
    effects::conditions(ui, situation, &usual);
    ticks_under(ui, "More situations", situation, &rare, effects::conditions);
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
        AttackView::Slain | AttackView::Wounds => pins(ui, scenario),
        AttackView::Funnel | AttackView::Order | AttackView::Manoeuvres => {}
    }
}

/// Keeps the answer in view, in the views that can compare.
pub(crate) fn pin_button(ui: &mut Ui, scenario: &mut AttackScenario) {
    let help = "Keep this answer in view, then change something to compare.";
    if barred_button(ui, "Pin", help, scenario.bar_to_pinning()) {
        scenario.pin();
    }
}

fn pins(ui: &mut Ui, scenario: &mut AttackScenario) {
    if scenario.pinned.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let mut removed = None;
        for pin in 0..scenario.pinned.len() {
            let name = format!("Pin {}", pin + 1);
            ui.menu_button(&name, |ui| {
                if ui.button("Go back to it").clicked() {
                    scenario.go_back_to(pin);
                }
                if ui.button("Remove it").clicked() {
                    removed = Some(pin);
                }
            });
        }
        if let Some(pin) = removed {
            scenario.pinned.remove(pin);
        }
        if ui.button("Remove all pins").clicked() {
            scenario.pinned.clear();
        }
    });
}

/// Takes a row's advice.
pub(crate) fn row_button(scenario: &mut AttackScenario) -> RowButton<'_> {
    Box::new(|ui, row| {
        let Some(Cell::Text(advice)) = row.first() else {
            return;
        };
        if named(ui.small_button("Use"), &format!("Use {advice}")).clicked() {
            scenario.take_advice(advice);
        }
    })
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
