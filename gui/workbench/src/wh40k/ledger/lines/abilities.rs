//! Sorts a unit's rules into the parts that the ledger switches on, each with how often it holds.

use crate::wh40k::units::{ClauseSpec, EffectSpec, Period, Rule, Source, Status, Tag, UnitCard};
use wargauge_kernel::army_rules::{Bearing, Dial, Frequency};
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Condition, Conditions};

/// A rule, or that part of it which holds equally often.
#[derive(Clone)]
pub(crate) struct Ability {
    /// With no wording, and with only the clauses of this part.
    pub(crate) rule: Rule,
    pub(crate) dial: Dial,
    pub(crate) frequency: Frequency,
    pub(crate) bearing: Bearing,
    /// Wounds in a round.
    pub(crate) heals: f64,
}

/// A rule that a unit gives its friends: an aura, a buff for one of them, or a mark on an enemy.
#[derive(Clone)]
pub(crate) struct Buff {
    pub(crate) rule: Rule,
    pub(crate) frequency: Frequency,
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
    abilities.sort_by_key(|ability| (ability.dial, ability.frequency));
    abilities
}

fn parts(rule: &Rule, card: &UnitCard, attachment: Attachment<'_>) -> Vec<Ability> {
    let mut parts: Vec<Ability> = Vec::new();
    let is_own = |clause: &&ClauseSpec| reaches_owner(clause, rule) && holds_in(clause, attachment);
    let can_have = |clause: &&ClauseSpec| {
        !matches!(attachment, Attachment::Alone)
            || card.qualifies(&clause.unit) && card.qualifies(&clause.models)
    };
    for clause in first_option(rule).filter(is_own).filter(can_have) {
        let part = part_with(&mut parts, rule, frequency(clause, rule));
        part.rule.clauses.push(ClauseSpec {
            option: String::new(),
            ..clause.clone()
        });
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
        let part = part_with(&mut parts, rule, uses_in_a_battle(rule).unwrap_or(usual));
        part.bearing = bearing;
        part.heals = heals;
    }
    parts
}

fn part_with<'p>(
    parts: &'p mut Vec<Ability>,
    rule: &Rule,
    frequency: Frequency,
) -> &'p mut Ability {
    let index = parts
        .iter()
        .position(|part| part.frequency == frequency)
        .unwrap_or(parts.len());
    if index == parts.len() {
        parts.push(Ability {
            rule: unworded(rule, Vec::new()),
            dial: if rule.source == Source::Detachment {
                Dial::Detachment
            } else {
                Dial::Abilities
            },
            frequency,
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

/// Of a rule with options, the ledger takes the first.
fn first_option(rule: &Rule) -> impl Iterator<Item = &ClauseSpec> {
    let first = rule.options().first().copied().unwrap_or_default();
    let is_read = rule.status != Status::Unread;
    (rule.clauses.iter())
        .filter(move |clause| is_read && (clause.option.is_empty() || clause.option == first))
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

fn frequency(clause: &ClauseSpec, rule: &Rule) -> Frequency {
    let of_effects = clause
        .effects
        .iter()
        .chain(&clause.defences)
        .flat_map(|effect| &effect.when);
    let mut conditions = clause.when.iter().chain(of_effects);
    let needs_a_fact =
        conditions.any(|&condition: &Condition| Conditions::SITUATIONS.has(condition));
    let waits = clause.switch
        || !clause.needs.is_empty()
        || !clause.option.is_empty()
        || matches!(clause.who, Recipient::Friends | Recipient::OtherFriends);
    if needs_a_fact || waits && rule.is(Tag::Situational) {
        uses_in_a_battle(rule).unwrap_or(Frequency::Sometimes)
    } else if waits {
        uses_in_a_battle(rule).unwrap_or(Frequency::Often)
    } else {
        Frequency::Always
    }
}

fn uses_in_a_battle(rule: &Rule) -> Option<Frequency> {
    let uses = rule.uses.filter(|uses| uses.per == Period::Battle)?;
    match uses.times {
        ..=1 => Some(Frequency::OncePerBattle),
        2 => Some(Frequency::TwicePerBattle),
        3.. => None,
    }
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
        .map(|rule| unworded(rule, first_option(rule).filter_map(stats_of).collect()))
        .filter(|rule| !rule.clauses.is_empty())
        .collect()
}

/// What a unit gives its friends.
pub(crate) fn buffs(card: &UnitCard) -> Vec<Buff> {
    let mut buffs = Vec::new();
    for rule in counted(card).filter(|rule| rule.source != Source::Detachment) {
        let for_friends = first_option(rule)
            .filter(|clause| matches!(clause.who, Recipient::Friends | Recipient::OtherFriends));
        let clauses: Vec<ClauseSpec> = for_friends
            .filter(|clause| clause.changes_dice())
            .cloned()
            .collect();
        if clauses.is_empty() {
            continue;
        }
        let frequencies = clauses.iter().map(|clause| frequency(clause, rule));
        buffs.push(Buff {
            frequency: frequencies.min().unwrap_or(Frequency::Often),
            is_for_one: rule.is(Tag::OneFriend),
            rule: unworded(rule, clauses),
        });
    }
    buffs
}
