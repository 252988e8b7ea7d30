//! The one sentence that sums curves up.

use super::curves::Curve;
use super::{CompareBy, MoraleScenario};
use crate::base::{CONFIDENCE_95, names};
use crate::report::format;
use wargauge_kernel::morale::ROUNDS;

pub(super) fn routs(scenario: &MoraleScenario, curves: &[Curve<'_>]) -> String {
    let mut ranked: Vec<&Curve<'_>> = curves
        .iter()
        .filter(|curve| !curve.variant.pinned)
        .collect();
    let pace = |curve: &Curve<'_>| {
        (
            curve.routs.median_round().unwrap_or(ROUNDS),
            -curve.routs.routed().iter().sum::<f64>(),
        )
    };
    ranked.sort_by(|a, b| {
        pace(a)
            .0
            .cmp(&pace(b).0)
            .then(pace(a).1.total_cmp(&pace(b).1))
    });
    let label = |curve: &Curve<'_>| curve.variant.label.clone();
    let by_spells = scenario
        .compare
        .as_ref()
        .is_none_or(|compare| compare.by == CompareBy::Spells);
    match ranked[..] {
        [] => String::new(),
        [first, ..] if first.routs.held() == 1.0 => if first.routs.errors()[0] > 0.0 {
            "Routs are too rare to show up in the sample."
        } else {
            "Nobody routs: nothing cast here makes these troops take a morale check."
        }
        .to_owned(),
        [only] => format!("{}: {}.", label(only), fate(only)),
        [first, .., last] if !differ(first, last) => {
            format!("It makes no clear difference: {}.", fate(first))
        }
        [first, second, ..] if by_spells && !differ(first, second) => {
            format!(
                "{} and {} do about equally well: {}.",
                label(first),
                label(second),
                fate(first)
            )
        }
        [first, ref others @ ..] if by_spells => {
            let others: Vec<String> = others
                .iter()
                .map(|other| format!("{} with {}", short_fate(other, first), label(other)))
                .collect();
            format!(
                "{} routs them soonest: {}, against {}.",
                label(first),
                fate(first),
                names::listed(&others)
            )
        }
        [first, .., last] => format!(
            "{} breaks soonest ({}) and {} lasts longest ({}).",
            label(first),
            fate(first),
            lower(&label(last)),
            fate(last)
        ),
    }
}

pub(super) fn malus(curves: &[Curve<'_>]) -> String {
    let settled = |curve: &Curve<'_>| curve.malus[ROUNDS - 1];
    match curves
        .iter()
        .max_by(|a, b| settled(a).total_cmp(&settled(b)))
    {
        Some(worst)
            if curves.len() > 1
                && settled(worst) > 0.0
                && curves
                    .iter()
                    .all(|curve| settled(worst) - settled(curve) < 1e-9) =>
        {
            format!(
                "It makes no difference: a unit is {:.1} morale down by round 5, and settles at {:.1} down.",
                worst.malus[5],
                settled(worst)
            )
        }
        Some(worst) if settled(worst) > 0.0 => format!(
            "{}{}: a unit is {:.1} morale down by round 5, and settles at {:.1} down.",
            worst.variant.label,
            if curves.len() > 1 {
                " costs the most morale"
            } else {
                ""
            },
            worst.malus[5],
            settled(worst)
        ),
        _ => "Nothing cast here strikes, so no unit gains a malus.".to_owned(),
    }
}

/// The rows come with the highest morale first.
pub(super) fn safe_morale(curves: &[Curve<'_>]) -> String {
    let lowest_safe = curves
        .iter()
        .take_while(|curve| curve.routs.routed()[20] < 0.5)
        .last();
    match lowest_safe {
        Some(curve)
            if curves
                .last()
                .is_some_and(|lowest| std::ptr::eq(lowest, curve)) =>
        {
            format!(
                "Even at morale {}, most are still there after round 20.",
                curve.variant.label
            )
        }
        Some(curve) => format!(
            "It takes morale {} for most to be still there after round 20.",
            curve.variant.label
        ),
        None => "At every morale shown, most have routed by round 20.".to_owned(),
    }
}

fn differ(one: &Curve<'_>, other: &Curve<'_>) -> bool {
    (0..ROUNDS).any(|round| {
        let noise = CONFIDENCE_95 * (one.routs.errors()[round] + other.routs.errors()[round]);
        (one.routs.routed()[round] - other.routs.routed()[round]).abs() > noise + 1e-9
    })
}

fn fate(curve: &Curve<'_>) -> String {
    match curve.routs.median_round() {
        Some(round) => format!("half have run by round {round}"),
        None if curve.routs.held() == 1.0 => "nobody routs".to_owned(),
        None => format!(
            "{} have run by round 100",
            format::percent(1.0 - curve.routs.held())
        ),
    }
}

/// A rival's fate, in terms that follow on from the leader's.
fn short_fate(curve: &Curve<'_>, leader: &Curve<'_>) -> String {
    match curve.routs.median_round() {
        Some(round) => format!("round {round}"),
        None if curve.routs.held() == 1.0 => "no rout at all".to_owned(),
        None if leader.routs.median_round().is_some() => {
            format!("{} by round 100", format::percent(1.0 - curve.routs.held()))
        }
        None => format::percent(1.0 - curve.routs.held()),
    }
}

fn lower(label: &str) -> String {
    if label.starts_with("Dominions") {
        label.to_owned()
    } else {
        label.to_lowercase()
    }
}
