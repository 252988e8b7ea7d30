//! A unit card, checked and turned into the kernel's terms.

use super::card::UnitCard;
use super::effect::{EffectSpec, unknown_ability};
use super::rows::{ModelRow, WeaponRow};
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem};
use wargauge_kernel::Error;
use wargauge_kernel::attack::{Adjust, Change, Effect, Model, Roll, Unit, Weapon};
use wargauge_kernel::dice::Amount;

const MOST_WEAPON_ROWS: usize = 200;

/// One weapon row. The kernel's weapon borrows its effects, so it is made on demand.
pub(crate) struct CheckedWeapon<'a> {
    pub(crate) row: &'a WeaponRow,
    bare: Weapon<'static>,
    effects: Vec<Effect<'a>>,
    /// The first row of the weapon that this is a mode of.
    pub(crate) mode_group: Option<u16>,
}

impl<'a> CheckedWeapon<'a> {
    pub(crate) fn effects(&self) -> &[Effect<'a>] {
        &self.effects
    }

    pub(crate) fn weapon(&self) -> Weapon<'_> {
        self.bare.with_effects(&self.effects)
    }
}

/// A unit whose stats are all within the rules.
pub(crate) struct CheckedUnit<'a> {
    pub(crate) card: &'a UnitCard,
    models: Vec<Model>,
    keywords: Vec<&'a str>,
    pub(crate) weapons: Vec<CheckedWeapon<'a>>,
    pub(crate) effects: Vec<Effect<'a>>,
    pub(crate) defences: Vec<Effect<'a>>,
    /// A line for each weapon ability that is not simulated.
    pub(crate) warnings: Vec<String>,
}

impl<'a> CheckedUnit<'a> {
    pub(crate) fn new(card: &'a UnitCard) -> Outcome<Self> {
        let mut defences = each("defences", &card.defences, EffectSpec::to_kernel)?;
        let reduction = within("damage_reduction", card.damage_reduction, 0..=100)? as i8;
        if reduction > 0 {
            defences.push(Effect::new(Change::Damage(Adjust::Add(-reduction))));
        }
        if card.halve_damage {
            defences.push(Effect::new(Change::Damage(Adjust::Divide(2))));
        }
        let unit = Self {
            card,
            models: merged(&card.models, each("models", &card.models, checked_model)?),
            keywords: Self::keywords_of(card),
            weapons: Vec::new(),
            effects: each("effects", &card.effects, EffectSpec::to_kernel)?,
            defences,
            warnings: Vec::new(),
        };
        unit.armed_with(&card.weapons)
    }

    /// A whole line of keywords may have been pasted as one, and a character model makes its unit a Character.
    pub(crate) fn keywords_of(card: &UnitCard) -> Vec<&str> {
        let listed = card
            .keywords
            .iter()
            .chain(&card.faction)
            .flat_map(|line| line.split([',', ';']))
            .map(str::trim);
        listed
            .chain(
                card.models
                    .iter()
                    .any(|row| row.character)
                    .then_some("Character"),
            )
            .collect()
    }

    /// A unit that has models to be attacked.
    pub(crate) fn target(card: &'a UnitCard) -> Outcome<Self> {
        counted("models", &card.models, 1..=200)?;
        Self::new(card)
    }

    /// The same unit with these weapons in place of its own.
    pub(crate) fn armed_with(mut self, rows: &'a [WeaponRow]) -> Outcome<Self> {
        counted("weapons", rows, 0..=MOST_WEAPON_ROWS)?;
        self.weapons = each("weapons", rows, |row| checked_weapon(row, rows))?;
        self.warnings.clear();
        for (index, row) in rows.iter().enumerate() {
            for printed in abilities(row).filter(|printed| Effect::from_ability(printed).is_err()) {
                self.warnings.push(format!(
                    "{}: not simulated: {}",
                    row.title(index),
                    unknown_ability(printed)
                ));
            }
        }
        Ok(self)
    }

    pub(crate) fn unit(&self) -> Unit<'_> {
        Unit::new(&self.models).with_keywords(&self.keywords)
    }
}

/// Rosters list like models in many rows. Past the kernel's limit on rows, neighbours are joined.
fn merged(rows: &[ModelRow], models: Vec<Model>) -> Vec<Model> {
    const MOST_KERNEL_ROWS: usize = 24;
    if models.len() <= MOST_KERNEL_ROWS {
        return models;
    }
    rows.chunk_by(|one, next| bare_model(one, 1) == bare_model(next, 1))
        .map(|alike| {
            let count = alike
                .iter()
                .fold(0, |sum: u16, row| sum.saturating_add(row.count));
            bare_model(&alike[0], count)
        })
        .collect()
}

/// A row in the kernel's terms, not yet checked.
pub(crate) fn kernel_model(row: &ModelRow) -> Model {
    bare_model(row, row.count)
}

fn bare_model(row: &ModelRow, count: u16) -> Model {
    let model =
        Model::new(count, row.toughness, row.save, row.wounds).with_character(row.character);
    model
        .with_invulnerable(row.invulnerable.unwrap_or(7))
        .with_feel_no_pain(row.feel_no_pain.unwrap_or(7))
}

fn checked_model(row: &ModelRow) -> Outcome<Model> {
    let model = kernel_model(row);
    model.check().map_err(placed)?;
    Ok(model)
}

/// The kernel names a datasheet's stats as files do.
fn placed(error: Error) -> Problem {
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

fn checked_weapon<'a>(row: &'a WeaponRow, rows: &[WeaponRow]) -> Outcome<CheckedWeapon<'a>> {
    let is_same_weapon = |other: &WeaponRow| {
        !row.mode_of.is_empty() && other.mode_of == row.mode_of && other.melee == row.melee
    };
    Ok(CheckedWeapon {
        row,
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
    let weapon = one.with_count(row.count);
    weapon.check().map_err(placed)?;
    Ok(weapon)
}

fn amount(key: &str, text: &str) -> Outcome<Amount> {
    text.parse()
        .map_err(|error| Problem::at(key, format!("{error}; found \"{text}\"")))
}

fn weapon_effects(row: &WeaponRow) -> Outcome<Vec<Effect<'_>>> {
    let mut changes = Vec::new();
    if row.hit_modifier != 0 {
        changes.push(Change::Hit(row.hit_modifier));
    }
    if row.wound_modifier != 0 {
        changes.push(Change::Wound(row.wound_modifier));
    }
    if let Some(face) = row.critical_hit {
        changes.push(Change::CriticalHit(within("critical_hit", face, 2..=6)?));
    }
    if let Some(reroll) = row.reroll_hits {
        changes.push(Change::Reroll(Roll::Hit, reroll));
    }
    if let Some(reroll) = row.reroll_wounds {
        changes.push(Change::Reroll(Roll::Wound, reroll));
    }
    let mut effects = each("effects", &row.effects, EffectSpec::to_kernel)?;
    effects.extend(changes.into_iter().map(Effect::new));
    effects.extend(abilities(row).filter_map(|printed| Effect::from_ability(printed).ok()));
    Ok(effects)
}
