//! The sentences and the chart that several views share.

use crate::report::{Axis, Chart, Marks, Scale, Series};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::valuation::Valuation;
use wargauge_kernel::army_rules::Lines;

/// One of a unit's lines.
pub(super) struct Line {
    pub(super) title: &'static str,
    pub(super) read: fn(&Lines) -> f64,
}

pub(super) const LINES: [Line; 6] = [
    Line {
        title: "Shooting",
        read: |lines| lines.ranged,
    },
    Line {
        title: "Melee",
        read: |lines| lines.melee,
    },
    Line {
        title: "Soak",
        read: |lines| lines.soak,
    },
    Line {
        title: "Score",
        read: |lines| lines.score,
    },
    Line {
        title: "Spawn",
        read: |lines| lines.spawn,
    },
    Line {
        title: "Support",
        read: |lines| lines.support,
    },
];

/// The lines of a unit, or of one part of its value.
pub(super) struct NamedLines<'a> {
    pub(super) name: &'a str,
    pub(super) lines: Lines,
}

/// A bar for each entry, with its lines stacked in it.
pub(super) fn stacked(title: String, axis: &str, bars: &[NamedLines<'_>]) -> Chart {
    let series = LINES.map(|line| {
        let values: Vec<f64> = bars.iter().map(|bar| (line.read)(&bar.lines)).collect();
        Series::indexed(line.title, &values)
    });
    let names = bars.iter().map(|bar| bar.name.to_owned()).collect();
    Chart {
        title,
        x: Axis::new(axis, Scale::Number),
        y: Axis::new("Unit", Scale::Number),
        marks: Marks::Bars(names, series.into()),
    }
}

pub(super) fn method(army: &LedgerArmy) -> String {
    format!(
        "Lines are points over five rounds, from exact attack odds and a simple model of reach. Stats are {}th edition. Rules work on {}.",
        army.edition, army.list_in_words
    )
}

/// A sentence on what the dials add, after a space, or nothing if they add nothing.
pub(super) fn rules_worth(
    army: &LedgerArmy,
    valuation: &Valuation,
    baseline: &Valuation,
) -> String {
    let percent = 100.0 * (total(army, valuation) / total(army, baseline) - 1.0);
    if percent >= 0.05 {
        format!(" Army rules add {percent:.1}% to the whole army's value.")
    } else if percent <= -0.05 {
        format!(
            " Army rules take {:.1}% off the whole army's value.",
            -percent
        )
    } else {
        String::new()
    }
}

fn total(army: &LedgerArmy, valuation: &Valuation) -> f64 {
    valuation
        .units
        .iter()
        .zip(&army.members)
        .map(|(unit, member)| unit.value * member.copies)
        .sum()
}
