//! A unit's rules: those that count, its switches, and those that were not understood.

use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::GAP;
use crate::widgets::{choice, hint, named, section, unfolding, warning};
use eframe::egui::{Align, Label, Layout, Response, RichText, TextWrapMode, Ui};
use wargauge_workbench::base::names;
use wargauge_workbench::report::format;
use wargauge_workbench::wh40k::attack::{Listed, Standing, Toggle};
use wargauge_workbench::wh40k::built_in;
use wargauge_workbench::wh40k::units::{Role, Rule, Source, Status, UnitCard};

/// Lower than a row of a form, so that more switches are in view.
const LINE: f32 = 20.0;
const HOVER_WIDTH: f32 = 420.0;
/// The rest of a longer text is on the unit's datasheet.
const LETTERS_ON_HOVER: usize = 900;

pub(super) fn list(ui: &mut Ui, unit: &mut UnitCard, role: Role, shared: &mut Shared) {
    let own = shared
        .rule_sheet
        .listed
        .iter()
        .filter(|listed| listed.role == role);
    let is_real = unit.is_of_an_army();
    let (ruled_out, own): (Vec<&Listed>, Vec<&Listed>) =
        own.partition(|listed| listed.standing == Standing::RuledOut && !is_ticked(listed));
    let (mut shown, folded): (Vec<&Listed>, Vec<&Listed>) =
        own.into_iter().partition(|listed| match listed.standing {
            Standing::Idle => false,
            Standing::Unread => listed.rule.source != Source::Stratagem,
            Standing::Available => is_real || !listed.is_built_in,
            Standing::Applied | Standing::SwitchedOn | Standing::RuledOut | Standing::TurnedOff => {
                true
            }
        });
    // A rule keeps its place when it is switched.
    shown.sort_by_key(|listed| {
        let is_unread = listed.standing == Standing::Unread;
        (
            listed.rule.status != Status::Applied,
            is_unread,
            listed.rule.source,
            listed.is_built_in,
        )
    });
    let commands = &mut shared.commands;
    let mut lines = |ui: &mut Ui, all: &[&Listed]| {
        ui.scope(|ui| {
            let spacing = ui.spacing_mut();
            spacing.item_spacing.y = 0.0;
            spacing.interact_size.y = LINE;
            spacing.button_padding.y = 0.0;
            for listed in all {
                ui.push_id(&listed.rule.name, |ui| line(ui, listed, unit, commands));
            }
        });
    };
    lines(ui, &shown);
    if !ruled_out.is_empty() {
        let title = format!("Ruled out here: {}", ruled_out.len());
        unfolding(ui, &title, |ui| lines(ui, &ruled_out));
    }
    if !folded.is_empty() {
        let title = if is_real {
            "Rules that do nothing here"
        } else {
            "Core stratagems"
        };
        unfolding(ui, &format!("{title}: {}", folded.len()), |ui| {
            lines(ui, &folded)
        });
    }
}

fn is_ticked(listed: &Listed) -> bool {
    listed.toggles.iter().any(|toggle| toggle.is_on)
}

fn line(ui: &mut Ui, listed: &Listed, unit: &mut UnitCard, commands: &mut Vec<Command>) {
    let toggle = main_toggle(listed);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            menu(ui, listed, unit, commands);
            figures(ui, listed, toggle);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                title(ui, listed, toggle, unit).on_hover_ui(|ui| explain(ui, listed));
            });
        });
    });
    if listed.standing == Standing::SwitchedOn && listed.toggles.len() > 1 {
        options(ui, listed, unit);
    }
    let small_print = match toggle.map(|toggle| &toggle.needs) {
        Some(needs) if !needs.is_empty() => format!("If {}.", names::listed(needs)),
        _ => listed.reason.clone(),
    };
    if !small_print.is_empty() {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
            hint(ui, &small_print);
        });
    }
}

/// The option that is on, or else the one that would do the unit most good.
fn main_toggle(listed: &Listed) -> Option<&Toggle> {
    let worth = |toggle: &&Toggle| toggle.wounds.unwrap_or(0.0).abs();
    let best = || {
        listed
            .toggles
            .iter()
            .rev()
            .max_by(|one, other| worth(one).total_cmp(&worth(other)))
    };
    let is_switchable = !matches!(listed.standing, Standing::TurnedOff | Standing::Unread);
    let on = listed.toggles.iter().find(|toggle| toggle.is_on);
    on.or_else(best).filter(|_| is_switchable)
}

fn title(ui: &mut Ui, listed: &Listed, toggle: Option<&Toggle>, unit: &mut UnitCard) -> Response {
    let name = &match listed.choice.as_str() {
        "" => listed.rule.name.clone(),
        choice => format!("{}: {choice}", listed.rule.name),
    };
    if let Some(toggle) = toggle {
        let mut is_on = toggle.is_on;
        let counts_anyway = listed.standing == Standing::Applied;
        let label = if counts_anyway {
            format!("{name}, in full")
        } else {
            name.clone()
        };
        let tick = ui.checkbox(&mut is_on, label);
        if tick.changed() {
            // Only a tick among the rules that are ruled out is the player's word against the facts.
            if is_on && listed.standing != Standing::RuledOut {
                unit.use_rule(&listed.rule, toggle.option);
            } else {
                unit.switch(&listed.rule, is_on.then_some(toggle.option));
            }
        }
        return tick;
    }
    let is_off = listed.standing == Standing::TurnedOff;
    if is_off || listed.standing == Standing::Applied {
        let mut counts = !is_off;
        let tick = ui.checkbox(&mut counts, name);
        if tick.changed() {
            unit.turn_off(&listed.rule, !counts);
        }
        return tick;
    }
    let text = if listed.standing == Standing::Unread {
        RichText::new(format!("{name}: not understood")).color(ui.visuals().warn_fg_color)
    } else {
        RichText::new(name).weak()
    };
    ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
}

/// What a switch adds, and what it costs.
fn figures(ui: &mut Ui, listed: &Listed, toggle: Option<&Toggle>) {
    if let Some(Toggle {
        wounds: Some(wounds),
        wipe: Some(wipe),
        ..
    }) = toggle
    {
        let help = format!(
            "With it the target loses {} wounds on average, and the chance to destroy it changes by {} points.",
            format::signed(*wounds, 2),
            format::signed(100.0 * wipe, 1)
        );
        ui.label(RichText::new(format!("{} W", format::signed(*wounds, 1))).small())
            .on_hover_text(help);
    }
    if let Some(cost) = listed.rule.cost {
        ui.label(
            RichText::new(format!("{cost} CP"))
                .small()
                .color(ui.visuals().hyperlink_color),
        );
    }
}

fn menu(ui: &mut Ui, listed: &Listed, unit: &mut UnitCard, commands: &mut Vec<Command>) {
    let rule = &listed.rule;
    let menu = ui.menu_button("…", |ui| {
        let is_off = listed.standing == Standing::TurnedOff;
        if ui
            .button(if is_off {
                "Turn it back on"
            } else {
                "Turn it off"
            })
            .clicked()
        {
            unit.turn_off(rule, !is_off);
        }
        if listed.standing == Standing::Applied && rule.clauses.iter().any(|clause| clause.free) {
            for (option, name) in rule.options().into_iter().enumerate() {
                if ui.button(format!("Take {name}")).clicked() {
                    unit.use_rule(rule, option);
                }
            }
        }
        if !listed.is_built_in && ui.button("Correct its reading…").clicked() {
            commands.push(Command::CorrectRule(Box::new(rule.clone())));
        }
        if !listed.is_built_in && listed.owner.is_empty() && ui.button("Remove it").clicked() {
            unit.turn_off(rule, false);
            unit.rules.retain(|own| own.name != rule.name);
        }
    });
    named(menu.response, &format!("Change {}", rule.name));
}

fn options(ui: &mut Ui, listed: &Listed, unit: &mut UnitCard) {
    let titles = listed.rule.options();
    let describe = |toggle: &Toggle| {
        let gain = toggle
            .wounds
            .map(|wounds| format!(" ({} W)", format::signed(wounds, 1)));
        (
            Some(toggle.option),
            format!("{}{}", titles[toggle.option], gain.unwrap_or_default()),
        )
    };
    let all: Vec<_> = listed.toggles.iter().map(describe).collect();
    let mut chosen = listed
        .toggles
        .iter()
        .find(|toggle| toggle.is_on)
        .map(|toggle| toggle.option);
    ui.indent("options", |ui| {
        if named(
            choice(ui, &mut chosen, &all),
            &format!("Option of {}", listed.rule.name),
        )
        .changed()
            && let Some(option) = chosen
        {
            unit.use_rule(&listed.rule, option);
        }
    });
}

fn explain(ui: &mut Ui, listed: &Listed) {
    ui.set_max_width(HOVER_WIDTH);
    let rule = &listed.rule;
    let owner = if listed.owner.is_empty() {
        String::new()
    } else {
        format!(", from {}", listed.owner)
    };
    ui.strong(format!("{}{owner}", rule.name));
    if !rule.text.is_empty() {
        ui.label(format::shortened(&rule.text, LETTERS_ON_HOVER));
        ui.separator();
    }
    reading(ui, rule);
}

/// How a rule was read, in plain words.
pub(super) fn reading(ui: &mut Ui, rule: &Rule) {
    for line in rule.reading() {
        match rule.status {
            Status::Unread => warning(ui, line),
            Status::Applied | Status::Switch | Status::NoDice => {
                ui.colored_label(ui.visuals().hyperlink_color, line);
            }
        }
    }
}

/// Each rule of a datasheet with its wording and its reading.
pub(super) fn texts(ui: &mut Ui, unit: &UnitCard, shared: &mut Shared) {
    if !unit.rules.is_empty() {
        section(ui, "Rules");
    }
    for (index, rule) in unit.rules.iter().enumerate() {
        let is_built_in = built_in::stands_for(unit, rule);
        ui.push_id(index, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.strong(&rule.name);
                hint(ui, rule.status.title());
                if is_built_in {
                    hint(ui, "A built-in version stands in for it");
                }
                if named(
                    ui.small_button("Correct…"),
                    &format!("Correct {}", rule.name),
                )
                .clicked()
                {
                    shared
                        .commands
                        .push(Command::CorrectRule(Box::new(rule.clone())));
                }
            });
            if rule.text.len() > LETTERS_ON_HOVER {
                unfolding(ui, "Its wording", |ui| drop(ui.label(&rule.text)));
            } else if !rule.text.is_empty() {
                ui.label(&rule.text);
            }
            if rule.status != Status::NoDice {
                reading(ui, rule);
            }
            ui.add_space(GAP);
        });
    }
}
