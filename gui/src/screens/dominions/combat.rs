//! What a unit fights with: its skills, weapons, mount and abilities.

use super::{pickers, troop};
use crate::screens::shared::Shared;
use crate::widgets::{
    cards, choice, field, hint, line, named, number, optional, stats, tick, unfolding, warning,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::full::field::Strength;
use wargauge_kernel::morale::{Game, Troops};
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::{ABILITIES, Troop, WeaponSpec};

/// Every figure of a unit, to read and to correct.
pub(super) fn sheet(ui: &mut Ui, unit: &mut Troop, game: Game, shared: &mut Shared) {
    ui.columns(2, |halves| {
        troop::toughness(&mut halves[0], unit);
        skills(&mut halves[1], unit);
    });
    other_stats(ui, unit);
    let worn = unit.armour.iter().map(|piece| &piece.name);
    if let worn @ [_, ..] = &worn.filter(|name| !name.is_empty()).collect::<Vec<_>>()[..] {
        hint(ui, &format!("Wears {}.", names::listed(worn)));
    }
    if let left_out @ [_, ..] = &unit.all_left_out()[..] {
        warning(ui, format!("Not simulated: {}.", names::listed(left_out)));
    }
    weapons(ui, unit, game, shared);
    if let Some(mount) = &mut unit.mount {
        unfolding(ui, &format!("Mount: {}", mount.name), |ui| {
            sheet(ui, mount, game, shared)
        });
    }
    for (index, shape) in unit.shapes.iter_mut().enumerate() {
        unfolding(ui, &format!("Shape {}: {}", index + 2, shape.name), |ui| {
            sheet(ui, shape, game, shared)
        });
    }
    abilities(ui, unit);
    unfolding(ui, "Size, resistances and traits", |ui| {
        troop::body(ui, unit, game)
    });
}

fn skills(ui: &mut Ui, unit: &mut Troop) {
    stats(
        ui,
        &mut [
            ("Str", "Strength", &mut |ui| {
                ui.add(number(&mut unit.strength, 0..=99))
            }),
            ("Att", "Attack skill, without weapons", &mut |ui| {
                ui.add(number(&mut unit.attack, 0..=99))
            }),
            (
                "Def",
                "Defence skill, without weapons and armour",
                &mut |ui| ui.add(number(&mut unit.defence, 0..=99)),
            ),
        ],
    );
}

fn other_stats(ui: &mut Ui, unit: &mut Troop) {
    stats(
        ui,
        &mut [
            ("Mor", "Unit's morale", &mut |ui| {
                ui.add(number(&mut unit.morale, 0..=Troops::MAX_MORALE))
            }),
            ("Prec", "Precision", &mut |ui| {
                ui.add(number(&mut unit.precision, 0..=100))
            }),
            ("Speed", "Combat speed", &mut |ui| {
                ui.add(number(&mut unit.speed, 0..=100))
            }),
            ("Enc", "Encumbrance, without armour", &mut |ui| {
                ui.add(number(&mut unit.base_encumbrance, 0..=99))
            }),
            ("XP", "Experience points", &mut |ui| {
                ui.add(number(&mut unit.experience, 0..=999).speed(1))
            }),
            ("Gold", "Gold for one", &mut |ui| {
                let gold = unit.commander_gold.as_mut().unwrap_or(&mut unit.gold);
                ui.add(number(gold, 0..=9999))
            }),
        ],
    );
}

fn weapons(ui: &mut Ui, unit: &mut Troop, game: Game, shared: &mut Shared) {
    cards(ui, "weapons", &mut unit.weapons, |ui, spec, handle| {
        let name = spec.name.clone();
        handle.header(ui, &name, |ui| {
            named(ui.add(line(&mut spec.name, "Weapon")), "Weapon's name");
        });
        weapon(ui, spec);
    });
    if unit.weapons.len() < Troop::MOST_WEAPONS {
        unit.weapons.extend(pickers::weapon(ui, game, shared));
    }
}

fn weapon(ui: &mut Ui, spec: &mut WeaponSpec) {
    let (skill, skill_name) = if spec.is_missile() {
        ("Prec", "Weapon's precision")
    } else {
        ("Att", "Weapon's attack")
    };
    stats(
        ui,
        &mut [
            ("Dmg", "Weapon's damage, before strength", &mut |ui| {
                ui.add(number(&mut spec.damage, -20..=999))
            }),
            (skill, skill_name, &mut |ui| {
                ui.add(number(&mut spec.attack, -20..=100))
            }),
            ("Def", "Weapon's defence", &mut |ui| {
                ui.add(number(&mut spec.defence, -20..=20))
            }),
            ("Len", "Weapon's length", &mut |ui| {
                ui.add(number(&mut spec.length, 0..=10))
            }),
            ("Blows", "Blows or missiles in one attack", &mut |ui| {
                ui.add(number(&mut spec.blows, 1..=50))
            }),
        ],
    );
    unfolding(ui, "Range, strength and magic", |ui| {
        let help = "How many squares it shoots. A melee weapon has 0, and so has one whose range goes by strength.";
        field(ui, "Range", help, |ui| {
            ui.add(number(&mut spec.range, 0..=200))
        });
        let help = "How often it can be used in a battle. 0 is no limit.";
        field(ui, "Ammunition", help, |ui| {
            optional(&mut spec.ammo, 0, |ammo| ui.add(number(ammo, 0..=255)))
        });
        let shares = [
            (Strength::Full, "All"),
            (Strength::Half, "Half"),
            (Strength::Third, "A third"),
            (Strength::None, "None"),
        ];
        let help = "How much of its wielder's strength it adds to its damage.";
        field(ui, "Strength added", help, |ui| {
            choice(ui, &mut spec.strength, &shares)
        });
        ui.horizontal_wrapped(|ui| {
            let help = "It harms the ethereal and the invulnerable.";
            tick(ui, &mut spec.magic, "Magic", help);
            let help = "In melee it adds a quarter more strength.";
            tick(ui, &mut spec.two_handed, "Two-handed", help);
            let help = "Its first hit gains from size and speed.";
            tick(ui, &mut spec.charge, "Charge", help);
        });
    });
}

fn abilities(ui: &mut Ui, unit: &mut Troop) {
    let own = ABILITIES.iter().filter(|ability| (ability.of)(unit) > 0);
    let own: Vec<&str> = own.map(|ability| ability.name).collect();
    let summary = match own[..] {
        [] => "none".to_owned(),
        [only] => only.to_owned(),
        [first, ..] => format!("{first} and {} more", own.len() - 1),
    };
    unfolding(ui, &format!("Abilities: {summary}"), |ui| {
        for ability in ABILITIES {
            field(ui, ability.name, ability.help, |ui| {
                ui.add(number((ability.of_mut)(unit), 0..=100))
            });
        }
    });
}
