//! Every reader gives the clean result on a file as people really save it.

use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::Look;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::examples;

#[test]
fn names_stay_text_in_every_export() {
    for (example, name) in [
        ("two-small-armies", "Khorne Berzerkers"),
        ("mountain-pass", "Invaders"),
        ("winds-or-rain-on-an-army", "Archers"),
        ("plasma-into-terminators", "Terminator"),
        ("a-duel", "Sleeper"),
    ] {
        let (example, mut times_shown) = (examples::named(example).unwrap(), 0);
        let text = example.text.replace(name, "=1+1<b>&");
        let scenario = Document::parse(&text).unwrap().scenario;
        for view in scenario.views() {
            let report = scenario
                .run(view, &Default::default(), &Default::default())
                .unwrap();
            let csv = report.to_csv();
            assert!(
                !csv.split(['\n', ','])
                    .any(|cell| cell.trim_start_matches('"').starts_with('=')),
                "{csv}"
            );
            let svg = figure::svg(&report, &Look::PLAIN).unwrap_or_default();
            assert!(!svg.contains("<b>"), "{view:?}");
            times_shown += usize::from(svg.contains("=1+1&lt;b&gt;&amp;"))
                + usize::from(csv.contains("'=1+1<b>&"));
        }
        assert!(times_shown > 0, "{name}");
    }
}
