//! Solves battles: exactly where the kernel can, and by sampling elsewhere.

use super::DominionsScenario;
use super::setup::Setup;
use crate::base::sampling::{Estimate, sample};
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::report::{Cell, Report, Series, method_note};
use serde_json::{Value, json};
use std::ops::Range;
use wargauge_kernel::morale::full::{Company, Member, Spread};
use wargauge_kernel::morale::{ROUNDS, RoutCurve};

const PERCENTILES: [f64; 2] = [0.1, 0.9];
/// A squad holds while no more than this many percent of it have routed.
const HOLDING: u8 = 50;

/// Which figures must reach the precision. Groups are places in the army, and `None` is all of it.
#[derive(Clone, Copy)]
pub(super) enum Watch {
    Curve(Option<usize>),
    EveryGroup,
    /// The chance that a group holds to the scenario's round.
    Holding(usize),
}

struct Trials<'a> {
    setup: &'a Setup,
    exact: Vec<Option<RoutCurve>>,
    watch: Watch,
    rounds: usize,
    seed: u64,
    effort: Effort,
}

/// What is known of one battle.
pub(super) struct Outlook<'a> {
    pub(super) setup: &'a Setup,
    exact: &'a [Option<RoutCurve>],
    spreads: &'a [Spread],
    seed: u64,
}

impl Trials<'_> {
    fn outlook<'a>(&'a self, spreads: &'a [Spread]) -> Outlook<'a> {
        Outlook {
            setup: self.setup,
            exact: &self.exact,
            spreads,
            seed: self.seed,
        }
    }
}

impl Estimate for Trials<'_> {
    type Tally = Vec<Spread>;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        (4_000_000 / (self.rounds as u64 * u64::from(self.setup.units()))).clamp(8, 4096)
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Vec<Spread>> {
        let groups = self.setup.groups.len();
        let mut spreads = vec![Spread::EMPTY; self.rounds * (groups + 1)];
        self.setup.with_battle(|battle| {
            let (mut members, mut companies) = (
                vec![Member::EMPTY; battle.members_needed()],
                vec![Company::EMPTY; groups],
            );
            Ok(battle.sample(
                self.seed,
                trials,
                &mut members,
                &mut companies,
                &mut spreads,
            )?)
        })?;
        Ok(spreads)
    }

    fn merge(tally: &mut Vec<Spread>, more: &Vec<Spread>) -> Outcome<()> {
        Ok(tally
            .iter_mut()
            .zip(more)
            .try_for_each(|(sum, part)| sum.merge(part))?)
    }

    fn worst_error(&self, spreads: &Vec<Spread>) -> Outcome<f64> {
        let (outlook, last) = (self.outlook(spreads), self.rounds - 1);
        let errors: Vec<f64> = match self.watch {
            Watch::Curve(group) if outlook.lone(group, last).is_some() => Vec::new(),
            // The spread is sampled even where the mean is exact.
            Watch::Curve(group) => (0..self.rounds)
                .map(|round| outlook.spread(group, round).routed().error())
                .collect(),
            Watch::EveryGroup => outlook
                .everyone()
                .map(|group| outlook.routed(group, last).1)
                .collect(),
            Watch::Holding(group) => vec![outlook.holds(group, last).1],
        };
        Ok(errors.into_iter().fold(0.0, f64::max))
    }
}

/// Solves each battle as far as what is watched in it needs.
pub(super) fn solve(
    scenario: &DominionsScenario,
    battles: &[(&Setup, Watch)],
    work: &Work,
    report: impl Fn(&[Outlook<'_>]) -> Report,
) -> Outcome<Report> {
    let (seed, effort) = (scenario.seed(), scenario.effort()?);
    let all = work.map(battles, |&(setup, watch)| {
        let mut exact = vec![None; setup.groups.len()];
        setup.with_battle(|battle| Ok(battle.exact_routs(&mut exact)?))?;
        let rounds = if matches!(watch, Watch::Curve(_)) {
            ROUNDS
        } else {
            scenario.round as usize + 1
        };
        Ok(Trials {
            setup,
            exact,
            watch,
            rounds,
            seed,
            effort,
        })
    })?;
    sample(&all, work, |tallies| {
        let outlooks: Vec<Outlook<'_>> = all
            .iter()
            .zip(tallies)
            .map(|(trials, spreads)| trials.outlook(spreads))
            .collect();
        let is_sampled = |(outlook, trials): &(&Outlook<'_>, &Trials<'_>)| match trials.watch {
            Watch::Curve(group) => outlook.lone(group, ROUNDS - 1).is_none(),
            Watch::EveryGroup => outlook.exact(None, 0).is_none(),
            Watch::Holding(group) => outlook.holds(group, 0).1 > 0.0,
        };
        let sampled = outlooks.iter().zip(&all).filter(is_sampled);
        Ok(Report {
            method: method_note(sampled.map(|(outlook, _)| (outlook.spreads[0].trials(), seed))),
            ..report(&outlooks)
        })
    })
}

impl Outlook<'_> {
    /// The whole army, and then each group.
    pub(super) fn everyone(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        [None].into_iter().chain((0..self.exact.len()).map(Some))
    }

    pub(super) fn name(&self, group: Option<usize>) -> &str {
        group.map_or("Whole army", |group| &self.setup.groups[group].name)
    }

    fn rounds(&self) -> Range<usize> {
        0..self.spreads.len() / (self.exact.len() + 1)
    }

    fn spread(&self, group: Option<usize>, round: usize) -> &Spread {
        &self.spreads[round * (self.exact.len() + 1) + group.unwrap_or(self.exact.len())]
    }

    fn exact(&self, group: Option<usize>, round: usize) -> Option<f64> {
        let of = |group: usize| Some(self.exact[group].as_ref()?.routed()[round]);
        let weighted = (0..self.exact.len())
            .map(|group| Some(of(group)? * f64::from(self.setup.groups[group].size())));
        group.map_or_else(
            || Some(weighted.sum::<Option<f64>>()? / f64::from(self.setup.units())),
            of,
        )
    }

    /// The exact chance that a single unit has routed.
    fn lone(&self, group: Option<usize>, round: usize) -> Option<f64> {
        let size = group.map_or(self.setup.units(), |group| self.setup.groups[group].size());
        self.exact(group, round)
            .filter(|&share| size == 1 || share == 0.0)
    }

    /// The mean share routed, and its standard error.
    pub(super) fn routed(&self, group: Option<usize>, round: usize) -> (f64, f64) {
        let sampled = self.spread(group, round).routed();
        // No sample shows that a rout is certain.
        self.exact(group, round).map_or(
            (sampled.value().min(1.0 - f64::EPSILON), sampled.error()),
            |share| (share, 0.0),
        )
    }

    pub(super) fn cell(&self, group: Option<usize>, round: usize) -> Cell {
        let (share, error) = self.routed(group, round);
        Cell::Estimate(share, error)
    }

    pub(super) fn dead(&self, group: Option<usize>, round: usize) -> f64 {
        self.spread(group, round).dead()
    }

    /// The chance that a group holds, and its standard error.
    pub(super) fn holds(&self, group: usize, round: usize) -> (f64, f64) {
        let sampled = self.spread(Some(group), round).at_most(HOLDING);
        self.lone(Some(group), round)
            .map_or((sampled.value(), sampled.error()), |routed| {
                (1.0 - routed, 0.0)
            })
    }

    pub(super) fn percentiles(&self, group: Option<usize>, round: usize) -> [f64; 2] {
        let sampled = |part: f64| self.spread(group, round).quantile(part);
        PERCENTILES.map(|part| {
            self.lone(group, round)
                .map_or_else(|| sampled(part), |routed| f64::from(1.0 - routed < part))
        })
    }

    pub(super) fn median_round(&self, group: Option<usize>) -> Option<usize> {
        self.rounds()
            .find(|&round| self.routed(group, round).0 >= 0.5)
    }

    pub(super) fn series(&self, group: Option<usize>, has_spread: bool) -> Series {
        let (shares, errors): (Vec<f64>, Vec<f64>) =
            self.rounds().map(|round| self.routed(group, round)).unzip();
        Series {
            errors: if self.exact(group, 0).is_some() {
                Vec::new()
            } else {
                errors
            },
            spread: self
                .rounds()
                .filter(|_| has_spread)
                .map(|round| self.percentiles(group, round))
                .collect(),
            ..Series::indexed(&self.setup.label, &shares)
        }
    }

    /// The whole army's curves, with every squad's.
    pub(super) fn json(&self) -> Value {
        let of = |group: Option<usize>| {
            let by_round =
                |figure: &dyn Fn(usize) -> f64| self.rounds().map(figure).collect::<Value>();
            let is_exact = self.exact(group, 0).is_some();
            let mut json = json!({
                "label": if group.is_some() { self.name(group) } else { &self.setup.label },
                "method": if is_exact { "exact" } else { "sampled" },
                "median_round": self.median_round(group),
                "routed": by_round(&|round| self.routed(group, round).0),
                "routed_low": by_round(&|round| self.percentiles(group, round)[0]),
                "routed_high": by_round(&|round| self.percentiles(group, round)[1]),
                "dead": by_round(&|round| self.dead(group, round)),
            });
            if !is_exact {
                json["routed_error"] = by_round(&|round| self.routed(group, round).1);
            }
            json
        };
        let mut json = of(None);
        (json["trials"], json["seed"]) = (self.spreads[0].trials().into(), self.seed.into());
        json["squads"] = self.everyone().skip(1).map(of).collect();
        json
    }
}
