//! How much of a battle the ledger counts each kind of rule for. Every rule here is invented.

use crate::wh40k::common::ledger::{assert_factor, ledger, paper_scenario, trooper, unit};
use crate::wh40k::common::turn::with;
use serde_json::{Value, json};

fn rule(clauses: Value) -> Value {
    json!({ "name": "Knack", "status": "applied", "clauses": clauses })
}

fn with_rule(rule: Value) -> Value {
    with(
        trooper("T", &["Infantry", "Wardens"], &[]),
        json!({ "rules": [rule] }),
    )
}

fn valued(squad: Value, more: Value) -> Value {
    let scenario = paper_scenario("Wardens", json!({ "abilities": 1 }), &[squad]);
    let result = ledger(
        "Wardens",
        with(with(scenario, json!({ "version": 2 })), more),
    );
    unit(&result, "T").clone()
}

fn doubled(clause: Value) -> Value {
    with(
        clause,
        json!({ "effects": [{ "change": "attacks", "value": "+1" }] }),
    )
}

#[test]
fn each_need_has_its_share_of_the_battle() {
    let needing = |fact: &str| json!({ "needs": [fact] });
    for (clause, shooting, melee) in [
        (needing("enemy-below-starting-strength"), 0.5, 0.5),
        (needing("below-half-strength"), 0.25, 0.25),
        (needing("within 6"), 0.25, 1.0),
        (needing("beyond 18"), 0.25, 0.0),
        (needing("not advanced"), 0.85, 0.85),
        (needing("models-at-least 5"), 0.6, 0.6),
        (needing("models-at-least 6"), 0.0, 0.0),
        (needing("enemy-models-at-least 10"), 1.0, 1.0),
        (needing("enemy-toughness-at-least 8"), 0.0, 0.0),
        (
            json!({ "when": ["on-objective"], "needs": ["at-starting-strength"] }),
            0.25,
            0.25,
        ),
        (json!({ "near": "Wardens" }), 1.0, 1.0),
        (json!({ "near": "Beacon" }), 0.5, 0.5),
        (json!({ "contains": "Infantry" }), 1.0, 1.0),
        (json!({ "contains": "Beacon" }), 0.0, 0.0),
        (json!({ "switch": true }), 0.8, 0.8),
        (
            json!({ "switch": true, "provided": "it is dusk" }),
            0.5,
            0.5,
        ),
        (json!({ "for_each": { "count": "models-lost" } }), 0.4, 0.4),
        (
            json!({ "for_each": { "count": "models", "every": 2 } }),
            2.0,
            2.0,
        ),
    ] {
        let valued = valued(with_rule(rule(json!([doubled(clause)]))), json!({}));
        assert_factor(&valued, "ranged", 1.0 + shooting);
        assert_factor(&valued, "melee", 1.0 + melee);
    }
}

#[test]
fn a_unit_is_damaged_for_a_small_part_of_its_life() {
    let damaged = json!({ "who": "model", "needs": ["wounds-at-most 4"], "effects": [{ "change": "hit", "value": "-1" }] });
    let mut tank = with_rule(rule(json!([damaged])));
    tank["models"][0] = with(
        tank["models"][0].take(),
        json!({ "count": 1, "wounds": 12 }),
    );
    // It loses a third of its hits, for a third of the half in which it is hurt.
    assert_factor(&valued(tank, json!({})), "ranged", 1.0 - 1.0 / 18.0);
}

#[test]
fn a_nullified_save_is_worth_one_failed_save_in_a_units_life() {
    let soak = |times: u8, per: &str| {
        let clause = json!({ "switch": true, "defences": [{ "change": "nullify-failed-saves", "value": "1" }] });
        let drones = with(
            rule(json!([clause])),
            json!({ "uses": { "times": times, "per": per } }),
        );
        valued(with_rule(drones), json!({}))
    };
    // Five models of one wound.
    assert_factor(&soak(1, "battle"), "soak", 6.0 / 5.0);
    assert_factor(&soak(2, "battle"), "soak", 7.0 / 5.0);
    assert_factor(&soak(1, "turn"), "soak", 7.0 / 5.0);
}

#[test]
fn the_best_free_option_counts_and_a_second_attack_at_its_share() {
    let idle = json!({ "option": "Low", "free": true, "effects": [{ "change": "strength", "value": "+0" }] });
    let stance = rule(json!([
        idle,
        doubled(json!({ "option": "High", "free": true }))
    ]));
    assert_factor(&valued(with_rule(stance), json!({})), "kill", 2.0);
    let again = rule(json!([{ "switch": true, "again": true }]));
    let again = with(again, json!({ "uses": { "times": 1, "per": "battle" } }));
    assert_factor(&valued(with_rule(again), json!({})), "kill", 1.3);
}

#[test]
fn one_re_roll_goes_to_one_weapon() {
    let mut squad = with_rule(rule(
        json!([{ "effects": [{ "change": "reroll-hits", "value": "single" }] }]),
    ));
    let shot = |ap: i8| json!({ "count": 1, "attacks": 1, "skill": 4, "strength": 4, "ap": ap, "damage": 1, "range": 99 });
    squad["weapons"] = json!([shot(-3), shot(-4)]);
    assert_factor(&valued(squad, json!({})), "ranged", 1.25);
}

#[test]
fn the_wording_of_an_army_rule_is_not_counted_beside_the_ledgers_own_model() {
    let worded = with(
        rule(json!([doubled(json!({}))])),
        json!({ "source": "army" }),
    );
    assert_factor(&valued(with_rule(worded), json!({})), "kill", 1.0);
}

#[test]
fn a_correction_counts_for_the_rule_with_its_wording() {
    let unread = json!({ "name": "Knack", "status": "unread", "text": "It has a knack." });
    for (text, factor) in [("It has a knack.", 2.0), ("It had a knack.", 1.0)] {
        let corrected = with(rule(json!([doubled(json!({}))])), json!({ "text": text }));
        let valued = valued(
            with_rule(unread.clone()),
            json!({ "corrections": [corrected] }),
        );
        assert_factor(&valued, "kill", factor);
    }
}
