//! Reads a list's text into a header and a tree for each unit. `tokens` takes the lines apart,
//! `outline` finds the units among them, and `items` nests what is under each.
//!
//! The differences between exporters are data, in `words`.

mod header;
mod items;
mod outline;
mod shorthand;
pub(super) mod tokens;
mod unfolding;
pub(super) mod words;

pub(super) use header::Header;
pub(super) use items::remarks;
pub(super) use unfolding::unfolded;

use super::listed::Listed;
use crate::base::{Outcome, Problem, names};
use outline::{Outline, Prices};
use words::{Counting, MOST_BYTES};

const MOST_LINES: usize = 5000;

pub(super) struct TextList {
    pub(super) header: Header,
    pub(super) units: Vec<Listed>,
    pub(super) counting: Counting,
    pub(super) warnings: Vec<String>,
}

pub(super) fn read(text: &str, prices: Prices<'_>) -> Outcome<TextList> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new(
            "is too long for an army list: the limit is 200,000 characters",
        ));
    }
    let lines = tokens::lines(text);
    if lines.len() > MOST_LINES {
        return Err(Problem::new(
            "is too long for an army list: the limit is 5,000 lines",
        ));
    }
    if let Some(line) = lines.iter().find(|line| has_power_level(&line.text)) {
        let cause = "has Power Levels, so it is for the 8th or 9th edition; Wargauge reads the 10th and 11th";
        return Err(Problem::new(cause).on_line(line.number));
    }
    let (struck_out, mut lines): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| line.is_struck_out());
    shorthand::spell_out(&mut lines, prices);
    let (mut header, mut units, strays) = Outline::new(&lines, prices).read();
    header.hand_out(&mut units);
    if header.edition.is_none() && words::shows_eleventh_edition(&names::fold(text)) {
        header.edition = Some(11);
    }
    let strays = strays
        .iter()
        .map(|line| not_understood(line.number, &line.written));
    let struck_out = struck_out
        .iter()
        .map(|line| format!("Line {} is struck out, so it is left out.", line.number));
    let warnings = strays.chain(struck_out).collect();
    Ok(TextList {
        header,
        units,
        counting: Counting::of(text),
        warnings,
    })
}

pub(super) fn not_understood(line: usize, text: &str) -> String {
    let start: String = text.chars().take(120).collect();
    format!("Line {line} was not understood: {start}")
}

/// Older editions price a unit as `[5 PL, 100pts]`.
fn has_power_level(text: &str) -> bool {
    text.split('[').skip(1).any(|inside| {
        tokens::plain_count(inside)
            .is_some_and(|(_, rest)| rest.starts_with("PL,") || rest.starts_with("PL]"))
    })
}
