//! The window opens where it was left.

use crate::support::{COMMANDER, Folder};
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use wargauge_workbench::scenario::Kind;

fn start(folder: &Folder, file: Option<&str>) -> Window {
    Window::at_home(&folder.path(""), file)
}

#[test]
fn every_screen_has_its_document_and_its_view_again() {
    let folder = Folder::with("mine.toml", COMMANDER);
    let mut window = start(&folder, Some("mine.toml"));
    let spells = window.view("Assumptions").document();
    let attack = window
        .open_example("snipers-into-a-led-unit")
        .click("Funnel")
        .document();
    drop(window);

    let mut window = start(&folder, None);
    assert_eq!(window.document(), attack);
    assert_eq!(window.click("Spells").document(), spells);
    assert_eq!(window.0.state().file(), Some(&*folder.path("mine.toml")));
}

#[test]
fn a_file_that_is_gone_or_a_damaged_note_does_no_harm() {
    let folder = Folder::with("mine.toml", COMMANDER);
    drop(start(&folder, Some("mine.toml")));
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    let window = start(&folder, None);
    assert!(window.shows("A file was not opened again") && window.shows("mine.toml"));
    assert_eq!(window.0.state().file(), None);
    drop(window);
    folder.write("home/last-place.json", "{\"pages\": [{");
    assert_eq!(start(&folder, None).document(), Window::open().document());
}

#[test]
fn discarded_work_stays_discarded_and_a_given_file_comes_first() {
    let folder = Folder::with("mine.toml", COMMANDER);
    let mut window = start(&folder, None);
    let example = window.click("Dice").document();
    window
        .enter("Roll 1", "7d7")
        .press(Modifiers::COMMAND, Key::Q)
        .click("Discard");
    drop(window);
    assert_eq!(start(&folder, None).document(), example);
    assert_eq!(
        start(&folder, Some("mine.toml")).document().scenario.kind(),
        Kind::Morale
    );
}
