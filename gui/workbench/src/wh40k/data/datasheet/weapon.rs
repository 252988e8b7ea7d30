//! Weapon profiles, in all the ways that the data spells them.

use super::pick::{Pick, Profile};
use crate::base::names;
use crate::wh40k::units::WeaponRow;
use crate::wh40k::wording::leading_number;
use itertools::Itertools;
use wargauge_kernel::attack::Weapon;
use wargauge_kernel::dice::Amount;

const MODE_MARK: char = '➤';

/// The weapons of one pick, without those of its children.
pub(crate) fn rows(pick: &Pick<'_>, warnings: &mut Vec<String>) -> Vec<WeaponRow> {
    // Some profiles are only there to look up what the model may turn into.
    let is_carried =
        |profile: &&Profile<'_>| profile.is_weapon() && !profile.name.contains("(ref. only)");
    let profiles: Vec<&Profile<'_>> = pick.profiles.iter().filter(is_carried).collect();
    let mut rows = Vec::new();
    for profile in &profiles {
        match row(profile) {
            Ok(mut row) => {
                row.count = pick.count.min(1000) as u16;
                row.mode_of = mode_of(profile, &profiles, &pick.name)
                    .unwrap_or_default()
                    .to_owned();
                rows.push(row);
            }
            Err(stat) => warnings.push(format!(
                "{} is left out: its {stat} cannot be read",
                profile.name
            )),
        }
    }
    rows
}

/// Adds weapons to the row of their like, or as a new one.
pub(crate) fn add(rows: &mut Vec<WeaponRow>, row: WeaponRow) {
    let is_like = |other: &&mut WeaponRow| other.bearer == row.bearer && are_alike(other, &row);
    match rows.iter_mut().find(is_like) {
        Some(other) => other.count = other.count.saturating_add(row.count).min(1000),
        None => rows.push(row),
    }
}

/// Whether two rows have the same name and stats, whoever carries them.
pub(super) fn are_alike(one: &WeaponRow, other: &WeaponRow) -> bool {
    let abilities = |row: &WeaponRow| {
        row.abilities
            .iter()
            .map(|ability| names::fold(ability))
            .sorted()
    };
    one.melee == other.melee
        && one.range == other.range
        && one.attacks == other.attacks
        && one.skill == other.skill
        && one.strength == other.strength
        && one.ap == other.ap
        && one.damage == other.damage
        && names::same(&one.name, &other.name)
        && abilities(one).eq(abilities(other))
}

/// Its name without the mark of a mode.
pub(super) fn unmarked<'p>(profile: &'p Profile<'_>) -> &'p str {
    profile
        .name
        .trim_start_matches([MODE_MARK, ' ', '\u{a0}'])
        .trim()
}

/// `Axe` for `Axe - sweep`, and for `1-2 Axe - sweep` where a die picks the mode.
fn before_dash<'p>(profile: &'p Profile<'_>) -> Option<&'p str> {
    let name = unmarked(profile);
    let (weapon, _) = [" - ", " – ", " — "]
        .iter()
        .find_map(|dash| name.split_once(dash))?;
    let is_roll = |word: &str| word.contains('-') && !word.contains(char::is_alphabetic);
    Some(match weapon.split_once(' ') {
        Some((first, rest)) if is_roll(first) => rest.trim(),
        _ => weapon.trim(),
    })
}

/// A profile is a mode if it is marked as one, or if another of its sort differs only after a dash.
fn mode_of<'p>(profile: &'p Profile<'_>, all: &[&Profile<'_>], entry: &'p str) -> Option<&'p str> {
    if profile.name.starts_with(MODE_MARK) {
        return Some(before_dash(profile).unwrap_or(entry.trim()));
    }
    let weapon = before_dash(profile)?;
    let is_mode = |other: &Profile<'_>| {
        other.kind == profile.kind && before_dash(other).is_some_and(|own| names::same(own, weapon))
    };
    (all.iter().filter(|other| is_mode(other)).count() > 1).then_some(weapon)
}

/// One weapon, or the name of the stat that cannot be read.
fn row(profile: &Profile<'_>) -> Result<WeaponRow, &'static str> {
    let attacks = amount(profile, "A")?;
    let strength = amount(profile, "S")?;
    let damage = amount(profile, "D")?;
    let ap = match profile.stat("AP") {
        "-" | "" => 0,
        text => -leading_number::<i8>(text.trim_start_matches(['-', '−', '‑', '–'])).ok_or("AP")?,
    };
    let skill = leading_number::<u8>(profile.stat("BS")).or(leading_number(profile.stat("WS")));
    let skill = skill.map(|skill| skill.clamp(2, 6));
    Weapon::ranged(attacks, skill.unwrap_or(0), strength, ap, damage)
        .check()
        .map_err(|_| "profile")?;
    let melee =
        profile.kind.starts_with(['M', 'm']) || profile.stat("Range").eq_ignore_ascii_case("Melee");
    Ok(WeaponRow {
        name: unmarked(profile).to_owned(),
        attacks: attacks.to_string(),
        skill,
        strength: strength.to_string(),
        ap,
        damage: damage.to_string(),
        range: if melee {
            None
        } else {
            leading_number(profile.stat("Range"))
        },
        melee,
        abilities: abilities(profile),
        ..WeaponRow::default()
    })
}

fn amount(profile: &Profile<'_>, stat: &'static str) -> Result<Amount, &'static str> {
    let text = profile.stat(stat).trim_end_matches(['+', '*']);
    // Modifiers can leave a sum such as `3+1`.
    let sum: Option<i16> = text
        .split('+')
        .try_fold(0i16, |sum, term| sum.checked_add(term.trim().parse().ok()?));
    match sum {
        Some(sum) if text.contains('+') => Ok(Amount::fixed(sum)),
        _ => text.parse().map_err(|_| stat),
    }
}

fn abilities(profile: &Profile<'_>) -> Vec<String> {
    let keywords = profile.stat("Keywords").replace('\u{a0}', " ");
    let words = keywords
        .split(',')
        .map(str::trim)
        .filter(|word| !matches!(*word, "" | "-"));
    let mut abilities: Vec<String> = words.map(str::to_owned).collect();
    if let Some((_, targets)) = profile.name.split_once("(Hunter:") {
        abilities.push(format!(
            "Hunter:{}",
            targets.trim_end().trim_end_matches(')')
        ));
    }
    abilities
}
