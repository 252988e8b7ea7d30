//! The rounds in which a source acts, as players type them.

use crate::base::limits::each;
use crate::base::{Outcome, Problem};
use std::ops::RangeInclusive;
use wargauge_kernel::morale::ROUNDS;
use wargauge_kernel::morale::full::Source;

pub(crate) const LAST_ROUND: u32 = ROUNDS as u32 - 1;

/// The spans of texts such as `3`, `0-5, 8` or `10-`.
pub(crate) fn spans(texts: &[String]) -> Outcome<Vec<RangeInclusive<u32>>> {
    let pieces: Vec<&str> = texts
        .iter()
        .flat_map(|text| text.split([',', ';']))
        .filter(|piece| !piece.trim().is_empty())
        .collect();
    each("rounds", &pieces, |piece| span(piece))
}

/// A source that is limited to these spans, or left as it is if there are none.
pub(crate) fn limited(source: Source, spans: &[RangeInclusive<u32>]) -> Source {
    let Some((first, others)) = spans.split_first() else {
        return source;
    };
    let others = others.iter().cloned();
    others.fold(source.on_rounds(first.clone()), Source::also_on_rounds)
}

fn span(text: &str) -> Outcome<RangeInclusive<u32>> {
    let plain = text
        .to_lowercase()
        .replace(['–', '—', '+'], "-")
        .replace("to", "-")
        .replace("..", "-");
    let (from, to) = plain.split_once('-').unwrap_or((&plain, &plain));
    let to = if to.trim().is_empty() {
        Ok(LAST_ROUND)
    } else {
        to.trim().parse()
    };
    match (from.trim().parse(), to) {
        (Ok(from), Ok(to)) if from <= to && to <= LAST_ROUND => Ok(from..=to),
        _ => Err(Problem::new(format!(
            "\"{}\" is not rounds from 0 to {LAST_ROUND}, such as 3, 0-5 or 10-",
            text.trim()
        ))),
    }
}
