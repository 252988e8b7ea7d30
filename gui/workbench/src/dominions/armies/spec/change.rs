//! What a set changes of one of the player's commanders.

use crate::dominions::commander::Commander;
use crate::question::is_default;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Other items or another script for a commander of the player's army.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Change {
    /// His name in the player's army.
    pub commander: String,
    /// The items that he has in place of his own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Option<Vec<String>>,
    /// The script that he has in place of his own. With an empty one he casts nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Option<Vec<String>>,
    /// He with those items on, once they have been looked up.
    #[serde(skip)]
    pub equipped: Option<Box<Commander>>,
}

impl Change {
    /// Another script for the commander of this name.
    pub fn script(commander: impl Into<String>, script: Vec<String>) -> Self {
        Self {
            commander: commander.into(),
            script: Some(script),
            ..Self::default()
        }
    }

    /// What it gives him, for the name of its set.
    pub(super) fn title(&self) -> String {
        let listed = |names: &[String], none: &str| match names {
            [] => format!("{} {none}", self.commander),
            _ => names.iter().dedup().join(", "),
        };
        let script = self.script.iter().map(|names| listed(names, "holds"));
        let items = self
            .items
            .iter()
            .map(|names| listed(names, "with no items"));
        script.chain(items).join(" + ")
    }

    pub(super) fn apply(&self, commander: &mut Commander) {
        if let Some(equipped) = &self.equipped {
            *commander = Commander {
                script: std::mem::take(&mut commander.script),
                holds: commander.holds,
                ..Commander::clone(equipped)
            };
        } else if let Some(items) = &self.items {
            commander.items.clone_from(items);
        }
        if let Some(script) = &self.script {
            commander.script.clone_from(script);
            commander.holds = script.is_empty();
        }
    }
}
