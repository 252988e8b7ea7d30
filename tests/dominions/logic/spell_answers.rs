//! What the Dominions views say: weak points, zeros, and how the rules differ.

use crate::support::{COMMANDER, refusal, solve};
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

const PIKES: &str = "[[army.squads]]\nunits = [{ name = 'Pikes', count = 20, morale = 11 }]";

const LED_PIKES: &str = "[[army.commanders]]\nname = 'Captain'\nmorale = 12\n\
    [[army.squads]]\ncommander = 'Captain'\nunits = [{ name = 'Pikes', count = 20, morale = 11 }]";

fn scenario(keys: &str, spell: &str, army: &str) -> String {
    format!(
        "version = 1\nkind = 'dominions'\nrules = 'dom6'\n{keys}\n[[sets]]\nsources = [{{ spell = '{spell}' }}]\n{army}"
    )
}

fn routed(text: &str) -> f64 {
    solve(text).json["curves"][0]["routed"][10]
        .as_f64()
        .unwrap()
}

#[test]
fn a_squad_that_follows_its_commander_is_mended_through_him() {
    let report = solve(&scenario("view = 'needed'", "blood-rain", LED_PIKES));
    assert!(
        report.verdict.contains("it goes when Captain does"),
        "{}",
        report.verdict
    );
    assert_eq!(report.json["remedy"]["change"], "commanders-morale");
    let added = report.json["remedy"]["amount"].as_f64().unwrap();
    let with = |added: f64| {
        let army = LED_PIKES.replace("12", &(12.0 + added).to_string());
        routed(&scenario("trials = 20000", "blood-rain", &army))
    };
    assert!(with(added) < 0.11 && with(added - 1.0) > 0.09);
}

#[test]
fn a_squad_that_is_killed_is_told_what_would_save_it() {
    let report = solve(&scenario("view = 'needed'", "Falling Fires", PIKES));
    assert!(
        report.verdict.contains("fire resistance for the army"),
        "{}",
        report.verdict
    );
}

#[test]
fn on_a_tie_the_weak_point_is_the_commander_whom_the_others_follow() {
    for view in ["squads", "overview"] {
        let verdict = solve(&scenario(
            &format!("view = '{view}'"),
            "blood-rain",
            LED_PIKES,
        ))
        .verdict;
        assert!(
            verdict.starts_with("The weak point is Captain"),
            "{verdict}"
        );
    }
}

#[test]
fn an_overview_has_everyone_and_the_leadership_used() {
    let report = solve(&scenario("view = 'overview'", "blood-rain", LED_PIKES));
    let cells = |column: usize| -> Vec<String> {
        let rows = report.tables[0].rows.iter();
        rows.map(|row| row[column].shown()).collect()
    };
    assert_eq!(cells(0), ["Whole army", "Captain", "Pikes"]);
    assert!(cells(2)[1].contains("20 of 50"), "{:?}", cells(2));
    assert_eq!(cells(5)[1..], ["Its own morale", "No leader left"]);
}

#[test]
fn a_zero_explains_itself() {
    for (spell, army, reason) in [
        ("panic", PIKES, "forces no check"),
        (
            "terror",
            &PIKES.replace("11", "50"),
            "all of them are mindless",
        ),
        ("Dust to Dust", PIKES, "all of them are immune to it"),
        (
            "terror', rounds = '20-",
            PIKES,
            "not cast until after round 10",
        ),
    ] {
        let notes = solve(&scenario("", spell, army)).notes.concat();
        assert!(notes.contains(reason), "{spell}: {notes}");
    }
}

#[test]
fn a_near_certainty_has_no_interval_past_the_whole() {
    let report = solve(&scenario("", "terror", &PIKES.replace("11", "3")));
    let cells = report.tables[0].rows[0].iter().map(|cell| cell.shown());
    for text in cells.chain([report.verdict.clone()]) {
        assert!(!(text.contains('>') && text.contains('±')), "{text}");
        assert!(!text.contains("100% to 100%"), "{text}");
    }
    assert!(report.verdict.contains(">99"), "{}", report.verdict);
}

#[test]
fn an_interval_that_reaches_an_end_is_shown_as_a_bound() {
    let shown = [1.0, 0.998, 0.98, 0.003, 0.0].map(|share| format::estimate(share, 0.004));
    assert_eq!(shown, [">99.2%", ">99.0%", "98.0% ± 0.8", "<1.1%", "<0.8%"]);
}

#[test]
fn a_squad_has_one_answer_in_either_kind_of_file() {
    let squad = COMMANDER
        .replace("squad_size = 1", "squad_size = 30")
        .replace("\"blood-rain\"", "'wailing-winds', 'blood-rain'");
    let mut answers = Vec::new();
    for model in ["study", "manual", "full"] {
        let mut document =
            Document::parse(&format!("{squad}model = '{model}'\nprecision = 0.5")).unwrap();
        let answer = |document: &Document| {
            let result = document.run(&Work::default()).unwrap().json;
            result["curves"][0]["routed"][5].as_f64().unwrap()
        };
        let simple = answer(&document);
        let Scenario::Dominions(scenario) = &document.scenario else {
            panic!()
        };
        document = Document::new(Scenario::Dominions(Box::new(scenario.grown())));
        assert!((answer(&document) - simple).abs() < 0.012, "{model}");
        answers.push(simple);
    }
    assert!(
        answers[1] > answers[0] + 0.1 && answers[2] > answers[0] + 0.01,
        "{answers:?}"
    );
}

#[test]
fn the_rules_that_matter_come_largest_first_and_each_does_what_it_says() {
    let result = solve(&scenario("view = 'rules'", "blood-rain", LED_PIKES)).json;
    let switches = result["switches"].as_array().unwrap();
    assert_eq!(switches[0]["switch"], "frighten-forces-no-check");
    let sizes: Vec<f64> = switches
        .iter()
        .map(|flip| flip["change"].as_f64().unwrap().abs())
        .collect();
    assert!(sizes.is_sorted_by(|one, next| one >= next));
    for model in result["models"].as_array().unwrap() {
        let own = routed(&scenario(
            &format!("model = {}", model["model"]),
            "blood-rain",
            LED_PIKES,
        ));
        assert!(
            (own - model["lost"].as_f64().unwrap()).abs() < 0.02,
            "{model}"
        );
    }
}

#[test]
fn the_manual_routs_a_squad_that_is_beyond_its_leader_and_old_files_do_not() {
    let crowd = LED_PIKES.replace("20", "400");
    assert!(routed(&scenario("model = 'manual'", "panic", &crowd)) > 0.99);
    assert_eq!(routed(&scenario("", "panic", &crowd)), 0.0);
    let both = refusal(&scenario("model = 'manual'\nswitches = []", "panic", PIKES));
    assert!(both.contains("either a model or switches"), "{both}");
}

#[test]
fn the_short_spelling_is_saved_as_it_was_read_and_grows_with_its_density() {
    let keys = "squad_size = 14\nper_square = 7\nhit_rate = 0.04\nmalus_cap = 9";
    let document = Document::parse(&COMMANDER.replace("squad_size = 1", keys)).unwrap();
    let saved = document.to_text(Syntax::Toml).unwrap();
    assert!(saved.contains("kind = \"morale\""), "{saved}");
    assert_eq!(Document::parse(&saved).unwrap(), document);

    let Scenario::Dominions(scenario) = &document.scenario else {
        panic!()
    };
    let grown = Document::new(Scenario::Dominions(Box::new(scenario.grown())));
    let saved = grown.to_text(Syntax::Toml).unwrap();
    let unit = solve(&format!("view = 'morale'\n{saved}")).json["units"][0].take();
    assert_eq!(
        (&unit["count"], &unit["per_square"]),
        (&14.into(), &7.into())
    );
    assert!(refusal(&saved.replace("per_square = 7", "per_square = 21")).contains("per_square"));
}

#[test]
fn a_version_1_file_with_no_squad_limit_keeps_its_morale() {
    let squad = "[[army.squads]]\ncommander = 'Captain'\nunits = [{ count = 5, morale = 11 }]";
    let army = format!("{LED_PIKES}\n{squad}\n{squad}\n{squad}");
    let text = |switches| {
        scenario(
            &format!("view = 'morale'\nswitches = {switches}"),
            "panic",
            &army,
        )
    };
    let morale = |text: &str| solve(text).json["units"][1]["morale"].take();
    let old = text("['No squad limit']");
    assert_eq!(morale(&text("[]")), 9);
    assert_eq!(morale(&old), 11);
    assert_eq!(morale(&old.replace("dom6", "dom5")), 9);
    assert_eq!(morale(&old.replace("version = 1", "version = 2")), 11);
}

#[test]
fn a_version_1_file_may_use_its_other_words_for_a_model_and_a_comparison() {
    let read = |keys| Document::parse(&format!("{COMMANDER}{keys}")).unwrap();
    assert_eq!(
        read("model = 'classic'\ncompare.by = 'density'"),
        read("compare.by = 'per-square'")
    );
    assert_eq!(read("compare.by = 'rules'"), read("compare.by = 'game'"));
}
