//! The sets to compare: mages, and other sources that act with them.

use super::{army, changes, mage, pickers, sources};
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::widgets::{cards, line, named};
use eframe::egui::Ui;
use wargauge_workbench::dominions::Troop;
use wargauge_workbench::dominions::armies::{Addition, DominionsScenario, SourceSet, SourceSpec};
use wargauge_workbench::dominions::data::Arsenal;
use wargauge_workbench::report::MageIndex;
use wargauge_workbench::scenario::hand_over::HandOver;

pub(super) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let before = scenario.clone();
    let game = scenario.rules;
    let rules = scenario.kernel_rules();
    let targets = scenario.army.names();
    ui.horizontal_wrapped(|ui| {
        if let Some(spell) = pickers::spell(ui, "Add a spell", game, shared) {
            scenario.add(Addition::Spell(spell));
        }
        add_mage(ui, "Add a mage", scenario, shared);
        if let Some(source) = sources::menu(ui, "Add other", rules) {
            scenario.sets.push(SourceSet::of(vec![source]));
        }
        let mut changed = SourceSet::default();
        if before.fight && changes::menu(ui, "Add a change", &mut changed, &before) {
            // The army as it is stays on the chart, to compare with.
            if scenario.sets.is_empty() {
                scenario.sets.push(SourceSet::default());
            }
            scenario.sets.push(changed);
        }
    });
    let names = scenario.set_names();
    cards(ui, "sets", &mut scenario.sets, |ui, set, handle| {
        let set_index = handle.index;
        let title = if before.fight {
            names[set_index].clone()
        } else {
            set.title()
        };
        handle.header(ui, &title, |ui| {
            named(ui.add(line(&mut set.name, &title)), "Name of the set");
        });
        cards(ui, "mages", &mut set.mages, |ui, spec, handle| {
            let index = MageIndex::InSet {
                set: set_index,
                mage: handle.index,
            };
            if before.fight {
                army::mage_of_a_set(ui, spec, index, handle, &before, shared);
            } else {
                mage::card(ui, spec, index, handle, &before, shared);
            }
        });
        sources::list(ui, &mut set.sources, rules, &targets);
        changes::form(ui, set, set_index, &before, shared);
        ui.horizontal_wrapped(|ui| {
            ui.weak("With it:");
            set.mages.extend(pickers::mage(ui, "A mage", game, shared));
            let bearer = pickers::unit(ui, "An aura", game, has_aura, shared);
            set.sources.extend(bearer.map(SourceSpec::aura_of));
            set.sources.extend(sources::menu(ui, "Other", rules));
            if before.fight {
                changes::menu(ui, "A change", set, &before);
            }
        });
    });
}

/// The button that gives a mage a set of his own, and shows what he should cast.
pub(super) fn add_mage(
    ui: &mut Ui,
    title: &str,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    if let Some(mage) = pickers::mage(ui, title, scenario.rules, shared) {
        let work = HandOver::Addition(Box::new(Addition::Mage(mage)));
        shared.commands.push(Command::HandOver(work));
    }
}

/// After an edit, lets the scenario's file stand alone: it gets its scripts' spells, its items and the tables' paths.
pub(crate) fn keep_data(scenario: &mut DominionsScenario, shared: &Shared) {
    let spells = shared
        .bestiary(scenario.rules)
        .map(|bestiary| bestiary.spells.as_slice());
    scenario.keep_spells(spells.unwrap_or_default());
    if let Some(tables) = shared.tables_of(scenario) {
        scenario.keep_items(Arsenal::new(scenario.rules, &tables));
    }
    shared.lend_tables(scenario);
}

fn has_aura(troop: &Troop) -> bool {
    troop.fear > 0 || troop.dread > 0
}
