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

#[test]
fn command_reroll_takes_one_die_of_a_total_in_11th_edition_and_both_in_10th() {
    let attacks = |edition: u8| {
        let text = format!(
            "version = 2\nkind = 'attack'\nedition = {edition}
            weapons = [{{ count = 1, attacks = '2D6', strength = 8, ap = 0, damage = 1 }}]
            attacker = {{ active = ['Command Re-roll: an attacks roll'] }}
            target = {{ models = [{{ count = 50, toughness = 4, save = 7, wounds = 1 }}] }}"
        );
        slain(&text) * 6.0 / 5.0
    };
    assert!((attacks(11) - 296.5 / 36.0).abs() < 1e-12);
    assert!((attacks(10) - 287.0 / 36.0).abs() < 1e-12);
}

#[test]
fn a_leaders_stats_and_defences_stay_its_own() {
    let boss = "count = 1, toughness = 8, save = 7, wounds = 2, character = true";
    let troops = "{ count = 9, toughness = 4, save = 7, wounds = 2 }";
    let with = |abilities: &str, target: String| {
        slain(&format!(
            "version = 2\nkind = 'attack'
            weapons = [{{ count = 1, attacks = 1, strength = 4, ap = 0, damage = 2, abilities = [{abilities}] }}]
            [target]\n{target}"
        ))
    };
    let led = format!(
        "models = [{troops}]\nleaders = [{{ models = [{{ {boss} }}], damage_reduction = 1 }}]"
    );
    assert!((with("", led.clone()) - 0.5).abs() < 1e-12);
    assert_eq!(with("'Precision'", led), 0.0);

    let listed = |more: &str| with("", format!("models = [{troops}, {{ {boss}{more} }}]"));
    assert!((listed("") - 1.0 / 6.0).abs() < 1e-12);
    assert!((listed(", points = 60") - 0.5).abs() < 1e-12);
}
