use super::Game;
use crate::Error;
use crate::accessors::{builders, getters};
use crate::error::require_range;

/// The number of values that a malus can take.
pub(super) const MALUS_LEVELS: usize = Spell::MAX_MALUS as usize + 1;

/// A battlefield enchantment that strikes squares at random. [`Battle::new`](super::Battle::new)
/// checks its numbers.
///
/// ```
/// use wargauge_kernel::morale::{Game, Spell};
///
/// // Wailing Winds as it was in early patches of Dominions 6.
/// const OLD_WINDS: Spell = Spell::wailing_winds(Game::Dom6).with_malus_cap(10);
/// // A spell of your own.
/// const DIRGE: Spell = Spell::fear(0.01).with_malus_step(2).with_resistance(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spell {
    pub(super) hit_rate: f64,
    malus_step: u8,
    pub(super) malus_cap: u8,
    pub(super) resistible: bool,
    pub(super) individual_check: bool,
    pub(super) causes_problems: bool,
    pub(super) check_penalty: u8,
}

impl Spell {
    /// The chance that an enchantment of Dominions 6 strikes a square in a pulse.
    pub const USUAL_HIT_RATE: f64 = 0.03;

    /// The highest malus cap.
    pub const MAX_MALUS: u8 = 10;

    /// A spell that strikes each square with this chance in each pulse, for 1 malus up to 5.
    /// A lone unit then takes its standard check; a squad takes none.
    pub const fn frighten(hit_rate: f64) -> Self {
        Self {
            hit_rate,
            malus_step: 1,
            malus_cap: 5,
            resistible: false,
            individual_check: false,
            causes_problems: false,
            check_penalty: 0,
        }
    }

    /// Like [`frighten`](Self::frighten), but it also gives a squad the morale problems that force its check.
    pub const fn fear(hit_rate: f64) -> Self {
        Self {
            causes_problems: true,
            ..Self::frighten(hit_rate)
        }
    }

    /// Wailing Winds in the given game.
    pub const fn wailing_winds(game: Game) -> Self {
        match game {
            Game::Dom6 => Self::fear(Self::USUAL_HIT_RATE)
                .with_resistance(true)
                .with_individual_check(true),
            Game::Dom5 => Self::fear(0.05),
        }
    }

    /// Blood Rain in the given game. Where both are cast, list it before Wailing Winds.
    pub const fn blood_rain(game: Game) -> Self {
        match game {
            Game::Dom6 => Self::frighten(Self::USUAL_HIT_RATE),
            Game::Dom5 => Self::frighten(0.0).with_check_penalty(4),
        }
    }

    builders! {
        /// Sets the chance, from 0 to 1, of striking a square in a pulse.
        with_hit_rate(hit_rate: f64),
        /// Sets the malus that a strike adds.
        with_malus_step(malus_step: u8),
        /// Sets the malus beyond which this spell adds none.
        with_malus_cap(malus_cap: u8),
        /// Sets whether a unit resists when three open-ended dice come under its current morale.
        with_resistance(resistible: bool),
        /// Sets whether a struck unit takes the individual check, and may run on its own.
        with_individual_check(individual_check: bool),
        /// Sets what the spell takes off every standard check, whether or not it strikes.
        with_check_penalty(check_penalty: u8),
    }

    getters! {
        /// The chance of striking a square in a pulse.
        hit_rate: f64,
        /// The malus that a strike adds.
        malus_step: u8,
        /// The malus beyond which this spell adds none.
        malus_cap: u8,
        /// What it takes off every standard check.
        check_penalty: u8,
    }

    /// Whether high morale can resist it.
    pub const fn is_resistible(&self) -> bool {
        self.resistible
    }

    /// Whether a struck unit takes the individual check.
    pub const fn has_individual_check(&self) -> bool {
        self.individual_check
    }

    /// Whether it is [`fear`](Self::fear), which gives a squad morale problems.
    pub const fn is_fear(&self) -> bool {
        self.causes_problems
    }

    pub(super) const fn check(&self) -> Result<(), Error> {
        if !(self.hit_rate >= 0.0 && self.hit_rate <= 1.0) {
            return Err(Error::OutOfRange {
                what: "hit rate",
                min: 0,
                max: 1,
            });
        }
        require_range!("malus cap", self.malus_cap, 0, Self::MAX_MALUS);
        require_range!("malus step", self.malus_step, 0, Self::MAX_MALUS);
        Ok(())
    }

    /// The malus after a strike. One that is already above this spell's cap stays.
    #[inline]
    pub(super) fn raise(&self, malus: u8) -> u8 {
        self.raise_signed(malus as i8) as u8
    }

    /// The same where a prayer may have taken the malus below 0.
    #[inline]
    pub(super) fn raise_signed(&self, malus: i8) -> i8 {
        // It cannot overflow, and a check for that would keep lanes of these from becoming vectors.
        let raised = malus.wrapping_add(self.malus_step as i8);
        malus.max(raised.min(self.malus_cap as i8))
    }

    pub(super) fn can_rout_squads(&self) -> bool {
        self.hit_rate > 0.0 && (self.causes_problems || self.individual_check)
    }
}
