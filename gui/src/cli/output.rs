//! Prints results and warnings.

use clap::{Args, ValueEnum};
use std::io::{self, Write};
use std::path::PathBuf;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::report::figure::{self, Look};
use wargauge_workbench::report::{Report, printable};

#[derive(Args)]
pub(super) struct Output {
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// Also write the plot, to a file ending in .svg or .png
    #[arg(long, value_name = "OUT")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

impl Output {
    pub(super) fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Table)
    }

    pub(super) fn deliver(&self, report: &Report) -> Outcome<()> {
        self.format.print(report)?;
        if let Some(path) = &self.plot {
            figure::export(report, &Look::PLAIN, path)?;
        }
        Ok(())
    }
}

impl Format {
    pub(super) fn print(self, report: &Report) -> Outcome<()> {
        for warning in &report.warnings {
            warn(&format!("warning: {}", printable(warning)));
        }
        match self {
            Self::Table => print(&report.to_text()),
            Self::Json => print_with(|out| report.write_json(out)),
            Self::Csv => print_with(|out| report.write_csv(out)),
        }
    }
}

pub(super) fn print(text: &str) -> Outcome<()> {
    print_with(|out| out.write_all(text.as_bytes()))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        // A reader such as `head` may leave early, which is no fault.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot print the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn warn(text: &str) {
    for line in text.split('\n') {
        // If standard error is closed too, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
