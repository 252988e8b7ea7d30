//! What a unit is worth, and how its lines are weighed.

use crate::accessors::builders;
use core::ops::{Add, AddAssign, Mul, Sub};

/// A unit's lines, in points over a battle. They add, subtract and scale.
///
/// ```
/// use wargauge_kernel::army_rules::{Lines, Weights};
///
/// let tank = Lines::default().with_kill(100.0, 10.0).with_soak(80.0);
/// assert_eq!(tank.value(&Weights::USUAL), 110.0 + 0.5 * 80.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lines {
    /// Enemy points destroyed by shooting.
    pub ranged: f64,
    /// Enemy points destroyed in melee.
    pub melee: f64,
    /// The enemy's effort to destroy it.
    pub soak: f64,
    /// Holding objectives.
    pub score: f64,
    /// Value that comes back after it died.
    pub spawn: f64,
    /// Value that it gives to other units.
    pub support: f64,
}

impl Lines {
    pub(super) const ZERO: Self = Self {
        ranged: 0.0,
        melee: 0.0,
        soak: 0.0,
        score: 0.0,
        spawn: 0.0,
        support: 0.0,
    };

    /// Sets both parts of Kill.
    pub const fn with_kill(self, ranged: f64, melee: f64) -> Self {
        Self {
            ranged,
            melee,
            ..self
        }
    }

    builders! {
        /// Sets Soak.
        with_soak(soak: f64),
        /// Sets Score.
        with_score(score: f64),
        /// Sets Support.
        with_support(support: f64),
    }

    /// Ranged and melee together.
    pub const fn kill(&self) -> f64 {
        self.ranged + self.melee
    }

    /// Melee's share of Kill.
    pub const fn lean(&self) -> f64 {
        if self.kill() > 0.0 {
            self.melee / self.kill()
        } else {
            0.0
        }
    }

    /// Each line times its weight.
    pub const fn weighted(&self, weights: &Weights) -> Self {
        let Self {
            ranged,
            melee,
            soak,
            score,
            spawn,
            support,
        } = *self;
        Self {
            ranged: ranged * weights.kill,
            melee: melee * weights.kill,
            soak: soak * weights.soak,
            score: score * weights.score,
            spawn: spawn * weights.spawn,
            support: support * weights.support,
        }
    }

    /// The weighted sum.
    pub const fn value(&self, weights: &Weights) -> f64 {
        let weighted = self.weighted(weights);
        weighted.kill() + weighted.soak + weighted.score + weighted.spawn + weighted.support
    }

    fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            ranged: join(self.ranged, other.ranged),
            melee: join(self.melee, other.melee),
            soak: join(self.soak, other.soak),
            score: join(self.score, other.score),
            spawn: join(self.spawn, other.spawn),
            support: join(self.support, other.support),
        }
    }
}

impl Add for Lines {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl AddAssign for Lines {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Lines {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul<f64> for Lines {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.zip(self, |line, _| line * factor)
    }
}

/// How much each line counts. Start from [`Weights::USUAL`], and change its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Weights {
    /// Of Kill.
    pub kill: f64,
    /// Of Soak.
    pub soak: f64,
    /// Of Score.
    pub score: f64,
    /// Of Spawn.
    pub spawn: f64,
    /// Of Support.
    pub support: f64,
}

impl Weights {
    /// Soak counts half, since a unit that merely survives wins nothing by it.
    pub const USUAL: Self = Self {
        kill: 1.0,
        soak: 0.5,
        score: 1.0,
        spawn: 1.0,
        support: 1.0,
    };
}

impl Default for Weights {
    fn default() -> Self {
        Self::USUAL
    }
}
