//! A piece of armour, as files have it.

use crate::question::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a piece of armour is. An item takes the place of the piece of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ArmourKind {
    /// Body armour, or a mount's barding.
    #[default]
    Body,
    /// A helmet or a crown.
    Helmet,
    /// A shield.
    Shield,
    /// Bracers and the like, which are worn besides the rest.
    Other,
}

/// One piece of armour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ArmourPiece {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// What it is.
    pub kind: ArmourKind,
    /// Its protection of the head. Of several pieces, the best counts.
    #[serde(skip_serializing_if = "is_default")]
    pub head: u8,
    /// Its protection of the torso, the arms and the legs. Of several pieces, the best counts.
    #[serde(skip_serializing_if = "is_default")]
    pub body: u8,
    /// What it adds to the protection of both.
    #[serde(skip_serializing_if = "is_default")]
    pub extra: u8,
    /// What a shield adds to the protection against a blow that hits it.
    #[serde(skip_serializing_if = "is_default")]
    pub shield: u8,
    /// A shield's parry.
    #[serde(skip_serializing_if = "is_default")]
    pub parry: u8,
    /// What it adds to defence. A shield takes its encumbrance off here.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i8,
    /// What it adds to the fatigue of each attack, and twice to that of each cast.
    #[serde(skip_serializing_if = "is_default")]
    pub encumbrance: u8,
}
