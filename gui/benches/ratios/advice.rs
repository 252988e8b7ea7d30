//! Ranking the spells of the real tables in a battle of 100 a side, on two cores.

use crate::battles::{army, wait_for_a_draft};
use crate::timing::{Fallible, row};
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;

pub fn run(data: &Path) -> Fallible<()> {
    let two_cores = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let caches = Caches::default();
    let paths = json!({ "fire": 3, "earth": 2 });
    let document = |view: &str| {
        let scenario = json!({
            "version": 2, "kind": "dominions", "rules": "dom6", "fight": true, "view": view,
            "tables": [data.join("dominions/dom6")], "caster": army(139, 17, 1), "army": army(139, 17, 1),
            "sets": [{ "mages": [{ "paths": paths, "gems": { "fire": 2, "earth": 2 } }] }],
        });
        Document::parse(&scenario.to_string())
    };
    let answer = |document: &Document, work: &Work| {
        two_cores.install(|| document.scenario.run(document.view, &caches, work))
    };
    // The window has read the tables before anything is asked.
    answer(&document("watch")?, &Work::default())?;

    let best = document("best")?;
    let wait = wait_for_a_draft(|work| answer(&best, work))?;
    let start = Instant::now();
    let result = answer(&best, &Work::default())?.json;
    let settled = start.elapsed().as_secs_f64();
    let count = result["spells"].as_array().map_or(0, Vec::len);
    row(
        &format!("A first ranking of {count} spells in a battle"),
        wait,
        1.0,
        "one second",
    );
    row("Its top three, settled", settled, 10.0, "ten seconds");

    let start = Instant::now();
    answer(&document("script")?, &Work::default())?;
    row(
        "The best script of that mage",
        start.elapsed().as_secs_f64(),
        10.0,
        "ten seconds",
    );
    Ok(())
}
