//! A mage's card: his paths, his gems and his script.

use super::name_choice::name_choice;
use super::script;
use crate::screens::shared::Shared;
use crate::widgets::{
    Handle, Stat, choice, field, hint, line, named, number, optional, stats, tick, unfolding,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::Troops;
use wargauge_kernel::morale::full::Source;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::dominions::{Commander, Paths, RandomPath, Research};
use wargauge_workbench::report::{MageIndex, Side};

const MOST_RESEARCH: u8 = 9;

pub(super) fn card(
    ui: &mut Ui,
    mage: &mut Commander,
    index: MageIndex,
    handle: &mut Handle,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let title = mage.title();
    let encumbrance = mage.troop.casting_encumbrance();
    handle.header(ui, &title, |ui| {
        named(ui.add(line(&mut mage.troop.name, &title)), "Mage's name");
    });
    stats(
        ui,
        &mut [
            ("Mages", "Number of mages", &mut |ui| {
                ui.add(number(&mut mage.troop.count, 1..=Source::MAX_COUNT))
            }),
            (
                "Enc.",
                "Casting encumbrance: his own, and twice his armour's",
                &mut |ui| {
                    optional(&mut mage.troop.encumbrance, encumbrance, |value| {
                        ui.add(number(value, 0..=99))
                    })
                },
            ),
            ("Pen.", "Penetration bonus", &mut |ui| {
                ui.add(number(&mut mage.penetration, 0..=20))
            }),
            ("Distance", "Squares from the enemy", &mut |ui| {
                ui.add(number(&mut mage.distance, 0..=200))
            }),
        ],
    );
    let nation_of_army = scenario.caster.as_ref().map_or("", |army| &army.nation);
    let fielded = scenario.fielded(mage, nation_of_army, shared.arsenal(scenario.rules));
    let fielded = fielded.unwrap_or_else(|_| mage.clone());
    script::form(ui, mage, &fielded, &script::key_of(index), scenario, shared);
    paths_and_gems(ui, mage);
    unfolding(ui, "Target, nation and research", |ui| {
        let help = "Without one, each cast goes to the squad of a random unit.";
        field(ui, "Target", help, |ui| {
            name_choice(ui, &mut mage.target, "Any squad", &scenario.army.names())
        });
        nation(ui, mage, scenario, shared);
        research(ui, &mut mage.research);
        field(
            ui,
            "Reinvigoration",
            "The fatigue that he sheds in a round, beyond the usual.",
            |ui| ui.add(number(&mut mage.troop.reinvigoration, 0..=99)),
        );
        field(ui, "Morale", "His own Blood Rain may rout him.", |ui| {
            ui.add(number(&mut mage.troop.morale, 0..=Troops::MAX_MORALE))
        });
    });
}

/// The part of the card that matters in a battle.
pub(super) fn magic(
    ui: &mut Ui,
    mage: &mut Commander,
    fielded: &Commander,
    index: MageIndex,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    script::form(ui, mage, fielded, &script::key_of(index), scenario, shared);
    let help = "Otherwise he follows his script, or chooses for himself if he has none.";
    tick(ui, &mut mage.holds, "Casts nothing", help);
    paths_and_gems(ui, mage);
    unfolding(ui, "Target, nation and research", |ui| {
        let foes = match index.side() {
            Side::Own => scenario.army_of(Side::Enemy),
            Side::Enemy => scenario.army_of(Side::Own),
        };
        let help = "Whom he casts at while any of them are left.";
        field(ui, "Casts at", help, |ui| {
            name_choice(ui, &mut mage.target, "Any squad", &foes.names())
        });
        nation(ui, mage, scenario, shared);
        research(ui, &mut mage.research);
        let help = "His bonus against magic resistance, beyond that of his items.";
        field(ui, "Penetration", help, |ui| {
            ui.add(number(&mut mage.penetration, 0..=20))
        });
    });
}

fn paths_and_gems(ui: &mut Ui, mage: &mut Commander) {
    unfolding(ui, &format!("Paths: {}", or_none(mage.levels())), |ui| {
        paths(ui, mage)
    });
    unfolding(ui, &format!("Gems: {}", or_none(mage.gems)), |ui| {
        path_numbers(ui, &mut mage.gems, "gems", u8::MAX);
    });
}

fn or_none(paths: Paths) -> String {
    if paths == Paths::default() {
        "none".to_owned()
    } else {
        paths.short()
    }
}

fn paths(ui: &mut Ui, mage: &mut Commander) {
    path_numbers(ui, &mut mage.troop.paths, "level", Commander::MAX_LEVEL);
    for (index, random) in mage.troop.random_paths.iter_mut().enumerate() {
        ui.push_id(index, |ui| random_path(ui, random));
    }
    field(
        ui,
        "Communion",
        "Extra levels in every path that he has.",
        |ui| ui.add(number(&mut mage.communion, 0..=10)),
    );
    hint(ui, "Extra levels from boosters:");
    ui.push_id("boosts", |ui| {
        path_numbers(ui, &mut mage.boosts, "boost", 10)
    });
}

fn random_path(ui: &mut Ui, random: &mut RandomPath) {
    let mut options = vec![(None, "None".to_owned())];
    for &path in &random.among {
        options.push((
            Some(path),
            format!("{} +{}", Paths::title(path), random.levels),
        ));
    }
    let label = format!("Random, {}%", random.percent);
    field(ui, &label, "The path that this mage rolled.", |ui| {
        choice(ui, &mut random.chosen, &options)
    });
}

fn path_numbers(ui: &mut Ui, paths: &mut Paths, what: &str, most: u8) {
    let entries = paths
        .entries()
        .into_iter()
        .map(|(_, title, number)| (title, number));
    number_rows(ui, entries.collect(), 5, what, most);
}

/// Numbers under their headings, in rows of so many. `what` completes each one's name.
fn number_rows(
    ui: &mut Ui,
    mut entries: Vec<(&str, &mut u8)>,
    in_row: usize,
    what: &str,
    most: u8,
) {
    for (index, row) in entries.chunks_mut(in_row).enumerate() {
        let mut inputs: Vec<_> = row
            .iter_mut()
            .map(|(title, value)| {
                (*title, format!("{title} {what}"), |ui: &mut Ui| {
                    ui.add(number(*value, 0..=most))
                })
            })
            .collect();
        let mut inputs: Vec<Stat<'_>> = inputs
            .iter_mut()
            .map(|(title, name, input)| (*title, name.as_str(), input as _))
            .collect();
        ui.push_id(index, |ui| stats(ui, &mut inputs));
    }
}

fn nation(ui: &mut Ui, mage: &mut Commander, scenario: &DominionsScenario, shared: &Shared) {
    let nations = shared
        .bestiary(scenario.rules)
        .map(|bestiary| bestiary.nations.as_slice());
    let names: Vec<String> = nations
        .unwrap_or_default()
        .iter()
        .map(|nation| nation.name.clone())
        .collect();
    field(
        ui,
        "Nation",
        "For the spells that only some nations have.",
        |ui| {
            if names.is_empty() {
                return ui.add(line(&mut mage.nation, "None"));
            }
            let mut chosen = Some(mage.nation.clone()).filter(|name| !name.is_empty());
            let response = name_choice(ui, &mut chosen, "None", &names);
            mage.nation = chosen.unwrap_or_default();
            response
        },
    );
}

fn research(ui: &mut Ui, research: &mut Option<Research>) {
    let mut has_all = research.is_none();
    if tick(
        ui,
        &mut has_all,
        "Everything is researched",
        "Untick it to give each school's level.",
    )
    .changed()
    {
        *research = (!has_all).then(Research::default);
    }
    if let Some(research) = research {
        let entries = research
            .entries()
            .into_iter()
            .map(|(_, title, level)| (title, level));
        number_rows(ui, entries.collect(), 3, "research", MOST_RESEARCH);
    }
}
