//! The selected unit of the Armies screen: its card, its size and wargear, and its editor.

use super::{effects, muster, options, rules, unit};
use crate::command::Command;
use crate::results::table;
use crate::screens::shared::Shared;
use crate::theme::GAP;
use crate::widgets::{field, hint, section, unfolding, warning, word_list};
use eframe::egui::{Button, Ui};
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::wh40k::army;
use wargauge_workbench::wh40k::units::{Army, Entry, UnitCard};

const EDITOR_WIDTH: f32 = 460.0;

pub(crate) fn show(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    let index = shared.selected;
    let Some(entry) = army.units.get(index) else {
        return;
    };
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.heading(format!(
            "{}, {} points",
            army.label(index),
            army.price(index)
        ));
        for (title, work) in HandOver::ways_for(&army.fielded(index), shared.edition) {
            let button = ui
                .add_enabled(!entry.unit.models.is_empty(), Button::new(title))
                .on_hover_text("Send it to the Attack screen, with any leaders.");
            if button.on_disabled_hover_text("It has no stats.").clicked() {
                shared.commands.push(Command::HandOver(work));
            }
        }
    });
    import_remarks(ui, entry);
    card(ui, &entry.unit);
    ui.push_id((shared.side, entry.number), |ui| {
        ui.set_max_width(EDITOR_WIDTH.min(ui.available_width()));
        section(ui, "Options");
        options::leading(ui, army, index);
        muster::warlord_and_enhancement(ui, army, index);
        options::size_and_wargear(ui, army, index, shared);
        editor(ui, &mut army.units[index].unit);
    });
    rules::texts(ui, &army.units[index].unit, shared);
}

fn import_remarks(ui: &mut Ui, entry: &Entry) {
    for text in &entry.import_warnings {
        warning(ui, text);
    }
    if !entry.import_notes.is_empty() {
        hint(
            ui,
            &format!("On import: {}.", entry.import_notes.join("; ")),
        );
    }
}

fn card(ui: &mut Ui, unit: &UnitCard) {
    if unit.models.is_empty() {
        return hint(
            ui,
            "No catalogue at hand has this unit. Download the data, or type its stats below.",
        );
    }
    for (index, sheet) in army::datasheet_tables(unit).iter().enumerate() {
        ui.push_id(index, |ui| table::show(ui, sheet, None));
        ui.add_space(GAP);
    }
    let has_rule = |name: &String| unit.rules.iter().any(|rule| rule.name == *name);
    let bare: Vec<String> = unit.bare_abilities().cloned().collect();
    let mut core = unit.abilities.clone();
    core.retain(|name| !has_rule(name) && !bare.contains(name));
    let wargear = (unit.wargear.iter()).map(|gear| format!("{} × {}", gear.count, gear.name));
    let effects = unit.effects.iter().chain(&unit.defences);
    let lines = [
        ("Wargear", wargear.collect()),
        ("Keywords", [&unit.keywords[..], &unit.faction].concat()),
        ("Core abilities", core),
        ("Effects", effects.map(|effect| effect.words()).collect()),
        ("Abilities with no wording", bare),
    ];
    for (title, items) in lines.into_iter().filter(|(_, items)| !items.is_empty()) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.weak(format!("{title}:"));
            ui.label(items.join(", "));
        });
    }
}

fn editor(ui: &mut Ui, card: &mut UnitCard) {
    unfolding(ui, "Edit its stats", |ui| {
        unit::name_and_points(ui, card, "Unit");
        unit::models(ui, card);
        unit::weapons(ui, &mut card.weapons, |_| true);
        unit::keywords(ui, card);
        let help = "Its faction keywords, which decide whose army rule it has.";
        field(ui, "Faction", help, |ui| {
            word_list(ui, &mut card.faction, "none")
        });
        field(
            ui,
            "Abilities",
            "Their names, with commas between them.",
            |ui| word_list(ui, &mut card.abilities, "Stealth, Deep Strike"),
        );
        field(ui, "Can lead", "The units that it can join.", |ui| {
            word_list(ui, &mut card.leads, "nobody")
        });
    });
    let title = format!("Effects on its attacks: {}", card.effects.len());
    unfolding(ui, &title, |ui| effects::on_attacks(ui, &mut card.effects));
    unit::defences(ui, card);
}
