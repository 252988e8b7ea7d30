//! The notes and warnings about the two units' rules that go with an attack's odds.

use super::standing::{RuleLine, Standing, lines, unit_of};
use crate::base::names;
use crate::wh40k::units::{CheckedRule, CheckedUnit, EffectSpec, Engagement, Role, Source};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::{Owner, Switch};
use wargauge_kernel::attack::{Change, Edition};

/// What the result says of one rule.
#[derive(Serialize)]
pub(super) struct RuleResult<'a> {
    name: &'a str,
    side: Role,
    standing: Standing,
}

/// The rules' part of a report.
pub(super) struct Account<'a> {
    pub(super) results: Vec<RuleResult<'a>>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn account<'a>(engagement: &Engagement<'a>) -> Account<'a> {
    let mut results = Vec::new();
    let mut counted = Vec::new();
    let mut warnings = Vec::new();
    for (role, title) in [(Role::Attacker, "attacker"), (Role::Target, "target")] {
        let lines = lines(engagement, role);
        let in_force = named(&lines, |line| line.standing <= Standing::SwitchedOn);
        if !in_force.is_empty() {
            counted.push(format!("for the {title}, {}", names::listed(&in_force)));
        }
        warnings.extend(unread(&lines, title));
        if engagement.edition == Edition::Eleventh {
            warnings.extend(too_many_stratagems(&lines, title));
        }
        warnings.extend(unknown_names(unit_of(engagement, role), title));
        let shown = lines.iter().filter(|line| line.standing != Standing::Idle);
        results.extend(shown.map(|line| RuleResult {
            name: &line.rule.spec.name,
            side: role,
            standing: line.standing,
        }));
    }
    warnings.extend(left_out(engagement));
    warnings.extend(still_in_stats(engagement.target));
    warnings.extend(critical_precision(engagement));
    let note = (!counted.is_empty()).then(|| format!("Rules counted: {}.", counted.join("; ")));
    Account {
        results,
        notes: Vec::from_iter(note),
        warnings,
    }
}

fn named<'a>(lines: &[RuleLine<'a>], test: impl Fn(&RuleLine<'a>) -> bool) -> Vec<&'a str> {
    let found = lines.iter().filter(|line| test(line));
    found.map(|line| line.rule.spec.name.as_str()).collect()
}

fn unread(lines: &[RuleLine<'_>], title: &str) -> Option<String> {
    let rules = named(lines, |line| {
        line.standing == Standing::Unread && is_wanted(line.rule)
    });
    let list = names::listed(&rules);
    (!rules.is_empty()).then(|| format!("Not understood, so left out for the {title}: {list}."))
}

fn too_many_stratagems(lines: &[RuleLine<'_>], title: &str) -> Option<String> {
    let used = named(lines, |line| {
        line.standing == Standing::SwitchedOn && line.rule.spec.takes_the_phase()
    });
    let list = names::listed(&used);
    let words = "A unit can take only one stratagem in a phase";
    (used.len() > 1).then(|| format!("{words}, and the {title} has {list}."))
}

/// Whether an unread rule deserves a warning. A stratagem or a supporter's rule does only once it is switched on.
fn is_wanted(rule: &CheckedRule<'_>) -> bool {
    let is_optional = rule.spec.source == Source::Stratagem || rule.owner == Owner::Supporter;
    !is_optional || rule.switch.option().is_some()
}

fn unknown_names(unit: &CheckedUnit<'_>, title: &str) -> Vec<String> {
    let rules = || unit.rules.iter().map(|rule| rule.spec);
    let named = unit.card.members().flat_map(|member| {
        member
            .used
            .iter()
            .chain(&member.active)
            .chain(&member.inactive)
    });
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
    let target = engagement.party(Role::Target);
    let rules = target.left_out().map(|index| target.rules()[index].name());
    let rules: Vec<&str> = rules.unique().collect();
    let list = names::listed(&rules);
    (!rules.is_empty())
        .then(|| format!("Left out, since it guards only some models of the target: {list}."))
}

/// A lasting save is among a model's stats too, where no switch reaches it.
fn still_in_stats(target: &CheckedUnit<'_>) -> Option<String> {
    let stays = |rule: &&CheckedRule<'_>| {
        let clauses = rule.spec.clauses.iter();
        let mut defences = clauses.flat_map(|clause| &clause.defences);
        let is_a_stat = |effect: &EffectSpec| {
            let mut models = rule.card.models.iter();
            match effect.change.plain() {
                Some(Change::Invulnerable(needs)) => {
                    models.any(|row| row.invulnerable == Some(needs))
                }
                Some(Change::FeelNoPain(needs)) => {
                    models.any(|row| row.feel_no_pain == Some(needs))
                }
                _ => false,
            }
        };
        rule.switch == Switch::Off && (rule.is_in_stats() || defences.any(is_a_stat))
    };
    let rules = target.rules.iter().filter(stays);
    let rules: Vec<&String> = rules.map(|rule| &rule.spec.name).unique().collect();
    let list = names::listed(&rules);
    (!rules.is_empty()).then(|| format!("Turned off, but still among the target's stats: {list}."))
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
            Switch::Used(_) | Switch::On(_) => clauses.next().is_some(),
        }
    };
    let rules = engagement.attacker.rules.iter().filter(gives_it);
    let rules: Vec<&String> = rules.map(|rule| &rule.spec.name).unique().collect();
    let list = names::listed(&rules);
    let words = "Precision on criticals is not simulated, so the characters are safer here";
    (!rules.is_empty()).then(|| format!("{words} than with {list}."))
}
