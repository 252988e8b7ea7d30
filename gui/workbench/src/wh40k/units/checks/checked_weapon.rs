//! A row of weapons, checked and turned into the kernel's terms.

use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem};
use crate::wh40k::units::cards::rows::WeaponRow;
use crate::wh40k::units::rules::change::ability;
use crate::wh40k::units::rules::effect::EffectSpec;
use wargauge_kernel::Error;
use wargauge_kernel::attack::{Effect, Weapon};
use wargauge_kernel::dice::Amount;

const MOST_WEAPON_ROWS: usize = 200;

/// One weapon row. The kernel's weapon borrows its effects, so it is made on demand.
pub(crate) struct CheckedWeapon<'a> {
    pub(crate) row: &'a WeaponRow,
    /// The index of its bearer among the unit and its leaders.
    pub(crate) member: usize,
    bare: Weapon<'static>,
    effects: Vec<Effect<'a>>,
    /// The first row of the weapon that this is a mode of.
    pub(crate) mode_group: Option<u16>,
}

impl CheckedWeapon<'_> {
    pub(crate) fn weapon(&self) -> Weapon<'_> {
        self.bare.with_effects(&self.effects)
    }

    /// Each of its abilities, as printed.
    pub(crate) fn abilities(&self) -> impl Iterator<Item = &str> {
        abilities(self.row)
    }
}

/// The weapons of one member of a unit.
pub(super) fn checked_weapons(
    rows: &[WeaponRow],
    member: usize,
) -> Outcome<Vec<CheckedWeapon<'_>>> {
    counted("weapons", rows, 0..=MOST_WEAPON_ROWS)?;
    each("weapons", rows, |row| checked_weapon(row, rows, member))
}

/// A line for each weapon ability that is not simulated.
pub(super) fn unsimulated(rows: &[WeaponRow]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for cause in abilities(row).filter_map(|printed| ability(printed).err()) {
            warnings.push(format!("{}: not simulated: {cause}", row.title(index)));
        }
    }
    warnings
}

/// The kernel names a datasheet's stats as files do.
pub(crate) fn placed(error: Error) -> Problem {
    match error {
        Error::OutOfRange { what, min, max, .. } if !what.contains(' ') => {
            Problem::at(what, format!("must be from {min} to {max}"))
        }
        other => other.into(),
    }
}

/// A whole line of abilities may have been pasted as one.
fn abilities(row: &WeaponRow) -> impl Iterator<Item = &str> {
    row.abilities
        .iter()
        .flat_map(|line| line.split([',', ';']))
        .map(str::trim)
        .filter(|printed| !matches!(*printed, "" | "-"))
}

fn checked_weapon<'a>(
    row: &'a WeaponRow,
    rows: &[WeaponRow],
    member: usize,
) -> Outcome<CheckedWeapon<'a>> {
    let is_same_weapon = |other: &WeaponRow| {
        !row.mode_of.is_empty()
            && (&other.mode_of, other.melee, &other.bearer)
                == (&row.mode_of, row.melee, &row.bearer)
    };
    Ok(CheckedWeapon {
        row,
        member,
        bare: bare_weapon(row)?,
        effects: weapon_effects(row)?,
        mode_group: rows
            .iter()
            .position(is_same_weapon)
            .map(|first| first as u16),
    })
}

fn bare_weapon(row: &WeaponRow) -> Outcome<Weapon<'static>> {
    let attacks = amount("attacks", &row.attacks)?;
    let strength = amount("strength", &row.strength)?;
    let damage = amount("damage", &row.damage)?;
    let skill = match row.skill {
        Some(skill) => within("skill", skill, 2..=6)?,
        None => 0,
    };
    let one = if row.mortal {
        Weapon::mortal_wounds(attacks, skill, damage)
    } else if row.melee {
        Weapon::melee(attacks, skill, strength, row.ap, damage)
    } else {
        Weapon::ranged(attacks, skill, strength, row.ap, damage)
    };
    let weapon = one
        .with_count(row.count)
        .with_range(row.range.filter(|_| !row.melee));
    weapon.check().map_err(placed)?;
    Ok(weapon)
}

pub(crate) fn amount(key: &str, text: &str) -> Outcome<Amount> {
    text.parse()
        .map_err(|error| Problem::at(key, format!("{error}; found \"{text}\"")))
}

fn weapon_effects(row: &WeaponRow) -> Outcome<Vec<Effect<'_>>> {
    let mut effects = each("effects", &row.effects, EffectSpec::to_kernel)?;
    effects.extend(abilities(row).filter_map(|printed| Effect::from_ability(printed).ok()));
    Ok(effects)
}
