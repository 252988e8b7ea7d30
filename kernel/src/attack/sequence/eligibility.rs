//! Whether a weapon may attack: Assault, Indirect Fire, and shooting into or out of a fight.

use super::Context;
use crate::attack::Condition::{Advanced, Engaged, Melee, TargetEngaged, Unseen};

pub(super) fn allows(context: &Context<'_>) -> bool {
    let abilities = &context.abilities;
    if context.is(Melee) {
        return true;
    }
    if context.is(Advanced) && !abilities.assault {
        return false;
    }
    if context.is(Unseen) && !abilities.indirect_fire {
        return false;
    }
    if context.is(Engaged) {
        return abilities.blast == 0
            && (abilities.close_quarters || context.volley.attacker.is_large());
    }
    if context.is(TargetEngaged) {
        return abilities.blast == 0 && context.volley.target.is_large();
    }
    true
}
