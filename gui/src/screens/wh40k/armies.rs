//! The Armies screen: a Warhammer 40,000 list and its enemy.

use super::picker::{self, Group};
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{
    cards, choice, field, hint, line, number, section, section_with, segments, unfolding,
};
use eframe::egui::{Button, ProgressBar, Ui, vec2};
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::View;
use wargauge_workbench::wh40k::army::{ArmyScenario, ArmyView};
use wargauge_workbench::wh40k::units::{
    Army, Entry, ModelRow, Phase, UnitCard, WeaponRow, typical,
};

/// What a unit's line keeps for its price, and a letter's usual width.
const PRICE_WIDTH: f32 = 40.0;
const LETTER_WIDTH: f32 = 6.9;

/// Past this many, the rest of an import's warnings are left to the command line.
const MOST_WARNINGS: usize = 400;

pub(crate) fn form(ui: &mut Ui, scenario: &mut ArmyScenario, shared: &mut Shared) {
    picker::data_source(ui, shared);
    section(ui, "List");
    field(
        ui,
        "Editing",
        "Pasted and opened lists replace the army chosen here.",
        |ui| {
            segments(
                ui,
                &mut shared.on_enemy,
                &[(false, "My army"), (true, "Enemy")],
            )
        },
    );
    let limit = scenario.battle_size;
    let army = scenario.side(shared.on_enemy);
    field(ui, "Name", "The list's title.", |ui| {
        ui.add(line(&mut army.name, "Unnamed"))
    });
    faction(ui, army, shared);
    total(ui, army.points(), limit);
    if !shared.on_enemy && !army.units.is_empty() {
        let help = "Find the best and weakest units, and what the army rule is worth, on the Ledger screen.";
        shared.commands.extend(
            ui.button("Rank its units")
                .on_hover_text(help)
                .clicked()
                .then_some(Command::RankList),
        );
    }
    warnings(ui, "Not matched on import", &army.import_warnings);

    section_with(ui, "Units", |ui| add_units(ui, army, shared));
    units(ui, army, shared);
    ui.horizontal(|ui| {
        if ui
            .button("Copy as text")
            .on_hover_text("In a form that other tools, and this one, can read.")
            .clicked()
        {
            ui.ctx().copy_text(army.to_text());
        }
        if ui
            .button("Clear the list")
            .on_hover_text("Undo brings it back.")
            .clicked()
        {
            *army = Army {
                faction: std::mem::take(&mut army.faction),
                edition: army.edition,
                ..Army::default()
            };
        }
    });

    section(ui, "Game");
    field(
        ui,
        "Battle size",
        "Up to 1,000 points is an Incursion, up to 2,000 a Strike Force, and more an Onslaught.",
        |ui| {
            ui.add(
                number(&mut scenario.battle_size, 0..=100_000)
                    .speed(5)
                    .suffix(" pts"),
            )
        },
    );
    field(
        ui,
        "Core rules",
        "Whose attack sequence and list limits apply.",
        |ui| segments(ui, &mut scenario.edition, &[(11, "11th"), (10, "10th")]),
    );
    warnings(
        ui,
        "Notes on the catalogues",
        shared
            .library
            .as_deref()
            .map_or(&[], |library| library.warnings()),
    );
}

fn warnings(ui: &mut Ui, title: &str, lines: &[String]) {
    if !lines.is_empty() {
        unfolding(ui, &format!("{title}: {}", lines.len()), |ui| {
            lines
                .iter()
                .take(MOST_WARNINGS)
                .for_each(|line| hint(ui, line));
            if lines.len() > MOST_WARNINGS {
                hint(ui, "The command `wargauge import` lists the rest.");
            }
        });
    }
}

fn faction(ui: &mut Ui, army: &mut Army, shared: &Shared) {
    let armies = shared
        .catalogues()
        .iter()
        .enumerate()
        .filter(|(_, catalogue)| !catalogue.is_library);
    let mut options: Vec<(Option<usize>, String)> = armies
        .map(|(place, catalogue)| {
            (
                Some(place),
                format!("{} ({}th)", catalogue.army(), catalogue.edition),
            )
        })
        .collect();
    options.sort_by(|a, b| a.1.cmp(&b.1));
    let mut chosen = shared.faction_of(army);
    options.extend(
        (chosen.is_none() && !army.faction.is_empty()).then(|| (None, army.faction.clone())),
    );
    if field(
        ui,
        "Faction",
        "Whose datasheets are offered. Changing it keeps the units.",
        |ui| choice(ui, &mut chosen, &options),
    )
    .changed()
        && let Some(catalogue) = chosen.map(|place| &shared.catalogues()[place])
    {
        (army.faction, army.edition) = (catalogue.name.clone(), Some(catalogue.edition));
    }
    if let Some(missing) = chosen
        .map(|place| &shared.catalogues()[place].missing)
        .filter(|missing| !missing.is_empty())
    {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!(
                "Some datasheets are missing. They need: {}.",
                missing.join(", ")
            ),
        );
    }
}

fn total(ui: &mut Ui, points: u64, limit: u32) {
    let colour = if points > limit.into() {
        ui.visuals().error_fg_color
    } else {
        ui.visuals().hyperlink_color
    };
    let label = ui.colored_label(
        colour,
        format!(
            "{} of {} points",
            format::count(points as i64),
            format::count(limit.into())
        ),
    );
    ui.add(
        ProgressBar::new(points as f32 / limit.max(1) as f32)
            .desired_height(GAP)
            .fill(colour),
    )
    .labelled_by(label.id);
}

fn add_units(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    let faction = shared.faction_of(army);
    let picked = picker::popup(ui, "Add a unit", shared, |ui, shared| {
        let catalogues = shared.catalogues();
        // Without catalogues, nothing says who may ally, so every starter army is offered.
        let others = faction.filter(|_| shared.library.is_some()).map_or_else(
            || {
                (0..catalogues.len())
                    .filter(|&place| Some(place) != faction)
                    .collect()
            },
            |own| catalogues[own].imports.clone(),
        );
        let groups: Vec<Group<'_>> = faction
            .into_iter()
            .chain(others)
            .map(|place| {
                (
                    catalogues[place].army().to_owned(),
                    catalogues[place].units.as_slice(),
                )
            })
            .collect();
        picker::list(ui, groups, shared)
    });
    let priced = picked.map(|unit| {
        let entry = Entry {
            unit,
            ..Entry::default()
        };
        shared
            .loadout(army, &entry, None)
            .map_or(entry.unit, |loadout| loadout.unit)
    });
    let blank = || UnitCard {
        name: "New unit".to_owned(),
        points: 100,
        models: vec![ModelRow::starter()],
        weapons: vec![WeaponRow::starter()],
        ..UnitCard::default()
    };
    if let Some(unit) = ui
        .button("From scratch")
        .on_hover_text("Make a unit of your own.")
        .clicked()
        .then(blank)
        .or(priced)
    {
        army.add(unit);
        shared.selected = army.units.len() - 1;
    }
}

fn units(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    if army.units.is_empty() {
        hint(ui, "There are no units yet. Add one, or paste a list.");
    }
    let label = |index: usize| {
        let unit = &army.units[index].unit;
        let size = if unit.size() > 1 {
            format!("{} × ", unit.size())
        } else {
            String::new()
        };
        (
            format!("{size}{}", army.label(index)),
            army.price(index),
            army.note(index),
        )
    };
    let labels: Vec<_> = (0..army.units.len()).map(label).collect();
    let selected = army.units.get(shared.selected).map(|entry| entry.number);
    let mut clicked = None;
    cards(ui, "units", &mut army.units, |ui, entry, handle| {
        let (name, price, note) = &labels[handle.index];
        handle.header(ui, name, |ui| {
            let shown = format::shortened(
                name,
                ((ui.available_width() - PRICE_WIDTH) / LETTER_WIDTH) as usize,
            );
            let button = Button::selectable(selected == Some(entry.number), shown)
                .right_text(price.to_string())
                .truncate();
            clicked = ui
                .add(button.min_size(vec2(ui.available_width(), ROW)))
                .clicked()
                .then_some(entry.number)
                .or(clicked);
        });
        note.iter().for_each(|note| hint(ui, note));
    });
    shared.selected = army
        .units
        .iter()
        .position(|entry| Some(entry.number) == clicked.or(selected))
        .unwrap_or(shared.selected.saturating_sub(1));
    shared
        .commands
        .extend(clicked.map(|_| Command::View(View::Army(ArmyView::Datasheets))));
    if army.units.len() != labels.len() || army.units.iter().any(|entry| entry.number == 0) {
        army.renumber();
    }
}

pub(crate) fn view_controls(
    ui: &mut Ui,
    scenario: &mut ArmyScenario,
    view: ArmyView,
    shared: &mut Shared,
) {
    match view {
        ArmyView::Matchup | ArmyView::Threats => matchup_controls(ui, scenario, shared),
        ArmyView::Datasheets | ArmyView::List => {}
    }
}

fn matchup_controls(ui: &mut Ui, scenario: &mut ArmyScenario, shared: &mut Shared) {
    ui.horizontal_wrapped(|ui| {
        if let Some(unit) = picker::pick(ui, "Add an enemy", typical::targets(), shared) {
            scenario.enemy.add(unit);
        }
        ui.separator();
        let phases = [
            (None, "The better phase"),
            (Some(Phase::Shooting), "Shooting"),
            (Some(Phase::Melee), "Melee"),
        ];
        segments(ui, &mut scenario.phase, &phases);
    });
}
