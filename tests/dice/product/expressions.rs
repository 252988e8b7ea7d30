//! The Dice screen and command.

use crate::support::Folder;
use crate::window::Window;
use serde_json::json;

#[test]
fn the_command_prints_odds_and_points_at_a_fault() {
    let folder = Folder::new();
    assert_eq!(
        folder.json(&["dice", "-d2"])["distribution"],
        json!([[-2, 0.5], [-1, 0.5]])
    );
    assert!(
        folder
            .run(&["dice", "2d6 >= 9"])
            .output
            .starts_with("2d6 >= 9 succeeds 27.8% of the time.")
    );
    let run = folder.run(&["dice", "2d6 + d1!"]);
    assert_eq!(run.code, Some(2));
    assert!(
        run.errors
            .ends_with("would explode for ever\n  2d6 + d1!\n        ^\n"),
        "{}",
        run.errors
    );
}

#[test]
fn a_roll_is_said_in_words_with_a_hint_where_tools_differ() {
    let folder = Folder::new();
    let result = folder.json(&["dice", "10d6!cs5"]);
    assert!(
        result["words"]
            .as_str()
            .unwrap()
            .starts_with("10 dice of 6")
    );
    assert!(result["warnings"][0].as_str().unwrap().contains("10d6xcs5"));
    let run = folder.run(&["dice", "10d6xcs5"]);
    assert!(run.output.starts_with("10d6xcs5 averages 4,"));
    assert!(run.output.contains("each 6 adds another die"));
    assert_eq!(run.errors, "");
}

#[test]
fn expressions_overlay_as_they_are_typed() {
    let mut window = Window::open();
    window
        .click("Dice")
        .enter("Roll 1", "3d6")
        .click("Add a roll")
        .click("Remove Roll 2");
    assert!((window.number("/mean") - 10.5).abs() < 1e-12);
    assert_eq!(window.report().charts[0].series().len(), 3);
    assert!(
        window
            .enter("Roll 1", "3d")
            .shows("expected the number of sides")
    );
    assert!(
        window
            .click("Examples")
            .click("The DRN table of Dominions")
            .click("Discard")
            .shows("drn - drn, 0.000")
    );
}
