//! Rules whose use or whose facts change in the course of a turn. Every rule here is invented.

use crate::support::solve;
use crate::wh40k::common::turn::{at, scenario, target, with};
use crate::wh40k::common::whole_units::assert_near;
use serde_json::{Value, json};
use wargauge_workbench::question::Work;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::turn::{Rolled, Step, TurnScenario};

/// Each shot hits, and wounds Toughness 4 half of the time.
fn gun(shots: u32, damage: u32) -> Value {
    json!({ "count": 1, "attacks": shots, "strength": 4, "ap": 0, "damage": damage })
}

fn unit(name: &str, weapons: &[Value], rules: &[Value]) -> Value {
    with(
        target(name, 50, 1, 2),
        json!({ "weapons": weapons, "rules": rules }),
    )
}

fn change(kind: &str, value: &str) -> Value {
    json!([{ "change": kind, "value": value }])
}

fn rule(name: &str, clause: Value) -> Value {
    json!({ "name": name, "status": "applied", "clauses": [clause] })
}

fn stratagem(name: &str, clause: Value) -> Value {
    let waiting = rule(name, with(clause, json!({ "switch": true })));
    with(
        waiting,
        json!({ "status": "switch", "source": "stratagem", "cost": 1 }),
    )
}

/// A turn that can be rolled step by step.
struct Played(Document);

impl Played {
    fn new(attackers: &[Value], targets: &[Value], more: Value) -> Self {
        let more = with(json!({ "version": 2 }), more);
        Self(Document::parse(&scenario(attackers, targets, more)).unwrap())
    }

    fn report(&self) -> Report {
        self.0.run(&Work::default()).unwrap()
    }

    fn value(&self) -> f64 {
        at(&self.report().json, "/value")
    }

    fn steps(&self) -> Vec<Step> {
        Step::all_of(&self.report())
    }

    fn turn(&mut self) -> &mut TurnScenario {
        match &mut self.0.scenario {
            Scenario::Turn(turn) => turn,
            _ => unreachable!(),
        }
    }

    fn roll_first(&mut self, rolled: impl Into<Rolled>) -> &mut Self {
        let plan = self.steps();
        self.turn().record(&plan, &plan[0], rolled);
        self
    }
}

/// The mean wounds after all the attackers, in their order.
fn chained(attackers: &[Value], target: &Value) -> f64 {
    let played = Played::new(
        attackers,
        std::slice::from_ref(target),
        json!({ "view": "chain" }),
    );
    let result = played.report().json;
    assert_eq!(result["method"], "exact");
    at(
        &result,
        &format!("/chain/{}/wounds_lost", attackers.len() - 1),
    )
}

/// The chance of each number of wounds lost, as Attack has it.
fn attack(attacker: &Value, target: &Value) -> Vec<f64> {
    let unarmed = with(attacker.clone(), json!({ "weapons": [] }));
    let scenario = json!({ "version": 2, "kind": "attack", "weapons": attacker["weapons"], "attacker": unarmed, "target": target });
    let result = solve(&scenario.to_string()).json;
    serde_json::from_value(result["wounds_lost"]["distribution"].clone()).unwrap()
}

fn mean(odds: &[f64]) -> f64 {
    (odds.iter().enumerate())
        .map(|(wounds, chance)| wounds as f64 * chance)
        .sum()
}

fn warded(defence: Value, uses: Value) -> Value {
    let ward = with(
        rule("Ward", json!({ "defences": defence })),
        json!({ "uses": uses }),
    );
    with(target("X", 120, 1, 12), json!({ "rules": [ward] }))
}

#[test]
fn a_once_only_defence_is_used_once_in_a_turn() {
    let attackers = ["A", "B", "C"].map(|name| unit(name, &[gun(1, 4)], &[]));
    let once = json!({ "times": 1, "per": "turn" });
    for (saves, failures_left) in [("1", 3.0 / 8.0 + 2.0 / 8.0), ("2", 1.0 / 8.0)] {
        let tank = warded(change("nullify-failed-saves", saves), once.clone());
        assert_near(chained(&attackers, &tank), 4.0 * failures_left);
        let plan = Played::new(&attackers, &[tank], json!({})).report().json;
        assert_near(at(&plan, "/value"), 40.0 * failures_left);
        assert_eq!(plan["method"], "exact");
    }
}

#[test]
fn attackers_in_turn_wear_a_defence_out_as_their_guns_would_together() {
    // The heavier comes first, or the target would keep its die back within the one attack.
    let guns = [gun(3, 2), gun(2, 1)];
    let attackers = [unit("A", &guns[..1], &[]), unit("B", &guns[1..], &[])];
    let fragile = json!({ "traits": ["fragile-invulnerable"] });
    let defences = [("reroll-saves", "single"), ("set-die-to-six", "save")];
    let clauses = defences.map(|(kind, value)| json!({ "defences": change(kind, value) }));
    for clause in clauses.into_iter().chain([fragile]) {
        let mut tank = with(
            target("X", 120, 1, 12),
            json!({ "rules": [rule("Ward", clause)] }),
        );
        tank["models"][0]["invulnerable"] = json!(4);
        assert_near(
            chained(&attackers, &tank),
            mean(&attack(&unit("Both", &guns, &[]), &tank)),
        );
    }
}

#[test]
fn a_defence_stays_used_once_its_attack_is_rolled() {
    let attackers = ["A", "B"].map(|name| unit(name, &[gun(1, 4)], &[]));
    for (per, next_turn) in [("turn", 10.0), ("battle", 40.0)] {
        let tank = warded(
            change("nullify-failed-saves", "1"),
            json!({ "times": 1, "per": per }),
        );
        let turn = || Played::new(&attackers, std::slice::from_ref(&tank), json!({}));
        assert_near(turn().roll_first(0).value(), 0.0);
        let mut played = turn();
        let nullified = Rolled {
            uses: vec![Some(1)],
            ..Rolled::default()
        };
        assert_near(played.roll_first(nullified).value(), 20.0);
        played.turn().start_next_turn();
        assert_near(played.value(), next_turn);
    }
}

#[test]
fn a_defence_for_each_phase_is_not_called_exact_over_two() {
    let blade = with(gun(2, 1), json!({ "melee": true }));
    let attackers = [unit("A", &[gun(2, 1), blade], &[])];
    let tank = warded(
        change("nullify-failed-saves", "1"),
        json!({ "times": 1, "per": "phase" }),
    );
    let in_phase = |phase: &str| {
        Played::new(
            &attackers,
            std::slice::from_ref(&tank),
            json!({ "phase": phase }),
        )
        .report()
    };
    assert_eq!(in_phase("melee").json["method"], "exact");
    let both = in_phase("both");
    assert_eq!(both.json["method"], "approximate");
    assert!(both.warnings[0].contains("Ward in each phase") && !both.method.contains("Exact"));
}

#[test]
fn a_re_roll_for_once_in_a_turn_is_not_had_in_both_phases() {
    let blade = with(gun(1, 1), json!({ "melee": true }));
    for (per, wounds) in [("turn", 0.75 + 0.5), ("phase", 0.75 + 0.75)] {
        let knack = rule(
            "Knack",
            json!({ "effects": change("reroll-wounds", "single") }),
        );
        let knack = with(knack, json!({ "uses": { "times": 1, "per": per } }));
        let attackers = [unit("A", &[gun(1, 1), blade.clone()], &[knack])];
        let played = Played::new(
            &attackers,
            &[target("X", 9, 1, 9)],
            json!({ "phase": "both" }),
        );
        assert_near(played.value(), wounds);
    }
}

/// The twin of a chain of two: Attack on every unit that the first attacker could leave.
fn one_after_the_other(first: &Value, second: &Value, whole: &Value) -> f64 {
    let odds = attack(first, whole);
    let more = (0..).zip(&odds[..odds.len() - 1]).map(|(lost, chance)| {
        let mut hurt: wargauge_workbench::wh40k::units::UnitCard =
            serde_json::from_value(whole.clone()).unwrap();
        hurt.lose_wounds(lost);
        chance * mean(&attack(second, &json!(hurt)))
    });
    mean(&odds) + more.sum::<f64>()
}

#[test]
fn rules_follow_the_losses_that_earlier_attackers_cause() {
    let needing = |fact: &str| json!({ "needs": [fact], "effects": change("wound", "+1") });
    let for_each = json!({ "for_each": { "count": "enemy-models", "every": 2 }, "effects": change("attacks", "+1") });
    let clauses = [
        needing("enemy-below-starting-strength"),
        needing("enemy-at-starting-strength"),
        needing("enemy-below-half-strength"),
        needing("enemy-models-at-least 3"),
        json!({ "enemy": "Swarm", "effects": change("wound", "+1") }),
        for_each,
    ];
    let cornered = rule(
        "Cornered",
        json!({ "needs": ["below-half-strength"], "defences": change("feel-no-pain", "4+") }),
    );
    let swarm = with(
        target("X", 100, 3, 2),
        json!({ "keywords": ["Swarm"], "rules": [cornered] }),
    );
    let led = with(
        swarm.clone(),
        json!({ "leaders": [target("Boss", 50, 1, 3)] }),
    );
    let first = unit("A", &[gun(8, 1)], &[]);
    for whole in [swarm, led, target("X", 100, 1, 7)] {
        for clause in &clauses {
            let second = unit("B", &[gun(3, 2)], &[rule("Finish", clause.clone())]);
            let expected = one_after_the_other(&first, &second, &whole);
            assert_near(chained(&[first.clone(), second], &whole), expected);
        }
    }
}

#[test]
fn a_plan_puts_the_finisher_last() {
    let finish = rule(
        "Finish",
        json!({ "needs": ["enemy-below-starting-strength"], "effects": change("wound", "+1") }),
    );
    let attackers = [
        unit("Finisher", &[gun(6, 1)], &[finish]),
        unit("A", &[gun(1, 1)], &[]),
    ];
    let played = Played::new(&attackers, &[target("X", 20, 20, 1)], json!({}));
    assert_eq!(played.steps()[1].attacker, "Finisher");
    assert_near(played.value(), 0.5 + (3.0 + 4.0) / 2.0);
}

#[test]
fn a_leader_that_is_picked_off_takes_its_rule_with_it() {
    let veil = rule(
        "Veil",
        json!({ "leading": true, "defences": change("wound", "-1") }),
    );
    let boss = with(target("Boss", 50, 1, 1), json!({ "rules": [veil] }));
    let mob = with(target("Mob", 100, 9, 1), json!({ "leaders": [boss] }));
    let sniper = unit(
        "A",
        &[with(gun(1, 1), json!({ "abilities": ["Precision"] }))],
        &[],
    );
    let expected = 1.0 / 3.0 + (3.0 / 3.0 + 2.0 * 2.0 / 3.0);
    assert_near(
        chained(&[sniper, unit("B", &[gun(6, 1)], &[])], &mob),
        expected,
    );
}

fn spotter(name: &str) -> Value {
    let clause = json!({ "who": "friends", "switch": true, "timing": "after-shooting", "enemy": "non-Fly", "effects": change("wound", "+1") });
    unit(
        name,
        &[gun(6, 1)],
        &[with(rule("Spot", clause), json!({ "status": "switch" }))],
    )
}

#[test]
fn a_mark_made_by_shooting_helps_only_those_who_shoot_later() {
    let (tank, gunner) = (target("X", 60, 1, 60), unit("Gunner", &[gun(12, 1)], &[]));
    assert_near(chained(&[gunner.clone(), spotter("A")], &tank), 6.0 + 3.0);
    assert_near(chained(&[spotter("A"), gunner.clone()], &tank), 3.0 + 8.0);
    assert_near(
        chained(&[spotter("A"), spotter("B"), gunner.clone()], &tank),
        3.0 + 4.0 + 8.0,
    );
    let mut unsure = spotter("A");
    unsure["weapons"] = json!([with(gun(2, 1), json!({ "skill": 4 }))]);
    assert_near(
        chained(&[unsure, gunner.clone()], &tank),
        0.5 + 0.75 * 8.0 + 0.25 * 6.0,
    );
    let flier = with(tank.clone(), json!({ "keywords": ["Fly"] }));
    assert_near(chained(&[spotter("A"), gunner.clone()], &flier), 3.0 + 6.0);

    let attackers = [gunner, spotter("A")];
    let turn = |more: Value| {
        Played::new(
            &attackers,
            std::slice::from_ref(&tank),
            with(json!({ "phase": "shooting" }), more),
        )
    };
    assert_near(turn(json!({ "mark": "Spot" })).value(), 3.0 + 8.0);
    assert!(turn(json!({})).report().notes[0].starts_with("A puts Spot on X"));
    assert_near(turn(json!({})).roll_first(2).value(), 8.0);
    let missed = Rolled {
        missed: true,
        ..Rolled::default()
    };
    assert_near(turn(json!({})).roll_first(missed).value(), 6.0);
}

#[test]
fn a_stratagem_can_be_used_again_in_the_next_phase() {
    let blade = with(gun(1, 6), json!({ "melee": true }));
    let attackers = [unit("A", &[gun(1, 6), blade], &[])];
    let mut played = Played::new(
        &attackers,
        &[target("X", 120, 1, 12)],
        json!({ "phase": "both", "command_points": 2 }),
    );
    assert_near(played.roll_first(0).value(), 45.0);
    assert_eq!(played.steps()[0].command_points, 1);
    played
        .turn()
        .used_in_melee
        .push("Command Re-roll".to_owned());
    assert_near(played.value(), 30.0);
}

#[test]
fn wounds_by_precision_are_taken_off_the_character() {
    let mob = with(
        target("Mob", 100, 5, 2),
        json!({ "leaders": [target("Boss", 100, 1, 4)] }),
    );
    let rifle = with(gun(4, 2), json!({ "abilities": ["Precision"] }));
    let slain = |weapons: &[Value], rolled: Rolled| {
        let mut played = Played::new(
            &[unit("A", weapons, &[])],
            std::slice::from_ref(&mob),
            json!({}),
        );
        let mob = &played.roll_first(rolled).turn().targets[0];
        [mob, &mob.leaders[0]].map(|member| member.models[0].models_lost)
    };
    let mixed = [rifle, gun(9, 1)];
    assert_eq!(slain(&mixed[..1], 4.into()), [0, 1]);
    assert_eq!(slain(&mixed[..1], 6.into()), [1, 1]);
    assert_eq!(slain(&mixed, 4.into()), [2, 0]);
    let said = Rolled {
        off_characters: Some(4),
        ..6.into()
    };
    assert_eq!(slain(&mixed, said), [1, 1]);
}

#[test]
fn advice_obeys_the_known_facts_and_names_the_unknown_ones() {
    let boost = |clause: Value| with(clause, json!({ "effects": change("attacks", "+6") }));
    let advice = |clause: Value, view: &str| {
        let attackers = [unit(
            "A",
            &[gun(2, 1)],
            &[stratagem("Surge", boost(clause))],
        )];
        let more = json!({ "view": view, "phase": "shooting", "command_points": 1, "used": ["Command Re-roll"] });
        Played::new(&attackers, &[target("X", 100, 1, 2)], more).report()
    };
    for (view, step) in [("plan", "/plan/0"), ("commit", "/sets/0/plan/0")] {
        for fact in ["enemy-models-at-least 6", "below-starting-strength"] {
            let report = advice(json!({ "needs": [fact] }), view);
            assert_eq!(report.json.pointer(step).unwrap()["stratagem"], Value::Null);
        }
        let report = advice(
            json!({ "needs": ["within 9"], "provided": "it is dusk" }),
            view,
        );
        let needs = &report.json.pointer(step).unwrap()["needs"];
        assert_eq!(needs.as_array().unwrap().len(), 2);
        assert!(report.notes[0].contains("within 9") && report.notes[0].contains("it is dusk"));
    }

    let grudge = rule(
        "Grudge",
        boost(json!({ "switch": true, "needs": ["below-half-strength"] })),
    );
    let attackers = [unit("A", &[gun(2, 1)], &[grudge])];
    let played = Played::new(
        &attackers,
        &[target("X", 9, 1, 9)],
        json!({ "mark": "Grudge" }),
    );
    assert_near(played.value(), 1.0);
}

#[test]
fn cp_is_kept_where_it_would_gain_nothing() {
    let spent = |attackers: &[Value], target: Value, more: Value| -> u8 {
        let played = Played::new(
            attackers,
            &[target],
            with(json!({ "command_points": 2 }), more),
        );
        played.steps().iter().map(|step| step.command_points).sum()
    };
    let small = [unit("A", &[gun(2, 1)], &[])];
    assert_eq!(spent(&small, target("X", 100, 1, 9), json!({})), 1);
    assert_eq!(
        spent(&small, target("X", 100, 1, 9), json!({ "goal": "units" })),
        0
    );
    assert_eq!(
        spent(
            &[unit("A", &[gun(20, 1)], &[])],
            target("X", 100, 1, 1),
            json!({})
        ),
        0
    );
    // Another unit has the phase's one use of it.
    let other = with(
        unit("B", &[gun(2, 1)], &[]),
        json!({ "active": ["Command Re-roll: a wound roll"] }),
    );
    assert_eq!(
        spent(
            &[small[0].clone(), other],
            target("X", 100, 1, 9),
            json!({})
        ),
        0
    );
}

#[test]
fn a_free_choice_is_made_for_each_target() {
    let option = |name: &str, enemy: &str| json!({ "option": name, "free": true, "enemy": enemy, "effects": change("attacks", "+2") });
    let stance = json!({ "name": "Stance", "status": "applied", "clauses": [option("Low", "Swarm"), option("High", "Fly")] });
    let flier = with(target("X", 9, 1, 9), json!({ "keywords": ["Fly"] }));
    assert_near(chained(&[unit("A", &[gun(2, 1)], &[stance])], &flier), 2.0);
}

#[test]
fn a_plan_says_from_how_near_a_lone_operative_must_be_shot() {
    let spy = [with(
        target("Spy", 9, 1, 9),
        json!({ "abilities": ["Lone Operative"] }),
    )];
    let notes = |weapon: Value| {
        Played::new(&[unit("A", &[weapon], &[])], &spy, json!({}))
            .report()
            .notes
    };
    assert_eq!(notes(gun(2, 1)), ["Spy can be shot only from within 12\"."]);
    assert!(notes(with(gun(2, 1), json!({ "melee": true }))).is_empty());
}

#[test]
fn a_turn_and_a_match_up_say_what_attack_says_is_left_out() {
    let sly = rule(
        "Sly",
        json!({ "who": "model", "defences": change("hit", "-1") }),
    );
    let boss = with(target("Boss", 50, 1, 3), json!({ "rules": [sly] }));
    let mob = with(target("Mob", 100, 5, 1), json!({ "leaders": [boss] }));
    let attacker = unit("A", &[gun(2, 1)], &[]);
    let list = |unit: &Value| json!({ "units": [{ "unit": unit }] });
    let matchup = json!({ "version": 2, "kind": "army", "view": "matchup", "army": list(&attacker), "enemy": list(&mob) });
    for report in [
        solve(&matchup.to_string()),
        Played::new(&[attacker], &[mob], json!({})).report(),
    ] {
        assert!(
            report
                .warnings
                .join(" ")
                .contains("guards only some models of the target: Sly")
        );
    }
}

#[test]
fn a_stratagem_that_would_make_the_turn_too_large_is_left_out() {
    // With Precision, the target would have 61 × 21 states.
    let snipe = stratagem(
        "Snipe",
        json!({ "effects": change("ability", "Precision") }),
    );
    let mut mob = with(
        target("Mob", 100, 60, 1),
        json!({ "leaders": [target("Boss", 50, 1, 20)] }),
    );
    mob["models"][0]["save"] = json!(2);
    let report = Played::new(
        &[unit("A", &[gun(6, 1)], &[snipe])],
        &[mob],
        json!({ "command_points": 1 }),
    )
    .report();
    assert_near(at(&report.json, "/targets/0/wounds_lost"), 0.5);
    assert!(report.warnings[0].contains("and not Snipe"));
}

#[test]
fn a_mark_with_a_further_condition_helps_only_those_that_the_player_names() {
    let (tank, gunner) = (target("X", 60, 1, 60), unit("Gunner", &[gun(12, 1)], &[]));
    let passenger = with(gunner.clone(), json!({ "used": ["Spot"] }));
    for (provided, for_anyone) in [("it has hit the enemy", 8.0), ("they rode in it", 6.0)] {
        let mut carrier = spotter("A");
        carrier["rules"][0]["clauses"][0]["provided"] = json!(provided);
        assert_near(
            chained(&[carrier.clone(), gunner.clone()], &tank),
            3.0 + for_anyone,
        );
        assert_near(chained(&[carrier, passenger.clone()], &tank), 3.0 + 8.0);
    }
}
