//! Gathers a unit's rules: its own, its leaders', its supporters' and the built-in ones.

use super::checked::CheckedUnit;
use super::checked_rules::{BuiltIn, CheckedRule, is_among};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::rules::rule::{Rule, Source, Status};
use itertools::Itertools;
use wargauge_kernel::attack::rules::Owner;

const MOST_RULES: usize = 200;
const MOST_SUPPORTERS: usize = 32;
/// What a unit's rules may give in all. A real unit with every stratagem has under 200.
const MOST_GRANTS: usize = 2000;

impl<'a> CheckedUnit<'a> {
    /// The same unit with its rules, and with those built-in ones that its own do not spell out.
    pub(crate) fn with_rules(mut self, built_in: &'a BuiltIn) -> Outcome<Self> {
        let unit = self.card;
        let check = |card: &'a UnitCard, owner| {
            counted("rules", &card.rules, 0..=MOST_RULES)?;
            each("rules", &card.rules, |rule| {
                CheckedRule::new(rule, card, owner, unit)
            })
        };
        let mut rules = check(unit, Owner::Member(0))?;
        for (index, leader) in unit.leaders.iter().enumerate() {
            let inside = |problem: Problem| problem.inside(format!("leaders[{index}]"));
            rules.extend(check(leader, Owner::Member(index + 1)).map_err(inside)?);
        }
        counted("supporters", &unit.supporters, 0..=MOST_SUPPORTERS)?;
        let supporting = each("supporters", &unit.supporters, |friend| {
            check(friend, Owner::Supporter)
        })?;
        rules.extend(supporting.concat());
        self.covered = &built_in.covers;
        let is_replaced = |own: &Rule| {
            let is_namesake = |rule: &Rule| names::same(&rule.name, &own.name);
            let is_bare = own.clauses.is_empty() && own.source == Source::Ability;
            own.source == Source::Army && built_in.covers(&own.name)
                || is_bare && built_in.rules.iter().any(is_namesake)
        };
        let replaced = rules.extract_if(.., |rule| is_replaced(rule.spec));
        let of_army = replaced.filter(|rule| rule.spec.source == Source::Army);
        self.stood_in_for = of_army.map(|rule| rule.spec).collect();
        for rule in &built_in.rules {
            if !rules
                .iter()
                .any(|own| names::same(&own.spec.name, &rule.name))
            {
                rules.push(CheckedRule {
                    is_built_in: true,
                    ..CheckedRule::new(rule, unit, Owner::Member(0), unit)?
                });
            }
        }
        if rules.iter().map(|rule| rule.clauses.len()).sum::<usize>() > MOST_GRANTS {
            return Err(Problem::at(
                "rules",
                "have more than the limit of 2,000 effects in all",
            ));
        }
        self.rules = rules;
        Ok(self)
    }

    /// Whether built-in switches stand for the army rule of this name.
    fn is_covered(&self, name: &str) -> bool {
        is_among(self.covered, name)
    }

    /// The abilities of its members that may change dice, and that it has no rule or stat for.
    pub(crate) fn bare_abilities(&self) -> Vec<&'a String> {
        let all = self.card.members().flat_map(UnitCard::bare_abilities);
        all.filter(|name| !self.is_covered(name)).unique().collect()
    }
}

/// What attacks between these units leave out, as warnings.
pub(crate) fn left_out(attackers: &[CheckedUnit<'_>], targets: &[CheckedUnit<'_>]) -> Vec<String> {
    let all = || attackers.iter().chain(targets);
    let unsimulated = attackers
        .iter()
        .flat_map(|attacker| attacker.warnings.clone());
    let doubts = (all().flat_map(|unit| unit.card.members()))
        .flat_map(|member| &member.doubts)
        .map(|doubt| format!("{doubt}."));
    let rules = all().flat_map(|unit| &unit.rules).map(|rule| rule.spec);
    let unread =
        rules.filter(|rule| rule.status == Status::Unread && rule.source != Source::Stratagem);
    let unread: Vec<&String> = unread.map(|rule| &rule.name).unique().collect();
    let unread = (!unread.is_empty())
        .then(|| format!("Not understood, so left out: {}.", names::listed(&unread)));
    unsimulated.chain(doubts).chain(unread).unique().collect()
}
