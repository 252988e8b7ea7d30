//! Dominions unit tables, mods and the army builder.

use crate::support::{Folder, repository};
use crate::window::Window;
use serde_json::{Value, json};
use std::path::PathBuf;
use wargauge::app::Options;
use wargauge_workbench::scenario::Scenario;

fn sample(name: &str) -> PathBuf {
    repository().join("tests/samples/dominions").join(name)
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
        [&units[0], &units[7], &units[6]],
        [
            &json!([1, "Ditch Digger", 9, 3]),
            &json!([5000, "Bog Mother", 30, 1]),
            &json!([40, "Frog Rider", 10, 2])
        ]
    );
    let mother = &result["units"][7];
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
        .open_example("winds-or-rain-on-an-army")
        .click("Enemy")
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
    let mut window = Window::on_example("winds-or-rain-on-an-army");
    window.click("Settings").click("Overlay the study's rules");
    assert_eq!(
        window.report().json["curves"][3]["label"],
        "Wailing Winds, classic rules"
    );
    window.click("Study");
    assert_eq!(
        window.number("/curves/0/routed/5"),
        window.number("/curves/3/routed/5")
    );
    window.view("One battle").slide("Round", 2.0);
    assert!(window.shows("By the end of round 2") && window.shows("Wailing Winds strikes square"));
}

const DOM6_TABLE: &str = "id,name,mor,size,mountmnr,leader,berserk,blind,spiritsight,fear\n\
    1,Reaver,12,3,,10,3,,,5\n\
    3,Seer,9,3,,10,,1,1,\n";

const DOM5_TABLE: &str = "id,name,mor,size,leader\n1,Reaver,12,2,10\n";

/// The result of importing a mod, whose commands are given on one line, over a table.
fn modded(table: &str, commands: &str) -> Value {
    let folder = Folder::with("units.csv", table);
    folder.write("it.dm", commands.replace(" #", "\n#"));
    folder.json(&["import", "it.dm", "--catalogues", "units.csv"])
}

#[track_caller]
fn unit(result: &Value, id: u32) -> &Value {
    let units = result["units"].as_array().unwrap();
    units.iter().find(|unit| unit["id"] == id).unwrap()
}

#[test]
fn a_value_of_0_takes_away_that_ability_and_no_other() {
    let result = modded(
        DOM6_TABLE,
        "#selectmonster 1 #berserk 0 #fear 0 #animal #animal 0 #end #selectmonster 3 #blind 0 #end",
    );
    assert!(unit(&result, 1)["traits"].is_null() && unit(&result, 1)["fear"].is_null());
    assert_eq!(unit(&result, 3)["traits"], json!(["ignores-dread"]));
    assert_eq!(result["warnings"], json!([]));
}

#[test]
fn extra_leadership_adds_to_the_games_usual_tier_or_to_one_named_anywhere() {
    for (table, commands, leadership) in [
        (DOM5_TABLE, "", 40),
        (DOM6_TABLE, "", 50),
        (DOM5_TABLE, "#command 15", 55),
        (DOM5_TABLE, "#goodleader #clear #command 15", 55),
        (DOM6_TABLE, "#command 15 #expertleader", 165),
        (DOM6_TABLE, "#expertleader #command 15", 165),
        (DOM6_TABLE, "#command 15 #command 0", 50),
        (DOM6_TABLE, "#poorleader #command -25", 0),
    ] {
        let result = modded(table, &format!("#newmonster 6000 {commands} #end"));
        assert_eq!(unit(&result, 6000)["leadership"], leadership, "{commands}");
    }
    let result = modded(
        DOM6_TABLE,
        "#newmonster 6000 #undcommand 5 #okundeadleader #magiccommand 7 #end",
    );
    assert_eq!(unit(&result, 6000)["undead_leadership"], 55);
    assert_eq!(unit(&result, 6000)["magic_leadership"], 7);
}

#[test]
fn selecting_an_empty_id_starts_a_unit_there() {
    let named = modded(
        DOM5_TABLE,
        "#selectmonster 2 #name \"Fen Boar\" #mor 15 #end",
    );
    assert_eq!(brief(&named["units"])[1], json!([2, "Fen Boar", 15, 3]));
    assert_eq!(named["warnings"], json!([]));

    let unnamed = modded(DOM5_TABLE, "#selectmonster 2 #mor 15 #end");
    assert!(
        unnamed["warnings"][0]
            .as_str()
            .unwrap()
            .contains("unit 2 is selected, but is not known")
    );
}

#[test]
fn unnumbered_units_take_the_free_ids_that_are_kept_for_mods() {
    for (table, first) in [(DOM5_TABLE, 3500), (DOM6_TABLE, 5000)] {
        let commands = format!(
            "#newmonster #mor 11 #end #newmonster #mor 12 #end #newmonster {} #mor 13 #end #selectmonster {first} #mor 14 #end",
            first + 1
        );
        let result = modded(table, &commands);
        let morales = [first, first + 1, first + 2].map(|id| unit(&result, id)["morale"].clone());
        assert_eq!(morales, [14, 13, 12]);
        assert_eq!(result["warnings"], json!([]));
    }
}

#[test]
fn a_unit_may_name_one_that_comes_further_down() {
    let steed = "#newmonster 6001 #name \"Great Newt\" #size 7 #mor 17 #end";
    for mount in ["6001", "\"great newt\""] {
        let result = modded(
            DOM6_TABLE,
            &format!("#newmonster 6000 #mountmnr {mount} #end {steed}"),
        );
        assert_eq!(unit(&result, 6000)["size"], 7);
        assert_eq!(result["warnings"], json!([]));
    }
    let copied = modded(
        DOM6_TABLE,
        &format!("#newmonster 6000 #copystats 6001 #size 4 #end {steed}"),
    );
    assert_eq!(
        brief(&copied["units"])[2],
        json!([6000, "Great Newt", 17, 2])
    );
    assert!(
        copied["warnings"][0]
            .as_str()
            .unwrap()
            .contains("comes further down")
    );
}

#[test]
fn other_names_for_an_ability_count_and_what_is_left_out_is_told() {
    let result = modded(
        DOM6_TABLE,
        "#newmonster 6000 #autoberserk 1 #almostundead #end",
    );
    assert_eq!(
        unit(&result, 6000)["traits"],
        json!(["berserker", "undead"])
    );
    for (commands, warning) in [
        ("#newmonster 6000 #magicskill 12 1 #end", "has no path 12"),
        ("#newmonster 1 #end", "replaces unit 1, Reaver"),
        ("#newmonster 6000 #copystats -1 #end", "-1 is out of range"),
        (
            "#newmonster 6000 #mountmnr \"Nag\" #end",
            "rides unit \"Nag\"",
        ),
    ] {
        let warnings = modded(DOM6_TABLE, commands)["warnings"].to_string();
        assert!(
            warnings.contains(&warning.replace('"', "\\\"")),
            "{warnings}"
        );
    }
}

#[test]
fn magic_paths_give_leadership_and_only_in_dominions_5_fear() {
    let gifts = |unit: &Value| {
        [
            "leadership",
            "undead_leadership",
            "magic_leadership",
            "fear",
        ]
        .map(|key| unit[key].as_u64().unwrap_or(0))
    };
    let rows = "1,Witch,10,3,10,,1,2,1,1\n2,Shade,10,3,0,5,,,3,\n3,Old One,10,3,50,,,,5,\n";
    let header = "id,name,mor,size,leader,fear,F,S,D,B";
    let import = |table: String| Folder::with("units.csv", table).json(&["import", "units.csv"]);

    let dom6 = import(format!("{header},mountmnr\n{rows}"));
    assert_eq!(gifts(unit(&dom6, 1)), [20, 60, 60, 0]);
    assert_eq!(gifts(unit(&dom6, 2)), [0, 150, 0, 5]);
    assert_eq!(gifts(unit(&dom6, 3)), [50, 250, 0, 0]);
    let dom5 = import(format!("{header}\n{rows}"));
    assert_eq!(gifts(unit(&dom5, 1)), [15, 35, 30, 0]);
    assert_eq!(gifts(unit(&dom5, 2)), [0, 0, 0, 8]);
    assert_eq!(gifts(unit(&dom5, 3)), [50, 150, 0, 5]);

    // Path 7 is Glamour in Dominions 6, and Blood in Dominions 5.
    let mage = "#newmonster 6000 #magicskill 4 3 #clearmagic #magicskill 7 2 #end";
    assert_eq!(gifts(unit(&modded(DOM6_TABLE, mage), 6000)), [50, 0, 20, 0]);
    assert_eq!(
        gifts(unit(&modded(DOM5_TABLE, mage), 6000)),
        [40, 10, 10, 0]
    );
}
