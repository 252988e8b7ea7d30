//! A magic item, as the tables, mods and files have it.

use super::magic::{Paths, Resistances};
use super::spell_card::SpellCard;
use super::troop::{ArmourPiece, WeaponSpec};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wargauge_kernel::morale::full::{Buff, Skin, Trait};

/// Where an item is worn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "they have the games' names")]
pub enum ItemKind {
    OneHanded,
    TwoHanded,
    Missile,
    Shield,
    Armour,
    Helmet,
    Crown,
    Boots,
    Barding,
    #[default]
    Misc,
}

impl ItemKind {
    /// Its name.
    pub fn title(self) -> &'static str {
        match self {
            Self::OneHanded => "one-handed weapon",
            Self::TwoHanded => "two-handed weapon",
            Self::Missile => "missile weapon",
            Self::Shield => "shield",
            Self::Armour => "armour",
            Self::Helmet => "helmet",
            Self::Crown => "crown",
            Self::Boots => "boots",
            Self::Barding => "barding",
            Self::Misc => "miscellaneous",
        }
    }
}

/// A number of its wearer's that an item raises.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "they are the keys of a unit")]
pub enum Bonus {
    HitPoints,
    MagicResistance,
    Morale,
    Strength,
    Attack,
    Defence,
    Precision,
    /// A percentage of its speed.
    Swiftness,
    Leadership,
    UndeadLeadership,
    MagicLeadership,
    Inspirational,
    Taskmaster,
    Reinvigoration,
    /// It does nothing for the inanimate.
    Regeneration,
    /// Regeneration for the inanimate alone.
    Reconstruction,
    Invulnerability,
    Awe,
    AnimalAwe,
    Fear,
    Berserk,
    FireShield,
    HeatAura,
    ChillAura,
    PoisonAura,
    Blur,
    ProtectiveForce,
    AirShield,
    Darkvision,
    StormImmunity,
    SwampSurvival,
    FastCasting,
    /// More slots for hands.
    Hands,
}

/// Who can wear an item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Wearer {
    /// The least size.
    #[serde(skip_serializing_if = "is_default")]
    pub least_size: u8,
    /// The greatest size.
    #[serde(skip_serializing_if = "is_default")]
    pub most_size: Option<u8>,
    /// The least strength.
    #[serde(skip_serializing_if = "is_default")]
    pub least_strength: u8,
    /// Whether he must have no mount.
    #[serde(skip_serializing_if = "is_default")]
    pub on_foot: bool,
    /// The traits that he must not have.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub never: Vec<Trait>,
}

/// A magic item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Item {
    /// Its name.
    pub name: String,
    /// Its number in the item table.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    /// Where it is worn.
    pub kind: ItemKind,
    /// Who can wear it.
    #[serde(skip_serializing_if = "is_default")]
    pub wearer: Wearer,
    /// The weapon that it is or gives.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<WeaponSpec>,
    /// The armour that it is or gives.
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Option<ArmourPiece>,
    /// What it adds to its wearer's numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub adds: BTreeMap<Bonus, i16>,
    /// What it adds to his resistances.
    #[serde(skip_serializing_if = "is_default")]
    pub resistances: Resistances,
    /// The traits that it gives him.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub traits: Vec<Trait>,
    /// The skin that it gives him.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Skin>>")]
    pub skin: Option<Skin>,
    /// The levels that it adds to paths that he has.
    #[serde(skip_serializing_if = "is_default")]
    pub boosts: Paths,
    /// The gems that it gives him for each battle.
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Paths,
    /// What it adds to his spells' penetration.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: u8,
    /// The buffs that he starts with, such as a place in a communion.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Buff>>")]
    pub starts_with: Vec<Buff>,
    /// The spell that it casts as the battle begins.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_spell: Option<Box<SpellCard>>,
    /// Whether his mount gains the same.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_with_mount: bool,
    /// What it does in a battle that is not simulated, in words.
    #[serde(skip_serializing_if = "is_default")]
    pub left_out: Vec<String>,
}

impl Item {
    /// What it is and does, on one line.
    pub fn summary(&self) -> String {
        let mut parts = vec![self.kind.title().to_owned()];
        parts.extend(self.weapon.as_ref().map(WeaponSpec::summary));
        if let Some(piece) = &self.armour {
            let protection = piece
                .body
                .max(piece.head)
                .max(piece.shield)
                .max(piece.extra);
            parts.push(format!("protection {protection}"));
        }
        for (bonus, amount) in &self.adds {
            parts.push(format!("{} {amount:+}", in_words(bonus)));
        }
        for (_, element, &mut amount) in self.resistances.clone().entries() {
            if amount != 0 {
                parts.push(format!("{} resistance {amount:+}", element.to_lowercase()));
            }
        }
        parts.extend(self.traits.iter().map(in_words));
        parts.extend(self.skin.as_ref().map(in_words));
        parts.extend(self.starts_with.iter().map(in_words));
        parts.extend(
            self.opening_spell
                .iter()
                .map(|spell| format!("casts {}", spell.name)),
        );
        if self.boosts != Paths::default() {
            parts.push(format!("+{}", self.boosts.short()));
        }
        if self.penetration > 0 {
            parts.push(format!("penetration +{}", self.penetration));
        }
        parts.join(", ")
    }
}

/// A choice as files spell it, with spaces between its words.
fn in_words(choice: &impl Serialize) -> String {
    let key = serde_json::json!(choice);
    key.as_str().unwrap_or_default().replace(['_', '-'], " ")
}
