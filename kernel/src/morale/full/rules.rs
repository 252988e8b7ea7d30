//! The switches of the model.

use crate::morale::Game;

/// A rule that can be switched on. The first seven make up [`Rules::full`]. Each of the others
/// replaces an assumption by the alternative to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Rule {
    /// A unit that has run is no longer struck or counted.
    FledLeave,
    /// A squad with heavy losses checks on lesser problems, and without its +4.
    WornDown,
    /// A squad of under five checks on lesser problems, and without its +4.
    SmallSquads,
    /// Squads check at the end of a round, not at a hit.
    MoralePhase,
    /// Enchantments that strike one square in one pulse do so in random order.
    RandomOrder,
    /// Morale above 30 counts as 30 in a squad's average.
    AverageCap,
    /// All squads check once half of the army's hit points are lost, and rout at three quarters.
    ArmyRout,
    /// Units that have run count as hit points lost.
    FledAreLosses,
    /// Wounds and deaths give no morale problems.
    WoundsIgnored,
    /// Morale problems are cleared only by a check.
    ProblemsLinger,
    /// Maluses decay before the morale phase, not after it.
    DecayFirst,
    /// A squad with some morale left is worn down at 70% and 60%, not at 75% and 70%.
    LaterWear,
    /// A squad that is down to 30% checks even with no morale problems.
    RemnantsAlwaysCheck,
    /// Every hit adds 1 to the malus, whatever its strength.
    StepOfOne,
    /// Fear stacks up to 10 in Dominions 6, as it did until December 2024.
    FearStacks,
    /// Only Wailing Winds causes individual checks.
    OnlyWindsScatter,
    /// An aura strikes each square on its own chance, not with a counted number of pulses.
    AuraPerSquare,
    /// An aura's individual check is against 10 and a fifth of its value, not against 6.
    HarshAura,
    /// Leadership between two tiers takes the nearer one, not the lower.
    NearestTier,
    /// A commander in Dominions 6 leads any number of squads with no penalty.
    NoSquadLimit,
    /// Units with morale 30 never fail a check.
    ThirtyIsFearless,
    /// The undead, demons, magic beings and the inanimate never fail a check.
    UnnaturalAreFearless,
}

impl Rule {
    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A game, and the [`Rule`]s that are on.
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
            .with(Rule::FledLeave, true)
            .with(Rule::WornDown, true)
            .with(Rule::SmallSquads, true)
            .with(Rule::MoralePhase, true)
            .with(Rule::RandomOrder, true)
            .with(Rule::AverageCap, true)
            .with(Rule::ArmyRout, true)
    }

    /// Switches a rule on or off.
    pub const fn with(self, rule: Rule, is_on: bool) -> Self {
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
    pub const fn has(self, rule: Rule) -> bool {
        self.on & rule.bit() != 0
    }

    /// What a unit's morale counts for in its squad's average.
    pub(super) fn share_of_average(self, morale: i32) -> i32 {
        if self.has(Rule::AverageCap) {
            morale.min(30)
        } else {
            morale
        }
    }
}
