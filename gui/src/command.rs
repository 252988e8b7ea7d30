//! Everything that a menu, a button or a shortcut can ask for.

use crate::titles;
use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};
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

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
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

impl Command {
    /// Those with a shortcut, apart from the screens.
    pub(crate) const WITH_KEYS: [Self; 18] = [
        Self::Search,
        Self::NextView,
        Self::PreviousView,
        Self::Choose(Purpose::Open),
        Self::TypePath(Purpose::Open),
        Self::Save,
        Self::Choose(Purpose::SaveAs),
        Self::Undo,
        Self::Redo,
        Self::CopyPlot,
        Self::CopyScenario,
        Self::CopySummary,
        Self::CopyLine,
        Self::Choose(Purpose::ExportPng),
        Self::Choose(Purpose::ExportCsv),
        Self::Gallery,
        Self::Help,
        Self::Quit,
    ];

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
        let (modifiers, key) = match self {
            Self::Choose(Purpose::Open) => (Modifiers::COMMAND, Key::O),
            Self::TypePath(Purpose::Open) => (Modifiers::COMMAND, Key::L),
            Self::Choose(Purpose::SaveAs) => (SHIFTED, Key::S),
            Self::Choose(Purpose::ExportPng) => (Modifiers::COMMAND, Key::E),
            Self::Choose(Purpose::ExportCsv) => (SHIFTED, Key::E),
            Self::CopyPlot => (Modifiers::COMMAND, Key::P),
            Self::CopyScenario => (SHIFTED, Key::P),
            Self::CopySummary => (Modifiers::COMMAND, Key::T),
            Self::CopyLine => (SHIFTED, Key::T),
            Self::Search => (Modifiers::COMMAND, Key::K),
            Self::Gallery => (Modifiers::COMMAND, Key::G),
            Self::Help => (Modifiers::NONE, Key::F1),
            Self::NextView => (Modifiers::COMMAND, Key::PageDown),
            Self::PreviousView => (Modifiers::COMMAND, Key::PageUp),
            Self::Save => (Modifiers::COMMAND, Key::S),
            Self::Undo => (Modifiers::COMMAND, Key::Z),
            Self::Redo => (SHIFTED, Key::Z),
            Self::Quit => (Modifiers::COMMAND, Key::Q),
            Self::Show(kind) => (
                Modifiers::COMMAND,
                *DIGITS.get(titles::screens().position(|screen| screen == *kind)?)?,
            ),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// The command whose shortcut was pressed in this frame.
    pub(crate) fn pressed(ctx: &Context) -> Option<Self> {
        // egui ignores an extra Shift, so a shortcut that needs one is tried before its plain twin.
        let mut commands = Self::WITH_KEYS
            .into_iter()
            .rev()
            .chain(titles::screens().map(Self::Show));
        ctx.input_mut(|input| {
            let found = commands.find(|command| {
                command
                    .shortcut()
                    .is_some_and(|shortcut| input.consume_shortcut(&shortcut))
            });
            found.or_else(|| {
                input
                    .consume_key(Modifiers::COMMAND, Key::Y)
                    .then_some(Self::Redo)
            })
        })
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
