//! The Armies screen.

use crate::samples::APP_LIST;
use crate::support::{Folder, repository};
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers};
use wargauge::app::Options;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::wh40k::units::Army;

fn army(window: &Window) -> Army {
    let Scenario::Army(scenario) = window.document().scenario else {
        panic!("another screen is in view")
    };
    scenario.army
}

fn with_samples(home: &Folder) -> Window {
    Window::with(Options {
        file: Some(repository().join("tests/samples")),
        home: Some(home.path("")),
        ..Options::default()
    })
}

#[test]
fn a_pasted_list_is_changed_saved_and_reopened_without_its_catalogue() {
    let folder = Folder::new();
    let mut window = with_samples(&folder);
    window.0.event(Event::Paste(APP_LIST.to_owned()));
    assert!(
        window.settle().shows("Test list: 1,240 of 2,000 points")
            && window.shows("Sky Whale has no stats")
    );
    assert!(window.shows("Whistling (not simulated)"));
    window
        .click("Edit its stats")
        .enter("Toughness", "9")
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("mine.toml"));

    let mut reopened = Window::with(Options {
        file: Some(folder.path("mine.toml")),
        ..Options::default()
    });
    assert_eq!(army(&reopened), army(&window));
    assert_eq!(army(&reopened).units[0].unit.models[0].toughness, 9);
    assert_eq!(
        reopened.click("Against the enemy").report().json["attackers"],
        serde_json::json!(["Warden Squad + Märshal"])
    );
    assert!(
        reopened
            .click("Datasheet")
            .click("Attack it")
            .shows("of 11 models are slain")
    );
}

#[test]
fn units_are_added_sized_armed_and_duplicated_from_a_remembered_folder() {
    let home = Folder::new();
    with_samples(&home);
    let mut window = Window::with(Options {
        home: Some(home.path("")),
        ..Options::default()
    });
    window
        .click("Armies")
        .click("Clear the list")
        .pick("Faction", "Wardens (11th)")
        .click("Add a unit");
    assert!(!window.shows("Old Engine") && window.click("Legends").shows("Old Engine"));
    window
        .click("Warden Squad 80 pts")
        .click("10 for 150 pts")
        .click("Wargear")
        .enter("Warden w/ sun lance", "1");
    assert_eq!(
        (army(&window).points(), army(&window).units[0].unit.size()),
        (160, 10)
    );
    window
        .pick("Move or duplicate 10 × Warden Squad", "Duplicate")
        .pick("Move or duplicate 10 × Warden Squad 1", "Duplicate");
    assert_eq!(army(&window).points(), 3 * 160 + 15);
    window
        .click("Add a unit")
        .click("Märshal 70 pts")
        .pick("Leads", "Warden Squad 2");
    assert_eq!(army(&window).bodyguard_of(3), Some(1));
}

#[test]
fn a_list_is_ranked_and_set_against_one_more_enemy_in_a_click_each() {
    let mut window = Window::open();
    window
        .click("Armies")
        .click("Against the enemy")
        .click("Add an enemy")
        .enter("Search units", "imperial rhino");
    assert_eq!(
        window.report().json["targets"]
            .as_array()
            .unwrap()
            .last()
            .unwrap(),
        "Imperial Rhino"
    );
    window.click("Remove 10 × Jakhals").click("Rank its units");
    assert_eq!(window.report().json["units"].as_array().unwrap().len(), 5);
    assert!(window.shows("to the whole army's value"));
    window
        .click("Armies")
        .click("Remove Angron")
        .click("Ledger");
    assert_eq!(window.report().json["units"].as_array().unwrap().len(), 4);
}

#[test]
fn a_list_says_what_has_no_stats_and_is_matched_anew_when_catalogues_open() {
    let mut window = Window::open();
    window.0.event(eframe::egui::Event::Paste(format!(
        "{}\nAngron (350 points)\n• 1x Gun",
        crate::samples::APP_LIST
    )));
    assert!(window.settle().shows("no stats for"));
    let catalogues = crate::support::repository().join("tests/samples");
    window
        .press(Modifiers::COMMAND, Key::L)
        .enter_path(&catalogues)
        .click("Against the enemy");
    assert!(window.shows("Left out, for lack of stats: Sky Whale and Angron."));
}

#[test]
fn the_list_marks_a_leader_that_has_no_stats() {
    let mut window = Window::open();
    window.0.event(eframe::egui::Event::Paste(
        crate::samples::APP_LIST.to_owned(),
    ));
    let marshal = window.settle().click("List").report().tables[0].rows[0].clone();
    assert_eq!(
        [marshal[0].shown(), marshal[4].shown()],
        ["Marshal", "no stats: in no catalogue"]
    );
}
