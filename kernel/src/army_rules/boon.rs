//! What a rule can give a unit, and which units it picks out.

use super::Bearing;
use crate::accessors::{builders, getters};
use crate::attack::keywords::same_words;
use crate::attack::{Effect, Unit, Weapon};

/// A unit in a ledger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject<'a> {
    name: &'a str,
    pub(super) unit: Unit<'a>,
    abilities: &'a [&'a str],
    pub(super) copies: f64,
    pub(super) leads: Option<usize>,
    pub(super) is_ally: bool,
}

impl<'a> Subject<'a> {
    /// One unit of the army's own faction.
    pub const fn new(name: &'a str, unit: Unit<'a>) -> Self {
        Self {
            name,
            unit,
            abilities: &[],
            copies: 1.0,
            leads: None,
            is_ally: false,
        }
    }

    builders! {
        /// Sets the names of its rules and abilities.
        with_abilities(abilities: &'a [&'a str]),
        /// Sets how many of it the army has. A fraction stands for an average over lists.
        with_copies(copies: f64),
        /// Sets the index in the army of the unit that it leads.
        with_bodyguard(leads: Option<usize>),
        /// Marks it as an ally, which no rule of the army touches.
        with_ally(is_ally: bool),
    }

    getters! {
        /// Its name.
        name: &'a str,
        /// Its models and keywords.
        unit: Unit<'a>,
        /// The names of its rules and abilities.
        abilities: &'a [&'a str],
        /// Whether it is an ally.
        is_ally: bool,
        /// How many of it the army has.
        copies: f64,
    }

    /// The index in the army of the unit that it leads.
    pub const fn bodyguard(&self) -> Option<usize> {
        self.leads
    }
}

/// Picks out units. Each part that is set must hold; an ally never passes.
///
/// ```
/// use wargauge_kernel::army_rules::{Filter, Subject};
/// use wargauge_kernel::attack::Unit;
///
/// let officers = Filter::ANY.with_keywords(&["OFFICER"]);
/// let captain = Subject::new("Captain", Unit::new(&[]).with_keywords(&["Infantry", "Officer"]));
/// assert!(officers.matches(&captain));
/// assert!(!officers.matches(&captain.with_ally(true)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter<'a> {
    keywords: &'a [&'a str],
    abilities: &'a [&'a str],
    names: &'a [&'a str],
}

impl<'a> Filter<'a> {
    /// Every unit of the army's own faction.
    pub const ANY: Self = Self {
        keywords: &[],
        abilities: &[],
        names: &[],
    };

    builders! {
        /// It passes every one of these tests, written as for [`Unit::is`].
        with_keywords(keywords: &'a [&'a str]),
        /// It has one of these abilities.
        with_abilities(abilities: &'a [&'a str]),
        /// It has one of these names.
        with_names(names: &'a [&'a str]),
    }

    getters! {
        /// The keyword tests that a unit must all pass.
        keywords: &'a [&'a str],
        /// The abilities of which a unit must have one.
        abilities: &'a [&'a str],
        /// The names of which a unit must have one.
        names: &'a [&'a str],
    }

    /// Whether a unit passes.
    pub fn matches(&self, subject: &Subject<'_>) -> bool {
        let is_among = |wanted: &[&str], own: &[&str]| {
            wanted.is_empty()
                || wanted
                    .iter()
                    .any(|wanted| own.iter().any(|own| same_words(own, wanted)))
        };
        !subject.is_ally
            && is_among(self.names, &[subject.name])
            && is_among(self.abilities, subject.abilities)
            && self.keywords.iter().all(|test| subject.unit.is(test))
    }
}

/// A set of an army's boons, by their indices from 0 to 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boons(pub(super) u64);

impl Boons {
    /// No boon.
    pub const NONE: Self = Self(0);

    /// One boon. An index past 63 gives none.
    pub const fn one(index: usize) -> Self {
        Self(if index < 64 { 1 << index } else { 0 })
    }

    /// The boons in either set.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it holds the boon at this index.
    pub const fn has(self, index: usize) -> bool {
        self.0 & Self::one(index).0 != 0
    }

    /// Whether it holds none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) const fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<usize> for Boons {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices
            .into_iter()
            .map(Self::one)
            .fold(Self::NONE, Self::and)
    }
}

/// Something that a rule gives. Having one boon twice is the same as having it once.
///
/// ```
/// use wargauge_kernel::army_rules::{Boon, Filter};
/// use wargauge_kernel::attack::{Change, Effect};
///
/// // Infantry gain +1 to hit, and Feel No Pain 6+.
/// const INSPIRED: Boon = Boon::new()
///     .with_receivers(Filter::ANY.with_keywords(&["INFANTRY"]))
///     .with_effects(&[Effect::new(Change::Hit(1))])
///     .with_defences(&[Effect::new(Change::FeelNoPain(6))]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Boon<'a> {
    pub(super) receivers: Filter<'a>,
    effects: &'a [Effect<'a>],
    defences: &'a [Effect<'a>],
    weapon: Option<Weapon<'a>>,
    bearing: Bearing,
    pub(super) is_shared: bool,
    pub(super) returns: f64,
}

impl<'a> Boon<'a> {
    /// A boon for any unit, which does nothing yet.
    pub const fn new() -> Self {
        Self {
            receivers: Filter::ANY,
            effects: &[],
            defences: &[],
            weapon: None,
            bearing: Bearing::NONE,
            is_shared: false,
            returns: 0.0,
        }
    }

    builders! {
        /// Sets who can have it.
        with_receivers(receivers: Filter<'a>),
        /// Sets its effects on the unit's attacks.
        with_effects(effects: &'a [Effect<'a>]),
        /// Sets its effects on attacks against the unit.
        with_defences(defences: &'a [Effect<'a>]),
        /// Sets an extra ranged attack, such as a ritual's mortal wounds.
        with_weapon(weapon: Option<Weapon<'a>>),
        /// Sets what it adds to the unit's movement and its hold on objectives.
        with_bearing(bearing: Bearing),
        /// Sets whether a leader that a budget buys it for shares it with its unit, at no further cost.
        with_sharing(is_shared: bool),
        /// Sets the share of its value that the unit gives again, as Spawn.
        with_return(returns: f64),
    }

    getters! {
        /// Whether a leader shares it with its unit.
        is_shared: bool,
        /// The share of its value that the unit gives again.
        returns: f64,
        /// Who can have it.
        receivers: Filter<'a>,
        /// Its effects on the unit's attacks.
        effects: &'a [Effect<'a>],
        /// Its effects on attacks against the unit.
        defences: &'a [Effect<'a>],
        /// Its extra attack.
        weapon: Option<Weapon<'a>>,
        /// What it adds to the unit's movement and its hold on objectives.
        bearing: Bearing,
    }
}
