//! The rules in real data, which is not ours to ship. See `real_data.rs`.

use crate::support::reference;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::import::Imported;
use wargauge_workbench::scenario::{Scenario, import};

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
