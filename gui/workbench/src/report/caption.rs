//! What a result is about, for when it is seen apart from its form.

use super::{Cell, Report, Table, format, printable};
use crate::base::names;
use itertools::Itertools;

const MOST_NAMED: usize = 8;
const MOST_WARNINGS: usize = 3;
const ROWS_IN_A_SUMMARY: usize = 5;
const COLUMNS_IN_A_SUMMARY: usize = 5;
/// Under the 2,000 characters of a chat's message, with room for a remark.
const LONGEST_SUMMARY: usize = 1800;
const LONGEST_LINE: usize = 400;

/// The question that a report answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// Who is against whom.
    pub subject: String,
    /// The game, its rules and the situation, each without a full stop.
    pub facts: Vec<String>,
    /// Whether the plots make no sense without the first table.
    pub needs_table: bool,
}

impl Caption {
    /// A caption with its first fact.
    pub(crate) fn new(subject: impl Into<String>, game: impl Into<String>) -> Self {
        Self {
            subject: subject.into(),
            facts: vec![game.into()],
            needs_table: false,
        }
    }

    /// Adds a fact, unless it is empty.
    pub(crate) fn add(&mut self, fact: impl Into<String>) {
        self.facts
            .extend(Some(fact.into()).filter(|fact| !fact.is_empty()));
    }

    /// Adds `title: a, b and c`, unless there is nothing to list.
    pub(crate) fn list(&mut self, title: &str, items: impl IntoIterator<Item = impl Into<String>>) {
        let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
        if items.len() > MOST_NAMED + 1 {
            let others = items.split_off(MOST_NAMED);
            items.push(format!("{} more", others.len()));
        }
        if !items.is_empty() {
            self.add(format!("{title}: {}", names::listed(&items)));
        }
    }

    /// The facts as one paragraph.
    pub fn paragraph(&self) -> String {
        self.facts.iter().map(|fact| format!("{fact}.")).join(" ")
    }
}

impl Report {
    /// The first few warnings, and a count of the rest.
    pub(super) fn main_warnings(&self) -> Vec<String> {
        let (first, rest) = (self.warnings).split_at(self.warnings.len().min(MOST_WARNINGS));
        let count = (!rest.is_empty())
            .then(|| format!("And {}.", format::plural(rest.len(), "more warning")));
        first.iter().cloned().chain(count).collect()
    }

    /// A few lines for a chat: the question, the answer, what it leaves out and how it was found.
    pub fn summary(&self) -> String {
        let mut main = vec![
            self.caption.subject.clone(),
            self.verdict.clone(),
            self.caption.paragraph(),
        ];
        let mut ending = self.main_warnings();
        ending.push(format!("{} (Wargauge)", self.method));
        let short =
            |line: &String| for_a_chat(&format::shortened(printable(line).trim(), LONGEST_LINE));
        let length = |lines: &[String]| -> usize {
            let counts = lines.iter().map(|line| short(line).chars().count() + 1);
            counts.sum()
        };
        let rows = self.tables.first().map(top_rows).unwrap_or_default();
        for extra in [self.notes.clone(), rows] {
            if length(&main) + length(&extra) + length(&ending) <= LONGEST_SUMMARY {
                main.extend(extra);
            }
        }
        let lines = main.iter().chain(&ending).map(short);
        let text = lines.filter(|line| !line.is_empty()).join("\n");
        format::shortened(&text, LONGEST_SUMMARY)
    }
}

/// A line that a chat shows as it is: no name in it becomes a mention, a link or Markdown.
fn for_a_chat(line: &str) -> String {
    const NO_WIDTH: char = '\u{200b}';
    let mut text = String::new();
    if line.starts_with(['#', '>', '/']) || line.starts_with("-#") {
        text.push(NO_WIDTH);
    }
    for (index, letter) in line.char_indices() {
        let rest = &line[index + letter.len_utf8()..];
        if ['\\', '*', '_', '~', '`', '|', '[', ']'].contains(&letter) {
            text.push('\\');
        }
        text.push(letter);
        // `<0.1%` is a chance, and `<#1>` a channel.
        let starts_tag = letter == '<' && !rest.starts_with(|next: char| next.is_ascii_digit());
        let starts_address = letter == ':' && rest.starts_with("//");
        if letter == '@' || starts_tag || starts_address {
            text.push(NO_WIDTH);
        }
    }
    text
}

/// Columns do not line up in a chat's font, so each value has its heading beside it.
fn top_rows(table: &Table) -> Vec<String> {
    let line = |row: &Vec<Cell>| {
        let cells = table.columns.iter().zip(row).take(COLUMNS_IN_A_SUMMARY);
        let mut named = cells
            .map(|(heading, cell)| (heading, cell.shown()))
            .filter(|(_, value)| !value.is_empty())
            .map(|(heading, value)| format!("{heading}: {value}"));
        format!("- {}", named.join("; "))
    };
    let mut lines = vec![table.title.clone()];
    lines.extend(table.rows.iter().take(ROWS_IN_A_SUMMARY).map(line));
    if let rest @ 1.. = table.rows.len().saturating_sub(ROWS_IN_A_SUMMARY) {
        lines.push(format!("- and {} more", format::count(rest as i64)));
    }
    lines
}
