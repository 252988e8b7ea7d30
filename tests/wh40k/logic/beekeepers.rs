//! What the tests of the beekeepers' lists share.

use crate::support::solve;
use serde_json::json;
use wargauge_workbench::wh40k::data::{self, Library};
use wargauge_workbench::wh40k::units::{Army, UnitCard};

/// The army of a list with no warnings. `heading` has its faction, and perhaps a detachment.
#[track_caller]
pub fn army(library: &Library, heading: &str, units: &str) -> Army {
    let text = format!("Test (100 points)\n{heading}\n\nOTHER DATASHEETS\n\n{units}");
    let roster = data::read_pasted(&text, Some(library)).unwrap();
    assert_eq!(roster.warnings, [""; 0]);
    roster.army
}

/// The mean wounds that a unit deals to a model with Toughness 4 and no save, times 36.
pub fn dealt(unit: &UnitCard, phase: &str, situation: &[&str]) -> f64 {
    let attacker = UnitCard {
        weapons: Vec::new(),
        ..unit.clone()
    };
    let scenario = json!({
        "version": 2, "kind": "attack", "phase": phase, "situation": situation,
        "weapons": unit.weapons, "attacker": attacker,
        "target": { "models": [{ "count": 1, "toughness": 4, "save": 7, "wounds": 200 }] },
    });
    let mean = solve(&scenario.to_string()).json["wounds_lost"]["mean"].as_f64();
    (mean.unwrap() * 36e6).round() / 1e6
}
