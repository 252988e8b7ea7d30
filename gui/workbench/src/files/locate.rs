//! Finds the line of a file on which a problem's key stands.

use super::disk::read_text;
use super::pasted::tidied;
use super::syntax::{SCENARIO_LIMIT_MB, line_at};
use crate::base::{Problem, names};
use std::path::Path;
use toml::de::{DeTable, DeValue};

/// Names the file that a problem came from, and the line of the key at fault.
pub fn locate(problem: Problem, path: &Path) -> Problem {
    // A pipe cannot be read a second time.
    let text = if path.is_file() {
        read_text(path, SCENARIO_LIMIT_MB).unwrap_or_default()
    } else {
        String::new()
    };
    with_line(problem, &text).in_file(path)
}

/// Names the line of the key at fault, unless the problem already has a line or a file.
pub(crate) fn with_line(mut problem: Problem, text: &str) -> Problem {
    if problem.line.is_none() && problem.file.is_none() {
        problem.line =
            line_of(text, &problem.place).or_else(|| line_of(&tidied(text), &problem.place));
    }
    problem
}

/// The line of a TOML text on which a place such as `weapons[0].attacks` stands, or its nearest parent.
fn line_of(text: &str, place: &str) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let mut value = &root;
    let mut start = None;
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
        value = child.get_ref();
        start = Some(child.span().start);
    }
    start.map(|start| line_at(text, start))
}
