//! What can be chosen for a unit in a list: whom it leads, its size and its wargear.

use super::controls::pressed;
use crate::screens::shared::Shared;
use crate::theme::{PAD, WIDE};
use crate::widgets::{choice, field, hint, number, segments, unfolding, warning};
use eframe::egui::Ui;
use wargauge_workbench::wh40k::data::{Loadout, Wargear};
use wargauge_workbench::wh40k::units::{Army, Choices, Entry, UnitCard};

pub(super) fn leading(ui: &mut Ui, army: &mut Army, index: usize) {
    let leader = &army.units[index];
    let is_led = army.leaders_of(index).next().is_some();
    let may_lead = leader.leading.is_some()
        || !leader.unit.leads.is_empty()
        || leader.unit.is("Character")
        || leader.unit.models.iter().any(|row| row.character);
    if is_led || !may_lead {
        return;
    }
    let mut options = vec![(None, "Nobody".to_owned())];
    let mut unlisted = Vec::new();
    for (other_index, other) in army.units.iter().enumerate() {
        if other_index == index || other.leading.is_some() {
            continue;
        }
        let (number, label) = (Some(other.number), army.label(other_index));
        if leader.unit.can_lead(&other.unit) {
            options.push((number, label));
        } else {
            unlisted.push((number, format!("{label} (not on its datasheet)")));
        }
    }
    options.append(&mut unlisted);
    let help = "The unit that it joins. They then attack and are attacked as one.";
    field(ui, "Leads", help, |ui| {
        choice(ui, &mut army.units[index].leading, &options)
    });
}

pub(super) fn size_and_wargear(ui: &mut Ui, army: &mut Army, index: usize, shared: &mut Shared) {
    let mut entry = army.units[index].clone();
    if !matches!(&shared.options, Some((known, _)) if *known == entry) {
        let loadout = shared.loadout(army, &entry, Some(entry.unit.size()));
        shared.options = Some((entry.clone(), loadout));
    }
    let Some((_, Some(loadout))) = &shared.options else {
        if let Some(size) = new_size(ui, &entry.unit, true) {
            army.units[index].resize(size);
        }
        return;
    };

    let mut size = entry.unit.size();
    let mut is_changed = false;
    if let Some(new_size) = new_size(ui, &entry.unit, false) {
        size = new_size;
        let at_size = |choices: &Choices| {
            let trial = Entry {
                choices: choices.clone(),
                ..entry.clone()
            };
            shared.loadout(army, &trial, Some(size))
        };
        entry.choices = Loadout::choices_kept(&entry.choices, size, at_size);
        is_changed = true;
    }
    if entry.stated_price {
        let title = if entry.choices.is_empty() {
            "Choose wargear, starting from the default"
        } else {
            "Change its wargear"
        };
        let help = "Takes its stats and today's price from the catalogue.";
        is_changed |= pressed(ui, title, help);
    } else {
        is_changed |= wargear(ui, loadout, &mut entry.choices);
    }
    if is_changed && let Some(rebuilt) = shared.loadout(army, &entry, Some(size)) {
        army.units[index] = Entry {
            loadout_faults: rebuilt.faults,
            ..entry.refitted(Some(&loadout.unit), rebuilt.unit)
        };
        army.units[index]
            .unit
            .for_each_rule(&mut |rule| shared.corrections.apply(rule));
    }
}

/// The size that the player has just chosen. A unit with no catalogue can be `any_size`.
fn new_size(ui: &mut Ui, unit: &UnitCard, any_size: bool) -> Option<u32> {
    let help = "The number of models. The price follows the datasheet's steps, or is in proportion where there are none.";
    let mut size = unit.size();
    if !unit.sizes.is_empty() {
        let titles: Vec<String> = unit
            .sizes
            .iter()
            .map(|size| format!("{} for {} pts", size.models, size.points))
            .collect();
        let options: Vec<(u32, &str)> = unit
            .sizes
            .iter()
            .zip(&titles)
            .map(|(size, title)| (size.models, title.as_str()))
            .collect();
        field(ui, "Models", help, |ui| segments(ui, &mut size, &options));
    } else if any_size && size > 0 {
        field(ui, "Models", help, |ui| {
            ui.add(number(&mut size, 1..=1000).update_while_editing(false))
        });
    }
    (size != unit.size()).then_some(size)
}

/// Says whether a choice was changed.
fn wargear(ui: &mut Ui, loadout: &Loadout, choices: &mut Choices) -> bool {
    let mut is_changed = false;
    if !loadout.wargear.is_empty() {
        unfolding(ui, "Wargear", |ui| {
            hint(
                ui,
                "A change here, or of size, takes the stats from the catalogue again. Your own effects stay.",
            );
            for option in &loadout.wargear {
                let count = option_line(ui, option);
                if count != option.count {
                    option.choose(count, choices);
                    is_changed = true;
                }
            }
        });
    }
    for fault in &loadout.faults {
        warning(ui, fault);
    }
    is_changed
}

/// Gives how many of the option are to be taken.
fn option_line(ui: &mut Ui, option: &Wargear) -> u32 {
    let mut count = option.count;
    ui.horizontal(|ui| {
        ui.add_space(PAD * option.depth as f32);
        if option.key.is_empty() || option.min >= option.max {
            ui.weak(&option.name);
        } else if option.max > 1 {
            let allowed = option.min..=option.max.min(100);
            let input = ui.add(number(&mut count, allowed).min_size([WIDE; 2].into()));
            input.labelled_by(ui.label(&option.name).id);
        } else {
            let mut is_taken = count > 0;
            ui.checkbox(&mut is_taken, &option.name);
            count = if is_taken { count.max(1) } else { 0 };
        }
    });
    count
}
