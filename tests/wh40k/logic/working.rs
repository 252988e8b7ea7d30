//! The working of an attack, and what it names as the causes of its figures.

use super::facts::{report, wounds};
use crate::property::{check, one_of};
use crate::wh40k::common::duel::{better_aim, duel, gun, rule};
use proptest::prelude::*;
use serde_json::{Value, json};
use wargauge_workbench::report::Cell;

fn shown_rows(scenario: &Value) -> Vec<String> {
    let shown = |row: &Vec<Cell>| row.iter().map(Cell::shown).collect::<Vec<_>>().join("|");
    report(scenario).tables[1].rows.iter().map(shown).collect()
}

#[test]
fn each_weapon_has_its_rolls_and_their_causes() {
    let mut fuser = gun("Fuser", 12);
    (fuser["attacks"], fuser["strength"], fuser["damage"]) = (1.into(), 8.into(), "D6".into());
    fuser["abilities"] = json!(["Melta 2", "Twin-linked"]);
    let ward = json!({ "defences": [{ "change": "invulnerable", "value": "4+" }] });
    let scenario = duel(
        "shooting",
        json!({
            "distance": 6, "weapons": [gun("Rifle", 24), fuser, gun("Spitter", 5)],
            "effects": [{ "change": "wound", "value": "+1" }],
            "attacker": { "rules": [rule("Drill", &[better_aim(json!({ "weapons": "Rifle" }))])] },
            "target": { "rules": [rule("Ward", &[ward])] },
        }),
    );
    assert_eq!(
        shown_rows(&scenario),
        [
            "1 × Rifle|36|3+|3+|4++|1|8.00",
            "1 × Fuser|1|4+|2+ (re-roll)|4++|D6+2|1.34",
            "1 × Spitter|Out of range|||||",
        ]
    );
    let report = report(&scenario);
    let causes = |row: usize| &report.json["working"][row]["changed_by"];
    assert_eq!(
        *causes(0),
        json!({ "hit": ["Drill"], "wound": ["+1 to wound"], "save": ["Ward"] })
    );
    assert_eq!(
        *causes(1),
        json!({ "wound": ["Twin-linked"], "save": ["Ward"], "damage": ["Melta 2", "the distance of 6\""] })
    );
    let hover = &report.tables[1].reasons[&[0, 3]];
    assert_eq!(
        hover,
        "Strength 4 against Toughness 4. Changed by +1 to wound."
    );
}

#[test]
fn rules_that_cancel_or_repeat_each_other_are_all_named() {
    let [one, other] = ["Drill", "Zeal"].map(|name| rule(name, &[better_aim(json!({}))]));
    let fog = rule(
        "Fog",
        &[json!({ "defences": [{ "change": "hit", "value": "-1" }] })],
    );
    let named = |more| report(&duel("melee", more)).json["working"][0]["changed_by"]["hit"].clone();
    assert_eq!(
        named(json!({ "attacker": { "rules": [one, other] } })),
        json!(["Drill", "Zeal"])
    );
    let opposed = json!({ "attacker": { "rules": [one] }, "target": { "rules": [fog] } });
    assert_eq!(named(opposed), json!(["Drill", "Fog"]));
}

#[test]
fn a_second_attack_and_a_rules_mortal_wounds_have_rows() {
    let bomb = json!({ "mortal_wounds": { "dice": 3, "faces": [0, 0, 0, 0, 1, 1] } });
    let rules = [
        rule("Frenzy", &[json!({ "again": true })]),
        rule("Bomb", &[bomb]),
    ];
    assert_eq!(
        shown_rows(&duel("melee", json!({ "attacker": { "rules": rules } }))),
        [
            "1 × Bomb|3|5+|Mortal|None|1|1.00",
            "1 × Sword|36|4+|4+|None|1|9.00",
            "1 × Sword, again|36|4+|4+|None|1|9.00",
        ]
    );
}

#[test]
fn the_rows_multiply_out_to_their_wounds_and_add_up_to_the_whole() {
    let weapon = (1..4u8, 2..7u8, 2..10u8, -3..1i8, one_of(&["1", "2", "D3"]));
    let inputs = (
        prop::collection::vec(weapon, 1..4),
        2..8u8,
        one_of(&["cover", "stationary", "plunging-fire"]),
    );
    check(30, inputs, |(weapons, save, situation)| {
        let row = |&(count, skill, strength, ap, damage): &(u8, u8, u8, i8, &str)| json!({ "count": count, "attacks": 2, "skill": skill, "strength": strength, "ap": ap, "damage": damage, "abilities": ["Heavy"] });
        let wall =
            json!({ "models": [{ "count": 1, "toughness": 5, "save": save, "wounds": 100 }] });
        let rows: Vec<Value> = weapons.iter().map(row).collect();
        let scenario = duel(
            "shooting",
            json!({ "weapons": rows, "target": wall, "situation": [situation] }),
        );
        let mut whole = 0.0;
        for row in report(&scenario).json["working"].as_array().unwrap() {
            let number = |key: &str| row[key].as_f64().unwrap();
            let passes = |key: &str| row[key].as_f64().map_or(0.0, |face| (7.0 - face) / 6.0);
            let unsaved = passes("hit") * passes("wound") * (1.0 - passes("save"));
            let due = number("count") * number("attacks") * unsaved * number("damage");
            assert!((number("wounds_lost") - due).abs() < 1e-9, "{row}");
            whole += due;
        }
        assert!((wounds(&scenario) - whole).abs() < 1e-5);
    });
}
