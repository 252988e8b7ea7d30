//! The switches of the model.

use crate::keyed::keyed_enum;
use crate::morale::Game;

keyed_enum! {
    /// A rule that can be switched on. The first seven make up [`Rules::full`], and the last nine are what
    /// [`Rules::manual`] adds. Each of the others replaces an assumption by the alternative to it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Switch {
        /// A unit that has run is no longer struck or counted.
        FledLeave = "fled-leave",
        /// A squad with heavy losses checks on lesser problems, and without its +4.
        WornDown = "worn-down",
        /// A squad of under five checks on lesser problems, and without its +4.
        SmallSquads = "small-squads",
        /// Squads check at the end of a round, not at a hit.
        MoralePhase = "morale-phase",
        /// Enchantments that strike one square in one pulse do so in random order.
        RandomOrder = "random-order",
        /// Morale above 30 counts as 30 in a squad's average.
        AverageCap = "average-cap",
        /// All squads check once half of the army's hit points are lost, and rout at three quarters.
        ArmyRout = "army-rout",
        /// Units that have run count as hit points lost.
        FledAreLosses = "fled-are-losses",
        /// Wounds and deaths give no morale problems.
        WoundsIgnored = "wounds-ignored",
        /// Morale problems are cleared only by a check.
        ProblemsLinger = "problems-linger",
        /// Maluses decay before the morale phase, not after it.
        DecayFirst = "decay-first",
        /// A squad with some morale left is worn down at 70% and 60%, not at 75% and 70%.
        LaterWear = "later-wear",
        /// A squad that is down to 30% checks even with no morale problems.
        RemnantsAlwaysCheck = "remnants-always-check",
        /// Every hit adds 1 to the malus, whatever its strength.
        StepOfOne = "step-of-one",
        /// Fear stacks up to 10 in Dominions 6, as it did until December 2024.
        FearStacks = "fear-stacks",
        /// Only Wailing Winds causes individual checks.
        OnlyWindsScatter = "only-winds-scatter",
        /// An aura strikes each square on its own chance, not with a counted number of pulses.
        AuraPerSquare = "aura-per-square",
        /// An aura's individual check is against 10 and a fifth of its value, not against 6.
        HarshAura = "harsh-aura",
        /// Leadership between two tiers takes the nearer one, not the lower.
        NearestTier = "nearest-tier",
        /// A commander in Dominions 6 leads any number of squads with no penalty.
        NoSquadLimit = "no-squad-limit",
        /// Units with morale 30 never fail a check.
        ThirtyIsFearless = "thirty-is-fearless",
        /// The undead, demons, magic beings and the inanimate never fail a check.
        UnnaturalAreFearless = "unnatural-are-fearless",
        /// A single fear hit forces a squad's check, and no check has the +4.
        AnyFearChecks = "any-fear-checks",
        /// A frighten hit only takes morale, and forces no check.
        FrightenForcesNoCheck = "frighten-forces-no-check",
        /// A squad is worn down from 20% losses, whatever its morale.
        WearAtAnyMorale = "wear-at-any-morale",
        /// The mindless stay when they lose their leaders, and a third of them dissolve each round.
        MindlessLinger = "mindless-linger",
        /// Province defence counts a quarter towards the army's hit points.
        DefenceCountsQuarter = "defence-counts-quarter",
        /// Fear strikes a mount apart from its rider, and they run together if either fails.
        FearStrikesMounts = "fear-strikes-mounts",
        /// [`Source::known`](super::Source::known) adds half of a caster's extra levels to penetration.
        LevelsPenetrate = "levels-penetrate",
        /// Every enchantment ends once the [casters' army](super::Battle::with_casters) has routed.
        EnchantmentsEnd = "enchantments-end",
        /// A squad that is beyond its commander's leadership, or his sixth, routs at once.
        LeadershipLimits = "leadership-limits",
    }
}

impl Switch {
    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A game, and the [switches](Switch) that are on.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::{Rules, Switch};
///
/// let early_patch = Rules::full(Game::Dom6).with(Switch::FearStacks, true);
/// assert_eq!(early_patch.fear(3).malus_cap(), 10);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) game: Game,
    on: u32,
}

impl Rules {
    /// Every switch off.
    pub const fn classic(game: Game) -> Self {
        Self { game, on: 0 }
    }

    /// The game as far as it is known.
    pub const fn full(game: Game) -> Self {
        Self::classic(game)
            .with(Switch::FledLeave, true)
            .with(Switch::WornDown, true)
            .with(Switch::SmallSquads, true)
            .with(Switch::MoralePhase, true)
            .with(Switch::RandomOrder, true)
            .with(Switch::AverageCap, true)
            .with(Switch::ArmyRout, true)
    }

    /// The full rules, with the manual of Dominions 6 taken at its word wherever it differs.
    pub const fn manual(game: Game) -> Self {
        Self::full(game)
            .with(Switch::AnyFearChecks, true)
            .with(Switch::FrightenForcesNoCheck, true)
            .with(Switch::WearAtAnyMorale, true)
            .with(Switch::MindlessLinger, true)
            .with(Switch::DefenceCountsQuarter, true)
            .with(Switch::FearStrikesMounts, true)
            .with(Switch::LevelsPenetrate, true)
            .with(Switch::EnchantmentsEnd, true)
            .with(Switch::LeadershipLimits, true)
    }

    /// Switches a rule on or off.
    pub const fn with(self, rule: Switch, is_on: bool) -> Self {
        let on = if is_on {
            self.on | rule.bit()
        } else {
            self.on & !rule.bit()
        };
        Self { on, ..self }
    }

    /// The game.
    pub const fn game(self) -> Game {
        self.game
    }

    /// Whether a rule is on.
    pub const fn has(self, rule: Switch) -> bool {
        self.on & rule.bit() != 0
    }

    /// What a unit's morale counts for in its squad's average.
    pub(super) fn share_of_average(self, morale: i32) -> i32 {
        if self.has(Switch::AverageCap) {
            morale.min(30)
        } else {
            morale
        }
    }
}
