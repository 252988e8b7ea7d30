//! The built-in army rules, as switches for a single attack.

use super::rules_file::{ArmyRules, BUILT_IN, BoonSpec};
use crate::base::names;
use crate::wh40k::units::{EffectSpec, UnitCard};

/// The ready-made switches of a unit's army rule: each boon's name and effects, on its attacks or on attacks against it.
pub fn switches(unit: &UnitCard, as_target: bool) -> Vec<(String, Vec<EffectSpec>)> {
    // A chapter's units are Space Marines too, and its own rules come later.
    let Some(army) = BUILT_IN.iter().rfind(|army| belongs_to(unit, army)) else {
        return Vec::new();
    };
    let mut switches = Vec::new();
    for boon in &army.boons {
        let effects = if as_target {
            &boon.defences
        } else {
            &boon.effects
        };
        if effects.is_empty() || !can_receive(unit, boon) || !is_given(army, boon, unit) {
            continue;
        }
        let mut name = boon.name.clone();
        if !boon.except_weapons.is_empty() {
            name += " (here on every weapon)";
        }
        let mut effects = effects.clone();
        for effect in &mut effects {
            effect.name.clone_from(&name);
        }
        switches.push((name, effects));
    }
    switches
}

fn belongs_to(unit: &UnitCard, army: &ArmyRules) -> bool {
    unit.faction
        .iter()
        .any(|faction| names::same(faction, &army.factions[0]))
}

/// Whether the boon is for this unit, or for a leader in it who shares it.
fn can_receive(unit: &UnitCard, boon: &BoonSpec) -> bool {
    let is_receiver = |part: &str| {
        boon.receivers
            .names
            .iter()
            .any(|name| names::same(part, name))
    };
    boon.receivers.matches(unit) || (boon.shared && unit.name.split(" + ").any(is_receiver))
}

/// Whether any rule hands the boon to this unit.
fn is_given(army: &ArmyRules, boon: &BoonSpec, unit: &UnitCard) -> bool {
    army.rules.iter().any(|rule| {
        let offers_it = rule.blessings.is_some()
            || rule
                .options
                .iter()
                .any(|option| option.boons.contains(&boon.name));
        offers_it && rule.receivers.matches(unit)
    })
}
