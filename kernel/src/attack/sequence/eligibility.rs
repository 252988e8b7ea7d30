//! Whether a weapon may attack: Assault, Indirect Fire, and shooting into or out of a fight.

use super::Circumstances;
use crate::attack::Condition::{Advanced, Engaged, Melee, TargetEngaged, Unseen};

/// Why a weapon may not attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "unit-rules"), expect(dead_code))]
pub enum Bar {
    /// An effect forbids it, as Hunter does against other targets.
    Forbidden,
    /// The target is beyond its range.
    OutOfRange,
    /// Its unit advanced, and it lacks Assault.
    Advanced,
    /// The target is out of sight, and it lacks Indirect Fire.
    Unseen,
    /// It has Blast, and the target is in a fight.
    Blast,
    /// Its bearer is engaged and no MONSTER or VEHICLE, and it lacks Close-quarters.
    Engaged,
    /// The target is engaged with another unit, and is no MONSTER or VEHICLE.
    TargetEngaged,
    /// A stat is out of range. Solving the volley says which.
    Invalid,
}

pub(super) fn bar(attack: &Circumstances<'_>, has_large_bearer: impl Fn() -> bool) -> Option<Bar> {
    let abilities = &attack.abilities;
    if attack.is(Melee) {
        None
    } else if attack.is(Advanced) && !abilities.assault {
        Some(Bar::Advanced)
    } else if attack.is(Unseen) && !abilities.indirect_fire {
        Some(Bar::Unseen)
    } else if !attack.is(Engaged) && !attack.is(TargetEngaged) {
        None
    } else if abilities.blast > 0 {
        Some(Bar::Blast)
    } else if attack.is(Engaged) {
        (!abilities.close_quarters && !has_large_bearer()).then_some(Bar::Engaged)
    } else {
        (!attack.volley.target.is_large()).then_some(Bar::TargetEngaged)
    }
}
