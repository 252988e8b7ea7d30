//! A scenario file: the keys that all kinds share, around the scenario itself.

use super::kinds::{Caches, Kind, Scenario, View};
use super::{one_line, portable, upgrade};
use crate::base::{Outcome, Problem, names};
use crate::files::{self, FORMAT_VERSION, Syntax, take};
use crate::phase::BattleScenario;
use crate::question::Work;
use crate::report::Report;
use crate::wh40k::units::short_keys;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

/// A whole scenario file.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// What the scenario is about, or nothing.
    pub title: String,
    /// The view to show.
    pub view: View,
    /// The question.
    pub scenario: Scenario,
    /// Known answers, which make the file a fixture. See [`expect`](super::expect).
    pub expect: Map<String, Value>,
}

impl Document {
    /// An untitled document on its default view.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            title: String::new(),
            view: scenario.default_view(),
            scenario,
            expect: Map::new(),
        }
    }

    /// Reads a text in any syntax, or one that holds a scenario as [one line](Self::to_line).
    pub fn parse(text: &str) -> Outcome<Self> {
        let mut document = if one_line::is_in(text) {
            Self::from_tree(files::parse(&one_line::unpack(text)?)?)?
        } else {
            Self::from_tree(files::parse(text)?)
                .map_err(|problem| files::with_line(problem, text))?
        };
        for path in document.scenario.paths() {
            if let Some(folder) = portable::download_named(path) {
                *path = folder;
            }
        }
        Ok(document)
    }

    fn from_tree(tree: Value) -> Outcome<Self> {
        files::check_lengths(&tree)?;
        if let Some(battle) = BattleScenario::from_configuration(&tree) {
            return Ok(Self::new(Scenario::Battle(Box::new(battle?))));
        }
        let Value::Object(mut table) = tree else {
            return Err(Problem::new("is not a scenario: it has no keys"));
        };
        let version = checked_version(take(&mut table, "version")?)?;
        let kind: Kind =
            take(&mut table, "kind")?.ok_or_else(|| Problem::new("the key \"kind\" is missing"))?;
        // It is for editors.
        table.shift_remove("$schema");
        let view: Option<String> = take(&mut table, "view")?;
        let title = take(&mut table, "title")?.unwrap_or_default();
        let expect = take(&mut table, "expect")?.unwrap_or_default();
        if version < FORMAT_VERSION {
            upgrade::scenario(kind, &mut table)?;
        }
        if kind.has_40k_units() {
            short_keys::spell_out(&mut table)?;
        }
        let mut document = Self {
            title,
            expect,
            ..Self::new(kind.read(&Value::Object(table))?)
        };
        if let Some(view) = view {
            document.choose_view(&view)?;
        }
        Ok(document)
    }

    /// Switches to the view with this key.
    pub fn choose_view(&mut self, key: &str) -> Outcome<()> {
        let views = self.scenario.kind().views();
        self.view = *names::find("view", key, &views, |view| view.key())
            .map_err(|cause| Problem::at("view", cause))?;
        Ok(())
    }

    /// Goes to the default view if an edit has left the chosen one with nothing to show.
    pub fn keep_view_valid(&mut self) {
        if !self.scenario.views().contains(&self.view) {
            self.view = self.scenario.default_view();
        }
    }

    /// Computes the chosen view, from nothing kept.
    pub fn run(&self, work: &Work) -> Outcome<Report> {
        self.scenario.run(self.view, &Caches::default(), work)
    }

    /// The stamps of the files that it refers to, for telling when a result is out of date.
    pub fn stamps(&mut self) -> Vec<files::Stamp> {
        self.scenario
            .paths()
            .into_iter()
            .map(|path| files::Stamp::of(path))
            .collect()
    }

    /// The same, with each of its paths changed.
    pub(super) fn with_paths(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        let mut document = self.clone();
        for path in document.scenario.paths() {
            *path = change(path);
        }
        document
    }

    /// The same for other people: it names its files, and not where they are.
    pub fn to_share(&self) -> Self {
        self.with_paths(portable::shared)
    }

    /// A document that was shared, with the player's own files in place of those that it only names.
    pub fn with_files_among(&self, own: &[PathBuf]) -> Self {
        self.with_paths(|path| {
            let is_named = |own: &&PathBuf| Path::new(&names::of_file(own)) == path;
            let found = own.iter().find(is_named);
            found.map_or(path, PathBuf::as_path).to_owned()
        })
    }

    /// The whole document packed into one line, which a chat does not mangle.
    pub fn to_line(&self) -> Outcome<String> {
        one_line::pack(&self.to_share().to_tree()?.to_string())
    }

    /// The text of the file.
    pub fn to_text(&self, syntax: Syntax) -> Outcome<String> {
        let tree = self.to_tree()?;
        match syntax {
            Syntax::Json => Ok(format!("{tree:#}\n")),
            Syntax::Toml => toml::to_string(&tree)
                .map_err(|error| Problem::new(format!("{error}; save it as .json"))),
            Syntax::Yaml => Err(Problem::new("scenarios are saved as .toml or .json")),
        }
    }

    fn to_tree(&self) -> Outcome<Value> {
        let kind = self.scenario.kind();
        let mut tree = json!({ "version": FORMAT_VERSION, "kind": kind });
        if !self.title.is_empty() {
            tree["title"] = self.title.as_str().into();
        }
        if self.view != self.scenario.default_view() {
            tree["view"] = self.view.key().into();
        }
        if let Value::Object(keys) = serde_json::to_value(&self.scenario).map_err(Problem::new)? {
            for (key, value) in keys {
                tree[key] = value;
            }
        }
        if !self.expect.is_empty() {
            tree["expect"] = self.expect.clone().into();
        }
        Ok(tree)
    }
}

fn checked_version(version: Option<u32>) -> Outcome<u32> {
    match version {
        Some(known @ 1..=FORMAT_VERSION) => Ok(known),
        Some(0) => Err(Problem::at("version", "format versions start at 1")),
        Some(newer) => {
            let cause = format!(
                "this is format version {newer}, from a newer Wargauge; this one reads up to {FORMAT_VERSION}"
            );
            Err(Problem::at("version", cause))
        }
        None => Err(Problem::new(format!(
            "the key \"version\" is missing: a scenario starts with `version = {FORMAT_VERSION}`"
        ))),
    }
}

/// Whether a text is a scenario of a format version that this release cannot read.
pub(crate) fn is_newer(text: &str) -> bool {
    let Ok(Value::Object(mut table)) = files::parse(text) else {
        return false;
    };
    take::<u32>(&mut table, "version").is_ok_and(|version| version > Some(FORMAT_VERSION))
}
