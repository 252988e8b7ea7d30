//! Everything that a menu, a button or a shortcut can ask for.

use crate::titles;
use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};
use std::mem::discriminant;
use std::path::PathBuf;
use wargauge_workbench::scenario::downloads::DataSet;
use wargauge_workbench::scenario::examples::Example;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::scenario::settings::Theme;
use wargauge_workbench::scenario::{Kind, View};
use wargauge_workbench::wh40k::units::Rule;

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    Catalogues,
    Panel,
    Rules,
    SaveAs,
    ExportPng,
    ExportSvg,
    ExportCsv,
}

impl Purpose {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Catalogues => "Open a folder of catalogues",
            Self::Panel => "Load a panel",
            Self::Rules => "Load rules",
            Self::SaveAs => "Save as",
            Self::ExportPng => "Export picture as PNG",
            Self::ExportSvg => "Export picture as SVG",
            Self::ExportCsv => "Export numbers as CSV",
        }
    }

    /// The extensions of a file to write, the usual one first. There are none for a file to read.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::Catalogues | Self::Panel | Self::Rules => &[],
            Self::SaveAs => &["toml", "json"],
            Self::ExportPng => &["png", "svg"],
            Self::ExportSvg => &["svg", "png"],
            Self::ExportCsv => &["csv"],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Ask for a file with the desktop's dialog.
    Choose(Purpose),
    /// Ask for a file by its path.
    TypePath(Purpose),
    /// Act on a chosen file.
    Use(Purpose, PathBuf),
    /// Ask for an army list as text.
    AskForList,
    /// Give something to a screen.
    HandOver(HandOver),
    /// Open the box that reads a pasted rule.
    ReadRule,
    /// Open that box on one unit's rule, to correct how it is read.
    CorrectRule(Box<Rule>),
    /// Value the player's list on the Ledger screen.
    RankList,
    /// Set the two lists against each other on the Turn screen.
    PlanTurn,
    /// Stop using the Dominions unit tables and mods.
    ForgetUnits,
    /// Turns the simple form of Spells into the one for whole armies.
    GrowSpells,
    /// Has the Dominions armies fight.
    StartFight,
    /// Has the enemy stand under spells again.
    StopFight,
    /// Open a scenario or import a list, whichever the text is.
    Paste(String),
    CopyPlot,
    CopySummary,
    CopyScenario,
    CopyLine,
    /// Open the attack behind a cell of the match-up in view, by its row and column.
    OpenCell([usize; 2]),
    Download(DataSet),
    /// Download a set although it has lost much of what the one in use has.
    DownloadAnyway(DataSet),
    StopDownloads,
    Search,
    Gallery,
    Help,
    NextView,
    PreviousView,
    Save,
    Undo,
    Redo,
    Show(Kind),
    View(View),
    /// A view of any screen.
    Go(Kind, View),
    Example(&'static Example),
    Theme(Theme),
    Quit,
}

const F1: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);
const DIGITS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

/// The key that shows each screen when it is pressed with Ctrl, in the order of the side bar.
pub fn screen_keys() -> Vec<Key> {
    DIGITS.into_iter().take(titles::screens().count()).collect()
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// Every shortcut apart from those of the screens, in the order of the help.
pub(crate) const SHORTCUTS: [(Command, KeyboardShortcut); 18] = [
    (Command::Search, ctrl(Key::K)),
    (Command::NextView, ctrl(Key::PageDown)),
    (Command::PreviousView, ctrl(Key::PageUp)),
    (Command::Choose(Purpose::Open), ctrl(Key::O)),
    (Command::TypePath(Purpose::Open), ctrl(Key::L)),
    (Command::Save, ctrl(Key::S)),
    (Command::Choose(Purpose::SaveAs), ctrl_shift(Key::S)),
    (Command::Undo, ctrl(Key::Z)),
    (Command::Redo, ctrl_shift(Key::Z)),
    (Command::CopyPlot, ctrl(Key::P)),
    (Command::CopyScenario, ctrl_shift(Key::P)),
    (Command::CopySummary, ctrl(Key::T)),
    (Command::CopyLine, ctrl_shift(Key::T)),
    (Command::Choose(Purpose::ExportPng), ctrl(Key::E)),
    (Command::Choose(Purpose::ExportCsv), ctrl_shift(Key::E)),
    (Command::Gallery, ctrl(Key::G)),
    (Command::Help, F1),
    (Command::Quit, ctrl(Key::Q)),
];

/// Those, and each screen's digit. egui ignores an extra Shift, so a shortcut that needs one comes
/// before its plain twin.
fn all_shortcuts() -> impl Iterator<Item = (Command, KeyboardShortcut)> {
    let screens = titles::screens().map(Command::Show).zip(DIGITS.map(ctrl));
    SHORTCUTS.into_iter().rev().chain(screens)
}

impl Command {
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Choose(purpose) => format!("{}…", purpose.title()),
            Self::TypePath(purpose) => format!("{} by path…", purpose.title()),
            Self::Use(_, path) => path.display().to_string(),
            Self::AskForList | Self::Paste(_) => "Paste an army list…".to_owned(),
            Self::HandOver(work) => format!("Send to {}", titles::name(work.kind())),
            Self::ReadRule | Self::CorrectRule(_) => "Read a 40k rule…".to_owned(),
            Self::RankList => "Rank its units".to_owned(),
            Self::PlanTurn => "Plan a turn".to_owned(),
            Self::ForgetUnits => "Forget them".to_owned(),
            Self::GrowSpells => "Any spell, real mages or a whole army".to_owned(),
            Self::StartFight => "Fight a battle".to_owned(),
            Self::StopFight => "Spells alone".to_owned(),
            Self::CopyPlot => "Copy picture".to_owned(),
            Self::CopySummary => "Copy summary".to_owned(),
            Self::CopyLine => "Copy scenario as one line".to_owned(),
            Self::OpenCell(_) => "Open this attack".to_owned(),
            Self::Download(set) => format!("Download {}", set.title()),
            Self::DownloadAnyway(_) => "Take the new files anyway".to_owned(),
            Self::StopDownloads => "Cancel the download".to_owned(),
            Self::Search => "Search…".to_owned(),
            Self::Go(kind, view) => format!("{}: {}", titles::name(*kind), view.title()),
            Self::CopyScenario => "Copy scenario".to_owned(),
            Self::Gallery => "All examples…".to_owned(),
            Self::Help => "Help on this screen".to_owned(),
            Self::NextView => "Next view".to_owned(),
            Self::PreviousView => "Previous view".to_owned(),
            Self::Save => "Save".to_owned(),
            Self::Undo => "Undo".to_owned(),
            Self::Redo => "Redo".to_owned(),
            Self::Show(kind) => titles::name(*kind).to_owned(),
            Self::View(view) => view.title().to_owned(),
            Self::Example(example) => example.document.title.clone(),
            Self::Theme(Theme::System) => "Follow the desktop".to_owned(),
            Self::Theme(Theme::Light) => "Light".to_owned(),
            Self::Theme(Theme::Dark) => "Dark".to_owned(),
            Self::Quit => "Quit".to_owned(),
        }
    }

    pub(crate) fn shortcut(&self) -> Option<KeyboardShortcut> {
        let is_this = |other: &Self| match (self, other) {
            (Self::Choose(one), Self::Choose(other))
            | (Self::TypePath(one), Self::TypePath(other)) => one == other,
            (Self::Show(one), Self::Show(other)) => one == other,
            // No other command with a shortcut has fields.
            _ => discriminant(self) == discriminant(other),
        };
        all_shortcuts().find_map(|(command, keys)| is_this(&command).then_some(keys))
    }

    /// The command whose shortcut was pressed in this frame.
    pub(crate) fn pressed(ctx: &Context) -> Option<Self> {
        let mut all = all_shortcuts().chain([(Self::Redo, ctrl(Key::Y))]);
        let found = ctx.input_mut(|input| all.find(|(_, keys)| input.consume_shortcut(keys)));
        found.map(|(command, _)| command)
    }
}

/// A text with its shortcuts as this system's keyboard has them.
pub(crate) fn with_own_keys(ctx: &Context, text: &str) -> String {
    if ctx.os().is_mac() {
        text.replace("Ctrl+", "Cmd+")
    } else {
        text.to_owned()
    }
}
