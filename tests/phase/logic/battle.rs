//! The Battle screen and its scenarios.

use crate::support::{Folder, Window, refusal, solve};
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::document::Document;

const DUEL: &str = r#"version = 1
kind = "battle"
terrain = "river-crossing"
trials = 20000
armies = [{ regiments = [{ unit = "knight", amount = 100 }] }, { size = 100 }]
"#;

#[test]
fn bad_armies_get_clear_messages() {
    for (from, to, message) in [
        ("amount = 100", "amount = 0", "armies[0]: the army is empty"),
        ("size = 100", "", "armies[1]: the army is empty"),
        (
            "100 }]",
            "100 }, { unit = 'Winged Hussar', amount = 1 }]",
            "Winged Hussar and Knight are both cavalry",
        ),
        (
            "knight",
            "night",
            "armies[0].regiments[0].unit: unknown unit \"night\"; did you mean \"Knight\"?",
        ),
        (
            "trials",
            "valid_unit_types = []\ntrials",
            "no unit type is switched on",
        ),
        (
            "trials",
            "valid_unit_types = ['navy']\ntrials",
            "valid_unit_types[0]: unknown unit type \"navy\"",
        ),
        ("river-crossing", "swamp", "terrain: unknown terrain"),
        (", { size = 100 }", "", "armies: must have 2 entries, not 1"),
        ("trials", "rout_at = 0.001\ntrials", "2 decimals at most"),
    ] {
        let refusal = refusal(&DUEL.replacen(from, to, 1));
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_original_configuration_opens() {
    let yaml = "# settings\r\nbattle_configuration: # mine\r\n    enable_special_events: false\r\n    valid_unit_types:\r\n        - cavalry\r\n";
    let result =
        Folder::with("battle_configuration.yaml", yaml).json(&["run", "battle_configuration.yaml"]);
    let unit = result["battle"]["rows"][0]["armies"][0]["regiments"][0]["unit"]
        .as_str()
        .unwrap();
    assert!(["Knight", "Winged Hussar"].contains(&unit));
    assert!(
        Document::parse(&yaml.replace('\r', ""))
            .unwrap()
            .to_text(Syntax::Toml)
            .unwrap()
            .contains("special_events = false")
    );
    assert!(
        refusal("battle_configuration:\n  special: true")
            .contains("battle_configuration.special: unknown key")
    );
}

#[test]
fn the_size_needed_is_where_the_chance_is_reached() {
    let needed = solve(&format!("{DUEL}view = 'needed'\ngoal = {{ chance = 0.8 }}")).json["needed"]
        .as_u64()
        .unwrap();
    let wins = |amount: u64| {
        solve(&DUEL.replace("amount = 100", &format!("amount = {amount}"))).json["wins"][0]
            .as_f64()
            .unwrap()
    };
    assert!(
        wins(needed) >= 0.8 && wins(needed * 98 / 100) < 0.8,
        "{needed}"
    );
    let harmless =
        "content.units = [{ name = 'Knight', type = 'cavalry', attack = 0, defence = 0 }]";
    assert!(
        solve(&format!("{DUEL}view = 'needed'\n{harmless}"))
            .verdict
            .starts_with("Even a billion")
    );
}

#[test]
fn thread_count_changes_no_result() {
    let folder = Folder::with("it.toml", DUEL);
    assert_eq!(
        folder.json(&["run", "it.toml", "--threads", "1"]),
        folder.json(&["run", "it.toml", "--threads", "5"])
    );
}

#[test]
fn totals_and_odds_follow_the_builder() {
    let mut window = Window::open();
    assert!(
        window
            .click("Battle")
            .shows("1,200 troops, with total attack 8,800 and total defence 17,000")
    );
    assert!((window.number("/wins/0") - 0.619).abs() < 0.01);
    assert!(
        window
            .enter("Infantry troops", "1,500")
            .shows("2,200 troops, with total attack 11,800")
    );
    assert!(window.number("/wins/0") > 0.7);
    assert!(window.click("artillery").shows("Catapult stays out"));

    assert!(
        window
            .click("Random")
            .click("Regiments")
            .shows("1,900 troops")
    );

    let first = window.click("One battle").report().json.clone();
    assert_ne!(window.click("Roll again").report().json, first);
    assert_eq!(window.enter("Replay seed", "1").report().json, first);
}

#[test]
fn edited_content_is_used_and_saved() {
    let mut window = Window::open();
    window
        .click("Battle")
        .click("Units, types, terrains and events")
        .type_slowly("Unit name", "Samurai guard")
        .enter("Defence", "50");
    assert!(window.shows("total defence 21,200"));
    let saved = window.document().to_text(Syntax::Toml).unwrap();
    assert!(saved.contains("unit = \"Samurai guard\""));
    assert_eq!(solve(&saved).json, window.report().json);
}

#[test]
fn a_percent_sign_does_not_divide_morale_or_precision() {
    let result = |unit: &str| {
        let keys = format!("rout_at = '25{unit}'\nprecision = '2{unit}'");
        let army = format!("size = 100, morale = '80{unit}'");
        solve(
            &DUEL
                .replace("trials = 20000", &keys)
                .replace("size = 100", &army),
        )
        .json
    };
    let in_percent = result("%");
    assert_eq!(in_percent["battle"]["rows"][0]["armies"][1]["morale"], 80.0);
    assert_eq!(in_percent, result(""));
}

#[test]
fn trials_that_would_take_many_minutes_are_refused() {
    let text = DUEL.replace("20000", "1000000000") + "view = 'terrain'";
    assert!(refusal(&text).contains("would take many minutes"));
}

#[test]
fn a_snapshot_of_a_fight_goes_through_serde() {
    use wargauge_kernel::phase::{Army, Battle, Fight, Rules};
    use wargauge_kernel::{Snapshot, dice::Generator};
    let battle = Battle::new(Rules::STANDARD, [Army::random(500); 2]).unwrap();
    let [one, mut other] = [1, 2].map(|seed| Fight::new(&battle, &mut Generator::new(seed)));
    let saved = one.save(vec![0; one.words_needed()]).unwrap();
    let read: Snapshot<Vec<u32>> =
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    other.restore(&read).unwrap();
    assert_eq!(other.save(vec![0; other.words_needed()]).unwrap(), saved);
}
