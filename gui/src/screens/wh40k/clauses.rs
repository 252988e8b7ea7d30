//! Editing what a rule gives, to whom and when.

use super::effects;
use crate::widgets::{cards, choice, field, hint, line, member, number, tick, unfolding};
use eframe::egui::{Label, Ui};
use wargauge_kernel::attack::rules::{Losses, Recipient};
use wargauge_workbench::wh40k::units::{
    ClauseSpec, EFFECT_CONDITIONS, Trait, losses_in_words, recipient_title,
};

pub(super) fn editor(ui: &mut Ui, clauses: &mut Vec<ClauseSpec>) {
    cards(ui, "clauses", clauses, |ui, clause, handle| {
        let title = format!("Part {}", handle.index + 1);
        handle.header(ui, &title, |ui| drop(ui.add(Label::new(&title).truncate())));
        card(ui, clause);
    });
    if ui.button("Add a part").clicked() {
        clauses.push(ClauseSpec::default());
    }
}

fn card(ui: &mut Ui, clause: &mut ClauseSpec) {
    let recipients = [
        Recipient::Model,
        Recipient::Unit,
        Recipient::Friends,
        Recipient::OtherFriends,
    ];
    let recipients = recipients.map(|recipient| (recipient, recipient_title(recipient)));
    let help = "Friends gain when the rule's unit is near them, and it is switched on.";
    field(ui, "Who gains", help, |ui| {
        choice(ui, &mut clause.who, &recipients)
    });
    ui.horizontal_wrapped(|ui| {
        let help = "For a choice, a cost or a fact of the table.";
        tick(ui, &mut clause.switch, "Only when switched on", help);
        let help = "Its owner must be attached to a unit.";
        tick(ui, &mut clause.leading, "Only while leading", help);
    });
    ui.push_id("effects", |ui| effects::on_attacks(ui, &mut clause.effects));
    ui.push_id("defences", |ui| {
        effects::editor(ui, &mut clause.defences, effects::ADD_DEFENCE, |_| true)
    });
    if clause.mortal_wounds.is_some() && ui.button("Remove its mortal wounds").clicked() {
        clause.mortal_wounds = None;
    }
    unfolding(ui, "Limits, cover and Stealth", |ui| {
        hint(
            ui,
            "Keywords are written MONSTER/VEHICLE for either, non-INFANTRY for none, and with & for both.",
        );
        let mut limit = |label: &str, help: &str, test: &mut String| {
            field(ui, label, help, |ui| ui.add(line(test, "any")));
        };
        let help = "The keywords of the unit that gains.";
        limit("Its unit is", help, &mut clause.unit);
        let help = "The keywords of the bodyguard or leader that gains.";
        limit("Its models are", help, &mut clause.models);
        let help = "The keywords of the other unit.";
        limit("The enemy is", help, &mut clause.enemy);
        let help = "Words in their names, or an ability as in [Torrent].";
        limit("Its weapons are", help, &mut clause.weapons);
        let help = "Of a rule's options, only one is chosen.";
        limit("In the option", help, &mut clause.option);
        losses(ui, &mut clause.losses);
        effects::conditions(ui, &mut clause.when, EFFECT_CONDITIONS);
        ui.horizontal_wrapped(|ui| {
            for given in Trait::ALL {
                let title = format!("Gives: {}", given.title());
                member(
                    ui,
                    &mut clause.traits,
                    given,
                    &title,
                    "When it is attacked.",
                );
            }
        });
    });
}

fn losses(ui: &mut Ui, losses: &mut Option<Losses>) {
    let wounds = match *losses {
        Some(Losses::WoundsAtMost(most)) => most,
        _ => 4,
    };
    let levels = [
        Losses::BelowStartingStrength,
        Losses::BelowHalfStrength,
        Losses::EnemyBelowStartingStrength,
        Losses::EnemyBelowHalfStrength,
        Losses::WoundsAtMost(wounds),
    ];
    let mut options = vec![(None, "at any strength".to_owned())];
    options.extend(levels.map(|level| (Some(level), losses_in_words(level))));
    let help = "It counts by itself once the wounds lost come to this.";
    field(ui, "It holds", help, |ui| choice(ui, losses, &options));
    if let Some(Losses::WoundsAtMost(most)) = losses {
        let help = "The most wounds that its owner can have left.";
        field(ui, "Wounds left", help, |ui| ui.add(number(most, 1..=1000)));
    }
}
