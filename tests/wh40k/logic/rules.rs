//! Rules on units in an attack: leaders, supporters, switches, and what is said of them.

use crate::support::{refusal, solve};
use serde_json::{Value, json};
use wargauge_workbench::wh40k::units::Source;
use wargauge_workbench::wh40k::wording::{read_pasted_rule, read_rule};

fn rule(text: &str) -> Value {
    json!(read_pasted_rule(text).unwrap())
}

fn model(count: u32, wounds: u32) -> Value {
    json!([{ "count": count, "toughness": 4, "save": 7, "wounds": wounds }])
}

fn swords(attacks: u32) -> Value {
    json!([{ "name": "Sword", "count": 1, "attacks": attacks, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "melee": true }])
}

fn hero(rules: &[&str]) -> Value {
    let rules: Value = rules.iter().map(|text| rule(text)).collect();
    json!({ "name": "Hero", "keywords": ["Character", "Wardens"], "models": model(1, 3), "weapons": swords(12), "rules": rules })
}

/// Twenty-four attacks that deal 6 wounds on average, with some more keys for the attacker.
fn attack(more: Value) -> Value {
    let mut attacker = json!({ "keywords": ["Infantry", "Wardens"], "models": model(1, 1) });
    attacker
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    json!({ "version": 1, "kind": "attack", "weapons": swords(24), "attacker": attacker, "target": { "models": model(1, 200) } })
}

#[track_caller]
fn assert_wounds(scenario: &Value, expected: f64) {
    let mean = solve(&scenario.to_string()).json["wounds_lost"]["mean"]
        .as_f64()
        .unwrap();
    assert!((mean - expected).abs() < 1e-9, "{mean}, not {expected}");
}

fn warnings(scenario: &Value) -> String {
    solve(&scenario.to_string()).warnings.join(" ")
}

const SPUR: &str =
    "Spur: While this model is leading a unit, that unit's attacks have +1 to hit rolls.";

const PRIDE: &str = "Pride: This model's attacks have +1 to wound rolls.";

const BEACON: &str = "Beacon: While a friendly WARDENS unit is within 5\" of this model, that unit's attacks have +1 to wound rolls.";

#[test]
fn a_leader_shares_what_is_for_its_unit_and_keeps_what_is_its_own() {
    assert_wounds(&attack(json!({ "leaders": [hero(&[])] })), 9.0);
    assert_wounds(&attack(json!({ "leaders": [hero(&[SPUR])] })), 12.0);
    assert_wounds(&attack(json!({ "leaders": [hero(&[PRIDE])] })), 10.0);
    assert_wounds(
        &attack(json!({ "leaders": [hero(&[SPUR])], "inactive": ["spur"] })),
        9.0,
    );
    // No switch makes it lead.
    assert_wounds(
        &attack(json!({ "rules": [rule(SPUR)], "active": ["Spur"] })),
        6.0,
    );
}

#[test]
fn a_supporters_aura_counts_only_when_it_is_named() {
    let with = |active: &[&str]| {
        attack(json!({ "supporters": [hero(&[BEACON, SPUR, PRIDE])], "active": active }))
    };
    assert_wounds(&with(&[]), 6.0);
    assert_wounds(&with(&["Beacon"]), 8.0);
    assert_wounds(&with(&["Spur", "Pride"]), 6.0);
    let mut stranger = with(&["Beacon"]);
    stranger["attacker"]["keywords"] = json!(["Infantry"]);
    assert_wounds(&stranger, 6.0);
}

#[test]
fn a_targets_leader_joins_it_and_guards_it() {
    let mut scenario = attack(json!({}));
    let ward = "Ward: While this model is leading a unit, models in that unit have the Feel No Pain 5+ ability.";
    scenario["target"]["leaders"] = json!([hero(&[ward])]);
    assert_wounds(&scenario, 4.0);

    scenario["target"]["leaders"] = json!([hero(&[
        "Blur: Attacks that target this model have -1 to hit rolls."
    ])]);
    assert_wounds(&scenario, 6.0);
    assert!(warnings(&scenario).contains("guards only some models of the target: Blur"));
}

#[test]
fn a_defence_that_is_in_the_stats_is_not_counted_twice() {
    let hide = "Each time an attack is allocated to this model, subtract 1 from the Damage characteristic of that attack.";
    let mut scenario = attack(json!({}));
    scenario["weapons"][0]["damage"] = json!(3);
    scenario["target"]["rules"] = json!([read_rule("Hide", hide, Source::Ability)]);
    assert_wounds(&scenario, 12.0);
    scenario["target"]["defences"] =
        json!([{ "name": "Hide", "change": "allocated-damage", "value": "-1" }]);
    assert_wounds(&scenario, 12.0);
}

#[test]
fn a_save_that_is_in_the_stats_goes_with_its_rule() {
    let mut scenario = attack(json!({}));
    scenario["target"]["models"][0]["invulnerable"] = json!(4);
    scenario["target"]["rules"] = json!([rule("Halo: This model has a 4+ invulnerable save.")]);
    assert_wounds(&scenario, 3.0);
    scenario["target"]["inactive"] = json!(["Halo"]);
    assert_wounds(&scenario, 6.0);
    assert_eq!(warnings(&scenario), "");
    // The datasheet's own save is not the rule's.
    scenario["target"]["abilities"] = json!(["Invulnerable Save"]);
    assert_wounds(&scenario, 3.0);
}

#[test]
fn wargear_that_cannot_be_taken_out_of_the_stats_says_so() {
    let mut scenario = attack(json!({}));
    scenario["target"]["rules"] = json!([{ "name": "Pavise", "status": "applied" }]);
    scenario["target"]["inactive"] = json!(["Pavise"]);
    assert!(warnings(&scenario).contains("still among the target's stats: Pavise"));
}

#[test]
fn an_unread_rule_and_an_unknown_switch_are_warned_of() {
    let odd = rule("Odd: This unit's attacks swap their hit rolls with their wound rolls.");
    let scenario = attack(json!({ "rules": [odd, rule(PRIDE)], "active": ["Odd", "Prid"] }));
    assert_wounds(&scenario, 8.0);
    let said = warnings(&scenario);
    assert!(
        said.contains("Not understood, so left out for the attacker: Odd")
            && said.contains("did you mean \"Pride\""),
        "{said}"
    );
}

#[test]
fn an_army_rule_and_the_core_stratagems_are_built_in() {
    assert_wounds(
        &attack(
            json!({ "faction": ["World Eaters"], "abilities": ["Blessings of Khorne"], "active": ["Warp Blades"] }),
        ),
        24.0 * (1.0 / 6.0 + 1.0 / 6.0),
    );
    let rerolled = 6.0 + 0.25 * (1.0 - 0.5f64.powi(24));
    assert_wounds(
        &attack(json!({ "active": ["Command Re-roll: a hit roll"] })),
        rerolled,
    );
}

#[test]
fn the_cheapest_stratagems_that_reach_a_chance_are_found() {
    let stratagems = [
        rule("Dear (2CP): This unit's attacks have +2 D."),
        rule("Cheap (1CP): This unit's attacks have +1 D."),
    ];
    let mut scenario = attack(json!({ "rules": stratagems }));
    scenario["view"] = json!("helps");
    scenario["target"]["models"] = model(1, 12);
    let mut cheapest = |chance: f64| {
        scenario["chance"] = json!(chance);
        solve(&scenario.to_string()).json["cheapest"].clone()
    };
    assert_eq!(cheapest(0.001)["cost"], 0);
    // Six or more of 24 dice at 1 in 4 is 57.8%, and four or more is 88.5%.
    let cheap = cheapest(0.5);
    assert_eq!(cheap["stratagems"], json!(["Cheap"]));
    assert!((cheap["wipe"].as_f64().unwrap() - 0.5778).abs() < 1e-4);
    assert_eq!(cheapest(0.8)["stratagems"], json!(["Dear"]));
    assert_eq!(cheapest(0.99)["reached"], false);
}

#[test]
fn faults_in_rules_are_placed() {
    let broken = json!({ "name": "It", "status": "applied", "clauses": [{ "effects": [{ "change": "hit", "value": "lots" }] }] });
    let mut leader = hero(&[]);
    leader["rules"] = json!([broken]);
    let said = refusal(&attack(json!({ "leaders": [leader] })).to_string());
    assert!(
        said.contains("attacker.leaders[0].rules[0].clauses[0].effects[0].value"),
        "{said}"
    );
    let many = vec![rule(PRIDE); 201];
    assert!(refusal(&attack(json!({ "rules": many })).to_string()).contains("200"));
}
