//! The datasheets that answer one target best for their points, and the units that they would replace.

use super::common::{bars, for_points_axis};
use crate::base::{Outcome, names};
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::data::{Library, Outfitter};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::units::{Phase, UnitCard, starter_armies};
use itertools::Itertools;
use serde::Serialize;

const MOST_SHOWN: usize = 10;

#[derive(Serialize)]
struct SwapsResult<'a> {
    target: &'a str,
    /// The share of its wounds that the list's best answer takes.
    best_share: f64,
    swaps: &'a [Swap<'a>],
}

#[derive(Serialize)]
struct Swap<'a> {
    name: String,
    loadout: String,
    points: u32,
    share: f64,
    per_point: f64,
    replaces: Option<&'a str>,
}

pub(in crate::wh40k::turn) fn report(
    forces: &Forces<'_>,
    library: Option<&Library>,
    work: &Work,
) -> Outcome<Report> {
    let chosen = forces.chosen_target()?;
    let indices = (0..forces.targets.len()).collect_vec();
    // For each target, the wounds that each attacker takes.
    let wounds: Vec<Vec<f64>> = work.map(&indices, |&target| {
        forces
            .checked_attackers
            .iter()
            .map(|attacker| forces.wounds_taken(attacker, target))
            .collect()
    })?;
    let best_share = |target: usize| {
        wounds[target].iter().copied().fold(0.0, f64::max) / forces.wounds_left(target)
    };
    let hardest = indices
        .iter()
        .copied()
        .min_by(|&one, &other| best_share(one).total_cmp(&best_share(other)));
    let index = chosen.or(hardest).unwrap_or(0);
    let target = &forces.targets[index];

    let mut swaps = work.map(&datasheets(forces, library), |&(army, card)| {
        answer(forces, &Outfitter::new(library, army, card), index)
    })?;
    swaps.retain(|swap| swap.per_point > 0.0);
    swaps.sort_by(|one, other| other.per_point.total_cmp(&one.per_point));
    swaps.truncate(MOST_SHOWN);
    let merits = merits(forces, work)?;
    for swap in &mut swaps {
        swap.replaces = least_missed(forces, &merits, swap);
    }
    let result = SwapsResult {
        target: &target.name,
        best_share: best_share(index),
        swaps: &swaps,
    };
    let values = swaps
        .iter()
        .map(|swap| (swap.name.clone(), 100.0 * swap.per_point));
    let chart = bars(
        format!("Answers to {}", target.title),
        for_points_axis(),
        values,
    );
    Ok(Report {
        verdict: result.verdict(),
        method: "Exact mean wounds of each datasheet at its smallest, in the best loadout found for this target. \
            It replaces the unit that costs as much or more, and whose guns and blades do least for its points against its own best target."
            .to_owned(),
        charts: Vec::from_iter((!swaps.is_empty()).then_some(chart)),
        tables: vec![table(&swaps)],
        json: report::to_json(&result),
        ..Report::default()
    })
}

/// Those of the attackers' factions, or all if they have none, each with the index of its catalogue in the library.
/// An Epic Hero that is among them cannot be taken again.
fn datasheets<'c>(
    forces: &Forces<'_>,
    library: Option<&'c Library>,
) -> Vec<(Option<usize>, &'c UnitCard)> {
    let own = forces
        .attackers
        .iter()
        .flat_map(|own| own.card.members())
        .collect_vec();
    let factions = own
        .iter()
        .flat_map(|card| &card.faction)
        .unique()
        .collect_vec();
    let is_ours = |card: &UnitCard| {
        let is_own = |faction: &String| factions.iter().any(|own| names::same(own, faction));
        factions.is_empty() || !card.faction.is_empty() && card.faction.iter().all(is_own)
    };
    let catalogues = library.map_or(starter_armies(), Library::catalogues);
    let by_edition = catalogues
        .iter()
        .enumerate()
        .sorted_by_key(|(_, own)| own.edition != forces.scenario.edition);
    let all = by_edition.flat_map(|(index, own)| {
        own.units
            .iter()
            .map(move |card| (library.map(|_| index), card))
    });
    let is_taken = |card: &UnitCard| {
        let is_it = |member: &&UnitCard| names::same(member.plain_name(), card.plain_name());
        card.is("Epic Hero") && own.iter().any(is_it)
    };
    let usable = all.filter(|(_, card)| {
        let can_be_valued = card.points > 0 && !card.models.is_empty();
        can_be_valued && !card.is_legends() && is_ours(card) && !is_taken(card)
    });
    usable
        .unique_by(|(_, card)| names::singular(&card.name))
        .collect()
}

fn answer<'a>(forces: &Forces<'_>, outfitter: &Outfitter<'_>, index: usize) -> Outcome<Swap<'a>> {
    let wounds = |card: &UnitCard| {
        forces.wounds_taken(&Outfitted::new(card, forces.edition).attacker()?, index)
    };
    let mut per_point = |card: &UnitCard| {
        Ok(forces.targets[index].worth_of(wounds(card)?) / f64::from(card.points.max(1)))
    };
    let (card, per_point) = outfitter.best(outfitter.sizes()[0], &mut per_point)?;
    Ok(Swap {
        share: wounds(&card)? / forces.wounds_left(index),
        loadout: card.loadout_in_words(),
        points: card.points,
        name: card.name,
        per_point,
        replaces: None,
    })
}

/// What each attacker destroys of its best target for each of its points, shooting and fighting.
fn merits(forces: &Forces<'_>, work: &Work) -> Outcome<Vec<f64>> {
    let attackers = forces
        .attackers
        .iter()
        .zip(&forces.checked_attackers)
        .collect_vec();
    work.map(&attackers, |(own, checked)| {
        let mut best: f64 = 0.0;
        for (index, target) in forces.targets.iter().enumerate() {
            let phases = [Some(Phase::Shooting), Some(Phase::Melee)];
            best = best.max(target.worth_of(forces.wounds_taken_in(&phases, checked, index)?));
        }
        Ok(best / f64::from(own.points.max(1)))
    })
}

fn least_missed<'a>(forces: &'a Forces<'_>, merits: &[f64], swap: &Swap<'_>) -> Option<&'a str> {
    let dear_enough = forces
        .attackers
        .iter()
        .positions(|own| own.points >= swap.points && !own.name.starts_with(&swap.name));
    let weakest = dear_enough.min_by(|&one, &other| merits[one].total_cmp(&merits[other]))?;
    Some(&forces.attackers[weakest].name)
}

impl SwapsResult<'_> {
    fn verdict(&self) -> String {
        let now = format!(
            "Your best answer takes {} of the wounds of {}.",
            format::percent(self.best_share),
            self.target
        );
        match self.swaps.first() {
            Some(best) => format!(
                "{now} Best for its points is {}, which takes {}.",
                best.name,
                format::percent(best.share)
            ),
            None => {
                format!("{now} No datasheet of your units' faction is at hand that can hurt it.")
            }
        }
    }
}

fn table(swaps: &[Swap<'_>]) -> Table {
    let rows = swaps.iter().map(|swap| {
        vec![
            Cell::text(&swap.name),
            Cell::Count(swap.points.into()),
            Cell::Share(swap.share),
            Cell::Number(100.0 * swap.per_point, 1),
            Cell::text(swap.replaces.unwrap_or("No one unit")),
            Cell::text(&swap.loadout),
        ]
    });
    Table::new(
        "",
        [
            "Datasheet",
            "Points",
            "Of its wounds",
            "Destroyed for 100",
            "In place of",
            "Loadout",
        ],
        rows,
    )
}
