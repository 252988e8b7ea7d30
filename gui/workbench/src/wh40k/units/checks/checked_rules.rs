//! A unit's rule, checked and turned into the kernel's terms.

use super::turned_off::can_leave_stats;
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::rules::clause::ClauseSpec;
use crate::wh40k::units::rules::rule::{Rule, Status};
use wargauge_kernel::attack::rules::{self, Clause, Owner, Switch};

const MOST_CLAUSES: usize = 64;

/// The rules that a unit has without any data.
#[derive(Default)]
pub(crate) struct BuiltIn {
    pub(crate) rules: Vec<Rule>,
    /// The names of the army rules that they stand for.
    pub(crate) covers: Vec<&'static str>,
}

impl BuiltIn {
    pub(crate) fn covers(&self, name: &str) -> bool {
        is_among(&self.covers, name)
    }
}

pub(super) fn is_among(titles: &[&str], name: &str) -> bool {
    titles
        .iter()
        .any(|own| names::same(own, names::untagged(name)))
}

#[derive(Clone)]
pub(crate) struct CheckedRule<'a> {
    pub(crate) spec: &'a Rule,
    /// The unit that has it.
    pub(crate) card: &'a UnitCard,
    pub(crate) owner: Owner,
    pub(crate) switch: Switch,
    pub(crate) is_built_in: bool,
    pub(super) clauses: Vec<Clause<'a>>,
    /// The part of the rule that each of those is from.
    pub(crate) parts: Vec<&'a ClauseSpec>,
}

impl<'a> CheckedRule<'a> {
    pub(super) fn new(
        spec: &'a Rule,
        card: &'a UnitCard,
        owner: Owner,
        unit: &UnitCard,
    ) -> Outcome<Self> {
        if spec.name.trim().is_empty() {
            return Err(Problem::at("name", "is missing or empty"));
        }
        counted("clauses", &spec.clauses, 0..=MOST_CLAUSES)?;
        let options = spec.options();
        let to_kernel = |clause: &'a ClauseSpec| {
            let option = options.iter().position(|&name| name == clause.option);
            let option = option.map(|index| index as u8);
            clause.to_kernel(option)
        };
        let mut by_part = each("clauses", &spec.clauses, to_kernel)?;
        if spec.status == Status::Unread {
            by_part.clear();
        }
        let parts = by_part.iter().zip(&spec.clauses);
        let parts = parts.flat_map(|(clauses, part)| vec![part; clauses.len()]);
        (spec.utility.check()).map_err(|problem| problem.inside("utility"))?;
        Ok(Self {
            spec,
            card,
            owner,
            switch: switch_of(spec, card, owner, unit),
            is_built_in: false,
            parts: parts.collect(),
            clauses: by_part.concat(),
        })
    }

    /// Whether all that it gives is in the rows of its unit's models or weapons.
    pub(crate) fn is_in_stats(&self) -> bool {
        self.clauses.is_empty() && self.spec.status == Status::Applied
    }

    /// Whether it is turned off, but has changed its unit's rows in a way that cannot be undone.
    pub(crate) fn stays_in_stats(&self) -> bool {
        self.switch == Switch::Off && self.is_in_stats() && !can_leave_stats(self.spec)
    }

    pub(super) fn to_kernel(&self) -> rules::Rule<'_> {
        rules::Rule::new(&self.spec.name, &self.clauses)
            .with_owner(self.owner)
            .with_switch(self.switch)
    }
}

fn switch_of(rule: &Rule, card: &UnitCard, owner: Owner, unit: &UnitCard) -> Switch {
    // A leader may bring switches of its own, but a supporter's are the unit's to use.
    let choosers = [
        unit,
        if owner == Owner::Supporter {
            unit
        } else {
            card
        },
    ];
    let mut inactive = choosers.iter().flat_map(|chooser| &chooser.inactive);
    if inactive.any(|name| names::same(name, &rule.name)) {
        return Switch::Off;
    }
    let mut active = choosers.iter().flat_map(|chooser| &chooser.active);
    if let Some(option) = active.find_map(|name| rule.option_called(name)) {
        return Switch::On(option as u8);
    }
    let mut used = choosers.iter().flat_map(|chooser| &chooser.used);
    match used.find_map(|name| rule.option_called(name)) {
        Some(option) => Switch::Used(option as u8),
        None => Switch::Usual,
    }
}
