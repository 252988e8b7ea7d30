//! The first step: each line of a list, taken apart by its marks alone.

use super::words::{BULLETS, HEADING_MARKS, INNER_BULLETS, POINTS};
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

/// A price in brackets, such as `(1,995 points)`, `[70pts]` or `(+20 pts)`.
static BRACKETED_PRICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)[(\[] *(\+)? *(\d[\d.,' ]*?) *(?:{POINTS})\.? *(?:, [^)\]]*)?[)\]]"
    ))
});
/// A price that ends its line, such as `- 140 pts`.
static BARE_PRICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:^|[ :])(\+)?(\d[\d.,']*) *(?:{POINTS})\.?\W*$"
    ))
});
/// `3x `, `3 x ` or `3×`.
static COUNT_BEFORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d+)(?: ?[xX] +| ?× *)"));
static COUNT_AFTER: LazyLock<Regex> = LazyLock::new(|| pattern(r" [x×](\d+)$"));
/// The tag by which a tournament header refers to a unit.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z]+\d+: *"));

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are constant, and tested")
}

/// A line that has something on it.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    /// As it was written, for a warning to quote.
    pub(super) written: String,
    /// Without its bullet, the marks of a heading, or Markdown.
    pub(super) text: String,
    /// Where its text starts, which shows how it is nested.
    pub(super) column: usize,
    pub(super) bullet: Option<char>,
    pub(super) has_heading_marks: bool,
    pub(super) follows_gap: bool,
}

impl Line {
    /// Its text, up to any price.
    pub(super) fn name(&self) -> &str {
        price(&self.text).map_or(&self.text, |price| price.before)
    }

    /// Whether it stands at the margin, with or without a bullet.
    pub(super) fn is_outermost(&self) -> bool {
        self.column == 0 || self.bullet.is_some() && self.column == 2
    }

    /// Whether it is between Markdown's `~~` marks.
    pub(super) fn is_struck_out(&self) -> bool {
        self.text.starts_with("~~") && self.text.ends_with("~~") && price(&self.text).is_some()
    }
}

/// A text around a price.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priced<'a> {
    pub(crate) before: &'a str,
    pub(crate) points: u32,
    /// Whether it has a plus sign, and so is part of another price.
    pub(super) is_extra: bool,
    pub(super) after: &'a str,
}

/// The lines that have a letter or a digit. Any other is a gap.
pub(super) fn lines(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut follows_gap = true;
    for (index, raw) in text.lines().enumerate() {
        if raw.contains(char::is_alphanumeric) && !raw.trim_start().starts_with("```") {
            let line = line(index + 1, raw, follows_gap);
            match lines.last_mut() {
                // A tournament header's value goes on in the next line.
                Some(last) if last.has_heading_marks && line.written.starts_with('&') => {
                    last.text = format!("{} & {}", last.text, line.text);
                }
                _ => lines.push(line),
            }
            follows_gap = false;
        } else {
            follows_gap = true;
        }
    }
    lines
}

fn line(number: usize, raw: &str, follows_gap: bool) -> Line {
    let raw = raw
        .replace('\t', "    ")
        .replace(['\u{200b}', '\u{feff}'], "");
    let mut column = raw
        .chars()
        .take_while(|letter| letter.is_whitespace())
        .count();
    let written = raw.split_whitespace().collect::<Vec<_>>().join(" ");

    let unbolded = written.replace("**", "").replace("__", "");
    let mut text = unbolded.trim_matches('`').trim();
    let mut bullet = None;
    // BattleScribe gives each level a dot of its own.
    while let Some(mark) = text.chars().next().filter(|mark| BULLETS.contains(mark)) {
        let rest = &text[mark.len_utf8()..];
        let is_emphasis = mark == '*' && !rest.starts_with(' ') && rest.contains('*');
        text = rest.trim_start();
        if !is_emphasis {
            bullet = Some(mark);
            column += if INNER_BULLETS.contains(&mark) { 3 } else { 2 };
        }
    }
    let unmarked =
        text.trim_start_matches(|letter| letter == ' ' || HEADING_MARKS.contains(&letter));
    let has_heading_marks = unmarked.len() < text.len();
    let text = if has_heading_marks {
        unmarked
            .replace(" ++", "")
            .trim_end_matches(['+', '=', '#', ' '])
            .to_owned()
    } else {
        text.to_owned()
    };
    Line {
        number,
        written,
        text,
        column,
        bullet,
        has_heading_marks,
        follows_gap,
    }
}

/// A text's first price.
pub(crate) fn price(text: &str) -> Option<Priced<'_>> {
    let found = BRACKETED_PRICE
        .captures(text)
        .or_else(|| BARE_PRICE.captures(text))?;
    let whole = found.get(0)?;
    Some(Priced {
        before: text[..whole.start()].trim_end_matches([' ', '-', '–', '—', ':', '|', '*', '_']),
        points: number(&found[2]),
        is_extra: found.get(1).is_some(),
        after: text[whole.end()..].trim(),
    })
}

/// Where a text's first price in brackets ends. One that is part of another price does not count.
pub(super) fn end_of_bracketed_price(text: &str) -> Option<usize> {
    let mut prices = BRACKETED_PRICE.captures_iter(text);
    Some(prices.find(|found| found.get(1).is_none())?.get(0)?.end())
}

/// A name, and the number that stands before or after it.
pub(crate) fn counted(text: &str) -> (Option<u32>, &str) {
    if let Some(found) = COUNT_BEFORE.captures(text) {
        return (Some(number(&found[1])), &text[found[0].len()..]);
    }
    match COUNT_AFTER.captures(text) {
        Some(found) => (
            Some(number(&found[1])),
            &text[..text.len() - found[0].len()],
        ),
        None => (None, text),
    }
}

/// The same, or else a name after a plain number.
pub(crate) fn counted_in_any_way(text: &str) -> (Option<u32>, &str) {
    match (counted(text), plain_count(text)) {
        ((None, _), Some((count, name))) => (Some(count), name),
        (counted, _) => counted,
    }
}

/// `2` and `Bolt pistols` for `2 Bolt pistols`. Such a number may be part of a name.
pub(crate) fn plain_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_once(' ')?;
    Some((digits.parse().ok()?, rest))
}

/// The ways to cut a name before a remark or wargear, the longest name first:
/// `Boss (Big choppa)`, `Boss, Big choppa` and `Boss with big choppa`.
pub(crate) fn openings(name: &str) -> Vec<(&str, &str)> {
    const MOST_CUTS: usize = 8;
    // What follows these may be another unit.
    if name.contains(" + ") {
        return Vec::new();
    }
    let marks = ["(", ",", " with ", " w/"].into_iter();
    let cuts = marks.flat_map(|mark| name.match_indices(mark).take(MOST_CUTS));
    cuts.map(|(at, _)| at)
        .sorted()
        .rev()
        .map(|at| (name[..at].trim(), name[at..].trim()))
        .collect()
}

/// A unit's line without a tag such as `Char1:`.
pub(crate) fn without_reference(text: &str) -> &str {
    REFERENCE.find(text).map_or(text, |tag| &text[tag.end()..])
}

/// That tag, or nothing.
pub(super) fn reference(text: &str) -> &str {
    REFERENCE
        .find(text)
        .map_or("", |tag| tag.as_str().trim_end_matches([':', ' ']))
}

/// The first number in a text, whatever separates its thousands.
pub(super) fn number(text: &str) -> u32 {
    let from_first_digit = text.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let mut value = 0u32;
    for (index, group) in from_first_digit.split([',', '.', '\'', ' ']).enumerate() {
        let digits: Vec<u32> = group
            .chars()
            .map_while(|digit| digit.to_digit(10))
            .collect();
        if index > 0 && digits.len() != 3 {
            break;
        }
        for &digit in &digits {
            value = value.saturating_mul(10).saturating_add(digit);
        }
        if digits.len() < group.len() {
            break;
        }
    }
    value
}

/// Splits a text at each separator that is outside brackets.
pub(super) fn split_outside_brackets<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut depth = 0u32;
    let mut start = 0;
    for (index, letter) in text.char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 && separators.contains(&letter) => {
                pieces.push(text[start..index].trim());
                start = index + letter.len_utf8();
            }
            _ => {}
        }
    }
    pieces.push(text[start..].trim());
    pieces
}

/// What stands before and after a text's first colon outside brackets.
pub(super) fn labelled(text: &str) -> Option<(&str, &str)> {
    let label = *split_outside_brackets(text, &[':']).first()?;
    let value = text.trim_start()[label.len()..]
        .trim_start()
        .strip_prefix(':')?;
    Some((label, value.trim()))
}

/// What stands before and inside the round brackets that end a text.
pub(crate) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let open = text.strip_suffix(')')?;
    let mut depth = 0u32;
    for (index, letter) in open.char_indices().rev() {
        match letter {
            ')' => depth += 1,
            '(' if depth == 0 => return Some((open[..index].trim(), open[index + 1..].trim())),
            '(' => depth -= 1,
            _ => {}
        }
    }
    None
}
