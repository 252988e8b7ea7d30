//! Has the kernel add an army's rules up.

use super::army::LedgerArmy;
use super::compile::Compiled;
use super::lines::setup::Setup;
use super::sources::Sources;
use super::values::{Participants, UnitValue};
use crate::base::{Outcome, Problem};
use crate::wh40k::built_in::army_rules::borrowed;
use crate::wh40k::units::CheckedUnit;
use itertools::Itertools;
use wargauge_kernel::army_rules::{Boons, Dials, Entry, Ledger, Lines, Subject};
use wargauge_kernel::{Cause, Error};

pub(crate) struct Settlement<'a> {
    pub(crate) sources: &'a Sources<'a>,
    pub(crate) army: &'a LedgerArmy,
    pub(crate) compiled: &'a Compiled<'a>,
    pub(crate) setups: &'a [Setup<'a>],
}

impl Settlement<'_> {
    /// Sets each unit's lines, adds each rule's part, and gives who takes part in each rule.
    pub(crate) fn settle(
        &self,
        dials: Dials,
        units: &mut [UnitValue],
        mut appraise: impl FnMut(usize, Boons) -> Outcome<Lines>,
    ) -> Outcome<Vec<Participants>> {
        self.with_subjects(|subjects| {
            // The kernel cannot be told of a problem, so after one it is given nothing to work on.
            let mut failure = None;
            let lines_of = |unit: usize, boons: Boons| {
                if failure.is_none() {
                    let going_on = self.sources.work.go_on();
                    match going_on.and_then(|()| appraise(unit, boons)) {
                        Ok(lines) => return lines,
                        Err(problem) => failure = Some(problem),
                    }
                }
                Lines::default()
            };
            let explain = |unit: usize, rule: usize, lines: Lines| {
                let spec = &self.army.rules.rules[self.compiled.origins[rule]];
                units[unit].explain(&spec.name, lines);
            };
            let mut entries = vec![Entry::EMPTY; subjects.len()];
            Ledger::new(&self.compiled.boons, &self.compiled.rules)
                .with_dials(dials)
                .with_weights(self.sources.scenario.weights)
                .settle(subjects, lines_of, &mut entries, explain)
                .map_err(with_advice)?;
            for (unit, entry) in units.iter_mut().zip(entries) {
                unit.lines = entry.lines();
            }
            failure.map_or_else(|| Ok(self.participants(subjects)), Err)
        })
    }

    /// Lends the army out in the kernel's form.
    fn with_subjects<T>(&self, task: impl FnOnce(&[Subject<'_>]) -> Outcome<T>) -> Outcome<T> {
        let members = &self.army.members;
        let mut units = Vec::new();
        let mut abilities = Vec::new();
        for (member, setup) in members.iter().zip(self.setups) {
            let unarmed = CheckedUnit::new(setup.card()).and_then(|unit| unit.armed_with(&[]));
            units.push(unarmed.map_err(|problem| problem.inside(&member.label))?);
            abilities.push(borrowed(&setup.card().abilities));
        }
        let subjects = members.iter().enumerate().map(|(index, member)| {
            Subject::new(member.card.plain_name(), units[index].unit())
                .with_abilities(&abilities[index])
                .with_copies(member.copies)
                .with_bodyguard(member.leads)
                .with_ally(member.is_ally)
        });
        task(&subjects.collect::<Vec<_>>())
    }

    fn participants(&self, subjects: &[Subject<'_>]) -> Vec<Participants> {
        let mut all = vec![Participants::default(); self.army.rules.rules.len()];
        for (rule, &origin) in self.compiled.rules.iter().zip(&self.compiled.origins) {
            let participants = &mut all[origin];
            participants.enablers = subjects
                .iter()
                .positions(|subject| rule.is_enabler(subject))
                .collect();
            participants.receivers = subjects
                .iter()
                .positions(|subject| rule.is_receiver(subject))
                .collect();
            for choice in rule.choices() {
                participants.boons = participants.boons.and(choice.boons());
            }
        }
        all
    }
}

fn with_advice(error: Error) -> Problem {
    if error.invalid_cause() == Some(Cause::TooManyCombinations) {
        return Problem::new(format!(
            "{error}; use fewer rules that change the same line of one unit"
        ));
    }
    error.into()
}
