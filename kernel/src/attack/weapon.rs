//! Weapon profiles.

use super::unit_effects::Gated;
use super::{Ability, Change, Edition, Effect, Unit};
use crate::Error;
use crate::accessors::{builders, getters};
use crate::dice::Amount;
use crate::error::require_range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Delivery {
    Ranged,
    Melee,
    /// Mortal wounds that carry over from model to model.
    Mortal,
    /// Mortal wounds that stay on one model.
    MortalOnOne,
}

/// The most attacks that one weapon row can make.
pub(super) const MOST_ATTACKS: u16 = 3000;

/// A row of like weapons, with up to 3,000 attacks in all.
///
/// ```
/// use wargauge_kernel::attack::{Effect, Weapon};
/// use wargauge_kernel::dice::Amount;
///
/// // Two guns with A 1, BS 3+, S 9, AP -4 and D D6.
/// let abilities = [Effect::from_ability("Melta 2")?];
/// let gun = Weapon::ranged(Amount::fixed(1), 3, Amount::fixed(9), -4, Amount::dice(1, 6));
/// gun.with_count(2).with_effects(&abilities).check()?;
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weapon<'a> {
    pub(crate) delivery: Delivery,
    pub(crate) count: u16,
    pub(super) attacks: Amount,
    /// 0 hits without a roll.
    pub(super) skill: u8,
    pub(super) strength: Amount,
    pub(super) ap: i8,
    pub(super) damage: Amount,
    pub(super) effects: &'a [Effect<'a>],
    #[cfg(feature = "unit-rules")]
    pub(super) range: Option<u16>,
    /// Whether its bearer is known to be no MONSTER or VEHICLE, whatever the rest of the unit is.
    pub(super) has_small_bearer: Gated<bool>,
}

impl<'a> Weapon<'a> {
    /// One gun, from its A, BS, S, AP and D. A skill of 0 stands for N/A, and hits without a roll.
    pub const fn ranged(
        attacks: Amount,
        skill: u8,
        strength: Amount,
        ap: i8,
        damage: Amount,
    ) -> Self {
        Self {
            delivery: Delivery::Ranged,
            count: 1,
            attacks,
            skill,
            strength,
            ap,
            damage,
            effects: &[],
            #[cfg(feature = "unit-rules")]
            range: None,
            has_small_bearer: Gated::of(false),
        }
    }

    /// One melee weapon, from its A, WS, S, AP and D.
    pub const fn melee(
        attacks: Amount,
        skill: u8,
        strength: Amount,
        ap: i8,
        damage: Amount,
    ) -> Self {
        Self {
            delivery: Delivery::Melee,
            ..Self::ranged(attacks, skill, strength, ap, damage)
        }
    }

    /// Rolls `dice` D6, and deals `wounds` mortal wounds for each that shows `needs` or more (0 for
    /// always). They carry over from model to model, and only Feel No Pain affects them.
    pub const fn mortal_wounds(dice: Amount, needs: u8, wounds: Amount) -> Self {
        Self {
            delivery: Delivery::Mortal,
            ..Self::ranged(dice, needs, Amount::fixed(1), 0, wounds)
        }
    }

    builders! {
        /// Sets how many of this weapon attack.
        with_count(count: u16),
        /// Sets its abilities, and any other effects that apply to it alone.
        with_effects(effects: &'a [Effect<'a>]),
    }

    getters! {
        /// How many of it attack.
        count: u16,
        /// The Attacks of each, or the dice rolled for mortal wounds.
        attacks: Amount,
        /// Its BS or WS, or the face that deals mortal wounds. 0 needs no roll.
        skill: u8,
        /// Its Strength.
        strength: Amount,
        /// Its Armour Penetration, 0 or less.
        ap: i8,
        /// Its Damage, or the mortal wounds for each die.
        damage: Amount,
        /// Its abilities, and the other effects that apply to it alone.
        effects: &'a [Effect<'a>],
    }

    /// Whether it is a gun.
    pub const fn is_ranged(&self) -> bool {
        matches!(self.delivery, Delivery::Ranged)
    }

    /// Whether it is a melee weapon.
    pub const fn is_melee(&self) -> bool {
        matches!(self.delivery, Delivery::Melee)
    }

    /// Whether it deals mortal wounds in place of attacks.
    pub const fn is_mortal(&self) -> bool {
        matches!(self.delivery, Delivery::Mortal | Delivery::MortalOnOne)
    }

    /// Checks its stats, as solving or playing a volley does.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first stat that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        require_range!("count", self.count, 0, MOST_ATTACKS);
        self.attacks.check("attacks", MOST_ATTACKS.into())?;
        if self.skill != 0 {
            require_range!("skill", self.skill, 2, 6);
        }
        self.strength.check("strength", 100)?;
        require_range!("strength", self.strength.min(), 1, 100);
        require_range!("ap", self.ap, -10, 0);
        self.damage.check("damage", 100)?;
        self.effects.iter().try_for_each(Effect::check)
    }

    /// Whether only a rule that names it can modify its Attacks.
    pub(super) fn has_fixed_attacks(&self, edition: Edition) -> bool {
        edition == Edition::Tenth && self.has(Ability::ExtraAttacks)
    }

    /// Whether a MONSTER or a VEHICLE of this unit carries it.
    pub(super) fn has_large_bearer(&self, unit: &Unit<'_>) -> bool {
        !self.has_small_bearer.get() && unit.is_large()
    }

    pub(crate) fn has(&self, ability: Ability) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.change == Change::Gain(ability))
    }
}

#[cfg(feature = "unit-rules")]
impl Weapon<'_> {
    builders! {
        /// Sets its range in inches, which counts where a volley has a [distance](super::Volley::with_distance).
        with_range(range: Option<u16>),
    }

    getters! {
        /// Its range in inches, if that is known.
        range: Option<u16>,
    }
}
