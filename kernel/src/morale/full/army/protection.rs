//! A unit's protection, where a hit meets it.

use crate::morale::full::Unit;

/// Two layers of protection overlap by their product over this.
const OVERLAP: i32 = 40;

/// What a hit strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// All of the unit, as an area does: nine tenths body and one tenth head.
    Whole,
    Head,
    Torso,
    Limb,
}

impl Unit {
    /// Its protection against an area: nine tenths of its body's and a tenth of its head's.
    pub fn protection(&self) -> u8 {
        self.own_protection_of(Zone::Whole)
    }

    /// The protection of its head, with its skin's.
    pub fn head_protection(&self) -> u8 {
        self.own_protection_of(Zone::Head)
    }

    /// The protection of its body, with its skin's.
    pub fn body_protection(&self) -> u8 {
        self.own_protection_of(Zone::Torso)
    }

    fn own_protection_of(&self, zone: Zone) -> u8 {
        let natural = self.natural_protection().into();
        self.protection_of(zone, natural).min(u8::MAX.into()) as u8
    }

    /// The armour of a zone over some natural protection, rounded to the nearest.
    #[inline]
    pub(crate) fn protection_of(&self, zone: Zone, natural: i32) -> i32 {
        // In 40ths. Neither layer can take away from the other, however thick they are.
        let layered = |armour: u8| {
            let armour = i32::from(armour);
            (OVERLAP * (natural + armour) - natural * armour).max(OVERLAP * natural.max(armour))
        };
        let tenths_of_head = match zone {
            Zone::Whole => 1,
            Zone::Head => 10,
            Zone::Torso | Zone::Limb => 0,
        };
        let sum = tenths_of_head * layered(self.head_armour())
            + (10 - tenths_of_head) * layered(self.body_armour());
        (sum + 5 * OVERLAP) / (10 * OVERLAP)
    }
}
