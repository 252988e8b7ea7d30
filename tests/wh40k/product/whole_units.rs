//! The ledger's whole units: abilities, leaders, transports, loadouts, the mission and detachments.

use crate::samples::DATACARDS;
use crate::support::Folder;
use crate::wh40k::common::ledger::{assert_factor, unit};
use crate::wh40k::common::whole_units::{assert_parts_sum, number};
use serde_json::{Value, json};

/// The sample army, in which the squad may swap poles for a weak weapon or a strong one.
pub fn lamplighters_with_options() -> Folder {
    let mut cards: Value = serde_json::from_str(DATACARDS).unwrap();
    let sheets = cards["datasheets"].as_array_mut().unwrap();
    let squad = (sheets.iter_mut())
        .find(|sheet| sheet["name"].to_string().contains("Wick Squad"))
        .unwrap();
    let weapons = squad["meleeWeapons"].as_array_mut().unwrap();
    for (name, attacks) in [("Twig", "1"), ("Maul", "9")] {
        let mut weapon = weapons[0].clone();
        weapon["profiles"][0]["name"] = json!(name);
        weapon["profiles"][0]["attacks"] = json!(attacks);
        weapons.push(weapon);
    }
    squad["wargear"] = json!([
        "Any number of models can each have their pole replaced with 1 twig.",
        "For every 3 models in this unit, 1 model's pole can be replaced with 1 maul.",
    ]);
    Folder::with("cards/it.json", cards.to_string())
}

fn lamplighters(more: Value) -> Value {
    let mut scenario =
        json!({ "version": 1, "kind": "ledger", "army": "Lamplighters", "catalogues": "cards" });
    scenario
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    let folder = lamplighters_with_options();
    folder.write("ledger.json", scenario.to_string());
    folder.json(&["run", "ledger.json"])
}

#[test]
fn the_loadout_is_the_best_of_the_legal_ones() {
    let result = lamplighters(json!({ "dials": { "loadouts": 1 } }));
    let squad = unit(&result, "Wick Squad");
    let models = squad["models"].as_u64().unwrap();
    assert_eq!(
        squad["loadout"],
        format!(
            "{models} models: {} × Maul, {} × Pole",
            models / 3,
            models / 3 * 2
        )
    );
    let first = lamplighters(json!({}));
    assert_eq!(unit(&first, "Wick Squad")["loadout"], "6 models: 6 × Pole");
    assert!(number(squad, "per_point") > number(unit(&first, "Wick Squad"), "per_point"));
    assert_parts_sum(&result);
}

#[test]
fn a_detachment_lifts_units_only_on_its_dial() {
    let valued = |dial: u8| {
        lamplighters(
            json!({ "detachment": "night watch", "dials": { "detachment": dial }, "view": "detachment" }),
        )
    };
    let with_it = valued(1);
    assert_eq!(with_it["detachments"], json!(["Night Watch"]));
    let squad = unit(&with_it, "Wick Squad");
    assert!(number(squad, "value") > number(&squad["datasheet"], "value"));
    assert_parts_sum(&with_it);
    assert_factor(unit(&valued(0), "Wick Squad"), "value", 1.0);
}
