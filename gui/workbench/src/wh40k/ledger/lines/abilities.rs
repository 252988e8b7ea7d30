//! Sorts a unit's rules into the parts that the ledger switches on, each with how often it holds.

use super::part_time::{self, Members, PartTime, uses_in_a_battle};
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, Status, Tag, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::{Bearing, Dial, Frequency};
use wargauge_kernel::attack::rules::Recipient;

/// A rule, or that part of it which holds equally often.
#[derive(Clone)]
pub(crate) struct Ability {
    /// With no wording, and with only the clauses of this part. They wait for no switch.
    pub(crate) rule: Rule,
    pub(crate) dial: Dial,
    /// For how much of a battle it holds.
    pub(crate) share: f64,
    pub(crate) bearing: Bearing,
    /// Wounds in a round.
    pub(crate) heals: f64,
}

/// A rule that a unit gives its friends: an aura, a buff for one of them, or a mark on an enemy.
#[derive(Clone)]
pub(crate) struct Buff {
    pub(crate) rule: Rule,
    pub(crate) share: f64,
    pub(crate) is_for_one: bool,
}

/// Whether a unit is part of an attached unit, and with whom.
#[derive(Clone, Copy)]
pub(crate) enum Attachment<'a> {
    Alone,
    Leading(&'a UnitCard),
    LedBy(&'a UnitCard),
}

/// The rules that the ledger reads. Army rules come in as boons, and stratagems not at all.
pub(crate) fn counted(card: &UnitCard) -> impl Iterator<Item = &Rule> {
    let is_off = |rule: &Rule| {
        card.inactive
            .iter()
            .any(|name| rule.option_called(name).is_some())
    };
    let is_own = |rule: &Rule| !matches!(rule.source, Source::Army | Source::Stratagem);
    (card.rules.iter())
        .filter(move |rule| is_own(rule) && !is_off(rule) && !rule.name.trim().is_empty())
}

/// A unit's own abilities, alone or attached, the datasheet's before the detachment's.
pub(crate) fn own(card: &UnitCard, attachment: Attachment<'_>) -> Vec<Ability> {
    let mut abilities: Vec<Ability> = counted(card)
        .flat_map(|rule| parts(rule, card, attachment))
        .collect();
    abilities
        .sort_by(|one, other| (one.dial.cmp(&other.dial)).then(other.share.total_cmp(&one.share)));
    abilities
}

fn parts(rule: &Rule, card: &UnitCard, attachment: Attachment<'_>) -> Vec<Ability> {
    let mut parts: Vec<Ability> = Vec::new();
    let is_own = |clause: &&ClauseSpec| reaches_owner(clause, rule) && holds_in(clause, attachment);
    let can_have = |clause: &&ClauseSpec| {
        !matches!(attachment, Attachment::Alone)
            || card.qualifies(&clause.unit) && card.qualifies(&clause.models)
    };
    let unit = match attachment {
        Attachment::Alone => vec![card],
        Attachment::Leading(other) | Attachment::LedBy(other) => vec![card, other],
    };
    let clauses = read_clauses(rule).filter(is_own).filter(can_have);
    for PartTime { clause, share } in timed(clauses, rule, &unit) {
        part_with(&mut parts, rule, share).rule.clauses.push(clause);
    }

    let moved = match attachment {
        Attachment::Leading(bodyguard) => bodyguard,
        Attachment::Alone | Attachment::LedBy(_) if rule.is(Tag::WhileLeading) => return parts,
        Attachment::Alone | Attachment::LedBy(_) => card,
    };
    // A detachment's wording names who gains in ways that only its clauses hold.
    if rule.source == Source::Detachment {
        return parts;
    }
    let bearing = rule.utility.bearing;
    let wounds_each = moved.models.iter().map(|row| row.wounds).min().unwrap_or(1);
    let heals = match rule.utility.heals {
        0.0 => rule.utility.revives * f64::from(wounds_each),
        wounds => wounds,
    };
    if bearing != Bearing::NONE || heals > 0.0 {
        let usual = match rule.is(Tag::ConditionalMovement) {
            true => Frequency::Sometimes,
            false => Frequency::Always,
        };
        let part = part_with(
            &mut parts,
            rule,
            uses_in_a_battle(rule).unwrap_or(usual.share()),
        );
        part.bearing = bearing;
        part.heals = heals;
    }
    parts
}

fn part_with<'p>(parts: &'p mut Vec<Ability>, rule: &Rule, share: f64) -> &'p mut Ability {
    let index = parts
        .iter()
        .position(|part| part.share == share)
        .unwrap_or(parts.len());
    if index == parts.len() {
        parts.push(Ability {
            rule: unworded(rule, Vec::new()),
            dial: if rule.source == Source::Detachment {
                Dial::Detachment
            } else {
                Dial::Abilities
            },
            share,
            bearing: Bearing::NONE,
            heals: 0.0,
        });
    }
    &mut parts[index]
}

fn unworded(rule: &Rule, clauses: Vec<ClauseSpec>) -> Rule {
    Rule {
        name: rule.name.clone(),
        status: Status::Switch,
        clauses,
        ..Rule::default()
    }
}

fn read_clauses(rule: &Rule) -> impl Iterator<Item = &ClauseSpec> {
    let is_read = rule.status != Status::Unread;
    rule.clauses.iter().filter(move |_| is_read)
}

/// Some clauses of a rule, each with its share. A unit takes the best of its free options in each
/// attack, if they all hold equally often. Of any others, the ledger takes the first.
fn timed<'r>(
    clauses: impl Iterator<Item = &'r ClauseSpec>,
    rule: &Rule,
    unit: Members<'_>,
) -> Vec<PartTime> {
    let mut parts = clauses
        .flat_map(|clause| part_time::parts(clause, rule, unit))
        .collect_vec();
    let options = || parts.iter().filter(|part| !part.clause.option.is_empty());
    let is_free_choice = !unit.is_empty()
        && options().all(|part| part.clause.free)
        && options().map(|part| part.share).all_equal();
    if !is_free_choice {
        let first = rule.options().first().copied().unwrap_or_default();
        parts.retain_mut(|part| {
            let option = std::mem::take(&mut part.clause.option);
            option.is_empty() || option == first
        });
    }
    parts
}

/// A buff for one friend is spent on another unit, so it is not its owner's too.
fn reaches_owner(clause: &ClauseSpec, rule: &Rule) -> bool {
    match clause.who {
        Recipient::OtherFriends => false,
        Recipient::Friends => !rule.is(Tag::OneFriend),
        Recipient::Model | Recipient::Unit => true,
    }
}

fn holds_in(clause: &ClauseSpec, attachment: Attachment<'_>) -> bool {
    let has_its_leader = match attachment {
        Attachment::LedBy(leader) => leader.qualifies(&clause.led_by),
        Attachment::Alone | Attachment::Leading(_) => clause.led_by.is_empty(),
    };
    has_its_leader && (!clause.leading || matches!(attachment, Attachment::Leading(_)))
}

/// Those parts of a unit's abilities that are like stats of its datasheet. They count at any setting of the dials.
pub(crate) fn like_stats(card: &UnitCard) -> Vec<Rule> {
    let stats_of = |clause: &ClauseSpec| {
        let both = clause.defences.iter().zip(clause.whole_defences());
        let kept = both.filter(|(_, whole)| whole.is_like_a_stat());
        let defences: Vec<EffectSpec> = kept.map(|(own, _)| own.clone()).collect();
        (clause.always_guards() && !defences.is_empty()).then(|| ClauseSpec {
            defences,
            ..clause.limits()
        })
    };
    counted(card)
        .filter(|rule| rule.source == Source::Ability)
        .map(|rule| unworded(rule, read_clauses(rule).filter_map(stats_of).collect()))
        .filter(|rule| !rule.clauses.is_empty())
        .collect()
}

/// What a unit gives its friends.
pub(crate) fn buffs(card: &UnitCard) -> Vec<Buff> {
    let mut buffs = Vec::new();
    for rule in counted(card).filter(|rule| rule.source != Source::Detachment) {
        let for_friends = read_clauses(rule).filter(|clause| {
            matches!(clause.who, Recipient::Friends | Recipient::OtherFriends)
                && clause.changes_dice()
        });
        // Someone must be there to gain from it, even if it is free.
        let waiting = for_friends.map(|clause| ClauseSpec {
            switch: true,
            ..clause.clone()
        });
        let parts = timed(waiting.collect_vec().iter(), rule, &[]);
        let Some(share) = parts.iter().map(|part| part.share).reduce(f64::max) else {
            continue;
        };
        let clauses = parts.into_iter().map(|part| part.clause).collect();
        buffs.push(Buff {
            share,
            is_for_one: rule.is(Tag::OneFriend),
            rule: unworded(rule, clauses),
        });
    }
    buffs
}
