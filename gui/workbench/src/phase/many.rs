//! The views of many sampled battles.

use super::field::Field;
use super::one;
use crate::base::sampling::{Estimate, sample};
use crate::base::{CONFIDENCE_95, Effort, Outcome};
use crate::question::Work;
use crate::report::{
    self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, format, method_note,
};
use itertools::Itertools;
use serde_json::json;
use std::ops::Range;
use wargauge_kernel::Method;
use wargauge_kernel::phase::{Battle, MAX_PHASES, Side, Tally};

pub(super) struct Battles<'a> {
    pub(super) battle: Battle<'a>,
    pub(super) seed: u64,
    pub(super) effort: Effort,
}

impl Estimate for Battles<'_> {
    type Tally = Tally;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        32_768
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Tally> {
        let mut tally = Tally::new(self.seed);
        self.battle.sample(trials, &mut tally)?;
        Ok(tally)
    }

    fn merge(tally: &mut Tally, more: &Tally) -> Outcome<()> {
        Ok(tally.merge(more)?)
    }

    fn worst_error(&self, tally: &Tally) -> Outcome<f64> {
        Ok(tally.wins(Side::First).error())
    }
}

pub(super) fn cell(estimate: wargauge_kernel::Estimate) -> Cell {
    Cell::Estimate(estimate.value(), estimate.error())
}

pub(super) fn series(
    name: &str,
    points: impl Iterator<Item = (f64, wargauge_kernel::Estimate)>,
) -> Series {
    let (points, errors) = points
        .map(|(x, estimate)| ([x, estimate.value()], estimate.error()))
        .unzip();
    Series {
        name: name.to_owned(),
        points,
        errors,
        ..Series::default()
    }
}

pub(super) fn odds(field: &Field<'_>, work: &Work) -> Outcome<Report> {
    let one_battle = one::report(field)?.json;
    sample(
        &[Battles {
            battle: field.battle()?,
            seed: field.seed,
            effort: field.effort,
        }],
        work,
        |tallies| {
            let tally = &tallies[0];
            let (wins, phases) = (Side::BOTH.map(|side| tally.wins(side)), tally.mean_phases());
            let favourite = if wins[0].value() >= wins[1].value() {
                Side::First
            } else {
                Side::Second
            };
            let chance = cell(tally.wins(favourite)).shown();
            let verdict = if (wins[0].value() - 0.5).abs() < CONFIDENCE_95 * wins[0].error() {
                format!(
                    "It is too close to call: {chance} for {}, after {:.1} phases on average.",
                    field.name(favourite),
                    phases.value()
                )
            } else {
                format!(
                    "Victory goes to {} in {chance} of battles, after {:.1} phases on average.",
                    field.name(favourite),
                    phases.value()
                )
            };
            let longest = (1..=MAX_PHASES)
                .rfind(|&phases| tally.lasting(phases).value() > 0.0)
                .unwrap_or(1);
            let lengths = series(
                "Battles",
                (1..=longest).map(|phases| (phases as f64, tally.lasting(phases))),
            );
            let survivors = Side::BOTH.map(|side| {
                series(
                    field.name(side),
                    (0..=10).map(|tenths| (tenths as f64, tally.surviving_tenths(side, tenths))),
                )
            });
            let shares = |series: &Series| {
                series
                    .points
                    .iter()
                    .map(|point| point[1])
                    .collect::<Vec<f64>>()
            };
            let mut json = json!({
                "method": "sampled",
                "wins": wins.map(wargauge_kernel::Estimate::value),
                "wins_error": wins.map(wargauge_kernel::Estimate::error),
                "mean_phases": phases.value(),
                "mean_phases_error": phases.error(),
                "mean_survivors": Side::BOTH.map(|side| tally.mean_survivors(side)),
                "surviving_tenths": survivors.each_ref().map(shares),
                "phases": (0..=longest).map(|phases| tally.lasting(phases).value()).collect::<Vec<_>>(),
                "battle": one_battle,
            });
            if let Method::Sampled { trials, seed, .. } = tally.method() {
                (json["trials"], json["seed"]) = (trials.into(), seed.into());
            }
            let chart = |title: &str, x: &str, series| Chart {
                title: title.to_owned(),
                x: Axis::new(x, Scale::Whole),
                y: Axis::new("Share of battles", Scale::Share),
                marks: Marks::Columns(series),
            };
            let charts = vec![
                chart(
                    "Survivors",
                    "Tenths of the army left, rounded up",
                    survivors.into(),
                ),
                chart("Length of the battle", "Phases", vec![lengths]),
            ];
            let row = |side: Side| {
                let size = field.hosts[side as usize].army().size() as i64;
                vec![
                    Cell::text(field.name(side)),
                    cell(tally.wins(side)),
                    Cell::Count(size),
                    Cell::Count(tally.mean_survivors(side).round() as i64),
                    cell(tally.surviving_tenths(side, 0)),
                ]
            };
            let tables = vec![Table::new(
                "",
                ["Army", "Wins", "Troops", "Mean survivors", "Wiped out"],
                Side::BOTH.map(row),
            )];
            let numbers = Some(numbers(field, tally, &charts));
            Ok(Report {
                verdict,
                method: method_note(report::run_of(tally.method())),
                charts,
                tables,
                numbers,
                warnings: field.warnings.clone(),
                json,
                ..Report::default()
            })
        },
    )
}

fn numbers(field: &Field<'_>, tally: &Tally, charts: &[Chart]) -> Table {
    let row = |what: &str, of: &str, at: Cell, value: f64, error: f64| {
        vec![
            Cell::text(what),
            Cell::text(of),
            at,
            Cell::Share(value),
            Cell::Share(error),
        ]
    };
    let mut rows: Vec<_> = Side::BOTH
        .map(|side| {
            row(
                "Wins",
                field.name(side),
                Cell::text(""),
                tally.wins(side).value(),
                tally.wins(side).error(),
            )
        })
        .into();
    for (chart, series) in charts
        .iter()
        .flat_map(|chart| chart.series().iter().map(move |series| (chart, series)))
    {
        rows.extend(
            series
                .points
                .iter()
                .zip(&series.errors)
                .map(|(&[x, y], &error)| {
                    row(
                        &chart.x.label,
                        &series.name,
                        Cell::Count(x as i64),
                        y,
                        error,
                    )
                }),
        );
    }
    Table::new(
        "",
        ["Figure", "Of", "At", "Share of battles", "Standard error"],
        rows,
    )
}

pub(super) fn by_terrain(field: &Field<'_>, work: &Work) -> Outcome<Report> {
    let (rules, battle) = (field.rules(), field.battle()?);
    let settings = (0..rules.terrains().len()).cartesian_product(Side::BOTH);
    let battles = settings.map(|(terrain, attacker)| {
        Ok(Battles {
            battle: battle.with_terrain(terrain)?.with_attacker(attacker),
            seed: field.seed,
            effort: field.effort,
        })
    });
    sample(&battles.collect::<Outcome<Vec<_>>>()?, work, |tallies| {
        let (name, wins) = (
            field.name(Side::First),
            tallies
                .iter()
                .map(|tally| tally.wins(Side::First))
                .collect::<Vec<_>>(),
        );
        let (worst, best) = wins
            .iter()
            .position_minmax_by(|a, b| a.value().total_cmp(&b.value()))
            .into_option()
            .unwrap_or_default();
        let setting = |index: usize| {
            format!(
                "{} ({}, {})",
                ["attacking", "defending"][index % 2],
                rules.terrains()[index / 2].name(),
                format::percent(wins[index].value().clamp(1e-9, 1.0 - 1e-9))
            )
        };
        let heat = Heat {
            rows: rules
                .terrains()
                .iter()
                .map(|terrain| terrain.name().to_owned())
                .collect(),
            columns: Side::BOTH
                .map(|side| format!("Attack by {}", field.name(side)))
                .into(),
            cells: wins
                .chunks(2)
                .map(|pair| pair.iter().copied().map(cell).collect())
                .collect(),
            value: Axis::new(format!("Wins for {name}"), Scale::Share),
        };
        let figures = |read: fn(wargauge_kernel::Estimate) -> f64| {
            wins.chunks(2)
                .map(|pair| [read(pair[0]), read(pair[1])])
                .collect::<Vec<_>>()
        };
        let json = json!({ "method": "sampled", "terrains": heat.rows, "first_wins": figures(wargauge_kernel::Estimate::value), "first_wins_error": figures(wargauge_kernel::Estimate::error) });
        let chart = Chart {
            title: heat.value.label.clone(),
            x: Axis::new("Who attacks", Scale::Number),
            y: Axis::new("Terrain", Scale::Number),
            marks: Marks::Heat(heat),
        };
        Ok(Report {
            verdict: format!(
                "For {name} it is best to be {}, and worst to be {}.",
                setting(best),
                setting(worst)
            ),
            method: method_note(tallies.iter().map(Tally::method).filter_map(report::run_of)),
            numbers: Some(Table {
                title: chart.title.clone(),
                ..chart.numbers()
            }),
            charts: vec![chart],
            warnings: field.warnings.clone(),
            json,
            ..Report::default()
        })
    })
}
