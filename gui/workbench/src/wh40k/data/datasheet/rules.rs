//! A unit's abilities and army rules, read from their wording.

use super::pick::{Pick, Profile};
use crate::base::names;
use crate::wh40k::units::{
    ChangeKind, ClauseSpec, Rule, Source, Status, UnitCard, is_core_ability,
};
use crate::wh40k::wording::Readings;
use wargauge_kernel::attack::rules::Gainer;

/// The types of profile that are no option of another rule.
const PLAIN_KINDS: [&str; 4] = ["", "Abilities", "Transport", "Wargear Abilities"];

/// `all` is everything that was picked for the unit, the root first. It has its models already.
pub(super) fn add_all(all: &[&Pick<'_>], unit: &mut UnitCard, readings: &Readings) {
    for (place, pick) in all.iter().enumerate() {
        for ability in pick
            .abilities()
            .filter(|ability| !is_core_ability(&ability.name))
        {
            let bearers: u32 = (all.iter())
                .filter(|other| other.abilities().any(|same| same.name == ability.name))
                .fold(0, |sum, other| sum.saturating_add(other.count));
            let mut rule = read(ability, readings);
            let is_wargear = place > 0 && !pick.is_model;
            let is_for_some = place > 0 && bearers < unit.size();
            fit_to_bearers(&mut rule, is_wargear, is_for_some);
            add(unit, rule);
        }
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

fn read(ability: &Profile<'_>, readings: &Readings) -> Rule {
    let mut rule = readings.rule(&ability.name, ability.wording(), Source::Ability);
    if !PLAIN_KINDS
        .iter()
        .any(|kind| names::same(kind, ability.kind))
    {
        rule.put_on_a_switch();
    }
    rule
}

/// A catalogue has put its wargear's lasting changes into the stats of the bearers, and those of
/// some models cannot be told from the others' in any other way.
fn fit_to_bearers(rule: &mut Rule, is_wargear: bool, is_for_some: bool) {
    for clause in &mut rule.clauses {
        let is_lasting = clause.counts_by_default() && !clause.leading;
        let is_the_bearers = clause.who == Gainer::Model;
        if is_lasting && clause.when.is_empty() && is_wargear && is_the_bearers {
            clause.wounds.clear();
            clause.defences.retain(|effect| {
                !matches!(
                    effect.change,
                    ChangeKind::Toughness | ChangeKind::Save | ChangeKind::SetSave
                )
            });
        }
        if is_lasting && is_for_some && is_the_bearers {
            clause.defences.retain(|effect| {
                !matches!(
                    effect.change,
                    ChangeKind::Invulnerable | ChangeKind::FeelNoPain
                )
            });
        }
    }
    rule.clauses
        .retain(|clause| clause.attacks() || clause.defends());
    let is_the_bearers = |clause: &ClauseSpec| {
        let is_one_roll = clause.mortal_wounds.is_some() && clause.effects.is_empty();
        clause.who == Gainer::Model && clause.changes_dice() && !is_one_roll
    };
    if is_for_some && rule.status != Status::Unread && rule.clauses.iter().any(is_the_bearers) {
        rule.set_unread("Only some models of the unit have it, and their weapons and wounds are not kept apart.".to_owned());
    }
}
