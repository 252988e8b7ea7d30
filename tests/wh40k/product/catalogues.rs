//! The ways in which catalogues are built, each on a datasheet of an invented army.

use crate::samples::guild;
use crate::support::Folder;
use crate::wh40k::common::catalogues::datasheet;
use serde_json::json;

#[test]
fn an_army_has_the_units_of_its_own_library() {
    assert_eq!(datasheet("Wagon").points, 75);
    let alone = guild::folder().json(&["import", "data/guild.json", "--search", "wagon"]);
    assert_eq!(alone["units"][0]["name"], "Wagon");
}

#[test]
fn another_game_or_edition_is_refused_by_name() {
    let roster = |system: &str, stat: &str| {
        let profile = json!({ "name": "Warden", "typeName": "Unit", "characteristics": [{ "name": stat, "$text": "3+" }] });
        let unit = json!({ "name": "Warden", "type": "model", "profiles": [profile] });
        json!({ "roster": { "gameSystemName": system, "forces": [{ "selections": [unit] }] } })
            .to_string()
    };
    for (text, message) in [
        (
            roster("Warhammer 40,000 8th Edition", "Save"),
            "is for Warhammer 40,000 8th Edition",
        ),
        (roster("Age of Lanterns", "Glow"), "is for Age of Lanterns"),
        (roster("", "Save"), "is for another game or edition"),
        (
            "+ HQ +\nWarden [5 PL, 90pts]: Rifle".to_owned(),
            "line 2: has Power Levels",
        ),
    ] {
        let run = Folder::with("it", text).run(&["import", "it"]);
        assert!(
            run.code == Some(2) && run.errors.contains(message),
            "{}",
            run.errors
        );
    }
}
