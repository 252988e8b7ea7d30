//! The keys of a Game Datacards file that Wargauge reads. Others are passed over.

use super::lengths::{Lengths, check_keys};
use crate::base::{Outcome, Problem};
use crate::wh40k::data::tree;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use std::fmt;

const MOST_ENTRIES: usize = 2000;
/// More than any real datasheet has of weapons, abilities or anything else.
pub(super) const MOST_PARTS: usize = 200;

/// A text, a number, or the English of a text in several languages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub(super) String);

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.trim()
    }
}

impl Lengths for Text {
    fn check_lengths(&self, key: &str) -> Outcome<()> {
        self.0.check_lengths(key)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text, a number, or texts by language")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut languages: A) -> Result<Self, A::Error> {
        while let Some(language) = languages.next_key::<Self>()? {
            if &*language == "en" {
                self = languages.next_value()?;
            } else {
                languages.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self)
    }
}

/// Declares tables whose keys may all be absent.
macro_rules! tables {
    ($(struct $name:ident { $($key:ident: $type:ty,)* })*) => {$(
        #[derive(Debug, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $(pub(super) $key: $type,)*
        }

        check_keys!($name: $($key),*);
    )*};
}

/// One army.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ArmyFile {
    pub(super) name: Text,
    source: Text,
    pub(super) parent_name: Option<Text>,
    pub(super) rules: Rules,
    pub(super) detachments: Vec<DetachmentHead>,
    pub(super) stratagems: Vec<Stratagem>,
    pub(super) enhancements: Vec<Enhancement>,
    pub(super) datasheets: Vec<Sheet>,
    #[serde(rename = "isCombatPatrol")]
    pub(crate) is_combat_patrol: bool,
}

check_keys!(ArmyFile: name, source, parent_name, rules, detachments, stratagems, enhancements, datasheets);

tables! {
    struct Rules { army: Vec<RuleCard>, detachment: Vec<DetachmentRules>, }
    struct DetachmentRules { detachment: Text, rules: Vec<RuleCard>, }
    struct RuleCard { name: Text, rules: Vec<Paragraph>, }
    struct Paragraph { r#type: Text, order: u32, title: Text, text: Text, }
    struct DetachmentHead { name: Text, detachment_points: Text, detachment_points_overrides: Vec<SpecialPrice>, }
    struct SpecialPrice { faction: Text, detachment_points: Text, }
    struct Stratagem { name: Text, cost: Text, when: Text, target: Text, effect: Text, restrictions: Text, detachment: Text, }
    struct Enhancement { name: Text, cost: Text, description: Text, detachment: Text, }
    struct Sheet {
        id: Text,
        name: Text,
        factions: Vec<Text>,
        keywords: Vec<Text>,
        stats: Vec<Stats>,
        ranged_weapons: Vec<Weapon>,
        melee_weapons: Vec<Weapon>,
        abilities: Abilities,
        composition: Vec<Text>,
        loadout: Text,
        leader: Text,
        transport: Text,
        wargear: Vec<Text>,
        wargear_options: Vec<OptionGroup>,
        points: Vec<Price>,
        additional_cost: Option<Surcharge>,
    }
    struct OptionGroup { instruction: Text, options: Vec<PricedOption>, }
    struct PricedOption { name: Text, cost: Text, }
    struct Stats { name: Text, m: Text, t: Text, sv: Text, w: Text, ld: Text, oc: Text, }
    struct Weapon { profiles: Vec<WeaponProfile>, }
    struct WeaponProfile { name: Text, range: Text, attacks: Text, skill: Text, strength: Text, ap: Text, damage: Text, keywords: Vec<Text>, }
    struct Abilities {
        core: Vec<Ability>,
        faction: Vec<Ability>,
        other: Vec<Ability>,
        special: Vec<Ability>,
        wargear: Vec<Ability>,
        primarch: Vec<AbilityGroup>,
        damaged: Option<Damaged>,
        invul: Option<Invulnerable>,
    }
    struct Ability { name: Text, description: Text, }
    struct AbilityGroup { name: Text, abilities: Vec<Ability>, }
    struct Damaged { range: Text, description: Text, }
    struct Invulnerable { value: Text, info: Text, }
    struct Price { models: Text, cost: Text, keyword: Text, detachment: Text, }
    struct Surcharge { cost: Text, after_selections: Text, }
}

impl ArmyFile {
    pub(super) fn edition(&self) -> u8 {
        if self.source.ends_with("10e") { 10 } else { 11 }
    }

    /// The source's other files, such as its core rules, hold none of these. Its core stratagems have no name.
    pub(crate) fn is_an_army(&self) -> bool {
        !self.datasheets.is_empty() || !self.stratagems.is_empty() && !self.name.is_empty()
    }
}

impl RuleCard {
    /// Its paragraphs as one text, with a colon after each heading.
    pub(super) fn wording(&self) -> String {
        let mut paragraphs: Vec<&Paragraph> = self.rules.iter().collect();
        paragraphs.sort_by_key(|paragraph| paragraph.order);
        let mut lines = Vec::new();
        for paragraph in paragraphs {
            let Paragraph { title, text, .. } = paragraph;
            match &*paragraph.r#type {
                "image" | "quote" | "textItalic" => {}
                "header" => lines.push(format!("{}:", text.trim_end_matches(':'))),
                _ if title.is_empty() => lines.push(text.to_string()),
                _ => lines.push(format!("{}:\n{}", title.trim_end_matches(':'), &**text)),
            }
        }
        lines.join("\n")
    }
}

/// Whether a text is a file of this source, going by its first keys.
pub(crate) fn is_datacards(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4096)];
    let is_bsdata = tree::has_root_key(start);
    let has_sign =
        |text: &str| text.contains("\"compatibleDataVersion\"") || text.contains("\"datasheets\"");
    start.trim_start().starts_with('{') && !is_bsdata && has_sign(text)
}

pub(super) fn parse(text: &str) -> Outcome<ArmyFile> {
    let file: ArmyFile = serde_json::from_str(text)
        .map_err(|error| Problem::new(format!("not a valid Game Datacards file: {error}")))?;
    file.check_lengths("")?;
    if !file.source.is_empty() && !file.source.starts_with("40k") {
        return Err(tree::other_game(&file.source));
    }
    let lists = [
        file.datasheets.len(),
        file.stratagems.len(),
        file.enhancements.len(),
        file.detachments.len(),
    ];
    if lists.iter().any(|&length| length > MOST_ENTRIES) {
        return Err(Problem::new(
            "has more than the limit of 2,000 datasheets, stratagems, enhancements or detachments",
        ));
    }
    Ok(file)
}
