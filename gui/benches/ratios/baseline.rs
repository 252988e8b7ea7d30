//! The yardsticks in `benches/baseline`: a plain C loop, and icepool.

use crate::timing::{Fallible, output, seconds};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wargauge");

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches/baseline")
        .join(name)
}

/// The seconds of one 30-unit battle of the plain C loop.
pub fn plain_battle() -> Fallible<f64> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("squad");
    output(
        Command::new("gcc")
            .args(["-O3", "-march=native"])
            .arg(file("squad.c"))
            .arg("-o")
            .arg(&program)
            .arg("-lm"),
    )?;
    let arguments = ["dom6", "14", "1", "1", "30", "3", "20000"];
    Ok(seconds(|| output(Command::new(&program).args(arguments)))? / 20_000.0)
}

/// How much sooner than that loop a squad's curve reaches the same error, in words. The rules are
/// `classic` or `full`.
pub fn squad_ratio(rules: &str) -> Fallible<String> {
    output(
        Command::new("python3")
            .arg(file("squad_ratio.py"))
            .args([PROGRAM, rules]),
    )
}

/// For each workload, icepool's `ms` and the `mean` that it found.
pub fn icepool() -> Fallible<Value> {
    let text = output(Command::new("python3").arg(file("icepool_times.py")))?;
    Ok(serde_json::from_str(&text)?)
}
