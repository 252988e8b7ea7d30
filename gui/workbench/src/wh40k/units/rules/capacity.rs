//! What a transport can carry.

use crate::question::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A transport's room, and whom it is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Capacity {
    /// How many models fit.
    pub models: u32,
    /// Those who can ride, each as a row of keywords or as a unit's name.
    pub riders: Vec<String>,
    /// Those who cannot, written the same way.
    #[serde(skip_serializing_if = "is_default")]
    pub barred: Vec<String>,
    /// The models that take more room.
    #[serde(skip_serializing_if = "is_default")]
    pub bulky: Vec<Bulky>,
}

/// Models that take more than one place in a transport.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Bulky {
    /// Their keywords.
    pub who: Vec<String>,
    /// The places that each takes.
    pub room: u32,
}
