//! Hands the candidate attacks to the kernel's planner.
//!
//! The planner needs a table for each attack: the odds of each state that it can leave its target
//! in, from each state that the target may be in by then. A target's states are its `Track`.

use super::candidates::{ADVICE, Candidate, Candidates};
use super::forces::Forces;
use super::step::Step;
use crate::base::{Outcome, Problem};
use crate::question::Work;
use crate::wh40k::units::Budget;
use wargauge_kernel::attack::turn::{Strike, Target, Turn};
use wargauge_kernel::attack::{Track, Volley};

/// As in the kernel. A real unit has a few hundred at most, under Precision.
const MOST_STATES: usize = 1000;
/// About 400 MB.
const MOST_ENTRIES: usize = 50_000_000;

pub(super) struct Tables<'t, 'a> {
    pub(super) forces: &'t Forces<'a>,
    pub(super) candidates: &'t Candidates<'a>,
    tracks: Vec<Track>,
    tables: Vec<Vec<f64>>,
}

fn with_volley<T>(
    candidate: &Candidate<'_>,
    read: impl FnOnce(Volley<'_>) -> Outcome<T>,
) -> Outcome<T> {
    read(
        candidate
            .engagement
            .volley(&candidate.engagement.weapons(&candidate.fired)),
    )
}

impl<'t, 'a> Tables<'t, 'a> {
    pub(super) fn new(
        forces: &'t Forces<'a>,
        candidates: &'t Candidates<'a>,
        work: &Work,
    ) -> Outcome<Self> {
        let tracks = tracks(forces, candidates, work)?;
        let costs = work.map(&candidates.all, |candidate| {
            with_volley(candidate, |volley| {
                Ok(volley.steps_to_tabulate(tracks[candidate.target])?)
            })
        })?;
        let entries: usize = candidates
            .all
            .iter()
            .map(|candidate| tracks[candidate.target].table_length())
            .sum();
        let cost = if entries > MOST_ENTRIES {
            u64::MAX
        } else {
            costs.into_iter().fold(0, u64::saturating_add)
        };
        Budget::of_a_view().reserve(cost, ADVICE)?;
        let tables = work.map(&candidates.all, |candidate| {
            let track = tracks[candidate.target];
            let mut table = vec![0.0; track.table_length()];
            with_volley(candidate, |volley| {
                Ok(volley.tabulate(
                    track,
                    &mut table,
                    &mut vec![0.0; volley.memory_to_tabulate(track)?],
                )?)
            })?;
            Ok(table)
        })?;
        Ok(Self {
            forces,
            candidates,
            tracks,
            tables,
        })
    }

    /// Shows `task` the turn in which each target is worth what `value` says, and memory for it.
    pub(super) fn with_turn<T>(
        &self,
        value: impl Fn(usize, Track) -> Target,
        task: impl FnOnce(&Turn<'_>, &mut [f64]) -> Outcome<T>,
    ) -> Outcome<T> {
        let targets: Vec<Target> = self
            .tracks
            .iter()
            .enumerate()
            .map(|(index, &track)| value(index, track))
            .collect();
        let strikes = self
            .candidates
            .all
            .iter()
            .zip(&self.tables)
            .map(|(candidate, table)| {
                Strike::new(candidate.attacker as u8, candidate.target as u8, table)
                    .with_parts(candidate.parts)
                    .with_stratagem(candidate.stratagem.map(|(index, _)| index))
                    .with_mark(candidate.is_marked)
                    .with_late(self.forces.is_second_phase(candidate.phase))
            });
        let strikes: Vec<Strike<'_>> = strikes.collect();
        let turn = Turn::new(&strikes, &targets)
            .with_stratagems(&self.candidates.costs, self.forces.scenario.command_points);
        task(&turn, &mut vec![0.0; turn.memory_needed()?])
    }

    pub(super) fn candidate(&self, index: u16) -> &Candidate<'a> {
        &self.candidates.all[usize::from(index)]
    }

    /// The chance that a candidate destroys its target by itself.
    pub(super) fn wipe_alone(&self, index: u16) -> f64 {
        // A table's first row starts from the target as it stands, and ends with it destroyed.
        let destroyed = self.tracks[self.candidate(index).target].states() - 1;
        self.tables[usize::from(index)][destroyed]
    }

    /// What each attack of a plan does, and what the whole plan is worth.
    pub(super) fn follow(
        &self,
        turn: &Turn<'_>,
        steps: &[u16],
        memory: &mut [f64],
    ) -> Outcome<(Vec<Step>, f64)> {
        let mut followed = Vec::new();
        let worth = turn.follow(steps, memory, |step, progress| {
            let candidate = self.candidate(step);
            let option = candidate.stratagem.map(|(_, option)| option);
            followed.push(Step {
                attacker: self.forces.attackers[candidate.attacker].name.clone(),
                target: self.forces.targets[candidate.target].name.clone(),
                phase: candidate.phase,
                weapons: candidate
                    .fired
                    .iter()
                    .map(|fired| candidate.engagement.weapon_title(fired.row))
                    .collect(),
                split: candidate.is_split,
                stratagem: option.map(|option| option.title()),
                command_points: option.and_then(|option| option.rule.cost).unwrap_or(0),
                marked: candidate.is_marked,
                wipe: progress.wipe,
                wounds_lost: progress.wounds,
            });
        })?;
        Ok((followed, worth))
    }
}

/// For each target, the track that has every state in which the attacks on it can leave it.
fn tracks(forces: &Forces<'_>, candidates: &Candidates<'_>, work: &Work) -> Outcome<Vec<Track>> {
    let of_candidates = work.map(&candidates.all, |candidate| {
        with_volley(candidate, |volley| Ok(volley.track()?))
    })?;
    let track_of = |index: usize| -> Outcome<Track> {
        let own = candidates
            .all
            .iter()
            .zip(&of_candidates)
            .filter(|(candidate, _)| candidate.target == index);
        let mut own = own.map(|(_, &track)| track);
        let track = match own.next() {
            Some(first) => own.try_fold(first, Track::and)?,
            None => Volley::new(&[], forces.checked_targets[index].unit()).track()?,
        };
        if track.states() > MOST_STATES {
            return Err(Problem::new(
                "has too many wounds to plan for; the limit is 999, or fewer if Precision can reach its characters",
            ));
        }
        Ok(track)
    };
    let targets = forces.targets.iter().enumerate();
    targets
        .map(|(index, own)| track_of(index).map_err(|problem| problem.inside(&own.name)))
        .collect()
}
