//! `wargauge check`: runs fixtures.

use super::output::print;
use super::progress;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::expect;
use wargauge_workbench::{files, report};

pub(super) fn run(paths: &[PathBuf]) -> Outcome<ExitCode> {
    let mut passed = 0;
    let mut failed = 0;
    for path in paths {
        let fixtures = if path.is_dir() {
            files::find_files(path, &["toml", "json"])?
        } else {
            vec![path.clone()]
        };
        if fixtures.is_empty() {
            return Err(Problem::new("has no .toml or .json files").in_file(path));
        }
        for fixture in fixtures {
            let misses = misses(&fixture)?;
            for miss in &misses {
                print(&(report::printable(&format!("{}: {miss}", fixture.display())) + "\n"))?;
            }
            if misses.is_empty() {
                passed += 1;
            } else {
                failed += 1;
            }
        }
    }
    print(&format!("{passed} passed, {failed} failed\n"))?;
    Ok(if failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn misses(path: &Path) -> Outcome<Vec<String>> {
    let document = Document::open(path)?;
    if document.expect.is_empty() {
        return Err(Problem::new("has no `expect` table of known answers").in_file(path));
    }
    let report = progress::with_bar(|work| document.run(work))
        .map_err(|problem| files::locate(problem, path))?;
    Ok(expect::misses(&document.expect, &report.whole_json()))
}
