//! The Attack screen: one Warhammer 40,000 unit attacking another.

use super::{effects, picker, unit};
use crate::screens::seed::roll_again;
use crate::screens::shared::Shared;
use crate::widgets::{field, member, section, section_with, segments, tick, unfolding};
use eframe::egui::Ui;
use wargauge_kernel::attack::Condition::{self, *};
use wargauge_workbench::wh40k::attack::{AttackScenario, AttackView};
use wargauge_workbench::wh40k::ledger::switches;
use wargauge_workbench::wh40k::units::{EffectSpec, Phase, UnitCard, condition_title, typical};

pub(crate) fn form(ui: &mut Ui, scenario: &mut AttackScenario, shared: &mut Shared) {
    section_with(ui, "Attacker", |ui| {
        if let Some(unit) = picker::pick(ui, "Pick attacker", typical::attackers(), shared) {
            scenario.set_attacker(unit);
        }
    });
    ui.push_id("attacker", |ui| attacker(ui, scenario));

    section_with(ui, "Target", |ui| {
        if let Some(unit) = picker::pick(ui, "Pick target", typical::targets(), shared) {
            scenario.target = unit;
        }
    });
    ui.push_id("target", |ui| {
        unit::name_and_points(ui, &mut scenario.target, "Target");
        unit::models(ui, &mut scenario.target.models);
        unit::keywords(ui, &mut scenario.target);
        unit::defences(ui, &mut scenario.target);
    });

    section(ui, "Situation");
    situation(
        ui,
        &mut scenario.situation,
        &[Cover, HalfRange, Stationary, Charged],
    );
    let rarer = [
        Stealth,
        Advanced,
        Engaged,
        TargetEngaged,
        PlungingFire,
        Damaged,
        Overwatch,
        Unseen,
        Spotted,
        LongRange,
        SplitAttacks,
        OnObjective,
        TargetOnObjective,
        Battleshocked,
    ];
    let ticked = rarer
        .iter()
        .filter(|condition| scenario.situation.contains(condition))
        .count();
    unfolding(ui, &counted("More situations", ticked), |ui| {
        situation(ui, &mut scenario.situation, &rarer)
    });
    field(
        ui,
        "Edition",
        "Whose core rules apply. Cover, saves and Hazardous differ most.",
        |ui| segments(ui, &mut scenario.edition, &[(11, "11th"), (10, "10th")]),
    );

    section(ui, "Effects");
    let switched = army_rules(ui, scenario);
    let (boosts, defences) = (EffectSpec::boosts(), EffectSpec::defences());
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
        [&boosts, &defences, &switched]
            .iter()
            .all(|ticked| !ticked.contains(effect))
    });
}

/// A tick box for each part of the two units' army rules. Gives the effects that those stand for.
fn army_rules(ui: &mut Ui, scenario: &mut AttackScenario) -> Vec<EffectSpec> {
    let offered = [
        switches(&scenario.attacker, false),
        switches(&scenario.target, true),
    ]
    .concat();
    ui.horizontal_wrapped(|ui| {
        for (name, effects) in &offered {
            let mut is_on = effects
                .iter()
                .all(|effect| scenario.effects.contains(effect));
            if tick(
                ui,
                &mut is_on,
                name,
                &effects
                    .iter()
                    .map(EffectSpec::words)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
            .changed()
            {
                scenario.effects.retain(|effect| !effects.contains(effect));
                scenario
                    .effects
                    .extend(effects.iter().filter(|_| is_on).cloned());
            }
        }
    });
    offered
        .into_iter()
        .flat_map(|(_, effects)| effects)
        .collect()
}

fn counted(title: &str, ticked: usize) -> String {
    if ticked == 0 {
        title.to_owned()
    } else {
        format!("{title}: {ticked} ticked")
    }
}

fn attacker(ui: &mut Ui, scenario: &mut AttackScenario) {
    unit::name_and_points(ui, &mut scenario.attacker, "Attacker");
    let has = |melee: bool| scenario.weapons.iter().any(|weapon| weapon.melee == melee);
    if has(true) && has(false) || scenario.phase.is_some() {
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
    unit::weapons(ui, &mut scenario.weapons, |weapon| {
        scenario
            .phase
            .is_none_or(|phase| weapon.melee == (phase == Phase::Melee))
    });
    unfolding(ui, "Its models, keywords and effects", |ui| {
        unit::models(ui, &mut scenario.attacker.models);
        unit::keywords(ui, &mut scenario.attacker);
        effects::editor(
            ui,
            &mut scenario.attacker.effects,
            "Add an effect on its attacks",
            |_| true,
        );
    });
}

fn situation(ui: &mut Ui, ticked: &mut Vec<Condition>, offered: &[Condition]) {
    ui.horizontal_wrapped(|ui| {
        for &condition in offered {
            let (title, help) = condition_title(condition);
            member(ui, ticked, condition, title, help);
        }
    });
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
        AttackView::Slain
        | AttackView::Wounds
        | AttackView::Funnel
        | AttackView::Helps
        | AttackView::Order
        | AttackView::Manoeuvres => {}
    }
}

fn matrix_controls(ui: &mut Ui, scenario: &mut AttackScenario, shared: &mut Shared) {
    let (attacker, matrix) = (scenario.armed_attacker(), &mut scenario.matrix);
    ui.horizontal_wrapped(|ui| {
        tick(
            ui,
            &mut matrix.per_100_points,
            "Per 100 points",
            "Show the points destroyed for every 100 points that the attacker costs.",
        );
        side(
            ui,
            "attackers",
            &mut matrix.attackers,
            typical::attackers(),
            &attacker,
            shared,
        );
        side(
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
fn side(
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
        let clicked: Vec<bool> = listed
            .iter()
            .map(|unit| ui.button(unit.title("Unnamed")).clicked())
            .collect();
        if let Some(index) = clicked.iter().position(|&clicked| clicked) {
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
