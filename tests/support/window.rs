//! Drives the window.

use eframe::egui::{Key, Modifiers, OutputCommand, Role, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;
use std::path::Path;
use std::time::{Duration, Instant};
use wargauge::app::{App, Options};
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::examples;

/// The real app, used as a player would. Every action waits for the results to follow.
pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open() -> Self {
        Self::with(Options::default())
    }

    pub fn with(options: Options) -> Self {
        let mut window = Self(
            Harness::builder()
                .with_size([1440.0, 1400.0])
                .build_eframe(|creation| App::new(&creation.egui_ctx, options)),
        );
        window.settle();
        window
    }

    /// The window on a built-in example.
    pub fn on_example(name: &str) -> Self {
        let mut window = Self::open();
        window.open_example(name);
        window
    }

    pub fn open_example(&mut self, name: &str) -> &mut Self {
        let title = &examples::named(name).unwrap().document.title;
        self.press(Modifiers::COMMAND, Key::G).click(title)
    }

    /// The window on a file, with its settings and unsaved work kept in the folder's `home`.
    pub fn at_home(folder: &Path, file: Option<&str>) -> Self {
        Self::with(Options {
            file: file.map(|name| folder.join(name)),
            home: Some(folder.join("home")),
            ..Options::default()
        })
    }

    pub fn settle(&mut self) -> &mut Self {
        let start = Instant::now();
        self.0.run_steps(3);
        // Work that ends in one frame can start more in the next.
        let mut idle_frames = 0;
        loop {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "the work never ended"
            );
            if self.0.state().is_busy() {
                idle_frames = 0;
                std::thread::sleep(Duration::from_millis(3));
            } else if idle_frames == 3 {
                return self;
            } else {
                idle_frames += 1;
            }
            self.0.step();
        }
    }

    /// Clicks the topmost button or tick box with this label, or with it and a shortcut.
    pub fn click(&mut self, label: &str) -> &mut Self {
        let is_control = |node: &egui_kittest::Node| {
            !matches!(
                egui_kittest::kittest::NodeT::accesskit_node(node).role(),
                Role::Label
            )
        };
        let with_shortcut = format!("{label} Ctrl");
        let mut found = self
            .0
            .query_all_by_label(label)
            .chain(self.0.query_all_by_label_contains(&with_shortcut))
            .filter(is_control);
        found
            .next()
            .unwrap_or_else(|| panic!("nothing to click is labelled {label}"))
            .click_accesskit();
        drop(found);
        self.settle()
    }

    /// Clicks the one control whose label has this text.
    pub fn click_part(&mut self, text: &str) -> &mut Self {
        self.0.get_by_label_contains(text).click_accesskit();
        self.settle()
    }

    /// Goes to a view by its tab, or else through "More".
    pub fn view(&mut self, title: &str) -> &mut Self {
        let tabs = self
            .0
            .query_all_by_role_and_label(Role::Button, title)
            .count();
        if tabs == 0 && self.shows("More views") {
            self.click("More views");
        }
        self.click(title)
    }

    /// Opens a menu or a drop-down, and picks an entry.
    pub fn pick(&mut self, list: &str, entry: &str) -> &mut Self {
        self.click(list)
            .click(entry)
            .press(Modifiers::NONE, Key::Escape)
    }

    /// Replaces the text of the first field with this label.
    pub fn enter(&mut self, label: &str, text: &str) -> &mut Self {
        self.type_pieces(label, [text.to_owned()])
    }

    /// Like `enter`, with a frame after each letter.
    pub fn type_slowly(&mut self, label: &str, text: &str) -> &mut Self {
        self.type_pieces(label, text.chars().map(String::from))
    }

    fn type_pieces(&mut self, label: &str, pieces: impl IntoIterator<Item = String>) -> &mut Self {
        let roles = [Role::TextInput, Role::MultilineTextInput, Role::SpinButton];
        let field = roles
            .into_iter()
            .find_map(|role| self.0.query_all_by_role_and_label(role, label).next());
        field
            .unwrap_or_else(|| panic!("no field is labelled {label}"))
            .focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        for piece in pieces {
            self.0.event(eframe::egui::Event::Text(piece));
            self.0.run_steps(2);
        }
        self.press(Modifiers::NONE, Key::Enter)
    }

    pub fn slide(&mut self, label: &str, value: f64) -> &mut Self {
        self.0
            .get_by_role_and_label(Role::Slider, label)
            .set_value_accesskit(value);
        self.settle()
    }

    /// Drags the control with this label by so many points, with a pause on the way.
    pub fn drag(&mut self, label: &str, by: [f32; 2]) -> &mut Self {
        let start = self.0.get_by_label(label).rect().center();
        self.0.hover_at(start);
        self.0.step();
        self.0.drag_at(start);
        self.0.step();
        for share in [0.5, 1.0] {
            self.0.hover_at(start + share * Vec2::from(by));
            self.settle();
        }
        self.0.drop_at(start + Vec2::from(by));
        self.settle()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    pub fn enter_path(&mut self, path: &Path) -> &mut Self {
        self.enter("Path", path.to_str().unwrap())
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.0.event(eframe::egui::Event::Paste(text.to_owned()));
        self.settle()
    }

    /// Presses a shortcut, and gives what it puts on the clipboard.
    pub fn copied_by(&mut self, modifiers: Modifiers, key: Key) -> OutputCommand {
        let input = self.0.input_mut();
        input.events.push(eframe::egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        let start = Instant::now();
        loop {
            self.0.step();
            if let Some(command) = self.0.output().platform_output.commands.first().cloned() {
                self.settle();
                return command;
            }
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "nothing was copied"
            );
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn document(&self) -> Document {
        self.0.state().document().clone()
    }

    pub fn report(&self) -> &Report {
        self.0.state().report().expect("there is a result")
    }

    pub fn number(&self, pointer: &str) -> f64 {
        self.report()
            .json
            .pointer(pointer)
            .and_then(Value::as_f64)
            .unwrap_or_else(|| panic!("no number at {pointer}"))
    }
}
