//! Picks a 40k unit from every datasheet at hand.

use super::controls::{self, pressed};
use crate::command::{Command, Purpose};
use crate::screens::download;
use crate::screens::picker::{self, Row};
use crate::screens::shared::Shared;
use crate::widgets::hint;
use eframe::egui::Ui;
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::downloads::DataSet;
use wargauge_workbench::wh40k::units::UnitCard;

/// Some units under a heading.
pub(crate) type Group<'a> = (String, &'a [UnitCard]);

/// A button that offers the usual units, the player's lists and every datasheet.
pub(crate) fn pick(
    ui: &mut Ui,
    title: &str,
    usual: &[UnitCard],
    shared: &mut Shared,
) -> Option<UnitCard> {
    popup(ui, title, shared, |ui, shared| {
        let own = shared.own_list().fighting_units();
        let enemy = shared.enemy_list.fighting_units();
        let mut groups: Vec<Group<'_>> = vec![
            ("Typical units".to_owned(), usual),
            ("My army".to_owned(), &own),
            ("The enemy".to_owned(), &enemy),
        ];
        for catalogue in shared
            .catalogues()
            .iter()
            .filter(|catalogue| !catalogue.is_library)
        {
            let title = format!("{}, {}th edition", catalogue.army(), catalogue.edition);
            groups.push((title, &catalogue.units));
        }
        list(ui, groups, shared)
    })
}

/// A button that opens the search and its filters above `contents`, and closes once they give a unit.
pub(crate) fn popup(
    ui: &mut Ui,
    title: &str,
    shared: &mut Shared,
    contents: impl FnOnce(&mut Ui, &Shared) -> Option<UnitCard>,
) -> Option<UnitCard> {
    picker::search(ui, title, "name or keyword", shared, |ui, shared| {
        ui.horizontal_wrapped(|ui| {
            for role in ["Character", "Battleline", "Vehicle", "Monster"] {
                if ui.selectable_label(shared.role == role, role).clicked() {
                    shared.role = if shared.role == role { "" } else { role };
                }
            }
            controls::legends(ui, &mut shared.shows_legends);
        });
        let mut unit = contents(ui, shared)?;
        unit.for_each_rule(&mut |rule| shared.corrections.apply(rule));
        Some(unit)
    })
}

pub(crate) fn list(ui: &mut Ui, groups: Vec<Group<'_>>, shared: &Shared) -> Option<UnitCard> {
    let mut rows = Vec::new();
    for (title, units) in &groups {
        let mut found: Vec<&UnitCard> = units.iter().filter(|unit| shared.finds(unit)).collect();
        found.sort_by_key(|unit| (!unit.id.is_empty()).then_some(&unit.name));
        if !found.is_empty() {
            rows.push(Row::Heading(title));
        }
        rows.extend(found.into_iter().map(Row::Unit));
    }
    picker::rows(ui, &rows, |unit| {
        [
            unit.led_title("Unnamed"),
            format!("{} pts", unit.led_points()),
        ]
    })
}

/// Says what data is in use, with buttons to download some.
fn data_in_use(ui: &mut Ui, shared: &mut Shared) {
    let text = match &shared.library {
        Some(library) => {
            let catalogues = library.catalogues().iter();
            let count = catalogues.map(|catalogue| catalogue.units.len()).sum();
            let date = download::as_of(&DataSet::ALL, &shared.library_paths, shared);
            format!("Using {}{date}.", format::plural(count, "datasheet"))
        }
        None => {
            "Using a few starter units. A download has every datasheet and its rules.".to_owned()
        }
    };
    hint(ui, &text);
    let sets = [
        (DataSet::Eleventh, "11th edition"),
        (DataSet::Tenth, "10th"),
    ];
    download::buttons(ui, &sets, shared);
}

/// The same, only until there is some data.
pub(crate) fn offer_data(ui: &mut Ui, shared: &mut Shared) {
    if shared.library.is_none() {
        data_in_use(ui, shared);
    }
}

/// What data is in use, with buttons to download some and to open lists and catalogues.
pub(crate) fn data_source(ui: &mut Ui, shared: &mut Shared) {
    data_in_use(ui, shared);
    let of_a_file = if shared.can_drop_files {
        "A roster, a catalogue, or a zip of them. You can also drop it on the window."
    } else {
        "A roster, a catalogue, or a zip of them."
    };
    ui.horizontal_wrapped(|ui| {
        if pressed(ui, "Paste a list", "From the GW app, New Recruit or WTC.") {
            shared.commands.push(Command::AskForList);
        }
        if pressed(ui, "Open a file", of_a_file) {
            shared.commands.push(Command::Choose(Purpose::Open));
        }
        let help = "Of BSData catalogues, or of Game Datacards for the stratagems.";
        if pressed(ui, "Open a folder", help) {
            shared.commands.push(Command::Choose(Purpose::Catalogues));
        }
    });
}
