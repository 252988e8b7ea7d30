//! What all screens share: files, undo, export and themes.

use crate::support::{COMMANDER, Folder};
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers, OutputCommand, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use wargauge::app::Options;
use wargauge::screen_keys;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Kind, examples};

fn opened(folder: &Folder, name: &str) -> Window {
    Window::with(Options {
        file: Some(folder.path(name)),
        ..Options::default()
    })
}

#[test]
fn every_view_of_every_screen_draws_at_any_size() {
    let mut window = Window::open();
    for key in screen_keys() {
        draw_every_view(window.press(Modifiers::COMMAND, key));
    }
    draw_every_view(&mut Window::on_example("fire-soul-or-terror"));
}

fn draw_every_view(window: &mut Window) {
    for view in window.document().scenario.views() {
        for size in [[1024.0, 640.0], [512.0, 320.0], [1440.0, 900.0]] {
            window.0.set_size(size.into());
            window.settle().view(view.title());
            assert!(
                window.document().view == view && window.shows(&window.report().verdict),
                "{view:?}"
            );
        }
    }
}

#[test]
fn undo_and_redo_step_through_edits() {
    let mut window = Window::open();
    let start = window.document().scenario;
    let edited = window.slide("Morale", 9.0).document().scenario;
    assert_ne!(start, edited);
    assert_eq!(
        window.press(Modifiers::COMMAND, Key::Z).document().scenario,
        start
    );
    assert_eq!(
        window
            .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            .document()
            .scenario,
        edited
    );
    window
        .click("Examples")
        .click("Blood Rain alone makes commanders run")
        .click("Discard");
    assert_eq!(
        window.press(Modifiers::COMMAND, Key::Z).document().scenario,
        edited
    );
}

#[test]
fn a_saved_file_reopens_and_gives_the_command_line_the_same_result() {
    let (folder, mut window) = (Folder::new(), Window::open());
    window
        .click("Squad")
        .click("Pin")
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("mine"));
    assert!(window.shows("Saved"));
    assert_eq!(opened(&folder, "mine.toml").document(), window.document());
    assert_eq!(folder.json(&["run", "mine.toml"]), window.report().json);
}

#[test]
fn plots_and_numbers_export() {
    let (folder, mut window) = (Folder::new(), Window::open());
    window
        .press(Modifiers::COMMAND, Key::E)
        .enter_path(&folder.path("plot.svg"));
    window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E)
        .enter_path(&folder.path("numbers"));
    assert!(folder.read("plot.svg").contains("stroke-dasharray"));
    assert_eq!(folder.read("numbers.csv"), window.report().to_csv());
}

#[test]
fn a_bad_file_is_explained_and_the_work_stays() {
    let (folder, mut window) = (
        Folder::with("bad.toml", COMMANDER.replace("morale =", "moral =")),
        Window::open(),
    );
    let before = window.slide("Morale", 9.0).document();
    window
        .press(Modifiers::COMMAND, Key::O)
        .enter_path(&folder.path("bad.toml"));
    assert!(window.shows("did you mean \"morale\""));
    assert_eq!(window.click("Cancel").document(), before);
}

#[test]
fn a_figure_out_of_range_is_shown_as_an_error_and_not_changed() {
    let folder = Folder::with("odd.toml", COMMANDER.replace("14", "140"));
    let window = opened(&folder, "odd.toml");
    assert!(window.shows("Morale: must be from 0 to 99, not 140"));
    assert_eq!(
        window.document(),
        Document::open(&folder.path("odd.toml")).unwrap()
    );
}

#[test]
fn opening_over_unsaved_work_and_quitting_ask_first() {
    let (folder, mut window) = (Folder::with("it.toml", COMMANDER), Window::open());
    window
        .slide("Morale", 9.0)
        .press(Modifiers::COMMAND, Key::Q);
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
    let options = Options {
        home: Some(folder.path("")),
        ..Options::default()
    };
    assert!(Window::with(options.clone()).shows("Your settings were damaged"));
    for (theme, is_dark) in [("Light", false), ("Dark", true)] {
        Window::with(options.clone()).pick("View", theme);
        assert_eq!(
            Window::with(options.clone())
                .0
                .ctx
                .global_style()
                .visuals
                .dark_mode,
            is_dark
        );
    }
}

#[test]
fn every_control_has_a_name_and_is_reached_by_tab() {
    let mut window = Window::open();
    window.0.set_size([1440.0, 900.0].into());
    let roles = [
        Role::Button,
        Role::CheckBox,
        Role::ComboBox,
        Role::Slider,
        Role::SpinButton,
        Role::TextInput,
    ];
    for key in screen_keys() {
        window.press(Modifiers::COMMAND, key);
        let controls = roles
            .into_iter()
            .flat_map(|role| window.0.query_all_by_role(role))
            .map(|node| node.accesskit_node());
        let mut unreached = std::collections::HashMap::new();
        for control in controls.filter(|control| !control.is_disabled()) {
            let name = control.label().unwrap_or_default();
            assert!(
                name.chars().any(char::is_alphanumeric),
                "{key:?}: {:?} at {:?}",
                control.role(),
                control.bounding_box()
            );
            unreached.insert(control.id(), name);
        }
        for _ in 0..unreached.len() + 60 {
            window.0.key_press(Key::Tab);
            window.0.step();
            for focused in window.0.query_all_by(|node| node.is_focused()) {
                unreached.remove(&focused.accesskit_node().id());
            }
        }
        assert!(unreached.is_empty(), "{key:?}: {:?}", unreached.values());
    }
}

#[test]
fn recent_files_are_remembered() {
    let folder = Folder::with("it.toml", COMMANDER);
    Window::at_home(&folder.path(""), Some("it.toml"));
    let mut window = Window::at_home(&folder.path(""), None);
    window
        .click("File")
        .click("Open recent")
        .click(folder.path("it.toml").to_str().unwrap());
    assert_eq!(window.document(), Document::parse(COMMANDER).unwrap());
}

#[test]
fn the_gallery_opens_an_example_on_its_screen_and_help_follows_the_screen() {
    let (mut window, example) = (Window::open(), examples::named("charge-rolls").unwrap());
    assert_eq!(
        window
            .press(Modifiers::COMMAND, Key::G)
            .click(&example.document.title)
            .document(),
        example.document
    );
    assert!(
        window
            .press(Modifiers::NONE, Key::F1)
            .shows("explodes on a 6")
            && window.shows("Ctrl+Shift+Z")
    );
    assert!(
        !window
            .press(Modifiers::NONE, Key::Escape)
            .shows("Ctrl+Shift+Z")
    );
}

#[test]
fn views_turn_by_keyboard() {
    let (mut window, views) = (Window::open(), Kind::Morale.views());
    assert_eq!(
        window
            .press(Modifiers::COMMAND, Key::PageUp)
            .document()
            .view,
        views[views.len() - 1]
    );
    assert_eq!(
        window
            .press(Modifiers::COMMAND, Key::PageDown)
            .document()
            .view,
        views[0]
    );
}

fn copied(window: &mut Window, modifiers: Modifiers) -> OutputCommand {
    window.0.input_mut().events.push(Event::Key {
        key: Key::P,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    let next_frame = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.0.step();
        window.0.output().platform_output.commands.first().cloned()
    };
    (0..6000).find_map(next_frame).expect("nothing was copied")
}

#[test]
fn a_copied_scenario_pastes_into_another_window_and_a_copied_plot_is_a_picture() {
    let mut window = Window::open();
    let OutputCommand::CopyImage(image) = copied(&mut window, Modifiers::COMMAND) else {
        panic!("no picture")
    };
    assert!(image.width() == 1800 && image.as_raw().contains(&0));
    window
        .click("Battle")
        .pick("Examples", "Veterans against a shaky host");
    let OutputCommand::CopyText(text) = copied(&mut window, Modifiers::COMMAND | Modifiers::SHIFT)
    else {
        panic!("no text")
    };
    let mut other = Window::open();
    other.0.event(Event::Paste(text.replace('\n', "\r\n")));
    assert_eq!(other.settle().document(), window.document());
}
