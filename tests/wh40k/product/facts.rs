//! The Attack screen's distance, its folded switches, its advice, swapping sides and pins.

use crate::support::Folder;
use crate::wh40k::common::duel::{better_aim, duel, gun, rule};
use crate::window::Window;
use serde_json::{Value, json};

fn opened(scenario: &Value) -> (Window, Folder) {
    let folder = Folder::with("it.json", scenario.to_string());
    (Window::at_home(&folder.path(""), Some("it.json")), folder)
}

fn wounds(window: &Window) -> f64 {
    (window.number("/wounds_lost/mean") * 1e6).round() / 1e6
}

fn point_blank() -> Value {
    let close = rule(
        "Point Blank",
        &[better_aim(json!({ "needs": ["within 9"] }))],
    );
    duel("shooting", json!({ "attacker": { "rules": [close] } }))
}

#[test]
fn the_distance_decides_a_rule_and_the_form_says_how() {
    let (mut window, _folder) = opened(&point_blank());
    assert!(window.shows("If the enemy is within 9\".") && window.shows("Half range"));
    assert_eq!(wounds(window.click("Point Blank")), 12.0);

    // The tick is not the player's word against a distance that is known.
    assert_eq!(wounds(window.click("Set")), 9.0);
    assert!(
        window.shows("The farthest that its main guns all reach.") && !window.shows("Half range")
    );
    assert!(window.shows("Only if the enemy is within 9\"."));
    window.click("Point Blank");
    assert!(window.shows("Ruled out here: 1") && !window.shows("Only if"));

    assert_eq!(wounds(window.enter("Distance", "9")), 12.0);
    assert!(
        window
            .enter("Distance", "30\"")
            .shows("Nothing is in range")
    );
    assert_eq!(wounds(window.click("Back to 24\"")), 9.0);
    assert_eq!(
        wounds(window.click("Ruled out here: 1").click("Point Blank")),
        12.0
    );
}

#[test]
fn advice_is_taken_with_one_click() {
    let (mut window, _folder) = opened(&point_blank());
    assert!(
        window
            .click("What helps most?")
            .shows("if the enemy is within 9\"")
    );
    assert_eq!(wounds(window.click("Use Point Blank").click("Slain")), 12.0);
}

#[test]
fn a_pin_stays_while_the_sides_are_swapped() {
    let mut cannon = gun("Cannon", 24);
    cannon["damage"] = 2.into();
    let units = json!({ "attacker": { "name": "Guard" }, "target": { "name": "Tank", "weapons": [cannon] } });
    let (mut window, _folder) = opened(&duel("shooting", units));
    assert_eq!(wounds(window.click("Pin").click("Swap sides")), 18.0);
    assert!((window.number("/pinned/0/wounds_lost/mean") - 9.0).abs() < 1e-9);
    assert!(window.shows("Pin 1: Guard, against Tank"));
    assert_eq!(wounds(window.click("Pin 1").click("Go back to it")), 9.0);
    assert!(!window.click("Remove all pins").shows("Pin 1"));
}

#[test]
fn the_working_names_what_changed_a_figure() {
    let (mut window, _folder) = opened(&point_blank());
    assert!(window.shows("1 × Rifle, 36, 4+") && !window.shows("Changed by"));
    assert!(
        window
            .click("Point Blank")
            .shows("3+: Changed by Point Blank.")
    );
}
