//! What is known of one battle, from its exact curves and its trials together.

use crate::base::CONFIDENCE_95;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::report::{self, Cell, Series, format};
use serde::Serialize;
use serde_json::Value;
use std::ops::Range;
use wargauge_kernel::Estimate;
use wargauge_kernel::morale::RoutCurve;
use wargauge_kernel::morale::full::{Shares, Spread};

const LOW_PERCENTILE: f64 = 0.1;
const HIGH_PERCENTILE: f64 = 0.9;

/// Whose fate is asked about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Army,
    /// The squad or commander at this index.
    Group(usize),
}

/// What counts as a loss.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Routed,
    KilledOrRouted,
}

impl Measure {
    pub(crate) fn of(battle: &CheckedBattle) -> Self {
        if battle.counts_dead {
            Self::KilledOrRouted
        } else {
            Self::Routed
        }
    }

    /// What a spell does to its victims.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Routed => "routs",
            Self::KilledOrRouted => "kills or routs",
        }
    }

    /// What its victims then are.
    pub(crate) fn participle(self) -> &'static str {
        match self {
            Self::Routed => "routed",
            Self::KilledOrRouted => "killed or routed",
        }
    }
}

/// The mean shares of a squad or an army that have left it.
#[derive(Clone, Copy, Default)]
struct Gone {
    routed: f64,
    dead: f64,
}

impl Gone {
    /// The next round's. That may have had fewer trials, but nobody comes back.
    fn followed_by(self, spread: &Spread) -> Self {
        let routed = spread.routed().value().max(self.routed);
        let dead = spread.dead().max(self.dead);
        if routed + dead <= 1.0 {
            return Self { routed, dead };
        }
        let routed = routed.min(1.0 - self.dead);
        Self {
            routed,
            dead: dead.min(1.0 - routed),
        }
    }
}

/// A share and its standard error, which is 0 if it is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

impl Share {
    fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    pub(crate) fn sampled(estimate: Estimate) -> Self {
        Self {
            value: estimate.value(),
            error: estimate.error(),
        }
    }

    /// Whether it is larger by more than noise.
    pub(crate) fn is_clearly_above(self, other: Self) -> bool {
        self.value - other.value > CONFIDENCE_95 * self.error.hypot(other.error)
    }

    /// The rest of the whole.
    pub(crate) fn opposite(self) -> Self {
        Self {
            value: 1.0 - self.value,
            ..self
        }
    }

    /// With its interval.
    pub(crate) fn shown(self) -> String {
        format::estimate(self.value, self.error)
    }

    /// In whole points.
    pub(crate) fn rounded(self) -> String {
        format::rough_estimate(self.value, self.error)
    }

    pub(crate) fn cell(self) -> Cell {
        Cell::Estimate(self.value, self.error)
    }
}

pub(crate) struct BattleOdds<'a> {
    pub(crate) battle: &'a CheckedBattle,
    /// The curve of each group that was solved exactly.
    exact: &'a [Option<RoutCurve>],
    /// The rounds that the spreads are for.
    pub(crate) rounds: Range<usize>,
    /// For each of those rounds, one for each group and then one for the army.
    spreads: &'a [Spread],
    /// One for each spread.
    gone: Vec<Gone>,
    pub(crate) seed: u64,
    /// The estimate of the study's sampler, if that took the battle. There are no spreads then.
    pub(crate) study: Option<RoutCurve>,
}

/// One battle in a JSON result.
#[derive(Serialize)]
pub(crate) struct BattleResult<'a> {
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
    #[serde(flatten)]
    losses: Option<LossesResult>,
}

/// The killed and the routed together, where a spell does damage.
#[derive(Serialize)]
struct LossesResult {
    lost: Vec<f64>,
    lost_error: Vec<f64>,
    lost_low: Vec<f64>,
    lost_high: Vec<f64>,
    half_lost_round: Option<usize>,
}

impl<'a> BattleOdds<'a> {
    pub(crate) fn new(
        battle: &'a CheckedBattle,
        exact: &'a [Option<RoutCurve>],
        rounds: Range<usize>,
        spreads: &'a [Spread],
        seed: u64,
    ) -> Self {
        let per_round = battle.groups.len() + 1;
        let mut gone: Vec<Gone> = Vec::with_capacity(spreads.len());
        for (index, spread) in spreads.iter().enumerate() {
            let before = index.checked_sub(per_round).map(|earlier| gone[earlier]);
            gone.push(before.unwrap_or_default().followed_by(spread));
        }
        Self {
            battle,
            exact,
            rounds,
            spreads,
            gone,
            seed,
            study: None,
        }
    }

    pub(crate) fn measure(&self) -> Measure {
        Measure::of(self.battle)
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.battle.groups.len()).map(Part::Group)
    }

    /// The whole army, and then each group.
    pub(crate) fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Army];
        parts.extend(self.groups());
        parts
    }

    pub(crate) fn name(&self, part: Part) -> &str {
        match part {
            Part::Army => "Whole army",
            Part::Group(index) => &self.battle.groups[index].name,
        }
    }

    pub(crate) fn size(&self, part: Part) -> u32 {
        match part {
            Part::Army => self.battle.size(),
            Part::Group(index) => self.battle.groups[index].size(),
        }
    }

    pub(crate) fn trials(&self) -> u64 {
        match &self.study {
            Some(curve) => report::run_of(curve.method()).map_or(0, |(trials, _)| trials),
            None => self.spreads[0].trials(),
        }
    }

    pub(crate) fn spread(&self, part: Part, round: usize) -> &Spread {
        &self.spreads[self.index(part, round)]
    }

    pub(crate) fn shares(&self, part: Part, round: usize, measure: Measure) -> Shares<'_> {
        match measure {
            Measure::Routed => self.spread(part, round).routs(),
            Measure::KilledOrRouted => self.spread(part, round).losses(),
        }
    }

    fn index(&self, part: Part, round: usize) -> usize {
        let groups = self.battle.groups.len();
        let row = round - self.rounds.start;
        let column = match part {
            Part::Army => groups,
            Part::Group(index) => index,
        };
        row * (groups + 1) + column
    }

    pub(crate) fn is_exact(&self, part: Part) -> bool {
        self.exact_mean(part, 0).is_some()
    }

    fn exact_mean(&self, part: Part, round: usize) -> Option<f64> {
        match part {
            Part::Group(index) => Some(self.exact[index].as_ref()?.routed()[round]),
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
    pub(crate) fn all_or_nothing(&self, part: Part, round: usize) -> Option<f64> {
        let mean = self.exact_mean(part, round)?;
        (self.size(part) == 1 || mean == 0.0).then_some(mean)
    }

    /// The mean share lost, as the battle counts losses.
    pub(crate) fn lost(&self, part: Part, round: usize) -> Share {
        self.mean(part, round, self.measure())
    }

    /// Nobody dies where the routs are exact.
    pub(crate) fn mean(&self, part: Part, round: usize, measure: Measure) -> Share {
        if let Some(mean) = self.exact_mean(part, round) {
            return Share::exact(mean);
        }
        if let Some(curve) = &self.study {
            return Share {
                value: curve.routed()[round],
                error: curve.errors()[round],
            };
        }
        let gone = self.gone[self.index(part, round)];
        let value = match measure {
            Measure::Routed => gone.routed,
            Measure::KilledOrRouted => gone.routed + gone.dead,
        };
        Share {
            // No sample shows that a loss is certain.
            value: value.min(1.0 - f64::EPSILON),
            error: self.shares(part, round, measure).mean().error(),
        }
    }

    pub(crate) fn dead(&self, part: Part, round: usize) -> f64 {
        self.gone[self.index(part, round)].dead
    }

    /// The chance that no more than half have been lost.
    pub(crate) fn holds(&self, part: Part, round: usize) -> Share {
        let broken = match self.all_or_nothing(part, round) {
            Some(routs) => Share::exact(routs),
            None => Share::sampled(self.shares(part, round, self.measure()).over_half()),
        };
        broken.opposite()
    }

    /// The shares lost between which eight battles of ten fall.
    pub(crate) fn percentiles(&self, part: Part, round: usize) -> [f64; 2] {
        [LOW_PERCENTILE, HIGH_PERCENTILE]
            .map(|level| self.quantile(part, round, level, self.measure()))
    }

    fn quantile(&self, part: Part, round: usize, level: f64, measure: Measure) -> f64 {
        match self.all_or_nothing(part, round) {
            Some(routs) if 1.0 - routs < level => 1.0,
            Some(_) => 0.0,
            None => self.shares(part, round, measure).quantile(level),
        }
    }

    /// The first round by which half have been lost, on average.
    pub(crate) fn median_round(&self, part: Part, measure: Measure) -> Option<usize> {
        self.rounds
            .clone()
            .find(|&round| self.mean(part, round, measure).value >= 0.5)
    }

    pub(crate) fn by_round<T>(&self, read: impl Fn(usize) -> T) -> Vec<T> {
        self.rounds.clone().map(read).collect()
    }

    fn means(&self, part: Part, measure: Measure) -> Vec<f64> {
        self.by_round(|round| self.mean(part, round, measure).value)
    }

    fn errors(&self, part: Part, measure: Measure) -> Vec<f64> {
        self.by_round(|round| self.mean(part, round, measure).error)
    }

    fn quantiles(&self, part: Part, level: f64, measure: Measure) -> Vec<f64> {
        self.by_round(|round| self.quantile(part, round, level, measure))
    }

    pub(crate) fn series(&self, part: Part) -> Series {
        let mut series = Series::indexed(&self.battle.label, &self.means(part, self.measure()));
        if !self.is_exact(part) {
            series.errors = self.errors(part, self.measure());
        }
        series
    }

    pub(crate) fn result(&self) -> BattleResult<'_> {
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

    fn curve_result<'s>(&self, part: Part, label: &'s str) -> CurveResult<'s> {
        let is_exact = self.is_exact(part);
        let all = Measure::KilledOrRouted;
        CurveResult {
            label,
            method: if is_exact { "exact" } else { "sampled" },
            median_round: self.median_round(part, Measure::Routed),
            routed: self.means(part, Measure::Routed),
            routed_low: self.quantiles(part, LOW_PERCENTILE, Measure::Routed),
            routed_high: self.quantiles(part, HIGH_PERCENTILE, Measure::Routed),
            dead: self.by_round(|round| self.dead(part, round)),
            routed_error: (!is_exact).then(|| self.errors(part, Measure::Routed)),
            losses: self.battle.counts_dead.then(|| LossesResult {
                lost: self.means(part, all),
                lost_error: self.errors(part, all),
                lost_low: self.quantiles(part, LOW_PERCENTILE, all),
                lost_high: self.quantiles(part, HIGH_PERCENTILE, all),
                half_lost_round: self.median_round(part, all),
            }),
        }
    }
}

#[derive(Serialize)]
struct CurvesResult<'a> {
    curves: Vec<BattleResult<'a>>,
}

/// The JSON result of some battles.
pub(crate) fn curves_json(all: &[BattleOdds<'_>]) -> Value {
    report::to_json(&CurvesResult {
        curves: all.iter().map(BattleOdds::result).collect(),
    })
}
