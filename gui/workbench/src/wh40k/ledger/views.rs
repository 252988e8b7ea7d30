//! The ranking of an army, and the reasons for one unit's place in it.

use super::book::{Book, Standing, Valued};
use crate::base::{Outcome, Problem, names};
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use wargauge_kernel::army_rules::{Dials, Lines};

/// The plot shows this many units; the table has them all.
const MOST_BARS: usize = 12;
const WEAKEST_BARS: usize = 3;
type Line = (&'static str, fn(&Lines) -> f64);
const LINES: [Line; 6] = [
    ("Shooting", |lines| lines.ranged),
    ("Melee", |lines| lines.melee),
    ("Soak", |lines| lines.soak),
    ("Score", |lines| lines.score),
    ("Spawn", |lines| lines.spawn),
    ("Support", |lines| lines.support),
];

/// The units' places, best value for its points first.
fn order(standing: &Standing) -> Vec<usize> {
    (0..standing.units.len())
        .sorted_by(|&a, &b| {
            standing.units[b]
                .per_point
                .total_cmp(&standing.units[a].per_point)
        })
        .collect()
}

fn method(book: &Book<'_>) -> String {
    format!(
        "Lines are points over five rounds, from exact attack odds and a simple model of reach. Figures are {}th edition. Rules work on {}.",
        book.muster.edition, book.muster.basis
    )
}

fn stacked(title: String, axis: &str, rows: Vec<(String, Lines)>) -> Chart {
    let series = LINES.map(|(name, read)| {
        Series::indexed(
            name,
            &rows
                .iter()
                .map(|(_, lines)| read(lines))
                .collect::<Vec<_>>(),
        )
    });
    Chart {
        title,
        x: Axis::new(axis, Scale::Number),
        y: Axis::new("Unit", Scale::Number),
        marks: Marks::Bars(
            rows.into_iter().map(|(name, _)| name).collect(),
            series.into(),
        ),
    }
}

pub(super) fn ranking(book: &Book<'_>, standing: &Standing) -> Outcome<Report> {
    let (members, baseline, ranked) = (
        &book.muster.members,
        book.standing(Dials::OFF)?,
        order(standing),
    );
    let before = order(&baseline);
    let row = |(rank, &unit): (usize, &usize)| {
        let Valued {
            lines,
            value,
            per_point,
            percentile,
            ..
        } = standing.units[unit];
        let moved = before
            .iter()
            .position(|&other| other == unit)
            .unwrap_or(rank) as f64
            - rank as f64;
        let figures = [
            lines.kill(),
            lines.soak,
            lines.score,
            lines.spawn,
            lines.support,
            value,
        ]
        .map(|line| Cell::Number(line, 0));
        let start = [
            Cell::text(&members[unit].label),
            Cell::Number(per_point, 2),
            Cell::Change(per_point - baseline.units[unit].per_point, 2),
            Cell::Change(moved, 0),
            Cell::Count(members[unit].card.points.into()),
        ];
        start
            .into_iter()
            .chain(figures)
            .chain([Cell::Number(percentile, 0)])
            .collect()
    };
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
    ];
    let table = Table::new("", columns, ranked.iter().enumerate().map(row));
    let bar = |&unit: &usize| {
        (
            members[unit].label.clone(),
            standing.units[unit].lines.weighted(&book.scenario.weights)
                * (1.0 / f64::from(members[unit].card.points)),
        )
    };
    let title = if ranked.len() > MOST_BARS {
        format!(
            "{}: the best {} and the weakest {WEAKEST_BARS} of {}",
            book.muster.name,
            MOST_BARS - WEAKEST_BARS,
            ranked.len()
        )
    } else {
        book.muster.name.clone()
    };
    let is_plotted = |&(rank, _): &(usize, &usize)| {
        rank < MOST_BARS - WEAKEST_BARS || rank + WEAKEST_BARS >= ranked.len()
    };
    let rules = rules_worth(book, standing, &baseline);
    let [best, worst] = [ranked[0], ranked[ranked.len() - 1]].map(|unit| {
        format!(
            "{} ({:.2})",
            members[unit].label, standing.units[unit].per_point
        )
    });
    Ok(Report {
        verdict: format!("Best for its points is {best}, and weakest is {worst}.{rules}"),
        method: method(book),
        charts: vec![stacked(
            title,
            "Weighted value for each point of cost",
            ranked
                .iter()
                .enumerate()
                .filter(is_plotted)
                .map(|(_, unit)| bar(unit))
                .collect(),
        )],
        tables: vec![without_unused_lines(&table)],
        numbers: Some(table),
        ..Report::default()
    })
}

/// A sentence on what the dials add, after a space, or nothing if they add nothing.
pub(super) fn rules_worth(book: &Book<'_>, standing: &Standing, baseline: &Standing) -> String {
    let total = |standing: &Standing| {
        standing
            .units
            .iter()
            .zip(&book.muster.members)
            .map(|(unit, member)| unit.value * member.copies)
            .sum::<f64>()
    };
    match 100.0 * (total(standing) / total(baseline) - 1.0) {
        percent if percent >= 0.05 => {
            format!(" Army rules add {percent:.1}% to the whole army's value.")
        }
        percent if percent <= -0.05 => format!(
            " Army rules take {:.1}% off the whole army's value.",
            -percent
        ),
        _ => String::new(),
    }
}

/// Most armies have no Spawn, and many no Support, and a small window needs the room.
fn without_unused_lines(table: &Table) -> Table {
    let is_used = |&column: &usize| {
        !["Spawn", "Support"].contains(&table.columns[column].as_str())
            || table
                .rows
                .iter()
                .any(|row| row[column].value() != Some(0.0))
    };
    let kept: Vec<usize> = (0..table.columns.len()).filter(is_used).collect();
    Table::new(
        "",
        kept.iter().map(|&column| &table.columns[column]),
        table
            .rows
            .iter()
            .map(|row| kept.iter().map(|&column| row[column].clone()).collect()),
    )
}

pub(super) fn kill_and_soak(book: &Book<'_>, standing: &Standing) -> Report {
    let point = |unit: usize| {
        let (member, lines) = (&book.muster.members[unit], standing.units[unit].lines);
        (
            member.label.clone(),
            [lines.soak, lines.kill()].map(|line| line / f64::from(member.card.points)),
        )
    };
    let points: Vec<(String, [f64; 2])> = order(standing).into_iter().map(point).collect();
    let [toughest, deadliest] = [0, 1].map(|axis| {
        points
            .iter()
            .max_by(|a, b| a.1[axis].total_cmp(&b.1[axis]))
            .map_or("", |point| &point.0)
    });
    let row = |(name, [soak, kill]): &(String, [f64; 2])| {
        vec![
            Cell::text(name),
            Cell::Number(*kill, 2),
            Cell::Number(*soak, 2),
        ]
    };
    Report {
        verdict: format!(
            "For its points, the deadliest is {deadliest} and the toughest is {toughest}."
        ),
        method: method(book),
        numbers: Some(Table::new(
            "",
            ["Unit", "Kill per point", "Soak per point"],
            points.iter().map(row),
        )),
        charts: vec![Chart {
            title: format!("{}: Kill against Soak", book.muster.name),
            x: Axis::new("Soak per point", Scale::Number),
            y: Axis::new("Kill per point", Scale::Number),
            marks: Marks::Points(points),
        }],
        ..Report::default()
    }
}

/// A unit's abilities that show in none of its lines.
fn not_modelled(book: &Book<'_>, unit: usize) -> Vec<String> {
    let (member, rules) = (&book.muster.members[unit], &book.muster.rules);
    let is_army_rule = |ability: &String| {
        let filters = rules.rules.iter().flat_map(|rule| {
            rule.sources
                .iter()
                .flat_map(|source| &source.enablers)
                .chain(&rule.enablers)
                .chain([&rule.receivers])
        });
        let is_pain = ability.ends_with("(Pain)")
            && rules.boons.iter().any(|boon| {
                !boon.receivers.names.is_empty() && boon.receivers.matches(&member.card)
            });
        is_pain
            || filters
                .flat_map(|filter| &filter.abilities)
                .chain(rules.rules.iter().map(|rule| &rule.name))
                .any(|name| names::same(name, ability))
            || names::same(ability, "Orders")
    };
    let is_modelled = |ability: &String| {
        member.card.simulates(ability)
            || names::same(ability, "Deep Strike")
            || !member.is_ally && is_army_rule(ability)
    };
    let weapon_words = member
        .card
        .weapons
        .iter()
        .flat_map(|row| &row.abilities)
        .filter(|word| {
            wargauge_kernel::attack::Effect::from_ability(word).is_err()
                || names::same(word, "Hazardous")
        });
    member
        .card
        .abilities
        .iter()
        .filter(|ability| !is_modelled(ability))
        .chain(weapon_words)
        .unique()
        .cloned()
        .collect()
}

pub(super) fn why(book: &Book<'_>, standing: &Standing) -> Outcome<Report> {
    let (members, weights) = (&book.muster.members, book.scenario.weights);
    let asked = &book.scenario.unit;
    let unit = if asked.is_empty() {
        order(standing)[0]
    } else {
        names::position("unit", asked, members, |member| &member.label)
            .map_err(|cause| Problem::at("unit", cause))?
    };
    let (member, valued) = (&members[unit], &standing.units[unit]);
    let parts = valued
        .parts
        .iter()
        .map(|&(rule, lines)| (book.muster.rules.rules[rule].name.clone(), lines));
    let parts: Vec<(String, Lines)> = [("Its datasheet".to_owned(), valued.datasheet)]
        .into_iter()
        .chain(parts)
        .collect();
    let row = |(name, lines): &(String, Lines)| {
        [Cell::text(name)]
            .into_iter()
            .chain(
                LINES
                    .map(|(_, read)| read(lines))
                    .into_iter()
                    .chain([lines.value(&weights)])
                    .map(|line| Cell::Number(line, 1)),
            )
            .collect()
    };
    let rows = parts
        .iter()
        .chain(&[("In all".to_owned(), valued.lines)])
        .map(row)
        .collect::<Vec<_>>();
    let from_rules = format::fixed(valued.value - valued.datasheet.value(&weights), 0);
    let mut tables = vec![Table::new(
        "",
        ["From"]
            .into_iter()
            .chain(LINES.map(|(name, _)| name))
            .chain(["Weighted value"]),
        rows,
    )];
    let missing = not_modelled(book, unit);
    tables.extend((!missing.is_empty()).then(|| {
        Table::new(
            "",
            ["Abilities that the ledger does not model"],
            missing.into_iter().map(|name| vec![Cell::Text(name)]),
        )
    }));
    Ok(Report {
        verdict: format!(
            "{} is worth {:.0} for its {} points, and army rules give {from_rules} of that. Melee is {} of its Kill.",
            member.label,
            valued.value,
            member.card.points,
            format::percent(valued.lines.lean())
        ),
        method: method(book),
        charts: vec![stacked(
            format!("Where the value of {} comes from", member.label),
            "Weighted value, in points",
            parts
                .iter()
                .map(|(name, lines)| (name.clone(), lines.weighted(&weights)))
                .collect(),
        )],
        tables,
        ..Report::default()
    })
}

pub(super) fn to_json(book: &Book<'_>, standing: &Standing) -> Value {
    let lines_json = |lines: &Lines| json!({ "kill": lines.kill(), "ranged": lines.ranged, "melee": lines.melee, "soak": lines.soak, "score": lines.score, "spawn": lines.spawn, "support": lines.support, "value": lines.value(&book.scenario.weights) });
    let entry = |unit: usize| {
        let (member, valued) = (&book.muster.members[unit], &standing.units[unit]);
        let mut json =
            json!({ "name": member.label, "points": member.card.points, "copies": member.copies });
        lines_json(&valued.lines)
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, line)| json[key] = line.clone());
        (json["per_point"], json["percentile"], json["lean"]) = (
            valued.per_point.into(),
            valued.percentile.into(),
            valued.lines.lean().into(),
        );
        (json["datasheet"], json["not_modelled"]) = (
            lines_json(&valued.datasheet),
            not_modelled(book, unit).into(),
        );
        json["parts"] = valued
            .parts
            .iter()
            .map(|(rule, lines)| {
                (
                    book.muster.rules.rules[*rule].name.clone(),
                    lines_json(lines),
                )
            })
            .collect::<serde_json::Map<_, _>>()
            .into();
        json
    };
    json!({ "army": book.muster.name, "edition": book.muster.edition, "units": order(standing).into_iter().map(entry).collect::<Value>() })
}
