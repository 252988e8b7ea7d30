//! The one sentence that sums curves up.

use super::curves::Curve;
use crate::base::{CONFIDENCE_95, names};
use crate::dominions::armies::{CompareBy, DominionsScenario};
use crate::report::format;
use std::cmp::Ordering;
use wargauge_kernel::morale::ROUNDS;
use wargauge_kernel::morale::full::Known;

/// The curves that are not pinned, from the one that routs soonest.
pub(super) fn ranked<'c, 'v>(curves: &'c [Curve<'v>]) -> Vec<&'c Curve<'v>> {
    let mut ranked: Vec<&Curve<'_>> = curves
        .iter()
        .filter(|curve| !curve.variant.pinned)
        .collect();
    ranked.sort_by(|one, other| sooner(one, other));
    ranked
}

/// Why Blood Rain routs nobody, if a curve shows that.
pub(super) fn idle(curves: &[Curve<'_>]) -> Option<String> {
    let is_idle = |curve: &Curve<'_>| {
        curve.held() == 1.0 && curve.variant.setting.enchantments() == [Known::BloodRain]
    };
    let note = "Blood Rain alone routs nobody here: it lowers morale, but forces no check.";
    curves.iter().any(is_idle).then(|| note.to_owned())
}

/// The fate of the curve that routs soonest, in a few words.
pub(super) fn headline(scenario: &DominionsScenario, curves: &[Curve<'_>]) -> String {
    let Some(&first) = ranked(curves).first() else {
        return String::new();
    };
    match scenario.compared_by() {
        _ if first.held() == 1.0 && first.errors[0] > 0.0 => "Hardly anyone routs".to_owned(),
        Some(by) if by != CompareBy::Spells && first.held() < 1.0 => {
            format!("{}: {}", first.variant.label, fate(first))
        }
        Some(_) | None => names::capitalised(&fate(first)),
    }
}

pub(super) fn routs(scenario: &DominionsScenario, curves: &[Curve<'_>]) -> String {
    let ranked = ranked(curves);
    let by_spells = scenario
        .compared_by()
        .is_none_or(|by| by == CompareBy::Spells);
    match ranked[..] {
        [] => String::new(),
        [first, ..] if first.held() == 1.0 => no_rout(first).to_owned(),
        [only] => format!("{}: {}.", only.variant.label, fate(only)),
        [first, .., last] if !differ(first, last) => {
            format!("It makes no clear difference: {}.", fate(first))
        }
        [first, second, ..] if by_spells && !differ(first, second) => {
            format!(
                "{} and {} do about equally well: {}.",
                first.variant.label,
                second.variant.label,
                fate(first)
            )
        }
        [first, ref others @ ..] if by_spells => best_spells(first, others),
        [first, .., last] => format!(
            "{} breaks soonest ({}) and {} lasts longest ({}).",
            first.variant.label,
            fate(first),
            inside_sentence(&last.variant.label),
            fate(last)
        ),
    }
}

/// Orders curves by their median round, and then by how much routs in all.
fn sooner(one: &Curve<'_>, other: &Curve<'_>) -> Ordering {
    let median = |curve: &Curve<'_>| curve.median_round().unwrap_or(ROUNDS);
    let total = |curve: &Curve<'_>| curve.routed.iter().sum::<f64>();
    median(one)
        .cmp(&median(other))
        .then(total(other).total_cmp(&total(one)))
}

fn no_rout(curve: &Curve<'_>) -> &'static str {
    if curve.errors[0] > 0.0 {
        "Routs are too rare to show up in the sample."
    } else {
        "Nobody routs: nothing cast here makes these troops take a morale check."
    }
}

fn best_spells(best: &Curve<'_>, others: &[&Curve<'_>]) -> String {
    let others: Vec<String> = others
        .iter()
        .map(|other| format!("{} with {}", short_fate(other, best), other.variant.label))
        .collect();
    format!(
        "{} routs them soonest: {}, against {}.",
        best.variant.label,
        fate(best),
        names::listed(&others)
    )
}

pub(super) fn malus(curves: &[Curve<'_>]) -> String {
    let settled = |curve: &Curve<'_>| curve.malus[ROUNDS - 1];
    let worst = curves
        .iter()
        .max_by(|one, other| settled(one).total_cmp(&settled(other)));
    let Some(worst) = worst.filter(|worst| settled(worst) > 0.0) else {
        return "Nothing cast here strikes, so no unit gains a malus.".to_owned();
    };
    let subject = if curves.len() == 1 {
        worst.variant.label.clone()
    } else if curves
        .iter()
        .all(|curve| settled(worst) - settled(curve) < 1e-9)
    {
        "It makes no difference".to_owned()
    } else {
        format!("{} costs the most morale", worst.variant.label)
    };
    format!(
        "{subject}: a unit is {:.1} morale down by round 5, and settles at {:.1} down.",
        worst.malus[5],
        settled(worst)
    )
}

/// The rows come with the highest morale first.
pub(super) fn safe_morale(curves: &[Curve<'_>]) -> String {
    let safe_rows = curves
        .iter()
        .take_while(|curve| curve.routed[20] < 0.5)
        .count();
    let Some(lowest_safe) = curves[..safe_rows].last() else {
        return "At every morale shown, most have routed by round 20.".to_owned();
    };
    let morale = &lowest_safe.variant.label;
    if safe_rows == curves.len() {
        format!("Even at morale {morale}, most are still there after round 20.")
    } else {
        format!("It takes morale {morale} for most to be still there after round 20.")
    }
}

fn differ(one: &Curve<'_>, other: &Curve<'_>) -> bool {
    (0..ROUNDS).any(|round| {
        let noise = CONFIDENCE_95 * (one.errors[round] + other.errors[round]);
        (one.routed[round] - other.routed[round]).abs() > noise + 1e-9
    })
}

fn fate(curve: &Curve<'_>) -> String {
    match curve.median_round() {
        Some(round) => format!("half have run by round {round}"),
        None if curve.held() == 1.0 => "nobody routs".to_owned(),
        None => format!(
            "{} have run by round 100",
            format::percent(1.0 - curve.held())
        ),
    }
}

/// A rival's fate, in terms that follow on from the leader's.
fn short_fate(curve: &Curve<'_>, leader: &Curve<'_>) -> String {
    match curve.median_round() {
        Some(round) => format!("round {round}"),
        None if curve.held() == 1.0 => "no rout at all".to_owned(),
        None if leader.median_round().is_some() => {
            format!("{} by round 100", format::percent(1.0 - curve.held()))
        }
        None => format::percent(1.0 - curve.held()),
    }
}

/// A label in lower case, unless it is the name of a game.
fn inside_sentence(label: &str) -> String {
    if label.starts_with("Dominions") {
        label.to_owned()
    } else {
        label.to_lowercase()
    }
}
