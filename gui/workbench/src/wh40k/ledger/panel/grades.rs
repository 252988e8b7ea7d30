//! Reads a panel: a CSV with `army`, `unit` and a column of grades for each reviewer.

use crate::base::{Outcome, Problem, names};
use crate::files;
use csv::StringRecord;
use std::path::Path;

const LIMIT_MB: u64 = 2;
const MOST_ROWS: usize = 10_000;
const MOST_REVIEWERS: usize = 50;
/// The folded titles, in the singular, of columns that hold no grades.
const REMARKS: [&str; 9] = [
    "", "note", "comment", "remark", "point", "pt", "cost", "role", "id",
];
/// The folded titles of columns in which 1 is likely to be the best.
const RANKS: [&str; 4] = ["rank", "ranking", "place", "position"];
/// The folded forms of a missing grade.
const BLANKS: [&str; 4] = ["", "na", "null", "none"];
/// From the worst.
const TIERS: [&str; 8] = ["F", "E", "D", "C", "B", "A", "S", "SS"];

pub(super) struct Panel {
    pub(super) rows: Vec<GradedUnit>,
    /// What may not have been read as it was meant.
    pub(super) doubts: Vec<String>,
}

pub(super) struct GradedUnit {
    pub(super) army: String,
    pub(super) unit: String,
    /// By reviewer. More is better.
    pub(super) grades: Vec<Option<f64>>,
    pub(super) line: usize,
}

pub(super) fn read(path: &Path) -> Outcome<Panel> {
    parse(&files::read_text(path, LIMIT_MB)?).map_err(|problem| problem.in_file(path))
}

fn parse(text: &str) -> Outcome<Panel> {
    let Some((mut columns, _, records)) = files::sheet(text, Columns::find) else {
        return Err(Problem::new(
            "has no header row with the columns army and unit",
        ));
    };
    if !(1..=MOST_REVIEWERS).contains(&columns.reviewers.len()) {
        return Err(Problem::new(format!(
            "needs from 1 to {MOST_REVIEWERS} columns of grades beside army and unit"
        )));
    }
    let mut rows = Vec::new();
    let mut army = String::new();
    for record in records {
        let (line, record) = record?;
        let cell = |column: usize| record.get(column).unwrap_or_default();
        // A spreadsheet often names the army only on its first row.
        if !cell(columns.army).is_empty() {
            army = cell(columns.army).to_owned();
        }
        let mut grades = Vec::new();
        for reviewer in &mut columns.reviewers {
            let grade = reviewer.read(cell(reviewer.column));
            grades.push(grade.map_err(|cause| Problem::new(cause).on_line(line))?);
        }
        rows.push(GradedUnit {
            army: army.clone(),
            unit: cell(columns.unit).to_owned(),
            grades,
            line,
        });
        if rows.len() > MOST_ROWS {
            return Err(Problem::new(format!(
                "has more than the limit of {MOST_ROWS} rows"
            )));
        }
    }
    Ok(Panel {
        rows,
        doubts: columns
            .reviewers
            .iter()
            .filter_map(Reviewer::doubt)
            .collect(),
    })
}

struct Columns {
    army: usize,
    unit: usize,
    reviewers: Vec<Reviewer>,
}

impl Columns {
    /// The columns of a row, if it is the header.
    fn find(header: &StringRecord) -> Option<Self> {
        let titled = |titles: [&str; 2]| {
            header
                .iter()
                .position(|cell| titles.contains(&names::fold(cell).as_str()))
        };
        let army = titled(["army", "faction"])?;
        let unit = titled(["unit", "datasheet"])?;
        let mut reviewers = Vec::new();
        for (column, title) in header.iter().enumerate() {
            let is_remark = REMARKS.contains(&names::fold(title).trim_end_matches('s'));
            if column != army && column != unit && !is_remark {
                reviewers.push(Reviewer {
                    column,
                    title: title.to_owned(),
                    notation: None,
                });
            }
        }
        Some(Self {
            army,
            unit,
            reviewers,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Tier,
    Number,
}

struct Reviewer {
    column: usize,
    title: String,
    /// That of the column's first grade.
    notation: Option<Notation>,
}

impl Reviewer {
    fn read(&mut self, cell: &str) -> Result<Option<f64>, String> {
        if BLANKS.contains(&names::fold(cell).as_str()) {
            return Ok(None);
        }
        let plain = cell
            .to_uppercase()
            .replace(['−', '–'], "-")
            .replace("TIER", "")
            .replace(char::is_whitespace, "");
        let (grade, notation) = match (tier(&plain), number(&plain)) {
            (Some(grade), _) => (grade, Notation::Tier),
            (None, Some(grade)) => (grade, Notation::Number),
            (None, None) => {
                return Err(format!(
                    "\"{cell}\" in the column {} is no grade; use a number, or a tier such as S, A+ or B",
                    self.title
                ));
            }
        };
        if *self.notation.get_or_insert(notation) != notation {
            return Err(format!("the column {} mixes tiers and numbers", self.title));
        }
        Ok(Some(grade))
    }

    fn doubt(&self) -> Option<String> {
        let is_rank = RANKS.contains(&names::fold(&self.title).as_str());
        if !is_rank || self.notation != Some(Notation::Number) {
            return None;
        }
        Some(format!(
            "In the column {}, a higher number counts as better. If 1 is the best, negate it.",
            self.title
        ))
    }
}

/// A tier such as `A+`, where each sign is a fifth of a tier.
fn tier(text: &str) -> Option<f64> {
    let letters = text.trim_end_matches(['+', '-']);
    let tier = TIERS.iter().position(|tier| *tier == letters)?;
    let signs = text.matches('+').count() as f64 - text.matches('-').count() as f64;
    Some(tier as f64 + 0.2 * signs)
}

fn number(text: &str) -> Option<f64> {
    files::from_tree(&text.replace(',', ".").into()).ok()
}
