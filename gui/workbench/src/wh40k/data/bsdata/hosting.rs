//! What becomes of a unit's army rule in an army that is not its own catalogue's.

use crate::base::names;
use crate::wh40k::units::{Catalogue, Rule, Source, UnitCard};

/// How an army rule starts if only an army of one faction has it.
const ONLY_FOR: &str = "ifyourarmyfactionis";

/// An ally loses the army rules that are for another faction. A unit of a chapter's parent takes the
/// chapter's army rule in place of its own, if no datasheet of the chapter has kept that.
pub(super) fn adapt(unit: &mut UnitCard, army: &Catalogue) {
    let is_kin = |own: &&UnitCard| own.faction.iter().any(|faction| unit.is(faction));
    let kin: Vec<&UnitCard> = army.units.iter().filter(is_kin).collect();
    let mut gained = None;
    let mut lost = Vec::new();
    for rule in army_rules(unit) {
        if is_for_another_faction(rule, army) {
            lost.push(rule.name.clone());
        } else if let Some(other) = replacement(rule, unit, &kin) {
            lost.push(rule.name.clone());
            gained = Some(other.clone());
        }
    }
    let is_lost = |name: &str| lost.iter().any(|own| names::same(own, name));
    unit.abilities.retain(|name| !is_lost(name));
    unit.rules.retain(|rule| !is_lost(&rule.name));
    if let Some(rule) = gained {
        unit.abilities.push(rule.name.clone());
        unit.rules.push(rule);
    }
}

fn army_rules(unit: &UnitCard) -> impl Iterator<Item = &Rule> {
    unit.rules.iter().filter(|rule| rule.source == Source::Army)
}

/// What follows the words that limit an army rule to a faction, folded.
fn faction_of(rule: &Rule) -> Option<String> {
    let start = names::fold(rule.text.split(',').next()?);
    let faction = start.strip_prefix(ONLY_FOR)?;
    (!faction.starts_with("not")).then(|| faction.to_owned())
}

fn is_for_another_faction(rule: &Rule, army: &Catalogue) -> bool {
    let Some(wanted) = faction_of(rule) else {
        return false;
    };
    let mut factions = army.units.iter().flat_map(|unit| &unit.faction).peekable();
    factions.peek().is_some() && !factions.any(|own| wanted.contains(&names::fold(own)))
}

/// The army rule for the same faction that most of the army's own datasheets have, where none has this one.
fn replacement<'k>(rule: &Rule, unit: &UnitCard, kin: &[&'k UnitCard]) -> Option<&'k Rule> {
    let faction = faction_of(rule)?;
    if kin.iter().any(|own| own.has(&rule.name)) {
        return None;
    }
    let is_usual = |other: &Rule| {
        let holders = kin.iter().filter(|own| own.has(&other.name));
        2 * holders.count() > kin.len()
    };
    let mut others = kin.iter().copied().flat_map(army_rules);
    others.find(|other| {
        faction_of(other).as_ref() == Some(&faction) && !unit.has(&other.name) && is_usual(other)
    })
}
