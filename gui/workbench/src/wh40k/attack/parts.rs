//! The parts of one rule that are for one side of an attack, and what keeps each from counting.

use crate::wh40k::units::{CheckedRule, ClauseSpec, Engagement, Role, need_in_words};
use wargauge_kernel::attack::rules::{
    Clause, Grant, Need, Owner, Party, Phase, Recipient, Rule, Switch, Truth,
};
use wargauge_kernel::attack::{Ability, Change, Condition};

/// One thing that a rule gives, in one phase of the attack.
#[derive(Clone, Copy)]
pub(super) struct Part<'e, 'a> {
    pub(super) spec: &'a ClauseSpec,
    checked: &'a CheckedRule<'a>,
    party: &'e Party<'e, 'a>,
    rule: Rule<'a>,
    clause: &'a Clause<'a>,
    phase: Phase,
}

/// Those of the rules of this name. `party` is the engagement's for that role.
pub(super) fn of<'e, 'a>(
    engagement: &Engagement<'a>,
    role: Role,
    party: &'e Party<'e, 'a>,
    name: &str,
) -> Vec<Part<'e, 'a>> {
    let rules = engagement.unit(role).rules.iter().zip(party.rules());
    let mut parts = Vec::new();
    for (checked, &rule) in rules.filter(|(_, rule)| rule.name() == name) {
        for (clause, &spec) in rule.clauses().iter().zip(&checked.parts) {
            if clause.grant().is_defence() != (role == Role::Target) || !matters(clause, party) {
                continue;
            }
            let phases = engagement.phases().filter(|&phase| clause.is_for(phase));
            parts.extend(phases.map(|phase| Part {
                spec,
                checked,
                party,
                rule,
                clause,
                phase,
            }));
        }
    }
    parts
}

/// What only lets a weapon fire matters only where something else would stop it.
fn matters(clause: &Clause<'_>, party: &Party<'_, '_>) -> bool {
    let Grant::Attack(effect) = clause.grant() else {
        return true;
    };
    match effect.change() {
        Change::Range(_) => party.distance().is_some(),
        Change::Gain(Ability::Assault) => party.situation().has(Condition::Advanced),
        _ => true,
    }
}

impl Part<'_, '_> {
    /// Whether it bears on the attack if its rule is switched so.
    pub(super) fn counts(&self, switch: Switch) -> bool {
        let rule = self.rule.with_switch(switch);
        self.party.holds(&rule, self.clause, self.phase) && self.has_anything_to_reach(self.phase)
    }

    fn has_anything_to_reach(&self, phase: Phase) -> bool {
        (self.party).has_any_for(self.rule.owner(), self.clause, phase)
    }

    fn needs_that_are(&self, wanted: impl Fn(Truth) -> bool) -> impl Iterator<Item = Need<'_>> {
        let truth = |&need: &Need<'_>| self.party.truth(need, self.rule.owner(), self.phase);
        self.clause.needs().filter(move |need| wanted(truth(need)))
    }

    /// What it needs that the scenario does not say, each as it would follow "if".
    pub(super) fn unknowns(&self) -> Vec<String> {
        let mut unknowns = Vec::new();
        if self.rule.owner() == Owner::Supporter {
            let friend = self.checked.card.title("the friend");
            unknowns.push(match self.clause.follows() {
                Some(_) => format!("{friend} has attacked first"),
                None => format!("{friend} is near enough"),
            });
        }
        unknowns.extend(
            self.needs_that_are(|truth| truth == Truth::Unknown)
                .map(need_in_words),
        );
        unknowns.extend(Some(self.spec.provided.clone()).filter(|words| !words.is_empty()));
        unknowns
    }

    /// All that it needs and that is known to be false, each as it would follow "if".
    pub(super) fn unmet(&self) -> Vec<String> {
        let unmet = self.needs_that_are(|truth| truth >= Truth::False);
        unmet.map(need_in_words).collect()
    }

    /// What it is for, if it names weapons or models that its unit does not have in any phase.
    pub(super) fn lacking(&self) -> Option<String> {
        let ClauseSpec {
            weapons,
            models,
            unit,
            ..
        } = self.spec;
        let is_own = matches!(self.clause.recipient(), Recipient::Model | Recipient::Unit);
        let is_of_bodyguard = self.rule.owner() == Owner::Member(0);
        let mut impossible = self.needs_that_are(|truth| truth == Truth::Impossible);
        if is_own && is_of_bodyguard && impossible.any(|need| matches!(need, Need::Unit(_))) {
            return Some(format!("{unit} units"));
        }
        if !is_own
            || Phase::ALL
                .into_iter()
                .any(|phase| self.has_anything_to_reach(phase))
        {
            return None;
        }
        match (weapons.as_str(), models.as_str()) {
            ("", "") => None,
            ("", models) => Some(format!("{models} models")),
            (weapons, "") => Some(format!("{weapons} weapons")),
            (weapons, models) => Some(format!("the {weapons} weapons of {models} models")),
        }
    }
}
