//! A scenario file: the keys that all kinds share, around the scenario itself.

use crate::base::work::Work;
use crate::base::{Outcome, Problem, names};
use crate::files::{self, Syntax};
use crate::phase::BattleScenario;
use crate::report::Report;
use crate::scenario::origin::Origin;
use crate::scenario::{Kind, Scenario, View};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::path::Path;

/// The format version that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;
/// The largest scenario file, in megabytes.
pub const LIMIT_MB: u64 = 8;

/// A whole scenario file.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// What the scenario is about, or nothing.
    pub title: String,
    /// The view to show.
    pub view: View,
    /// The question.
    pub scenario: Scenario,
    /// Known answers, which make the file a fixture. See [`expect`](crate::scenario::expect).
    pub expect: Map<String, Value>,
}

impl Document {
    /// An untitled document on its default view.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            title: String::new(),
            view: scenario.kind().views()[0],
            scenario,
            expect: Map::new(),
        }
    }

    /// Reads a file.
    pub fn open(path: &Path) -> Outcome<Self> {
        Origin::open(path).map(|(document, _)| document)
    }

    /// Reads a text in any syntax.
    pub fn parse(text: &str) -> Outcome<Self> {
        Self::from_tree(files::parse(text)?).map_err(|problem| with_line(problem, text))
    }

    fn from_tree(tree: Value) -> Outcome<Self> {
        if let Some(battle) = BattleScenario::from_configuration(&tree) {
            return Ok(Self::new(Scenario::Battle(Box::new(battle?))));
        }
        let Value::Object(mut table) = tree else {
            return Err(Problem::new("is not a scenario: it has no keys"));
        };
        match take::<u32>(&mut table, "version")? {
            Some(FORMAT_VERSION) => {}
            Some(0) => return Err(Problem::at("version", "format versions start at 1")),
            Some(newer) => {
                let cause = format!(
                    "this is format version {newer}, from a newer Wargauge; this one reads up to {FORMAT_VERSION}"
                );
                return Err(Problem::at("version", cause));
            }
            None => {
                return Err(Problem::new(
                    "the key \"version\" is missing: a scenario starts with `version = 1`",
                ));
            }
        }
        let kind: Kind =
            take(&mut table, "kind")?.ok_or_else(|| Problem::new("the key \"kind\" is missing"))?;
        // It is for editors.
        table.shift_remove("$schema");
        let view: Option<String> = take(&mut table, "view")?;
        let title = take(&mut table, "title")?.unwrap_or_default();
        let expect = take(&mut table, "expect")?.unwrap_or_default();
        let mut document = Self {
            title,
            expect,
            ..Self::new(kind.read(&Value::Object(table))?)
        };
        view.map_or(Ok(()), |view| document.choose_view(&view))?;
        Ok(document)
    }

    /// Switches to the view with this key.
    pub fn choose_view(&mut self, key: &str) -> Outcome<()> {
        let view = names::find("view", key, self.scenario.kind().views(), |view| view.key);
        self.view = *view.map_err(|cause| Problem::at("view", cause))?;
        Ok(())
    }

    /// Computes the chosen view.
    pub fn run(&self, work: &Work) -> Outcome<Report> {
        self.scenario.run(self.view, work)
    }

    /// The text of the file.
    pub fn to_text(&self, syntax: Syntax) -> Outcome<String> {
        let kind = self.scenario.kind();
        let mut tree = json!({ "version": FORMAT_VERSION, "kind": kind });
        if !self.title.is_empty() {
            tree["title"] = self.title.as_str().into();
        }
        if self.view != kind.views()[0] {
            tree["view"] = self.view.key.into();
        }
        if let Value::Object(keys) = serde_json::to_value(&self.scenario).map_err(Problem::new)? {
            keys.into_iter().for_each(|(key, value)| tree[key] = value);
        }
        if !self.expect.is_empty() {
            tree["expect"] = self.expect.clone().into();
        }
        match syntax {
            Syntax::Json => Ok(format!("{tree:#}\n")),
            Syntax::Toml => toml::to_string(&tree)
                .map_err(|error| Problem::new(format!("{error}; save it as .json"))),
            Syntax::Yaml => Err(Problem::new("scenarios are saved as .toml or .json")),
        }
    }
}

/// Whether a text is a scenario of a format version that this release cannot read.
pub(crate) fn is_newer(text: &str) -> bool {
    let Ok(Value::Object(mut table)) = files::parse(text) else {
        return false;
    };
    take::<u32>(&mut table, "version").is_ok_and(|version| version > Some(FORMAT_VERSION))
}

/// Names the file that a failed scenario came from, and the line of the key at fault.
pub fn locate(problem: Problem, path: &Path) -> Problem {
    let text = path
        .is_file()
        .then(|| files::read_text(path, LIMIT_MB).ok())
        .flatten();
    with_line(problem, &text.unwrap_or_default()).in_file(path)
}

fn with_line(mut problem: Problem, text: &str) -> Problem {
    if problem.line.is_none() && problem.file.is_none() {
        problem.line = files::line_of(text, &problem.place);
    }
    problem
}

fn take<T: DeserializeOwned>(table: &mut Map<String, Value>, key: &str) -> Outcome<Option<T>> {
    let written: Vec<String> = table
        .keys()
        .filter(|written| names::same(written, key))
        .cloned()
        .collect();
    if written.len() > 1 {
        return Err(Problem::at(key, "is given twice"));
    }
    let value = written
        .first()
        .and_then(|written| table.shift_remove(written));
    value
        .map(|value| files::from_tree(&value).map_err(|problem| problem.inside(key)))
        .transpose()
}
