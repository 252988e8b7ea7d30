//! The starter armies, and army scenarios.

use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Scenario;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::army::ArmyScenario;
use wargauge_workbench::wh40k::units::{Army, starter_armies};

fn warnings(names: &[&str], battle_size: u32, leading: Option<u32>) -> String {
    let mut army = Army::default();
    for name in names {
        army.add(
            starter_armies()
                .iter()
                .flat_map(|catalogue| &catalogue.units)
                .find(|unit| unit.name == *name)
                .unwrap()
                .clone(),
        );
    }
    army.units[0].leading = leading;
    let scenario = ArmyScenario {
        edition: 11,
        battle_size,
        phase: None,
        army,
        enemy: Army::default(),
        shown: Default::default(),
    };
    Document::new(Scenario::Army(Box::new(scenario)))
        .run(&Work::default())
        .unwrap()
        .warnings
        .join(" ")
}

#[test]
fn sixteen_starter_armies_have_five_to_eight_armed_units() {
    assert_eq!(starter_armies().len(), 16);
    for catalogue in starter_armies() {
        assert!(
            (5..=8).contains(&catalogue.units.len()),
            "{}",
            catalogue.name
        );
        assert!(
            catalogue
                .units
                .iter()
                .all(|unit| unit.points > 0 && !unit.models.is_empty() && !unit.weapons.is_empty()),
            "{}",
            catalogue.name
        );
    }
}

#[test]
fn illegal_lists_are_warned_about() {
    assert_eq!(
        warnings(&["Warboss", "Boyz", "Boyz", "Boyz", "Boyz"], 2000, Some(2)),
        ""
    );
    assert!(warnings(&["Meganobz"; 4], 2000, None).contains("the most allowed is 3"));
    assert!(
        warnings(&["Angron"; 2], 500, None)
            .contains("over the battle size. Angron is an Epic Hero")
    );
    assert!(
        warnings(&["Warboss", "Trukk"], 2000, Some(2))
            .contains("does not say that it can lead Trukk")
    );
    let agents = ["Intercessor Squad", "Vindicare Assassin", "Inquisitor"];
    assert!(
        warnings(&agents, 1000, None).contains("allows 1 Character unit")
            && warnings(&agents, 2000, None).is_empty()
    );
    assert!(warnings(&["Boyz", "Inquisitor"], 2000, None).contains("all-Imperium"));
}
