//! All the options of a datasheet, as plain data for a list to be fitted to.

use super::conditions::changes;
use super::picks::rewrite;
use super::scope::Entry;
use super::selection::{Limits, ROOT, Selection};
use crate::wh40k::data::datasheet::{self, Pick, weapon};
use crate::wh40k::data::tree::List;
use crate::wh40k::units::{ModelRow, WeaponRow};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptionKind {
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
pub(crate) struct UnitOption {
    pub(crate) name: String,
    /// The names that it takes with some of its wargear.
    pub(crate) aliases: Vec<String>,
    /// Its step in the path of a choice.
    pub(crate) step: String,
    pub(crate) kind: OptionKind,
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

impl UnitOption {
    /// Whether its parent has it unless the player chooses otherwise.
    pub(crate) fn is_default(&self) -> bool {
        self.usual > 0 || self.fills_group
    }

    /// Whether it is one piece of wargear that does something, and no weapon.
    pub(crate) fn is_gear(&self) -> bool {
        let is_one_piece =
            self.kind == OptionKind::Wargear && self.parent.is_some() && self.children.is_empty();
        is_one_piece && self.weapons.is_empty() && !self.abilities.is_empty()
    }

    /// An option with no limits and nothing in it.
    pub(crate) fn new(name: &str, kind: OptionKind) -> Self {
        Self {
            name: name.to_owned(),
            aliases: Vec::new(),
            step: String::new(),
            kind,
            parent: None,
            children: 0..0,
            limits: Limits::NONE,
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
    pub(super) fn options(mut self) -> Vec<UnitOption> {
        let affecting = self.affecting();
        let mut options = Vec::new();
        while options.len() < self.slots.len() {
            let slot = options.len();
            let option = if self.is_group(slot) {
                UnitOption::new(self.name_of(slot), OptionKind::Group)
            } else if self.is_enhancement(slot) {
                UnitOption {
                    points: self.price_of_one(slot) as u32,
                    ..UnitOption::new(self.name_of(slot), OptionKind::Enhancement)
                }
            } else {
                let mut pick = self.pick_alone(slot, &affecting);
                pick.count = 1;
                contents(self.name_of(slot), &pick)
            };
            let children = if option.kind == OptionKind::Enhancement {
                0..0
            } else {
                self.expand(slot)
            };
            options.push(self.placed(slot, UnitOption { children, ..option }));
        }
        mend_kinds(&mut options);
        options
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

    fn placed(&self, slot: usize, option: UnitOption) -> UnitOption {
        let own = &self.slots[slot];
        let Some(parent) = own.parent else {
            return option;
        };
        let availability = if !self.is_hidden(own.entry, slot) {
            Availability::Open
        } else if self.can_be_shown(slot) {
            Availability::Locked
        } else {
            Availability::Never
        };
        let is_default = if self.names_default(parent) {
            self.is_default_of(slot, parent)
        } else {
            // A group that may stay empty has no default unless it names one.
            slot == self.children(parent).start && !self.may_stay_empty(parent)
        };
        UnitOption {
            aliases: aliases(own.entry),
            step: own.step(),
            parent: Some(parent),
            limits: self.widest_limits(slot),
            availability,
            usual: self.suggested(slot).max(self.limits(slot).min),
            fills_group: self.is_group(parent) && is_default,
            ..option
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

fn contents(name: &str, pick: &Pick<'_>) -> UnitOption {
    let kind = if pick.starts_off_the_table() {
        OptionKind::Reserve
    } else if pick.is_model {
        OptionKind::Model
    } else {
        OptionKind::Wargear
    };
    let unit_profiles = pick.profiles.iter().filter(|profile| profile.is_unit());
    let abilities = pick.abilities().map(|ability| &ability.name).chain(
        pick.rules
            .iter()
            .filter(|rule| !datasheet::is_glossary(rule)),
    );
    UnitOption {
        weapons: weapon::rows(pick, &mut Vec::new()),
        profiles: unit_profiles
            .filter_map(|profile| datasheet::stats(profile).ok())
            .collect(),
        abilities: abilities.map(|name| name.to_string()).collect(),
        ..UnitOption::new(name, kind)
    }
}

/// Makes the models those that the unit's card will count, where the data has typed them otherwise.
fn mend_kinds(options: &mut [UnitOption]) {
    let has_models_below = options[1..]
        .iter()
        .any(|option| option.kind == OptionKind::Model);
    let root_has_stats = !options[ROOT].profiles.is_empty();
    if has_models_below {
        if !root_has_stats {
            options[ROOT].kind = OptionKind::Wargear;
        }
    } else if root_has_stats || options[ROOT].kind == OptionKind::Model {
        options[ROOT].kind = OptionKind::Model;
    } else {
        for option in options {
            if option.kind == OptionKind::Wargear && !option.profiles.is_empty() {
                option.kind = OptionKind::Model;
            }
        }
    }
}
