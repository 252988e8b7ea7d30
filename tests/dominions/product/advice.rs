//! Scripting mages in the window, and taking or comparing what it advises.

use super::battle_window::{opened, scenario};
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

/// Two mages behind a few men, against a few more.
fn two_mages(keys: &str) -> Window {
    opened(&format!(
        r#"
        version = 2
        kind = "dominions"
        rules = "dom6"
        fight = true
        trials = 16
        {keys}
        [caster]
        commanders = [
          {{ name = "Ember", paths = {{ fire = 2 }}, holds = true }},
          {{ name = "Gale", paths = {{ air = 2 }}, holds = true }},
        ]
        squads = [{{ units = [{{ id = 686, count = 6 }}] }}]
        [army]
        commanders = [{{ id = 683 }}]
        squads = [{{ units = [{{ id = 686, count = 8 }}] }}]
        "#
    ))
}

fn first_row(window: &Window) -> String {
    window.report().tables[0].rows[0][0].shown()
}

#[test]
fn a_row_of_the_chosen_mages_ranking_is_applied_and_undone() {
    let mut window = two_mages("view = \"best\"");
    assert!(window.report().verdict.contains("Ember"));
    // His card in the form has the same name as his entry in the list.
    let entries = window.click("Mage").0.query_all_by_label("Gale");
    entries.last().unwrap().click_accesskit();
    let before = window
        .settle()
        .press(Modifiers::NONE, Key::Escape)
        .document();
    assert!(window.report().verdict.contains("Gale"));
    let spell = first_row(&window);
    let own = scenario(window.click("Apply")).caster.unwrap().commanders;
    assert!(own[0].script.is_empty() && !own[1].holds);
    assert_eq!(own[1].script.join(", "), spell);
    assert_eq!(window.press(Modifiers::COMMAND, Key::Z).document(), before);
}

#[test]
fn a_row_is_compared_with_the_army_as_it_is() {
    let mut window = two_mages("view = \"best\"");
    let spell = first_row(&window);
    let compared = scenario(window.click("Compare"));
    assert_eq!(compared.set_names(), ["Nothing added", &spell]);
    assert!(compared.caster.unwrap().commanders[0].script.is_empty());
    assert!(window.shows("% to win"));
}

#[test]
fn a_spell_past_his_paths_is_an_error_on_that_spell_until_he_can_cast_it() {
    let mut window = two_mages("");
    window.click("Ember").click("Script a spell");
    assert!(window.shows("Only after a boost") && !window.shows("Thunder Strike"));
    window
        .0
        .event(eframe::egui::Event::Text("thunder strike".to_owned()));
    assert!(window.settle().shows("He cannot cast") && !window.shows("Nothing matches"));
    assert!(window.shows("It needs Air 3, and he has 0"));

    window.press(Modifiers::NONE, Key::Enter);
    let error = "Ember cannot cast Thunder Strike: it needs Air 3, and he has 0";
    let is_shown = |window: &Window| window.0.query_by_label(error).is_some();
    assert!(is_shown(&window) && window.shows("% to win"));
    assert!(
        is_shown(window.click("Ember")),
        "also while his card is folded"
    );
    window
        .click("Ember")
        .click("Paths: F2")
        .enter("Air level", "3");
    assert!(!window.shows("cannot cast"));
    assert!(
        scenario(window.click("Casts nothing"))
            .caster
            .unwrap()
            .commanders[0]
            .holds
    );
}

#[test]
fn a_set_gets_a_blessing_and_items_of_its_own() {
    let mut window = two_mages("");
    window
        .click("Spells and mages to compare")
        .pick("Add a change", "Another blessing")
        .click("Add an effect")
        .enter("Search effects", "attack skill")
        .pick("Add a change", "Other items or script for Gale")
        .click("Give an item")
        .enter("Search items", "frost brand");
    let edited = scenario(&window);
    assert_eq!(edited.sets[1].blessing.as_ref().unwrap().len(), 1);
    assert_eq!(edited.set_names()[2], "Frost Brand");
    let own = edited.caster.unwrap();
    assert!(own.blessing.is_empty() && own.commanders[1].items.is_empty());
    assert!(window.shows("% to win"));
}
