//! What a spell that strikes both sides costs its caster.

use super::checked::CheckedBattle;
use super::odds::{BattleOdds, BattleResult, Part};
use super::scenario::DominionsScenario;
use super::solve::{Watch, solve};
use super::source::{SourceSet, SourceSpec};
use super::{leadership, routed};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Report, format};
use serde::Serialize;
use wargauge_kernel::morale::full::{Known, Rules};

/// The places of the four battles that are compared.
const ENEMY_UNDER: usize = 0;
const CASTER_UNDER: usize = 1;
const ENEMY_WITHOUT: usize = 2;
const CASTER_WITHOUT: usize = 3;

#[derive(Serialize)]
struct CostResult<'a> {
    curves: Vec<BattleResult<'a>>,
    gain: f64,
    cost: f64,
}

pub(super) fn report(scenario: &DominionsScenario, work: &Work) -> Outcome<Report> {
    let rules = scenario.kernel_rules();
    let chosen = &scenario.sets[scenario.chosen_set()?];
    let set = set_to_show(scenario, chosen);
    let (shared, one_sided) = split(&set, rules);
    let spell = shared.title();

    let enemy = CheckedBattle::new(scenario, &scenario.army, rules, "army")?;
    let own_army = scenario.caster.as_ref().unwrap_or(&scenario.army);
    let caster = CheckedBattle::new(scenario, own_army, rules, "caster")?;
    let battles = [
        enemy
            .under(&set)?
            .labelled(format!("Enemy, under {}", set.title())),
        caster
            .under(&shared)?
            .labelled(format!("Caster's army, under {spell}")),
        enemy
            .under(&one_sided)?
            .labelled(format!("Enemy, without {spell}")),
        caster.labelled(format!("Caster's army, without {spell}")),
    ];
    let mut report = solve(scenario, &battles, Watch::Curve(Part::Army), work, |all| {
        Report {
            notes: notes(scenario, chosen, &set),
            ..present(scenario, &spell, all)
        }
    })?;
    if scenario.caster.is_some() {
        for warning in leadership::warnings(&battles[CASTER_WITHOUT])? {
            report
                .warnings
                .push(format!("On the caster's side: {warning}"));
        }
    }
    Ok(report)
}

fn strikes_both_sides(spec: &SourceSpec, rules: Rules) -> bool {
    spec.source(rules)
        .is_ok_and(|source| source.strikes_both_sides())
}

/// The chosen set if it strikes both sides, or else the first that does, or else Blood Rain alone.
fn set_to_show(scenario: &DominionsScenario, chosen: &SourceSet) -> SourceSet {
    let rules = scenario.kernel_rules();
    let has_a_cost = |set: &SourceSet| {
        set.sources
            .iter()
            .any(|spec| strikes_both_sides(spec, rules))
    };
    if has_a_cost(chosen) {
        return chosen.clone();
    }
    match scenario.sets.iter().find(|set| has_a_cost(set)) {
        Some(set) => set.clone(),
        None => SourceSet::of(vec![SourceSpec::known(Known::BloodRain)]),
    }
}

/// The sources that strike both sides, and the rest.
fn split(set: &SourceSet, rules: Rules) -> (SourceSet, SourceSet) {
    let mut shared = SourceSet::default();
    let mut one_sided = SourceSet::default();
    for spec in set.sources.iter().cloned() {
        if strikes_both_sides(&spec, rules) {
            // A target is in the enemy's army, not in the caster's.
            shared.sources.push(SourceSpec {
                target: None,
                ..spec
            });
        } else {
            one_sided.sources.push(spec);
        }
    }
    (shared, one_sided)
}

fn notes(scenario: &DominionsScenario, chosen: &SourceSet, shown: &SourceSet) -> Vec<String> {
    let mut notes = Vec::new();
    if shown != chosen {
        notes.push(format!(
            "{} does not strike the caster's side, so this is for {}.",
            chosen.title(),
            shown.title()
        ));
    }
    if scenario.caster.is_none() {
        notes.push("The caster's army is taken to be the same as the enemy's.".to_owned());
    }
    notes
}

fn present(scenario: &DominionsScenario, spell: &str, all: &[BattleOdds<'_>]) -> Report {
    let round = scenario.round as usize;
    let routed_in = |battle: usize| all[battle].routed(Part::Army, round).value;
    let gain = routed_in(ENEMY_UNDER) - routed_in(ENEMY_WITHOUT);
    let cost = routed_in(CASTER_UNDER) - routed_in(CASTER_WITHOUT);
    let lines = all.iter().map(|odds| odds.series(Part::Army)).collect();
    let chart = routed::curves_chart(format!("Both sides under {spell}"), lines);
    Report {
        verdict: format!(
            "By round {round}, {spell} routs another {} of the enemy, and costs the caster {} of their own army.",
            format::percent(gain),
            format::percent(cost)
        ),
        tables: vec![routed::summary(scenario, all, Part::Army)],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: report::to_json(&CostResult {
            curves: all.iter().map(BattleOdds::result).collect(),
            gain,
            cost,
        }),
        ..Report::default()
    }
}
