//! A Dominions mod, applied to a small table of units. It must be read or refused.

#![no_main]

use libfuzzer_sys::fuzz_target;
use std::path::PathBuf;
use wargauge_workbench::dominions::data::read_units;

const TABLE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../samples/dominions/units.csv"
);

fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::Builder::new().suffix(".dm").tempfile().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(games) = read_units(&[PathBuf::from(TABLE), file.path().to_owned()]) else {
        return;
    };
    assert!(
        games.iter().any(|game| !game.units.is_empty()),
        "the table's units are gone"
    );
    for game in games {
        std::hint::black_box(game.report(""));
    }
});
