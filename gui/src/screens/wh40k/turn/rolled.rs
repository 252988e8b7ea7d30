//! The button beside each step of a plan, by which the player says what really happened.

use crate::results::RowButton;
use crate::widgets::{named, number, tick};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::style::StyleModifier;
use eframe::egui::{Button, PopupCloseBehavior, Ui};
use wargauge_workbench::base::names;
use wargauge_workbench::report::Report;
use wargauge_workbench::wh40k::turn::{Rolled, Step, TurnScenario};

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
    let mut all: Vec<Rolled> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    all.resize(steps.len(), Rolled::default());
    ui.label(format!("The wounds that {} took off:", chosen.attacker));
    for (step, rolled) in steps.iter().zip(&mut all) {
        let name = format!("Wounds off {}", step.target);
        if let Some(wounds) = count(ui, rolled.wounds, 2000, &name, &step.target) {
            rolled.wounds = wounds;
        }
        details(ui, step, rolled);
    }
    if ui.button("Plan the rest").clicked() {
        for (step, rolled) in steps.iter().zip(all.drain(..)) {
            scenario.record(plan, step, rolled);
        }
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, all));
}

/// What the wounds alone do not tell. Each follows them until the player changes it.
fn details(ui: &mut Ui, step: &Step, rolled: &mut Rolled) {
    if step.precision.is_some() {
        let name = format!("Wounds off the characters of {}", step.target);
        let wounds = rolled.character_wounds(step);
        let label = "of them off its characters";
        rolled.off_characters =
            count(ui, wounds, rolled.wounds, &name, label).or(rolled.off_characters);
    }
    rolled.uses.resize(step.once_only.len(), None);
    for (index, defence) in step.once_only.iter().enumerate() {
        let name = format!("Uses of {} by {}", defence.name, step.target);
        let label = format!("uses of {}", defence.name);
        let uses = rolled.uses_of(step, index).into();
        if let Some(uses) = count(ui, uses, defence.uses.into(), &name, &label) {
            rolled.uses[index] = Some(uses as u8);
        }
    }
    if !step.leaves_marks.is_empty() {
        let help = format!(
            "Then {} does not help later attackers.",
            names::listed(&step.leaves_marks)
        );
        tick(ui, &mut rolled.missed, "It made no mark", &help);
    }
}

/// A number before its label. Gives the new number if the player has changed it.
fn count(ui: &mut Ui, mut value: u32, most: u32, name: &str, label: &str) -> Option<u32> {
    let row = ui.horizontal(|ui| {
        let field = named(ui.add(number(&mut value, 0..=most)), name);
        ui.label(label);
        field.changed()
    });
    row.inner.then_some(value)
}
