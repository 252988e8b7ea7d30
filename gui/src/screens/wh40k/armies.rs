//! The Armies screen: a Warhammer 40,000 list and its enemy.

use super::controls::{EDITIONS, pressed};
use super::picker::{self, Group};
use super::{muster, updates};
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{
    cards, choice, field, hint, line, number, section, section_with, segments, unfolding, warning,
};
use eframe::egui::{Button, ProgressBar, Response, RichText, Ui, vec2};
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::View;
use wargauge_workbench::wh40k::army::{ArmyScenario, ArmyView, Side};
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
    let help = "Pasted and opened lists replace the army chosen here.";
    let sides = [(Side::Own, "My army"), (Side::Enemy, "Enemy")];
    field(ui, "Editing", help, |ui| {
        segments(ui, &mut shared.side, &sides)
    });
    let limit = scenario.battle_size;
    let army = scenario.side_mut(shared.side);
    field(ui, "Name", "The list's title.", |ui| {
        ui.add(line(&mut army.name, "Unnamed"))
    });
    faction(ui, army, shared);
    muster::detachments(ui, army, shared);
    total(ui, army.points(), limit);
    if !army.units.is_empty() {
        ui.horizontal(|ui| other_screens(ui, shared));
    }
    updates::offer(ui, army, shared);
    warnings(ui, "Not matched on import", &army.import_warnings);

    section_with(ui, "Units", |ui| add_units(ui, army, shared));
    units(ui, army, shared);
    copy_or_clear(ui, army);
    game(ui, scenario);
    if let Some(library) = &shared.library {
        warnings(ui, "Notes on the catalogues", library.warnings());
    }
}

fn other_screens(ui: &mut Ui, shared: &mut Shared) {
    let help =
        "Find the best and weakest units, and what the army rule is worth, on the Ledger screen.";
    if shared.side == Side::Own && pressed(ui, "Rank its units", help) {
        shared.commands.push(Command::RankList);
    }
    let help = "Find who should attack what, with your army against the enemy, on the Turn screen.";
    if pressed(ui, "Plan a turn", help) {
        shared.commands.push(Command::PlanTurn);
    }
}

fn copy_or_clear(ui: &mut Ui, army: &mut Army) {
    ui.horizontal(|ui| {
let help = "In a form that other tools, and this one, can read. Stats that you edited are not in it.";
if pressed(ui, "Copy as text", help) {
            ui.ctx().copy_text(army.to_text());
        }
if pressed(ui, "Clear the list", "Undo brings it back.") {
            *army = Army {
                faction: std::mem::take(&mut army.faction),
                edition: army.edition,
                ..Army::default()
            };
        }
    });
}

fn game(ui: &mut Ui, scenario: &mut ArmyScenario) {
    section(ui, "Game");
    let help =
        "Up to 1,000 points is an Incursion, up to 2,000 a Strike Force, and more an Onslaught.";
    let size = number(&mut scenario.battle_size, 0..=100_000);
    field(ui, "Battle size", help, |ui| {
        ui.add(size.speed(5).suffix(" pts"))
    });
    let help = "Whose attack sequence and list limits apply.";
    field(ui, "Core rules", help, |ui| {
        segments(ui, &mut scenario.edition, &EDITIONS)
    });
}

fn warnings(ui: &mut Ui, title: &str, lines: &[String]) {
    if !lines.is_empty() {
        unfolding(ui, &format!("{title}: {}", lines.len()), |ui| {
            for line in lines.iter().take(MOST_WARNINGS) {
                hint(ui, line);
            }
            if lines.len() > MOST_WARNINGS {
                hint(ui, "The command `wargauge import` lists the rest.");
            }
        });
    }
}

fn faction(ui: &mut Ui, army: &mut Army, shared: &Shared) {
    let mut options = Vec::new();
    for (index, catalogue) in shared.catalogues().iter().enumerate() {
        if !catalogue.is_library {
            let title = format!("{} ({}th)", catalogue.army(), catalogue.edition);
            options.push((Some(index), title));
        }
    }
    options.sort_by(|a, b| a.1.cmp(&b.1));
    let mut chosen = shared.faction_of(army);
    if chosen.is_none() && !army.faction.is_empty() {
        options.push((None, army.faction.clone()));
    }
    let help = "Whose datasheets are offered. Changing it keeps the units.";
    let input = field(ui, "Faction", help, |ui| choice(ui, &mut chosen, &options));
    let Some(catalogue) = chosen.map(|index| &shared.catalogues()[index]) else {
        return;
    };
    if input.changed() {
        army.faction = catalogue.name.clone();
        army.edition = Some(catalogue.edition);
    }
    if !catalogue.missing.is_empty() {
        let missing = catalogue.missing.join(", ");
        warning(
            ui,
            format!("Some datasheets are missing. They need: {missing}."),
        );
    }
}

fn total(ui: &mut Ui, points: u64, limit: u32) {
    let colour = if points > limit.into() {
        ui.visuals().error_fg_color
    } else {
        ui.visuals().hyperlink_color
    };
    let [spent, most] = [points as i64, limit.into()].map(format::count);
    let label = ui.colored_label(colour, format!("{spent} of {most} points"));
    ui.add(
        ProgressBar::new(points as f32 / limit.max(1) as f32)
            .desired_height(GAP)
            .fill(colour),
    )
    .labelled_by(label.id);
}

fn add_units(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    let faction = shared.faction_of(army);
    let mut added = picker::popup(ui, "Add a unit", shared, |ui, shared| {
        picker::list(ui, offered(shared, faction), shared)
    });
    if let Some(unit) = &mut added {
        let entry = Entry {
            unit: unit.clone(),
            ..Entry::default()
        };
        // An ally may cost more here than in its own army.
        if let Some(loadout) = shared.loadout(army, &entry, None) {
            *unit = loadout.unit;
            unit.for_each_rule(&mut |rule| shared.corrections.apply(rule));
        }
    }
    if pressed(ui, "From scratch", "Make a unit of your own.") {
        added = Some(UnitCard {
            name: "New unit".to_owned(),
            points: 100,
            models: vec![ModelRow::starter()],
            weapons: vec![WeaponRow::starter()],
            ..UnitCard::default()
        });
    }
    if let Some(unit) = added {
        army.add(unit);
        shared.selected = army.units.len() - 1;
    }
}

/// The army's own datasheets, and then its allies'.
fn offered(shared: &Shared, faction: Option<usize>) -> Vec<Group<'_>> {
    let catalogues = shared.catalogues();
    let mut indices = Vec::from_iter(faction);
    match faction {
        Some(own) if shared.library.is_some() => indices.extend(&catalogues[own].imports),
        // Nothing says who may ally, so every army is offered.
        _ => indices.extend((0..catalogues.len()).filter(|&index| Some(index) != faction)),
    }
    let offered = indices.into_iter().map(|index| &catalogues[index]);
    offered
        .map(|own| (own.army().to_owned(), &own.units[..]))
        .collect()
}

/// What a unit's line in the list says.
struct UnitLine {
    name: String,
    price: u32,
    note: Option<String>,
    has_warnings: bool,
}

impl UnitLine {
    fn of(army: &Army, index: usize) -> Self {
        let name = match army.units[index].unit.size() {
            0 | 1 => army.label(index),
            size => format!("{size} × {}", army.label(index)),
        };
        Self {
            name,
            price: army.price(index),
            note: army.note(index),
            has_warnings: !army.units[index].import_warnings.is_empty()
                && army.units[index].unit.size() > 0,
        }
    }

    fn button(&self, ui: &mut Ui, is_selected: bool) -> Response {
        let letters = (ui.available_width() - PRICE_WIDTH) / LETTER_WIDTH;
        let name = format::shortened(&self.name, letters as usize);
        let button = Button::selectable(is_selected, name)
            .right_text(self.price.to_string())
            .truncate();
        ui.add(button.min_size(vec2(ui.available_width(), ROW)))
    }
}

fn units(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    if army.units.is_empty() {
        hint(ui, "There are no units yet. Add one, or paste a list.");
    }
    let lines: Vec<UnitLine> = (0..army.units.len())
        .map(|index| UnitLine::of(army, index))
        .collect();
    // The selection goes by number, so that it follows a unit that is moved.
    let mut selected = army.units.get(shared.selected).map(|entry| entry.number);
    cards(ui, "units", &mut army.units, |ui, entry, handle| {
        let line = &lines[handle.index];
        handle.header(ui, &line.name, |ui| {
            if line.button(ui, selected == Some(entry.number)).clicked() {
                selected = Some(entry.number);
                shared
                    .commands
                    .push(Command::View(View::Army(ArmyView::Datasheets)));
            }
        });
        if let Some(note) = &line.note {
            hint(ui, note);
        }
        if line.has_warnings {
            warning(
                ui,
                RichText::new("Not all of it was matched: see its datasheet.").small(),
            );
        }
    });
    let index = army
        .units
        .iter()
        .position(|entry| Some(entry.number) == selected);
    shared.selected = index.unwrap_or(shared.selected.saturating_sub(1));
    if army.units.len() != lines.len() || army.units.iter().any(|entry| entry.number == 0) {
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
        ui.separator();
        muster::switches(ui, "My rules", &mut scenario.army);
        muster::switches(ui, "Enemy's rules", &mut scenario.enemy);
    });
}
