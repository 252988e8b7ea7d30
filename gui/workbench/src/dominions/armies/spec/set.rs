//! What is cast together, for one curve.

use super::source::SourceSpec;
use crate::dominions::commander::Commander;
use crate::question::is_default;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Mages and other sources that act together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SourceSet {
    /// Its name in the legend. Without one it goes by what is cast.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// What falls on the army, with no caster who could tire.
    pub sources: Vec<SourceSpec>,
    /// The casters.
    #[serde(skip_serializing_if = "is_default")]
    pub mages: Vec<Commander>,
}

impl SourceSet {
    /// A set with no name of its own.
    pub fn of(sources: Vec<SourceSpec>) -> Self {
        Self {
            sources,
            ..Self::default()
        }
    }

    /// A set of one kind of mage.
    pub fn of_mage(mage: Commander) -> Self {
        Self {
            mages: vec![mage],
            ..Self::default()
        }
    }

    /// Whether it has no name, and nothing in it.
    pub(crate) fn is_blank(&self) -> bool {
        self.name.trim().is_empty() && self.sources.is_empty() && self.mages.is_empty()
    }

    /// Its title, with its first mage's where another mage's set has the same.
    pub(crate) fn title_among(&self, all: &[Self]) -> String {
        let caster = |set: &Self| set.mages.first().map(Commander::title);
        let title = self.title();
        let is_like_it = |other: &Self| other.title() == title && caster(other) != caster(self);
        match caster(self) {
            Some(mage) if all.iter().any(is_like_it) => format!("{title} by {mage}"),
            Some(_) | None => title,
        }
    }

    /// What it is called.
    pub fn title(&self) -> String {
        let scripts = self.mages.iter().map(Commander::script_title);
        let sources = self.sources.iter().map(|source| source.title().to_owned());
        let cast = scripts.chain(sources).unique().join(" + ");
        match self.name.trim() {
            "" if cast.is_empty() => "No fear".to_owned(),
            "" => cast,
            name => name.to_owned(),
        }
    }
}
