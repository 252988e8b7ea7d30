//! The squad whose size a battle is solved for.

use crate::report::Side;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A squad of either army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Vary {
    /// Whose squad it is.
    #[serde(default)]
    pub side: Side,
    /// Its name.
    pub squad: String,
}

impl Vary {
    /// Its name in a list of both armies' squads.
    pub fn title(&self) -> String {
        match self.side {
            Side::Own => format!("Your {}", self.squad),
            Side::Enemy => format!("Enemy {}", self.squad),
        }
    }
}
