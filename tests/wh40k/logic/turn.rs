//! Turns, and the losses of units, worked out on paper.

use crate::property::{check, one_of};
use crate::support::{refusal, solve};
use crate::wh40k::common::turn::{at, scenario, target, with};
use crate::wh40k::common::whole_units::assert_near;
use proptest::collection::vec;
use serde_json::{Value, json};
use wargauge_workbench::wh40k::wording::read_pasted_rule;

/// Each shot hits, and wounds Toughness 4 half of the time.
fn gun(shots: u32, damage: u32) -> Value {
    json!({ "count": 1, "attacks": shots, "strength": 4, "ap": 0, "damage": damage })
}

fn attacker(name: &str, points: u32, weapons: &[Value]) -> Value {
    json!({ "name": name, "points": points, "weapons": weapons })
}

fn turn(attackers: &[Value], targets: &[Value], more: Value) -> Value {
    solve(&scenario(attackers, targets, more)).json
}

fn attack(weapons: &[Value], attacker: Value, target: Value) -> Value {
    solve(&json!({ "version": 1, "kind": "attack", "weapons": weapons, "attacker": attacker, "target": target }).to_string()).json
}

fn steps(plan: &Value) -> Vec<String> {
    let all = plan.as_array().unwrap().iter();
    all.map(|step| {
        format!(
            "{} > {}",
            step["attacker"].as_str().unwrap(),
            step["target"].as_str().unwrap()
        )
    })
    .collect()
}

fn rules(text: &str) -> Value {
    json!({ "rules": [read_pasted_rule(text).unwrap()] })
}

fn two_on_two(more: Value) -> Value {
    let attackers = [
        attacker("A", 50, &[gun(2, 1)]),
        attacker("B", 40, &[gun(1, 1)]),
    ];
    turn(
        &attackers,
        &[target("X", 100, 1, 1), target("Y", 60, 1, 1)],
        more,
    )
}

#[test]
fn a_plan_avoids_overkill_and_says_what_it_gains() {
    let result = two_on_two(json!({}));
    assert_eq!(
        (steps(&result["plan"]), &result["method"]),
        (
            vec!["A > X".to_owned(), "B > Y".to_owned()],
            &json!("exact")
        )
    );
    assert_near(at(&result, "/value"), 75.0 + 30.0);
    assert_near(at(&result, "/each_alone"), 87.5);
    assert_near(at(&result, "/targets/1/wipe"), 0.5);
    assert!(result.get("bound").is_none());
}

#[test]
fn the_player_says_what_is_out_of_reach_done_or_must_die() {
    let plan = |more: Value| steps(&two_on_two(more)["plan"]);
    assert_eq!(
        plan(json!({ "out_of_reach": [{ "attacker": "a", "target": "x" }] })),
        ["B > X", "A > Y"]
    );
    assert_eq!(plan(json!({ "done": ["A"] })), ["B > X"]);
    assert_eq!(
        plan(json!({ "must_die": ["Y"], "chance": 0.75 })),
        ["B > X", "A > Y"]
    );
    let short = two_on_two(json!({ "must_die": ["Y"] }));
    assert_near(at(&short, "/targets/1/wipe"), 0.875);
    assert!(
        short["warnings"][0]
            .as_str()
            .unwrap()
            .contains("falls short")
    );
}

#[test]
fn the_order_matters_and_so_does_the_goal() {
    let attackers = [
        attacker("Small", 10, &[gun(1, 1)]),
        attacker("Big", 10, &[gun(1, 2)]),
    ];
    let result = turn(&attackers, &[target("X", 100, 2, 2)], json!({}));
    // After the small shot, half of the big one could be wasted.
    assert_eq!(steps(&result["plan"]), ["Big > X", "Small > X"]);
    assert_near(at(&result, "/value"), 100.0 * 1.5 / 4.0);
    let targets = [target("Wall", 1000, 1, 10), target("Imp", 10, 1, 1)];
    assert_near(at(&turn(&attackers, &targets, json!({})), "/value"), 150.0);
    assert_near(
        at(
            &turn(&attackers, &targets, json!({ "goal": "units" })),
            "/value",
        ),
        7.5,
    );
}

/// With no Blast and no two guns alike, units in turn are one volley, which Attack solves.
#[test]
fn the_plan_is_the_best_of_all_that_attack_can_solve() {
    let guns = vec((1..5u32, 1..4u32), 3);
    let targets = vec((1..4u32, 1..4u32, 50..200u32), 2);
    check(
        15,
        (guns, targets, one_of(&["wounds", "units"])),
        |(guns, targets, goal)| {
            let guns: Vec<Value> = (3..)
                .zip(guns)
                .map(|(strength, (shots, damage))| {
                    with(gun(shots, damage), json!({ "strength": strength }))
                })
                .collect();
            let cards: Vec<Value> = targets
                .iter()
                .map(|&(count, wounds, points)| target("", points, count, wounds))
                .collect();
            let mut best: f64 = 0.0;
            for order in [
                [0, 1, 2],
                [0, 2, 1],
                [1, 0, 2],
                [1, 2, 0],
                [2, 0, 1],
                [2, 1, 0],
            ] {
                for sides in 0..8 {
                    let worth = |(place, &(count, wounds, points)): (usize, &(u32, u32, u32))| {
                        let own: Vec<Value> = order
                            .iter()
                            .filter(|&&gun| sides >> gun & 1 == place)
                            .map(|&gun| guns[gun].clone())
                            .collect();
                        let odds = attack(&own, json!({}), cards[place].clone());
                        let share = if goal == "units" {
                            at(&odds, "/wipe")
                        } else {
                            at(&odds, "/wounds_lost/mean") / f64::from(count * wounds)
                        };
                        f64::from(points) * share
                    };
                    best = best.max(targets.iter().enumerate().map(worth).sum());
                }
            }
            let attackers: Vec<Value> = guns
                .iter()
                .map(|gun| attacker("Same", 10, std::slice::from_ref(gun)))
                .collect();
            let result = turn(&attackers, &cards, json!({ "goal": goal }));
            assert_near(at(&result, "/value"), best);
            assert_eq!(steps(&result["plan"]).len(), 3);
        },
    );
}

#[test]
fn split_fire_sends_guns_apart() {
    let attackers = [attacker("A", 50, &[gun(2, 1), gun(1, 2)])];
    let targets = [target("X", 100, 1, 1), target("Y", 100, 1, 2)];
    assert_near(at(&turn(&attackers, &targets, json!({})), "/value"), 87.5);
    let split = turn(&attackers, &targets, json!({ "split": true }));
    assert_near(at(&split, "/value"), 75.0 + 50.0);
    assert_eq!(split["plan"][1]["weapons"], json!(["Weapon 2"]));
}

#[test]
fn the_mark_and_a_stratagem_go_where_they_gain_most() {
    let shooter = |name: &str, shots: u32| {
        let unit = attacker(name, 50, &[with(gun(shots, 1), json!({ "skill": 4 }))]);
        with(
            unit,
            rules("Grudge: Once per battle, this unit's attacks have +1 to wound rolls."),
        )
    };
    let attackers = [shooter("A", 12), shooter("B", 4)];
    let targets = [target("X", 100, 1, 100), target("Y", 100, 1, 100)];
    let apart = json!({ "mark": "grudge", "out_of_reach": [{ "attacker": "A", "target": "X" }, { "attacker": "B", "target": "Y" }] });
    let result = turn(&attackers, &targets, apart.clone());
    assert_near(at(&result, "/value"), 4.0 + 1.0);
    assert_eq!(
        [&result["plan"][1]["target"], &result["plan"][1]["marked"]],
        [&json!("Y"), &json!(true)]
    );
    assert_near(
        at(
            &turn(&attackers, &targets, with(apart, json!({ "marked": "X" }))),
            "/value",
        ),
        3.0 + 4.0 / 3.0,
    );

    // Six dice for mortal wounds on a 4+, and with a second CP one wound roll again.
    let thrower = with(
        attacker("A", 50, &[gun(1, 1)]),
        json!({ "keywords": ["Grenades"] }),
    );
    let attackers = [thrower.clone(), thrower];
    let value = |more: Value| at(&turn(&attackers, &targets, more), "/value");
    assert_near(value(json!({ "command_points": 1 })), 1.0 + 3.0);
    assert_near(value(json!({ "command_points": 2 })), 1.0 + 3.0 + 0.25);
    assert_near(
        value(json!({ "command_points": 1, "used": ["Explosives"] })),
        1.0 + 0.25,
    );
}

#[test]
fn shooting_and_then_melee_are_chained() {
    let lance = with(gun(1, 1), json!({ "melee": true, "abilities": ["Lance"] }));
    let attackers = [
        attacker("A", 50, &[lance, gun(1, 1)]),
        attacker("B", 50, &[gun(1, 1)]),
    ];
    let result = turn(
        &attackers,
        &[target("X", 100, 1, 1)],
        json!({ "phase": "both", "view": "chain" }),
    );
    assert_eq!(steps(&result["chain"]), ["A > X", "B > X", "A > X"]);
    for (step, wipe) in [0.5, 0.75, 1.0 - 0.25 / 3.0].into_iter().enumerate() {
        assert_near(at(&result, &format!("/chain/{step}/wipe")), wipe);
    }
}

#[test]
fn commit_lists_the_cheapest_sets_first() {
    let attackers = [
        attacker("Dear", 200, &[gun(4, 1)]),
        attacker("A", 50, &[gun(2, 1)]),
        attacker("B", 60, &[gun(2, 1)]),
    ];
    let commit = |chance: f64| {
        turn(
            &attackers,
            &[target("X", 100, 1, 1)],
            json!({ "view": "commit", "chance": chance }),
        )
    };
    let result = commit(0.9);
    assert_eq!(
        [
            &result["sets"][0]["points"],
            &result["sets"][1]["points"],
            &result["sets"][2]
        ],
        [&json!(110), &json!(200), &Value::Null]
    );
    assert_near(at(&result, "/sets/0/wipe"), 15.0 / 16.0);
    let short = commit(0.999);
    assert_eq!(short["reached"], false);
    assert_near(at(&short, "/sets/0/wipe"), 255.0 / 256.0);
}

#[test]
fn results_count_only_new_losses() {
    let mut hurt = target("X", 120, 3, 2);
    hurt["models"][0] = with(
        hurt["models"][0].take(),
        json!({ "models_lost": 1, "wounds_lost": 1 }),
    );
    let odds = attack(&[gun(2, 2)], json!({}), hurt.clone());
    for (wounds, chance) in [0.25, 0.5, 0.0, 0.25].into_iter().enumerate() {
        assert_near(
            at(&odds, &format!("/wounds_lost/distribution/{wounds}")),
            chance,
        );
    }
    let result = turn(&[attacker("A", 50, &[gun(2, 2)])], &[hurt], json!({}));
    assert_near(at(&result, "/value"), 120.0 * 1.25 / 6.0);
}

#[test]
fn losses_take_weapons_away_and_switch_rules_on() {
    let wall = target("X", 100, 1, 100);
    let wounds = |weapon: &Value, attacker: Value, target: &Value| {
        at(
            &attack(std::slice::from_ref(weapon), attacker, target.clone()),
            "/wounds_lost/mean",
        )
    };
    let unit = |count: u32, wounds: u32, losses: Value| json!({ "models": [with(json!({ "count": count, "toughness": 4, "save": 3, "wounds": wounds }), losses)] });
    assert_near(
        wounds(
            &with(gun(2, 1), json!({ "count": 10 })),
            unit(10, 1, json!({ "models_lost": 4 })),
            &wall,
        ),
        6.0,
    );

    let aimed = with(gun(12, 1), json!({ "skill": 4 }));
    let damaged = rules(
        "Damaged: While this model has 1-4 wounds remaining, each time this model makes an attack, subtract 1 from the Hit roll.",
    );
    assert_near(
        wounds(
            &aimed,
            with(unit(1, 10, json!({ "wounds_lost": 5 })), damaged.clone()),
            &wall,
        ),
        3.0,
    );
    assert_near(
        wounds(
            &aimed,
            with(unit(1, 10, json!({ "wounds_lost": 6 })), damaged),
            &wall,
        ),
        2.0,
    );

    let hunter = rules(
        "Finisher: Each time this model makes an attack that targets a unit that is Below Half-strength, add 1 to the Hit roll.",
    );
    for (lost, expected) in [(50, 3.0), (51, 4.0)] {
        let mut prey = wall.clone();
        prey["models"][0]["wounds_lost"] = json!(lost);
        assert_near(
            wounds(&aimed, with(unit(1, 10, json!({})), hunter.clone()), &prey),
            expected,
        );
    }
}

#[test]
fn a_leader_outlives_its_bodyguard_and_a_destroyed_unit_is_left_out() {
    let mut squad = target("Squad", 100, 5, 1);
    squad["models"][0]["models_lost"] = json!(5);
    let led = with(
        squad.clone(),
        json!({ "name": "Led", "leaders": [target("Boss", 40, 1, 2)] }),
    );
    let result = turn(
        &[attacker("A", 50, &[gun(1, 2)])],
        &[squad, led],
        json!({ "goal": "units" }),
    );
    assert_eq!(steps(&result["plan"]), ["A > Led"]);
    assert_near(at(&result, "/targets/0/wipe"), 1.0);
    assert_near(at(&result, "/targets/1/wipe"), 0.5);
}

#[test]
fn bad_turns_are_refused_by_name() {
    let attackers = [attacker("A", 50, &[gun(1, 1)])];
    let refused = |target: Value, more: Value| refusal(&scenario(&attackers, &[target], more));
    let good = || target("X", 100, 2, 2);
    let row = |more: Value| {
        with(
            good(),
            json!({ "models": [with(good()["models"][0].take(), more)] }),
        )
    };
    for (message, expected) in [
        (
            refused(target("X", 0, 1, 1), json!({})),
            "targets[0].points: X has no points",
        ),
        (
            refused(row(json!({ "wounds_lost": 2 })), json!({})),
            "targets[0].models[0].wounds_lost: must be from 0 to 1",
        ),
        (
            refused(row(json!({ "models_lost": 3 })), json!({})),
            "targets[0].models[0].models_lost: must be from 0 to 2",
        ),
        (
            refused(target("X", 100, 2, 600), json!({})),
            "X: has too many wounds",
        ),
        (
            refused(good(), json!({ "must_die": ["Z"] })),
            "must_die[0]: unknown target \"Z\"",
        ),
        (
            refused(good(), json!({ "mark": "Oath" })),
            "mark: unknown rule of an attacker",
        ),
        (
            refused(good(), json!({ "chance": 90 })),
            "chance: must be from 0 to 1",
        ),
        (
            refusal(&scenario(
                &vec![attackers[0].clone(); 41],
                &[good()],
                json!({}),
            )),
            "attackers",
        ),
    ] {
        assert!(message.contains(expected), "{message}");
    }
}
