//! Choosing an army's detachments, its Warlord, its enhancements and its army-wide switches.

use super::controls::{scrolling, staying_open};
use super::rules;
use crate::screens::shared::Shared;
use crate::widgets::{choice, field, hint, member, tick};
use eframe::egui::{Button, Ui};
use wargauge_workbench::wh40k::built_in;
use wargauge_workbench::wh40k::units::{Army, Detachment, Rule};

pub(super) fn detachments(ui: &mut Ui, army: &mut Army, shared: &Shared) {
    let in_catalogue = shared
        .faction_of(army)
        .map_or(&[][..], |index| &shared.catalogues()[index].detachments);
    if in_catalogue.is_empty() && army.detachments.is_empty() {
        return;
    }
    let names: Vec<&str> = army
        .detachments
        .iter()
        .map(|own| own.name.as_str())
        .collect();
    let title = if names.is_empty() {
        "None".to_owned()
    } else {
        names.join(", ")
    };
    let help = "Its rules go to every unit, and its enhancements and stratagems can be used.";
    field(ui, "Detachment", help, |ui| {
        let button = Button::new(title)
            .truncate()
            .min_size([ui.available_width(), 0.0].into());
        let (button, _) = staying_open(button).ui(ui, |ui| {
            let own = army.detachments.clone();
            let others = in_catalogue
                .iter()
                .filter(|other| own.iter().all(|own| own.name != other.name));
            let mut all: Vec<&Detachment> = own.iter().chain(others).collect();
            all.sort_by_key(|detachment| &detachment.name);
            scrolling(ui, |ui| {
                for detachment in all {
                    offer(ui, detachment, army, shared);
                }
            });
        });
        button
    });
    if army.detachments.iter().any(|own| own.rules.is_empty()) {
        hint(
            ui,
            "The data at hand lacks the detachment's own rule, so it is left out.",
        );
    }
}

fn offer(ui: &mut Ui, detachment: &Detachment, army: &mut Army, shared: &Shared) {
    let mut is_taken = army
        .detachments
        .iter()
        .any(|own| own.name == detachment.name);
    let title = match detachment.points {
        0 => detachment.name.clone(),
        points => format!("{} ({points} DP)", detachment.name),
    };
    let tick = ui.checkbox(&mut is_taken, title).on_hover_ui(|ui| {
        for rule in &detachment.rules {
            ui.strong(&rule.name);
            rules::reading(ui, rule);
        }
    });
    if tick.changed() {
        army.choose_detachment(detachment, is_taken);
        army.for_each_rule(&mut |rule| shared.corrections.apply(rule));
    }
}

/// Whether the unit at an index is the Warlord, and its enhancement.
pub(super) fn warlord_and_enhancement(ui: &mut Ui, army: &mut Army, index: usize) {
    let mut is_warlord = army.units[index].warlord;
    let may_be = is_warlord || army.units[index].unit.is("Character");
    let help = "An army has one, who is a character.";
    if may_be && tick(ui, &mut is_warlord, "Warlord", help).changed() {
        army.set_warlord(is_warlord.then_some(index));
    }

    let entry = &army.units[index];
    let offered = army.detachments.iter().flat_map(|own| &own.enhancements);
    let suitable: Vec<Rule> = offered
        .filter(|rule| entry.unit.can_take(rule))
        .cloned()
        .collect();
    let priced = |name: &str, points| match points {
        0 => name.to_owned(),
        points => format!("{name}, {points} pts"),
    };
    let mut options = vec![(None, "None".to_owned())];
    for rule in &suitable {
        options.push((Some(rule.name.clone()), priced(&rule.name, rule.points)));
    }
    let own = entry.enhancements.first();
    let mut chosen = own.map(|own| {
        army.enhancement(&own.name)
            .map_or(&own.name, |rule| &rule.name)
            .clone()
    });
    if let Some(own) = own.filter(|_| options.iter().all(|(name, _)| *name != chosen)) {
        options.push((chosen.clone(), priced(&own.name, own.points)));
    }
    if options.len() == 1 {
        return;
    }
    let help = "From the army's detachments. Its price is added to the unit's.";
    if field(ui, "Enhancement", help, |ui| {
        choice(ui, &mut chosen, &options)
    })
    .changed()
    {
        let rule = suitable
            .iter()
            .find(|rule| Some(&rule.name) == chosen.as_ref());
        army.units[index].set_enhancement(rule);
    }
}

/// A menu of the rules that can be switched on for all of an army's units.
pub(super) fn switches(ui: &mut Ui, title: &str, army: &mut Army) {
    let title = match army.active.len() {
        0 => title.to_owned(),
        count => format!("{title}: {count} on"),
    };
    staying_open(Button::new(title)).ui(ui, |ui| {
        let offered = built_in::switches_of_army(army);
        if offered.is_empty() {
            hint(ui, "This army has no rule to switch on.");
        }
        let mut names = Vec::new();
        for rule in &offered {
            let help = rule.reading().join("\n");
            let options = rule.options();
            if options.is_empty() {
                names.push((rule.name.clone(), help.clone()));
            }
            for option in options {
                names.push((rule.name_of_option(option), help.clone()));
            }
        }
        for name in &army.active {
            if names.iter().all(|(own, _)| own != name) {
                let help = "No unit of the army has this rule now.";
                names.push((name.clone(), help.to_owned()));
            }
        }
        for (name, help) in names {
            member(ui, &mut army.active, name.clone(), &name, &help);
        }
    });
}
