//! What a transport gains its cargo.

use super::Prepared;
use crate::base::Outcome;
use crate::wh40k::ledger::appraisal::{Appraiser, Memo};
use crate::wh40k::wording::Capacity;
use itertools::Itertools;
use wargauge_kernel::army_rules::Boons;

/// Rides are measured for so many of the deadliest units that fit.
const MOST_CARGOES: usize = 8;

/// A transport's best cargo.
pub(in crate::wh40k::ledger) struct Ride {
    /// The cargo's place in the army.
    pub(in crate::wh40k::ledger) cargo: usize,
    pub(in crate::wh40k::ledger) models: u32,
    /// The Kill that the cargo gains.
    pub(in crate::wh40k::ledger) kill: f64,
}

pub(in crate::wh40k::ledger) fn best_ride<'p>(
    appraiser: &Appraiser<'_>,
    transport: &Prepared,
    others: impl Iterator<Item = (usize, &'p Prepared)>,
) -> Outcome<Option<Ride>> {
    let Some(capacity) = Capacity::of(transport.card()) else {
        return Ok(None);
    };
    let fitting = others
        .filter(|(_, cargo)| capacity.holds(cargo.card()) && !cargo.card().is("Character"))
        .sorted_by(|(_, one), (_, other)| other.lines.kill().total_cmp(&one.lines.kill()));
    let mut best: Option<Ride> = None;
    for (place, cargo) in fitting.take(MOST_CARGOES) {
        let kill = gain(appraiser, transport, cargo)?;
        if kill > best.as_ref().map_or(0.0, |best| best.kill) {
            best = Some(Ride {
                cargo: place,
                models: cargo.card().size(),
                kill,
            });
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
