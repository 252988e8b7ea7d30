//! What a played battle reports.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// Which morale check was rolled.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Check {
        /// One unit's own check. On a failure it alone runs.
        Individual = "individual",
        /// The check of a whole squad, or of a lone unit. On a failure all run.
        Standard = "standard",
        /// Magic resistance against a spell. On a pass the spell does nothing.
        MagicResistance = "magic-resistance",
        /// A roll against a missile. On a pass it misses.
        Parry = "parry",
        /// The individual check of a unit's mount.
        Mount = "mount",
    }
}

/// Something that happened in a pulse. Units, squares and spells are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "event", rename_all = "kebab-case")
)]
pub enum Event {
    /// A spell struck a square.
    Strike {
        /// The spell's index in the battle's list.
        spell: u32,
        /// The square.
        square: u32,
    },
    /// A unit tried to resist a strike.
    Resistance {
        /// The unit.
        unit: u32,
        /// The sum of three open-ended dice.
        roll: i32,
        /// The current morale that the roll must come under.
        morale: i32,
        /// Whether it did.
        resisted: bool,
    },
    /// A strike took hold of a unit.
    Shaken {
        /// The unit.
        unit: u32,
        /// Its malus now.
        malus: u8,
    },
    /// A morale check was rolled.
    Check {
        /// The struck unit that caused it, or 0 in a morale phase.
        unit: u32,
        /// Which check it was.
        check: Check,
        /// The troops' total, dice included.
        own: i32,
        /// The opposing total, dice included.
        against: i32,
        /// Whether the troops held.
        passed: bool,
    },
    /// A unit ran. Each does so once at most.
    Rout {
        /// The unit.
        unit: u32,
    },
    /// Maluses decayed, checks came back and morale problems were cleared.
    Upkeep,
    /// A prayer reached a unit.
    Heartened {
        /// The unit.
        unit: u32,
    },
    /// A unit took a wound and lived.
    Wounded {
        /// The unit.
        unit: u32,
    },
    /// A wounded berserker rolled to go berserk.
    Rage {
        /// The unit.
        unit: u32,
        /// The sum of three open-ended dice.
        roll: i32,
        /// The current morale that the roll must come under.
        morale: i32,
        /// Whether it did.
        berserk: bool,
    },
    /// A unit fell.
    Death {
        /// The unit.
        unit: u32,
    },
    /// No commander is left who can lead the squad. Its routs follow.
    Leaderless,
    /// The army has lost too much to fight on. The squad's routs follow.
    ArmyBroken,
    /// Damage was rolled against a unit.
    Damage {
        /// The unit.
        unit: u32,
        /// The damage's total, dice included.
        attack: i32,
        /// The total of protection and resistance, dice included.
        defence: i32,
        /// The damage done.
        damage: u32,
        /// The hit points that the unit has left.
        hit_points: u16,
    },
}
