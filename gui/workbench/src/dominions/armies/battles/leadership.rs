//! The leadership that an army uses, and warnings where its commanders could not lead it in the game.

use super::checked::CheckedBattle;
use crate::base::Outcome;
use crate::report::format;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Battle, Leadership, Switch};

fn title(kind: Leadership) -> &'static str {
    match kind {
        Leadership::Undead => "undead leadership",
        Leadership::Magic => "magic leadership",
        Leadership::Ordinary => "leadership",
    }
}

/// For each group and then for the whole army: how much of its leadership is used, or who leads it.
pub(crate) fn used(battle: &CheckedBattle) -> Outcome<Vec<String>> {
    battle.with_kernel(|kernel| {
        let groups = battle.groups.iter().enumerate();
        let mut all: Vec<String> = groups
            .map(|(index, group)| match group.commander {
                Some(commander) => format!("under {}", battle.groups[commander].name),
                None if group.is_commander() => used_by(kernel, Some(index)),
                None => String::new(),
            })
            .collect();
        let has_commanders = kernel.most_led(None).squads() > 0;
        all.push(if has_commanders {
            used_by(kernel, None)
        } else {
            String::new()
        });
        Ok(all)
    })
}

fn used_by(battle: &Battle<'_>, commander: Option<usize>) -> String {
    let (led, most) = (battle.led(commander), battle.most_led(commander));
    let is_shown = |&&kind: &&Leadership| {
        led.units(kind) > 0 || (led.squads() == 0 && kind == Leadership::Ordinary)
    };
    let each = Leadership::ALL.iter().filter(is_shown).map(|&kind| {
        let sort = title(kind).trim_end_matches("leadership");
        format!("{} of {} {sort}", led.units(kind), most.units(kind))
            .trim()
            .to_owned()
    });
    each.collect_vec().join(", ")
}

pub(crate) fn warnings(battle: &CheckedBattle) -> Outcome<Vec<String>> {
    battle.with_kernel(|kernel| {
        let mut warnings = Vec::new();
        let groups = || battle.groups.iter().enumerate();
        for (_, group) in groups().filter(|&(index, _)| kernel.lacks_leader(index)) {
            warnings.push(format!(
                "No commander has the kind of leadership that {} needs, so it routs at once.",
                group.name
            ));
        }
        for (index, group) in groups().filter(|(_, group)| group.is_commander()) {
            warnings.extend(overloads(&group.name, kernel, Some(index)));
        }
        // Squads that name no commander must still fit under somebody.
        let has_unassigned =
            groups().any(|(_, group)| !group.is_commander() && group.commander.is_none());
        if has_unassigned && kernel.most_led(None).squads() > 0 {
            warnings.extend(overloads("The army", kernel, None));
        }
        Ok(warnings)
    })
}

/// The ways in which his squads are too much for a commander, or all squads for all of them.
fn overloads(who: &str, battle: &Battle<'_>, commander: Option<usize>) -> Vec<String> {
    let consequence = if battle.rules().has(Switch::LeadershipLimits) {
        "The squads that do not fit rout at once."
    } else {
        "The game would not allow that; here they all fight."
    };
    let (led, most) = (battle.led(commander), battle.most_led(commander));
    let mut warnings = Vec::new();
    for &kind in Leadership::ALL {
        if led.units(kind) > most.units(kind) {
            warnings.push(format!(
                "{who} has {} {}, which is too little for {}. {consequence}",
                title(kind),
                most.units(kind),
                format::plural(led.units(kind) as usize, "unit")
            ));
        }
    }
    if led.squads() > most.squads() {
        warnings.push(format!(
            "{who} has {} squads, and can lead {} at most. {consequence}",
            led.squads(),
            most.squads()
        ));
    }
    warnings
}
