//! The real tables of Dominions 6, which are not ours to ship.

use crate::support::{reference, solve};
use serde_json::json;
use wargauge_workbench::dominions::armies::Army;
use wargauge_workbench::dominions::data::{Bestiary, read_units};
use wargauge_workbench::dominions::{SpellCard, built_in_spells};

fn game() -> Bestiary {
    read_units(&[reference("data/dominions/dom6")])
        .unwrap()
        .remove(0)
}

#[test]
#[ignore = "needs the real data"]
fn units_have_the_inspector_s_protection_and_nations_their_recruits() {
    let game = game();
    assert_eq!(game.warnings, [""; 0]);
    assert_eq!(game.unit(67).unwrap().average_protection(), 19);
    assert_eq!(game.unit(40).unwrap().shield_parry(), 4);
    let ulm = game.nations_called("MA Ulm")[0];
    assert!(
        game.recruits(ulm)
            .any(|troop| troop.name == "Master Smith" && troop.is_mage())
    );
}

#[test]
#[ignore = "needs the real data"]
fn the_built_in_spells_have_the_tables_figures() {
    let game = game();
    for built_in in built_in_spells() {
        let real = game
            .spells
            .iter()
            .find(|spell| spell.name == built_in.name)
            .unwrap();
        let mut real = SpellCard {
            id: None,
            ..real.clone()
        };
        // These are the kernel's own, which has them for both games.
        if built_in.effects[0].like.is_some() {
            real.effects.clone_from(&built_in.effects);
        }
        assert_eq!(&real, built_in);
    }
}

#[test]
#[ignore = "needs the real data"]
fn every_spell_is_ranked_or_has_a_reason_against_a_real_army() {
    let game = game();
    let paths = [
        "fire", "air", "water", "earth", "astral", "death", "nature", "glamour", "blood", "holy",
    ];
    let levels: serde_json::Map<_, _> = paths
        .iter()
        .map(|&path| (path.to_owned(), json!(9)))
        .collect();
    let question = json!({
        "version": 1, "kind": "dominions", "rules": "dom6", "view": "best", "precision": 5,
        "tables": [reference("data/dominions/dom6")],
        "sets": [{ "mages": [{ "paths": levels, "gems": levels, "distance": 5 }] }],
        "army": Army::of_nation(&game, game.nations_called("MA Ulm")[0]),
    });
    let result = solve(&question.to_string()).json;
    let listed = format!("{}{}", result["spells"], result["unranked"]);
    for spell in game
        .spells
        .iter()
        .filter(|spell| spell.nations.is_empty() && spell.gems <= 9)
    {
        assert!(
            listed.contains(&json!(spell.name).to_string()),
            "{}",
            spell.name
        );
    }
    assert!(result["spells"].as_array().unwrap().len() > 80);
}

#[test]
#[ignore = "needs the real data"]
fn every_nation_gives_an_army_that_its_commanders_can_lead() {
    let game = game();
    for nation in game
        .nations
        .iter()
        .filter(|nation| !nation.troops.is_empty())
    {
        let question = json!({
            "version": 1, "kind": "dominions", "rules": "dom6", "view": "morale",
            "sets": [{}], "army": Army::of_nation(&game, nation),
        });
        assert_eq!(
            solve(&question.to_string()).warnings,
            [""; 0],
            "{}",
            nation.name
        );
    }
    // Its best leader without magic can lead only ten.
    let marignon = Army::of_nation(&game, game.nations_called("MA Marignon")[0]);
    let sizes = marignon.squads.iter().map(|squad| squad.units[0].count);
    assert_eq!(sizes.collect::<Vec<_>>(), [20, 20, 20]);
}
