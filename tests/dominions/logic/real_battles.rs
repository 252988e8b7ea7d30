//! Battles of the real game, and ones whose result follows from its rules.

use crate::support::{reference, solve};
use serde_json::{Value, json};

/// An army of squads, each a unit's id and its count.
fn army(leaders: &[u32], squads: &[(u32, u32)]) -> Value {
    let leaders = leaders.iter().map(|id| json!({ "id": id }));
    let squads =
        (squads.iter()).map(|(id, count)| json!({ "units": [{ "id": id, "count": count }] }));
    json!({ "commanders": leaders.collect::<Value>(), "squads": squads.collect::<Value>() })
}

/// The outcome with units from these tables, or without any, with the built-in ones.
fn outcome(tables: &Value, own: &Value, enemy: &Value, trials: u32) -> Value {
    let scenario = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "fight": true, "trials": trials,
        "tables": tables, "caster": own, "army": enemy,
    });
    solve(&scenario.to_string()).json["outcomes"][0].take()
}

fn real_tables() -> Value {
    json!([reference("data/dominions/dom6/BaseU.csv")])
}

/// A battle that a player of Pythium won and reported.
struct Reported {
    name: &'static str,
    own: Value,
    enemy: Value,
    own_dead: f64,
    enemy_dead: f64,
}

fn reported() -> [Reported; 2] {
    [
        Reported {
            name: "Murias",
            own: army(&[683], &[(685, 28), (689, 2), (684, 15)]),
            enemy: army(&[34; 3], &[(38, 9), (28, 4), (30, 22)]),
            own_dead: 1.0,
            enemy_dead: 22.0,
        },
        Reported {
            name: "Pillars",
            own: army(&[683], &[(685, 27), (689, 2), (684, 15)]),
            enemy: army(&[34; 3], &[(17, 21), (38, 17), (30, 22)]),
            own_dead: 3.0,
            enemy_dead: 28.0,
        },
    ]
}

fn number(outcome: &Value, key: &str) -> f64 {
    outcome[key].as_f64().unwrap()
}

/// The margins are wide, since the real winners had experience and a prophet.
fn assert_like_the_game(battle: &Reported, ours: &Value) {
    let ratio = number(ours, "enemy_dead") / battle.enemy_dead;
    assert!(
        number(ours, "win") > 0.6
            && number(ours, "own_dead") < battle.own_dead + 10.0
            && 0.5 < ratio
            && ratio < 1.7,
        "{}: {ours}",
        battle.name
    );
}

fn assert_the_rules_decide(tables: &Value, trials: u32) {
    let fight = |own, enemy, key| {
        let [own, enemy] = [own, enemy].map(|squad| army(&[114], &[squad]));
        number(&outcome(tables, &own, &enemy, trials), key)
    };
    let mirror = fight((40, 40), (40, 40), "win");
    assert!(0.42 < mirror && mirror < 0.58, "a mirror is even: {mirror}");
    assert!(fight((40, 60), (40, 30), "win") > 0.95, "numbers win");
    assert!(
        fight((74, 30), (30, 45), "own_dead") < 5.0,
        "plate beats militia"
    );
    assert!(fight((2398, 8), (30, 40), "win") > 0.7, "elephants trample");
}

#[test]
fn built_in_units_fight_as_in_the_game_and_by_its_rules() {
    for battle in reported() {
        assert_like_the_game(
            &battle,
            &outcome(&json!([]), &battle.own, &battle.enemy, 200),
        );
    }
    assert_the_rules_decide(&json!([]), 500);
}

#[test]
#[ignore = "needs the real data"]
fn the_tables_units_fight_by_the_rules() {
    assert_the_rules_decide(&real_tables(), 800);
}

/// With `--nocapture`, it prints the rows of the table in `docs/dominions-battles.md`.
#[test]
#[ignore = "needs the real data"]
fn our_results_are_like_the_real_battles() {
    for battle in reported() {
        let ours = outcome(&real_tables(), &battle.own, &battle.enemy, 4000);
        let of = |key| number(&ours, key);
        println!(
            "| {}, {} against {} | {:.1}% | {} | {:.1} | {} | {:.1} | {:.0} | {:.0} |",
            battle.name,
            of("own_units"),
            of("enemy_units"),
            100.0 * of("win"),
            battle.own_dead,
            of("own_dead"),
            battle.enemy_dead,
            of("enemy_dead"),
            of("rounds_to_rout"),
            of("rounds")
        );
        assert_like_the_game(&battle, &ours);
    }
}
