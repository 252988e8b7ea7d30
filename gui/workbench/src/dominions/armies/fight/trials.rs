//! The trials of a battle on all cores, and how much work they are.

use super::forecast::{Forecast, STALLED_ROUNDS, Sums};
use crate::base::sampling::Estimate;
use crate::base::{Effort, Outcome, Problem};
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::memory::OwnedMemory;
use crate::question::Work;
use crate::question::budget::{Budget, Costed, Sampled, check_size};
use crate::report::Side;
use rayon::prelude::*;
use std::ops::Range;
use wargauge_kernel::morale::full::field::Field;

/// The work of one unit in one round, in the nanoseconds of a slow core. It is a rough measurement.
const UNIT_ROUND_NANOS: f64 = 200.0;
/// The work of a trial that has no units, counted in units.
const OVERHEAD_IN_UNITS: f64 = 4.0;
/// About the rounds that a unit is on the field for in an ordinary battle.
const USUAL_ROUNDS: f64 = 14.0;
/// The work that one core takes on at a time, and after which it asks whether that is still wanted.
const PIECE_NANOS: f64 = 10e6;
const PIECES_IN_A_BATCH: u64 = 4;
/// The work of the first estimate, of all the battles together, and its fewest and most trials of each.
const FIRST_NANOS: f64 = 30e6;
const FIRST_TRIALS: [u64; 2] = [2, 16];

/// How the battles of a view are sampled. They share their seed.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'w> {
    pub(super) budget: Budget,
    pub(super) seed: u64,
    pub(super) work: &'w Work,
    /// Whether to note which trials are won, so that two battles can be compared trial by trial.
    pub(super) is_paired: bool,
}

impl Sampler<'_> {
    /// Samples each battle as far as the budget asks, and shows `rough` the forecasts on the way.
    pub(super) fn forecasts(
        self,
        fields: &[CheckedField],
        rough: impl Fn(&[Forecast]) -> Outcome<()>,
    ) -> Outcome<Sampled<Forecast>> {
        check_size(
            fields
                .iter()
                .map(|field| nanos(field, STALLED_ROUNDS as f64))
                .sum(),
        )?;
        let all = self
            .work
            .map(fields, |field| Trials::begin(field, self, fields.len()))?;
        let read = |sums: &[Sums]| -> Vec<Forecast> {
            let pairs = fields.iter().zip(sums);
            pairs
                .map(|(field, sums)| Forecast::new(field, sums, self.seed))
                .collect()
        };
        let first: Vec<Sums> = all.iter().map(|trials| trials.first.clone()).collect();
        rough(&read(&first))?;
        let sampled = self
            .budget
            .tallies(&all, self.work, |sums| rough(&read(sums)))?;
        Ok(Sampled {
            tallies: read(&sampled.tallies),
            warning: sampled.warning,
        })
    }

    /// Plays the trials with these numbers, which must be some. The sums are whole numbers, so
    /// how they are shared among the cores leaves no trace.
    pub(super) fn play(self, field: &CheckedField, trials: Range<u64>) -> Outcome<Sums> {
        field.with_kernel(|kernel| {
            let pieces = pieces(field, trials).into_par_iter().map(|piece| {
                self.work.go_on()?;
                if self.is_paired {
                    play_noting_wins(kernel, self.seed, piece)
                } else {
                    play_piece(kernel, self.seed, piece)
                }
            });
            let merged = pieces.try_reduce_with(|mut sums, more| sums.merge(&more).map(|()| sums));
            merged.ok_or_else(|| Problem::at("trials", "must be at least 1"))?
        })
    }

    /// Plays the few trials of a first estimate, of one among so many battles.
    pub(super) fn play_first(self, field: &CheckedField, battles: usize) -> Outcome<Sums> {
        let [fewest, most] = FIRST_TRIALS;
        let mut trials = trials_in(FIRST_NANOS / battles as f64, field).clamp(fewest, most);
        if let Effort::Trials(asked) = self.budget.effort {
            trials = trials.min(asked);
        }
        self.play(field, 0..trials)
    }
}

/// Splits trials into what one core takes on at a time.
pub(super) fn pieces(field: &CheckedField, trials: Range<u64>) -> Vec<Range<u64>> {
    let half = (trials.end - trials.start).div_ceil(2);
    let each = trials_in(PIECE_NANOS, field).min(half.max(1));
    let starts = trials.clone().step_by(each as usize);
    starts
        .map(|start| start..trials.end.min(start + each))
        .collect()
}

/// Plays trials one by one, and shows `visit` the number and the sums of each.
pub(super) fn play_singly(
    kernel: &Field<'_>,
    seed: u64,
    trials: Range<u64>,
    mut visit: impl FnMut(u64, &Sums) -> Outcome<()>,
) -> Outcome<()> {
    let mut memory = OwnedMemory::new(kernel);
    let empty = Sums::empty(kernel);
    for trial in trials {
        let mut sums = empty.clone();
        kernel.sample(
            seed,
            trial..trial + 1,
            memory.lend(),
            &mut sums.tally,
            &mut sums.squads,
        )?;
        visit(trial, &sums)?;
    }
    Ok(())
}

fn play_noting_wins(kernel: &Field<'_>, seed: u64, trials: Range<u64>) -> Outcome<Sums> {
    let mut all = Sums::empty(kernel);
    play_singly(kernel, seed, trials, |trial, sums| {
        if sums.win().value > 0.0 {
            all.won.insert(trial);
        }
        all.merge(sums)
    })?;
    Ok(all)
}

fn play_piece(kernel: &Field<'_>, seed: u64, trials: Range<u64>) -> Outcome<Sums> {
    let mut sums = Sums::empty(kernel);
    let mut memory = OwnedMemory::new(kernel);
    kernel.sample(
        seed,
        trials,
        memory.lend(),
        &mut sums.tally,
        &mut sums.squads,
    )?;
    Ok(sums)
}

/// The work of a trial in which every unit is there for so many rounds.
fn nanos(field: &CheckedField, rounds: f64) -> f64 {
    let units: u32 = field.sides.iter().map(|side| side.size()).sum();
    UNIT_ROUND_NANOS * rounds * (f64::from(units) + OVERHEAD_IN_UNITS)
}

/// The work of a trial of an ordinary battle.
pub(super) fn usual_nanos(field: &CheckedField) -> f64 {
    nanos(field, USUAL_ROUNDS)
}

/// The work that one trial has taken, with its summons.
pub(super) fn played_nanos(field: &CheckedField, trial: &Sums) -> f64 {
    let rounds = 0..trial.tally.rounds().value() as usize;
    let fighting = rounds.flat_map(|round| [0, 1].map(|army| trial.tally.fighting(army, round)));
    (UNIT_ROUND_NANOS * fighting.sum::<f64>()).max(usual_nanos(field))
}

/// The trials of an ordinary battle that are about this much work, and one at least.
fn trials_in(work_nanos: f64, field: &CheckedField) -> u64 {
    ((work_nanos / usual_nanos(field)) as u64).max(1)
}

/// The work of one trial, judging by how long the units of these fought.
pub(super) fn trial_nanos(field: &CheckedField, sums: &Sums) -> f64 {
    nanos(field, sums.tally.rounds_to_rout().value().max(USUAL_ROUNDS))
}

/// One battle of a view.
struct Trials<'a> {
    field: &'a CheckedField,
    sampler: Sampler<'a>,
    first: Sums,
}

impl<'a> Trials<'a> {
    fn begin(field: &'a CheckedField, sampler: Sampler<'a>, battles: usize) -> Outcome<Self> {
        Ok(Self {
            field,
            sampler,
            first: sampler.play_first(field, battles)?,
        })
    }
}

impl Estimate for Trials<'_> {
    type Tally = Sums;

    fn effort(&self) -> Effort {
        self.sampler.budget.effort
    }

    fn batch(&self) -> u64 {
        PIECES_IN_A_BATCH * trials_in(PIECE_NANOS, self.field)
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Sums> {
        self.sampler.play(self.field, trials)
    }

    fn merge(sums: &mut Sums, more: &Sums) -> Outcome<()> {
        sums.merge(more)
    }

    /// A battle that is won anyway still needs trials for its dead.
    fn worst_error(&self, sums: &Sums) -> Outcome<f64> {
        let of_dead = Side::BOTH.map(|side| {
            let units = self.field.sides[side.index()].size();
            sums.tally.losses(side.index()).dead().error() / f64::from(units)
        });
        Ok(of_dead.into_iter().fold(sums.win().error, f64::max))
    }
}

impl Costed for Trials<'_> {
    fn longest_trial_nanos(&self) -> f64 {
        nanos(self.field, STALLED_ROUNDS as f64)
    }

    fn usual_share(&self) -> Outcome<f64> {
        Ok(trial_nanos(self.field, &self.first) / self.longest_trial_nanos())
    }

    fn trials(sums: &Sums) -> u64 {
        sums.tally.trials()
    }
}
