//! Effects: a change to an attack, and the conditions under which it applies.

use super::Ability;
use super::keywords::KeywordTest;
use crate::error::require_range;
use crate::{Cause, Error};

/// Something that is true of an attack. Those up to [`Battleshocked`](Self::Battleshocked) describe
/// the table, and are given to [`Volley::with_situation`](super::Volley::with_situation). The kernel works out the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Condition {
    /// The target has cover.
    Cover,
    /// The target is within half range.
    HalfRange,
    /// The attacker stayed still enough for Heavy.
    Stationary,
    /// The attacker charged this turn.
    Charged,
    /// Every model of the target has Stealth.
    Stealth,
    /// The attacker advanced, so only its Assault weapons fire.
    Advanced,
    /// The attacker is engaged with the target.
    Engaged,
    /// The target is engaged with another unit.
    TargetEngaged,
    /// The attacker fires from high ground.
    PlungingFire,
    /// The attacker is Damaged.
    Damaged,
    /// Snap shooting.
    Overwatch,
    /// The target is out of sight, so only Indirect Fire reaches it.
    Unseen,
    /// A friendly unit sees the unseen target.
    Spotted,
    /// The target is far enough for Conversion.
    LongRange,
    /// The attacker splits its melee attacks between targets.
    SplitAttacks,
    /// The attacker is on an objective.
    OnObjective,
    /// The target is on an objective.
    TargetOnObjective,
    /// The target is battle-shocked.
    Battleshocked,
    /// It is a melee attack.
    Melee,
    /// It is a ranged attack.
    Ranged,
    /// The weapon is Psychic.
    Psychic,
    /// The weapon has Rapid Fire.
    RapidFire,
    /// The weapon has an Anti ability, against anyone.
    Anti,
    /// Strength is above Toughness. Only for changes to the wound roll.
    Stronger,
    /// Strength is not above Toughness. Only for changes to the wound roll.
    NotStronger,
    /// The wounds are mortal. Only for Feel No Pain.
    Mortal,
}

/// A set of [`Condition`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions(u64);

impl Conditions {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set with one more.
    pub const fn and(self, condition: Condition) -> Self {
        Self(self.0 | 1 << condition as u8)
    }

    /// Whether the set holds this one.
    pub const fn has(self, condition: Condition) -> bool {
        self.0 >> condition as u8 & 1 == 1
    }

    pub(crate) const fn and_if(self, holds: bool, condition: Condition) -> Self {
        if holds { self.and(condition) } else { self }
    }

    pub(super) const fn is_situation(self) -> bool {
        self.0 >> Condition::Melee as u8 == 0
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        conditions.into_iter().fold(Self::NONE, Self::and)
    }
}

/// A roll in the attack sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Roll {
    /// The number of attacks.
    Attacks,
    /// The hit roll.
    Hit,
    /// The wound roll.
    Wound,
    /// The saving throw.
    Save,
    /// The damage.
    Damage,
}

/// Which dice are rolled again. No die is re-rolled twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Reroll {
    /// Ones; for attacks and damage, the lowest possible total.
    Ones,
    /// Those that fail after modifiers; for attacks and damage, totals below the average.
    Failures,
    /// All but criticals. For rolls that have no criticals it is the same as `Failures`.
    NonCriticals,
    /// One failure in each batch.
    Single,
}

/// A step of arithmetic on a characteristic. The edition fixes their order; the result rounds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjust {
    /// Replace it. A value set to 0 takes no other modifier.
    Set(u8),
    /// Multiply it.
    Multiply(u8),
    /// Add to it, or subtract if negative.
    Add(i8),
    /// Divide it.
    Divide(u8),
}

/// What an effect does. A positive number is better for whoever owns the figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The weapon gains an ability.
    Gain(Ability),
    /// The weapon makes no attacks.
    CannotAttack,
    /// The weapon's Attacks.
    Attacks(Adjust),
    /// Ballistic or Weapon Skill. This stacks with [`Hit`](Self::Hit).
    Skill(i8),
    /// The hit roll. The sum of these is capped at ±1.
    Hit(i8),
    /// Hits are critical from this face.
    CriticalHit(u8),
    /// The weapon's Strength.
    Strength(Adjust),
    /// The target's Toughness.
    Toughness(Adjust),
    /// The wound roll. The sum of these is capped at ±1.
    Wound(i8),
    /// Wounds are critical from this face.
    CriticalWound(u8),
    /// Armour Penetration: 1 turns AP -1 into -2.
    Ap(i8),
    /// The target's Save.
    Save(i8),
    /// The target's Save is better by 1, but not past this.
    SaveUpTo(u8),
    /// The target has this invulnerable save, if its own is worse.
    Invulnerable(u8),
    /// The Damage of attacks that target the unit.
    Damage(Adjust),
    /// The Damage of attacks as they are allocated, which 11th edition's Devastating Wounds never are.
    AllocatedDamage(Adjust),
    /// The target has this Feel No Pain, if its own is worse.
    FeelNoPain(u8),
    /// Dice are rolled again.
    Reroll(Roll, Reroll),
}

/// A [`Change`] and when it applies. Any number of them stack.
///
/// ```
/// use wargauge_kernel::attack::{Change, Condition, Effect};
///
/// const TANK_HUNTERS: Effect = Effect::new(Change::Wound(1)).when(Condition::Ranged).against("MONSTER/VEHICLE");
/// const WARDED: Effect = Effect::new(Change::FeelNoPain(4)).when(Condition::Psychic);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect<'a> {
    pub(crate) change: Change,
    pub(crate) when: Conditions,
    pub(crate) against: KeywordTest<'a>,
    pub(crate) by: KeywordTest<'a>,
    /// Whether it was given target keywords twice, which `check` refuses.
    pub(crate) is_limited_twice: bool,
}

impl<'a> Effect<'a> {
    /// A change that always applies.
    pub const fn new(change: Change) -> Self {
        Self {
            change,
            when: Conditions::NONE,
            against: KeywordTest::new(""),
            by: KeywordTest::new(""),
            is_limited_twice: false,
        }
    }

    /// Adds a condition. All of them must hold.
    pub const fn when(self, condition: Condition) -> Self {
        Self {
            when: self.when.and(condition),
            ..self
        }
    }

    /// Limits it to targets with a keyword: `A/B` for either, or `non-A/B` for neither. An effect
    /// that names its own, as Anti does, cannot take more.
    pub const fn against(self, keywords: &'a str) -> Self {
        if keywords.is_empty() {
            return self;
        }
        Self {
            against: KeywordTest::new(keywords),
            is_limited_twice: !self.against.printed.is_empty(),
            ..self
        }
    }

    /// Limits it to attackers with a keyword, written as for [`against`](Self::against).
    pub const fn by(self, keywords: &'a str) -> Self {
        Self {
            by: KeywordTest::new(keywords),
            ..self
        }
    }

    /// What it does.
    pub const fn change(&self) -> Change {
        self.change
    }

    /// The conditions that must all hold.
    pub const fn conditions(&self) -> Conditions {
        self.when
    }

    /// The test of the target's keywords, as it was written. It is empty if there is none.
    pub const fn target_keywords(&self) -> &'a str {
        self.against.printed
    }

    /// Whether it applies to the targets that fail that test, as Hunter's ban on attacking does.
    pub const fn is_target_test_inverted(&self) -> bool {
        self.against.inverted
    }

    /// The test of the attacker's keywords, as it was written. It is empty if there is none.
    pub const fn attacker_keywords(&self) -> &'a str {
        self.by.printed
    }

    pub(super) fn holds_under(&self, conditions: Conditions) -> bool {
        self.when.0 & !conditions.0 == 0
    }

    /// Checks its figures, as solving or playing a volley does.
    ///
    /// # Errors
    /// If a figure is out of range, or a condition cannot apply to this change.
    pub fn check(&self) -> Result<(), Error> {
        use Change::*;
        if self.is_limited_twice {
            return Err(Cause::KeywordsGivenTwice.error());
        }
        let is_for_wound_roll = matches!(
            self.change,
            Wound(_) | CriticalWound(_) | Reroll(Roll::Wound, _)
        );
        if (self.when.has(Condition::Stronger) || self.when.has(Condition::NotStronger))
            && !is_for_wound_roll
        {
            return Err(Cause::MisplacedStrengthCondition.error());
        }
        if self.when.has(Condition::Mortal) && !matches!(self.change, FeelNoPain(_)) {
            return Err(Cause::MisplacedMortalCondition.error());
        }
        match self.change {
            CriticalHit(face)
            | CriticalWound(face)
            | SaveUpTo(face)
            | Invulnerable(face)
            | FeelNoPain(face)
            | Gain(Ability::Anti(face)) => {
                require_range!("the roll needed", face, 2, 6);
            }
            Attacks(adjust)
            | Strength(adjust)
            | Toughness(adjust)
            | Damage(adjust)
            | AllocatedDamage(adjust) => {
                if let Adjust::Multiply(factor) | Adjust::Divide(factor) = adjust {
                    require_range!("a factor", factor, 1, 10);
                }
            }
            Gain(Ability::SustainedHits(extra)) => extra.check("Sustained Hits", 12)?,
            Gain(Ability::Melta(extra) | Ability::RapidFire(extra)) => {
                extra.check("an ability's number", 100)?
            }
            _ => {}
        }
        Ok(())
    }
}
