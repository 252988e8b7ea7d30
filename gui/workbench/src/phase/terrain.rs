//! The first army's chance on each terrain, attacking and defending.

use super::checked::CheckedBattle;
use super::trials::{self, Trials, cell};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Axis, Chart, Heat, Marks, Report, Scale, Table, format};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::Estimate;
use wargauge_kernel::phase::Side;

#[derive(Serialize)]
struct TerrainResult<'a> {
    method: &'static str,
    terrains: Vec<&'a str>,
    first_wins: Vec<[f64; 2]>,
    first_wins_error: Vec<[f64; 2]>,
}

struct TerrainOdds<'a> {
    name: &'a str,
    /// The first army's chance, by the side that attacks.
    wins: [Estimate; 2],
}

pub(super) fn report(battle: &CheckedBattle<'_>, work: &Work) -> Outcome<Report> {
    let rules = battle.rules();
    let kernel = battle.kernel()?;
    let mut all = Vec::new();
    for terrain in 0..rules.terrains().len() {
        for attacker in Side::BOTH {
            let setting = kernel.with_terrain(terrain)?.with_attacker(attacker);
            all.push(Trials::new(battle, setting));
        }
    }
    battle.budget.sample(&all, work, |tallies| {
        let mut odds = Vec::new();
        for (terrain, pair) in rules.terrains().iter().zip(tallies.chunks(2)) {
            odds.push(TerrainOdds {
                name: terrain.name(),
                wins: [pair[0].wins(Side::First), pair[1].wins(Side::First)],
            });
        }
        let chart = chart(battle, &odds);
        Ok(Report {
            verdict: verdict(battle.name(Side::First), &odds),
            method: trials::method(tallies),
            numbers: Some(Table {
                title: chart.title.clone(),
                ..chart.numbers()
            }),
            charts: vec![chart],
            warnings: battle.warnings.clone(),
            json: report::to_json(&result(&odds)),
            ..Report::default()
        })
    })
}

/// One terrain and one role for the first army.
#[derive(Clone, Copy, Default)]
struct TerrainAndRole<'a> {
    terrain: &'a str,
    role: &'static str,
    wins: f64,
}

impl TerrainAndRole<'_> {
    fn words(self) -> String {
        // Sampling cannot prove a chance to be 0 or 1, so it is never shown as either.
        let chance = format::percent(self.wins.clamp(1e-9, 1.0 - 1e-9));
        format!("{} ({}, {chance})", self.role, self.terrain)
    }
}

fn verdict(army: &str, odds: &[TerrainOdds<'_>]) -> String {
    let mut settings = Vec::new();
    for terrain in odds {
        for (role, wins) in ["attacking", "defending"].into_iter().zip(terrain.wins) {
            settings.push(TerrainAndRole {
                terrain: terrain.name,
                role,
                wins: wins.value(),
            });
        }
    }
    let extremes = settings
        .into_iter()
        .minmax_by(|one, other| one.wins.total_cmp(&other.wins));
    let (worst, best) = extremes.into_option().unwrap_or_default();
    format!(
        "For {army} it is best to be {}, and worst to be {}.",
        best.words(),
        worst.words()
    )
}

fn chart(battle: &CheckedBattle<'_>, odds: &[TerrainOdds<'_>]) -> Chart {
    let title = format!("Wins for {}", battle.name(Side::First));
    let heat = Heat {
        rows: odds.iter().map(|terrain| terrain.name.to_owned()).collect(),
        columns: Side::BOTH
            .map(|side| format!("Attack by {}", battle.name(side)))
            .into(),
        cells: odds
            .iter()
            .map(|terrain| terrain.wins.map(cell).into())
            .collect(),
        value: Axis::new(&title, Scale::Share),
    };
    Chart {
        title,
        x: Axis::new("Who attacks", Scale::Number),
        y: Axis::new("Terrain", Scale::Number),
        marks: Marks::Heat(heat),
    }
}

fn result<'a>(odds: &[TerrainOdds<'a>]) -> TerrainResult<'a> {
    TerrainResult {
        method: "sampled",
        terrains: odds.iter().map(|terrain| terrain.name).collect(),
        first_wins: odds
            .iter()
            .map(|terrain| terrain.wins.map(Estimate::value))
            .collect(),
        first_wins_error: odds
            .iter()
            .map(|terrain| terrain.wins.map(Estimate::error))
            .collect(),
    }
}
