//! The views of a battle in which both armies fight.

use crate::support::{refusal, solve};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, Weak};
use wargauge_workbench::dominions::armies::{ASSUMPTIONS, DominionsScenario};
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure::{self, Look};
use wargauge_workbench::report::{
    Delivery, FRAMES_IN_A_ROUND, PieceState, Report, Rolls, Side, Suggestion,
};
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn swordsmen(name: &str, count: u32) -> Value {
    json!({
        "name": name, "count": count, "size": 3, "morale": 11, "protection": 8, "gold": 10,
        "weapons": [{ "name": "Sword", "damage": 6, "length": 1 }],
    })
}

fn bowmen(count: u32) -> Value {
    json!({ "id": 17, "count": count })
}

/// A squad of each of these, under a captain.
fn army(units: &[Value]) -> Value {
    let squads = units.iter().map(|unit| json!({ "units": [unit] }));
    json!({ "commanders": [{ "name": "Captain", "leadership": 200, "gold": 30 }], "squads": squads.collect::<Value>() })
}

/// Ten guards against ten raiders, but for these keys.
fn battle(keys: Value) -> String {
    let mut scenario = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "fight": true, "trials": 200,
        "caster": army(&[swordsmen("Guard", 10)]), "army": army(&[swordsmen("Raider", 10)]),
    });
    for (key, value) in keys.as_object().unwrap() {
        scenario[key] = value.clone();
    }
    scenario
        .as_object_mut()
        .unwrap()
        .retain(|_, value| !value.is_null());
    scenario.to_string()
}

fn outcome(keys: Value) -> Value {
    solve(&battle(keys)).json["outcomes"][0].take()
}

fn number(value: &Value, key: &str) -> f64 {
    value[key]
        .as_f64()
        .unwrap_or_else(|| panic!("no {key} in {value}"))
}

fn scenario_of(document: &mut Document) -> &mut DominionsScenario {
    match &mut document.scenario {
        Scenario::Dominions(scenario) => scenario,
        _ => panic!("it is of Dominions"),
    }
}

/// The rough reports of a run that is stopped at the `last` of them, and how it ended.
fn drafts(mut document: Document, last: usize) -> (Vec<Report>, Result<Report, String>) {
    document.scenario.add_context();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let work = Arc::new_cyclic(|work: &Weak<Work>| {
        let (work, seen) = (work.clone(), Arc::clone(&seen));
        Work::with_drafts(move |draft| {
            let mut seen = seen.lock().unwrap();
            seen.push(draft);
            if seen.len() == last {
                work.upgrade().unwrap().stop();
            }
        })
    });
    let ending = document.run(&work).map_err(|problem| problem.to_string());
    let drafts = seen.lock().unwrap().clone();
    (drafts, ending)
}

#[test]
fn an_outcome_adds_up() {
    let own = army(&[swordsmen("Guard", 10), bowmen(12)]);
    let report = solve(&battle(json!({ "caster": own })));
    let ours = &report.json["outcomes"][0];
    let of = |key| number(ours, key);
    assert!((of("win") + of("loss") + of("draw") - 1.0).abs() < 1e-12);
    assert!(of("win") > 0.7 && report.headline.ends_with("% to win"));
    assert!(of("rounds_to_rout") <= of("rounds") && of("rounds_low") <= of("rounds_high"));
    assert_eq!(
        (of("own_units"), of("enemy_gold"), of("trials")),
        (23.0, 130.0, 200.0)
    );
    assert_eq!(ours["own_fighting"][0], 23.0);

    let sum = |side: &str, key: &str| -> f64 {
        let squads = ours["squads"].as_array().unwrap().iter();
        squads
            .filter(|squad| squad["side"] == side)
            .map(|squad| number(squad, key))
            .sum()
    };
    for (side, other) in [("own", "enemy"), ("enemy", "own")] {
        let dead = number(ours, &format!("{side}_dead"));
        assert!((sum(side, "dead") - dead).abs() < 1e-9);
        assert!((sum(other, "kills") + sum(side, "friends_killed") - dead).abs() < 0.01);
    }
    assert!(
        sum("own", "friends_killed") > 0.0,
        "arrows fall on friends too"
    );
    assert!(of("enemy_gold_dead") >= 10.0 * of("enemy_dead"));
}

#[test]
fn errors_match_the_spread_over_seeds() {
    let runs: Vec<Value> = (0..60)
        .map(|seed| outcome(json!({ "seed": seed, "trials": 100 })))
        .collect();
    for key in ["win", "rounds", "own_dead", "enemy_dead"] {
        let mean = |key: &str| runs.iter().map(|run| number(run, key)).sum::<f64>() / 60.0;
        let squares = runs
            .iter()
            .map(|run| (number(run, key) - mean(key)).powi(2));
        let ratio = (squares.sum::<f64>() / 59.0).sqrt() / mean(&format!("{key}_error"));
        assert!((0.7..1.3).contains(&ratio), "{key}: {ratio}");
    }
}

#[test]
fn every_view_is_the_same_on_any_number_of_threads() {
    for view in ["outcome", "size", "rules", "watch", "blow"] {
        let text = battle(json!({ "view": view, "trials": null, "precision": 10, "seed": 7 }));
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| solve(&text).json)
        });
        assert_eq!(one, three, "{view}");
    }
}

#[test]
fn a_precision_is_reached_and_a_seed_matters() {
    let ours = outcome(json!({ "trials": null, "precision": 3 }));
    assert!(
        (0.025..=0.03).contains(&(1.96 * number(&ours, "win_error"))),
        "{ours}"
    );
    assert_eq!(outcome(json!({ "trials": 3 }))["trials"], 3);
    assert_ne!(
        outcome(json!({ "seed": 2 }))["own_fighting"],
        outcome(json!({}))["own_fighting"]
    );
}

#[test]
fn sets_share_their_seed_and_the_best_is_shown() {
    let mage =
        json!({ "name": "Seer", "count": 3, "paths": { "astral": 3 }, "script": ["Soul Slay"] });
    let sets = json!([{ "name": "Nothing" }, { "name": "Nothing either" }, { "mages": [mage] }]);
    let report = solve(&battle(json!({ "sets": sets })));
    let all = &report.json["outcomes"];
    assert_eq!(all[0]["own_fighting"], all[1]["own_fighting"]);
    assert_eq!(all[0]["own_dead"], outcome(json!({}))["own_dead"]);
    assert!(number(&all[2], "win") > number(&all[0], "win") + 0.2);
    assert!(
        report.verdict.starts_with("With 3 × Soul Slay, you win"),
        "{}",
        report.verdict
    );
    assert_eq!(report.to_csv().lines().count(), 4);
    let chosen = solve(&battle(json!({ "sets": sets, "against": "Nothing" })));
    assert!(chosen.verdict.starts_with("With Nothing, you win"));
}

#[test]
fn the_largest_battle_is_drafted_from_two_trials_and_can_be_stopped() {
    let host = army(&[swordsmen("Levy", 1000), swordsmen("Spear", 999)]);
    for view in ["outcome", "size"] {
        let text = battle(json!({ "view": view, "caster": host, "army": host, "trials": null }));
        let (drafts, ending) = drafts(Document::parse(&text).unwrap(), 1);
        assert!(
            drafts[0].method.starts_with("Sampled: 2 trials"),
            "{}",
            drafts[0].method
        );
        assert_eq!(ending.unwrap_err(), "stopped");
    }
}

#[test]
fn too_much_work_is_refused_at_once() {
    for view in ["outcome", "size", "rules"] {
        let message = refusal(&battle(json!({ "view": view, "trials": 900_000_000 })));
        assert!(
            message.contains("trials: 900,000,000 would take many minutes"),
            "{message}"
        );
    }
    let host = army(&[swordsmen("Levy", 1000), swordsmen("Spear", 1000)]);
    assert!(refusal(&battle(json!({ "army": host }))).contains("2000"));
    let motley = (0..80).map(|kind| swordsmen(&format!("Kind {kind}"), 1));
    let motley = army(&motley.collect::<Vec<_>>());
    let message = refusal(&battle(
        json!({ "view": "blow", "caster": motley, "army": motley }),
    ));
    assert!(message.contains("limit of 5000 blows"), "{message}");
}

#[test]
fn the_range_of_the_assumptions_comes_last_and_only_for_people() {
    let text = battle(json!({ "trials": 16 }));
    let is_range = |note: &String| note.starts_with("Some rules are assumed");
    let plain = solve(&text);
    assert!(!plain.notes.iter().any(is_range));
    let (drafts, ending) = drafts(Document::parse(&text).unwrap(), usize::MAX);
    let (last_draft, finished) = (drafts.last().unwrap(), ending.unwrap());
    assert_eq!(last_draft.verdict, finished.verdict);
    assert!(!last_draft.notes.iter().any(is_range) && finished.notes.iter().any(is_range));
    assert_eq!(finished.json, plain.json);
}

#[test]
fn a_view_that_does_not_apply_says_which_do() {
    let message = refusal(&battle(json!({ "view": "routed" })));
    assert!(
        message.contains("needs fight = false")
            && message
                .contains("outcome, watch, best, script, research, counter, size, blow and rules")
    );
    let message = refusal(&battle(json!({ "view": "outcome", "fight": false })));
    assert!(message.contains("needs fight = true") && message.contains("routed"));
    assert!(refusal(&battle(json!({ "rules": "dom5" }))).contains("no weapon tables"));

    let mut document = Document::parse(&battle(json!({}))).unwrap();
    assert_eq!(document.view.key(), "outcome");
    scenario_of(&mut document).fight = false;
    document.keep_view_valid();
    assert_eq!(document.view.key(), "routed");
}

#[test]
fn the_size_that_is_found_wins_once_it_is_applied_and_one_fewer_does_not() {
    for (vary, step) in [
        (json!(null), -1),
        (json!({ "side": "enemy", "squad": "raider" }), 1),
    ] {
        let text = battle(json!({ "view": "size", "vary": vary, "chance": 0.8 }));
        let mut document = Document::parse(&text).unwrap();
        let report = document.run(&Work::default()).unwrap();
        let Suggestion::Size(size) = report.advice.unwrap().change else {
            panic!("it advises a size");
        };
        assert_eq!(report.json["size"], size);
        assert!(
            number(&report.json, "size_low") <= size.into()
                && number(&report.json, "size_high") >= size.into()
        );
        document.choose_view("outcome").unwrap();
        let mut win_at = |size| {
            scenario_of(&mut document).resize_varied(size);
            number(
                &document.run(&Work::default()).unwrap().json["outcomes"][0],
                "win",
            )
        };
        assert!(
            win_at(size) >= 0.8 && win_at(size.strict_add_signed(step)) < 0.8,
            "{size}"
        );
    }
}

#[test]
fn a_size_search_is_honest_at_its_ends() {
    let giant = json!({
        "name": "Giant", "size": 8, "hit_points": 900, "protection": 40, "morale": 30, "strength": 40, "attack": 25,
        "base_encumbrance": 0, "orders": { "order": "attack" }, "weapons": [{ "name": "Club", "damage": 20, "length": 3 }],
    });
    let alone = json!({ "commanders": [giant] });
    let crowd = army(&[
        swordsmen("Raider", 3),
        swordsmen("Levy", 1000),
        swordsmen("Spear", 990),
    ]);
    let vary = json!({ "side": "enemy", "squad": "Raider" });
    let hopeless = solve(&battle(
        json!({ "view": "size", "army": crowd, "vary": vary, "trials": 2 }),
    ));
    assert_eq!(
        (&hopeless.json["size"], &hopeless.json["limit"]),
        (&Value::Null, &json!(9))
    );
    assert!(hopeless.advice.is_none() && hopeless.verdict.contains("even against 1 Raider"));

    let meek = json!({ "name": "Serf", "count": 4, "morale": 1 });
    let mut led_by_a_giant = army(&[meek]);
    led_by_a_giant["commanders"] = alone["commanders"].clone();
    let needless = solve(&battle(
        json!({ "view": "size", "caster": led_by_a_giant, "trials": 20 }),
    ));
    assert_eq!(needless.json["size"], 1);

    let duel = battle(json!({ "view": "size", "caster": alone, "army": alone }));
    assert!(refusal(&duel).contains("neither army has a squad"));
    let offered = Document::parse(&duel).unwrap().scenario.views();
    assert!(offered.iter().all(|view| view.key() != "size"));
    let misspelt = battle(json!({ "view": "size", "vary": { "squad": "Gard" } }));
    assert!(
        refusal(&misspelt).contains("vary.squad: unknown squad \"Gard\"; did you mean \"Guard\"?")
    );
}

#[test]
fn a_size_beyond_the_leadership_is_warned_of() {
    let mut own = army(&[swordsmen("Guard", 5)]);
    own["commanders"][0]["leadership"] = 5.into();
    let keys = |view| json!({ "view": view, "caster": own, "trials": 50 });
    let warns = |view| {
        solve(&battle(keys(view)))
            .warnings
            .concat()
            .contains("too little")
    };
    assert!(warns("size") && !warns("outcome"));
}

#[test]
fn the_watched_battles_are_those_that_the_outcome_counts() {
    let own = army(&[swordsmen("Guard", 6), json!({ "id": 22, "count": 2 })]);
    let ours = outcome(json!({ "caster": own, "trials": 12 }));
    let watched = (0..12).map(|trial| {
        solve(&battle(
            json!({ "view": "watch", "caster": own, "battle": trial }),
        ))
        .json
    });
    let watched: Vec<Value> = watched.collect();
    for key in ["own_dead", "enemy_dead", "rounds"] {
        let sum: f64 = watched.iter().map(|one| number(one, key)).sum();
        assert!((sum / 12.0 - number(&ours, key)).abs() < 1e-9, "{key}");
    }
    let wins = watched.iter().filter(|one| one["winner"] == "own").count();
    assert!((wins as f64 / 12.0 - number(&ours, "win")).abs() < 1e-9);
}

#[test]
fn a_film_has_its_frames_shots_and_rolls() {
    let own = army(&[swordsmen("Guard", 10), bowmen(5)]);
    let mut document = Document::parse(&battle(
        json!({ "view": "watch", "caster": own, "round": 5 }),
    ))
    .unwrap();
    let report = document.run(&Work::default()).unwrap();
    let film = report.film.as_ref().unwrap();
    assert_eq!(film.opening(), 6 * FRAMES_IN_A_ROUND);

    let first = film.frame(0);
    assert_eq!(
        first,
        scenario_of(&mut document)
            .deployment(&Default::default())
            .unwrap()
    );
    assert_eq!(first.count(Side::Own, PieceState::Fighting), 16);
    for (unit, piece) in first.pieces.iter().enumerate() {
        assert_eq!(piece.square[0] < 40, first.banner(unit).side == Side::Own);
    }
    assert_eq!(first.roster.squads[4].in_army, Some(1));
    let frames: Vec<_> = (0..film.frames()).map(|index| film.frame(index)).collect();
    let has = |delivery| {
        frames
            .iter()
            .flat_map(|frame| &frame.shots)
            .any(|shot| shot.delivery == delivery)
    };
    assert!(has(Delivery::Blow) && has(Delivery::Missile) && !has(Delivery::Spell));

    let of_round = (film.opening() + 1 - FRAMES_IN_A_ROUND..=film.opening())
        .flat_map(|frame| film.rolls(Rolls::Frame(frame)).unwrap().rows);
    assert_eq!(of_round.collect::<Vec<_>>(), report.tables[0].rows);

    let last = film.frame(usize::MAX);
    let fallen = (last.pieces.iter())
        .position(|piece| piece.state == PieceState::Dead)
        .unwrap();
    let name = &last.roster.units[fallen].name;
    let story = film.rolls(Rolls::Unit(fallen)).unwrap().to_text();
    assert!(
        story.contains(&format!("{name} takes")) && story.contains(&format!("{name} is killed by")),
        "{story}"
    );
    assert!(film.rolls(Rolls::Unit(9999)).unwrap().rows.is_empty());
    assert!(
        figure::svg(&film.still(0), &Look::PLAIN)
            .unwrap()
            .contains("Deployment")
    );
}

#[test]
fn blows_come_in_order_with_missiles_and_mounts_apart() {
    let squads = |ids: &[u32]| json!({ "squads": ids.iter().map(|id| json!({ "units": [{ "id": id }] })).collect::<Value>() });
    let keys =
        json!({ "view": "blow", "caster": squads(&[17, 139, 139]), "army": squads(&[79, 22]) });
    let result = solve(&battle(keys.clone())).json;
    let pairs = |key: &str| -> Vec<String> {
        let all = result[key].as_array().unwrap().iter();
        all.map(|blow| format!("{} at {}", blow["attacker"], blow["target"]).replace('"', ""))
            .collect()
    };
    let at_both = |attacker| ["Pikeneer", "Knight"].map(|target| format!("{attacker} at {target}"));
    assert_eq!(
        pairs("blows"),
        [at_both("Archer"), at_both("Barbarian")].concat()
    );
    assert_eq!(pairs("shots"), at_both("Archer"));
    let [at_pike, at_knight] = [&result["blows"][2], &result["blows"][3]];
    assert!(number(at_pike, "repelled") > 0.1 && at_pike["mount"].is_null());
    assert!(
        number(&at_knight["mount"], "chance") > 0.0 && at_knight["mount"]["name"] == "Destrier"
    );
    assert_eq!(result["shots"][1]["mount"]["chance"], 0.5);

    let mut turned = keys;
    turned["striker"] = "enemy".into();
    assert_eq!(
        solve(&battle(turned)).json["blows"][0]["attacker"],
        "Pikeneer"
    );
}

#[test]
fn a_blow_tells_of_awe_and_of_what_it_leaves_out() {
    let own = json!({ "commanders": [{ "id": 559, "items": ["Fire Brand"] }] });
    let enemy = json!({ "commanders": [{ "id": 998, "items": ["Shield of Gleaming Gold"] }] });
    let report = solve(&battle(
        json!({ "view": "blow", "caster": own, "army": enemy }),
    ));
    assert!(number(&report.json["blows"][0], "awed") > 0.0 && report.verdict.contains("stopped"));
    assert!(
        report.notes[0].contains("later effects of Fire Brand"),
        "{:?}",
        report.notes
    );
}

#[test]
fn the_assumptions_are_ranked_and_each_gives_what_switching_it_does() {
    let pikes = army(&[json!({ "id": 79, "count": 10 })]);
    let shields = army(&[json!({ "id": 40, "count": 22 })]);
    let text = battle(json!({ "view": "rules", "caster": pikes, "army": shields, "trials": 300 }));
    let mut document = Document::parse(&text).unwrap();
    let report = document.run(&Work::default()).unwrap();
    let all = report.json["assumptions"].as_array().unwrap();
    assert!(all[0]["sways_win"] == true, "{}", all[0]);
    assert!(all.is_sorted_by_key(|sway| (
        sway["sways_win"] != true,
        sway["sways_win"] != true && sway["sways_dead"] != true
    )));
    assert!(
        all.iter().all(|sway| sway["assumption"] != "aim-at-random"),
        "nobody casts"
    );
    assert!(report.tables[0].to_text().contains("Level"));

    let name = report.tables[0].rows[0][0].shown();
    let largest = ASSUMPTIONS
        .iter()
        .find(|one| one.name == name)
        .unwrap()
        .item;
    scenario_of(&mut document).switch_assumption(largest);
    let switched = document.run(&Work::default()).unwrap().json;
    assert_eq!(switched["win"], all[0]["win"]);
    let mut rows = switched["assumptions"].as_array().unwrap().iter();
    let back = rows.find(|sway| sway["is_on"] == true).unwrap();
    assert_eq!(back["win"], report.json["win"]);
}

#[test]
fn a_stalemate_goes_to_the_defender_and_says_so() {
    let rocks = json!({ "squads": [{ "units": [{ "count": 3, "traits": ["immobile"] }] }] });
    for (defends, win) in [(false, 0.0), (true, 1.0)] {
        let report = solve(&battle(
            json!({ "caster": rocks, "army": rocks, "defends": defends, "trials": 4 }),
        ));
        assert_eq!(report.json["outcomes"][0]["win"], win);
        assert!(report.notes[0].contains("100% of battles drag on"));
    }
}

#[test]
fn a_picture_names_both_armies() {
    let report = solve(&battle(
        json!({ "army": army(&[bowmen(12)]), "assumptions": ["fast-steps"] }),
    ));
    assert_eq!(report.caption.subject, "10 × Guard against 12 × Archer");
    assert!(
        report
            .summary()
            .contains("Assumptions switched on: Units walk faster")
    );
}
