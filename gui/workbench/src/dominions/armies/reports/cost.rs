//! What a spell that strikes both sides costs its caster.

use super::routed;
use crate::base::Outcome;
use crate::dominions::armies::battles::checked::{CheckedBattle, CheckedSource};
use crate::dominions::armies::battles::leadership;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::solving::odds::{BattleOdds, BattleResult, Part};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use serde::Serialize;

/// The indices of the four battles that are compared.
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

pub(crate) fn report(setup: &Setup<'_>, battles: &[CheckedBattle], work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let chosen = &battles[scenario.chosen_set()?];
    let has_a_cost = |&index: &usize| {
        let mut sources = battles[index].sources.iter();
        sources.any(|checked| checked.on_own_side.is_some())
    };
    let mut sets = [scenario.chosen_set()?]
        .into_iter()
        .chain(0..scenario.sets.len());
    let Some(set) = sets.find(has_a_cost) else {
        return Ok(without_a_cost());
    };
    let shown = battles[set].clone();
    let spared = shown.sparing_the_casters();
    let mut own_army = setup.own_army(&scenario.sets[set], shown.rules)?;
    own_army.counts_dead = shown.counts_dead;
    let mut struck = own_army.clone();
    struck.sources = shown
        .sources
        .iter()
        .filter_map(CheckedSource::own_side)
        .collect();
    struck.stand_on_a_field_if_needed();

    let spell = struck.source_names().join(" + ");
    let mut notes = notes(scenario, &chosen.label, &shown.label);
    if shown.casters.is_some() {
        notes.push(
            "The cost is that of a spell that lasts, even where its caster would not.".to_owned(),
        );
    }
    let label = format!("Enemy, under {}", shown.label);
    let battles = [
        shown.labelled(label),
        struck.labelled(format!("Caster's army, under {spell}")),
        spared.labelled(format!("Enemy, without {spell}")),
        own_army.labelled(format!("Caster's army, without {spell}")),
    ];
    let mut report =
        Solver::new(scenario, work)?.report(&battles, Watch::Curve(Part::Army), |all| Report {
            notes: notes.clone(),
            ..present(scenario, &spell, all)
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

fn without_a_cost() -> Report {
    Report {
        verdict: "Nothing that is cast here falls on the caster's army too, as Blood Rain would, so it costs him nothing.".to_owned(),
        numbers: Some(Table::new("", ["Cost"], [vec![Cell::Number(0.0, 0)]])),
        json: report::to_json(&CostResult { curves: Vec::new(), gain: 0.0, cost: 0.0 }),
        ..Report::default()
    }
}

fn notes(scenario: &DominionsScenario, chosen: &str, shown: &str) -> Vec<String> {
    let mut notes = Vec::new();
    if shown != chosen {
        notes.push(format!(
            "{chosen} does not strike the caster's side, so this is for {shown}."
        ));
    }
    if scenario.caster.is_none() {
        notes.push("The caster's army is taken to be the same as the enemy's.".to_owned());
    }
    notes
}

fn present(scenario: &DominionsScenario, spell: &str, all: &[BattleOdds<'_>]) -> Report {
    let round = scenario.round as usize;
    let routed_in = |battle: usize| all[battle].lost(Part::Army, round).value;
    let gain = routed_in(ENEMY_UNDER) - routed_in(ENEMY_WITHOUT);
    let cost = routed_in(CASTER_UNDER) - routed_in(CASTER_WITHOUT);
    let lines = all.iter().map(|odds| odds.series(Part::Army)).collect();
    let title = format!("Both sides under {spell}");
    let chart = routed::curves_chart(title, all[0].measure(), lines, round);
    Report {
        verdict: format!(
            "By round {round}, {spell} {} another {} of the enemy, and costs the caster {} of their own army.",
            all[0].measure().verb(),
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
