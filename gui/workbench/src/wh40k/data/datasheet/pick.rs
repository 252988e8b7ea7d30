//! What was picked for a unit, in a catalogue or a roster.

use crate::wh40k::data::tree::{Key, List, Node};
use crate::wh40k::units::Source;
use crate::wh40k::wording::{self, Reading, Readings};
use std::borrow::Cow;
use std::sync::Arc;

/// A profile, with its modifiers applied.
#[derive(Clone, Debug)]
pub(crate) struct Profile<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) kind: &'a str,
    /// The name of the group of profiles that it stands in, or nothing.
    pub(crate) group: &'a str,
    /// Each characteristic's name, the id of its type, and its text.
    pub(crate) stats: Vec<(&'a str, &'a str, Cow<'a, str>)>,
}

impl<'a> Profile<'a> {
    pub(crate) fn new(node: &'a Node) -> Self {
        let stats = node
            .all(List::Characteristics)
            .map(|stat| {
                (
                    stat.name(),
                    stat.get(Key::TypeId),
                    stat.get(Key::Text).into(),
                )
            })
            .collect();
        Self {
            name: node.name().into(),
            kind: node.get(Key::TypeName),
            group: "",
            stats,
        }
    }

    pub(crate) fn stat(&self, name: &str) -> &str {
        self.stats
            .iter()
            .find(|(stat, ..)| stat.eq_ignore_ascii_case(name))
            .map_or("", |(.., text)| text.trim())
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.kind.eq_ignore_ascii_case("Unit")
    }

    /// A few weapons have a type of profile of their own.
    pub(crate) fn is_weapon(&self) -> bool {
        let kinds = ["Ranged Weapons", "Melee Weapons"];
        (kinds.iter()).any(|kind| self.kind.eq_ignore_ascii_case(kind))
            || (["A", "S", "AP", "D"].iter()).all(|name| !self.stat(name).is_empty())
    }

    pub(crate) fn is_ability(&self) -> bool {
        !self.is_unit() && !self.is_weapon()
    }

    /// What it says, if it is an ability.
    pub(super) fn read(&self, readings: &Readings) -> Arc<Reading> {
        readings.reading(&self.name, self.wording(), Source::Ability)
    }

    /// An ability's longest text. The others say what it costs, or on which roll it comes.
    pub(crate) fn wording(&self) -> &str {
        let texts = self.stats.iter().map(|(.., text)| text.trim());
        texts.max_by_key(|text| text.len()).unwrap_or_default()
    }
}

/// How much of what wargear does its source has put into the unit's profiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InProfiles {
    #[default]
    Nothing,
    ModelStats,
    WeaponStatsToo,
}

/// Something selected, and everything selected under it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pick<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) is_model: bool,
    /// The number in the whole unit.
    pub(crate) count: u32,
    /// The cost of all of them, without their children.
    pub(crate) points: f64,
    pub(crate) profiles: Vec<Profile<'a>>,
    pub(crate) rules: Vec<Cow<'a, str>>,
    /// The name and wording of those of its rules that have any.
    pub(crate) rule_texts: Vec<(Cow<'a, str>, &'a str)>,
    pub(crate) keywords: Vec<&'a str>,
    pub(crate) in_profiles: InProfiles,
    pub(crate) children: Vec<Pick<'a>>,
}

impl Pick<'_> {
    /// Itself and its descendants, going below a child only if `enters` accepts it.
    fn reach(&self, enters: fn(&Self) -> bool) -> Vec<&Self> {
        let mut reached = vec![self];
        for child in self.children.iter().filter(|child| enters(child)) {
            reached.extend(child.reach(enters));
        }
        reached
    }

    pub(crate) fn everything(&self) -> Vec<&Self> {
        self.reach(|_| true)
    }

    /// Its cost, with all that is under it.
    pub(crate) fn price(&self) -> f64 {
        self.everything().iter().map(|pick| pick.points).sum()
    }

    /// Itself and its wargear, without the models under it.
    pub(super) fn own(&self) -> Vec<&Self> {
        self.reach(|child| !child.is_model)
    }

    /// Itself and its descendants, without any model that starts off the table.
    pub(super) fn on_the_table(&self) -> Vec<&Self> {
        self.reach(|child| !child.starts_off_the_table())
    }

    /// Whether it is a model such as a pilot, who is set up only when another is destroyed.
    pub(crate) fn starts_off_the_table(&self) -> bool {
        self.is_model
            && self
                .abilities()
                .any(|ability| wording::starts_off_the_table(ability.wording()))
    }

    /// Its own profiles that are neither a model nor a weapon.
    pub(crate) fn abilities(&self) -> impl Iterator<Item = &Profile<'_>> {
        self.profiles.iter().filter(|profile| profile.is_ability())
    }

    /// Whether it has a model's stats itself.
    pub(crate) fn has_own_stats(&self) -> bool {
        self.profiles.iter().any(Profile::is_unit)
    }

    pub(crate) fn has_unit_profile(&self) -> bool {
        self.everything().iter().any(|pick| pick.has_own_stats())
    }
}
