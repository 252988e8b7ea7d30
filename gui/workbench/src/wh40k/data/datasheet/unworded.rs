//! Rules whose meaning is in the datasheet, and not in a wording that can be read by itself.

use crate::base::names;
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, Status, WeaponRow};
use crate::wh40k::wording::{leading_number, readable};
use wargauge_kernel::attack::rules::{Fact, Recipient};
use wargauge_kernel::attack::{Adjust, Change, Condition};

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

/// Who has what, for `if this unit Remains Stationary, its Sergeant model is equipped with the tripod gun weapon`.
pub(crate) fn weapon_while_stationary(text: &str) -> Option<(String, String)> {
    if !text.contains("equipped") {
        return None;
    }
    let text = readable(text).to_lowercase();
    let (before, after) = text.split_once(" is equipped with the ")?;
    let bearer = before
        .split_once("remains stationary")?
        .1
        .rsplit(", ")
        .next()?;
    let weapon = after.split(['.', ',', '\n']).next()?;
    Some((
        bearer.to_owned(),
        weapon.trim_end_matches(" weapon").to_owned(),
    ))
}

/// Silences a weapon that a rule gives only to a unit which has stood still.
pub(super) fn keep_weapon_to_standing_still<'w>(
    rule: &mut Rule,
    mut weapons: impl Iterator<Item = &'w WeaponRow>,
) {
    if rule.status != Status::NoDice {
        return;
    }
    let Some((_, given)) = weapon_while_stationary(&rule.text) else {
        return;
    };
    let is_given = |row: &&WeaponRow| names::singular(row.weapon_name()) == names::singular(&given);
    if let Some(weapon) = weapons.find(is_given) {
        rule.clauses.push(ClauseSpec {
            who: Recipient::Model,
            needs: vec![Fact::Not(Condition::Stationary)],
            weapons: weapon.weapon_name().to_owned(),
            effects: vec![EffectSpec::new(Change::Attacks(Adjust::Set(0)))],
            ..ClauseSpec::default()
        });
        rule.settle_status();
    }
}

/// Whether a text is blank, or only says where the rule's wording is.
pub(crate) fn only_points(text: &str) -> bool {
    const SIGNS: [&str; 4] = ["refer to ", "see ", " are linked to ", " is linked to "];
    if text.len() > LONGEST_POINTER {
        return false;
    }
    let text = text.trim().to_lowercase();
    let points =
        |sign: &&str| text.starts_with(sign) || sign.starts_with(' ') && text.contains(sign);
    text.is_empty() || SIGNS.iter().any(points)
}

/// A rule whose wording is elsewhere may well change dice, so it must not pass for one that changes none.
pub(crate) fn doubt_if_it_only_points(rule: &mut Rule) {
    if rule.status == Status::NoDice && only_points(&rule.text) {
        let doubt = "The catalogue lacks its wording. Game Datacards may have it.";
        rule.set_unread(doubt.to_owned());
    }
}
