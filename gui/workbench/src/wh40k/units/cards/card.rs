//! A unit's stats. One shape serves scenarios, imports and saved armies, so a unit pastes anywhere.

use super::rows::{ModelRow, WeaponRow};
use crate::base::names;
use crate::question::is_default;
use crate::wh40k::units::rules::effect::EffectSpec;
use crate::wh40k::units::rules::rule::Rule;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A size at which a unit can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Size {
    /// Its models.
    pub models: u32,
    /// Its price.
    pub points: u32,
}

/// An extra cost of a datasheet's later copies in one army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Surcharge {
    /// The first copy that pays it, counted from 1.
    pub from_copy: u32,
    /// The extra points.
    pub points: u32,
}

/// Wargear that is no weapon, such as a shield. What it does is already in the unit's stats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Gear {
    /// Its name.
    pub name: String,
    /// How many the unit has.
    pub count: u32,
}

/// What an officer can order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Orders {
    /// Orders in each round.
    pub count: u8,
    /// The keywords of the units that can take them.
    pub to: Vec<String>,
    /// The only Orders that it can give, or nothing for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<String>,
}

/// A unit's welcome to the leaders of another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct LedAs {
    /// The other unit.
    pub unit: String,
    /// The keyword that such a leader needs.
    pub by: String,
}

/// A unit, perhaps with leaders attached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct UnitCard {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The id of its catalogue entry.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// The name of the catalogue that it came from.
    #[serde(skip_serializing_if = "is_default")]
    pub catalogue: String,
    /// Its price.
    pub points: u32,
    /// Its keywords.
    pub keywords: Vec<String>,
    /// Its faction keywords.
    #[serde(skip_serializing_if = "is_default")]
    pub faction: Vec<String>,
    /// The further faction keywords of its list's units of the same faction, such as their chapter's.
    #[serde(skip_serializing_if = "is_default")]
    pub army_keywords: Vec<String>,
    /// The names of its rules and abilities.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<String>,
    /// The units that it can lead.
    #[serde(skip_serializing_if = "is_default")]
    pub leads: Vec<String>,
    /// The units whose leaders can lead it too.
    #[serde(skip_serializing_if = "is_default")]
    pub led_as: Vec<LedAs>,
    /// Whether it may be a unit's second leader, or as a bodyguard may have two.
    #[serde(skip_serializing_if = "is_default")]
    pub shares_leading: bool,
    /// The Orders that it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: Option<Orders>,
    /// Its sizes from the smallest, if it has several.
    #[serde(skip_serializing_if = "is_default")]
    pub sizes: Vec<Size>,
    /// What later copies cost on top.
    #[serde(skip_serializing_if = "is_default")]
    pub surcharges: Vec<Surcharge>,
    /// Its wargear, besides weapons.
    #[serde(skip_serializing_if = "is_default")]
    pub wargear: Vec<Gear>,
    /// Stats that its data lacked, which every answer about it warns of.
    #[serde(skip_serializing_if = "is_default")]
    pub doubts: Vec<String>,
    /// Its models, in the order in which they are given up.
    pub models: Vec<ModelRow>,
    /// Its weapons.
    pub weapons: Vec<WeaponRow>,
    /// Effects on its attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    /// Effects on attacks against it.
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<EffectSpec>,
    /// Its abilities and other rules, as read from their wording.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
    /// The names of the rules that it uses, as far as the facts of the table allow. They may be a
    /// leader's or a supporter's.
    #[serde(skip_serializing_if = "is_default")]
    pub used: Vec<String>,
    /// The names of the rules that are switched on, even against those facts.
    #[serde(skip_serializing_if = "is_default")]
    pub active: Vec<String>,
    /// The names of the rules that are turned off.
    #[serde(skip_serializing_if = "is_default")]
    pub inactive: Vec<String>,
    /// The characters that are attached to it.
    #[serde(skip_serializing_if = "is_default")]
    pub leaders: Vec<UnitCard>,
    /// Friends nearby. Their auras and marks count when they are named in `used` or `active`.
    #[serde(skip_serializing_if = "is_default")]
    pub supporters: Vec<UnitCard>,
}

impl UnitCard {
    /// Its name, or `fallback` if it has none.
    pub fn title<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.name.is_empty() {
            fallback
        } else {
            &self.name
        }
    }

    /// Its name without a tag such as `[Legends]`, and without its leaders.
    pub fn plain_name(&self) -> &str {
        self.name
            .split(['[', '+'])
            .next()
            .unwrap_or_default()
            .trim()
    }

    /// The number of its models.
    pub fn size(&self) -> u32 {
        self.models.iter().map(|row| u32::from(row.count)).sum()
    }

    /// The wounds of all its models.
    pub fn wounds(&self) -> i64 {
        self.models
            .iter()
            .map(|row| i64::from(row.count) * i64::from(row.wounds))
            .sum()
    }

    /// How many of a weapon it has, which is the count of its commonest profile.
    pub fn count_of(&self, weapon: &str) -> u32 {
        let wanted = names::singular(weapon);
        let mut by_profile = std::collections::HashMap::new();
        for row in self
            .weapons
            .iter()
            .filter(|row| names::singular(row.weapon_name()) == wanted)
        {
            *by_profile
                .entry((names::singular(&row.name), row.melee))
                .or_insert(0) += u32::from(row.count);
        }
        by_profile.into_values().max().unwrap_or(0)
    }

    /// Whether it has this keyword or faction keyword.
    pub fn is(&self, keyword: &str) -> bool {
        self.keywords
            .iter()
            .chain(&self.faction)
            .any(|own| names::same(own, keyword))
    }

    /// Whether it is no longer played in tournaments, or is a build-your-own character.
    pub fn is_legends(&self) -> bool {
        self.name.contains("[Legends]") || self.name.contains("[Crucible]")
    }

    /// Whether an ability of this name already shows in the unit's stats or effects.
    pub fn simulates(&self, ability: &str) -> bool {
        let folded = names::fold(ability);
        let is_in_stats = ["stealth", "leader", "support"].contains(&folded.as_str())
            || folded.starts_with("invulnerablesave");
        let is_feel_no_pain = folded.starts_with("feelnopain")
            && self.models.iter().any(|model| model.feel_no_pain.is_some());
        let is_an_effect = self
            .effects
            .iter()
            .chain(&self.defences)
            .any(|effect| effect.name == ability);
        is_in_stats || is_feel_no_pain || is_an_effect
    }

    /// The abilities that it names, and that may change dice, but that it has no rule or stat for.
    pub fn bare_abilities(&self) -> impl Iterator<Item = &String> {
        self.abilities.iter().filter(|ability| {
            let has_rule = self
                .rules
                .iter()
                .any(|rule| names::same(names::untagged(&rule.name), names::untagged(ability)));
            !has_rule && !self.simulates(ability) && !is_core_ability(ability)
        })
    }

    /// Whether it has a rule or ability of this name.
    pub fn has(&self, ability: &str) -> bool {
        self.abilities.iter().any(|own| names::same(own, ability))
    }
}

/// Whether a name is that of a core ability, which is in a unit's stats or changes none of its dice.
pub(crate) fn is_core_ability(name: &str) -> bool {
    const CORE: [&str; 10] = [
        "deadlydemise",
        "deepstrike",
        "feelnopain",
        "fightsfirst",
        "firingdeck",
        "hover",
        "infiltrators",
        "loneoperative",
        "scouts",
        "invulnerablesave",
    ];
    let folded = names::fold(name);
    ["leader", "support", "stealth"].contains(&folded.as_str())
        || CORE.iter().any(|core| folded.starts_with(core))
}
