//! Plays random edits, saves, opens, imports and undos against a plain model, and checks that no
//! edit is lost without a question.

use crate::property;
use crate::samples::APP_LIST;
use crate::support::{COMMANDER, Folder, Window, repository};
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

const QUESTION: &str = "Save your changes?";
const FILES: [&str; 2] = ["a.toml", "b.toml"];

#[derive(Clone, Copy, Debug)]
enum Action {
    Edit,
    Save,
    Open(usize, Answer),
    Import(Answer),
    OpenCatalogues,
    Undo,
    Redo,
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

impl Player {
    fn new() -> Self {
        let folder = Folder::new();
        for file in FILES {
            folder.write(
                file,
                format!("version = 1\nkind = 'army'\narmy = {{ name = '{file}' }}"),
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
        };
        Self {
            window: Window::at_home(&folder.path(""), Some(FILES[0])),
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
    ];
    proptest::collection::vec(action, 8..16)
}

#[test]
fn no_edit_is_lost_without_a_question() {
    property::check(16, actions(), |actions| {
        let mut player = Player::new();
        for action in actions {
            player.play(action);
            player.check();
        }
    });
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
