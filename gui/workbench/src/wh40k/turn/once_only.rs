//! Defences and re-rolls that a unit has only so many of in a turn.

use super::scenario::is_part_of;
use super::step::Defence;
use crate::base::names;
use crate::wh40k::units::{
    CheckedUnit, EffectSpec, Engagement, Period, Role, Rule, Trait, UnitCard,
};
use itertools::Itertools;
use wargauge_kernel::attack::rules::{Grant, Switch};
use wargauge_kernel::attack::{Change, Condition, Reroll, Roll};

/// How many times a defence can be used, if it is one that runs out.
pub(super) fn uses_of(change: Change) -> Option<u8> {
    match change {
        Change::NullifyFailedSaves(saves) => Some(saves),
        Change::Reroll(Roll::Save, Reroll::Single) | Change::SetDieToSix(Roll::Save) => Some(1),
        _ => None,
    }
}

/// The target's defences that this attack could use up.
pub(super) fn defences_against(engagement: &Engagement<'_>) -> Vec<Defence> {
    let party = engagement.party(Role::Target);
    let mut defences = Vec::new();
    let mut add = |name: &str, uses: Option<u8>| {
        let name = name.to_owned();
        defences.extend(uses.map(|uses| Defence { name, uses }));
    };
    for rule in party.rules() {
        for clause in rule.clauses() {
            let uses = match clause.grant() {
                Grant::Defence(effect) => uses_of(effect.change()),
                grant => (grant == Grant::FragileInvulnerable).then_some(1),
            };
            let holds = |_: &u8| (engagement.phases()).any(|own| party.holds(rule, clause, own));
            add(rule.name(), uses.filter(holds));
        }
    }
    let members = engagement.target.card.members();
    for effect in members.flat_map(|member| &member.defences) {
        add(&title(effect), effect.change.plain().and_then(uses_of));
    }
    let distinct = defences.into_iter().unique_by(|own| own.name.clone());
    distinct.collect()
}

fn title(effect: &EffectSpec) -> String {
    if effect.name.is_empty() {
        effect.words()
    } else {
        effect.name.clone()
    }
}

/// Takes one use off the unit's defence of this name.
pub(super) fn use_up(unit: &mut UnitCard, name: &str) {
    let mut is_its_own = use_up_own(unit, name);
    for friend in unit.leaders.iter_mut().chain(&mut unit.supporters) {
        is_its_own |= use_up_own(friend, name);
    }
    if !is_its_own {
        // It is a built-in rule, such as a core stratagem.
        unit.inactive.push(name.to_owned());
    }
}

/// Says whether the member has such a defence.
fn use_up_own(member: &mut UnitCard, name: &str) -> bool {
    let is_it = |effect: &EffectSpec| names::same(&title(effect), name);
    let mut has_it = member.defences.iter().any(is_it);
    member
        .defences
        .retain_mut(|effect| !is_it(effect) || is_left_after_a_use(effect));
    for rule in (member.rules.iter_mut()).filter(|rule| names::same(&rule.name, name)) {
        has_it = true;
        let is_fragile = has_fragile_save(rule);
        for clause in &mut rule.clauses {
            clause
                .traits
                .retain(|&held| held != Trait::FragileInvulnerable);
            clause.defences.retain_mut(|effect| {
                let is_save = matches!(effect.change.plain(), Some(Change::Invulnerable(_)));
                !(is_fragile && is_save) && is_left_after_a_use(effect)
            });
        }
        // Only a lone model can have a fragile save.
        for row in (member.models.iter_mut()).filter(|row| is_fragile && row.count == 1) {
            row.invulnerable = None;
        }
    }
    has_it
}

fn is_left_after_a_use(effect: &mut EffectSpec) -> bool {
    match effect.change.plain() {
        Some(Change::NullifyFailedSaves(saves @ 2..)) => {
            effect.change = Change::NullifyFailedSaves(saves - 1).into();
            true
        }
        change => change.and_then(uses_of).is_none(),
    }
}

fn has_fragile_save(rule: &Rule) -> bool {
    let mut clauses = rule.clauses.iter();
    clauses.any(|clause| clause.traits.contains(&Trait::FragileInvulnerable))
}

/// Whether the unit's defence of this name stays used for the rest of the battle.
pub(super) fn is_gone_for_good(unit: &UnitCard, name: &str) -> bool {
    let rules = unit.members().flat_map(|member| &member.rules);
    let mut named = rules.filter(|rule| is_part_of(&rule.name, name));
    named.any(|rule| {
        rule.uses.is_some_and(|uses| uses.per == Period::Battle) || has_fragile_save(rule)
    })
}

/// Whether the unit's defence of this name is whole again in each phase.
pub(super) fn is_for_each_phase(unit: &CheckedUnit<'_>, name: &str) -> bool {
    let mut named = unit.rules.iter().filter(|rule| rule.spec.name == name);
    named.any(|rule| rule.spec.uses.is_some_and(|uses| uses.per == Period::Phase))
}

/// The rules that change a single die of a unit's attacks once in a turn, and that its guns would take.
pub(super) fn spent_on_shooting<'a>(unit: &CheckedUnit<'a>) -> Vec<&'a str> {
    let has_guns = unit.weapons.iter().any(|weapon| !weapon.row.melee);
    let is_for_a_shot = |effect: &EffectSpec| {
        let change = effect.change.plain();
        matches!(
            change,
            Some(
                Change::Reroll(_, Reroll::Single)
                    | Change::RerollOneDie(_)
                    | Change::SetDieToSix(_)
            )
        ) && !effect.when.contains(&Condition::Melee)
    };
    let spent = unit.rules.iter().filter(|rule| {
        let is_once =
            (rule.spec.uses).is_some_and(|uses| uses.times == 1 && uses.per > Period::Phase);
        let mut counted = rule.spec.clauses.iter().filter(|clause| match rule.switch {
            Switch::Off => false,
            Switch::Usual => clause.is_free(),
            Switch::Used(_) | Switch::On(_) => true,
        });
        is_once
            && has_guns
            && counted.any(|clause| {
                !clause.when.contains(&Condition::Melee) && clause.effects.iter().any(is_for_a_shot)
            })
    });
    spent.map(|rule| rule.spec.name.as_str()).unique().collect()
}
