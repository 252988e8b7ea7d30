//! Spells, auras and prayers that have no caster.

use super::name_choice::name_choice;
use crate::widgets::{
    cards, choice, field, line, member, number, optional, percentage, segments, tick, unfolding,
    word_list,
};
use eframe::egui::{Label, Ui};
use wargauge_kernel::morale::Spell;
use wargauge_kernel::morale::full::{Armour, Damage, Element, Rules, Source, Trait};
use wargauge_workbench::dominions::armies::{Effect, SOURCES, SourceSpec};
use wargauge_workbench::dominions::{Resistances, TRAITS};

/// The traits that a spell of the player's own is offered to spare.
const SPARED: [Trait; 4] = [Trait::Undead, Trait::Demon, Trait::Inanimate, Trait::Animal];

pub(super) fn list(ui: &mut Ui, sources: &mut Vec<SourceSpec>, rules: Rules, targets: &[String]) {
    cards(ui, "sources", sources, |ui, source, handle| {
        let title = source.title().to_owned();
        handle.header(ui, &title, |ui| {
            ui.add(Label::new(&title).truncate());
        });
        usual_fields(ui, source, rules, targets);
        unfolding(ui, "Stats", |ui| stats(ui, source, rules, targets));
    });
}

pub(super) fn menu(ui: &mut Ui, title: &str, rules: Rules) -> Option<SourceSpec> {
    let mut picked = None;
    ui.menu_button(title, |ui| {
        for known in SOURCES {
            let source = SourceSpec::known(known.item);
            let is_in_game = source.base(rules).is_ok();
            if is_in_game && ui.button(known.name).on_hover_text(known.help).clicked() {
                picked = Some(source);
            }
        }
        if ui
            .button("A spell of my own")
            .on_hover_text("Any effect, strength and area.")
            .clicked()
        {
            picked = Some(SourceSpec {
                effect: Some(Effect::Fear),
                ..SourceSpec::default()
            });
        }
    });
    picked
}

fn target(ui: &mut Ui, source: &mut SourceSpec, everyone: &str, targets: &[String]) {
    let help =
        "Whom it falls on. \"Each squad\" has it cast once at every squad, and at no commander.";
    field(ui, "Target", help, |ui| {
        name_choice(ui, &mut source.target, everyone, targets)
    });
}

fn is_everywhere(source: &SourceSpec, rules: Rules) -> bool {
    source
        .base(rules)
        .is_ok_and(|base| matches!(base.squares(), None | Some(Source::BATTLEFIELD)))
}

fn usual_fields(ui: &mut Ui, source: &mut SourceSpec, rules: Rules, targets: &[String]) {
    if let Some(effect) = source.effect {
        field(ui, "Name", "What the legend and the log call it.", |ui| {
            ui.add(line(&mut source.name, "Own spell"))
        });
        let effects = [
            (Effect::Fear, "Fear"),
            (Effect::Frighten, "Frighten"),
            (Effect::Damage, "Damage"),
            (Effect::Prayer, "Prayer"),
        ];
        let mut chosen = effect;
        if segments(ui, &mut chosen, &effects).changed() {
            source.set_effect(chosen);
        }
    }
    if let Some(usual) = source.base(rules).ok().and_then(|base| base.damage()) {
        damage(ui, source, usual);
    }
    let help = "When it is cast or in force, such as 3, 0-5 or 10-. Rounds count from 0.";
    field(ui, "Rounds", help, |ui| {
        word_list(ui, &mut source.rounds, "Every round")
    });
    match source.lowest_level() {
        Some(lowest) if source.is_aura() => {
            let help = "As shown on the unit. More fear pulses more often and hits harder.";
            field(ui, "Fear value", help, |ui| {
                optional(&mut source.level, lowest, |level| {
                    ui.add(number(level, lowest..=99))
                })
            });
        }
        Some(lowest) => {
            let help = "The level in the spell's path, which scales it.";
            field(ui, "Caster's level", help, |ui| {
                optional(&mut source.level, lowest, |level| {
                    ui.add(number(level, lowest..=20))
                })
            });
        }
        None => {}
    }
    if !is_everywhere(source, rules) {
        let label = if source.is_aura() {
            "Units"
        } else {
            "Casts a round"
        };
        field(ui, label, "How many fall on each target.", |ui| {
            optional(&mut source.count, 1, |count| {
                ui.add(number(count, 1..=Source::MAX_COUNT))
            })
        });
        target(ui, source, "Each squad", targets);
    }
}

fn stats(ui: &mut Ui, source: &mut SourceSpec, rules: Rules, targets: &[String]) {
    let Ok(base) = source.base(rules) else { return };
    let is_own = source.effect.is_some();
    if is_everywhere(source, rules) {
        target(ui, source, "Everyone", targets);
    }
    if is_own && !base.is_prayer() {
        enchantment_tick(ui, source);
    }
    match base.squares() {
        None => hit_rate(ui, source, base.spell()),
        Some(Source::BATTLEFIELD) => {}
        Some(usual) => squares(ui, source, usual),
    }
    if base.is_prayer() {
        return;
    }
    if base.damage().is_none() {
        strength(ui, source, base.spell());
    }
    penetration(ui, source, base.penetration());
    if is_own {
        own_ticks(ui, source);
    }
}

fn enchantment_tick(ui: &mut Ui, source: &mut SourceSpec) {
    let mut is_enchantment = source.hit_rate.is_some();
    let help = "It strikes random squares all round, and is not cast on an area.";
    if tick(ui, &mut is_enchantment, "Battlefield enchantment", help).changed() {
        source.hit_rate = is_enchantment.then_some(Spell::USUAL_HIT_RATE);
        source.squares = None;
        source.count = None;
        source.on_target = None;
    }
}

fn hit_rate(ui: &mut Ui, source: &mut SourceSpec, usual: Spell) {
    let is_own = source.effect.is_some();
    let help = "The chance of striking a square in one pulse. A round has 23 or 24.";
    field(ui, "Hit rate", help, |ui| match &mut source.hit_rate {
        Some(rate) if is_own => ui.add(percentage(rate)),
        rate => optional(rate, usual.hit_rate(), |rate| ui.add(percentage(rate))),
    });
}

fn squares(ui: &mut Ui, source: &mut SourceSpec, usual: u32) {
    let most = source.most_squares();
    let help = if source.is_aura() {
        "How many of the nine squares that it reaches hold enemies. Assumed: three, as in a line against a line."
    } else {
        "Assumed: the area lands on different squares of the target."
    };
    field(ui, "Squares hit", help, |ui| {
        optional(&mut source.squares, usual, |squares| {
            ui.add(number(squares, 1..=most))
        })
    });
    if !source.is_aura() {
        field(ui, "On target", "The share of a cast that lands.", |ui| {
            optional(&mut source.on_target, 1.0, |share| {
                ui.add(percentage(share))
            })
        });
    }
}

fn damage(ui: &mut Ui, source: &mut SourceSpec, usual: Damage) {
    field(
        ui,
        "Damage",
        "Before the dice, and before protection.",
        |ui| {
            let mut amount = source.damage.unwrap_or(usual.amount());
            let response = ui.add(number(&mut amount, 0..=999));
            if response.changed() {
                source.damage = Some(amount);
            }
            response
        },
    );
    if source.effect.is_none() {
        return;
    }
    let armours = [
        (None, "Counts in full"),
        (Some(Armour::Piercing), "Is pierced"),
        (Some(Armour::Negating), "Is negated"),
    ];
    field(
        ui,
        "Armour",
        "Piercing halves protection, and negating ignores it.",
        |ui| choice(ui, &mut source.armour, &armours),
    );
    let mut elements = vec![(None, "None")];
    elements.extend(
        Element::ALL
            .iter()
            .map(|&element| (Some(element), Resistances::title(element))),
    );
    field(ui, "Element", "What resistance counts against it.", |ui| {
        choice(ui, &mut source.element, &elements)
    });
}

fn strength(ui: &mut Ui, source: &mut SourceSpec, usual: Spell) {
    let usual_strength = if source.effect.is_some() {
        1
    } else {
        usual.malus_step()
    };
    let help = "The morale that a hit takes. For Wailing Winds, 1 is an assumption.";
    field(ui, "Strength", help, |ui| {
        optional(&mut source.strength, usual_strength, |strength| {
            ui.add(number(strength, 0..=Spell::MAX_MALUS))
        })
    });
    field(ui, "Malus cap", "The most morale that it can take.", |ui| {
        optional(&mut source.malus_cap, usual.malus_cap(), |cap| {
            ui.add(number(cap, 0..=Spell::MAX_MALUS))
        })
    });
}

fn penetration(ui: &mut Ui, source: &mut SourceSpec, usual: Option<u8>) {
    if source.effect.is_some() {
        let mut is_negated = source.penetration.is_some();
        let help = "In an opposed roll against its penetration.";
        if tick(ui, &mut is_negated, "Magic resistance negates", help).changed() {
            source.penetration = is_negated.then_some(Source::USUAL_PENETRATION);
        }
    }
    if let Some(mut penetration) = source.penetration.or(usual) {
        let help = "Its side of the roll against magic resistance. Assumed: 11, and the caster wins a tie.";
        let input = field(ui, "Penetration", help, |ui| {
            ui.add(number(&mut penetration, 0..=40))
        });
        if input.changed() {
            source.penetration = Some(penetration);
        }
    }
}

fn own_ticks(ui: &mut Ui, source: &mut SourceSpec) {
    tick(
        ui,
        &mut source.resistible,
        "High morale resists it",
        "As with Wailing Winds in Dominions 6.",
    );
    if source.effect != Some(Effect::Damage) {
        tick(
            ui,
            &mut source.wounds,
            "It wounds too",
            "Which can rouse a berserker.",
        );
    }
    tick(
        ui,
        &mut source.both_sides,
        "It strikes both sides",
        "\"Cost to caster\" then shows what it does to your own army.",
    );
    for spared in TRAITS.iter().filter(|known| SPARED.contains(&known.item)) {
        let label = format!("Spares: {}", spared.name);
        member(
            ui,
            &mut source.spares,
            spared.item,
            &label,
            "Such units are passed over.",
        );
    }
}
