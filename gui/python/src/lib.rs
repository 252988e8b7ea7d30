//! The native part of the Python package. It takes and gives JSON, which `wargauge/__init__.py` turns into dicts.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::dice::DiceScenario;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Scenario, import};
use wargauge_workbench::wh40k::wording;

pyo3::create_exception!(
    wargauge,
    Error,
    PyValueError,
    "Bad input. The message names the place and the cause."
);

/// Does a task on a thread of its own, so that this one can let go of the GIL and still hear Ctrl+C.
fn answer(
    python: Python<'_>,
    task: impl FnOnce(&Work) -> Outcome<Report> + Send,
) -> PyResult<String> {
    let work = &Work::default();
    let (sender, receiver) = mpsc::channel();
    let wait = move || loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(Ok(json)) => return Ok(json),
            Ok(Err::<String, Problem>(problem)) => return Err(Error::new_err(problem.to_string())),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::new_err("the work ended with no result"));
            }
            Err(RecvTimeoutError::Timeout) => {
                Python::attach(|python| python.check_signals()).inspect_err(|_| work.stop())?
            }
        }
    };
    python.detach(move || {
        thread::scope(|scope| {
            scope.spawn(move || {
                sender.send(task(work).map(|report| report.whole_json().to_string()))
            });
            wait()
        })
    })
}

fn solve(mut document: Document, view: Option<&str>, work: &Work) -> Outcome<Report> {
    if let Some(view) = view {
        document.choose_view(view)?;
    }
    document.run(work)
}

#[pyfunction]
fn run_text(python: Python<'_>, text: &str, view: Option<&str>) -> PyResult<String> {
    // The caller never saw this text, so its lines would mean nothing.
    let without_line = |problem| Problem {
        line: None,
        ..problem
    };
    answer(python, |work| {
        solve(Document::parse(text).map_err(without_line)?, view, work)
    })
}

#[pyfunction]
fn run_file(python: Python<'_>, path: PathBuf, view: Option<&str>) -> PyResult<String> {
    answer(python, |work| {
        solve(Document::open(&path)?, view, work).map_err(|problem| files::locate(problem, &path))
    })
}

#[pyfunction]
fn dice(python: Python<'_>, expression: String) -> PyResult<String> {
    let scenario = Scenario::Dice(Box::new(DiceScenario::of(vec![expression])));
    answer(python, |work| Document::new(scenario).run(work))
}

#[pyfunction]
fn load(
    python: Python<'_>,
    path: PathBuf,
    catalogues: Vec<PathBuf>,
    search: &str,
) -> PyResult<String> {
    answer(python, |work| {
        Ok(import::read_with(&path, &catalogues, work)?.report(search))
    })
}

#[pyfunction]
fn rule(python: Python<'_>, text: &str) -> PyResult<String> {
    answer(python, |_| {
        Ok(wording::rule_report(&wording::read_pasted_rule(text)?))
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Error, dice, load, rule, run_file, run_text};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
