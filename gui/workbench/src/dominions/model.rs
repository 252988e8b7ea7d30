//! The three sets of rules that a player picks among.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Rules;

/// A whole set of morale rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// The community study's classic model: every switch off.
    Study,
    /// The manual of Dominions 6, wherever it differs from the full rules.
    Manual,
    /// All that players have found out about the game.
    Full,
}

impl Model {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Study, Self::Manual, Self::Full];

    /// Its switches.
    pub fn rules(self, game: Game) -> Rules {
        match self {
            Self::Study => Rules::classic(game),
            Self::Manual => Rules::manual(game),
            Self::Full => Rules::full(game),
        }
    }

    /// The one that has just these switches.
    pub fn of(rules: Rules) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|model| model.rules(rules.game()) == rules)
    }

    /// Its name on a button.
    pub fn title(self) -> &'static str {
        match self {
            Self::Study => "Study",
            Self::Manual => "Manual",
            Self::Full => "Full",
        }
    }

    /// Its name in a sentence.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Study => "the community study",
            Self::Manual => "the manual",
            Self::Full => "the full rules",
        }
    }
}
