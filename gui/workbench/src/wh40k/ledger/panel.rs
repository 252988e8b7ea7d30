//! Reads a panel: a CSV of outside opinion, with `army`, `unit` and a column of grades for each reviewer.

use crate::base::{Outcome, Problem, names};
use crate::files;
use std::path::Path;

const LIMIT_MB: u64 = 2;
const MOST_ROWS: usize = 10_000;
const MOST_REVIEWERS: usize = 50;

/// One unit's grades, by reviewer. More is better.
pub(super) struct Graded {
    pub(super) army: String,
    pub(super) unit: String,
    pub(super) grades: Vec<Option<f64>>,
    pub(super) line: usize,
}

pub(super) fn read(path: &Path) -> Outcome<Vec<Graded>> {
    parse(&files::read_text(path, LIMIT_MB)?).map_err(|problem| problem.in_file(path))
}

fn parse(text: &str) -> Outcome<Vec<Graded>> {
    let column = |record: &csv::StringRecord, titles: [&str; 2]| {
        record
            .iter()
            .position(|cell| titles.iter().any(|title| names::same(cell, title)))
    };
    let columns = |record: &_| {
        Some([
            column(record, ["army", "faction"])?,
            column(record, ["unit", "datasheet"])?,
        ])
    };
    let (names, header, records) = files::sheet(text, columns)
        .ok_or_else(|| Problem::new("has no header row with the columns army and unit"))?;
    rows(names, &header, records)
}

fn rows(
    [army, unit]: [usize; 2],
    header: &csv::StringRecord,
    records: impl Iterator<Item = files::Row>,
) -> Outcome<Vec<Graded>> {
    let is_remark = |title: &str| {
        let title = names::fold(title);
        [
            "", "note", "comment", "remark", "point", "pt", "cost", "role", "id",
        ]
        .contains(&title.trim_end_matches('s'))
    };
    let reviewers: Vec<usize> = (0..header.len())
        .filter(|&column| column != army && column != unit && !is_remark(&header[column]))
        .collect();
    if !(1..=MOST_REVIEWERS).contains(&reviewers.len()) {
        return Err(Problem::new(format!(
            "needs from 1 to {MOST_REVIEWERS} columns of grades beside army and unit"
        )));
    }
    let (mut graded, mut is_tiered): (Vec<Graded>, _) = (Vec::new(), vec![None; header.len()]);
    for record in records {
        let (line, record) = record?;
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let fault = |cause: String| Problem::new(cause).on_line(line);
        // A spreadsheet often names the army only on its first row.
        let its_army = Some(cell(army))
            .filter(|name| !name.is_empty())
            .or(graded.last().map(|above| above.army.as_str()))
            .unwrap_or_default()
            .to_owned();
        let mut read = |column: usize| match grade(cell(column)) {
            _ if ["", "na", "null", "none"].contains(&names::fold(cell(column)).as_str()) => {
                Ok(None)
            }
            Some((_, is_tier)) if *is_tiered[column].get_or_insert(is_tier) != is_tier => {
                Err(fault(format!(
                    "the column {} mixes tiers and numbers",
                    &header[column]
                )))
            }
            Some((grade, _)) => Ok(Some(grade)),
            None => Err(fault(format!(
                "\"{}\" in the column {} is no grade; use a number, or a tier such as S, A+ or B",
                cell(column),
                &header[column]
            ))),
        };
        graded.push(Graded {
            grades: reviewers
                .iter()
                .map(|&column| read(column))
                .collect::<Outcome<_>>()?,
            army: its_army,
            unit: cell(unit).to_owned(),
            line,
        });
        if graded.len() > MOST_ROWS {
            return Err(Problem::new(format!(
                "has more than the limit of {MOST_ROWS} rows"
            )));
        }
    }
    Ok(graded)
}

/// A grade, and whether it was written as a tier.
fn grade(text: &str) -> Option<(f64, bool)> {
    let text: String = text
        .to_uppercase()
        .replace(['−', '–'], "-")
        .replace("TIER", "")
        .split_whitespace()
        .collect();
    let (letters, signs) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    if let Some(tier) = ["F", "E", "D", "C", "B", "A", "S", "SS"]
        .iter()
        .position(|tier| *tier == letters)
        .filter(|_| signs.chars().all(|sign| "+-".contains(sign)))
    {
        return Some((
            tier as f64
                + 0.2 * (signs.matches('+').count() as f64 - signs.matches('-').count() as f64),
            true,
        ));
    }
    let (digits, scale) = text
        .strip_suffix('%')
        .map_or((text.as_str(), 1.0), |digits| (digits, 100.0));
    digits
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .map(|number| (number / scale, false))
}
