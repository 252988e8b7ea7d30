//! Editing what a rule gives, to whom and when.

use super::effects;
use crate::widgets::{cards, choice, field, hint, line, member, number, tick, unfolding};
use eframe::egui::{Label, Ui};
use wargauge_kernel::attack::rules::{Fact, OneOf, Recipient};
use wargauge_workbench::wh40k::units::{
    ClauseSpec, EFFECT_CONDITIONS, Trait, fact_in_words, recipient_title,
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
        let help = "For a cost, a roll, or a fact that Wargauge cannot know.";
        tick(ui, &mut clause.switch, "Only when switched on", help);
        let help = "Its owner must be attached to a unit.";
        tick(ui, &mut clause.leading, "Only while leading", help);
        if !clause.option.is_empty() {
            let help = "The unit takes the best of its free options by itself.";
            tick(ui, &mut clause.free, "A free choice", help);
        }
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
        let help = "The keywords or the names of the models that gain.";
        limit("Its models are", help, &mut clause.models);
        let help = "The keywords of the other unit.";
        limit("The enemy is", help, &mut clause.enemy);
        let help = "Words in their names, or an ability as in [Torrent].";
        limit("Its weapons are", help, &mut clause.weapons);
        let help = "Of a rule's options, only one is chosen.";
        limit("In the option", help, &mut clause.option);
        let help = "The keywords or the name of a model that the unit must have.";
        limit("It contains", help, &mut clause.contains);
        let help = "The keywords of a friend that must be near. The unit itself will do.";
        limit("It is near", help, &mut clause.near);
        let gainers = [
            (None, "all of them"),
            (Some(OneOf::Weapon), "the best weapon"),
            (Some(OneOf::Model), "the best model"),
        ];
        let help = "For a rule that has its owner pick one weapon or one model.";
        field(ui, "It goes to", help, |ui| {
            choice(ui, &mut clause.one_of, &gainers)
        });
        needs(ui, &mut clause.needs);
        effects::conditions(ui, &mut clause.when, EFFECT_CONDITIONS);
        ui.horizontal_wrapped(|ui| {
            let help = "With the weapons that this part is for.";
            tick(ui, &mut clause.again, "Attacks a second time", help);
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

/// A row for each fact, and an empty one in which to add another.
fn needs(ui: &mut Ui, needs: &mut Vec<Fact>) {
    let mut rows: Vec<Option<Fact>> = needs.iter().copied().map(Some).chain([None]).collect();
    for (index, row) in rows.iter_mut().enumerate() {
        ui.push_id(("need", index), |ui| need(ui, row, index));
    }
    *needs = rows.into_iter().flatten().collect();
}

fn need(ui: &mut Ui, need: &mut Option<Fact>, index: usize) {
    let as_set = |&kind: &Fact| need.filter(|own| own.key() == kind.key()).unwrap_or(kind);
    let kinds = Fact::KINDS.iter().map(as_set);
    let mut options = vec![(None, "nothing else is asked".to_owned())];
    options.extend(kinds.map(|fact| (Some(fact), fact_in_words(fact))));
    let label = if index == 0 { "It holds if" } else { "And if" };
    let help = "It counts by itself when this is true of the two units.";
    field(ui, label, help, |ui| choice(ui, need, &options));
    if let Some(value) = need.as_mut().and_then(Fact::number_mut) {
        let help = "The inches, models, wounds or Toughness in the line above.";
        field(ui, "Its number", help, |ui| ui.add(number(value, 1..=1000)));
    }
}
