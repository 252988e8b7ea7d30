//! Catalogues and army lists, on a small invented army.

use crate::samples::APP_LIST;
use crate::support::repository;
use serde_json::json;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::{Library, Roster};
use wargauge_workbench::wh40k::units::{Army, Choices, UnitCard};

fn library() -> Library {
    data::read_library(&repository().join("tests/samples"), &Work::default()).unwrap()
}

fn pasted(text: &str) -> Roster {
    data::read_pasted(text, Some(&library())).unwrap()
}

fn weapons(unit: &UnitCard) -> Vec<(u16, &str)> {
    let mut weapons: Vec<_> = unit
        .weapons
        .iter()
        .map(|row| (row.count, row.name.as_str()))
        .collect();
    weapons.sort();
    weapons
}

#[test]
fn wargear_replaces_the_default_and_changes_stats_and_price() {
    let library = library();
    let army = library.find_army("wardens", None).unwrap();
    let squad = library
        .loadout(
            army,
            army,
            "squad",
            Some(10),
            &Choices::from([("lancer".to_owned(), 2)]),
        )
        .unwrap()
        .unit;
    assert_eq!(
        (squad.points, weapons(&squad)),
        (
            170,
            vec![
                (2, "Sun lance - narrow"),
                (2, "Sun lance - wide"),
                (8, "Carbine")
            ]
        )
    );
    let marshal = library
        .loadout(
            army,
            army,
            "marshal",
            None,
            &Choices::from([("shield".to_owned(), 1)]),
        )
        .unwrap()
        .unit;
    assert_eq!(
        (marshal.models[0].wounds, marshal.models[0].invulnerable),
        (5, Some(4))
    );
}

#[test]
fn an_app_list_keeps_what_it_cannot_match_and_says_so() {
    let roster = pasted(APP_LIST);
    assert_eq!(
        (
            roster.army.points(),
            roster.limit,
            roster.army.bodyguard_of(0)
        ),
        (1240, Some(2000), Some(1))
    );
    assert_eq!(
        roster.warnings,
        [
            "Line 16 was not understood: gl hf",
            "Sky Whale is in no catalogue, so it has no stats."
        ]
    );
    assert!(
        roster.army.units[0].unit.has("Bright Crown")
            && roster.army.units[2].unit.models.is_empty()
    );

    let again = pasted(&roster.army.to_text()).army;
    let stats = |army: &Army| {
        army.units
            .iter()
            .map(|entry| {
                (
                    entry.leading,
                    entry.unit.models.clone(),
                    entry.unit.weapons.clone(),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!((again.points(), stats(&again)), (1240, stats(&roster.army)));
}

#[test]
fn every_form_of_list_gives_the_same_squad() {
    let header = "++++\n+ PLAYER NAME: Somebody\n+ FACTION KEYWORD: Sample - Wardens\n+ TOTAL ARMY POINTS: 170pts\n++++\n";
    let selection = |name: &str, kind: &str, number: u32, inner: &str| {
        format!(
            "<selection name='{name}' type='{kind}' number='{number}'><selections>{inner}</selections></selection>"
        )
    };
    let wargear =
        selection("Carbine", "upgrade", 8, "") + &selection("Sun lance", "upgrade", 2, "");
    let bare_roster = format!(
        "<roster><forces><force catalogueName='Sample - Wardens'><selections>{}</selections></force></forces></roster>",
        selection(
            "Warden Squad",
            "unit",
            1,
            &selection("Warden", "model", 10, &wargear)
        )
    );
    let expected = pasted(APP_LIST).army.units.remove(1).unit;
    for form in [
        format!("{header}10x Warden Squad (170 pts)\r\n• 10x Warden\r\n  8 with Carbine\r\n  2 with Sun lance"),
        format!("{header}BATTLELINE\nWARDEN\u{a0}SQUADS (170 pts)\n• 10x Wardens\n• 8x carbines\n• 2x Sun\u{2011}lance"),
        "# ++ Army Roster ++ [170 pts]\n## Infantry [170 pts]\nWarden Squad [170 pts]:\n• 8x Warden: Carbine\n• 2x Warden w/ sun lance: Sun lance [10 pts]".to_owned(),
        bare_roster,
    ] {
        let roster = pasted(&form);
        let unit = &roster.army.units[0].unit;
        assert_eq!((roster.army.units.len(), unit.size(), weapons(unit), &roster.warnings), (1, 10, weapons(&expected), &vec![]), "{form}");
        assert!(!format!("{roster:?}").contains("Somebody"));
    }
}

#[test]
fn a_text_list_s_wargear_changes_stats_and_can_be_edited_on() {
    let shielded = pasted("Wardens\nMarshal (85 points)\n• 1x Carbine\n• 1x Shield")
        .army
        .units
        .remove(0);
    assert_eq!(
        (
            shielded.unit.models[0].wounds,
            shielded.unit.models[0].invulnerable
        ),
        (5, Some(4))
    );
    assert_eq!(shielded.choices.get("shield"), Some(&1));
}

#[test]
fn special_weapons_shrink_with_their_unit() {
    let squad = pasted(APP_LIST).army.units.remove(1).unit.resized(5);
    assert_eq!(
        weapons(&squad),
        [
            (1, "Sun lance - narrow"),
            (1, "Sun lance - wide"),
            (4, "Carbine")
        ]
    );
}

#[test]
fn a_player_s_own_defences_outlast_a_change_of_wargear() {
    let mut entry = pasted(APP_LIST).army.units.remove(1);
    let before = entry.unit.clone();
    entry
        .unit
        .defences
        .push(files::from_tree(&json!({ "change": "hit", "value": "-1" })).unwrap());
    let after = entry
        .clone()
        .refitted(Some(&before), before.resized(5))
        .unit;
    assert_eq!((after.size(), after.defences), (5, entry.unit.defences));
}

#[test]
fn a_list_that_costs_more_than_it_says_keeps_its_title_and_size() {
    let roster = pasted(&APP_LIST.replace("985", "2985"));
    assert_eq!(
        (
            roster.army.name.as_str(),
            roster.army.units.len(),
            roster.limit
        ),
        ("Test list", 3, Some(2000))
    );
}
