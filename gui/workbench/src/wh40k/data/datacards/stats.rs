//! The profile of one sort of model.

use super::composition::Models;
use super::format::{Sheet, Stats};
use super::nodes;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::tree::Node;
use crate::wh40k::wording::readable;

/// Its profile, and the keyword that makes it a character. `all` are the unit's sorts of model.
pub(super) fn of_model(sheet: &Sheet, models: &Models, all: &[Models]) -> Vec<Node> {
    let name = names::singular(&models.name);
    let nearness = |stats: &&Stats| {
        let own = names::singular(&stats.name);
        (
            own == name,
            (1000.0 * strsim::jaro_winkler(&own, &name)) as u32,
        )
    };
    let save = invulnerable(sheet, models);
    let profile = sheet.stats.iter().rev().max_by_key(nearness).map(|stats| {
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
    });
    // In a unit of several sorts, its keywords do not say which are the characters.
    let namesakes = all.iter().filter(|own| own.name == models.name);
    let is_hero = all.len() > 1
        && namesakes.map(|own| own.most).sum::<u32>() == 1
        && names::likeness(&models.name, &sheet.name) != Likeness::Unlike;
    let has_characters = (sheet.keywords.iter()).any(|keyword| names::same(keyword, "Character"));
    let keyword = (is_hero && has_characters).then(|| nodes::keyword("Character"));
    profile.into_iter().chain(keyword).collect()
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
