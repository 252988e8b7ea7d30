//! The army builder: commanders and squads, with the morale that results.

use super::name_choice::name_choice;
use super::{pickers, troop};
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{cards, field, hint, line, named, number, section_with, tick};
use eframe::egui::{Align, Response, Ui, vec2};
use wargauge_kernel::morale::Game;
use wargauge_workbench::dominions::Troop;
use wargauge_workbench::dominions::armies::{Army, DominionsScenario, SquadSpec, StartingMorale};

pub(crate) fn form(
    ui: &mut Ui,
    army: &mut Army,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    ui.add_space(GAP);
    if let Some(of_nation) = pickers::nation(ui, scenario.rules, shared) {
        *army = of_nation;
    }
    let overview = Overview {
        game: scenario.rules,
        names: army.names(),
        commanders: army.commanders.len(),
        morales: scenario.starting_morale(army),
    };
    ui.horizontal_wrapped(|ui| {
        tick(
            ui,
            &mut army.home_province,
            "Home province",
            "+1 morale for everyone.",
        );
        tick(
            ui,
            &mut army.friendly_dominion,
            "Friendly dominion",
            "+1 morale for everyone.",
        );
    });
    commanders(ui, army, &overview, shared);
    squads(ui, army, &overview, shared);
    if ui
        .button("Clear the army")
        .on_hover_text("Undo brings it back.")
        .clicked()
    {
        *army = Army::default();
    }
    pickers::data_source(ui, overview.game, shared);
    // Room for a new squad to scroll into.
    ui.add_space(8.0 * ROW);
}

/// The army as it was before this frame's edits.
struct Overview {
    game: Game,
    /// Of the commanders, and then of the squads.
    names: Vec<String>,
    commanders: usize,
    morales: Vec<StartingMorale>,
}

impl Overview {
    fn morales_of(&self, group: usize) -> Vec<&StartingMorale> {
        self.morales
            .iter()
            .filter(|unit| unit.group == group)
            .collect()
    }
}

fn commanders(ui: &mut Ui, army: &mut Army, overview: &Overview, shared: &mut Shared) {
    let mut recruit = None;
    section_with(ui, "Commanders", |ui| {
        recruit = pickers::unit(ui, "Add a commander", overview.game, |_| true, shared);
    });
    cards(
        ui,
        "commanders",
        &mut army.commanders,
        |ui, commander, handle| {
            let troop = &mut commander.troop;
            handle.header(ui, &overview.names[handle.index], |ui| {
                named(
                    ui.add(line(&mut troop.name, "Commander")),
                    "Commander's name",
                );
            });
            let morale = overview.morales_of(handle.index).first().copied();
            troop::commander(ui, troop, overview.game, morale);
        },
    );
    if let Some(troop) = recruit {
        army.add_commander(troop);
    }
    if overview.commanders == 0 {
        hint(
            ui,
            "With no commander listed, the troops are taken to have one out of harm's way.",
        );
    }
}

fn squads(ui: &mut Ui, army: &mut Army, overview: &Overview, shared: &mut Shared) {
    let mut recruit = None;
    section_with(ui, "Squads", |ui| {
        recruit = pickers::unit(ui, "Add a squad", overview.game, |_| true, shared);
    });
    let commanders = &overview.names[..overview.commanders];
    cards(ui, "squads", &mut army.squads, |ui, squad, handle| {
        let group = overview.commanders + handle.index;
        let name = &overview.names[group];
        handle.header(ui, name, |ui| {
            named(ui.add(line(&mut squad.name, name)), "Squad's name");
        });
        let help = "Whose leadership sets its morale. Troops rout when no commander at all is left to lead them.";
        field(ui, "Commander", help, |ui| {
            name_choice(ui, &mut squad.commander, "None in particular", commanders)
        });
        units(ui, squad, overview.game, &overview.morales_of(group));
        squad_options(ui, squad, overview.game, shared);
    });
    if let Some(troop) = recruit {
        army.add_squad(troop);
        ui.scroll_to_cursor(Some(Align::Center));
    }
}

fn units(ui: &mut Ui, squad: &mut SquadSpec, game: Game, morales: &[&StartingMorale]) {
    let is_mixed = squad.units.len() > 1;
    let mut removed = None;
    for (index, troop) in squad.units.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            if is_mixed && name_row(ui, troop).clicked() {
                removed = Some(index);
            }
            troop::unit(ui, troop, game, morales.get(index).copied());
        });
    }
    if let Some(index) = removed {
        squad.units.remove(index);
    }
}

/// The name of a unit in a mixed squad, and the button that takes it out.
fn name_row(ui: &mut Ui, troop: &mut Troop) -> Response {
    let row = ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - ROW - 2.0 * GAP, ROW);
        ui.allocate_ui(size, |ui| {
            named(ui.add(line(&mut troop.name, "Unit")), "Unit's name")
        });
        named(
            ui.button("×"),
            &format!("Take {} out of the squad", troop.name),
        )
    });
    row.inner
}

fn squad_options(ui: &mut Ui, squad: &mut SquadSpec, game: Game, shared: &mut Shared) {
    ui.horizontal(|ui| {
        squad
            .units
            .extend(pickers::unit(ui, "Mix in", game, |_| true, shared));
        tick(
            ui,
            &mut squad.skirmish,
            "Skirmish",
            "A skirmish or sparse line costs 1 morale, except to skirmishers.",
        );
        let label = ui.label("Bonus");
        ui.add(number(&mut squad.bonus, -20..=20))
            .labelled_by(label.id)
            .on_hover_text("Any other change to the squad's morale.");
    });
}
