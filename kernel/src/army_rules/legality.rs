//! What a tournament organiser would object to in an army list.

use super::battle_size::BattleSize;
use super::listed::ListedUnit;
use crate::accessors::getters;
use crate::attack::Edition;

const AGENTS: &str = "Agents of the Imperium";

/// A way in which a list breaks the rules. Units are given by their index in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// The list costs more than the battle size.
    OverPoints {
        /// The points too many.
        by: u64,
    },
    /// A datasheet is taken too often.
    TooManyCopies {
        /// The first of the copies.
        unit: usize,
        /// How many there are.
        copies: u32,
        /// How many are allowed.
        most: u32,
    },
    /// A leader is attached to a unit that its datasheet does not list.
    CannotLead {
        /// The leader.
        leader: usize,
        /// The unit that it is attached to.
        bodyguard: usize,
    },
    /// Agents of the Imperium are in an army that is not all Imperium.
    AgentsOutsideImperium {
        /// The first unit that is not Imperium.
        unit: usize,
    },
    /// Another army has more Agents of the Imperium than Assigned Agents allows.
    TooManyAgents {
        /// The keyword that is limited.
        keyword: &'static str,
        /// How many agents have it.
        count: u32,
        /// How many are allowed.
        most: u32,
    },
    /// The army has no Warlord, or several.
    Warlords {
        /// How many it has.
        count: u32,
    },
    /// The Warlord is no character.
    WarlordIsNoCharacter {
        /// The unit.
        unit: usize,
    },
    /// A unit has a size that its datasheet does not allow.
    WrongSize {
        /// The unit.
        unit: usize,
        /// The fewest models allowed.
        fewest: u32,
        /// The most.
        most: u32,
    },
    /// A unit has more leaders than their datasheets allow.
    TooManyLeaders {
        /// The unit.
        bodyguard: usize,
        /// How many it has.
        count: u32,
    },
    /// A unit that may only be fielded in support of another is attached to none.
    UnattachedSupport {
        /// The unit.
        unit: usize,
    },
    /// An enhancement is taken too often.
    RepeatedEnhancement {
        /// Its index among those taken.
        enhancement: usize,
    },
    /// An enhancement is on a unit that cannot take it.
    IneligibleEnhancement {
        /// Its index among those taken.
        enhancement: usize,
    },
    /// A unit has more than one enhancement. In 11th edition, those of its leaders count as its own.
    SeveralEnhancements {
        /// The unit, or in 11th edition its bodyguard.
        unit: usize,
    },
    /// The army has too many different enhancements.
    TooManyEnhancements {
        /// How many it has.
        count: u32,
        /// How many are allowed.
        most: u32,
    },
    /// The army has too many detachments.
    TooManyDetachments {
        /// Their price in detachment points.
        points: u32,
        /// The points allowed, or 0 where an army has one detachment.
        most: u32,
    },
}

/// An army list, to be checked against the limits on building one.
///
/// ```
/// use wargauge_kernel::army_rules::{ArmyList, ListedUnit, Objection};
/// use wargauge_kernel::attack::{Model, Unit};
///
/// let models = [Model::new(1, 4, 2, 6)];
/// let hero = ListedUnit::new("Warmaster", Unit::new(&models).with_keywords(&["Epic Hero"]), 150);
/// let mut found = Vec::new();
/// ArmyList::new(&[hero, hero], 2000).check(|objection| found.push(objection));
/// assert!(matches!(found[..], [Objection::TooManyCopies { copies: 2, most: 1, .. }]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmyList<'a> {
    units: &'a [ListedUnit<'a>],
    limit: u32,
    edition: Edition,
}

impl<'a> ArmyList<'a> {
    /// A list for a game with this points limit, under 11th edition.
    pub const fn new(units: &'a [ListedUnit<'a>], limit: u32) -> Self {
        Self {
            units,
            limit,
            edition: Edition::Eleventh,
        }
    }

    /// Sets the edition.
    pub const fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    getters! {
        /// Its units.
        units: &'a [ListedUnit<'a>],
        /// The points limit.
        limit: u32,
        /// Whose limits apply.
        edition: Edition,
    }

    /// Shows `object` everything that is wrong with the list. A unit with no models has no known
    /// datasheet, so only its points count.
    pub fn check(&self, mut object: impl FnMut(Objection)) {
        let points = self
            .units
            .iter()
            .fold(0u64, |sum, unit| sum.saturating_add(unit.points().into()));
        let by = points.saturating_sub(self.limit.into());
        if by > 0 {
            object(Objection::OverPoints { by });
        }
        self.check_copies(&mut object);
        self.check_leaders(&mut object);
        self.check_agents(&mut object);
    }

    fn check_copies(&self, object: &mut impl FnMut(Objection)) {
        for (index, listed) in self.units.iter().enumerate() {
            let is_copy = |other: &ListedUnit<'_>| other.name() == listed.name();
            if !is_known(listed) || self.units.iter().take(index).any(is_copy) {
                continue;
            }
            let copies = self.count(is_copy);
            let most = BattleSize::of(self.limit).most_copies(&listed.unit(), self.edition);
            if copies > most {
                object(Objection::TooManyCopies {
                    unit: index,
                    copies,
                    most,
                });
            }
        }
    }

    fn check_leaders(&self, object: &mut impl FnMut(Objection)) {
        for (index, leader) in self.units.iter().enumerate() {
            let Some(bodyguard) = leader.leading() else {
                continue;
            };
            let is_allowed = match self.units.get(bodyguard) {
                Some(led) => !is_known(leader) || !is_known(led) || leader.can_lead(led),
                None => false,
            };
            if !is_allowed {
                object(Objection::CannotLead {
                    leader: index,
                    bodyguard,
                });
            }
        }
    }

    fn check_agents(&self, object: &mut impl FnMut(Objection)) {
        let is_agent = |unit: &ListedUnit<'_>| !unit.faction().is_empty() && unit.is(AGENTS);
        let is_host = |unit: &ListedUnit<'_>| !unit.faction().is_empty() && !unit.is(AGENTS);
        if !self.units.iter().any(is_agent) || !self.units.iter().any(is_host) {
            return;
        }
        if let Some(unit) = self
            .units
            .iter()
            .position(|unit| is_host(unit) && !unit.is("Imperium"))
        {
            object(Objection::AgentsOutsideImperium { unit });
        }
        for (keyword, most) in BattleSize::of(self.limit).agent_allowances() {
            let count = self.count(|unit| is_agent(unit) && unit.is(keyword));
            if count > most {
                object(Objection::TooManyAgents {
                    keyword,
                    count,
                    most,
                });
            }
        }
    }

    fn count(&self, test: impl Fn(&ListedUnit<'_>) -> bool) -> u32 {
        let count = self.units.iter().filter(|unit| test(unit)).count();
        u32::try_from(count).unwrap_or(u32::MAX)
    }
}

fn is_known(listed: &ListedUnit<'_>) -> bool {
    !listed.unit().models().is_empty()
}
