//! What is known of one battle, from its exact curves and its trials together.

use super::checked::CheckedBattle;
use crate::base::CONFIDENCE_95;
use crate::report::{Cell, Series};
use serde::Serialize;
use std::ops::Range;
use wargauge_kernel::Estimate;
use wargauge_kernel::morale::RoutCurve;
use wargauge_kernel::morale::full::Spread;

const LOW_PERCENTILE: f64 = 0.1;
const HIGH_PERCENTILE: f64 = 0.9;
/// A squad holds while no more than this many percent of it have routed.
const HOLDING_PERCENT: u8 = 50;

/// Whose fate is asked about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Army,
    /// The squad or commander at this place.
    Group(usize),
}

/// A share and its standard error, which is 0 if it is exact.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) value: f64,
    pub(super) error: f64,
}

impl Share {
    fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    fn sampled(estimate: Estimate) -> Self {
        Self {
            value: estimate.value(),
            error: estimate.error(),
        }
    }

    /// Whether it is larger by more than noise.
    pub(super) fn is_clearly_above(self, other: Self) -> bool {
        self.value - other.value > CONFIDENCE_95 * self.error.hypot(other.error)
    }

    pub(super) fn cell(self) -> Cell {
        Cell::Estimate(self.value, self.error)
    }
}

pub(super) struct BattleOdds<'a> {
    pub(super) battle: &'a CheckedBattle,
    /// The curve of each group that was solved exactly.
    pub(super) exact: &'a [Option<RoutCurve>],
    /// The rounds that the spreads are for.
    pub(super) rounds: Range<usize>,
    /// For each of those rounds, one for each group and then one for the army.
    pub(super) spreads: &'a [Spread],
    pub(super) seed: u64,
}

/// One battle in a JSON result.
#[derive(Serialize)]
pub(super) struct BattleResult<'a> {
    #[serde(flatten)]
    army: CurveResult<'a>,
    trials: u64,
    seed: u64,
    squads: Vec<CurveResult<'a>>,
}

#[derive(Serialize)]
struct CurveResult<'a> {
    label: &'a str,
    method: &'static str,
    median_round: Option<usize>,
    routed: Vec<f64>,
    routed_low: Vec<f64>,
    routed_high: Vec<f64>,
    dead: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routed_error: Option<Vec<f64>>,
}

impl BattleOdds<'_> {
    pub(super) fn groups(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.battle.groups.len()).map(Part::Group)
    }

    /// The whole army, and then each group.
    pub(super) fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Army];
        parts.extend(self.groups());
        parts
    }

    pub(super) fn name(&self, part: Part) -> &str {
        match part {
            Part::Army => "Whole army",
            Part::Group(place) => &self.battle.groups[place].name,
        }
    }

    fn size(&self, part: Part) -> u32 {
        match part {
            Part::Army => self.battle.size(),
            Part::Group(place) => self.battle.groups[place].size(),
        }
    }

    pub(super) fn trials(&self) -> u64 {
        self.spreads[0].trials()
    }

    pub(super) fn spread(&self, part: Part, round: usize) -> &Spread {
        let groups = self.battle.groups.len();
        let row = round - self.rounds.start;
        let column = match part {
            Part::Army => groups,
            Part::Group(place) => place,
        };
        &self.spreads[row * (groups + 1) + column]
    }

    pub(super) fn is_exact(&self, part: Part) -> bool {
        self.exact_mean(part, 0).is_some()
    }

    fn exact_mean(&self, part: Part, round: usize) -> Option<f64> {
        match part {
            Part::Group(place) => Some(self.exact[place].as_ref()?.routed()[round]),
            Part::Army => {
                let mut routed = 0.0;
                for group in self.groups() {
                    routed += self.exact_mean(group, round)? * f64::from(self.size(group));
                }
                Some(routed / f64::from(self.size(Part::Army)))
            }
        }
    }

    /// The exact chance of a rout, where that tells all: for one unit, or when it is 0.
    pub(super) fn all_or_nothing(&self, part: Part, round: usize) -> Option<f64> {
        let mean = self.exact_mean(part, round)?;
        (self.size(part) == 1 || mean == 0.0).then_some(mean)
    }

    /// The mean share routed.
    pub(super) fn routed(&self, part: Part, round: usize) -> Share {
        if let Some(mean) = self.exact_mean(part, round) {
            return Share::exact(mean);
        }
        let mut share = Share::sampled(self.spread(part, round).routed());
        // No sample shows that a rout is certain.
        share.value = share.value.min(1.0 - f64::EPSILON);
        share
    }

    pub(super) fn dead(&self, part: Part, round: usize) -> f64 {
        self.spread(part, round).dead()
    }

    /// The chance of holding.
    pub(super) fn holds(&self, part: Part, round: usize) -> Share {
        match self.all_or_nothing(part, round) {
            Some(routs) => Share::exact(1.0 - routs),
            None => Share::sampled(self.spread(part, round).at_most(HOLDING_PERCENT)),
        }
    }

    /// The shares routed between which eight battles of ten fall.
    pub(super) fn percentiles(&self, part: Part, round: usize) -> [f64; 2] {
        [LOW_PERCENTILE, HIGH_PERCENTILE].map(|level| self.quantile(part, round, level))
    }

    fn quantile(&self, part: Part, round: usize, level: f64) -> f64 {
        match self.all_or_nothing(part, round) {
            Some(routs) if 1.0 - routs < level => 1.0,
            Some(_) => 0.0,
            None => self.spread(part, round).quantile(level),
        }
    }

    pub(super) fn median_round(&self, part: Part) -> Option<usize> {
        self.rounds
            .clone()
            .find(|&round| self.routed(part, round).value >= 0.5)
    }

    pub(super) fn by_round<T>(&self, read: impl Fn(usize) -> T) -> Vec<T> {
        self.rounds.clone().map(read).collect()
    }

    fn errors(&self, part: Part) -> Option<Vec<f64>> {
        if self.is_exact(part) {
            return None;
        }
        Some(self.by_round(|round| self.routed(part, round).error))
    }

    pub(super) fn series(&self, part: Part) -> Series {
        let shares = self.by_round(|round| self.routed(part, round).value);
        Series {
            errors: self.errors(part).unwrap_or_default(),
            ..Series::indexed(&self.battle.label, &shares)
        }
    }

    pub(super) fn result(&self) -> BattleResult<'_> {
        BattleResult {
            army: self.curve_result(Part::Army, &self.battle.label),
            trials: self.trials(),
            seed: self.seed,
            squads: self
                .groups()
                .map(|group| self.curve_result(group, self.name(group)))
                .collect(),
        }
    }

    fn curve_result<'a>(&self, part: Part, label: &'a str) -> CurveResult<'a> {
        CurveResult {
            label,
            method: if self.is_exact(part) {
                "exact"
            } else {
                "sampled"
            },
            median_round: self.median_round(part),
            routed: self.by_round(|round| self.routed(part, round).value),
            routed_low: self.by_round(|round| self.quantile(part, round, LOW_PERCENTILE)),
            routed_high: self.by_round(|round| self.quantile(part, round, HIGH_PERCENTILE)),
            dead: self.by_round(|round| self.dead(part, round)),
            routed_error: self.errors(part),
        }
    }
}
