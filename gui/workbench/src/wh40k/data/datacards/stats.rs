//! The profile of one sort of model.

use super::armoury::Armoury;
use super::composition::Models;
use super::format::{Sheet, Stats, Text};
use super::nodes;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::tree::Node;
use crate::wh40k::wording::{leading_number, readable};

const CHARACTER: &str = "Character";
pub(super) const PSYKER: &str = "Psyker";

/// Its profile, if the datasheet has any. `all` are the unit's sorts of model.
pub(super) fn of_model(sheet: &Sheet, models: &Models, all: &[Models]) -> Option<Node> {
    let save = invulnerable(sheet, models);
    profile_of(sheet, models, all).map(|stats| {
        let columns = [
            ("M", &*stats.m),
            ("T", &stats.t),
            ("Sv", &stats.sv),
            ("W", &stats.w),
            ("Ld", &stats.ld),
            ("OC", &stats.oc),
            ("InSv", save.as_deref().unwrap_or_default()),
        ];
        nodes::profile(&stats.name, "Unit", columns)
    })
}

/// The source gives each distinct profile once, under the name of one model that has it. A model with
/// none of those names is like the rank and file, or else like the weakest.
fn profile_of<'s>(sheet: &'s Sheet, models: &Models, all: &[Models]) -> Option<&'s Stats> {
    let of_rank_and_file = || {
        let commonest = all.iter().rev().max_by_key(|own| own.most)?;
        named_like(sheet, commonest, all).filter(|_| commonest.most > 1)
    };
    let weakest = || (sheet.stats.iter()).min_by_key(|own| leading_number::<u16>(&own.w));
    (named_like(sheet, models, all).or_else(of_rank_and_file)).or_else(weakest)
}

/// The profile whose name is nearest to that of some models, if any shares a word with it.
fn named_like<'s>(sheet: &'s Sheet, models: &Models, all: &[Models]) -> Option<&'s Stats> {
    let (name, words) = (names::singular(&models.name), names::stems(&models.name));
    let shared_words = |stats: &Stats| {
        let own = names::stems(&stats.name).into_iter();
        own.filter(|word| words.contains(word)).count()
    };
    let nearness = |stats: &&Stats| {
        let own = names::singular(&stats.name);
        let is_one_models = |other: &Models| other.most == 1 && names::singular(&other.name) == own;
        // The earlier tests outweigh the later.
        (
            own == name,
            shared_words(stats),
            !all.iter().any(is_one_models),
            (1000.0 * strsim::jaro_winkler(&own, &name)) as u32,
        )
    };
    let is_alike = |stats: &&Stats| {
        shared_words(stats) > 0 || names::likeness(&stats.name, &models.name) != Likeness::Unlike
    };
    (sheet.stats.iter().rev().filter(is_alike)).max_by_key(nearness)
}

/// The source lists a unit's keywords together, so those that only some models have are inferred.
/// `all` are the unit's sorts of model.
pub(super) fn own_keywords(
    sheet: &Sheet,
    models: &Models,
    all: &[Models],
    armoury: &Armoury<'_>,
) -> Vec<Node> {
    let own = [
        (CHARACTER, is_hero(sheet, models, all)),
        (PSYKER, is_psyker(models, armoury)),
    ];
    let is_listed = |keyword| sheet.keywords.iter().any(|own| names::same(own, keyword));
    let own = own.into_iter();
    own.filter(|&(keyword, has_it)| has_it && is_listed(keyword))
        .map(|(keyword, _)| nodes::keyword(keyword))
        .collect()
}

pub(super) fn is_psyker(models: &Models, armoury: &Armoury<'_>) -> bool {
    models.wargear.iter().any(|item| armoury.is_psychic(item))
}

/// In a unit of several sorts, its Epic Heroes and the single models that it is named after, or else
/// a single one that comes first.
fn is_hero(sheet: &Sheet, models: &Models, all: &[Models]) -> bool {
    let is_single = |models: &Models| {
        let namesakes = all.iter().filter(|own| own.name == models.name);
        namesakes.map(|own| own.most).sum::<u32>() == 1
    };
    let is_named_for = |own: &Models| {
        let is_epic = |line: &Text| {
            names::fold(line).contains(&format!("{}epichero", names::fold(&own.name)))
        };
        let is_in_the_title = names::likeness(&own.name, &sheet.name) != Likeness::Unlike;
        is_single(own) && (is_in_the_title || sheet.composition.iter().any(is_epic))
    };
    let leads_others = is_single(models) && *models == all[0] && !all.iter().any(is_named_for);
    all.len() > 1 && (is_named_for(models) || leads_others)
}

/// The save with its remark, unless that keeps it from these models.
fn invulnerable(sheet: &Sheet, models: &Models) -> Option<String> {
    let save = sheet.abilities.invul.as_ref()?;
    let remark = readable(&save.info).to_lowercase();
    let is_named = names::singular(&remark).contains(&names::singular(&models.name));
    let is_for_others =
        remark.contains("model only") && !is_named || remark.contains("excluding") && is_named;
    // A remark with a number of its own gives a second save.
    let separator = if remark.starts_with(char::is_numeric) {
        ","
    } else {
        ""
    };
    (!is_for_others).then(|| format!("{}{separator} {remark}", &*save.value))
}
