//! A kind of unit, with what its weapons make of its figures.

use crate::morale::Game;
use crate::morale::full::field::ground::grid::{FULL, MOST_IN_A_SQUARE};
use crate::morale::full::field::{Armoury, Quality};
use crate::morale::full::{Buffs, Stat, Trait, Unit};

/// From this size a unit's weapons are 1 longer.
const LONG_ARMED_SIZE: u8 = 6;
/// What quickness adds to attack and defence.
const QUICKNESS: i32 = 2;

/// Working memory for one kind of unit on a field.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub(crate) unit: Unit,
    /// The index of the kind that it is without any buffs, which is its own unless it has some.
    pub(crate) base: u16,
    /// The buffs that it has been granted, and those with what lies on the whole field.
    pub(crate) granted: Buffs,
    pub(crate) buffs: Buffs,
    /// The power of its fire shield or astral shield.
    pub(crate) power: u8,
    /// Its attack skill, less the penalty for wielding several weapons.
    pub(crate) attack: i32,
    /// Its defence skill, with its weapons'.
    pub(crate) defence: i32,
    /// The weapons that it wields beyond the first, each of which tires it by 1 more.
    pub(crate) extra_weapons: i32,
    /// The length of its longest weapon that can repel, or 0.
    pub(crate) longest: u8,
    pub(crate) has_missile: bool,
    /// Whether an attacker must get past awe or fire.
    pub(crate) is_daunting: bool,
}

impl Kind {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        unit: Unit::new(1, 10, 3),
        base: 0,
        granted: Buffs::NONE,
        buffs: Buffs::NONE,
        power: 0,
        attack: 0,
        defence: 0,
        extra_weapons: 0,
        longest: 0,
        has_missile: false,
        is_daunting: false,
    };

    pub(crate) fn of(unit: &Unit, armoury: &Armoury<'_>) -> Self {
        let quickness = if unit.is(Trait::Quick) { QUICKNESS } else { 0 };
        let daunts = [
            Stat::Awe,
            Stat::AnimalAwe,
            Stat::HaltHeretic,
            Stat::FireShield,
        ];
        let mut kind = Self {
            unit: *unit,
            attack: unit.value(Stat::Attack) + quickness,
            defence: unit.value(Stat::Defence) + quickness,
            is_daunting: daunts.iter().any(|&stat| unit.stat(stat) > 0),
            ..Self::EMPTY
        };
        let (mut wielded, mut lengths) = (0, 0);
        for (_, weapon) in armoury.weapons_of(unit) {
            if weapon.is_missile() {
                kind.has_missile = true;
                continue;
            }
            kind.defence += i32::from(weapon.defence());
            if !weapon.is(Quality::Intrinsic) {
                wielded += 1;
                lengths += i32::from(weapon.length());
            }
            if !weapon.is(Quality::NoRepel) {
                kind.longest = kind.longest.max(kind.length_of(weapon.length()));
            }
        }
        if wielded > 1 {
            kind.attack -= (lengths - unit.value(Stat::Ambidexterity)).max(0);
            kind.extra_weapons = wielded - 1;
        }
        kind
    }

    /// How long a weapon of this length is in its hands, for a repel.
    pub(crate) const fn length_of(&self, length: u8) -> u8 {
        length.saturating_add((self.unit.size_on_foot >= LONG_ARMED_SIZE) as u8)
    }

    /// The part of a square that it fills, when it is of this size.
    pub(crate) fn bulk(&self, size: u8) -> u8 {
        let points = (10 + i32::from(self.unit.formation_fighter())).max(1) as u32;
        let full = u32::from(FULL);
        let mut bulk = (full * u32::from(size) / points).clamp(1, full);
        // Rounding must not let one more in, and a unit may have been given its own number to a square.
        let per_square = self.unit.per_square(Game::Dom6).max(1);
        if size == self.unit.size() && full / bulk != per_square {
            bulk = full / per_square;
        }
        bulk.max(full / MOST_IN_A_SQUARE as u32) as u8
    }
}
