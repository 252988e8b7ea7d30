//! The real tables of Dominions 6, which are not ours to ship.

use crate::support::{reference, solve};
use serde_json::json;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Rules, Stat};
use wargauge_workbench::dominions::ArmouryBuilder;
use wargauge_workbench::dominions::armies::Army;
use wargauge_workbench::dominions::data::{Bestiary, built_in_bestiary, read_units};
use wargauge_workbench::dominions::{SpellCard, Troop, built_in_spells};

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
        let army = Army::of_nation(&game, nation);
        let question = json!({
            "version": 1, "kind": "dominions", "rules": "dom6", "view": "morale",
            "sets": [{}], "army": army,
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

#[test]
#[ignore = "needs the real data"]
fn the_built_in_units_nations_and_items_are_the_tables() {
    let (game, built_in) = (game(), built_in_bestiary());
    for unit in &built_in.units {
        assert_eq!(game.unit(unit.id.unwrap()), Some(unit));
    }
    for item in &built_in.items {
        assert!(game.items.contains(item), "{}", item.name);
    }
    let vines = game.items.iter().find(|item| item.name == "Vine Shield");
    assert_eq!(vines.unwrap().left_out, ["entangling attackers"]);
    for nation in built_in.nations.iter().filter(|nation| nation.id != 0) {
        assert!(game.nations.contains(nation), "{}", nation.name);
    }
}

#[test]
#[ignore = "needs the real data"]
fn heavy_infantry_and_barbarians_have_the_manual_s_figures() {
    let game = game();
    let infantry = game.unit(40).unwrap();
    let unit = infantry.unit(Game::Dom6);
    assert_eq!(
        unit.stat(Stat::Defence) + i16::from(infantry.weapons[0].defence),
        8
    );
    assert_eq!(unit.stat(Stat::ShieldProtection), 16);
    assert_eq!(
        i16::from(infantry.strength) + infantry.weapons[0].damage,
        16
    );
    let barbarian = game.unit(139).unwrap();
    assert!(barbarian.weapons[0].two_handed);
    assert_eq!(
        i16::from(barbarian.strength) * 5 / 4 + barbarian.weapons[0].damage,
        24
    );
    assert_eq!(barbarian.unit(Game::Dom6).head_armour(), 0);

    let knight = game.unit(69).unwrap();
    let destrier = knight.mount.as_ref().unwrap();
    assert_eq!([knight.hit_points, destrier.hit_points], [15, 24]);
    assert_eq!(destrier.weapons[0].name, "Hoof");
    let hydra = game.unit(1831).unwrap();
    let shrinking: Vec<u16> = hydra.shapes.iter().map(|shape| shape.shrinks_at).collect();
    assert_eq!((hydra.shrinks_at, shrinking), (70, vec![60, 50, 40, 0]));
}

#[test]
#[ignore = "needs the real data"]
fn prices_are_the_manual_s() {
    let game = game();
    // Infantry, a sacred, a rider, a mammoth with its archers, and two on a moose.
    for (id, gold) in [(67, 10), (51, 15), (69, 60), (419, 120), (1085, 30)] {
        assert_eq!(game.unit(id).unwrap().gold, gold, "{id}");
    }
    // A leader, a rider, a spy and a mage.
    for (id, gold) in [(114, 95), (70, 150), (1591, 80), (202, 175)] {
        assert_eq!(game.unit(id).unwrap().gold_as_commander(), gold, "{id}");
    }
}

#[test]
#[ignore = "needs the real data"]
fn every_column_is_known_and_every_unit_and_weapon_can_fight() {
    let game = game();
    let of_items = game.items.iter().flat_map(|item| item.left_out.clone());
    for words in game
        .units
        .iter()
        .flat_map(Troop::all_left_out)
        .chain(of_items)
    {
        assert!(
            !words.contains("unknown") && !words.contains("none are known"),
            "{words}"
        );
    }
    let mut armoury = ArmouryBuilder::new(Rules::full(Game::Dom6));
    let wielders = game.weapons.iter().map(|weapon| Troop {
        weapons: vec![weapon.clone()],
        ..Troop::default()
    });
    for troop in game.units.iter().cloned().chain(wielders) {
        armoury.add(&troop, &[]).unwrap();
        let saved = serde_json::to_value(&troop).unwrap();
        assert_eq!(serde_json::from_value::<Troop>(saved).unwrap(), troop);
    }
}
