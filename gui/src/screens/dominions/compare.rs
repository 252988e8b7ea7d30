//! What the curves of a simple scenario differ in, and which of them are pinned.

use crate::widgets::{choice, field, hint, number_list, section};
use eframe::egui::{Button, Ui};
use wargauge_workbench::dominions::armies::{Compare, CompareBy, DominionsScenario};

pub(super) fn form(ui: &mut Ui, scenario: &mut DominionsScenario) {
    let spells = scenario.enchantments();
    let Some(simple) = &mut scenario.simple else {
        return;
    };
    section(ui, "Compare");
    let options = [
        (None, "Nothing"),
        (Some(CompareBy::Spells), "Spell set"),
        (Some(CompareBy::Morale), "Morale"),
        (Some(CompareBy::SquadSize), "Squad size"),
        (Some(CompareBy::PerSquare), "Units per square"),
        (Some(CompareBy::Game), "Game"),
    ];
    let mut by = simple.compare.as_ref().map(|compare| compare.by);
    if field(
        ui,
        "Compare by",
        "Draws one curve for each value of this, with all else the same.",
        |ui| choice(ui, &mut by, &options),
    )
    .changed()
    {
        simple.compare = by.map(|by| Compare {
            by,
            values: Vec::new(),
        });
    }
    match &mut simple.compare {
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
        }) if spells.len() < 2 => hint(ui, "Tick both spells to compare them."),
        Some(_) | None => {}
    }
    if !simple.pinned.is_empty()
        && ui
            .button("Unpin all")
            .on_hover_text("Take every pinned curve off the plot.")
            .clicked()
    {
        simple.pinned.clear();
    }
}

/// The button that pins or unpins the curve with this label.
pub(super) fn pin(ui: &mut Ui, scenario: &mut DominionsScenario, label: &str) {
    let variants = scenario.variants().unwrap_or_default();
    let variant = variants.into_iter().find(|variant| variant.label == label);
    let (Some(variant), Some(simple)) = (variant, &mut scenario.simple) else {
        return;
    };
    let is_pinned = simple.pinned.contains(&variant.setting);
    let button = Button::new(if is_pinned { "Unpin" } else { "Pin" })
        .small()
        .selected(is_pinned);
    if ui
        .add(button)
        .on_hover_text("A pinned curve stays on the plot while you change the form.")
        .clicked()
    {
        if is_pinned {
            simple.pinned.retain(|pinned| *pinned != variant.setting);
        } else {
            simple.pinned.push(variant.setting);
        }
    }
}
