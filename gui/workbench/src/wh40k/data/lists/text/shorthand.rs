//! Spells out the short forms of a list that was typed by hand, so that the next step sees the usual ones.

use super::outline::{Prices, prices_of_opening};
use super::tokens::{self, Line, pattern};
use super::words::POINTS;
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// A price with more after it, as in `Boss - 75 pts, leads Boyz`, or `(70 pts each)`.
static PRICE_BEFORE_REMARK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:[ ,:|–—-]*\((\d+) *(?:{POINTS}) (each)\)|[ ,:|–—-]+(\d+) *(?:{POINTS})\b\.?( each)?)"
    ))
});
/// A number that may be a price, as in `Boss - 75` and `Boss (75)`.
static PLAIN_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?: *[(\[](\d{2,3})[)\]]|(?: [–—=|-]|[:, ]) *(\d{2,3})(?: *$|,| +([(*–—-])))")
});
/// What points from a leader to its unit.
const ARROWS: [&str; 4] = ["->", "=>", "→", "with the "];
/// A greater number is no unit's size.
const LARGEST_SIZE: u32 = 24;

pub(super) fn spell_out(lines: &mut [Line], prices: Prices<'_>) {
    let is_a_unit = |name: &str| {
        let name = tokens::counted(name).1;
        let uncounted = tokens::plain_count(name).map_or(name, |(_, rest)| rest);
        prices_of_opening(uncounted, prices).is_some()
    };
    let is_short = |line: &Line| line.is_outermost() && tokens::price(&line.text).is_none();
    let names_a_unit =
        |line: &&Line| with_usual_price(&line.text).is_some_and(|(name, _)| is_a_unit(name));
    // Once known units are priced so, their like are too, though a name be misspelt.
    let bullets: HashSet<Option<char>> = (lines.iter().filter(|line| is_short(line)))
        .filter(names_a_unit)
        .map(|line| line.bullet)
        .collect();
    for line in lines.iter_mut().filter(|line| line.is_outermost()) {
        if is_short(line)
            && bullets.contains(&line.bullet)
            && let Some((name, rest)) = with_usual_price(&line.text)
            && !name.contains(':')
        {
            line.text = format!("{name} {rest}");
        }
        if let Some(text) = with_usual_leading(&line.text, &is_a_unit) {
            line.text = text;
        }
    }
}

/// A name, and the rest of its line with the price as `(75 pts)`.
fn with_usual_price(text: &str) -> Option<(&str, String)> {
    if let Some(found) = PRICE_BEFORE_REMARK.captures(text) {
        let whole = found.get(0)?;
        let points = found.get(1).or(found.get(3))?.as_str();
        let (name, rest) = (&text[..whole.start()], &text[whole.end()..]);
        return Some(
            match (found.get(2).or(found.get(4)), tokens::counted(name)) {
                (Some(_each), (Some(copies), name)) => {
                    (name, format!("({points} pts) (x{copies}){rest}"))
                }
                _ => (name, format!("({points} pts){rest}")),
            },
        );
    }
    PLAIN_NUMBER.captures_iter(text).find_map(|found| {
        let whole = found.get(0)?;
        let points = tokens::number(found.get(1).or(found.get(2))?.as_str());
        let rest = &text[found.get(3).map_or(whole.end(), |next| next.start())..];
        (points > LARGEST_SIZE).then(|| (&text[..whole.start()], format!("({points} pts) {rest}")))
    })
}

/// `Boss (75 pts) leads Boyz` for `Boss (75 pts) -> Boyz`.
fn with_usual_leading(text: &str, is_a_unit: &dyn Fn(&str) -> bool) -> Option<String> {
    let after = tokens::price(text)?.after;
    let (remarks, led) = ARROWS.iter().find_map(|arrow| after.split_once(arrow))?;
    let start = text.trim_end().strip_suffix(after)?;
    is_a_unit(led.trim()).then(|| format!("{start}{remarks}, leads {}", led.trim()))
}
