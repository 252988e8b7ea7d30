//! Everything that a datasheet offers, as plain data for a list to be fitted to.

use super::conditions::changes;
use super::limits::Limits;
use super::picks::rewrite;
use super::scope::Entry;
use super::selection::{ROOT, Selection};
use crate::wh40k::data::datasheet::{self, Pick, weapon};
use crate::wh40k::data::tree::List;
use crate::wh40k::units::{ModelRow, WeaponRow};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Group,
    Model,
    /// A model that starts off the table, and is no part of the unit's size.
    Reserve,
    /// Wargear, a bundle of it, or a unit that holds its models.
    Wargear,
    Enhancement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Availability {
    Open,
    /// A detachment or another choice brings it out.
    Locked,
    Never,
}

/// One option. The unit itself is the first, and a parent comes before its children.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) name: String,
    /// The names that it takes with some of its wargear.
    pub(crate) aliases: Vec<String>,
    /// Its step in the path of a choice.
    pub(crate) step: String,
    pub(crate) sort: Sort,
    pub(crate) parent: Option<usize>,
    pub(crate) children: Range<usize>,
    /// For each of its parent, whatever else is taken.
    pub(crate) limits: Limits,
    pub(crate) availability: Availability,
    /// How many are taken when nothing is said, besides what fills its group.
    pub(crate) usual: u32,
    pub(crate) fills_group: bool,
    pub(crate) points: u32,
    /// The weapons of one of it.
    pub(crate) weapons: Vec<WeaponRow>,
    pub(crate) profiles: Vec<ModelRow>,
    pub(crate) abilities: Vec<String>,
}

impl Offer {
    /// Whether it is one piece of wargear that does something, and no weapon.
    pub(crate) fn is_gear(&self) -> bool {
        let is_one_piece =
            self.sort == Sort::Wargear && self.parent.is_some() && self.children.is_empty();
        is_one_piece && self.weapons.is_empty() && !self.abilities.is_empty()
    }

    /// An option with no limits and nothing in it.
    pub(crate) fn new(name: &str, sort: Sort) -> Self {
        Self {
            name: name.to_owned(),
            aliases: Vec::new(),
            step: String::new(),
            sort,
            parent: None,
            children: 0..0,
            limits: Limits {
                min: 0,
                max: u32::MAX,
            },
            availability: Availability::Open,
            usual: 0,
            fills_group: false,
            points: 0,
            weapons: Vec::new(),
            profiles: Vec::new(),
            abilities: Vec::new(),
        }
    }
}

impl Selection<'_> {
    /// Every option of a unit that is set to its defaults.
    pub(super) fn offers(mut self) -> Vec<Offer> {
        let affecting = self.affecting();
        let mut offers = Vec::new();
        while offers.len() < self.slots.len() {
            let slot = offers.len();
            let offer = if self.is_group(slot) {
                Offer::new(self.name_of(slot), Sort::Group)
            } else if self.is_enhancement(slot) {
                Offer {
                    points: self.price_of_one(slot) as u32,
                    ..Offer::new(self.name_of(slot), Sort::Enhancement)
                }
            } else {
                contents(
                    self.name_of(slot),
                    &Pick {
                        count: 1,
                        ..self.pick_alone(slot, &affecting)
                    },
                )
            };
            let children = if offer.sort == Sort::Enhancement {
                0..0
            } else {
                self.expand(slot)
            };
            offers.push(self.placed(slot, Offer { children, ..offer }));
        }
        mend_sorts(&mut offers);
        offers
    }

    fn may_stay_empty(&self, group: usize) -> bool {
        let mut around = self
            .lineage(group)
            .take_while(|&above| self.is_group(above));
        let has_default = |above: usize| !self.slots[above].entry.default_id().is_empty();
        let needed = around.find(|&above| self.limits(above).min > 0);
        needed.is_none_or(|above| above != group && has_default(above))
    }

    fn is_enhancement(&self, slot: usize) -> bool {
        self.lineage(slot)
            .any(|above| self.is_group(above) && self.name_of(above).contains("Enhancement"))
    }

    fn placed(&self, slot: usize, offer: Offer) -> Offer {
        let option = &self.slots[slot];
        let Some(parent) = option.parent else {
            return offer;
        };
        let availability = if !self.is_hidden(option.entry, slot) {
            Availability::Open
        } else if self.can_be_shown(slot) {
            Availability::Locked
        } else {
            Availability::Never
        };
        let default = self.slots[parent].entry.default_id();
        let names_default = self
            .children(parent)
            .any(|other| self.slots[other].entry.has_id(default));
        let is_default = if names_default {
            option.entry.has_id(default)
        } else {
            // A group that may stay empty has no default unless it names one.
            slot == self.children(parent).start && !self.may_stay_empty(parent)
        };
        Offer {
            aliases: aliases(option.entry),
            step: option.step(),
            parent: Some(parent),
            limits: self.widest_limits(slot),
            availability,
            usual: self.suggested(slot).max(self.limits(slot).min),
            fills_group: self.is_group(parent) && is_default,
            ..offer
        }
    }
}

fn aliases(entry: Entry<'_>) -> Vec<String> {
    let modifiers = entry.parts().flat_map(|part| part.all(List::Modifiers));
    modifiers
        .filter(|modifier| changes(modifier, "name"))
        .map(|modifier| {
            let mut name = Cow::Borrowed(entry.node.name());
            rewrite(&mut name, modifier, 1.0);
            name.into_owned()
        })
        .collect()
}

fn contents(name: &str, pick: &Pick<'_>) -> Offer {
    let sort = if pick.starts_off_the_table() {
        Sort::Reserve
    } else if pick.is_model {
        Sort::Model
    } else {
        Sort::Wargear
    };
    let unit_profiles = pick.profiles.iter().filter(|profile| profile.is_unit());
    let abilities = pick.abilities().map(|ability| &ability.name).chain(
        pick.rules
            .iter()
            .filter(|rule| !datasheet::is_glossary(rule)),
    );
    Offer {
        weapons: weapon::rows(pick, &mut Vec::new()),
        profiles: unit_profiles
            .filter_map(|profile| datasheet::stats(profile).ok())
            .collect(),
        abilities: abilities.map(|name| name.to_string()).collect(),
        ..Offer::new(name, sort)
    }
}

/// Makes the models those that the unit's card will count, where the data has typed them otherwise.
fn mend_sorts(offers: &mut [Offer]) {
    let has_models_below = offers[1..].iter().any(|offer| offer.sort == Sort::Model);
    let root_has_stats = !offers[ROOT].profiles.is_empty();
    if has_models_below {
        if !root_has_stats {
            offers[ROOT].sort = Sort::Wargear;
        }
    } else if root_has_stats || offers[ROOT].sort == Sort::Model {
        offers[ROOT].sort = Sort::Model;
    } else {
        for offer in offers
            .iter_mut()
            .filter(|offer| offer.sort == Sort::Wargear && !offer.profiles.is_empty())
        {
            offer.sort = Sort::Model;
        }
    }
}
