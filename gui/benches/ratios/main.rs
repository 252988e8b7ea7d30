//! Times the solvers beside their baselines, in one run. See `docs/performance.md`.

mod advice;
mod baseline;
mod battles;
mod exact;
mod imports;
mod morale;
mod sampling;
mod scenarios;
mod spells;
mod timing;
mod turns;
mod window;

use std::path::PathBuf;
use timing::Fallible;
use wargauge_workbench::base;

fn main() -> Fallible<()> {
    base::use_threads(1)?;
    let data = std::env::var_os("WARGAUGE_REFERENCE")
        .map(|reference| PathBuf::from(reference).join("data"));
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|chosen| chosen == part);

    // First, so that the peak memory is the import's.
    if wants("imports") {
        match &data {
            Some(data) => imports::run(data)?,
            None => println!("Imports are left out, since WARGAUGE_REFERENCE is not set"),
        }
    }
    if wants("morale") {
        morale::run()?;
    }
    if wants("spells") {
        match &data {
            Some(data) => spells::run(data)?,
            None => println!("Spells are left out, since WARGAUGE_REFERENCE is not set"),
        }
    }
    if wants("battles") {
        battles::run()?;
    }
    if wants("advice") {
        match &data {
            Some(data) => advice::run(data)?,
            None => println!("Advice is left out, since WARGAUGE_REFERENCE is not set"),
        }
    }
    if wants("sampling") {
        sampling::run()?;
    }
    if wants("exact") {
        exact::run()?;
    }
    if wants("turns") {
        match &data {
            Some(data) => turns::run(data)?,
            None => println!("Turns are left out, since WARGAUGE_REFERENCE is not set"),
        }
    }
    if wants("window") {
        window::run(data.as_deref())?;
    }
    Ok(())
}
