//! The units of real tournament lists answer alike, whichever source their stats are from.

use crate::support::{reference, solve};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data::{self, Library};
use wargauge_workbench::wh40k::units::{Catalogue, UnitCard};

/// The share of units, in percent, whose answers must agree. The rest differ in the data itself.
const LEAST_AGREEMENT: usize = 90;
const TOLERANCE: f64 = 1e-3;

#[test]
#[ignore = "needs the real data"]
fn a_unit_from_bsdata_answers_as_it_does_from_datacards() {
    let read = |folder| data::read_library(&reference(folder), &Work::default()).unwrap();
    let sources = ["data/bsdata-11e", "data/datacards-11e"].map(read);
    let mut seen = HashSet::new();
    let mut differences: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for path in files::find_files(&reference("data/field"), &["txt"]).unwrap() {
        let text = std::fs::read_to_string(path).unwrap();
        for [one, other] in pairs(&text, &sources) {
            if !seen.insert(json!([one.name, one.models, one.weapons]).to_string()) {
                continue;
            }
            let both = answers(&one).into_iter().zip(answers(&other));
            let unlike =
                both.filter(|((_, own), (_, others))| (own - others).abs() > TOLERANCE * own);
            let lines: Vec<String> = unlike
                .map(|((question, own), (_, others))| {
                    format!("{question} {own:.2} and {others:.2}")
                })
                .collect();
            if !lines.is_empty() {
                let known = differences.entry(one.name).or_default();
                known.push(lines.join(", "));
            }
        }
    }
    for (name, loadouts) in &differences {
        println!("{name}, {} loadouts: {}", loadouts.len(), loadouts[0]);
    }
    let alike = seen.len() - differences.values().map(Vec::len).sum::<usize>();
    println!("{alike} of {} loadouts answer alike", seen.len());
    assert!(seen.len() > 300 && 100 * alike >= LEAST_AGREEMENT * seen.len());
}

/// Each unit of a list that both sources fit without a warning, and that BSData has whole.
fn pairs(text: &str, sources: &[Library; 2]) -> Vec<[UnitCard; 2]> {
    let read = |library| data::read_pasted(text, Some(library)).unwrap().army;
    let [bsdata, datacards] = sources;
    let mut one = read(bsdata);
    let home = bsdata.find_army(&one.faction, None);
    let is_whole = |unit: &UnitCard| {
        let own = home.map(|index| &bsdata.catalogues()[index]);
        own.is_some_and(|own| own.name == unit.catalogue && !own.incomplete.contains(&unit.id))
    };
    if !one.units.iter().any(|entry| is_whole(&entry.unit)) {
        return Vec::new();
    }
    let mut other = read(datacards);
    // Where BSData lacks the army, it takes the list for that of another.
    if !Catalogue::names_agree(&one.faction, &other.faction) {
        return Vec::new();
    }
    // The chapters' detachments are mostly in a file that the reference data lacks.
    if one.detachments.iter().any(|own| own.rules.is_empty())
        || one.detachments.len() < other.detachments.len()
    {
        one.set_detachments(Vec::new());
        other.set_detachments(Vec::new());
    }
    let both = one.units.into_iter().zip(other.units);
    both.filter(|(one, other)| {
        one.import_warnings.is_empty() && other.import_warnings.is_empty() && is_whole(&one.unit)
    })
    .map(|(one, other)| [one.unit, other.unit])
    .collect()
}

/// The mean wounds that it deals to infantry and to a tank, and that it loses to light and to heavy weapons.
fn answers(unit: &UnitCard) -> Vec<(String, f64)> {
    let mean = |mut scenario: Value| {
        scenario["version"] = 2.into();
        scenario["kind"] = "attack".into();
        let report = solve(&scenario.to_string());
        report.json["wounds_lost"]["mean"].as_f64().unwrap()
    };
    let mut attacker = unit.clone();
    let weapons = std::mem::take(&mut attacker.weapons);
    let mut all = Vec::new();
    for (phase, is_melee) in [("shooting", false), ("melee", true)] {
        for (name, count, toughness, wounds) in [("Infantry", 20, 4, 2), ("Vehicle", 1, 10, 30)] {
            let models =
                json!([{ "count": count, "toughness": toughness, "save": 3, "wounds": wounds }]);
            let attack = json!({
                "phase": phase, "situation": Vec::from_iter(is_melee.then_some("charged")),
                "weapons": weapons, "attacker": attacker, "target": { "keywords": [name], "models": models },
            });
            let is_armed = weapons.iter().any(|row| row.melee == is_melee);
            let wounds = if is_armed { mean(attack) } else { 0.0 };
            all.push((format!("{phase} at {name}"), wounds));
        }
        let (count, strength, ap, damage) = if is_melee {
            (16, 5, -1, 1)
        } else {
            (6, 9, -3, 3)
        };
        let weapon = json!({ "count": count, "attacks": 1, "skill": 3, "strength": strength, "ap": ap, "damage": damage, "melee": is_melee });
        let attack = json!({ "phase": phase, "weapons": [weapon], "target": attacker });
        all.push((format!("under {phase}"), mean(attack)));
    }
    all
}
