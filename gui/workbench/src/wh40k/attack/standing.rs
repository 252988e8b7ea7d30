//! How each rule of the two units stands in an attack, and what is said of them beside its odds.

use crate::base::names;
use crate::wh40k::units::{CheckedRule, CheckedUnit, Engagement, Phase, Role, Source, Status};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::{Clause, Grant, Owner, Party, Switch};
use wargauge_kernel::attack::{Condition, Edition};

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
pub(super) struct Line<'a> {
    pub(super) rule: &'a CheckedRule<'a>,
    pub(super) standing: Standing,
    /// The options that would add something if they were switched on. A rule without options has option 0.
    pub(super) openings: Vec<u8>,
}

pub(super) fn unit_of<'a>(engagement: &Engagement<'a>, role: Role) -> &'a CheckedUnit<'a> {
    match role {
        Role::Attacker => engagement.attacker,
        Role::Target => engagement.target,
    }
}

pub(super) fn lines<'a>(
    engagement: &Engagement<'a>,
    role: Role,
    phase: Option<Phase>,
) -> Vec<Line<'a>> {
    let rules = &unit_of(engagement, role).rules;
    let distinct = rules.iter().unique_by(|rule| &rule.spec.name);
    distinct
        .map(|rule| line(engagement, role, phase, rule))
        .collect()
}

fn line<'a>(
    engagement: &Engagement<'a>,
    role: Role,
    phase: Option<Phase>,
    rule: &'a CheckedRule<'a>,
) -> Line<'a> {
    let in_force = |switch| clauses_in_force(engagement, role, phase, &rule.spec.name, switch);
    let usual = in_force(Switch::Usual);
    let options = 0..rule.spec.options().len().max(1) as u8;
    let openings: Vec<u8> = options
        .filter(|&option| in_force(Switch::On(option)) > usual)
        .collect();
    let is_in_stats = role == Role::Target && rule.is_in_stats && rule.owner != Owner::Supporter;
    let standing = match rule.switch {
        Switch::Off => Standing::TurnedOff,
        _ if rule.spec.status == Status::Unread => Standing::Unread,
        Switch::On(option) if openings.contains(&option) => Standing::SwitchedOn,
        _ if rule.spec.status == Status::NoDice => Standing::Idle,
        _ if usual > 0 || is_in_stats => Standing::Applied,
        _ if !openings.is_empty() => Standing::Available,
        _ => Standing::Idle,
    };
    Line {
        rule,
        standing,
        openings,
    }
}

/// How many clauses of the rules of this name would bear on the attack, if they were switched so.
fn clauses_in_force(
    engagement: &Engagement<'_>,
    role: Role,
    phase: Option<Phase>,
    name: &str,
    switch: Switch,
) -> usize {
    let (side, enemy) = engagement.sides(role);
    let mut side = side.clone();
    side.rules.retain(|rule| rule.name() == name);
    for rule in &mut side.rules {
        *rule = rule.with_switch(switch);
    }
    let count = |party: Party<'_, '_>| {
        let clauses = (0..side.rules.len()).flat_map(|place| party.clauses_in_force(place));
        clauses
            .filter(|clause| bears_on(clause, role, phase))
            .count()
    };
    side.facing(enemy, engagement.situation, count)
}

fn bears_on(clause: &Clause<'_>, role: Role, phase: Option<Phase>) -> bool {
    let other_phase = phase.map(|phase| match phase {
        Phase::Shooting => Condition::Melee,
        Phase::Melee => Condition::Ranged,
    });
    let (side, own) = match clause.grant() {
        Grant::Attack(effect) => (Role::Attacker, Some(effect)),
        Grant::MortalWounds(_) => (Role::Attacker, None),
        Grant::Defence(effect) => (Role::Target, Some(effect)),
        Grant::Cover | Grant::Stealth if phase == Some(Phase::Melee) => return false,
        // The kernel's enum may grow.
        _ => (Role::Target, None),
    };
    let is_for =
        |when| clause.conditions().has(when) || own.is_some_and(|own| own.conditions().has(when));
    side == role && !other_phase.is_some_and(is_for)
}

/// What the result says of one rule.
#[derive(Serialize)]
pub(super) struct RuleResult<'a> {
    name: &'a str,
    side: Role,
    standing: Standing,
}

/// What is said of the rules beside the odds.
#[derive(Default)]
pub(super) struct Account<'a> {
    pub(super) results: Vec<RuleResult<'a>>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn account<'a>(engagement: &Engagement<'a>, phase: Option<Phase>) -> Account<'a> {
    let mut account = Account::default();
    let mut counted = Vec::new();
    for (role, title) in [(Role::Attacker, "attacker"), (Role::Target, "target")] {
        let lines = lines(engagement, role, phase);
        let named = |test: &dyn Fn(&Line<'_>) -> bool| -> Vec<&str> {
            let found = lines.iter().filter(|line| test(line));
            found.map(|line| line.rule.spec.name.as_str()).collect()
        };
        let in_force = named(&|line| line.standing <= Standing::SwitchedOn);
        if !in_force.is_empty() {
            counted.push(format!("for the {title}, {}", names::listed(&in_force)));
        }
        let unread = named(&|line| line.standing == Standing::Unread && is_wanted(line.rule));
        if !unread.is_empty() {
            let list = names::listed(&unread);
            account.warnings.push(format!(
                "Not understood, so left out for the {title}: {list}."
            ));
        }
        if engagement.edition == Edition::Eleventh {
            let used = named(&|line| {
                line.standing == Standing::SwitchedOn && line.rule.spec.takes_the_phase()
            });
            if used.len() > 1 {
                let list = names::listed(&used);
                account.warnings.push(format!(
                    "A unit can take only one stratagem in a phase, and the {title} has {list}."
                ));
            }
        }
        account
            .warnings
            .extend(unknown_names(unit_of(engagement, role), title));
        let shown = lines.iter().filter(|line| line.standing != Standing::Idle);
        account.results.extend(shown.map(|line| RuleResult {
            name: &line.rule.spec.name,
            side: role,
            standing: line.standing,
        }));
    }
    account.warnings.extend(left_out(engagement));
    account.warnings.extend(critical_precision(engagement));
    if !counted.is_empty() {
        account
            .notes
            .push(format!("Rules counted: {}.", counted.join("; ")));
    }
    account
}

/// A stratagem or a supporter's rule is missed only by a player who has asked for it.
fn is_wanted(rule: &CheckedRule<'_>) -> bool {
    let is_optional = rule.spec.source == Source::Stratagem || rule.owner == Owner::Supporter;
    !is_optional || matches!(rule.switch, Switch::On(_))
}

fn unknown_names(unit: &CheckedUnit<'_>, title: &str) -> Vec<String> {
    let rules = || unit.rules.iter().map(|rule| rule.spec);
    let named = unit
        .card
        .members()
        .flat_map(|member| member.active.iter().chain(&member.inactive));
    let is_known = |name: &str| {
        rules().any(|rule| rule.option_called(name).is_some())
            || unit.covered.iter().any(|own| names::same(own, name))
    };
    let unknown = named.filter(|name| !is_known(name));
    let warning = |name: &String| {
        let cause = names::unknown("rule", name, rules().map(|rule| rule.name.as_str()));
        format!("Nothing is switched for the {title}: {cause}")
    };
    unknown.map(warning).collect()
}

fn left_out(engagement: &Engagement<'_>) -> Option<String> {
    let (side, enemy) = engagement.sides(Role::Target);
    let places: Vec<usize> = side.facing(enemy, engagement.situation, |party| {
        party.left_out().collect()
    });
    let rules: Vec<&str> = places
        .iter()
        .map(|&place| side.rules[place].name())
        .unique()
        .collect();
    let list = names::listed(&rules);
    (!rules.is_empty())
        .then(|| format!("Left out, since it guards only some models of the target: {list}."))
}

/// Precision on criticals matters only where characters have bodyguards.
fn critical_precision(engagement: &Engagement<'_>) -> Option<String> {
    let target = engagement.target_unit();
    if target
        .models()
        .iter()
        .map(|model| model.is_character())
        .all_equal()
    {
        return None;
    }
    let gives_it = |rule: &&CheckedRule<'_>| {
        let mut clauses = rule
            .spec
            .clauses
            .iter()
            .filter(|clause| clause.critical_precision);
        match rule.switch {
            Switch::Off => false,
            Switch::Usual => rule.spec.source != Source::Stratagem && clauses.next().is_some(),
            _ => clauses.next().is_some(),
        }
    };
    let rules = engagement.attacker.rules.iter().filter(gives_it);
    let rules: Vec<&String> = rules.map(|rule| &rule.spec.name).unique().collect();
    let list = names::listed(&rules);
    (!rules.is_empty()).then(|| format!("Precision on criticals is not simulated, so the characters are safer here than with {list}."))
}
