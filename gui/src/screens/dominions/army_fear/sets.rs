//! The sets of fear sources to compare.

use super::army;
use super::name_choice::name_choice;
use crate::screens::shared::Shared;
use crate::widgets::{
    cards, field, line, member, named, number, optional, percentage, section_with, segments, tick,
    unfolding, word_list,
};
use eframe::egui::{Label, Ui};
use wargauge_kernel::morale::Spell;
use wargauge_kernel::morale::full::{Rules, Source, Trait};
use wargauge_workbench::dominions::armies::{
    DominionsScenario, Effect, SOURCES, SourceSet, SourceSpec,
};
use wargauge_workbench::dominions::{TRAITS, Troop};

/// The traits that a spell of the player's own is offered to spare.
const SPARED: [Trait; 4] = [Trait::Undead, Trait::Demon, Trait::Inanimate, Trait::Animal];

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let game = scenario.rules;
    let rules = scenario.kernel_rules();
    let targets = scenario.army.names();
    section_with(ui, "Sets to compare", |ui| {
        if let Some(source) = source_menu(ui, "Add a set", rules) {
            scenario.sets.push(SourceSet::of(vec![source]));
        }
    });
    cards(ui, "sets", &mut scenario.sets, |ui, set, handle| {
        let title = set.title();
        handle.header(ui, &title, |ui| {
            named(ui.add(line(&mut set.name, &title)), "Name of the set");
        });
        sources(ui, &mut set.sources, rules, &targets);
        ui.horizontal(|ui| {
            set.sources.extend(source_menu(ui, "Add a spell", rules));
            let bearer = army::pick(ui, "Add a unit's aura", game, has_aura, shared);
            set.sources.extend(bearer.map(SourceSpec::aura_of));
        });
    });
}

fn has_aura(troop: &Troop) -> bool {
    troop.fear > 0 || troop.dread > 0
}

fn sources(ui: &mut Ui, sources: &mut Vec<SourceSpec>, rules: Rules, targets: &[String]) {
    cards(ui, "sources", sources, |ui, source, handle| {
        let title = source.title().to_owned();
        handle.header(ui, &title, |ui| {
            ui.add(Label::new(&title).truncate());
        });
        usual_fields(ui, source, rules, targets);
        unfolding(ui, "Stats", |ui| stats(ui, source, rules, targets));
    });
}

fn source_menu(ui: &mut Ui, title: &str, rules: Rules) -> Option<SourceSpec> {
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
    if let Some(effect) = &mut source.effect {
        field(ui, "Name", "What the legend and the log call it.", |ui| {
            ui.add(line(&mut source.name, "Own spell"))
        });
        let effects = [
            (Effect::Fear, "Fear"),
            (Effect::Frighten, "Frighten"),
            (Effect::Prayer, "Prayer"),
        ];
        if segments(ui, effect, &effects).changed() && *effect == Effect::Prayer {
            source.hit_rate = None;
        }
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
            let help = "The level in the spell's path, which widens its area.";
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
    strength(ui, source, base.spell());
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
        "Assumed: the whole area lands on different squares of the target. Lower it for a cast that partly misses."
    };
    field(ui, "Squares hit", help, |ui| {
        optional(&mut source.squares, usual, |squares| {
            ui.add(number(squares, 1..=most))
        })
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
    tick(
        ui,
        &mut source.wounds,
        "It wounds too",
        "Which can rouse a berserker.",
    );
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
