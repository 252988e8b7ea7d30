//! Every file in `fixtures/` gives its known answers, and every example runs.

use crate::support::repository;
use wargauge_workbench::files;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::Look;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::examples;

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
        let mut scenario = example.document.scenario.clone();
        // Some views of a battle play it tens of thousands of times.
        if let Scenario::Dominions(battle) = &mut scenario
            && battle.fight
        {
            battle.trials = Some(32);
        }
        for view in scenario.views() {
            let report = scenario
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
