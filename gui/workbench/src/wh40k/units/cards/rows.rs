//! The rows of a datasheet: like weapons, and like models.

use crate::base::names;
use crate::question::is_default;
use crate::question::schema::NumberOrText;
use crate::wh40k::units::rules::effect::EffectSpec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// Like weapons, which attack as one batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct WeaponRow {
    /// The profile's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// How many there are.
    pub count: u16,
    /// Attacks each: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub attacks: String,
    /// BS or WS. With none it hits automatically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<u8>,
    /// Strength: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub strength: String,
    /// Armour Penetration, 0 or negative.
    pub ap: i8,
    /// Damage: a number or dice.
    #[serde(serialize_with = "number_or_dice")]
    #[schemars(with = "NumberOrText")]
    pub damage: String,
    /// Range in inches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: Option<u16>,
    /// Whether it is a melee weapon.
    #[serde(default)]
    pub melee: bool,
    /// Its abilities, as printed.
    #[serde(default)]
    pub abilities: Vec<String>,
    /// The weapon of which this is one mode. Rows that share it are alternatives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode_of: String,
    /// The name of the models that carry it, with their `keywords` in brackets if that tells them from
    /// namesakes. With none, the commonest models do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bearer: String,
    /// Whether each hit is `damage` mortal wounds, with no wound roll or save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mortal: bool,
    /// Effects on this weapon alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
}

fn number_or_dice<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match text.parse::<u16>() {
        Ok(number) if number.to_string() == text => serializer.serialize_u16(number),
        _ => serializer.serialize_str(text),
    }
}

impl WeaponRow {
    /// A plain gun, to start editing from.
    pub fn starter() -> Self {
        Self {
            name: "New weapon".to_owned(),
            count: 1,
            attacks: "2".to_owned(),
            skill: Some(3),
            strength: "4".to_owned(),
            damage: "1".to_owned(),
            range: Some(24),
            ..Self::default()
        }
    }

    /// The name of the weapon that it is a profile of.
    pub fn weapon_name(&self) -> &str {
        if self.mode_of.is_empty() {
            &self.name
        } else {
            &self.mode_of
        }
    }

    /// Whether two rows are the same profile of the same weapon, whatever their stats.
    pub(crate) fn is_profile_of(&self, other: &Self) -> bool {
        self.melee == other.melee && names::singular(&self.name) == names::singular(&other.name)
    }

    /// Its name, or its index in the list if it has none.
    pub fn title(&self, index: usize) -> String {
        if self.name.is_empty() {
            format!("Weapon {}", index + 1)
        } else {
            self.name.clone()
        }
    }
}

/// Like models in a unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct ModelRow {
    /// The model's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// How many there are.
    pub count: u16,
    /// Toughness.
    pub toughness: u8,
    /// The armour save; 7 is none.
    pub save: u8,
    /// Wounds each.
    pub wounds: u16,
    /// How many of them have been destroyed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub models_lost: u16,
    /// What one of the others has already lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds_lost: u16,
    /// The invulnerable save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invulnerable: Option<u8>,
    /// Feel No Pain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub feel_no_pain: Option<u8>,
    /// Whether they are characters, who are hit last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: bool,
    /// The keywords that not all of the unit has, with commas between them. Wargear with a rule for its
    /// bearers is named here too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: String,
    /// Move in inches.
    #[serde(default, rename = "move", skip_serializing_if = "is_default")]
    pub movement: Option<u8>,
    /// Leadership.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leadership: Option<u8>,
    /// Objective Control.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective_control: Option<u8>,
    /// What they add to the unit's price, if they are an attached leader.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u32,
}

impl ModelRow {
    /// A plain trooper, to start editing from.
    pub fn starter() -> Self {
        Self {
            name: "New model".to_owned(),
            count: 1,
            toughness: 4,
            save: 3,
            wounds: 2,
            movement: Some(6),
            leadership: Some(7),
            objective_control: Some(1),
            ..Self::default()
        }
    }
}
