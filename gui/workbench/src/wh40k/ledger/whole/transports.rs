//! What a transport gains its cargo.

use super::Prepared;
use crate::base::{Outcome, names};
use crate::wh40k::ledger::lines::appraisal::{Appraiser, Memo};
use crate::wh40k::ledger::values::Companion;
use crate::wh40k::units::{Capacity, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::Boons;

/// Rides are measured for so many of the deadliest units that fit.
const MOST_CARGOES: usize = 8;
/// What a transport holds if none of its rules says.
const USUAL_MODELS: u32 = 12;

/// A transport's best cargo.
pub(crate) struct Ride {
    pub(crate) cargo: Companion,
    /// The Kill that the cargo gains.
    pub(crate) kill: f64,
}

pub(crate) fn best_ride<'p>(
    appraiser: &Appraiser<'_>,
    transport: &Prepared,
    others: impl Iterator<Item = (usize, &'p Prepared)>,
) -> Outcome<Option<Ride>> {
    let Some(capacity) = capacity_of(transport.card()) else {
        return Ok(None);
    };
    let fitting = others
        .filter(|(_, cargo)| holds(&capacity, cargo.card()) && !cargo.card().is("Character"))
        .sorted_by(|(_, one), (_, other)| other.lines.kill().total_cmp(&one.lines.kill()));
    let mut best: Option<Ride> = None;
    for (index, cargo) in fitting.take(MOST_CARGOES) {
        let kill = gain(appraiser, transport, cargo)?;
        if kill > best.as_ref().map_or(0.0, |best| best.kill) {
            let cargo = cargo.as_companion(index);
            best = Some(Ride { cargo, kill });
        }
    }
    Ok(best)
}

/// The cargo reaches the enemy sooner, and loses nobody in the round in which it rides.
fn gain(appraiser: &Appraiser<'_>, transport: &Prepared, cargo: &Prepared) -> Outcome<f64> {
    let battlefield = &appraiser.basis.battlefield;
    let vehicle = transport.version.lasting().whole_bearing();
    let form = cargo.version.lasting();
    let mut bearing = form.whole_bearing();
    bearing.deep_strike = vehicle.deep_strike;
    let nearer = battlefield.after_a_ride(&bearing, &vehicle);
    let carried = appraiser.kill(&form, Boons::NONE, &nearer, &bearing, &mut Memo::default())?;
    Ok(carried.kill() * (1.0 + battlefield.sheltered(1)) - cargo.lines.kill())
}

fn capacity_of(transport: &UnitCard) -> Option<Capacity> {
    let mut rules = transport.rules.iter();
    let stated = rules.find_map(|rule| rule.utility.capacity.clone());
    stated.or_else(|| {
        transport.is("Transport").then(|| Capacity {
            models: USUAL_MODELS,
            riders: vec!["Infantry".to_owned()],
            barred: vec!["Jump Pack".to_owned(), "Terminator".to_owned()],
            bulky: Vec::new(),
        })
    })
}

/// Whether the whole of a unit can ride.
fn holds(capacity: &Capacity, unit: &UnitCard) -> bool {
    let its_sizes = (capacity.bulky.iter()).filter(|bulky| is_among(&bulky.who, unit));
    let room_of_one = its_sizes.map(|bulky| bulky.room).max().unwrap_or(1);
    unit.is("Infantry")
        && capacity.riders.iter().any(|rider| unit.qualifies(rider))
        && !is_among(&capacity.barred, unit)
        && unit.size().saturating_mul(room_of_one) <= capacity.models
}

/// Whether some rows of keywords have one that tells a unit from the rest of its army.
fn is_among(rows: &[String], unit: &UnitCard) -> bool {
    let listed: Vec<Vec<String>> = rows.iter().map(|row| names::stems(row)).collect();
    let is_listed = |keyword: Vec<String>| {
        let has_it = |row: &Vec<String>| row.windows(keyword.len()).any(|run| run == keyword);
        !keyword.is_empty() && listed.iter().any(has_it)
    };
    let telling = (unit.keywords.iter()).filter(|keyword| !names::same(keyword, "Infantry"));
    telling.map(|keyword| names::stems(keyword)).any(is_listed)
}
