//! What a rule changes about how a list may be built.

use crate::question::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a rule changes about how a list may be built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Mustering {
    /// The further units that its bearer can lead, by name or keyword.
    #[serde(skip_serializing_if = "is_default")]
    pub leads: Vec<String>,
    /// The keywords that it gives, such as Battleline.
    #[serde(skip_serializing_if = "is_default")]
    pub keywords: Vec<KeywordGift>,
}

/// A keyword that some units gain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct KeywordGift {
    /// The keywords of those units, written `A/B`.
    pub to: String,
    /// What they gain.
    pub keyword: String,
}
