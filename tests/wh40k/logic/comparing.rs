//! The window's ways to change an attack: its first distance, swapping sides, pins and advice.

use super::facts::{report, wounds};
use crate::support::refusal;
use crate::wh40k::common::duel::{better_aim, duel, gun, models, sword};
use serde_json::{Value, json};
use wargauge_workbench::wh40k::attack::AttackScenario;
use wargauge_workbench::wh40k::units::UnitCard;

fn typed(mut scenario: Value) -> AttackScenario {
    let keys = scenario.as_object_mut().unwrap();
    keys.retain(|key, _| key != "version" && key != "kind");
    wargauge_workbench::files::from_tree(&scenario).unwrap()
}

fn written(scenario: &AttackScenario) -> Value {
    let mut file = json!(scenario);
    (file["version"], file["kind"]) = (2.into(), "attack".into());
    file
}

fn unit(keys: Value) -> UnitCard {
    wargauge_workbench::files::from_tree(&keys).unwrap()
}

#[test]
fn a_picked_attacker_starts_where_its_main_guns_reach() {
    let start = |weapons: Value| {
        let mut scenario = typed(duel("shooting", json!({ "situation": ["half-range"] })));
        scenario.set_attacker(unit(json!({ "models": models(5), "weapons": weapons })));
        scenario
    };
    let mut pistol = gun("Pistol", 12);
    pistol["abilities"] = json!(["Pistol"]);
    let mut sidearm = gun("Stubber", 36);
    sidearm["attacks"] = 3.into();
    assert_eq!(
        start(json!([gun("Rifle", 18), pistol])).distance,
        Some(18.0)
    );
    assert_eq!(start(json!([pistol])).distance, Some(12.0));
    assert_eq!(
        start(json!([gun("Flamer", 12), sidearm])).distance,
        Some(12.0)
    );
    assert_eq!(start(json!([sword()])).distance, None);

    let mut scenario = start(json!([gun("Cannon", 72)]));
    assert_eq!(
        (scenario.distance, scenario.situation.len()),
        (Some(24.0), 0)
    );
    let spy = || unit(json!({ "models": models(1), "abilities": ["Lone Operative"] }));
    scenario.set_target(spy());
    assert_eq!(scenario.distance, Some(12.0));
    scenario.set_distance(Some(7.0));
    scenario.set_target(spy());
    assert_eq!(scenario.distance, Some(7.0));
}

#[test]
fn the_matrix_brings_short_guns_into_range() {
    let flamers = json!({ "name": "Flamers", "models": models(1), "weapons": [gun("Flamer", 12)] });
    let more = json!({ "view": "matrix", "distance": 24, "matrix": { "attackers": [flamers], "targets": [] } });
    let mut scenario = duel("shooting", more);
    let share = report(&scenario).json["share_destroyed"][1][0]
        .as_f64()
        .unwrap();
    assert!((share * 500.0 - 9.0).abs() < 1e-9);
    scenario.as_object_mut().unwrap().remove("view");
    assert_eq!(
        wounds(&written(&typed(scenario).attack_at([1, 0]).unwrap())),
        9.0
    );
}

#[test]
fn swapping_sides_keeps_each_units_own() {
    let mut cannon = gun("Cannon", 24);
    cannon["damage"] = 2.into();
    let mut scenario = typed(duel(
        "shooting",
        json!({
            "distance": 10, "situation": ["cover", "on-objective"], "effects": [{ "change": "wound", "value": "+1" }],
        }),
    ));
    assert!(scenario.bar_to_swapping().is_some());
    scenario.target = unit(json!({ "models": models(2), "weapons": [cannon] }));
    assert_eq!(scenario.bar_to_swapping(), None);
    scenario.swap_sides();
    assert_eq!(
        written(&scenario)["situation"],
        json!(["target-on-objective"])
    );
    assert_eq!(
        (wounds(&written(&scenario)), scenario.distance),
        (18.0, Some(10.0))
    );
    scenario.swap_sides();
    assert_eq!(wounds(&written(&scenario)), 12.0);
}

#[test]
fn a_pin_is_solved_beside_the_attack_and_named_by_what_differs() {
    let mut scenario = typed(duel("shooting", json!({ "distance": 20 })));
    scenario.pin();
    assert!(scenario.bar_to_pinning().is_some());
    scenario.take_advice("+1 to hit");
    scenario.distance = Some(10.0);
    assert_eq!(
        scenario.compared_names(),
        ["Now: at 10\", +1 to hit", "Pin 1: at 20\""]
    );
    let compared = report(&written(&scenario));
    assert_eq!(wounds(&written(&scenario)), 12.0);
    assert!(
        (compared.json["pinned"][0]["wounds_lost"]["mean"]
            .as_f64()
            .unwrap()
            - 9.0)
            .abs()
            < 1e-9
    );
    assert!((compared.tables[0].rows[1][4].value().unwrap() + 3.0).abs() < 1e-9);
    scenario.go_back_to(0);
    assert_eq!(
        (wounds(&written(&scenario)), scenario.pinned.len()),
        (9.0, 1)
    );
}

#[test]
fn pins_have_limits() {
    let mut scenario = typed(duel("shooting", json!({})));
    scenario.pinned = vec![scenario.clone(); 6];
    assert!(refusal(&written(&scenario).to_string()).contains("pinned"));
    scenario.pinned = vec![scenario.clone()];
    assert!(refusal(&written(&scenario).to_string()).contains("cannot have pins of its own"));
}

#[test]
fn advice_can_be_taken() {
    let clause = better_aim(json!({ "switch": true }));
    let aim = json!({ "name": "Aim (Order)", "status": "switch", "source": "stratagem", "cost": 2, "clauses": [clause] });
    let mut scenario = typed(duel("shooting", json!({ "attacker": { "rules": [aim] } })));
    let mut asked = written(&scenario);
    asked["view"] = "helps".into();
    scenario.take_advice(&report(&asked).tables[0].rows[0][0].shown());
    assert_eq!(scenario.attacker.used, ["Aim (Order)"]);
    assert_eq!(wounds(&written(&scenario)), 12.0);
}
