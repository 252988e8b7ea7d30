//! A built-in army rule belongs only to a unit that has it, and gives way to the data's own wording.

use super::facts::{report, standing, wounds};
use crate::wh40k::common::duel::{better_aim, duel, models, sword};
use serde_json::{Value, json};
use wargauge_workbench::wh40k::units::Army;

fn of_army(faction: &str, ability: &str, more: Value) -> Value {
    let mut scenario = duel("melee", json!({ "attacker": more }));
    scenario["attacker"]["faction"] = json!([faction]);
    scenario["attacker"]["abilities"] = json!([ability]);
    scenario
}

fn worded(name: &str, status: &str, clauses: &[Value]) -> Value {
    json!([{ "name": name, "source": "army", "status": status, "clauses": clauses }])
}

#[test]
fn free_army_rules_count_by_themselves() {
    let synapse = |more| wounds(&of_army("Tyranids", "Synapse", more));
    assert_eq!(synapse(json!({ "keywords": ["Synapse"] })), 12.0);
    assert_eq!(synapse(json!({})), 9.0);
    assert_eq!(
        synapse(json!({ "supporters": [{ "keywords": ["Synapse"], "models": models(1) }] })),
        12.0
    );
    assert_eq!(synapse(json!({ "active": ["Synapse"] })), 12.0);
    assert_eq!(
        wounds(&of_army("Death Guard", "Nurgle's Gift (Aura)", json!({}))),
        12.0
    );
}

#[test]
fn a_stance_suits_its_target() {
    let against = |toughness: u8| {
        let mut scenario = of_army("Adeptus Custodes", "Martial Ka'tah", json!({}));
        scenario["target"]["models"][0]["toughness"] = toughness.into();
        standing(&scenario, "Martial Ka'tah")["choice"].clone()
    };
    assert_eq!(
        [against(3), against(8)],
        ["Dacatarai Stance", "Rendax Stance"]
    );
}

#[test]
fn a_unit_without_the_ability_has_no_switch_for_it() {
    let oath = |ability| {
        standing(
            &of_army("Adeptus Astartes", ability, json!({})),
            "Oath of Moment",
        )
    };
    assert_eq!(oath("Oath of Moment")["standing"], "available");
    assert_eq!(oath("Drill"), Value::Null);
}

#[test]
fn a_wording_that_is_understood_takes_its_place() {
    let rules = worded(
        "Waaagh!",
        "switch",
        &[better_aim(json!({ "switch": true }))],
    );
    let scenario = of_army(
        "Orks",
        "Waaagh!",
        json!({ "rules": rules, "active": ["Waaagh!"] }),
    );
    assert_eq!(wounds(&scenario), 12.0);
    let mut as_target = scenario.clone();
    as_target["target"] = scenario["attacker"].clone();
    assert_eq!(standing(&as_target, "Riled up"), Value::Null);
}

#[test]
fn it_stands_in_for_a_wording_that_says_nothing_and_says_so() {
    for status in ["unread", "no-dice"] {
        let rules = worded("Oath of Moment", status, &[]);
        let more = json!({ "rules": rules, "used": ["Oath of Moment"] });
        let scenario = of_army("Adeptus Astartes", "Oath of Moment", more);
        assert_eq!(wounds(&scenario), 13.5);
        assert!(report(&scenario).notes[1].contains("built-in version of Oath of Moment"));
    }
}

#[test]
fn one_that_is_asked_for_by_name_is_not_added_to_the_wording() {
    let weaker = json!({ "effects": [{ "change": "toughness", "value": "-1" }] });
    let rules = worded("Nurgle's Gift (Aura)", "applied", &[weaker]);
    let more = json!({ "rules": rules, "active": ["Afflicted, melee"] });
    let scenario = of_army("Death Guard", "Nurgle's Gift (Aura)", more);
    assert_eq!(wounds(&scenario), 12.0);
    assert_eq!(report(&scenario).warnings, [""; 0]);
}

#[test]
fn a_unit_has_the_army_rule_of_its_lists_chapter() {
    let offers_more = |friends: &[&str]| {
        let entry =
            |faction: &[&str]| json!({ "unit": { "faction": faction, "models": models(5) } });
        let list = json!({ "units": [entry(&["Adeptus Astartes"]), entry(friends)] });
        let mut list: Army = wargauge_workbench::files::from_tree(&list).unwrap();
        list.renumber();
        let mut attacker = json!(list.fielded(0));
        attacker["weapons"] = json!([]);
        let scenario = duel("melee", json!({ "attacker": attacker }));
        assert_eq!(
            standing(&scenario, "Oath of Moment")["standing"],
            "available"
        );
        !standing(&scenario, "Oath of Moment: +1 to wound").is_null()
    };
    assert!(offers_more(&["Adeptus Astartes", "Ultramarines"]));
    assert!(!offers_more(&["Adeptus Astartes", "Dark Angels"]));
}

#[test]
fn a_leader_keeps_its_army_rule_in_a_unit_of_no_army() {
    let leader = json!({
        "name": "Reaper", "faction": ["Death Guard"], "abilities": ["Nurgle's Gift (Aura)"],
        "models": models(1), "weapons": [sword()],
    });
    let scenario = duel("melee", json!({ "attacker": { "leaders": [leader] } }));
    assert_eq!(wounds(&scenario), 9.0 + 12.0);
}
