//! What a battle on a field reports.

use crate::keyed::keyed_enum;
use crate::morale::full::{Buff, Condition, Harm, Ward};

/// A square, counted from 0. The first army's edge is before column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Square {
    /// Its column, from 0 to 79.
    pub column: u8,
    /// Its row.
    pub row: u8,
}

/// A unit or its mount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Who {
    /// The unit's number on the field: those of every squad follow each other, the first army's first.
    pub unit: u16,
    /// Whether it is the mount. One that has lost its rider is the unit itself.
    pub is_mount: bool,
}

impl Who {
    pub(super) const fn unit(unit: u16) -> Self {
        Self {
            unit,
            is_mount: false,
        }
    }

    pub(super) const fn mount(unit: u16) -> Self {
        Self {
            unit,
            is_mount: true,
        }
    }
}

keyed_enum! {
    /// An opposed roll that one unit makes against another.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Roll {
        /// An attacker's morale against awe. On a failure the attack is lost.
        Awe = "awe",
        /// A longer weapon against an attacker's defence.
        Repel = "repel",
        /// That attacker's morale. On a failure the attack is lost.
        Nerve = "nerve",
        /// A unit's shield and luck against a missile. On a pass it misses.
        Missile = "missile",
        /// A unit's defence against a trampler. On a pass it takes 1 damage.
        Trample = "trample",
        /// Magic resistance. On a pass the hit does nothing, or half.
        MagicResistance = "magic-resistance",
        /// The defence, size or morale with which a unit [avoids](crate::morale::full::Avoidance) a hit.
        Avoidance = "avoidance",
        /// A held unit's strength against what holds it.
        Escape = "escape",
    }
}

/// Something that happened. Weapons are indices in the armoury, and totals include their dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "event", rename_all = "kebab-case")
)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// `who` made a roll, against the unit `other` if one was behind it.
    Roll {
        roll: Roll,
        who: Who,
        other: Option<u16>,
        own: i32,
        against: i32,
        passed: bool,
    },
    /// A melee weapon was swung. It hits if `attack` is above `defence`, and the shield unless it is above that and `parry`.
    Swing {
        by: Who,
        on: Who,
        weapon: u16,
        attack: i32,
        defence: i32,
        parry: i32,
    },
    /// A missile, or a weapon with an area, came down on a square.
    Shot {
        by: Who,
        weapon: u16,
        from: Square,
        to: Square,
    },
    /// A unit trampled a square.
    Trample { unit: u16, square: Square },
    /// A bolt of the spell with this [number](super::Caster::casting) among a mage's came down on a square. What covers the field comes down on him.
    Cast {
        unit: u16,
        step: u8,
        from: Square,
        to: Square,
    },
    /// A wound broke a mage's casting off.
    Interrupted { unit: u16 },
    /// Damage was rolled, and `damage` got through. If the unit `by` is absent, it came from a cloud, a fall or a source with no caster.
    Damage {
        by: Option<u16>,
        on: Who,
        harm: Harm,
        is_poison: bool,
        attack: i32,
        defence: i32,
        damage: u32,
    },
    /// A hit was stopped.
    Warded { on: Who, ward: Ward },
    /// Hit points were lost, to a hit or to lasting harm, and so many are `left`.
    Hurt { who: Who, lost: u32, left: u16 },
    /// A unit was put in a state.
    Inflicted { on: Who, condition: Condition },
    /// A unit gained a buff.
    Granted { on: Who, buff: Buff },
    /// A spell healed a unit, which has so many hit points `left`.
    Healed { who: Who, left: u16 },
    /// The unit `by` brought another to its side: a summons, one of the slain, or an enemy that it has charmed.
    Summoned { unit: u16, by: u16 },
    /// A unit reached 100 fatigue.
    PassedOut { who: Who },
    /// A unit took the `shape` at this index in the armoury.
    Changed { who: Who, shape: u16 },
    /// A unit or a mount died, at the hands of the unit `by` if of any.
    Death { who: Who, by: Option<u16> },
    /// A routing unit left the field.
    Left { unit: u16 },
    /// Something happened to the morale of the squad at this index. The event numbers its units within that squad.
    Morale {
        squad: usize,
        #[cfg_attr(feature = "serde", serde(rename = "what"))]
        event: crate::morale::Event,
    },
}
