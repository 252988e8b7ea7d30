//! The Ledger screen: what units are worth, with their army rules credited.

use super::controls::{self, pressed};
use super::picker;
use crate::command::{Command, Purpose};
use crate::results::RowButton;
use crate::screens::shared::Shared;
use crate::widgets::{
    cards, choice, field, hint, named, number, section, section_with, segments, slider, tick,
    unfolding,
};
use eframe::egui::{Label, Response, Ui, Widget};
use std::collections::BTreeSet;
use std::path::PathBuf;
use wargauge_kernel::army_rules::{Dial, MissionPart};
use wargauge_workbench::base::names;
use wargauge_workbench::scenario::View;
use wargauge_workbench::wh40k::ledger::{
    DialSettings, LedgerScenario, LedgerView, Mix, Relevance, SHARES, Weighted, dial_words,
    mission_words,
};
use wargauge_workbench::wh40k::units::{Catalogue, starter_armies};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Starter,
    Catalogues,
    List,
}

pub(crate) fn form(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &mut Shared) {
    section(ui, "Army");
    army(ui, scenario, shared);
    let relevance = Relevance::of(scenario);
    dials(ui, scenario, &relevance);
    unfolding(ui, "Shares", |ui| shares(ui, scenario, &relevance));
    unfolding(ui, "Weights of the mission", |ui| mission(ui, scenario));
    unfolding(ui, "Weights of the lines", |ui| weights(ui, scenario));
    unfolding(ui, "Target mix", |ui| {
        mix(ui, scenario, Mix::Targets, shared)
    });
    unfolding(ui, "Attacker mix", |ui| {
        mix(ui, scenario, Mix::Attackers, shared)
    });
    unfolding(ui, "The battlefield", |ui| battlefield(ui, scenario));
    section(ui, "Your own files");
    let help = "A CSV of outside opinion, with the columns army and unit, and one of grades for each reviewer.";
    file(
        ui,
        "panel",
        help,
        &mut scenario.panel,
        Purpose::Panel,
        shared,
    );
    let help = "A TOML file of your own army rules. The manual has its format.";
    file(
        ui,
        "rules",
        help,
        &mut scenario.rules,
        Purpose::Rules,
        shared,
    );
}

fn dials(ui: &mut Ui, scenario: &mut LedgerScenario, relevance: &Relevance) {
    section_with(ui, "Dials", |ui| {
        let help = "Datasheets alone, with Synapse and Shadow in the Warp.";
        if pressed(ui, "Baseline", help) {
            scenario.dials = DialSettings::default();
        }
        let help = "Whole units, with every rule at its odds.";
        if pressed(ui, "As played", help) {
            scenario.dials = DialSettings::AsPlayed;
        }
    });
    let (working, idle): (Vec<Dial>, Vec<Dial>) =
        (Dial::ALL.iter()).partition(|&&dial| relevance.has_dial(dial));
    for own in working {
        dial(ui, &mut scenario.dials, own);
        let rules = relevance.rules_on(own);
        if !rules.is_empty() {
            hint(ui, &format!("Brings in {}.", names::listed(&rules)));
        }
    }
    if !idle.is_empty() {
        unfolding(ui, "Dials that do nothing here", |ui| {
            for own in idle {
                dial(ui, &mut scenario.dials, own);
            }
        });
    }
}

fn dial(ui: &mut Ui, settings: &mut DialSettings, dial: Dial) {
    let words = dial_words(dial);
    let mut share = settings.all().get(dial);
    if fraction(ui, words.title, words.help, &mut share, 1.0).changed() {
        settings.set(dial, share);
    }
}

fn mission(ui: &mut Ui, scenario: &mut LedgerScenario) {
    hint(
        ui,
        "The usual weights were fitted to what tournament players take.",
    );
    for &part in MissionPart::ALL {
        let words = mission_words(part);
        let weight = scenario.mission.weight_mut(part);
        fraction(ui, words.title, words.help, weight, words.most);
    }
}

fn fraction(ui: &mut Ui, title: &str, help: &str, value: &mut f64, most: f64) -> Response {
    field(ui, title, help, |ui| {
        slider(ui, value, 0.0..=most)
            .fixed_decimals(if most > 5.0 { 1 } else { 2 })
            .ui(ui)
    })
}

fn army(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &mut Shared) {
    match source(ui, scenario, shared) {
        Source::Starter => {
            faction(ui, scenario, starter_armies());
            picker::offer_data(ui, shared);
        }
        Source::Catalogues => {
            faction(ui, scenario, shared.catalogues());
            detachment(ui, scenario, shared);
            ui.horizontal(|ui| {
                let help = "Also list allies, which get nothing from the army's rule.";
                tick(ui, &mut scenario.allies, "Allies", help);
                controls::legends(ui, &mut scenario.legends);
            });
        }
        Source::List => {
            let army = Catalogue::army_in(&scenario.army);
            hint(ui, &format!("Valued under the rules of {army}."));
        }
    }
}

/// The choice of where the units come from.
fn source(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &mut Shared) -> Source {
    let mut source = if scenario.list.is_some() {
        Source::List
    } else if !scenario.catalogues.is_empty() {
        Source::Catalogues
    } else {
        Source::Starter
    };
    let options = [
        (Source::Starter, "Starter units"),
        (Source::Catalogues, "Catalogues"),
        (Source::List, "My list"),
    ];
    if segments(ui, &mut source, &options).changed() {
        take_units_from(source, scenario, shared);
    }
    let is_outdated = source == Source::List && scenario.list.as_ref() != Some(shared.own_list());
    if is_outdated
        && ui
            .button("Take the list from the Armies screen again")
            .clicked()
    {
        take_units_from(source, scenario, shared);
    }
    source
}

fn take_units_from(source: Source, scenario: &mut LedgerScenario, shared: &mut Shared) {
    scenario.unit.clear();
    scenario.detachment.clear();
    scenario.list = None;
    scenario.catalogues.clear();
    match source {
        Source::Starter => {}
        Source::Catalogues if shared.library_paths.is_empty() => {
            shared.commands.push(Command::Choose(Purpose::Catalogues));
        }
        Source::Catalogues => scenario.catalogues.clone_from(&shared.library_paths),
        Source::List => scenario.take_list(shared.own_list().clone()),
    }
}

fn faction(ui: &mut Ui, scenario: &mut LedgerScenario, catalogues: &[Catalogue]) {
    let armies: BTreeSet<&str> = catalogues
        .iter()
        .filter(|catalogue| !catalogue.is_library)
        .map(Catalogue::army)
        .collect();
    let options: Vec<(&str, &str)> = armies.iter().map(|&army| (army, army)).collect();
    let listed = armies
        .iter()
        .find(|army| Catalogue::names_agree(army, &scenario.army));
    let mut chosen = listed.copied().unwrap_or_default();
    if field(ui, "Faction", "Whose datasheets to rank.", |ui| {
        choice(ui, &mut chosen, &options)
    })
    .changed()
    {
        scenario.army = chosen.to_owned();
        scenario.unit.clear();
        scenario.detachment.clear();
    }
}

fn detachment(ui: &mut Ui, scenario: &mut LedgerScenario, shared: &Shared) {
    let offered = shared.library.as_ref().and_then(|library| {
        let index = library.find_army(&scenario.army, None)?;
        Some(&library.catalogues()[index].detachments)
    });
    let mut options = vec![(String::new(), "None")];
    for own in offered.into_iter().flatten() {
        options.push((own.name.clone(), &own.name));
    }
    let help = "Its rules are added to every unit. The Detachment view shows whom they lift.";
    field(ui, "Detachment", help, |ui| {
        choice(ui, &mut scenario.detachment, &options)
    });
}

fn shares(ui: &mut Ui, scenario: &mut LedgerScenario, relevance: &Relevance) {
    for share in SHARES.iter().filter(|share| relevance.has_share(share)) {
        let mut value = scenario.share(share.key).unwrap_or(share.usual);
        if fraction(ui, share.title, share.help, &mut value, share.most).changed() {
            scenario
                .shares
                .retain(|key, _| !names::same(key, share.key));
            scenario.shares.insert(share.key.to_owned(), value);
        }
    }
    let help = "Multiply each carrier's value, in place of measuring what Synapse gives.";
    tick(
        ui,
        &mut scenario.flat_synapse,
        "Synapse as a flat ×2.18",
        help,
    );
}

fn weights(ui: &mut Ui, scenario: &mut LedgerScenario) {
    let weights = &mut scenario.weights;
    let mut weight = |title, help, value: &mut f64| fraction(ui, title, help, value, 3.0);
    let help = "Enemy points destroyed, against the target mix.";
    weight("Kill", help, &mut weights.kill);
    let help = "The enemy's effort to destroy it, with the attacker mix.";
    weight("Soak", help, &mut weights.soak);
    let help = "Holding objectives: control, speed and nerve.";
    weight("Score", help, &mut weights.score);
    let help = "Value that comes back after it died.";
    weight("Spawn line", help, &mut weights.spawn);
    let help = "Value that it gives to other units.";
    weight("Support", help, &mut weights.support);
}

fn battlefield(ui: &mut Ui, scenario: &mut LedgerScenario) {
    let field = &mut scenario.battlefield;
    let help = "Inches to the first target at the start.";
    fraction(ui, "Starting gap", help, &mut field.gap, 48.0);
    let help = "Inches by which the enemy closes in each round.";
    fraction(ui, "Enemy advance", help, &mut field.enemy_advance, 12.0);
    let help = "The share of a unit lost in each round.";
    fraction(ui, "Attrition", help, &mut field.attrition, 1.0);
    let help = "How often a gun in range can see a target.";
    fraction(ui, "Line of sight", help, &mut field.sight, 1.0);
    let help = "The share of shots fired standing still or within half range.";
    fraction(ui, "Good position", help, &mut field.good_position, 1.0);
    let help = "How often a unit that has reached the enemy line fights.";
    fraction(ui, "Contact", help, &mut field.contact, 1.0);
    let help = "The points that holding objectives all battle is worth to one unit.";
    fraction(ui, "Objectives", help, &mut field.objective, 200.0);
    let help = "The share of rounds in which a unit tests for battle-shock.";
    fraction(ui, "Shock tests", help, &mut field.shock_tests, 1.0);
}

fn mix(ui: &mut Ui, scenario: &mut LedgerScenario, mix: Mix, shared: &mut Shared) {
    let before = scenario.mix(mix);
    let mut units = before.clone();
    cards(ui, "mix", &mut units, |ui, entry, handle| {
        let name = entry.unit.title("Unnamed").to_owned();
        handle.header(ui, &name, |ui| {
            let weight = number(&mut entry.weight, 0.0..=1000.0)
                .speed(0.02)
                .max_decimals(2)
                .prefix("× ");
            named(ui.add(weight), &format!("Weight of {name}"));
            ui.add(Label::new(&name).truncate());
        });
    });
    let title = match mix {
        Mix::Targets => "Add a target",
        Mix::Attackers => "Add an attacker",
    };
    if let Some(unit) = picker::pick(ui, title, mix.typical_units(), shared) {
        units.push(Weighted { weight: 1.0, unit });
    }
    if units != before {
        scenario.set_mix(mix, units);
    }
}

fn file(
    ui: &mut Ui,
    what: &str,
    help: &str,
    path: &mut Option<PathBuf>,
    purpose: Purpose,
    shared: &mut Shared,
) {
    ui.horizontal(|ui| {
        if pressed(ui, purpose.title(), help) {
            shared.commands.push(Command::Choose(purpose));
        }
        let Some(chosen) = path else { return };
        let name = chosen.file_name().unwrap_or_default().display().to_string();
        if named(ui.button("×"), &format!("Remove the {what}")).clicked() {
            *path = None;
        }
        ui.add(Label::new(name).truncate());
    });
}

/// The button that opens a unit's reasons.
fn why(ui: &mut Ui, scenario: &mut LedgerScenario, label: String, shared: &mut Shared) {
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
