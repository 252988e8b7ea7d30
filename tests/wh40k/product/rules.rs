//! Rules, detachments and enhancements in the window.

use crate::samples::DATACARDS;
use crate::support::Folder;
use crate::wh40k::common::ledger::unit;
use crate::wh40k::product::datacards::LIST;
use crate::window::Window;
use eframe::egui::Event;

/// The sample army, pasted, with its squad as the attacker of some Toughness 4 models with a 3+ save.
fn attacking(folder: &Folder) -> Window {
    let mut window = with_list(folder);
    window
        .click("Attack")
        .pick("Pick target", "Power armour 170 pts")
        .pick("Pick attacker", "Wick Squad + Chandler 120 pts");
    window
}

fn with_list(folder: &Folder) -> Window {
    folder.write("cards/it.json", DATACARDS);
    let mut window = Window::at_home(&folder.path(""), Some("cards"));
    window.0.event(Event::Paste(LIST.to_owned()));
    window.settle();
    window
}

/// Twelve blows that hit on 3s and six on 2s, which wound on 4s.
const USUAL: f64 = (8.0 + 5.0) / 6.0;

#[track_caller]
fn assert_wounds(window: &Window, expected: f64) {
    let mean = window.number("/wounds_lost/mean");
    assert!((mean - expected).abs() < 1e-6, "{mean}, not {expected}");
}

#[test]
fn a_picked_unit_has_its_rules_and_its_switches_stay_with_it() {
    let mut window = attacking(&Folder::new());
    assert_wounds(&window, USUAL);
    assert!(
        window.shows("Guiding Light")
            && window.shows("Hot Wax: not understood")
            && window.shows("2 CP")
    );
    assert!(window.report().warnings.join(" ").contains("Hot Wax"));

    assert_wounds(window.click("Steady Hands"), USUAL * 4.0 / 3.0);
    window.click("Trimmed Wicks");
    assert_wounds(&window, USUAL);
    window.click("Long Shift");
    assert_wounds(
        window.pick("Pick attacker", "Wick Squad + Chandler 120 pts"),
        USUAL,
    );
}

#[test]
fn a_datasheet_is_given_a_leader_and_a_detachment() {
    let mut window = attacking(&Folder::new());
    window.click("Pick attacker").click("Battleline");
    assert_wounds(window.click("Wick Squad 60 pts"), 6.0 / 9.0);
    window
        .click("Add to the attacker")
        .click("A leader")
        .click("Chandler, 45 pts");
    assert_wounds(&window, (8.0 + 20.0 / 6.0) / 9.0);
    window
        .click("Add to the attacker")
        .click("A detachment")
        .click("Night Watch");
    assert_wounds(&window, (8.0 + 20.0 / 6.0) / 6.0);
    assert_wounds(window.click("Remove Chandler"), 1.0);
}

#[test]
fn a_correction_is_remembered_for_that_rule() {
    let folder = Folder::new();
    let mut window = attacking(&folder);
    window.click("Change Hot Wax").click("Correct its reading…");
    window.enter(
        "Say what it does in other words",
        "This model's attacks have +6 A.",
    );
    let corrected = USUAL + 5.0 / 6.0;
    assert_wounds(window.click("Keep this reading"), corrected);
    assert!(!window.report().warnings.join(" ").contains("Hot Wax"));

    let settings = folder.read("home/settings.json");
    let fresh = Folder::with("home/settings.json", settings);
    assert_wounds(&attacking(&fresh), corrected);
}

#[test]
fn the_ledger_ranks_a_catalogue_with_the_players_corrections() {
    let melee_of_chandler = |window: &mut Window| {
        window
            .click("Ledger")
            .click("Catalogues")
            .pick("Faction", "Lamplighters");
        let result = &window.click("As played").report().json;
        unit(result, "Chandler")["melee"].as_f64().unwrap()
    };
    let as_read = melee_of_chandler(&mut with_list(&Folder::new()));
    let folder = Folder::new();
    let mut window = attacking(&folder);
    window.click("Change Hot Wax").click("Correct its reading…");
    window.enter(
        "Say what it does in other words",
        "This model's attacks have +6 A.",
    );
    assert!(melee_of_chandler(window.click("Keep this reading")) > 1.5 * as_read);
    assert!(window.shows("Read as you corrected: Hot Wax."));
}

#[test]
fn a_pasted_rule_is_read_as_it_is_typed_and_given_to_a_unit() {
    let mut window = attacking(&Folder::new());
    window
        .click("Add to the target")
        .click("A rule, from its wording…");
    assert!(
        window
            .enter("Wording", "Fog: Attacks swap their hit rolls.")
            .shows("Fog: not understood")
    );
    assert!(
        window
            .enter(
                "Wording",
                "Fog: Melee attacks that target this unit have -1 to wound rolls."
            )
            .shows("Fog: applied")
    );
    assert_wounds(window.click("Give to the target"), USUAL * 2.0 / 3.0);
}

#[test]
fn the_warlord_and_enhancements_are_chosen_priced_and_checked() {
    let mut window = with_list(&Folder::new());
    let said = |window: &Window| window.report().warnings.join(" ");
    assert_eq!(said(&window), "");
    assert!(
        window.shows("While this model is leading a unit") && window.shows("Chandler, 60 points")
    );
    assert!(
        window
            .pick("Enhancement", "None")
            .shows("Chandler, 45 points")
    );
    assert!(
        window
            .pick("Enhancement", "Brass Ladder, 15 pts")
            .shows("Chandler, 60 points")
    );
    assert!(said(window.click("Warlord")).contains("The army has no Warlord."));
}
