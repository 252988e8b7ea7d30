//! A unit's abilities and army rules, read from their wording.

use super::pick::{InProfiles, Pick, Profile};
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, UnitCard, is_core_ability};
use crate::wh40k::wording::Readings;
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Change, Condition};

/// The types of profile that are no option of another rule.
const PLAIN_KINDS: [&str; 4] = ["", "Abilities", "Transport", "Wargear Abilities"];

/// `all` is everything that was picked for the unit, the root first. It has its models already.
pub(super) fn add_all(all: &[&Pick<'_>], unit: &mut UnitCard, readings: &Readings) {
    for (index, pick) in all.iter().enumerate() {
        for ability in pick
            .abilities()
            .filter(|ability| !is_core_ability(&ability.name))
        {
            let bearers: u32 = (all.iter())
                .filter(|other| other.abilities().any(|same| same.name == ability.name))
                .fold(0, |sum, other| sum.saturating_add(other.count));
            let mut rule = read(ability, readings);
            let is_wargear = index > 0 && !pick.is_model;
            let is_for_some = index > 0 && bearers < unit.size();
            if is_wargear {
                leave_out_counted(&mut rule, pick.in_profiles);
            }
            if is_for_some {
                keep_to_bearers(&mut rule);
            }
            add(unit, rule);
        }
    }
    for ability in all.iter().flat_map(|pick| pick.abilities()) {
        add_defences(ability, unit, readings);
    }
    for (name, text) in super::bearers(all).flat_map(|pick| &pick.rule_texts) {
        if unit.has(name) && !super::is_glossary(name) {
            add(unit, readings.rule(name, text, Source::Army));
        }
    }
}

fn add(unit: &mut UnitCard, rule: Rule) {
    let is_new = !unit.rules.iter().any(|own| own.name == rule.name);
    if is_new && !rule.name.is_empty() {
        unit.rules.push(rule);
    }
}

/// A lasting defence still counts where its ability has no rule, or where the rest of that rule is not understood.
fn add_defences(ability: &Profile<'_>, unit: &mut UnitCard, readings: &Readings) {
    let reading = ability.read(readings);
    for effect in &reading.sheet.defences {
        let mut namesakes = unit
            .rules
            .iter()
            .filter(|own| own.name == reading.rule.name);
        let is_known = namesakes.any(|rule| rule.gives_defence(effect))
            || unit
                .defences
                .iter()
                .any(|own| own.to_kernel() == effect.to_kernel());
        if !is_known {
            unit.defences.push(EffectSpec {
                name: ability.name.trim().to_owned(),
                ..effect.clone()
            });
        }
    }
}

fn read(ability: &Profile<'_>, readings: &Readings) -> Rule {
    let mut rule = ability.read(readings).rule.clone();
    if !PLAIN_KINDS
        .iter()
        .any(|kind| names::same(kind, ability.kind))
    {
        rule.put_on_a_switch();
    }
    rule
}

/// Takes the lasting changes to stats that are in the profiles already out of a rule.
fn leave_out_counted(rule: &mut Rule, counted: InProfiles) {
    use Change::*;
    let is_phase = |when: &Condition| {
        matches!(
            when,
            Condition::Melee | Condition::Ranged | Condition::Psychic
        )
    };
    for clause in rule.clauses.iter_mut().filter(|clause| clause.is_lasting()) {
        if counted >= InProfiles::ModelStats
            && clause.when.is_empty()
            && clause.who == Recipient::Model
        {
            clause.wounds = None;
            remove(&mut clause.defences, |change| {
                matches!(change, Toughness(_) | Save(_) | SetSave(_))
            });
        }
        if counted == InProfiles::WeaponStatsToo && clause.when.iter().all(is_phase) {
            remove(&mut clause.effects, |change| {
                matches!(
                    change,
                    Attacks(_) | Skill(_) | Strength(_) | Ap(_) | Damage(_)
                )
            });
        }
    }
    rule.clauses
        .retain(|clause| clause.attacks() || clause.defends());
}

fn remove(effects: &mut Vec<EffectSpec>, is_it: fn(Change) -> bool) {
    effects.retain(|effect| !effect.change.plain().is_some_and(is_it));
}

/// For a rule that only some models have. Their saves are in their own rows already, and any other
/// change to dice cannot be limited to them, so it makes the rule unread.
fn keep_to_bearers(rule: &mut Rule) {
    let is_the_bearers = |clause: &ClauseSpec| clause.who == Recipient::Model;
    let is_a_save = |change| matches!(change, Change::Invulnerable(_) | Change::FeelNoPain(_));
    for clause in &mut rule.clauses {
        if is_the_bearers(clause) && clause.is_lasting() {
            remove(&mut clause.defences, is_a_save);
        }
    }
    rule.clauses
        .retain(|clause| clause.attacks() || clause.defends());
    let is_shared_out = |clause: &ClauseSpec| {
        is_the_bearers(clause) && clause.changes_dice() && clause.mortal_wounds.is_none()
    };
    if rule.clauses.iter().any(is_shared_out) {
        let doubt = "Only some models of the unit have it, and their weapons and wounds are not kept apart.";
        rule.set_unread(doubt.to_owned());
    }
}
