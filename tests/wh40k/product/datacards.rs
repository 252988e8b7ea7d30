//! Game Datacards files, alone and beside BSData, and the detachments that lists take from them.

use crate::samples::{CATALOGUE, DATACARDS, SYSTEM};
use crate::support::Folder;
use serde_json::{Value, json};

pub const LIST: &str = "Dusk (120 Points)\nLamplighters\nNight Watch\nStrike Force (2000 Points)\n\n\
    Attached Unit 1\nChandler (60 Points)\n• Attached as: Leader (Character)\n• Warlord\n• 1x Ladle\n• Enhancement: Brass Ladder\n\n\
    Wick Squad (60 Points)\n• Attached as: Bodyguard\n• 1x Wick Boss\n  ◦ 1x Pole\n• 5x Wick\n  ◦ 5x Pole\n";

fn names(list: &Value) -> Vec<&str> {
    let all = list.as_array().unwrap().iter();
    all.map(|own| own["name"].as_str().unwrap()).collect()
}

#[test]
fn a_file_gives_its_datasheets_and_detachments() {
    let read = Folder::with("it.json", DATACARDS).json(&["import", "it.json"]);
    assert_eq!(read["warnings"], json!([]));
    let units = read["units"].as_array().unwrap();
    let named = |name: &str| units.iter().find(|unit| unit["name"] == name).unwrap();
    let squad = named("Wick Squad");
    assert_eq!(squad["sizes"][1], json!({ "models": 12, "points": 110 }));
    assert_eq!(names(&squad["models"]), ["Wicks", "Wick Boss"]);
    assert_eq!(squad["models"][1]["invulnerable"], 6);
    assert_eq!(
        (names(&squad["weapons"]), &squad["weapons"][0]["count"]),
        (vec!["Pole"], &json!(6))
    );
    assert_eq!(named("Chandler")["leads"], json!(["Wick Squad"]));

    let watch = &read["detachments"][0];
    assert_eq!(watch["name"], "Night Watch");
    assert_eq!(watch["rules"][0]["status"], "applied");
    assert_eq!(watch["enhancements"][0]["points"], 15);
    assert_eq!(
        [
            &watch["stratagems"][0]["cost"],
            &watch["stratagems"][0]["status"]
        ],
        [&json!(2), &json!("switch")]
    );
}

#[test]
fn beside_bsdata_it_adds_stratagems_and_replaces_no_datasheet() {
    let folder = Folder::with("system.gst", SYSTEM);
    folder.write("wardens.json", CATALOGUE);
    let alone = folder.json(&["import", "."]);
    folder.write(
        "cards/wardens.json",
        DATACARDS
            .replace("Lamplighters", "Wardens")
            .replace("Chandler", "Marshal"),
    );
    let both = folder.json(&["import", "."]);
    let marshals = |read: &Value| -> Vec<Value> {
        let units = read["units"].as_array().unwrap().iter();
        units
            .filter(|unit| unit["name"] == "Marshal")
            .cloned()
            .collect()
    };
    assert_eq!(marshals(&both), marshals(&alone));
    assert_eq!(
        names(&both["detachments"][0]["stratagems"]),
        ["Flare Up", "Steady Hands"]
    );
}

#[test]
fn a_lists_units_carry_their_detachments_rule_their_enhancements_and_their_leaders() {
    let folder = Folder::with("cards/it.json", DATACARDS);
    folder.write("list.txt", LIST);
    let read = folder.json(&["import", "list.txt", "--catalogues", "cards"]);
    assert_eq!(
        (&read["warnings"], &read["points"]),
        (&json!([]), &json!(120))
    );
    assert_eq!(names(&read["detachments"]), ["Night Watch"]);
    let (chandler, squad) = (&read["units"][0], &read["units"][1]);
    assert!(names(&chandler["rules"]).contains(&"Brass Ladder"));
    assert!(names(&squad["rules"]).contains(&"Trimmed Wicks"));
    assert_eq!(names(&squad["leaders"]), ["Chandler"]);
}

#[test]
fn a_broken_file_or_another_games_is_refused_by_name() {
    for (text, cause) in [
        (DATACARDS.replace("40k-11e", "aos"), "is for aos"),
        (DATACARDS.replace("\"cost\": 2", "\"cost\": []"), "line"),
        (
            DATACARDS[..DATACARDS.len() - 9].to_owned(),
            "not a valid Game Datacards file",
        ),
    ] {
        let run = Folder::with("it.json", text).run(&["import", "it.json"]);
        assert!(
            run.code == Some(2) && run.errors.contains("it.json") && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}

#[test]
fn weapons_are_found_however_the_source_words_them() {
    let squad = |edit: &dyn Fn(&mut Value)| {
        let mut cards: Value = serde_json::from_str(DATACARDS).unwrap();
        let mut sheets = cards["datasheets"].as_array_mut().unwrap().iter_mut();
        edit(
            sheets
                .find(|sheet| sheet["name"].to_string().contains("Wick Squad"))
                .unwrap(),
        );
        let read = Folder::with("it.json", cards.to_string())
            .json(&["import", "it.json", "--search", "wick"]);
        let weapons = read["units"][0]["weapons"].as_array().unwrap().iter();
        weapons
            .map(|row| format!("{} {}", row["count"], row["name"]))
            .collect::<Vec<_>>()
    };
    let poles = ["6 \"Pole\""];
    assert_eq!(
        squad(&|sheet| sheet["loadout"] =
            json!("The Wick Boss and every Wick is equipped with: pole.")),
        poles
    );
    assert_eq!(
        squad(&|sheet| sheet["loadout"] = json!("Every model is equipped with: nothing, pole.")),
        poles
    );
    assert_eq!(
        squad(&|sheet| sheet["meleeWeapons"][0]["profiles"][0]["name"] = json!("Pole – Melee")),
        poles
    );
    let misfiled = |sheet: &mut Value| {
        sheet["composition"] = json!([
            "It has at most 12 models.",
            "Every model is equipped with: pole."
        ]);
        sheet["loadout"] = json!("■ **1 Wick Boss**\n■ **5-11 Wicks**");
    };
    assert_eq!(squad(&misfiled), poles);
}
