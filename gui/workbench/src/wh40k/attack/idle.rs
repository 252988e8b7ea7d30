//! Warnings about what was given but does nothing, where the player might not expect that.

use super::{AttackScenario, distance};
use crate::base::names;
use crate::wh40k::units::{CheckedWeapon, Engagement, Phase, UnitCard};
use itertools::Itertools;
use wargauge_kernel::attack::Edition;

pub(super) fn warnings(scenario: &AttackScenario, engagement: &Engagement<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_in_reach = distance::out_of_reach(engagement).is_none();
    for (index, weapon) in engagement.attacker.weapons.iter().enumerate() {
        let is_used = is_in_reach && scenario.phase.is_none_or(|phase| phase.uses(weapon.row));
        if is_used && let Some(surprise) = surprise(weapon, index, engagement) {
            warnings.push(format!("{} {surprise}.", weapon.row.title(index)));
        }
    }
    if let Some(phase) = scenario.phase
        && !scenario.led_weapons().any(|weapon| phase.uses(weapon))
    {
        let sort = match phase {
            Phase::Shooting => "ranged",
            Phase::Melee => "melee",
        };
        warnings.push(format!("The attacker has no {sort} weapons."));
    }
    let target = &scenario.target;
    let members = scenario.attacker.members().chain(target.members());
    let doubts = members.flat_map(|member| &member.doubts);
    warnings.extend(doubts.unique().map(|doubt| format!("{doubt}.")));
    for (title, unit) in [
        ("attacker", engagement.attacker),
        ("target", engagement.target),
    ] {
        let left_out = unit.bare_abilities();
        if !left_out.is_empty() {
            let list = names::listed(&left_out);
            warnings.push(format!("Not simulated on the {title}: {list}."));
        }
    }
    for ability in scenario.weapons.iter().flat_map(|weapon| &weapon.abilities) {
        if let Some(keyword) = nearly_matched_keyword(ability, target) {
            warnings.push(format!(
                "{ability} does not match the target's keyword {keyword}."
            ));
        }
    }
    warnings
}

fn surprise(
    weapon: &CheckedWeapon<'_>,
    index: usize,
    engagement: &Engagement<'_>,
) -> Option<&'static str> {
    let row = weapon.row;
    let has = |word: &str| {
        row.abilities
            .iter()
            .any(|ability| ability.to_lowercase().contains(word))
    };
    let (volley, fired) = (engagement.volley(&[]), engagement.arm(index).weapon());
    if !volley.is_in_range(&fired) {
        // The working shows it, and a pistol that cannot reach is no surprise.
        None
    } else if !volley.can_use(&fired) {
        Some("cannot attack this target in this situation")
    } else if row.skill.is_none() && !row.mortal && !has("torrent") {
        Some("has no skill, so it hits automatically")
    } else if engagement.edition == Edition::Tenth && has("cleave") {
        Some("has Cleave, which 10th edition lacks")
    } else {
        None
    }
}

/// The target's keyword that an Anti ability misses by a slip of a letter or two.
fn nearly_matched_keyword<'a>(ability: &str, target: &'a UnitCard) -> Option<&'a String> {
    let folded = names::fold(ability);
    let wanted = folded
        .strip_prefix("anti")?
        .trim_end_matches(char::is_numeric);
    // Short keywords are all within two letters of each other.
    if wanted.len() <= 4 {
        return None;
    }
    target.keywords.iter().find(|keyword| {
        (1..=2).contains(&strsim::damerau_levenshtein(&names::fold(keyword), wanted))
    })
}
