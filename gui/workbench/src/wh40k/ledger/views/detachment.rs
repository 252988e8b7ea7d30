//! Which units a detachment's rules lift.

use super::common::{PER_POINT, method, stacked};
use crate::base::{Outcome, names};
use crate::report::{Cell, Report, Table, format};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::Valuation;
use crate::wh40k::units::Source;
use itertools::Itertools;
use wargauge_kernel::army_rules::{Dial, Lines};

/// The plot shows this many units; the table has them all.
const MOST_BARS: usize = 12;
/// A smaller lift for each point is rounding.
const LEAST_LIFT: f64 = 1e-6;

struct Lift<'a> {
    name: &'a str,
    /// Weighted, and for each point.
    lines: Lines,
    per_point: f64,
    /// As a share of what the unit is worth without it.
    share: f64,
}

pub(crate) fn report(valuer: &Valuer<'_>, valuation: &Valuation) -> Outcome<Report> {
    let army = &valuer.army;
    let dials = valuer.sources.scenario.dials.all();
    let without = valuer.value(dials.with(Dial::Detachment, 0.0))?;
    let all = lifts(valuer, valuation, &without);
    let lifts = &all[..all.partition_point(|lift| lift.per_point > LEAST_LIFT)];
    let mut report = Report {
        verdict: verdict(valuer, valuation, lifts),
        numbers: Some(table(&all)),
        method: method(army),
        notes: readings(army),
        ..Report::default()
    };
    if lifts.is_empty() {
        return Ok(report);
    }
    let bars = (lifts.iter().take(MOST_BARS)).map(|lift| (lift.name, lift.lines));
    let detachments = names::listed(&army.detachments);
    let title = format!("What {detachments} adds to {}", army.name);
    report.charts.push(stacked(title, PER_POINT, bars));
    report.tables.push(table(lifts));
    Ok(report)
}

fn table(lifts: &[Lift<'_>]) -> Table {
    let rows = lifts.iter().map(|lift| {
        vec![
            Cell::text(lift.name),
            Cell::Change(100.0 * lift.share, 1),
            Cell::Change(lift.per_point, 2),
        ]
    });
    Table::new("", ["Unit", "Lift, %", "Lift per point"], rows)
}

/// That of every ranked unit, the largest first.
fn lifts<'a>(valuer: &'a Valuer<'_>, valuation: &Valuation, without: &Valuation) -> Vec<Lift<'a>> {
    let weights = &valuer.sources.scenario.weights;
    let mut lifts = Vec::new();
    for index in valuation.ranked() {
        let unit = &valuation.units[index];
        let lines = unit.lines - without.units[index].lines;
        let value = lines.value(weights);
        lifts.push(Lift {
            name: &valuer.army.members[index].label,
            lines: lines.weighted(weights) * (1.0 / unit.points),
            per_point: value / unit.points,
            share: value / (unit.value - value).max(1.0),
        });
    }
    lifts.sort_by(|one, other| other.per_point.total_cmp(&one.per_point));
    lifts
}

fn verdict(valuer: &Valuer<'_>, valuation: &Valuation, lifts: &[Lift<'_>]) -> String {
    let army = &valuer.army;
    if army.detachments.is_empty() {
        return "Choose a detachment to see which units it lifts.".to_owned();
    }
    let name = names::listed(&army.detachments);
    match lifts.first() {
        None if valuer.sources.scenario.dials.all().get(Dial::Detachment) == 0.0 => {
            format!("{name} is left out, because its dial is at 0.")
        }
        None => format!("{name} lifts no unit by any rule that the ledger models."),
        Some(most) => format!(
            "{name} lifts {} of {}, and {} most: by {}.",
            lifts.len(),
            format::plural(valuation.ranked().len(), "unit"),
            most.name,
            format::percent(most.share)
        ),
    }
}

/// How each of the detachment's rules was read.
fn readings(army: &LedgerArmy) -> Vec<String> {
    let all = army.members.iter().flat_map(|member| &member.card.rules);
    let own = all
        .filter(|rule| rule.source == Source::Detachment)
        .unique_by(|rule| &rule.name);
    own.map(|rule| format!("{}. {}", rule.name, rule.reading().join(" ")))
        .collect()
}
