//! A unit card, checked and turned into the kernel's terms.

use super::effect::unknown_ability;
use super::{EffectSpec, ModelRow, UnitCard, WeaponRow};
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
        let steps = [
            (reduction > 0).then_some(Adjust::Add(-reduction)),
            card.halve_damage.then_some(Adjust::Divide(2)),
        ];
        defences.extend(
            steps
                .into_iter()
                .flatten()
                .map(|step| Effect::new(Change::Damage(step))),
        );
        let fighter = Self {
            card,
            models: merged(&card.models, each("models", &card.models, model)?),
            keywords: Self::keywords_of(card),
            weapons: Vec::new(),
            effects: each("effects", &card.effects, EffectSpec::to_kernel)?,
            defences,
            warnings: Vec::new(),
        };
        fighter.armed_with(&card.weapons)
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

    /// A fighter that has models to be attacked.
    pub(crate) fn target(card: &'a UnitCard) -> Outcome<Self> {
        counted("models", &card.models, 1..=200)?;
        Self::new(card)
    }

    /// The same unit with these weapons in place of its own.
    pub(crate) fn armed_with(mut self, rows: &'a [WeaponRow]) -> Outcome<Self> {
        counted("weapons", rows, 0..=MOST_WEAPON_ROWS)?;
        self.weapons = each("weapons", rows, |row| gun(row, rows))?;
        let unknown = |(index, row): (usize, &'a WeaponRow)| {
            let names = abilities(row).filter(|printed| Effect::from_ability(printed).is_err());
            names.map(move |printed| {
                format!(
                    "{}: not simulated: {}",
                    row.title(index),
                    unknown_ability(printed)
                )
            })
        };
        self.warnings = rows.iter().enumerate().flat_map(unknown).collect();
        Ok(self)
    }

    pub(crate) fn unit(&self) -> Unit<'_> {
        Unit::new(&self.models).with_keywords(&self.keywords)
    }
}

/// Rosters list like models in many rows. Past the kernel's limit on rows, neighbours are joined.
fn merged(rows: &[ModelRow], models: Vec<Model>) -> Vec<Model> {
    if models.len() <= 24 {
        return models;
    }
    let figures = |row: &ModelRow| {
        (
            row.toughness,
            row.save,
            row.wounds,
            row.invulnerable,
            row.feel_no_pain,
            row.character,
        )
    };
    let join = |rows: &[ModelRow]| {
        bare_model(
            &rows[0],
            rows.iter()
                .fold(0, |sum: u16, row| sum.saturating_add(row.count)),
        )
    };
    rows.chunk_by(|a, b| figures(a) == figures(b))
        .map(join)
        .collect()
}

fn bare_model(row: &ModelRow, count: u16) -> Model {
    let model =
        Model::new(count, row.toughness, row.save, row.wounds).with_character(row.character);
    model
        .with_invulnerable(row.invulnerable.unwrap_or(7))
        .with_feel_no_pain(row.feel_no_pain.unwrap_or(7))
}

fn model(row: &ModelRow) -> Outcome<Model> {
    let model = bare_model(row, row.count);
    model.check().map(|()| model).map_err(placed)
}

/// The kernel names a datasheet's figures as files do.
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

fn gun<'a>(row: &'a WeaponRow, rows: &[WeaponRow]) -> Outcome<CheckedWeapon<'a>> {
    let amount = |key: &str, text: &str| {
        text.parse::<Amount>()
            .map_err(|error| Problem::at(key, format!("{error}; found \"{text}\"")))
    };
    let (attacks, strength, damage) = (
        amount("attacks", &row.attacks)?,
        amount("strength", &row.strength)?,
        amount("damage", &row.damage)?,
    );
    let skill = row
        .skill
        .map_or(Ok(0), |skill| within("skill", skill, 2..=6))?;
    let bare = match (row.mortal, row.melee) {
        (true, _) => Weapon::mortal_wounds(attacks, skill, damage),
        (false, true) => Weapon::melee(attacks, skill, strength, row.ap, damage),
        (false, false) => Weapon::ranged(attacks, skill, strength, row.ap, damage),
    };
    let bare = bare.with_count(row.count);
    bare.check().map_err(placed)?;
    let changes = [
        (row.hit_modifier != 0).then_some(Change::Hit(row.hit_modifier)),
        (row.wound_modifier != 0).then_some(Change::Wound(row.wound_modifier)),
        row.critical_hit
            .map(|face| within("critical_hit", face, 2..=6))
            .transpose()?
            .map(Change::CriticalHit),
        row.reroll_hits
            .map(|reroll| Change::Reroll(Roll::Hit, reroll)),
        row.reroll_wounds
            .map(|reroll| Change::Reroll(Roll::Wound, reroll)),
    ];
    let mut effects = each("effects", &row.effects, EffectSpec::to_kernel)?;
    effects.extend(changes.into_iter().flatten().map(Effect::new));
    effects.extend(abilities(row).filter_map(|printed| Effect::from_ability(printed).ok()));
    let first_mode = rows
        .iter()
        .position(|other| other.mode_of == row.mode_of && other.melee == row.melee);
    Ok(CheckedWeapon {
        row,
        bare,
        effects,
        mode_group: first_mode
            .filter(|_| !row.mode_of.is_empty())
            .map(|index| index as u16),
    })
}
