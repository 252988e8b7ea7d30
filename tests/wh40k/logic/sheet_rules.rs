//! Rules that a datasheet has only on a condition, or whose wording is not on it.

use super::beekeepers::{army, dealt};
use crate::samples::beekeepers::{self, IN_BOTH, IN_BSDATA, IN_DATACARDS};
use wargauge_workbench::wh40k::data::{self, Library};
use wargauge_workbench::wh40k::units::{Rule, Source, Status, UnitCard};

fn unit(library: &Library, heading: &str, name: &str) -> UnitCard {
    army(library, heading, &format!("{name} (100 points)")).joined(0)
}

fn in_each_source(name: &str) -> [UnitCard; 2] {
    [&IN_BSDATA, &IN_DATACARDS].map(|library| {
        let mut unit = unit(library, "Beekeepers", name);
        unit.rules.retain(|rule| rule.source != Source::Army);
        unit
    })
}

fn rule(unit: &UnitCard, name: &str) -> Rule {
    let mut rules = unit.rules.iter();
    rules.find(|rule| rule.name == name).unwrap().clone()
}

#[test]
fn an_ability_that_is_chosen_counts_only_once_it_is() {
    for mut queen in in_each_source("Queen") {
        assert_eq!(queen.models[0].invulnerable, None);
        assert_eq!(dealt(&queen, "melee", &[]), 36.0);
        queen.use_rule(&rule(&queen, "Cross"), 0);
        assert_eq!(dealt(&queen, "melee", &[]), 45.0);

        assert!(!rule(&queen, "Wary").can_join(&[&rule(&queen, "Cross")]));
        queen.use_rule(&rule(&queen, "Wary"), 0);
        assert_eq!(queen.used, ["Wary"]);
    }
}

#[test]
fn a_roster_takes_its_menus_from_the_catalogue_or_says_that_it_lacks_them() {
    let statuses = |library| {
        let roster = data::read_pasted(&beekeepers::roster(), library).unwrap();
        ["Temper", "Cross"].map(|name| rule(&roster.army.units[0].unit, name).status)
    };
    assert_eq!(statuses(Some(&IN_BSDATA)), [Status::NoDice, Status::Switch]);
    assert_eq!(statuses(None), [Status::Unread, Status::Applied]);
}

#[test]
fn the_core_ability_damaged_needs_no_wording() {
    for mut queen in in_each_source("Queen") {
        let by_losses = [6, 7].map(|wounds| {
            queen.set_wounds_gone(wounds);
            dealt(&queen, "melee", &[])
        });
        assert_eq!(by_losses, [36.0, 27.0]);
    }
}

#[test]
fn a_weapon_that_is_set_up_fires_only_after_standing_still() {
    for smokers in in_each_source("Smokers") {
        assert_eq!(dealt(&smokers, "shooting", &[]), 10.0 * 12.0);
        assert_eq!(dealt(&smokers, "shooting", &["stationary"]), 12.0 * 12.0);
    }
}

#[test]
fn a_rule_that_is_only_pointed_to_takes_its_wording_from_the_other_source() {
    let status = |library| {
        let smokers = unit(library, "Beekeepers\nSummer Hive", "Smokers");
        rule(&smokers, "Honey Flow").status
    };
    assert_eq!(status(&IN_BSDATA), Status::Unread);
    assert_eq!(status(&IN_BOTH), Status::Applied);
}

#[test]
fn an_army_rule_of_a_missing_catalogue_is_still_named() {
    assert!(unit(&IN_BSDATA, "Beekeepers", "Queen").has("Swarm Call"));
    let queen = unit(&IN_BOTH, "Beekeepers", "Queen");
    let worded = rule(&queen, "Swarm Call");
    assert_eq!(queen.catalogue, "Sample - Beekeepers");
    assert!(worded.source == Source::Army && !worded.clauses.is_empty());
    assert!(!unit(&IN_DATACARDS, "Beekeepers", "Hive Court").has("Swarm Call"));
}

#[test]
fn a_unit_has_the_army_rule_of_the_army_that_takes_it() {
    let army_rules = |heading: &str, own: &str| {
        let list = format!("Queen (50 points)\n\n{own} (50 points)");
        let queen = army(&IN_DATACARDS, heading, &list).joined(0);
        let rules = queen.rules.iter().filter(|own| own.source == Source::Army);
        let worded: Vec<String> = rules.map(|own| own.name.clone()).collect();
        for name in ["Swarm Call", "Low Chorus"] {
            assert_eq!(queen.has(name), worded.iter().any(|own| own == name));
        }
        worded
    };
    assert_eq!(army_rules("Beekeepers", "Smokers"), ["Swarm Call"]);
    assert_eq!(army_rules("Droners", "Cantor"), ["Low Chorus"]);
    assert_eq!(army_rules("Orchardists", "Pruner"), [""; 0]);
}

#[test]
fn a_rule_for_one_loadout_counts_once_and_only_with_that() {
    let attacks = |library, weapons: &str| {
        let walker = army(
            library,
            "Beekeepers",
            &format!("Walker (100 points)\n{weapons}"),
        );
        dealt(&walker.joined(0), "melee", &[]) / 12.0
    };
    assert_eq!(attacks(&IN_DATACARDS, "• 1x Claw\n• 1x Smoke gun"), 3.0);
    assert_eq!(attacks(&IN_DATACARDS, "• 2x Claw"), 4.0);
    assert_eq!(attacks(&IN_BSDATA, "• 2x Claw"), 4.0);
}

#[test]
fn of_weapons_that_are_picked_only_the_best_fire() {
    let walker = unit(&IN_BSDATA, "Beekeepers", "Walker");
    assert_eq!(dealt(&walker, "shooting", &[]), 6.0 * 12.0);
}

#[test]
fn wargear_whose_weapon_has_no_profile_is_not_passed_over() {
    let walker = unit(&IN_DATACARDS, "Beekeepers", "Walker");
    assert_eq!(rule(&walker, "Scout Bee").status, Status::Unread);
}

#[test]
fn a_shield_counts_once_and_a_sergeant_has_his_squads_save() {
    let guards = unit(&IN_BSDATA, "Beekeepers", "Guards");
    assert!(guards.models.iter().all(|row| row.invulnerable == Some(5)));
    assert_eq!(
        (guards.wounds(), rule(&guards, "Lid").clauses),
        (11, vec![])
    );
}

#[test]
fn models_have_their_own_profile_and_weapons_though_the_names_mislead() {
    let brood = unit(&IN_DATACARDS, "Beekeepers", "Brood");
    let weapons = brood.weapons.iter().map(|row| (&*row.name, row.count));
    assert_eq!((brood.wounds(), weapons.collect()), (8, vec![("Knife", 7)]));
}

#[test]
fn a_keyword_that_a_detachment_gives_counts_in_an_attack() {
    let with_a_rule_for = |keyword: &str| {
        let mut smokers = unit(&IN_BOTH, "Beekeepers\nSummer Hive", "Smokers");
        smokers.rules.retain(|rule| rule.source != Source::Army);
        let rule = serde_json::json!({
            "name": "Zeal", "status": "applied",
            "clauses": [{ "who": "unit", "unit": keyword, "effects": [{ "change": "attacks", "value": "+1" }] }],
        });
        smokers.rules.push(serde_json::from_value(rule).unwrap());
        smokers.abilities = vec!["Zeal".to_owned()];
        dealt(&smokers, "melee", &[]) / 12.0
    };
    assert_eq!(["Drone", "Calm"].map(with_a_rule_for), [20.0, 15.0]);
}

#[test]
fn an_imported_unit_knows_its_lists_chapter() {
    let list = "Droners\n\nOTHER DATASHEETS\n\nQueen (50 points)\n\nCantor (50 points)";
    let roster = data::read_pasted(list, Some(&IN_DATACARDS)).unwrap();
    let queen = &roster.report("Queen").json["units"][0];
    assert_eq!(queen["army_keywords"], serde_json::json!(["Droners"]));
}

#[test]
fn a_rule_finds_its_models_by_the_plural_of_their_name() {
    let guards = unit(&IN_BSDATA, "Beekeepers", "Guards");
    assert_eq!(dealt(&guards, "melee", &[]), 12.0 * 12.0 + 3.0 * 15.0);
}

#[test]
fn an_ability_that_a_detachments_rule_gives_is_not_always_on() {
    let smokers = unit(&IN_BSDATA, "Beekeepers\nWinter Hive", "Smokers");
    assert_eq!(rule(&smokers, "Warm Core").status, Status::Switch);
}
