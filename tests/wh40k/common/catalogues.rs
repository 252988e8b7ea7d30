//! What the logic and product tests of `catalogues` share.

use crate::samples::guild::GUILD;
use wargauge_workbench::wh40k::units::UnitCard;

pub fn datasheet(name: &str) -> &'static UnitCard {
    let army = GUILD.find_army("Lantern Guild", None).unwrap();
    GUILD.catalogues()[army]
        .units
        .iter()
        .find(|unit| unit.name == name)
        .unwrap()
}
