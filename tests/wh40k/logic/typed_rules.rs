//! All that a wording says goes into a rule's keys, and nothing reads it again. Every sentence here is invented.

use crate::support::solve;
use serde_json::{Value, json};
use wargauge_workbench::wh40k::units::{ChangeKind, ChangeSpec, Source};
use wargauge_workbench::wh40k::wording::read_rule;

fn read(text: &str) -> Value {
    json!(read_rule("It", text, Source::Ability))
}

/// Thirty-six blows that deal 9 wounds on average, by ten models of which some are lost.
fn wounds(rule: &Value, own_lost: u32, enemy_lost: u32) -> f64 {
    let models = |lost| json!([{ "count": 10, "toughness": 4, "save": 7, "wounds": 50, "models_lost": lost }]);
    let sword = json!({ "count": 1, "attacks": 36, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "melee": true });
    let scenario = json!({
        "version": 2, "kind": "attack", "weapons": [sword],
        "attacker": { "models": models(own_lost), "rules": [rule] },
        "target": { "models": models(enemy_lost) },
    });
    let mean = solve(&scenario.to_string()).json["wounds_lost"]["mean"].as_f64();
    (mean.unwrap() * 1e6).round() / 1e6
}

#[test]
fn each_step_of_a_rule_waits_for_its_own_losses() {
    let rule = read(
        "Each time a model in this unit makes an attack, add 1 to the Hit roll if this unit is below its Starting \
         Strength, and add 1 to the Wound roll as well if this unit is Below Half-strength.",
    );
    let by_losses = [0, 1, 5, 6].map(|lost| wounds(&rule, lost, 0));
    assert_eq!(by_losses, [9.0, 12.0, 12.0, 16.0]);
    assert_eq!(wounds(&rule, 0, 6), 9.0);
}

#[test]
fn a_rule_can_wait_for_its_enemys_losses() {
    let rule = read(
        "This unit's attacks that target a unit that is Below Half-strength have +1 to hit rolls.",
    );
    let by_losses = [(0, 0), (6, 5), (0, 6)].map(|(own, enemy)| wounds(&rule, own, enemy));
    assert_eq!(by_losses, [9.0, 9.0, 12.0]);
}

#[test]
fn a_rules_name_and_text_change_no_answer() {
    let mut rule = read(
        "While this unit is below its Starting Strength, this unit's attacks have +1 to hit rolls.",
    );
    for (name, text) in [
        ("Select Within", ""),
        ("It", "Once per battle, on an objective."),
    ] {
        rule["name"] = name.into();
        rule["text"] = text.into();
        assert_eq!([0, 1].map(|lost| wounds(&rule, lost, 0)), [9.0, 12.0]);
    }
}

#[test]
fn losses_do_not_stand_for_a_rules_other_conditions() {
    let rule = read(
        "While this unit is below its Starting Strength and this unit has made a Charge move this turn, this \
         unit's attacks have +1 to hit rolls.",
    );
    assert_eq!(
        rule["clauses"][0]["needs"],
        json!(["below-starting-strength"])
    );
    assert_eq!(wounds(&rule, 1, 0), 9.0);
}

#[test]
fn a_clause_says_from_when_in_the_turn_it_holds() {
    let gift = "until the end of the turn, this unit's attacks have +1 to hit rolls.";
    for (moment, timing) in [
        ("In your Command phase", json!("command-phase")),
        ("At the end of your Movement phase", json!("movement-phase")),
        (
            "In your Shooting phase, after this unit has shot",
            json!("after-shooting"),
        ),
        ("After an enemy unit has shot", json!(null)),
        ("In your Shooting phase", json!(null)),
    ] {
        let rule = read(&format!("{moment}, {gift}"));
        assert_eq!(
            rule["clauses"].as_array().map(Vec::len),
            Some(1),
            "{moment}"
        );
        assert_eq!(rule["clauses"][0]["timing"], timing, "{moment}");
    }
}

#[test]
fn what_a_rule_does_besides_dice_is_in_its_keys() {
    for (text, pointer, expected) in [
        (
            "Twice per battle, shout.",
            "/uses",
            json!({ "times": 2, "per": "battle" }),
        ),
        ("Once per battle round, shout.", "/uses/per", json!("round")),
        (
            "Add 2\" to the Move characteristic of this model.",
            "/utility/bearing/move",
            json!(2),
        ),
        (
            "You can re-roll Advance and Charge rolls for it.",
            "/utility/bearing/reroll_charge",
            json!(true),
        ),
        (
            "This model regains up to D3+1 lost wounds.",
            "/utility/heals",
            json!(3.0),
        ),
        (
            "Return one destroyed model to this unit.",
            "/utility/revives",
            json!(1.0),
        ),
        (
            "When it sings, you gain 1CP.",
            "/utility/tags",
            json!(["gains-command-points"]),
        ),
        (
            "One friendly model regains 3 lost wounds.",
            "/utility",
            json!({ "tags": ["one-friend"] }),
        ),
    ] {
        assert_eq!(read(text).pointer(pointer), Some(&expected), "{text}");
    }
}

#[test]
fn a_transports_capacity_is_in_its_keys() {
    let rule = read(
        "This barge has a transport capacity of 9 WARDENS INFANTRY or SKY HOUND models. Each OGRE model takes \
         up the space of 3 models. It cannot transport WINGED models.",
    );
    let expected = json!({
        "models": 9, "riders": ["WARDENS INFANTRY", "SKY HOUND"], "barred": ["WINGED"],
        "bulky": [{ "who": ["OGRE"], "room": 3 }],
    });
    assert_eq!(rule["utility"]["capacity"], expected);
}

#[test]
fn every_kind_of_change_is_written_as_it_is_read() {
    for &kind in ChangeKind::ALL {
        let change = ChangeSpec::read(kind, kind.example());
        assert!(!matches!(change, ChangeSpec::Unreadable(..)), "{kind:?}");
        assert_eq!(change.written(), (kind, kind.example().to_owned()));
    }
}

#[test]
fn a_damaged_profile_follows_its_name_whatever_its_text_calls_the_wounds() {
    let text = "When it smokes, this model's attacks have -1 to hit rolls.";
    let rule = json!(read_rule(
        "Damaged: 1-7 Wounds Remaining",
        text,
        Source::Ability
    ));
    assert_eq!(rule["clauses"][0]["needs"], json!(["wounds-at-most 7"]));
    assert_eq!(rule["clauses"][0]["switch"], json!(null));
}

#[test]
fn a_bodyguards_cut_in_damage_holds_while_it_is_led() {
    let hide = read(
        "Each time an attack is allocated to this model, subtract 1 from the Damage characteristic of that attack.",
    );
    let models = json!([{ "count": 1, "toughness": 4, "save": 7, "wounds": 200 }]);
    let report = solve(&json!({
        "version": 2, "kind": "attack",
        "weapons": [{ "count": 36, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 3 }],
        "target": { "models": models, "rules": [hide], "leaders": [{ "models": models }] },
    }).to_string());
    assert!((report.json["wounds_lost"]["mean"].as_f64().unwrap() - 18.0).abs() < 1e-9);
    assert_eq!(report.warnings, [""; 0]);
}

#[test]
fn a_feel_no_pain_from_a_rule_counts_against_hazards() {
    let models = json!([{ "count": 1, "toughness": 4, "save": 7, "wounds": 200 }]);
    let gun = json!({ "count": 6, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "abilities": ["Hazardous"] });
    let lost = |rules: Value| {
        let attacker = json!({ "models": models, "rules": rules });
        let scenario = json!({ "version": 2, "kind": "attack", "weapons": [gun], "attacker": attacker, "target": { "models": models } });
        solve(&scenario.to_string()).json["hazardous"]["wounds_lost"]
            .as_f64()
            .unwrap()
    };
    let ward = read("Models in this unit have the Feel No Pain 4+ ability against mortal wounds.");
    assert!((lost(json!([])) - 2.0).abs() < 1e-9);
    assert!((lost(json!([ward])) - 1.0).abs() < 1e-9);
}
