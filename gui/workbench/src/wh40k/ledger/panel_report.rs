//! Holds the ledger against a panel: misses, accuracy, and each dial beside its placebo.

use super::book::{Book, Standing, percentiles};
use super::muster::Shelves;
use super::panel::Graded;
use super::{LedgerScenario, dial_about};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use wargauge_kernel::army_rules::{Dial, Dials};
use wargauge_kernel::dice::{Generator, die};

const SHUFFLES: u64 = 2000;
/// Fewer graded units than this have no ranks worth comparing.
const FEWEST: usize = 3;

/// An army with the panel's percentile for each of its graded units.
struct Judged<'a> {
    book: Book<'a>,
    standing: Standing,
    graded: Vec<usize>,
    theirs: Vec<f64>,
}

impl Judged<'_> {
    /// Our percentiles over the graded units, from every unit's value for its points.
    fn ours(&self, per_point: &[f64]) -> Vec<f64> {
        percentiles(
            &self
                .graded
                .iter()
                .map(|&unit| per_point[unit])
                .collect::<Vec<_>>(),
        )
    }
}

fn per_point(standing: &Standing) -> Vec<f64> {
    standing.units.iter().map(|unit| unit.per_point).collect()
}

/// Spearman's correlation × 100: Pearson's, on percentiles that are ranks within each army.
fn accuracy(armies: &[Judged<'_>], values: &[Vec<f64>]) -> f64 {
    let pairs = armies
        .iter()
        .zip(values)
        .flat_map(|(army, values)| army.ours(values).into_iter().zip(&army.theirs));
    let [both, ours, theirs] = pairs
        .map(|(ours, theirs)| (ours - 50.0, theirs - 50.0))
        .fold([0.0; 3], |[xy, xx, yy], (x, y)| {
            [xy + x * y, xx + x * x, yy + y * y]
        });
    if ours * theirs > 0.0 {
        100.0 * both / (ours * theirs).sqrt()
    } else {
        0.0
    }
}

fn judge<'a>(
    scenario: &'a LedgerScenario,
    shelves: &Shelves,
    rows: &[&Graded],
    unmatched: &mut Vec<String>,
    work: &'a Work,
) -> Outcome<Option<Judged<'a>>> {
    let book = Book::open(scenario, shelves, &rows[0].army, None, work)?;
    let keys: Vec<String> = book
        .muster
        .members
        .iter()
        .map(|member| names::singular(&member.label))
        .collect();
    let mut matched: Vec<(usize, &Graded)> = Vec::new();
    for &row in rows
        .iter()
        .filter(|row| row.grades.iter().any(Option::is_some))
    {
        match keys
            .iter()
            .position(|key| *key == names::singular(&row.unit))
        {
            Some(unit) if matched.iter().all(|(other, _)| *other != unit) => {
                matched.push((unit, row))
            }
            found => unmatched.push(format!(
                "Line {}: {}, {} {}.",
                row.line,
                row.army,
                row.unit,
                if found.is_some() {
                    "is graded twice; the first counts"
                } else {
                    "matches no unit"
                }
            )),
        }
    }
    if matched.len() < FEWEST {
        unmatched.push(format!(
            "{} has fewer than {FEWEST} matched units, so it is left out.",
            book.muster.name
        ));
        return Ok(None);
    }
    // Reviewers use different scales, so each one's grades become percentiles before they are averaged.
    let mut opinions = vec![Vec::new(); matched.len()];
    for reviewer in 0..rows[0].grades.len() {
        let (places, grades): (Vec<usize>, Vec<f64>) = matched
            .iter()
            .enumerate()
            .filter_map(|(place, (_, row))| Some((place, row.grades[reviewer]?)))
            .unzip();
        places
            .into_iter()
            .zip(percentiles(&grades))
            .for_each(|(place, percentile)| opinions[place].push(percentile));
    }
    let means: Vec<f64> = opinions
        .iter()
        .map(|opinions| opinions.iter().sum::<f64>() / opinions.len() as f64)
        .collect();
    Ok(Some(Judged {
        standing: book.standing(scenario.kernel_dials())?,
        book,
        graded: matched.iter().map(|(unit, _)| *unit).collect(),
        theirs: percentiles(&means),
    }))
}

pub(super) fn report(
    scenario: &LedgerScenario,
    shelves: &Shelves,
    panel: &[Graded],
    with_placebos: bool,
    work: &Work,
) -> Outcome<Report> {
    let (mut armies, mut unmatched) = (Vec::new(), Vec::new());
    let places: Vec<(&String, Option<usize>)> = panel
        .iter()
        .map(|row| &row.army)
        .unique()
        .map(|name| (name, shelves.find(name).ok()))
        .collect();
    unmatched.extend(
        places
            .iter()
            .filter(|(_, place)| place.is_none())
            .map(|(name, _)| format!("The panel's army \"{name}\" matches none.")),
    );
    for place in places.iter().filter_map(|(_, place)| *place).unique() {
        let rows: Vec<&Graded> = panel
            .iter()
            .filter(|row| places.contains(&(&row.army, Some(place))))
            .collect();
        match judge(scenario, shelves, &rows, &mut unmatched, work) {
            Err(problem) if problem.place == "army" => unmatched.push(problem.cause),
            other => armies.extend(other?),
        }
    }
    if armies.is_empty() {
        return Err(Problem::at(
            "panel",
            format!(
                "no army in it has {FEWEST} units that match. {}",
                unmatched.iter().take(3).join(" ")
            ),
        ));
    }
    let values: Vec<Vec<f64>> = armies
        .iter()
        .map(|army| per_point(&army.standing))
        .collect();
    let (overall, own) = (accuracy(&armies, &values), |place: usize| {
        accuracy(&armies[place..=place], &values[place..=place])
    });
    let by_army = armies.iter().enumerate().map(|(place, army)| {
        vec![
            Cell::text(&army.book.muster.name),
            Cell::Count(army.graded.len() as i64),
            Cell::Change(own(place), 1),
        ]
    });
    let (misses, groups) = misses(&armies, &values);
    let dials = if with_placebos {
        work.map(Dial::ALL, |&dial| placebo(&armies, dial))?
    } else {
        Vec::new()
    };

    let tables = [
        (
            "dials",
            Table::new(
                "Each dial on its own",
                ["Dial", "Change", "Placebo low", "Placebo high", "Finding"],
                dials,
            ),
        ),
        (
            "armies",
            Table::new("By army", ["Army", "Units", "Accuracy"], by_army),
        ),
        ("groups", groups),
        ("misses", misses),
    ];
    let mut json = json!({ "accuracy": overall, "unmatched": unmatched });
    tables
        .iter()
        .filter(|(_, table)| !table.rows.is_empty())
        .for_each(|(key, table)| json[key] = records(table));
    let shown: Vec<String> = tables[0]
        .1
        .rows
        .iter()
        .filter(|row| row[4].shown().contains("the panel"))
        .map(|row| format!("{} moves {}", row[0].shown(), row[4].shown()))
        .collect();
    let bars = Marks::Bars(
        armies
            .iter()
            .map(|army| army.book.muster.name.clone())
            .collect(),
        vec![Series::indexed(
            "Accuracy",
            &(0..armies.len()).map(own).collect::<Vec<_>>(),
        )],
    );
    Ok(Report {
        verdict: format!(
            "Accuracy is {} over {}. {}.",
            format::signed(overall, 1),
            format::plural(tables[3].1.rows.len(), "unit"),
            if shown.is_empty() {
                "Every dial is inside its placebo band, so none has shown anything".to_owned()
            } else {
                names::listed(&shown)
            }
        ),
        method: format!(
            "Accuracy is Spearman's rank correlation × 100. A miss is the panel's percentile minus ours. A placebo deals a dial's changes to random units of the same army; its band holds 95% of {} shuffles.",
            format::count(SHUFFLES as i64)
        ),
        charts: vec![Chart {
            title: "Agreement with the panel".to_owned(),
            x: Axis::new("Accuracy, from -100 to 100", Scale::Number),
            y: Axis::new("Army", Scale::Number),
            marks: bars,
        }],
        numbers: Some(tables[3].1.clone()),
        tables: tables.into_iter().map(|(_, table)| table).collect(),
        warnings: unmatched,
        json,
        ..Report::default()
    })
}

fn records(table: &Table) -> Value {
    let field = |(column, cell): (&String, &Cell)| {
        (
            column.to_lowercase().replace(' ', "_"),
            cell.value()
                .map_or_else(|| cell.shown().into(), Value::from),
        )
    };
    table
        .rows
        .iter()
        .map(|row| Value::Object(table.columns.iter().zip(row).map(field).collect()))
        .collect()
}

/// The miss of each unit, and the mean miss of each group.
fn misses(armies: &[Judged<'_>], values: &[Vec<f64>]) -> (Table, Table) {
    let (mut rows, mut groups) = (
        Vec::new(),
        ["Enablers", "Receivers", "Melee-leaning", "Ranged-leaning"].map(|name| (name, Vec::new())),
    );
    for (army, values) in armies.iter().zip(values) {
        for ((&unit, theirs), ours) in army.graded.iter().zip(&army.theirs).zip(army.ours(values)) {
            let (casts, is_melee) = (
                &army.standing.casts,
                army.standing.units[unit].lines.lean() > 0.5,
            );
            let is_enabler = casts.iter().any(|cast| cast.enablers.contains(&unit));
            let belongs = [
                is_enabler,
                !is_enabler && casts.iter().any(|cast| cast.receivers.contains(&unit)),
                is_melee,
                !is_melee,
            ];
            groups
                .iter_mut()
                .zip(belongs)
                .filter(|(_, belongs)| *belongs)
                .for_each(|((_, misses), _)| misses.push(theirs - ours));
            rows.push(vec![
                Cell::text(&army.book.muster.members[unit].label),
                Cell::text(&army.book.muster.name),
                Cell::Number(*theirs, 0),
                Cell::Number(ours, 0),
                Cell::Change(theirs - ours, 0),
            ]);
        }
    }
    rows.sort_by(|a, b| {
        b[4].value()
            .unwrap_or(0.0)
            .abs()
            .total_cmp(&a[4].value().unwrap_or(0.0).abs())
    });
    let mean = |(name, misses): (&str, Vec<f64>)| {
        vec![
            Cell::text(name),
            Cell::Count(misses.len() as i64),
            Cell::Change(misses.iter().sum::<f64>() / misses.len().max(1) as f64, 1),
        ]
    };
    (
        Table::new("By unit", ["Unit", "Army", "Panel", "Ours", "Miss"], rows),
        Table::new(
            "By group",
            ["Group", "Units", "Mean miss"],
            groups.map(mean),
        ),
    )
}

/// A dial on its own against the baseline: at the scenario's setting, or as played if that is 0.
fn placebo(armies: &[Judged<'_>], dial: Dial) -> Outcome<Vec<Cell>> {
    let setting = Some(armies[0].book.scenario.kernel_dials().get(dial))
        .filter(|&share| share > 0.0)
        .unwrap_or(Dials::AS_PLAYED.get(dial));
    let at = |dials: Dials| {
        armies
            .iter()
            .map(|army| {
                army.book
                    .standing(dials)
                    .map(|standing| per_point(&standing))
            })
            .collect::<Outcome<Vec<_>>>()
    };
    let (baseline, turned) = (at(Dials::OFF)?, at(Dials::OFF.with(dial, setting))?);
    let before = accuracy(armies, &baseline);
    let shuffled = |shuffle: u64| {
        let mut generator = Generator::for_trial(dial as u64, shuffle);
        let dealt = baseline.iter().zip(&turned).map(|(baseline, turned)| {
            let mut changes: Vec<f64> = turned
                .iter()
                .zip(baseline)
                .map(|(turned, baseline)| turned - baseline)
                .collect();
            (1..changes.len()).rev().for_each(|last| {
                changes.swap(last, die(&mut generator, last as u32 + 1) as usize - 1)
            });
            baseline
                .iter()
                .zip(changes)
                .map(|(baseline, change)| baseline + change)
                .collect()
        });
        accuracy(armies, &dealt.collect::<Vec<_>>()) - before
    };
    let placebos: Vec<f64> = (0..SHUFFLES)
        .map(shuffled)
        .sorted_by(f64::total_cmp)
        .collect();
    let (change, low, high) = (
        accuracy(armies, &turned) - before,
        placebos[placebos.len() / 40],
        placebos[placebos.len() - 1 - placebos.len() / 40],
    );
    let finding = match change {
        _ if turned == baseline => "moves no graded army",
        change if (low - 1e-9..=high + 1e-9).contains(&change) => {
            "inside its band: has shown nothing"
        }
        change if change > 0.0 => "toward the panel",
        change if change < 0.0 => "away from the panel",
        _ => "no change in accuracy",
    };
    Ok(vec![
        Cell::text(dial_about(dial).0),
        Cell::Change(change, 1),
        Cell::Change(low, 1),
        Cell::Change(high, 1),
        Cell::text(finding),
    ])
}
