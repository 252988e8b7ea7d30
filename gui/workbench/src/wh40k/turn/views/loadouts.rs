//! Every legal loadout of one unit, against the targets.

use super::common::{bars, for_points_axis};
use crate::base::{Outcome, Problem};
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::data::{Library, Outfitter};
use crate::wh40k::turn::candidates::ADVICE;
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::scenario::is_called;
use crate::wh40k::units::{Budget, UnitCard};
use itertools::Itertools;
use serde::Serialize;

const MOST_BARS: usize = 10;
const ROUNDING: f64 = 1e-9;

#[derive(Serialize)]
struct LoadoutsResult<'a> {
    unit: &'a str,
    complete: bool,
    targets: Vec<&'a str>,
    loadouts: &'a [Rated],
}

#[derive(Serialize)]
struct Rated {
    wargear: Vec<String>,
    points: u32,
    /// The points destroyed of each target, for each point of its own.
    by_target: Vec<f64>,
    per_point: f64,
    dominated: bool,
}

impl Rated {
    /// Whether it is at least as good against every target.
    fn matches(&self, other: &Self) -> bool {
        let mut pairs = self.by_target.iter().zip(&other.by_target);
        pairs.all(|(own, other)| *own >= other - ROUNDING)
    }
}

pub(in crate::wh40k::turn) fn report(
    forces: &Forces<'_>,
    library: Option<&Library>,
    work: &Work,
) -> Outcome<Report> {
    forces.chosen_target()?;
    let wanted = &forces.scenario.unit;
    let unit = (forces.attackers.iter())
        .find(|own| wanted.is_empty() || is_called(wanted, &own.name))
        .ok_or_else(|| Problem::at("unit", "has been destroyed"))?;
    let mut whole = UnitCard {
        leaders: Vec::new(),
        ..unit.card.clone()
    };
    whole.set_wounds_gone(0);
    let army = library
        .and_then(|library| library.find_army(&whole.catalogue, Some(forces.scenario.edition)));
    let (cards, is_complete) = Outfitter::new(library, army, &whole).every(whole.size(), work)?;
    let mut rated = rate(forces, &whole, &cards, work)?;
    rated.sort_by(|one, other| other.per_point.total_cmp(&one.per_point));
    for index in 0..rated.len() {
        rated[index].dominated = rated[..index]
            .iter()
            .any(|better| better.matches(&rated[index]));
    }

    let shown = rated
        .iter()
        .filter(|loadout| !loadout.dominated)
        .collect_vec();
    let words = |loadout: &Rated| differences(loadout, &shown);
    let best = shown
        .iter()
        .take(MOST_BARS)
        .map(|loadout| (words(loadout), 100.0 * loadout.per_point));
    let cut_short = format!(
        "{} has more loadouts than the {} that were tried.",
        unit.name,
        rated.len()
    );
    let common = shown[0]
        .wargear
        .iter()
        .filter(|item| shown.iter().all(|loadout| loadout.wargear.contains(item)))
        .join(", ");
    Ok(Report {
        verdict: verdict(&unit.name, &words(shown[0]), rated.len(), shown.len()),
        notes: Vec::from_iter((shown.len() > 1 && !common.is_empty()).then(|| format!("All have: {common}."))),
        method: "Exact mean wounds of one unit, whole and with no leader, against each target. Each target counts the same. \
            A loadout is folded away if another does as well for its points against every target."
            .to_owned(),
        charts: vec![bars(format!("The best loadouts of {}", unit.name), for_points_axis(), best)],
        tables: vec![table(forces, shown.iter().map(|&loadout| (words(loadout), loadout)))],
        numbers: Some(table(forces, rated.iter().map(|loadout| (loadout.wargear.join(", "), loadout)))),
        warnings: Vec::from_iter((!is_complete).then_some(cut_short)),
        json: report::to_json(&LoadoutsResult {
            unit: &unit.name,
            complete: is_complete,
            targets: forces.targets.iter().map(|target| target.name.as_str()).collect(),
            loadouts: &rated,
        }),
        ..Report::default()
    })
}

fn rate(
    forces: &Forces<'_>,
    own: &UnitCard,
    cards: &[UnitCard],
    work: &Work,
) -> Outcome<Vec<Rated>> {
    let outfitted = Outfitted::new(own, forces.edition);
    let checked = outfitted.attacker()?;
    let mut budget = Budget::of_a_view();
    for target in 0..forces.targets.len() {
        let cost = forces
            .engagement(&checked, target, None)
            .cost_of_choosing()?;
        budget.reserve(cost.saturating_mul(cards.len() as u64) / 4, ADVICE)?;
    }
    work.map(cards, |card| {
        let mut card = UnitCard {
            used: own.used.clone(),
            active: own.active.clone(),
            inactive: own.inactive.clone(),
            supporters: own.supporters.clone(),
            ..card.clone()
        };
        // The player may have corrected a rule that the catalogue reads another way.
        for rule in &mut card.rules {
            if let Some(known) = own.rules.iter().find(|known| known.is_worded_as(rule)) {
                rule.read_as(known);
            }
        }
        let outfitted = Outfitted::new(&card, forces.edition);
        let attacker = outfitted.attacker()?;
        let mut by_target = Vec::new();
        for (index, target) in forces.targets.iter().enumerate() {
            by_target.push(
                target.worth_of(forces.wounds_taken(&attacker, index)?)
                    / f64::from(card.points.max(1)),
            );
        }
        Ok(Rated {
            wargear: card.carried(),
            points: card.points,
            per_point: by_target.iter().sum::<f64>() / by_target.len() as f64,
            by_target,
            dominated: false,
        })
    })
}

/// The wargear that tells a loadout from the others that are shown.
fn differences(loadout: &Rated, shown: &[&Rated]) -> String {
    let is_common =
        |item: &String| shown.len() > 1 && shown.iter().all(|other| other.wargear.contains(item));
    match loadout
        .wargear
        .iter()
        .filter(|item| !is_common(item))
        .join(", ")
    {
        words if words.is_empty() => "Nothing more".to_owned(),
        words => words,
    }
}

fn verdict(unit: &str, best: &str, all: usize, shown: usize) -> String {
    if all == 1 {
        return format!(
            "{unit} has only one loadout here. Its options come from its army's catalogue."
        );
    }
    format!(
        "Of {} of {unit}, the best for its points has: {best}. Folded away: {}.",
        format::plural(all, "loadout"),
        all - shown
    )
}

fn table<'r>(forces: &Forces<'_>, rows: impl Iterator<Item = (String, &'r Rated)>) -> Table {
    let rows = rows.map(|(words, loadout)| {
        let best = loadout
            .by_target
            .iter()
            .position_max_by(|one, other| one.total_cmp(other));
        vec![
            Cell::Text(words),
            Cell::Count(loadout.points.into()),
            Cell::Number(100.0 * loadout.per_point, 1),
            Cell::text(best.map_or("", |index| &forces.targets[index].name)),
        ]
    });
    Table::new(
        "",
        ["Loadout", "Points", "Destroyed for 100", "Best against"],
        rows,
    )
}
