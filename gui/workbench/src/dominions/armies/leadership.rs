//! Warns of an army that its commanders could not lead in the game.

use super::checked::{CheckedBattle, Group};
use crate::base::Outcome;
use crate::dominions::troop::Troop;
use crate::report::format;
use wargauge_kernel::morale::full::Trait;

const MOST_SQUADS_LED: usize = 5;
const CONSEQUENCE: &str = "The game would not allow that; here they all fight.";

/// The kinds of leadership, each of which is counted apart.
#[derive(Clone, Copy, PartialEq)]
enum Leadership {
    Ordinary,
    Undead,
    Magic,
}

impl Leadership {
    const ALL: [Self; 3] = [Self::Ordinary, Self::Undead, Self::Magic];

    fn needed_by(troop: &Troop) -> Self {
        if troop.is_unholy() {
            Self::Undead
        } else if troop.traits.contains(&Trait::MagicBeing) {
            Self::Magic
        } else {
            Self::Ordinary
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Ordinary => "leadership",
            Self::Undead => "undead leadership",
            Self::Magic => "magic leadership",
        }
    }

    fn of(self, commander: &Group) -> u32 {
        let troop = &commander.troops[0];
        u32::from(match self {
            Self::Ordinary => troop.leadership.unwrap_or(Troop::USUAL_LEADERSHIP),
            Self::Undead => troop.undead_leadership,
            Self::Magic => troop.magic_leadership,
        })
    }

    /// How many units in these squads need it.
    fn taken_by(self, squads: &[&Group]) -> u32 {
        let troops = squads.iter().flat_map(|squad| &squad.troops);
        troops
            .filter(|troop| Self::needed_by(troop) == self)
            .map(|troop| troop.count)
            .sum()
    }
}

pub(super) fn warnings(battle: &CheckedBattle) -> Outcome<Vec<String>> {
    let mut warnings = Vec::new();
    let mut commanders = Vec::new();
    let mut squads = Vec::new();
    battle.with_kernel(|kernel| {
        for (place, group) in battle.groups.iter().enumerate() {
            if group.is_commander() {
                commanders.push(group);
            } else if kernel.lacks_leader(place) {
                warnings.push(format!(
                    "No commander has the kind of leadership that {} needs, so it routs at once.",
                    group.name
                ));
            } else {
                squads.push(group);
            }
        }
        Ok(())
    })?;

    for (place, commander) in commanders.iter().enumerate() {
        let led: Vec<&Group> = squads
            .iter()
            .copied()
            .filter(|squad| squad.commander == Some(place))
            .collect();
        warnings.extend(overloads(&commander.name, &[commander], &led));
    }
    // Squads that name no commander must still fit under somebody.
    if !commanders.is_empty() && squads.iter().any(|squad| squad.commander.is_none()) {
        warnings.extend(overloads("The army", &commanders, &squads));
    }
    Ok(warnings)
}

/// The ways in which these squads are too much for these commanders.
fn overloads(who: &str, commanders: &[&Group], squads: &[&Group]) -> Vec<String> {
    let mut warnings = Vec::new();
    for kind in Leadership::ALL {
        let has: u32 = commanders.iter().map(|commander| kind.of(commander)).sum();
        let needs = kind.taken_by(squads);
        if needs > has {
            let units = format::plural(needs as usize, "unit");
            warnings.push(format!(
                "{who} has {} {has}, which is too little for {units}. {CONSEQUENCE}",
                kind.title()
            ));
        }
    }
    if squads.len() > MOST_SQUADS_LED * commanders.len() {
        warnings.push(format!(
            "{who} has {} squads, and a commander leads {MOST_SQUADS_LED} at most. {CONSEQUENCE}",
            squads.len()
        ));
    }
    warnings
}
