//! What a mage should cast: rankings, scripts, research and counters, and watching his spells.

use crate::support::{refusal, solve};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::{PieceState, Report, Rolls, Side};
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn with(mut table: Value, keys: Value) -> Value {
    for (key, value) in keys.as_object().unwrap() {
        table[key] = value.clone();
    }
    table
}

/// So many swordsmen under a captain, with these mages.
fn army(count: u32, mages: &[Value]) -> Value {
    let sword = json!({ "name": "Sword", "damage": 6, "length": 1 });
    let unit =
        json!({ "name": "Guard", "count": count, "protection": 8, "gold": 10, "weapons": [sword] });
    let captain = json!({ "name": "Captain", "leadership": 200, "protection": 40 });
    json!({ "commanders": ([&[captain], mages].concat()), "squads": [{ "units": [unit] }] })
}

/// Spells of Glamour, apart from the built-in ones, whose order is known.
fn spells() -> Value {
    let spell = |name: &str, research: u8, level: u8, effect: Value| json!({ "name": name, "path": "glamour", "level": level, "research": research, "fatigue": 10, "never_misses": true, "effects": [effect] });
    let on_himself = |name: &str, buff: &str| {
        with(
            spell(name, 0, 1, json!({ "grants": [buff] })),
            json!({ "range": 0 }),
        )
    };
    let recruit =
        json!({ "id": 18, "name": "Militia", "weapons": [{ "name": "Spear", "damage": 3 }] });
    let bolts = |count: u8| json!({ "damage": 30, "bolts": count, "spares_friends": true });
    json!([
        spell("Tickle", 0, 1, json!({ "damage": 30, "only": ["undead"] })),
        with(
            spell(
                "Sting",
                0,
                1,
                json!({ "damage": 8, "spares_friends": true })
            ),
            json!({ "fatigue": 30 })
        ),
        spell("Lance", 2, 1, bolts(1)),
        spell("Ruin", 0, 3, with(bolts(1), json!({ "squares": 6 }))),
        with(
            spell("Muster", 0, 1, json!({ "summons": 18, "bolts": 3 })),
            json!({ "school": "conjuration", "research": 9, "units": [recruit] })
        ),
        on_himself("Lead", "communion-master"),
        on_himself("Serve", "communion-slave"),
    ])
}

/// A mage of Glamour 1 who has so much Evocation.
fn seer(evocation: u8) -> Value {
    json!({ "name": "Seer", "paths": { "glamour": 1 }, "research": { "evocation": evocation } })
}

/// Ten and a seer against twelve, but for these keys.
fn battle(view: &str, keys: Value) -> String {
    let file = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "fight": true, "view": view, "trials": 100,
        "caster": army(10, &[]), "army": army(12, &[]), "sets": [{ "mages": [seer(2)] }], "spells": spells(),
    });
    with(file, keys).to_string()
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

fn named<'a>(rows: &'a Value, name: &str) -> &'a Value {
    let found = rows
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {rows}"))
}

/// The outcomes of a file after an edit, which is saved and opened again.
fn outcomes_after(text: &str, edit: impl FnOnce(&mut DominionsScenario)) -> Value {
    let mut document = Document::parse(text).unwrap();
    let Scenario::Dominions(scenario) = &mut document.scenario else {
        panic!("it is of Dominions");
    };
    edit(scenario);
    let saved = serde_json::from_str(&document.to_text(Syntax::Json).unwrap()).unwrap();
    solve(&with(saved, json!({ "view": "outcome", "trials": 200 })).to_string()).json["outcomes"]
        .take()
}

/// Taking a report's advice must give about the chance that it promised.
fn assert_advice_holds(text: &str, report: &Report, row: &Value) {
    let outcomes = outcomes_after(text, |scenario| {
        scenario.take_advice(report.advice.as_ref().unwrap())
    });
    let error = number(&row["win_error"]).hypot(number(&outcomes[0]["win_error"]));
    let (promised, got) = (number(&row["win"]), number(&outcomes[0]["win"]));
    assert!((promised - got).abs() < 3.5 * error, "{promised} {got}");
}

#[test]
fn the_best_spell_wins_most_and_one_that_does_nothing_says_why() {
    let text = battle("best", json!({}));
    let report = solve(&text);
    let rows = &report.json["spells"];
    assert_eq!(report.headline, "Lance", "{}", report.to_text());
    assert!(number(&rows[0]["gain"]) > 0.3 && rows[0]["research"][0] == "Evocation 2");
    let idle = named(rows, "Tickle");
    assert!(idle["gain"] == 0.0 && idle["is_clear"] == false && idle["is_level"] == false);
    assert!(
        idle["reasons"]
            .to_string()
            .contains("all of them are immune"),
        "{idle}"
    );
    assert!(
        number(&rows[rows.as_array().unwrap().len() - 1]["trials"]) <= number(&rows[0]["trials"])
    );
    assert_eq!(report.row_advice.len(), report.tables[0].rows.len());
    assert!(!report.warnings.concat().contains("has no script"));
    assert_advice_holds(&text, &report, &rows[0]);
}

#[test]
fn a_mage_who_holds_stands_where_a_casting_one_does() {
    let outcome = |keys: Value| {
        let sets = json!({ "sets": [{ "mages": [with(seer(2), keys)] }] });
        solve(&battle("outcome", sets)).json["outcomes"].take()
    };
    let ordered = |order: &str| outcome(json!({ "holds": true, "orders": { "order": order } }));
    let usual = outcome(json!({ "holds": true }));
    assert_eq!(usual, ordered("cast"));
    assert_ne!(usual, ordered("stay-behind"));
}

#[test]
fn a_battle_that_is_won_anyway_ranks_by_gold_saved() {
    let report = solve(&battle("best", json!({ "caster": army(30, &[]) })));
    assert!(number(&report.json["baseline_win"]) > 0.97);
    assert_eq!(report.json["best"], "Lance");
    assert!(
        report.verdict.contains("but it saves"),
        "{}",
        report.verdict
    );
}

#[test]
fn two_spells_that_do_the_same_are_level() {
    let mut spells = spells();
    spells[1] = with(spells[2].clone(), json!({ "name": "Pike" }));
    let report = solve(&battle("best", json!({ "spells": spells })));
    assert!(
        report.verdict.contains("is level with it"),
        "{}",
        report.verdict
    );
    assert_eq!(
        report.json["spells"][0]["gain"],
        report.json["spells"][1]["gain"]
    );
}

#[test]
fn the_winner_among_equals_is_not_flattered_and_its_error_matches_the_spread_over_seeds() {
    // They differ only in their luck, since each strikes at other moments.
    let equal = |number: u16| {
        with(
            spells()[1].clone(),
            json!({ "name": format!("Sting {number}"), "casting_time": 96 + number }),
        )
    };
    let keys = json!({ "spells": (0..8).map(equal).collect::<Value>(), "trials": 48, "caster": army(5, &[]), "army": army(6, &[]) });
    let firsts: Vec<Value> = (0..40)
        .map(|seed| {
            solve(&battle("best", with(keys.clone(), json!({ "seed": seed })))).json["spells"][0]
                .take()
        })
        .collect();
    let mean =
        |of: &dyn Fn(&Value) -> f64| firsts.iter().map(of).sum::<f64>() / firsts.len() as f64;
    for key in ["gain", "gold_saved"] {
        let middle = mean(&|row| number(&row[key]));
        let spread = mean(&|row| (number(&row[key]) - middle).powi(2)).sqrt();
        let reported = mean(&|row| number(&row[format!("{key}_error")]));
        assert!(
            (0.7..1.5).contains(&(reported / spread)),
            "{key}: {reported} {spread}"
        );
    }
    let set = json!([{ "mages": [with(seer(2), json!({ "script": ["Sting 4"] }))] }]);
    let truth = solve(&battle(
        "outcome",
        with(keys, json!({ "sets": set, "trials": 3000 })),
    ));
    let (truth, reported) = (
        number(&truth.json["outcomes"][0]["win"]),
        mean(&|row| number(&row["win"])),
    );
    assert!(
        (0.1..0.9).contains(&truth) && (reported - truth).abs() < 0.04,
        "{reported} {truth}"
    );
}

#[test]
fn advice_is_the_same_on_any_number_of_threads_and_comes_in_drafts() {
    for view in ["best", "script", "research", "counter"] {
        let keys =
            json!({ "trials": 30, "sets": [{ "mages": [seer(0)] }], "army": army(8, &[seer(2)]) });
        let document = Document::parse(&battle(view, keys)).unwrap();
        let drafts = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&drafts);
        let watched = Work::with_drafts(move |draft: Report| seen.lock().unwrap().push(draft));
        let [one, three] = [(1, Work::default()), (3, watched)].map(|(threads, work)| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| document.run(&work).unwrap().json)
        });
        assert_eq!(one, three, "{view}");
        let drafts = drafts.lock().unwrap();
        assert!(
            drafts.len() > 1 && !drafts[0].tables[0].rows.is_empty(),
            "{view}"
        );
    }
}

#[test]
fn a_commander_is_advised_by_name_and_his_spell_can_be_compared() {
    let priest = json!({ "name": "Priest", "paths": { "holy": 1 }, "holds": true });
    let own = army(10, &[priest, with(seer(2), json!({ "holds": true }))]);
    let keys = |mage: &str| json!({ "caster": own, "sets": [], "mage": mage });
    let text = battle("best", keys("seer"));
    let report = solve(&text);
    assert_advice_holds(&text, &report, &report.json["spells"][0]);
    let outcomes = outcomes_after(&text, |scenario| {
        assert_eq!(scenario.mage_names(), ["Priest", "Seer"]);
        scenario.compare_advice(&report.row_advice[0]);
    });
    assert!(
        outcomes[1]["label"] == "Lance" && number(&outcomes[1]["gain"]) > 0.3,
        "{outcomes}"
    );
    assert!(refusal(&battle("best", keys("Captain"))).contains("mage"));
}

#[test]
fn each_question_says_what_it_lacks() {
    for view in ["best", "script", "research"] {
        assert_eq!(
            solve(&battle(view, json!({ "sets": [] }))).headline,
            "No mage"
        );
    }
    assert_eq!(
        solve(&battle("counter", json!({}))).headline,
        "No enemy mage"
    );
    let learned = json!({ "sets": [{ "mages": [{ "paths": { "glamour": 1 } }] }] });
    assert_eq!(
        solve(&battle("research", learned)).headline,
        "Everything is researched"
    );
    assert!(refusal(&battle("script", json!({ "fight": false }))).contains("needs fight = true"));
}

#[test]
fn the_best_script_forms_a_communion_for_a_spell_beyond_its_master() {
    let slaves = with(
        seer(0),
        json!({ "name": "Acolyte", "count": 4, "holds": true }),
    );
    let text = battle(
        "script",
        json!({ "sets": [{ "mages": [seer(0), slaves] }], "army": army(20, &[]), "trials": 48 }),
    );
    let report = solve(&text);
    let best = &report.json["scripts"][0];
    let has = |spell: &str| best["script"].as_array().unwrap().contains(&json!(spell));
    assert!(has("Lead") && has("Ruin"), "{}", report.to_text());
    assert!(
        best["figures"]
            .as_str()
            .unwrap()
            .contains("Acolyte casts Serve")
    );
    assert!(number(&named(&report.json["scripts"], "As now")["win"]) < number(&best["win"]) - 0.3);
    assert_advice_holds(&text, &report, best);
}

#[test]
fn research_goes_to_the_level_that_has_the_better_spell() {
    let text = battle("research", json!({ "sets": [{ "mages": [seer(0)] }] }));
    let report = solve(&text);
    assert!(
        report.headline.starts_with("Evocation 2, for Lance"),
        "{}",
        report.to_text()
    );
    assert!(!report.json.to_string().contains("Muster"));
    assert_advice_holds(&text, &report, &report.json["levels"][0]);
}

#[test]
fn the_enemys_best_spell_is_found_and_answered() {
    let enemy = army(9, &[with(seer(2), json!({ "script": ["Tickle"] }))]);
    let text = battle(
        "counter",
        json!({ "army": enemy, "sets": [{ "mages": [with(seer(2), json!({ "holds": true }))] }] }),
    );
    let report = solve(&text);
    let answer = &report.json["answer"];
    assert!(
        report.json["best"] == "Lance" && answer["best"] == "Lance",
        "{}",
        report.to_text()
    );
    // The answer is to their new spell, and not to what they cast now.
    assert!(number(&answer["baseline_win"]) < 0.8 - number(&report.json["baseline_win"]));
    assert_advice_holds(&text, &report, &answer["spells"][0]);
}

#[test]
fn the_gain_of_a_set_is_paired_and_its_error_matches_the_spread_over_seeds() {
    let set = |spell: &str| json!({ "mages": [with(seer(2), json!({ "script": [spell] }))] });
    let sets = json!([set("Tickle"), set("Sting"), set("Tickle")]);
    let run = |seed: u32| {
        let keys = json!({ "sets": sets, "seed": seed, "trials": 60, "caster": army(6, &[]), "army": army(6, &[]) });
        solve(&battle("outcome", keys)).json["outcomes"].take()
    };
    let runs: Vec<Value> = (0..40).map(run).collect();
    let mean = |of: &dyn Fn(&Value) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
    let middle = mean(&|run| number(&run[1]["gain"]));
    let spread = mean(&|run| (number(&run[1]["gain"]) - middle).powi(2)).sqrt();
    let reported = mean(&|run| number(&run[1]["gain_error"]));
    assert!(
        (0.7..1.4).contains(&(reported / spread)),
        "{reported} {spread}"
    );
    let twin = &runs[0][2];
    assert!(twin["gain"] == 0.0 && number(&twin["gain_error"]) < 0.5 * number(&twin["win_error"]));
}

#[test]
fn summons_are_watched_by_name_and_count_in_no_losses() {
    let mage = json!({ "name": "Seer", "paths": { "glamour": 1 }, "script": ["Lead", "Muster"] });
    let keys =
        json!({ "sets": [{ "mages": [mage] }], "caster": army(2, &[]), "army": army(30, &[]) });
    let report = solve(&battle("watch", with(keys.clone(), json!({ "round": 1 }))));
    assert!(number(&report.json["own_dead"]) <= 4.0);
    let film = report.film.unwrap();
    assert_eq!(film.frame(0).count(Side::Own, PieceState::Fighting), 4);
    let later = film.frame(15);
    let recruit = later
        .roster
        .units
        .iter()
        .position(|unit| unit.name == "Militia +1")
        .unwrap();
    assert!(
        later.banner(recruit).side == Side::Own && later.count(Side::Own, PieceState::Fighting) > 4
    );
    assert_eq!(film.frame(0).pieces[recruit].state, PieceState::Unsummoned);
    let told: String = (0..film.frames())
        .map(|frame| film.rolls(Rolls::Frame(frame)).unwrap().to_text())
        .collect();
    for words in [
        "Seer casts Muster",
        "Seer is joined by Militia +1",
        "Seer gains an effect: communion master",
        "Militia +1 ",
    ] {
        assert!(told.contains(words), "{words}");
    }
    let outcome = solve(&battle("outcome", with(keys, json!({ "trials": 8 }))));
    assert!(
        outcome.charts[0].title.contains("counting summons")
            && outcome.charts[0].bounds()[1][1] > 1.2
    );
}

#[test]
fn a_spell_that_a_mage_chose_for_himself_is_named() {
    let report = solve(&battle("watch", json!({ "round": 0 })));
    assert!(
        report.tables[0].to_text().contains("Seer casts Lance"),
        "{}",
        report.to_text()
    );
}

fn standing(mage: Value, unit: Value, spells: Value) -> Value {
    let army = json!({ "squads": [{ "units": [unit] }] });
    let keys = json!({ "fight": false, "sets": [{ "mages": [mage] }], "army": army, "spells": spells, "switches": [], "trials": 200 });
    solve(&battle("best", keys)).json
}

#[test]
fn against_an_army_that_stands_a_tie_goes_to_the_sooner_and_then_the_cheaper() {
    let killer = |name: &str, fatigue: u8, damage: u8| {
        with(
            spells()[2].clone(),
            json!({ "name": name, "fatigue": fatigue, "effects": [{ "damage": damage }] }),
        )
    };
    let spells = json!([
        killer("Slow", 0, 8),
        killer("Dear", 9, 99),
        killer("Cheap", 1, 99)
    ]);
    let result = standing(
        seer(2),
        json!({ "count": 1, "hit_points": 20, "morale": 50 }),
        spells,
    );
    let order = [0, 1, 2].map(|place| &result["spells"][place]);
    assert!(
        order.iter().all(|row| number(&row["losses"]) > 0.99),
        "{result}"
    );
    assert_eq!(
        order.map(|row| row["name"].as_str().unwrap()),
        ["Cheap", "Dear", "Slow"]
    );
}

#[test]
fn magic_resistance_halves_shadow_blast_and_stops_a_mind_burn() {
    let mage = json!({ "paths": { "death": 3, "astral": 2 }, "gems": { "death": 2 } });
    let result = standing(
        mage,
        json!({ "count": 10, "magic_resistance": 18 }),
        json!([]),
    );
    let reasons = |name| named(&result["spells"], name)["reasons"].to_string();
    assert!(
        reasons("Shadow Blast").contains("magic resistance halves"),
        "{result}"
    );
    assert!(reasons("Mind Burn").contains("magic resistance stops"));
}
