//! What Hazardous weapons do to their own unit.

use super::sequence::Profile;
use super::weapon::Delivery;
use super::{Edition, Volley, Weapon};
use crate::dice::Amount;

const OVERCHARGE_PENALTY: u8 = 2;

impl Volley<'_> {
    /// The hazard rolls that follow the volley, as mortal wounds to fire at the attacker's own
    /// unit: first those of ordinary Hazardous weapons, then those of overcharged ones.
    pub fn hazards(&self) -> [Weapon<'static>; 2] {
        let mut ordinary = 0u16;
        let mut overcharged = 0u16;
        for weapon in self.weapons {
            let profile = Profile::new(self, weapon);
            if profile.bar.is_some() || !profile.abilities.hazardous {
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
                let wounds = if self.attacker.is_all_large() { 3 } else { 1 };
                Weapon::mortal_wounds(one_die, 5 - penalty, Amount::fixed(wounds))
            }
            Edition::Tenth => Weapon {
                delivery: Delivery::MortalOnOne,
                ..Weapon::mortal_wounds(one_die, 6 - penalty, Amount::fixed(3))
            },
        }
    }
}
