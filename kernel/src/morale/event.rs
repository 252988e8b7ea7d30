//! What a played battle reports.

/// Which morale check was rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Check {
    /// One unit's own check. On a failure it alone runs.
    Individual,
    /// The check of a whole squad, or of a lone unit. On a failure all run.
    Standard,
    /// Magic resistance against a spell. On a pass the spell does nothing.
    MagicResistance,
    /// A roll against a missile. On a pass it misses.
    Parry,
    /// The individual check of a unit's mount.
    Mount,
}

/// Something that happened in a pulse. Units, squares and spells are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "event", rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Event {
    /// A spell struck a square.
    #[non_exhaustive]
    Strike {
        /// The spell's place in the battle's list.
        spell: u32,
        /// The square.
        square: u32,
    },
    /// A unit tried to resist a strike.
    #[non_exhaustive]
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
    #[non_exhaustive]
    Shaken {
        /// The unit.
        unit: u32,
        /// Its malus now.
        malus: u8,
    },
    /// A morale check was rolled.
    #[non_exhaustive]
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
    #[non_exhaustive]
    Rout {
        /// The unit.
        unit: u32,
    },
    /// Maluses decayed, checks came back and morale problems were cleared.
    Upkeep,
    /// A prayer reached a unit.
    #[non_exhaustive]
    Heartened {
        /// The unit.
        unit: u32,
    },
    /// A unit took a wound and lived.
    #[non_exhaustive]
    Wounded {
        /// The unit.
        unit: u32,
    },
    /// A wounded berserker rolled to go berserk.
    #[non_exhaustive]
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
    #[non_exhaustive]
    Death {
        /// The unit.
        unit: u32,
    },
    /// No commander is left who can lead the squad. Its routs follow.
    Leaderless,
    /// The army has lost too much to fight on. The squad's routs follow.
    ArmyBroken,
    /// Damage was rolled against a unit.
    #[non_exhaustive]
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
