//! Hands the candidate attacks to the kernel's planner, and words what it finds.

use super::candidates::{Candidate, Candidates};
use super::forces::Forces;
use super::once_only;
use super::scenario::is_part_of;
use super::step::{Precision, Step};
use super::tabulation::Tabulation;
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::attack::{SwitchOption, needs_of, omissions};
use crate::wh40k::built_in::hidden_beyond;
use crate::wh40k::units::Role;
use itertools::Itertools;
use wargauge_kernel::attack::Track;
use wargauge_kernel::attack::rules::{Phase, Switch};
use wargauge_kernel::attack::turn::{Progress, Strike, Target, Turn};

pub(super) struct Tables<'t, 'a> {
    pub(super) forces: &'t Forces<'a>,
    pub(super) candidates: &'t Candidates<'a>,
    tabulation: Tabulation,
}

impl<'t, 'a> Tables<'t, 'a> {
    pub(super) fn new(
        forces: &'t Forces<'a>,
        candidates: &'t Candidates<'a>,
        work: &Work,
    ) -> Outcome<Self> {
        Ok(Self {
            forces,
            candidates,
            tabulation: Tabulation::new(forces, candidates, work)?,
        })
    }

    /// Whether every rule that is counted is followed exactly through the turn.
    pub(super) fn is_exact(&self) -> bool {
        self.tabulation.inexact.is_empty()
    }

    /// What was not tried, is left out, or is not exact.
    pub(super) fn warnings(&self) -> Vec<String> {
        let Tabulation {
            left_out, inexact, ..
        } = &self.tabulation;
        let plain = self
            .candidates
            .all
            .iter()
            .filter(|attack| attack.is_plain());
        let omitted = plain
            .flat_map(|attack| omissions(&attack.engagement))
            .unique();
        [
            &self.candidates.warnings[..],
            left_out,
            inexact,
            &omitted.collect_vec(),
        ]
        .concat()
    }

    /// Shows `task` the turn in which each target is worth what `value` says, and memory for it.
    pub(super) fn with_turn<T>(
        &self,
        value: impl Fn(usize, Track) -> Target,
        task: impl FnOnce(&Turn<'_>, &mut [f64]) -> Outcome<T>,
    ) -> Outcome<T> {
        let Tabulation { tracks, tables, .. } = &self.tabulation;
        let targets = tracks.iter().enumerate();
        let targets = targets
            .map(|(index, &track)| value(index, track))
            .collect_vec();
        let strikes = self
            .candidates
            .all
            .iter()
            .zip(tables)
            .map(|(candidate, table)| {
                Strike::new(candidate.attacker as u8, candidate.target as u8, table)
                    .with_parts(candidate.parts)
                    .with_stratagem(candidate.stratagem.map(|(index, _)| index))
                    .with_mark(candidate.is_marked)
                    .with_late(self.forces.is_second_phase(candidate.phase))
            });
        let strikes = strikes.collect_vec();
        let turn = Turn::new(&strikes, &targets)
            .with_stratagems(&self.candidates.costs, self.forces.scenario.command_points);
        task(&turn, &mut vec![0.0; turn.memory_needed()?])
    }

    pub(super) fn candidate(&self, index: u16) -> &Candidate<'a> {
        &self.candidates.all[usize::from(index)]
    }

    /// The chance that a candidate destroys its target by itself, and the mean wounds that it takes.
    pub(super) fn alone(&self, index: u16) -> (f64, f64) {
        // A table's first row starts from the target as it stands, and ends with it destroyed.
        let track = self.tabulation.tracks[self.candidate(index).target];
        let odds = &self.tabulation.tables[usize::from(index)][..track.states()];
        let wounds = (odds.iter().enumerate())
            .map(|(state, chance)| chance * track.wounds_lost(state) as f64);
        (odds[track.states() - 1], wounds.sum())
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
            followed.push(self.step(self.candidate(step), progress));
        })?;
        Ok((followed.into_iter().try_collect()?, worth))
    }

    fn step(&self, candidate: &Candidate<'_>, progress: Progress) -> Outcome<Step> {
        let (forces, engagement) = (self.forces, &candidate.engagement);
        let option = candidate.stratagem.map(|(_, option)| option);
        let made = (forces.later_marks.iter()).filter(|mark| candidate.makes(mark));
        Ok(Step {
            attacker: forces.attackers[candidate.attacker].name.clone(),
            target: forces.targets[candidate.target].name.clone(),
            phase: candidate.phase,
            weapons: (candidate.fired.iter())
                .map(|fired| engagement.weapon_title(fired.row))
                .collect(),
            split: candidate.is_split(),
            stratagem: option.map(|option| option.title()),
            command_points: option.and_then(|option| option.rule.cost).unwrap_or(0),
            marked: candidate.is_marked,
            needs: self.needs(candidate),
            leaves_marks: made.map(|mark| mark.name.clone()).collect(),
            precision: precision(candidate)?,
            once_only: once_only::defences_against(engagement),
            wipe: progress.wipe,
            wounds_lost: progress.wounds,
        })
    }

    /// What a candidate's stratagem and the mark need that the turn does not know.
    fn needs(&self, candidate: &Candidate<'_>) -> Vec<String> {
        let rules = candidate
            .engagement
            .attacker
            .rules
            .iter()
            .map(|rule| rule.spec);
        let of_mark = rules.filter(|rule| {
            candidate.is_marked && is_part_of(&rule.name, &self.forces.scenario.mark)
        });
        let advised = (of_mark.map(|rule| SwitchOption { rule, option: 0 }))
            .chain(candidate.stratagem.map(|(_, option)| option));
        let needs = advised.flat_map(|option| {
            let without = (candidate.engagement).with_switch(
                Role::Attacker,
                &option.rule.name,
                Switch::Usual,
            );
            needs_of(&without, &[option])
        });
        needs.unique().collect()
    }

    /// What a plan relies on, besides its stratagems and the mark.
    pub(super) fn notes(&self, plan: &[u16]) -> Vec<String> {
        let shots = (plan.iter().map(|&index| self.candidate(index))).filter(|attack| {
            attack
                .fired
                .iter()
                .any(|fired| attack.engagement.arm(fired.row).phase() == Phase::Shooting)
        });
        let hidden = shots
            .map(|attack| attack.target)
            .unique()
            .filter_map(|index| {
                let inches = hidden_beyond(self.forces.checked_targets[index].card)?;
                let name = &self.forces.targets[index].name;
                Some(format!("{name} can be shot only from within {inches}\"."))
            });
        self.notes_of_later_marks(plan)
            .into_iter()
            .chain(hidden)
            .collect()
    }

    /// A line for each mark that one attack of a plan makes and a later one gains from.
    fn notes_of_later_marks(&self, plan: &[u16]) -> Vec<String> {
        let forces = self.forces;
        let attacks = plan
            .iter()
            .map(|&index| self.candidate(index))
            .collect_vec();
        let mut notes = Vec::new();
        for (target, marks) in self.tabulation.marks.iter().enumerate() {
            for mark in marks.iter().map(|&index| &forces.later_marks[index]) {
                let mut at_it = attacks.iter().filter(|attack| attack.target == target);
                if let Some(maker) = at_it.find(|attack| attack.makes(mark))
                    && at_it.any(|later| mark.helps(&later.engagement))
                {
                    notes.push(format!(
                        "{} puts {} on {} for those after it, if {}.",
                        forces.attackers[maker.attacker].name,
                        mark.name,
                        forces.targets[target].name,
                        mark.proviso()
                    ));
                }
            }
        }
        notes
    }
}

fn precision(candidate: &Candidate<'_>) -> Outcome<Option<Precision>> {
    let engagement = &candidate.engagement;
    let weapons = engagement.weapons(&candidate.fired);
    let mut precise = 0;
    for weapon in weapons.chunks(1) {
        precise += usize::from(engagement.volley(weapon).track()?.is_precise());
    }
    let volley = engagement.volley(&weapons);
    let mut character_wounds = None;
    volley.survivors(volley.track()?, 0, |survivors| {
        let model = volley.target().models()[survivors.row];
        if model.is_character() {
            character_wounds.get_or_insert(model.wounds() - survivors.wounds_lost);
        }
    })?;
    Ok(character_wounds
        .filter(|_| precise > 0)
        .map(|wounds| Precision {
            all_weapons: precise == weapons.len(),
            character_wounds: wounds.into(),
        }))
}
