//! Real mages: boosts, communions, choices and faults, in a fight and against an army that stands.

use crate::support::{refusal, solve};
use serde_json::{Value, json};
use wargauge_workbench::question::Work;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;

fn with(mut table: Value, keys: &Value) -> Value {
    for (key, value) in keys.as_object().unwrap() {
        table[key] = value.clone();
    }
    table
}

fn squad_of(unit: &Value) -> Value {
    json!({ "squads": [{ "units": [unit] }] })
}

/// Against 60 who never run, unless the keys say otherwise.
fn standing(keys: &Value) -> String {
    let file = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "trials": 100, "switches": [],
        "army": squad_of(&json!({ "count": 60, "morale": 50 })),
    });
    with(file, keys).to_string()
}

fn cast_by(mages: &[&Value]) -> Value {
    json!({ "sets": [{ "mages": mages }] })
}

/// The share that is dead by a round.
fn dead_by(round: usize, keys: &Value) -> f64 {
    let report = solve(&standing(keys));
    report.json["curves"][0]["dead"][round].as_f64().unwrap()
}

fn spearmen(commanders: &Value) -> Value {
    let spear = json!({ "name": "Spear", "damage": 3, "length": 3 });
    let unit = json!({ "count": 12, "protection": 8, "traits": ["sacred"], "weapons": [spear] });
    with(squad_of(&unit), &json!({ "commanders": commanders }))
}

fn fight(keys: &Value) -> String {
    let plain = spearmen(&json!([{ "name": "Captain" }]));
    let file = json!({
        "version": 2, "kind": "dominions", "rules": "dom6", "view": "outcome", "fight": true,
        "trials": 100, "caster": plain, "army": plain,
    });
    with(file, keys).to_string()
}

fn wins(keys: &Value) -> Vec<f64> {
    let report = solve(&fight(keys));
    let outcomes = report.json["outcomes"].as_array().unwrap().iter();
    outcomes.map(|one| one["win"].as_f64().unwrap()).collect()
}

#[test]
fn a_spell_scatters_by_distance_unless_a_share_is_said_to_land() {
    let dead = |distance: u16, on_target: Value| {
        let mage = json!({ "paths": { "earth": 4, "astral": 1 }, "script": ["Gifts from Heaven"], "distance": distance });
        let keys = with(cast_by(&[&mage]), &json!({ "on_target": on_target }));
        dead_by(1, &keys)
    };
    assert!(dead(3, Value::Null) > 1.2 * dead(100, Value::Null));
    assert_eq!(dead(3, json!(0.5)), dead(100, json!(0.5)));
    assert!(dead(3, json!(1)) > 1.2 * dead(3, json!(0.5)));
}

#[test]
fn a_mount_takes_bolts_that_would_have_struck_its_rider() {
    let mage = json!({ "paths": { "fire": 1 }, "script": ["Fire Darts"], "distance": 3 });
    let dead = |mount: Value| {
        let riders = json!({ "count": 20, "morale": 50, "mount": mount });
        let keys = with(cast_by(&[&mage]), &json!({ "army": squad_of(&riders) }));
        dead_by(3, &keys)
    };
    let mammoth = json!({ "name": "Mammoth", "size": 9, "hit_points": 500, "morale": 50 });
    assert!(dead(mammoth) < 0.5 * dead(Value::Null));
}

#[test]
fn poison_takes_its_time() {
    let venom = json!({ "effect": "damage", "damage": 25, "element": "poison", "armour": "negating", "squares": 5, "rounds": "0" });
    let keys = json!({ "sets": [{ "sources": [venom] }] });
    assert!(dead_by(0, &keys) < 0.02 && dead_by(30, &keys) > 0.15);
}

#[test]
fn a_cloud_goes_on_killing_after_its_spell() {
    let miasma = json!({
        "name": "Miasma", "path": "death", "level": 1, "gems": 1, "never_misses": true,
        "effects": [{ "squares": 6, "cloud": "death", "cloud_level": 7 }],
    });
    let mage = json!({ "paths": { "death": 1 }, "gems": { "death": 1 }, "script": ["Miasma"] });
    let keys = with(cast_by(&[&mage]), &json!({ "spells": [miasma] }));
    assert!(dead_by(6, &keys) > dead_by(1, &keys) + 0.02);
}

#[test]
fn mundane_blades_pass_through_the_ethereal_and_meet_invulnerability_and_a_point_takes_off_15_percent()
 {
    let hit = |spell: &str, unit: Value| {
        let point = json!({ "name": "Point", "path": "earth", "level": 1, "effects": [{ "damage": 20, "edges": ["pierce"] }] });
        let flat =
            json!({ "name": "Flat", "path": "earth", "level": 1, "effects": [{ "damage": 20 }] });
        let mage = json!({ "paths": { "earth": 3 }, "script": [spell] });
        let keys = json!({ "view": "hit", "army": squad_of(&unit), "spells": [point, flat] });
        let report = solve(&standing(&with(cast_by(&[&mage]), &keys)));
        report.json["hits"][0]["kill"].as_f64().unwrap()
    };
    let plain = hit("Blade Wind", json!({}));
    assert!((hit("Blade Wind", json!({ "traits": ["ethereal"] })) - plain / 4.0).abs() < 1e-9);
    assert!(plain > 0.5 && hit("Blade Wind", json!({ "invulnerability": 25 })) < 0.02);
    // 15% of 13 is 1.95, so 1 is taken off. 85% of it, rounded down, would be 11.
    let [point, flat] = [("Point", 13), ("Flat", 12)]
        .map(|(spell, protection)| hit(spell, json!({ "protection": protection })));
    assert!((point - flat).abs() < 1e-9, "{point} {flat}");
}

#[test]
fn a_boost_or_a_spare_gem_makes_a_script_legal() {
    let smith = |keys: Value| cast_by(&[&with(json!({ "paths": { "earth": 2 } }), &keys)]);
    let boosted = smith(json!({ "script": ["Summon Earthpower", "Blade Wind"] }));
    assert!(dead_by(10, &boosted) > 0.0);
    let with_gem = smith(json!({ "script": ["Blade Wind"], "gems": { "earth": 1 } }));
    // One gem is one cast, after which a few bleed to death.
    let (first, last) = (dead_by(1, &with_gem), dead_by(50, &with_gem));
    assert!(first > 0.0 && last < 1.1 * first, "{first} {last}");
    let too_soon = smith(json!({ "script": ["Blade Wind", "Summon Earthpower"] }));
    let message = refusal(&standing(&too_soon));
    assert!(
        message.contains("sets[0].mages[0].script[0]: "),
        "{message}"
    );
}

#[test]
fn four_slaves_give_two_levels_and_share_the_fatigue() {
    let master = |fire: u8| json!({ "paths": { "fire": fire, "astral": 1 }, "script": ["Communion Master", "Falling Fires"] });
    let slaves = |count: u32| json!({ "count": count, "paths": { "fire": 1, "astral": 1 }, "script": ["Communion Slave"] });
    let message = refusal(&standing(&cast_by(&[&master(1), &slaves(3)])));
    assert!(message.contains("needs Fire 3, and he has 2"), "{message}");

    let horde = json!({ "army": squad_of(&json!({ "count": 600, "morale": 50 })), "trials": 16 });
    let in_communion = dead_by(12, &with(cast_by(&[&master(1), &slaves(4)]), &horde));
    let alone = dead_by(12, &with(cast_by(&[&master(3)]), &horde));
    assert!(in_communion > 1.2 * alone, "{in_communion} {alone}");
}

#[test]
fn in_a_fight_a_mage_with_no_script_chooses_among_what_he_has_researched() {
    let win = |side: &str, keys: Value| {
        let mage = with(json!({ "count": 3, "paths": { "air": 3 } }), &keys);
        wins(&json!({ side: spearmen(&json!([{}, mage])) }))[0]
    };
    assert!(win("caster", json!({})) > 0.85);
    assert!(win("army", json!({})) < 0.15);
    assert!(win("caster", json!({ "holds": true })) < 0.75);
    assert!(win("caster", json!({ "research": {} })) < 0.75);
}

#[test]
fn a_mage_aims_at_his_target_in_a_fight() {
    let enemy = json!({ "squads": [
        { "name": "Left", "orders": { "place": [19, 12], "hold": 5 }, "units": [{ "count": 20, "morale": 50 }] },
        { "name": "Right", "orders": { "place": [19, 27], "hold": 5 }, "units": [{ "count": 20, "morale": 50 }] },
    ] });
    for (target, other) in [("Left", "Right"), ("Right", "Left")] {
        let mage = json!({ "paths": { "astral": 3 }, "script": ["Mind Burn"], "target": target });
        let bolt = json!({ "name": "Mind Burn", "path": "astral", "level": 1, "never_misses": true, "effects": [{ "damage": 50 }] });
        let keys = json!({ "view": "watch", "round": 1, "army": enemy, "spells": [bolt] });
        let events = solve(&fight(&with(cast_by(&[&mage]), &keys))).json["events"].to_string();
        assert!(
            events.contains(target) && !events.contains(other),
            "{events}"
        );
    }
}

#[test]
fn sets_differ_in_blessing_script_and_items() {
    let commanders = json!([{ "name": "Abbot", "paths": { "holy": 3, "air": 3 }, "script": ["Divine Blessing"] }]);
    let sword = json!({ "name": "Doom Sword", "kind": "one-handed", "weapon": { "damage": 30, "attack": 10 }, "boosts": { "air": 4 } });
    let thunder = json!(["Thunder Strike"]);
    let keys = json!({ "caster": spearmen(&commanders), "items": [sword], "sets": [
        {},
        { "blessing": ["quickness", "flaming-weapons", "hard-skin"] },
        { "changes": [{ "commander": "Abbot", "script": thunder }] },
        { "changes": [{ "commander": "Abbot", "script": thunder, "items": ["Doom Sword"] }] },
    ] });
    let outcomes = solve(&fight(&keys)).json["outcomes"].take();
    let dead = |set: usize| outcomes[set]["own_dead"].as_f64().unwrap();
    assert!(
        dead(1) < 0.5 * dead(0) && dead(2) < dead(0) && dead(3) < dead(2),
        "{outcomes}"
    );
    let all = outcomes.to_string();
    assert!(
        all.contains("Quickness, Flaming weapons, Hard skin")
            && all.contains("Thunder Strike + Doom Sword")
    );

    for (change, expected) in [
        (
            json!({ "commander": "Abot" }),
            "sets[0].changes[0].commander: ",
        ),
        (
            json!({ "commander": "Abbot", "items": ["Nothing"] }),
            "sets[0].changes[0].items[0]: ",
        ),
        (
            json!({ "commander": "Abbot", "script": ["Fireball"] }),
            "sets[0].changes[0].script[0]: ",
        ),
    ] {
        let sets = json!({ "sets": [{ "changes": [change] }] });
        let message = refusal(&fight(&with(keys.clone(), &sets)));
        assert!(message.contains(expected), "{message}");
    }
}

fn forgiven(text: &str) -> Report {
    let mut document = Document::parse(text).unwrap();
    let Scenario::Dominions(scenario) = &mut document.scenario else {
        panic!("it is not of Dominions")
    };
    scenario.passes_over_faults = true;
    document.run(&Work::default()).unwrap()
}

#[test]
fn a_spell_that_cannot_be_cast_may_leave_the_other_sets_alone() {
    let mage = |script: &[&str]| json!({ "mages": [{ "paths": { "fire": 2 }, "script": script }] });
    let sets =
        json!({ "sets": [mage(&["Fireball"]), mage(&["Falling Fires", "Fireball", "Firebal"])] });
    for (text, list, key) in [
        (standing(&sets), "curves", "dead"),
        (fight(&sets), "outcomes", "enemy_dead"),
    ] {
        assert!(refusal(&text).contains("sets[1].mages[0].script[0]: "));
        let report = forgiven(&text);
        let places: Vec<&str> = report
            .faults
            .iter()
            .map(|fault| fault.place.as_str())
            .collect();
        assert_eq!(
            places,
            ["sets[1].mages[0].script[0]", "sets[1].mages[0].script[2]"]
        );
        assert!(
            report
                .warnings
                .concat()
                .contains("cannot cast Falling Fires")
        );
        assert_eq!(report.json[list][0][key], report.json[list][1][key]);
    }
}

#[test]
fn no_mage_is_needed_where_the_rest_of_the_set_breaks_the_army() {
    let mage = json!({ "paths": { "fire": 2 }, "script": ["Fireball"] });
    let report = solve(&standing(&json!({
        "view": "mages", "army": squad_of(&json!({ "count": 20, "morale": 5 })),
        "sets": [{ "mages": [mage], "sources": [{ "spell": "wailing-winds" }] }],
    })));
    assert!(
        report.verdict.starts_with("No mage is needed"),
        "{}",
        report.verdict
    );
    assert_eq!(report.json["needed"], 0);
}

#[test]
fn only_what_strikes_both_sides_has_a_cost() {
    let cost = |mage: Value| {
        solve(&standing(&with(
            cast_by(&[&mage]),
            &json!({ "view": "cost", "trials": 16 }),
        )))
    };
    let none = cost(json!({ "paths": { "fire": 2 }, "script": ["Fireball"] }));
    assert!(none.verdict.contains("costs him nothing") && none.json["cost"] == 0.0);
    let storm = cost(
        json!({ "paths": { "fire": 7 }, "gems": { "fire": 9 }, "resistances": { "fire": 50 }, "script": ["Fire Storm"] }),
    );
    assert!(storm.json["cost"].as_f64() > Some(0.2) && storm.json["gain"].as_f64() > Some(0.2));
}

#[test]
fn with_no_mage_the_built_in_spells_are_listed_as_such() {
    let report = solve(&standing(&json!({ "view": "best" })));
    assert!(report.verdict.starts_with("No set has a mage") && report.verdict.contains("built-in"));
    assert!(report.tables[0].to_text().contains("Falling Fires"));
}

#[test]
fn a_replay_on_a_field_tells_of_casts_and_keeps_the_keys_of_damage() {
    let mage = json!({ "name": "Adept", "paths": { "fire": 3 }, "script": ["Falling Fires"], "distance": 3 });
    let report = solve(&standing(&with(
        cast_by(&[&mage]),
        &json!({ "view": "replay", "round": 0 }),
    )));
    let events = report.json["events"].as_array().unwrap();
    assert!(
        events[0]["text"]
            .as_str()
            .unwrap()
            .starts_with("Adept casts Falling Fires")
    );
    let hit = events
        .iter()
        .find(|event| event["event"] == "damage")
        .unwrap();
    let left = 10_u64.saturating_sub(hit["damage"].as_u64().unwrap());
    assert!(
        hit["squad"] == 0 && hit["unit"].is_number() && hit["hit_points"] == left,
        "{hit}"
    );
    assert!(report.verdict.contains("had fallen"), "{}", report.verdict);
}

#[test]
fn where_there_is_no_field_the_answer_says_so_and_fear_alone_stays_exact() {
    let mage = json!({ "paths": { "fire": 2 }, "script": ["Fireball"] });
    let horde = json!({ "units": [{ "count": 1000 }] });
    for keys in [
        json!({ "rules": "dom5" }),
        json!({ "army": { "squads": [horde, horde, horde] } }),
    ] {
        let keys = with(with(cast_by(&[&mage]), &json!({ "trials": 2 })), &keys);
        let report = solve(&standing(&keys));
        assert!(
            report.method.contains("75% of a cast lands"),
            "{}",
            report.method
        );
        assert!(report.warnings.concat().contains("is played on a field"));
    }
    let wailer = json!({ "paths": { "glamour": 4, "air": 1 }, "gems": { "glamour": 2 }, "script": ["Wailing Winds"] });
    let keys = with(
        cast_by(&[&wailer]),
        &json!({ "army": { "commanders": [{}] } }),
    );
    assert_eq!(solve(&standing(&keys)).json["curves"][0]["method"], "exact");
}

#[test]
fn a_summons_names_its_unit_by_id_or_gives_it_whole() {
    let keys = |id: u32, units: Value| {
        let spell = json!({ "name": "Call", "path": "death", "level": 1, "effects": [{ "summons": id, "bolts": 4 }], "units": units });
        let mage = json!({ "paths": { "death": 1 }, "script": ["Call"] });
        json!({ "spells": [spell], "caster": spearmen(&json!([mage])) })
    };
    let ogre =
        json!([{ "id": 9999, "own_stats": true, "hit_points": 40, "strength": 20, "morale": 18 }]);
    assert!(wins(&keys(191, json!([])))[0] > 0.8);
    assert!(wins(&keys(9999, ogre))[0] > 0.8);
    let problem = refusal(&fight(&keys(9999, json!([]))));
    assert!(
        problem.contains("spells[0].effects[0].summons: unit 9999 is not built in"),
        "{problem}"
    );
}

#[test]
fn an_item_casts_its_spell_as_the_battle_begins() {
    let spell = json!({ "name": "Call", "path": "death", "level": 1, "effects": [{ "summons": 191, "bolts": 20 }] });
    let horn = json!({ "name": "Horn", "opening_spell": spell });
    let keys = json!({ "items": [horn], "caster": spearmen(&json!([{ "items": ["Horn"] }])) });
    assert!(wins(&keys)[0] > 0.9);
}

#[test]
fn singers_tire_less_fast_casters_cast_sooner_and_innate_slaves_serve() {
    let spell = json!({
        "name": "Dart", "path": "fire", "level": 2, "fatigue": 40, "never_misses": true, "effects": [{ "damage": 99 }],
    });
    let dead = |round: usize, keys: Value, others: &[&Value]| {
        let mage = with(json!({ "paths": { "fire": 2 }, "script": ["Dart"] }), &keys);
        let mages = [&[&mage], others].concat();
        dead_by(round, &with(cast_by(&mages), &json!({ "spells": [spell] })))
    };
    assert!(dead(6, json!({ "spellsinger": true }), &[]) > dead(6, json!({}), &[]));
    assert!(dead(0, json!({ "fast_casting": 60 }), &[]) > dead(0, json!({}), &[]));
    let slave = json!({ "paths": { "astral": 1 }, "count": 2, "starts_with": ["communion-slave"] });
    let master = json!({ "starts_with": ["communion-master"] });
    assert!(dead(10, master, &[&slave]) > 1.5 * dead(10, json!({}), &[&slave]));
}
