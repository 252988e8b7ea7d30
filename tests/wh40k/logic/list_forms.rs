//! The ways in which lists say who leads whom, and what the army takes. Nothing may be lost without a word.

use crate::samples::ferrymen;
use crate::support::{Folder, solve};
use crate::wh40k::common::list_forms::{HEAD, clean, detachments, read};
use serde_json::json;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::units::{Army, Source};

/// For each unit, the index of the one that it leads.
fn leading(army: &Army) -> Vec<Option<usize>> {
    (0..army.units.len())
        .map(|index| army.bodyguard_of(index))
        .collect()
}

#[track_caller]
fn assert_pilot_leads_rowers(body: &str) {
    let army = clean(&format!("{HEAD}{body}"));
    assert_eq!(
        (leading(&army), army.points()),
        (vec![Some(1), None], 130),
        "{body}"
    );
}

fn objections(army: &Army) -> String {
    let scenario = json!({ "version": 1, "kind": "army", "view": "list", "army": army });
    solve(&scenario.to_string()).warnings.join(" ")
}

#[test]
fn a_leader_joins_its_unit_however_the_list_says_so() {
    let (pilot, rowers) = ("Pilot (60 pts)", "Rower Squad (70 pts)");
    for body in [
        format!(
            "Unité 1 Attachée\n\n{pilot}\n• Attachée en tant que : Meneur\n\n{rowers}\n• Attachée en tant que : Gardes du Corps"
        ),
        format!("Joined Unit:\n{pilot}\n\n{rowers}"),
        format!("Attached Unit\n  {pilot}\n  {rowers}"),
        format!("The Wet Boots\n  {pilot}\n  {rowers}"),
        format!("{pilot}\n• Attached as: Leader\n{rowers}\n• Attached as: Bodyguard"),
        format!("{pilot}\nAttached as Support (Character)\n\n{rowers}\n• Attached as: Bodyguard"),
        format!("Attached Units:\nPilot + Rower Squad (130 pts)\n  {pilot}\n  {rowers}"),
        format!(
            "CHARACTERS\n{pilot}\n   └ Leads: Rower Squad ×5 (70 pts)\n      · 5× Oar, 5× Line gun"
        ),
        format!("{pilot}\n(Leading 5x Rowers)\n\n{rowers}"),
        format!("{pilot}\nAttached: 5 rowers\n\n{rowers}"),
        format!("{pilot}\n\n{rowers}\n• Led by: Pilot"),
        format!("{pilot}\n\n{rowers}\n  Attached to Pilot[1]"),
    ] {
        assert_pilot_leads_rowers(&body);
    }
}

#[test]
fn copies_are_told_apart_and_no_leader_is_invented() {
    let numbered = "Char1: 1x Pilot (60 pts)\nLeading Rower Squad[2]\nChar2: 1x Pilot (60 pts)\nLeading Rower Squad[1]\n\n\
        5x Rower Squad (70 pts)\n  Attached to Pilot[2]\n10x Rower Squad (140 pts)\n  Attached to Pilot[1]";
    assert_eq!(
        leading(&clean(&format!("{HEAD}{numbered}"))),
        [Some(3), Some(2), None, None]
    );
    let in_a_row = "Attached Units\nPilot (60 pts)\nRower Squad (70 pts)\nPurser (40 pts)\nRower Squad (70 pts)";
    assert_eq!(
        leading(&clean(&format!("{HEAD}{in_a_row}"))),
        [Some(1), None, Some(3), None]
    );
    for apart in [
        "INFANTRY\nPilot (60 pts)\nRower Squad (70 pts)",
        "MY LADS\nPilot (60 pts)\nRower Squad (70 pts)\nDivers (90 pts)",
    ] {
        assert!(
            leading(&clean(&format!("{HEAD}{apart}")))
                .iter()
                .all(Option::is_none),
            "{apart}"
        );
    }
    let alone = read(&format!(
        "{HEAD}Attached Unit 1\nPilot (60 pts)\n• Attached as: Leader"
    ));
    assert!(alone.warnings[0].contains("no unit to lead"));
}

#[test]
fn a_warlord_that_is_like_an_earlier_unit_stays_the_warlord() {
    let army = clean(&format!(
        "{HEAD}Pilot (60 pts)\n\nPilot (60 pts)\n• Warlord"
    ));
    assert!(!army.units[0].warlord && army.units[1].warlord);
}

#[test]
fn every_detachment_is_taken_or_told_of() {
    let list = |title: &str, line: &str, more: &str| {
        read(&format!(
            "{title} (60 points)\n\nFerrymen\n{line} (3 Detachment Points)\n\nCHARACTERS\nPilot (60 points)\n{more}"
        ))
    };
    let both = ["Night Crossing", "Army of the Ford"];
    for title in ["Army", "Night Crossing"] {
        assert_eq!(
            detachments(&list(title, "Night Crossing and Army of the Ford", "").army),
            both
        );
    }
    assert_eq!(
        detachments(&list("Mine", "Night Crosing, Army of the Ford", "").army).len(),
        2
    );
    let translated = list("Mine", "Night Crossing y Hueste del Vado", "");
    assert!(translated.warnings[0].starts_with("Hueste del Vado is no detachment"));
    let implied = list(
        "Mine",
        "Night Crossing y Hueste del Vado",
        "• Enhancement: Deep Lungs",
    );
    assert_eq!(
        (detachments(&implied.army), implied.warnings.len()),
        (both.to_vec(), 0)
    );
}

#[test]
fn an_enhancement_has_its_rule_or_is_told_of() {
    let has_rule = |army: &Army, index: usize| {
        let mut rules = army.units[index].unit.rules.iter();
        rules.any(|rule| rule.source == Source::Enhancement && rule.name == "Tide Almanack")
    };
    assert!(has_rule(
        &clean(&format!(
            "{HEAD}Pilot (75 pts)\n• Enhancements: Tide Almanac"
        )),
        0
    ));
    let unknown = read(&format!("{HEAD}Pilot (75 pts)\n• Enhancement: Lucky Coin"));
    assert!(unknown.warnings[0].starts_with("Lucky Coin, on Pilot, is in no detachment"));

    let army = clean(
        "+++++\n+ FACTION KEYWORD: Ferrymen\n+ DETACHMENT: Night Crossing, Army of the Ford\n+ WARLORD: Char2: Pilot\n\
         + ENHANCEMENT: Tide Almanack (on Char2: Pilot)\n& Deep Lungs (Purser)\n& Deep Lungs (Purser)\n+++++\n\n\
         Char1: 1x Pilot (60 pts)\nChar2: 1x Pilot (75 pts)\nChar3: 1x Purser (50 pts)",
    );
    let enhancements: Vec<usize> = army
        .units
        .iter()
        .map(|own| own.enhancements.len())
        .collect();
    assert_eq!(enhancements, [0, 1, 1]);
    assert!(has_rule(&army, 1) && army.units[1].warlord);
}

#[test]
fn what_an_enhancement_or_a_detachment_allows_is_no_objection() {
    let list = |detachment: &str, enhancement: &str| {
        let divers = "Divers (90 pts)\n".repeat(4);
        clean(&format!(
            "Ferrymen\nDetachment: {detachment}\n\nPilot (70 pts)\n• Warlord\n• Leading: Divers\n{enhancement}\n{divers}"
        ))
    };
    let plain = objections(&list("Army of the Ford", ""));
    assert!(plain.contains("can lead Divers") && plain.contains("4 units of Divers"));
    assert_eq!(
        objections(&list(
            "Army of the Ford, Night Crossing",
            "• Enhancement: Deep Lungs"
        )),
        ""
    );
}

#[test]
fn models_with_wargear_count_it_for_each() {
    let army = clean(&format!(
        "{HEAD}Rower Squad (140 points)\n  • 1 Coxswain with Line gun and Oar\n  • 6 Rowers with Oar and Net caster\n  \
         • 1 Rowers with Fog bell, Line gun and Oar\n  • 2 Rowers with harpoon and oar"
    ));
    let unit = &army.units[0].unit;
    let counts = ["Oar", "Net caster", "Line gun", "Harpoon"].map(|name| unit.count_of(name));
    assert_eq!((unit.size(), counts), (10, [10, 6, 2, 2]));
}

#[test]
fn an_unknown_item_is_neither_a_model_nor_an_ability() {
    for item in ["Brass whistle", "Flare pistol", "Cursed fog bell"] {
        let roster = read(&format!(
            "{HEAD}Rower Squad (70 points)\n• 1x Coxswain\n  ◦ 1x {item}\n• 4x Rower\n  ◦ 4x Oar"
        ));
        let entry = &roster.army.units[0];
        let said = [&roster.warnings[..], &entry.import_notes]
            .concat()
            .concat();
        assert!(
            entry.unit.size() == 5 && said.contains(item),
            "{item}: {said}"
        );
    }
}

#[test]
fn each_mode_of_a_weapon_is_the_same_weapon() {
    let army = clean(&format!(
        "{HEAD}Pilot [60 pts]\nWeapons: ➤ Flare pistol - red, ➤ Flare pistol - white, Boat hook"
    ));
    assert_eq!(army.units[0].unit.count_of("Flare pistol"), 1);
}

#[test]
fn a_list_that_has_lost_its_line_ends_reads_the_same() {
    let list = "Wet (130 Points)\n\nFerrymen\nNight Crossing (2 Detachment Points)\nStrike Force (2,000 Points)\n\nCHARACTERS\n\n\
        Pilot (60 Points)\n  • 1x Anchor\n  • 1x Hatch cover\n\nBATTLELINE\n\nRower Squad (70 Points)\n  • 1x Coxswain\n     ◦ 1x Oar\n     \
        ◦ 1x Line gun\n  • 4x Rower\n     ◦ 4x Oar\n     ◦ 4x Net caster";
    let army = clean(list);
    let joined = clean(&list.replace('\n', " "));
    assert_eq!(
        (&joined.units, &joined.detachments),
        (&army.units, &army.detachments)
    );
    let without_headings = list.replace("BATTLELINE", "").replace("CHARACTERS", "");
    let collapsed = without_headings
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(clean(&collapsed).units, army.units);
}

/// Each unit's name, size and price.
fn summary(army: &Army) -> Vec<(&str, u32, u32)> {
    let units = army.units.iter().map(|entry| &entry.unit);
    units
        .map(|unit| (unit.name.as_str(), unit.size(), unit.points))
        .collect()
}

fn carried(army: &Army, index: usize, weapon: &str) -> u16 {
    let rows = army.units[index].unit.weapons.iter();
    rows.filter(|row| row.name == weapon)
        .map(|row| row.count)
        .sum()
}

#[test]
fn a_typed_price_is_read_in_any_short_form() {
    for body in [
        "Pilot - 60\n10 Rowers - 140",
        "Pilot (60)\nRower Squad x10 [140]",
        "Pilot: 60\nRower Squad (140 pts)",
        "- Pilot — 60 pts *(Warlord)*\n- Rower Squad ×10 — 140 pts",
        "Pilot 60 pts, leads Rowers\n10 Rowers, net casters, 140 pts",
        "Pilot\nRower Squad (140 pts)",
        "Pilot 60\nRower Squad (10) - 140",
        "Pillot - 60\nRower Squad - 140",
    ] {
        let army = clean(&format!("{HEAD}{body}"));
        assert_eq!(
            summary(&army),
            [("Pilot", 1, 60), ("Rower Squad", 10, 140)],
            "{body}"
        );
    }
}

#[test]
fn one_line_may_stand_for_several_units() {
    for body in [
        "2x River Barge (100 pts each)",
        "2x River Barge - 200",
        "River Barge (100 pts) x2",
        "River Barge - 100 pts (x2)",
    ] {
        let army = clean(&format!("{HEAD}{body}"));
        assert_eq!(summary(&army), [("River Barge", 1, 100); 2], "{body}");
    }
    assert_eq!(
        summary(&clean(&format!("{HEAD}6x Divers (150 pts)"))),
        [("Divers", 6, 150)]
    );
}

#[test]
fn what_follows_a_units_name_is_its_wargear() {
    for line in [
        "Divers (Twin knives) - 75 pts",
        "Divers with twin knives (75 pts)",
        "3 Divers w/ twin knives - 75",
        "Divers (75 pts) with twin knives",
        "Divers (75 pts): 3 with Twin knives",
    ] {
        assert_eq!(
            carried(&clean(&format!("{HEAD}{line}")), 0, "Twin knives"),
            3,
            "{line}"
        );
    }
    let mixed = clean(&format!(
        "{HEAD}Divers (75 pts): 2 with Twin knives, 1 with Gaff, Cork vest"
    ));
    assert_eq!(
        (
            carried(&mixed, 0, "Twin knives"),
            carried(&mixed, 0, "Gaff")
        ),
        (2, 1)
    );
    let counted = clean(&format!(
        "{HEAD}Rower Squad (140 pts): 2x Net caster, 1x Harpoon"
    ));
    assert_eq!(
        (
            carried(&counted, 0, "Net caster"),
            carried(&counted, 0, "Harpoon")
        ),
        (2, 1)
    );
}

#[test]
fn an_enhancement_is_found_wherever_it_is_written() {
    for body in [
        "Pilot (Tide Almanack) - 75 pts\nPurser (40 pts)",
        "Pilot (75 pts) - Warlord, Tide Almanack\nPurser (40 pts)",
        "Pilot (75 pts)\n  • E: Tide Almanack\nPurser (40 pts)",
        "Pilot (75 pts)\nPurser (40 pts)\n\nEnhancements: Tide Almanack (Pilot)",
    ] {
        let army = clean(&format!("{HEAD}{body}"));
        let taken = |index: usize| json!(army.units[index].enhancements);
        assert_eq!(
            taken(0),
            json!([{ "name": "Tide Almanack", "points": 15 }]),
            "{body}"
        );
        assert_eq!(taken(1), json!([]), "{body}");
    }
}

#[test]
fn a_leader_may_point_to_its_unit() {
    for body in [
        "Pilot (60 pts) -> Rower Squad\nRower Squad (70 pts)",
        "Pilot (60) - with the Rowers\nRower Squad (70)",
        "Pilot (60 pts) + Rower Squad (70 pts)",
    ] {
        assert_pilot_leads_rowers(body);
    }
}

#[test]
fn a_line_that_is_not_counted_is_named() {
    let struck = read(&format!("{HEAD}- Pilot (60 pts)\n- ~~Divers (75 pts)~~"));
    assert_eq!(summary(&struck.army), [("Pilot", 1, 60)]);
    assert_eq!(
        struck.warnings,
        ["Line 5 is struck out, so it is left out."]
    );
    let unknown = read(&format!("{HEAD}Pilot - 60\nSand Yacht - 90\nDivers - 75"));
    assert_eq!(
        unknown.warnings,
        ["Sand Yacht is in no catalogue, so it has no stats."]
    );
    let two = read(&format!("{HEAD}Pilot, Divers (135 pts)"));
    assert_eq!(
        two.warnings,
        ["Line 4: Divers is not on the datasheet of Pilot."]
    );
    let misspelt = read(&format!(
        "{HEAD}Pilot (60 pts)\n\nRivver Barge\n\nDivers (75 pts)"
    ));
    assert_eq!(
        misspelt.warnings,
        ["Line 6 is read as a heading. If it means River Barge, give it its price."]
    );
}

#[test]
fn an_enhancement_has_the_price_of_the_lists_own_detachment() {
    let mut cards = ferrymen::cards();
    cards["enhancements"][1]["name"] = json!("Tide Almanack");
    let folder = Folder::with("ferrymen.json", cards.to_string());
    let library = data::read_library(&folder.path(""), &Default::default()).unwrap();
    for (detachment, points) in [("Night Crossing", 15), ("Army of the Ford", 10)] {
        let text = format!("Ferrymen\n{detachment}\n\nPilot (70 pts)\n• Tide Almanack");
        let army = data::read_pasted(&text, Some(&library)).unwrap().army;
        assert_eq!(army.units[0].enhancements[0].points, points);
    }
}

#[test]
fn each_line_of_enhancements_counts() {
    let lines = "Enhancement: Tide Almanack (Pilot)\nEnhancement: Deep Lungs (Purser)";
    let army = read(&format!("{HEAD}Pilot (75 pts)\nPurser (50 pts)\n\n{lines}")).army;
    let taken = army.units.iter().map(|entry| entry.enhancements.len());
    assert_eq!(taken.collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn a_plural_with_no_number_is_two_where_two_are_allowed() {
    for (line, weapon, count) in [
        ("River Barge (100 pts): Bilge pumps", "Bilge pump", 2),
        ("River Barge (100 pts): Bilge pump", "Bilge pump", 1),
        ("Pilot (60 pts): Anchors", "Anchor", 1),
    ] {
        assert_eq!(
            carried(&clean(&format!("{HEAD}{line}")), 0, weapon),
            count,
            "{line}"
        );
    }
}
