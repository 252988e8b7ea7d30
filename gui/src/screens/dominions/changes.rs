//! What a set changes of the player's army: its blessing, or a commander's items or script.

use super::{commander, orders, script};
use crate::screens::shared::Shared;
use crate::widgets::{cards, hint, removable, tick};
use eframe::egui::{Label, TextWrapMode, Ui};
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::Commander;
use wargauge_workbench::dominions::armies::{Change, DominionsScenario, SourceSet};
use wargauge_workbench::report::Side;

/// The menu that starts a change, from the army as it is. Says whether one was picked.
pub(super) fn menu(
    ui: &mut Ui,
    title: &str,
    set: &mut SourceSet,
    scenario: &DominionsScenario,
) -> bool {
    let army = scenario.army_of(Side::Own);
    let mut is_picked = false;
    ui.menu_button(title, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        if set.blessing.is_none() && ui.button("Another blessing").clicked() {
            set.blessing = Some(army.blessing.clone());
            is_picked = true;
        }
        for (own, name) in army.commanders.iter().zip(army.commander_names()) {
            let is_his = |change: &Change| names::same(&change.commander, &name);
            if !set.changes.iter().any(is_his)
                && ui
                    .button(format!("Other items or script for {name}"))
                    .clicked()
            {
                set.changes.push(Change {
                    commander: name,
                    items: Some(own.items.clone()),
                    ..Change::default()
                });
                is_picked = true;
            }
        }
    });
    is_picked
}

/// The changes of the set at an index.
pub(super) fn form(
    ui: &mut Ui,
    set: &mut SourceSet,
    index: usize,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    if let Some(blessing) = &mut set.blessing {
        let is_removed = removable(ui, "Its own blessing", "Take the blessing out of the set");
        orders::blessing_effects(ui, blessing, shared);
        if is_removed {
            set.blessing = None;
        }
    }
    let army = scenario.army_of(Side::Own);
    cards(ui, "changes", &mut set.changes, |ui, change, handle| {
        let name = change.commander.clone();
        handle.header(ui, &format!("the change to {name}"), |ui| {
            ui.add(Label::new(&name).truncate());
        });
        let mut commanders = army.commanders.iter().zip(army.commander_names());
        if let Some((own, _)) = commanders.find(|(_, own)| names::same(own, &name)) {
            let key = format!("sets[{index}].changes[{}]", handle.index);
            card(ui, change, own, &key, scenario, shared);
        }
    });
}

/// `own` is the commander as the army has him.
fn card(
    ui: &mut Ui,
    change: &mut Change,
    own: &Commander,
    key: &str,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    replacement(ui, "Other items", &mut change.items, &own.items);
    let mut changed = own.clone();
    if let Some(items) = &mut change.items {
        commander::items(ui, items, scenario, shared);
        changed.items.clone_from(items);
    }
    replacement(ui, "Another script", &mut change.script, &own.script);
    if let Some(spells) = &mut change.script {
        let nation = &scenario.army_of(Side::Own).nation;
        let fielded = scenario.fielded(&changed, nation, shared.arsenal(scenario.rules));
        let fielded = fielded.unwrap_or_else(|_| changed.clone());
        changed.script.clone_from(spells);
        script::form(ui, &mut changed, &fielded, key, scenario, shared);
        *spells = changed.script;
        if spells.is_empty() {
            hint(ui, "With an empty script he casts nothing.");
        }
    }
}

/// The tick for whether a list takes the place of his own, from which it starts.
fn replacement(ui: &mut Ui, label: &str, list: &mut Option<Vec<String>>, own: &[String]) {
    let mut is_replaced = list.is_some();
    let help = "In this set only, in place of his own.";
    if tick(ui, &mut is_replaced, label, help).changed() {
        *list = is_replaced.then(|| own.to_vec());
    }
}
