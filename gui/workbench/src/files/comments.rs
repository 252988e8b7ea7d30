//! Carries the comments of a TOML file into the text that takes its place.
//!
//! A comment belongs to the key on its line, or else to the next one. It follows that key whether
//! the table is written inline or under a heading, and a named unit wherever it moves in its list.

use super::pasted::tidied;
use super::syntax::Syntax;
use crate::base::names;
use std::collections::HashMap;
use std::ops::Range;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// `new` with every comment of `old`. One whose key is gone stands above the next key.
pub(crate) fn with_comments_of(old: &str, new: String) -> String {
    let is_toml = |text: &str| Syntax::of_text(text) == Syntax::Toml;
    if !old.contains('#') || !is_toml(&new) {
        return new;
    }
    let tidy = tidied(old);
    let old = Layout::of(old).or_else(|| Layout::of(&tidy));
    match (old, Layout::of(&new)) {
        (Some(old), Some(layout)) => layout.written_with(&old.comments_for(&layout)),
        _ => new,
    }
}

/// A line, which goes on to the end of any text of several lines that starts in it.
#[derive(Default)]
struct Line {
    span: Range<usize>,
    comment: Option<Range<usize>>,
    /// The key or the item of a list that the line starts.
    path: Option<KeyPath>,
}

/// The path to a key, such as `weapons[0].attacks`, in two spellings.
#[derive(Clone, Default)]
struct KeyPath {
    by_name: String,
    by_index: String,
}

struct Layout<'t> {
    text: &'t str,
    lines: Vec<Line>,
    /// The line of every path, under each of its spellings.
    lines_by_path: HashMap<String, usize>,
}

/// The comments for one line of the new text.
#[derive(Clone, Default)]
struct Comments<'t> {
    above: Vec<&'t str>,
    beside: Option<&'t str>,
}

impl<'t> Layout<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
        let mut layout = Self {
            text,
            lines: Vec::new(),
            lines_by_path: HashMap::new(),
        };
        let mut line = Line::default();
        for token in Source::new(text).lex() {
            let span = token.span().start()..token.span().end();
            if token.kind() == TokenKind::Comment {
                line.comment = Some(span);
            } else if matches!(token.kind(), TokenKind::Newline | TokenKind::Eof) {
                line.span.end = span.start;
                layout.lines.push(std::mem::take(&mut line));
                line.span.start = span.end;
            }
        }
        layout.note_paths_in(&root, &KeyPath::default());
        Some(layout)
    }

    fn note_paths_in(&mut self, value: &DeValue<'_>, parent: &KeyPath) {
        if let DeValue::Table(table) = value {
            for (key, child) in table {
                let step = names::fold(key.get_ref());
                let path = parent.then(&step, &step);
                self.note(&path, key.span().start);
                self.note_paths_in(child.get_ref(), &path);
            }
        } else if let DeValue::Array(items) = value {
            let mut copies: HashMap<&str, usize> = HashMap::new();
            for (index, item) in items.iter().enumerate() {
                let name = name_of(item.get_ref()).unwrap_or_default();
                let copy = copies.entry(name).or_default();
                let path = parent.then(&format!("{name}#{copy}"), &index.to_string());
                *copy += 1;
                self.note(&path, item.span().start);
                self.note_paths_in(item.get_ref(), &path);
            }
        }
    }

    fn note(&mut self, path: &KeyPath, offset: usize) {
        let index = self.lines.partition_point(|line| line.span.end < offset);
        let Some(line) = self.lines.get_mut(index) else {
            return;
        };
        // A heading is about its last key, and any other line about its first.
        let is_heading = self.text[line.span.clone()].trim_start().starts_with('[');
        if line.path.is_none() || is_heading {
            line.path = Some(path.clone());
        }
        self.lines_by_path.insert(path.by_name.clone(), index);
        self.lines_by_path.insert(path.by_index.clone(), index);
    }

    fn line_of(&self, path: &KeyPath) -> Option<usize> {
        let by_name = self.lines_by_path.get(&path.by_name);
        by_name.or(self.lines_by_path.get(&path.by_index)).copied()
    }

    /// Its comments, sorted by the line of `new` that they belong to. The last entry is for the end of the file.
    fn comments_for(&self, new: &Layout<'_>) -> Vec<Comments<'t>> {
        let mut all = vec![Comments::default(); new.lines.len()];
        let mut waiting = Vec::new();
        let mut is_at_top = true;
        for line in &self.lines {
            let comment = line.comment.clone().map(|span| self.text[span].trim_end());
            if line.path.is_some() && std::mem::take(&mut is_at_top) {
                all[0].above.append(&mut waiting);
            }
            let Some(index) = line.path.as_ref().and_then(|path| new.line_of(path)) else {
                waiting.extend(comment);
                continue;
            };
            let comments = &mut all[index];
            comments.above.append(&mut waiting);
            match comments.beside {
                None => comments.beside = comment,
                Some(_) => comments.above.extend(comment),
            }
        }
        if let Some(last) = all.last_mut() {
            last.above.append(&mut waiting);
        }
        all
    }

    fn written_with(&self, all: &[Comments<'_>]) -> String {
        let mut lines = Vec::new();
        for (line, comments) in self.lines.iter().zip(all) {
            lines.extend(comments.above.iter().map(|&comment| comment.to_owned()));
            let text = &self.text[line.span.clone()];
            lines.push(match comments.beside {
                Some(comment) => format!("{text} {comment}"),
                None => text.to_owned(),
            });
        }
        lines.join("\n")
    }
}

impl KeyPath {
    fn then(&self, by_name: &str, by_index: &str) -> Self {
        Self {
            by_name: format!("{}.{by_name}", self.by_name),
            by_index: format!("{}.{by_index}", self.by_index),
        }
    }
}

/// The name of an item of a list, or of the unit in it.
fn name_of<'v>(item: &'v DeValue<'_>) -> Option<&'v str> {
    let holder = item.get("unit").map_or(item, |unit| unit.get_ref());
    holder.get("name")?.get_ref().as_str()
}
