//! The simple form: the two fear enchantments against a commander or a squad.

use super::model;
use crate::command::Command;
use crate::results::RowButton;
use crate::screens::seed::roll_again;
use crate::screens::shared::Shared;
use crate::theme::GAP;
use crate::widgets::{
    choice, field, hint, member, number, number_list, optional, percentage, sampling, section,
    segments, slider, unfolding,
};
use eframe::egui::{Button, Ui, Widget};
use wargauge_kernel::morale::{Game, Spell, Troops};
use wargauge_workbench::dominions::spells::{
    Compare, CompareBy, MoraleScenario, MoraleView, SpellName,
};
use wargauge_workbench::dominions::{Model, game_title};

pub(crate) fn form(ui: &mut Ui, scenario: &mut MoraleScenario, shared: &mut Shared) {
    ui.add_space(GAP);
    if let Some(model) = model::control(ui, Some(scenario.model())) {
        scenario.model = (model != Model::Study).then_some(model);
    }
    section(ui, "Spells cast");
    field(
        ui,
        "Game",
        "Dominions 5 has no resistance roll, and its Blood Rain only lowers checks.",
        |ui| {
            choice(
                ui,
                &mut scenario.rules,
                &[Game::Dom6, Game::Dom5].map(|game| (game, game_title(game))),
            )
        },
    );
    ui.horizontal_wrapped(|ui| {
        let winds = "Strikes random squares with fear. High morale resists it; enough strikes make a squad check.";
        member(ui, &mut scenario.spells, SpellName::WailingWinds, "Wailing Winds", winds);
        let rain = "Wears morale down and cannot be resisted. It makes commanders check, but not squads.";
        member(ui, &mut scenario.spells, SpellName::BloodRain, "Blood Rain", rain);
    });
    section(ui, "Against");
    troops(ui, scenario);
    if ui
        .button(Command::GrowSpells.title())
        .on_hover_text("Keeps these spells and troops, and lets you add to them. Pins and other comparisons are left behind. Undo comes back here.")
        .clicked()
    {
        shared.commands.push(Command::GrowSpells);
    }
    if shared.bestiary(scenario.rules).is_none() {
        super::armies::download_button(ui, scenario.rules, shared);
    }
    section(ui, "Compare");
    comparison(ui, scenario);
    unfolding(ui, "Advanced", |ui| advanced(ui, scenario));
}

fn troops(ui: &mut Ui, scenario: &mut MoraleScenario) {
    let mut is_squad = scenario.squad_size > 1;
    let help = "A commander checks morale alone. A squad checks together, and its members can also run one by one.";
    if field(ui, "Target", help, |ui| {
        segments(ui, &mut is_squad, &[(false, "Commander"), (true, "Squad")])
    })
    .changed()
    {
        scenario.squad_size = if is_squad { 30 } else { 1 };
    }
    let varied = scenario.compare.as_ref().map(|compare| compare.by);

    comparable(ui, true, varied == Some(CompareBy::Morale), |ui| {
        let help = "As shown on the unit, with every bonus. Militia have 8, most soldiers 10 to 12, elites 14 or more.";
        field(ui, "Morale", help, |ui| {
            slider(ui, &mut scenario.morale, 3..=30).ui(ui)
        });
    });
    comparable(ui, is_squad, varied == Some(CompareBy::SquadSize), |ui| {
        field(
            ui,
            "Squad size",
            "A bigger squad is struck more often, so it checks more often.",
            |ui| {
                slider(ui, &mut scenario.squad_size, 2..=Troops::MAX_SIZE)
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
            |ui| slider(ui, &mut scenario.per_square, 1..=10).ui(ui),
        );
    });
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

fn comparison(ui: &mut Ui, scenario: &mut MoraleScenario) {
    let options = [
        (None, "Nothing"),
        (Some(CompareBy::Spells), "Spell set"),
        (Some(CompareBy::Morale), "Morale"),
        (Some(CompareBy::SquadSize), "Squad size"),
        (Some(CompareBy::PerSquare), "Units per square"),
        (Some(CompareBy::Game), "Game"),
    ];
    let mut by = scenario.compare.as_ref().map(|compare| compare.by);
    if field(
        ui,
        "Compare by",
        "Draws one curve for each value of this, with all else the same.",
        |ui| choice(ui, &mut by, &options),
    )
    .changed()
    {
        scenario.compare = by.map(|by| Compare {
            by,
            values: Vec::new(),
        });
    }
    match &mut scenario.compare {
        Some(compare) if !compare.by.usual_values().is_empty() => {
            field(
                ui,
                "Values",
                "The values to compare. Leave it empty for the usual ones.",
                |ui| number_list(ui, &mut compare.values, compare.by.usual_values()),
            );
        }
        Some(Compare {
            by: CompareBy::Spells,
            ..
        }) if scenario.spells.len() < 2 => hint(ui, "Tick both spells to compare them."),
        _ => {}
    }
    if !scenario.pinned.is_empty()
        && ui
            .button("Unpin all")
            .on_hover_text("Take every pinned curve off the plot.")
            .clicked()
    {
        scenario.pinned.clear();
    }
}

fn advanced(ui: &mut Ui, scenario: &mut MoraleScenario) {
    let winds = Spell::wailing_winds(scenario.rules);
    field(
        ui,
        "Hit rate",
        "The chance that a spell strikes a square in one pulse. A round has 23 or 24 pulses.",
        |ui| {
            optional(&mut scenario.hit_rate, winds.hit_rate(), |rate| {
                ui.add(percentage(rate))
            })
        },
    );
    field(
        ui,
        "Malus cap",
        "The most morale that Wailing Winds can take. Early patches of Dominions 6 allowed 10.",
        |ui| {
            optional(&mut scenario.malus_cap, winds.malus_cap(), |cap| {
                ui.add(number(cap, 0..=Spell::MAX_MALUS))
            })
        },
    );
    let usual_precision = scenario.usual_precision();
    sampling(
        ui,
        &mut scenario.trials,
        &mut scenario.precision,
        usual_precision,
        &mut scenario.seed,
    );
}

/// The button that pins or unpins the curve with this label.
pub(crate) fn pin(ui: &mut Ui, scenario: &mut MoraleScenario, label: &str) {
    let variants = scenario.variants().unwrap_or_default();
    let Some(variant) = variants.into_iter().find(|variant| variant.label == label) else {
        return;
    };
    let is_pinned = scenario.pinned.contains(&variant.setting);
    let button = Button::new(if is_pinned { "Unpin" } else { "Pin" })
        .small()
        .selected(is_pinned);
    if ui
        .add(button)
        .on_hover_text("A pinned curve stays on the plot while you change the form.")
        .clicked()
    {
        if is_pinned {
            scenario.pinned.retain(|pinned| *pinned != variant.setting);
        } else {
            scenario.pinned.push(variant.setting);
        }
    }
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut MoraleScenario, view: MoraleView) {
    match view {
        MoraleView::Replay => roll_again(ui, &mut scenario.seed),
        MoraleView::Routed | MoraleView::Malus | MoraleView::HeatMap | MoraleView::Rules => {}
    }
}

pub(crate) fn row_button(scenario: &mut MoraleScenario, view: MoraleView) -> Option<RowButton<'_>> {
    match view {
        MoraleView::Routed | MoraleView::Malus => {
            Some(Box::new(|ui, row| pin(ui, scenario, &row[0].shown())))
        }
        MoraleView::HeatMap | MoraleView::Rules | MoraleView::Replay => None,
    }
}
