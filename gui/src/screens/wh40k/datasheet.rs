//! The selected unit of the Armies screen: its card, its size and wargear, and its editor.

use super::{effects, unit};
use crate::command::Command;
use crate::results::table;
use crate::screens::shared::Shared;
use crate::theme::{GAP, PAD, WIDE};
use crate::widgets::{choice, field, hint, number, section, segments, unfolding, word_list};
use eframe::egui::{Button, Ui};
use wargauge_workbench::wh40k::army;
use wargauge_workbench::wh40k::data::{Loadout, Wargear};
use wargauge_workbench::wh40k::units::{Army, Choices, Entry, UnitCard};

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
        let actions: [(&str, fn(_) -> _); 2] = [
            ("Attack with it", Command::AttackWith),
            ("Attack it", Command::AttackIt),
        ];
        for (title, command) in actions {
            let button = ui
                .add_enabled(!entry.unit.models.is_empty(), Button::new(title))
                .on_hover_text("Send it to the Attack screen, with any leaders.");
            if button.on_disabled_hover_text("It has no stats.").clicked() {
                shared.commands.push(command(Box::new(army.joined(index))));
            }
        }
    });
    card(ui, &entry.unit);
    ui.push_id((shared.side, entry.number), |ui| {
        ui.set_max_width(EDITOR_WIDTH.min(ui.available_width()));
        section(ui, "Options");
        leading(ui, army, index);
        size_and_wargear(ui, army, index, shared);
        editor(ui, &mut army.units[index].unit);
    });
}

fn card(ui: &mut Ui, unit: &UnitCard) {
    if unit.models.is_empty() {
        return hint(
            ui,
            "No catalogue at hand has this unit. Open its catalogue and paste the list again, or type its stats below.",
        );
    }
    for (index, sheet) in army::datasheet_tables(unit).iter().enumerate() {
        ui.push_id(index, |ui| table::show(ui, sheet, None));
        ui.add_space(GAP);
    }
    let (simulated, others): (Vec<&String>, Vec<&String>) = unit
        .abilities
        .iter()
        .partition(|ability| unit.simulates(ability));
    let effects = unit
        .effects
        .iter()
        .chain(&unit.defences)
        .map(|effect| effect.words());
    let lines = [
        (
            "Keywords",
            unit.keywords
                .iter()
                .chain(&unit.faction)
                .cloned()
                .collect::<Vec<_>>(),
        ),
        (
            "Simulated",
            simulated.into_iter().cloned().chain(effects).collect(),
        ),
        (
            "Not simulated in attacks",
            others.into_iter().cloned().collect(),
        ),
    ];
    for (title, items) in lines.into_iter().filter(|(_, items)| !items.is_empty()) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.weak(format!("{title}:"));
            ui.label(items.join(", "));
        });
    }
}

fn leading(ui: &mut Ui, army: &mut Army, index: usize) {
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
    for (place, other) in army.units.iter().enumerate() {
        if place == index || other.leading.is_some() {
            continue;
        }
        if leader.unit.can_lead(&other.unit) {
            options.push((Some(other.number), army.label(place)));
        } else {
            unlisted.push((
                Some(other.number),
                format!("{} (not on its datasheet)", army.label(place)),
            ));
        }
    }
    options.append(&mut unlisted);
    field(
        ui,
        "Leads",
        "The unit that it joins. They then attack and are attacked as one.",
        |ui| choice(ui, &mut army.units[index].leading, &options),
    );
}

fn size_and_wargear(ui: &mut Ui, army: &mut Army, index: usize, shared: &mut Shared) {
    let mut entry = army.units[index].clone();
    if shared
        .options
        .as_ref()
        .is_none_or(|(known, _)| *known != entry)
    {
        shared.options = Some((
            entry.clone(),
            shared.loadout(army, &entry, Some(entry.unit.size())),
        ));
    }
    let options = shared
        .options
        .as_ref()
        .and_then(|(_, loadout)| loadout.as_ref());
    let (mut size, follows_catalogue) =
        (entry.unit.size(), options.is_some() && !entry.stated_price);
    let titles: Vec<(u32, String)> = entry
        .unit
        .sizes
        .iter()
        .map(|size| {
            (
                size.models,
                format!("{} for {} pts", size.models, size.points),
            )
        })
        .collect();
    let sizes: Vec<(u32, &str)> = titles
        .iter()
        .map(|(models, title)| (*models, title.as_str()))
        .collect();
    let help = "The number of models. The price follows the datasheet's steps, or is in proportion where there are none.";
    let resized = match sizes[..] {
        [] if follows_catalogue || size == 0 => false,
        [] => field(ui, "Models", help, |ui| {
            ui.add(number(&mut size, 1..=1000).update_while_editing(false))
        })
        .changed(),
        _ => field(ui, "Models", help, |ui| segments(ui, &mut size, &sizes)).changed(),
    };
    let mut rebuild = resized && follows_catalogue;
    if resized && follows_catalogue {
        let at_size = |choices: &Choices| {
            shared.loadout(
                army,
                &Entry {
                    choices: choices.clone(),
                    ..entry.clone()
                },
                Some(size),
            )
        };
        entry.choices = Loadout::choices_kept(&entry.choices, size, at_size);
    } else if resized {
        army.units[index].unit = entry.unit.resized(size);
    }
    match options {
        Some(options) if follows_catalogue && !options.wargear.is_empty() => {
            unfolding(ui, "Wargear", |ui| {
                hint(
                    ui,
                    "A change here, or of size, takes the stats from the catalogue again. Your own effects stay.",
                );
                options
                    .wargear
                    .iter()
                    .for_each(|option| rebuild |= wargear(ui, option, &mut entry.choices));
            })
        }
        Some(_) if entry.stated_price => {
            let title = if entry.choices.is_empty() {
                "Choose wargear, starting from the default"
            } else {
                "Change its wargear"
            };
            rebuild = ui
                .button(title)
                .on_hover_text("Takes its stats and today's price from the catalogue.")
                .clicked()
        }
        _ => {}
    }
    if rebuild && let Some(loadout) = shared.loadout(army, &entry, Some(size)) {
        army.units[index] = entry.refitted(options.map(|before| &before.unit), loadout.unit);
    }
}

/// One line of options. Says whether it was changed.
fn wargear(ui: &mut Ui, option: &Wargear, choices: &mut Choices) -> bool {
    let mut count = option.count;
    ui.horizontal(|ui| {
        ui.add_space(PAD * option.depth as f32);
        if option.key.is_empty() || option.min >= option.max {
            ui.weak(&option.name);
        } else if option.max > 1 {
            let input = ui.add(
                number(&mut count, option.min..=option.max.min(100)).min_size([WIDE; 2].into()),
            );
            input.labelled_by(ui.label(&option.name).id);
        } else {
            let mut is_taken = count > 0;
            ui.checkbox(&mut is_taken, &option.name);
            count = if is_taken { count.max(1) } else { 0 };
        }
    });
    if count != option.count {
        choices.retain(|key, _| count == 0 || !option.rivals.contains(key));
        choices.insert(option.key.clone(), count);
    }
    count != option.count
}

fn editor(ui: &mut Ui, card: &mut UnitCard) {
    unfolding(ui, "Edit its stats", |ui| {
        unit::name_and_points(ui, card, "Unit");
        unit::models(ui, &mut card.models);
        unit::weapons(ui, &mut card.weapons, |_| true);
        unit::keywords(ui, card);
        field(
            ui,
            "Faction",
            "Its faction keywords, which decide whose army rule it has.",
            |ui| word_list(ui, &mut card.faction, "none"),
        );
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
    unfolding(
        ui,
        &format!("Effects on its attacks: {}", card.effects.len()),
        |ui| {
            effects::editor(
                ui,
                &mut card.effects,
                "Add an effect on its attacks",
                |_| true,
            )
        },
    );
    unit::defences(ui, card);
}
