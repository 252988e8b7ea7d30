//! What the logic and product tests of `ledger` share.

use crate::support::Folder;
use serde_json::{Value, json};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;

pub fn ledger(army: &str, more: Value) -> Value {
    let mut scenario = json!({ "version": 1, "kind": "ledger", "army": army });
    for (key, value) in more.as_object().unwrap() {
        scenario[key] = value.clone();
    }
    let document = Document::parse(&scenario.to_string()).unwrap();
    CACHES
        .with(|caches| {
            document
                .scenario
                .run(document.view, caches, &Work::default())
        })
        .unwrap()
        .json
}

thread_local! {
    /// Reading real catalogues anew for every ledger would take minutes.
    static CACHES: Caches = Caches::default();
}

/// Five models with one gun and one blade each, all at skill 4+, Strength 4 and AP 0.
pub fn trooper(name: &str, keywords: &[&str], abilities: &[&str]) -> Value {
    let weapon = |melee: bool| json!({ "count": 5, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "range": 99, "melee": melee });
    let models = json!([{ "count": 5, "toughness": 4, "save": 7, "wounds": 1, "move": 6, "leadership": 7, "objective_control": 1 }]);
    json!({ "name": name, "points": 100, "keywords": keywords, "abilities": abilities, "models": models, "weapons": [weapon(false), weapon(true)] })
}

pub fn paper_scenario(army: &str, dials: Value, units: &[Value]) -> Value {
    let target = json!({ "points": 100, "keywords": ["Infantry"], "models": [{ "count": 100, "toughness": 4, "save": 4, "wounds": 1 }] });
    let mut attacker = trooper("", &[], &[]);
    attacker["weapons"] = json!([{ "count": 5, "attacks": 1, "skill": 4, "strength": 5, "ap": 0, "damage": 1, "melee": true }]);
    let list =
        json!({ "units": units.iter().map(|unit| json!({ "unit": unit })).collect::<Value>() });
    json!({
        "version": 1,
        "kind": "ledger",
        "army": army,
        "dials": dials,
        "list": list,
        "targets": [{ "weight": 1, "unit": target }],
        "attackers": [{ "weight": 1, "unit": attacker }],
    })
}

pub fn unit<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["units"]
        .as_array()
        .unwrap()
        .iter()
        .find(|unit| unit["name"] == name)
        .unwrap()
}

#[track_caller]
pub fn assert_factor(unit: &Value, line: &str, expected: f64) {
    let factor = unit[line].as_f64().unwrap() / unit["datasheet"][line].as_f64().unwrap();
    assert!(
        (factor - expected).abs() < 1e-9,
        "{} {line}: {factor} is not {expected}",
        unit["name"]
    );
}

/// A folder with a list of troopers, and a file in which each of these boons holds half of the time.
pub fn with_own_rules(boons: &[Value], units: &[Value]) -> Folder {
    let mut named_boons = Vec::new();
    let mut rules = Vec::new();
    for (place, boon) in boons.iter().enumerate() {
        let name = format!("Gift {place}");
        let mut boon = boon.clone();
        boon["name"] = json!(name);
        named_boons.push(boon);
        rules.push(json!({ "name": name, "dial": "states", "share": "50%", "options": [{ "boons": [name] }] }));
    }
    let file = json!({ "armies": [{ "army": "Wardens", "boons": named_boons, "rules": rules }] });
    let mut scenario = paper_scenario("Wardens", json!({ "states": 1 }), units);
    scenario["rules"] = json!("rules.json");
    let folder = Folder::with("rules.json", file.to_string());
    folder.write("it.json", scenario.to_string());
    folder
}

pub fn more_attacks(when: &[&str]) -> Value {
    json!({ "effects": [{ "change": "attacks", "value": "+1", "when": when }] })
}
