//! The Blessings screen: the World Eaters' roll for Blessings of Khorne.

use crate::widgets::{cards, field, hint, line, section, section_with, slider};
use eframe::egui::{Ui, Widget};
use wargauge_kernel::army_rules::BlessingRoll;
use wargauge_workbench::wh40k::blessings::{BlessingName, BlessingsScenario};

pub(crate) fn form(ui: &mut Ui, scenario: &mut BlessingsScenario) {
    section(ui, "The roll");
    field(
        ui,
        "Dice",
        "Eight, and one more for a Lord of Skulls or for each kill by an Icon of Khorne.",
        |ui| slider(ui, &mut scenario.dice, 1..=BlessingRoll::MAX_DICE).ui(ui),
    );
    field(
        ui,
        "Re-rolls",
        "Up to this many dice may be rolled again, once. Angron allows six.",
        |ui| slider(ui, &mut scenario.rerolls, 0..=8).ui(ui),
    );
    field(
        ui,
        "I rolled",
        "Type the faces of a roll, to be told what to keep and what to buy.",
        |ui| ui.add(line(&mut scenario.roll, "such as 66432211")),
    );
    section_with(ui, "Wanted, in order", |ui| {
        ui.menu_button("Add a blessing", |ui| {
            let missing: Vec<_> = BlessingName::ALL
                .into_iter()
                .filter(|name| !scenario.prefer.contains(name))
                .collect();
            scenario.prefer.extend(missing.into_iter().filter(|name| {
                ui.button(name.about().0)
                    .on_hover_text(name.about().1)
                    .clicked()
            }));
        });
    });
    let before = scenario.prefer.len();
    cards(ui, "blessings", &mut scenario.prefer, |ui, name, handle| {
        let (title, help, _) = name.about();
        handle.header(ui, title, |ui| drop(ui.label(title)));
        hint(ui, help);
    });
    if scenario.prefer.len() > before {
        scenario.prefer.dedup();
    }
}
