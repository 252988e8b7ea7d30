//! The battle's assumptions, in players' words.

use crate::dominions::troop::Described;
use wargauge_kernel::morale::full::field::Assumption;

/// Every assumption that can be switched. Its name says what switching it on means, and its help
/// what is assumed while it is off.
pub const ASSUMPTIONS: &[Described<Assumption>] = &[
    Described {
        item: Assumption::EvenStrikes,
        name: "Every strike takes exactly a round",
        help: "Assumed: a strike takes 7,000 to 8,000 ticks, of a round's 7,500.",
    },
    Described {
        item: Assumption::FastSteps,
        name: "Units walk faster",
        help: "Assumed: a unit walks three quarters of a square a round for each point of speed, and not a whole one.",
    },
    Described {
        item: Assumption::SingleSteps,
        name: "Units move one step at a time",
        help: "Assumed: a unit in the open takes up to three steps in one move, and one that queues waits for three.",
    },
    Described {
        item: Assumption::SlowFlight,
        name: "A flight takes a whole round",
        help: "Assumed: it takes half of one.",
    },
    Described {
        item: Assumption::FourNeighbours,
        name: "Nobody fights diagonally",
        help: "Assumed: all eight squares round a unit are next to it.",
    },
    Described {
        item: Assumption::NearestEnemy,
        name: "Each unit goes for the nearest enemy",
        help: "Assumed: it walks to the nearest member of its squad's target.",
    },
    Described {
        item: Assumption::SquadsKeepPace,
        name: "Squads keep to their slowest member",
        help: "Assumed: no unit waits for its squad.",
    },
    Described {
        item: Assumption::NoSidestep,
        name: "Blocked units never step round",
        help: "Assumed: a unit that has been blocked for a round steps aside.",
    },
    Described {
        item: Assumption::MoraleFirst,
        name: "Morale is checked before poison and healing",
        help: "Assumed: it is checked last in a round.",
    },
    Described {
        item: Assumption::VictimsAlike,
        name: "Size does not draw blows",
        help: "Assumed: the larger of the units in a square are struck more often.",
    },
    Described {
        item: Assumption::ParryStopsRepel,
        name: "Shields parry a repel",
        help: "Assumed: parry does not count against a repel.",
    },
    Described {
        item: Assumption::RepelWinsTies,
        name: "A repel wins its ties",
        help: "Assumed: both ties go to the attacker.",
    },
    Described {
        item: Assumption::RepelPenaltyLasts,
        name: "Repels tire for the whole round",
        help: "Assumed: the penalty for earlier repels fades like harassment.",
    },
    Described {
        item: Assumption::RidersChargeAlone,
        name: "A charge goes by the rider's own size",
        help: "Assumed: it goes by his mount's size and speed.",
    },
    Described {
        item: Assumption::SlowTrample,
        name: "Trampling a square takes a round",
        help: "Assumed: it takes a third of one.",
    },
    Described {
        item: Assumption::HelplessDefend,
        name: "The helpless keep their defence",
        help: "Assumed: they have no defence and no parry.",
    },
    Described {
        item: Assumption::DeathsAreNoWounds,
        name: "Deaths cause no morale checks",
        help: "Assumed: a death counts as a wound towards its squad's check.",
    },
    Described {
        item: Assumption::OnlyDeadCount,
        name: "Only the dead break an army",
        help: "Assumed: its wounds and those who have left count too.",
    },
    Described {
        item: Assumption::CorneredStrike,
        name: "Cornered routers strike back",
        help: "Assumed: a routing unit never strikes.",
    },
    Described {
        item: Assumption::AimAtRandom,
        name: "Mages aim at random",
        help: "Assumed: a mage aims at the best square that he sees.",
    },
    Described {
        item: Assumption::NoCastingInMelee,
        name: "Mages never cast in melee",
        help: "Assumed: a mage with an enemy beside him casts half of the time.",
    },
    Described {
        item: Assumption::InterruptionCosts,
        name: "An interrupted spell is lost",
        help: "Assumed: the mage pays nothing, and tries again.",
    },
    Described {
        item: Assumption::CastingCanKill,
        name: "Casting can kill a mage",
        help: "Assumed: one cast never takes him past 200 fatigue.",
    },
];

/// An assumption's name.
pub(crate) fn name_of(assumption: Assumption) -> &'static str {
    let described = ASSUMPTIONS.iter().find(|one| one.item == assumption);
    described.map_or(assumption.key(), |one| one.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_assumption_is_described() {
        let described: Vec<_> = ASSUMPTIONS.iter().map(|one| one.item).collect();
        assert_eq!(described, Assumption::ALL);
    }
}
