//! Plays random edits, saves, opens, imports, undos, hand-overs, second windows and full disks against
//! a plain model, and checks that no edit is lost without a question, even in a crash.

use crate::app::common::settings;
use crate::property;
use crate::samples::APP_LIST;
use crate::support::{COMMANDER, Folder, repository};
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use std::path::Path;
use std::time::{Duration, Instant};
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::settings::Settings;
use wargauge_workbench::scenario::{Scenario, examples};

const QUESTION: &str = "Save your changes?";

const FILES: [&str; 2] = ["a.toml", "b.toml"];

const TURN_FILE: &str = "turn.toml";

const DISK_WARNING: &str = "Wargauge keeps trying";

#[derive(Clone, Copy, Debug)]
enum Action {
    Edit,
    Save,
    Open(usize, Answer),
    Import(Answer),
    OpenCatalogues,
    Undo,
    Redo,
    EditTurn,
    /// The lists go to the Turn screen.
    HandOver(Answer),
    /// Another window opens a file, and a rule is corrected elsewhere.
    SecondWindow,
    /// The folder of the settings stops taking writes, or takes them again.
    FillOrFreeDisk,
}

/// The Turn screen, whose work is known by its CP.
struct Turn {
    points: u8,
    /// Its CP when it was last saved or handed over.
    kept: u8,
    on_disk: u8,
    has_file: bool,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Save,
    Discard,
    Cancel,
}

/// An army is known by its name, which every edit and import changes.
#[derive(Clone, Debug, PartialEq)]
struct State {
    name: String,
    file: Option<usize>,
    /// Which opening or import it comes from. Saving gives all such states their file.
    lineage: usize,
}

/// What the window and the disk ought to hold.
struct Model {
    now: State,
    past: Vec<State>,
    future: Vec<State>,
    disk: [String; 2],
    names_made: usize,
    turn: Turn,
    second_windows: usize,
    is_disk_full: bool,
}

impl Model {
    fn has_unsaved_work(&self) -> bool {
        self.now
            .file
            .is_none_or(|file| self.disk[file] != self.now.name)
    }

    fn new_name(&mut self) -> String {
        self.names_made += 1;
        format!("Army {}", self.names_made)
    }

    fn step_to(&mut self, state: State) {
        self.past.push(std::mem::replace(&mut self.now, state));
        self.future.clear();
    }

    /// A list with no file is saved over the second one.
    fn save(&mut self) {
        let file = self.now.file.unwrap_or(1);
        self.disk[file] = self.now.name.clone();
        let lineage = self.now.lineage;
        let states = self
            .past
            .iter_mut()
            .chain(&mut self.future)
            .chain([&mut self.now]);
        for state in states.filter(|state| state.lineage == lineage) {
            state.file = Some(file);
        }
    }
}

struct Player {
    folder: Folder,
    window: Window,
    model: Model,
}

fn army_name(document: &Document) -> String {
    let Scenario::Army(scenario) = &document.scenario else {
        panic!("this is no army")
    };
    scenario.army.name.clone()
}

fn turn_points(document: &Document) -> u8 {
    let Scenario::Turn(scenario) = &document.scenario else {
        panic!("this is no turn")
    };
    scenario.command_points
}

/// The text of each window's copy of its unsaved work.
fn copies_in(folder: &Path) -> Vec<String> {
    let windows = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let copy =
        |window: std::fs::DirEntry| std::fs::read_to_string(window.path().join("work.json")).ok();
    windows.filter_map(copy).collect()
}

impl Player {
    fn new() -> Self {
        let folder = Folder::new();
        for file in FILES {
            folder.write(
                file,
                format!("version = 1\nkind = 'army'\narmy = {{ name = '{file}', units = [{{ number = 1, unit.name = 'Boyz' }}] }}"),
            );
        }
        let now = State {
            name: FILES[0].to_owned(),
            file: Some(0),
            lineage: 0,
        };
        let model = Model {
            now,
            past: Vec::new(),
            future: Vec::new(),
            disk: FILES.map(str::to_owned),
            names_made: 0,
            turn: Turn {
                points: 0,
                kept: 0,
                on_disk: 0,
                has_file: true,
            },
            second_windows: 0,
            is_disk_full: false,
        };
        let mut turn = examples::named("a-shooting-phase")
            .unwrap()
            .document
            .clone();
        turn.title.clear();
        if let Scenario::Turn(scenario) = &mut turn.scenario {
            scenario.command_points = 0;
        }
        folder.write(TURN_FILE, turn.to_text(Syntax::Toml).unwrap());
        let mut window = Window::at_home(&folder.path(""), Some(TURN_FILE));
        window
            .press(Modifiers::COMMAND, Key::L)
            .enter_path(&folder.path(FILES[0]));
        Self {
            window,
            folder,
            model,
        }
    }

    fn play(&mut self, action: Action) {
        let model = &mut self.model;
        match action {
            Action::Edit => {
                let name = model.new_name();
                self.window.enter("Name", &name);
                model.step_to(State {
                    name,
                    ..model.now.clone()
                });
            }
            Action::Save => {
                self.window.press(Modifiers::COMMAND, Key::S);
                self.finish_saving();
            }
            Action::Open(file, answer) => {
                self.window
                    .press(Modifiers::COMMAND, Key::L)
                    .enter_path(&self.folder.path(FILES[file]));
                if self.answer(answer) {
                    self.model.now = State {
                        name: self.model.disk[file].clone(),
                        file: Some(file),
                        lineage: 0,
                    };
                    self.model.past.clear();
                    self.model.future.clear();
                }
            }
            Action::Import(answer) => {
                let name = model.new_name();
                self.window.0.event(Event::Paste(format!(
                    "{name} (70 points)\nBATTLELINE\nBoyz (70 points)"
                )));
                self.window.settle();
                if self.answer(answer) {
                    self.model.step_to(State {
                        name,
                        file: None,
                        lineage: self.model.names_made,
                    });
                }
            }
            // A list that is matched anew is one step, which keeps its name and its file.
            Action::OpenCatalogues => {
                let before = self.window.document();
                self.window
                    .press(Modifiers::COMMAND, Key::L)
                    .enter_path(&repository().join("tests/samples"));
                if self.window.document() != before {
                    self.window.press(Modifiers::COMMAND, Key::Z);
                    assert_eq!(self.window.document(), before);

                    self.play(Action::Edit);
                }
            }
            Action::Undo => {
                self.window.press(Modifiers::COMMAND, Key::Z);
                if let Some(earlier) = model.past.pop() {
                    model
                        .future
                        .push(std::mem::replace(&mut model.now, earlier));
                }
            }
            Action::Redo => {
                self.window.press(Modifiers::COMMAND, Key::Y);
                if let Some(later) = model.future.pop() {
                    model.past.push(std::mem::replace(&mut model.now, later));
                }
            }
            Action::EditTurn => {
                model.turn.points = (model.turn.points + 1) % 20;
                let points = model.turn.points.to_string();
                self.window
                    .click("Turn")
                    .enter("CP to spend", &points)
                    .click("Armies");
            }
            Action::HandOver(answer) => self.hand_over(answer),
            Action::SecondWindow if model.is_disk_full => {}
            Action::SecondWindow => {
                model.second_windows += 1;
                let name = format!("other-{}.toml", model.second_windows);
                self.folder.write(&name, COMMANDER);
                Window::at_home(&self.folder.path(""), Some(&name));
                let correct = |own: &mut Settings| own.corrections.remember(settings::rule(&name));
                settings::change(&self.folder.path("home"), correct);
            }
            Action::FillOrFreeDisk => self.fill_or_free_disk(),
        }
    }

    fn hand_over(&mut self, answer: Answer) {
        let turn = &mut self.model.turn;
        let is_unsaved = turn.points != turn.kept;
        assert_eq!(self.window.click("Plan a turn").shows(QUESTION), is_unsaved);
        match answer {
            _ if !is_unsaved => {}
            Answer::Save => {
                self.window.click("Save changes");
                if !turn.has_file {
                    self.window
                        .enter_path(&self.folder.path(TURN_FILE))
                        .click("Replace");
                }
                turn.on_disk = turn.points;
            }
            Answer::Discard => drop(self.window.click("Discard")),
            Answer::Cancel => drop(self.window.click("Cancel")),
        }
        if !is_unsaved || !matches!(answer, Answer::Cancel) {
            turn.kept = turn.points;
            turn.has_file = false;
        }
        assert_eq!(self.window.0.state().file().is_some(), turn.has_file);
        assert_eq!(turn_points(&self.window.document()), turn.points);
        self.window.click("Armies");
    }

    /// A file in the place of the folder makes every write fail, whoever runs the tests.
    fn fill_or_free_disk(&mut self) {
        let [home, away] = ["home", "away"].map(|name| self.folder.path(name));
        // A write that is under way may make the folder again.
        let is_swapped = || {
            let _ = std::fs::remove_dir_all(&home);
            std::fs::write(&home, "").is_ok()
        };
        if self.model.is_disk_full {
            std::fs::remove_file(&home).unwrap();
            while std::fs::rename(&away, &home).is_err() {
                std::fs::remove_dir_all(&home).unwrap();
            }
        } else {
            std::fs::rename(&home, &away).unwrap();
            while !is_swapped() {}
        }
        self.model.is_disk_full ^= true;
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "never {what}");
            std::thread::sleep(Duration::from_millis(50));
            self.window.settle();
        }
    }

    /// One more edit, perhaps on a full disk, and then a crash: all that is on the disk is opened elsewhere.
    fn crash(&mut self) {
        self.play(Action::Edit);
        if self.model.is_disk_full {
            self.wait_until("warned", |own| own.window.shows(DISK_WARNING));
            assert!(
                self.window
                    .click("Dice")
                    .click("Armies")
                    .shows(DISK_WARNING)
            );
            self.fill_or_free_disk();
        }
        let name = format!("\\\"{}\\\"", self.model.now.name);
        let copies = |own: &Self| copies_in(&own.folder.path("home/unsaved"));
        self.wait_until("copied", |own| {
            copies(own).concat().contains(&name) && !own.window.shows(DISK_WARNING)
        });

        let elsewhere = Folder::with("home/unsaved/lost/work.json", &copies(self)[0]);
        let mut window = Window::at_home(&elsewhere.path(""), None);
        assert_eq!(
            army_name(&window.click("Armies").document()),
            self.model.now.name
        );
        let turn = &self.model.turn;
        if turn.points != turn.kept {
            assert_eq!(turn_points(&window.click("Turn").document()), turn.points);
        }
        let corrections = settings::stored(&self.folder.path("home")).corrections;
        for number in 1..=self.model.second_windows {
            assert!(corrections.has(&settings::rule(&format!("other-{number}.toml"))));
        }
    }

    /// Answers the question, which must come if there is unsaved work. Says whether the step goes on.
    fn answer(&mut self, answer: Answer) -> bool {
        assert_eq!(self.window.shows(QUESTION), self.model.has_unsaved_work());
        if !self.model.has_unsaved_work() {
            return true;
        }
        match answer {
            Answer::Save => {
                self.window.click("Save changes");
                self.finish_saving();
            }
            Answer::Discard => {
                self.window.click("Discard");
            }
            Answer::Cancel => {
                self.window.click("Cancel");
            }
        }
        !matches!(answer, Answer::Cancel)
    }

    fn finish_saving(&mut self) {
        if self.model.now.file.is_none() {
            self.window
                .enter_path(&self.folder.path(FILES[1]))
                .click("Replace");
        }
        self.model.save();
    }

    fn check(&self) {
        assert_eq!(army_name(&self.window.document()), self.model.now.name);
        let file = self
            .model
            .now
            .file
            .map(|file| self.folder.path(FILES[file]));
        assert_eq!(self.window.0.state().file(), file.as_deref());
        let on_disk =
            FILES.map(|file| army_name(&Document::open(&self.folder.path(file)).unwrap()));
        assert_eq!(on_disk, self.model.disk);
        let turn = Document::open(&self.folder.path(TURN_FILE)).unwrap();
        assert_eq!(turn_points(&turn), self.model.turn.on_disk);
    }
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let answer = || {
        prop_oneof![
            Just(Answer::Save),
            Just(Answer::Discard),
            Just(Answer::Cancel)
        ]
    };
    let action = prop_oneof![
        3 => Just(Action::Edit),
        2 => Just(Action::Save),
        2 => (0..FILES.len(), answer()).prop_map(|(file, answer)| Action::Open(file, answer)),
        2 => answer().prop_map(Action::Import),
        1 => Just(Action::OpenCatalogues),
        3 => Just(Action::Undo),
        1 => Just(Action::Redo),
        2 => Just(Action::EditTurn),
        2 => answer().prop_map(Action::HandOver),
        1 => Just(Action::SecondWindow),
        // Windows does not move a folder in which a file is open.
        2 => Just(if cfg!(unix) { Action::FillOrFreeDisk } else { Action::Edit }),
    ];
    proptest::collection::vec(action, 12..22)
}

#[test]
fn no_edit_is_lost_without_a_question() {
    property::check(16, actions(), |actions| {
        let mut player = Player::new();
        for action in actions {
            player.play(action);
            player.check();
        }
        player.crash();
    });
}

#[test]
#[cfg(unix)]
fn typing_goes_on_when_the_disk_fills() {
    let mut player = Player::new();
    player.fill_or_free_disk();
    let role = eframe::egui::accesskit::Role::TextInput;
    player.window.0.get_by_role_and_label(role, "Name").focus();
    player.window.settle().press(Modifiers::COMMAND, Key::A);
    player.window.0.event(Event::Text("Night".to_owned()));
    player.wait_until("warned", |own| own.window.shows(DISK_WARNING));
    player.window.0.event(Event::Text(" raid".to_owned()));
    assert_eq!(army_name(&player.window.settle().document()), "Night raid");
}

#[test]
fn saving_on_the_way_to_the_same_file_keeps_the_edit() {
    let folder = Folder::with("it.toml", COMMANDER);
    let mut window = Window::at_home(&folder.path(""), Some("it.toml"));
    let edited = window.slide("Morale", 9.0).document();
    window
        .press(Modifiers::COMMAND, Key::L)
        .enter_path(&folder.path("it.toml"))
        .click("Save changes");
    assert_eq!(window.document(), edited);
    assert_eq!(Document::open(&folder.path("it.toml")).unwrap(), edited);
}

#[test]
fn a_saved_list_keeps_its_file_when_catalogues_are_opened() {
    let folder = Folder::new();
    let mut window = Window::open();
    window.0.event(Event::Paste(APP_LIST.to_owned()));
    window
        .settle()
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("mine.toml"));
    let saved = window.document();
    window
        .press(Modifiers::COMMAND, Key::L)
        .enter_path(&repository().join("tests/samples"));
    assert_eq!(window.document(), saved);
    window
        .click("Differs from your data: 2")
        .click("Update the list");
    assert_ne!(window.document(), saved);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(
        Document::open(&folder.path("mine.toml")).unwrap(),
        window.document()
    );
}

#[test]
#[cfg(unix)]
fn saving_through_a_dangling_link_keeps_the_link() {
    let folder = Folder::with("sub/other.txt", "");
    std::os::unix::fs::symlink("sub/target.toml", folder.path("link.toml")).unwrap();
    let mut window = Window::open();
    window
        .press(Modifiers::COMMAND, Key::S)
        .enter_path(&folder.path("link.toml"));
    assert!(folder.path("link.toml").is_symlink());
    assert_eq!(
        Document::open(&folder.path("sub/target.toml")).unwrap(),
        window.document()
    );
}

#[test]
fn typing_a_path_replaces_the_one_that_is_offered() {
    let mut window = Window::open();
    window.press(Modifiers::COMMAND, Key::L);
    window.0.event(Event::Text("no-such-".to_owned()));
    window.settle().0.event(Event::Text("file.toml".to_owned()));
    let path = window
        .settle()
        .0
        .get_by_role_and_label(eframe::egui::accesskit::Role::TextInput, "Path");
    assert_eq!(path.value().as_deref(), Some("no-such-file.toml"));
}

#[test]
fn help_names_the_command_key_on_a_mac() {
    let mut window = Window::open();
    window.0.ctx.set_os(eframe::egui::os::OperatingSystem::Mac);
    window.press(Modifiers::NONE, Key::F1);
    assert!(window.shows("Cmd+V") && !window.shows("Ctrl+"));
}
