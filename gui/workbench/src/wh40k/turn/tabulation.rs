//! Makes the table of each candidate attack: the odds of each state that it can leave its target
//! in, from each state that the target may be in by then. A target's states are its `Track`.

use super::candidates::{ADVICE, Candidate, Candidates};
use super::forces::Forces;
use super::later_marks::LaterMark;
use super::once_only;
use super::stages::{self, Probe, Stages};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{Budget, CheckedUnit, Phase};
use itertools::Itertools;
use std::ops::RangeInclusive;
use wargauge_kernel::attack::{Track, Volley};

/// As in the kernel. A real unit has a few hundred at most, under Precision.
const MOST_STATES: usize = 1000;
/// About 400 MB.
const MOST_ENTRIES: usize = 50_000_000;
/// Each mark for later attackers makes a target's tables four times as large, and the planner reads
/// them once for each subset of the attackers. A mark is left out where it would then read more than this.
const MOST_READS_WITH_MARKS: usize = 250_000_000;
/// The bounds of that count of readings. In a large turn the planner tries no more subsets than it has time for.
const READINGS: RangeInclusive<usize> = 256..=2048;
const MOST_MARKS: usize = 3;

/// The tables of some candidates, and what they leave out.
pub(super) struct Tabulation {
    /// For each target.
    pub(super) tracks: Vec<Track>,
    /// For each candidate.
    pub(super) tables: Vec<Vec<f64>>,
    /// For each target, the indices of the marks for later attackers that its states have.
    pub(super) marks: Vec<Vec<usize>>,
    /// The rules that are not counted.
    pub(super) left_out: Vec<String>,
    /// Why the odds are not exact, if they are not.
    pub(super) inexact: Vec<String>,
}

/// A target with all that can happen to it in the turn.
struct Followed<'f> {
    track: Track,
    /// One for each bit of the track's marks.
    marks: Vec<(usize, &'f LaterMark)>,
    /// The names of the marks that the track has no room for.
    left_out: Vec<&'f str>,
    /// With no attack on it, it needs none.
    stages: Option<Stages>,
}

impl Tabulation {
    pub(super) fn new(
        forces: &Forces<'_>,
        candidates: &Candidates<'_>,
        work: &Work,
    ) -> Outcome<Self> {
        let indices = (0..forces.targets.len()).collect_vec();
        let followed = work.map(&indices, |&index| {
            Followed::new(forces, index, &candidates.at(index))
                .map_err(|problem| problem.inside(&forces.targets[index].name))
        })?;
        let tracks = followed.iter().map(|own| own.track).collect_vec();
        Budget::of_a_view().reserve(cost(candidates, &tracks, work)?, ADVICE)?;

        let outfitted = (followed.iter().map(|own| own.outfitted(forces))).collect_vec();
        let units = (indices.iter())
            .map(|&index| {
                followed[index].checked(&outfitted[index], &forces.checked_targets[index])
            })
            .collect_vec();
        let tables = work.map(&candidates.all, |candidate| {
            followed[candidate.target].table(forces, candidate, &units[candidate.target])
        })?;

        let unfollowed = (candidates.all.iter().zip(&tables))
            .filter(|(_, table)| !table.is_exact)
            .map(|(candidate, _)| &forces.targets[candidate.target].name);
        let mut inexact = (unfollowed.unique())
            .map(|name| {
                format!("Some rules are taken to stay as they are now, whatever {name} loses.")
            })
            .collect_vec();
        inexact.extend(renewed_defences(forces, candidates));
        let marks = followed.iter().flat_map(|own| &own.left_out).unique();
        Ok(Self {
            tracks,
            tables: tables.into_iter().map(|table| table.odds).collect(),
            marks: (followed.iter())
                .map(|own| own.marks.iter().map(|&(index, _)| index).collect())
                .collect(),
            left_out: marks
                .map(|name| format!("The turn is too large to plan for {name} on every target. It counts once it is made."))
                .collect(),
            inexact,
        })
    }
}

impl Candidates<'_> {
    /// Whether a view has the time and the memory for their tables.
    pub(super) fn can_be_tabulated(&self, forces: &Forces<'_>, work: &Work) -> Outcome<bool> {
        let indices = (0..forces.targets.len()).collect_vec();
        let tracks = work.map(&indices, |&index| track_of(forces, index, &self.at(index)))?;
        let are_short = tracks.iter().all(|track| track.states() <= MOST_STATES);
        Ok(are_short && Budget::of_a_view().solves_left(cost(self, &tracks, work)?) > 0)
    }
}

/// The track that has every state in which some attacks can leave a target.
fn track_of(forces: &Forces<'_>, index: usize, attacks: &[&Candidate<'_>]) -> Outcome<Track> {
    let mut track = match attacks.first() {
        Some(first) => first.engagement.volley(&[]).track()?,
        None => Volley::new(&[], forces.checked_targets[index].unit()).track()?,
    };
    for attack in attacks {
        track = track.and(attack.with_volley(|volley| Ok(volley.track()?))?)?;
    }
    Ok(track)
}

fn cost(candidates: &Candidates<'_>, tracks: &[Track], work: &Work) -> Outcome<u64> {
    let costs = work.map(&candidates.all, |candidate| {
        candidate.with_volley(|volley| Ok(volley.steps_to_tabulate(tracks[candidate.target])?))
    })?;
    let lengths = (candidates.all.iter()).map(|candidate| tracks[candidate.target].table_length());
    if lengths.sum::<usize>() > MOST_ENTRIES {
        return Ok(u64::MAX);
    }
    Ok(costs.into_iter().fold(0, u64::saturating_add))
}

/// A line for each defence that is whole again in melee, which a track cannot follow.
fn renewed_defences(forces: &Forces<'_>, candidates: &Candidates<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, target) in forces.checked_targets.iter().enumerate() {
        let in_phase = |phase: Phase| {
            let mut all = candidates.all.iter();
            let first = all.find(|own| own.target == index && own.phase == Some(phase));
            first.map_or_else(Vec::new, |own| once_only::defences_against(&own.engagement))
        };
        let in_melee = in_phase(Phase::Melee);
        let renewed = (in_phase(Phase::Shooting).into_iter())
            .filter(|own| in_melee.contains(own) && once_only::is_for_each_phase(target, &own.name))
            .map(|own| own.name)
            .collect_vec();
        if !renewed.is_empty() {
            lines.push(format!(
                "{} can use {} in each phase, but it is counted once in the turn.",
                forces.targets[index].name,
                names::listed(&renewed)
            ));
        }
    }
    lines
}

/// Whether one of the attacks on a target can make a mark that another gains from.
fn can_matter(mark: &LaterMark, attacks: &[&Candidate<'_>]) -> Outcome<bool> {
    let plain = || attacks.iter().filter(|attack| attack.is_plain());
    let makers = plain().filter(|attack| attack.makes(mark)).collect_vec();
    for attack in plain() {
        let has_maker = (makers.iter()).any(|maker| maker.activation() != attack.activation());
        if has_maker && attack.gains_from(mark)? {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Table {
    odds: Vec<f64>,
    /// Whether every row has the rules as they stand in its state.
    is_exact: bool,
}

impl<'f> Followed<'f> {
    fn new(forces: &'f Forces<'_>, index: usize, attacks: &[&Candidate<'_>]) -> Outcome<Self> {
        let target = &forces.checked_targets[index];
        let track = track_of(forces, index, attacks)?;
        if track.states() > MOST_STATES {
            return Err(Problem::new(
                "has too many wounds to plan for; the limit is 999, or fewer with a once-only defence or if Precision can reach its characters",
            ));
        }

        let mut marks = Vec::new();
        for (place, mark) in forces.later_marks.iter().enumerate() {
            if !forces.has_later_mark(index, mark) && can_matter(mark, attacks)? {
                marks.push((place, mark));
            }
        }
        let activations = attacks
            .iter()
            .map(|attack| attack.activation())
            .unique()
            .count();
        let readings = 2usize
            .saturating_pow(activations as u32)
            .clamp(*READINGS.start(), *READINGS.end());
        let fits = |&count: &usize| {
            let marked = track.with_marks(count as u8);
            marked.states() <= MOST_STATES
                && marked.table_length().saturating_mul(attacks.len())
                    <= MOST_READS_WITH_MARKS / readings
        };
        let room = (1..=marks.len().min(MOST_MARKS)).rfind(fits).unwrap_or(0);
        let left_out = marks.split_off(room);
        let mut followed = Self {
            track: track.with_marks(room as u8),
            marks,
            left_out: left_out
                .iter()
                .map(|(_, mark)| mark.name.as_str())
                .collect(),
            stages: None,
        };
        if let Some(first) = attacks.first() {
            let mut probes: Vec<Probe> = Vec::new();
            for probe in attacks.iter().flat_map(|attack| followed.probes(attack)) {
                if !probes.contains(&probe) {
                    probes.push(probe);
                }
            }
            let volley = first.engagement.volley(&[]);
            followed.stages = Some(Stages::new(target, volley, followed.track, probes)?);
        }
        Ok(followed)
    }

    fn probes(&self, attack: &Candidate<'_>) -> Vec<Probe> {
        let gifts = self.marks.iter().map(|(_, mark)| mark.gift.name.as_str());
        stages::probes(&attack.engagement, &gifts.collect_vec())
    }

    /// The target in each stage but the first.
    fn outfitted(&self, forces: &Forces<'_>) -> Vec<Option<Outfitted<'_>>> {
        let stages = self.stages.iter().flat_map(Stages::all);
        stages
            .map(|stage| Some(Outfitted::new(stage.card()?, forces.edition)))
            .collect()
    }

    /// The same, checked. A card cannot hold some losses, such as those of Wounds that a rule has added.
    fn checked<'u>(
        &self,
        outfitted: &'u [Option<Outfitted<'_>>],
        before: &CheckedUnit<'_>,
    ) -> Vec<Option<CheckedUnit<'u>>> {
        let stages = self.stages.iter().flat_map(Stages::all).zip(outfitted);
        stages
            .map(|(stage, outfitted)| stage.checked(outfitted.as_ref()?, before).ok())
            .collect()
    }

    /// Those of its marks that pass a test, as bits.
    fn marks_that(&self, test: impl Fn(&LaterMark) -> bool) -> u8 {
        let passing = self.marks.iter().positions(|(_, mark)| test(mark));
        passing.fold(0, |bits, index| bits | 1 << index)
    }

    /// `units` has the target in each stage.
    fn table(
        &self,
        forces: &Forces<'_>,
        attack: &Candidate<'_>,
        units: &[Option<CheckedUnit<'_>>],
    ) -> Outcome<Table> {
        let track = self.track;
        let stages = self.stages.as_ref().expect("the target is attacked");
        let helpful = self.marks_that(|mark| mark.helps(&attack.engagement));
        // The stage and the marks that the attack meets in each state.
        let met = (stages
            .for_probes(&self.probes(attack))
            .into_iter()
            .enumerate())
        .map(|(state, stage)| (stage, track.marks_in(state) & helpful))
        .collect_vec();
        let made = self.marks_that(|mark| attack.makes(mark));
        let mut odds = vec![0.0; track.table_length()];
        let mut is_exact = true;
        for &(stage, marks) in met.iter().unique() {
            let mut fill = |attack: &Candidate<'_>| {
                attack.with_volley(|volley| {
                    let mut memory = vec![0.0; volley.memory_to_tabulate(track)?];
                    let is_wanted = |state: usize| met[state] == (stage, marks);
                    volley.tabulate_where(track, is_wanted, &mut odds, &mut memory)?;
                    if made != 0 {
                        volley.leave_marks(track, made, is_wanted, &mut odds)?;
                    }
                    Ok(())
                })
            };
            if (stage, marks) == (0, 0) {
                fill(attack)?;
                continue;
            }
            let target = (stage == 0).then(|| &forces.checked_targets[attack.target]);
            let later =
                (target.or(units[stage].as_ref())).map(|target| self.later(attack, target, marks));
            if later.is_none_or(|later| later.and_then(|later| fill(&later)).is_err()) {
                is_exact = false;
                fill(attack)?;
            }
        }
        Ok(Table { odds, is_exact })
    }

    /// The same attack on the target as it is later in the turn, with the marks of these bits.
    fn later<'a>(
        &self,
        attack: &Candidate<'a>,
        target: &'a CheckedUnit<'a>,
        marks: u8,
    ) -> Outcome<Candidate<'a>> {
        let mut engagement = attack.engagement.with_target(target);
        for (index, (_, mark)) in self.marks.iter().enumerate() {
            if marks >> index & 1 == 1 {
                engagement = mark.put_on(&engagement);
            }
        }
        attack.chosen_in(engagement)
    }
}
