//! What it costs a selection to depart from its list, or from the datasheet's defaults.

use super::{MOST_COPIES, Search, Way};
use crate::wh40k::data::bsdata::{Offer, Sort};
use crate::wh40k::data::lists::fit::vocabulary::lineage;
use crate::wh40k::data::lists::fit::wishes::{Want, Wish};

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
        for (wish, &met) in self.wishes.iter().zip(&way.tally.met) {
            cost += u64::from(wish.count - u32::from(met)) * u64::from(worth(wish));
        }
        cost
    }

    pub(super) fn cost_of_count(&self, offer: &Offer, count: u32) -> u32 {
        // A list that names no weapon means the default ones.
        let left_out = if self.names_weapons && (!offer.weapons.is_empty() || offer.is_gear()) {
            0
        } else {
            offer.usual.saturating_sub(count)
        };
        let beyond = count.saturating_sub(offer.usual.max(1));
        // Models share what they can take twice, where nothing says who has it.
        let hoarded = if offer.sort == Sort::Wargear {
            beyond
        } else {
            0
        };
        2 * left_out.min(MOST_COPIES) + hoarded
    }

    pub(super) fn cost_of_one(&self, place: usize, bearer: Option<usize>) -> u32 {
        let offer = &self.offers[place];
        let is_default = offer.usual > 0 || offer.fills_group;
        let mut wargear = self.meets[place]
            .iter()
            .map(|&wish| &self.wishes[wish])
            .filter(|wish| wish.want != Want::Model)
            .peekable();
        let is_named = wargear.peek().is_some();
        let is_misplaced = |wish: &Wish| {
            bearer.is_some_and(|bearer| !wish.bearers.is_empty() && !wish.bearers.contains(&bearer))
        };
        let mut cost = if wargear.any(is_misplaced) {
            UNDER_ANOTHER_MODEL
        } else {
            0
        };
        if offer.sort == Sort::Model {
            cost += if is_default { 1 } else { UNUSUAL_MODEL };
        } else if is_named {
            // The list asks for it.
        } else if !is_default {
            cost += if offer.weapons.is_empty() && !offer.children.is_empty() {
                UNUSUAL_MODEL
            } else {
                UNNAMED_OPTION
            };
        } else if self.names_weapons && !offer.weapons.is_empty() {
            cost += UNNAMED_DEFAULT_WEAPON;
        } else if offer.weapons.is_empty()
            && offer.children.is_empty()
            && self.is_on_unusual_model(place)
        {
            // A model with a shield must not be chosen merely for having fewer weapons.
            cost += UNNAMED_OPTION;
        } else if self.names_weapons && offer.is_gear() && offer.limits.min == 0 {
            cost += UNNAMED_DEFAULT_GEAR;
        }
        cost
    }

    fn is_on_unusual_model(&self, place: usize) -> bool {
        lineage(self.offers, place)
            .map(|above| &self.offers[above])
            .any(|above| {
                above.parent.is_some()
                    && above.sort == Sort::Model
                    && above.usual == 0
                    && !above.fills_group
            })
    }

    /// Lower is likelier. What is rarely wished counts most, since common wargear is easy to add later.
    pub(super) fn prospect(&self, way: &Way) -> i64 {
        let met = self.wishes.iter().zip(&way.tally.met);
        let gain: u32 = met
            .map(|(wish, &met)| u32::from(met) * SURPLUS / (2 * wish.count.max(1)))
            .sum();
        i64::from(way.cost) - i64::from(gain)
    }
}

fn worth(wish: &Wish) -> u32 {
    match wish.want {
        // Wargear that may be for one model or for all is taken as often as it is free to be.
        _ if wish.at_least < wish.count && wish.want != Want::Model => MISSING_MODEL_OR_MENTION,
        Want::Weapon => MISSING_WEAPON,
        Want::Gear => MISSING_GEAR,
        Want::Mention | Want::Model => MISSING_MODEL_OR_MENTION,
    }
}

pub(super) fn of_one_too_many(wish: &Wish) -> u32 {
    match wish.want {
        Want::Weapon => SURPLUS,
        Want::Gear | Want::Mention => UNNAMED_OPTION,
        Want::Model => UNUSUAL_MODEL,
    }
}
