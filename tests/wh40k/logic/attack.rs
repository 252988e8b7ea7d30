//! Attack scenarios.

use crate::support::{refusal, solve};
use crate::wh40k::common::attack::{VOLLEY, slain};

#[test]
fn a_users_effects_apply_under_their_conditions() {
    let with = |effect: &str| slain(&format!("{VOLLEY}effects = [{{ {effect} }}]"));
    assert!(
        (with("change = 'attacks', value = 'x2', against = 'Infantry/Beast', when = ['ranged']")
            - 4.0)
            .abs()
            < 1e-3
    );
    assert!((with("change = 'hit', value = 1, when = ['melee']") - 2.0).abs() < 1e-12);
    assert_eq!(with("change = 'damage', value = '=0'"), 0.0);
}

#[test]
fn what_has_no_effect_is_said() {
    let warnings = |text: String| solve(&text).warnings.join(" ");
    assert!(
        warnings(VOLLEY.replace("[] }", "['Anti-Infantyr 2+'] }"))
            .contains("does not match the target's keyword Infantry")
    );
    assert!(
        warnings(VOLLEY.replace("keywords", "abilities = ['Stelth'], keywords"))
            .contains("Not simulated on the target: Stelth")
    );
    assert!(warnings(format!("{VOLLEY}phase = 'melee'")).contains("no melee weapons"));
    let pasted = VOLLEY
        .replace("[] }", "['Anti-Fly 2+; Torrent'] }")
        .replace("[\"Infantry\"]", "'Infantry, Fly'")
        .replace("skill = 3", "skill = 'N/A'");
    assert!((slain(&pasted) - 5.0).abs() < 1e-12);
}

#[test]
fn faults_are_placed() {
    for (from, to, message) in [
        ("ap = 0", "ap = 1", "weapons[0].ap: must be from -10 to 0"),
        ("d6 + 1", "lots", "weapons[0].damage: expected a number"),
        (
            "save = 7",
            "save = 1",
            "target.models[0].save: must be from 2 to 7",
        ),
        (
            "count = 6, attacks = 1",
            "count = 1000, attacks = 1000",
            "attacks of one weapon line must be from 0 to 3000",
        ),
        (
            "weapons",
            "edition = 9\nweapons",
            "edition: must be 10 or 11",
        ),
        (
            "weapons",
            "effects = [{ change = 'reroll-hits', value = 'twos' }]\nweapons",
            "effects[0].value: unknown choice",
        ),
    ] {
        let refusal = refusal(&VOLLEY.replace(from, to));
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_best_order_and_mode_are_found() {
    // The rifle should wound the first model only once the cannon has stopped killing fresh ones.
    let report = solve(
        r#"version = 1
        kind = "attack"
        view = "order"
        weapons = [
          { name = "Rifle", count = 3, attacks = 1, skill = 2, strength = 8, ap = 0, damage = 1 },
          { name = "Weak", count = 2, attacks = 1, skill = 2, strength = 8, ap = 0, damage = 1, mode_of = "Cannon" },
          { name = "Strong", count = 2, attacks = 1, skill = 2, strength = 8, ap = 0, damage = 2, mode_of = "Cannon" },
        ]
        target = { models = [{ count = 5, toughness = 4, save = 7, wounds = 2 }] }"#,
    );
    assert_eq!(report.json["order"], serde_json::json!([2, 0]));
    assert!(report.json["wounds_gained"].as_f64().unwrap() > 0.1);
}
