//! Gives a list its lines back, where a form or a chat has run them together.

use super::outline::Prices;
use super::tokens;
use std::borrow::Cow;

/// The longest name of a unit, in words.
const MOST_WORDS: usize = 10;

/// The text, with each line that holds a whole list broken up.
pub(crate) fn unfolded<'t>(text: &'t str, prices: Prices<'_>) -> Cow<'t, str> {
    let is_run_together = |line: &str| {
        let mut names = pieces(line).filter(|(_, is_priced)| *is_priced).skip(1);
        names.any(|(piece, _)| start_of_unit(piece, prices).is_some())
    };
    if text.len() > super::words::MOST_BYTES || !text.lines().any(is_run_together) {
        return text.into();
    }
    let mut lines = Vec::new();
    for line in text.lines() {
        if let Some(joined) = joined_units(line, prices) {
            lines.extend(joined);
        } else if is_run_together(line) {
            pieces(line)
                .for_each(|(piece, is_priced)| add_lines(piece, is_priced, prices, &mut lines));
        } else {
            lines.push(line.to_owned());
        }
    }
    // What follows a unit's price and a colon is on that unit's line.
    lines.join("\n").replace("\n:", ":").into()
}

/// `Boss (75 pts) + Boyz (80 pts)` as the heading of an attached unit, and a line for each part.
fn joined_units(line: &str, prices: Prices<'_>) -> Option<Vec<String>> {
    let parts = tokens::split_outside_brackets(line, &['+']);
    let name_in = |part| {
        let name = tokens::counted(tokens::price(part)?.before).1;
        prices(name).map(|_| name)
    };
    let names: Vec<&str> = parts.iter().copied().map(name_in).collect::<Option<_>>()?;
    let heading = format!("{} (0 pts)", names.join(" + "));
    let parts = parts.into_iter().map(str::to_owned);
    (names.len() > 1).then(|| [heading].into_iter().chain(parts).collect())
}

/// A line, cut after each price in brackets. The last piece may have none.
fn pieces(mut line: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let end = tokens::end_of_bracketed_price(line);
        let (piece, rest) = line.split_at(end.unwrap_or(line.len()));
        line = rest;
        (!piece.is_empty()).then_some((piece, end.is_some()))
    })
}

/// Where the unit starts whose name and price end a piece.
fn start_of_unit(piece: &str, prices: Prices<'_>) -> Option<usize> {
    let before = &piece[..piece.rfind(['(', '['])?];
    let starts = before.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]);
    let is_a_name = |&start: &usize| {
        let name = tokens::counted(tokens::without_reference(before[start..].trim())).1;
        let is_one_name = !name.contains([',', '•', '◦', ':']) && !name.contains("  ");
        !before[start..].starts_with(' ') && is_one_name && prices(name).is_some()
    };
    starts.take(MOST_WORDS).filter(is_a_name).last()
}

fn add_lines(piece: &str, is_priced: bool, prices: Prices<'_>, lines: &mut Vec<String>) {
    let start = start_of_unit(piece, prices).filter(|_| is_priced);
    let (before, unit) = piece.split_at(start.unwrap_or(piece.len()));
    let mut line = String::new();
    let mut spaces: usize = 0;
    for word in before.split(' ') {
        if word.is_empty() {
            spaces += 1;
            continue;
        }
        let is_bullet = ["•", "◦", "+"].contains(&word);
        let is_counted = tokens::counted(&format!("{word} of")).0.is_some();
        let has_name = line.contains(char::is_alphabetic) && !line.ends_with([',', ':']);
        let follows_points = line.ends_with(')') && word.starts_with(char::is_uppercase);
        // A line's end became one space, so any more are an empty line or the next one's indentation.
        if spaces > 0 || is_bullet || is_counted && has_name || follows_points {
            lines.extend((!line.is_empty()).then_some(line));
            line = " ".repeat(if spaces > 1 { spaces } else { 0 });
        } else if !line.is_empty() {
            line.push(' ');
        }
        line += word;
        spaces = 0;
    }
    lines.extend((!line.is_empty()).then_some(line));
    if !unit.is_empty() {
        lines.extend([String::new(), unit.to_owned()]);
    }
}
