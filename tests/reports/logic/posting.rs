//! Pictures, summaries and lines that stand alone in a chat.

use crate::reports::common::posting::words;
use crate::support::{COMMANDER, Folder, repository, solve};
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure::{Anchor, Look, Palette, Shape};
use wargauge_workbench::report::{Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, figure};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Scenario, View, examples};
use wargauge_workbench::wh40k::army::ArmyView;

fn example(name: &str) -> Document {
    examples::named(name).unwrap().document.clone()
}

#[test]
fn a_picture_and_a_summary_name_the_question_the_answer_and_the_method() {
    for (name, facts) in [
        (
            "a-led-charge-with-its-rules",
            &["11th edition", "Charged", "Rules counted"][..],
        ),
        (
            "a-mages-best-spell",
            &["Warlock", "Dominions 6, by the full rules", "Troops:"],
        ),
        ("which-fear-spell", &["against a commander", "Morale 14"]),
        ("a-shooting-phase", &["11th edition", "Shooting", "Goal:"]),
        (
            "world-eaters-ledger",
            &["World Eaters", "th edition", "As played"],
        ),
        (
            "blessings-with-angron",
            &["Blessings of Khorne", "Wanted, in order"],
        ),
        ("mountain-pass", &["Invaders against Garrison", "Terrain:"]),
        ("charge-rolls", &["The odds of", "means"]),
    ] {
        let report = example(name).run(&Work::default()).unwrap();
        let picture = words(&figure::svg(&report, &Look::PLAIN).unwrap());
        let summary = report.summary();
        assert!(summary.chars().count() < 2000);
        let own = [&report.caption.subject, &report.verdict, &report.method].map(String::as_str);
        for text in facts.iter().chain(&own) {
            let escaped = text.replace('>', "&gt;");
            assert!(picture.contains(&escaped), "{name}: {text} in {picture}");
            assert!(summary.contains(text), "{name}: {text} in {summary}");
        }
    }
}

#[test]
fn what_an_answer_leaves_out_goes_with_it() {
    let mut report = solve(COMMANDER);
    report.warnings = (1..=5)
        .map(|number| format!("Left out: rule {number}."))
        .collect();
    for text in [
        words(&figure::svg(&report, &Look::PLAIN).unwrap()),
        report.summary(),
    ] {
        assert!(text.contains("rule 3.") && text.contains("And 2 more warnings."));
    }
}

/// The file is never edited. If this fails, the lines in players' chats no longer open.
#[test]
fn a_version_1_line_opens_as_the_file_that_it_was_made_from() {
    let open = |name: &str| Document::open(&repository().join("fixtures/saved").join(name));
    assert_eq!(
        open("v1-one-line.txt").unwrap(),
        open("v1-attack-with-rules.toml").unwrap()
    );
}

fn lines(values: impl Fn(f64) -> f64) -> Chart {
    let points = (0..=100).map(|x| [f64::from(x), values(x.into())]);
    Chart {
        title: String::new(),
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new("Routed", Scale::Share),
        marks: Marks::Lines(vec![Series::new("It", points)]),
    }
}

#[test]
fn an_axis_ends_where_the_lines_level_out_and_says_so() {
    let quick = lines(|x| 1.0 - 0.8f64.powf(x));
    assert_eq!(quick.bounds()[0], [0.0, 15.0]);
    assert_eq!(quick.x_label(), "Round (little changes from 15 to 100)");
    let late = |x| if x > 90.0 { 0.9 } else { 0.5 };
    for whole in [lines(|x| x / 100.0), lines(late), lines(|_| 0.0)] {
        assert_eq!(
            (whole.bounds()[0], whole.x_label()),
            ([0.0, 100.0], "Round".to_owned())
        );
    }
}

fn example_in(name: &str, view: &str) -> Report {
    let mut document = examples::named(name).unwrap().document.clone();
    document.choose_view(view).unwrap();
    document.run(&Work::default()).unwrap()
}

#[test]
fn an_axis_keeps_a_wide_roll_the_chosen_round_and_the_spread() {
    let rolls = solve("version = 1\nkind = 'dice'\nexpression = 'd3'\ncompare = ['20d20']");
    assert!(rolls.charts[0].bounds()[0][1] > 250.0);

    let chart = &example_in("casualties-and-full-rules", "routed").charts[0];
    let [[_, right], [_, top]] = chart.bounds();
    let mut spread = chart.series().iter().flat_map(|line| &line.spread);
    assert!(right >= 30.0 && spread.all(|&[_, high]| high <= top));
}

#[test]
fn every_chart_of_rounds_reaches_the_chosen_round() {
    for view in ["routed", "overview", "cost"] {
        let text = examples::named("winds-or-rain-on-an-army").unwrap().text;
        let mut document = Document::parse(text).unwrap();
        let Scenario::Dominions(scenario) = &mut document.scenario else {
            panic!("the example is of another kind")
        };
        scenario.round = 95;
        document.choose_view(view).unwrap();
        let report = document.run(&Work::default()).unwrap();
        assert!(report.charts[0].bounds()[0][1] >= 95.0, "{view}");
    }
}

#[test]
fn a_caption_and_a_headline_are_of_the_view_that_is_shown() {
    let caption = |name, view| {
        let caption = example_in(name, view).caption;
        format!("{} {}", caption.subject, caption.paragraph())
    };
    let charge = "a-led-charge-with-its-rules";
    let with_own_defence = |view| {
        let text = examples::named(charge).unwrap().text;
        let text = text.replace("[target]\n", "[target]\ndamage_reduction = 1\n");
        let mut document = Document::parse(&text).unwrap();
        document.choose_view(view).unwrap();
        let report = document.run(&Work::default()).unwrap();
        report.caption.paragraph()
    };
    assert!(with_own_defence("slain").contains("-1 Damage"));
    assert!(!with_own_defence("matrix").contains("-1 Damage"));
    assert!(caption("world-eaters-ledger", "rituals").starts_with("Rituals"));
    let map = caption("three-spell-sets", "heat-map");
    assert!(
        !map.contains("Morale 14") && !map.contains("curve"),
        "{map}"
    );
    let verdict = example_in(charge, "order").verdict;
    assert!(!verdict.contains("0.000"), "{verdict}");
}

#[test]
fn names_around_a_grid_lie_flat_and_whole() {
    let names: Vec<String> = (1..=16)
        .map(|number| format!("Khorne Berzerkers {number} + Master of Executions"))
        .collect();
    let chart = Chart {
        marks: Marks::Heat(Heat {
            rows: names.clone(),
            columns: names[..13].to_vec(),
            cells: vec![vec![Cell::Number(123.0, 0); 13]; 16],
            value: Axis::new("Points", Scale::Number),
        }),
        ..lines(|x| x)
    };
    for width in [560.0, 850.0, 1400.0] {
        let size = [width, figure::least_height(&chart, width)];
        let mut flat = Vec::new();
        for shape in figure::shapes(&chart, size, &Palette::LIGHT) {
            if let Shape::Text {
                text, anchor, at, ..
            } = shape
                && anchor != Anchor::Upright
            {
                assert!(at[1] < size[1]);
                flat.push(text);
            }
        }
        let flat = flat.join(" ");
        assert!(
            names[..13]
                .iter()
                .all(|name| flat.matches(name).count() == 2),
            "{width}: {flat}"
        );
        assert_eq!(flat.matches("123").count(), 16 * 13 + 1, "{width}");
    }
}

#[test]
fn a_narrow_cell_is_rounded_and_a_tiny_chance_gets_a_short_bar() {
    let texts = |marks: Marks| -> Vec<String> {
        let chart = Chart {
            marks,
            x: Axis::new("Chance", Scale::Share),
            ..lines(|x| x)
        };
        let shapes = figure::shapes(&chart, [400.0, 300.0], &Palette::LIGHT);
        let text_of = |shape| match shape {
            Shape::Text { text, .. } => Some(text),
            _ => None,
        };
        shapes.into_iter().filter_map(text_of).collect()
    };
    let grid = texts(Marks::Heat(Heat {
        rows: vec!["A".to_owned()],
        columns: vec!["B".to_owned(); 11],
        cells: vec![
            [0.694, 0.9997]
                .repeat(6)
                .into_iter()
                .map(Cell::Share)
                .collect(),
        ],
        value: Axis::new("Chance", Scale::Share),
    }));
    assert!(
        ["69%", ">99%"]
            .iter()
            .all(|text| grid.contains(&text.to_string())),
        "{grid:?}"
    );
    let chances = Series::new("Chance", [[0.0, 0.0], [1.0, 1e-5]]);
    let bars = texts(Marks::Bars(vec!["A".to_owned(); 2], vec![chances]));
    assert!(bars.contains(&"10%".to_owned()) && !bars.contains(&"0.00".to_owned()));
}

#[test]
fn every_cell_has_the_figure_of_the_attack_that_it_opens() {
    let share_in = |attack| {
        let mut document = Document::new(Scenario::Attack(Box::new(attack)));
        document.choose_view("matrix").unwrap();
        document.run(&Work::default()).unwrap().json["share_destroyed"].clone()
    };
    let Scenario::Army(armies) = example("two-small-armies").scenario else {
        panic!("it is another kind")
    };
    for view in [ArmyView::Matchup, ArmyView::Threats] {
        let mut document = example("two-small-armies");
        document.view = View::Army(view);
        let grid = document.run(&Work::default()).unwrap().json["points_destroyed"].clone();
        let grid: Vec<Vec<f64>> = serde_json::from_value(grid).unwrap();
        for (row, cells) in grid.iter().enumerate() {
            for (column, points) in cells.iter().enumerate() {
                let attack = armies.attack_at(view, [row, column]).unwrap().unwrap();
                let price = f64::from(attack.target.led_points());
                let share = share_in(attack)[0][0].as_f64().unwrap();
                assert!((share * price - points).abs() < 1e-9, "{row} {column}");
            }
        }
        assert!(armies.attack_at(view, [grid.len(), 0]).unwrap().is_none());
    }
    let Scenario::Attack(attack) = example("plasma-into-terminators").scenario else {
        panic!("it is another kind")
    };
    let opened = attack.attack_at([2, 3]).unwrap();
    assert_eq!(share_in(opened)[0][0], share_in(*attack)[2][3]);
}

#[test]
fn nothing_that_is_shared_holds_more_than_a_files_name() {
    let mage = "sets = [{ mages = [{ paths = { fire = 2 } }] }]\narmy.squads = [{ units = [{ count = 10, morale = 10 }] }]";
    let folder = Folder::with("cats/system.gst", crate::samples::SYSTEM);
    folder.write("cats/wardens.json", crate::samples::CATALOGUE);
    folder.write("cats/secret/broken.cat", "<catalogue");
    let private = folder.path("").to_string_lossy().into_owned();
    for (text, name) in [
        (
            format!(
                "kind = 'dominions'\nrules = 'dom6'\nview = 'best'\ntables = ['secret/mine.dm']\n{mage}"
            ),
            "mine.dm",
        ),
        (
            format!(
                "kind = 'dominions'\nrules = 'dom6'\nview = 'best'\ntables = ['C:\\secret\\mine.dm']\n{mage}"
            ),
            "mine.dm",
        ),
        (
            "kind = 'ledger'\narmy = 'Wardens'\ncatalogues = 'cats'".to_owned(),
            "cats",
        ),
    ] {
        let document =
            Document::open(&folder.write("it.toml", format!("version = 1\n{text}"))).unwrap();
        let report = document.run(&Work::default()).unwrap();
        let from_line = Document::parse(&document.to_line().unwrap()).unwrap();
        let line = from_line
            .to_text(wargauge_workbench::files::Syntax::Json)
            .unwrap();
        assert!(line.contains(name));
        let picture = figure::svg(&report, &Look::PLAIN).unwrap();
        for shared in [
            picture,
            report.summary(),
            report.to_csv(),
            report.json.to_string(),
            line,
        ] {
            assert!(
                !shared.contains(&private) && !shared.contains("secret"),
                "{shared}"
            );
        }
    }
}

#[test]
fn a_pasted_scenario_uses_the_players_own_files_of_the_same_names() {
    let text = "version = 1\nkind = 'ledger'\narmy = 'Orks'\npanel = 'grades.csv'";
    let own = ["/data/other.csv", "/data/grades.csv"].map(std::path::PathBuf::from);
    let Scenario::Ledger(ledger) = Document::parse(text)
        .unwrap()
        .with_files_among(&own)
        .scenario
    else {
        panic!("this is no ledger")
    };
    assert_eq!(ledger.panel.as_ref(), Some(&own[1]));
}

#[test]
fn a_name_in_a_summary_is_no_mention_link_or_markdown() {
    let mut report = solve(COMMANDER);
    report.caption.subject =
        "# @everyone <@12> [odds](https://example.com) **big** `x` <0.1%".to_owned();
    let summary = report.summary();
    let expected = r"# @|everyone <|@|12> \[odds\](https:|//example.com) \*\*big\*\* \`x\` <0.1%";
    assert_eq!(
        summary.lines().next().unwrap().replace('\u{200b}', "|"),
        format!("|{expected}")
    );
}
