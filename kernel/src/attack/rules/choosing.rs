//! The ways in which a party could make its free choices, and what follows from those that it has made.

use super::arm::{Arm, Phase};
use super::choice::Choice;
use super::clause::{Clause, OneOf};
use super::party::Party;
use super::rule::{Rule, Switch};

impl<'p, 'a> Party<'p, 'a> {
    /// The choices that have been made for it, by
    /// [`Engagement::with_best_choices`](crate::attack::engagement::Engagement::with_best_choices).
    pub fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        self.choices.0.into_iter().flatten()
    }

    /// Makes a choice, in place of any that was made for the same rule.
    pub fn with_choice(mut self, choice: Choice) -> Self {
        let mut slots = self.choices.0.iter_mut();
        if let Some(slot) = slots.find(|slot| slot.is_none_or(|made| made.rule == choice.rule)) {
            *slot = Some(choice);
        }
        self
    }

    /// Whether the rule at an index has anything to choose. Copies of a rule follow the first.
    pub(crate) fn may_choose_for(&self, index: usize) -> bool {
        let mut earlier = self.rules.iter().take(index);
        let offers_choice = |clause: &Clause<'a>| clause.is_free || clause.one_of.is_some();
        self.rules.get(index).is_some_and(|rule| {
            rule.clauses.iter().any(offers_choice) && earlier.all(|other| other.name != rule.name)
        })
    }

    /// The ways in which it could choose for the rule at an index, among those that would give it
    /// something in an attack of these phases.
    pub(crate) fn alternatives(
        self,
        index: usize,
        is_target: bool,
        phases: &'p [Phase],
    ) -> impl Iterator<Item = Choice> + Clone {
        let rule = self.rules.get(index).zip(u16::try_from(index).ok());
        rule.into_iter().flat_map(move |(rule, index)| {
            let last_option = free_options(rule).max();
            let options = (0..=last_option.unwrap_or(0)).map(move |own| last_option.and(Some(own)));
            options.flat_map(move |option| {
                let choice = Choice {
                    rule: index,
                    option,
                    arm: None,
                };
                self.with_choice(choice)
                    .with_each_arm(choice, rule, is_target, phases)
            })
        })
    }

    /// An option with each weapon that could be picked for it, or by itself if it picks none.
    fn with_each_arm(
        self,
        choice: Choice,
        rule: &'p Rule<'a>,
        is_target: bool,
        phases: &'p [Phase],
    ) -> impl Iterator<Item = Choice> + Clone {
        let in_force = move |phase: Phase| {
            rule.clauses.iter().filter(move |clause| {
                clause.grant.is_defence() == is_target
                    && self.holds(rule, clause, phase)
                    && self.has_any_for(rule.owner, clause, phase)
            })
        };
        let pick_for = move |arm: &Arm<'a>| {
            let mut clauses = in_force(arm.phase).filter(|_| phases.contains(&arm.phase));
            clauses.find_map(|own| {
                own.one_of
                    .filter(|_| self.reaches_arm(rule.owner, own, arm))
            })
        };
        let arms = self.arms.iter().zip(0..=u16::MAX);
        let picks = arms.filter_map(move |(arm, index)| {
            let one_of = pick_for(arm)?;
            let mut earlier = self.arms.iter().take(index.into());
            let is_repeat =
                earlier.any(|other| self.are_one(one_of, other, arm) && pick_for(other).is_some());
            (!is_repeat).then_some(Choice {
                arm: Some(index),
                ..choice
            })
        });
        let gives_option = |&phase: &Phase| in_force(phase).any(|clause| clause.option.is_some());
        let stands_alone = choice.option.is_some()
            && picks.clone().next().is_none()
            && phases.iter().any(gives_option);
        picks.chain(stands_alone.then_some(choice))
    }

    /// The free option of a rule that it takes: the one that was chosen, or else the first.
    pub(super) fn free_option(&self, rule: &Rule<'a>) -> Option<u8> {
        let chosen = self.choice_for(rule).and_then(|choice| choice.option);
        chosen.or_else(|| free_options(rule).next())
    }

    /// Whether these weapons are the ones that a clause for one weapon or model is given to. Until
    /// that has been chosen, it is the first of their phase that it could be.
    pub(super) fn is_picked(&self, rule: &Rule<'a>, clause: &Clause<'a>, arm: &Arm<'_>) -> bool {
        let Some(one_of) = clause.one_of else {
            return true;
        };
        let chosen = self.choice_for(rule).and_then(|choice| choice.arm);
        let could_be =
            |own: &&Arm<'a>| own.phase == arm.phase && self.reaches_arm(rule.owner, clause, own);
        let picked = match chosen {
            Some(index) => self.arms.get(usize::from(index)),
            None => self.arms.iter().find(could_be),
        };
        picked.is_none_or(|picked| self.are_one(one_of, picked, arm))
    }

    /// Whether two rows are the same weapon, or are carried by the same model.
    fn are_one(&self, one_of: OneOf, one: &Arm<'_>, other: &Arm<'_>) -> bool {
        match one_of {
            OneOf::Model => self.place_of(one) == self.place_of(other),
            OneOf::Weapon if one.mode_group.is_some() => {
                (one.member, one.mode_group) == (other.member, other.mode_group)
            }
            OneOf::Weapon => one == other,
        }
    }

    fn choice_for(&self, rule: &Rule<'a>) -> Option<Choice> {
        self.choices().find(|choice| {
            let chosen_for = self.rules.get(usize::from(choice.rule));
            chosen_for.is_some_and(|own| own.name == rule.name)
        })
    }
}

/// The options that a rule lets its unit take for nothing, where the player has taken none.
fn free_options<'a>(rule: &Rule<'a>) -> impl Iterator<Item = u8> + use<'a> {
    let is_open = rule.switch == Switch::Usual;
    let free = rule
        .clauses
        .iter()
        .filter(move |own| is_open && own.is_free);
    free.filter_map(|clause| clause.option)
}
