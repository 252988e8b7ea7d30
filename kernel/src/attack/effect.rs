//! Effects: a change to an attack, and the conditions under which it applies.

use super::keywords::KeywordTest;
use super::unit::check_face;
use super::unit_effects::{Gated, ModelRows};
use super::{Ability, Condition, Conditions};
use crate::error::require_range;
use crate::keyed::keyed_enum;
use crate::{Cause, Error};

keyed_enum! {
    /// A roll in the attack sequence.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Roll {
        /// The number of attacks.
        Attacks = "attacks",
        /// The hit roll.
        Hit = "hit",
        /// The wound roll.
        Wound = "wound",
        /// The saving throw.
        Save = "save",
        /// The damage.
        Damage = "damage",
    }
}

keyed_enum! {
    /// Which dice are rolled again. No die is re-rolled twice.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Reroll {
        /// Ones; for attacks and damage, the lowest possible total.
        Ones = "ones",
        /// Those that fail after modifiers; for attacks and damage, totals that come to less than the average.
        Failures = "failures",
        /// All but criticals. For rolls that have no criticals it is the same as `Failures`.
        NonCriticals = "non-criticals",
        /// One failure in each batch, unless the effect is limited to once in a volley.
        Single = "single",
        /// Ones, and twos that fail; for attacks and damage, the two lowest totals if they are low.
        OnesAndTwos = "ones-and-twos",
    }
}

#[cfg(feature = "unit-rules")]
keyed_enum! {
    /// A characteristic of an attack, or one of its rolls, that modifiers can make worse.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Stat {
        /// Ballistic or Weapon Skill, which 11th edition's cover worsens.
        Skill = "skill",
        /// The hit roll.
        Hit = "hit",
        /// The wound roll.
        Wound = "wound",
        /// The weapon's Strength.
        Strength = "strength",
        /// Armour Penetration.
        Ap = "ap",
        /// The weapon's Damage.
        Damage = "damage",
    }
}

/// A step of arithmetic on a characteristic. The edition fixes their order; the result rounds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Adjust {
    /// Replace it. Of several such values the highest counts, but a value set to 0 takes no other modifier.
    Set(u8),
    /// Multiply it.
    Multiply(u8),
    /// Add to it, or subtract if negative.
    Add(i8),
    /// Divide it.
    Divide(u8),
}

/// What an effect does. A positive number is better for whoever owns the stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// On a [`mortal_wounds`](super::Weapon::mortal_wounds) row, dice that show this face (1 to 6)
    /// or more deal this amount instead. The highest face that a die reaches counts, and the row's
    /// own amount begins at the face that it needs. It does nothing on other weapons.
    #[cfg(feature = "unit-rules")]
    MortalWoundsFrom(u8, crate::dice::Amount),
    /// A [`mortal_wounds`](super::Weapon::mortal_wounds) row deals no more than this in all, before
    /// Feel No Pain. It does nothing on other weapons.
    #[cfg(feature = "unit-rules")]
    MostMortalWounds(u8),
    /// The attack ignores the modifiers to this that hurt it, and keeps those that help. An
    /// [`Adjust::Set`] hurts if it is below the printed average.
    #[cfg(feature = "unit-rules")]
    IgnorePenalties(Stat),
    /// Replaces the printed BS or WS (2 to 6), before modifiers. A weapon that has none stays so.
    #[cfg(feature = "unit-rules")]
    SetSkill(u8),
    /// Replaces the printed AP (0 to -10), before modifiers.
    #[cfg(feature = "unit-rules")]
    SetAp(i8),
    /// Replaces the printed Save (2 to 7) of every model in the target, before modifiers.
    #[cfg(feature = "unit-rules")]
    SetSave(u8),
    /// Snap shots hit from this unmodified face.
    #[cfg(feature = "unit-rules")]
    OverwatchHit(u8),
    /// The first so many (1 to 3) failed saving throws of the whole volley deal no damage.
    #[cfg(feature = "unit-rules")]
    NullifyFailedSaves(u8),
    /// Once in each batch, after re-rolls, a die of the hit, wound, save or damage roll becomes an
    /// unmodified 6: a failed die, or else a hit or wound that is not critical; for damage, the first low die.
    #[cfg(feature = "unit-rules")]
    SetDieToSix(Roll),
    /// Critical wounds have this much (1 to 10) better AP, and are saved after the batch's others.
    #[cfg(feature = "unit-rules")]
    CriticalWoundAp(i8),
    /// Inches that are added to a gun's range.
    #[cfg(feature = "unit-rules")]
    Range(i8),
    /// Hits are critical from this face, if they hit. With 2, every hit is.
    #[cfg(feature = "unit-rules")]
    CriticalIfHit(u8),
    /// Wounds are critical from this face, if they wound. With 2, every wound is.
    #[cfg(feature = "unit-rules")]
    CriticalIfWound(u8),
    /// Critical wounds have this AP (0 to -10) before modifiers, and are saved after the batch's others.
    #[cfg(feature = "unit-rules")]
    CriticalWoundSetAp(i8),
    /// Critical wounds have this much (1 to 10) more Damage, and are saved after the batch's others.
    #[cfg(feature = "unit-rules")]
    CriticalWoundDamage(i8),
    /// Critical wounds have Precision, and are saved after the batch's others.
    #[cfg(feature = "unit-rules")]
    CriticalWoundPrecision,
    /// Each critical wound also deals so many mortal wounds, which carry over from model to model.
    #[cfg(feature = "unit-rules")]
    CriticalWoundMortals(crate::dice::Amount),
    /// The same, in place of its saving throw and its damage.
    #[cfg(feature = "unit-rules")]
    CriticalWoundMortalsInstead(crate::dice::Amount),
    /// As [`Reroll::Single`] for attacks or damage, but only the lowest die of the total is rolled again.
    #[cfg(feature = "unit-rules")]
    RerollOneDie(Roll),
    /// The roll of an armour save, which offsets AP even for a Save of 2+. With cover it is +1 at most.
    #[cfg(feature = "unit-rules")]
    SaveRoll(i8),
}

impl Change {
    fn check(self) -> Result<(), Error> {
        match self {
            Self::Gain(ability) => ability.check(),
            Self::CriticalHit(face)
            | Self::CriticalWound(face)
            | Self::SaveUpTo(face)
            | Self::Invulnerable(face)
            | Self::FeelNoPain(face) => check_face(face),
            Self::Attacks(adjust)
            | Self::Strength(adjust)
            | Self::Toughness(adjust)
            | Self::Damage(adjust)
            | Self::AllocatedDamage(adjust) => {
                if let Adjust::Multiply(factor) | Adjust::Divide(factor) = adjust {
                    require_range!("a factor", factor, 1, 10);
                }
                Ok(())
            }
            Self::CannotAttack
            | Self::Skill(_)
            | Self::Hit(_)
            | Self::Wound(_)
            | Self::Ap(_)
            | Self::Save(_)
            | Self::Reroll(..) => Ok(()),
            #[cfg(feature = "unit-rules")]
            Self::MortalWoundsFrom(face, wounds) => {
                require_range!("the face", face, 1, 6);
                wounds.check("mortal wounds", 100)
            }
            #[cfg(feature = "unit-rules")]
            Self::SetSkill(face)
            | Self::OverwatchHit(face)
            | Self::CriticalIfHit(face)
            | Self::CriticalIfWound(face) => check_face(face),
            #[cfg(feature = "unit-rules")]
            Self::MostMortalWounds(most) => {
                check_range("the most mortal wounds", most.into(), 1, 255)
            }
            #[cfg(feature = "unit-rules")]
            Self::SetAp(ap) | Self::CriticalWoundSetAp(ap) => check_range("ap", ap.into(), -10, 0),
            #[cfg(feature = "unit-rules")]
            Self::SetSave(save) => check_range("save", save.into(), 2, 7),
            #[cfg(feature = "unit-rules")]
            Self::NullifyFailedSaves(saves) => {
                check_range("the saves nullified", saves.into(), 1, 3)
            }
            #[cfg(feature = "unit-rules")]
            Self::CriticalWoundAp(better) => check_range("the AP gained", better.into(), 1, 10),
            #[cfg(feature = "unit-rules")]
            Self::CriticalWoundDamage(more) => check_range("the Damage gained", more.into(), 1, 10),
            #[cfg(feature = "unit-rules")]
            Self::CriticalWoundMortals(wounds) | Self::CriticalWoundMortalsInstead(wounds) => {
                wounds.check("mortal wounds", 20)?;
                check_range("mortal wounds", wounds.max().into(), 1, 20)
            }
            #[cfg(feature = "unit-rules")]
            Self::RerollOneDie(Roll::Hit | Roll::Wound | Roll::Save) => {
                Err(Cause::UnfitRollForOneDie.error())
            }
            #[cfg(feature = "unit-rules")]
            Self::SetDieToSix(Roll::Attacks) => Err(Cause::UnfitRollForSix.error()),
            #[cfg(feature = "unit-rules")]
            Self::SetDieToSix(Roll::Hit | Roll::Wound | Roll::Save | Roll::Damage)
            | Self::RerollOneDie(Roll::Attacks | Roll::Damage)
            | Self::CriticalWoundPrecision
            | Self::IgnorePenalties(_)
            | Self::SaveRoll(_)
            | Self::Range(_) => Ok(()),
        }
    }
}

#[cfg(feature = "unit-rules")]
fn check_range(what: &'static str, value: i64, min: i64, max: i64) -> Result<(), Error> {
    require_range!(what, value, min, max);
    Ok(())
}

/// A [`Change`] and when it applies. Any number of them stack.
///
/// ```
/// use wargauge_kernel::attack::{Change, Condition, Effect};
///
/// const TANK_HUNTERS: Effect = Effect::new(Change::Wound(1)).when(Condition::Ranged).against("MONSTER/VEHICLE");
/// const WARDED: Effect = Effect::new(Change::FeelNoPain(4)).when(Condition::Psychic);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect<'a> {
    pub(crate) change: Change,
    pub(crate) when: Conditions,
    pub(crate) against: KeywordTest<'a>,
    pub(crate) by: KeywordTest<'a>,
    /// Whether it was given target keywords twice, which `check` refuses.
    pub(crate) is_limited_twice: bool,
    /// The rows of the target's models that it is limited to, if there are any.
    pub(super) rows: Gated<ModelRows>,
    pub(super) is_once: Gated<bool>,
}

impl<'a> Effect<'a> {
    /// A filler for memory that is still to be written. It changes nothing.
    pub const EMPTY: Self = Self::new(Change::Hit(0));

    /// A change that always applies.
    pub const fn new(change: Change) -> Self {
        Self {
            change,
            when: Conditions::NONE,
            against: KeywordTest::new(""),
            by: KeywordTest::new(""),
            is_limited_twice: false,
            rows: Gated::of(ModelRows::NONE),
            is_once: Gated::of(false),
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

    /// Checks its numbers, as solving or playing a volley does.
    ///
    /// # Errors
    /// If a number is out of range, or a condition cannot apply to this change.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_limited_twice {
            return Err(Cause::KeywordsGivenTwice.error());
        }
        let compares_strength = self.when.only(Conditions::OF_STRENGTH) != Conditions::NONE;
        let is_for_wound_roll = matches!(
            self.change,
            Change::Wound(_) | Change::CriticalWound(_) | Change::Reroll(Roll::Wound, _)
        );
        if compares_strength && !is_for_wound_roll {
            return Err(Cause::MisplacedStrengthCondition.error());
        }
        if self.when.has(Condition::Mortal) && !matches!(self.change, Change::FeelNoPain(_)) {
            return Err(Cause::MisplacedMortalCondition.error());
        }
        let rerolls_saves =
            matches!(self.change, Change::Reroll(Roll::Save, dice) if dice != Reroll::Single);
        if self.when.has(Condition::Invulnerable) && !rerolls_saves {
            return Err(Cause::MisplacedInvulnerableCondition.error());
        }
        #[cfg(feature = "unit-rules")]
        if self.rows.get() != ModelRows::NONE && !self.change.acts_on_one_model() {
            return Err(Cause::UnfitChangeForModels.error());
        }
        self.change.check()
    }
}

#[cfg(feature = "unit-rules")]
impl Effect<'_> {
    /// Limits it to the attacks that go to one row of the target's [`models`](super::Unit::models),
    /// or adds that row to those that it is limited to. Only changes to AP, to saves but for their
    /// re-rolls, to damage and to Feel No Pain can be limited so.
    pub const fn for_row(self, row: usize) -> Self {
        Self {
            rows: Gated::of(self.rows.get().and(row)),
            ..self
        }
    }

    /// Whether it applies to the attacks that go to a row of the target's models.
    pub const fn is_for_row(&self, row: usize) -> bool {
        self.rows.get().is_empty() || self.rows.get().has(row)
    }

    /// Lets a change to a single die be made once in the whole volley, and not once in each batch.
    /// All such effects on one roll share that die. It is kept back from a batch while later
    /// ones promise more for it. Any other change stays as it is.
    pub const fn once(self) -> Self {
        let is_for_one_die = matches!(
            self.change,
            Change::Reroll(_, Reroll::Single) | Change::RerollOneDie(_) | Change::SetDieToSix(_)
        );
        Self {
            is_once: Gated::of(is_for_one_die),
            ..self
        }
    }

    /// Whether it changes one die in the whole volley.
    pub const fn is_once(&self) -> bool {
        self.is_once.get()
    }
}

#[cfg(feature = "unit-rules")]
impl Change {
    /// Whether it acts once the model that takes the attack is known, so that it can guard only some.
    pub(super) const fn acts_on_one_model(self) -> bool {
        matches!(
            self,
            Self::Ap(_)
                | Self::Save(_)
                | Self::SaveRoll(_)
                | Self::SaveUpTo(_)
                | Self::SetSave(_)
                | Self::Invulnerable(_)
                | Self::NullifyFailedSaves(_)
                | Self::Damage(_)
                | Self::AllocatedDamage(_)
                | Self::FeelNoPain(_)
        )
    }
}
