//! Ranking every spell of the real tables for one mage.

use crate::timing::{Fallible, row, seconds};
use serde_json::json;
use std::path::Path;
use wargauge_workbench::dominions::armies::Army;
use wargauge_workbench::dominions::data::read_units;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;

pub fn run(data: &Path) -> Fallible<()> {
    let tables = [data.join("dominions/dom6")];
    let reading = seconds(|| read_units(&tables))?;
    row("Read the tables of Dominions 6", reading, 1.0, "one second");

    let game = read_units(&tables)?.remove(0);
    let nations = game.nations_called("MA Ulm");
    let army = Army::of_nation(&game, nations.first().ok_or("MA Ulm is missing")?);
    let caches = Caches::default();
    for paths in [
        json!({ "fire": 3, "earth": 2 }),
        json!({ "fire": 4, "air": 4, "astral": 4, "death": 4 }),
    ] {
        let scenario = json!({
            "version": 1, "kind": "dominions", "rules": "dom6", "view": "best", "tables": tables,
            "sets": [{ "mages": [{ "paths": paths, "gems": paths }] }], "army": army,
        });
        let document = Document::parse(&scenario.to_string())?;
        let rank = || {
            document
                .scenario
                .run(document.view, &caches, &Work::default())
        };
        let result = rank()?.json;
        let count = result["spells"].as_array().map_or(0, Vec::len);
        let work = format!("Rank the {count} spells of {}", result["paths"]);
        row(&work, seconds(rank)?, 1.0, "one second");
    }
    Ok(())
}
