//! What the odds of an attack leave out of the rules that are understood.

use crate::base::names;
use crate::wh40k::units::{CheckedRule, CheckedUnit, Engagement, Role, Source};
use itertools::Itertools;
use wargauge_kernel::attack::rules::Switch;
use wargauge_kernel::attack::{Change, Reroll, Roll};

const CHOICES_CUT_SHORT: &str =
    "The attack is too large to try each free choice, so a unit may not have made its best.";

/// A warning for each. Every view of an attack gives them.
pub(crate) fn omissions(engagement: &Engagement<'_>) -> Vec<String> {
    let all = [
        (!engagement.has_best_choices).then(|| CHOICES_CUT_SHORT.to_owned()),
        left_out(engagement),
        still_in_stats(engagement.target),
        critical_precision(engagement),
    ];
    all.into_iter()
        .flatten()
        .chain(shared_dice(engagement))
        .collect()
}

fn left_out(engagement: &Engagement<'_>) -> Option<String> {
    let target = engagement.party(Role::Target);
    let rules = target.left_out().map(|index| target.rules()[index].name());
    let rules: Vec<&str> = rules.unique().collect();
    let list = names::listed(&rules);
    (!rules.is_empty())
        .then(|| format!("Left out, since it guards only some models of the target: {list}."))
}

/// The solver re-rolls at most one die of each roll once, and no single save beside other re-rolls of saves.
fn shared_dice(engagement: &Engagement<'_>) -> Vec<String> {
    let attacker = engagement.party(Role::Attacker);
    let arms = attacker.arms().iter();
    let arms = arms.filter(|arm| engagement.phases().any(|phase| phase == arm.phase()));
    let effects = arms.flat_map(|&arm| attacker.named_effects_on(arm));
    let mut rerolls: Vec<(Roll, Reroll, &str)> = Vec::new();
    for (name, effect) in effects.chain(engagement.party(Role::Target).named_defences()) {
        match effect.change() {
            Change::Reroll(roll, dice) => rerolls.push((roll, dice, name)),
            Change::RerollOneDie(roll) => rerolls.push((roll, Reroll::Single, name)),
            _ => {}
        }
    }
    let singles = rerolls.iter().filter(|own| own.1 == Reroll::Single);
    let warning = |roll: Roll| {
        let clashes = |own: &&(Roll, Reroll, &str)| {
            own.0 == roll && (own.1 == Reroll::Single || roll == Roll::Save)
        };
        let rules: Vec<&str> = rerolls
            .iter()
            .filter(clashes)
            .map(|own| own.2)
            .unique()
            .collect();
        let (list, roll) = (names::listed(&rules), roll.key());
        (rules.len() > 1).then(|| {
            format!("{list} each re-roll for the {roll} roll, and only one of them is counted.")
        })
    };
    singles
        .map(|own| own.0)
        .dedup()
        .filter_map(warning)
        .unique()
        .collect()
}

/// Wargear that has changed a row's Wounds or its save cannot be told from the datasheet's own figures.
fn still_in_stats(target: &CheckedUnit<'_>) -> Option<String> {
    let rules = target.rules.iter().filter(|rule| rule.stays_in_stats());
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
