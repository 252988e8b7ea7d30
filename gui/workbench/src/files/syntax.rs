//! TOML, JSON and YAML, all read into one tree.

use crate::base::{Outcome, Problem, names};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;
use std::path::Path;
use toml::de::{DeTable, DeValue};

const MOST_SEPARATORS: usize = 500_000;

/// How a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The form that the app saves by default.
    Toml,
    /// For programs.
    Json,
    /// Read only.
    Yaml,
}

impl Syntax {
    /// The syntax that a file's name asks for.
    pub fn of_path(path: &Path) -> Self {
        match super::extension(path).as_str() {
            "json" => Self::Json,
            "yaml" | "yml" => Self::Yaml,
            _ => Self::Toml,
        }
    }

    /// The syntax that a text is in, going by its first line of substance.
    pub fn of_text(text: &str) -> Self {
        let first = text
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'));
        match first.unwrap_or_default() {
            line if line.starts_with('{') => Self::Json,
            line if line.starts_with("---")
                || line
                    .find([':', '=', '[', '"'])
                    .is_some_and(|at| line[at..].starts_with(':')) =>
            {
                Self::Yaml
            }
            _ => Self::Toml,
        }
    }
}

/// The parsers take hundreds of bytes for each value, so the size of a file does not bound their memory.
pub(crate) fn check_size(text: &str) -> Outcome<()> {
    if text.bytes().filter(|byte| b"\n,.[{".contains(byte)).count() > MOST_SEPARATORS {
        return Err(Problem::new(format!(
            "is over the limit of {MOST_SEPARATORS} lines, commas, dots and opening brackets"
        )));
    }
    Ok(())
}

/// Parses a text in any [`Syntax`]. The parsers refuse deep nesting themselves.
pub fn parse(text: &str) -> Outcome<Value> {
    check_size(text)?;
    let tree: Tree = match Syntax::of_text(text) {
        Syntax::Json => serde_json::from_str(text)
            .map_err(|error| Problem::new(format!("not valid JSON: {error}")))?,
        Syntax::Yaml => serde_saphyr::from_str(text)
            .map_err(|error| Problem::new(format!("not valid YAML: {error}")))?,
        Syntax::Toml => toml::from_str(text).map_err(|error| {
            let line = line_at(text, error.span().map_or(0, |span| span.start));
            let shown: String = text
                .lines()
                .nth(line - 1)
                .unwrap_or_default()
                .trim()
                .chars()
                .take(60)
                .collect();
            Problem::new(format!(
                "not valid TOML: {} (in `{shown}`)",
                error.message().trim()
            ))
            .on_line(line)
        })?,
    };
    Ok(tree.0)
}

/// The line of a TOML text on which a place such as `weapons[0].attacks` stands, or its nearest parent.
pub fn line_of(text: &str, place: &str) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut start) = (&root, None);
    for step in place.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let child = match value {
            DeValue::Table(table) => table
                .iter()
                .find(|(key, _)| names::same(key.get_ref(), step))
                .map(|(_, child)| child),
            DeValue::Array(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
            _ => None,
        };
        let Some(child) = child else { break };
        (value, start) = (child.get_ref(), Some(child.span().start));
    }
    start.map(|start| line_at(text, start))
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

/// A [`Value`] that refuses what it would otherwise swallow: repeated keys, infinities and NaN.
struct Tree(Value);

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor).map(Self)
    }
}

struct TreeVisitor;

macro_rules! visit_scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or a table")
    }

    visit_scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_str(&str)
    );

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        if value.is_finite() {
            Ok(value.into())
        } else {
            Err(E::custom("a number must be finite"))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Tree(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut table = Map::new();
        while let Some((key, Tree(value))) = access.next_entry::<String, Tree>()? {
            if table.insert(key.clone(), value).is_some() {
                return Err(de::Error::custom(format!(
                    "the key \"{key}\" is given twice"
                )));
            }
        }
        Ok(Value::Object(table))
    }
}
