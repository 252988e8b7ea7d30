//! Adding and editing the units, types, terrains and events of the Battle screen.

use crate::widgets::{Handle, cards, choice, field, line, named, number, section_with, stats};
use eframe::egui::{DragValue, Key, Ui};
use wargauge_kernel::phase::Unit;
use wargauge_workbench::phase::{BattleScenario, Content, EventEntry, TerrainEntry, UnitEntry};

pub(super) fn editor(ui: &mut Ui, scenario: &mut BattleScenario) {
    // Armies follow a new name only once it is typed in full: on its way it may pass through another's.
    let typing = ui.scope_id().with("before typing");
    let before = ui
        .data_mut(|data| data.remove_temp::<Content>(typing))
        .unwrap_or_else(|| scenario.content.clone());

    let content = &mut scenario.content;
    units(ui, &mut content.units, &content.types);
    types(ui, &mut content.types);
    terrains(ui, &mut content.terrains);
    events(ui, &mut content.events);

    let has_left_a_field =
        ui.input(|input| input.pointer.any_click() || input.key_pressed(Key::Tab));
    if ui.ctx().text_edit_focused() && !has_left_a_field {
        ui.data_mut(|data| data.insert_temp(typing, before));
    } else {
        scenario.follow_renaming(&before);
    }
    if scenario.content != Content::default() && ui.button("Back to the standard ones").clicked() {
        scenario.content = Content::default();
    }
}

fn units(ui: &mut Ui, units: &mut Vec<UnitEntry>, types: &[String]) {
    if let Some(name) = heading(ui, "Unit", units.len()) {
        units.push(UnitEntry {
            name,
            unit_type: types.first().cloned().unwrap_or_default(),
            attack: 5,
            defence: 5,
        });
    }
    let options: Vec<(String, &str)> = types
        .iter()
        .map(|name| (name.clone(), name.as_str()))
        .collect();
    cards(ui, "Unit", units, |ui, unit, handle| {
        name_row(ui, handle, "Unit", &mut unit.name);
        let help = "An army has at most one regiment of each type.";
        field(ui, "Type", help, |ui| {
            choice(ui, &mut unit.unit_type, &options)
        });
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
    });
}

fn types(ui: &mut Ui, types: &mut Vec<String>) {
    if let Some(name) = heading(ui, "Type", types.len()) {
        types.push(name);
    }
    cards(ui, "Type", types, |ui, name, handle| {
        name_row(ui, handle, "Type", name);
    });
}

fn terrains(ui: &mut Ui, terrains: &mut Vec<TerrainEntry>) {
    if let Some(name) = heading(ui, "Terrain", terrains.len()) {
        terrains.push(TerrainEntry {
            name,
            attacker: 1.0,
            defender: 1.0,
        });
    }
    cards(ui, "Terrain", terrains, |ui, terrain, handle| {
        name_row(ui, handle, "Terrain", &mut terrain.name);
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
    });
}

fn events(ui: &mut Ui, events: &mut Vec<EventEntry>) {
    if let Some(name) = heading(ui, "Event", events.len()) {
        events.push(EventEntry { name, factor: 1.0 });
    }
    cards(ui, "Event", events, |ui, event, handle| {
        name_row(ui, handle, "Event", &mut event.name);
        let help = "The factor on the side that it befalls.";
        field(ui, "Strength", help, |ui| ui.add(factor(&mut event.factor)));
    });
}

/// A list's heading. When its Add button is clicked, this gives a name for the new entry.
fn heading(ui: &mut Ui, noun: &str, entries: usize) -> Option<String> {
    let mut new_name = None;
    section_with(ui, &format!("{noun}s"), |ui| {
        if ui.button(format!("Add {}", noun.to_lowercase())).clicked() {
            new_name = Some(format!("{noun} {}", entries + 1));
        }
    });
    new_name
}

/// A card's first row, in which its name is typed.
fn name_row(ui: &mut Ui, handle: &mut Handle, noun: &str, name: &mut String) {
    handle.header(ui, &name.clone(), |ui| {
        named(ui.add(line(name, noun)), &format!("{noun} name"));
    });
}

fn factor(value: &mut f64) -> DragValue<'_> {
    number(value, 0.0..=100.0)
        .speed(0.01)
        .max_decimals(3)
        .prefix("× ")
}
