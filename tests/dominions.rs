//! Whole Dominions armies: scenarios, unit tables, mods and the Army fear screen.

use crate::support::{Folder, Window, refusal, repository, solve};
use eframe::egui::{Key, Modifiers};
use serde_json::{Value, json};
use std::path::PathBuf;
use wargauge::app::Options;
use wargauge_workbench::scenario::Scenario;

const SQUAD: &str = "[[army.squads]]\nunits = [{ name = 'Pikes', count = 20, morale = 11 }]";
const CAPTAIN: &str = "[[army.commanders]]\nname = 'Captain'\nmorale = 14";

fn scenario(keys: &str, sources: &str, army: &str) -> String {
    format!(
        "version = 1\nkind = 'dominions'\nrules = 'dom6'\n{keys}\n[[sets]]\nsources = [{sources}]\n{army}"
    )
}

fn sample(name: &str) -> PathBuf {
    repository().join("tests/samples/dominions").join(name)
}

fn figure(text: &str, pointer: &str) -> f64 {
    solve(text).json.pointer(pointer).unwrap().as_f64().unwrap()
}

#[test]
fn with_no_switches_a_commander_has_the_classic_curve_and_takes_his_troops_with_him() {
    let classic = figure(crate::support::COMMANDER, "/curves/0/routed/10");
    let result = solve(&scenario(
        "switches = []",
        "{ spell = 'Blood Rain' }",
        &format!("{CAPTAIN}\n{SQUAD}"),
    ))
    .json;
    let curve = &result["curves"][0];
    assert_eq!(curve["method"], "exact");
    for curve in [curve, &curve["squads"][0], &curve["squads"][1]] {
        assert!((curve["routed"][10].as_f64().unwrap() - classic).abs() < 1e-12);
        assert_eq!(
            [&curve["routed_low"][10], &curve["routed_high"][10]],
            [0.0, 1.0]
        );
    }
}

#[test]
fn sources_keep_to_their_rounds_and_an_own_spell_works_like_a_known_one() {
    let curve = |source: &str| {
        solve(&scenario("trials = 300", source, SQUAD)).json["curves"][0]["routed"].clone()
    };
    let terror = curve("{ spell = 'terror', rounds = '3, 6 to 7' }");
    assert!(
        terror[2] == 0.0
            && terror[3] != 0.0
            && terror[3] == terror[5]
            && terror[6] != terror[5]
            && terror[7] == terror[100]
    );
    assert_eq!(
        curve("{ effect = 'fear', strength = 3, squares = 5, rounds = [3, '6-7'] }"),
        terror
    );
}

#[test]
fn the_needed_morale_is_the_lowest_that_holds() {
    let goal = scenario(
        "view = 'needed'\nround = 8\nchance = 0.8",
        "{ spell = 'wailing-winds' }",
        CAPTAIN,
    );
    let result = solve(&goal).json;
    let routed = |morale: u64| {
        figure(
            &goal
                .replace("'needed'", "'routed'")
                .replace("14", &morale.to_string()),
            "/curves/0/routed/8",
        )
    };
    let needed = result["needed"].as_u64().unwrap();
    assert!(routed(needed) <= 0.2 && routed(needed - 1) > 0.2);
    assert!(
        result["best_counter"].is_string() && result["counters"][4]["holds"] == 1.0 - routed(15)
    );
}

#[test]
fn blood_rain_costs_a_mindless_army_nothing_and_a_like_one_as_much_as_it_gains() {
    let text = scenario("view = 'cost'", "{ spell = 'blood-rain' }", CAPTAIN);
    assert!(figure(&text, "/cost") > 0.1 && figure(&text, "/cost") == figure(&text, "/gain"));
    assert_eq!(
        figure(
            &format!("{text}\n[[caster.squads]]\nunits = [{{ morale = 50, count = 9 }}]"),
            "/cost"
        ),
        0.0
    );
}

#[test]
fn faults_name_their_place() {
    for (source, army, message) in [
        (
            "{ spell = 'terror', level = 2 }",
            SQUAD,
            "sets[0].sources[0]: Terror: the caster's level must be from 3",
        ),
        (
            "{ spell = 'terror', rounds = '9-2' }",
            SQUAD,
            "sources[0].rounds[0]: \"9-2\" is not rounds",
        ),
        (
            "{ spell = 'terror', target = 'Pike' }",
            SQUAD,
            "did you mean \"Pikes\"",
        ),
        (
            "{ spell = 'blood-rain', count = 2 }",
            SQUAD,
            "count: enchantments do not stack",
        ),
        ("{}", SQUAD, "give either a spell"),
        ("", "[army]", "army: is empty"),
        (
            "",
            &format!("{SQUAD}\ncommander = 'Nobody'"),
            "army.squads[0].commander: unknown commander",
        ),
        (
            "",
            &SQUAD.replace("20", "1001"),
            "army.squads[0].units[0].count: must be from 1 to 1000",
        ),
    ] {
        let found = refusal(&scenario("", source, army));
        assert!(found.contains(message), "{found}");
    }
}

fn brief(units: &Value) -> Vec<Value> {
    units
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| json!([unit["id"], unit["name"], unit["morale"], unit["per_square"]]))
        .collect()
}

#[test]
fn a_table_gives_densities_and_is_searched_by_name_or_id() {
    let path = sample("units.csv");
    let found = |search: &str| {
        brief(&Folder::new().json(&["import", path.to_str().unwrap(), "--search", search])["units"])
    };
    assert_eq!(found("volund"), [json!([4, "Völund's Wall", 13, 5])]);
    assert_eq!(found("2"), [json!([2, "Elk Rider", 12, 2])]);
    assert_eq!(found("").len(), 6);

    let clean = std::fs::read_to_string(&path).unwrap();
    let saved = format!(
        "\u{feff}My units\r\n\r\n{}",
        clean
            .replace('\t', ";")
            .replace('\n', "\r\n")
            .replace("mor;", "MOR ;")
    );
    assert_eq!(
        brief(&Folder::with("units.csv", saved).json(&["import", "units.csv"])["units"]),
        found("")
    );
    let run = Folder::with("units.csv", clean.replace("\t7\t\t10", "\tlow\t\t10"))
        .run(&["import", "units.csv"]);
    assert!(
        run.code == Some(2)
            && run
                .errors
                .contains("units.csv, line 2, mor: expected a whole number"),
        "{}",
        run.errors
    );
}

#[test]
fn a_mod_changes_and_adds_units_and_nothing_else() {
    let [table, marsh] = ["units.csv", "marsh.dm"].map(|name| sample(name).display().to_string());
    let result = Folder::new().json(&["import", &marsh, "--catalogues", &table]);
    let units = brief(&result["units"]);
    assert_eq!(
        [&units[0], &units[6], &units[7]],
        [
            &json!([1, "Ditch Digger", 9, 3]),
            &json!([10, "Bog Mother", 30, 1]),
            &json!([40, "Frog Rider", 10, 2])
        ]
    );
    let mother = &result["units"][6];
    assert_eq!(
        [&mother["fear"], &mother["dread"], &mother["leadership"]],
        [&json!(null), &json!(10), &json!(75)]
    );
    assert_eq!(
        result["warnings"],
        json!(["marsh.dm, line 23: #standard lacks its number."])
    );
    assert!(
        Folder::new().json(&["import", &marsh])["warnings"][0]
            .as_str()
            .unwrap()
            .contains("open the unit table too")
    );
}

#[test]
fn an_army_is_built_from_a_remembered_table_and_keeps_its_commanders_through_a_renaming() {
    let home = Folder::new();
    let options = Options {
        home: Some(home.path("")),
        ..Options::default()
    };
    assert!(
        Window::with(Options {
            file: Some(sample("units.csv")),
            ..options.clone()
        })
        .shows("Read 6 Dominions units")
    );
    let mut window = Window::with(options);
    window
        .click("Army fear")
        .click("Target army")
        .click("Add a squad")
        .enter("Search units", "völund");
    assert!(window.shows("Fights at morale 15: 13 base, +1 leadership, +1 inspirational."));
    window.type_slowly("Commander's name", "Captain Vex");
    let Scenario::Dominions(scenario) = window.document().scenario else {
        panic!()
    };
    let commanders: Vec<_> = scenario
        .army
        .squads
        .iter()
        .map(|squad| squad.commander.clone().unwrap())
        .collect();
    assert_eq!(
        commanders,
        ["Captain Vex", "Captain Vex", "Captain", "Captain Vex"]
    );
}

#[test]
fn rules_are_overlaid_and_a_battle_is_replayed_round_by_round() {
    let mut window = Window::open();
    window
        .press(Modifiers::COMMAND, Key::Num2)
        .click("Rules")
        .click("Overlay the classic model");
    assert_eq!(
        window.report().json["curves"][3]["label"],
        "Wailing Winds, classic rules"
    );
    window.click("Classic");
    assert_eq!(
        window.number("/curves/0/routed/5"),
        window.number("/curves/3/routed/5")
    );
    window.click("One battle").slide("Round", 2.0);
    assert!(window.shows("By the end of round 2") && window.shows("Wailing Winds strikes square"));
}
