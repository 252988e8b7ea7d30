//! A unit with its leaders and their rules: which clauses hold, and whom they reach.

use super::arm::{Arm, Phase};
use super::choice::Choices;
use super::clause::{Clause, Grant, Recipient};
use super::need::BY_DISTANCE;
use super::phrases::{is_model, is_weapon};
use super::rule::{Owner, Rule, Switch};
use super::scale::scaled;
use crate::accessors::{builders, getters};
use crate::attack::{Conditions, Distance, Effect, LedUnit, Member, Unit};

/// A bodyguard and its leaders with their weapons, rules and losses, facing one enemy in one
/// situation. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party<'p, 'a> {
    pub(super) members: &'p [Member<'a>],
    pub(super) rules: &'p [Rule<'a>],
    pub(super) arms: &'p [Arm<'a>],
    pub(super) supporters: &'p [Member<'a>],
    pub(super) models_lost: u32,
    pub(super) enemy: &'p [Member<'a>],
    pub(super) enemy_models_lost: u32,
    pub(super) is_enemy_alone: bool,
    pub(super) situation: Conditions,
    pub(super) distance: Option<Distance>,
    pub(super) choices: Choices,
}

/// A clause with the rule that has it.
#[derive(Clone, Copy)]
pub(super) struct RuleClause<'a> {
    pub(super) rule_index: usize,
    pub(super) rule: Rule<'a>,
    pub(super) clause: &'a Clause<'a>,
}

/// One row of models of one member. A member with no models has a row 0 all the same, for its weapons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) member: usize,
    pub(super) row: usize,
}

impl<'p, 'a> Party<'p, 'a> {
    /// The first member is the bodyguard, or a unit on its own, and any others lead it. Leaders that
    /// have outlived their bodyguard follow a member with no models and no keywords.
    pub const fn new(members: &'p [Member<'a>], rules: &'p [Rule<'a>]) -> Self {
        Self {
            members,
            rules,
            arms: &[],
            supporters: &[],
            models_lost: 0,
            enemy: &[],
            enemy_models_lost: 0,
            is_enemy_alone: true,
            situation: Conditions::NONE,
            distance: None,
            choices: Choices::NONE,
        }
    }

    builders! {
        /// Gives it other rules.
        with_rules(rules: &'p [Rule<'a>]),
        /// Sets the weapons of all its members.
        with_arms(arms: &'p [Arm<'a>]),
        /// Sets the friends that are near it, for the rules that ask for one or for none.
        with_supporters(supporters: &'p [Member<'a>]),
        /// Sets how many models it has lost so far. Its members have only the models that are left.
        with_models_lost(models_lost: u32),
        /// Sets what is true on the table, as for a [`Volley`](crate::attack::Volley).
        with_situation(situation: Conditions),
        /// Sets how far away the enemy is.
        with_distance(distance: Option<Distance>),
    }

    /// Sets the party that it attacks or is attacked by.
    pub const fn against(self, enemy: Self) -> Self {
        Self {
            enemy: enemy.members,
            enemy_models_lost: enemy.models_lost,
            is_enemy_alone: enemy.supporters.is_empty(),
            ..self
        }
    }

    getters! {
        /// The bodyguard and its leaders.
        members: &'p [Member<'a>],
        /// The rules of them all.
        rules: &'p [Rule<'a>],
        /// The weapons of them all.
        arms: &'p [Arm<'a>],
        /// The friends that are near it.
        supporters: &'p [Member<'a>],
        /// How many models it has lost so far.
        models_lost: u32,
        /// The members of the other party.
        enemy: &'p [Member<'a>],
        /// What is true on the table.
        situation: Conditions,
        /// How far away the enemy is, if that is known.
        distance: Option<Distance>,
    }

    /// Whether a clause of a rule holds in a phase, as that rule is switched. It may still reach nothing.
    pub fn holds(&self, rule: &Rule<'a>, clause: &Clause<'a>, phase: Phase) -> bool {
        self.is_met(rule, clause, phase) && !self.is_outranked(rule, clause, phase)
    }

    /// Whether the party has any of the models that a clause is for, and any of its weapons in a phase.
    pub fn has_any_for(&self, owner: Owner, clause: &Clause<'a>, phase: Phase) -> bool {
        match clause.grant {
            Grant::Attack(_) | Grant::Again => (self.arms.iter())
                .any(|arm| arm.phase == phase && self.reaches_arm(owner, clause, arm)),
            _ => (self.places()).any(|place| self.reaches(owner, clause, place)),
        }
    }

    pub(crate) fn led_unit(&self) -> LedUnit<'p, 'a> {
        match self.members {
            [bodyguard, leaders @ ..] => LedUnit::new(*bodyguard, leaders),
            [] => LedUnit::new(Member::new(Unit::new(&[])), &[]),
        }
    }

    /// The keywords of each member in turn.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = &'a str> + use<'p, 'a> {
        let members = self.members.iter();
        members.flat_map(|member| member.unit().keywords()).copied()
    }

    /// How many grants of some kind can hold at most, as the rules are switched.
    pub(crate) fn most_grants(self, is_of_kind: impl Fn(&Grant<'a>) -> bool) -> usize {
        let of_kind = self.clauses().filter(|own| is_of_kind(&own.clause.grant));
        of_kind
            .filter(|own| self.is_chosen(&own.rule, own.clause))
            .count()
    }

    pub(super) fn clauses(self) -> impl Iterator<Item = RuleClause<'a>> {
        let rules = self.rules.iter().enumerate();
        rules.flat_map(|(rule_index, &rule)| {
            rule.clauses.iter().map(move |clause| RuleClause {
                rule_index,
                rule,
                clause,
            })
        })
    }

    /// The clauses that pass a test, without those that an earlier copy of their rule gives.
    pub(super) fn each_once(
        self,
        test: impl Fn(&RuleClause<'a>) -> bool + Copy,
    ) -> impl Iterator<Item = RuleClause<'a>> {
        self.clauses().filter(move |held| {
            let mut earlier = self.rules.iter().enumerate().take(held.rule_index);
            let is_given_by = |(rule_index, &rule): (usize, &Rule<'a>)| {
                let copy = RuleClause {
                    rule_index,
                    rule,
                    ..*held
                };
                rule.name == held.rule.name && rule.clauses.contains(held.clause) && test(&copy)
            };
            test(held) && !earlier.any(is_given_by)
        })
    }

    /// A clause's effect at its full size, with the conditions that are still to be decided for each attack.
    pub(super) fn limited(&self, held: &RuleClause<'a>, effect: Effect<'a>) -> Effect<'a> {
        let is_forced = matches!(held.rule.switch, Switch::On(_));
        let decided = if self.distance.is_some() && !is_forced {
            Conditions::SITUATIONS.without(BY_DISTANCE)
        } else {
            Conditions::SITUATIONS
        };
        Effect {
            change: scaled(effect.change, self.times(held.clause)),
            when: effect.when.with(held.clause.when).without(decided),
            ..effect
        }
    }

    /// How many times over a clause is given.
    pub(super) fn times(&self, clause: &Clause<'a>) -> u32 {
        clause
            .scale
            .map_or(1, |scale| scale.times(self.count(scale.count())))
    }

    /// Whether the rule's switch, or the unit's own free choice, lets a clause count.
    fn is_chosen(&self, rule: &Rule<'a>, clause: &Clause<'a>) -> bool {
        match rule.switch {
            Switch::Off => false,
            Switch::Usual => {
                let is_taken = |option| clause.is_free && self.free_option(rule) == Some(option);
                rule.owner != Owner::Supporter
                    && !clause.needs_switch
                    && clause.option.is_none_or(is_taken)
            }
            Switch::Used(option) | Switch::On(option) => {
                clause.option.is_none_or(|own| own == option)
            }
        }
    }

    fn is_met(&self, rule: &Rule<'a>, clause: &Clause<'a>, phase: Phase) -> bool {
        let is_given = |need| self.truth(need, rule.owner, phase).allows(rule.switch);
        self.is_chosen(rule, clause)
            && clause.is_for(phase)
            && clause.needs().all(is_given)
            && self.times(clause) > 0
    }

    /// A rule that is switched on could have both sides of an "if not". The later is the higher tier.
    fn is_outranked(&self, rule: &Rule<'a>, clause: &Clause<'a>, phase: Phase) -> bool {
        let is_opposed = |other: &Clause<'a>| {
            (clause.needs()).any(|own| other.needs().any(|need| need.is_opposite_of(own)))
        };
        let later = rule.clauses.iter().rev();
        let mut later = later.take_while(|other| *other != clause);
        rule.switch.option().is_some()
            && later.any(|other| is_opposed(other) && self.is_met(rule, other, phase))
    }

    /// Each row of models of each member.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + Clone + use<'p, 'a> {
        self.members.iter().enumerate().flat_map(|(member, own)| {
            (0..own.unit().models().len().max(1)).map(move |row| Place { member, row })
        })
    }

    pub(super) fn models_at(&self, place: Place) -> u16 {
        let member = self.members.get(place.member);
        let model = member.and_then(|member| member.unit().models().get(place.row));
        model.map_or(0, |model| model.count)
    }

    /// The models that carry an arm. A rule's mortal wounds have none.
    pub(super) fn place_of(&self, arm: &Arm<'_>) -> Option<Place> {
        let member = arm.member?;
        let rows = self.members.get(member)?.unit().models().iter().enumerate();
        let commonest = || rows.rev().max_by_key(|(_, model)| model.count);
        let row = (arm.bearer).or_else(|| commonest().map(|(row, _)| row));
        Some(Place {
            member,
            row: row.unwrap_or(0),
        })
    }

    pub(super) fn reaches(&self, owner: Owner, clause: &Clause<'a>, place: Place) -> bool {
        let is_in_reach = match clause.recipient {
            Recipient::Model => owner == Owner::Member(place.member),
            Recipient::Unit => owner != Owner::Supporter,
            Recipient::Friends => true,
            Recipient::OtherFriends => owner == Owner::Supporter,
        };
        is_in_reach && self.passes(place, clause.models)
    }

    /// Whether the models at a place pass a test of keywords and names.
    pub(super) fn passes(&self, place: Place, test: &str) -> bool {
        let role = match place.member {
            0 if self.members.len() > 1 => "Bodyguard",
            0 => "",
            _ => "Leader",
        };
        let member = self.members.get(place.member);
        member.is_some_and(|member| is_model(member, place.row, role, test))
    }

    pub(super) fn reaches_arm(&self, owner: Owner, clause: &Clause<'a>, arm: &Arm<'_>) -> bool {
        let place = self.place_of(arm);
        place.is_some_and(|place| self.reaches(owner, clause, place))
            && is_weapon(arm.name, &arm.weapon, clause.weapons)
    }
}
