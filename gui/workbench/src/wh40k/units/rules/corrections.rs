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

    /// Forgets and remembers what was forgotten and remembered between `before` and `now`.
    pub(crate) fn take_changes(&mut self, before: &Self, now: &Self) {
        for rule in before.0.iter().filter(|rule| !now.has(rule)) {
            self.forget(rule);
        }
        for rule in now.0.iter().filter(|rule| !before.0.contains(rule)) {
            self.remember(rule.clone());
        }
    }

    pub(crate) fn for_each_rule(&mut self, change: impl FnMut(&mut Rule)) {
        self.0.iter_mut().for_each(change);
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

impl FromIterator<Rule> for Corrections {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        Self(rules.into_iter().collect())
    }
}
