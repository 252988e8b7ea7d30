//! Imports of players' real files, which are not ours to ship. Run these with
//! `WARGAUGE_REFERENCE=FOLDER cargo test -- --ignored`.

use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::LazyLock;
use wargauge_workbench::base::names::fold;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::import::{self, Imported};
use wargauge_workbench::scenario::{Scenario, examples};
use wargauge_workbench::wh40k::data::{self, Library};
use wargauge_workbench::wh40k::units::{self, UnitCard};

use crate::support::Folder;

pub fn reference(path: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("WARGAUGE_REFERENCE").expect("WARGAUGE_REFERENCE names the folder"),
    )
    .join(path)
}

fn expected() -> Value {
    serde_json::from_str(&std::fs::read_to_string(reference("expected/datasheets.json")).unwrap())
        .unwrap()
}

pub static BOTH_EDITIONS: LazyLock<Library> =
    LazyLock::new(|| data::read_library(&reference("data"), &Work::default()).unwrap());

/// Both editions without Game Datacards.
pub static BSDATA: LazyLock<Library> = LazyLock::new(|| {
    let folders = ["data/bsdata-10e", "data/bsdata-11e"].map(reference);
    data::read_libraries(&folders, &Work::default()).unwrap()
});

/// A unit's stats, in the shape of the expected ones.
fn stats(unit: &UnitCard) -> Value {
    let sorted = |mut rows: Vec<Value>| {
        rows.sort_by_key(Value::to_string);
        rows
    };
    let models = unit.models.iter().map(|row| {
        json!([
            fold(&row.name),
            row.count,
            row.movement,
            row.toughness,
            row.save,
            row.invulnerable,
            row.wounds,
            row.leadership,
            row.objective_control,
            row.feel_no_pain
        ])
    });
    let weapons = unit.weapons.iter().map(|row| {
        let abilities = sorted(
            row.abilities
                .iter()
                .map(|ability| fold(ability).into())
                .collect(),
        );
        json!([
            fold(&row.name),
            row.melee,
            row.count,
            row.range,
            row.attacks,
            row.skill,
            row.strength,
            row.ap,
            row.damage,
            abilities,
            fold(&row.mode_of)
        ])
    });
    json!({ "points": unit.points, "size": unit.size(), "faction": sorted(unit.faction.iter().map(|name| fold(name).into()).collect()), "models": sorted(models.collect()), "weapons": sorted(weapons.collect()) })
}

fn expected_card(sheet: &Value) -> UnitCard {
    let models = sheet["models"].as_array().unwrap().iter().map(|row| {
        json!({ "name": row["name"], "count": row["count"], "move": row["M"], "toughness": row["T"], "save": row["Sv"], "invulnerable": row["invulnerable"], "wounds": row["W"], "leadership": row["Ld"], "objective_control": row["OC"], "feel_no_pain": sheet["feel_no_pain"] })
    });
    let weapons = sheet["weapons"].as_array().unwrap().iter().map(|row| {
        json!({ "name": row["name"], "melee": row["kind"] == "melee", "count": row["count"], "range": row["range"], "attacks": row["A"], "skill": row["skill"], "strength": row["S"], "ap": row["AP"], "damage": row["D"], "abilities": row["abilities"], "mode_of": row["mode_of"].as_str().unwrap_or("") })
    });
    let card = json!({ "points": sheet["points"], "faction": sheet["faction"], "models": models.collect::<Value>(), "weapons": weapons.collect::<Value>() });
    files::from_tree(&card).unwrap()
}

#[test]
#[ignore = "needs the reference data"]
fn the_import_command_gives_every_expected_stat() {
    let imported = Folder::new().json(&["import", reference("data/bsdata-11e").to_str().unwrap()]);
    let (units, mut faults): (Vec<UnitCard>, Vec<String>) =
        (files::from_tree(&imported["units"]).unwrap(), vec![]);
    for sheet in expected()["datasheets"].as_array().unwrap() {
        let file = sheet["catalogue"]
            .as_str()
            .unwrap()
            .trim_end_matches(".json")
            .rsplit(" - ")
            .next()
            .unwrap();
        let unit = units
            .iter()
            .find(|unit| unit.id == sheet["entry_id"] && unit.catalogue.ends_with(file))
            .unwrap();
        let sizes: serde_json::Map<_, _> = unit
            .sizes
            .iter()
            .skip(1)
            .map(|size| (size.models.to_string(), size.points.into()))
            .collect();
        let limited = unit
            .defences
            .iter()
            .find(|effect| effect.words().starts_with("Feel No Pain"))
            .map(|effect| effect.words());
        let checks = [
            (stats(unit), stats(&expected_card(sheet))),
            (
                json!([fold(&unit.name), unit.size()]),
                json!([fold(sheet["unit"].as_str().unwrap()), sheet["min_models"]]),
            ),
            (
                sizes.into(),
                sheet.get("points_by_size").cloned().unwrap_or(json!({})),
            ),
            (
                json!(unit.surcharges.first()),
                sheet["repeat_surcharge"].clone(),
            ),
            (
                json!(
                    sheet["keywords_include"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter(|keyword| unit.is(keyword.as_str().unwrap()))
                        .collect::<Vec<_>>()
                ),
                sheet["keywords_include"].clone(),
            ),
            (
                json!(limited),
                json!(sheet.get("conditional_feel_no_pain").map(|it| format!(
                    "Feel No Pain {}+ ({})",
                    it["value"],
                    it["against"][0].as_str().unwrap()
                ))),
            ),
        ];
        faults.extend(
            checks
                .into_iter()
                .filter(|(found, wanted)| found != wanted)
                .map(|(found, wanted)| format!("{}\n{found}\n{wanted}", unit.name)),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs the reference data"]
fn every_catalogue_has_its_number_of_datasheets() {
    for (folder, files) in expected()["counts"].as_object().unwrap() {
        for (file, counts) in files.as_object().unwrap() {
            let library = data::read_library(
                &reference(&format!("data/{folder}/{file}")),
                &Work::default(),
            )
            .unwrap();
            let tagged = |tag| {
                library
                    .opened()
                    .flat_map(|catalogue| &catalogue.units)
                    .filter(|unit| unit.name.contains(tag))
                    .count()
            };
            let unresolved = library
                .warnings()
                .iter()
                .find_map(|warning| {
                    warning
                        .split(": ")
                        .nth(1)?
                        .split_once(" links to entries")?
                        .0
                        .parse()
                        .ok()
                })
                .unwrap_or(0);
            let found = json!({ "non_legends": tagged("") - tagged("[Legends]"), "of_which_crucible": tagged("[Crucible]"), "legends": tagged("[Legends]"), "unresolved_root_links": unresolved });
            assert_eq!(&found, counts, "{folder}/{file}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_roster_has_its_units_and_points() {
    let table = std::fs::read_to_string(reference("data/rosters/SOURCE.md")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| {
            line.split('|')
                .map(|cell| cell.trim().trim_matches('`'))
                .collect()
        })
        .collect();
    assert_eq!(rows.len(), 16);
    for row in rows {
        let path = reference("data/rosters").join(row[1]);
        let alone = Folder::new().json(&["import", path.to_str().unwrap()]);
        let Ok(Imported::Roster(roster)) =
            import::read(&path, Some(&BOTH_EDITIONS), &Work::default())
        else {
            panic!("{}", row[1])
        };
        assert_eq!(
            [
                alone["units"].as_array().unwrap().len().to_string(),
                alone["points"].to_string()
            ],
            row[3..5],
            "{}",
            row[1]
        );
        assert_eq!(
            [
                roster.army.units.len().to_string(),
                roster.army.points().to_string()
            ],
            row[3..5],
            "{}",
            row[1]
        );
        // One datasheet is only in a catalogue that the reference data lacks.
        let bare = roster
            .army
            .units
            .iter()
            .map(|entry| &entry.unit)
            .filter(|unit| unit.models.is_empty() || unit.weapons.is_empty());
        assert!(
            bare.into_iter()
                .all(|unit| unit.name == "Eradicator Squad with Heavy Bolters"),
            "{}: {:?}",
            row[1],
            roster.warnings
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_unit_can_attack_and_be_attacked() {
    let Scenario::Attack(mut scenario) = examples::named("plasma-into-terminators")
        .unwrap()
        .document
        .scenario
        .clone()
    else {
        panic!()
    };
    let mut faults = vec![];
    for unit in BOTH_EDITIONS
        .catalogues()
        .iter()
        .flat_map(|catalogue| &catalogue.units)
    {
        // This is terrain, for which the data gives no Toughness or Wounds.
        if unit.name == "Searchlight" {
            assert!(unit.models.is_empty() && unit.weapons.is_empty());
            continue;
        }
        scenario.set_attacker(unit.clone());
        (scenario.target, scenario.phase) = (unit.clone(), None);
        faults.extend(
            Document::new(Scenario::Attack(scenario.clone()))
                .run(&Work::default())
                .err()
                .map(|problem| format!("{} {}: {problem}", unit.catalogue, unit.name)),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs the reference data"]
fn all_sixteen_armies_have_ledgers_whose_enablers_come_from_the_data() {
    let catalogues = json!(reference("data"));
    for catalogue in units::starter_armies() {
        crate::ledger::assert_own_dials_move(&catalogue.name, catalogues.clone());
    }
    for (army, rule, role, count) in [
        ("Tyranids", "Synapse", "enablers", 17),
        ("Tyranids", "Shadow in the Warp", "enablers", 17),
        ("Space Wolves", "Curse of the Wulfen", "receivers", 4),
        ("Space Wolves", "Curse of the Wulfen", "enablers", 9),
        (
            "Adeptus Mechanicus",
            "Doctrina Imperatives",
            "receivers",
            34,
        ),
        (
            "Adeptus Mechanicus",
            "Doctrina Imperatives: Battleline",
            "enablers",
            2,
        ),
        ("Astra Militarum", "Voice of Command", "enablers", 14),
        ("Death Guard", "Nurgle's Gift: melee", "receivers", 30),
        ("Drukhari", "Power from Pain", "receivers", 23),
        ("Emperor's Children", "Thrill Seekers", "receivers", 18),
        ("Genestealer Cults", "Cult Ambush", "receivers", 7),
        (
            "Leagues of Votann",
            "Prioritised Efficiency: footings",
            "receivers",
            22,
        ),
        ("Thousand Sons", "Doombolt", "enablers", 12),
    ] {
        let result = crate::ledger::ledger(army, json!({ "catalogues": catalogues }));
        let found = &result["rules"]
            .as_array()
            .unwrap()
            .iter()
            .find(|found| found["name"] == rule)
            .unwrap()[role];
        assert_eq!(
            found.as_array().unwrap().len(),
            count,
            "{army}, {rule}: {found}"
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn slips_in_the_data_do_not_leave_a_unit_unarmed_or_alone() {
    let named = |name: &'static str| {
        BOTH_EDITIONS
            .catalogues()
            .iter()
            .flat_map(|catalogue| &catalogue.units)
            .filter(move |unit| unit.name == name)
    };
    assert_eq!(
        named("Gretchin (Armageddon)")
            .map(UnitCard::size)
            .collect::<Vec<_>>(),
        [10]
    );
    let dreadnought = named("Venerable Dreadnought").next().unwrap();
    assert!([true, false].iter().all(|&melee| {
        dreadnought
            .weapons
            .iter()
            .any(|weapon| weapon.melee == melee)
    }));
}

#[test]
#[ignore = "needs the reference data"]
fn paired_weapons_in_text_lists_count_once() {
    for (file, unit, weapon, count) in [
        (
            "astra-militarum-10e-wtc-compact.txt",
            "Leman Russ Vanquisher",
            "Multi-melta",
            2,
        ),
        (
            "world-eaters-10e-wtc-full.txt",
            "Forgefiend",
            "Ectoplasma cannon",
            3,
        ),
        (
            "world-eaters-11e-gwapp.txt",
            "Maulerfiend",
            "Magma cutter",
            2,
        ),
    ] {
        let read = import::read(
            &reference("data/rosters").join(file),
            Some(&BOTH_EDITIONS),
            &Work::default(),
        );
        let Ok(Imported::Roster(roster)) = read else {
            panic!("{file}")
        };
        let unit = &roster
            .army
            .units
            .iter()
            .find(|entry| entry.unit.name == unit)
            .unwrap()
            .unit;
        assert_eq!(
            unit.weapons
                .iter()
                .find(|row| row.name == weapon)
                .unwrap()
                .count,
            count,
            "{file}"
        );
        assert_eq!(roster.edition == 10, file.contains("10e"));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn both_dominions_tables_are_read_whole() {
    let read = |game: &str| {
        Folder::new().json(&[
            "import",
            reference(&format!("data/dominions/{game}/BaseU.csv"))
                .to_str()
                .unwrap(),
        ])
    };
    let (dom6, dom5) = (read("dom6"), read("dom5"));
    for (table, game, counts) in [
        // Of the 583 with morale 30 in the table, 21 gain more from Death 4.
        (&dom6, "dom6", [4091, 311, 583 - 21, 319]),
        (&dom5, "dom5", [3469, 228, 518, 297]),
    ] {
        let count = |test: fn(&&Value) -> bool| {
            table["units"]
                .as_array()
                .unwrap()
                .iter()
                .filter(test)
                .count()
        };
        let found = [
            count(|_| true),
            count(|unit| unit["morale"] == 50),
            count(|unit| unit["morale"] == 30),
            count(|unit| unit["fear"].is_u64()),
        ];
        assert_eq!(
            (&table["rules"], &table["warnings"], found),
            (&json!(game), &json!([]), counts)
        );
    }
    for (id, name, morale, per_square) in [
        (18, "Militia", 8, 3),
        (20, "Heavy Cavalry", 10, 2),
        (90, "Lava Warrior", 14, 2),
        (747, "Heart Companion", 13, 5),
        (195, "Longdead", 50, 3),
        (216, "Dragon", 30, 1),
    ] {
        let unit = dom6["units"]
            .as_array()
            .unwrap()
            .iter()
            .find(|unit| unit["id"] == id)
            .unwrap();
        assert_eq!(
            json!([unit["name"], unit["morale"], unit["per_square"]]),
            json!([name, morale, per_square])
        );
        assert_eq!(unit["fear"].as_u64(), (id == 216).then_some(10));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_datasheet_is_within_its_own_limits_at_every_size() {
    let mut faults = std::collections::BTreeSet::new();
    let mut count = 0;
    let armies = BSDATA.catalogues().iter().enumerate();
    for (place, catalogue) in armies.filter(|(_, catalogue)| !catalogue.is_library) {
        // These link to the Space Marines' file, which the reference data lacks, so some groups are empty.
        let lacks_options = catalogue.edition == 11 && catalogue.name.contains("Astartes");
        for card in &catalogue.units {
            count += 1;
            let sizes = card.sizes.iter().map(|size| Some(size.models));
            for size in sizes.chain([None]) {
                let built = BSDATA
                    .loadout(place, place, &card.id, size, &Default::default())
                    .unwrap();
                let name = format!("{}th, {}", catalogue.edition, card.name);
                if size.is_some_and(|size| size != built.unit.size()) {
                    faults.insert(format!("{name}: its size is miscounted"));
                }
                let is_for_lack = |fault: &&String| lacks_options && fault.contains(": 0 taken");
                let own = built.faults.iter().filter(|fault| !is_for_lack(fault));
                faults.extend(own.map(|fault| format!("{name}: {fault}")));
            }
        }
    }
    println!("{count} datasheets");
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}

#[test]
#[ignore = "needs the reference data"]
fn every_army_has_its_rule_and_whole_units() {
    use crate::ledger::{ledger, unit};
    let as_played = |army: &str, folder: &str| {
        ledger(
            army,
            json!({ "catalogues": reference(folder), "dials": "as-played" }),
        )
    };
    let armies = [
        "Necrons",
        "T'au Empire",
        "Adepta Sororitas",
        "Adeptus Custodes",
        "Grey Knights",
        "Aeldari",
        "Imperial Knights",
        "Chaos Knights",
        "Chaos Daemons",
        "Chaos Space Marines",
        "Black Templars",
        "Deathwatch",
        "Ultramarines",
    ];
    for army in armies {
        let result = as_played(army, "data");
        crate::whole_units::assert_parts_sum(&result);
        let units = |dials: Value| {
            ledger(
                army,
                json!({ "catalogues": reference("data"), "dials": dials }),
            )["units"]
                .clone()
        };
        assert_ne!(units(json!({ "faction": 1 })), units(json!({})), "{army}");
    }
    let necrons = as_played("Necrons", "data/bsdata-11e");
    assert!(necrons["apart"].to_string().contains("Tomb Citadel Walls"));
    assert_eq!(
        unit(&necrons, "Skorpekh Lord")["bodyguard"],
        "Skorpekh Destroyers"
    );
    let tau = as_played("T'au Empire", "data/bsdata-11e");
    assert!(unit(&tau, "Commander in Enforcer Battlesuit")["ranged"].as_f64() > Some(30.0));
    let children = as_played("Emperor's Children", "data/bsdata-11e");
    assert!(unit(&children, "Chaos Rhino")["cargo"].is_string());
}
