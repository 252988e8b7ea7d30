//! Where a commander can wear items.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many items of each kind a commander can wear. Those not given are a human's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Slots {
    /// For weapons and shields. A two-handed weapon takes two.
    pub hands: u8,
    /// For missile weapons.
    pub bows: u8,
    /// For helmets and crowns.
    pub heads: u8,
    /// For armour.
    pub bodies: u8,
    /// For boots.
    pub feet: u8,
    /// For rings, amulets and the like.
    pub misc: u8,
    /// Whether its heads take crowns but no helmets.
    #[serde(skip_serializing_if = "crate::question::is_default")]
    pub only_crowns: bool,
}

impl Slots {
    /// No slot at all.
    pub const NONE: Self = Self {
        hands: 0,
        bows: 0,
        heads: 0,
        bodies: 0,
        feet: 0,
        misc: 0,
        only_crowns: false,
    };
}

impl Default for Slots {
    fn default() -> Self {
        Self {
            hands: 2,
            bows: 1,
            heads: 1,
            bodies: 1,
            feet: 1,
            misc: 2,
            only_crowns: false,
        }
    }
}
