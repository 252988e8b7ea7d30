//! The limits on an army's Warlord, leaders, sizes, enhancements and detachments.

#![cfg(feature = "unit-rules")]

use wargauge_kernel::army_rules::{ArmyList, Enhancement, ListRole, ListedUnit};
use wargauge_kernel::attack::{Edition, Model, Unit};

const SQUAD: ListedUnit = listed(&[Model::new(5, 4, 3, 2)], &["Infantry"]);
const HERO: ListedUnit = listed(&[Model::new(1, 4, 3, 5)], &["Character", "Psyker"]);
const LEGEND: ListedUnit = listed(&[Model::new(1, 4, 3, 5)], &["Character", "Epic Hero"]);
const PLAIN: ListRole = ListRole::new();
const WARLORD: ListRole = PLAIN.with_warlord(true);

const fn listed(
    models: &'static [Model],
    keywords: &'static [&'static str],
) -> ListedUnit<'static> {
    ListedUnit::new("", Unit::new(models).with_keywords(keywords), 100)
}

fn of_stations(units: &[ListedUnit], roles: &[ListRole]) -> Vec<String> {
    let mut found = Vec::new();
    ArmyList::new(units, 2000).check_roles(roles, |own| found.push(format!("{own:?}")));
    found
}

fn of_enhancements(list: ArmyList, taken: &[Enhancement]) -> Vec<String> {
    let mut found = Vec::new();
    list.check_enhancements(taken, |own| found.push(format!("{own:?}")));
    found
}

#[test]
fn an_army_has_one_warlord_who_is_a_character() {
    assert!(of_stations(&[SQUAD, HERO], &[PLAIN, WARLORD]).is_empty());
    assert!(of_stations(&[], &[]).is_empty());
    assert_eq!(of_stations(&[HERO], &[PLAIN]), ["Warlords { count: 0 }"]);
    assert_eq!(
        of_stations(&[SQUAD, HERO], &[WARLORD; 2]),
        ["Warlords { count: 2 }", "WarlordIsNoCharacter { unit: 0 }"]
    );
}

#[test]
fn a_size_is_between_the_datasheets_smallest_and_largest() {
    let with =
        |fewest, most| of_stations(&[SQUAD, HERO], &[PLAIN.with_sizes(fewest, most), WARLORD]);
    assert!(with(5, 5).is_empty());
    assert_eq!(with(6, 10), ["WrongSize { unit: 0, fewest: 6, most: 10 }"]);
    assert_eq!(with(2, 4).len(), 1);
}

#[test]
fn a_second_leader_needs_leave() {
    let leader = HERO.with_leading(Some(0));
    let units = [SQUAD, leader, leader];
    let sharing = PLAIN.with_shared_leading(true);
    assert_eq!(
        of_stations(&units, &[PLAIN, WARLORD, PLAIN]),
        ["TooManyLeaders { bodyguard: 0, count: 2 }"]
    );
    for (bodyguard, second) in [
        (sharing, PLAIN),
        (PLAIN, sharing),
        (PLAIN, PLAIN.with_support(true)),
    ] {
        assert!(of_stations(&units, &[bodyguard, WARLORD, second]).is_empty());
    }
    let crowd = [SQUAD, leader, leader, leader];
    assert_eq!(
        of_stations(&crowd, &[PLAIN, WARLORD, sharing, sharing]).len(),
        1
    );
}

#[test]
fn an_enhancement_is_taken_once_by_a_character_who_suits_it() {
    let list = ArmyList::new(&[SQUAD, HERO, HERO, LEGEND], 2000);
    let crown = |unit| Enhancement::new("Crown", unit);
    assert!(of_enhancements(list, &[crown(1).only_for("Psyker")]).is_empty());
    for wrong in [crown(0), crown(3), crown(9), crown(1).only_for("Mounted")] {
        assert_eq!(
            of_enhancements(list, &[wrong]),
            ["IneligibleEnhancement { enhancement: 0 }"]
        );
    }
    assert_eq!(
        of_enhancements(list, &[crown(1), Enhancement::new("CROWN", 2)]),
        ["RepeatedEnhancement { enhancement: 1 }"]
    );
    assert_eq!(
        of_enhancements(list, &[crown(1), Enhancement::new("Cloak", 1)]),
        ["SeveralEnhancements { unit: 1 }"]
    );
}

#[test]
fn an_attached_unit_has_one_enhancement_in_all() {
    let leader = HERO.with_leading(Some(0));
    let units = [SQUAD, leader, leader, HERO];
    let list = ArmyList::new(&units, 2000);
    let taken = |other| {
        [
            Enhancement::new("Crown", 1),
            Enhancement::new("Cloak", other),
        ]
    };
    assert_eq!(
        of_enhancements(list, &taken(2)),
        ["SeveralEnhancements { unit: 0 }"]
    );
    assert!(of_enhancements(list, &taken(3)).is_empty());
    assert!(of_enhancements(list.with_edition(Edition::Tenth), &taken(2)).is_empty());
}

#[test]
fn a_support_unit_cannot_stand_alone() {
    let roles = [PLAIN, WARLORD.with_support(true)];
    assert_eq!(
        of_stations(&[SQUAD, HERO], &roles),
        ["UnattachedSupport { unit: 1 }"]
    );
    assert!(of_stations(&[SQUAD, HERO.with_leading(Some(0))], &roles).is_empty());
}

#[test]
fn three_units_may_take_one_upgrade() {
    let list = ArmyList::new(&[SQUAD; 4], 2000);
    let taken = [0, 1, 2, 3].map(|unit| Enhancement::new("Drill", unit).with_upgrade(true));
    assert!(of_enhancements(list, &taken[..3]).is_empty());
    assert_eq!(
        of_enhancements(list, &taken),
        ["RepeatedEnhancement { enhancement: 3 }"]
    );
}

#[test]
fn the_battle_size_limits_enhancements_and_detachments() {
    let taken =
        [("A", 0), ("B", 1), ("C", 2), ("D", 3)].map(|(name, unit)| Enhancement::new(name, unit));
    let list = |limit, edition| ArmyList::new(&[HERO; 4], limit).with_edition(edition);
    assert!(of_enhancements(list(2000, Edition::Eleventh), &taken).is_empty());
    assert_eq!(
        of_enhancements(list(1000, Edition::Eleventh), &taken),
        ["TooManyEnhancements { count: 4, most: 2 }"]
    );
    assert_eq!(of_enhancements(list(2000, Edition::Tenth), &taken).len(), 1);

    let is_allowed = |list: ArmyList, prices: &[u32]| {
        let mut is_allowed = true;
        list.check_detachments(prices, |_| is_allowed = false);
        is_allowed
    };
    assert!(is_allowed(list(2000, Edition::Eleventh), &[2, 1]));
    assert!(!is_allowed(list(2000, Edition::Eleventh), &[2, 2]));
    assert!(is_allowed(list(1000, Edition::Eleventh), &[3]));
    assert!(!is_allowed(list(2000, Edition::Tenth), &[0, 0]));
}
