//! A mage on the field, and the spells of his script.

use super::weapon::check_parts;
use crate::Error;
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::morale::full::{Cost, Mage, Source};

/// One spell as one mage casts it: its parts have his level and his penetration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Casting<'a> {
    cost: Cost,
    parts: &'a [Source],
    range: u8,
    precision: i8,
    time: u16,
}

impl<'a> Casting<'a> {
    /// A spell with this precision never scatters, and strikes the very unit that it is aimed at.
    pub const NEVER_MISSES: i8 = 100;
    /// The longest casting time, in percent of a round.
    pub const MAX_TIME: u16 = 800;

    /// A spell that reaches anywhere. It takes a round, or longer if it takes gems. With no parts, it only costs him.
    pub const fn new(cost: Cost, parts: &'a [Source]) -> Self {
        let gems = cost.gems as u16;
        let time = match gems {
            0 => 100,
            _ if cost.is_cast_once => 175 + 25 * gems,
            1 | 2 => 100 + 25 * gems,
            _ => 125 + 25 * gems,
        };
        Self {
            cost,
            parts,
            range: u8::MAX,
            precision: 0,
            time: if time > Self::MAX_TIME {
                Self::MAX_TIME
            } else {
                time
            },
        }
    }

    builders! {
        /// Sets how many squares it reaches. At 0 it falls round the caster.
        with_range(range: u8),
        /// Sets what it adds to his precision.
        with_precision(precision: i8),
        /// Sets its casting time, in percent of a round. It goes off half way.
        with_time(time: u16),
    }

    getters! {
        /// What it asks of its caster.
        cost: Cost,
        /// What it does, in the way of a [weapon's](super::Weapon) parts.
        parts: &'a [Source],
        /// How many squares it reaches.
        range: u8,
        /// What it adds to his precision.
        precision: i8,
        /// Its casting time, in percent of a round.
        time: u16,
    }
}

/// A commander who casts. He repeats his last spell while he can, unless his order is to attack or retreat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caster<'a> {
    squad: usize,
    mage: Mage,
    script: &'a [Casting<'a>],
}

impl<'a> Caster<'a> {
    /// The commander at this index on the field, where the second army's squads follow the first's.
    ///
    /// He sheds fatigue by his unit's reinvigoration, and not by the mage's.
    pub const fn new(squad: usize, mage: Mage, script: &'a [Casting<'a>]) -> Self {
        Self {
            squad,
            mage,
            script,
        }
    }

    getters! {
        /// His index among the field's squads and commanders.
        squad: usize,
        /// His levels, gems and encumbrance.
        mage: Mage,
        /// What he casts.
        script: &'a [Casting<'a>],
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require_range!(
            "the spells of a script",
            self.script.len(),
            0,
            Mage::MAX_SCRIPT
        );
        for casting in self.script {
            require_range!("a casting time", casting.time, 10, Casting::MAX_TIME);
            check_parts(casting.parts)?;
        }
        Ok(())
    }
}
