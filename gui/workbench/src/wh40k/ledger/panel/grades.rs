//! Reads a panel: a CSV with `army`, `unit` and a column of grades for each reviewer.

use crate::base::{Outcome, Problem, names};
use crate::files;
use csv::StringRecord;
use itertools::Itertools;
use std::path::Path;

const LIMIT_MB: u64 = 2;
const MOST_ROWS: usize = 10_000;
const MOST_REVIEWERS: usize = 50;
/// The folded titles, in the singular, of columns that hold no grades.
const REMARKS: [&str; 9] = [
    "", "note", "comment", "remark", "point", "pt", "cost", "role", "id",
];
/// The words, in the singular, that mark a column in which 1 is the best.
const RANKS: [&str; 16] = [
    "rank",
    "ranking",
    "ranked",
    "rnk",
    "place",
    "placed",
    "placing",
    "placement",
    "position",
    "pos",
    "standing",
    "order",
    "finish",
    "seed",
    "rang",
    "platz",
];
/// The words that say that more is better all the same, as in `percentile rank`.
const SCORES: [&str; 6] = ["percentile", "percent", "pct", "score", "point", "rate"];
/// What stands before a number that is a place, as in `#3`, or `T3` and `=3` for a tie.
const PLACE_MARKS: [&str; 6] = ["#", "=", "TIER", "T-", "T", "NO."];
const ORDINAL_ENDINGS: [&str; 4] = ["ST", "ND", "RD", "TH"];
/// The folded forms of a missing grade.
const BLANKS: [&str; 4] = ["", "na", "null", "none"];
/// From the worst.
const TIERS: [&str; 8] = ["F", "E", "D", "C", "B", "A", "S", "SS"];

pub(crate) struct Panel {
    pub(crate) rows: Vec<GradedUnit>,
    /// What may not have been read as it was meant.
    pub(crate) doubts: Vec<String>,
}

pub(crate) struct GradedUnit {
    pub(crate) army: String,
    pub(crate) unit: String,
    /// By reviewer. More is better.
    pub(crate) grades: Vec<Option<f64>>,
    pub(crate) line: usize,
}

pub(crate) fn read(path: &Path) -> Outcome<Panel> {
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
    let reviewers = columns.reviewers.iter().enumerate();
    let doubts = reviewers
        .filter_map(|(index, reviewer)| {
            reviewer.doubt(rows.iter().filter_map(|row| row.grades[index]))
        })
        .collect();
    Ok(Panel { rows, doubts })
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
                    holds_ranks: is_title_of_ranks(title),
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

/// Whether a word of a title makes it one of ranks, as in `Rank`, `Ann's ranking` or `overall_place2`.
fn is_title_of_ranks(title: &str) -> bool {
    if let Some(best) = stated_best(title) {
        return best == 1;
    }
    let mut spaced = String::new();
    for (letter, next) in title.chars().chain([' ']).tuple_windows() {
        spaced.push(letter);
        if letter.is_lowercase() && next.is_uppercase() {
            spaced.push(' ');
        }
    }
    let spaced = spaced.to_lowercase();
    // `Rank by points` is a rank, whatever it goes by.
    let spaced = spaced.split(" by ").next().unwrap_or_default();
    let has_any = |wanted: &[&str]| {
        let mut words = spaced.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| {
            wanted.contains(&word.strip_suffix('s').unwrap_or(word)) || wanted.contains(&word)
        })
    };
    has_any(&RANKS) && !has_any(&SCORES) && !spaced.contains('%')
}

/// The number in a title's `(1 = best)`.
fn stated_best(title: &str) -> Option<u32> {
    let folded = names::fold(title);
    let before = folded.strip_suffix("best")?.trim_end_matches("is");
    let words = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
    before[words.len()..].parse().ok()
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Tier,
    /// More is better.
    Number,
    /// 1 is the best.
    Place,
}

impl Notation {
    fn plural(self) -> &'static str {
        match self {
            Self::Tier => "tiers",
            Self::Number => "numbers",
            Self::Place => "places",
        }
    }
}

struct Reviewer {
    column: usize,
    title: String,
    /// Whether its title says that its numbers are places.
    holds_ranks: bool,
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
            .replace(char::is_whitespace, "");
        let Some((grade, notation)) = self.grade(&plain) else {
            return Err(format!(
                "\"{cell}\" in the column {} is no grade; use a number, or a tier such as S, A+ or B",
                self.title
            ));
        };
        let first = *self.notation.get_or_insert(notation);
        if first != notation {
            return Err(format!(
                "the column {} mixes {} and {}",
                self.title,
                first.plural(),
                notation.plural()
            ));
        }
        Ok(Some(grade))
    }

    /// What a cell in capitals and without spaces is worth, where more is better.
    fn grade(&self, plain: &str) -> Option<(f64, Notation)> {
        if let Some(grade) = tier(plain) {
            return Some((grade, Notation::Tier));
        }
        let rank = match place(plain) {
            Some(rank) => rank,
            None if self.holds_ranks => number(plain.trim_end_matches(['.', '=']))?,
            None => return Some((number(plain)?, Notation::Number)),
        };
        // Ranks that have been negated, to make more better, keep their order.
        Some((-rank.abs(), Notation::Place))
    }

    /// Tier 1 is the best to some, and the worst to others. Grades that count up from 1 may be ranks.
    fn doubt(&self, grades: impl Iterator<Item = f64>) -> Option<String> {
        const FEWEST_RANKS: usize = 6;
        let grades: Vec<f64> = grades.sorted_by(f64::total_cmp).collect();
        let count_up = grades.len() >= FEWEST_RANKS
            && (1..)
                .zip(&grades)
                .all(|(rank, &grade)| grade == f64::from(rank));
        let is_in_doubt = self.notation == Some(Notation::Number)
            && stated_best(&self.title).is_none()
            && (count_up || names::fold(&self.title).contains("tier"));
        is_in_doubt.then(|| {
            format!(
                "In the column {}, a higher number counts as better. If 1 is the best, call the column rank.",
                self.title
            )
        })
    }
}

/// A tier such as `A+`, where each sign is a fifth of a tier.
fn tier(text: &str) -> Option<f64> {
    let text = text.replace("TIER", "");
    let letters = text.trim_end_matches(['+', '-']);
    let tier = TIERS.iter().position(|tier| *tier == letters)?;
    let signs = text.matches('+').count() as f64 - text.matches('-').count() as f64;
    Some(tier as f64 + 0.2 * signs)
}

/// A number that is written as a place: `1ST`, `#2`, `T3RD` or `TIER1`.
fn place(text: &str) -> Option<f64> {
    let unmarked = PLACE_MARKS.iter().find_map(|mark| text.strip_prefix(mark));
    let rest = unmarked.unwrap_or(text);
    let mut endings = ORDINAL_ENDINGS.iter();
    number(
        endings
            .find_map(|ending| rest.strip_suffix(ending))
            .or(unmarked)?,
    )
}

fn number(text: &str) -> Option<f64> {
    files::from_tree(&text.replace(',', ".").into()).ok()
}
