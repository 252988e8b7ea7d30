//! The Ledger screen: what units are worth, with their army rules credited.

use super::picker;
use crate::command::{Command, Purpose};
use crate::results::RowButton;
use crate::screens::shared::Shared;
use crate::widgets::{
    cards, choice, field, hint, named, number, section, section_with, segments, slider, tick,
    unfolding,
};
use eframe::egui::{Label, Response, Ui, Widget};
use std::path::PathBuf;
use wargauge_kernel::army_rules::{Dial, Dials};
use wargauge_workbench::base::names;
use wargauge_workbench::scenario::View;
use wargauge_workbench::wh40k::data::WHERE_TO_GET;
use wargauge_workbench::wh40k::ledger::{LedgerScenario, LedgerView, SHARES, Weighted, dial_about};
use wargauge_workbench::wh40k::units::{Catalogue, starter_armies, typical};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Starter,
    Catalogues,
    List,
}

pub(crate) fn form(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &mut Shared) {
    section(ui, "Army");
    army(ui, scenario, shared);
    section_with(ui, "Dials", |ui| {
        for (title, help, dials) in [
            (
                "Baseline",
                "Datasheets alone, with Synapse and Shadow in the Warp.",
                Dials::OFF,
            ),
            ("As played", "Every rule at its odds.", Dials::AS_PLAYED),
        ] {
            if ui.button(title).on_hover_text(help).clicked() {
                scenario.set_dials(dials);
            }
        }
    });
    for &dial in Dial::ALL {
        let ((title, help), mut share) = (
            dial_about(dial),
            scenario.dials.get(&dial).copied().unwrap_or(0.0),
        );
        if fraction(ui, title, help, &mut share, 1.0).changed() {
            scenario.dials.insert(dial, share);
        }
    }
    unfolding(ui, "Shares", |ui| shares(ui, scenario));
    unfolding(ui, "Weights of the lines", |ui| weights(ui, scenario));
    unfolding(ui, "Target mix", |ui| {
        mix(ui, &mut scenario.targets, false, shared)
    });
    unfolding(ui, "Attacker mix", |ui| {
        mix(ui, &mut scenario.attackers, true, shared)
    });
    unfolding(ui, "The battlefield", |ui| battlefield(ui, scenario));
    section(ui, "Your own files");
    file(
        ui,
        "Panel",
        "A CSV of outside opinion, with the columns army and unit, and one of grades for each reviewer.",
        &mut scenario.panel,
        Purpose::Panel,
        shared,
    );
    file(
        ui,
        "Rules",
        "A TOML file of your own army rules. The manual has its format.",
        &mut scenario.rules,
        Purpose::Rules,
        shared,
    );
}

fn fraction(ui: &mut Ui, title: &str, help: &str, value: &mut f64, most: f64) -> Response {
    field(ui, title, help, |ui| {
        slider(ui, value, 0.0..=most)
            .fixed_decimals(if most > 5.0 { 1 } else { 2 })
            .ui(ui)
    })
}

fn army(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &mut Shared) {
    let mut source = if scenario.list.is_some() {
        Source::List
    } else if scenario.catalogues.is_some() {
        Source::Catalogues
    } else {
        Source::Starter
    };
    let changed = segments(
        ui,
        &mut source,
        &[
            (Source::Starter, "Starter units"),
            (Source::Catalogues, "Catalogues"),
            (Source::List, "My list"),
        ],
    )
    .changed();
    let is_outdated = source == Source::List && scenario.list.as_ref() != Some(shared.own_list());
    if changed
        || is_outdated
            && ui
                .button("Take the list from the Armies screen again")
                .clicked()
    {
        (scenario.unit, scenario.list) = (String::new(), None);
        scenario.catalogues = shared
            .library_path
            .clone()
            .filter(|_| source == Source::Catalogues);
        if source == Source::List {
            scenario.take_list(shared.own_list().clone());
        }
        shared.commands.extend(
            (source == Source::Catalogues && shared.library_path.is_none())
                .then_some(Command::Choose(Purpose::Catalogues)),
        );
    }
    if source == Source::List {
        return hint(
            ui,
            &format!(
                "Valued under the rules of {}.",
                Catalogue::army_in(&scenario.army)
            ),
        );
    }
    let catalogues = if source == Source::Catalogues {
        shared.catalogues()
    } else {
        starter_armies()
    };
    let mut names: Vec<(String, &str)> = catalogues
        .iter()
        .filter(|catalogue| !catalogue.is_library)
        .map(|catalogue| (catalogue.army().to_owned(), catalogue.army()))
        .collect();
    names.sort();
    names.dedup();
    let mut chosen = names
        .iter()
        .map(|(name, _)| name)
        .find(|name| Catalogue::names_agree(name, &scenario.army))
        .cloned()
        .unwrap_or_default();
    if field(ui, "Faction", "Whose datasheets to rank.", |ui| {
        choice(ui, &mut chosen, &names)
    })
    .changed()
    {
        (scenario.army, scenario.unit) = (chosen, String::new());
    }
    match source {
        Source::Catalogues => drop(ui.horizontal(|ui| {
            tick(
                ui,
                &mut scenario.allies,
                "Allies",
                "Also list allies, which get nothing from the army's rule.",
            );
            tick(
                ui,
                &mut scenario.legends,
                "Legends",
                "Also list Legends and Crucible datasheets.",
            );
        })),
        _ if shared.library.is_none() => hint(ui, WHERE_TO_GET),
        _ => {}
    }
}

fn shares(ui: &mut Ui, scenario: &mut LedgerScenario) {
    for share in SHARES {
        let mut value = scenario.share(share.key).unwrap_or(share.usual);
        if fraction(ui, share.title, share.help, &mut value, share.most).changed() {
            scenario
                .shares
                .retain(|key, _| !names::same(key, share.key));
            scenario.shares.insert(share.key.to_owned(), value);
        }
    }
    tick(
        ui,
        &mut scenario.flat_synapse,
        "Synapse as a flat ×2.18",
        "Multiply each carrier's value, in place of measuring what Synapse gives.",
    );
}

fn weights(ui: &mut Ui, scenario: &mut LedgerScenario) {
    let weights = &mut scenario.weights;
    fraction(
        ui,
        "Kill",
        "Enemy points destroyed, against the target mix.",
        &mut weights.kill,
        3.0,
    );
    fraction(
        ui,
        "Soak",
        "The enemy's effort to destroy it, with the attacker mix.",
        &mut weights.soak,
        3.0,
    );
    fraction(
        ui,
        "Score",
        "Holding objectives: control, speed and nerve.",
        &mut weights.score,
        3.0,
    );
    fraction(
        ui,
        "Spawn line",
        "Value that comes back after it died.",
        &mut weights.spawn,
        3.0,
    );
    fraction(
        ui,
        "Support",
        "Value that it gives to other units.",
        &mut weights.support,
        3.0,
    );
}

fn battlefield(ui: &mut Ui, scenario: &mut LedgerScenario) {
    let field = &mut scenario.battlefield;
    fraction(
        ui,
        "Starting gap",
        "Inches to the first target at the start.",
        &mut field.gap,
        48.0,
    );
    fraction(
        ui,
        "Enemy advance",
        "Inches by which the enemy closes in each round.",
        &mut field.enemy_advance,
        12.0,
    );
    fraction(
        ui,
        "Attrition",
        "The share of a unit lost in each round.",
        &mut field.attrition,
        1.0,
    );
    fraction(
        ui,
        "Line of sight",
        "How often a gun in range can see a target.",
        &mut field.sight,
        1.0,
    );
    fraction(
        ui,
        "Good position",
        "The share of shots fired standing still or within half range.",
        &mut field.good_position,
        1.0,
    );
    fraction(
        ui,
        "Contact",
        "How often a unit that has reached the enemy line fights.",
        &mut field.contact,
        1.0,
    );
    fraction(
        ui,
        "Objectives",
        "The points that holding objectives all battle is worth to one unit.",
        &mut field.objective,
        200.0,
    );
    fraction(
        ui,
        "Shock tests",
        "The share of rounds in which a unit tests for battle-shock.",
        &mut field.shock_tests,
        1.0,
    );
}

fn mix(ui: &mut Ui, chosen: &mut Option<Vec<Weighted>>, attackers: bool, shared: &mut Shared) {
    let usual = LedgerScenario::typical_mix(attackers);
    let mut mix = chosen.clone().unwrap_or_else(|| usual.clone());
    cards(ui, "mix", &mut mix, |ui, entry, handle| {
        let name = entry.unit.title("Unnamed").to_owned();
        handle.header(ui, &name, |ui| {
            named(
                ui.add(
                    number(&mut entry.weight, 0.0..=1000.0)
                        .speed(0.02)
                        .max_decimals(2)
                        .prefix("× "),
                ),
                &format!("Weight of {name}"),
            );
            ui.add(Label::new(&name).truncate());
        });
    });
    let offered = if attackers {
        typical::attackers()
    } else {
        typical::targets()
    };
    mix.extend(
        picker::pick(
            ui,
            if attackers {
                "Add an attacker"
            } else {
                "Add a target"
            },
            offered,
            shared,
        )
        .map(|unit| Weighted { weight: 1.0, unit }),
    );
    if mix != *chosen.as_ref().unwrap_or(&usual) {
        *chosen = (mix != usual).then_some(mix);
    }
}

fn file(
    ui: &mut Ui,
    title: &str,
    help: &str,
    path: &mut Option<PathBuf>,
    purpose: Purpose,
    shared: &mut Shared,
) {
    ui.horizontal(|ui| {
        if ui.button(purpose.title()).on_hover_text(help).clicked() {
            shared.commands.push(Command::Choose(purpose));
        }
        if let Some(name) = path.as_ref().map(|path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        }) {
            path.take_if(|_| {
                named(
                    ui.button("×"),
                    &format!("Remove the {}", title.to_lowercase()),
                )
                .clicked()
            });
            ui.add(Label::new(name).truncate());
        }
    });
}

/// The button that opens a unit's reasons.
pub(crate) fn why(ui: &mut Ui, scenario: &mut LedgerScenario, label: String, shared: &mut Shared) {
    if named(ui.small_button("Why?"), &format!("Why {label}?")).clicked() {
        scenario.unit = label;
        shared
            .commands
            .push(Command::View(View::Ledger(LedgerView::Why)));
    }
}

pub(crate) fn row_button<'a>(
    scenario: &'a mut LedgerScenario,
    view: LedgerView,
    shared: &'a mut Shared,
) -> Option<RowButton<'a>> {
    if view != LedgerView::Ranking {
        return None;
    }
    Some(Box::new(|ui, row| {
        why(ui, scenario, row[0].shown(), shared)
    }))
}
