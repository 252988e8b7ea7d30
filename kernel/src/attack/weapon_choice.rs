//! Chooses among a unit's weapons and their modes, by what each would do to the target.

use super::loadout::{Carried, choose_weapons};
use super::volley::Volley;
use super::weapon::Weapon;
use crate::Error;

/// Rates each weapon by the mean wounds that it takes from a target, and uses the best.
///
/// The worth that a [`Carried`] was made with is replaced by that rating.
///
/// ```
/// use wargauge_kernel::attack::{Carried, Model, Unit, Volley, Weapon, WeaponChoice};
/// use wargauge_kernel::dice::Amount;
///
/// let fixed = Amount::fixed;
/// let strike = Weapon::melee(fixed(4), 3, fixed(12), -3, fixed(3));
/// let sweep = Weapon::melee(fixed(12), 3, fixed(6), -1, fixed(1));
/// let mut modes = [strike, sweep].map(|mode| Carried::new(mode, 0.0).with_mode_group(Some(0)));
///
/// let horde = [Model::new(20, 3, 5, 1)];
/// let choice = WeaponChoice::new(Volley::new(&[], Unit::new(&horde)));
/// let mut memory = vec![0.0; choice.memory_needed(&modes)?];
/// choice.best_modes(&mut modes, &mut memory)?;
/// assert_eq!(modes.map(|mode| mode.used()), [0, 1]);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponChoice<'a> {
    volley: Volley<'a>,
}

impl<'a> WeaponChoice<'a> {
    /// A choice for the attacker, target, situation and effects of a volley, whatever its weapons.
    pub const fn new(volley: Volley<'a>) -> Self {
        Self { volley }
    }

    /// The slots of memory that choosing among these weapons needs.
    ///
    /// # Errors
    /// As for [`Volley::memory_needed`], with each weapon on its own.
    pub fn memory_needed(&self, carried: &[Carried<'_>]) -> Result<usize, Error> {
        let mut most = 0;
        for entry in carried {
            most = most.max(self.volley_of(&[entry.weapon()]).memory_needed()?);
        }
        Ok(most)
    }

    /// Uses every weapon, but only the best mode of each. Of equal modes, the first is used.
    ///
    /// # Errors
    /// As for [`Volley::solve`], with each mode on its own.
    pub fn best_modes(&self, carried: &mut [Carried<'_>], memory: &mut [f64]) -> Result<(), Error> {
        for entry in carried.iter_mut() {
            entry.used = entry.weapon().count();
            if entry.mode_group().is_some() {
                entry.worth = self.mean_wounds(entry.weapon(), memory)?;
            }
        }
        let mut undecided = carried;
        while let Some((mode, later)) = undecided.split_first_mut() {
            let group = mode.mode_group();
            for rival in later
                .iter_mut()
                .filter(|other| group.is_some() && other.mode_group() == group)
            {
                if rival.worth > mode.worth {
                    mode.used = 0;
                } else {
                    rival.used = 0;
                }
            }
            undecided = later;
        }
        Ok(())
    }

    /// Uses the best of one phase's weapons that the rules allow together, as [`choose_weapons`]
    /// does. A lone weapon is always used, and an attacker with no models uses its best modes.
    ///
    /// # Errors
    /// As for [`Volley::solve`], with each weapon on its own.
    pub fn best_together(
        &self,
        carried: &mut [Carried<'_>],
        memory: &mut [f64],
    ) -> Result<(), Error> {
        let attacker = self.volley.attacker();
        if carried.len() <= 1 || attacker.models().is_empty() {
            return self.best_modes(carried, memory);
        }
        for entry in carried.iter_mut() {
            entry.worth = self.mean_wounds(entry.weapon(), memory)?;
        }
        choose_weapons(&attacker, carried);
        Ok(())
    }

    fn mean_wounds(&self, weapon: Weapon<'_>, memory: &mut [f64]) -> Result<f64, Error> {
        let odds = self.volley_of(&[weapon]).solve(memory)?;
        Ok(odds.wounds_lost().mean())
    }

    fn volley_of<'v>(&'v self, weapons: &'v [Weapon<'v>]) -> Volley<'v> {
        Volley {
            weapons,
            ..self.volley
        }
    }
}
