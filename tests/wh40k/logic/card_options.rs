//! The options of Game Datacards' units, in lists and in the builder.

use crate::samples::ferrymen::FERRYMEN;
use crate::samples::{CATALOGUE, DATACARDS, SYSTEM};
use crate::support::Folder;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::{Library, Loadout, Refreshed, Roster};
use wargauge_workbench::wh40k::units::{Choices, Corrections, Entry, UnitCard};

fn read(units: &str) -> Roster {
    data::read_pasted(
        &format!("Ferrymen\n\nOTHER DATASHEETS\n{units}"),
        Some(&FERRYMEN),
    )
    .unwrap()
}

#[track_caller]
fn only(units: &str) -> Entry {
    let mut roster = read(units);
    assert_eq!(roster.warnings, [""; 0]);
    assert_eq!(roster.army.units[0].loadout_faults, [""; 0]);
    roster.army.units.remove(0)
}

fn counts<const N: usize>(unit: &UnitCard, weapons: [&str; N]) -> [u32; N] {
    weapons.map(|name| unit.count_of(name))
}

fn wounds(unit: &UnitCard) -> u16 {
    unit.models.iter().map(|row| row.count * row.wounds).sum()
}

/// The unit with the lines of the builder that have these names set to these counts.
fn built(id: &str, size: u32, lines: &[(&str, u32)]) -> Loadout {
    let build = |choices: &Choices| FERRYMEN.loadout(0, 0, id, Some(size), choices).unwrap();
    let mut choices = Choices::new();
    for &(name, count) in lines {
        let options = build(&choices).wargear;
        let line = options
            .iter()
            .find(|line| line.name == name && !line.key.is_empty());
        line.unwrap_or_else(|| panic!("no {name} in {options:?}"))
            .choose(count, &mut choices);
    }
    build(&choices)
}

#[test]
fn wargear_that_is_no_weapon_changes_the_stats_of_its_bearers_alone() {
    let guarded = only("Pilot (60 points)\n• 1x Anchor\n• 1x Hatch cover").unit;
    assert_eq!(guarded.models[0].invulnerable, Some(4));
    let plain = only("Pilot (60 points)\n• 1x Boat hook\n• 1x Flare pistol").unit;
    assert_eq!(plain.models[0].invulnerable, None);

    let divers = |lines: &str| only(&format!("Divers (90 points)\n• 3x Diver\n{lines}")).unit;
    assert_eq!(wounds(&divers("  ◦ 3x Gaff\n  ◦ 3x Cork vest")), 9);
    assert_eq!(wounds(&divers("  ◦ 3x Twin knives")), 6);
    assert_eq!(
        wounds(&divers("  ◦ 1x Gaff\n  ◦ 1x Cork vest\n  ◦ 2x Twin knives")),
        7
    );
}

#[test]
fn one_model_can_take_two_options_that_are_each_for_a_few() {
    let lines = "• 1x Coxswain\n ◦ 1x Line gun\n ◦ 1x Anchor\n• 4x Rower\n ◦ 4x Oar\n ◦ 1x Harpoon\n ◦ 1x Bilge pump\n ◦ 2x Net caster\n ◦ 1x Fog bell";
    let unit = only(&format!("Rower Squad (70 points)\n{lines}")).unit;
    let weapons = [
        "Line gun",
        "Harpoon",
        "Bilge pump",
        "Net caster",
        "Oar",
        "Anchor",
    ];
    assert_eq!(counts(&unit, weapons), [1, 1, 1, 2, 4, 1]);
    assert!(unit.has("Fog Bell"));
}

#[test]
fn more_than_an_option_allows_is_kept_and_told_of() {
    let roster = read("Rower Squad (70 points)\n• 1x Coxswain\n• 4x Rower\n ◦ 4x Harpoon");
    assert_eq!(roster.army.units[0].unit.count_of("Harpoon"), 4);
    assert!(
        roster.warnings[0].contains("4 × Harpoon"),
        "{:?}",
        roster.warnings
    );
}

#[test]
fn like_weapons_are_exchanged_one_by_one_and_added_twice() {
    let unit =
        only("River Barge (100 points)\n• 1x Harpoon\n• 1x Bilge pump\n• 2x Net caster\n• 1x Prow")
            .unit;
    assert_eq!(
        counts(&unit, ["Harpoon", "Bilge pump", "Net caster"]),
        [1, 1, 2]
    );
}

#[test]
fn a_profile_with_no_name_of_its_own_takes_the_listed_one() {
    assert_eq!(
        only("Purser (40 points)\n• 1x Cash box")
            .unit
            .count_of("Cash box"),
        1
    );
}

#[test]
fn the_builder_has_the_limits_and_the_prices_of_each_size() {
    let harpoons = [("Rowers w/ Harpoon", 2)];
    assert_eq!(built("rower squad", 10, &harpoons).faults, [""; 0]);
    assert!(!built("rower squad", 5, &harpoons).faults.is_empty());

    let usual = built("divers", 6, &[]).unit;
    let sizes: Vec<_> = usual
        .sizes
        .iter()
        .map(|size| (size.models, size.points))
        .collect();
    assert_eq!(sizes, [(3, 90), (6, 180)]);
    assert_eq!(
        built("divers", 6, &[("Divers w/ Twin knives", 4)])
            .unit
            .points,
        160
    );
}

#[test]
fn a_choice_in_the_builder_moves_no_other() {
    let unit = built(
        "rower squad",
        10,
        &[("Rowers w/ Harpoon", 2), ("Rowers w/ Bilge pump", 2)],
    )
    .unit;
    assert_eq!(
        counts(&unit, ["Line gun", "Harpoon", "Bilge pump", "Net caster"]),
        [6, 2, 2, 0]
    );
}

/// BSData's Wardens, beside datacards in which the Marshal has a ladle and costs 45 points.
fn both_sources() -> Library {
    let folder = Folder::with("system.gst", SYSTEM);
    folder.write("wardens.json", CATALOGUE);
    folder.write(
        "cards.json",
        DATACARDS
            .replace("Lamplighters", "Wardens")
            .replace("Chandler", "Marshal"),
    );
    data::read_library(&folder.path(""), &Work::default()).unwrap()
}

#[test]
fn a_unit_that_fits_only_the_other_source_has_its_stats_from_there() {
    let library = both_sources();
    let list = "Wardens\n\nCHARACTERS\nMarshal (45 points)\n• 1x Ladle\nWick Squad (60 points)";
    let roster = data::read_pasted(list, Some(&library)).unwrap();
    assert_eq!(roster.warnings, [""; 0]);
    let [marshal, wicks] = &roster.army.units[..] else {
        panic!("{:?}", roster.army.units)
    };
    assert_eq!((marshal.unit.count_of("Ladle"), wicks.unit.size()), (1, 6));
    assert!(marshal.import_notes.concat().contains("Game Datacards"));
    let rebuilt = library.rebuild(&roster.army, marshal, None).unwrap();
    assert_eq!(rebuilt.unit.weapons, marshal.unit.weapons);
}

#[test]
fn an_update_keeps_a_price_that_one_of_two_sources_has() {
    let library = both_sources();
    let updated = |price: u32| {
        let list = format!("Wardens\n\nCHARACTERS\nMarshal ({price} points)");
        let army = data::read_pasted(&list, Some(&library)).unwrap().army;
        let refreshed = Refreshed::new(&army, &library, &Corrections::default()).unwrap();
        (refreshed.army.points(), refreshed.disputed)
    };
    let (in_bsdata, disputed) = updated(999);
    assert!(![45, 999].contains(&in_bsdata) && disputed.is_empty());
    assert_eq!(
        updated(45),
        (45, vec![("Märshal".to_owned(), in_bsdata as u32)])
    );
}
