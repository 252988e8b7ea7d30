//! Weapons and rules that only some models of a unit have. Each plain attack is worth 12 of [`dealt`].

use super::beekeepers::{army, dealt};
use crate::samples::beekeepers::{IN_BSDATA, IN_DATACARDS};
use itertools::Itertools;
use wargauge_workbench::wh40k::data::{Library, Refreshed};
use wargauge_workbench::wh40k::units::{Corrections, Source, UnitCard};

const WITH_A_LENS: &str = "Smokers (100 points)\n• 1x Foreman\n• 4x Smoker\n• 4x Smoke gun\n• 1x Lens\n• 1x Hex\n• 5x Knife";

fn smokers(library: &Library) -> UnitCard {
    let mut unit = army(library, "Beekeepers", WITH_A_LENS).joined(0);
    unit.rules.retain(|rule| rule.source != Source::Army);
    unit
}

fn in_each_source() -> [UnitCard; 2] {
    [&IN_BSDATA, &IN_DATACARDS].map(|library| smokers(library))
}

#[test]
fn wargear_helps_only_its_bearer() {
    for unit in in_each_source() {
        // Five guns of two shots, and one of them does double damage.
        assert_eq!(dealt(&unit, "shooting", &[]), 12.0 * 12.0);
    }
}

#[test]
fn the_rank_and_file_come_first_and_the_sergeant_last() {
    for unit in in_each_source() {
        let rows = unit.models.iter().map(|row| (row.count, &*row.keywords));
        assert_eq!(rows.collect_vec(), [(3, ""), (1, "Lens"), (1, "Psyker")]);
        assert!(unit.is("Psyker"));
    }
}

#[test]
fn weapons_are_lost_with_their_bearers() {
    for mut unit in in_each_source() {
        let by_losses = [2, 6, 8].map(|wounds| {
            unit.set_wounds_gone(wounds);
            ["shooting", "melee"].map(|phase| dealt(&unit, phase, &[]) / 12.0)
        });
        assert_eq!(by_losses, [[10.0, 12.0], [6.0, 6.0], [2.0, 3.0]]);

        unit.set_wounds_gone(0);
        unit.models[1].models_lost = 1;
        assert_eq!(dealt(&unit, "shooting", &[]), 8.0 * 12.0);
    }
}

#[test]
fn a_resized_unit_keeps_its_bearers() {
    for unit in in_each_source() {
        let shots = [3, 10].map(|size| dealt(&unit.resized(size), "shooting", &[]) / 12.0);
        assert_eq!(shots, [8.0, 22.0]);
    }
}

#[test]
fn a_weapon_has_one_row_where_no_rule_tells_its_bearers_apart() {
    let list = "Sentinels (100 points)\n• 1x Sentinel Guard Captain\n• 4x Sentinel";
    let unit = army(&crate::samples::guild::GUILD, "Lantern Guild", list).joined(0);
    let rows = (unit.weapons.iter()).map(|row| (&*row.name, row.count, &*row.bearer));
    assert_eq!(
        rows.sorted().collect_vec(),
        [
            ("Arc rifle", 5, ""),
            ("Chirugeon's hook", 1, "Sentinel Guard Captain"),
            ("Knife", 4, ""),
        ]
    );
}

#[test]
fn an_enhancement_is_for_the_character_and_not_his_retinue() {
    let list = "Hive Court (100 points)\n• Enhancement: Royal Jelly";
    let mut army = army(&IN_DATACARDS, "Beekeepers\nSummer Hive", list);
    assert_eq!(dealt(&army.joined(0), "melee", &[]), 11.0 * 12.0);

    let jelly = army.enhancement("Royal Jelly").cloned();
    army.units[0].set_enhancement(None);
    assert_eq!(dealt(&army.joined(0), "melee", &[]), 9.0 * 12.0);
    army.units[0].set_enhancement(jelly.as_ref());
    assert_eq!(dealt(&army.joined(0), "melee", &[]), 11.0 * 12.0);
}

#[test]
fn a_saved_army_is_offered_a_newer_reading() {
    let fresh = army(&IN_DATACARDS, "Beekeepers", WITH_A_LENS);
    let refresh = |army, corrections| Refreshed::new(army, &IN_DATACARDS, corrections).unwrap();
    let none = Corrections::default();
    assert_eq!(refresh(&fresh, &none).changes, []);

    let mut saved = fresh.clone();
    let mut rules = saved.units[0].unit.rules.iter_mut();
    let lens = rules.find(|rule| rule.name == "Lens").unwrap();
    lens.set_unread("It was not understood.".to_owned());
    let corrected = Corrections::from_iter([lens.clone()]);
    let refreshed = refresh(&saved, &none);
    assert!(refreshed.changes[0].1[0].starts_with("Lens is now read as"));
    assert_eq!(refreshed.army.units[0].unit, fresh.units[0].unit);
    assert_eq!(refresh(&saved, &corrected).changes, []);
}

#[test]
fn a_leaders_rule_can_be_for_its_bodyguard_alone() {
    let mut leader = army(&IN_DATACARDS, "Beekeepers", "Hive Court (100 points)").joined(0);
    let rule = serde_json::json!({
        "name": "Drill", "status": "applied",
        "clauses": [{ "who": "unit", "models": "Bodyguard", "effects": [{ "change": "attacks", "value": "+1" }] }],
    });
    leader.rules.push(serde_json::from_value(rule).unwrap());
    assert_eq!(dealt(&leader, "melee", &[]), 9.0 * 12.0);
    let led = UnitCard {
        leaders: vec![leader],
        abilities: vec!["Tripod".to_owned()],
        ..smokers(&IN_DATACARDS)
    };
    assert_eq!(dealt(&led, "melee", &[]), (20.0 + 9.0) * 12.0);
}

#[test]
fn both_sources_list_the_weapons_in_one_order() {
    let order = |unit: UnitCard| {
        unit.weapons
            .into_iter()
            .map(|row| row.name)
            .dedup()
            .collect_vec()
    };
    for names in in_each_source().map(order) {
        assert_eq!(names, ["Hex", "Smoke gun", "Tripod gun", "Knife"]);
    }
    let walker = army(&IN_BSDATA, "Beekeepers", "Walker (100 points)").joined(0);
    assert_eq!(order(walker), ["Smog", "Fog", "Haze", "Claw", "Feet"]);
}
