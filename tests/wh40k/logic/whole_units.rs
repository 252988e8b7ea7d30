//! The ledger's whole units: abilities, leaders, transports, loadouts, the mission and detachments.

use crate::property::{check, one_of};
use crate::support::{refusal, solve};
use crate::wh40k::common::ledger::{assert_factor, ledger, paper_scenario, trooper, unit};
use crate::wh40k::common::whole_units::{assert_near, assert_parts_sum, number};
use crate::wh40k::logic::ledger::{assert_support, on_paper};
use proptest::collection::vec;
use serde_json::{Value, json};
use wargauge_workbench::wh40k::units::starter_armies;
use wargauge_workbench::wh40k::wording::read_pasted_rule;

const KEEN: &str = "Keen: This unit's attacks have +1 to hit rolls.";

const FURY: &str = "Fury: Once per battle, this unit's attacks have +1 to wound rolls.";

const SPUR: &str =
    "Spur: While this model is leading a unit, that unit's attacks have +1 to hit rolls.";

const BEACON: &str = "Beacon: While a friendly WARDENS unit is within 5\" of this model, that unit's attacks have +1 to wound rolls.";

fn with_rules(mut unit: Value, texts: &[&str]) -> Value {
    let rules = texts.iter().map(|text| read_pasted_rule(text).unwrap());
    unit["abilities"] = rules.clone().map(|rule| rule.name).collect();
    unit["rules"] = rules.map(|rule| json!(rule)).collect();
    unit
}

fn warden(name: &str) -> Value {
    trooper(name, &["Infantry", "Wardens"], &[])
}

/// One unarmed model that holds no ground, and so changes nothing but by its rules.
fn hero(name: &str, rules: &[&str]) -> Value {
    let mut hero = trooper(name, &["Character"], &[]);
    hero["models"][0]["count"] = json!(1);
    hero["models"][0]["objective_control"] = json!(0);
    hero["weapons"] = json!([]);
    with_rules(hero, rules)
}

#[test]
fn abilities_mix_by_their_joint_odds() {
    let valued = |dial: f64| {
        let squad = with_rules(warden("T"), &[KEEN, FURY]);
        on_paper("Wardens", json!({ "abilities": dial }), &[squad])
    };
    // Hits go from 1/2 to 2/3, and so do wounds for 0.3 of the battle.
    let whole = 4.0 / 3.0 * (1.0 + 0.3 / 3.0);
    assert_factor(unit(&valued(1.0), "T"), "melee", whole);
    assert_factor(unit(&valued(0.5), "T"), "melee", (1.0 + whole) / 2.0);
    assert_eq!(unit(&valued(1.0), "T")["not_modelled"], json!([]));
    assert_eq!(
        unit(&valued(0.0), "T")["not_modelled"],
        json!(["Keen", "Fury"])
    );
}

#[test]
fn an_aura_is_its_owners_support_and_counts_once() {
    let valued = |units: &[Value]| on_paper("Wardens", json!({ "abilities": 1 }), units);
    // A third more Kill, for 0.8 of the time and at a coverage of 0.75.
    let gain = 0.8 * 0.75 / 3.0;
    let one = valued(&[hero("A", &[BEACON]), warden("T")]);
    assert_support(unit(&one, "A"), "Beacon", unit(&one, "T"), "kill", gain);
    assert_factor(unit(&one, "T"), "value", 1.0);
    let two = valued(&[hero("A", &[BEACON]), hero("B", &[BEACON]), warden("T")]);
    for name in ["A", "B"] {
        assert_support(
            unit(&two, name),
            "Beacon",
            unit(&two, "T"),
            "kill",
            gain / 2.0,
        );
    }
}

#[test]
fn a_leader_is_credited_with_what_its_best_bodyguard_gains() {
    let mut leader = hero("Marshal", &[SPUR]);
    leader["leads"] = json!(["Few", "Many"]);
    let mut many = warden("Many");
    many["weapons"][1]["attacks"] = json!(3);
    let army = [leader, warden("Few"), many];
    let result = on_paper("Wardens", json!({ "leaders": 1 }), &army);
    assert_eq!(unit(&result, "Marshal")["bodyguard"], "Many");
    assert_support(
        unit(&result, "Marshal"),
        "What the pair gains",
        unit(&result, "Many"),
        "kill",
        1.0 / 3.0,
    );
    assert_factor(unit(&result, "Many"), "value", 1.0);

    let mut fighter = trooper("Fighter", &["Character"], &[]);
    fighter["leads"] = json!(["Few"]);
    let result = on_paper(
        "Wardens",
        json!({ "leaders": 1 }),
        &[fighter, warden("Few")],
    );
    // It loses nothing for two rounds: 1 + 1 + 1 + 0.8 + 0.64, against 0.8 of the round before in each.
    assert_factor(unit(&result, "Fighter"), "kill", 4.44 / 3.3616);
}

#[test]
fn a_transport_takes_the_best_cargo_that_fits_and_two_share_it() {
    let wagon = |name: &str| {
        let room = "Transport: This model has a transport capacity of 6 WARDENS INFANTRY models.";
        let mut wagon = with_rules(trooper(name, &["Vehicle", "Transport"], &[]), &[room]);
        wagon["models"][0]["move"] = json!(12);
        wagon
    };
    let mut crowd = warden("Crowd");
    crowd["models"][0]["count"] = json!(7);
    crowd["weapons"][1]["attacks"] = json!(9);
    let valued = |units: &[Value]| on_paper("Wardens", json!({ "transports": 1 }), units);
    let one = valued(&[wagon("A"), warden("T"), crowd]);
    assert_eq!(unit(&one, "A")["cargo"], "T");
    let credit = number(unit(&one, "A"), "support");
    // More than a round of shelter alone gives.
    assert!(credit > (3.952 / 3.3616 - 1.0) * number(unit(&one, "T"), "kill"));
    let two = valued(&[wagon("A"), wagon("B"), warden("T")]);
    assert_near(number(unit(&two, "A"), "support"), credit / 2.0);
}

#[test]
fn each_part_of_the_mission_gives_what_it_does_on_paper() {
    let none = json!({
        "divided": 0, "early": 0, "deep_strike": 0, "lone": 0, "keeps_objectives": 0, "returns": 0,
        "actions": 0, "command_points": 0, "overhead": 0, "large": 0, "hull": 0, "huge": 0,
    });
    let change = |key: &str, squad: Value, line: &str| {
        let mut scenario = paper_scenario("Wardens", json!({ "mission": 1 }), &[squad]);
        scenario["mission"] = none.clone();
        scenario["mission"][key] = json!(0.5);
        let squad = solve(&scenario.to_string()).json["units"][0].clone();
        assert_eq!(squad["not_modelled"], json!([]), "{key}");
        let before = number(&squad["datasheet"], line);
        (number(&squad, line) - before, before)
    };
    let worded = |text: &str| with_rules(warden("T"), &[text]);
    for (key, squad, line, gain) in [
        ("early", trooper("T", &[], &["Scouts 6\""]), "score", 50.0),
        ("early", trooper("T", &[], &["Infiltrators"]), "score", 50.0),
        ("early", warden("T"), "score", 0.0),
        (
            "deep_strike",
            trooper("T", &[], &["Deep Strike"]),
            "score",
            50.0,
        ),
        (
            "lone",
            trooper("T", &[], &["Lone Operative"]),
            "score",
            50.0,
        ),
        (
            "keeps_objectives",
            worded("Flag: An objective that it leaves remains under your control."),
            "score",
            50.0,
        ),
        (
            "returns",
            worded("Hop: You can remove it, and put it into Strategic Reserves."),
            "score",
            50.0,
        ),
        (
            "command_points",
            worded("Plan: Each dawn, you gain 1CP."),
            "support",
            50.0,
        ),
        ("actions", warden("T"), "score", 0.5),
        ("actions", trooper("T", &["Character"], &[]), "score", 0.0),
    ] {
        assert_near(change(key, squad, line).0, gain);
    }
    for (key, keywords, line, share) in [
        ("divided", &[][..], "melee", 0.5),
        ("divided", &[], "ranged", 0.0),
        ("overhead", &[], "value", 0.005),
        ("large", &["Monster"], "value", 0.5),
        ("large", &["Vehicle", "Walker"], "value", 0.5),
        ("large", &["Vehicle"], "value", 0.0),
        ("hull", &["Vehicle"], "value", 0.5),
        ("huge", &["Aircraft"], "value", 0.5),
        ("huge", &["Infantry"], "value", 0.0),
    ] {
        let (cost, before) = change(key, trooper("T", keywords, &[]), line);
        assert_near(-cost / before, share);
    }
    assert!(
        refusal("version = 1\nkind = 'ledger'\narmy = 'Orks'\nmission = { hull = 2 }")
            .contains("mission.hull: must be from 0 to 1")
    );
}

#[test]
fn a_fortification_is_listed_apart_unless_it_is_all_there_is() {
    let wall = trooper("Wall", &["Fortification"], &[]);
    let valued = |units: &[Value]| on_paper("Wardens", json!("as-played"), units);
    let result = valued(&[wall.clone(), warden("T")]);
    assert_eq!(result["units"].as_array().unwrap().len(), 1);
    assert_eq!(result["apart"][0]["reason"], "It is a fortification.");
    assert_eq!(valued(&[wall])["units"][0]["name"], "Wall");
}

#[test]
fn the_parts_sum_to_the_whole_at_any_setting() {
    const NEW_DIALS: [&str; 6] = [
        "faction",
        "loadouts",
        "abilities",
        "leaders",
        "transports",
        "mission",
    ];
    let armies: Vec<String> = starter_armies()
        .iter()
        .map(|army| army.name.clone())
        .collect();
    check(
        40,
        (one_of(&armies), vec(one_of(&[0.0, 0.3, 1.0]), 10)),
        |(army, settings)| {
            let dials = NEW_DIALS
                .iter()
                .chain(&["marks", "rounds", "states", "enabler"]);
            let dials: Value = dials.copied().zip(settings).collect();
            assert_parts_sum(&ledger(&army, json!({ "dials": dials })));
        },
    );
}

#[test]
fn the_other_armies_rules_give_what_they_do_on_paper() {
    for (army, ability, line, factor) in [
        // Half the shots hit, or two thirds for the 60% that are guided.
        ("T'au Empire", "For the Greater Good", "ranged", 1.2),
        // A 6 gives one hit more, or wounds for certain: a third more either way.
        ("Adeptus Custodes", "Martial Ka'tah", "melee", 4.0 / 3.0),
        ("Adeptus Custodes", "Martial Ka'tah", "ranged", 1.0),
        ("Chaos Space Marines", "Dark Pacts", "ranged", 4.0 / 3.0),
        // It heals 2 of its 5 wounds in half of 3.36 rounds.
        (
            "Necrons",
            "Reanimation Protocols",
            "soak",
            1.0 + 0.4 * 3.3616 / 2.0,
        ),
    ] {
        let squad = [trooper("T", &[], &[ability])];
        assert_factor(
            unit(&on_paper(army, json!({ "faction": 1 }), &squad), "T"),
            line,
            factor,
        );
        assert_factor(
            unit(
                &on_paper(army, json!({ "marks": 1, "rounds": 1 }), &squad),
                "T",
            ),
            line,
            1.0,
        );
    }
}

#[test]
fn the_other_armies_rules_are_switches_in_an_attack() {
    let mut attacker = trooper("T", &[], &["Dark Pacts"]);
    attacker["faction"] = json!(["Heretic Astartes"]);
    let weapons = json!([attacker["weapons"].take()[0]]);
    attacker["weapons"] = json!([]);
    let mut wounds = |active: &[&str]| {
        attacker["active"] = json!(active);
        let target = json!({ "models": [{ "count": 50, "toughness": 4, "save": 7, "wounds": 1 }] });
        let scenario = json!({ "version": 1, "kind": "attack", "weapons": weapons, "attacker": attacker, "target": target });
        number(&solve(&scenario.to_string()).json["wounds_lost"], "mean")
    };
    assert_near(wounds(&["Dark Pacts"]) / wounds(&[]), 4.0 / 3.0);
}
