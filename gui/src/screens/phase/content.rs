//! Adding and editing the units, types, terrains and events of the Battle screen.

use crate::widgets::{cards, choice, field, line, named, number, section_with, stats};
use eframe::egui::{DragValue, Ui};
use wargauge_kernel::phase::Unit;
use wargauge_workbench::phase::{BattleScenario, Content, EventEntry, TerrainEntry, UnitEntry};

pub(super) fn editor(ui: &mut Ui, scenario: &mut BattleScenario) {
    // Armies follow a new name only once it is typed in full: on its way it may pass through another's.
    let typing = ui.scope_id().with("before typing");
    let before = ui
        .data_mut(|data| data.remove_temp::<Content>(typing))
        .unwrap_or_else(|| scenario.content.clone());
    let Content {
        types,
        units,
        terrains,
        events,
    } = &mut scenario.content;
    let first_type = types.first().cloned().unwrap_or_default();
    let type_options: Vec<(String, String)> = types
        .iter()
        .map(|name| (name.clone(), name.clone()))
        .collect();

    let new_unit = |name| UnitEntry {
        name,
        unit_type: first_type,
        attack: 5,
        defence: 5,
    };
    list(
        ui,
        "Unit",
        units,
        new_unit,
        |unit| &mut unit.name,
        |ui, unit| {
            field(
                ui,
                "Type",
                "An army has at most one regiment of each type.",
                |ui| choice(ui, &mut unit.unit_type, &type_options),
            );
            stats(
                ui,
                &mut [
                    ("Attack", "Attack", &mut |ui| {
                        ui.add(number(&mut unit.attack, 0..=Unit::MAX_STAT))
                    }),
                    ("Defence", "Defence", &mut |ui| {
                        ui.add(number(&mut unit.defence, 0..=Unit::MAX_STAT))
                    }),
                ],
            );
        },
    );
    list(ui, "Type", types, |name| name, |name| name, |_, _| {});
    list(
        ui,
        "Terrain",
        terrains,
        |name| TerrainEntry {
            name,
            attacker: 1.0,
            defender: 1.0,
        },
        |terrain| &mut terrain.name,
        |ui, terrain| {
            stats(
                ui,
                &mut [
                    ("Attacker", "Factor on the attacker", &mut |ui| {
                        ui.add(factor(&mut terrain.attacker))
                    }),
                    ("Defender", "Factor on the defender", &mut |ui| {
                        ui.add(factor(&mut terrain.defender))
                    }),
                ],
            );
        },
    );
    list(
        ui,
        "Event",
        events,
        |name| EventEntry { name, factor: 1.0 },
        |event| &mut event.name,
        |ui, event| {
            field(
                ui,
                "Strength",
                "The factor on the side that it befalls.",
                |ui| ui.add(factor(&mut event.factor)),
            );
        },
    );
    let has_left_a_field =
        ui.input(|input| input.pointer.any_click() || input.key_pressed(eframe::egui::Key::Tab));
    if ui.ctx().text_edit_focused() && !has_left_a_field {
        ui.data_mut(|data| data.insert_temp(typing, before));
    } else {
        scenario.follow_renaming(&before);
    }
    if scenario.content != Content::default() && ui.button("Back to the standard ones").clicked() {
        scenario.content = Content::default();
    }
}

fn factor(value: &mut f64) -> DragValue<'_> {
    number(value, 0.0..=100.0)
        .speed(0.01)
        .max_decimals(3)
        .prefix("× ")
}

/// A list of named entries, with a button that adds one.
fn list<T: Clone>(
    ui: &mut Ui,
    noun: &str,
    entries: &mut Vec<T>,
    new: impl FnOnce(String) -> T,
    name: fn(&mut T) -> &mut String,
    mut figures: impl FnMut(&mut Ui, &mut T),
) {
    section_with(ui, &format!("{noun}s"), |ui| {
        if ui.button(format!("Add {}", noun.to_lowercase())).clicked() {
            entries.push(new(format!("{noun} {}", entries.len() + 1)));
        }
    });
    cards(ui, noun, entries, |ui, entry, handle| {
        handle.header(ui, &name(entry).clone(), |ui| {
            drop(named(
                ui.add(line(name(entry), noun)),
                &format!("{noun} name"),
            ))
        });
        figures(ui, entry);
    });
}
