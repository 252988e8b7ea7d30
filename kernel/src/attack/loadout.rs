//! Which of the weapons that a unit carries it may use at once.

use super::weapon::Delivery;
use super::{Ability, Unit, Weapon};

/// A weapon profile that a unit carries, and how much it is worth against the target at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried<'a> {
    weapon: Weapon<'a>,
    worth: f64,
    group: Option<u16>,
    /// Whether it has had its turn.
    decided: bool,
    used: u16,
}

impl<'a> Carried<'a> {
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

    /// The profile.
    pub const fn weapon(&self) -> Weapon<'a> {
        self.weapon
    }

    /// What all its copies together would do.
    pub const fn worth(&self) -> f64 {
        self.worth
    }

    /// The number that it shares with the weapon's other modes.
    pub const fn mode_group(&self) -> Option<u16> {
        self.group
    }

    /// How many copies [`choose_weapons`] chose to use.
    pub const fn used(&self) -> u16 {
        self.used
    }

    fn each(&self) -> f64 {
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
        (entry.decided, entry.used) = (false, 0);
    }
    let models = unit.size().min(u16::MAX.into()) as u16;
    let mut free_hands = models;
    let mut gunners = 0u16;
    let mut pistoleers = 0u16;
    let is_large = unit.is_large();
    while let Some(best) = carried
        .iter_mut()
        .filter(|entry| !entry.decided && entry.worth > 0.0)
        .reduce(|best, entry| {
            if entry.each() > best.each() {
                entry
            } else {
                best
            }
        })
    {
        let weapon = best.weapon;
        let group = best.group;
        best.decided = true;
        best.used = match weapon.delivery {
            Delivery::Melee if !weapon.has(Ability::ExtraAttacks) => {
                let used = weapon.count.min(free_hands);
                free_hands -= used;
                used
            }
            Delivery::Ranged if !is_large => {
                let (own, other) = if weapon.has(Ability::CloseQuarters) {
                    (&mut pistoleers, gunners)
                } else {
                    (&mut gunners, pistoleers)
                };
                let per_model = weapon.count.div_ceil(models.max(1)).max(1);
                let used = weapon
                    .count
                    .min(models.saturating_sub(other).saturating_mul(per_model));
                *own = own
                    .saturating_add(used.div_ceil(per_model))
                    .min(models.saturating_sub(other));
                used
            }
            _ => weapon.count,
        };
        let is_other_mode = |entry: &&mut Carried<'_>| {
            group.is_some() && entry.group == group && entry.weapon.delivery == weapon.delivery
        };
        for entry in carried.iter_mut().filter(is_other_mode) {
            entry.decided = true;
        }
    }
}
