//! Rules of which the data has only the name, or only a part of the wording.

use super::pick::Pick;
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, Status};
use crate::wh40k::wording::leading_number;
use wargauge_kernel::attack::Change;
use wargauge_kernel::attack::rules::{Fact, Recipient};

/// Longer texts say something themselves, besides where to look.
const LONGEST_POINTER: usize = 160;

/// The core ability `Damaged 3`, which may also be written `Damaged: 1-3 wounds remaining`.
pub(super) fn damaged(name: &str) -> Option<Rule> {
    let rest = name.trim().strip_prefix("Damaged")?;
    let most = (rest.rsplit(|letter: char| !letter.is_ascii_digit())).find_map(leading_number)?;
    let clause = ClauseSpec {
        who: Recipient::Model,
        needs: vec![Fact::WoundsAtMost(most)],
        effects: vec![EffectSpec::new(Change::Hit(-1))],
        ..ClauseSpec::default()
    };
    Some(Rule::new(name.trim(), Source::Ability, vec![clause]))
}

/// Whether a text is blank, or only says where the rule's wording is.
pub(crate) fn only_points(text: &str) -> bool {
    const STARTS: [&str; 2] = ["refer to ", "see "];
    const SIGNS: [&str; 3] = [" are linked to ", " is linked to ", " is described in "];
    if text.len() > LONGEST_POINTER {
        return false;
    }
    let text = text.trim().to_lowercase();
    text.is_empty()
        || STARTS.iter().any(|start| text.starts_with(start))
        || SIGNS.iter().any(|sign| text.contains(sign))
}

/// A rule whose wording is elsewhere may well change dice, so it must not pass for one that changes none.
pub(crate) fn doubt_if_it_only_points(rule: &mut Rule) {
    if rule.status == Status::NoDice && only_points(&rule.text) {
        let doubt = "The catalogue lacks its wording. Game Datacards may have it.";
        rule.set_unread(doubt.to_owned());
    }
}

/// A drone's weapon may be only a picture in the data. `pick` is the wargear that has the rule.
pub(super) fn doubt_if_its_weapon_is_missing(rule: &mut Rule, pick: &Pick<'_>) {
    let has_weapon = || {
        let mut profiles = pick.everything().into_iter().flat_map(|own| &own.profiles);
        profiles.any(|profile| profile.is_weapon())
    };
    if rule.text.contains("is equipped with the following") && !has_weapon() {
        rule.set_unread("The data has no profile for the weapon that it gives.".to_owned());
    }
}
