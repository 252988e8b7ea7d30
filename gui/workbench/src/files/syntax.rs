//! TOML, JSON and YAML, all read into one tree.

use super::pasted;
use super::paths::extension;
use super::tree::Tree;
use crate::base::{Outcome, Problem};
use serde_json::Value;
use std::path::Path;

/// The format version of the files that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 2;

/// The largest scenario file, in megabytes.
pub const SCENARIO_LIMIT_MB: u64 = 8;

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
        match extension(path).as_str() {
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
        let first = first.unwrap_or_default();
        let first_sign = first
            .chars()
            .find(|letter| [':', '=', '[', '"'].contains(letter));
        if first.starts_with('{') {
            Self::Json
        } else if first.starts_with("---") || first_sign == Some(':') {
            Self::Yaml
        } else {
            Self::Toml
        }
    }
}

/// The parsers take hundreds of bytes for each value, so the size of a file does not bound their memory.
fn check_size(text: &str) -> Outcome<()> {
    if text.bytes().filter(|byte| b"\n,.[{".contains(byte)).count() > MOST_SEPARATORS {
        return Err(Problem::new(format!(
            "is over the limit of {MOST_SEPARATORS} lines, commas, dots and opening brackets"
        )));
    }
    Ok(())
}

/// Parses a text in any [`Syntax`], even as a chat or a web page has left it. The parsers refuse deep nesting themselves.
pub fn parse(text: &str) -> Outcome<Value> {
    check_size(text)?;
    // A text that reads as it stands is left alone. Words around a fence can pass for YAML.
    let is_chat = pasted::has_fence(text) && Syntax::of_text(text) == Syntax::Yaml;
    match parse_as_it_stands(text) {
        Ok(tree) if !is_chat || tree.get("kind").is_some() => Ok(tree),
        _ => parse_as_it_stands(&pasted::tidied(text)),
    }
}

fn parse_as_it_stands(text: &str) -> Outcome<Value> {
    let tree: Tree = match Syntax::of_text(text) {
        Syntax::Json => serde_json::from_str(text)
            .map_err(|error| Problem::new(format!("not valid JSON: {error}")))?,
        Syntax::Yaml => serde_saphyr::from_str(text)
            .map_err(|error| Problem::new(format!("not valid YAML: {error}")))?,
        Syntax::Toml => toml::from_str(text).map_err(|error| toml_problem(&error, text))?,
    };
    Ok(tree.0)
}

/// The line, from 1, on which a byte of a text stands.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    before.filter(|&byte| byte == b'\n').count() + 1
}

fn toml_problem(error: &toml::de::Error, text: &str) -> Problem {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let whole_line = text.lines().nth(line - 1).unwrap_or_default();
    let shown: String = whole_line.trim().chars().take(60).collect();
    Problem::new(format!(
        "not valid TOML: {} (in `{shown}`)",
        error.message().trim()
    ))
    .on_line(line)
}
