//! How each rule of the two units stands in an attack.

use crate::wh40k::units::{CheckedRule, CheckedUnit, Engagement, Role, Status};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::{self, Owner, Switch};

/// What a rule does in the attack at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// It counts without a switch.
    Applied,
    /// It has been switched on.
    SwitchedOn,
    /// It would count if it were switched on.
    Available,
    /// The player has turned it off.
    TurnedOff,
    /// It is not understood.
    Unread,
    /// It does nothing in this attack.
    Idle,
}

/// One rule of one side. Its copies, which never stack, have no line of their own.
pub(super) struct RuleLine<'a> {
    pub(super) rule: &'a CheckedRule<'a>,
    pub(super) standing: Standing,
    /// The options that would add something if they were switched on. A rule without options has option 0.
    pub(super) useful_options: Vec<u8>,
}

pub(super) fn unit_of<'a>(engagement: &Engagement<'a>, role: Role) -> &'a CheckedUnit<'a> {
    match role {
        Role::Attacker => engagement.attacker,
        Role::Target => engagement.target,
    }
}

pub(super) fn lines<'a>(engagement: &Engagement<'a>, role: Role) -> Vec<RuleLine<'a>> {
    let rules = &unit_of(engagement, role).rules;
    let distinct = rules.iter().unique_by(|rule| &rule.spec.name);
    distinct.map(|rule| line(engagement, role, rule)).collect()
}

fn line<'a>(engagement: &Engagement<'a>, role: Role, rule: &'a CheckedRule<'a>) -> RuleLine<'a> {
    let in_force = |switch| clauses_in_force(engagement, role, &rule.spec.name, switch);
    let usual = in_force(Switch::Usual);
    let options = 0..rule.spec.options().len().max(1) as u8;
    let useful_options: Vec<u8> = options
        .filter(|&option| in_force(Switch::On(option)) > usual)
        .collect();
    let is_in_stats = role == Role::Target && rule.is_in_stats() && rule.owner != Owner::Supporter;
    // The engagement may have switched it since the unit was checked, as a turn's mark does.
    let mut as_switched = engagement.party(role).rules().iter();
    let as_switched = as_switched.find(|own| own.name() == rule.spec.name);
    let switch = as_switched.map_or(rule.switch, |own| own.switch());
    let standing = if switch == Switch::Off {
        Standing::TurnedOff
    } else if rule.spec.status == Status::Unread {
        Standing::Unread
    } else if switch
        .option()
        .is_some_and(|option| useful_options.contains(&option))
    {
        Standing::SwitchedOn
    } else if rule.spec.status == Status::NoDice {
        Standing::Idle
    } else if usual > 0 || is_in_stats {
        Standing::Applied
    } else if useful_options.is_empty() {
        Standing::Idle
    } else {
        Standing::Available
    };
    RuleLine {
        rule,
        standing,
        useful_options,
    }
}

/// How many clauses of the rules of this name would bear on the attack, if they were switched so.
fn clauses_in_force(engagement: &Engagement<'_>, role: Role, name: &str, switch: Switch) -> usize {
    let party = engagement.party(role);
    let copies = party.rules().iter().filter(|rule| rule.name() == name);
    let only = engagement.phase.map(|phase| phase.to_kernel());
    let phases = rules::Phase::ALL
        .into_iter()
        .filter(|&phase| only.is_none_or(|only| only == phase));
    let in_force = |rule: rules::Rule<'_>| {
        let clauses = rule.clauses().iter().filter(|clause| {
            clause.grant().is_defence() == (role == Role::Target)
                && phases.clone().any(|phase| {
                    party.holds(&rule, clause, phase)
                        && party.has_any_for(rule.owner(), clause, phase)
                })
        });
        clauses.count()
    };
    copies.map(|rule| in_force(rule.with_switch(switch))).sum()
}
