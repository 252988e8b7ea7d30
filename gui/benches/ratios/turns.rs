//! Turns between real lists.

use crate::timing::{Fallible, row};
use serde_json::Value;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::import::{self, Imported};
use wargauge_workbench::scenario::{Caches, Kind, Scenario, examples};
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::turn::{Goal, TurnPhase, TurnScenario};
use wargauge_workbench::wh40k::units::Army;

/// Lists of about 2,000 points. Each attacks the next.
const LISTS: [&str; 8] = [
    "dark-angels-11e-gwapp",
    "world-eaters-11e-gwapp",
    "mechanicus-11e-gwapp",
    "genestealer-cults-10e-gwapp",
    "astra-militarum-10e-wtc-compact",
    "thousand-sons-10e-gwapp",
    "votann-10e-nr",
    "emperors-children-10e-nr-gw",
];

type Change = fn(&mut TurnScenario);

struct Timed {
    first_plan: f64,
    seconds: f64,
    /// The share by which the bound is above the plan.
    gap: f64,
}

pub fn run(data: &Path) -> Fallible<()> {
    let work = Work::default();
    let library = data::read_library(data, &work)?;
    let mut armies: Vec<Army> = Vec::new();
    for name in LISTS {
        match import::read(
            &data.join(format!("rosters/{name}.txt")),
            Some(&library),
            &work,
        )? {
            Imported::Roster(roster) => armies.push(roster.army),
            _ => return Err(format!("{name} was not read as a list").into()),
        }
    }
    let small = slowest(&armies, |turn| {
        turn.attackers
            .retain(|unit| unit.led_weapons().any(|row| !row.melee));
        turn.attackers.truncate(8);
        turn.targets.truncate(6);
    })?;
    if small.gap > 0.0 {
        return Err("a turn of 8 attackers and 6 targets was not solved exactly".into());
    }
    row(
        "The slowest turn of 8 into 6, exactly",
        small.seconds,
        1.0,
        "one second",
    );
    let variants: [(&str, Change); 5] = [
        ("shooting", |_| {}),
        ("for kills", |turn| turn.goal = Goal::Units),
        ("with 2 CP", |turn| turn.command_points = 2),
        ("split fire", |turn| turn.split = true),
        ("and charges", |turn| turn.phase = Some(TurnPhase::Both)),
    ];
    for (name, change) in variants {
        let whole = slowest(&armies, change)?;
        row(
            &format!("Two lists, {name}: a first plan"),
            whole.first_plan,
            0.1,
            "100 ms",
        );
        let against = format!(
            "two seconds, at most {:.2}% below its bound",
            100.0 * whole.gap
        );
        row(
            &format!("Two lists, {name}: the last"),
            whole.seconds,
            2.0,
            &against,
        );
    }
    Ok(())
}

/// The worst of each figure over all pairs.
fn slowest(armies: &[Army], change: Change) -> Fallible<Timed> {
    let mut worst = Timed {
        first_plan: 0.0,
        seconds: 0.0,
        gap: 0.0,
    };
    for (own, enemy) in armies.iter().zip(armies.iter().cycle().skip(1)) {
        let mut scenarios = examples::all()
            .iter()
            .map(|example| &example.document.scenario);
        let mut scenario = scenarios
            .find(|own| own.kind() == Kind::Turn)
            .ok_or("the example is missing")?
            .clone();
        if let Scenario::Turn(turn) = &mut scenario {
            turn.take_lists(own, enemy);
            turn.command_points = 0;
            change(turn);
        }
        let timed = time(&scenario)?;
        worst.first_plan = worst.first_plan.max(timed.first_plan);
        worst.seconds = worst.seconds.max(timed.seconds);
        worst.gap = worst.gap.max(timed.gap);
    }
    Ok(worst)
}

fn time(scenario: &Scenario) -> Fallible<Timed> {
    let first_plan = Arc::new(OnceLock::new());
    let noted = Arc::clone(&first_plan);
    let start = Instant::now();
    let work = Work::with_drafts(move |_| {
        noted.get_or_init(|| start.elapsed().as_secs_f64());
    });
    let result = scenario
        .run(Kind::Turn.default_view(), &Caches::default(), &work)?
        .json;
    let seconds = start.elapsed().as_secs_f64();
    let value = result["value"].as_f64().ok_or("the plan has no value")?;
    Ok(Timed {
        first_plan: *first_plan.get().unwrap_or(&seconds),
        seconds,
        gap: result
            .get("bound")
            .and_then(Value::as_f64)
            .map_or(0.0, |bound| 1.0 - value / bound),
    })
}
