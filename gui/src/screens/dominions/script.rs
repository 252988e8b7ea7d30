//! A mage's script, with an error on each spell that he cannot cast.

use super::pickers;
use crate::screens::shared::Shared;
use crate::widgets::{error, removable, warning};
use eframe::egui::Ui;
use wargauge_kernel::morale::full::Mage;
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::dominions::{Commander, SpellCard};
use wargauge_workbench::report::{MageIndex, Side};

/// A mage's key in a file, under which reports name his faults.
pub(super) fn key_of(index: MageIndex) -> String {
    match index {
        MageIndex::InSet { set, mage } => format!("sets[{set}].mages[{mage}]"),
        MageIndex::InArmy { side, commander } => match side {
            Side::Own => format!("caster.commanders[{commander}]"),
            Side::Enemy => format!("army.commanders[{commander}]"),
        },
    }
}

/// `fielded` is the mage with his items and his nation, which decide what he can cast. `key` is that
/// of whatever holds the script.
pub(super) fn form(
    ui: &mut Ui,
    mage: &mut Commander,
    fielded: &Commander,
    key: &str,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let mut removed = None;
    for (index, name) in mage.script.iter().enumerate() {
        let spell = scenario.spell(name);
        let is_repeated =
            index + 1 == mage.script.len() && !spell.is_some_and(SpellCard::is_enchantment);
        let text = format!(
            "{}. {name}{}",
            index + 1,
            if is_repeated { ", repeated" } else { "" }
        );
        let button = format!("Take {name} out of the script");
        if ui.push_id(index, |ui| removable(ui, &text, &button)).inner {
            removed = Some(index);
        }
        if let Some(fault) = fault(key, index, name, shared) {
            error(ui, fault);
        } else if spell.is_some_and(|spell| !spell.is_simulated()) {
            warning(ui, "It is not simulated.");
        }
    }
    if let Some(index) = removed {
        mage.script.remove(index);
    }
    if mage.script.len() < Mage::MAX_SCRIPT
        && let Some(spell) = pickers::spell_for(ui, fielded, scenario.rules, shared)
    {
        mage.add_to_script(&spell);
        mage.holds = false;
    }
}

/// The errors alone, for a card that is folded.
pub(super) fn faults(ui: &mut Ui, script: &[String], key: &str, shared: &Shared) {
    for (index, name) in script.iter().enumerate() {
        if let Some(fault) = fault(key, index, name, shared) {
            error(ui, fault);
        }
    }
}

/// Why the last report passed over a step. It must name the spell, since the script may have changed since.
fn fault<'a>(key: &str, step: usize, spell: &str, shared: &'a Shared) -> Option<&'a str> {
    let place = format!("{key}.script[{step}]");
    let mut faults = shared.last_report.as_ref()?.faults.iter();
    let cause = &faults.find(|fault| fault.place == place)?.cause;
    let is_about_it = names::fold(cause).contains(&names::fold(spell));
    is_about_it.then_some(cause)
}
