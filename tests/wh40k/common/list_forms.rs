//! What the logic and product tests of `list_forms` share.

use crate::samples::ferrymen::FERRYMEN;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::Roster;
use wargauge_workbench::wh40k::units::Army;

pub const HEAD: &str = "Ferrymen\nNight Crossing (2 Detachment Points)\n\n";

pub fn read(text: &str) -> Roster {
    data::read_pasted(text, Some(&FERRYMEN)).unwrap()
}

#[track_caller]
pub fn clean(text: &str) -> Army {
    let roster = read(text);
    assert_eq!(roster.warnings, [""; 0], "{text}");
    roster.army
}

pub fn detachments(army: &Army) -> Vec<&str> {
    army.detachments
        .iter()
        .map(|own| own.name.as_str())
        .collect()
}
