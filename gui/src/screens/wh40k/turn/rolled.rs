//! The button beside each step of a plan, by which the player says what really happened.

use crate::results::RowButton;
use crate::widgets::{named, number};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::style::StyleModifier;
use eframe::egui::{Button, PopupCloseBehavior, Ui};
use wargauge_workbench::report::Report;
use wargauge_workbench::wh40k::turn::{Step, TurnScenario};

pub(crate) fn row_button<'a>(scenario: &'a mut TurnScenario, report: &Report) -> RowButton<'a> {
    let plan = Step::all_of(report);
    Box::new(move |ui, row| {
        let number = row[0].value().unwrap_or(0.0) as usize;
        // A plan stays on screen until the next is ready.
        let is_open = |step: &&Step| !scenario.has_attacked(&step.attacker, step.phase);
        let Some(step) = plan.get(number.wrapping_sub(1)).filter(is_open) else {
            return;
        };
        // In a menu's own style, the number and the button would have no frame.
        let config = MenuConfig::new().style(StyleModifier::default());
        let config = config.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = MenuButton::from_button(Button::new("Rolled").small()).config(config);
        let (button, _) = menu.ui(ui, |ui| outcome(ui, scenario, &plan, step));
        named(button, &format!("Step {number} is rolled"));
    })
}

fn outcome(ui: &mut Ui, scenario: &mut TurnScenario, plan: &[Step], chosen: &Step) {
    let steps: Vec<&Step> = plan.iter().filter(|step| step.goes_with(chosen)).collect();
    let id = ui.scope_id().with(&chosen.attacker);
    let mut wounds: Vec<u32> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    wounds.resize(steps.len(), 0);
    ui.label(format!("The wounds that {} took off:", chosen.attacker));
    for (step, wounds) in steps.iter().zip(&mut wounds) {
        ui.horizontal(|ui| {
            named(
                ui.add(number(wounds, 0..=2000)),
                &format!("Wounds off {}", step.target),
            );
            ui.label(&step.target);
        });
    }
    if ui.button("Plan the rest").clicked() {
        for (step, wounds) in steps.iter().zip(wounds.drain(..)) {
            scenario.record(plan, step, wounds);
        }
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, wounds));
}
