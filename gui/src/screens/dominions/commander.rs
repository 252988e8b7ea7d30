//! What a commander takes into a battle: his items and his magic.

use super::{figures, mage, pickers};
use crate::screens::shared::Shared;
use crate::widgets::{hint, removable, unfolding, warning};
use eframe::egui::Ui;
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::Commander;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::report::MageIndex;

/// `nation` is that of his army.
pub(super) fn equipment(
    ui: &mut Ui,
    commander: &mut Commander,
    index: MageIndex,
    nation: &str,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let fielded = scenario.fielded(commander, nation, shared.arsenal(scenario.rules));
    items(ui, &mut commander.items, scenario, shared);
    match &fielded {
        Ok(fielded) if !commander.items.is_empty() => {
            let troop = &fielded.troop;
            let text = format!(
                "With them: {}; {}.",
                figures::stats(troop),
                figures::arms(troop)
            );
            hint(ui, &text);
        }
        Err(problem) if !commander.items.is_empty() => warning(ui, &problem.cause),
        Ok(_) | Err(_) => {}
    }
    let fielded = fielded.unwrap_or_else(|_| commander.clone());
    let mut magic = |ui: &mut Ui, commander: &mut Commander| {
        mage::magic(ui, commander, &fielded, index, scenario, shared)
    };
    // Whoever came without magic keeps it folded, so that giving him a path moves nothing.
    let id = ui.scope_id().with(("is a mage", commander.troop.id));
    let is_mage = commander.troop.is_mage() || commander.has_magic();
    if ui.data_mut(|data| *data.get_temp_mut_or(id, is_mage)) {
        magic(ui, commander);
    } else {
        unfolding(ui, "Magic", |ui| magic(ui, commander));
    }
}

pub(super) fn items(
    ui: &mut Ui,
    worn: &mut Vec<String>,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let mut removed = None;
    for (index, name) in worn.iter().enumerate() {
        ui.push_id(("item", index), |ui| {
            if removable(ui, name, &format!("Take off {name}")) {
                removed = Some(index);
            }
        });
        let mut known = (scenario.items.iter()).chain(shared.arsenal(scenario.rules).items());
        if let Some(item) = known.find(|item| item.name == *name) {
            hint(ui, &item.summary());
            if !item.left_out.is_empty() {
                warning(
                    ui,
                    format!("Not simulated: {}.", names::listed(&item.left_out)),
                );
            }
        }
    }
    if let Some(index) = removed {
        worn.remove(index);
    }
    let item = pickers::item(ui, scenario.rules, shared);
    worn.extend(item.map(|item| item.name));
}
