//! Catalogues and ledgers.

use crate::timing::{FRAME, Fallible, peak_memory, row, seconds};
use serde_json::{Value, json};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;
use wargauge_kernel::army_rules::Dial;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::import::{self, Imported};
use wargauge_workbench::scenario::{Caches, Scenario, examples};
use wargauge_workbench::wh40k::units::Role;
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

    led_unit(data)?;
    ledgers(data)
}

/// A real led unit against a real target: its answer, and what each of its switches would add.
fn led_unit(data: &Path) -> Fallible<()> {
    let work = Work::default();
    let catalogues = ["bsdata-11e", "datacards-11e"].map(|name| data.join(name));
    let list = data.join("rosters/world-eaters-11e-gwapp.txt");
    let Imported::Roster(roster) = import::read_with(&list, &catalogues, &work)? else {
        return Err("the list was not read as one".into());
    };
    let example = examples::all()
        .iter()
        .find(|example| example.name == "a-led-charge-with-its-rules");
    let mut document = example.ok_or("the example is missing")?.document.clone();
    let mut slowest = [0.0f64; 2];
    for unit in roster
        .army
        .fighting_units()
        .into_iter()
        .filter(|unit| !unit.leaders.is_empty())
    {
        let Scenario::Attack(scenario) = &mut document.scenario else {
            return Err("the example is no attack".into());
        };
        scenario.set_attacker(unit);
        slowest[0] = slowest[0].max(seconds(|| scenario.weighed_rules(&work))?);
        let switches = scenario.rules()?.into_iter();
        for listed in switches.filter(|listed| listed.role == Role::Attacker) {
            let option = listed.toggles.first().map(|toggle| toggle.option);
            scenario.attacker.switch(&listed.rule, option);
        }
        slowest[1] = slowest[1].max(seconds(|| document.run(&work))?);
    }
    row(
        "Weigh each switch of a led unit",
        slowest[0],
        FRAME,
        "one frame",
    );
    row(
        "A led unit with every switch on",
        slowest[1],
        FRAME,
        "one frame",
    );
    Ok(())
}

fn ledgers(data: &Path) -> Fallible<()> {
    let work = Work::default();
    let importing = seconds(|| data::read_library(data, &work))?;
    let caches = Caches::default();
    caches
        .ledger
        .library
        .keep(&[data.to_owned()], &data::read_library(data, &work)?.into());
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
    whole_units(data, &caches)
}

/// The armies with the most datasheets and options, as played.
fn whole_units(data: &Path, caches: &Caches) -> Fallible<()> {
    let ledger = |army: &str, share: f64| {
        let mut dials: Value = Dial::ALL.iter().map(|&dial| (dial.key(), 1)).collect();
        dials["marks"] = json!(0.35);
        dials["abilities"] = json!(share);
        let scenario = json!({ "version": 1, "kind": "ledger", "army": army, "catalogues": data, "dials": dials });
        let document = Document::parse(&scenario.to_string())?;
        document
            .scenario
            .run(document.view, caches, &Work::default())
    };
    let (mut cold, mut warm, mut share): (f64, f64, f64) = (0.0, 0.0, 0.5);
    for army in [
        "Ultramarines",
        "Astra Militarum",
        "Aeldari",
        "Necrons",
        "T'au Empire",
        "Chaos Space Marines",
    ] {
        let start = Instant::now();
        ledger(army, 1.0)?;
        cold = cold.max(start.elapsed().as_secs_f64());
        warm = warm.max(seconds(|| {
            share = (share + 0.013) % 1.0;
            ledger(army, share)
        })?);
    }
    row(
        "The slowest ledger of whole units, cold",
        cold,
        1.0,
        "one second",
    );
    row("Re-rank the slowest of them", warm, FRAME, "one frame");
    Ok(())
}
