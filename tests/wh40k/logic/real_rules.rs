//! The rules in real data, which is not ours to ship. See `real_data.rs`.

use crate::support::reference;
use wargauge_workbench::files;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::import::Imported;
use wargauge_workbench::scenario::{Scenario, import};
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::units::{Entry, Rule, Source, Status};

#[test]
#[ignore = "needs the real data"]
fn a_pasted_led_unit_charges_with_its_rules() {
    let catalogues = ["data/bsdata-11e", "data/datacards-11e"].map(reference);
    let list = reference("data/rosters/world-eaters-11e-gwapp.txt");
    let Ok(Imported::Roster(roster)) = import::read_with(&list, &catalogues, &Work::default())
    else {
        panic!("it is a list")
    };
    let units = roster.army.fighting_units();
    let led = units
        .iter()
        .find(|unit| unit.led_title("").contains("Khârn"))
        .unwrap();
    let example = include_str!("../../../gui/workbench/presets/a-led-charge-with-its-rules.toml");
    let mut document = Document::parse(example).unwrap();
    let Scenario::Attack(scenario) = &mut document.scenario else {
        panic!("it is an attack")
    };
    scenario.set_attacker(led.clone());
    let wipe = document.run(&Work::default()).unwrap().json["wipe"]
        .as_f64()
        .unwrap();
    assert!((0.33..0.37).contains(&wipe), "{wipe}");
}

#[test]
#[ignore = "needs the real data"]
fn few_tournament_lists_have_an_unread_rule() {
    let folders = ["data/bsdata-11e", "data/datacards-11e"].map(reference);
    let library = data::read_libraries(&folders, &Work::default()).unwrap();
    let paths = files::find_files(&reference("data/field"), &["txt"]).unwrap();
    let is_unread = |rule: &&Rule| {
        let counts = matches!(
            rule.source,
            Source::Ability | Source::Enhancement | Source::Detachment
        );
        counts && rule.status == Status::Unread
    };
    let unread = |entry: &Entry| -> Vec<String> {
        let rules = entry.unit.rules.iter().filter(is_unread);
        rules.map(|rule| rule.name.clone()).collect()
    };
    let (mut units, mut unread_units, mut unread_lists) = (0, 0, 0);
    let mut names = std::collections::BTreeSet::new();
    for path in &paths {
        let text = std::fs::read_to_string(path).unwrap();
        let army = data::read_pasted(&text, Some(&library)).unwrap().army;
        let by_unit: Vec<_> = army.units.iter().map(unread).collect();
        let count = by_unit.iter().filter(|own| !own.is_empty()).count();
        units += by_unit.len();
        unread_units += count;
        unread_lists += usize::from(count > 0);
        names.extend(by_unit.concat());
    }
    let lists = paths.len();
    println!(
        "unread in {unread_lists} of {lists} lists and {unread_units} of {units} units: {names:?}"
    );
    assert!(100 * unread_lists <= 15 * lists && 100 * unread_units <= 3 * units);
}
