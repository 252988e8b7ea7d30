//! What players have saved opens whole. The files in `fixtures/saved` are never edited: if one of
//! these tests fails, mend the code.

use crate::support::{refusal, repository, solve};
use serde_json::{Value, json};
use std::path::PathBuf;
use wargauge_workbench::files::{self, Syntax};
use wargauge_workbench::scenario::Kind;
use wargauge_workbench::scenario::document::Document;

/// The keys that are saved as the effects which they stand for.
const SHORT_KEYS: [&str; 7] = [
    "hit_modifier",
    "wound_modifier",
    "critical_hit",
    "reroll_hits",
    "reroll_wounds",
    "damage_reduction",
    "halve_damage",
];

fn saved(name: &str) -> PathBuf {
    repository().join("fixtures/saved").join(name)
}

fn names_of_version(version: u32) -> Vec<String> {
    let paths = files::find_files(&saved(""), &["toml"]).unwrap();
    let name = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
    let all = paths.iter().map(name);
    all.filter(|name| name.starts_with(&format!("v{version}-")))
        .collect()
}

fn tree(name: &str) -> Value {
    files::parse(&std::fs::read_to_string(saved(name)).unwrap()).unwrap()
}

fn saved_again(file: &Value) -> Value {
    let document = Document::parse(&file.to_string()).unwrap();
    files::parse(&document.to_text(Syntax::Toml).unwrap()).unwrap()
}

/// Whether everything in `old` is in `new`, which may have more keys and longer lists.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            SHORT_KEYS.contains(&key.as_str()) || new.get(key).is_some_and(|new| holds(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() >= old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_kind_has_a_file_of_each_version() {
    for kind in Kind::ALL {
        for version in [1, 2] {
            let name = format!("v{version}-{kind:?}.toml").to_lowercase();
            assert!(saved(&name).exists(), "{name}");
        }
    }
}

#[test]
fn a_file_of_version_2_is_saved_as_it_was() {
    for name in names_of_version(2) {
        assert_eq!(saved_again(&tree(&name)), tree(&name), "{name}");
    }
}

/// Both have the same known answers, which the tests of the fixtures check.
#[test]
fn a_file_of_version_1_opens_as_its_twin_of_version_2() {
    for name in names_of_version(1) {
        let twin = tree(&name.replacen("v1", "v2", 1));
        assert_eq!(saved_again(&tree(&name)), twin, "{name}");
    }
}

#[test]
fn a_file_of_version_1_keeps_every_key_that_the_upgrade_does_not_replace() {
    for name in names_of_version(1) {
        let mut old = tree(&name);
        old["version"] = 2.into();
        if name == "v1-dominions-with-mages.toml" {
            // A rider's are now his own.
            old["army"]["squads"][0]["units"][0]["hit_points"] = 10.into();
        }
        // This one is made of what the upgrade replaces, and has a test of its own.
        let is_rewritten = name == "v1-attack-with-losses.toml";
        assert!(
            is_rewritten || holds(&saved_again(&tree(&name)), &old),
            "{name}"
        );
    }
}

#[test]
fn a_file_of_version_2_means_the_same_under_number_1() {
    for name in names_of_version(2) {
        let mut renumbered = tree(&name);
        renumbered["version"] = 1.into();
        assert_eq!(saved_again(&renumbered), tree(&name), "{name}");
    }
}

#[test]
fn a_line_opens_as_the_file_that_it_was_made_from() {
    let open = |name| Document::open(&saved(name)).unwrap();
    assert_eq!(open("v2-one-line.txt"), open("v2-attack-with-losses.toml"));
}

#[test]
fn what_version_1_left_in_a_rules_text_becomes_keys() {
    let file = saved_again(&tree("v1-attack-with-losses.toml"));
    let rules = &file["attacker"]["rules"];
    let needs = |rule: usize| &rules[rule]["clauses"][0]["needs"];
    assert_eq!(*needs(0), json!(["wounds-at-most 4"]));
    assert_eq!(*needs(1), json!(["enemy-below-half-strength"]));
    assert_eq!(rules[2]["uses"], json!({ "times": 1, "per": "battle" }));
    assert_eq!(rules[2]["utility"]["heals"], 2.0);
    assert_eq!(
        file["target"]["defences"],
        json!([{ "change": "ap", "value": "-1" }])
    );
}

#[test]
fn short_keys_become_effects_in_either_version() {
    for version in [1, 2] {
        let mut file = tree("v1-attack.toml");
        file["version"] = version.into();
        let file = saved_again(&file);
        let words = |effects: &Value| -> Vec<String> {
            let words =
                |one: &Value| format!("{} {}", one["change"], one["value"]).replace('"', "");
            effects.as_array().unwrap().iter().map(words).collect()
        };
        assert_eq!(
            words(&file["weapons"][0]["effects"]),
            [
                "ap +1",
                "hit +1",
                "wound -1",
                "critical-hit 5+",
                "reroll-hits ones",
                "reroll-wounds failures"
            ]
        );
        assert_eq!(
            words(&file["target"]["defences"]),
            ["hit -1", "damage -1", "damage /2"]
        );
    }
}

fn plain_attack() -> Value {
    json!({
        "version": 1, "kind": "attack",
        "weapons": [{ "count": 36, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "melee": true }],
        "target": { "models": [{ "count": 1, "toughness": 4, "save": 7, "wounds": 200 }] },
    })
}

#[test]
fn a_wrong_short_key_is_named_where_it_was_written() {
    let mut file = plain_attack();
    file["target"]["leaders"] = json!([{ "weapons": { "Critical Hit": 9 } }]);
    let message = refusal(&file.to_string());
    assert!(
        message.contains("target.leaders[0].weapons.critical_hit"),
        "{message}"
    );
}

#[test]
fn an_effect_that_was_saved_half_typed_opens_and_is_named() {
    let mut file = plain_attack();
    file["effects"] = json!([{ "change": "damage", "value": "x" }]);
    assert_eq!(saved_again(&file)["effects"], file["effects"]);
    let message = refusal(&file.to_string());
    assert!(
        message.contains("effects[0].value: expected a step"),
        "{message}"
    );
}

#[test]
fn an_army_switch_among_an_attacks_effects_goes_to_its_unit() {
    let mut file = plain_attack();
    file["attacker"] = json!({ "faction": ["Adeptus Astartes"], "abilities": ["Oath of Moment"] });
    let switch = json!({ "name": "Oath of Moment", "change": "reroll-hits", "value": "failures" });
    let typed = json!({ "change": "wound", "value": "+1" });
    file["effects"] = json!([switch, typed]);
    let upgraded = saved_again(&file);
    assert_eq!(upgraded["effects"], json!([typed]));
    assert_eq!(upgraded["attacker"]["effects"], json!([switch]));
    let mean = solve(&file.to_string()).json["wounds_lost"]["mean"].as_f64();
    assert!((mean.unwrap() - 36.0 * 0.75 * 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn a_file_of_army_rules_gives_the_same_ledger_in_each_version() {
    let text = std::fs::read_to_string(saved("v2-ledger.toml")).unwrap();
    let units = |rules: &str| {
        let mut file = files::parse(&text).unwrap();
        file["rules"] = json!(saved(rules));
        file["panel"] = json!(saved("v1-panel.csv"));
        solve(&file.to_string()).json["units"].take()
    };
    assert!(units("v1-army.rules").is_array());
    assert_eq!(units("v1-army.rules"), units("v2-army.rules"));
}

fn mean_wounds(file: &Value) -> f64 {
    let mean = solve(&file.to_string()).json["wounds_lost"]["mean"].as_f64();
    (mean.unwrap() * 1e6).round() / 1e6
}

#[test]
fn a_copied_defence_counts_once_whatever_limits_its_rule_has() {
    let cut = json!({ "change": "damage", "value": "-1" });
    for (who, switch) in [("unit", false), ("model", false), ("unit", true)] {
        for active in [json!([]), json!(["Hide"])] {
            let mut file = plain_attack();
            file["weapons"][0]["damage"] = 3.into();
            let target = &mut file["target"];
            target["leaders"] = json!([{ "models": target["models"] }]);
            target["defences"] = json!([{ "name": "Hide", "change": "damage", "value": "-1" }]);
            let clause = json!({ "who": who, "switch": switch, "defences": [cut] });
            target["rules"] = json!([{ "name": "Hide", "status": "applied", "clauses": [clause] }]);
            target["active"] = active;
            assert_eq!(mean_wounds(&file), 18.0, "{file}");
        }
    }
}

#[test]
fn a_corrected_rule_for_a_damaged_unit_follows_its_losses() {
    let clause = json!({ "when": ["damaged"], "effects": [{ "change": "hit", "value": "-1" }] });
    let rule =
        json!({ "name": "Damaged: 1-4 wounds remaining", "status": "switch", "clauses": [clause] });
    for (lost, wounds) in [(7, 9.0), (8, 6.0)] {
        let mut file = plain_attack();
        let walker =
            json!({ "count": 1, "toughness": 9, "save": 3, "wounds": 12, "wounds_lost": lost });
        file["attacker"] = json!({ "models": [walker], "rules": [rule] });
        assert_eq!(mean_wounds(&file), wounds);
    }
}

#[test]
fn a_misspelt_short_key_or_a_fact_with_no_number_says_what_to_write() {
    let mut file = plain_attack();
    file["target"]["damage_reducton"] = 1.into();
    assert!(refusal(&file.to_string()).contains("damage_reduction"));
    let mut file = plain_attack();
    let clause = json!({ "needs": ["wounds-at-most"] });
    file["target"]["rules"] = json!([{ "name": "It", "status": "switch", "clauses": [clause] }]);
    assert!(refusal(&file.to_string()).contains("wounds-at-most 4"));
}
