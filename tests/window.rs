//! What all screens share: files, undo, export and themes.

use crate::support::{COMMANDER, Folder, Window};
use eframe::egui::{Key, Modifiers};
use wargauge::app::Options;
use wargauge_workbench::document::Document;
use wargauge_workbench::scenario::Kind;

fn opened(folder: &Folder, name: &str) -> Window {
    Window::with(Options { file: Some(folder.path(name)), ..Options::default() })
}

#[test]
fn every_view_of_every_screen_draws_at_any_size() {
    let mut window = Window::open();
    for (kind, key) in
        Kind::ALL.iter().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8])
    {
        window.press(Modifiers::COMMAND, key);
        for view in kind.views() {
            for size in [[1024.0, 640.0], [512.0, 320.0], [1440.0, 900.0]] {
                window.0.set_size(size.into());
                window.settle().click(view.title);
                assert!(window.document().view == *view && window.shows(&window.report().verdict), "{view:?}");
            }
        }
    }
}

#[test]
fn undo_and_redo_step_through_edits() {
    let mut window = Window::open();
    let start = window.document().scenario;
    let edited = window.slide("Morale", 9.0).document().scenario;
    assert_ne!(start, edited);
    assert_eq!(window.press(Modifiers::COMMAND, Key::Z).document().scenario, start);
    assert_eq!(window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).document().scenario, edited);
    window.pick("Examples", "Blood Rain alone makes commanders run");
    assert_eq!(window.press(Modifiers::COMMAND, Key::Z).document().scenario, edited);
}

#[test]
fn a_saved_file_reopens_and_gives_the_command_line_the_same_result() {
    let (folder, mut window) = (Folder::new(), Window::open());
    window.click("Squad").click("Pin").press(Modifiers::COMMAND, Key::S).enter_path(&folder.path("mine"));
    assert!(window.shows("Saved"));
    assert_eq!(opened(&folder, "mine.toml").document(), window.document());
    assert_eq!(folder.json(&["run", "mine.toml"]), window.report().json);
}

#[test]
fn plots_and_numbers_export() {
    let (folder, mut window) = (Folder::new(), Window::open());
    window.press(Modifiers::COMMAND, Key::E).enter_path(&folder.path("plot.svg"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E).enter_path(&folder.path("numbers"));
    assert!(folder.read("plot.svg").contains("stroke-dasharray"));
    assert_eq!(folder.read("numbers.csv"), window.report().to_csv());
}

#[test]
fn a_bad_file_is_explained_and_the_work_stays() {
    let (folder, mut window) = (Folder::with("bad.toml", COMMANDER.replace("morale =", "moral =")), Window::open());
    let before = window.slide("Morale", 9.0).document();
    window.press(Modifiers::COMMAND, Key::O).enter_path(&folder.path("bad.toml"));
    assert!(window.shows("did you mean \"morale\""));
    assert_eq!(window.click("Cancel").document(), before);
}

#[test]
fn a_figure_out_of_range_is_shown_as_an_error_and_not_changed() {
    let folder = Folder::with("odd.toml", COMMANDER.replace("14", "140"));
    let window = opened(&folder, "odd.toml");
    assert!(window.shows("must be from 0 to 99, not 140"));
    assert_eq!(window.document(), Document::open(&folder.path("odd.toml")).unwrap());
}

#[test]
fn opening_over_unsaved_work_and_quitting_ask_first() {
    let (folder, mut window) = (Folder::with("it.toml", COMMANDER), Window::open());
    window.slide("Morale", 9.0).press(Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save your changes?"));
    let mine = window.click("Cancel").document();
    window
        .press(Modifiers::COMMAND, Key::O)
        .enter_path(&folder.path("it.toml"))
        .click("Save changes")
        .enter_path(&folder.path("mine.json"));
    assert_eq!(Document::open(&folder.path("mine.json")).unwrap(), mine);
    assert_eq!(window.document(), Document::parse(COMMANDER).unwrap());
}

#[test]
fn the_theme_is_remembered_and_damaged_settings_are_not_fatal() {
    let folder = Folder::with("settings.json", "{ not json");
    let options = Options { home: Some(folder.path("")), ..Options::default() };
    for (theme, is_dark) in [("Light", false), ("Dark", true)] {
        Window::with(options.clone()).pick("View", theme);
        assert_eq!(Window::with(options.clone()).0.ctx.global_style().visuals.dark_mode, is_dark);
    }
}
