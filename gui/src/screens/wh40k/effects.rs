//! Ticking the usual effects, and writing one's own.

use crate::widgets::{choice, field, line, member, named, some_cards, typed, unfolding};
use eframe::egui::Ui;
use wargauge_kernel::attack::{Change, Condition, Reroll};
use wargauge_workbench::wh40k::units::{
    ChangeKind, ChangeSpec, EFFECT_CONDITIONS, EffectSpec, condition_help, condition_title,
};

/// The title of the button that adds a defence.
pub(super) const ADD_DEFENCE: &str = "Add an effect on attacks against it";

/// A tick box for each of the usual effects.
pub(crate) fn ticks(ui: &mut Ui, effects: &mut Vec<EffectSpec>, usual: &[EffectSpec]) {
    let help = "Applies to every attack.";
    ui.horizontal_wrapped(|ui| {
        for effect in usual {
            member(ui, effects, effect.clone(), &effect.words(), help);
        }
    });
}

/// Tick boxes for the usual effects, and cards for any others.
pub(crate) fn ticks_and_editor(
    ui: &mut Ui,
    effects: &mut Vec<EffectSpec>,
    usual: &[EffectSpec],
    add: &str,
) {
    ticks(ui, effects, usual);
    editor(ui, effects, add, |effect| !usual.contains(effect));
}

/// The editor of all the effects on a unit's own attacks.
pub(super) fn on_attacks(ui: &mut Ui, effects: &mut Vec<EffectSpec>) {
    editor(ui, effects, "Add an effect on its attacks", |_| true);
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
            ..EffectSpec::new(Change::Hit(1))
        });
    }
}

fn change(ui: &mut Ui, change: &mut ChangeSpec) {
    let kinds: Vec<(ChangeKind, &str)> = ChangeKind::ALL
        .iter()
        .map(|&kind| (kind, kind.title()))
        .collect();
    let (mut kind, value) = change.written();
    let picked = field(ui, "Changes", "What the effect changes.", |ui| {
        choice(ui, &mut kind, &kinds)
    });
    if picked.changed() {
        *change = ChangeSpec::read(kind, kind.example());
    } else if let ChangeSpec::Plain(Change::Reroll(_, dice)) = change {
        let options = [
            (Reroll::Ones, "Ones"),
            (Reroll::OnesAndTwos, "Ones and twos"),
            (Reroll::Failures, "Failures"),
            (Reroll::NonCriticals, "All but criticals"),
            (Reroll::Single, "A single die"),
        ];
        let help = "For attacks and damage, a failure is a roll below the average.";
        field(ui, "Which dice", help, |ui| choice(ui, dice, &options));
    } else {
        let help = "+1 is better for whoever owns the stat. Attacks, Strength, Toughness and Damage also take x2, /2 and =0.";
        let read = |text: &str| Ok(ChangeSpec::read(kind, text));
        field(ui, "Value", help, |ui| typed(ui, change, value, "+1", read));
    }
}

fn card(ui: &mut Ui, effect: &mut EffectSpec) {
    change(ui, &mut effect.change);
    if let Err(problem) = effect.to_kernel() {
        ui.colored_label(ui.visuals().error_fg_color, problem.cause);
    }
    let limits = effect.when.len()
        + usize::from(!effect.against.is_empty())
        + usize::from(!effect.by.is_empty());
    unfolding(ui, &format!("Conditions: {limits}"), |ui| {
        let help = "The target's keywords: MONSTER/VEHICLE for either, non-INFANTRY for none.";
        field(ui, "Against", help, |ui| {
            ui.add(line(&mut effect.against, "anyone"))
        });
        let help = "The attacker's keywords, written the same way.";
        field(ui, "By", help, |ui| ui.add(line(&mut effect.by, "anyone")));
        conditions(ui, &mut effect.when, EFFECT_CONDITIONS);
    });
}

/// A tick box for each of some conditions.
pub(crate) fn conditions(ui: &mut Ui, ticked: &mut Vec<Condition>, offered: &[Condition]) {
    ui.horizontal_wrapped(|ui| {
        for &condition in offered {
            let (title, help) = (condition_title(condition), condition_help(condition));
            member(ui, ticked, condition, title, help);
        }
    });
}
