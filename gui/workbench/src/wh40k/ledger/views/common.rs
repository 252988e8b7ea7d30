//! The sentences and the chart that several views share.

use crate::base::names;
use crate::report::{Axis, Chart, Marks, Scale, Series};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::values::{Companion, Valuation};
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
pub(super) fn companion(army: &LedgerArmy, companion: Companion) -> String {
    let name = &army.members[companion.place].label;
    match companion.models {
        1 => name.clone(),
        models => format!("{name} ({models})"),
    }
}

/// A sentence on what the dials add, after a space, or nothing if they add nothing. The mission is
/// left out, since it only shifts value between units.
pub(super) fn rules_worth(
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
