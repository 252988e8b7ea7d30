//! Finds the best of many versions of one battle, with as few trials as that takes.
//!
//! All play the same seeded battles, in rounds that double their trials. After each round, those who
//! cannot reach the first places drop out, and then the least promising, until the next round can be
//! afforded. Whoever tops a noisy list has probably been lucky, so the figures of the first places
//! come from [fresh battles](Racer::confirm). Work is counted and never timed, so a seed fixes the result.

mod judging;
mod record;

pub(super) use judging::Judge;
pub(super) use record::{Gain, Measure, Record};

use super::trials::{self, Sampler};
use crate::base::{CONFIDENCE_95, Effort, Outcome};
use crate::dominions::armies::battles::field::CheckedField;
use crate::question::budget::check_size;
use crate::report::Side;
use itertools::Itertools;
use judging::descending;
use rayon::prelude::*;
use std::cell::Cell;
use std::ops::Range;

/// The places that a race settles.
pub(super) const PLACES: usize = 3;
/// A view's work, in entrants that play every round. Of these, confirming the places takes about four.
const FULL_ENTRANTS: f64 = 12.0;
const OF_THOSE_TO_RACE: f64 = 8.0;
/// The work of a first round, and its fewest and most trials of each entrant.
const FIRST_NANOS: f64 = 0.4e9;
const FIRST_TRIALS: [u64; 2] = [2, 12];
/// Before so many trials, errors are too rough to drop anybody by.
const FEWEST_TO_JUDGE: u64 = 24;
/// No entrant plays more, since each trial is kept.
const MOST_TRIALS: f64 = 100_000.0;
/// Among those who dropped out, whose errors are wide, only chances this close count as a tie.
const NARROW_TIE: f64 = 0.01;
/// Each race and each confirmation has so many trial numbers to itself.
const NUMBERS_OF_A_RACE: u64 = 1 << 20;

/// One version of the battle.
pub(super) struct Entrant<'a> {
    pub(super) field: &'a CheckedField,
    /// Where entrants have classes, the best of each stays in to the end.
    pub(super) class: Option<usize>,
}

/// How the entrants of a race have done.
#[derive(Clone)]
pub(super) struct Standings {
    /// The indices of the entrants, the best first.
    pub(super) order: Vec<usize>,
    /// Each entrant's battles.
    pub(super) records: Vec<Record>,
    /// The battles of what they are measured against.
    pub(super) baseline: Record,
    /// The fresh battles of the first places, in their order, and last of the baseline. There are none before they are confirmed.
    fresh: Vec<Record>,
}

impl Standings {
    /// The battles to report for a place, and the baseline's that pair with them.
    pub(super) fn of_place(&self, place: usize) -> (&Record, &Record) {
        match self.fresh.split_last() {
            Some((baseline, first)) if place < first.len() => (&first[place], baseline),
            Some(_) | None => (&self.records[self.order[place]], &self.baseline),
        }
    }

    /// Whether the sample fails to put a place ahead of a later one.
    pub(super) fn are_level(&self, judge: Judge, place: usize, later: usize) -> bool {
        let [one, other] = match self.fresh.len() {
            confirmed if later + 1 < confirmed => [place, later].map(|place| &self.fresh[place]),
            _ => [place, later].map(|place| &self.records[self.order[place]]),
        };
        !judge.is_ahead(one, other)
    }

    pub(super) fn is_confirmed(&self) -> bool {
        !self.fresh.is_empty()
    }
}

/// Runs the races of one view. No two of them share a battle.
#[derive(Clone)]
pub(super) struct Racer<'w> {
    sampler: Sampler<'w>,
    /// The side that is advised.
    side: Side,
    pub(super) judge: Judge,
    /// The trials of an entrant that plays every round.
    most_trials: u64,
    usual_nanos: f64,
    races_run: Cell<u64>,
    /// The work that is done, and about how much there is in all.
    progress: Cell<[f64; 2]>,
}

impl<'w> Racer<'w> {
    /// For versions of this battle. The `shares` of all its races, added up, only set the pace of the progress bar.
    pub(super) fn new(sampler: Sampler<'w>, field: &CheckedField, side: Side, shares: f64) -> Self {
        let usual_nanos = trials::usual_nanos(field);
        let wanted = match sampler.budget.effort {
            Effort::Trials(trials) => trials as f64,
            Effort::Precision(points) => (50.0 * CONFIDENCE_95 / points).powi(2).round(),
        };
        let afforded = sampler.budget.most_nanos() / (FULL_ENTRANTS * usual_nanos);
        let most_trials = wanted
            .min(afforded.max(FEWEST_TO_JUDGE as f64))
            .min(MOST_TRIALS);
        let entrants = FULL_ENTRANTS + (shares - 1.0) * OF_THOSE_TO_RACE;
        Self {
            sampler,
            side,
            judge: Judge::of(field, side),
            most_trials: most_trials as u64,
            usual_nanos,
            races_run: Cell::new(0),
            progress: Cell::new([0.0, entrants * most_trials * usual_nanos]),
        }
    }

    /// The same for the other army, with the work that is left.
    pub(super) fn for_other_side(&self, field: &CheckedField) -> Self {
        let side = self.side.other();
        Self {
            side,
            judge: Judge::of(field, side),
            ..self.clone()
        }
    }

    /// Races the entrants with a share of the usual work, and shows `rough` the standings after each round.
    pub(super) fn race(
        &self,
        entrants: &[Entrant<'_>],
        baseline: &CheckedField,
        share: f64,
        rough: impl Fn(&Standings) -> Outcome<()>,
    ) -> Outcome<Standings> {
        let round_nanos = self.usual_nanos * (entrants.len() + 1) as f64;
        check_size(round_nanos / 8.0)?;
        let [fewest, most] = FIRST_TRIALS;
        let last = ((self.most_trials as f64 * share.min(1.0)) as u64).max(fewest);
        let mut goal = ((FIRST_NANOS / round_nanos) as u64)
            .clamp(fewest, most)
            .min(last);
        let mut nanos_left = share * OF_THOSE_TO_RACE * self.most_trials as f64 * self.usual_nanos;
        let first_number = self.next_numbers();
        let mut standings = Standings {
            order: (0..entrants.len()).collect(),
            records: vec![Record::default(); entrants.len()],
            baseline: Record::default(),
            fresh: Vec::new(),
        };
        let mut running = standings.order.clone();
        loop {
            let fields = running
                .iter()
                .map(|&index| entrants[index].field)
                .chain([baseline]);
            let numbers = first_number + standings.baseline.len()..first_number + goal;
            let mut played = self.play(&fields.collect_vec(), numbers)?;
            nanos_left -= played.iter().map(|record| record.nanos).sum::<f64>();
            standings.baseline.append(played.pop().unwrap_or_default());
            for (&index, record) in running.iter().zip(played) {
                standings.records[index].append(record);
            }
            running.sort_unstable();
            running = self
                .judge
                .order(running, &standings.records, &standings.baseline, 1.0);
            let dropped = (0..entrants.len()).filter(|index| !running.contains(index));
            let dropped = self.judge.order(
                dropped.collect(),
                &standings.records,
                &standings.baseline,
                NARROW_TIE,
            );
            standings.order = [running.clone(), dropped].concat();
            rough(&standings)?;

            if goal == last || nanos_left <= 0.0 {
                return Ok(standings);
            }
            if goal >= FEWEST_TO_JUDGE {
                running = self.within_reach(&running, entrants, &standings.records);
                if self.is_settled(&running, &standings.records) {
                    return Ok(standings);
                }
            }
            // The work that is left is shared evenly among the rounds to come.
            let rounds_left = (last as f64 / goal as f64).log2().ceil();
            let more = goal.min(last - goal);
            let nanos_each =
                nanos_left / rounds_left / more as f64 - standings.baseline.nanos_each();
            running = most_promising(&running, entrants, &standings.records, nanos_each);
            goal += more;
        }
    }

    /// Plays the first places and the baseline again, in battles that had no part in choosing them.
    /// Their order changes only where those clearly overturn it.
    pub(super) fn confirm(
        &self,
        standings: &mut Standings,
        entrants: &[Entrant<'_>],
        baseline: &CheckedField,
    ) -> Outcome<()> {
        let first = standings.order.iter().copied().take(PLACES).collect_vec();
        let fields = first
            .iter()
            .map(|&index| entrants[index].field)
            .chain([baseline])
            .collect_vec();
        let records = first.iter().map(|&index| &standings.records[index]);
        let nanos: f64 = records
            .chain([&standings.baseline])
            .map(Record::nanos_each)
            .sum();
        // Summons and stalemates can make these battles many times the usual work.
        let afforded = (FULL_ENTRANTS / 2.0 * self.usual_nanos / nanos).min(1.0);
        let fewest = FEWEST_TO_JUDGE.min(self.most_trials);
        let trials = ((self.most_trials as f64 * afforded) as u64).max(fewest);
        let first_number = self.next_numbers();
        let fresh = self.play(&fields, first_number..first_number + trials)?;

        let betters = |&place: &usize| {
            let rivals = fresh[..first.len()].iter();
            rivals
                .filter(|rival| self.judge.is_ahead(rival, &fresh[place]))
                .count()
        };
        let places = (0..first.len()).sorted_by_key(betters).collect_vec();
        standings
            .order
            .splice(..first.len(), places.iter().map(|&place| first[place]));
        standings.fresh = (places.into_iter().chain([first.len()]))
            .map(|place| fresh[place].clone())
            .collect();
        Ok(())
    }

    fn next_numbers(&self) -> u64 {
        NUMBERS_OF_A_RACE * self.races_run.replace(self.races_run.get() + 1)
    }

    fn play(&self, fields: &[&CheckedField], numbers: Range<u64>) -> Outcome<Vec<Record>> {
        let (sampler, side) = (self.sampler, self.side);
        let records = fields
            .par_iter()
            .map(|field| Record::play(sampler, field, side, numbers.clone()));
        let records: Vec<Record> = records
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Outcome<_>>()?;
        let [before, whole] = self.progress.get();
        let done = before + records.iter().map(|record| record.nanos).sum::<f64>();
        self.progress.set([done, whole]);
        sampler.work.reach((100.0 * done / whole) as usize, 100)?;
        Ok(records)
    }

    /// Those who could still take one of the places, or lead their class.
    fn within_reach(
        &self,
        running: &[usize],
        entrants: &[Entrant<'_>],
        records: &[Record],
    ) -> Vec<usize> {
        let stays = |&(place, &index): &(usize, &usize)| {
            let class = entrants[index].class;
            let rivals = running[..place]
                .iter()
                .filter(|&&rival| entrants[rival].class == class);
            let places = if class.is_some() { 1 } else { PLACES };
            let beats_him =
                |&&rival: &&usize| self.judge.is_out_of_reach(&records[rival], &records[index]);
            rivals.filter(beats_him).nth(places - 1).is_none()
        };
        running
            .iter()
            .enumerate()
            .filter(stays)
            .map(|(_, &index)| index)
            .collect()
    }

    fn is_settled(&self, running: &[usize], records: &[Record]) -> bool {
        let mut neighbours = running.iter().tuple_windows();
        running.len() <= PLACES
            && neighbours
                .all(|(&one, &next)| self.judge.is_out_of_reach(&records[one], &records[next]))
    }
}

/// As many of those in the running as can play a trial each with this much work. The first places and the best of each class always stay.
///
/// In a battle that is nearly always lost, running away early saves the most. So one who does the most harm is as promising as one who is placed first.
fn most_promising(
    running: &[usize],
    entrants: &[Entrant<'_>],
    records: &[Record],
    mut nanos: f64,
) -> Vec<usize> {
    let harm = |index: usize| {
        [Measure::Win, Measure::EnemyDead].map(|measure| records[index].mean(measure))
    };
    let by_harm = running.iter().map(|&index| (index, harm(index)));
    let by_harm = by_harm
        .sorted_by(|one, other| descending(&one.1, &other.1))
        .map(|(index, _)| index);
    let of_classes = running
        .iter()
        .filter(|&&index| entrants[index].class.is_some());
    let leaders = of_classes.unique_by(|&&index| entrants[index].class);
    let sure = running
        .iter()
        .take(PLACES)
        .chain(leaders)
        .copied()
        .unique()
        .collect_vec();
    let all = sure
        .iter()
        .copied()
        .chain(running.iter().copied().interleave(by_harm));
    let afforded = all.unique().enumerate().take_while(|&(place, index)| {
        nanos -= records[index].nanos_each();
        place < sure.len() || nanos >= 0.0
    });
    afforded.map(|(_, index)| index).collect()
}
