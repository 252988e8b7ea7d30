//! Whether a weapon may attack: Assault, Indirect Fire, and shooting into or out of a fight.

use super::Circumstances;
use crate::attack::Condition::{Advanced, Engaged, Melee, TargetEngaged, Unseen};

pub(super) fn allows(attack: &Circumstances<'_>) -> bool {
    let abilities = &attack.abilities;
    if attack.is(Melee) {
        return true;
    }
    if attack.is(Advanced) && !abilities.assault {
        return false;
    }
    if attack.is(Unseen) && !abilities.indirect_fire {
        return false;
    }
    if attack.is(Engaged) {
        return abilities.blast == 0
            && (abilities.close_quarters || attack.volley.attacker.is_large());
    }
    if attack.is(TargetEngaged) {
        return abilities.blast == 0 && attack.volley.target.is_large();
    }
    true
}
