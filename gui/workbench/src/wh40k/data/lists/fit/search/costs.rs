//! What it costs a selection to depart from its list, or from the datasheet's defaults.

use super::{MOST_COPIES, Search, Way};
use crate::wh40k::data::bsdata::{OptionKind, UnitOption};
use crate::wh40k::data::lists::fit::requests::{Kind, Request};
use crate::wh40k::data::lists::fit::vocabulary::lineage;

// What each departure from the list costs. Each outweighs several of the next.
const WRONG_SIZE: u32 = 100_000;
const MISSING_WEAPON: u32 = 2000;
const MISSING_GEAR: u32 = 1200;
const SURPLUS: u32 = 400;
const MISSING_MODEL_OR_MENTION: u32 = 250;
const UNNAMED_OPTION: u32 = 100;
const UNNAMED_DEFAULT_WEAPON: u32 = 30;
const UNDER_ANOTHER_MODEL: u32 = 20;
const UNUSUAL_MODEL: u32 = 8;
const UNNAMED_DEFAULT_GEAR: u32 = 1;

impl Search<'_> {
    pub(super) fn final_cost(&self, way: &Way) -> u64 {
        let miscount = self
            .size
            .map_or(0, |size| size.abs_diff(way.tally.models.max(1)));
        let mut cost = u64::from(way.cost) + u64::from(miscount) * u64::from(WRONG_SIZE);
        for (request, &met) in self.requests.iter().zip(&way.tally.met) {
            cost += u64::from(request.count - u32::from(met)) * u64::from(worth(request));
        }
        cost
    }

    pub(super) fn cost_of_count(&self, option: &UnitOption, count: u32) -> u32 {
        // A list that names no weapon means the default ones.
        let left_out = if self.names_weapons && (!option.weapons.is_empty() || option.is_gear()) {
            0
        } else {
            option.usual.saturating_sub(count)
        };
        let beyond = count.saturating_sub(option.usual.max(1));
        // Models share what they can take twice, where nothing says who has it.
        let hoarded = if option.kind == OptionKind::Wargear {
            beyond
        } else {
            0
        };
        2 * left_out.min(MOST_COPIES) + hoarded
    }

    pub(super) fn cost_of_one(&self, index: usize, bearer: Option<usize>) -> u32 {
        let option = &self.options[index];
        let is_default = option.is_default();
        let mut wargear = self.meets[index]
            .iter()
            .map(|&request| &self.requests[request])
            .filter(|request| request.kind != Kind::Model)
            .peekable();
        let is_named = wargear.peek().is_some();
        let is_misplaced = |request: &Request| {
            bearer.is_some_and(|bearer| {
                !request.bearers.is_empty() && !request.bearers.contains(&bearer)
            })
        };
        let mut cost = if wargear.any(is_misplaced) {
            UNDER_ANOTHER_MODEL
        } else {
            0
        };
        if option.kind == OptionKind::Model {
            cost += if is_default { 1 } else { UNUSUAL_MODEL };
        } else if is_named {
            // The list asks for it.
        } else if !is_default {
            cost += if option.weapons.is_empty() && !option.children.is_empty() {
                UNUSUAL_MODEL
            } else {
                UNNAMED_OPTION
            };
        } else if self.names_weapons && !option.weapons.is_empty() {
            cost += UNNAMED_DEFAULT_WEAPON;
        } else if option.weapons.is_empty()
            && option.children.is_empty()
            && self.is_on_unusual_model(index)
        {
            // A model with a shield must not be chosen merely for having fewer weapons.
            cost += UNNAMED_OPTION;
        } else if self.names_weapons && option.is_gear() && option.limits.min == 0 {
            cost += UNNAMED_DEFAULT_GEAR;
        }
        cost
    }

    fn is_on_unusual_model(&self, index: usize) -> bool {
        let is_unusual_model = |option: &UnitOption| {
            option.parent.is_some() && option.kind == OptionKind::Model && !option.is_default()
        };
        lineage(self.options, index).any(|above| is_unusual_model(&self.options[above]))
    }

    /// Lower is likelier. What is rarely requested counts most, since common wargear is easy to add later.
    pub(super) fn prospect(&self, way: &Way) -> i64 {
        let met = self.requests.iter().zip(&way.tally.met);
        let gain: u32 = met
            .map(|(request, &met)| u32::from(met) * SURPLUS / (2 * request.count.max(1)))
            .sum();
        i64::from(way.cost) - i64::from(gain)
    }
}

fn worth(request: &Request) -> u32 {
    match request.kind {
        // Wargear that may be for one model or for all is taken as often as it is free to be.
        _ if request.at_least < request.count && request.kind != Kind::Model => {
            MISSING_MODEL_OR_MENTION
        }
        Kind::Weapon => MISSING_WEAPON,
        Kind::Gear => MISSING_GEAR,
        Kind::Mention | Kind::Model => MISSING_MODEL_OR_MENTION,
    }
}

pub(super) fn of_one_too_many(request: &Request) -> u32 {
    match request.kind {
        Kind::Weapon => SURPLUS,
        Kind::Gear | Kind::Mention => UNNAMED_OPTION,
        Kind::Model => UNUSUAL_MODEL,
    }
}
