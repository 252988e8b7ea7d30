//! Text lists as exporters, events and players really write them.

use crate::samples::guild::GUILD;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::Roster;
use wargauge_workbench::wh40k::units::{Entry, UnitCard};

fn read(text: &str) -> Roster {
    data::read_pasted(text, Some(&GUILD)).unwrap()
}

/// A list that must read with no warning, with or without its indentation.
#[track_caller]
fn clean(text: &str) -> Roster {
    let roster = read(text);
    assert_eq!(roster.warnings, [""; 0], "{text}");
    let flat = read(&text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
    let summary = |roster: &Roster| {
        roster
            .army
            .units
            .iter()
            .map(|entry| (entry.unit.size(), weapons(&entry.unit)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (summary(&flat), flat.warnings),
        (summary(&roster), vec![]),
        "without indentation: {text}"
    );
    roster
}

#[track_caller]
fn only(text: &str) -> Entry {
    let mut units = clean(text).army.units;
    assert_eq!(units.len(), 1, "{text}");
    units.remove(0)
}

fn weapons(unit: &UnitCard) -> String {
    let mut rows: Vec<String> = unit
        .weapons
        .iter()
        .map(|row| format!("{} {}", row.count, row.name))
        .collect();
    rows.sort();
    rows.join(", ")
}

#[test]
fn battlescribe_s_numbers_are_totals() {
    let roster = clean(
        "++ Army Roster (Sample - Lantern Guild) [100pts] ++\n\n+ Configuration +\n\nBattle Size: 1. Incursion (1000 Point limit)\n\n\
         + Battleline +\n\nSentinels [100pts]\n. Sentinel Guard Captain: Arc rifle, Chirugeon's hook\n\
         . 2x Sentinel: 2x Arc rifle, 2x Knife\n. 2x Sentinel w/ flare gun: 2x Flare gun, 2x Knife\n\n\
         ++ Total: [100pts] ++\n\nCreated with BattleScribe (https://example.org)",
    );
    assert_eq!(
        weapons(&roster.army.units[0].unit),
        "1 Chirugeon's hook, 2 Flare gun, 3 Arc rifle, 4 Knife"
    );
    assert_eq!(roster.limit, Some(1000));
}

#[test]
fn markdown_is_read() {
    for text in [
        "Lantern Guild - Night shift - [70 pts]\n\n# ++ Army Roster ++ [70 pts]\n## Configuration\nDetachment: Zealots\n\n## Infantry [70 pts]\nScouts [70 pts]:\n• 6x Scout: Knife",
        "```\n**Night shift (70 points)**\n\n### Infantry\n- **Scouts** (70 points)\n  - 6x Scout\n  - 6x Knife\n```",
    ] {
        let unit = only(text).unit;
        assert_eq!((unit.points, weapons(&unit)), (70, "6 Knife".to_owned()));
    }
}

#[test]
fn a_unit_has_the_models_that_its_list_gives_it() {
    for (text, size) in [
        ("Sentinels [100pts]: 5x Sentinel", 5),
        ("Scouts [140pts]: 12x Scout", 12),
        ("Sentinels [100pts]: Sparkler launcha\n• 5x Sentinel", 5),
        ("Sentinels [100pts]: Sparkler launcha\n• 4x Sentinel", 5),
        ("7x Sentinels (200 pts)", 7),
        ("Sentinels (200 pts)", 10),
        ("Sentinels (200 pts)\n• 7x Knife", 8),
        ("Colossus (400 pts)\n• 1x Colossus\n• 1x Old Pilot", 1),
    ] {
        assert_eq!(only(text).unit.size(), size, "{text}");
    }
}

#[test]
fn a_model_may_go_by_another_name() {
    for leader in [
        "Sentinel Captain",
        "Sentinel Gaurd Captain",
        "Lamp Sentinel Guard Captain",
        "Watchmaster",
    ] {
        let unit = only(&format!(
            "Sentinels (100 points)\n  • 1x {leader}\n    • 1x Arc rifle\n      1x Chirugeon's hook\n  • 4x Sentinel\n    • 4x Arc rifle\n      4x Knife"
        )).unit;
        assert_eq!(
            (unit.size(), unit.count_of("Arc rifle")),
            (5, 5),
            "{leader}"
        );
    }
    let unit = only("Sentinels (100 points)\n• 1x Guard Captain\n• 1x Herald\n• 3x Sentinel").unit;
    assert_eq!(
        (unit.size(), unit.wargear[0].name.as_str()),
        (5, "Herald's standard")
    );
}

#[test]
fn wargear_may_go_by_another_name_and_the_unit_says_so() {
    let entry = only(
        "Sentinels (100 points)\n• 1x Chirurgeon’s hook\n• 1x Sparklers\n• 1x Icon of Dawn (Aura)",
    );
    assert_eq!(
        weapons(&entry.unit),
        "1 Chirugeon's hook, 1 Sparkler launcha, 4 Arc rifle, 4 Knife"
    );
    assert!(
        entry
            .import_notes
            .contains(&"Sparklers read as Sparkler launcha".to_owned())
    );
    assert!(
        entry
            .import_notes
            .iter()
            .any(|note| note.ends_with("added from the datasheet"))
    );
}

#[test]
fn what_the_datasheet_lacks_is_warned_of_and_is_no_model() {
    for item in ["Sentinel tools", "Twin lascannon", "Sun pistol"] {
        let roster = read(&format!(
            "Sentinels (100 points)\n• 1x Guard Captain\n• 1x {item}\n• 4x Sentinel"
        ));
        assert_eq!(
            roster.warnings,
            [format!(
                "Line 3: {item} is not on the datasheet of Sentinels."
            )]
        );
        assert_eq!(roster.army.units[0].unit.size(), 5);
        let again = read(&roster.army.to_text());
        assert_eq!(again.army.units[0].unit, roster.army.units[0].unit);
        assert_eq!(again.warnings.len(), 1);
    }
}

#[test]
fn a_bundle_and_its_contents_count_once() {
    for bundle in ["Flint Pistol and Sun Pistol", "Sun pistol & flint pistol"] {
        let unit = only(&format!(
            "Duellists (80 pts)\n  • Duellist Prime\n    • {bundle}\n      • Flint pistol\n      • Sun pistol\n  \
             • 4x Duellist\n    • 4x 2 Flint Pistols\n      • 8x Flint pistol"
        )).unit;
        assert_eq!(weapons(&unit), "1 Sun pistol, 9 Flint pistol");
    }
}

#[test]
fn an_option_gives_its_weapon_once_and_its_keyword_to_the_unit() {
    for gift in [
        "1x Second sight\n1x Mind wave",
        "1x Second sight",
        "1x Mind wave",
    ] {
        let unit = only(&format!("Seer (55 points)\n• 1x Flint pistol\n{gift}")).unit;
        assert_eq!(
            (unit.count_of("Mind wave"), unit.is("Psyker")),
            (1, true),
            "{gift}"
        );
    }
    assert!(!only("Seer (55 points)").unit.is("Psyker"));
}

#[test]
fn joined_wargear_is_taken_apart() {
    let strider = only("Strider (140 points)\n• Melter\n• Cleaver and Heat spear, Beam").unit;
    assert_eq!(
        weapons(&strider),
        "1 Beam - narrow, 1 Beam - wide, 1 Cleaver, 1 Heat spear, 1 Melter"
    );

    let suits = only(
        "Skimmer Suits (110 pts)\n• 1x Skimmer Elder\n    • 2x Burst lamp\n    • Spark Drone, Ward Drone\n\
         • 2x Skimmer Pilot\n    • 4x Burst lamp\n    • 2x Spark Drone, 2x Ward Drone",
    ).unit;
    assert_eq!(
        (suits.size(), suits.wounds(), suits.count_of("Twin sparker")),
        (3, 15, 3)
    );
}

#[test]
fn like_models_can_be_armed_differently() {
    let suits = only("Skimmer Suits (110 pts)\n• 1x Skimmer Elder\n  • 2x Torch\n• 2x Skimmer Pilot\n  • 3x Burst lamp\n  • 1x Torch\n  • 1x Ward Drone").unit;
    let wounds: Vec<_> = suits
        .models
        .iter()
        .map(|row| (row.name.as_str(), row.wounds))
        .collect();
    assert!(
        wounds.len() == 3
            && wounds.contains(&("Skimmer Elder", 4))
            && wounds.contains(&("Skimmer Pilot", 5))
    );
    assert_eq!(weapons(&suits), "3 Burst lamp, 3 Fists, 3 Torch");
}

#[test]
fn shields_go_to_as_many_models_as_have_them() {
    let unit = only("Sentinels (100 points)\n• 1x Captain\n• 4x Sentinel\n  • 2x Tower shield\n    1x Flare gun").unit;
    let shielded: u16 = unit
        .models
        .iter()
        .filter(|row| row.invulnerable == Some(4))
        .map(|row| row.count)
        .sum();
    assert_eq!((unit.size(), shielded), (5, 2));
}

#[test]
fn a_unit_s_line_has_many_forms() {
    for line in [
        "Seer: Warlord (55pts)",
        "Lantern Guild Seer (55 pts): Warlord",
        "Char1: 1x Seer [55 pts]: Warlord",
        "Seer (55 Points)*\n• Warlord",
        "Seer (55 points) (Warlord)",
        "Seer - 55 pts\nWarlord",
        "SEERS (Old Ned) (55 points) †\n• Warlord",
    ] {
        let entry = only(&format!("Lantern Guild\n\n{line}"));
        assert_eq!(
            (entry.unit.name.as_str(), entry.unit.points, entry.warlord),
            ("Seer", 55, true),
            "{line}"
        );
    }
    let unit = only("10x Sentinels: Icon of Dawn (200pts)").unit;
    assert_eq!((unit.size(), unit.wargear[0].count), (10, 1));
}

#[test]
fn a_chosen_keyword_is_kept() {
    for (line, keyword) in [
        ("Mark of Light: Ember", "Ember"),
        ("Night Watch Keywords: Character", "Character"),
    ] {
        assert!(
            only(&format!("Wagon (75 points)\n• {line}\n• 1x Wheels"))
                .unit
                .is(keyword),
            "{line}"
        );
    }
}

#[test]
fn headers_and_titles_are_no_units() {
    for header in [
        "Deep lamps (100 points)\n\n***BRINGING SNACKS***\n\nLantern Guild\nStrike Force (2000 points)\nZealots (2 Detachment Points)\n\nBATTLELINE",
        "++++++\nPlayer: Somebody\nFactions Used: Lantern Guild\nArmy Points: 100 points\n++++++\n\nSlow (100 Points)\n\nIncursion (1,000 Points)",
        "Team Lamplighters - Somebody\ngood luck all\n\nWagon (100 points)\nStrike Force (2.000 points)",
        "Lamps - Lantern Guild - Zealots (100 Points)\n\nInfantry:",
    ] {
        let roster = clean(&format!("{header}\n\nSentinels (100 points)"));
        assert_eq!(
            (roster.army.units.len(), roster.army.points()),
            (1, 100),
            "{header}"
        );
        assert!(!format!("{roster:?}").contains("Somebody"));
    }
}

#[test]
fn the_app_s_other_languages_read_alike() {
    for [
        size,
        group,
        role,
        leader,
        bodyguard,
        warlord,
        enhancement,
        heading,
        signature,
    ] in [
        [
            "Force de Frappe",
            "Unité attachée",
            "Attachée comme",
            "Meneur",
            "Gardes du corps",
            "Seigneur de Guerre",
            "Optimisation",
            "AUTRES FICHES TECHNIQUES",
            "Exporté avec la version",
        ],
        [
            "Einsatzverband",
            "Angeschlossene Einheit",
            "Angeschlossen als",
            "Anführer",
            "Leibwache",
            "Kriegsherr",
            "Verbesserung",
            "WEITERE EINHEITEN",
            "Exportiert mit App-Version",
        ],
        [
            "Fuerza de choque",
            "Unidad adjunta",
            "Adjunta como",
            "Líder",
            "Escolta",
            "Señor de la guerra",
            "Mejora",
            "Otras fichas",
            "Exportado con la versión",
        ],
        [
            "Grande battaglia",
            "Gruppo",
            "Aggregata come",
            "Leader",
            "Scorta",
            "Signore della Guerra",
            "Potenziamento",
            "ALTRE UNITÀ",
            "Esportato con la versione",
        ],
    ] {
        let roster = clean(&format!(
            "Bande (245 points)\n\nGuilde des Lanternes\n{size} (2000 points)\n\n{group} 1\n\nSeer (70 points)\n• {role}: {leader}\n  • {warlord}\n  \
             • {enhancement} : Couronne\n\nSentinels (100 points)\n• {role}: {bodyguard}\n\n{heading}\n\nWagon (75 points)\n\n{signature}: v2"
        ));
        let seer = &roster.army.units[0];
        assert!(seer.warlord && seer.unit.has("Couronne"), "{size}");
        assert_eq!(
            (
                roster.limit,
                roster.army.bodyguard_of(0),
                roster.army.units.len()
            ),
            (Some(2000), Some(1), 3),
            "{size}"
        );
    }
}

#[test]
fn a_leader_can_name_its_unit() {
    for seer in [
        "Seer (55 points) (Attached to Sentinels)",
        "Seer (55 points)\n• Leading: Sentinels",
    ] {
        assert_eq!(
            clean(&format!(
                "{seer}\n\nWagon (75 points)\n\nSentinels (100 points)"
            ))
            .army
            .bodyguard_of(0),
            Some(2)
        );
    }
}

#[test]
fn what_cannot_be_met_is_kept_as_listed_and_said_on_the_unit() {
    let crowd = read("12x Sentinels (200 pts)").army.units.remove(0);
    assert_eq!(crowd.unit.size(), 12);
    assert!(
        crowd.import_warnings[0]
            .contains("listed with 12 models, and the nearest that its datasheet allows is 10")
    );

    let roster =
        read("Sentinels (100 points)\n• 1x Captain\n• 4x Sentinel\n  • 4x Flare gun\n  • 4x Knife");
    assert_eq!(roster.army.units[0].unit.count_of("Flare gun"), 4);
    assert!(
        roster.warnings[0]
            .starts_with("4 × Flare gun (2 by the datasheet) could not be fitted to Sentinels"),
        "{:?}",
        roster.warnings
    );
}

#[test]
fn an_enhancement_outlasts_a_change_of_wargear() {
    let army =
        clean("Lantern Guild\nSeer (70 points)\n• Warlord\n• Enhancement: Bright Crown").army;
    let mut entry = army.units[0].clone();
    let before = GUILD.rebuild(&army, &entry, None).unwrap();
    let sight = before
        .wargear
        .iter()
        .find(|option| option.name == "Second sight")
        .unwrap();
    sight.choose(1, &mut entry.choices);
    let unit = GUILD.rebuild(&army, &entry, None).unwrap().unit;
    let entry = entry.refitted(Some(&before.unit), unit);
    assert!(entry.warlord && entry.unit.has("Bright Crown") && entry.unit.is("Psyker"));
    assert_eq!(entry.unit.points, 70);
}

#[test]
fn a_copied_list_pastes_back_as_the_same_army() {
    let army = clean(
        "Mine (245 points)\nLantern Guild\nZealots\n\nSeer (70 points) (Attached to Sentinels)\n• Warlord\n• Enhancement: Bright Crown\n\n\
         Wagon (75 points)\n• Watch Keyword: Character\n\nSentinels (100 points)\n• 2x Tower shield\n• Icon of Dawn",
    ).army;
    let mut again = clean(&army.to_text()).army;
    for (entry, first) in again.units.iter_mut().zip(&army.units) {
        entry.import_notes = first.import_notes.clone();
    }
    assert_eq!(again, army);
}

#[test]
fn a_unit_after_the_signature_is_not_dropped() {
    let text =
        "Scouts (70 points)\nExported with App Version: v1\nSky Whale (985 points)\n• 1x Song";
    let roster = data::read_pasted(text, Some(&GUILD)).unwrap();
    assert_eq!(roster.army.points(), 1055);
}

#[test]
fn a_weapon_of_another_name_is_the_one_that_is_left_to_fill() {
    let entry = only("Strider (140 points)\n• 1x Beam\n• 1x Cleaver\n• 1x Stubby\n• 1x Heat lance");
    assert_eq!(entry.unit.count_of("Heat spear"), 1);
    assert!(
        entry
            .import_notes
            .contains(&"Heat lance read as Heat spear".to_owned())
    );
    let duellists = only(
        "Duellists (80 points)\n• 1x Duellist Prime\n• 4x Duellist\n• 9x Flint pistol\n• 1x Solar pistol",
    );
    assert_eq!(duellists.unit.count_of("Sun pistol"), 1);
    let unlike =
        read("Strider (140 points)\n• 1x Beam\n• 1x Cleaver\n• 1x Stubby\n• 1x Cold lance");
    assert!(unlike.warnings[0].contains("Cold lance is not on the datasheet"));
}

#[test]
fn a_chosen_keyword_may_be_part_of_the_name_of_a_datasheet() {
    let unit = only("Suits (110 points)\n• Allegiance: Skimmer").unit;
    assert_eq!(unit.name, "Skimmer Suits");
}

#[test]
fn wargear_in_the_name_of_a_model_or_a_bundle_counts_once() {
    let unit = only("Scouts [70pts]:\n• 6x Scout (Knife): Knife").unit;
    assert_eq!(weapons(&unit), "6 Knife");
    let unit = only("Scouts (70 points)\n• 6x Scout w/ knife\n• 6x Knife").unit;
    assert_eq!(weapons(&unit), "6 Knife");
    let unit = only("Duellists [80pts]:\n• 1x Duellist Prime: Flint pistol, Sun pistol\n• 4x Duellist: 2x Flint Pistols (2x Flint pistol)").unit;
    assert_eq!(unit.count_of("Flint pistol"), 9);
    let unit = only("Strider (140 points)\n• 1x Beam, Cleaver, and Stubby\n• 1x Beam\n• 1x Cleaver\n• 1x Stubby").unit;
    assert_eq!(unit.count_of("Cleaver"), 1);
}

#[test]
fn a_bundle_adds_to_the_like_weapons_of_other_models() {
    let unit = only("Duellists [80pts]:\n• 1x Duellist Prime: Flint Pistol and Sun Pistol\n• 4x Duellist: 2x Flint pistol").unit;
    assert_eq!(weapons(&unit), "1 Sun pistol, 9 Flint pistol");
}

#[test]
fn a_name_that_ends_in_a_joint_is_reported_whatever_its_letters() {
    for name in ["A and B and éé w/", "é & ßß & 戦車 w/", "& é and é and é"] {
        let roster = read(&format!("Scouts (70 points)\n• 1x {name}"));
        assert!(
            roster.warnings[0].contains("is not on the datasheet"),
            "{name}"
        );
    }
}
