//! One invented army in both sources, with rules that only some models have, or that the data hides.

use super::nodes::{Node, blade, gear, group, gun, model};
use crate::support::Folder;
use serde_json::{Value, json};
use std::sync::LazyLock;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data::{self, Library};

pub static IN_BSDATA: LazyLock<Library> = LazyLock::new(|| library(true, false));
pub static IN_DATACARDS: LazyLock<Library> = LazyLock::new(|| library(false, true));
pub static IN_BOTH: LazyLock<Library> = LazyLock::new(|| library(true, true));

const LENS: &str = "Add 1 to the Damage characteristic of ranged weapons equipped by the bearer.";
const TRIPOD: &str =
    "If this unit Remains Stationary, its Foreman model is equipped with the tripod gun weapon.";
const MOODS: &str = "Each round, select one of the abilities in the Moods section. This model then has that ability.";
const WARY: &str = "This model has a 4+ invulnerable save.";
const CROSS: &str = "Each time this model makes an attack, add 1 to the Hit roll.";
const SWARM: &str = "If your Army Faction is BEEKEEPERS, each time a model in this unit makes a melee attack, add 1 to the Wound roll.";
const CHORUS: &str = "If your Army Faction is BEEKEEPERS, each time a model in this unit makes a melee attack, add 1 to the Hit roll.";
const GIFT: &str = "SMOKERS units from your army have the DRONE keyword. SMOKERS units from your army have the CALM keyword while they stand.";
const HONEY: &str =
    "Each time a model in this unit makes a ranged attack, add 1 to the Wound roll.";
const JELLY: &str = "Add 2 to the Attacks characteristic of melee weapons equipped by the bearer.";

const PAIR: &str = "If this model is equipped with two melee weapons in addition to its feet, add 1 to the Attacks characteristic of those two weapons.";
const FUMES: &str =
    "When it shoots, select up to two different Fume weapons. It is equipped with only those.";
const SHIELD: &str = "Add 1 to the bearer's Wounds characteristic.";

/// A roster has the profiles of a group among the others.
pub fn roster() -> String {
    let queen = (Node::new("Queen", "model").stats("Queen", "3+", "10"))
        .says("Temper", MOODS)
        .says("Cross", CROSS);
    let force = json!({ "catalogueName": "Sample - Beekeepers", "selections": [queen] });
    json!({ "roster": { "name": "Mine", "forces": [force] } }).to_string()
}

fn library(has_bsdata: bool, has_datacards: bool) -> Library {
    let folder = Folder::new();
    if has_bsdata {
        folder.write("system.gst", super::SYSTEM);
        folder.write("army.json", json!({ "catalogue": catalogue() }).to_string());
    }
    if has_datacards {
        for (index, cards) in [chapter(), cards(), strangers()].iter().enumerate() {
            folder.write(&format!("cards{index}.json"), cards.to_string());
        }
    }
    data::read_library(&folder.path(""), &Work::default()).unwrap()
}

fn catalogue() -> Value {
    // The army rule is in a catalogue that is not here.
    let army_rule = json!({ "name": "Swarm Call", "type": "rule", "targetId": "absent" });
    let unit = |name: &str| {
        Node::new(name, "unit")
            .costs(100)
            .is("Faction: Beekeepers")
            .with("infoLinks", &army_rule)
    };
    let smoker = |name: &str| {
        model(name)
            .carries(gun("Smoke gun"))
            .carries(blade("Knife"))
    };
    let with_lens = smoker("Smoker w/ Lens")
        .limits(0, 2)
        .carries(gear("Lens").says("Lens", LENS));
    let foreman = model("Foreman")
        .is("Psyker")
        .carries(gun("Tripod gun"))
        .carries(gun("Hex"))
        .carries(blade("Knife"));
    let smokers = unit("Smokers")
        .stats("Smoker", "3+", "2")
        .says("Tripod", TRIPOD)
        .carries(foreman)
        .has(group("Smokers", 4, 9, &[smoker("Smoker"), with_lens]));
    let moods = Node::new("Moods", "")
        .says("Wary", WARY)
        .says("Cross", CROSS);
    let queen = unit("Queen")
        .set("type", "model")
        .stats("Queen", "3+", "10")
        .says("Temper", MOODS)
        .with("infoGroups", moods)
        .with("rules", json!({ "name": "Damaged 3" }))
        .has(blade("Sting").limits(2, 2));
    let pointer = json!({ "name": "Honey Flow", "description": "See the datasheets." });
    let giver = "While they huddle, your units have the Warm Core ability.";
    let winter = gear("Winter Hive")
        .with("rules", json!({ "name": "Huddle", "description": giver }))
        .says("Warm Core", HONEY);
    let detachments = gear("Detachment").has(group(
        "Detachment",
        1,
        1,
        &[gear("Summer Hive").with("rules", pointer), winter],
    ));
    json!({
        "id": "bees", "name": "Sample - Beekeepers", "gameSystemId": "sys",
        "selectionEntries": [smokers, queen, guards(unit("Guards")), walker(unit("Walker")), detachments],
    })
}

/// A sergeant whose invulnerable save was left blank, and a shield that is in its bearer's profile.
fn guards(unit: Node) -> Node {
    let guard = |name: &str, wounds, save| {
        let stats = [("T", "4"), ("Sv", "3+"), ("W", wounds), ("InSv", save)];
        (model(name).profile(name, "Unit", &stats)).carries(blade("Knife"))
    };
    let zeal =
        "Each time a Guards Prime model in this unit makes a melee attack, add 1 to the Hit roll.";
    unit.says("Zeal", zeal)
        .carries(guard("Guard Prime", "2", ""))
        .has(guard("Guard", "2", "5+").limits(3, 3))
        .carries(guard("Guard w/ Lid", "3", "5+").says("Lid", SHIELD))
}

/// A bonus that a modifier puts in the profiles, and weapons of which only some fire.
fn walker(unit: Node) -> Node {
    let more_attacks = json!({ "type": "increment", "field": "A", "value": 1, "affects": "self.entries.profiles.Melee Weapons" });
    let fume = |gear: Node, (name, attacks)| {
        let stats = [
            ("A", attacks),
            ("BS", "3+"),
            ("S", "4"),
            ("AP", "0"),
            ("D", "1"),
        ];
        gear.profile(name, "Fume", &stats)
    };
    let fumes = [("Haze", "1"), ("Fog", "2"), ("Smog", "4")].into_iter();
    unit.set("type", "model")
        .stats("Walker", "3+", "8")
        .says("Pair", PAIR)
        .says("Fumes", FUMES)
        .modifies(more_attacks)
        .carries(fumes.fold(gear("Fumes"), fume))
        .carries(blade("Feet"))
        .has(blade("Claw").limits(2, 2))
}

fn guns(names: &[&str]) -> Vec<Value> {
    let gun = |&name: &&str| {
        let abilities = Vec::from_iter((name == "Hex").then_some("Psychic"));
        json!({ "profiles": [{ "name": name, "attacks": "2", "skill": "3+", "strength": "4", "ap": "0", "damage": "1", "keywords": abilities }] })
    };
    names.iter().map(gun).collect()
}

fn blades(name: &str) -> Value {
    json!([{ "profiles": [{ "name": name, "range": "Melee", "attacks": "3", "skill": "3+", "strength": "4", "ap": "-1", "damage": "1" }] }])
}

fn sheet(name: &str, wounds: u8, rest: Value) -> Value {
    let mut sheet = json!({
        "id": name, "name": name, "factions": ["Beekeepers"], "composition": [format!("1 {name}")],
        "stats": [{ "name": name, "t": "4", "sv": "3+", "w": wounds }],
        "loadout": "Every model is equipped with: knife.", "meleeWeapons": blades("Knife"),
        "points": [{ "models": "1", "cost": "100" }],
    });
    for (key, value) in rest.as_object().unwrap() {
        sheet[key] = value.clone();
    }
    sheet
}

fn ability(name: &str, text: &str) -> Value {
    json!({ "name": name, "description": text })
}

fn card(name: &str, text: &str) -> Value {
    json!({ "name": name, "rules": [{ "type": "text", "text": text }] })
}

fn cards() -> Value {
    let army_rule = json!([{ "name": "Swarm Call" }]);
    let smokers = json!({
        "keywords": ["Psyker"], "composition": ["1 Foreman", "4-9 Smokers"],
        "loadout": "The Foreman is equipped with: hex; knife.\nEvery Smoker is equipped with: smoke gun; knife.",
        "wargear": ["Up to 2 Smokers can each be equipped with 1 lens."],
        "rangedWeapons": guns(&["Smoke gun", "Hex", "Tripod gun"]),
        "abilities": { "faction": army_rule, "other": [ability("Tripod", TRIPOD)], "wargear": [ability("Lens", LENS)] },
        "points": [{ "models": "5", "cost": "100" }, { "models": "10", "cost": "200" }],
    });
    let queen = json!({
        "loadout": "This model is equipped with: sting.", "meleeWeapons": blades("Sting"),
        "abilities": {
            "faction": army_rule, "core": [{ "name": "Damaged 3" }], "other": [ability("Temper", MOODS)],
            "primarch": [{ "name": "Temper", "abilities": [ability("Wary", WARY), ability("Cross", CROSS)] }],
        },
    });
    let court = json!({
        "keywords": ["Character"], "composition": ["1 Steward", "2 Pages"],
        "points": [{ "models": "3", "cost": "100" }],
    });
    let limbs = [blades("Feet")[0].clone(), blades("Claw")[0].clone()];
    let walker = json!({
        "loadout": "This model is equipped with: feet; claw; smoke gun; scout bee.",
        "wargear": ["This model's smoke gun can be replaced with 1 claw."],
        "meleeWeapons": limbs, "rangedWeapons": guns(&["Smoke gun"]),
        "abilities": {
            "other": [ability("Pair", PAIR)],
            "wargear": [ability("Scout Bee", "The bearer is equipped with the following weapon:")],
        },
    });
    let brood = json!({
        "composition": ["1 Grub Nurse", "1 Grizzled Keeper", "2 Fat Grubs", "3 Thin Grubs"],
        "stats": [{ "name": "Grub Nurse", "t": "4", "sv": "3+", "w": "2" }, { "name": "Thin Grub", "t": "4", "sv": "3+", "w": "1" }],
        "loadout": "Every model is equipped with: knife.\nEvery Hatched Grub added to this unit is equipped with: hex.",
        "rangedWeapons": guns(&["Hex"]), "meleeWeapons": blades("Knife – knife"),
        "points": [{ "models": "7", "cost": "100" }],
    });
    json!({
        "name": "Beekeepers", "source": "40k-11e",
        "datasheets": [
            sheet("Smokers", 2, smokers), sheet("Queen", 10, queen), sheet("Hive Court", 2, court),
            sheet("Walker", 8, walker), sheet("Brood", 1, brood),
        ],
        "detachments": [{ "name": "Summer Hive" }],
        "enhancements": [{ "name": "Royal Jelly", "cost": "10", "description": JELLY, "detachment": "Summer Hive" }],
        "rules": {
            "army": [card("Swarm Call", SWARM)],
            "detachment": [{ "detachment": "Summer Hive", "rules": [card("Honey Flow", HONEY), card("Castes", GIFT)] }],
        },
    })
}

/// It takes its parent's datasheets, and has another army rule.
fn chapter() -> Value {
    let own = json!({ "factions": ["Beekeepers", "Droners"], "abilities": { "faction": [{ "name": "Low Chorus" }] } });
    json!({
        "name": "Droners", "parent_name": "Beekeepers", "source": "40k-11e",
        "datasheets": [sheet("Cantor", 4, own)], "rules": { "army": [card("Low Chorus", CHORUS), card("Swarm Call", "It is described in another book.")] },
    })
}

fn strangers() -> Value {
    let own = json!({ "factions": ["Orchardists"] });
    json!({ "name": "Orchardists", "source": "40k-11e", "datasheets": [sheet("Pruner", 4, own)] })
}
