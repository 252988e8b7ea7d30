//! Imports of players' real files, which are not ours to ship. Run these with
//! `WARGAUGE_REFERENCE=FOLDER cargo test -- --ignored`.

use crate::support::{Folder, reference};
use crate::wh40k::common::real_data::{BOTH_EDITIONS, expected};
use serde_json::{Value, json};
use wargauge_workbench::base::names::fold;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::import;
use wargauge_workbench::scenario::import::Imported;
use wargauge_workbench::wh40k::units::{EffectSpec, UnitCard};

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
#[ignore = "needs the real data"]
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
        let clauses = unit.rules.iter().flat_map(|rule| &rule.clauses);
        let lasting = clauses.filter(|clause| !clause.switch && !clause.leading);
        let of_rules = lasting.flat_map(|clause| {
            let whole = |effect| {
                (clause.when.iter()).fold(effect, |sum, &when| EffectSpec::only(sum, when))
            };
            clause.defences.iter().cloned().map(whole)
        });
        // The key names mortal wounds first, as the alphabet does.
        let limited = (unit.defences.iter().cloned().chain(of_rules))
            .filter(|effect| !effect.when.is_empty())
            .map(|effect| effect.words())
            .filter(|words| words.starts_with("Feel No Pain"))
            .min();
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
#[ignore = "needs the real data"]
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
