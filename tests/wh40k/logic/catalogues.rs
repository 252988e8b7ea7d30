//! The ways in which catalogues are built, each on a datasheet of an invented army.

use crate::samples::guild::GUILD;
use crate::support::solve;
use crate::wh40k::common::catalogues::datasheet;
use serde_json::json;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::units::{EffectSpec, UnitCard};

fn sizes(name: &str) -> Vec<(u32, u32)> {
    datasheet(name)
        .sizes
        .iter()
        .map(|size| (size.models, size.points))
        .collect()
}

fn defences(unit: &UnitCard) -> Vec<String> {
    unit.defences.iter().map(EffectSpec::words).collect()
}

#[test]
fn a_model_takes_the_profile_that_shares_its_words() {
    let wounds: Vec<_> = datasheet("Preacher Ximenes")
        .models
        .iter()
        .map(|row| (row.count, row.wounds))
        .collect();
    assert_eq!(wounds, [(3, 1), (1, 4)]);
}

#[test]
fn a_pilot_starts_off_the_table() {
    let colossus = datasheet("Colossus");
    assert_eq!(
        (
            colossus.size(),
            colossus.count_of("Flint pistol"),
            colossus.points
        ),
        (1, 0, 400)
    );
}

#[test]
fn a_unit_starts_at_its_smallest_and_has_every_size() {
    assert_eq!(sizes("Gunners"), [(2, 60), (4, 90)]);
    assert_eq!(sizes("Scouts"), [(6, 70), (12, 140)]);
}

#[test]
fn a_minimum_that_is_always_lifted_is_the_default() {
    let brute = datasheet("Brute");
    assert_eq!([brute.count_of("Claw"), brute.count_of("Stubby")], [2, 2]);
}

#[test]
fn modes_need_no_mark() {
    let mut weapons = datasheet("Strider").weapons.clone();
    weapons.retain(|row| row.mode_of == "Beam");
    assert_eq!(weapons.len(), 2);
    let scenario = json!({ "version": 1, "kind": "attack", "weapons": weapons, "target": datasheet("Scouts") });
    assert_eq!(solve(&scenario.to_string()).json["funnel"]["attacks"], 2.0);
}

#[test]
fn an_empty_join_is_no_space() {
    let spear = datasheet("Strider")
        .weapons
        .iter()
        .find(|row| row.name == "Heat spear")
        .unwrap();
    assert_eq!([&spear.attacks, &spear.strength], ["3", "40"]);
}

#[test]
fn a_blank_save_is_warned_of_on_import_and_beside_the_odds() {
    let says_so = |warning: &String| warning.contains("gives Bannerman no Save");
    assert!(GUILD.warnings().iter().any(says_so));
    let scenario = json!({ "version": 1, "kind": "attack", "weapons": datasheet("Brute").weapons, "target": datasheet("Bannerman") });
    assert!(solve(&scenario.to_string()).warnings.iter().any(says_so));
}

#[test]
fn saves_in_later_clauses_are_read() {
    assert_eq!(datasheet("Bannerman").models[0].invulnerable, Some(5));
    assert_eq!(
        defences(datasheet("Bannerman")),
        ["Invulnerable save 4+ (melee)"]
    );
    assert_eq!(datasheet("Dancers").models[0].invulnerable, None);
    assert_eq!(
        defences(datasheet("Dancers")),
        [
            "Invulnerable save 5+ (ranged)",
            "Invulnerable save 4+ (melee)"
        ]
    );
}

#[test]
fn a_save_for_the_bearer_s_unit_goes_to_every_model() {
    let roster = data::read_pasted(
        "Dancers (95 points)\n• 1x Lead Dancer: Veil\n• 4x Dancer",
        Some(&GUILD),
    )
    .unwrap();
    let models = &roster.army.units[0].unit.models;
    assert!(
        models.len() == 2
            && models
                .iter()
                .all(|row| (row.invulnerable, row.feel_no_pain) == (Some(6), Some(6)))
    );
}
