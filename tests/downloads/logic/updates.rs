//! A saved army against data that has changed.

use crate::downloads::common::updates::LIST;
use crate::samples::{CATALOGUE, SYSTEM};
use crate::support::{Folder, reference};
use crate::wh40k::common::real_data::BOTH_EDITIONS;
use std::collections::BTreeMap;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::{Contents, Library, Refreshed};
use wargauge_workbench::wh40k::units::{Army, Corrections, EffectSpec, UnitCard, typical};

fn library(catalogue: &str) -> Library {
    let folder = Folder::with("system.gst", SYSTEM);
    folder.write("wardens.json", catalogue);
    data::read_library(&folder.path(""), &Work::default()).unwrap()
}

fn refreshed(army: &Army, library: &Library) -> Refreshed {
    Refreshed::new(army, library, &Corrections::default()).unwrap()
}

#[test]
fn an_update_takes_the_stats_and_keeps_what_the_player_chose() {
    let list = LIST.replace("5x Carbine", "4x Carbine\n◦ 1x Sun lance");
    let mut army = data::read_pasted(&list, Some(&library(CATALOGUE)))
        .unwrap()
        .army;
    army.units[0].leading = Some(army.units[1].number);
    army.units[1].unit.active.push("Hold Fast".to_owned());
    army.units[1].unit.weapons[0]
        .effects
        .push(EffectSpec::weapon_modifiers().remove(0));
    army.add(typical::targets()[0].clone());
    army.add(UnitCard {
        name: "Retired Guard".to_owned(),
        id: "gone".to_owned(),
        ..typical::targets()[0].clone()
    });
    let tougher = CATALOGUE.replacen(
        "\"t\",\n        \"$text\": \"4\"",
        "\"t\",\n        \"$text\": \"5\"",
        1,
    );
    let tougher = library(&tougher);
    let new = refreshed(&army, &tougher);
    let [(name, lines)] = &new.changes[..] else {
        panic!("{:?}", new.changes)
    };
    assert_eq!(name, "Warden Squad");
    // The list's stated price left out the lance.
    assert_eq!(
        lines[..],
        [
            "80 to 90 points",
            "Warden: T 4 to 5",
            "Warden w/ sun lance: T 4 to 5"
        ]
    );
    assert_eq!(new.missing, ["Retired Guard"]);

    let squad = &new.army.units[1].unit;
    assert_eq!(squad.models[0].toughness, 5);
    assert_eq!(squad.weapons, army.units[1].unit.weapons);
    assert_eq!(squad.count_of("Sun lance"), 1);
    assert_eq!(squad.active, ["Hold Fast"]);
    assert_eq!(new.army.bodyguard_of(0), Some(1));
    assert_eq!(new.army.units[2..], army.units[2..]);
    assert_eq!(refreshed(&new.army, &tougher).changes, []);
}

/// With the data that it was read from, a list can differ only by the prices that it states.
#[test]
#[ignore = "needs the real data"]
fn real_lists_change_only_in_price_and_then_no_more() {
    let library = &*BOTH_EDITIONS;
    let mut units = 0;
    for entry in reference("data/rosters").read_dir().unwrap().flatten() {
        let path = entry.path();
        let Ok(Contents::Roster(roster)) = data::read(&path, Some(library), &Work::default())
        else {
            continue;
        };
        let army = Army {
            edition: Some(roster.edition),
            ..roster.army
        };
        let new = refreshed(&army, library);
        if path.extension().unwrap() == "txt" {
            for (name, lines) in &new.changes {
                let is_price = lines[0].ends_with(" points");
                let is_warning = |line: &String| line.ends_with('.');
                assert!(
                    is_price && lines[1..].iter().all(is_warning),
                    "{path:?} {name}: {lines:?}"
                );
            }
        }
        assert_eq!(refreshed(&new.army, library).changes, [], "{path:?}");
        units += army.units.len();
    }
    assert!(units > 200);
}

#[test]
fn a_list_that_was_pasted_before_the_data_came_keeps_its_size_and_wargear() {
    let library = library(CATALOGUE);
    for squad in [
        "Warden Squad (170 points)\n• 10x Warden\n◦ 8x Carbine\n◦ 2x Sun lance",
        "10x Warden Squad (170 points)\n8 with Carbine\n2 with Sun lance",
        "Warden Squad (170 points)\n• 8x Warden: Carbine\n• 2x Warden: Sun lance",
    ] {
        let early = data::read_pasted(squad, None).unwrap().army;
        assert!(early.units[0].unit.models.is_empty());
        let unit = &refreshed(&early, &library).army.units[0].unit;
        let counts = ["Carbine", "Sun lance"].map(|name| unit.count_of(name));
        assert_eq!((unit.size(), counts), (10, [8, 2]), "{squad}");
    }
}

#[test]
fn a_name_that_becomes_a_weapon_is_gained_and_not_also_lost() {
    let list = LIST.replace("5x Carbine", "4x Carbine\n◦ 1x Sun lance");
    let mut army = data::read_pasted(&list, Some(&library(CATALOGUE)))
        .unwrap()
        .army;
    let squad = &mut army.units[1].unit;
    squad.weapons.retain(|row| row.weapon_name() != "Sun lance");
    squad.abilities.push("Sun lance".to_owned());
    army.units[1].listed_as =
        "Warden Squad (80 points)\n• 5x Warden\n◦ 4x Carbine\n◦ 1x Sun lance".to_owned();
    let lines = refreshed(&army, &library(CATALOGUE)).changes.remove(0).1;
    let says = |verb: &str| {
        let mut told = lines.iter().filter(|line| line.starts_with(verb));
        told.any(|line| line.contains("Sun lance"))
    };
    assert!(says("Gains") && !says("Loses"), "{lines:?}");
}

#[test]
fn an_update_warns_of_wargear_that_the_data_lacks() {
    let list = "Warden Squad (80 points)\n• 5x Warden\n◦ 5x Carbine\n◦ 1x Trombone";
    let early = data::read_pasted(list, None).unwrap().army;
    let new = refreshed(&early, &library(CATALOGUE));
    assert_eq!(
        new.army.units[0].import_warnings,
        ["Trombone is not on the datasheet of Warden Squad."]
    );
}

#[test]
fn a_starter_unit_that_was_resized_forgets_how_it_was_listed() {
    let roster = data::read_pasted("Termagants (60 points)\n• 10x Termagant", None).unwrap();
    let mut entry = roster.army.units[0].clone();
    assert_eq!(entry.listed_as, "Termagants (60 points)\n• 10x Termagant");
    entry.resize(20);
    assert_eq!((entry.unit.size(), entry.listed_as.as_str()), (20, ""));
}

#[test]
fn a_line_that_starts_with_an_ordinal_does_not_make_the_title_a_unit() {
    let library = library(CATALOGUE);
    for second in ["11th edition", "11TH Edition", "1st Company", "11e list"] {
        let list = format!(
            "Mine (150 points)\n{second}\n\nMarshal (70 points)\n\nWarden Squad (80 points)"
        );
        let army = data::read_pasted(&list, Some(&library)).unwrap().army;
        assert_eq!(
            (army.name.as_str(), army.units.len()),
            ("Mine", 2),
            "{second}"
        );
    }
}

#[test]
#[ignore = "needs the real data"]
fn real_lists_are_armed_alike_whether_the_data_comes_before_or_after() {
    let library = &*BOTH_EDITIONS;
    let arms = |unit: &UnitCard| {
        let rows = unit.weapons.iter().map(|row| row.weapon_name());
        let counts = rows.map(|name| (name.to_owned(), unit.count_of(name)));
        (unit.size(), counts.collect::<BTreeMap<_, _>>())
    };
    let mut compared = 0;
    for path in files::find_files(&reference("data/rosters"), &["txt"]).unwrap() {
        let text = std::fs::read_to_string(&path).unwrap();
        let direct = data::read_pasted(&text, Some(library)).unwrap();
        let early = Army {
            edition: Some(direct.edition),
            ..data::read_pasted(&text, None).unwrap().army
        };
        let late = refreshed(&early, library).army;
        assert_eq!(late.units.len(), direct.army.units.len(), "{path:?}");
        for (late, direct) in late.units.iter().zip(&direct.army.units) {
            let name = &late.unit.name;
            assert_eq!(arms(&late.unit), arms(&direct.unit), "{path:?} {name}");
            compared += 1;
        }
    }
    assert!(compared > 100);
}
