//! The events of a field.

use super::stock::Labels;
use crate::dominions::classic::flatten_of_squad;
use crate::replay::WgEvent;
use wargauge_kernel::morale::full::field::{Event, Square, Who};

/// In the events of a field, a fighter is a unit's number, with this added if it is the unit's mount.
pub const WG_MOUNT: i32 = 10000;

/// A fighter made an opposed roll: the fighter, the unit behind the roll or -1, its kind (0 `awe`, 1 `repel`, 2
/// `nerve`, 3 `missile`, 4 `trample`, 5 `magic-resistance`, 6 `avoidance`, 7 `escape`), its total, the opposing total, whether it
/// passed.
pub const WG_EVENT_ROLL: i32 = 60;
/// A melee weapon was swung: the fighter, its victim, the weapon, the attack's total, the defence's, the parry.
pub const WG_EVENT_SWING: i32 = 61;
/// A missile or a weapon's area came down: the fighter, the weapon, the column and row from which, and those on which.
pub const WG_EVENT_SHOT: i32 = 62;
/// A unit trampled a square: the unit, the column, the row.
pub const WG_EVENT_TRAMPLE: i32 = 63;
/// A bolt of a spell came down: the unit, the spell (from 0 in its script, from 5 among its openings, from 8 among
/// those that it knows), the column and row from which, and those on which.
pub const WG_EVENT_CAST: i32 = 64;
/// A wound broke a mage's casting off: the unit.
pub const WG_EVENT_INTERRUPTED: i32 = 65;
/// Damage was rolled on a field: the unit that did it or -1, the fighter that took it, its harm (0 `wounds`, 1
/// `fatigue`, 2 `paralysis`, 3 `drain`, 4 `partial-drain`, 5 `false`, 6 `weakness`), the damage's total, the
/// protection's, the damage done.
pub const WG_EVENT_HIT: i32 = 66;
/// Poison was rolled, with the values of a hit.
pub const WG_EVENT_POISON: i32 = 67;
/// A hit was stopped: the fighter, by what (0 `air-shield`, 1 `mirror-image`, 2 `ethereal`, 3 `twist-fate`, 4
/// `luck`).
pub const WG_EVENT_WARDED: i32 = 68;
/// A fighter lost hit points: the fighter, those lost, those left.
pub const WG_EVENT_HURT: i32 = 69;
/// A fighter was put in a state: the fighter, the state (0 `stunned`, 1 `netted`, 2 `entangled`, 3 `asleep`, 4
/// `burning`, 5 `bleeding`, 6 `freezing`, 7 `decaying`, 8 `slowed`, 9 `dazed`, 10 `gripped`, 11 `fettered`, 12
/// `fire-bound`, 13 `confused`, 14 `maddened`, 15 `plagued`).
pub const WG_EVENT_INFLICTED: i32 = 70;
/// A fighter reached 100 fatigue: the fighter.
pub const WG_EVENT_PASSED_OUT: i32 = 71;
/// A fighter took its next shape: the fighter, how many times it has done so.
pub const WG_EVENT_CHANGED: i32 = 72;
/// A fighter died on a field: the fighter, the unit that killed it or -1.
pub const WG_EVENT_KILLED: i32 = 73;
/// A routing unit left the field: the unit.
pub const WG_EVENT_LEFT: i32 = 74;
/// A fighter gained a buff: the fighter, the buff's place from 0 in the list that `WgFieldEffect` gives.
pub const WG_EVENT_GRANTED: i32 = 75;
/// A spell healed a fighter: the fighter, the hit points that it has now.
pub const WG_EVENT_HEALED: i32 = 76;
/// A unit joined an army: the unit, the one that summoned, raised or charmed it.
pub const WG_EVENT_SUMMONED: i32 = 77;

fn fighter(who: Who) -> i32 {
    i32::from(who.unit) + if who.is_mount { WG_MOUNT } else { 0 }
}

fn unit_if_any(unit: Option<u16>) -> i32 {
    unit.map_or(-1, i32::from)
}

pub(super) fn flatten_on_field(event: Event, tick: u32, labels: Labels<'_>) -> WgEvent {
    let new = |kind, values: &[i32]| WgEvent::new(kind, tick, values);
    let flight = |kind, by: i32, what: i32, from: Square, to: Square| {
        let [from_column, from_row, column, row] =
            [from.column, from.row, to.column, to.row].map(i32::from);
        new(kind, &[by, what, from_column, from_row, column, row])
    };
    match event {
        Event::Granted { on, buff } => new(WG_EVENT_GRANTED, &[fighter(on), buff as i32]),
        Event::Healed { who, left } => new(WG_EVENT_HEALED, &[fighter(who), left.into()]),
        Event::Summoned { unit, by } => new(WG_EVENT_SUMMONED, &[unit.into(), by.into()]),
        Event::Roll {
            roll,
            who,
            other,
            own,
            against,
            passed,
        } => new(
            WG_EVENT_ROLL,
            &[
                fighter(who),
                unit_if_any(other),
                roll as i32,
                own,
                against,
                passed.into(),
            ],
        ),
        Event::Swing {
            by,
            on,
            weapon,
            attack,
            defence,
            parry,
        } => new(
            WG_EVENT_SWING,
            &[
                fighter(by),
                fighter(on),
                labels.weapon(weapon),
                attack,
                defence,
                parry,
            ],
        ),
        Event::Shot {
            by,
            weapon,
            from,
            to,
        } => flight(WG_EVENT_SHOT, fighter(by), labels.weapon(weapon), from, to),
        Event::Trample { unit, square } => new(
            WG_EVENT_TRAMPLE,
            &[unit.into(), square.column.into(), square.row.into()],
        ),
        Event::Cast {
            unit,
            step,
            from,
            to,
        } => flight(WG_EVENT_CAST, unit.into(), step.into(), from, to),
        Event::Interrupted { unit } => new(WG_EVENT_INTERRUPTED, &[unit.into()]),
        Event::Damage {
            by,
            on,
            harm,
            is_poison,
            attack,
            defence,
            damage,
        } => new(
            if is_poison {
                WG_EVENT_POISON
            } else {
                WG_EVENT_HIT
            },
            &[
                unit_if_any(by),
                fighter(on),
                harm as i32,
                attack,
                defence,
                damage as i32,
            ],
        ),
        Event::Warded { on, ward } => new(WG_EVENT_WARDED, &[fighter(on), ward as i32]),
        Event::Hurt { who, lost, left } => {
            new(WG_EVENT_HURT, &[fighter(who), lost as i32, left.into()])
        }
        Event::Inflicted { on, condition } => {
            new(WG_EVENT_INFLICTED, &[fighter(on), condition as i32])
        }
        Event::PassedOut { who } => new(WG_EVENT_PASSED_OUT, &[fighter(who)]),
        Event::Changed { who, shape } => {
            new(WG_EVENT_CHANGED, &[fighter(who), labels.shape(shape)])
        }
        Event::Death { who, by } => new(WG_EVENT_KILLED, &[fighter(who), unit_if_any(by)]),
        Event::Left { unit } => new(WG_EVENT_LEFT, &[unit.into()]),
        Event::Morale { squad, event } => flatten_of_squad(event, tick, squad),
    }
}
