//! What every answer keeps to: its warnings, its bounds, and users' text as text.

use crate::reports::common::answers::{attack, gun, squad, with};
use crate::support::{COMMANDER, refusal, solve};
use serde_json::{Value, json};
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::Look;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Caches, examples};

fn matchup(own: &[Value], enemy: &[Value]) -> String {
    let army = |units: &[Value]| json!({ "units": units.iter().map(|unit| json!({ "unit": unit })).collect::<Value>() });
    json!({ "version": 1, "kind": "army", "view": "matchup", "army": army(own), "enemy": army(enemy) }).to_string()
}

#[test]
fn every_json_result_has_its_warnings() {
    for example in examples::all() {
        let scenario = &example.document.scenario;
        // The sampled views of a kind all end in the same place, so its quickest stands for them.
        let mut views = scenario.views().into_iter();
        let view = views.rfind(|view| view.key() != "rules").unwrap();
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
