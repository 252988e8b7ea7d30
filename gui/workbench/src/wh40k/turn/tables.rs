//! Some ways with their tables, as the kernel's turn.

use super::candidates::{ADVICE, Way, Ways};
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
    pub(super) ways: &'t Ways<'a>,
    tracks: Vec<Track>,
    tables: Vec<Vec<f64>>,
}

fn with_volley<T>(way: &Way<'_>, read: impl FnOnce(Volley<'_>) -> Outcome<T>) -> Outcome<T> {
    read(way.engagement.volley(&way.engagement.weapons(&way.fired)))
}

impl<'t, 'a> Tables<'t, 'a> {
    pub(super) fn new(forces: &'t Forces<'a>, ways: &'t Ways<'a>, work: &Work) -> Outcome<Self> {
        let tracks = tracks(forces, ways, work)?;
        let costs = work.map(&ways.all, |way| {
            with_volley(way, |volley| {
                Ok(volley.steps_to_tabulate(tracks[way.target])?)
            })
        })?;
        let entries: usize = ways
            .all
            .iter()
            .map(|way| tracks[way.target].table_length())
            .sum();
        let cost = if entries > MOST_ENTRIES {
            u64::MAX
        } else {
            costs.into_iter().fold(0, u64::saturating_add)
        };
        Budget::of_a_view().reserve(cost, ADVICE)?;
        let tables = work.map(&ways.all, |way| {
            let track = tracks[way.target];
            let mut table = vec![0.0; track.table_length()];
            with_volley(way, |volley| {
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
            ways,
            tracks,
            tables,
        })
    }

    /// Shows `task` the turn in which each target is worth what `aim` says, and memory for it.
    pub(super) fn with_turn<T>(
        &self,
        aim: impl Fn(usize, Track) -> Target,
        task: impl FnOnce(&Turn<'_>, &mut [f64]) -> Outcome<T>,
    ) -> Outcome<T> {
        let targets: Vec<Target> = self
            .tracks
            .iter()
            .enumerate()
            .map(|(place, &track)| aim(place, track))
            .collect();
        let strikes = self.ways.all.iter().zip(&self.tables).map(|(way, table)| {
            Strike::new(way.attacker as u8, way.target as u8, table)
                .with_parts(way.parts)
                .with_stratagem(way.stratagem.map(|(place, _)| place))
                .with_mark(way.is_marked)
                .with_late(self.forces.is_late(way.phase))
        });
        let strikes: Vec<Strike<'_>> = strikes.collect();
        let turn = Turn::new(&strikes, &targets)
            .with_stratagems(&self.ways.costs, self.forces.scenario.command_points);
        task(&turn, &mut vec![0.0; turn.memory_needed()?])
    }

    pub(super) fn way(&self, step: u16) -> &Way<'a> {
        &self.ways.all[usize::from(step)]
    }

    /// The chance that a way destroys its target by itself.
    pub(super) fn wipe_alone(&self, step: u16) -> f64 {
        self.tables[usize::from(step)][self.tracks[self.way(step).target].states() - 1]
    }

    /// Some steps as a result has them, and their worth.
    pub(super) fn follow(
        &self,
        turn: &Turn<'_>,
        steps: &[u16],
        memory: &mut [f64],
    ) -> Outcome<(Vec<Step>, f64)> {
        let mut followed = Vec::new();
        let worth = turn.follow(steps, memory, |step, harmed| {
            let way = self.way(step);
            let opening = way.stratagem.map(|(_, opening)| opening);
            followed.push(Step {
                attacker: self.forces.attackers[way.attacker].name.clone(),
                target: self.forces.targets[way.target].name.clone(),
                phase: way.phase,
                weapons: way
                    .fired
                    .iter()
                    .map(|fired| way.engagement.weapon_title(fired.row))
                    .collect(),
                split: way.is_split,
                stratagem: opening.map(|opening| opening.title()),
                command_points: opening.and_then(|opening| opening.rule.cost).unwrap_or(0),
                marked: way.is_marked,
                wipe: harmed.wipe,
                wounds_lost: harmed.wounds,
            });
        })?;
        Ok((followed, worth))
    }
}

/// For each target, the track that serves every way at it.
fn tracks(forces: &Forces<'_>, ways: &Ways<'_>, work: &Work) -> Outcome<Vec<Track>> {
    let of_ways = work.map(&ways.all, |way| {
        with_volley(way, |volley| Ok(volley.track()?))
    })?;
    let track_of = |place: usize| -> Outcome<Track> {
        let own = ways
            .all
            .iter()
            .zip(&of_ways)
            .filter(|(way, _)| way.target == place);
        let mut own = own.map(|(_, &track)| track);
        let track = match own.next() {
            Some(first) => own.try_fold(first, Track::and)?,
            None => Volley::new(&[], forces.checked_targets[place].unit()).track()?,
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
        .map(|(place, own)| track_of(place).map_err(|problem| problem.inside(&own.name)))
        .collect()
}
