//! The limits on an army's Warlord, enhancements, detachments, leaders and unit sizes.

use super::battle_size::BattleSize;
use super::legality::{ArmyList, Objection};
use crate::accessors::{builders, getters};
use crate::attack::Edition;
use crate::attack::keywords::same_words;
use crate::attack::rules::has_keywords;

/// How many units may take one upgrade.
const COPIES_OF_AN_UPGRADE: usize = 3;

/// An enhancement that a unit of an [`ArmyList`] has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enhancement<'a> {
    name: &'a str,
    unit: usize,
    only: &'a str,
    is_upgrade: bool,
}

impl<'a> Enhancement<'a> {
    /// One for any character, taken by the unit at an index in the list.
    pub const fn new(name: &'a str, unit: usize) -> Self {
        Self {
            name,
            unit,
            only: "",
            is_upgrade: false,
        }
    }

    builders! {
        /// Limits it to units that pass a test, written as for [`has_keywords`].
        only_for(only: &'a str),
        /// Sets whether it is an upgrade, which up to three units may take, and not only characters.
        with_upgrade(is_upgrade: bool),
    }

    getters! {
        /// Its name.
        name: &'a str,
        /// The index of its bearer in the list.
        unit: usize,
        /// The test that its bearer must pass.
        only: &'a str,
        /// Whether it is an upgrade.
        is_upgrade: bool,
    }

    /// Whether a unit with these keywords can take it.
    pub fn suits(&self, keywords: &[&str]) -> bool {
        let bearers = if self.is_upgrade {
            "non-Epic Hero"
        } else {
            "Character & non-Epic Hero"
        };
        has_keywords(keywords, bearers) && has_keywords(keywords, self.only)
    }
}

/// A unit's part in a list: whether it is the Warlord, how it may be attached, and the sizes that it may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListRole {
    is_warlord: bool,
    is_support: bool,
    shares_leading: bool,
    fewest: u32,
    most: u32,
}

impl Default for ListRole {
    fn default() -> Self {
        Self::new()
    }
}

impl ListRole {
    /// An ordinary unit of any size.
    pub const fn new() -> Self {
        Self {
            is_warlord: false,
            is_support: false,
            shares_leading: false,
            fewest: 0,
            most: u32::MAX,
        }
    }

    builders! {
        /// Sets whether it is the Warlord.
        with_warlord(is_warlord: bool),
        /// Sets whether it joins a unit in support, beside its leader.
        with_support(is_support: bool),
        /// Sets whether it may be a unit's second leader, or for a bodyguard whether it may have two.
        with_shared_leading(shares_leading: bool),
    }

    /// Sets the fewest and the most models that it may have.
    pub const fn with_sizes(self, fewest: u32, most: u32) -> Self {
        Self {
            fewest,
            most,
            ..self
        }
    }

    getters! {
        /// Whether it is the Warlord.
        is_warlord: bool,
        /// Whether it joins a unit in support.
        is_support: bool,
        /// Whether it may be, or have, a second leader.
        shares_leading: bool,
    }

    /// The fewest and the most models that it may have.
    pub const fn sizes(&self) -> (u32, u32) {
        (self.fewest, self.most)
    }
}

impl ArmyList<'_> {
    /// Shows `object` what is wrong with the Warlord, the leaders and the sizes. `roles` has one for each unit.
    pub fn check_roles(&self, roles: &[ListRole], mut object: impl FnMut(Objection)) {
        let all = || self.units().iter().zip(roles).enumerate();
        let warlords = all().filter(|(_, (_, role))| role.is_warlord).count();
        if warlords != 1 && !self.units().is_empty() {
            object(Objection::Warlords {
                count: warlords as u32,
            });
        }
        for (index, (listed, role)) in all() {
            let size = listed.unit().size();
            if size > 0 && role.is_warlord && !listed.unit().is("Character") {
                object(Objection::WarlordIsNoCharacter { unit: index });
            }
            if size > 0 && !(role.fewest..=role.most).contains(&size) {
                object(Objection::WrongSize {
                    unit: index,
                    fewest: role.fewest,
                    most: role.most,
                });
            }
            if role.is_support && listed.leading().is_none() && self.edition() == Edition::Eleventh
            {
                object(Objection::UnattachedSupport { unit: index });
            }
            let attached = || all().filter(|(_, (other, _))| other.leading() == Some(index));
            let count =
                |test: fn(&ListRole) -> bool| attached().filter(|(_, (_, own))| test(own)).count();
            let sole_leaders = count(|own| !own.is_support && !own.shares_leading);
            let room = 1 + usize::from(role.shares_leading);
            if sole_leaders > room
                || count(|own| own.is_support) > 1
                || attached().count() > room + 1
            {
                object(Objection::TooManyLeaders {
                    bodyguard: index,
                    count: attached().count() as u32,
                });
            }
        }
    }

    /// Shows `object` what is wrong with the enhancements, which it names by their indices in `taken`.
    pub fn check_enhancements(&self, taken: &[Enhancement<'_>], mut object: impl FnMut(Objection)) {
        let mut distinct = 0u32;
        for (index, own) in taken.iter().enumerate() {
            let earlier = || taken.iter().take(index);
            let copies = earlier()
                .filter(|other| same_words(other.name, own.name))
                .count();
            distinct += u32::from(copies == 0);
            let allowed = if own.is_upgrade {
                COPIES_OF_AN_UPGRADE
            } else {
                1
            };
            if copies == allowed {
                object(Objection::RepeatedEnhancement { enhancement: index });
            }
            let unit = self.holder(own);
            if earlier().filter(|other| self.holder(other) == unit).count() == 1 {
                object(Objection::SeveralEnhancements { unit });
            }
            let bearer = self.units().get(own.unit).map(|listed| listed.unit());
            if bearer.is_none_or(|bearer| bearer.size() > 0 && !own.suits(bearer.keywords())) {
                object(Objection::IneligibleEnhancement { enhancement: index });
            }
        }
        let most = match (self.edition(), BattleSize::of(self.limit())) {
            (Edition::Tenth, _) => 3,
            (Edition::Eleventh, BattleSize::Incursion) => 2,
            (Edition::Eleventh, BattleSize::StrikeForce | BattleSize::Onslaught) => 4,
        };
        if distinct > most {
            object(Objection::TooManyEnhancements {
                count: distinct,
                most,
            });
        }
    }

    /// The unit whose one enhancement this is. In 11th edition an attached unit has one in all.
    fn holder(&self, taken: &Enhancement<'_>) -> usize {
        let bearer = self.units().get(taken.unit);
        let bodyguard = bearer.and_then(|listed| listed.leading());
        match self.edition() {
            Edition::Eleventh => bodyguard.unwrap_or(taken.unit),
            Edition::Tenth => taken.unit,
        }
    }

    /// Shows `object` whether detachments with these prices are too many. One alone is always allowed.
    pub fn check_detachments(&self, prices: &[u32], mut object: impl FnMut(Objection)) {
        let most = match (self.edition(), BattleSize::of(self.limit())) {
            (Edition::Tenth, _) => 0,
            (Edition::Eleventh, BattleSize::Incursion) => 2,
            (Edition::Eleventh, BattleSize::StrikeForce) => 3,
            (Edition::Eleventh, BattleSize::Onslaught) => 4,
        };
        let points = prices
            .iter()
            .fold(0u32, |sum, &price| sum.saturating_add(price));
        if prices.len() > 1 && (most == 0 || points > most) {
            object(Objection::TooManyDetachments { points, most });
        }
    }
}
