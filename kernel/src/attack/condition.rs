//! What can be true of an attack.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// Something that is true of an attack. Those in [`Conditions::SITUATIONS`] describe the table, and are
    /// given to [`Volley::with_situation`](super::Volley::with_situation). The kernel works out the rest.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Condition {
        /// The target has cover.
        Cover = "cover",
        /// The target is within half range.
        HalfRange = "half-range",
        /// The attacker stayed still enough for Heavy.
        Stationary = "stationary",
        /// The attacker charged this turn.
        Charged = "charged",
        /// Every model of the target has Stealth.
        Stealth = "stealth",
        /// The attacker advanced, so only its Assault weapons fire.
        Advanced = "advanced",
        /// The attacker is engaged with the target.
        Engaged = "engaged",
        /// The target is engaged with another unit.
        TargetEngaged = "target-engaged",
        /// The attacker fires from high ground.
        PlungingFire = "plunging-fire",
        /// The attacker is Damaged.
        Damaged = "damaged",
        /// Snap shooting.
        Overwatch = "overwatch",
        /// The target is out of sight, so only Indirect Fire reaches it.
        Unseen = "unseen",
        /// A friendly unit sees the unseen target.
        Spotted = "spotted",
        /// The target is far enough for Conversion.
        LongRange = "long-range",
        /// The attacker splits its melee attacks between targets.
        SplitAttacks = "split-attacks",
        /// The attacker is on an objective.
        OnObjective = "on-objective",
        /// The target is on an objective.
        TargetOnObjective = "target-on-objective",
        /// The target is battle-shocked.
        Battleshocked = "battleshocked",
        /// It is a melee attack.
        Melee = "melee",
        /// It is a ranged attack.
        Ranged = "ranged",
        /// The weapon is Psychic.
        Psychic = "psychic",
        /// The weapon has Rapid Fire.
        RapidFire = "rapid-fire",
        /// The weapon has an Anti ability, against anyone.
        Anti = "anti",
        /// Strength is above Toughness. Only for changes to the wound roll.
        Stronger = "stronger",
        /// Strength is not above Toughness. Only for changes to the wound roll.
        NotStronger = "not-stronger",
        /// The wounds are mortal. Only for Feel No Pain.
        Mortal = "mortal",
        /// Strength is below Toughness. Only for changes to the wound roll.
        Weaker = "weaker",
        /// Strength is not below Toughness. Only for changes to the wound roll.
        NotWeaker = "not-weaker",
        /// The weapon is not Psychic.
        NotPsychic = "not-psychic",
        /// The attack's Damage is 1, with all modifiers but those of its allocation.
        DamageOne = "damage-one",
        /// The weapon's printed Damage is 1.
        PrintedDamageOne = "printed-damage-one",
        /// The saving throw is an invulnerable one. Only for re-rolls of saves, and not of a single one.
        Invulnerable = "invulnerable",
    }
}

/// A set of [`Condition`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions(u64);

impl Conditions {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Those that describe the table.
    pub const SITUATIONS: Self = Self::NONE
        .and(Condition::Cover)
        .and(Condition::HalfRange)
        .and(Condition::Stationary)
        .and(Condition::Charged)
        .and(Condition::Stealth)
        .and(Condition::Advanced)
        .and(Condition::Engaged)
        .and(Condition::TargetEngaged)
        .and(Condition::PlungingFire)
        .and(Condition::Damaged)
        .and(Condition::Overwatch)
        .and(Condition::Unseen)
        .and(Condition::Spotted)
        .and(Condition::LongRange)
        .and(Condition::SplitAttacks)
        .and(Condition::OnObjective)
        .and(Condition::TargetOnObjective)
        .and(Condition::Battleshocked);

    /// Those that compare Strength with Toughness.
    pub(crate) const OF_STRENGTH: Self = Self::NONE
        .and(Condition::Stronger)
        .and(Condition::NotStronger)
        .and(Condition::Weaker)
        .and(Condition::NotWeaker);

    /// Those that are not known until the dice are rolled.
    pub(crate) const OF_DICE: Self = Self::OF_STRENGTH
        .and(Condition::Mortal)
        .and(Condition::Invulnerable);

    /// The set with one more.
    pub const fn and(self, condition: Condition) -> Self {
        Self(self.0 | (1 << condition as u8))
    }

    /// Whether the set holds this one.
    pub const fn has(self, condition: Condition) -> bool {
        self.contains(Self::NONE.and(condition))
    }

    /// Whether the set holds all of another.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those in the set, in the order of [`Condition::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Condition> + Clone {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let condition = Condition::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*condition)
        })
    }

    pub(crate) const fn only(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(crate) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[cfg(feature = "unit-rules")]
    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) const fn and_if(self, holds: bool, condition: Condition) -> Self {
        if holds { self.and(condition) } else { self }
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        conditions.into_iter().fold(Self::NONE, Self::and)
    }
}
