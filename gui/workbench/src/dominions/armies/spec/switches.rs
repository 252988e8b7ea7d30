//! The rules that can be switched, in players' words.

use crate::dominions::troop::Described;
use wargauge_kernel::morale::full::Switch;

/// Every rule that can be switched. Its name says what switching it on means, and its help what is
/// assumed while it is off.
pub const SWITCHES: &[Described<Switch>] = &[
    Described {
        item: Switch::FledLeave,
        name: "Fled units leave",
        help: "They are no longer struck, and no longer count in the squad's check. An assumption.",
    },
    Described {
        item: Switch::WornDown,
        name: "Worn-down squads lose their +4",
        help: "From 20% losses, depending on morale, lesser problems force a check too. Known from Dominions 5, and assumed for 6.",
    },
    Described {
        item: Switch::SmallSquads,
        name: "Squads under five check on frighten",
        help: "They do so without the +4, and so does a commander. Known from Dominions 5, and assumed for 6.",
    },
    Described {
        item: Switch::MoralePhase,
        name: "One morale phase a round",
        help: "Squads check at the end of the round, not at the hit. Known from Dominions 5, and assumed for 6.",
    },
    Described {
        item: Switch::RandomOrder,
        name: "Spells strike in random order",
        help: "Otherwise enchantments strike a square in the order listed.",
    },
    Described {
        item: Switch::AverageCap,
        name: "Morale counts as 30 at most",
        help: "In a squad's average, so a few mindless units cannot hold a whole squad.",
    },
    Described {
        item: Switch::ArmyRout,
        name: "Losses break the army",
        help: "Every squad checks once half of the army's hit points are lost, and all rout at three quarters.",
    },
    Described {
        item: Switch::FledAreLosses,
        name: "Fled units count as losses",
        help: "Assumed: only the dead count towards breaking the army.",
    },
    Described {
        item: Switch::WoundsIgnored,
        name: "Wounds cause no checks",
        help: "Assumed: a wound or a death troubles a squad as much as a frighten hit.",
    },
    Described {
        item: Switch::ProblemsLinger,
        name: "Fear builds up until a check",
        help: "Assumed: morale problems are cleared every round.",
    },
    Described {
        item: Switch::DecayFirst,
        name: "Morale recovers before the check",
        help: "Assumed: the check comes first, then recovery.",
    },
    Described {
        item: Switch::LaterWear,
        name: "Squads wear down later",
        help: "At 80%, 70% and 60% of their size. Assumed: at 80%, 75% and 70%, and at 60% whatever their morale.",
    },
    Described {
        item: Switch::RemnantsAlwaysCheck,
        name: "Remnants check every round",
        help: "Assumed: a squad that is down to 30% still needs some fear or a wound to check.",
    },
    Described {
        item: Switch::StepOfOne,
        name: "Every hit takes 1 morale",
        help: "Assumed: a hit takes as much as its strength, up to its cap.",
    },
    Described {
        item: Switch::FearStacks,
        name: "Fear stacks to 10",
        help: "As in Dominions 6 until December 2024. Since then, fear takes no more than its strength.",
    },
    Described {
        item: Switch::OnlyWindsScatter,
        name: "Only Wailing Winds routs single units",
        help: "Assumed: in Dominions 6 all fear causes the individual check.",
    },
    Described {
        item: Switch::AuraPerSquare,
        name: "Auras roll for each square",
        help: "Assumed: an aura makes a counted number of pulses, each on one of nine squares.",
    },
    Described {
        item: Switch::HarshAura,
        name: "Auras force a harder check",
        help: "Against 10 + Fear / 5, as the manual has it. Assumed: the usual check against 6.",
    },
    Described {
        item: Switch::NearestTier,
        name: "Leadership takes the nearest tier",
        help: "Assumed: a value between two tiers takes the lower.",
    },
    Described {
        item: Switch::NoSquadLimit,
        name: "No penalty for extra squads",
        help: "Dominions 6 does have those limits. Turn this off to follow the game.",
    },
    Described {
        item: Switch::ThirtyIsFearless,
        name: "Morale 30 never routs",
        help: "As players of earlier games report. Assumed: it rolls like any other.",
    },
    Described {
        item: Switch::UnnaturalAreFearless,
        name: "The unnatural never rout",
        help: "The undead, demons, magic beings and the inanimate. Assumed: they have no immunity of their own.",
    },
    Described {
        item: Switch::AnyFearChecks,
        name: "Any fear forces a check",
        help: "As the manual has it, and with no +4. Otherwise a fresh squad needs about nine fear hits in a round, and gets +4.",
    },
    Described {
        item: Switch::FrightenForcesNoCheck,
        name: "Frighten forces no check",
        help: "As the manual has it. Otherwise a commander checks after every frighten hit, as in the community study.",
    },
    Described {
        item: Switch::WearAtAnyMorale,
        name: "Wounds force a check from 20% losses",
        help: "At any morale, as the manual has it. Otherwise a squad with morale above 8 must lose more.",
    },
    Described {
        item: Switch::MindlessLinger,
        name: "The mindless dissolve slowly",
        help: "Without a leader they stay, and a third go each round, as the manual has it. Otherwise they go at once.",
    },
    Described {
        item: Switch::DefenceCountsQuarter,
        name: "Province defence counts a quarter",
        help: "Towards the army's lost hit points, as the manual has it. Mark such units under More.",
    },
    Described {
        item: Switch::FearStrikesMounts,
        name: "Fear strikes mounts too",
        help: "As the manual has it. Assumed: a rider runs when his mount does.",
    },
    Described {
        item: Switch::LevelsPenetrate,
        name: "Extra levels add penetration",
        help: "Half of them, for Despair and Agony when no mage casts them. A mage always gains this.",
    },
    Described {
        item: Switch::EnchantmentsEnd,
        name: "Enchantments end with the caster's army",
        help: "When it has routed. A mage's own spells always end when he has gone.",
    },
    Described {
        item: Switch::LeadershipLimits,
        name: "Leadership limits a commander",
        help: "A squad beyond his leadership, or his sixth, routs at once. Otherwise it only gives a warning.",
    },
];
