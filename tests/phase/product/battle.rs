//! The Battle screen.

use crate::phase::common::battle::DUEL;
use crate::support::{Folder, refusal, solve};
use crate::window::Window;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::document::Document;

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
