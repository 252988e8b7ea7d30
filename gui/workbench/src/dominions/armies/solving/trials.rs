//! The trials of one battle, and what they must reach.

use super::blocks::Blocks;
use super::odds::{BattleOdds, Measure, Part};
use super::workload;
use crate::base::sampling::{self, Estimate, Stage};
use crate::base::{Effort, Outcome};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::memory::OwnedMemory;
use crate::question::Work;
use crate::question::budget::{Costed, USUAL_NANOS};
use std::ops::Range;
use wargauge_kernel::morale::full::{
    Company, Counter, LaneSampler, Member, Spread, SquadLanes, UnitLanes,
};
use wargauge_kernel::morale::{self, ROUNDS, RoutCurve, Sampler, Tally};

/// The longest that sampling goes without asking whether it is still wanted, if nobody leaves.
const UNINTERRUPTED_NANOS: f64 = 200e6;
/// The work that one core takes on at a time, on a field.
const BATCH_ON_A_FIELD_NANOS: f64 = 50e6;
const LARGEST_BLOCK: u64 = 2048;

/// What must reach the precision.
#[derive(Clone, Copy)]
pub(crate) enum Watch {
    /// The share lost in every round.
    Curve(Part),
    /// The share of every group lost by the scenario's round.
    EveryGroup,
    /// The share lost by the scenario's round. Earlier rounds are kept too.
    Losses(Part),
    /// The chance of holding to the scenario's round.
    Holding(Part),
}

/// What all the battles of a view share.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'w> {
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) round: usize,
    /// How many they are.
    pub(crate) battles: usize,
    pub(crate) work: &'w Work,
}

/// The curves that can be calculated. Where even that would take long, all are left to sampling.
fn exact_curves(battle: &CheckedBattle, battles: usize) -> Outcome<Vec<Option<RoutCurve>>> {
    // The kernel cannot be stopped within a battle, so none gets more than a tenth of the work.
    let allowed = USUAL_NANOS / (2 * battles).max(10) as f64;
    let mut curves = vec![None; battle.groups.len()];
    if workload::of_exact_solution(battle) <= allowed {
        battle.with_kernel(|kernel| Ok(kernel.exact_routs(&mut curves)?))?;
    }
    Ok(curves)
}

pub(crate) fn needs_trials(odds: &BattleOdds<'_>, watch: Watch) -> bool {
    match watch {
        // The spread of single battles is sampled even where their mean is exact.
        Watch::Curve(part) | Watch::Holding(part) => {
            odds.all_or_nothing(part, odds.rounds.end - 1).is_none()
        }
        Watch::EveryGroup => !odds.is_exact(Part::Army),
        Watch::Losses(part) => !odds.is_exact(part),
    }
}

/// The sums of a battle's trials, from one sampler or the other.
#[derive(Clone, Default)]
pub(crate) struct Tallies {
    /// For each round that is kept, one for each group and then one for the army.
    spreads: Vec<Spread>,
    study: Option<Box<[Tally; ROUNDS]>>,
}

pub(crate) struct Trials<'a> {
    battle: &'a CheckedBattle,
    /// It is many times quicker than playing whole battles, but gives only the mean share routed.
    study: Option<Sampler<'a>>,
    /// The field that it stands on, if anything but fear falls on it.
    field: Option<CheckedField>,
    exact: Vec<Option<RoutCurve>>,
    watch: Watch,
    /// The rounds whose spreads are kept. The last is the last that is played.
    rounds: Range<usize>,
    trial_nanos: f64,
    /// Whether the kernel's lanes play it, as they can under fear alone.
    is_in_lanes: bool,
    blocks: Blocks,
    seed: u64,
    effort: Effort,
    work: &'a Work,
}

impl<'a> Trials<'a> {
    pub(crate) fn new(battle: &'a CheckedBattle, watch: Watch, asked: Asked<'a>) -> Outcome<Self> {
        let rounds = match watch {
            Watch::Curve(_) => 0..ROUNDS,
            Watch::EveryGroup | Watch::Losses(_) => 0..asked.round + 1,
            Watch::Holding(_) => asked.round..asked.round + 1,
        };
        let lane_nanos = workload::of_lane_trial(battle, rounds.end);
        let trial_nanos = lane_nanos.unwrap_or_else(|| workload::of_trial(battle, rounds.end));
        let affordable = ((UNINTERRUPTED_NANOS / trial_nanos) as u64).clamp(1, LARGEST_BLOCK);
        let mut trials = Self {
            battle,
            study: None,
            field: battle.field()?,
            exact: vec![None; battle.groups.len()],
            watch,
            rounds,
            trial_nanos,
            is_in_lanes: lane_nanos.is_some(),
            blocks: Blocks::growing_to(1),
            seed: asked.seed,
            effort: asked.effort,
            work: asked.work,
        };
        if let Some(study) = &battle.study {
            trials.study = Some(Sampler::new(&study.kernel()?, study.seed));
            trials.seed = study.seed;
            trials.effort = study.effort;
        } else {
            if trials.field.is_none() {
                trials.exact = exact_curves(battle, asked.battles)?;
            }
            trials.blocks = if trials.is_in_lanes {
                let in_all = USUAL_NANOS / (asked.battles as f64 * trial_nanos);
                Blocks::growing_to(affordable.min(LaneSampler::MAX_BLOCK))
                    .planned_for(asked.effort, in_all)
            } else {
                Blocks::growing_to(affordable)
            };
        }
        Ok(trials)
    }

    pub(crate) fn odds<'s>(&'s self, tallies: &'s Tallies) -> Outcome<BattleOdds<'s>> {
        let rounds = self.rounds.clone();
        let mut odds = BattleOdds::new(
            self.battle,
            &self.exact,
            rounds,
            &tallies.spreads,
            self.seed,
        );
        if let (Some(sampler), Some(tallies)) = (&self.study, &tallies.study) {
            odds.study = Some(sampler.curve(tallies)?);
        }
        Ok(odds)
    }

    fn spreads_per_round(&self) -> usize {
        self.battle.groups.len() + 1
    }

    /// Plays some trials for so many rounds from the first.
    fn play(&self, trials: Range<u64>, rounds: usize) -> Outcome<Tallies> {
        let mut tallies = Tallies::default();
        if let Some(sampler) = &self.study {
            let by_round = tallies.study.insert(Box::new([Tally::EMPTY; ROUNDS]));
            let mut members = vec![morale::Member::EMPTY; self.battle.size() as usize];
            sampler.run(trials, &mut members, &mut by_round[..rounds])?;
        } else if let Some(field) = &self.field {
            tallies.spreads = self.play_on_field(field, trials, rounds)?;
        } else {
            tallies.spreads = self.play_whole_battles(trials, rounds)?;
        }
        Ok(tallies)
    }

    fn play_on_field(
        &self,
        field: &CheckedField,
        trials: Range<u64>,
        rounds: usize,
    ) -> Outcome<Vec<Spread>> {
        let mut spreads = vec![Spread::EMPTY; rounds * self.spreads_per_round()];
        field.with_kernel(|kernel| {
            let mut memory = OwnedMemory::new(kernel);
            self.each_block(trials.clone(), |block| {
                kernel.sample_spreads(self.seed, block, memory.lend(), &mut spreads)
            })
        })?;
        Ok(spreads)
    }

    fn play_whole_battles(&self, trials: Range<u64>, rounds: usize) -> Outcome<Vec<Spread>> {
        let mut spreads = vec![Spread::EMPTY; rounds * self.spreads_per_round()];
        self.battle.with_kernel(|kernel| {
            if let Some(sampler) = LaneSampler::new(kernel).filter(|_| self.is_in_lanes) {
                let mut units = vec![UnitLanes::EMPTY; kernel.members_needed()];
                let mut squads = vec![SquadLanes::EMPTY; kernel.companies_needed()];
                return self.each_block(trials.clone(), |block| {
                    sampler.sample_block(self.seed, block, &mut units, &mut squads, &mut spreads)
                });
            }
            let mut members = vec![Member::EMPTY; kernel.members_needed()];
            let mut companies = vec![Company::EMPTY; kernel.companies_needed()];
            let mut counters = vec![Counter::EMPTY; kernel.counters_needed()];
            self.each_block(trials.clone(), |block| {
                kernel.sample_block(
                    self.seed,
                    block,
                    &mut members,
                    &mut companies,
                    &mut counters,
                    &mut spreads,
                )
            })
        })?;
        Ok(spreads)
    }

    fn each_block(
        &self,
        trials: Range<u64>,
        mut play: impl FnMut(Range<u64>) -> Result<(), wargauge_kernel::Error>,
    ) -> Outcome<()> {
        let mut start = trials.start;
        while start < trials.end {
            self.work.go_on()?;
            let end = self.block_end(start + 1).min(trials.end);
            play(start..end)?;
            start = end;
        }
        Ok(())
    }

    /// The trials and the standard error of each round of a curve.
    fn errors_by_round(odds: &BattleOdds<'_>, tallies: &Tallies, part: Part) -> Vec<(u64, f64)> {
        if let (Some(curve), Some(tallies)) = (&odds.study, &tallies.study) {
            return tallies
                .iter()
                .map(Tally::trials)
                .zip(*curve.errors())
                .collect();
        }
        odds.by_round(|round| {
            let errors = [Measure::Routed, odds.measure()]
                .map(|measure| odds.shares(part, round, measure).mean().error());
            (odds.spread(part, round).trials(), errors[0].max(errors[1]))
        })
    }
}

impl Estimate for Trials<'_> {
    type Tally = Tallies;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        if self.study.is_some() {
            return (5_000 / u64::from(self.battle.size())).min(256);
        }
        if self.field.is_some() {
            return ((BATCH_ON_A_FIELD_NANOS / self.trial_nanos) as u64).clamp(8, 1024);
        }
        let unit_rounds = self.rounds.end as u64 * u64::from(self.battle.size());
        if self.is_in_lanes {
            return (16_000_000 / unit_rounds).clamp(8, 2048);
        }
        (4_000_000 / unit_rounds).clamp(8, 1024)
    }

    fn block_end(&self, trial: u64) -> u64 {
        self.blocks.end(trial)
    }

    fn fewest_trials(&self) -> u64 {
        self.blocks.fewest_trials()
    }

    /// Larger blocks even out better, so errors fall faster than a long stage would be planned for.
    fn growth(&self) -> u64 {
        if self.study.is_some() { 4 } else { 2 }
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Tallies> {
        let mut tallies = self.play(trials, self.rounds.end)?;
        tallies
            .spreads
            .drain(..self.rounds.start * self.spreads_per_round());
        tallies.spreads.shrink_to_fit();
        Ok(tallies)
    }

    /// For a precision, and always in the study's sampler, each round of a curve gets only the
    /// trials that it needs.
    fn next_stage(&self, tallies: &Tallies, goal: u64) -> Outcome<Stage<'_, Tallies>> {
        let may_cut_short = matches!(self.effort, Effort::Precision(_)) || self.study.is_some();
        let (Watch::Curve(part), true) = (self.watch, may_cut_short) else {
            return Ok(Box::new(|trials| self.run(trials)));
        };
        let errors = Self::errors_by_round(&self.odds(tallies)?, tallies, part);
        let mut last_trials = sampling::last_trials(&errors, self.effort, goal);
        for last in &mut last_trials {
            *last = last.max(self.fewest_trials() as f64);
        }
        Ok(Box::new(move |trials| {
            let rounds = sampling::rounds_to_play(&last_trials, trials.start);
            self.play(trials, rounds)
        }))
    }

    fn merge(tallies: &mut Tallies, more: &Tallies) -> Outcome<()> {
        for (sum, part) in tallies.spreads.iter_mut().zip(&more.spreads) {
            sum.merge(part)?;
        }
        if let (Some(sums), Some(parts)) = (&mut tallies.study, &more.study) {
            for (sum, part) in sums.iter_mut().zip(parts.iter()) {
                sum.merge(part)?;
            }
        }
        Ok(())
    }

    fn worst_error(&self, tallies: &Tallies) -> Outcome<f64> {
        let odds = self.odds(tallies)?;
        if !needs_trials(&odds, self.watch) {
            return Ok(0.0);
        }
        let last = self.rounds.end - 1;
        let errors = match self.watch {
            Watch::Curve(part) => {
                let by_round = Self::errors_by_round(&odds, tallies, part);
                by_round.into_iter().map(|(_, error)| error).collect()
            }
            Watch::EveryGroup => odds
                .parts()
                .into_iter()
                .map(|part| odds.lost(part, last).error)
                .collect(),
            Watch::Losses(part) => vec![odds.lost(part, last).error],
            Watch::Holding(part) => vec![odds.holds(part, last).error],
        };
        Ok(errors.into_iter().fold(0.0, f64::max))
    }
}

impl Costed for Trials<'_> {
    fn longest_trial_nanos(&self) -> f64 {
        self.trial_nanos
    }

    /// Units that have left are no more work.
    fn usual_share(&self) -> Outcome<f64> {
        let few = self.play(0..4, self.rounds.end)?;
        if self.study.is_some()
            && let Some(curve) = self.odds(&few)?.study
        {
            return Ok(1.0 - curve.routed().iter().sum::<f64>() / ROUNDS as f64);
        }
        let mut present = 0.0;
        for round in few.spreads.chunks(self.spreads_per_round()) {
            present += 1.0 - round[self.battle.groups.len()].losses().mean().value();
        }
        Ok(present / self.rounds.end as f64)
    }

    fn trials(tallies: &Tallies) -> u64 {
        match &tallies.study {
            Some(by_round) => by_round[0].trials(),
            None => tallies.spreads[0].trials(),
        }
    }
}
