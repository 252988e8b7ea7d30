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
        // For each terrain, the first army's chance by the side that attacks.
        let wins: Vec<[Estimate; 2]> = tallies
            .chunks(2)
            .map(|pair| [pair[0].wins(Side::First), pair[1].wins(Side::First)])
            .collect();
        let result = TerrainResult {
            method: "sampled",
            terrains: rules.terrains().iter().map(|it| it.name()).collect(),
            first_wins: wins.iter().map(|it| it.map(Estimate::value)).collect(),
            first_wins_error: wins.iter().map(|it| it.map(Estimate::error)).collect(),
        };
        let chart = chart(battle, &result.terrains, &wins);
        Ok(Report {
            verdict: verdict(battle.name(Side::First), &result),
            method: trials::method(tallies),
            numbers: Some(Table {
                title: chart.title.clone(),
                ..chart.numbers()
            }),
            charts: vec![chart],
            warnings: battle.warnings.clone(),
            json: report::to_json(&result),
            ..Report::default()
        })
    })
}

fn verdict(army: &str, result: &TerrainResult<'_>) -> String {
    let mut settings = Vec::new();
    for (terrain, &[attacking, defending]) in result.terrains.iter().zip(&result.first_wins) {
        for (role, wins) in [("attacking", attacking), ("defending", defending)] {
            // Sampling cannot prove a chance to be 0 or 1, so it is never shown as either.
            let chance = format::percent(wins.clamp(1e-9, 1.0 - 1e-9));
            settings.push((wins, format!("{role} ({terrain}, {chance})")));
        }
    }
    let extremes = settings.into_iter().minmax_by(|a, b| a.0.total_cmp(&b.0));
    let ((_, worst), (_, best)) = extremes.into_option().unwrap_or_default();
    format!("For {army} it is best to be {best}, and worst to be {worst}.")
}

fn chart(battle: &CheckedBattle<'_>, terrains: &[&str], wins: &[[Estimate; 2]]) -> Chart {
    let title = format!("Wins for {}", battle.name(Side::First));
    let heat = Heat {
        rows: terrains.iter().map(|&name| name.to_owned()).collect(),
        columns: Side::BOTH
            .map(|side| format!("Attack by {}", battle.name(side)))
            .into(),
        cells: wins.iter().map(|pair| pair.map(cell).into()).collect(),
        value: Axis::new(&title, Scale::Share),
    };
    Chart {
        title,
        x: Axis::new("Who attacks", Scale::Number),
        y: Axis::new("Terrain", Scale::Number),
        marks: Marks::Heat(heat),
    }
}
