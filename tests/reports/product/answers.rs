//! What every answer keeps to: its warnings, its bounds, and users' text as text.

use crate::reports::common::answers::{attack, gun, squad, with};
use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use serde_json::json;
use wargauge::app::Options;
use wargauge_workbench::scenario::Scenario;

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
