//! Which of the weapons that a unit carries it may use at once.

use super::{Ability, Unit, Weapon};
use crate::accessors::getters;
use crate::dice::Amount;

/// A weapon profile that a unit carries, and how much it is worth against the target at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried<'a> {
    weapon: Weapon<'a>,
    pub(super) worth: f64,
    group: Option<u16>,
    /// Whether it has had its turn.
    decided: bool,
    pub(super) used: u16,
}

impl<'a> Carried<'a> {
    /// A filler for memory that is still to be written.
    pub const EMPTY: Self = {
        let none = Amount::fixed(0);
        Self::new(Weapon::mortal_wounds(none, 0, none), 0.0)
    };

    /// A profile, and what all its copies together would do, in any unit. 0 is never used.
    pub const fn new(weapon: Weapon<'a>, worth: f64) -> Self {
        Self {
            weapon,
            worth,
            group: None,
            decided: false,
            used: 0,
        }
    }

    /// Marks it as one mode of a weapon. Of the profiles with the same number, only one is used.
    pub const fn with_mode_group(self, group: Option<u16>) -> Self {
        Self { group, ..self }
    }

    getters! {
        /// The profile.
        weapon: Weapon<'a>,
        /// What all its copies together would do.
        worth: f64,
        /// How many copies [`choose_weapons`] chose to use.
        used: u16,
    }

    /// The number that it shares with the weapon's other modes.
    pub const fn mode_group(&self) -> Option<u16> {
        self.group
    }

    fn worth_of_one(&self) -> f64 {
        self.worth / f64::from(self.weapon.count.max(1))
    }
}

/// Chooses the best weapons that the rules allow together: one mode of each, one melee weapon for
/// each model plus those with Extra Attacks, and for each model that is no MONSTER or VEHICLE
/// either its pistol or its other guns.
///
/// Who carries what is not known, so the best copies are taken to be on different models, and
/// pistols fire from the models that the other guns leave over, or in place of weaker guns.
pub fn choose_weapons(unit: &Unit<'_>, carried: &mut [Carried<'_>]) {
    for entry in carried.iter_mut() {
        entry.decided = false;
        entry.used = 0;
    }
    let mut bearers = Bearers::new(unit);
    while let Some(best) = best_undecided(carried) {
        best.decided = true;
        best.used = bearers.take(&best.weapon);
        let Some(group) = best.group else { continue };
        let delivery = best.weapon.delivery;
        for mode in carried.iter_mut() {
            if mode.group == Some(group) && mode.weapon.delivery == delivery {
                mode.decided = true;
            }
        }
    }
}

/// Of equals, the first.
fn best_undecided<'c, 'a>(carried: &'c mut [Carried<'a>]) -> Option<&'c mut Carried<'a>> {
    carried
        .iter_mut()
        .filter(|entry| !entry.decided && entry.worth > 0.0)
        .reduce(|best, entry| {
            if entry.worth_of_one() > best.worth_of_one() {
                entry
            } else {
                best
            }
        })
}

/// How many of a unit's models use each sort of weapon so far.
struct Bearers<'a> {
    models: u16,
    unit: Unit<'a>,
    in_melee: u16,
    with_guns: u16,
    with_pistols: u16,
}

impl<'a> Bearers<'a> {
    fn new(unit: &Unit<'a>) -> Self {
        Self {
            models: u16::try_from(unit.size()).unwrap_or(u16::MAX),
            unit: *unit,
            in_melee: 0,
            with_guns: 0,
            with_pistols: 0,
        }
    }

    /// Hands out as many copies of a weapon as can be used, and gives their number.
    fn take(&mut self, weapon: &Weapon<'_>) -> u16 {
        if weapon.is_melee() && !weapon.has(Ability::ExtraAttacks) {
            let used = weapon.count.min(self.models - self.in_melee);
            self.in_melee += used;
            used
        } else if weapon.is_ranged() && !weapon.has_large_bearer(&self.unit) {
            self.take_gun(weapon)
        } else {
            weapon.count
        }
    }

    fn take_gun(&mut self, weapon: &Weapon<'_>) -> u16 {
        let (users, others) = if weapon.has(Ability::CloseQuarters) {
            (&mut self.with_pistols, self.with_guns)
        } else {
            (&mut self.with_guns, self.with_pistols)
        };
        let available = self.models.saturating_sub(others);
        let per_model = weapon.count.div_ceil(self.models.max(1)).max(1);
        let used = weapon.count.min(available.saturating_mul(per_model));
        *users = users
            .saturating_add(used.div_ceil(per_model))
            .min(available);
        used
    }
}
