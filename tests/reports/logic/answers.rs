//! What every answer keeps to: its warnings, its bounds, and users' text as text.

use crate::support::{COMMANDER, Folder, Window, refusal, solve};
use eframe::egui::{Key, Modifiers};
use serde_json::{Value, json};
use wargauge::app::Options;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure::{self, Look};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Caches, Scenario, examples};

fn gun(name: &str) -> Value {
    json!({ "name": name, "count": 6, "attacks": 1, "skill": 2, "strength": 4, "ap": 0, "damage": 1 })
}

fn squad(name: &str) -> Value {
    json!({ "name": name, "points": 100, "models": [{ "count": 20, "toughness": 4, "save": 7, "wounds": 1 }], "weapons": [gun("Gun")] })
}

fn with(mut table: Value, key: &str, value: Value) -> Value {
    table[key] = value;
    table
}

fn attack(weapons: Vec<Value>, target: Value) -> Value {
    json!({ "version": 1, "kind": "attack", "weapons": weapons, "target": target })
}

fn matchup(own: &[Value], enemy: &[Value]) -> String {
    let army = |units: &[Value]| json!({ "units": units.iter().map(|unit| json!({ "unit": unit })).collect::<Value>() });
    json!({ "version": 1, "kind": "army", "view": "matchup", "army": army(own), "enemy": army(enemy) }).to_string()
}

#[test]
fn every_json_result_has_its_warnings() {
    for example in examples::all() {
        let scenario = &example.document.scenario;
        // The sampled views of a kind all end in the same place, so its quickest stands for them.
        let view = *scenario.kind().views().last().unwrap();
        let report = scenario
            .run(view, &Caches::default(), &Work::default())
            .unwrap();
        assert_eq!(
            report.json["warnings"],
            json!(report.warnings),
            "{}",
            example.name
        );
    }
    let odd = with(
        squad("Own"),
        "weapons",
        json!([with(gun("Gun"), "abilities", json!(["Whistling"]))]),
    );
    assert!(
        solve(&matchup(&[odd], &[squad("Enemy")])).json["warnings"]
            .to_string()
            .contains("Whistling")
    );
}

#[test]
fn only_true_copies_are_merged() {
    let plain = squad("Plain");
    let others = [
        ("name", json!("Other")),
        ("points", json!(300)),
        ("damage_reduction", json!(1)),
        ("abilities", json!(["Stealth"])),
        ("keywords", json!(["Fly"])),
    ];
    for (key, value) in others {
        let result = solve(&matchup(
            &[squad("Own")],
            &[plain.clone(), with(plain.clone(), key, value)],
        ))
        .json;
        assert_eq!(result["targets"].as_array().unwrap().len(), 2, "{key}");
    }
    assert_eq!(
        solve(&matchup(&[squad("Own")], &[plain.clone(), plain])).json["targets"],
        json!(["Plain (×2)"])
    );
}

#[test]
fn in_a_matchup_melee_has_charged() {
    let lance = with(
        with(gun("Lance"), "melee", json!(true)),
        "abilities",
        json!(["Lance"]),
    );
    let riders = with(squad("Riders"), "weapons", json!([lance]));
    let points = solve(&matchup(&[riders], &[squad("Enemy")])).json["points_destroyed"][0][0]
        .as_f64()
        .unwrap();
    // Six attacks hit on 2+ and wound on 3+, and a model is 5 points.
    assert!((points - 6.0 * 5.0 / 6.0 * 4.0 / 6.0 * 5.0).abs() < 1e-9);
}

#[test]
fn the_headline_is_of_the_army_being_edited() {
    let mut window = Window::open();
    let own = window.click("Armies").report().verdict.clone();
    let Scenario::Army(scenario) = window.document().scenario else {
        panic!()
    };
    let verdict = window.click("Enemy").report().verdict.clone();
    assert!(
        verdict.starts_with("The enemy")
            && verdict.contains(&format!(": {} of", scenario.enemy.points())),
        "{verdict}"
    );
    assert_eq!(window.click("My army").report().verdict, own);
}

#[test]
fn a_removed_leader_takes_its_points_with_it() {
    let leader = json!({ "name": "Chief", "points": 80, "keywords": ["Character"], "models": [{ "name": "Chief", "count": 1, "toughness": 4, "save": 3, "wounds": 5 }] });
    let units = json!([{ "number": 1, "unit": squad("Mob") }, { "number": 2, "leading": 1, "unit": leader }]);
    let folder = Folder::with(
        "it.json",
        json!({ "version": 1, "kind": "army", "army": { "units": units } }).to_string(),
    );
    let mut window = Window::with(Options {
        file: Some(folder.path("it.json")),
        ..Options::default()
    });
    let target = |window: &Window| {
        let Scenario::Attack(scenario) = window.document().scenario else {
            panic!()
        };
        let target = scenario.target;
        (
            target.qualifies_when_led("Character"),
            target.led_points(),
            target.led_title(""),
        )
    };
    assert_eq!(
        target(window.click("Attack it")),
        (true, 180, "Mob + Chief".to_owned())
    );
    assert_eq!(
        target(window.click("Remove Chief")),
        (false, 100, "Mob".to_owned())
    );
    assert!(
        window
            .click("Armies")
            .click("Remove Chief")
            .shows("Your army: 100 of 2,000 points")
    );
}

#[test]
fn a_search_too_long_to_finish_says_so() {
    let weapons = (0..64).map(|row| json!({ "count": 5, "attacks": 3, "skill": 3, "strength": 3 + row % 9, "ap": -(row % 4), "damage": 1 + row % 3 }));
    let horde = json!({ "models": [{ "count": 200, "toughness": 4, "save": 3, "wounds": 2 }] });
    let report = solve(&with(attack(weapons.collect(), horde), "view", json!("order")).to_string());
    assert!(report.warnings[0].contains("a better one may have been missed"));
    assert!(report.json["slain_gained"].as_f64().unwrap() >= 0.0);
}

#[test]
fn a_matchup_too_long_to_solve_is_refused() {
    let heavy = |number: u32| {
        let weapon = json!({ "count": 100, "attacks": "D6", "skill": 2, "strength": 9, "ap": -1, "damage": "D6" });
        json!({ "name": number, "points": 100, "models": [{ "count": 200, "toughness": 4, "save": 3, "wounds": 4 }], "weapons": [weapon] })
    };
    let army: Vec<Value> = (0..300).map(heavy).collect();
    assert!(refusal(&matchup(&army, &army)).contains("would take too long"));
}

#[test]
fn work_stops_when_its_screen_is_left_and_starts_again_on_return() {
    let endless = "version = 1\nkind = 'battle'\narmies = [{ size = 1000 }, { size = 1000 }]\ntrials = 100000000";
    let mut window = Window::open();
    window
        .0
        .event(eframe::egui::Event::Paste(endless.to_owned()));
    window.0.run_steps(3);
    assert!(window.0.state().is_solving());
    assert!(
        !window
            .press(Modifiers::COMMAND, Key::Num8)
            .0
            .state()
            .is_solving()
    );
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Num7);
    window.0.run_steps(3);
    assert!(window.0.state().is_solving());
}

#[test]
fn an_edited_rules_file_is_read_again() {
    let folder = Folder::with("it", crate::samples::RULES);
    let file = folder.write("ledger.toml", crate::samples::WITH_RULES);
    let mut window = Window::with(Options {
        file: Some(file),
        ..Options::default()
    });
    let before = window.report().json.clone();
    folder.write(
        "it",
        crate::samples::RULES.replace("share = 0.5", "share = 0.125"),
    );
    assert_ne!(window.settle().report().json, before);
}

#[test]
fn a_scenario_from_a_chat_or_a_web_page_reads_like_the_clean_one() {
    let json = r#"{"version": 1, "kind": "morale", "rules": "dom6", "spells": ["blood-rain"], "morale": 14, "squad_size": 1}"#;
    for form in [
        format!("```toml\n{COMMANDER}```"),
        format!("Try this one:\n```\n{COMMANDER}```\nThanks"),
        format!("```json\n{json}\n```\n"),
        COMMANDER.replace(' ', "\u{a0}"),
        json.replace(' ', "\u{202f}"),
        COMMANDER
            .replace("= \"", "= “")
            .replace("[\"", "[“")
            .replace('"', "”"),
        COMMANDER
            .lines()
            .map(|line| format!("> {line}\u{200b}\n"))
            .collect(),
    ] {
        assert_eq!(Document::parse(&form), Document::parse(COMMANDER), "{form}");
        assert!(
            wargauge_workbench::scenario::import::is_scenario(&form),
            "{form}"
        );
    }
    assert!(refusal(&format!("```\n{}```", COMMANDER.replace("14", "x14"))).starts_with("line 6"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = "Gun\u{1b}[31m\u{9b}2J\u{202e}";
    let odd = with(gun(name), "abilities", json!([name]));
    let folder = Folder::with("it.json", attack(vec![odd], squad(name)).to_string());
    for view in ["slain", "funnel", "matrix", "order", "replay"] {
        for format in ["table", "csv", "json"] {
            let run = folder.run(&["run", "it.json", "--view", view, "--format", format]);
            assert_eq!(run.code, Some(0), "{}", run.errors);
            assert!(
                !(run.output + &run.errors).contains(['\u{1b}', '\u{9b}', '\u{202e}']),
                "{view} {format}"
            );
        }
    }
}

#[test]
fn fifty_title_rows_are_allowed() {
    let table = |titles| format!("{}{}", "A title\n".repeat(titles), crate::samples::PANEL);
    let run = |titles| {
        let folder = Folder::with("it", table(titles));
        folder.write("panel.toml", crate::samples::WITH_PANEL);
        folder.run(&["run", "panel.toml"]).code
    };
    assert_eq!([run(50), run(51)], [Some(0), Some(2)]);
}

/// Letters that no font has are all drawn as the same box.
#[test]
#[ignore = "needs system fonts for these scripts"]
fn names_in_other_scripts_are_drawn_in_pictures() {
    let picture = |name: &str| {
        let scenario = with(
            attack(vec![gun(name)], squad("Target")),
            "view",
            json!("funnel"),
        );
        figure::picture(&solve(&scenario.to_string()), &Look::PLAIN)
            .unwrap()
            .rgba()
            .to_vec()
    };
    for [one, other] in [
        ["戦車", "歩兵"],
        ["전차", "보병"],
        ["טנק", "רגל"],
        ["رتل", "جيش"],
    ] {
        assert!(picture(one) != picture(other), "{one}");
        let beside_others = |name| picture(&format!("Rifle {name} 死翼 لا 한"));
        assert!(beside_others(one) != beside_others(other), "{one}");
    }
}

#[test]
fn a_whole_number_with_a_point_is_read_as_attacks() {
    let mut pointed = gun("Gun");
    pointed["attacks"] = json!(2.0);
    let mut plain = gun("Gun");
    plain["attacks"] = json!(2);
    let odds =
        |weapon| crate::support::solve(&attack(vec![weapon], squad("Target")).to_string()).json;
    assert_eq!(odds(pointed), odds(plain));
}
