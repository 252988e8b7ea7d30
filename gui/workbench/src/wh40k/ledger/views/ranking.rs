//! An army's units, by their value for their points.

use super::common::{NamedLines, companion, method, rules_worth, stacked};
use crate::base::Outcome;
use crate::report::{Cell, Chart, Report, Table};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::Valuation;
use wargauge_kernel::army_rules::{Dials, Weights};

/// The plot shows this many of the best and of the weakest; the table has them all.
const BEST_BARS: usize = 9;
const WEAKEST_BARS: usize = 3;

/// Whether the table has the lines that many armies lack.
#[derive(Clone, Copy)]
struct RareLines {
    spawn: bool,
    support: bool,
}

struct Ranking<'a> {
    army: &'a LedgerArmy,
    valuation: &'a Valuation,
    /// With every dial at 0.
    baseline: Valuation,
    ranked: Vec<usize>,
}

pub(in crate::wh40k::ledger) fn report(
    valuer: &Valuer<'_>,
    valuation: &Valuation,
) -> Outcome<Report> {
    let ranking = Ranking {
        army: &valuer.army,
        valuation,
        baseline: valuer.value(Dials::OFF)?,
        ranked: valuation.ranked(),
    };
    // A small window needs the room that empty columns would take.
    let used = RareLines {
        spawn: valuation.units.iter().any(|unit| unit.lines.spawn != 0.0),
        support: valuation.units.iter().any(|unit| unit.lines.support != 0.0),
    };
    Ok(Report {
        verdict: ranking.verdict(),
        method: method(&valuer.army),
        charts: vec![ranking.chart(&valuer.sources.scenario.weights)],
        tables: [ranking.table(used)]
            .into_iter()
            .chain(ranking.apart())
            .collect(),
        numbers: Some(ranking.table(RareLines {
            spawn: true,
            support: true,
        })),
        ..Report::default()
    })
}

impl Ranking<'_> {
    fn verdict(&self) -> String {
        let described = |place: usize| {
            format!(
                "{} ({:.2})",
                self.army.members[place].label, self.valuation.units[place].per_point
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
        let mut bars = Vec::new();
        for place in plotted {
            let member = &self.army.members[place];
            let weighted = self.valuation.units[place].lines.weighted(weights);
            bars.push(NamedLines {
                name: &member.label,
                lines: weighted * (1.0 / self.valuation.units[place].points),
            });
        }
        stacked(title, "Weighted value for each point of cost", &bars)
    }

    fn table(&self, shown: RareLines) -> Table {
        let mut columns = vec![
            "Unit",
            "Per point",
            "From dials",
            "Places moved",
            "Points",
            "Kill",
            "Soak",
            "Score",
        ];
        if shown.spawn {
            columns.push("Spawn");
        }
        if shown.support {
            columns.push("Support");
        }
        columns.extend(["Value", "Percentile"]);

        if self.has_company() {
            columns.push("Valued with");
        }

        let mut ranked_before = self.baseline.ranked();
        ranked_before.retain(|&place| self.valuation.units[place].apart.is_none());
        let rows = self.ranked.iter().enumerate().map(|(rank, &place)| {
            let rank_before = ranked_before
                .iter()
                .position(|&other| other == place)
                .unwrap_or(rank);
            self.row(place, rank_before as f64 - rank as f64, shown)
        });
        Table::new("", columns, rows)
    }

    fn row(&self, place: usize, places_moved: f64, shown: RareLines) -> Vec<Cell> {
        let member = &self.army.members[place];
        let unit = &self.valuation.units[place];
        let mut row = vec![
            Cell::text(&member.label),
            Cell::Number(unit.per_point, 2),
            Cell::Change(unit.per_point - self.baseline.units[place].per_point, 2),
            Cell::Change(places_moved, 0),
            Cell::Count(unit.points.round() as i64),
            Cell::Number(unit.lines.kill(), 0),
            Cell::Number(unit.lines.soak, 0),
            Cell::Number(unit.lines.score, 0),
        ];
        if shown.spawn {
            row.push(Cell::Number(unit.lines.spawn, 0));
        }
        if shown.support {
            row.push(Cell::Number(unit.lines.support, 0));
        }
        row.push(Cell::Number(unit.value, 0));
        row.push(Cell::Number(unit.percentile, 0));
        if self.has_company() {
            let company = unit.bodyguard.or(unit.cargo);
            row.push(Cell::text(
                company
                    .map(|company| companion(self.army, company))
                    .unwrap_or_default(),
            ));
        }
        row
    }

    fn has_company(&self) -> bool {
        let mut units = self.valuation.units.iter();
        units.any(|unit| unit.bodyguard.is_some() || unit.cargo.is_some())
    }

    fn apart(&self) -> Option<Table> {
        let places = self.valuation.apart();
        let rows = places.iter().map(|&place| {
            let unit = &self.valuation.units[place];
            vec![
                Cell::text(&self.army.members[place].label),
                Cell::Number(unit.per_point, 2),
                Cell::Count(unit.points.round() as i64),
                Cell::text(unit.apart.unwrap_or_default()),
            ]
        });
        let columns = ["Unit", "Per point", "Points", "Why it is not ranked"];
        (!places.is_empty()).then(|| Table::new("Listed apart", columns, rows))
    }
}
