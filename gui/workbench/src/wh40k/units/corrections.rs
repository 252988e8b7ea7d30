//! The player's corrections to how rules are read.

use super::rule::Rule;
use serde::{Deserialize, Serialize};

/// Corrected rules. Each holds for any rule with the same name and wording, and so lapses when the wording changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Corrections(Vec<Rule>);

impl Corrections {
    /// Keeps a rule as it is now read.
    pub fn remember(&mut self, corrected: Rule) {
        self.forget(&corrected);
        self.0.push(corrected);
    }

    /// Drops the correction of a rule.
    pub fn forget(&mut self, rule: &Rule) {
        self.0.retain(|own| !own.is_worded_as(rule));
    }

    /// Whether a rule has a correction.
    pub fn has(&self, rule: &Rule) -> bool {
        self.0.iter().any(|own| own.is_worded_as(rule))
    }

    /// Gives a rule its correction, if it has one.
    pub fn apply(&self, rule: &mut Rule) {
        if let Some(corrected) = self.0.iter().find(|own| own.is_worded_as(rule)) {
            rule.read_as(corrected);
        }
    }
}
