//! A Dominions battle of built-in units: its cost, its growth, and the wait for a first estimate.

use crate::baseline;
use crate::timing::{Fallible, row, seconds};
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;
use wargauge_workbench::base::Outcome;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;

const FIRST_ESTIMATE: f64 = 0.2;

/// So many times 69 infantry, 30 archers and their commander.
pub fn army(infantry: u32, archers: u32, times: usize) -> Value {
    let squads = [(infantry, 69), (archers, 30)].repeat(times).into_iter();
    let squads = squads.map(|(id, count)| json!({ "units": [{ "id": id, "count": count }] }));
    json!({ "commanders": vec![json!({ "id": 114 }); times], "squads": squads.collect::<Value>() })
}

/// Heavy infantry and crossbows against barbarians and bows, in hundreds a side.
fn battle(view: &str, hundreds: usize, trials: Option<u32>) -> Fallible<Document> {
    let mut scenario = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "fight": true, "view": view,
        "caster": army(40, 47, hundreds), "army": army(139, 17, hundreds),
    });
    if let Some(trials) = trials {
        scenario["trials"] = trials.into();
    }
    Ok(Document::parse(&scenario.to_string())?)
}

fn seconds_each(hundreds: usize, trials: u32) -> Fallible<f64> {
    let document = battle("outcome", hundreds, Some(trials))?;
    Ok(seconds(|| document.run(&Work::default()))? / f64::from(trials))
}

/// The seconds until the first rough report, at which the work is stopped.
pub fn wait_for_a_draft(run: impl FnOnce(&Work) -> Outcome<Report>) -> Fallible<f64> {
    let start = Instant::now();
    let waited = Arc::new(OnceLock::new());
    let work = Arc::new_cyclic(|work: &Weak<Work>| {
        let (work, waited) = (work.clone(), Arc::clone(&waited));
        Work::with_drafts(move |_: Report| {
            waited.get_or_init(|| start.elapsed().as_secs_f64());
            if let Some(work) = work.upgrade() {
                work.stop();
            }
        })
    });
    let outcome = run(&work);
    match waited.get() {
        Some(&seconds) => Ok(seconds),
        None => Ok(outcome.map(|_| start.elapsed().as_secs_f64())?),
    }
}

pub fn run() -> Fallible<()> {
    let yardstick = baseline::plain_battle()?;
    let (usual, large) = (seconds_each(1, 2000)?, seconds_each(10, 200)?);
    row(
        "A battle of 100 a side",
        usual,
        15.0 * yardstick,
        "15 battles of the C loop",
    );
    println!("  which is {:.1} battles of that loop", usual / yardstick);
    row(
        "A battle of 1,000 a side",
        large,
        20.0 * usual,
        "20 battles of 100 a side",
    );
    println!("  which is {:.1} battles of 100 a side", large / usual);
    for (hundreds, size) in [(1, "100"), (20, "2,000")] {
        let document = battle("outcome", hundreds, None)?;
        let wait = wait_for_a_draft(|work| document.run(work))?;
        row(
            &format!("The first estimate at {size} a side"),
            wait,
            FIRST_ESTIMATE,
            "200 ms",
        );
    }
    let watched = battle("watch", 20, None)?;
    let filming = seconds(|| watched.run(&Work::default()))?;
    row(
        "The frames of a battle of 2,000 a side",
        filming,
        FIRST_ESTIMATE,
        "200 ms",
    );
    Ok(())
}
