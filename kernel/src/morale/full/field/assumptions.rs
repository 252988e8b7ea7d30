//! The choices that no source settles and that sway a battle most, each with an alternative.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// The alternative to one of our choices. None is on by default.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Assumption {
        /// A strike takes exactly a round, and not 7,000 to 8,000 ticks.
        EvenStrikes = "even-strikes",
        /// A unit walks a square a round for each point of speed, and not three quarters of one.
        FastSteps = "fast-steps",
        /// A unit takes each step and each wait by itself, and never three in one move.
        SingleSteps = "single-steps",
        /// A flight takes a whole round, and not half of one.
        SlowFlight = "slow-flight",
        /// Only four squares are next to a unit, and not eight.
        FourNeighbours = "four-neighbours",
        /// Each unit walks to the nearest enemy, and not to the nearest member of its squad's target.
        NearestEnemy = "nearest-enemy",
        /// A squad walks at the speed of its slowest member.
        SquadsKeepPace = "squads-keep-pace",
        /// A unit whose way has been blocked for a round goes on waiting, and does not step round.
        NoSidestep = "no-sidestep",
        /// Morale is checked before a round's clouds, poison and healing, and not after them.
        MoraleFirst = "morale-first",
        /// Each unit in a square is as likely to be struck, whatever its size.
        VictimsAlike = "victims-alike",
        /// A shield's parry counts against a repel.
        ParryStopsRepel = "parry-stops-repel",
        /// The repeller wins the ties of both rolls.
        RepelWinsTies = "repel-wins-ties",
        /// The penalty for earlier repels lasts until the round ends, and does not fade.
        RepelPenaltyLasts = "repel-penalty-lasts",
        /// A rider's charge goes by his own size and speed, and not his mount's.
        RidersChargeAlone = "riders-charge-alone",
        /// Trampling a square takes a whole round, and not a third of one.
        SlowTrample = "slow-trample",
        /// The helpless keep their defence and parry.
        HelplessDefend = "helpless-defend",
        /// A death does not count as a wound towards a squad's check.
        DeathsAreNoWounds = "deaths-are-no-wounds",
        /// Only the dead count towards an army's rout, and not its wounds or those who have left.
        OnlyDeadCount = "only-dead-count",
        /// A routing unit that cannot get away strikes back.
        CorneredStrike = "cornered-strike",
        /// A mage aims at any enemy in range, and not at the best square that he sees.
        AimAtRandom = "aim-at-random",
        /// A mage with an enemy beside him always fights, and not half of the time.
        NoCastingInMelee = "no-casting-in-melee",
        /// An interrupted mage pays for his spell, and goes on to the next.
        InterruptionCosts = "interruption-costs",
        /// A cast can take a mage past 200 fatigue, and so harm him.
        CastingCanKill = "casting-can-kill",
    }
}

/// The [alternatives](Assumption) that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions(u32);

impl Assumptions {
    /// Our own choices throughout.
    pub const USUAL: Self = Self(0);

    /// Switches an alternative on or off.
    pub const fn with(self, assumption: Assumption, is_on: bool) -> Self {
        let bit = 1 << assumption as u32;
        Self(if is_on { self.0 | bit } else { self.0 & !bit })
    }

    /// Whether an alternative is on.
    pub const fn has(self, assumption: Assumption) -> bool {
        self.0 & (1 << assumption as u32) != 0
    }
}
