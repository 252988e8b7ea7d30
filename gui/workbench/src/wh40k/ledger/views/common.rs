//! The sentences and the chart that several views share.

use crate::base::names;
use crate::report::{Axis, Chart, Marks, Scale, Series};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::values::{Companion, Valuation};
use wargauge_kernel::army_rules::Lines;

/// The titles of a unit's lines, in the order of [`values`].
pub(crate) const LINES: [&str; 6] = ["Shooting", "Melee", "Soak", "Score", "Spawn", "Support"];

pub(crate) fn values(lines: &Lines) -> [f64; 6] {
    [
        lines.ranged,
        lines.melee,
        lines.soak,
        lines.score,
        lines.spawn,
        lines.support,
    ]
}

/// A bar for each unit or each part of a value, with its lines stacked in it.
pub(crate) fn stacked<'a>(
    title: String,
    axis: &str,
    bars: impl Iterator<Item = (&'a str, Lines)>,
) -> Chart {
    let (names, rows): (Vec<String>, Vec<[f64; 6]>) = bars
        .map(|(name, lines)| (name.to_owned(), values(&lines)))
        .unzip();
    let series = LINES.iter().enumerate().map(|(line, &title)| {
        let column: Vec<f64> = rows.iter().map(|row| row[line]).collect();
        Series::indexed(title, &column)
    });
    Chart {
        title,
        x: Axis::new(axis, Scale::Number),
        y: Axis::new("Unit", Scale::Number),
        marks: Marks::Bars(names, series.collect()),
    }
}

/// The axis of a chart that compares units.
pub(crate) const PER_POINT: &str = "Weighted value for each point of cost";

pub(crate) fn method(army: &LedgerArmy) -> String {
    let list = if army.is_a_list {
        "your list"
    } else {
        "every datasheet in equal numbers, scaled to 2,000 points"
    };
    let detachment = if army.detachments.is_empty() {
        String::new()
    } else {
        format!(", in {}", names::listed(&army.detachments))
    };
    format!(
        "Lines are points over five rounds, from exact attack odds and a simple model of reach. Stats are {}th edition. Rules work on {list}{detachment}. Stratagems are left out.",
        army.edition
    )
}

/// A unit that another is valued with, by its size and name.
pub(crate) fn companion(army: &LedgerArmy, companion: Companion) -> String {
    let name = &army.members[companion.index].label;
    match companion.models {
        1 => name.clone(),
        models => format!("{name} ({models})"),
    }
}

/// A sentence on what the dials add, after a space, or nothing if they add nothing. The mission is
/// left out, since it only shifts value between units.
pub(crate) fn rules_worth(
    army: &LedgerArmy,
    valuation: &Valuation,
    baseline: &Valuation,
) -> String {
    let percent = 100.0 * (total(army, valuation) / total(army, baseline) - 1.0);
    if percent >= 0.05 {
        format!(" Rules add {percent:.1}% to the whole army's value.")
    } else if percent <= -0.05 {
        format!(" Rules take {:.1}% off the whole army's value.", -percent)
    } else {
        String::new()
    }
}

fn total(army: &LedgerArmy, valuation: &Valuation) -> f64 {
    valuation
        .units
        .iter()
        .zip(&army.members)
        .map(|(unit, member)| {
            (unit.value - unit.from_mission) / unit.points
                * f64::from(member.card.points)
                * member.copies
        })
        .sum()
}
