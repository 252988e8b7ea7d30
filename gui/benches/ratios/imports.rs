//! Catalogues and ledgers.

use crate::timing::{FRAME, Fallible, peak_memory, row, seconds};
use serde_json::{Value, json};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::{data, units};

pub fn run(data: &Path) -> Fallible<()> {
    let folder = data.join("bsdata-11e");
    let work = Work::default();
    let importing = seconds(|| data::read_library(&folder, &work))?;
    println!(
        "Peak memory of the import: {}",
        peak_memory(std::process::id()).unwrap_or_default()
    );
    let files = files::find_files(&folder, &["json"])?;
    let parsing = seconds(|| {
        for path in &files {
            black_box(serde_json::from_slice::<Value>(&std::fs::read(path)?)?);
        }
        Fallible::Ok(())
    })?;
    row(
        "Import the 11th-edition folder",
        importing,
        5.0 * parsing,
        "5 parses of its JSON",
    );

    ledgers(data)
}

fn ledgers(data: &Path) -> Fallible<()> {
    let work = Work::default();
    let importing = seconds(|| data::read_library(data, &work))?;
    let caches = Caches::default();
    caches
        .ledger
        .library
        .keep(data, &data::read_library(data, &work)?.into());
    let ledger = |army: &str, share: f64| {
        let dials = json!({ "marks": share, "rounds": 1, "states": share, "aura": share, "enabler": 1, "orders": share, "spawn": share, "move": share });
        let scenario = json!({ "version": 1, "kind": "ledger", "army": army, "catalogues": data, "dials": dials });
        let document = Document::parse(&scenario.to_string())?;
        document.scenario.run(document.view, &caches, &work)
    };
    let armies = units::starter_armies();
    let start = Instant::now();
    for army in armies {
        ledger(&army.name, 0.35)?;
    }
    row(
        "All 16 ledgers from cold",
        start.elapsed().as_secs_f64(),
        5.0 * importing,
        "5 imports of their catalogues",
    );
    let mut slowest: f64 = 0.0;
    let mut share = 0.0;
    for army in armies {
        slowest = slowest.max(seconds(|| {
            share = (share + 0.013) % 1.0;
            ledger(&army.name, share)
        })?);
    }
    row("Re-rank the slowest army", slowest, FRAME, "one frame");
    Ok(())
}
