//! What differs between the curves of the simple form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What differs between the curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CompareBy {
    /// Each spell alone, and all together.
    Spells,
    /// The troops' morale.
    Morale,
    /// The number of units.
    SquadSize,
    /// Units in each square.
    PerSquare,
    /// Dominions 6 and 5.
    Game,
}

impl CompareBy {
    /// The values used when the scenario lists none. It is empty if this is not a number.
    pub fn usual_values(self) -> &'static [u32] {
        match self {
            Self::Morale => &[10, 12, 14, 16, 18, 20, 22, 24, 26, 28],
            Self::SquadSize => &[1, 5, 10, 30, 100],
            Self::PerSquare => &[1, 2, 3, 5],
            Self::Spells | Self::Game => &[],
        }
    }
}

/// A comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Compare {
    /// What to vary.
    pub by: CompareBy,
    /// The values to give it, in place of the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<u32>,
}
