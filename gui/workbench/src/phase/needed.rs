//! "How many do I need?": the size at which an army reaches a chance of winning.

use super::field::{Field, Host};
use super::many::{Battles, cell, series};
use crate::base::limits::within;
use crate::base::sampling::tallies;
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::report::{
    self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format, method_note,
};
use itertools::Itertools;
use serde_json::json;
use wargauge_kernel::phase::{Army, Side, Tally};

const CURVE_POINTS: u32 = 15;
const ROUGH: Effort = Effort::Trials(1500);

pub(super) fn report(field: &Field<'_>, work: &Work) -> Outcome<Report> {
    within("goal.chance", field.scenario.goal.chance, 0.01..=0.999)?;
    let rough = search(field, ROUGH, [1, Army::MAX_SIZE], work)?;
    work.draft(|| present(field, rough, ROUGH, work))?;
    let needed = search(
        field,
        field.effort,
        rough.map_or([1, Army::MAX_SIZE], |size| {
            [size / 2, size.saturating_mul(2)]
        }),
        work,
    )?;
    present(field, needed, field.effort, work)
}

fn sample_sizes(
    field: &Field<'_>,
    sizes: &[u32],
    effort: Effort,
    work: &Work,
) -> Outcome<Vec<Tally>> {
    let side = field.scenario.goal.army;
    let hosts: Vec<Host> = sizes
        .iter()
        .map(|&size| field.hosts[side as usize].resized(size))
        .collect();
    let battles = hosts.iter().map(|host| {
        let pair = Side::BOTH.map(|each| {
            if each == side {
                host
            } else {
                &field.hosts[each as usize]
            }
        });
        Ok(Battles {
            battle: field.battle_of(pair)?,
            seed: field.seed,
            effort,
        })
    });
    tallies(&battles.collect::<Outcome<Vec<_>>>()?, work, |_| Ok(()))
}

/// The least size that reaches the goal, to within 0.2%, starting from a guess at its bounds. Every
/// size meets the same dice, so the sampled chance rises with size as smoothly as the true one.
fn search(field: &Field<'_>, effort: Effort, guess: [u32; 2], work: &Work) -> Outcome<Option<u32>> {
    let goal = &field.scenario.goal;
    let reaches = |size: u32| {
        Outcome::Ok(
            size > 0
                && sample_sizes(field, &[size], effort, work)?[0]
                    .wins(goal.army)
                    .value()
                    >= goal.chance,
        )
    };
    let [mut short, mut enough] = guess.map(|size| size.min(Army::MAX_SIZE));
    if reaches(short)? {
        (short, enough) = (0, short);
    } else if !reaches(enough)? {
        if enough == Army::MAX_SIZE || !reaches(Army::MAX_SIZE)? {
            return Ok(None);
        }
        (short, enough) = (enough, Army::MAX_SIZE);
    }
    while enough - short > (enough / 500).max(1) {
        let middle =
            ((f64::from(short) * f64::from(enough)).sqrt() as u32).clamp(short + 1, enough - 1);
        *if reaches(middle)? {
            &mut enough
        } else {
            &mut short
        } = middle;
    }
    Ok(Some(enough))
}

fn present(field: &Field<'_>, needed: Option<u32>, effort: Effort, work: &Work) -> Outcome<Report> {
    let (side, chance) = (field.scenario.goal.army, field.scenario.goal.chance);
    let (name, host) = (field.name(side), &field.hosts[side as usize]);
    let now = host.army().size() as u32;
    let top = (f64::from(needed.unwrap_or(now)) * 1.6).min(Army::MAX_SIZE.into());
    let steps = (1..=CURVE_POINTS)
        .map(|step| (top * f64::from(step) / f64::from(CURVE_POINTS)).ceil() as u32);
    let sizes: Vec<u32> = steps
        .chain([1, now])
        .chain(needed)
        .sorted()
        .dedup()
        .collect();
    let tallies = sample_sizes(field, &sizes, effort, work)?;
    let wins = |size: u32| tallies[sizes.partition_point(|&other| other < size)].wins(side);

    let (goal, troops) = (
        format!("{}%", format::short(100.0 * chance)),
        |size: u32| format::count(size.into()),
    );
    let verdict = match needed {
        Some(size) => format!(
            "It takes about {} troops for {name} to win {goal} of battles; the present {} win {}.",
            troops(size),
            troops(now),
            cell(wins(now)).shown()
        ),
        None => format!("Even a billion troops do not let {name} win {goal} of battles."),
    };
    let plotted = || {
        sizes
            .iter()
            .copied()
            .filter(|&size| f64::from(size) <= top.ceil())
    };
    let lines = vec![
        series(name, plotted().map(|size| (size.into(), wins(size)))),
        Series::new(
            format!("Goal: {goal}"),
            plotted().map(|size| [size.into(), chance]),
        ),
    ];
    let chart = Chart {
        title: "The chance of winning, by army size".to_owned(),
        x: Axis::new("Troops", Scale::Whole),
        y: Axis::new("Wins", Scale::Share),
        marks: Marks::Lines(lines),
    };
    let row = |(title, size): (&str, u32)| {
        let regiments = host
            .resized(size)
            .regiments()
            .iter()
            .map(|regiment| Cell::Count(regiment.amount().into()))
            .collect::<Vec<_>>();
        [
            vec![Cell::text(title), Cell::Count(size.into())],
            regiments,
            vec![cell(wins(size))],
        ]
        .concat()
    };
    let units = host
        .regiments()
        .iter()
        .map(|regiment| field.rules().units()[regiment.unit()].name());
    let table = Table::new(
        "",
        ["Army", "Troops"].into_iter().chain(units).chain(["Wins"]),
        [("Now", now)]
            .into_iter()
            .chain(needed.map(|size| ("Needed", size)))
            .map(row),
    );
    let curve = &chart.series()[0];
    let json = json!({ "method": "sampled", "needed": needed, "sizes": plotted().collect::<Vec<_>>(), "wins": curve.points.iter().map(|point| point[1]).collect::<Vec<_>>(), "wins_error": curve.errors });
    let method = format!(
        "{} The mix of units stays as it is.",
        method_note(tallies.iter().map(Tally::method).filter_map(report::run_of))
    );
    Ok(Report {
        verdict,
        method,
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        tables: vec![table],
        warnings: field.warnings.clone(),
        json,
        ..Report::default()
    })
}
