//! Who leads an army's squads, the leadership that it uses, and warnings where its commanders could not lead it in the game.

use super::checked::CheckedBattle;
use super::group::Group;
use crate::base::Outcome;
use crate::report::format;
use itertools::Itertools;
use std::cmp::Reverse;
use wargauge_kernel::morale::full::{Battle, Leader, Leadership, Switch};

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
    warnings_of(battle, None)
}

/// The same for one of two armies, whose `owner` is a word such as "Your".
pub(super) fn warnings_of(battle: &CheckedBattle, owner: Option<&str>) -> Outcome<Vec<String>> {
    let owned = |name: &str| owner.into_iter().chain([name]).join(" ");
    battle.with_kernel(|kernel| {
        let mut warnings = Vec::new();
        let groups = || battle.groups.iter().enumerate();
        for (_, group) in groups().filter(|&(index, _)| kernel.lacks_leader(index)) {
            warnings.push(format!(
                "No commander has the kind of leadership that {} needs, so it routs at once.",
                owner
                    .map(str::to_lowercase)
                    .iter()
                    .chain([&group.name])
                    .join(" ")
            ));
        }
        for (index, group) in groups().filter(|(_, group)| group.is_commander()) {
            warnings.extend(overloads(&owned(&group.name), kernel, Some(index)));
        }
        // Squads that name no commander must still fit under somebody.
        let has_unassigned =
            groups().any(|(_, group)| !group.is_commander() && group.commander.is_none());
        if has_unassigned && kernel.most_led(None).squads() > 0 {
            warnings.extend(overloads(
                &format!("{} army", owner.unwrap_or("The")),
                kernel,
                None,
            ));
        }
        Ok(warnings)
    })
}

/// Puts each squad that names no commander under the one with the most room for it, among the first
/// so many commanders and their copies. The largest squads choose first.
///
/// Where none has room it still goes under the least crowded, as if it were split among several,
/// unless that would rout it.
pub(super) fn share_out(battle: &mut CheckedBattle, commanders: usize) {
    let may_overload = !battle.rules.has(Switch::LeadershipLimits);
    let groups = &mut battle.groups;
    let mut rooms: Vec<Room> = (0..groups.len())
        .filter(|&index| groups[index].copy_of.unwrap_or(index) < commanders)
        .filter_map(|index| Some(Room::of(index, groups[index].leader?)))
        .collect();
    for squad in groups.iter() {
        let own = rooms
            .iter_mut()
            .find(|room| Some(room.commander) == squad.commander);
        if let Some(room) = own {
            *room = room.after(squad);
        }
    }
    let unled = groups
        .iter_mut()
        .filter(|group| !group.is_commander() && group.commander.is_none());
    for squad in unled.sorted_by_key(|squad| Reverse(squad.size())) {
        let able = rooms
            .iter_mut()
            .filter(|room| room.leader.can_lead(&squad.kernel_squad()));
        // Of equals, the first is taken.
        let best = able.min_by_key(|room| Reverse(room.after(squad).slack(squad)));
        if let Some(room) = best.filter(|room| may_overload || room.after(squad).slack(squad).0) {
            *room = room.after(squad);
            squad.commander = Some(room.commander);
        }
    }
}

/// How many more squads, and units of each kind, a commander can lead. It is below 0 if he has too many.
#[derive(Clone, Copy)]
struct Room {
    commander: usize,
    leader: Leader,
    squads: i64,
    units: [i64; Leadership::ALL.len()],
}

impl Room {
    fn of(commander: usize, leader: Leader) -> Self {
        Self {
            commander,
            leader,
            squads: Leader::MAX_SQUADS.into(),
            units: std::array::from_fn(|kind| leader.of_kind(Leadership::ALL[kind]).into()),
        }
    }

    fn after(mut self, squad: &Group) -> Self {
        self.squads -= 1;
        for unit in &squad.units {
            self.units[Leadership::needed_by(unit) as usize] -= i64::from(unit.count());
        }
        self
    }

    /// Whether all fit, and the least that is left of the kinds of leadership that a squad needs.
    fn slack(&self, squad: &Group) -> (bool, i64) {
        let kinds = squad.units.iter().map(Leadership::needed_by);
        let least = kinds
            .map(|kind| self.units[kind as usize])
            .min()
            .unwrap_or(0);
        (self.squads >= 0 && least >= 0, least)
    }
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
