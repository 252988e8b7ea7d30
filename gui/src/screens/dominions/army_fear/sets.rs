//! The sets of fear sources to compare.

use super::{army, name_choice};
use crate::screens::shared::Shared;
use crate::widgets::{
    cards, field, line, member, named, number, optional, percentage, section_with, segments, tick,
    unfolding, word_list,
};
use eframe::egui::Ui;
use wargauge_kernel::morale::Spell;
use wargauge_kernel::morale::full::{Known, Rules, Source, Trait};
use wargauge_workbench::dominions::armies::{
    DominionsScenario, Effect, SOURCES, SourceSet, SourceSpec, TRAITS,
};

pub(crate) fn form(ui: &mut Ui, scenario: &mut DominionsScenario, shared: &mut Shared) {
    let (game, rules, targets) = (
        scenario.rules,
        scenario.kernel_rules(),
        scenario.army.names(),
    );
    section_with(ui, "Sets to compare", |ui| {
        let sets = &mut scenario.sets;
        sets.extend(source_menu(ui, "Add a set", rules).map(|source| SourceSet {
            sources: vec![source],
            ..SourceSet::default()
        }));
    });
    cards(ui, "sets", &mut scenario.sets, |ui, set, handle| {
        let title = set.title();
        handle.header(ui, &title, |ui| {
            drop(named(
                ui.add(line(&mut set.name, &title)),
                "Name of the set",
            ))
        });
        cards(ui, "sources", &mut set.sources, |ui, source, handle| {
            let title = source.title().to_owned();
            handle.header(ui, &title, |ui| {
                drop(ui.add(eframe::egui::Label::new(&title).truncate()))
            });
            usual_fields(ui, source, rules, &targets);
            unfolding(ui, "Figures", |ui| figures(ui, source, rules, &targets));
        });
        ui.horizontal(|ui| {
            set.sources.extend(source_menu(ui, "Add a spell", rules));
            let bearer = army::pick(
                ui,
                "Add a unit's aura",
                game,
                |troop| troop.fear.max(troop.dread) > 0,
                shared,
            );
            set.sources.extend(bearer.map(SourceSpec::aura_of));
        });
    });
}

fn source_menu(ui: &mut Ui, title: &str, rules: Rules) -> Option<SourceSpec> {
    let menu = ui.menu_button(title, |ui| {
        let known = SOURCES
            .iter()
            .map(|&(known, name, help)| (SourceSpec::known(known), name, help));
        let own = (
            SourceSpec {
                effect: Some(Effect::Fear),
                ..SourceSpec::default()
            },
            "A spell of my own",
            "Any effect, strength and area.",
        );
        let offered = known
            .chain([own])
            .filter(|(source, ..)| source.base(rules).is_ok());
        offered
            .filter(|(_, name, help)| ui.button(*name).on_hover_text(*help).clicked())
            .last()
    });
    menu.inner.flatten().map(|(source, ..)| source)
}

fn target(ui: &mut Ui, source: &mut SourceSpec, everyone: &str, targets: &[String]) {
    field(
        ui,
        "Target",
        "Whom it falls on. \"Each squad\" has it cast once at every squad, and at no commander.",
        |ui| name_choice(ui, &mut source.target, everyone, targets),
    );
}

fn is_everywhere(source: &SourceSpec, rules: Rules) -> bool {
    source.base(rules).is_ok_and(|base| {
        base.squares()
            .is_none_or(|squares| squares == Source::BATTLEFIELD)
    })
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
    field(
        ui,
        "Rounds",
        "When it is cast or in force, such as 3, 0-5 or 10-. Rounds count from 0.",
        |ui| word_list(ui, &mut source.rounds, "Every round"),
    );
    if let Some(lowest) = source.spell.and_then(Known::lowest_level) {
        let (label, help, highest) = if source.is_aura() {
            (
                "Fear value",
                "As shown on the unit. More fear pulses more often and hits harder.",
                99,
            )
        } else {
            (
                "Caster's level",
                "The level in the spell's path, which widens its area.",
                20,
            )
        };
        field(ui, label, help, |ui| {
            optional(&mut source.level, lowest, |level| {
                ui.add(number(level, lowest..=highest))
            })
        });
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

fn figures(ui: &mut Ui, source: &mut SourceSpec, rules: Rules, targets: &[String]) {
    let Ok(base) = source.base(rules) else { return };
    let (spell, is_own) = (base.spell(), source.effect.is_some());
    let is_prayer = source.effect == Some(Effect::Prayer)
        || matches!(
            source.spell,
            Some(Known::SermonOfCourage | Known::Fanaticism)
        );
    if is_everywhere(source, rules) {
        target(ui, source, "Everyone", targets);
    }
    let mut is_enchantment = source.hit_rate.is_some();
    if is_own
        && !is_prayer
        && tick(
            ui,
            &mut is_enchantment,
            "Battlefield enchantment",
            "It strikes random squares all round, and is not cast on an area.",
        )
        .changed()
    {
        (source.hit_rate, source.squares, source.count) = (
            is_enchantment.then_some(wargauge_kernel::morale::Spell::USUAL_HIT_RATE),
            None,
            None,
        );
    }
    match base.squares() {
        None => drop(field(
            ui,
            "Hit rate",
            "The chance of striking a square in one pulse. A round has 23 or 24.",
            |ui| match &mut source.hit_rate {
                Some(rate) if is_own => ui.add(percentage(rate)),
                rate => optional(rate, spell.hit_rate(), |rate| ui.add(percentage(rate))),
            },
        )),
        Some(Source::BATTLEFIELD) => {}
        Some(usual) => {
            let (help, most) = if source.is_aura() {
                (
                    "How many of the nine squares that it reaches hold enemies. Assumed: three, as in a line against a line.",
                    9,
                )
            } else {
                (
                    "Assumed: the whole area lands on different squares of the target. Lower it for a cast that partly misses.",
                    1000,
                )
            };
            field(ui, "Squares hit", help, |ui| {
                optional(&mut source.squares, usual, |squares| {
                    ui.add(number(squares, 1..=most))
                })
            });
        }
    }
    if is_prayer {
        return;
    }
    field(
        ui,
        "Strength",
        "The morale that a hit takes. For Wailing Winds, 1 is an assumption.",
        |ui| {
            let usual = if is_own { 1 } else { spell.malus_step() };
            optional(&mut source.strength, usual, |strength| {
                ui.add(number(strength, 0..=Spell::MAX_MALUS))
            })
        },
    );
    field(ui, "Malus cap", "The most morale that it can take.", |ui| {
        optional(&mut source.malus_cap, spell.malus_cap(), |cap| {
            ui.add(number(cap, 0..=Spell::MAX_MALUS))
        })
    });
    let mut is_negated = source.penetration.is_some();
    if is_own
        && tick(
            ui,
            &mut is_negated,
            "Magic resistance negates",
            "In an opposed roll against its penetration.",
        )
        .changed()
    {
        source.penetration = is_negated.then_some(Source::USUAL_PENETRATION);
    }
    if let Some(mut penetration) = source.penetration.or(base.penetration()) {
        let help = "Its side of the roll against magic resistance. Assumed: 11, and the caster wins a tie.";
        if field(ui, "Penetration", help, |ui| {
            ui.add(number(&mut penetration, 0..=40))
        })
        .changed()
        {
            source.penetration = Some(penetration);
        }
    }
    if is_own {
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
        for &(spared, name, _) in TRAITS.iter().filter(|entry| {
            matches!(
                entry.0,
                Trait::Undead | Trait::Demon | Trait::Inanimate | Trait::Animal
            )
        }) {
            member(
                ui,
                &mut source.spares,
                spared,
                &format!("Spares: {name}"),
                "Such units are passed over.",
            );
        }
    }
}
