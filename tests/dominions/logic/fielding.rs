//! From a scenario's two armies to a field: leaders, blessings, scripts, limits and warnings.

use crate::support::{refusal, repository, solve};
use serde_json::{Value, json};
use wargauge_kernel::morale::full::{
    Blessing, Formation, Order, Orders, Stat, Target, Trait, Unit,
};
use wargauge_workbench::dominions::armies::{Army, BLESSINGS, DominionsScenario};
use wargauge_workbench::dominions::data::{Arsenal, ready_armies};
use wargauge_workbench::dominions::{FORMATIONS, ORDERS, TARGETS, Troop};
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn with(mut table: Value, keys: &Value) -> Value {
    for (key, value) in keys.as_object().unwrap() {
        table[key] = value.clone();
    }
    table
}

fn spearmen(keys: &Value) -> Value {
    let spear = json!({ "name": "Spear", "damage": 3, "length": 3 });
    let plain = json!({ "name": "Spearman", "count": 12, "protection": 8, "weapons": [spear] });
    with(plain, keys)
}

fn army(unit: &Value, keys: &Value) -> Value {
    let captain = json!({ "name": "Captain" });
    with(
        json!({ "commanders": [captain], "squads": [{ "units": [spearmen(unit)] }] }),
        keys,
    )
}

fn fight(keys: &Value) -> String {
    let plain = army(&json!({}), &json!({}));
    let file = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "view": "outcome", "fight": true,
        "trials": 100, "caster": plain, "army": plain,
    });
    with(file, keys).to_string()
}

fn outcome(keys: &Value) -> Value {
    solve(&fight(keys)).json["outcomes"][0].take()
}

fn win(keys: &Value) -> f64 {
    outcome(keys)["win"].as_f64().unwrap()
}

fn warnings(keys: &Value) -> Vec<String> {
    solve(&fight(&with(json!({ "trials": 2 }), keys))).warnings
}

#[track_caller]
fn assert_warns_once(keys: &Value, words: &str) {
    let warnings = warnings(keys);
    let found = warnings.iter().filter(|warning| warning.contains(words));
    assert_eq!(found.count(), 1, "{words}: {warnings:#?}");
}

fn fire_mage() -> Value {
    json!({ "name": "Adept", "count": 3, "paths": { "fire": 3 }, "script": ["Falling Fires"] })
}

#[test]
fn a_plain_fight_has_no_warning() {
    assert_eq!(warnings(&json!({})), [""; 0]);
}

#[test]
fn a_squad_that_names_no_commander_goes_under_the_one_with_the_most_room() {
    let under = |commander: Value| {
        let commanders = json!([
            { "name": "Scout", "leadership": 10 },
            { "name": "General", "leadership": 150, "inspirational": 2 },
        ]);
        let squad = json!({ "commander": commander, "units": [spearmen(&json!({}))] });
        outcome(&json!({ "caster": { "commanders": commanders, "squads": [squad] } }))
    };
    assert_eq!(under(Value::Null), under("General".into()));
    assert_ne!(under(Value::Null), under("Scout".into()));
}

#[test]
fn mages_cast_for_whichever_side_has_them() {
    let led = army(&json!({}), &json!({ "commanders": [{}, fire_mage()] }));
    assert!(win(&json!({ "caster": led })) > 0.8);
    assert!(win(&json!({ "army": led })) < 0.2);
    assert!(win(&json!({ "sets": [{ "mages": [fire_mage()] }] })) > 0.8);
}

#[test]
fn a_sets_mages_may_be_the_whole_army_or_its_only_leaders() {
    let sets = json!([{ "mages": [fire_mage()] }]);
    let alone = outcome(&json!({ "sets": sets, "caster": {} }));
    assert!(alone["enemy_dead"].as_f64().unwrap() > 1.0);
    let unled = army(&json!({}), &json!({ "commanders": [] }));
    assert!(win(&json!({ "sets": sets, "caster": unled })) > 0.8);
    assert!(refusal(&fight(&json!({ "caster": {} }))).contains("caster: is empty"));
}

#[test]
fn a_sets_plain_sources_fall_on_the_enemy_and_some_on_both_sides() {
    let under = |both_sides: bool| {
        let hail = json!({ "effect": "damage", "damage": 40, "squares": 50, "rounds": "0", "both_sides": both_sides });
        outcome(&json!({ "sets": [{ "sources": [hail] }] }))
    };
    let dead = |outcome: &Value, key: &str| outcome[key].as_f64().unwrap();
    assert!(dead(&under(false), "enemy_dead") > 11.0);
    assert!(dead(&under(false), "own_dead") < 1.0);
    assert!(dead(&under(true), "own_dead") > 11.0);
}

#[test]
fn a_blessing_reaches_the_blessed_and_the_sacred_who_have_a_priest() {
    let blessing = json!(["quickness", "flaming-weapons", "hard-skin"]);
    let priest = json!([{ "paths": { "holy": 3 } }]);
    let own = |traits: &[&str], keys: Value| {
        let keys = with(json!({ "blessing": blessing }), &keys);
        json!({ "caster": army(&json!({ "traits": traits }), &keys) })
    };
    let prayed_for = own(&["sacred"], json!({ "commanders": priest }));
    assert!(win(&prayed_for) > 0.95);
    assert_eq!(warnings(&prayed_for), [""; 0]);
    assert!(win(&own(&["blessed"], json!({}))) > 0.95);
    for unblessed in [
        own(&["sacred"], json!({})),
        own(&[], json!({ "commanders": priest })),
        own(
            &["sacred"],
            json!({ "commanders": [{ "paths": { "holy": 3 }, "holds": true }] }),
        ),
    ] {
        assert!(win(&unblessed) < 0.75);
        assert_warns_once(&unblessed, "blessing reaches nobody");
    }
}

#[test]
fn a_blessing_of_weapons_changes_the_blow() {
    let damage = |blessing: &[&str]| {
        let own = army(
            &json!({ "traits": ["blessed"] }),
            &json!({ "blessing": blessing, "commanders": [] }),
        );
        let ghosts = army(
            &json!({ "traits": ["ethereal"] }),
            &json!({ "commanders": [] }),
        );
        let report = solve(&fight(
            &json!({ "view": "blow", "caster": own, "army": ghosts }),
        ));
        report.json["blows"][0]["mean_damage"].as_f64().unwrap()
    };
    assert!((damage(&["magic-weapons"]) / damage(&[]) - 4.0).abs() < 1e-6);
    assert!(damage(&["strength-of-the-earth"; 3]) > damage(&["strength-of-the-earth"]));
}

#[test]
fn every_blessing_does_something_or_says_that_it_is_not_simulated() {
    let units = [None, Some(Trait::Undead), Some(Trait::Inanimate)].map(|kind| {
        let human = Unit::new(1, 10, 3).with(Trait::Blessed);
        kind.map_or(human, |kind| human.with(kind))
    });
    for &effect in Blessing::ALL {
        let blessing = [effect];
        let acts = units
            .iter()
            .any(|unit| unit.blessed_with(&blessing) != *unit)
            || effect.part().is_some()
            || Blessing::range(&blessing, 40) > 40
            || Blessing::penetration(&blessing) > 0;
        let is_elsewhere = matches!(effect, Blessing::MagicWeapons | Blessing::LowLightVision);
        assert!(acts || is_elsewhere || !effect.is_simulated(), "{effect:?}");
        let own = army(
            &json!({ "traits": ["blessed"] }),
            &json!({ "blessing": blessing }),
        );
        let is_named = !warnings(&json!({ "caster": own })).is_empty();
        assert_eq!(is_named, !effect.is_simulated(), "{effect:?}");
    }
}

#[test]
fn blessings_stack_only_where_they_repeat_and_never_make_a_unit_mindless() {
    let unit = Unit::new(1, 48, 3).blessed_with(&[
        Blessing::Swiftness,
        Blessing::Larger,
        Blessing::SuperiorMorale,
        Blessing::Larger,
        Blessing::SuperiorMorale,
        Blessing::Swiftness,
    ]);
    assert_eq!((unit.size(), unit.hit_points(), unit.morale()), (4, 13, 49));
    assert_eq!((unit.stat(Stat::Speed), unit.stat(Stat::Defence)), (19, 12));
    let extreme = Unit::new(1, 10, 10)
        .with_hit_points(u16::MAX)
        .with_stat(Stat::Speed, i16::MAX);
    assert_eq!(extreme.blessed_with(&Blessing::ALL.repeat(300)).size(), 10);
}

#[test]
fn every_choice_is_described() {
    assert!(BLESSINGS.iter().map(|one| &one.item).eq(Blessing::ALL));
    assert!(FORMATIONS.iter().map(|one| &one.item).eq(Formation::ALL));
    assert!(ORDERS.iter().map(|one| &one.item).eq(Order::ALL));
    assert!(TARGETS.iter().map(|one| &one.item).eq(Target::ALL));
}

#[test]
fn orders_and_assumptions_reach_the_field() {
    let ordered = |orders: Value| {
        let squad = json!({ "orders": orders, "units": [spearmen(&json!({}))] });
        json!({ "caster": { "commanders": [{}], "squads": [squad] } })
    };
    assert_eq!(win(&ordered(json!({ "order": "retreat" }))), 0.0);
    let usual = outcome(&json!({}));
    assert_ne!(outcome(&ordered(json!({ "place": [27, 11] }))), usual);
    assert_ne!(outcome(&json!({ "assumptions": ["fast-steps"] })), usual);
}

#[test]
fn what_a_fight_leaves_out_is_said_once() {
    let squads = |unit: Value, orders: Value| {
        let squad = json!({ "name": "Band", "orders": orders, "units": [spearmen(&unit)] });
        json!({ "caster": { "commanders": [{}], "squads": [squad, squad] } })
    };
    let commanders =
        |list: Value| json!({ "army": army(&json!({}), &json!({ "commanders": list })) });
    let seer = json!({ "name": "Seer", "paths": { "astral": 2 } });
    for (keys, words) in [
        (
            squads(json!({ "left_out": ["its curse"] }), json!({})),
            "Spearman is simulated without its curse.",
        ),
        (
            json!({ "caster": { "commanders": [{}], "squads": [{ "units": [{ "name": "Knight", "count": 5 }] }] } }),
            "Knight has no id and no weapon",
        ),
        (
            squads(json!({}), json!({ "formation": "line" })),
            "Your Band cannot form a line",
        ),
        (
            squads(json!({}), json!({ "order": "fire" })),
            "Your Band is told to fire",
        ),
        (
            squads(json!({}), json!({ "order": "cast" })),
            "Your Band has an order that the game gives only",
        ),
        (
            squads(json!({ "traits": ["undisciplined"] }), json!({ "hold": 2 })),
            "Your Band is undisciplined",
        ),
        (
            squads(json!({ "traits": ["undead"] }), json!({})),
            "that your Band needs",
        ),
        (
            squads(json!({ "count": 30 }), json!({})),
            "too little for 60 units",
        ),
        (commanders(json!([seer, seer])), "Enemy Seer has no script"),
        (
            json!({ "casualties": 0.1, "on_target": 0.5 }),
            "casualties and on_target",
        ),
        (json!({ "caster": null }), "taken to be like the enemy's"),
        (
            json!({ "sets": [{ "sources": [{ "spell": "fear aura" }] }] }),
            "Fear aura is left out",
        ),
    ] {
        assert_warns_once(&keys, words);
    }
}

#[test]
fn faults_are_refused_at_their_place() {
    let own = |keys: Value| json!({ "caster": army(&json!({}), &keys) });
    let horde = json!({ "units": [spearmen(&json!({ "count": 1000 }))] });
    let placed = json!({ "orders": { "place": [28, 20] }, "units": [{}] });
    let novice = json!({ "script": ["Fireball"] });
    let mut with_mages = own(json!({ "commanders": [], "squads": [horde, horde] }));
    with_mages["sets"] = json!([{ "mages": [fire_mage()] }]);
    for (keys, expected) in [
        (
            json!({ "rules": "dom5" }),
            "Dominions 5 has no weapon tables",
        ),
        (
            own(json!({ "squads": [horde, horde] })),
            "caster: has 2001 units, and the limit in a fight is 2000",
        ),
        (with_mages, "caster: has 2003 units with the set's mages"),
        (
            own(json!({ "squads": [placed] })),
            "caster.squads[0].orders.place[0]: must be from 10 to 27",
        ),
        (
            own(json!({ "blessing": ["luck", "luck"] })),
            "caster.blessing[1]: Luck can be taken only once",
        ),
        (
            json!({ "army": { "commanders": [{}, novice] } }),
            "army.commanders[1].script[0]: ",
        ),
        (
            json!({ "sets": [{}, { "mages": [novice] }] }),
            "sets[1].mages[0].script[0]: ",
        ),
    ] {
        let message = refusal(&fight(&keys));
        assert!(message.contains(expected), "{message}");
    }
}

fn scenario_of(document: &mut Document) -> &mut DominionsScenario {
    match &mut document.scenario {
        Scenario::Dominions(scenario) => scenario,
        other => panic!("{:?} is not of Dominions", other.kind()),
    }
}

fn saved(name: &str) -> Document {
    Document::open(&repository().join("fixtures/saved").join(name)).unwrap()
}

#[test]
fn any_scenario_can_be_made_a_fight() {
    for name in [
        "v1-morale.toml",
        "v1-dominions.toml",
        "v1-dominions-with-mages.toml",
    ] {
        let mut document = saved(name);
        let scenario = scenario_of(&mut document);
        scenario.start_fight();
        (scenario.rules, scenario.trials, scenario.precision) =
            (wargauge_kernel::morale::Game::Dom6, Some(2), None);
        document.choose_view("outcome").unwrap();
        let report = solve(&document.to_line().unwrap());
        assert!(report.json["outcomes"][0]["win"].is_number(), "{name}");
    }
}

#[test]
fn a_fight_survives_being_one_line_and_having_its_sides_swapped_twice() {
    let original = saved("v2-dominions-fight.toml");
    let mut document = Document::parse(&original.to_line().unwrap()).unwrap();
    scenario_of(&mut document).swap_sides();
    assert_ne!(document, original);
    scenario_of(&mut document).swap_sides();
    assert_eq!(document, original);
}

#[test]
fn a_renamed_squad_is_still_the_target_of_the_players_commander() {
    let mut document = saved("v2-dominions-fight.toml");
    let scenario = scenario_of(&mut document);
    scenario.caster.as_mut().unwrap().commanders[0].target = Some("Raiders".to_owned());
    let before = scenario.clone();
    scenario.army.squads[0].name = "Reavers".to_owned();
    scenario.caster.as_mut().unwrap().commanders[0].troop.name = "Prior".to_owned();
    scenario.follow_edit(&before);
    let own = scenario.caster.as_ref().unwrap();
    assert_eq!(own.commanders[0].target.as_deref(), Some("Reavers"));
    assert_eq!(own.squads[0].commander.as_deref(), Some("Prior"));
}

#[test]
fn added_squads_find_a_leader_with_room_and_a_place_of_their_own() {
    let mut army = Army::default();
    army.add_commander(Troop::new("Captain", 12));
    army.add_commander(Troop::new("Captain", 12));
    for _ in 0..5 {
        army.add_squad(Troop::new("Levy", 8));
    }
    let leaders: Vec<_> = army
        .squads
        .iter()
        .map(|squad| squad.commander.as_deref())
        .collect();
    let (first, second) = (Some("Captain"), Some("Captain 2"));
    assert_eq!(leaders, [first, first, second, second, None]);
    let places: std::collections::BTreeSet<_> = (0..7).map(|group| army.place(group)).collect();
    assert_eq!(places.len(), 7);
    army.set_place(0, [0, 200]);
    assert_eq!(
        army.place(0),
        [*Orders::COLUMNS.start(), *Orders::ROWS.end()]
    );
}

#[test]
fn each_ready_army_is_whole_and_has_leaders_enough() {
    assert!(!ready_armies().is_empty());
    for ready in ready_armies() {
        let army = Army::ready(ready);
        assert_eq!(
            army.names().len(),
            ready.commanders.len() + ready.squads.len()
        );
        assert!(
            army.squads.iter().all(|squad| squad.commander.is_some()),
            "{}",
            ready.name
        );
        let warnings = warnings(&json!({ "caster": army }));
        assert!(!warnings.concat().contains("leadership"), "{warnings:?}");
    }
}

#[test]
fn a_unit_that_version_1_saved_gets_its_weapons_for_a_fight_and_keeps_its_corrections() {
    let arsenal = Arsenal::new(wargauge_kernel::morale::Game::Dom6, &[]);
    let original = arsenal.unit(40).unwrap();
    let old = json!({ "name": original.name, "id": 40, "morale": 17 });
    let file = json!({ "version": 1, "kind": "dominions", "rules": "dom6", "army": { "squads": { "units": old } } });
    let mut document = Document::parse(&file.to_string()).unwrap();
    let scenario = scenario_of(&mut document);
    scenario.fill_in(arsenal);
    assert!(scenario.army.squads[0].units[0].weapons.is_empty());
    scenario.start_fight();
    scenario.fill_in(arsenal);
    let unit = &scenario.army.squads[0].units[0];
    assert_eq!((&unit.weapons, unit.morale), (&original.weapons, 17));
}
