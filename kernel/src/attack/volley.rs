use super::lineup::Lineup;
use super::sequence::Profile;
use super::weapon::Delivery;
use super::{Conditions, Effect, Unit, Weapon};
use crate::dice::Amount;
use crate::error::require_range;
use crate::{Cause, Error};

pub(super) const MOST_WEAPONS: usize = 64;
const OVERCHARGE_PENALTY: u8 = 2;

/// Whose core rules apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    /// 11th edition.
    #[default]
    Eleventh,
    /// 10th edition.
    Tenth,
}

/// One unit's attacks on another. It can be built in a `const`, and is checked when it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Volley<'a> {
    pub(super) weapons: &'a [Weapon<'a>],
    pub(super) target: Unit<'a>,
    pub(super) attacker: Unit<'a>,
    pub(super) edition: Edition,
    pub(super) situation: Conditions,
    pub(super) effects: &'a [Effect<'a>],
    /// The models of the target that earlier volleys have slain.
    #[cfg(feature = "unit-rules")]
    pub(super) slain_before: u32,
}

impl<'a> Volley<'a> {
    /// Up to 64 rows of weapons in firing order, under 11th edition and in the open.
    ///
    /// Rows with the same skill, Strength, AP and Damage, to which the same abilities and effects
    /// apply, are one batch. It attacks in the place of its first row.
    pub const fn new(weapons: &'a [Weapon<'a>], target: Unit<'a>) -> Self {
        Self {
            weapons,
            target,
            attacker: Unit::new(&[]),
            edition: Edition::Eleventh,
            situation: Conditions::NONE,
            effects: &[],
            #[cfg(feature = "unit-rules")]
            slain_before: 0,
        }
    }

    /// Sets the edition.
    pub const fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Sets what is true on the table.
    pub const fn with_situation(self, situation: Conditions) -> Self {
        Self { situation, ..self }
    }

    /// Sets the effects on every weapon, whether the attacker's or the target's.
    pub const fn with_effects(self, effects: &'a [Effect<'a>]) -> Self {
        Self { effects, ..self }
    }

    /// Sets the attacking unit, for the rules that ask for its keywords.
    pub const fn with_attacker(self, attacker: Unit<'a>) -> Self {
        Self { attacker, ..self }
    }

    /// The weapons, in firing order.
    pub const fn weapons(&self) -> &'a [Weapon<'a>] {
        self.weapons
    }

    /// The unit that is attacked.
    pub const fn target(&self) -> Unit<'a> {
        self.target
    }

    /// The attacking unit. It has no models unless it was set.
    pub const fn attacker(&self) -> Unit<'a> {
        self.attacker
    }

    /// The edition.
    pub const fn edition(&self) -> Edition {
        self.edition
    }

    /// What is true on the table.
    pub const fn situation(&self) -> Conditions {
        self.situation
    }

    /// The effects on every weapon.
    pub const fn effects(&self) -> &'a [Effect<'a>] {
        self.effects
    }

    /// Whether a weapon may attack in this situation.
    pub fn can_use(&self, weapon: &Weapon<'_>) -> bool {
        Profile::new(self, weapon).can_attack
    }

    /// The hazard rolls that follow the volley, as mortal wounds to fire at the attacker's own
    /// unit: first those of ordinary Hazardous weapons, then those of overcharged ones.
    pub fn hazards(&self) -> [Weapon<'static>; 2] {
        let mut ordinary = 0u16;
        let mut overcharged = 0u16;
        for weapon in self.weapons {
            let profile = Profile::new(self, weapon);
            if !profile.can_attack || !profile.abilities.hazardous {
                continue;
            }
            if profile.abilities.overcharge {
                overcharged = overcharged.saturating_add(weapon.count);
            } else {
                ordinary = ordinary.saturating_add(weapon.count);
            }
        }
        [
            self.hazard_roll(0).with_count(ordinary),
            self.hazard_roll(OVERCHARGE_PENALTY).with_count(overcharged),
        ]
    }

    /// Mortal wounds come on high faces, so a roll that fails on 1 or 2 is one that needs a 5.
    fn hazard_roll(&self, penalty: u8) -> Weapon<'static> {
        let one_die = Amount::fixed(1);
        match self.edition {
            Edition::Eleventh => {
                let wounds = if self.attacker.is_large() { 3 } else { 1 };
                Weapon::mortal_wounds(one_die, 5 - penalty, Amount::fixed(wounds))
            }
            Edition::Tenth => Weapon {
                delivery: Delivery::MortalOnOne,
                ..Weapon::mortal_wounds(one_die, 6 - penalty, Amount::fixed(3))
            },
        }
    }

    /// The models that the target has when it is chosen.
    #[inline(always)]
    pub(super) fn target_size(&self) -> u32 {
        #[cfg(feature = "unit-rules")]
        return self.target.size().saturating_sub(self.slain_before);
        #[cfg(not(feature = "unit-rules"))]
        self.target.size()
    }

    /// Checks everything, and lines the target up.
    pub(super) fn checked(&self) -> Result<Lineup, Error> {
        require_range!("the number of weapons", self.weapons.len(), 0, MOST_WEAPONS);
        if !Conditions::SITUATIONS.contains(self.situation) {
            return Err(Cause::NotASituation.error());
        }
        self.weapons.iter().try_for_each(Weapon::check)?;
        self.effects.iter().try_for_each(Effect::check)?;
        Lineup::new(&self.target, self.edition)
    }

    /// The effects that apply to a weapon's attacks under these conditions.
    pub(super) fn effects_on<'s>(
        &'s self,
        weapon: &'s Weapon<'_>,
        conditions: Conditions,
    ) -> impl Iterator<Item = &'s Effect<'s>> {
        weapon
            .effects
            .iter()
            .chain(self.effects)
            .filter(move |effect| {
                conditions.contains(effect.when)
                    && effect.against.passes(self.target.keywords)
                    && effect.by.passes(self.attacker.keywords)
            })
    }
}
