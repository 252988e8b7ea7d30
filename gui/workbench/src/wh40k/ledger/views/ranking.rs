//! An army's units, by their value for their points.

use super::common::{PER_POINT, companion, method, rules_worth, stacked};
use crate::base::Outcome;
use crate::report::{Cell, Chart, Report, Table};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::Valuation;
use wargauge_kernel::army_rules::{Dials, Weights};

/// The plot shows this many of the best and of the weakest; the table has them all.
const BEST_BARS: usize = 9;
const WEAKEST_BARS: usize = 3;

struct Ranking<'a> {
    army: &'a LedgerArmy,
    valuation: &'a Valuation,
    /// With every dial at 0.
    baseline: Valuation,
    ranked: Vec<usize>,
}

pub(crate) fn report(valuer: &Valuer<'_>, valuation: &Valuation) -> Outcome<Report> {
    let ranking = Ranking {
        army: &valuer.army,
        valuation,
        baseline: valuer.value(Dials::OFF)?,
        ranked: valuation.ranked(),
    };
    let numbers = ranking.table();
    // A small window needs the room that empty columns would take.
    let mut shown = numbers.clone();
    if valuation.units.iter().all(|unit| unit.lines.spawn == 0.0) {
        remove_column(&mut shown, "Spawn");
    }
    if valuation.units.iter().all(|unit| unit.lines.support == 0.0) {
        remove_column(&mut shown, "Support");
    }
    Ok(Report {
        verdict: ranking.verdict(),
        method: method(&valuer.army),
        charts: vec![ranking.chart(&valuer.sources.scenario.weights)],
        tables: [shown].into_iter().chain(ranking.apart()).collect(),
        numbers: Some(numbers),
        ..Report::default()
    })
}

fn remove_column(table: &mut Table, title: &str) {
    if let Some(column) = table.columns.iter().position(|own| own == title) {
        table.columns.remove(column);
        for row in &mut table.rows {
            row.remove(column);
        }
    }
}

impl Ranking<'_> {
    fn verdict(&self) -> String {
        let described = |index: usize| {
            format!(
                "{} ({:.2})",
                self.army.members[index].label, self.valuation.units[index].per_point
            )
        };
        let best = described(self.ranked[0]);
        let weakest = described(self.ranked[self.ranked.len() - 1]);
        let rules = rules_worth(self.army, self.valuation, &self.baseline);
        format!("Best for its points is {best}, and weakest is {weakest}.{rules}")
    }

    fn chart(&self, weights: &Weights) -> Chart {
        let count = self.ranked.len();
        let mut title = self.army.name.clone();
        let mut plotted = self.ranked.clone();
        if count > BEST_BARS + WEAKEST_BARS {
            title += &format!(": the best {BEST_BARS} and the weakest {WEAKEST_BARS} of {count}");
            plotted.drain(BEST_BARS..count - WEAKEST_BARS);
        }
        let bars = plotted.into_iter().map(|index| {
            let unit = &self.valuation.units[index];
            let lines = unit.lines.weighted(weights) * (1.0 / unit.points);
            (self.army.members[index].label.as_str(), lines)
        });
        stacked(title, PER_POINT, bars)
    }

    fn table(&self) -> Table {
        let columns = [
            "Unit",
            "Per point",
            "From dials",
            "Places moved",
            "Points",
            "Kill",
            "Soak",
            "Score",
            "Spawn",
            "Support",
            "Value",
            "Percentile",
            "Valued with",
        ];
        let mut ranked_before = self.baseline.ranked();
        ranked_before.retain(|&index| self.valuation.units[index].apart.is_none());
        let rows = self.ranked.iter().enumerate().map(|(rank, &index)| {
            let rank_before = ranked_before
                .iter()
                .position(|&other| other == index)
                .unwrap_or(rank);
            self.row(index, rank_before as f64 - rank as f64)
        });
        let mut table = Table::new("", columns, rows);
        let mut units = self.valuation.units.iter();
        if units.all(|unit| unit.bodyguard.or(unit.cargo).is_none()) {
            remove_column(&mut table, "Valued with");
        }
        table
    }

    fn row(&self, index: usize, places_moved: f64) -> Vec<Cell> {
        let member = &self.army.members[index];
        let unit = &self.valuation.units[index];
        let other = unit.bodyguard.or(unit.cargo);
        vec![
            Cell::text(&member.label),
            Cell::Number(unit.per_point, 2),
            Cell::Change(unit.per_point - self.baseline.units[index].per_point, 2),
            Cell::Change(places_moved, 0),
            Cell::Count(unit.points.round() as i64),
            Cell::Number(unit.lines.kill(), 0),
            Cell::Number(unit.lines.soak, 0),
            Cell::Number(unit.lines.score, 0),
            Cell::Number(unit.lines.spawn, 0),
            Cell::Number(unit.lines.support, 0),
            Cell::Number(unit.value, 0),
            Cell::Number(unit.percentile, 0),
            Cell::Text(other.map_or(String::new(), |other| companion(self.army, other))),
        ]
    }

    fn apart(&self) -> Option<Table> {
        let indices = self.valuation.apart();
        let rows = indices.iter().map(|&index| {
            let unit = &self.valuation.units[index];
            vec![
                Cell::text(&self.army.members[index].label),
                Cell::Number(unit.per_point, 2),
                Cell::Count(unit.points.round() as i64),
                Cell::text(unit.apart.unwrap_or_default()),
            ]
        });
        let columns = ["Unit", "Per point", "Points", "Why it is not ranked"];
        (!indices.is_empty()).then(|| Table::new("Listed apart", columns, rows))
    }
}
