//! Work that goes from one screen to another.

use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

const QUESTION: &str = "Save your changes?";

const UNIT: &str = "models = [{ count = 5, toughness = 4, save = 3, wounds = 2 }], weapons = [{ count = 5, attacks = 2, skill = 3, strength = 4, ap = 0, damage = 1 }]";

fn armies(name: &str) -> String {
    format!(
        "version = 1\nkind = 'army'\nedition = 10\n\
         army = {{ active = ['Zeal'], units = [{{ number = 1, unit = {{ name = '{name}', points = 100, {UNIT} }} }}] }}\n\
         enemy = {{ units = [{{ number = 1, unit = {{ name = 'Mob', points = 100, {UNIT} }} }}] }}"
    )
}

fn open(window: &mut Window, folder: &Folder, name: &str) {
    window
        .press(Modifiers::COMMAND, Key::L)
        .enter_path(&folder.path(name));
}

#[test]
fn every_hand_over_takes_the_edition_and_lets_go_of_the_file() {
    for (button, screen) in [
        ("Plan a turn", "Turn"),
        ("Attack with it", "Attack"),
        ("Attack it", "Attack"),
        ("Rank its units", "Ledger"),
    ] {
        let folder = Folder::with("armies.toml", armies("Rifles"));
        let mut window = Window::at_home(&folder.path(""), Some("armies.toml"));
        window
            .click(screen)
            .press(Modifiers::COMMAND, Key::S)
            .enter_path(&folder.path("old.toml"));
        let old = window.document();
        window.click("Armies").click(button);
        assert!(
            !window.shows(QUESTION) && window.0.state().file().is_none(),
            "{button}"
        );
        let caption = window.report().caption.paragraph();
        assert!(caption.contains("10th edition"), "{button}: {caption}");

        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.document().scenario, old.scenario);
        assert_eq!(window.0.state().file(), Some(&*folder.path("old.toml")));
    }
}

#[test]
fn two_hand_overs_in_a_row_ask_nothing_and_a_unit_brings_its_armys_switches() {
    let folder = Folder::with("armies.toml", armies("Rifles"));
    let mut window = Window::at_home(&folder.path(""), Some("armies.toml"));
    window
        .click("Attack with it")
        .click("Armies")
        .click("Attack it");
    let Scenario::Attack(attack) = window.document().scenario else {
        panic!("this is no attack")
    };
    assert!(!window.shows(QUESTION));
    assert_eq!([&attack.attacker.name, &attack.target.name], ["Rifles"; 2]);
    assert_eq!(attack.attacker.active, ["Zeal"]);
}

#[test]
fn a_saved_ledger_does_not_follow_the_next_list() {
    let folder = Folder::with("armies.toml", armies("Rifles"));
    folder.write("other.toml", armies("Pikes"));
    let mut window = Window::at_home(&folder.path(""), Some("armies.toml"));
    window
        .click("Rank its units")
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("ledger.toml"));
    open(&mut window, &folder, "other.toml");
    let saved = Document::open(&folder.path("ledger.toml")).unwrap();
    assert_eq!(window.click("Ledger").document(), saved);
}
