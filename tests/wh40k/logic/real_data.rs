//! Imports of players' real files, which are not ours to ship. Run these with
//! `WARGAUGE_REFERENCE=FOLDER cargo test -- --ignored`.

use crate::support::reference;
use crate::wh40k::common::ledger::{ledger, unit};
use crate::wh40k::common::real_data::{BOTH_EDITIONS, expected};
use crate::wh40k::common::whole_units::assert_parts_sum;
use crate::wh40k::logic::ledger::assert_own_dials_move;
use serde_json::{Value, json};
use std::sync::LazyLock;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::import::Imported;
use wargauge_workbench::scenario::{Scenario, examples, import};
use wargauge_workbench::wh40k::data::Library;
use wargauge_workbench::wh40k::units::UnitCard;
use wargauge_workbench::wh40k::{data, units};

/// Both editions without Game Datacards.
pub static BSDATA: LazyLock<Library> = LazyLock::new(|| {
    let folders = ["data/bsdata-10e", "data/bsdata-11e"].map(reference);
    data::read_libraries(&folders, &Work::default()).unwrap()
});

#[test]
#[ignore = "needs the real data"]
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
#[ignore = "needs the real data"]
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
#[ignore = "needs the real data"]
fn all_sixteen_armies_have_ledgers_whose_enablers_come_from_the_data() {
    let catalogues = json!(reference("data"));
    for catalogue in units::starter_armies() {
        assert_own_dials_move(&catalogue.name, catalogues.clone());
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
        let result = ledger(army, json!({ "catalogues": catalogues }));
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
#[ignore = "needs the real data"]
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
#[ignore = "needs the real data"]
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
#[ignore = "needs the real data"]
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
#[ignore = "needs the real data"]
fn every_army_has_its_rule_and_whole_units() {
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
        assert_parts_sum(&result);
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
