//! What the form shows before it grows: the two fear enchantments against a commander or a squad.

use super::rules;
use crate::widgets::{field, member, number, optional, percentage, section, segments, slider};
use eframe::egui::{Ui, Widget};
use wargauge_kernel::morale::full::Known;
use wargauge_kernel::morale::{Spell, Troops};
use wargauge_workbench::dominions::armies::{CompareBy, DominionsScenario};

pub(super) fn spells(ui: &mut Ui, scenario: &mut DominionsScenario) {
    section(ui, "Spells cast");
    let mut spells = scenario.enchantments();
    ui.horizontal_wrapped(|ui| {
        let winds = "Strikes random squares with fear. High morale resists it; enough strikes make a squad check.";
        member(ui, &mut spells, Known::WailingWinds, "Wailing Winds", winds);
        let rain = "Wears morale down and cannot be resisted. It makes commanders check, but not squads.";
        member(ui, &mut spells, Known::BloodRain, "Blood Rain", rain);
    });
    scenario.set_enchantments(spells);
    rules::game(ui, scenario);
}

pub(super) fn troops(ui: &mut Ui, scenario: &mut DominionsScenario) {
    section(ui, "Against");
    let troops = scenario.troops();
    let (mut morale, mut size, mut per_square) =
        (troops.morale(), troops.size(), troops.per_square());
    let mut is_squad = size > 1;
    let help = "A commander checks morale alone. A squad checks together, and its members can also run one by one.";
    if field(ui, "Target", help, |ui| {
        segments(ui, &mut is_squad, &[(false, "Commander"), (true, "Squad")])
    })
    .changed()
    {
        size = if is_squad { 30 } else { 1 };
    }
    let varied = scenario.compared_by();

    comparable(ui, true, varied == Some(CompareBy::Morale), |ui| {
        let help = "As shown on the unit, with every bonus. Militia have 8, most soldiers 10 to 12, elites 14 or more.";
        field(ui, "Morale", help, |ui| {
            slider(ui, &mut morale, 3..=30).ui(ui)
        });
    });
    comparable(ui, is_squad, varied == Some(CompareBy::SquadSize), |ui| {
        field(
            ui,
            "Squad size",
            "A bigger squad is struck more often, so it checks more often.",
            |ui| {
                slider(ui, &mut size, 2..=Troops::MAX_SIZE)
                    .logarithmic(true)
                    .ui(ui)
            },
        );
    });
    let has_squads = is_squad || varied == Some(CompareBy::SquadSize);
    comparable(ui, has_squads, varied == Some(CompareBy::PerSquare), |ui| {
        field(
            ui,
            "Units per square",
            "A strike reaches everyone in a square. Humans stand three to one, cavalry two.",
            |ui| slider(ui, &mut per_square, 1..=10).ui(ui),
        );
    });
    scenario.set_troops(Troops::squad(morale, size).with_per_square(per_square));
}

/// A field that is greyed out where it does not apply, or where the comparison sets it.
fn comparable(ui: &mut Ui, applies: bool, is_varied: bool, contents: impl FnOnce(&mut Ui)) {
    let why = if applies {
        "This is what the curves compare."
    } else {
        "A commander stands alone."
    };
    ui.add_enabled_ui(applies && !is_varied, contents)
        .response
        .on_disabled_hover_text(why);
}

/// The spells' stats, in place of the game's.
pub(super) fn stats(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let Some(simple) = &mut scenario.simple else {
        return;
    };
    let winds = Spell::wailing_winds(scenario.rules);
    field(
        ui,
        "Hit rate",
        "The chance that a spell strikes a square in one pulse. A round has 23 or 24 pulses.",
        |ui| {
            optional(&mut simple.hit_rate, winds.hit_rate(), |rate| {
                ui.add(percentage(rate))
            })
        },
    );
    field(
        ui,
        "Malus cap",
        "The most morale that Wailing Winds can take. Early patches of Dominions 6 allowed 10.",
        |ui| {
            optional(&mut simple.malus_cap, winds.malus_cap(), |cap| {
                ui.add(number(cap, 0..=Spell::MAX_MALUS))
            })
        },
    );
}
