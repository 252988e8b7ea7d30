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
    field(
        ui,
        "Who gains",
        "Friends gain when the rule's unit is near them, and it is switched on.",
        |ui| choice(ui, &mut clause.who, &recipients),
    );
    ui.horizontal_wrapped(|ui| {
        tick(
            ui,
            &mut clause.switch,
            "Only when switched on",
            "For a choice, a cost or a fact of the table.",
        );
        tick(
            ui,
            &mut clause.leading,
            "Only while leading",
            "Its owner must be attached to a unit.",
        );
    });
    ui.push_id("effects", |ui| {
        effects::editor(
            ui,
            &mut clause.effects,
            "Add an effect on its attacks",
            |_| true,
        )
    });
    ui.push_id("defences", |ui| {
        effects::editor(
            ui,
            &mut clause.defences,
            "Add an effect on attacks against it",
            |_| true,
        )
    });
    if clause.mortal_wounds.is_some() && ui.button("Remove its mortal wounds").clicked() {
        clause.mortal_wounds = None;
    }
    unfolding(ui, "Limits, cover and Stealth", |ui| {
        hint(
            ui,
            "Keywords are written MONSTER/VEHICLE for either, non-INFANTRY for none, and with & for both.",
        );
        for (label, help, test) in [
            (
                "Its unit is",
                "The keywords of the unit that gains.",
                &mut clause.unit,
            ),
            (
                "Its models are",
                "The keywords of the bodyguard or leader that gains.",
                &mut clause.models,
            ),
            (
                "The enemy is",
                "The keywords of the other unit.",
                &mut clause.enemy,
            ),
            (
                "Its weapons are",
                "Words in their names, or an ability as in [Torrent].",
                &mut clause.weapons,
            ),
            (
                "In the option",
                "Of a rule's options, only one is chosen.",
                &mut clause.option,
            ),
        ] {
            field(ui, label, help, |ui| ui.add(line(test, "any")));
        }
        losses(ui, &mut clause.losses);
        effects::conditions(ui, &mut clause.when, EFFECT_CONDITIONS);
        ui.horizontal_wrapped(|ui| {
            for held in Trait::ALL {
                member(
                    ui,
                    &mut clause.traits,
                    held,
                    &format!("Gives: {}", held.title()),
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
