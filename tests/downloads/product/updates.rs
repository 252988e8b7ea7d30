//! A saved army against data that has changed.

use crate::downloads::common::updates::LIST;
use crate::downloads::product::fetching::window;
use crate::downloads::product::host::Host;
use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::wh40k::units::Army;

fn army_in(window: &Window) -> Army {
    match window.document().scenario {
        Scenario::Army(scenario) => scenario.army,
        _ => panic!("another screen is in view"),
    }
}

#[test]
fn a_saved_army_shows_what_would_change_and_waits_to_be_asked() {
    let (folder, host) = (Folder::new(), Host::start());
    let mut window = window(&folder, &host);
    window
        .click("Armies")
        .click("Download 11th edition")
        .paste(LIST);
    window
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("mine.toml"));
    assert!(!window.shows("Differs from your data"));
    let saved = army_in(&window);

    host.change("\"value\": 80", "\"value\": 95");
    window
        .click("Update 11th edition")
        .click("Differs from your data: 1");
    assert!(window.shows("80 to 95 points") && window.shows("from 150 to 165 points"));
    assert_eq!(army_in(&window), saved);
    window.click("Update the list");
    assert_eq!(army_in(&window).points(), 165);
    assert!(!window.shows("Differs from your data"));
    assert_eq!(army_in(window.press(Modifiers::COMMAND, Key::Z)), saved);
}
