//! The Blessings screen: the World Eaters' roll for Blessings of Khorne.

use super::controls::pressed;
use crate::widgets::{cards, field, hint, line, section, section_with, slider};
use eframe::egui::{Ui, Widget};
use wargauge_kernel::army_rules::BlessingRoll;
use wargauge_workbench::wh40k::blessings::{BlessingName, BlessingsScenario};

pub(crate) fn form(ui: &mut Ui, scenario: &mut BlessingsScenario) {
    section(ui, "The roll");
    let help = "Eight, and one more for a Lord of Skulls or for each kill by an Icon of Khorne.";
    field(ui, "Dice", help, |ui| {
        slider(ui, &mut scenario.dice, 1..=BlessingRoll::MAX_DICE).ui(ui)
    });
    let help = "Up to this many dice may be rolled again, once. Angron allows six.";
    field(ui, "Re-rolls", help, |ui| {
        slider(ui, &mut scenario.rerolls, 0..=8).ui(ui)
    });
    let help = "Type the faces of a roll, to be told what to keep and what to buy.";
    field(ui, "I rolled", help, |ui| {
        ui.add(line(&mut scenario.roll, "such as 66432211"))
    });
    wanted(ui, &mut scenario.prefer);
}

fn wanted(ui: &mut Ui, prefer: &mut Vec<BlessingName>) {
    section_with(ui, "Wanted, in order", |ui| {
        ui.menu_button("Add a blessing", |ui| {
            for name in BlessingName::ALL {
                if !prefer.contains(&name) && pressed(ui, name.title(), name.help()) {
                    prefer.push(name);
                }
            }
        });
    });
    let before = prefer.len();
    cards(ui, "blessings", prefer, |ui, name, handle| {
        handle.header(ui, name.title(), |ui| {
            ui.label(name.title());
        });
        hint(ui, name.help());
    });
    // A card can be copied, but a blessing is only wanted once.
    if prefer.len() > before {
        prefer.dedup();
    }
}
