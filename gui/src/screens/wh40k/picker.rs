//! Picks a 40k unit from every datasheet at hand.

use crate::command::{Command, Purpose};
use crate::screens::shared::Desk;
use crate::screens::picker::{self, Row};
use crate::widgets::{hint, tick};
use eframe::egui::Ui;
use wargauge_workbench::report::{format};
use wargauge_workbench::wh40k::data::{WHERE_TO_GET};
use wargauge_workbench::wh40k::units::{UnitCard};

/// Some units under a heading.
pub(crate) type Group<'a> = (String, &'a [UnitCard]);

/// A button that offers the usual units, the player's lists and every datasheet.
pub(crate) fn pick(
    ui: &mut Ui,
    title: &str,
    usual: &[UnitCard],
    desk: &mut Desk,
) -> Option<UnitCard> {
    popup(ui, title, desk, |ui, desk| {
        let lists = desk.lists.each_ref().map(|army| army.fighting_units());
        let first = [
            ("Typical units", usual),
            ("My army", &lists[0]),
            ("The enemy", &lists[1]),
        ]
        .map(|(title, units)| (title.to_owned(), units));
        let shelves = desk
            .shelves()
            .iter()
            .filter(|shelf| !shelf.is_library)
            .map(|shelf| {
                (
                    format!("{}, {}th edition", shelf.army(), shelf.edition),
                    shelf.units.as_slice(),
                )
            });
        list(ui, first.into_iter().chain(shelves).collect(), desk)
    })
}

/// A button that opens the search and its filters above `contents`, and closes once they give a unit.
pub(crate) fn popup(
    ui: &mut Ui,
    title: &str,
    desk: &mut Desk,
    contents: impl FnOnce(&mut Ui, &Desk) -> Option<UnitCard>,
) -> Option<UnitCard> {
    picker::search(ui, title, "name or keyword", desk, |ui, desk| {
        ui.horizontal_wrapped(|ui| {
            for role in ["Character", "Battleline", "Vehicle", "Monster"] {
                if ui.selectable_label(desk.role == role, role).clicked() {
                    desk.role = if desk.role == role { "" } else { role };
                }
            }
            tick(
                ui,
                &mut desk.shows_legends,
                "Legends",
                "Also list Legends and Crucible datasheets.",
            );
        });
        contents(ui, desk)
    })
}

pub(crate) fn list(ui: &mut Ui, groups: Vec<Group<'_>>, desk: &Desk) -> Option<UnitCard> {
    let mut rows = Vec::new();
    for (title, units) in &groups {
        let mut found: Vec<&UnitCard> = units.iter().filter(|unit| desk.finds(unit)).collect();
        found.sort_by_key(|unit| (!unit.id.is_empty()).then_some(&unit.name));
        rows.extend(
            (!found.is_empty())
                .then_some(Row::Heading(title))
                .into_iter()
                .chain(found.into_iter().map(Row::Unit)),
        );
    }
    picker::rows(ui, &rows, |unit| {
        [
            unit.title("Unnamed").to_owned(),
            format!("{} pts", unit.points),
        ]
    })
}

/// Says what data is in use, or where to get it, with buttons to open some.
pub(crate) fn data_source(ui: &mut Ui, desk: &mut Desk) {
    match &desk.library {
        Some(library) => {
            let count = library
                .shelves()
                .iter()
                .map(|shelf| shelf.units.len())
                .sum();
            hint(
                ui,
                &format!(
                    "Using {} from your catalogues.",
                    format::plural(count, "datasheet")
                ),
            );
        }
        None => hint(ui, &format!("Using a few starter units. {WHERE_TO_GET}")),
    }
    ui.horizontal_wrapped(|ui| {
        let buttons = [
            ("Paste a list", "From the GW app, New Recruit or WTC.", Command::AskForList),
            (
                "Open a file",
                "A roster, a catalogue, or a zip of catalogues. You can also drop it on the window.",
                Command::Choose(Purpose::Open),
            ),
            ("Open a folder", "A folder of BSData catalogues. It is remembered.", Command::Choose(Purpose::Catalogues)),
        ];
        desk.commands.extend(
            buttons
                .into_iter()
                .filter(|(title, help, _)| ui.button(*title).on_hover_text(*help).clicked())
                .map(|(.., command)| command),
        );
    });
}
