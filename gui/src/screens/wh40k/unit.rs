//! Editing a unit's stats, laid out like its datasheet.

use super::controls::pressed;
use super::effects;
use crate::theme::{GAP, TIGHT, WIDE};
use crate::widgets::{
    cards, field, hint, line, named, number, optional, slider, some_cards, stats, tick, unfolding,
    warning, word_list,
};
use eframe::egui::{Align2, DragValue, Response, Ui, Widget};
use wargauge_kernel::attack::{Ability, Effect};
use wargauge_kernel::dice::Amount;
use wargauge_workbench::wh40k::units::{EffectSpec, ModelRow, UnitCard, WeaponRow};

pub(crate) fn name_and_points(ui: &mut Ui, unit: &mut UnitCard, role: &str) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - 3.0 * WIDE - 2.0 * GAP;
        let name = line(&mut unit.name, role).desired_width(width);
        named(ui.add(name), &format!("{role} name"));
        let points = number(&mut unit.points, 0..=100_000).speed(1);
        named(ui.add(points.suffix(" pts")), &format!("{role} points"));
    });
}

/// One slider for the models and the wounds that a unit has lost.
pub(crate) fn losses(ui: &mut Ui, unit: &mut UnitCard, whose: &str) {
    let (mut gone, all) = (unit.wounds_gone(), unit.starting_wounds());
    if all < 2 && gone == 0 {
        return;
    }
    let help = "The wounds that it has lost so far. Models go in their listed order and leaders last, with their share of the weapons.";
    let input = ui.push_id(whose, |ui| {
        field(ui, "Wounds lost", help, |ui| {
            slider(ui, &mut gone, 0..=all).ui(ui)
        })
    });
    if input.inner.changed() {
        unit.set_wounds_gone(gone);
    }
    if unit.wounds_gone() > 0 {
        hint(ui, &unit.state_in_words());
    }
}

pub(crate) fn keywords(ui: &mut Ui, unit: &mut UnitCard) {
    let help = "With commas between them. Anti and other abilities look at these.";
    field(ui, "Keywords", help, |ui| {
        word_list(ui, &mut unit.keywords, "Infantry, Fly")
    });
}

pub(crate) fn defences(ui: &mut Ui, unit: &mut UnitCard) {
    let title = format!("Its own defences: {}", unit.defences.len());
    unfolding(ui, &title, |ui| {
        let usual = EffectSpec::defences();
        effects::ticks_and_editor(ui, &mut unit.defences, &usual, effects::ADD_DEFENCE);
    });
}

/// A roll such as 3+, where 7 reads as `none`.
fn needed<'a>(value: &'a mut u8, none: &'static str) -> DragValue<'a> {
    number(value, 2..=7)
        .speed(0.04)
        .custom_formatter(move |face, _| {
            if face == 7.0 {
                none.to_owned()
            } else {
                format!("{face}+")
            }
        })
        .custom_parser(parse_roll)
}

/// A 0, or a text with no digit such as `-`, is no roll.
fn parse_roll(text: &str) -> Option<f64> {
    let digits = text.trim().trim_end_matches('+');
    if !digits.contains(char::is_numeric) {
        return Some(7.0);
    }
    let face: f64 = digits.parse().ok()?;
    Some(if face == 0.0 { 7.0 } else { face })
}

fn needed_or_none(ui: &mut Ui, value: &mut Option<u8>, none: &'static str) -> Response {
    optional(value, 7, |face| ui.add(needed(face, none)))
}

/// A number or dice, in red while it cannot be read.
fn amount(ui: &mut Ui, text: &mut String) -> Response {
    let colour = text
        .parse::<Amount>()
        .is_err()
        .then_some(ui.visuals().error_fg_color);
    ui.add(
        line(text, "")
            .align(Align2::CENTER_CENTER)
            .text_color_opt(colour)
            .margin(eframe::egui::vec2(0.0, TIGHT)),
    )
}

pub(crate) fn models(ui: &mut Ui, unit: &mut UnitCard) {
    let before = unit.models.clone();
    model_rows(ui, &mut unit.models);
    unit.follow_leaders(&before);
}

fn model_rows(ui: &mut Ui, rows: &mut Vec<ModelRow>) {
    cards(ui, "models", rows, |ui, row, handle| {
        let title = if row.name.is_empty() {
            format!("Model {}", handle.index + 1)
        } else {
            row.name.clone()
        };
        handle.header(ui, &title, |ui| {
            named(ui.add(line(&mut row.name, &title)), "Model name");
        });
        stats(
            ui,
            &mut [
                ("Models", "Number of models", &mut |ui| {
                    ui.add(number(&mut row.count, 1..=1000))
                }),
                ("T", "Toughness", &mut |ui| {
                    ui.add(number(&mut row.toughness, 1..=100))
                }),
                ("Sv", "Save", &mut |ui| ui.add(needed(&mut row.save, "-"))),
                ("W", "Wounds each", &mut |ui| {
                    ui.add(number(&mut row.wounds, 1..=1000))
                }),
                ("InSv", "Invulnerable save", &mut |ui| {
                    needed_or_none(ui, &mut row.invulnerable, "-")
                }),
                ("FNP", "Feel No Pain", &mut |ui| {
                    needed_or_none(ui, &mut row.feel_no_pain, "-")
                }),
            ],
        );
        let title = if row.character {
            "More: character"
        } else {
            "More"
        };
        unfolding(ui, title, |ui| model_details(ui, row));
    });
    let help = "Another kind of model, or a leader. The first listed are given up first.";
    if pressed(ui, "Add models", help) {
        rows.push(ModelRow::starter());
    }
}

fn model_details(ui: &mut Ui, row: &mut ModelRow) {
    let help = "Characters are hit last, except by Precision.";
    tick(ui, &mut row.character, "Character", help);
    let most_lost = row.wounds.saturating_sub(1);
    stats(
        ui,
        &mut [
            ("M", "Move", &mut |ui| inches(ui, &mut row.movement, 60)),
            ("Ld", "Leadership", &mut |ui| {
                optional(&mut row.leadership, 7, |needs| {
                    ui.add(number(needs, 4..=10).suffix("+"))
                })
            }),
            ("OC", "Objective Control", &mut |ui| {
                optional(&mut row.objective_control, 0, |control| {
                    ui.add(number(control, 0..=50))
                })
            }),
            ("Dead", "Models destroyed", &mut |ui| {
                ui.add(number(&mut row.models_lost, 0..=row.count))
            }),
            ("Hurt", "Wounds that one has lost", &mut |ui| {
                ui.add(number(&mut row.wounds_lost, 0..=most_lost))
            }),
        ],
    );
}

/// A distance, where 0 is none.
fn inches<T: eframe::emath::Numeric + Default>(
    ui: &mut Ui,
    value: &mut Option<T>,
    most: T,
) -> Response {
    let none = T::default();
    optional(value, none, |inches| {
        ui.add(number(inches, none..=most).suffix("\""))
    })
}

pub(crate) fn weapons(
    ui: &mut Ui,
    rows: &mut Vec<WeaponRow>,
    is_shown: impl Fn(&WeaponRow) -> bool,
) {
    some_cards(ui, "weapons", rows, &is_shown, |ui, row, handle| {
        let title = row.title(handle.index);
        handle.header(ui, &title, |ui| {
            named(ui.add(line(&mut row.name, &title)), "Weapon name");
        });
        stats(
            ui,
            &mut [
                ("Count", "Number of weapons", &mut |ui| {
                    ui.add(number(&mut row.count, 0..=3000))
                }),
                ("A", "Attacks", &mut |ui| amount(ui, &mut row.attacks)),
                (if row.melee { "WS" } else { "BS" }, "Skill", &mut |ui| {
                    needed_or_none(ui, &mut row.skill, "N/A")
                }),
                ("S", "Strength", &mut |ui| amount(ui, &mut row.strength)),
                ("AP", "Armour Penetration", &mut |ui| {
                    let negative = |text: &str| text.trim().parse().ok().map(|ap: f64| -ap.abs());
                    ui.add(number(&mut row.ap, -10..=0).custom_parser(negative))
                }),
                ("D", "Damage", &mut |ui| amount(ui, &mut row.damage)),
            ],
        );
        abilities(ui, &mut row.abilities);
        unfolding(ui, if row.melee { "More: melee" } else { "More" }, |ui| {
            weapon_details(ui, row)
        });
    });
    if ui.button("Add a weapon").clicked() {
        rows.push(WeaponRow {
            melee: !is_shown(&WeaponRow::starter()),
            ..WeaponRow::starter()
        });
    }
}

fn abilities(ui: &mut Ui, abilities: &mut Vec<String>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = TIGHT;
        let menu = ui.menu_button("+", |ui| {
            eframe::egui::ScrollArea::vertical().show(ui, |ui| {
                for name in Ability::examples() {
                    if ui.button(name).clicked() {
                        abilities.push(name.to_owned());
                    }
                }
            });
        });
        named(menu.response, "Add an ability");
        named(
            word_list(ui, abilities, "Abilities, as printed"),
            "Abilities",
        );
    });
    for unknown in abilities
        .iter()
        .filter(|printed| !printed.contains(',') && Effect::from_ability(printed).is_err())
    {
        warning(ui, format!("{unknown} is not simulated."));
    }
}

fn weapon_details(ui: &mut Ui, row: &mut WeaponRow) {
    ui.horizontal(|ui| {
        let help = "Melee attacks ignore cover.";
        tick(ui, &mut row.melee, "Melee weapon", help);
        let help = "Each hit is its damage in mortal wounds, with no wound roll or save.";
        tick(ui, &mut row.mortal, "Mortal wounds", help);
    });
    field(ui, "Range", "In inches.", |ui| {
        inches(ui, &mut row.range, 999)
    });
    let help = "Rows with the same name here are modes of one weapon, and the best is used.";
    field(ui, "A mode of", help, |ui| {
        ui.add(line(&mut row.mode_of, "nothing"))
    });
    let add = "Add an effect on this weapon";
    effects::ticks_and_editor(ui, &mut row.effects, &EffectSpec::weapon_modifiers(), add);
}
