//! Commanders and mages as one thing, units by their `id`, and what version 1 saved of them.

use crate::support::{refusal, repository, solve};
use serde_json::{Value, json};
use wargauge_workbench::files::{self, Syntax};
use wargauge_workbench::scenario::document::Document;

fn file(keys: &Value) -> String {
    let mut file = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "trials": 64,
        "army": { "squads": [{ "units": [{ "count": 30, "morale": 50 }] }] },
    });
    for (key, value) in keys.as_object().unwrap() {
        file[key] = value.clone();
    }
    file.to_string()
}

fn saved_again(text: &str) -> Value {
    let document = Document::parse(text).unwrap();
    let saved = document.to_text(Syntax::Toml).unwrap();
    assert_eq!(Document::parse(&saved).unwrap(), document);
    files::parse(&saved).unwrap()
}

fn dead(keys: &Value) -> Value {
    solve(&file(keys)).json["curves"][0]["dead"].take()
}

fn fire_mage() -> Value {
    json!({ "paths": { "fire": 2 }, "script": ["Fireball"], "count": 2 })
}

#[test]
fn a_commander_of_the_players_army_casts_as_a_sets_mage_does() {
    let in_army = dead(&json!({ "caster": { "commanders": [fire_mage()] } }));
    assert!(in_army[10].as_f64().unwrap() > 0.1);
    assert_eq!(
        in_army,
        dead(&json!({ "sets": [{ "mages": [fire_mage()] }] }))
    );
}

#[test]
fn with_no_set_the_curve_is_named_for_what_the_players_army_casts() {
    let report = solve(&file(&json!({ "caster": { "commanders": [fire_mage()] } })));
    assert_eq!(report.json["curves"][0]["label"], "2 × Fireball");
}

#[test]
fn in_an_army_that_stands_only_those_who_come_blessed_have_the_blessing() {
    let army = json!({
        "blessing": ["superior-morale", "superior-morale"],
        "commanders": [{ "paths": { "holy": 1 } }],
        "squads": [{ "units": [
            { "morale": 10, "traits": ["blessed"] },
            { "morale": 10, "traits": ["sacred"] },
        ] }],
    });
    let report = solve(&file(&json!({ "view": "morale", "army": army })));
    assert_eq!(report.json["units"][1]["morale"], 13);
    assert_eq!(
        report.json["units"][1]["modifiers"][0]["modifier"],
        "blessed"
    );
    assert_eq!(report.json["units"][2]["morale"], 10);
}

#[test]
fn there_may_be_no_sets_or_one_with_only_a_name() {
    assert_eq!(dead(&json!({}))[10], 0.0);
    let report = solve(&file(&json!({ "sets": [{ "name": "Calm" }] })));
    assert_eq!(report.json["curves"][0]["label"], "Calm");
}

#[test]
fn a_commanders_keys_are_forgiving_and_their_faults_are_placed() {
    let with = |commander: Value| file(&json!({ "caster": { "commanders": commander } }));
    let loose = json!({ "Hit Points": "14", "SCRIPT": "Fireball", "paths": { "Fire": 2 } });
    assert_eq!(
        saved_again(&with(loose))["caster"]["commanders"][0],
        json!({ "morale": 12, "hit_points": 14, "paths": { "fire": 2 }, "script": ["Fireball"] })
    );
    for (commander, expected) in [
        (json!({ "scrip": [] }), "did you mean \"script\""),
        (json!({ "moral": 3 }), "did you mean \"morale\""),
        (
            json!({ "gems": { "fire": -1 } }),
            "caster.commanders[0].gems.fire: cannot be negative",
        ),
        (
            json!({ "distance": 1, "Distance": 2 }),
            "\"distance\" is given twice",
        ),
        (
            json!({ "count": 101 }),
            "caster.commanders[0].count: must be from 1 to 100",
        ),
        (
            json!({ "script": ["Fireball"] }),
            "caster.commanders[0].script[0]: ",
        ),
        (
            json!({ "items": ["Sword of Nothing"] }),
            "caster.commanders[0].items[0]: unknown item",
        ),
    ] {
        let message = refusal(&with(commander));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_commander_with_a_count_is_so_many() {
    let army = json!({ "commanders": [{ "name": "Seer", "count": 3 }], "squads": [{ "units": [{ "name": "Levy" }] }] });
    let report = solve(&file(&json!({ "view": "morale", "army": army })));
    let units = report.json["units"].as_array().unwrap();
    let names: Vec<&Value> = units.iter().map(|unit| &unit["squad"]).collect();
    assert_eq!(names, ["Seer", "Levy", "Seer 2", "Seer 3"]);
}

#[test]
fn an_army_that_stands_takes_its_units_from_the_tables_by_id() {
    let table = repository().join("tests/samples/dominions/units.csv");
    let games = wargauge_workbench::dominions::data::read_units(std::slice::from_ref(&table));
    let known = games.unwrap()[0].units[0].clone();
    let first = |version: u32, table: &std::path::Path, unit: Value| {
        let army = json!({ "squads": [{ "units": [unit] }] });
        file(&json!({ "version": version, "view": "morale", "tables": [table], "army": army }))
    };
    let solved = |version, unit| solve(&first(version, &table, unit)).json["units"][0].take();
    for version in [1, 2] {
        let unit = solved(version, json!({ "id": known.id }));
        assert_eq!(unit["name"], known.name);
        assert_eq!(unit["morale"], known.morale);
    }
    let braver = json!({ "id": known.id, "morale": 27 });
    assert_eq!(solved(2, braver.clone())["name"], known.name);
    assert_eq!(solved(2, braver.clone())["morale"], 27);
    // In version 1, an id beside a morale was only a label.
    assert_eq!(solved(1, braver)["name"], "");

    let message = refusal(&first(2, "gone.csv".as_ref(), json!({ "id": 49_999 })));
    assert!(
        message.contains("army.squads[0].units[0].id: "),
        "{message}"
    );
    assert!(message.contains("gone.csv could not be found"), "{message}");
}

#[test]
fn a_rider_of_version_1_gives_back_the_quarter_of_his_mounts_hit_points() {
    let hit_points = |version: u32, rider: Value| {
        let army = json!({ "commanders": rider });
        let saved = saved_again(&file(&json!({ "version": version, "army": army })));
        saved["army"]["commanders"][0]["hit_points"].clone()
    };
    let old = json!({ "morale": 9, "Hit Points": "22" });
    let new = json!({ "name": "Horse", "morale": 9, "hit_points": 22 });
    assert_eq!(hit_points(1, json!({ "hit_points": 15, "mount": old })), 10);
    assert_eq!(hit_points(1, json!({ "mount": old })), 5);
    assert_eq!(hit_points(1, json!({ "hit_points": 15, "mount": new })), 15);
    assert_eq!(hit_points(2, json!({ "hit_points": 15, "mount": old })), 15);
}
