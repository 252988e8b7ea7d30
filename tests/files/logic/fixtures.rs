//! Every file in `fixtures/` gives its known answers, and every example runs.

use crate::support::repository;
use serde_json::Value;
use wargauge_workbench::files;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::Look;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Kind, examples};

#[test]
fn every_fixture_and_example_is_saved_whole() {
    let fixtures = files::find_files(&repository().join("fixtures"), &["toml", "json"]).unwrap();
    let opened = fixtures.iter().map(|path| Document::open(path).unwrap());
    for document in opened.chain(
        examples::all()
            .iter()
            .map(|example| example.document.clone()),
    ) {
        for syntax in [Syntax::Toml, Syntax::Json] {
            assert_eq!(
                Document::parse(&document.to_text(syntax).unwrap()).unwrap(),
                document
            );
        }
    }
}

#[test]
fn every_view_of_every_example_has_a_verdict_and_exports() {
    for example in examples::all() {
        for view in example.document.scenario.kind().views() {
            let report = example
                .document
                .scenario
                .run(view, &Default::default(), &Work::default())
                .unwrap();
            assert!(
                report.verdict.ends_with('.') && report.to_csv().lines().count() > 1,
                "{} {view:?}",
                example.name
            );
            for table in &report.tables {
                assert!(
                    table
                        .rows
                        .iter()
                        .all(|row| row.len() == table.columns.len()),
                    "{} {view:?}",
                    example.name
                );
            }
            assert!(
                report.charts.is_empty()
                    || !figure::svg(&report, &Look::PLAIN).unwrap().contains("NaN")
            );
        }
    }
}

/// Whether everything in `old` is in `new`, which may have more keys.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

/// These files are never edited. If this fails, players' files no longer open: mend the code.
#[test]
fn a_version_1_file_of_every_kind_opens_whole() {
    let folder = repository().join("fixtures/saved");
    for kind in Kind::ALL {
        assert!(
            folder
                .join(format!("v1-{kind:?}.toml").to_lowercase())
                .exists()
        );
    }
    for path in files::find_files(&folder, &["toml"]).unwrap() {
        let text = std::fs::read_to_string(path).unwrap();
        let saved = Document::parse(&text)
            .unwrap()
            .to_text(Syntax::Toml)
            .unwrap();
        assert!(
            holds(
                &files::parse(&saved).unwrap(),
                &files::parse(&text).unwrap()
            ),
            "{saved}"
        );
    }
}
