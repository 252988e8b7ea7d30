//! The command line.

mod check;
mod data;
mod output;
mod progress;

use crate::app;
use clap::{CommandFactory, Parser, Subcommand};
use output::{Format, Output, print, warn};
use std::path::PathBuf;
use std::process::ExitCode;
use wargauge_workbench::base::{self, Outcome, Pointer};
use wargauge_workbench::dice::DiceScenario;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::{Cell, Table};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Scenario, examples, import, schema};
use wargauge_workbench::wh40k::wording;

/// Tells wargamers their odds. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "wargauge", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// A file to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve a scenario file and print the result
    Run {
        /// A scenario, in TOML or JSON
        file: PathBuf,
        #[command(flatten)]
        output: Output,
        /// The view to compute, in place of the file's. A Dominions battle has outcome, watch, best, script, research, counter, size, blow and rules
        #[arg(long, value_name = "NAME")]
        view: Option<String>,
        /// How many threads to use; the result is the same on any number [default: every core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
        threads: Option<u16>,
    },
    /// Print the exact odds of a dice expression, such as "2d6 + 1"
    Dice {
        /// Dice and arithmetic: 3d6, 2d6!, drn, 4d6kh3, d6r1, 10d6cs4, 10d6xcs5, (d3)d6, 2d6 >= 9
        #[arg(allow_hyphen_values = true)]
        expression: String,
        #[command(flatten)]
        output: Output,
    },
    /// Read BSData catalogues, Game Datacards, an army list or Dominions units, and print the units and every warning
    Import {
        /// A catalogue, a folder or zip of them, a roster, a list as text, BaseU.csv or a .dm mod
        path: PathBuf,
        /// How to print the units
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Format,
        /// The catalogues in which to look up a list's units, or the unit table that a mod changes. Repeat it for BSData and Game Datacards together [default: the downloaded editions]
        #[arg(long, value_name = "DIR")]
        catalogues: Vec<PathBuf>,
        /// List only the units with this id, or with this in their name
        #[arg(long, value_name = "TEXT")]
        search: Option<String>,
    },
    /// Read one Warhammer 40,000 rule from its wording, and print what it does to the dice
    Rule {
        /// The rule, perhaps after its name and a colon
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// How to print the rule
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Format,
    },
    /// Download the games' public data files, or list the downloads
    #[command(subcommand)]
    Data(data::DataCommand),
    /// List the built-in scenarios, or print one
    Examples {
        /// The example to print
        name: Option<String>,
    },
    /// Run fixtures, and compare their results with the known answers in them
    Check {
        /// Scenario files with an `expect` table, or folders of them
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the JSON Schema of scenario files, for an editor
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the program. Bad input exits with 2, and a fixture that misses its answers with 1.
pub fn main() -> ExitCode {
    let Arguments { file, command } = Arguments::parse();
    let outcome = match command {
        None => app::launch(file).map(|()| ExitCode::SUCCESS),
        Some(command) => command.run(),
    };
    outcome.unwrap_or_else(|problem| {
        warn(&format!("error: {problem}"));
        if let Some(Pointer { text, position }) = problem.pointer.as_deref()
            && text.len() <= 500
        {
            warn(&format!(
                "  {}\n  {}^",
                text.replace('\n', " "),
                " ".repeat(*position)
            ));
        }
        ExitCode::from(2)
    })
}

impl Command {
    fn run(self) -> Outcome<ExitCode> {
        match self {
            Self::Run {
                file,
                output,
                view,
                threads,
            } => {
                if let Some(threads) = threads {
                    base::use_threads(threads.into())?;
                }
                let mut document = Document::open(&file)?;
                if let Some(view) = view {
                    document.choose_view(&view)?;
                }
                if output.is_for_people() {
                    document.scenario.add_context();
                }
                let report = progress::with_bar(|work| document.run(work));
                output.deliver(&report.map_err(|problem| files::locate(problem, &file))?)?;
            }
            Self::Dice { expression, output } => {
                let document =
                    Document::new(Scenario::Dice(Box::new(DiceScenario::of(vec![expression]))));
                output.deliver(&document.run(&Work::default())?)?;
            }
            Self::Import {
                path,
                format,
                catalogues,
                search,
            } => {
                let imported =
                    progress::with_bar(|work| import::read_with(&path, &catalogues, work));
                format.print(&imported?.report(&search.unwrap_or_default()))?;
            }
            Self::Rule { text, format } => {
                format.print(&wording::rule_report(&wording::read_pasted_rule(&text)?))?;
            }
            Self::Examples { name: Some(name) } => print(examples::named(&name)?.text)?,
            Self::Examples { name: None } => {
                let rows = examples::all().iter().map(|example| {
                    vec![
                        Cell::text(example.name),
                        Cell::text(&example.document.title),
                    ]
                });
                print(&(Table::new("", ["Name", "Shows"], rows).to_text() + "\n"))?;
            }
            Self::Data(command) => command.run()?,
            Self::Check { paths } => return check::run(&paths),
            Self::Schema => print(&format!("{:#}\n", schema::of_scenarios()))?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "wargauge", &mut script);
                print(&String::from_utf8_lossy(&script))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
