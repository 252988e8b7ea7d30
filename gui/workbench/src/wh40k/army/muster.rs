//! Puts a list's Warlord, enhancements, detachments, leaders and sizes to the kernel's checks.

use super::objections::in_words;
use crate::wh40k::units::{Army, Entry, Rule, Source, UnitCard};
use wargauge_kernel::army_rules::{ArmyList, Enhancement, ListRole, Objection};

impl UnitCard {
    /// Whether it can take an enhancement.
    pub fn can_take(&self, enhancement: &Rule) -> bool {
        as_taken(&enhancement.name, Some(enhancement), 0).suits(&self.known_as())
    }
}

fn as_taken<'a>(name: &'a str, rule: Option<&'a Rule>, unit: usize) -> Enhancement<'a> {
    Enhancement::new(name, unit)
        .only_for(rule.map_or("", |rule| &rule.only))
        .with_upgrade(rule.is_some_and(|rule| rule.upgrade))
}

fn role(entry: &Entry) -> ListRole {
    let unit = &entry.unit;
    let role = ListRole::new()
        .with_warlord(entry.warlord)
        .with_support(unit.has("Support"))
        .with_shared_leading(unit.shares_leading);
    match (unit.sizes.first(), unit.sizes.last()) {
        (Some(fewest), Some(most)) => role.with_sizes(fewest.models, most.models),
        _ => role,
    }
}

pub(super) fn warnings(army: &Army, list: &ArmyList<'_>) -> Vec<String> {
    let mut bearers = Vec::new();
    let mut taken = Vec::new();
    for (index, entry) in army.units.iter().enumerate() {
        for own in &entry.enhancements {
            let is_its_rule = |rule: &&Rule| {
                rule.source == Source::Enhancement && rule.name.starts_with(&own.name)
            };
            let rule = army
                .enhancement(&own.name)
                .or(entry.unit.rules.iter().find(is_its_rule));
            bearers.push((index, own.name.as_str()));
            taken.push(as_taken(&own.name, rule, index));
        }
    }
    let roles: Vec<ListRole> = army.units.iter().map(role).collect();
    let prices: Vec<u32> = army.detachments.iter().map(|own| own.points).collect();

    let mut objections = Vec::new();
    list.check_roles(&roles, |objection| objections.push(objection));
    list.check_enhancements(&taken, |objection| objections.push(objection));
    list.check_detachments(&prices, |objection| objections.push(objection));
    // Some units to shoot at are no army, and need nobody to lead them.
    objections.retain(|objection| {
        !army.faction.is_empty() || !matches!(objection, Objection::Warlords { count: 0, .. })
    });

    let mut warnings: Vec<String> = (objections.into_iter())
        .map(|objection| in_words(objection, army, &bearers))
        .collect();
    let has_choice = (army.detachments.iter()).any(|own| !own.enhancements.is_empty());
    for &(index, name) in &bearers {
        if has_choice && army.enhancement(name).is_none() {
            warnings.push(format!(
                "{name}, on {}, is in none of the army's detachments.",
                army.label(index)
            ));
        }
    }
    for (index, entry) in army.units.iter().enumerate() {
        let faults = entry.loadout_faults.iter();
        warnings.extend(
            faults.map(|fault| format!("{}: {}.", army.label(index), fault.trim_end_matches('.'))),
        );
    }
    warnings
}
