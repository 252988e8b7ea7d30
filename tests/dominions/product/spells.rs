//! The Spells screen as it grows from one commander to mages against an army.

use crate::support::{COMMANDER, Folder, repository};
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use wargauge::app::Options;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn labels(window: &Window) -> Vec<String> {
    window.report().charts[0]
        .series()
        .iter()
        .map(|series| series.name.clone())
        .collect()
}

#[test]
fn it_opens_on_the_three_spell_sets_and_follows_the_slider() {
    let mut window = Window::open();
    assert_eq!(
        labels(&window),
        ["Wailing Winds", "Blood Rain", "Wailing Winds + Blood Rain"]
    );
    assert!(window.shows("so losses to Wailing Winds + Blood Rain by round 10 could be from"));
    assert!(!window.shows("Study") && !window.shows("Manual"));
    window.click("Advanced").click("Study");
    assert!(window.shows("Wailing Winds + Blood Rain routs them soonest"));
    assert!(
        window
            .report()
            .headline
            .starts_with("Half have run by round")
    );
    assert!((window.number("/curves/1/routed/10") - 0.7781546439).abs() < 1e-9);
    window.slide("Morale", 22.0);
    assert!((window.number("/curves/1/routed/10") - 0.1639016382).abs() < 1e-9);
}

#[test]
fn a_squad_is_sampled_to_the_stated_precision() {
    let mut window = Window::open();
    window.click("Advanced").click("Study").click("Squad");
    assert!(window.shows("Sampled:"));
    let errors = &window.report().charts[0].series()[2].errors;
    assert!(
        errors.len() == 101
            && errors
                .iter()
                .all(|error| (1e-9..=0.002).contains(&(1.96 * error)))
    );
    assert!((window.number("/curves/2/routed/10") - 0.685).abs() < 0.006);
}

#[test]
fn a_pinned_curve_outlives_edits_until_it_is_unpinned() {
    let mut window = Window::open();
    window.click("Advanced").click("Study");
    let pinned = window.number("/curves/0/routed/5");
    window.click("Pin").slide("Morale", 20.0);
    assert_eq!(
        labels(&window)[3],
        "Pinned: Wailing Winds, commander, morale 14, Dominions 6"
    );
    assert_eq!(window.number("/curves/3/routed/5"), pinned);
    assert_eq!(labels(window.click("Unpin")).len(), 3);
}

#[test]
fn every_comparison_draws_its_curves() {
    let mut window = Window::open();
    for (by, count, last) in [
        ("Squad size", 5, "Squad of 100"),
        ("Units per square", 4, "5 per square"),
        ("Game", 2, "Dominions 5"),
        ("Morale", 10, "Morale 28"),
    ] {
        window.click("Compare by");
        egui_kittest::kittest::Queryable::get_by_role_and_label(
            &window.0,
            eframe::egui::Role::Button,
            by,
        )
        .click();
        let labels = labels(window.settle());
        assert_eq!((labels.len(), labels[count - 1].as_str()), (count, last));
    }
    assert_eq!(
        labels(window.enter("Values", "9, 11")),
        ["Morale 9", "Morale 11"]
    );
}

const GROW: &str = "Any spell, real mages or a whole army";

fn opened(path: std::path::PathBuf) -> Window {
    Window::with(Options {
        file: Some(path),
        ..Options::default()
    })
}

fn grown(window: &Window) -> DominionsScenario {
    let Scenario::Dominions(scenario) = window.document().scenario else {
        panic!("the screen is another")
    };
    assert!(scenario.simple.is_none(), "the form has not grown");
    *scenario
}

#[test]
fn the_form_grows_in_place_with_the_same_figures_and_undo_comes_back() {
    let mut window = Window::open();
    let simple = window.slide("Morale", 17.0).document();
    let before = window.number("/curves/2/routed/5");
    window.click(GROW);
    assert_eq!(grown(&window).army.commanders[0].troop.morale, 17);
    assert!((window.number("/curves/2/routed/5") - before).abs() < 0.01);
    assert_eq!(window.press(Modifiers::COMMAND, Key::Z).document(), simple);
}

#[test]
fn files_of_both_kinds_open_on_it_with_the_figures_of_the_command_line() {
    for name in ["v1-morale.toml", "v1-dominions.toml"] {
        let path = repository().join("fixtures/saved").join(name);
        let mut window = opened(path.clone());
        window.press(Modifiers::COMMAND, Key::Num1);
        assert_eq!(window.document(), Document::open(&path).unwrap());
        assert_eq!(
            window.report().json,
            Folder::new().json(&["run", path.to_str().unwrap()])
        );
    }
}

#[test]
fn one_control_picks_the_rules_and_one_click_shows_which_matter() {
    let folder = Folder::with("it.toml", COMMANDER);
    let mut window = opened(folder.path("it.toml"));
    assert!(window.shows("could be from none to"));
    window.click("Advanced");
    assert_eq!(window.click("Manual").number("/curves/0/routed/10"), 0.0);
    window.view("Assumptions");
    assert!(window.shows("78% by the community study, none by the manual"));
    assert!(window.shows("\"Frighten forces no check\" matters most"));
}

#[test]
fn a_built_in_spell_is_added_with_a_mage_who_can_cast_it() {
    let mut window = Window::open();
    window
        .click("Squad")
        .click(GROW)
        .click("Add a spell")
        .enter("Search spells", "thunder");
    assert_eq!(window.report().json["curves"][3]["label"], "Thunder Strike");
    assert!(
        window.number("/curves/3/dead/10") > 0.1 && window.shows("1. Thunder Strike, repeated")
    );
}

#[test]
fn a_mage_and_a_nation_are_picked_and_his_best_spell_is_saved_to_stand_alone() {
    let mut window = opened(repository().join("tests/samples/dominions/gamedata/BaseU.csv"));
    window
        .click("Enemy")
        .click("Start from a nation's troops")
        .enter("Search nations", "fenmark");
    assert_eq!(
        grown(&window).army.squads[0].units[0].average_protection(),
        14
    );
    window
        .click("Casting")
        .click("Add a mage")
        .enter("Search units", "lamp witch");
    assert!(window.shows("Best for Lamp Witch (F3)"));
    let best = window.report().json["best"].clone();
    // She has no script yet, so the views of one set are about another.
    assert!(!window.view("Overview").shows("nothing is cast"));
    window.click("Best spell").click("Cast");
    assert_eq!(window.report().json["curves"][0]["label"], best);

    let mut scenario = grown(&window);
    scenario.tables.clear();
    let alone = Document::new(Scenario::Dominions(Box::new(scenario)));
    assert_eq!(
        alone.run(&Default::default()).unwrap().json,
        window.report().json
    );
}
