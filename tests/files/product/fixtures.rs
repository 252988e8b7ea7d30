//! Every file in `fixtures/` gives its known answers, and every example runs.

use crate::support::{COMMANDER, Folder, repository};
use wargauge_workbench::files;

#[test]
fn every_fixture_gives_its_known_answers() {
    let fixtures = repository().join("fixtures");
    let run = Folder::new().run(&["check", fixtures.to_str().unwrap()]);
    let count = files::find_files(&fixtures, &["toml", "json"])
        .unwrap()
        .len();
    assert_eq!(
        run.output,
        format!("{count} passed, 0 failed\n"),
        "{}",
        run.errors
    );
}

#[test]
fn a_wrong_or_missing_answer_fails() {
    let folder = Folder::with(
        "wrong.toml",
        format!("{COMMANDER}[expect]\n\"curves.0.held\" = [0.5, 0.01]\nnothing = [0, 1]"),
    );
    let run = folder.run(&["check", "wrong.toml"]);
    assert_eq!(run.code, Some(1));
    assert!(
        run.output.contains("expected 0.5 ± 0.01")
            && run.output.contains("nothing is not in the result"),
        "{}",
        run.output
    );
    assert_eq!(
        Folder::with("none.toml", COMMANDER)
            .run(&["check", "none.toml"])
            .code,
        Some(2)
    );
}
