//! What an effect changes and how, and the way that files and forms spell that.

use super::change_kind::ChangeKind;
use crate::base::{Outcome, Problem, names};
use crate::files;
use serde::de::DeserializeOwned;
use wargauge_kernel::attack::{Ability, Adjust, Change, Effect, Reroll, Roll, Stat};

/// The only ability that critical wounds can gain by themselves.
const PRECISION: &str = "Precision";

/// What an effect does.
#[derive(Clone, Debug, PartialEq)]
pub enum ChangeSpec {
    /// A change to a stat or to a roll.
    Plain(Change),
    /// A weapon ability that the kernel knows, as a datasheet prints it.
    Ability(String),
    /// A value that cannot be read. It is kept as typed, so that a half-finished form can be saved.
    Unreadable(ChangeKind, String),
}

impl From<Change> for ChangeSpec {
    fn from(change: Change) -> Self {
        Self::Plain(change)
    }
}

impl ChangeSpec {
    /// Reads the `change` and the `value` of a file or a form.
    pub fn read(kind: ChangeKind, value: &str) -> Self {
        Self::parse(kind, value).unwrap_or_else(|_| Self::Unreadable(kind, value.to_owned()))
    }

    fn parse(kind: ChangeKind, value: &str) -> Outcome<Self> {
        use ChangeKind::*;
        Ok(Self::Plain(match kind {
            Ability => return ability(value).map(|_| Self::Ability(value.to_owned())),
            Attacks => Change::Attacks(read_step(value)?),
            Skill => Change::Skill(typed(value)?),
            Hit => Change::Hit(typed(value)?),
            CriticalHit => Change::CriticalHit(typed(value)?),
            Strength => Change::Strength(read_step(value)?),
            Toughness => Change::Toughness(read_step(value)?),
            Wound => Change::Wound(typed(value)?),
            CriticalWound => Change::CriticalWound(typed(value)?),
            Ap => Change::Ap(typed(value)?),
            Save => Change::Save(typed(value)?),
            SaveRoll => Change::SaveRoll(typed(value)?),
            SaveUpTo => Change::SaveUpTo(typed(value)?),
            Invulnerable => Change::Invulnerable(typed(value)?),
            Damage => Change::Damage(read_step(value)?),
            AllocatedDamage => Change::AllocatedDamage(read_step(value)?),
            FeelNoPain => Change::FeelNoPain(typed(value)?),
            RerollAttacks => Change::Reroll(Roll::Attacks, typed(value)?),
            RerollHits => Change::Reroll(Roll::Hit, typed(value)?),
            RerollWounds => Change::Reroll(Roll::Wound, typed(value)?),
            RerollSaves => Change::Reroll(Roll::Save, typed(value)?),
            RerollDamage => Change::Reroll(Roll::Damage, typed(value)?),
            SetSkill => Change::SetSkill(typed(value)?),
            SetAp => Change::SetAp(typed(value)?),
            SetSave => Change::SetSave(typed(value)?),
            IgnorePenalties => Change::IgnorePenalties(typed(value)?),
            OverwatchHit => Change::OverwatchHit(typed(value)?),
            CriticalWoundAp => Change::CriticalWoundAp(typed(value)?),
            Range => Change::Range(typed(value)?),
            CriticalWoundSetAp => Change::CriticalWoundSetAp(typed(value)?),
            CriticalWoundDamage => Change::CriticalWoundDamage(typed(value)?),
            CriticalWoundAbility => {
                names::find("ability", value, &[PRECISION], |name| name).map_err(Problem::new)?;
                Change::CriticalWoundPrecision
            }
            CriticalWoundMortals => Change::CriticalWoundMortals(value.parse()?),
            CriticalWoundMortalsInstead => Change::CriticalWoundMortalsInstead(value.parse()?),
            CriticalIfHit => Change::CriticalIfHit(typed(value)?),
            CriticalIfWound => Change::CriticalIfWound(typed(value)?),
            RerollOneDie => Change::RerollOneDie(roll(value, &[Roll::Attacks, Roll::Damage])?),
            SetDieToSix => Change::SetDieToSix(roll(
                value,
                &[Roll::Hit, Roll::Wound, Roll::Save, Roll::Damage],
            )?),
            NullifyFailedSaves => Change::NullifyFailedSaves(typed(value)?),
        }))
    }

    /// Its `change` and its `value`, as a file or a form has them.
    pub fn written(&self) -> (ChangeKind, String) {
        match self {
            Self::Plain(change) => written(*change),
            Self::Ability(printed) => (ChangeKind::Ability, printed.clone()),
            Self::Unreadable(kind, value) => (*kind, value.clone()),
        }
    }

    /// The kernel's change, unless it is an ability or cannot be read.
    pub fn plain(&self) -> Option<Change> {
        match self {
            Self::Plain(change) => Some(*change),
            Self::Ability(_) | Self::Unreadable(..) => None,
        }
    }

    /// Whether it gives this weapon ability against every target.
    pub(crate) fn gives(&self, ability: Ability) -> bool {
        self.to_kernel() == Ok(Effect::new(Change::Gain(ability)))
    }

    /// The effect that always makes this change.
    pub(crate) fn to_kernel(&self) -> Outcome<Effect<'_>> {
        match self {
            Self::Plain(change) => Ok(Effect::new(*change)),
            Self::Ability(printed) => ability(printed),
            Self::Unreadable(kind, value) => {
                Err(Self::parse(*kind, value).err().unwrap_or_default())
            }
        }
    }

    /// The change in a player's words.
    pub(crate) fn words(&self) -> String {
        let (kind, value) = self.written();
        let title = kind.title();
        let Some(change) = self.plain() else {
            return match kind {
                ChangeKind::Ability => value,
                _ => format!("{title} {value}"),
            };
        };
        match change {
            Change::Hit(_) => format!("{value} to hit"),
            Change::Wound(_) => format!("{value} to wound"),
            Change::IgnorePenalties(Stat::Hit | Stat::Wound) => format!("{title} {value} rolls"),
            Change::IgnorePenalties(Stat::Skill) => format!("{title} BS or WS"),
            Change::IgnorePenalties(Stat::Ap) => format!("{title} AP"),
            Change::Range(_) => format!("{value}\" range"),
            Change::SetDieToSix(_) => format!("One {value} roll becomes a 6"),
            Change::NullifyFailedSaves(1) => "The first failed save deals no damage".to_owned(),
            Change::NullifyFailedSaves(_) => {
                format!("The first {value} failed saves deal no damage")
            }
            Change::Reroll(roll @ (Roll::Hit | Roll::Wound), Reroll::NonCriticals) => {
                format!("Fish for critical {}s", roll.key())
            }
            Change::Reroll(_, Reroll::Ones) => format!("{title} of 1"),
            Change::Reroll(_, Reroll::OnesAndTwos) => format!("{title} of 1 or 2"),
            Change::RerollOneDie(_) => format!("Re-roll one die of the {value}"),
            Change::CriticalIfHit(2) => "Every hit is critical".to_owned(),
            Change::CriticalIfWound(2) => "Every wound is critical".to_owned(),
            Change::CriticalWoundMortals(_) => format!("Critical wounds add {value} mortal"),
            Change::CriticalWoundMortalsInstead(_) => {
                format!("Critical wounds become {value} mortal")
            }
            Change::Reroll(_, Reroll::Single) => format!("{title} (one die)"),
            Change::Reroll(_, Reroll::Failures | Reroll::NonCriticals) => title.to_owned(),
            other => match step_of(other) {
                Some(Adjust::Divide(2)) => format!("Half {title}"),
                Some(Adjust::Set(to)) => format!("{title} becomes {to}"),
                Some(_) => format!("{value} {title}"),
                None => format!("{title} {value}"),
            },
        }
    }
}

fn written(change: Change) -> (ChangeKind, String) {
    use ChangeKind::*;
    let signed = |more: i8| format!("{more:+}");
    let needed = |face: u8| format!("{face}+");
    match change {
        Change::Attacks(step) => (Attacks, written_step(step)),
        Change::Skill(more) => (Skill, signed(more)),
        Change::Hit(more) => (Hit, signed(more)),
        Change::CriticalHit(face) => (CriticalHit, needed(face)),
        Change::Strength(step) => (Strength, written_step(step)),
        Change::Toughness(step) => (Toughness, written_step(step)),
        Change::Wound(more) => (Wound, signed(more)),
        Change::CriticalWound(face) => (CriticalWound, needed(face)),
        Change::Ap(more) => (Ap, signed(more)),
        Change::Save(more) => (Save, signed(more)),
        Change::SaveRoll(more) => (SaveRoll, signed(more)),
        Change::SaveUpTo(face) => (SaveUpTo, needed(face)),
        Change::Invulnerable(face) => (Invulnerable, needed(face)),
        Change::Damage(step) => (Damage, written_step(step)),
        Change::AllocatedDamage(step) => (AllocatedDamage, written_step(step)),
        Change::FeelNoPain(face) => (FeelNoPain, needed(face)),
        Change::Reroll(roll, dice) => {
            let kind = match roll {
                Roll::Attacks => RerollAttacks,
                Roll::Hit => RerollHits,
                Roll::Wound => RerollWounds,
                Roll::Save => RerollSaves,
                Roll::Damage => RerollDamage,
            };
            (kind, dice.key().to_owned())
        }
        Change::SetSkill(face) => (SetSkill, needed(face)),
        Change::SetAp(ap) => (SetAp, ap.to_string()),
        Change::SetSave(face) => (SetSave, needed(face)),
        Change::IgnorePenalties(stat) => (IgnorePenalties, stat.key().to_owned()),
        Change::OverwatchHit(face) => (OverwatchHit, needed(face)),
        Change::CriticalWoundAp(more) => (CriticalWoundAp, signed(more)),
        Change::CriticalWoundSetAp(ap) => (CriticalWoundSetAp, ap.to_string()),
        Change::CriticalWoundDamage(more) => (CriticalWoundDamage, signed(more)),
        Change::CriticalWoundPrecision => (CriticalWoundAbility, PRECISION.to_owned()),
        Change::CriticalWoundMortals(wounds) => (CriticalWoundMortals, wounds.to_string()),
        Change::CriticalWoundMortalsInstead(wounds) => {
            (CriticalWoundMortalsInstead, wounds.to_string())
        }
        Change::CriticalIfHit(face) => (CriticalIfHit, needed(face)),
        Change::CriticalIfWound(face) => (CriticalIfWound, needed(face)),
        Change::RerollOneDie(roll) => (RerollOneDie, roll.key().to_owned()),
        Change::Range(more) => (Range, signed(more)),
        Change::SetDieToSix(roll) => (SetDieToSix, roll.key().to_owned()),
        Change::NullifyFailedSaves(saves) => (NullifyFailedSaves, saves.to_string()),
        // Only printed abilities and rolls for mortal wounds make these, and each has its own spelling.
        Change::Gain(_)
        | Change::CannotAttack
        | Change::MortalWoundsFrom(..)
        | Change::MostMortalWounds(_) => (Ability, format!("{change:?}")),
    }
}

/// The arithmetic that a change does on a stat or a roll, if that is what it does.
pub(crate) fn step_of(change: Change) -> Option<Adjust> {
    match change {
        Change::Attacks(step)
        | Change::Strength(step)
        | Change::Toughness(step)
        | Change::Damage(step)
        | Change::AllocatedDamage(step) => Some(step),
        Change::Skill(more)
        | Change::Hit(more)
        | Change::Wound(more)
        | Change::Ap(more)
        | Change::Save(more)
        | Change::SaveRoll(more)
        | Change::CriticalWoundAp(more)
        | Change::CriticalWoundDamage(more) => Some(Adjust::Add(more)),
        _ => None,
    }
}

fn roll(value: &str, allowed: &[Roll]) -> Outcome<Roll> {
    let roll = names::find("roll", value, allowed, |roll| roll.key());
    roll.copied().map_err(Problem::new)
}

fn typed<T: DeserializeOwned>(value: &str) -> Outcome<T> {
    files::from_tree(&value.into())
}

/// Reads a step such as `+1`, `x2`, `/2` or `=0`.
pub(super) fn read_step(step: &str) -> Outcome<Adjust> {
    let number_after = |signs: &[char]| step.trim().strip_prefix(signs)?.trim().parse::<u8>().ok();
    if let Some(factor) = number_after(&['x', 'X', '×', '*']) {
        return Ok(Adjust::Multiply(factor));
    }
    if let Some(divisor) = number_after(&['/']) {
        return Ok(Adjust::Divide(divisor));
    }
    if let Some(value) = number_after(&['=']) {
        return Ok(Adjust::Set(value));
    }
    typed(step).map(Adjust::Add).map_err(|_| {
        Problem::new(format!(
            "expected a step such as +1, -1, x2, /2 or =0, found \"{step}\""
        ))
    })
}

pub(super) fn written_step(step: Adjust) -> String {
    match step {
        Adjust::Add(more) => format!("{more:+}"),
        Adjust::Multiply(factor) => format!("x{factor}"),
        Adjust::Divide(divisor) => format!("/{divisor}"),
        Adjust::Set(value) => format!("={value}"),
    }
}

/// The effect of a weapon ability, as a datasheet prints it.
pub(crate) fn ability(printed: &str) -> Outcome<Effect<'_>> {
    let unknown = |_| names::unknown("weapon ability", printed, Ability::examples());
    Effect::from_ability(printed).map_err(|error| Problem::new(unknown(error)))
}
