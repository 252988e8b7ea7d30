//! An engagement later in a turn, when its target has taken losses.

use super::attack::WgModel;
use super::clause::WgUnitRule;
use super::engagement::WgEngagement;
use super::party::{WgMember, WgParty};
use crate::failure::{Failure, Outcome};
use crate::memory::Memory;
use crate::reading::{array, read};
use core::ptr::{from_ref, null};
use wargauge_kernel::attack::rules::{Clause, Party};
use wargauge_kernel::attack::{Edition, Survivors, Track, Volley};

/// Whether losses of the target could change which rules hold.
fn are_losses_felt(attacker: Party<'_, '_>, target: Party<'_, '_>) -> bool {
    let asks = |clause: &Clause<'_>| {
        !clause.facts().is_empty() || clause.scale().is_some() || !clause.contains().is_empty()
    };
    let mut rules = attacker.rules().iter().chain(target.rules());
    target.members().len() > 1 || rules.any(|rule| rule.clauses().iter().any(asks))
}

impl WgEngagement {
    /// Fills again the rows of a table in which the target has lost wounds, with the rules as they
    /// then stand. `volley` is the attack on the target as it is now. Says whether every row could be.
    pub(super) unsafe fn follow_losses(
        self,
        volley: Volley<'_>,
        track: Track,
        table: &mut [f64],
        memory: &mut Memory<'_>,
    ) -> Outcome<bool> {
        let mut memory = memory.scratch();
        let attacker = unsafe { read(self.attacker)?.party(&mut memory) }?;
        let target = unsafe { read(self.target)?.party(&mut memory) }?;
        if !are_losses_felt(attacker, target) {
            return Ok(true);
        }
        let losses = |state| (track.wounds_lost(state), track.character_wounds_lost(state));
        let mut is_exact = true;
        for first in (1..track.states() - 1).filter(|&state| losses(state) != losses(state - 1)) {
            let mut memory = memory.scratch();
            let mut fill = || {
                let target =
                    unsafe { read(self.target)?.left_in(volley, track, first, &mut memory) }?;
                let target = from_ref(memory.keep(target)?);
                let later = unsafe { Self { target, ..self }.volley(&mut memory) }?;
                let slots = memory.filled(later.memory_to_tabulate(track)?, 0.0)?;
                let is_wanted = |state| losses(state) == losses(first);
                Ok(later.tabulate_where(track, is_wanted, table, slots)?)
            };
            match fill() {
                Ok(()) => {}
                // Such as a loss of the Wounds that a rule has added, which no `WgModel` can hold.
                Err(Failure::Kernel(_)) => is_exact = false,
                Err(failure) => return Err(failure),
            }
        }
        Ok(is_exact)
    }
}

impl WgParty {
    /// What is left of a volley's target in a state. A member that is gone takes its rules with it.
    unsafe fn left_in(
        self,
        volley: Volley<'_>,
        track: Track,
        state: usize,
        memory: &mut Memory<'_>,
    ) -> Outcome<Self> {
        let before = unsafe { array(memory, self.members, self.member_count, |_, row| Ok(row)) }?;
        let survivors = survivors(volley, track, state, memory)?;
        let mut first_row = 0;
        let members = &*memory.list(before.len(), |memory, index| {
            let member = before.get(index).ok_or(Failure::Value("member_count"))?;
            let left = unsafe { member.left_of(volley, survivors, first_row, memory) };
            first_row += member.model_count as usize;
            left
        })?;
        let is_gone = |index: usize| {
            let has_models =
                |all: &[WgMember]| all.get(index).is_some_and(|own| own.model_count > 0);
            has_models(before) && !has_models(members)
        };
        // In 10th edition a leader that outlives its bodyguard is a unit of its own.
        let is_new_unit = is_gone(0) && volley.edition() == Edition::Tenth;
        let stays = |&index: &usize| !is_gone(index) || index == 0 && !is_new_unit;
        let kept = memory.gather(|| {
            let places = (0..members.len()).filter(stays);
            places.filter_map(|index| members.get(index).copied())
        })?;
        let rules = unsafe {
            array(memory, self.rules, self.rule_count, |_, rule| {
                Ok(match usize::try_from(rule.owner) {
                    Ok(owner) if is_gone(owner) => WgUnitRule {
                        owner: 0,
                        switched: -1,
                        ..rule
                    },
                    Ok(owner) => WgUnitRule {
                        owner: (0..owner).filter(stays).count() as i32,
                        ..rule
                    },
                    Err(_) => rule,
                })
            })
        }?;
        let left = survivors.iter().map(|own| u32::from(own.count)).sum();
        let slain = volley.target().size().saturating_sub(left);
        Ok(Self {
            members: kept.as_ptr(),
            member_count: kept.len() as u32,
            rules: rules.as_ptr(),
            models_lost: if is_new_unit {
                0
            } else {
                self.models_lost.saturating_add(slain)
            },
            ..self
        })
    }
}

/// Each row that is left, once, in the order in which they are lost.
fn survivors<'m>(
    volley: Volley<'_>,
    track: Track,
    state: usize,
    memory: &mut Memory<'m>,
) -> Outcome<&'m [Survivors]> {
    let mut parts = memory.stack(2 * volley.target().models().len())?;
    volley.survivors(track, state, |part| parts.push(part))?;
    let parts = &*parts.finish();
    memory.gather(|| {
        parts.iter().enumerate().filter_map(|(index, &part)| {
            let is_of_row = |other: &&Survivors| other.row == part.row;
            let mut whole = part;
            whole.count = parts.iter().filter(is_of_row).map(|own| own.count).sum();
            let is_first = !parts.iter().take(index).any(|other| is_of_row(&other));
            is_first.then_some(whole)
        })
    })
}

impl WgMember {
    /// The member with only its survivors, as a target. Its rows begin at `first_row` among the volley's.
    unsafe fn left_of(
        self,
        volley: Volley<'_>,
        survivors: &[Survivors],
        first_row: usize,
        memory: &mut Memory<'_>,
    ) -> Outcome<Self> {
        let rows = unsafe { array(memory, self.models, self.model_count, |_, row| Ok(row)) }?;
        let models = memory.gather(|| {
            survivors.iter().filter_map(|left| {
                Some(WgModel {
                    count: left.count.into(),
                    wounds_lost: left.wounds_lost.into(),
                    character: volley
                        .target()
                        .models()
                        .get(left.row)?
                        .is_character()
                        .into(),
                    ..*rows.get(left.row.checked_sub(first_row)?)?
                })
            })
        })?;
        let is_gone = models.is_empty() && !rows.is_empty();
        Ok(Self {
            models: models.as_ptr(),
            model_count: models.len() as u32,
            weapon_count: 0,
            keywords: if is_gone { null() } else { self.keywords },
            name: if is_gone { null() } else { self.name },
            stealth: if is_gone { 0 } else { self.stealth },
            ..self
        })
    }
}
