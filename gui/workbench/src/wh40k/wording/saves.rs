//! The lasting saves, Feel No Pain and cuts in damage that go into a unit's stats.

use super::reading::understood_part;
use super::readings::Readings;
use super::text::{plain, roll_in};
use crate::base::names;
use crate::wh40k::units::{ChangeKind, ClauseSpec, EffectSpec, Source, Status};
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::Recipient;

/// An invulnerable save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    pub(crate) needs: u8,
    /// The only attacks that it holds against.
    pub(crate) limit: Option<Condition>,
}

/// The clauses that always guard an ability's own models. A later sentence that is not understood does not undo them.
fn lasting_clauses(name: &str, text: &str, readings: &Readings) -> Vec<ClauseSpec> {
    let mut rule = readings.rule(name, text, Source::Ability);
    if rule.status == Status::Unread {
        (rule, _) = understood_part(name, text, Source::Ability);
    }
    let is_lasting = |clause: &ClauseSpec| {
        let is_for_anyone = [&clause.unit, &clause.models, &clause.enemy]
            .iter()
            .all(|test| test.is_empty());
        clause.counts_by_default()
            && !clause.leading
            && is_for_anyone
            && !clause.defences.is_empty()
    };
    rule.clauses.into_iter().filter(is_lasting).collect()
}

/// The lasting defences of one kind, each with all its conditions.
fn lasting(name: &str, text: &str, kind: ChangeKind, readings: &Readings) -> Vec<EffectSpec> {
    let mut found = Vec::new();
    for clause in lasting_clauses(name, text, readings) {
        for mut effect in clause
            .defences
            .into_iter()
            .filter(|effect| effect.change == kind)
        {
            effect.when.extend(&clause.when);
            found.push(effect);
        }
    }
    found
}

/// Whether an ability guards every model in its unit, though one model may carry it.
pub(crate) fn is_for_whole_unit(name: &str, text: &str, readings: &Readings) -> bool {
    lasting_clauses(name, text, readings)
        .first()
        .is_some_and(|clause| clause.who == Recipient::Unit)
}

/// Whether a remark on a save keeps it to ranged attacks, or to melee ones.
pub(crate) fn limit(text: &str) -> Option<Condition> {
    let text = text.to_lowercase();
    match (text.contains("ranged"), text.contains("melee")) {
        (true, false) => Some(Condition::Ranged),
        (false, true) => Some(Condition::Melee),
        _ => None,
    }
}

/// The invulnerable saves that an ability gives this model. `others` are the unit's other models.
pub(crate) fn invulnerable_saves(
    name: &str,
    text: &str,
    model: &str,
    others: &[&str],
    readings: &Readings,
) -> Vec<Save> {
    if !name.contains("nvulnerable") && !text.contains("nvulnerable") && !text.contains("InSv") {
        return Vec::new();
    }
    let stated = lasting(name, text, ChangeKind::Invulnerable, readings);
    let name = plain(name);
    let words = plain(text);
    let (about, excluded) = words.split_once("excluding").unwrap_or((&words, ""));
    let mentions = |words: &str, model: &str| names::fold(words).contains(&names::fold(model));
    let names_model = |model: &str| mentions(&name, model) || mentions(about, model);
    if mentions(excluded, model)
        || !names_model(model) && others.iter().any(|other| names_model(other))
    {
        return Vec::new();
    }

    let as_save = |effect: EffectSpec| {
        let limit = match effect.when[..] {
            [] => None,
            [phase @ (Condition::Ranged | Condition::Melee)] => Some(phase),
            _ => return None,
        };
        Some(Save {
            needs: roll_in(&effect.value)?,
            limit,
        })
    };
    let saves: Vec<Save> = stated.into_iter().filter_map(as_save).collect();
    // An ability that is named for the save may have no sentence at all.
    let by_name = roll_in(&name)
        .or(roll_in(&words))
        .filter(|_| name.starts_with("invulnerable save"));
    match by_name.filter(|_| saves.is_empty()) {
        Some(needs) => vec![Save {
            needs,
            limit: limit(&words),
        }],
        None => saves,
    }
}

/// The unconditional Feel No Pain that a rule or an ability gives.
pub(crate) fn feel_no_pain(name: &str, text: &str, readings: &Readings) -> Option<u8> {
    let is_named = name.starts_with("Feel No Pain");
    if is_named && !text.contains("against") {
        return roll_in(name).or(roll_in(text));
    }
    if !text.contains("Feel No Pain") {
        return None;
    }
    let always = lasting(name, text, ChangeKind::FeelNoPain, readings)
        .into_iter()
        .filter(|effect| effect.when.is_empty());
    always.filter_map(|effect| roll_in(&effect.value)).min()
}

/// A Feel No Pain against some attacks only, or a cut in the damage that is allocated.
pub(super) fn defences(name: &str, text: &str, readings: &Readings) -> Vec<EffectSpec> {
    let mut effects = lasting(name, text, ChangeKind::FeelNoPain, readings);
    effects.retain(|effect| matches!(effect.when[..], [Condition::Mortal | Condition::Psychic]));
    effects.sort_by_key(|effect| effect.when != [Condition::Mortal]);
    let cuts = lasting(name, text, ChangeKind::AllocatedDamage, readings).into_iter();
    effects.extend(
        cuts.filter(|effect| effect.when.is_empty() && effect.value.starts_with(['-', '/'])),
    );
    effects
}
