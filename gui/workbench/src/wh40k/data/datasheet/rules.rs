//! A unit's abilities and army rules, read from their wording.

use super::choices::Choosers;
use super::loadout_rules::Armed;
use super::models::Models;
use super::pick::{InProfiles, Pick, Profile};
use super::unworded;
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, UnitCard, is_core_ability};
use crate::wh40k::wording::Readings;
use itertools::Itertools;
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Change, Condition};

/// Gives a unit the rules of everything that was picked for it, the root first.
pub(super) fn add_all(
    armed: &Armed<'_, '_>,
    choosers: &Choosers,
    models: &mut Models<'_, '_>,
    unit: &mut UnitCard,
) {
    let (all, readings) = (armed.picks, armed.readings);
    let mut lasting = Vec::new();
    for (index, pick) in all.iter().enumerate() {
        for ability in pick.abilities() {
            let has_it = |own: &&Pick<'_>| own.abilities().any(|same| same.name == ability.name);
            let holders: Vec<&Pick<'_>> = all.iter().copied().filter(has_it).collect();
            let is_for_some = index > 0 && count(&holders) < models.size();
            let guards_others = ability.read(readings).sheet.guards_whole_unit;
            let is_an_option = choosers.is_an_option(ability);
            if !is_an_option && (!is_for_some || guards_others) {
                lasting.push(ability);
            }
            if is_core_ability(&ability.name) {
                continue;
            }
            let mut rule = read(ability, readings);
            if is_an_option {
                rule.put_on_a_switch();
                rule.menu = choosers.menu_of(ability).cloned();
            }
            unworded::doubt_if_its_weapon_is_missing(&mut rule, pick);
            let is_for_its_loadout = armed.settle(&mut rule);
            if is_for_its_loadout || index > 0 && !pick.is_model {
                leave_out_counted(&mut rule, pick.in_profiles);
            } else if index > 0 {
                // Wargear may be only an ability of the sort of model that has it.
                leave_out_counted(&mut rule, pick.in_profiles.min(InProfiles::ModelStats));
            }
            if is_for_some {
                keep_to_bearers(&mut rule, &holders, models);
            }
            add(unit, rule);
        }
    }
    choosers.doubt_those_without_options(&mut unit.rules);
    for ability in lasting {
        add_defences(ability, unit, readings);
    }
    add_damaged(all, unit);
    for (name, text) in super::bearers(all).flat_map(|pick| &pick.rule_texts) {
        if unit.has(name) && !super::is_glossary(name) && unworded::damaged(name).is_none() {
            add(unit, readings.rule(name, text, Source::Army));
        }
    }
}

/// Makes its rules call its models as its rows do. A wording may have `Sisters Errant` for `Sister Errant`.
pub(super) fn respell_models(unit: &mut UnitCard) {
    let clauses = unit.rules.iter_mut().flat_map(|rule| &mut rule.clauses);
    for test in clauses.flat_map(|clause| [&mut clause.models, &mut clause.contains]) {
        // The kernel allows for a plural at the end.
        let loosely = |name: &str| names::fold(name).trim_end_matches('s').to_owned();
        let is_respelt = |name: &&str| {
            names::singular(name) == names::singular(test) && loosely(name) != loosely(test)
        };
        let mut known = unit.models.iter().map(|row| row.plain_name());
        if !test.is_empty()
            && let Some(name) = known.find(is_respelt)
        {
            name.clone_into(test);
        }
    }
}

fn count(picks: &[&Pick<'_>]) -> u32 {
    (picks.iter()).fold(0, |sum, pick| sum.saturating_add(pick.count))
}

/// The core ability stands in for a Damaged profile that has no wording of its own.
fn add_damaged(all: &[&Pick<'_>], unit: &mut UnitCard) {
    let is_worded = |rule: &Rule| rule.name.starts_with("Damaged") && !rule.clauses.is_empty();
    let mut linked = super::bearers(all).flat_map(|pick| &pick.rules);
    if !unit.rules.iter().any(is_worded)
        && let Some(rule) = linked.find_map(|name| unworded::damaged(name))
    {
        add(unit, rule);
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
    let core = || unworded::damaged(&ability.name);
    let core = unworded::only_points(ability.wording())
        .then(core)
        .flatten();
    core.unwrap_or_else(|| ability.read(readings).rule.clone())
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

/// For a rule that only some models have. Their saves are in their own rows already. For anything
/// else they get the rule's name as a keyword, which the rule then asks for.
fn keep_to_bearers(rule: &mut Rule, holders: &[&Pick<'_>], models: &mut Models<'_, '_>) {
    let is_the_bearers = |clause: &ClauseSpec| clause.who == Recipient::Model;
    let is_in_the_row = |effect: &EffectSpec| {
        let is_a_save = |change| matches!(change, Change::Invulnerable(_) | Change::FeelNoPain(_));
        effect.when.is_empty() && effect.change.plain().is_some_and(is_a_save)
    };
    for clause in &mut rule.clauses {
        if is_the_bearers(clause) && clause.is_lasting() && clause.when.is_empty() {
            clause.defences.retain(|effect| !is_in_the_row(effect));
        }
    }
    rule.clauses
        .retain(|clause| clause.attacks() || clause.defends());
    if !rule.clauses.iter().any(is_the_bearers) {
        return;
    }
    let whole_row = |holder: &&Pick<'_>| {
        let index = models.bearer_of(holder)?;
        (holder.count >= models.row(index).count.into()).then_some(index)
    };
    let Some(bearers) = holders.iter().map(whole_row).collect::<Option<Vec<_>>>() else {
        let is_shared_out = |clause: &ClauseSpec| {
            is_the_bearers(clause) && clause.changes_dice() && clause.mortal_wounds.is_none()
        };
        if rule.clauses.iter().any(is_shared_out) {
            let doubt = "Only some models of the unit have it, and the data does not say which.";
            rule.set_unread(doubt.to_owned());
        }
        return;
    };
    // Tests of keywords give a meaning to marks such as `/` and `&`.
    let words = names::untagged(&rule.name).split([' ', ',', '/', '&']);
    let keyword = words.filter(|word| !word.is_empty()).join(" ");
    for index in bearers {
        models.mark(index, &keyword);
    }
    rule.keep_to_models(&keyword);
}
