//! Questions that the window must have answered before it goes on.

use super::gallery::Gallery;
use super::help;
use crate::command::{Command, Purpose, with_own_keys};
use crate::screens::{Finder, RuleBox, Shared, Verdict};
use crate::theme::{GAP, PAD};
use crate::titles;
use crate::widgets::{alert, focus_by_default, hint, page, turn_pages};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Button, Context, Id, Key, Modal, ScrollArea, Sides, TextEdit, Ui};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use wargauge_workbench::base::Problem;
use wargauge_workbench::files;
use wargauge_workbench::scenario::Kind;
use wargauge_workbench::scenario::downloads::DataSet;

/// A desktop with no file dialog answers "cancelled" faster than anyone could.
const FASTER_THAN_A_PERSON: Duration = Duration::from_millis(700);

const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);

pub(crate) enum Dialog {
    /// The desktop's own file dialog is open.
    Native {
        purpose: Purpose,
        suggestion: PathBuf,
        since: Instant,
        answer: Receiver<Option<PathBuf>>,
    },
    Typed {
        purpose: Purpose,
        path: String,
        error: Option<String>,
    },
    List(String),
    /// There is unsaved work on this screen.
    Unsaved(Kind),
    Failed(String),
    /// Something that the player must know, and did not ask for.
    Notice(String),
    /// A download has lost much of what the data in use has.
    HeldBack {
        set: DataSet,
        why: String,
    },
    Rule(Box<RuleBox>),
    Search(Box<Finder>),
    Gallery(Gallery),
    Help(Kind),
}

pub(crate) enum Answer {
    Path(Purpose, PathBuf),
    Rule(Verdict),
    Command(Command),
    Discard,
    Cancel,
}

impl Dialog {
    pub(crate) fn native(purpose: Purpose, suggestion: PathBuf, ctx: &Context) -> Self {
        let (sender, answer) = mpsc::channel();
        let ctx = ctx.clone();
        let start = suggestion.clone();
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new().set_title(purpose.title());
            let chosen = match purpose.extensions() {
                [] if purpose == Purpose::Catalogues => dialog.set_directory(start).pick_folder(),
                [] => dialog.set_directory(start).pick_file(),
                extensions => dialog
                    .add_filter(extensions.join(", "), extensions)
                    .set_directory(start.parent().unwrap_or(&start))
                    .set_file_name(start.file_name().unwrap_or_default().to_string_lossy())
                    .save_file(),
            };
            if sender.send(chosen).is_ok() {
                ctx.request_repaint();
            }
        });
        Self::Native {
            purpose,
            suggestion,
            since: Instant::now(),
            answer,
        }
    }

    pub(crate) fn typed(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Typed {
            purpose,
            path: suggestion.display().to_string(),
            error: None,
        }
    }

    /// Brings a path back in a field, to be mended.
    pub(crate) fn mistyped(purpose: Purpose, path: String, problem: &Problem) -> Self {
        Self::Typed {
            purpose,
            path,
            error: Some(problem.to_string()),
        }
    }

    pub(crate) fn show(&mut self, ctx: &Context, shared: &Shared) -> Option<Answer> {
        let modal = Modal::new(Id::unique("dialog")).show(ctx, |ui| {
            let width: f32 = match self {
                Self::Gallery(_) => 1020.0,
                Self::Help(_) | Self::Rule(_) | Self::Search(_) => 620.0,
                Self::Native { .. }
                | Self::Typed { .. }
                | Self::List(_)
                | Self::Unsaved(_)
                | Self::Notice(_)
                | Self::HeldBack { .. }
                | Self::Failed(_) => 460.0,
            };
            ui.set_width(width.min(ctx.content_rect().width() - 4.0 * PAD));
            ui.spacing_mut().item_spacing.y = GAP;
            self.contents(ui, shared)
        });
        if modal.should_close() {
            Some(Answer::Cancel)
        } else {
            modal.inner
        }
    }

    fn contents(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Answer> {
        match self {
            Self::Native {
                purpose,
                suggestion,
                since,
                answer,
            } => {
                ui.heading(purpose.title());
                ui.label("Choose a file in the dialog that has opened.");
                let wants_typing = ui.button("Type a path instead").clicked();
                match answer.try_recv() {
                    Ok(Some(chosen)) => {
                        let path = completed(*purpose, &chosen);
                        if path == chosen || !path.exists() {
                            return Some(Answer::Path(*purpose, path));
                        }
                        // We have added the extension, so the desktop has not asked about replacing this file.
                        *self = Self::typed(*purpose, &chosen);
                    }
                    Ok(None) if since.elapsed() > FASTER_THAN_A_PERSON => {
                        return Some(Answer::Cancel);
                    }
                    Err(mpsc::TryRecvError::Empty) if !wants_typing => {}
                    _ => *self = Self::typed(*purpose, suggestion),
                }
                None
            }
            Self::Typed {
                purpose,
                path,
                error,
            } => typed_path(ui, *purpose, path, error.as_deref()),
            Self::List(text) => pasted_list(ui, text),
            Self::Rule(reader) => reader.show(ui).map(Answer::Rule),
            Self::Search(finder) => finder.show(ui, shared).map(Answer::Command),
            Self::Unsaved(kind) => {
                ui.heading("Save your changes?");
                let name = titles::name(*kind);
                ui.label(format!("The {name} screen has changes that are not saved."));
                let save = ("Save changes", Answer::Command(Command::Save));
                buttons(ui, [save, ("Discard", Answer::Discard), CANCEL])
            }
            Self::Gallery(gallery) => sheet(ui, "Examples", |ui| gallery.show(ui)),
            Self::Help(kind) => sheet(ui, "Help", |ui| {
                help::show(ui, *kind);
                None
            }),
            Self::Notice(message) => {
                ui.heading("Something could not be read");
                alert(ui, ui.visuals().warn_fg_color, message);
                buttons(ui, [("OK", Answer::Cancel)])
            }
            Self::HeldBack { set, why } => {
                ui.heading("Keep your data?");
                ui.label(why.as_str());
                let keep = ("Keep my data", Answer::Cancel);
                let take = Answer::Command(Command::DownloadAnyway(*set));
                buttons(ui, [keep, ("Take the new files anyway", take)])
            }
            Self::Failed(message) => {
                ui.heading("That did not work");
                alert(ui, ui.visuals().error_fg_color, message);
                buttons(ui, [("OK", Answer::Cancel)])
            }
        }
    }
}

/// A scrolling page under a title and a button that closes it.
fn sheet(
    ui: &mut Ui,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> Option<Command>,
) -> Option<Answer> {
    let (_, close) = Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button("Close"));
    let height = ui.ctx().content_rect().height() - 8.0 * PAD;
    let area = ScrollArea::vertical()
        .id_salt(title)
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    page(ui, area, |ui| {
        turn_pages(ui);
        contents(ui).map(Answer::Command)
    })
    .or(close.clicked().then_some(Answer::Cancel))
}

fn pasted_list(ui: &mut Ui, text: &mut String) -> Option<Answer> {
    let heading = ui.heading("Army list");
    let help = "Paste a list from the GW app or New Recruit, or one in WTC form. Ctrl+V on any screen does the same.";
    hint(ui, &with_own_keys(ui.ctx(), help));
    let height = ui.ctx().content_rect().height() / 2.0;
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        let editor = TextEdit::multiline(text)
            .desired_rows(10)
            .desired_width(f32::INFINITY);
        let input = ui.add(editor).labelled_by(heading.id);
        focus_by_default(ui, &input);
    });
    let import = Answer::Command(Command::Paste(text.clone()));
    buttons(ui, [("Import", import), CANCEL])
}

fn typed_path(
    ui: &mut Ui,
    purpose: Purpose,
    typed: &mut String,
    error: Option<&str>,
) -> Option<Answer> {
    ui.heading(purpose.title());
    let label = ui.label("Path");
    let mut field = TextEdit::singleline(typed)
        .desired_width(f32::INFINITY)
        .show(ui);
    let input = (*field.response).clone().labelled_by(label.id);
    // As in a browser's address bar, typing replaces what is offered. A path with a fault is kept to be mended.
    if error.is_none() && ui.memory(|memory| memory.focused().is_none()) {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), input.id);
    }
    let entered = input.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    focus_by_default(ui, &input);
    let path = completed(purpose, &files::typed_path(typed));
    let replaces = !purpose.extensions().is_empty() && path.exists();
    if replaces {
        let warning = format!("{} exists, and will be replaced.", path.display());
        alert(ui, ui.visuals().warn_fg_color, &warning);
    }
    if let Some(error) = error {
        alert(ui, ui.visuals().error_fg_color, error);
    }
    let verb = if replaces {
        "Replace"
    } else if purpose.extensions().is_empty() {
        "Open"
    } else {
        "Write file"
    };
    if entered && !replaces {
        return Some(Answer::Path(purpose, path));
    }
    // Replacing a file takes a second Enter, on the button that says so.
    if entered {
        input.surrender_focus();
    }
    buttons(ui, [(verb, Answer::Path(purpose, path)), CANCEL])
}

/// The path, with the usual extension if it has none of the right ones.
fn completed(purpose: Purpose, path: &Path) -> PathBuf {
    match purpose.extensions() {
        all @ [usual, ..] if !all.contains(&files::extension(path).as_str()) => {
            path.with_added_extension(usual)
        }
        _ => path.to_owned(),
    }
}

/// A row of buttons, of which the first stands out and takes Enter.
fn buttons<const N: usize>(ui: &mut Ui, options: [(&str, Answer); N]) -> Option<Answer> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, (title, answer)) in options.into_iter().enumerate() {
            let button = ui.add(Button::new(title).selected(index == 0));
            if button.clicked() {
                chosen = Some(answer);
            }
            if index == 0 {
                focus_by_default(ui, &button);
            }
        }
    });
    chosen
}
