//! How far the rule sets disagree, and which rules make the difference.

use crate::base::{Outcome, names};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::solving::odds::{BattleOdds, Part, Share};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::switches::SWITCHES;
use crate::dominions::model::Model;
use crate::question::Work;
use crate::report::{self, Cell, Report, Scale, Table, format};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::morale::full::{Rules, Switch};

/// What stands in the place of the range until it is known, so that the plot below keeps still.
pub(crate) const RANGE_PENDING: &str = "Checking how far this depends on rules that are in doubt…";
/// The precision of the range, in points.
const RANGE_PRECISION: f64 = 1.0;
/// Switch sets that differ by less than this share agree.
const AGREEMENT: f64 = 0.02;
const METHOD: &str = "Each rule is switched by itself, so the changes do not add up. Those that make no clear difference are left out.";

#[derive(Serialize)]
struct RulesResult<'a> {
    lost: f64,
    lost_error: f64,
    models: Vec<ModelResult>,
    switches: &'a [Flip],
}

#[derive(Serialize)]
struct ModelResult {
    model: Model,
    lost: f64,
    lost_error: f64,
}

/// What comes of switching one rule the other way.
#[derive(Serialize)]
struct Flip {
    switch: Switch,
    is_on: bool,
    lost: f64,
    lost_error: f64,
    change: f64,
    #[serde(skip)]
    name: &'static str,
}

/// A set's battle under other rules, which counts its losses like the battle `as_it_is`.
fn under(
    setup: &Setup<'_>,
    set: usize,
    as_it_is: &CheckedBattle,
    rules: Rules,
) -> Outcome<CheckedBattle> {
    let mut battle = setup.battle(&setup.scenario.sets[set], rules)?;
    battle.counts_dead = as_it_is.counts_dead;
    Ok(battle)
}

/// A sentence on how far the rule sets disagree on a set's losses, which does not name them. `known` is what they are in its own battle.
pub(crate) fn range(
    setup: &Setup<'_>,
    set: usize,
    battle: &CheckedBattle,
    known: Share,
    mut solver: Solver<'_>,
) -> Outcome<String> {
    let part = setup.scenario.focused()?.map_or(Part::Army, Part::Group);
    let own = Model::of(battle.rules);
    let others = Model::ALL.into_iter().filter(|&model| Some(model) != own);
    let battles: Vec<CheckedBattle> = others
        .map(|model| under(setup, set, battle, model.rules(battle.rules.game())))
        .try_collect()?;
    solver.budget = solver.budget.no_finer_than(RANGE_PRECISION);
    let round = solver.round;
    let read = |all: &[BattleOdds<'_>]| all.iter().map(|odds| odds.lost(part, round)).collect_vec();
    let mut shares = solver
        .divided_by(2)
        .measure(&battles, Watch::Losses(part), read)?
        .value;
    if let Some(index) = Model::ALL.iter().position(|&model| Some(model) == own) {
        shares.insert(index, known);
    }
    let label = &battle.label;
    Ok(match disagreement(&shares) {
        Some([low, high]) => format!(
            "Sources differ on how morale works, so losses to {label} by round {round} could be from {} to {}. Assumptions says why.",
            rounded(low),
            rounded(high)
        ),
        None => {
            format!("Sources differ on how morale works, but agree on {label} by round {round}.")
        }
    })
}

/// The lowest and the highest share, if they are clearly apart.
fn disagreement(shares: &[Share]) -> Option<[Share; 2]> {
    let by_value = |one: &Share, other: &Share| one.value.total_cmp(&other.value);
    let (low, high) = shares.iter().copied().minmax_by(by_value).into_option()?;
    (high.value - low.value >= AGREEMENT && high.is_clearly_above(low)).then_some([low, high])
}

/// The shares are those of [`Model::ALL`].
fn range_in_words(label: &str, shares: &[Share], round: usize) -> String {
    if disagreement(shares).is_none() {
        return format!(
            "The study, the manual and the full rules agree on {label} by round {round}."
        );
    }
    let each = Model::ALL
        .iter()
        .zip(shares)
        .map(|(model, &share)| format!("{} by {}", rounded(share), model.phrase()));
    format!(
        "The rules disagree on {label} by round {round}: {}.",
        names::listed(&each.collect_vec())
    )
}

fn rounded(share: Share) -> String {
    match share.value {
        0.0 => "none".to_owned(),
        ..0.005 => "under 1%".to_owned(),
        0.995.. => "over 99%".to_owned(),
        value => Scale::Share.tick((100.0 * value).round() / 100.0),
    }
}

pub(crate) fn report(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let set = scenario.chosen_set()?;
    let part = scenario.focused()?.map_or(Part::Army, Part::Group);
    let round = scenario.round as usize;
    let as_it_is = setup.battles()?.swap_remove(set);
    let rules = as_it_is.rules;
    let models = Model::ALL.map(|model| model.rules(rules.game()));
    let flipped = SWITCHES
        .iter()
        .map(|switch| rules.with(switch.item, !rules.has(switch.item)));
    let all_rules = [rules].into_iter().chain(models).chain(flipped);
    let battles: Vec<CheckedBattle> = all_rules
        .map(|rules| under(setup, set, &as_it_is, rules))
        .try_collect()?;

    let solver = Solver::new(scenario, work)?;
    solver.report(&battles, Watch::Losses(part), |all| {
        present(all, part, round)
    })
}

/// The battles are: as it is, under each of [`Model::ALL`], and with each of [`SWITCHES`] the other way.
fn present(all: &[BattleOdds<'_>], part: Part, round: usize) -> Report {
    let as_it_is = all[0].battle;
    let shares = all.iter().map(|odds| odds.lost(part, round)).collect_vec();
    let own = shares[0];
    let (by_model, by_switch) = shares[1..].split_at(Model::ALL.len());
    let flips = flips(as_it_is.rules, own, by_switch);
    let models = Model::ALL.iter().zip(by_model);

    let rows = models
        .clone()
        .map(|(model, share)| vec![Cell::text(model.title()), share.cell()]);
    let mut tables = vec![Table::new(
        "",
        ["Rules", &format!("By round {round}")],
        rows,
    )];
    if !flips.is_empty() {
        tables.insert(0, table(&flips, as_it_is.rules));
    }
    let results = models.map(|(&model, share)| ModelResult {
        model,
        lost: share.value,
        lost_error: share.error,
    });
    Report {
        verdict: verdict(&all[0], own, flips.first(), round),
        notes: vec![range_in_words(&as_it_is.label, by_model, round)],
        tables,
        method: METHOD.to_owned(),
        json: report::to_json(&RulesResult {
            lost: own.value,
            lost_error: own.error,
            models: results.collect(),
            switches: &flips,
        }),
        ..Report::default()
    }
}

/// The switches that make a clear difference, the largest first.
fn flips(rules: Rules, own: Share, by_switch: &[Share]) -> Vec<Flip> {
    let matters = |share: &Share| {
        let is_clear = share.is_clearly_above(own) || own.is_clearly_above(*share);
        is_clear && (share.value - own.value).abs() >= 0.0005
    };
    let clear = SWITCHES
        .iter()
        .zip(by_switch)
        .filter(|(_, share)| matters(share));
    let flips = clear.map(|(switch, share)| Flip {
        switch: switch.item,
        is_on: rules.has(switch.item),
        lost: share.value,
        lost_error: share.error,
        change: share.value - own.value,
        name: switch.name,
    });
    flips
        .sorted_by(|one, other| other.change.abs().total_cmp(&one.change.abs()))
        .collect()
}

fn verdict(odds: &BattleOdds<'_>, own: Share, largest: Option<&Flip>, round: usize) -> String {
    let fate = format!(
        "{} {} {} by round {round}",
        odds.battle.label,
        odds.measure().verb(),
        own.shown()
    );
    match largest {
        Some(flip) => format!(
            "{fate}. \"{}\" matters most: switched {}, it is {}.",
            flip.name,
            if flip.is_on { "off" } else { "on" },
            format::percent(flip.lost)
        ),
        None => format!("{fate}, and no single rule makes a clear difference."),
    }
}

fn table(flips: &[Flip], rules: Rules) -> Table {
    let rows = flips.iter().map(|flip| {
        let models = Model::ALL
            .iter()
            .filter(|model| model.rules(rules.game()).has(flip.switch));
        let models = models.map(|model| model.title()).join(", ");
        vec![
            Cell::text(flip.name),
            Cell::text(if flip.is_on { "On" } else { "Off" }),
            Cell::Estimate(flip.lost, flip.lost_error),
            Cell::Change(100.0 * flip.change, 1),
            Cell::Text(if models.is_empty() {
                "None".to_owned()
            } else {
                models
            }),
        ]
    });
    Table::new("", ["Rule", "Now", "If switched", "Points", "On in"], rows)
}
