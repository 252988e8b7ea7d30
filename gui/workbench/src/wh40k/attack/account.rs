//! The notes and warnings about the two units' rules that go with an attack's odds.

use super::omissions::omissions;
use super::standing::{RuleLine, Standing, lines};
use crate::base::names;
use crate::wh40k::units::{CheckedRule, CheckedUnit, Engagement, Role, Source};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::Edition;
use wargauge_kernel::attack::rules::Owner;

/// What the result says of one rule.
#[derive(Serialize)]
pub(super) struct RuleResult<'a> {
    name: &'a str,
    side: Role,
    standing: Standing,
    #[serde(skip_serializing_if = "String::is_empty")]
    choice: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<String>,
}

impl<'a> RuleResult<'a> {
    fn of(line: &RuleLine<'a>, side: Role) -> Self {
        let needs = line.offers.iter().flat_map(|offer| &offer.needs);
        Self {
            name: &line.rule.spec.name,
            side,
            standing: line.standing,
            choice: line.choice.clone(),
            reason: line.reason.clone(),
            needs: needs.unique().cloned().collect(),
        }
    }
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
    let mut notes = Vec::new();
    for role in Role::ALL {
        let (lines, title) = (lines(engagement, role), role.word());
        let in_force = lines
            .iter()
            .filter(|line| line.standing <= Standing::SwitchedOn);
        let in_force: Vec<String> = in_force.map(with_choice).collect();
        if !in_force.is_empty() {
            counted.push(format!("for the {title}, {}", names::listed(&in_force)));
        }
        notes.extend(stand_ins(engagement.unit(role), &lines));
        warnings.extend(unread(&lines, title));
        if engagement.edition == Edition::Eleventh {
            warnings.extend(too_many_stratagems(&lines, title));
        }
        warnings.extend(lines.iter().filter_map(|line| of_no_use(line, title)));
        warnings.extend(unknown_names(engagement.unit(role), title));
        let shown = lines.iter().filter(|line| line.standing != Standing::Idle);
        results.extend(shown.map(|line| RuleResult::of(line, role)));
    }
    warnings.extend(omissions(engagement));
    let note = (!counted.is_empty()).then(|| format!("Rules counted: {}.", counted.join("; ")));
    Account {
        results,
        notes: note.into_iter().chain(notes).collect(),
        warnings,
    }
}

fn with_choice(line: &RuleLine<'_>) -> String {
    match (&line.rule.spec.name, line.choice.as_str()) {
        (name, "") => name.clone(),
        (name, choice) => format!("{name} ({choice})"),
    }
}

/// Says where a built-in army rule that counts has taken the place of the data's wording.
fn stand_ins(unit: &CheckedUnit<'_>, lines: &[RuleLine<'_>]) -> Option<String> {
    let counts = lines.iter().any(|line| {
        let is_built_in = line.rule.is_built_in && line.rule.spec.source == Source::Army;
        is_built_in && line.standing <= Standing::SwitchedOn
    });
    let worded = unit.stood_in_for.iter().map(|rule| &rule.name);
    let worded: Vec<&String> = worded.unique().collect();
    let list = names::listed(&worded);
    (counts && !worded.is_empty())
        .then(|| format!("A built-in version of {list} stands in for its wording."))
}

/// A rule that the player would expect to count: one that is ticked, or one of the unit's own datasheet.
fn of_no_use(line: &RuleLine<'_>, title: &str) -> Option<String> {
    let spec = line.rule.spec;
    let is_ticked = line.switch.option().is_some();
    let is_own = matches!(spec.source, Source::Ability | Source::Enhancement)
        && line.rule.owner != Owner::Supporter;
    let name = &spec.name;
    match (line.standing, &line.lacking) {
        (Standing::Idle | Standing::RuledOut, Some(wanted)) if is_own || is_ticked => {
            Some(format!(
                "{name} reaches nothing: it is read as being for {wanted}, which the {title} lacks."
            ))
        }
        (Standing::RuledOut, _) if is_ticked => Some(format!(
            "{name} is switched on, but does nothing here. {}",
            line.reason
        )),
        _ => None,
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
