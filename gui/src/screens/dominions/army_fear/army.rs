//! The army builder: commanders and squads, with the morale that results.

use super::name_choice::name_choice;
use crate::command::{Command, Purpose};
use crate::screens::picker::{self, Row};
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{
    cards, field, hint, line, member, named, number, optional, section_with, stats, tick, unfolding,
};
use eframe::egui::{Align, Response, Ui, vec2};
use wargauge_kernel::morale::{Game, Troops};
use wargauge_workbench::dominions::armies::{Army, DominionsScenario, SquadSpec, StartingMorale};
use wargauge_workbench::dominions::data::{WHERE_TO_GET_UNITS, search};
use wargauge_workbench::dominions::game_title;
use wargauge_workbench::dominions::{TRAITS, Troop, archetypes};
use wargauge_workbench::report::format;

pub(crate) fn form(
    ui: &mut Ui,
    army: &mut Army,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let overview = Overview {
        game: scenario.rules,
        names: army.names(),
        commanders: army.commanders.len(),
        morales: scenario.starting_morale(army),
    };
    data_source(ui, overview.game, shared);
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
        recruit = pick(ui, "Add a commander", overview.game, |_| true, shared);
    });
    cards(
        ui,
        "commanders",
        &mut army.commanders,
        |ui, troop, handle| {
            handle.header(ui, &overview.names[handle.index], |ui| {
                named(
                    ui.add(line(&mut troop.name, "Commander")),
                    "Commander's name",
                );
            });
            let morale = overview.morales_of(handle.index).first().copied();
            commander(ui, troop, overview.game, morale);
        },
    );
    army.commanders.extend(recruit);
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
        recruit = pick(ui, "Add a squad", overview.game, |_| true, shared);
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

fn data_source(ui: &mut Ui, game: Game, shared: &mut Shared) {
    ui.add_space(GAP);
    let bestiary = shared
        .bestiaries
        .iter()
        .find(|bestiary| bestiary.game == game);
    match bestiary {
        Some(bestiary) => hint(
            ui,
            &format!(
                "Using {} of {}.",
                format::plural(bestiary.units.len(), "unit"),
                game_title(game)
            ),
        ),
        None if shared.bestiaries.is_empty() => hint(
            ui,
            &format!("Using a few typical units. {WHERE_TO_GET_UNITS}"),
        ),
        None => hint(
            ui,
            &format!(
                "Your unit table is not for {}. Change the game under Rules.",
                game_title(game)
            ),
        ),
    }
    ui.horizontal(|ui| {
        if ui
            .button("Open units or a mod")
            .on_hover_text("BaseU.csv or a .dm file. It is remembered.")
            .clicked()
        {
            shared.commands.push(Command::Choose(Purpose::Open));
        }
        if !shared.bestiaries.is_empty()
            && ui
                .button("Forget them")
                .on_hover_text("Units already in an army stay.")
                .clicked()
        {
            shared.commands.push(Command::ForgetUnits);
        }
    });
    if let Some(bestiary) = bestiary
        && !bestiary.warnings.is_empty()
    {
        let title = format!("Not understood: {}", bestiary.warnings.len());
        unfolding(ui, &title, |ui| {
            for warning in &bestiary.warnings {
                hint(ui, warning);
            }
        });
    }
}

pub(super) fn pick(
    ui: &mut Ui,
    title: &str,
    game: Game,
    is_offered: fn(&Troop) -> bool,
    shared: &mut Shared,
) -> Option<Troop> {
    picker::search(ui, title, "name or id", shared, |ui, shared| {
        let typical = archetypes(game);
        let mut lists = vec![("Typical units", &typical)];
        if let Some(bestiary) = shared
            .bestiaries
            .iter()
            .find(|bestiary| bestiary.game == game)
        {
            lists.push((game_title(game), &bestiary.units));
        }
        let mut rows = Vec::new();
        for (heading, units) in lists {
            let found: Vec<&Troop> = search(units, &shared.search)
                .filter(|troop| is_offered(troop))
                .collect();
            if !found.is_empty() {
                rows.push(Row::Heading(heading));
                rows.extend(found.into_iter().map(Row::Unit));
            }
        }
        picker::rows(ui, &rows, |troop| [troop.name.clone(), main_stats(troop)])
    })
}

fn main_stats(troop: &Troop) -> String {
    let mut stats = format!("morale {}, {} HP", troop.morale, troop.hit_points);
    if let Some(id) = troop.id {
        stats = format!("#{id}, {stats}");
    }
    if troop.fear > 0 {
        stats += &format!(", fear {}", troop.fear);
    }
    stats
}

fn resulting_morale(ui: &mut Ui, morale: Option<&StartingMorale>) {
    if let Some(unit) = morale
        && !unit.is_plain()
    {
        hint(
            ui,
            &format!("Fights at morale {}: {}.", unit.morale, unit.reasons()),
        );
    }
}

fn commander(ui: &mut Ui, troop: &mut Troop, game: Game, morale: Option<&StartingMorale>) {
    stats(
        ui,
        &mut [
            ("Morale", "Commander's morale", &mut |ui| {
                ui.add(number(&mut troop.morale, 0..=Troops::MAX_MORALE))
            }),
            ("Leadership", "Leadership", &mut |ui| {
                optional(&mut troop.leadership, Troop::USUAL_LEADERSHIP, |value| {
                    ui.add(number(value, 0..=1000))
                })
            }),
            ("Inspirational", "Inspirational", &mut |ui| {
                ui.add(number(&mut troop.inspirational, -10..=10))
            }),
        ],
    );
    resulting_morale(ui, morale);
    unfolding(ui, "More", |ui| {
        stats(
            ui,
            &mut [
                ("Undead", "Undead leadership", &mut |ui| {
                    ui.add(number(&mut troop.undead_leadership, 0..=1000))
                }),
                ("Magic", "Magic leadership", &mut |ui| {
                    ui.add(number(&mut troop.magic_leadership, 0..=1000))
                }),
                ("Taskmaster", "Taskmaster", &mut |ui| {
                    ui.add(number(&mut troop.taskmaster, 0..=10))
                }),
                ("Beastmaster", "Beastmaster", &mut |ui| {
                    ui.add(number(&mut troop.beastmaster, 0..=10))
                }),
            ],
        );
        body(ui, troop, game);
    });
}

fn units(ui: &mut Ui, squad: &mut SquadSpec, game: Game, morales: &[&StartingMorale]) {
    let is_mixed = squad.units.len() > 1;
    let mut removed = None;
    for (index, troop) in squad.units.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            if is_mixed && name_row(ui, troop).clicked() {
                removed = Some(index);
            }
            unit(ui, troop, game, morales.get(index).copied());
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

fn unit(ui: &mut Ui, troop: &mut Troop, game: Game, morale: Option<&StartingMorale>) {
    stats(
        ui,
        &mut [
            ("Count", "Number of units", &mut |ui| {
                ui.add(number(&mut troop.count, 1..=Troops::MAX_SIZE))
            }),
            ("Morale", "Unit's morale", &mut |ui| {
                ui.add(number(&mut troop.morale, 0..=Troops::MAX_MORALE))
            }),
            ("Standard", "Standard", &mut |ui| {
                ui.add(number(&mut troop.standard, -10..=10))
            }),
        ],
    );
    resulting_morale(ui, morale);
    unfolding(ui, "More", |ui| body(ui, troop, game));
}

fn squad_options(ui: &mut Ui, squad: &mut SquadSpec, game: Game, shared: &mut Shared) {
    ui.horizontal(|ui| {
        squad
            .units
            .extend(pick(ui, "Mix in", game, |_| true, shared));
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

fn body(ui: &mut Ui, troop: &mut Troop, game: Game) {
    stats(
        ui,
        &mut [
            (
                "Size",
                "Size; a rider is assumed to have its mount's if that is larger",
                &mut |ui| {
                    optional(&mut troop.size, Troop::human_size(game), |size| {
                        ui.add(number(size, 1..=10))
                    })
                },
            ),
            ("Formation", "Formation fighter", &mut |ui| {
                ui.add(number(&mut troop.formation_fighter, -10..=10))
            }),
            ("HP", "Hit points", &mut |ui| {
                ui.add(number(&mut troop.hit_points, 1..=2000))
            }),
            ("MR", "Magic resistance", &mut |ui| {
                ui.add(number(&mut troop.magic_resistance, 0..=50))
            }),
        ],
    );
    hint(
        ui,
        &format!("{} to a square.", troop.unit(game).per_square(game)),
    );
    ui.horizontal_wrapped(|ui| {
        for offered in TRAITS {
            member(
                ui,
                &mut troop.traits,
                offered.item,
                offered.name,
                offered.help,
            );
        }
    });
}
