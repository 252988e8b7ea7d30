//! The settings outlast other windows, commands and damage.

use crate::app::common::settings::{change, rule, set_aside, stored};
use crate::support::{COMMANDER, Folder};
use crate::window::Window;
use eframe::egui::{Key, Modifiers};

#[test]
fn a_window_tells_of_damage_that_comes_while_it_is_open_and_keeps_what_it_knew() {
    let folder = Folder::with("it.toml", COMMANDER);
    let home = &folder.path("home");
    change(home, |own| own.corrections.remember(rule("Mine")));
    let mut window = Window::at_home(&folder.path(""), None);
    folder.write("home/settings.json", "oops");
    window
        .press(Modifiers::COMMAND, Key::L)
        .enter_path(&folder.path("it.toml"));
    assert!(window.shows("Your settings were damaged"));
    assert!(stored(home).corrections.has(&rule("Mine")));
    assert_eq!(set_aside(home), ["oops"]);
}
