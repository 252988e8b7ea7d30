use super::{Ability, Change, Effect};
use crate::Error;
use crate::dice::Amount;
use crate::error::require_range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    Ranged,
    Melee,
    /// Mortal wounds that carry over from model to model.
    Mortal,
    /// Mortal wounds that stay on one model.
    MortalOnOne,
}

/// Like weapons whose attacks are resolved together, as one batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Sets how many of this weapon attack.
    pub const fn with_count(self, count: u16) -> Self {
        Self { count, ..self }
    }

    /// Sets its abilities, and any other effects that apply to it alone.
    pub const fn with_effects(self, effects: &'a [Effect<'a>]) -> Self {
        Self { effects, ..self }
    }

    /// Checks its figures, as solving or playing a volley does.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first figure that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        require_range!("count", self.count, 0, 1000);
        self.attacks.check("attacks", 2000)?;
        if self.skill != 0 {
            require_range!("skill", self.skill, 2, 6);
        }
        self.strength.check("strength", 100)?;
        require_range!("strength", self.strength.min(), 1, 100);
        require_range!("ap", self.ap, -10, 0);
        self.damage.check("damage", 100)?;
        self.effects.iter().try_for_each(Effect::check)
    }

    pub(crate) fn has(&self, ability: Ability) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.change == Change::Gain(ability))
    }

    pub(super) fn is_mortal(&self) -> bool {
        matches!(self.delivery, Delivery::Mortal | Delivery::MortalOnOne)
    }
}
