//! Ticking the usual effects, and writing one's own.

use crate::widgets::{choice, field, line, member, named, some_cards, unfolding};
use eframe::egui::Ui;
use wargauge_kernel::attack::Condition;

use wargauge_workbench::wh40k::units::{
    ChangeKind, EFFECT_CONDITIONS, EffectSpec, condition_help, condition_title,
};

/// A tick box for each of the usual effects.
pub(crate) fn ticks(ui: &mut Ui, effects: &mut Vec<EffectSpec>, usual: &[EffectSpec]) {
    ui.horizontal_wrapped(|ui| {
        for effect in usual {
            member(
                ui,
                effects,
                effect.clone(),
                &effect.words(),
                "Applies to every attack.",
            );
        }
    });
}

/// A card for each effect that `is_shown` accepts, and a button that adds one.
pub(crate) fn editor(
    ui: &mut Ui,
    effects: &mut Vec<EffectSpec>,
    add: &str,
    is_shown: impl Fn(&EffectSpec) -> bool,
) {
    some_cards(ui, add, effects, is_shown, |ui, effect, handle| {
        let title = if effect.name.is_empty() {
            effect.words()
        } else {
            effect.name.clone()
        };
        handle.header(ui, &title, |ui| {
            named(ui.add(line(&mut effect.name, &title)), "Effect name");
        });
        card(ui, effect);
    });
    if ui.button(add).clicked() {
        effects.push(EffectSpec {
            name: "My effect".to_owned(),
            ..EffectSpec::new(ChangeKind::Hit, "+1")
        });
    }
}

fn card(ui: &mut Ui, effect: &mut EffectSpec) {
    let kinds: Vec<(ChangeKind, &str)> = ChangeKind::ALL
        .iter()
        .map(|&kind| (kind, kind.title()))
        .collect();
    if field(ui, "Changes", "What the effect changes.", |ui| {
        choice(ui, &mut effect.change, &kinds)
    })
    .changed()
    {
        effect.value = effect.change.example().to_owned();
    }
    if effect.change.rerolled().is_some() {
        let options = [
            ("ones", "Ones"),
            ("failures", "Failures"),
            ("non-criticals", "All but criticals"),
            ("single", "A single die"),
        ]
        .map(|(key, title)| (key.to_owned(), title));
        field(
            ui,
            "Which dice",
            "For attacks and damage, a failure is a roll below the average.",
            |ui| choice(ui, &mut effect.value, &options),
        );
    } else {
        let help = "+1 is better for whoever owns the stat. Attacks, Strength, Toughness and Damage also take x2, /2 and =0.";
        field(ui, "Value", help, |ui| {
            ui.add(line(&mut effect.value, "+1"))
        });
    }
    if let Err(problem) = effect.to_kernel() {
        ui.colored_label(ui.visuals().error_fg_color, problem.cause);
    }
    let limits = effect.when.len()
        + usize::from(!effect.against.is_empty())
        + usize::from(!effect.by.is_empty());
    unfolding(ui, &format!("Conditions: {limits}"), |ui| {
        field(
            ui,
            "Against",
            "The target's keywords: MONSTER/VEHICLE for either, non-INFANTRY for none.",
            |ui| ui.add(line(&mut effect.against, "anyone")),
        );
        field(
            ui,
            "By",
            "The attacker's keywords, written the same way.",
            |ui| ui.add(line(&mut effect.by, "anyone")),
        );
        conditions(ui, &mut effect.when, EFFECT_CONDITIONS);
    });
}

/// A tick box for each of some conditions.
pub(crate) fn conditions(ui: &mut Ui, ticked: &mut Vec<Condition>, offered: &[Condition]) {
    ui.horizontal_wrapped(|ui| {
        for &condition in offered {
            member(
                ui,
                ticked,
                condition,
                condition_title(condition),
                condition_help(condition),
            );
        }
    });
}
