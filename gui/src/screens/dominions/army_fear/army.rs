//! The army builder: commanders and squads, with the morale that results.

use super::name_choice;
use crate::command::{Command, Purpose};
use crate::screens::picker::{self, Row};
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW};
use crate::widgets::{
    cards, field, hint, line, member, named, number, optional, section_with, stats, tick, unfolding,
};
use eframe::egui::{Align, Ui, vec2};
use wargauge_kernel::morale::{Game, Troops};
use wargauge_workbench::dominions::armies::{
    Army, DominionsScenario, Mustered, SquadSpec, TRAITS, Troop, archetypes,
};
use wargauge_workbench::dominions::data::{WHERE_TO_GET_UNITS, search};
use wargauge_workbench::dominions::spells::game_title;
use wargauge_workbench::report::format;

pub(crate) fn form(
    ui: &mut Ui,
    army: &mut Army,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let (game, mustered, names, commanders) = (
        scenario.rules,
        scenario.muster(army),
        army.names(),
        army.commanders.len(),
    );
    let of_group = |group: usize| mustered.iter().filter(move |unit| unit.group == group);
    data_source(ui, game, shared);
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

    let mut recruit = None;
    section_with(ui, "Commanders", |ui| {
        recruit = pick(ui, "Add a commander", game, |_| true, shared)
    });
    cards(
        ui,
        "commanders",
        &mut army.commanders,
        |ui, troop, handle| {
            handle.header(ui, &names[handle.index], |ui| {
                drop(named(
                    ui.add(line(&mut troop.name, "Commander")),
                    "Commander's name",
                ))
            });
            commander(ui, troop, game, of_group(handle.index).next());
        },
    );
    army.commanders.extend(recruit.take());
    if commanders == 0 {
        hint(
            ui,
            "With no commander listed, the troops are taken to have one out of harm's way.",
        );
    }

    section_with(ui, "Squads", |ui| {
        recruit = pick(ui, "Add a squad", game, |_| true, shared)
    });
    cards(ui, "squads", &mut army.squads, |ui, squad, handle| {
        let name = &names[commanders + handle.index];
        handle.header(ui, name, |ui| {
            drop(named(ui.add(line(&mut squad.name, name)), "Squad's name"))
        });
        field(
            ui,
            "Commander",
            "Whose leadership sets its morale. Troops rout when no commander at all is left to lead them.",
            |ui| {
                name_choice(
                    ui,
                    &mut squad.commander,
                    "None in particular",
                    &names[..commanders],
                )
            },
        );
        units(
            ui,
            squad,
            game,
            &of_group(commanders + handle.index).collect::<Vec<_>>(),
            shared,
        );
    });
    if let Some(troop) = recruit {
        army.add_squad(troop);
        ui.scroll_to_cursor(Some(Align::Center));
    }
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
    if let Some(warnings) = bestiary
        .map(|bestiary| &bestiary.warnings)
        .filter(|warnings| !warnings.is_empty())
    {
        unfolding(ui, &format!("Not understood: {}", warnings.len()), |ui| {
            warnings.iter().for_each(|warning| hint(ui, warning))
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
        let (typical, mut rows) = (archetypes(game), Vec::new());
        let imported = shared
            .bestiaries
            .iter()
            .filter(|bestiary| bestiary.game == game)
            .map(|bestiary| (game_title(game), &bestiary.units));
        for (title, units) in [("Typical units", &typical)].into_iter().chain(imported) {
            let mut found = search(units, &shared.search)
                .filter(|troop| is_offered(troop))
                .map(Row::Unit)
                .peekable();
            rows.extend(
                found
                    .peek()
                    .map(|_| Row::Heading(title))
                    .into_iter()
                    .chain(found),
            );
        }
        picker::rows(ui, &rows, |troop| {
            let id = troop.id.map(|id| format!("#{id}, ")).unwrap_or_default();
            let fear = if troop.fear > 0 {
                format!(", fear {}", troop.fear)
            } else {
                String::new()
            };
            [
                troop.name.clone(),
                format!("{id}morale {}, {} HP{fear}", troop.morale, troop.hit_points),
            ]
        })
    })
}

fn resulting_morale(ui: &mut Ui, mustered: Option<&Mustered>) {
    if let Some(unit) = mustered.filter(|unit| unit.reasons.contains(',')) {
        hint(
            ui,
            &format!("Fights at morale {}: {}.", unit.morale, unit.reasons),
        );
    }
}

fn commander(ui: &mut Ui, troop: &mut Troop, game: Game, mustered: Option<&Mustered>) {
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
    resulting_morale(ui, mustered);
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

fn units(
    ui: &mut Ui,
    squad: &mut SquadSpec,
    game: Game,
    mustered: &[&Mustered],
    shared: &mut Shared,
) {
    let (is_mixed, mut removed) = (squad.units.len() > 1, None);
    for (index, troop) in squad.units.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            if is_mixed {
                ui.horizontal(|ui| {
                    ui.allocate_ui(vec2(ui.available_width() - ROW - 2.0 * GAP, ROW), |ui| {
                        named(ui.add(line(&mut troop.name, "Unit")), "Unit's name")
                    });
                    removed = named(
                        ui.button("×"),
                        &format!("Take {} out of the squad", troop.name),
                    )
                    .clicked()
                    .then_some(index)
                    .or(removed);
                });
            }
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
            resulting_morale(ui, mustered.get(index).copied());
            unfolding(ui, "More", |ui| body(ui, troop, game));
        });
    }
    removed.map(|index| squad.units.remove(index));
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
        TRAITS
            .iter()
            .for_each(|&(item, name, help)| member(ui, &mut troop.traits, item, name, help))
    });
}
