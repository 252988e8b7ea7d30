//! Weapons, their target and the situation.

use super::lineup::Lineup;
use super::unit_effects::Gated;
use super::{Conditions, Edition, Effect, Unit, Weapon};
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::{Cause, Error};

pub(super) const MOST_WEAPONS: usize = 64;

/// One unit's attacks on another. It can be built in a `const`, and is checked when it is used.
/// The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Volley<'a> {
    pub(super) weapons: &'a [Weapon<'a>],
    pub(super) target: Unit<'a>,
    pub(super) attacker: Unit<'a>,
    pub(super) edition: Edition,
    pub(super) situation: Conditions,
    pub(super) effects: &'a [Effect<'a>],
    /// The row of the target whose own defences count. It is set only to find out what those do.
    pub(super) struck_row: Gated<Option<u8>>,
    /// The models of the target that earlier volleys have slain.
    #[cfg(feature = "unit-rules")]
    pub(super) slain_before: u32,
    #[cfg(feature = "unit-rules")]
    pub(super) distance: Option<super::Distance>,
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
            struck_row: Gated::of(None),
            #[cfg(feature = "unit-rules")]
            slain_before: 0,
            #[cfg(feature = "unit-rules")]
            distance: None,
        }
    }

    builders! {
        /// Sets the edition.
        with_edition(edition: Edition),
        /// Sets what is true on the table.
        with_situation(situation: Conditions),
        /// Sets the effects on every weapon, whether the attacker's or the target's.
        with_effects(effects: &'a [Effect<'a>]),
        /// Sets the attacking unit, for the rules that ask for its keywords.
        with_attacker(attacker: Unit<'a>),
    }

    getters! {
        /// The weapons, in firing order.
        weapons: &'a [Weapon<'a>],
        /// The unit that is attacked.
        target: Unit<'a>,
        /// The attacking unit. It has no models unless it was set.
        attacker: Unit<'a>,
        /// The edition.
        edition: Edition,
        /// What is true on the table.
        situation: Conditions,
        /// The effects on every weapon.
        effects: &'a [Effect<'a>],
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
        self.effects_on_any_row(weapon, conditions)
            .filter(|effect| {
                let rows = effect.rows.get();
                rows.is_empty()
                    || self
                        .struck_row
                        .get()
                        .is_some_and(|row| rows.has(row.into()))
            })
    }

    /// The same, with those that are limited to some of the target's models.
    pub(super) fn effects_on_any_row<'s>(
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

#[cfg(feature = "unit-rules")]
impl Volley<'_> {
    builders! {
        /// Sets how far away the target is. Each weapon with a [range](Weapon::with_range) then
        /// attacks only if it reaches, and is at half range or at long range by its own measure.
        with_distance(distance: Option<super::Distance>),
    }

    getters! {
        /// How far away the target is, if that is known.
        distance: Option<super::Distance>,
    }
}
