//! Rules that wait only for another, as many do for a Waaagh!, come on with it.

use super::checked_rules::CheckedRule;
use crate::base::names;
use wargauge_kernel::attack::rules::{Owner, Party, Phase, Rule, Switch, Truth};

/// The indices of a party's rules that come on by themselves. `checked` are the same rules as its own.
pub(super) fn followers(
    party: &Party<'_, '_>,
    checked: &[CheckedRule<'_>],
    phase: Option<Phase>,
) -> Vec<usize> {
    let rules = || checked.iter().zip(party.rules());
    let is_on = |name: &str| rules().any(|(own, rule)| is_on_as(party, own, rule, name, phase));
    let follows = |(own, rule): (&CheckedRule<'_>, &Rule<'_>)| {
        let mut waiting = own.parts.iter().filter(|part| part.switch).peekable();
        waiting.peek().is_some()
            && waiting.all(|part| !part.during.is_empty() && is_on(&part.during))
            && is_free(own, rule)
            && needs_nothing_unknown(party, rule, phase)
    };
    let indices = rules().enumerate().filter(|&(_, pair)| follows(pair));
    indices.map(|(index, _)| index).collect()
}

/// Whether a rule is in use or holds by itself, and it or its option has this name.
fn is_on_as(
    party: &Party<'_, '_>,
    own: &CheckedRule<'_>,
    rule: &Rule<'_>,
    name: &str,
    phase: Option<Phase>,
) -> bool {
    let is_called = |own: &str| names::singular(names::untagged(own)) == names::singular(name);
    match rule.switch().option() {
        Some(option) => {
            let option = own.spec.options().get(usize::from(option)).copied();
            is_called(rule.name()) || option.is_some_and(is_called)
        }
        None => {
            let holds = |phase| {
                rule.clauses()
                    .iter()
                    .any(|clause| party.holds(rule, clause, phase))
            };
            is_called(rule.name()) && phase.is_some_and(holds)
        }
    }
}

fn is_free(own: &CheckedRule<'_>, rule: &Rule<'_>) -> bool {
    rule.switch() == Switch::Usual
        && rule.owner() != Owner::Supporter
        && own.spec.cost.is_none()
        && own.spec.uses.is_none()
        && own.spec.options().is_empty()
}

/// Using a rule would take what is unknown to suit it.
fn needs_nothing_unknown(party: &Party<'_, '_>, rule: &Rule<'_>, only: Option<Phase>) -> bool {
    let phases = Phase::ALL.into_iter();
    phases
        .filter(|&phase| only.is_none_or(|only| only == phase))
        .all(|phase| {
            let clauses = rule.clauses().iter().filter(|clause| clause.is_for(phase));
            let mut needs = clauses.flat_map(|clause| clause.needs());
            needs.all(|need| party.truth(need, rule.owner(), phase) != Truth::Unknown)
        })
}
