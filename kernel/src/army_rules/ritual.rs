use crate::accessors::{builders, getters};

/// When a caster adds a third die, at the risk of harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Never.
    Never,
    /// Only if two dice fall short of the warp charge.
    IfShort,
    /// Always.
    Always,
}

/// A ritual of the Cabal of Sorcerers.
///
/// ```
/// use wargauge_kernel::army_rules::{Channel, Ritual};
///
/// let doombolt = Ritual::new(7, 11).odds(Channel::IfShort);
/// assert!((doombolt.cast - 196.0 / 216.0).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ritual {
    warp_charge: u8,
    boosted_at: u8,
    bonus: i8,
    channel_bonus: i8,
}

/// The exact odds of a ritual's test, supposing that the caster lives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RitualOdds {
    /// That it is cast, boosted or not.
    pub cast: f64,
    /// That it is boosted.
    pub boosted: f64,
    /// That channelling hurts the caster's unit.
    pub hurt: f64,
}

impl Ritual {
    /// A ritual with the totals that cast it and boost it.
    pub const fn new(warp_charge: u8, boosted_at: u8) -> Self {
        Self {
            warp_charge,
            boosted_at,
            bonus: 0,
            channel_bonus: 0,
        }
    }

    builders! {
        /// Sets the caster's bonus to the test.
        with_bonus(bonus: i8),
        /// Sets a bonus that applies only when channelling, and does not stack with the caster's own.
        with_channel_bonus(channel_bonus: i8),
    }

    getters! {
        /// The total that casts it.
        warp_charge: u8,
        /// The total that boosts it.
        boosted_at: u8,
        /// The caster's bonus to the test.
        bonus: i8,
        /// The bonus when channelling.
        channel_bonus: i8,
    }

    /// The odds of the test.
    pub fn odds(&self, channel: Channel) -> RitualOdds {
        const ROLLS: i32 = 6 * 6 * 6;
        let channelled_bonus = if self.channel_bonus == 0 {
            self.bonus
        } else {
            self.bonus.max(self.channel_bonus)
        };
        let mut cast = 0u8;
        let mut boosted = 0u8;
        let mut hurt = 0u8;
        for roll in 0..ROLLS {
            let first = roll % 6 + 1;
            let second = roll / 6 % 6 + 1;
            let third = roll / 36 + 1;
            let mut total = first + second + i32::from(self.bonus);
            let channels = match channel {
                Channel::Never => false,
                Channel::IfShort => total < self.warp_charge.into(),
                Channel::Always => true,
            };
            if channels {
                total = first + second + third + i32::from(channelled_bonus);
                hurt += u8::from(first == second || second == third || first == third);
            }
            if total >= self.warp_charge.into() {
                cast += 1;
                boosted += u8::from(total >= self.boosted_at.into());
            }
        }
        let chance = |ways: u8| f64::from(ways) / f64::from(ROLLS);
        RitualOdds {
            cast: chance(cast),
            boosted: chance(boosted),
            hurt: chance(hurt),
        }
    }
}
