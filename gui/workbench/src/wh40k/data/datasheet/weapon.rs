//! Weapon profiles, in all the ways that the data spells them.

use super::{Pick, Profile, leading_number};
use crate::wh40k::units::WeaponRow;
use wargauge_kernel::attack::Weapon;
use wargauge_kernel::dice::Amount;

/// The weapons of one pick, without those of its children.
pub(crate) fn rows(pick: &Pick<'_>, warnings: &mut Vec<String>) -> Vec<WeaponRow> {
    let read = |profile: &Profile<'_>| {
        row(profile, pick)
            .map_err(|stat| {
                warnings.push(format!(
                    "{} is left out: its {stat} cannot be read",
                    profile.name
                ))
            })
            .ok()
    };
    pick.profiles
        .iter()
        .filter(|profile| profile.is_weapon())
        .filter_map(read)
        .collect()
}

fn row(profile: &Profile<'_>, pick: &Pick<'_>) -> Result<WeaponRow, &'static str> {
    let amount = |stat: &'static str| {
        profile
            .stat(stat)
            .trim_end_matches(['+', '*'])
            .parse::<Amount>()
            .map_err(|_| stat)
    };
    let (attacks, strength, damage) = (amount("A")?, amount("S")?, amount("D")?);
    let ap = match profile.stat("AP") {
        "-" | "" => 0,
        text => -leading_number::<i8>(text.trim_start_matches(['-', '−', '‑', '–'])).ok_or("AP")?,
    };
    let melee =
        profile.kind.starts_with(['M', 'm']) || profile.stat("Range").eq_ignore_ascii_case("Melee");
    let skill = leading_number::<u8>(profile.stat("BS"))
        .or(leading_number(profile.stat("WS")))
        .map(|skill| skill.clamp(2, 6));
    Weapon::ranged(attacks, skill.unwrap_or(0), strength, ap, damage)
        .check()
        .map_err(|_| "profile")?;

    let keywords = profile.stat("Keywords").replace('\u{a0}', " ");
    let mut abilities: Vec<String> = keywords
        .split(',')
        .map(str::trim)
        .filter(|word| !matches!(*word, "" | "-"))
        .map(str::to_owned)
        .collect();
    let name = profile.name.trim_start_matches(['➤', ' ', '\u{a0}']).trim();
    abilities.extend(
        name.split_once("(Hunter:")
            .map(|(_, keywords)| format!("Hunter:{}", keywords.trim_end_matches(')'))),
    );
    let weapon = [" - ", " – ", " — "]
        .iter()
        .find_map(|dash| name.split_once(dash))
        .map_or(pick.name.as_ref(), |(weapon, _)| weapon);
    Ok(WeaponRow {
        name: name.to_owned(),
        count: pick.count.min(1000) as u16,
        attacks: attacks.to_string(),
        skill,
        strength: strength.to_string(),
        ap,
        damage: damage.to_string(),
        range: leading_number(profile.stat("Range")).filter(|_| !melee),
        melee,
        abilities,
        mode_of: if profile.name.starts_with('➤') {
            weapon.trim().to_owned()
        } else {
            String::new()
        },
        ..WeaponRow::default()
    })
}
