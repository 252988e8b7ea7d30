//! The stats of a commander, or of one kind of unit.

use crate::widgets::{hint, member, number, optional, stats, unfolding};
use eframe::egui::Ui;
use wargauge_kernel::morale::full::{Edge, Element};
use wargauge_kernel::morale::{Game, Troops};
use wargauge_workbench::dominions::armies::StartingMorale;
use wargauge_workbench::dominions::{Resistances, TRAITS, Troop};

pub(super) fn resulting_morale(ui: &mut Ui, morale: Option<&StartingMorale>) {
    if let Some(unit) = morale
        && !unit.is_plain()
    {
        hint(
            ui,
            &format!("Fights at morale {}: {}.", unit.morale, unit.reasons()),
        );
    }
}

pub(super) fn commander(
    ui: &mut Ui,
    troop: &mut Troop,
    game: Game,
    morale: Option<&StartingMorale>,
) {
    leadership(ui, troop);
    resulting_morale(ui, morale);
    unfolding(ui, "More", |ui| {
        other_leadership(ui, troop);
        toughness(ui, troop);
        body(ui, troop, game);
    });
}

pub(super) fn leadership(ui: &mut Ui, troop: &mut Troop) {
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
}

pub(super) fn other_leadership(ui: &mut Ui, troop: &mut Troop) {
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
}

pub(super) fn unit(ui: &mut Ui, troop: &mut Troop, game: Game, morale: Option<&StartingMorale>) {
    ui.columns(2, |halves| {
        stats(
            &mut halves[0],
            &mut [
                ("Count", "Number of units", &mut |ui| {
                    ui.add(number(&mut troop.count, 1..=Troops::MAX_SIZE))
                }),
                ("Morale", "Unit's morale", &mut |ui| {
                    ui.add(number(&mut troop.morale, 0..=Troops::MAX_MORALE))
                }),
            ],
        );
        toughness(&mut halves[1], troop);
    });
    resulting_morale(ui, morale);
    unfolding(ui, "More", |ui| body(ui, troop, game));
}

pub(super) fn body(ui: &mut Ui, troop: &mut Troop, game: Game) {
    let usual = Troop {
        parry: None,
        ..troop.clone()
    }
    .shield_parry();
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
            ("Standard", "Standard", &mut |ui| {
                ui.add(number(&mut troop.standard, -10..=10))
            }),
            ("Parry", "Its shield's parry", &mut |ui| {
                optional(&mut troop.parry, usual, |parry| {
                    ui.add(number(parry, 0..=20))
                })
            }),
        ],
    );
    hint(
        ui,
        &format!("{} to a square.", troop.unit(game).per_square(game)),
    );
    if troop.per_square.is_some() && ui.small_button("Go by size instead").clicked() {
        troop.per_square = None;
    }
    resistances(ui, troop);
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

pub(super) fn toughness(ui: &mut Ui, troop: &mut Troop) {
    let usual = Troop {
        protection: None,
        ..troop.clone()
    }
    .average_protection();
    stats(
        ui,
        &mut [
            ("HP", "Hit points, without any mount's", &mut |ui| {
                ui.add(number(&mut troop.hit_points, 1..=2000))
            }),
            ("Prot", "Protection", &mut |ui| {
                optional(&mut troop.protection, usual, |protection| {
                    ui.add(number(protection, 0..=99))
                })
            }),
            ("MR", "Magic resistance", &mut |ui| {
                ui.add(number(&mut troop.magic_resistance, 0..=50))
            }),
        ],
    );
}

fn resistances(ui: &mut Ui, troop: &mut Troop) {
    let mut levels = [
        Element::Fire,
        Element::Cold,
        Element::Shock,
        Element::Poison,
        Element::Acid,
    ]
    .map(|element| (element, troop.resistances.of(element)));
    let mut inputs = levels.each_mut().map(|(element, level)| {
        let title = Resistances::title(*element);
        (title, format!("{title} resistance"), |ui: &mut Ui| {
            ui.add(number(level, -50..=100))
        })
    });
    stats(
        ui,
        &mut inputs
            .each_mut()
            .map(|(title, name, input)| (*title, name.as_str(), input as _)),
    );
    for (element, level) in levels {
        troop.resistances.set(element, level);
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Resists");
        for (edge, name) in [
            (Edge::Slash, "Slash"),
            (Edge::Pierce, "Pierce"),
            (Edge::Blunt, "Blunt"),
        ] {
            member(
                ui,
                &mut troop.resists,
                edge,
                name,
                "It takes half of such damage.",
            );
        }
    });
}
