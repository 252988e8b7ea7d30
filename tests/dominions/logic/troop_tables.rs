//! Weapons, items, prices and abilities, as the tables and mods give them.

use crate::support::{Folder, repository};
use serde_json::{Value, json};
use wargauge_kernel::morale::Game;
use wargauge_workbench::dominions::Troop;
use wargauge_workbench::dominions::data::{Arsenal, Bestiary, is_read_table, read_units};

/// A copy of the sample tables, without those whose name has this word.
fn tables_without(word: &str) -> Folder {
    let folder = Folder::new();
    for entry in repository()
        .join("tests/samples/dominions/gamedata")
        .read_dir()
        .unwrap()
        .flatten()
    {
        let name = entry.file_name().into_string().unwrap();
        if !name.contains(word) {
            folder.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

fn read(folder: &Folder) -> Vec<Bestiary> {
    read_units(&[folder.path("BaseU.csv")]).unwrap()
}

fn modded(commands: &str) -> Bestiary {
    let folder = tables_without("nothing");
    let paths = [folder.path("BaseU.csv"), folder.write("it.dm", commands)];
    read_units(&paths).unwrap().remove(0)
}

/// Unit 6000 of a mod that must give no warning.
#[track_caller]
fn new_unit(commands: &str) -> Troop {
    let game = modded(commands);
    assert_eq!(game.warnings, [""; 0]);
    game.unit(6000).unwrap().clone()
}

fn new_weapon(commands: &str) -> Value {
    let unit = new_unit(&format!(
        "#newmonster 6000 #weapon \"It\" #end #newweapon 1000 #name \"It\" {commands} #end"
    ));
    json!(unit.weapons[0])
}

#[test]
fn weapons_are_read_with_all_that_follows_their_hit() {
    let game = read(&tables_without("nothing")).remove(0);
    let weapons = |id: u32| json!(game.unit(id).unwrap().weapons);
    assert_eq!(game.warnings, [""; 0]);
    assert_eq!(
        weapons(1)[1],
        json!({
            "name": "Eel Bow", "damage": 8, "attack": 2, "reload": 2, "ammo": 8, "range": 30, "strength": "third",
            "two_handed": true, "effects": [{ "armour": "piercing", "edges": ["pierce"] }],
        })
    );
    assert_eq!(
        weapons(2)[0]["effects"],
        json!([
            { "edges": ["pierce"] },
            { "damage": 12, "armour": "negating", "element": "poison", "after_wound": true },
            { "damage": 6, "armour": "piercing", "element": "fire" },
        ])
    );
    assert_eq!(weapons(4)[0]["name"], "Fist");
    assert_eq!(
        weapons(5)[0]["effects"],
        json!([{ "inflicts": "netted", "avoided_by": "size" }])
    );
    assert_eq!(weapons(5)[1]["thrown"], 2);
}

#[test]
fn what_is_not_simulated_is_named() {
    let folder = tables_without("nothing");
    let left_out = |id: u32| read(&folder)[0].unit(id).unwrap().all_left_out();
    assert_eq!(left_out(1), [""; 0]);
    assert_eq!(left_out(2), ["petrifying attackers"]);
    assert_eq!(left_out(5), [""; 0]);
    folder.write(
        "BaseU.csv",
        folder.read("BaseU.csv").replace("petrify", "glare"),
    );
    assert_eq!(left_out(2), ["the unknown column \"glare\""]);

    let rider = new_unit(
        "#newmonster 6000 #mountmnr 2 #bloodvengeance 2 #petrify 1 #petrify 0 #forestsurvival #end",
    );
    assert_eq!(
        rider.all_left_out(),
        ["blood vengeance", "its mount's petrifying attackers"]
    );
    let odd = new_unit(
        "#newweapon 1000 #name \"Hiss\" #dt_interrupt #end #newmonster 6000 #weapon 1000 #end",
    );
    assert_eq!(odd.all_left_out(), ["its Hiss"]);
}

#[test]
fn tables_from_before_there_were_battles_say_what_they_lack() {
    let opened = read(&tables_without("weapon"));
    assert_eq!(
        opened[0].warnings[0],
        "effects_weapons.csv and weapons.csv are not beside the unit table, so units have no weapons. Download the tables again."
    );
    let refusal = Arsenal::new(Game::Dom6, &opened)
        .check_weapons()
        .unwrap_err();
    assert!(refusal.cause.contains("download the tables again"));
    assert!(
        Arsenal::new(Game::Dom6, &read(&tables_without("BaseI")))
            .check_weapons()
            .is_ok()
    );
    for table in [
        "weapons.csv",
        "effects_weapons.csv",
        "attributes_by_weapon.csv",
        "BaseI.csv",
    ] {
        assert!(
            is_read_table(table.as_ref()),
            "{table} would not be downloaded"
        );
    }
}

#[test]
fn a_bad_row_of_weapons_or_items_is_named_and_the_rest_loads() {
    let folder = tables_without("nothing");
    folder.write(
        "weapons.csv",
        folder.read("weapons.csv").replace("Dart\t6", "Dart\t60"),
    );
    folder.write(
        "BaseI.csv",
        folder.read("BaseI.csv").replace("boots", "socks"),
    );
    let game = read(&folder).remove(0);
    let warnings = game.warnings.join("\n");
    for part in [
        "weapons.csv, line 7",
        "BaseI.csv, line 6",
        "Eel Catcher has weapon 6, which is not known",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    assert_eq!(game.items.len(), 4);
    assert!(
        game.unit(5)
            .unwrap()
            .left_out
            .contains(&"its unknown weapon 6".to_owned())
    );
}

#[test]
fn a_mask_with_a_decimal_point_keeps_its_lowest_bits() {
    let folder = tables_without("nothing");
    let plain = read(&folder).remove(0).weapons;
    folder.write(
        "effects_weapons.csv",
        folder
            .read("effects_weapons.csv")
            .replace("\t30\t", ".0\t30\t"),
    );
    assert_eq!(read(&folder)[0].weapons, plain);
}

#[test]
fn prices_are_stated_or_worked_out() {
    let game = read(&tables_without("nothing")).remove(0);
    let prices = |troop: &Troop| [troop.gold, troop.gold_as_commander()];
    assert_eq!(prices(game.unit(5).unwrap()), [9, 9]);
    // Leadership 100 is worth 60, and a commander costs 1.4 times the sum.
    assert_eq!(prices(game.unit(3).unwrap()), [10, 95]);
    // F3 is worth 150 and F2 A1 110, and then half of 15 for leadership 10.
    assert_eq!(game.unit(4).unwrap().gold_as_commander(), 215);
    assert_eq!(
        new_unit("#newmonster 6000 #gcost 10020 #holy #end").gold,
        26
    );
    assert_eq!(
        new_unit("#newmonster 6000 #gcost 10010 #mountmnr 2 #nofriders 2 #end").gold,
        28
    );
}

#[test]
fn a_mod_makes_and_changes_weapons() {
    assert_eq!(
        new_weapon("#dmg 7 #att 1 #len 3"),
        json!({ "name": "It", "damage": 7, "attack": 1, "length": 3 })
    );
    assert_eq!(
        new_weapon(
            "#dmg 20 #dt_stun #magic #nostr #range 25 #prec 3 #aoe 2 #mrnegates #secondaryeffectalways \"Marsh Venom\""
        ),
        json!({
            "name": "It", "damage": 20, "attack": 3, "ammo": 12, "range": 25, "strength": "none", "magic": true,
            "effects": [
                { "harm": "fatigue", "squares": 2, "penetration": 11 },
                { "damage": 12, "armour": "negating", "element": "poison" },
            ],
        })
    );
    assert_eq!(
        new_weapon("#dt_aff #dmg 1024")["effects"],
        json!([{ "inflicts": "asleep" }])
    );
    assert_eq!(
        new_weapon("#secondaryeffect 1000 #nostr")["left_out"],
        json!(["further effects"])
    );

    let game = modded(
        "#selectweapon \"Dyke Spade\" #dmg 9 #end #selectmonster 1 #clearweapons #weapon 6 #weapon 1 #end",
    );
    let damages = |id: u32| {
        game.unit(id)
            .unwrap()
            .weapons
            .iter()
            .map(|weapon| weapon.damage)
            .collect::<Vec<_>>()
    };
    assert_eq!([damages(1), damages(3)], [vec![1, 9], vec![9]]);
}

#[test]
fn a_mod_gives_stats_abilities_and_shapes() {
    let unit = new_unit(
        "#newmonster 6000 #str 20 #att 13 #def 7 #prec 9 #ap 22 #regeneration 10 #heat 3 #glamour #flying #trample \
         #quadruped #shrinkhp 5 #end #newmonster 6001 #name \"Pup\" #secondshape \"Cinder Hound\" #end",
    );
    assert_eq!(
        [
            unit.strength,
            unit.attack,
            unit.defence,
            unit.precision,
            unit.speed
        ],
        [20, 13, 7, 9, 22]
    );
    assert_eq!(
        [
            unit.regeneration,
            unit.heat_aura,
            unit.mirror_images,
            unit.slots.hands
        ],
        [10, 3, 1, 0]
    );
    assert_eq!(json!(unit.traits), json!(["flying", "trampling"]));
    let shapes: Vec<&str> = unit
        .shapes
        .iter()
        .map(|shape| shape.name.as_str())
        .collect();
    assert_eq!((unit.shrinks_at, shapes), (5, vec!["Pup", "Cinder Hound"]));

    let plain = new_unit("#newmonster 6000 #copystats 2 #clearspec #end");
    assert_eq!(
        (
            plain.awe,
            plain.speed,
            plain.weapons[0].blows,
            plain.left_out.len()
        ),
        (0, 20, 2, 0)
    );
    let ring =
        new_unit("#newmonster 6000 #secondshape 6001 #end #newmonster 6001 #secondshape 6000 #end");
    assert_eq!(
        (ring.shapes.len(), ring.left_out),
        (1, vec!["its further shape 6000".to_owned()])
    );
}

#[test]
fn a_mod_makes_and_changes_items() {
    let game = modded(
        "#newitem #name \"Eel Pike\" #type 2 #weapon \"Dart\" #att 2 #fly #magicboost 1 1 #autospell \"Lamp Oil\" #end \
         #selectitem \"Newt Ring\" #regeneration 0 #end #newitem #copyitem 3 #end",
    );
    assert_eq!(game.warnings, [""; 0]);
    let pike = &game.items[5];
    assert_eq!(
        pike.summary(),
        "two-handed weapon, damage 1, precision +0, thrown, attack +2, flying, casts Lamp Oil, +A1"
    );
    assert_eq!(pike.left_out, [""; 0]);
    assert_eq!(
        game.items[2].summary(),
        "miscellaneous, fire resistance +5, lucky"
    );
    assert_eq!(game.items[6].name, "Newt Ring (701)");
}
