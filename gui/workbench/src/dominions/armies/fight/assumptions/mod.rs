//! How far each unsourced choice sways a battle.

mod sway;
pub(crate) mod wording;

use super::forecast::Forecast;
use super::trials::Sampler;
use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::question::budget::Budget;
use crate::report::{Report, method_note};
use sway::Sways;
use wargauge_kernel::morale::full::field::Assumption;
use wargauge_kernel::morale::full::{Trait, Unit};

/// What stands in the place of the range until it is known, so that the plot below keeps still.
pub(super) const RANGE_PENDING: &str = "Trying the other side of each assumption…";
/// The precision of the view, in points, unless the scenario has its own.
const USUAL_PRECISION: f64 = 2.5;
/// The precision of the range under an outcome.
const RANGE_PRECISION: f64 = 4.0;
const METHOD: &str =
    "Each assumption is switched by itself, with the same seed, so the changes do not add up.";

impl DominionsScenario {
    /// Switches one of the battle's assumptions the other way.
    pub fn switch_assumption(&mut self, assumption: Assumption) {
        if self.assumptions.contains(&assumption) {
            self.assumptions.retain(|&on| on != assumption);
        } else {
            self.assumptions.push(assumption);
            self.assumptions.sort();
        }
    }
}

pub(super) fn report(
    scenario: &DominionsScenario,
    field: &CheckedField,
    work: &Work,
) -> Outcome<Report> {
    let sampler = Sampler {
        budget: Budget::from_keys(scenario.trials, scenario.precision, USUAL_PRECISION)?,
        seed: scenario.seed(),
        work,
        is_paired: false,
    };
    let (assumptions, mut fields) = alternatives(field)?;
    fields.insert(0, field.clone());
    let present = |all: &[Forecast]| {
        let runs = all.iter().map(|forecast| (forecast.trials, forecast.seed));
        Report {
            method: format!("{} {METHOD}", method_note(runs)),
            warnings: field.warnings.clone(),
            ..Sways::new(field.assumptions, &all[0], &assumptions, &all[1..]).report()
        }
    };
    let sampled = sampler.forecasts(&fields, |rough| work.draft(|| Ok(present(rough))))?;
    let mut report = present(&sampled.tallies);
    report.warnings.extend(sampled.warning);
    Ok(report)
}

/// A sentence on the range of the chance to win, which is `known` for the battle as it is.
pub(super) fn range(
    field: &CheckedField,
    known: &Forecast,
    mut sampler: Sampler<'_>,
) -> Outcome<String> {
    sampler.budget = sampler.budget.for_an_aside(RANGE_PRECISION);
    sampler.is_paired = false;
    let (assumptions, fields) = alternatives(field)?;
    let others = sampler.forecasts(&fields, |_| Ok(()))?.tallies;
    Ok(Sways::new(field.assumptions, known, &assumptions, &others).range())
}

/// The assumptions that are switched on or could matter, and the battle with each the other way.
fn alternatives(field: &CheckedField) -> Outcome<(Vec<Assumption>, Vec<CheckedField>)> {
    let (units, has_casters) = field.with_kernel(|kernel| {
        let groups = field.sides.iter().flat_map(|side| &side.groups);
        let units = groups
            .flat_map(|group| &group.units)
            .chain(kernel.armoury().shapes());
        Ok((
            units.copied().collect::<Vec<Unit>>(),
            !kernel.casters().is_empty(),
        ))
    })?;
    let is_on = |assumption| field.assumptions.has(assumption);
    let all = Assumption::ALL.iter().copied();
    let tried = all
        .filter(|&assumption| is_on(assumption) || could_matter(assumption, &units, has_casters));
    let switched = tried.map(|assumption| {
        let mut other = field.clone();
        other.assumptions = field.assumptions.with(assumption, !is_on(assumption));
        (assumption, other)
    });
    Ok(switched.unzip())
}

/// Whether the battle has anybody whom an assumption is about.
fn could_matter(assumption: Assumption, units: &[Unit], has_casters: bool) -> bool {
    use Assumption::*;
    let anyone_is = |asked: Trait| units.iter().any(|unit| unit.is(asked));
    match assumption {
        SlowFlight => anyone_is(Trait::Flying),
        SlowTrample => anyone_is(Trait::Trampling),
        RidersChargeAlone => units.iter().any(|unit| unit.mount().is_some()),
        AimAtRandom | NoCastingInMelee | InterruptionCosts | CastingCanKill => has_casters,
        EvenStrikes | FastSteps | SingleSteps | FourNeighbours | NearestEnemy | SquadsKeepPace
        | NoSidestep | MoraleFirst | VictimsAlike | ParryStopsRepel | RepelWinsTies
        | RepelPenaltyLasts | HelplessDefend | DeathsAreNoWounds | OnlyDeadCount
        | CorneredStrike => true,
    }
}
