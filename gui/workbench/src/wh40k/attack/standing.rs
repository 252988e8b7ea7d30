//! How each rule of the two units stands in an attack.

use super::parts::{self, Part};
use crate::base::names;
use crate::wh40k::units::{CheckedRule, Engagement, Role, Status};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::{Owner, Party, Switch};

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
    /// It needs something that is known to be false.
    RuledOut,
    /// The player has turned it off.
    TurnedOff,
    /// It is not understood.
    Unread,
    /// It does nothing in this attack.
    Idle,
}

/// A way to switch a rule on that the known facts allow, and that would add something.
pub(super) struct Offer {
    /// A rule without options has option 0.
    pub(super) option: u8,
    /// What else must be true for it, each as it would follow "if".
    pub(super) needs: Vec<String>,
}

/// One rule of one side. Its copies, which never stack, have no line of their own.
pub(super) struct RuleLine<'a> {
    pub(super) rule: &'a CheckedRule<'a>,
    /// The engagement may have switched it since the unit was checked, as a turn's mark does.
    pub(super) switch: Switch,
    pub(super) standing: Standing,
    pub(super) offers: Vec<Offer>,
    /// The option with which the player could force it, if it is ruled out.
    pub(super) forced_option: Option<u8>,
    /// The option, the weapon or the model that the unit has chosen for itself, or nothing.
    pub(super) choice: String,
    /// Why it does nothing, in a sentence, or nothing.
    pub(super) reason: String,
    /// What it is for, if its unit has nothing of the kind.
    pub(super) lacking: Option<String>,
}

pub(super) fn lines<'a>(engagement: &Engagement<'a>, role: Role) -> Vec<RuleLine<'a>> {
    let party = engagement.party(role);
    let rules = engagement.unit(role).rules.iter().zip(party.rules());
    let distinct = rules.unique_by(|(rule, _)| &rule.spec.name);
    distinct
        .map(|(rule, own)| line(engagement, role, &party, rule, own.switch()))
        .collect()
}

fn line<'a>(
    engagement: &Engagement<'a>,
    role: Role,
    party: &Party<'_, 'a>,
    rule: &'a CheckedRule<'a>,
    switch: Switch,
) -> RuleLine<'a> {
    let parts = parts::of(engagement, role, party, &rule.spec.name);
    let options = 0..rule.spec.options().len().max(1) as u8;
    let is_follower = engagement.is_follower(role, &rule.spec.name);
    let offers: Vec<Offer> = (options.clone())
        .filter(|_| !is_follower)
        .filter_map(|option| offer(&parts, option))
        .collect();
    let counts = |switch| parts.iter().any(|part| part.counts(switch));
    let is_by_switch = |part: &Part<'_, '_>| {
        part.counts(switch) && (part.spec.free || !part.counts(Switch::Usual))
    };
    let is_in_stats = role == Role::Target && rule.is_in_stats() && rule.owner != Owner::Supporter;
    // The part that is nearest to counting says why the rule does not.
    let unmet = parts
        .iter()
        .map(Part::unmet)
        .filter(|needs| !needs.is_empty());
    let unmet = unmet.min_by_key(Vec::len).unwrap_or_default();
    let standing = if switch == Switch::Off {
        Standing::TurnedOff
    } else if rule.spec.status == Status::Unread {
        Standing::Unread
    } else if switch.option().is_some() && !is_follower && parts.iter().any(is_by_switch) {
        Standing::SwitchedOn
    } else if counts(switch) || is_in_stats {
        Standing::Applied
    } else if !offers.is_empty() {
        Standing::Available
    } else if !unmet.is_empty() {
        Standing::RuledOut
    } else {
        Standing::Idle
    };
    let lacking: Option<Vec<String>> = parts.iter().map(Part::lacking).collect();
    let lacking = lacking.and_then(|all| all.into_iter().next());
    let mut forcible = options.filter(|_| standing == Standing::RuledOut);
    RuleLine {
        rule,
        switch: if is_follower { Switch::Usual } else { switch },
        standing,
        offers,
        forced_option: forcible.find(|&option| counts(Switch::On(option))),
        choice: match standing {
            Standing::Applied | Standing::SwitchedOn => choice(party, rule, &parts, switch),
            _ => String::new(),
        },
        reason: match (standing, &lacking) {
            (Standing::RuledOut, _) => format!("Only if {}.", names::listed(&unmet)),
            (Standing::Idle, Some(wanted)) => format!("Only for {wanted}."),
            _ => String::new(),
        },
        lacking,
    }
}

/// A free option is no offer, since the unit has already taken the best.
fn offer(parts: &[Part<'_, '_>], option: u8) -> Option<Offer> {
    let is_added = |part: &&Part<'_, '_>| {
        let is_free_choice = part.spec.free && !part.spec.switch && part.unknowns().is_empty();
        part.counts(Switch::Used(option)) && !part.counts(Switch::Usual) && !is_free_choice
    };
    let added: Vec<&Part<'_, '_>> = parts.iter().filter(is_added).collect();
    let needs = added.iter().flat_map(|part| part.unknowns());
    (!added.is_empty()).then(|| Offer {
        option,
        needs: needs.unique().collect(),
    })
}

fn choice(
    party: &Party<'_, '_>,
    rule: &CheckedRule<'_>,
    parts: &[Part<'_, '_>],
    switch: Switch,
) -> String {
    let taken = parts
        .iter()
        .find(|part| part.spec.free && part.counts(switch));
    let option = taken.map(|part| part.spec.option.clone());
    let made = (party.choices())
        .find(|choice| party.rules()[usize::from(choice.rule())].name() == rule.spec.name);
    let arm = made.and_then(|choice| party.arms().get(usize::from(choice.arm()?)));
    let weapon = arm.map(|arm| arm.name()).filter(|name| !name.is_empty());
    let weapon = weapon.map(|name| format!("for the {name}"));
    option.into_iter().chain(weapon).join(", ")
}
