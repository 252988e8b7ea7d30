//! Nothing is lost, whatever happens to the window or the disk.

use crate::samples::APP_LIST;
use crate::support::{COMMANDER, Folder};
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers, Role, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use wargauge::screen_keys;
use wargauge_workbench::files;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn save(window: &mut Window) -> &mut Window {
    window.press(Modifiers::COMMAND, Key::S)
}

fn kept_files(folder: &Folder) -> Vec<PathBuf> {
    files::find_files(&folder.path("home/unsaved"), &["json"]).unwrap()
}

#[test]
fn unsaved_work_on_every_screen_comes_back() {
    let folder = Folder::with("it.toml", COMMANDER);
    let mut window = Window::at_home(&folder.path(""), Some("it.toml"));
    let edit = |key| {
        let before = window.press(Modifiers::COMMAND, key).document();
        if let Some(field) = window
            .0
            .query_all_by_role(Role::TextInput)
            .next()
            .filter(|_| key != Key::Num1)
        {
            field.focus();
            field.type_text("1");
        } else {
            window
                .0
                .query_all_by_role(Role::Slider)
                .chain(window.0.query_all_by_role(Role::SpinButton))
                .next()
                .unwrap()
                .set_value_accesskit(3.0);
        }
        assert_ne!(window.settle().document(), before, "{key:?}");
        window.document()
    };
    let edited: Vec<_> = screen_keys().into_iter().map(edit).collect();
    drop(window);

    let mut window = Window::at_home(&folder.path(""), None);
    assert!(window.shows("Brought back your unsaved work on Spells, Attack,"));
    let show = |key| window.press(Modifiers::COMMAND, key).document();
    let brought_back: Vec<_> = screen_keys().into_iter().map(show).collect();
    assert_eq!(brought_back, edited);
    save(window.press(Modifiers::COMMAND, Key::Num1));
    assert_eq!(Document::open(&folder.path("it.toml")).unwrap(), edited[0]);
}

#[test]
fn discarded_work_and_another_window_s_work_do_not_come_back() {
    let folder = Folder::new();
    let open = || Window::at_home(&folder.path(""), None);
    let mut first = open();
    let start = first.document();
    first.slide("Morale", 9.0);
    while kept_files(&folder).is_empty() {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(open().document(), start);
    first.press(Modifiers::COMMAND, Key::Q).click("Discard");
    drop(first);
    assert_eq!((open().document(), kept_files(&folder)), (start, vec![]));
}

#[test]
fn work_that_cannot_be_read_is_reported_and_kept() {
    let newer = serde_json::json!([{ "scenario": COMMANDER.replace("version = 1", "version = 3"), "origin": null }])
        .to_string();
    for (text, cause) in [
        ("[{ damaged", "is damaged"),
        (&newer, "from a newer Wargauge"),
    ] {
        let folder = Folder::with("home/unsaved/window-1/work.json", text);
        let mut window = Window::at_home(&folder.path(""), None);
        assert!(window.shows("could not be brought back") && window.shows(cause));
        window.click("OK").slide("Morale", 9.0);
        drop(window);
        assert!(
            kept_files(&folder)
                .iter()
                .any(|path| std::fs::read_to_string(path).unwrap() == text)
        );
    }
}

#[test]
fn a_file_changed_by_someone_else_is_left_alone() {
    let folder = Folder::with("it.toml", COMMANDER);
    let mut window = Window::at_home(&folder.path(""), Some("it.toml"));
    let theirs = COMMANDER.replace("14", "15");
    folder.write("it.toml", &theirs);
    assert!(save(window.slide("Morale", 9.0)).shows("was changed by another program"));
    assert_eq!(folder.read("it.toml"), theirs);
}

#[test]
fn a_newer_file_is_refused_by_name_and_never_overwritten() {
    let newer = COMMANDER.replace("version = 1", "version = 3");
    let folder = Folder::with("it.toml", &newer);
    let mut window = Window::at_home(&folder.path(""), Some("it.toml"));
    assert!(
        window.shows("it.toml, line 1, version: this is format version 3, from a newer Wargauge")
    );
    assert!(
        save(window.click("OK"))
            .enter_path(&folder.path("it.toml"))
            .click("Replace")
            .shows("so it was left alone")
    );
    assert_eq!(folder.read("it.toml"), newer);
}

const CHILD: &str = "WARGAUGE_TEST_FOLDER";

/// In a test that [`again`] started, the window on `it.toml`.
fn child_s_window() -> Option<Window> {
    std::env::var_os(CHILD).map(|folder| Window::at_home(folder.as_ref(), Some("it.toml")))
}

/// The running test once more, in a process of its own, through a command such as `env`.
fn again(folder: &Folder, through: &[&str]) -> Command {
    let mut words = through
        .iter()
        .map(PathBuf::from)
        .chain(std::env::current_exe());
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args([
        std::thread::current().name().unwrap(),
        "--exact",
        "--nocapture",
    ]);
    command.env(CHILD, folder.path("")).stdout(Stdio::piped());
    command
}

#[cfg(target_os = "linux")]
fn saving_fails_and_the_file_stays(folder: &Folder, through: &[&str]) {
    let child = again(folder, through).output().unwrap();
    assert!(
        String::from_utf8_lossy(&child.stdout).contains("1 passed"),
        "{child:?}"
    );
    assert_eq!(folder.read("it.toml"), COMMANDER);
    assert!(
        !std::fs::read_dir(folder.path(""))
            .unwrap()
            .any(|entry| format!("{entry:?}").contains(".wargauge-"))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_old_file_whole() {
    if let Some(mut window) = child_s_window() {
        return assert!(
            save(window.slide("Morale", 9.0)).shows("it.toml: was not saved: File too large")
        );
    }
    // With no room allowed in any file, writes fail as they do on a full disk.
    let no_room = ["sh", "-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\""];
    saving_fails_and_the_file_stays(&Folder::with("it.toml", COMMANDER), &no_room);
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_folder_leaves_the_old_file_whole() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    if let Some(mut window) = child_s_window() {
        return assert!(
            save(window.slide("Morale", 9.0)).shows("it.toml: was not saved: Permission denied")
        );
    }
    let folder = Folder::with("it.toml", COMMANDER);
    let set_mode = |mode| {
        std::fs::set_permissions(folder.path(""), std::fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o555);
    // Root may write anywhere, until it gives its powers up.
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    saving_fails_and_the_file_stays(
        &folder,
        if is_root {
            &["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
        } else {
            &[]
        },
    );
    set_mode(0o755);
}

#[test]
fn a_kill_while_saving_leaves_a_whole_file_and_a_window_that_starts() {
    if let Some(mut window) = child_s_window() {
        for morale in (0..3000).map(|step| 8.0 + f64::from(step % 2)) {
            window
                .0
                .get_by_role_and_label(Role::Slider, "Morale")
                .set_value_accesskit(morale);
            window.0.step();
            println!("saving");
            window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
            window.0.step();
        }
    }
    // The padding makes saving take most of the child's time.
    let padded = format!("{COMMANDER}[expect]\npadding = '{}'\n", "x".repeat(2 << 20));
    for delay in (0..6).map(|step| Duration::from_millis(13 * step)) {
        let folder = Folder::with("it.toml", &padded);
        let mut child = again(&folder, &[]).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(
            lines
                .by_ref()
                .flatten()
                .filter(|line| line.ends_with("saving"))
                .nth(2)
                .is_some()
        );
        std::thread::sleep(delay);
        child.kill().unwrap();
        child.wait().unwrap();
        let saved = Document::open(&folder.path("it.toml")).unwrap();
        assert!(
            matches!(saved.scenario, Scenario::Dominions(scenario) if scenario.simple.is_some() && scenario.troops().morale() < 10)
        );
        assert_eq!(saved.expect["padding"].as_str().unwrap().len(), 2 << 20);
        assert!(!Window::at_home(&folder.path(""), None).shows("could not be brought back"));
    }
}

#[test]
fn an_import_that_ends_under_a_dialog_waits_for_its_answer() {
    let (folder, mut window) = (Folder::new(), Window::open());
    let mine = window.slide("Morale", 9.0).document();
    let save = Event::Key {
        key: Key::S,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    window
        .0
        .input_mut()
        .events
        .extend([Event::Paste(APP_LIST.to_owned()), save]);
    window.settle();
    std::thread::sleep(Duration::from_millis(300));
    window.settle().enter_path(&folder.path("mine.toml"));
    assert_eq!(Document::open(&folder.path("mine.toml")).unwrap(), mine);
    assert!(window.shows("Imported 3 units"));
}

#[test]
fn a_second_list_asks_before_it_replaces_the_first() {
    let mut window = Window::open();
    let mut paste = |text: String| {
        window.0.event(Event::Paste(text));
        (
            window.settle().shows("Save your changes?"),
            window.document(),
        )
    };
    let (asked, first) = paste(APP_LIST.to_owned());
    assert_eq!(
        (asked, paste(APP_LIST.replace("Test list", "Other"))),
        (false, (true, first.clone()))
    );
    assert_ne!(window.click("Discard").document(), first);
}

#[test]
fn replacing_another_file_takes_a_second_enter() {
    let (folder, mut window) = (Folder::with("it.toml", COMMANDER), Window::open());
    assert!(
        save(&mut window)
            .enter_path(&folder.path("it.toml"))
            .shows("will be replaced")
    );
    assert_eq!(folder.read("it.toml"), COMMANDER);
    assert_eq!(
        window.press(Modifiers::NONE, Key::Enter).document(),
        Document::open(&folder.path("it.toml")).unwrap()
    );
}

#[test]
fn the_close_button_asks_first() {
    let mut window = Window::open();
    let viewport = window
        .slide("Morale", 9.0)
        .0
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default();
    viewport.events.push(ViewportEvent::Close);
    assert!(
        window
            .settle()
            .shows("The Spells screen has changes that are not saved.")
    );
}
