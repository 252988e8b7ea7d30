//! The curve of the chance to win by a squad's size, and its answer in words.

use super::search::Curve;
use crate::report::{
    self, Advice, Axis, Cell, Chart, Marks, Report, Scale, Series, Side, Suggestion, Table, format,
};
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
struct SizeResult<'a> {
    side: Side,
    squad: &'a str,
    chance: f64,
    size: Option<u32>,
    size_low: Option<u32>,
    size_high: Option<u32>,
    limit: u32,
    sizes: Vec<u32>,
    win: Vec<f64>,
    win_error: Vec<f64>,
    trials: Vec<u64>,
}

/// The squad that is varied.
pub(super) struct Varied {
    pub(super) name: String,
    /// The mean price of its units.
    pub(super) gold_each: f64,
}

pub(super) fn finished(curve: &Curve, squad: &Varied) -> Report {
    let goal = curve.goal;
    let name = &squad.name;
    let advice = curve.answer().filter(|&size| size != goal.start);
    Report {
        headline: match (curve.answer(), goal.side) {
            (Some(size), Side::Own) => format!("{} {name}", count(size)),
            (Some(size), Side::Enemy) if size == goal.limit => {
                format!("{} {name} or more", count(size))
            }
            (Some(size), Side::Enemy) => format!("Up to {} {name}", count(size)),
            (None, Side::Own) => "No number is enough".to_owned(),
            (None, Side::Enemy) => "Not even one".to_owned(),
        },
        verdict: verdict(curve, squad),
        notes: [doubt(curve), reversal(curve)]
            .into_iter()
            .flatten()
            .collect(),
        advice: advice.map(|size| Advice {
            label: format!("Make it {}", count(size)),
            change: Suggestion::Size(size),
        }),
        ..with_curve(curve, squad)
    }
}

/// What is known while the search goes on.
pub(super) fn rough(curve: &Curve, squad: &Varied) -> Report {
    let name = &squad.name;
    Report {
        headline: match curve.answer() {
            Some(size) => format!("About {} {name}", count(size)),
            None => "Searching…".to_owned(),
        },
        verdict: format!("Trying sizes of {} {name}.", curve.goal.side.whose()),
        ..with_curve(curve, squad)
    }
}

fn count(size: u32) -> String {
    format::count(size.into())
}

fn verdict(curve: &Curve, squad: &Varied) -> String {
    let goal = curve.goal;
    let (name, limit) = (&squad.name, count(goal.limit));
    let wanted = Scale::Share.tick(goal.chance);
    let shown = curve.shown_size().unwrap_or(goal.start);
    let win = (curve.points.get(&shown)).map_or(String::new(), |point| point.win.shown());
    let size = count(shown);
    let price = match (squad.gold_each * f64::from(shown)).round() as i64 {
        0 => String::new(),
        gold => format!(" (about {} gold)", format::count(gold)),
    };
    match (curve.answer(), goal.side) {
        (Some(_), Side::Own) => format!(
            "To win {wanted} of battles you need {size} {name}{price}, with whom you win {win}."
        ),
        (Some(_), Side::Enemy) if shown == goal.limit => format!(
            "You win {win} of battles even against {size} {name}{price}, the most that this squad can have."
        ),
        (Some(_), Side::Enemy) => format!(
            "The most that you beat in {wanted} of battles is {size} {name}{price}, against whom you win {win}."
        ),
        (None, Side::Own) => format!(
            "No size of {name} that was tried, up to the limit of {limit}, wins {wanted} of battles. The best is {size}, with {win}."
        ),
        (None, Side::Enemy) => {
            let against_one = curve.points.values().next();
            let win = against_one.map_or(win, |point| point.win.shown());
            format!("You do not win {wanted} of battles even against 1 {name}: you win {win}.")
        }
    }
}

fn doubt(curve: &Curve) -> Option<String> {
    let [low, high] = curve.doubt().filter(|[low, high]| low != high)?;
    Some(format!(
        "Within the sample's noise, the answer is from {} to {}.",
        count(low),
        count(high)
    ))
}

fn reversal(curve: &Curve) -> Option<String> {
    let [small, large] = curve
        .reversal()?
        .map(|size| format!("{} at {}", curve.points[&size].win.rounded(), count(size)));
    Some(format!(
        "A larger squad is not always stronger here: you win {small}, and {large}. So sizes that were not tried may differ."
    ))
}

fn with_curve(curve: &Curve, squad: &Varied) -> Report {
    let (goal, points) = (curve.goal, &curve.points);
    let doubt = curve.doubt();
    let result = SizeResult {
        side: goal.side,
        squad: &squad.name,
        chance: goal.chance,
        size: curve.answer(),
        size_low: doubt.map(|[low, _]| low),
        size_high: doubt.map(|[_, high]| high),
        limit: goal.limit,
        sizes: points.keys().copied().collect(),
        win: points.values().map(|point| point.win.value).collect(),
        win_error: points.values().map(|point| point.win.error).collect(),
        trials: points.values().map(|point| point.trials).collect(),
    };
    let rows = points.iter().map(|(&size, point)| {
        vec![
            Cell::Count(size.into()),
            point.win.cell(),
            Cell::Number(point.win.error, 4),
            Cell::Count(point.trials as i64),
        ]
    });
    let columns = ["Size", "You win", "Standard error", "Trials"];
    Report {
        charts: vec![chart(curve, &squad.name)],
        numbers: Some(Table::new("", columns, rows)),
        json: report::to_json(&result),
        ..Report::default()
    }
}

fn chart(curve: &Curve, name: &str) -> Chart {
    let points = curve.points.iter();
    let wins = Series {
        errors: points.clone().map(|(_, point)| point.win.error).collect(),
        ..Series::new(
            "You win",
            points.map(|(&size, point)| [size.into(), point.win.value]),
        )
    };
    let level = wins
        .points
        .iter()
        .map(|&[size, _]| [size, curve.goal.chance]);
    let wanted = Series::new("Wanted", level.collect_vec());
    let mut x = Axis::new(
        format!("Size of {} {name}", curve.goal.side.whose()),
        Scale::Whole,
    );
    x.shown_to = curve
        .answer()
        .map_or(f64::INFINITY, |size| 1.5 * f64::from(size));
    Chart {
        title: "The chance to win, by the squad's size".to_owned(),
        x,
        y: Axis::new("Battles won", Scale::Share),
        marks: Marks::Lines(vec![wins, wanted]),
    }
}
