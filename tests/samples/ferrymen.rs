//! An invented army in the form of Game Datacards, with each sort of option.

use serde_json::{Value, json};
use std::sync::LazyLock;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data::{self, Library};

pub static FERRYMEN: LazyLock<Library> = LazyLock::new(|| {
    let folder = crate::support::Folder::with("ferrymen.json", cards().to_string());
    data::read_library(&folder.path(""), &Work::default()).unwrap()
});

fn weapons(range: &str, names: &[&str]) -> Vec<Value> {
    let profile = |name: &str| json!({ "name": name, "range": range, "attacks": "2", "skill": "3+", "strength": "4", "ap": "0", "damage": "1" });
    let weapon =
        |modes: &&str| json!({ "profiles": modes.split('|').map(profile).collect::<Vec<_>>() });
    names.iter().map(weapon).collect()
}

fn sheet(name: &str, keywords: &[&str], wounds: u8, rest: Value) -> Value {
    let mut sheet = json!({
        "id": name.to_lowercase(), "name": name, "factions": ["Ferrymen"], "keywords": keywords,
        "stats": [{ "name": name, "m": "6\"", "t": "4", "sv": "3+", "w": wounds, "ld": "6+", "oc": "1" }],
        "composition": [format!("1 {name}")],
    });
    for (key, value) in rest.as_object().unwrap() {
        sheet[key] = value.clone();
    }
    sheet
}

pub fn cards() -> Value {
    let hatch =
        json!({ "name": "Hatch Cover", "description": "The bearer has a 4+ invulnerable save." });
    let cork = json!({ "name": "Cork Vest", "description": "The bearer has a Wounds characteristic of 3." });
    let bell = json!({ "name": "Fog Bell", "description": "The bearer's unit has Leadership 5+." });
    let leads = "This model can be attached to the following units:\n■ Rower Squad";
    let pilot = sheet(
        "Pilot",
        &["Infantry", "Character"],
        4,
        json!({
            "loadout": "This model is equipped with: flare pistol; boat hook.",
            "wargear": ["This model's flare pistol and boat hook can be replaced with 1 anchor and 1 hatch cover."],
            "rangedWeapons": weapons("12\"", &["Flare pistol – Red|Flare pistol – White"]),
            "meleeWeapons": weapons("Melee", &["Boat hook", "Anchor"]),
            "abilities": { "wargear": [hatch] }, "leader": leads,
            "points": [{ "models": "1", "cost": "60" }],
        }),
    );
    let purser = sheet(
        "Purser",
        &["Infantry", "Character"],
        3,
        json!({
            "loadout": "This model is equipped with: cash box.",
            "meleeWeapons": weapons("Melee", &["Melee"]),
            "wargearOptions": [{ "instruction": "Default Wargear", "options": [{ "name": "Cash box", "cost": "0" }] }],
            "leader": leads, "points": [{ "models": "1", "cost": "40" }],
        }),
    );
    let rowers = sheet(
        "Rower Squad",
        &["Infantry", "Battleline"],
        1,
        json!({
            "composition": ["**1 Coxswain**", "**4‐9 Rowers**"],
            "loadout": "**Every model is equipped with:** line gun; oar.",
            "wargear": [
                "For every 5 models in this unit, up to 2 Rowers can each have their line gun replaced with one of the following:* ◦ 1 harpoon ◦ 1 bilge pump  * You cannot select the same weapon more than once unless it contains 10 models.",
                "For every 5 models in this unit, 1 model’s oar can be replaced with 1 anchor.",
                "Any number of Rowers can each have their line gun replaced with 1 net caster.",
                "1 Rower can be equipped with 1 fog bell.",
            ],
            "rangedWeapons": weapons("18\"", &["Line gun", "Harpoon", "Bilge pump", "Net caster"]),
            "meleeWeapons": weapons("Melee", &["Oar", "Anchor"]),
            "abilities": { "wargear": [bell] },
            "points": [{ "models": "5", "cost": "70" }, { "models": "10", "cost": "140" }],
        }),
    );
    let divers = sheet(
        "Divers",
        &["Infantry"],
        2,
        json!({
            "composition": ["3-6 Divers"],
            "loadout": "Every model is equipped with: gaff; cork vest.",
            "wargear": ["Any number of models can each have their gaff and cork vest replaced with 1 twin knives."],
            "wargearOptions": [{ "instruction": "Default Wargear", "options": [{ "name": "Gaff", "cost": "5" }] }],
            "meleeWeapons": weapons("Melee", &["Gaff", "Twin knives"]),
            "abilities": { "wargear": [cork] },
            "points": [{ "models": "3", "cost": "75" }, { "models": "6", "cost": "150" }],
        }),
    );
    let barges = sheet(
        "River Barge",
        &["Vehicle"],
        10,
        json!({
            "loadout": "This model is equipped with: 2 harpoons; prow.",
            "wargear": ["Each of this model’s harpoons can be replaced with 1 bilge pump.", "This model can be equipped with up to two of the following: ◦ 1 net caster ◦ 1 line gun"],
            "rangedWeapons": weapons("18\"", &["Line gun", "Harpoon", "Bilge pump", "Net caster"]),
            "meleeWeapons": weapons("Melee", &["Prow"]),
            "points": [{ "models": "1", "cost": "100" }],
        }),
    );
    let rule = |detachment: &str, text: &str| json!({ "detachment": detachment, "rules": [{ "name": format!("{detachment} Rule"), "rules": [{ "type": "text", "text": text }] }] });
    json!({
        "name": "Ferrymen", "source": "40k-11e", "compatibleDataVersion": 1,
        "detachments": [{ "name": "Night Crossing", "detachmentPoints": 2 }, { "name": "Army of the Ford", "detachmentPoints": 1 }],
        "rules": { "detachment": [
            rule("Night Crossing", "Divers units from your army have the Battleline keyword."),
            rule("Army of the Ford", "Friendly <k>Ferrymen</k> units' melee attacks have +1 <b>S</b>."),
        ] },
        "enhancements": [
            { "name": "Tide Almanack", "cost": "15", "detachment": "Night Crossing", "description": "This model's melee attacks have +2 A." },
            { "name": "Deep Lungs", "cost": "10", "detachment": "Army of the Ford", "description": "Before the battle, the bearer can be attached to a Divers unit." },
        ],
        "datasheets": [pilot, purser, rowers, divers, barges],
    })
}
