//! Catalogues and army lists, on a small invented army.

use crate::samples::zipped;
use crate::support::{Folder, repository};
use serde_json::json;

#[test]
fn a_file_a_folder_and_a_zip_give_the_same_datasheets_and_warnings() {
    let [system, catalogue] = ["system.gst", "wardens.json"]
        .map(|name| std::fs::read(repository().join("tests/samples").join(name)).unwrap());
    let folder = Folder::with(
        "data/any name.json",
        [b"\xef\xbb\xbf", &catalogue[..]].concat(),
    );
    folder.write("data/system.gstz", zipped(&[("system.gst", &system)]));
    folder.write(
        "all.zip",
        zipped(&[
            ("main/README.md", b"words"),
            ("main/a.gst", &system),
            ("main/b.json", &catalogue),
        ]),
    );
    let result = folder.json(&["import", "data"]);
    assert!(
        result == folder.json(&["import", "data/any name.json"])
            && result == folder.json(&["import", "all.zip"])
    );

    let squad = &result["units"][0];
    assert_eq!(
        [
            &squad["points"],
            &squad["models"][0]["count"],
            &squad["models"][0]["feel_no_pain"],
            &squad["weapons"][0]["count"]
        ],
        [80, 5, 6, 5]
    );
    assert_eq!(
        squad["sizes"],
        json!([{ "models": 5, "points": 80 }, { "models": 10, "points": 150 }])
    );
    assert_eq!(
        squad["surcharges"],
        json!([{ "from_copy": 3, "points": 15 }])
    );
    assert_eq!(result["units"][1]["leads"], json!(["WARDEN SQUAD"]));
    for warning in [
        "links \\\"Lost Library\\\", which is missing",
        "go round in a circle",
        "\\\"Whistling\\\" is not simulated",
    ] {
        assert!(
            result["warnings"].to_string().contains(warning),
            "{warning}"
        );
    }
    folder.write(
        "pasted.json",
        json!({ "version": 1, "kind": "attack", "weapons": squad["weapons"], "target": result["units"][1] })
            .to_string(),
    );
    assert!(
        folder.json(&["run", "pasted.json"])["wounds_lost"]["mean"]
            .as_f64()
            .unwrap()
            > 1.0
    );
}

#[test]
fn a_structured_roster_needs_no_catalogue_and_its_numbers_are_totals() {
    let stats = |pairs: &[(&str, &str)]| {
        pairs
            .iter()
            .map(|(name, text)| json!({ "name": name, "$text": text }))
            .collect::<Vec<_>>()
    };
    let gun = json!({ "name": "Gun", "typeName": "Ranged Weapons", "characteristics": stats(&[("A", "2d6+2"), ("BS", "N/A"), ("S", "8+"), ("AP", "-"), ("D", "D3")]) });
    let body = json!({ "name": "Drone", "typeName": "Unit", "characteristics": stats(&[("T", "5"), ("SV", "4"), ("W", "3"), ("InSv", "5+ (Ranged)")]) });
    let drones = json!({ "name": "Drone", "type": "model", "number": 3, "costs": [{ "name": "pts", "value": 90 }], "profiles": [body], "selections": [{ "name": "Gun", "number": 3, "profiles": [gun] }] });
    let roster = json!({ "roster": { "forces": [{ "selections": [{ "name": "Battle Size", "type": "upgrade" }, drones] }] } });
    let result = Folder::with("list.rosz", zipped(&[("x", roster.to_string().as_bytes())]))
        .json(&["import", "list.rosz"]);
    let unit = &result["units"][0];
    assert_eq!(
        [
            &result["points"],
            &unit["models"][0]["count"],
            &unit["weapons"][0]["count"],
            &unit["weapons"][0]["strength"]
        ],
        [90, 3, 3, 8]
    );
    assert_eq!(unit["defences"][0]["when"], json!(["ranged"]));
}

#[test]
fn bombs_deep_nesting_and_other_files_are_refused() {
    for (bytes, message) in [
        (
            zipped(&[("bomb.cat", &vec![b' '; 40 << 20])]),
            "more than the limit of 32 MB",
        ),
        (
            format!("<catalogue>{}", "<a b='/>'>".repeat(100_000)).into(),
            "nested more than",
        ),
        (
            format!("{{\"catalogue\":{}", "{\"rules\":[".repeat(100_000)).into(),
            "recursion limit",
        ),
        (b"PK\x03\x04broken".into(), "damaged zip"),
        (
            b"<html></html>".into(),
            "neither a BSData catalogue nor a roster",
        ),
        (b"a shopping list".into(), "no unit was found"),
        (
            "Unit (5 pts): Gun\n".repeat(400).into(),
            "limit of 300 units",
        ),
    ] {
        let run = Folder::with("it", bytes).run(&["import", "it"]);
        assert!(
            run.code == Some(2)
                && run.errors.starts_with("error: it: ")
                && run.errors.contains(message),
            "{}",
            run.errors
        );
    }
}
