//! Tries the ways to read a unit's numbers, the likeliest first, until one fits its datasheet.

use super::attempt::Attempt;
use super::requests::{Reading, Requests};
use super::resolve::Resolved;
use super::search::Effort;
use super::vocabulary::Vocabulary;
use crate::wh40k::data::bsdata::{Datasheet, OptionKind};
use crate::wh40k::data::lists::text::words::Counting;
use itertools::Itertools;

/// What a unit's own line says of its size.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    /// The number before its name.
    pub(super) count: Option<u32>,
    /// The size whose price is nearest to the list's.
    pub(super) by_price: u32,
}

pub(super) fn best(
    datasheet: Datasheet<'_>,
    vocabulary: &Vocabulary<'_>,
    items: &[Resolved],
    stated: Stated,
    counting: Counting,
    effort: &Effort,
) -> Option<Attempt> {
    let mut best: Option<Attempt> = None;
    let mut tried = Vec::new();
    for reading in readings(counting) {
        let alone = Requests::of(items, 1, reading, vocabulary);
        for size in sizes(&alone, stated, vocabulary) {
            // Where lines name the models, the unit's own line stands for one more at most.
            let on_own_line = if alone.models > 0 {
                1
            } else {
                size.unwrap_or(1)
            };
            let requests = Requests::of(items, on_own_line, reading, vocabulary);
            let counts: Vec<u32> = requests.all.iter().map(|request| request.count).collect();
            if tried.contains(&(size, counts.clone())) {
                continue;
            }
            tried.push((size, counts));
            let options = datasheet.options(size);
            let first = Attempt::new(&options, requests, size, effort);
            let attempt = (first.with_plain_totals())
                .map(|requests| Attempt::new(&options, requests, size, effort))
                .filter(|second| second.misfit() <= first.misfit())
                .unwrap_or(first);
            if attempt.misfit() == 0 {
                return Some(attempt);
            }
            // A reading that is not the exporter's is believed only if it explains everything.
            let is_plain = !reading.lines_per_model && reading.inline == counting && size.is_some();
            if best
                .as_ref()
                .is_none_or(|best| is_plain && attempt.misfit() < best.misfit())
            {
                best = Some(attempt);
            }
        }
    }
    best
}

/// The requests and the size of a starter unit, which has no limits to tell readings apart by.
pub(super) fn without_limits(
    vocabulary: &Vocabulary<'_>,
    items: &[Resolved],
    stated: Stated,
    counting: Counting,
) -> (Requests, u32) {
    let [usual, ..] = readings(counting);
    let alone = Requests::of(items, 1, usual, vocabulary);
    let size = sizes(&alone, stated, vocabulary)[0].unwrap_or(stated.by_price);
    if alone.models > 0 {
        (alone, size)
    } else {
        (Requests::of(items, size, usual, vocabulary), size)
    }
}

/// The exporter's own reading, and then the others.
fn readings(counting: Counting) -> [Reading; 4] {
    let usual = Reading {
        inline: counting,
        lines_per_model: false,
        unknowns_are_models: false,
    };
    let other_counting = match counting {
        Counting::PerModel => Counting::Totals,
        Counting::Totals => Counting::PerModel,
    };
    [
        usual,
        Reading {
            unknowns_are_models: true,
            ..usual
        },
        Reading {
            inline: other_counting,
            ..usual
        },
        Reading {
            lines_per_model: true,
            ..usual
        },
    ]
}

/// The sizes that a unit may be meant to have, the likeliest first. `None` leaves it to the wargear.
fn sizes(requests: &Requests, stated: Stated, vocabulary: &Vocabulary<'_>) -> Vec<Option<u32>> {
    let reserves = vocabulary
        .options
        .iter()
        .filter(|option| option.kind == OptionKind::Reserve)
        .count() as u32;
    let named = requests.models;
    let sizes = match stated.count {
        // Some exporters put `1x` before every unit.
        Some(count @ 2..) => vec![Some(count.saturating_sub(reserves).max(named).max(1))],
        // The unit's own line is one more model, unless the price says that they are all named.
        _ if named > 0 && requests.has_own_weapon && named == stated.by_price => {
            vec![Some(named), Some(named + 1)]
        }
        _ if named > 0 && requests.has_own_weapon => vec![Some(named + 1), Some(named)],
        _ if named > 0 && vocabulary.options[0].kind == OptionKind::Model => {
            vec![Some(named), Some(named + 1)]
        }
        _ if named > 0 => vec![Some(named)],
        _ if requests.bearers > 0 => vec![Some(requests.bearers), None],
        _ => vec![Some(stated.by_price), None],
    };
    sizes.into_iter().unique().collect()
}
