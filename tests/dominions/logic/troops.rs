//! A unit's keys: which come from the tables, what they come to, and what items add.

use crate::support::repository;
use serde_json::{Value, json};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{Quality, Range};
use wargauge_kernel::morale::full::{Element, Path, Rules, Stat, Trait};
use wargauge_workbench::base::Outcome;
use wargauge_workbench::dominions::data::{
    Arsenal, Bestiary, built_in_bestiary, read_units, ready_armies,
};
use wargauge_workbench::dominions::{ABILITIES, ArmouryBuilder, Equipped, TRAITS, Troop};
use wargauge_workbench::files::from_tree;

const BLACK_KNIGHT: u32 = 69;

fn samples() -> Vec<Bestiary> {
    read_units(&[repository().join("tests/samples/dominions/gamedata")]).unwrap()
}

fn troop(keys: Value) -> Troop {
    from_tree(&keys).unwrap()
}

/// The whole unit, by the sample tables.
fn filled(keys: Value) -> Troop {
    Arsenal::new(Game::Dom6, &samples())
        .filled(&troop(keys))
        .unwrap()
}

fn built_in(keys: Value) -> Outcome<Troop> {
    Arsenal::new(Game::Dom6, &[]).filled(&troop(keys))
}

fn equipped(keys: Value, items: &[&str]) -> Outcome<Equipped> {
    let items: Vec<String> = items.iter().map(|&name| name.to_owned()).collect();
    Arsenal::new(Game::Dom6, &samples()).equipped(&filled(keys), &items, &[])
}

fn weapon_names(troop: &Troop) -> Vec<&str> {
    troop
        .weapons
        .iter()
        .map(|weapon| weapon.name.as_str())
        .collect()
}

#[test]
fn keys_that_are_not_given_come_from_the_tables() {
    let warden = filled(json!({ "id": 1, "count": 30, "strength": 14 }));
    assert_eq!((warden.name.as_str(), warden.count), ("Dyke Warden", 30));
    assert_eq!([warden.strength, warden.attack], [14, 12]);
    assert_eq!(weapon_names(&warden), ["Dyke Spade", "Eel Bow"]);
    assert!(!warden.needs_tables());
}

#[test]
fn a_usual_value_overrides_the_tables_and_is_saved() {
    let keys =
        json!({ "id": 2, "attack": 10, "awe": 0, "resistances": {}, "weapons": [], "mount": "-" });
    let saved = serde_json::to_value(troop(keys.clone())).unwrap();
    assert_eq!(troop(saved.clone()), troop(keys));
    assert_ne!(troop(saved.clone()), troop(json!({ "id": 2 })));
    let hound = filled(saved);
    assert_eq!([hound.attack, hound.awe, hound.speed], [10, 0, 20]);
    assert_eq!(hound.resistances.of(Element::Fire), 0);
    assert_eq!(hound.weapons, []);
}

#[test]
fn a_whole_unit_is_saved_so_that_no_table_changes_it() {
    let hound = Troop {
        awe: 0,
        ..filled(json!({ "id": 2 }))
    };
    let saved = serde_json::to_value(&hound).unwrap();
    assert_eq!(filled(saved.clone()), hound);
    assert_eq!(built_in(saved).unwrap(), hound);
}

#[test]
fn an_id_that_is_not_known_is_refused() {
    let without_tables = built_in(json!({ "id": 4000 })).unwrap_err().to_string();
    assert!(
        without_tables.contains("id: unit 4000 is not built in"),
        "{without_tables}"
    );
    // The game's own table replaces the built-in units.
    let knight = troop(json!({ "mount": { "id": BLACK_KNIGHT } }));
    let with_tables = Arsenal::new(Game::Dom6, &samples())
        .filled(&knight)
        .unwrap_err()
        .to_string();
    assert!(
        with_tables.contains("mount.id: no unit in the tables has the id 69"),
        "{with_tables}"
    );
    assert!(Arsenal::new(Game::Dom5, &[]).unit(BLACK_KNIGHT).is_err());
}

#[test]
fn a_mount_can_be_changed_replaced_or_taken_away() {
    let knight = built_in(json!({ "id": BLACK_KNIGHT })).unwrap();
    let calm = built_in(json!({ "id": BLACK_KNIGHT, "mount": { "morale": 10 } })).unwrap();
    let destrier = Troop::clone(knight.mount.as_ref().unwrap());
    assert_eq!(
        **calm.mount.as_ref().unwrap(),
        Troop {
            morale: 10,
            ..destrier
        }
    );
    assert_eq!(calm.size, knight.size);

    let on_foot = built_in(json!({ "id": BLACK_KNIGHT, "mount": "-" })).unwrap();
    assert_eq!(on_foot.unit(Game::Dom6).size(), 3);
    let on_an_elephant = built_in(json!({ "id": BLACK_KNIGHT, "mount": { "id": 2398 } })).unwrap();
    assert_eq!(
        Some(on_an_elephant.unit(Game::Dom6).size()),
        on_an_elephant.mount.unwrap().size
    );
}

#[test]
fn armour_gives_each_zone_its_protection_unless_a_key_replaces_it() {
    let zones = |keys: Value| {
        let unit = filled(keys).unit(Game::Dom6);
        [unit.head_armour(), unit.body_armour(), unit.parry()]
    };
    assert_eq!(zones(json!({ "id": 1 })), [14, 14, 4]);
    assert_eq!(zones(json!({ "id": 3 })), [0, 14, 0]);
    // What `import` prints is the average, which changes nothing.
    assert_eq!(zones(json!({ "id": 3, "protection": 13 })), [0, 14, 0]);
    assert_eq!(
        zones(json!({ "id": 3, "protection": 20, "parry": 6 })),
        [20, 20, 6]
    );
    assert_eq!(
        zones(json!({ "id": 1, "protection": 0, "parry": 0 })),
        [0, 0, 0]
    );

    let warden = filled(json!({ "id": 1 }));
    let stats = [
        Stat::Defence,
        Stat::Encumbrance,
        Stat::ArmourEncumbrance,
        Stat::ShieldProtection,
    ];
    assert_eq!(
        stats.map(|stat| warden.unit(Game::Dom6).stat(stat)),
        [7, 3, 3, 10]
    );
    assert_eq!(warden.casting_encumbrance(), 9);
}

#[test]
fn experience_raises_stats_star_by_star() {
    let figures = |keys: Value| {
        let unit = troop(keys).unit(Game::Dom6);
        let stats = [Stat::Attack, Stat::Strength, Stat::Encumbrance].map(|stat| unit.stat(stat));
        (
            stats,
            unit.morale(),
            unit.hit_points(),
            unit.magic_resistance(),
        )
    };
    assert_eq!(
        figures(json!({ "experience": 14 })),
        ([10, 10, 3], 10, 10, 10)
    );
    assert_eq!(
        figures(json!({ "experience": 100 })),
        ([13, 11, 3], 13, 11, 10)
    );
    assert_eq!(
        figures(json!({ "experience": 400 })),
        ([15, 12, 2], 15, 13, 11)
    );
    assert_eq!(figures(json!({ "experience": 400, "morale": 50 })).1, 50);
}

#[test]
fn every_ability_and_trait_reaches_the_kernel() {
    for ability in ABILITIES {
        let unit = troop(json!({ ability.key: 7 })).unit(Game::Dom6);
        assert_eq!(unit.stat(ability.stat), 7, "{}", ability.key);
    }
    for kind in Trait::ALL {
        assert!(
            TRAITS.iter().any(|described| described.item == *kind),
            "{kind:?}"
        );
    }
}

#[test]
fn the_armoury_keeps_like_weapons_once_and_chains_shapes() {
    let mut builder = ArmouryBuilder::new(Rules::full(Game::Dom6));
    let shapes = json!([{ "id": 2 }, { "name": "Ghost" }]);
    let warden = builder
        .add(
            &filled(json!({ "id": 1, "mount": { "id": 2 }, "shapes": shapes })),
            &[],
        )
        .unwrap();
    let reeve = builder.add(&filled(json!({ "id": 3 })), &[]).unwrap();
    assert_eq!(reeve.weapons(), &warden.weapons()[..1]);
    assert_eq!(builder.shape_name(warden.mount().unwrap()), "Cinder Hound");
    builder.lend(|armoury| {
        let weapon = |index: u16| armoury.weapons()[usize::from(index)];
        let shape = |index: Option<u16>| armoury.shapes()[usize::from(index.unwrap())];
        assert!(weapon(warden.weapons()[0]).is(Quality::Flail));
        let bow = weapon(warden.weapons()[1]);
        assert_eq!(
            (bow.range(), bow.reload(), bow.ammo()),
            (Range::Squares(30), 2, 8)
        );
        let hound = shape(warden.next_shape());
        let bite = weapon(hound.weapons()[0]);
        assert_eq!((bite.damage_penalty(), bite.blows()), (1, 2));
        let needs_wound: Vec<bool> = bite.parts().iter().map(|part| part.needs_wound()).collect();
        assert_eq!(needs_wound, [false, true, false]);
        let ghost = shape(hound.next_shape());
        assert_eq!(
            (builder.weapon_name(ghost.weapons()[0]), ghost.next_shape()),
            ("Fist", None)
        );
    });
}

#[test]
fn a_weapon_s_faults_name_their_place() {
    let refusal = |weapon: Value| {
        let mut builder = ArmouryBuilder::new(Rules::full(Game::Dom6));
        builder
            .add(&troop(json!({ "weapons": [weapon] })), &[])
            .unwrap_err()
            .to_string()
    };
    assert!(
        refusal(json!({ "effects": [{ "damage": 3 }] }))
            .starts_with("weapons[0].effects[0].damage:")
    );
    assert!(
        refusal(json!({ "effects": [{}, { "element": "fire" }] }))
            .starts_with("weapons[0].effects[1]: give its damage")
    );
    assert!(refusal(json!({ "effects": [{ "hit_rate": 0.1 }] })).contains("only for spells"));
}

#[test]
fn items_replace_what_was_in_their_slots() {
    let warden = equipped(json!({ "id": 1 }), &["great spade"])
        .unwrap()
        .troop;
    assert_eq!(weapon_names(&warden), ["Dyke Spade", "Eel Bow"]);
    assert_eq!([warden.strength, warden.shield_parry()], [13, 0]);
    // A shield leaves one hand for his own weapon, and no item takes an intrinsic one away.
    let reeve = equipped(json!({ "id": 3 }), &["Wicker Ward"])
        .unwrap()
        .troop;
    assert_eq!(
        (weapon_names(&reeve), reeve.shield_parry()),
        (vec!["Dyke Spade"], 4)
    );
    let catcher = equipped(json!({ "id": 5 }), &["Great Spade"])
        .unwrap()
        .troop;
    assert_eq!(weapon_names(&catcher), ["Dyke Spade", "Eel Net", "Dart"]);
}

#[test]
fn items_add_their_powers_and_their_spells() {
    let witch = equipped(
        json!({ "id": 4 }),
        &["Newt Ring", "Lamp Charm", "Bark Boots"],
    )
    .unwrap();
    assert_eq!(
        [witch.troop.regeneration, witch.troop.natural_protection],
        [10, 7]
    );
    assert_eq!(witch.troop.resistances.of(Element::Fire), 0);
    assert_eq!(witch.troop.traits, [Trait::Lucky]);
    assert_eq!([witch.boosts.of(Path::Fire), witch.penetration], [1, 2]);
    assert_eq!(witch.troop.all_left_out(), [""; 0]);
    assert_eq!(witch.opening_spells[0].name, "Lamp Oil");

    let twice = equipped(json!({ "id": 4 }), &["Lamp Charm", "Lamp Charm"]).unwrap();
    assert_eq!(twice.boosts.of(Path::Fire), 1);
    let statue = equipped(
        json!({ "id": 3, "traits": ["inanimate"] }),
        &["Lamp Charm", "Newt Ring"],
    )
    .unwrap();
    assert_eq!(
        [statue.boosts.of(Path::Fire), statue.troop.regeneration],
        [0, 0]
    );
}

#[test]
fn an_item_that_does_not_fit_is_refused() {
    let refusal = |id: u32, items: &[&str]| {
        equipped(json!({ "id": id }), items)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(1, &["Wicker Ward", "Great Spade"]),
        "items[1]: Great Spade needs 2 hands, and he has 1 of 2 free"
    );
    assert_eq!(
        refusal(2, &["Wicker Ward"]),
        "items[0]: Wicker Ward needs 1 hand, and he has none"
    );
    assert!(refusal(1, &["Newt Rang"]).contains("Newt Ring"));
}

#[test]
fn the_built_in_nations_and_armies_have_all_their_units_and_items() {
    let arsenal = Arsenal::new(Game::Dom6, &[]);
    let mut builder = ArmouryBuilder::new(Rules::full(Game::Dom6));
    assert_eq!(built_in_bestiary().nations.len(), 6);
    for nation in &built_in_bestiary().nations {
        for &id in nation.troops.iter().chain(&nation.commanders) {
            let unit = builder.add(arsenal.unit(id).unwrap(), &[]).unwrap();
            assert!(
                !unit.weapons().is_empty() && unit.stat(Stat::Gold) > 0,
                "{id}"
            );
        }
    }
    assert!(ready_armies().len() > 5);
    for army in ready_armies() {
        for commander in &army.commanders {
            arsenal
                .equipped(arsenal.unit(commander.id).unwrap(), &commander.items, &[])
                .unwrap();
        }
        for squad in &army.squads {
            assert_eq!(arsenal.filled(squad).unwrap().count, squad.count);
        }
    }
}
