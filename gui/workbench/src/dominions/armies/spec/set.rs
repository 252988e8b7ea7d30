//! What is cast together, for one curve.

use super::blessings;
use super::change::Change;
use super::source::SourceSpec;
use crate::dominions::commander::Commander;
use crate::question::is_default;
use crate::question::schema::Choice;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::Blessing;

/// Mages and other sources that act together, and what they change of the player's army.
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
    /// The blessing that the player's army has in place of its own.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<Choice<Blessing>>>")]
    pub blessing: Option<Vec<Blessing>>,
    /// Other items or scripts for the player's commanders.
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Vec<Change>,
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
        self.name.trim().is_empty() && self.contents().is_empty()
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
        let contents = self.contents();
        match self.name.trim() {
            "" if contents.is_empty() => "No fear".to_owned(),
            "" => contents,
            name => name.to_owned(),
        }
    }

    /// All that is in it, in a few words.
    fn contents(&self) -> String {
        let scripts = self.mages.iter().map(Commander::script_title);
        let sources = self.sources.iter().map(|source| source.title().to_owned());
        let changes = self.changes.iter().map(Change::title);
        let blessing = self.blessing.as_deref().map(blessings::title);
        let all = scripts.chain(sources).chain(changes).chain(blessing);
        all.filter(|part| !part.is_empty()).unique().join(" + ")
    }
}
