//! The profile of one sort of model.

use super::armoury::Armoury;
use super::composition::Models;
use super::format::{Sheet, Stats, Text};
use super::nodes;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::tree::Node;
use crate::wh40k::wording::readable;

const CHARACTER: &str = "Character";
pub(super) const PSYKER: &str = "Psyker";

/// Its profile, if the datasheet has any. `all` are the unit's sorts of model.
pub(super) fn of_model(sheet: &Sheet, models: &Models, all: &[Models]) -> Option<Node> {
    let name = names::singular(&models.name);
    let nearness = |stats: &&Stats| {
        let own = names::singular(&stats.name);
        let is_one_models = |other: &Models| other.most == 1 && names::singular(&other.name) == own;
        (
            own == name,
            !all.iter().any(is_one_models),
            (1000.0 * strsim::jaro_winkler(&own, &name)) as u32,
        )
    };
    let save = invulnerable(sheet, models);
    sheet.stats.iter().rev().max_by_key(nearness).map(|stats| {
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
