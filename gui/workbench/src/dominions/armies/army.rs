//! An army as files and forms have it. Squads and commanders are referred to by name.

use super::Troop;
use crate::base::{Outcome, Problem, names};
use crate::question::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Units that check morale together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SquadSpec {
    /// Its name. Without one it goes by its first unit's.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The name of its commander.
    #[serde(skip_serializing_if = "is_default")]
    pub commander: Option<String>,
    /// Whether it stands in a skirmish or sparse line.
    #[serde(skip_serializing_if = "is_default")]
    pub skirmish: bool,
    /// Any other change to its morale.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: i8,
    /// Its kinds of unit.
    pub units: Vec<Troop>,
}

impl SquadSpec {
    /// What it is called.
    pub fn title(&self) -> &str {
        self.units
            .first()
            .filter(|_| self.name.is_empty())
            .map_or(&self.name, |unit| &unit.name)
    }
}

/// Commanders and squads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Army {
    /// Whether it fights in its home province.
    #[serde(skip_serializing_if = "is_default")]
    pub home_province: bool,
    /// Whether it fights in friendly dominion.
    #[serde(skip_serializing_if = "is_default")]
    pub friendly_dominion: bool,
    /// Its commanders.
    pub commanders: Vec<Troop>,
    /// Its squads.
    pub squads: Vec<SquadSpec>,
}

impl Army {
    /// The names of its commanders and then its squads. Repeats are numbered, so each is different.
    pub fn names(&self) -> Vec<String> {
        let commanders = self
            .commanders
            .iter()
            .map(|commander| (commander.name.as_str(), "Commander"));
        let mut taken: Vec<String> = Vec::new();
        for (name, unnamed) in
            commanders.chain(self.squads.iter().map(|squad| (squad.title(), "Squad")))
        {
            let name = if name.trim().is_empty() {
                unnamed
            } else {
                name
            };
            let mut candidates = [name.to_owned()]
                .into_iter()
                .chain((2..).map(|number: u32| format!("{name} {number}")));
            taken.extend(candidates.find(|candidate| !taken.contains(candidate)));
        }
        taken
    }

    /// Adds a squad of this unit, under the first commander.
    pub fn add_squad(&mut self, troop: Troop) {
        let commander = self.names().into_iter().take(self.commanders.len()).next();
        self.squads.push(SquadSpec {
            commander,
            units: vec![Troop { count: 20, ..troop }],
            ..SquadSpec::default()
        });
    }

    pub(super) fn place_of(&self, key: &str, name: &str) -> Outcome<usize> {
        names::position("squad or commander", name, &self.names(), String::as_str)
            .map_err(|cause| Problem::at(key, cause))
    }

    pub(super) fn follow_edit(&mut self, before: &Self) {
        let [old, new] = [before, self].map(|army| army.names()[..army.commanders.len()].to_vec());
        follow(
            &old,
            &new,
            self.squads.iter_mut().map(|squad| &mut squad.commander),
        );
    }
}

/// Points references at what was renamed, and clears those to what was removed.
pub(super) fn follow<'a>(
    old: &[String],
    new: &[String],
    references: impl IntoIterator<Item = &'a mut Option<String>>,
) {
    let is_renaming = old.len() == new.len() && new.iter().any(|name| !old.contains(name));
    for reference in references {
        match reference
            .as_ref()
            .and_then(|name| names::position("", name, old, String::as_str).ok())
        {
            Some(place) if is_renaming => *reference = Some(new[place].clone()),
            Some(place) if !new.contains(&old[place]) => *reference = None,
            _ => {}
        }
    }
}
