//! The ways in which lists say who leads whom, and what the army takes. Nothing may be lost without a word.

use crate::samples::ferrymen;
use crate::support::Folder;
use crate::wh40k::common::list_forms::{HEAD, clean, detachments};
use serde_json::json;

#[test]
fn a_nickname_and_a_short_name_find_the_armys_own_unit() {
    assert_eq!(
        clean(&format!("{HEAD}Pilot, Old Salt (60 points)")).units[0]
            .unit
            .name,
        "Pilot"
    );

    let folder = Folder::with("cards/ferrymen.json", ferrymen::cards().to_string());
    let other = ferrymen::cards()
        .to_string()
        .replace("Ferrymen", "Smugglers");
    folder.write(
        "cards/smugglers.json",
        other
            .replace("River Barge", "Barge")
            .replace("river barge", "barge"),
    );
    folder.write(
        "list.txt",
        format!("{HEAD}Ferrymen Barge (100 points)\nPilot (60 points)"),
    );
    let read = folder.json(&["import", "list.txt", "--catalogues", "cards"]);
    assert_eq!(read["units"][0]["name"], "River Barge");
}

#[test]
fn rosterizers_file_is_a_list() {
    let asset = |item: &str, quantity: u32, included: Vec<serde_json::Value>| json!({ "item": item, "quantity": quantity, "assets": { "included": included } });
    let rower = asset(
        "Model§Rower",
        4,
        vec![
            asset("Weapon§Net caster", 4, vec![]),
            asset("Weapon§Oar", 4, vec![]),
        ],
    );
    let mut rowers = asset(
        "Unit§Rower Squad",
        1,
        vec![asset("Model§Coxswain", 1, vec![]), rower],
    );
    rowers["stats"] = json!({ "Points": { "value": 70 } });
    let settings =
        ["Faction§Ferrymen", "Detachment§Night Crossing"].map(|item| asset(item, 1, vec![]));
    let roster = asset("Roster§Roster", 1, [&settings[..], &[rowers]].concat());
    let folder = Folder::with("cards/it.json", ferrymen::cards().to_string());
    let path = folder.write(
        "list.json",
        json!({ "rulebook": {}, "snapshot": roster }).to_string(),
    );
    assert!(wargauge_workbench::scenario::import::is_importable(&path));
    assert_eq!(
        folder.json(&["import", "list.json", "--catalogues", "cards"])["points"],
        70
    );
    let army = clean(&folder.read("list.json"));
    assert_eq!(
        (
            army.units[0].unit.count_of("Net caster"),
            detachments(&army)
        ),
        (4, vec!["Night Crossing"])
    );
}
