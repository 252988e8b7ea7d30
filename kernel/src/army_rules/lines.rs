//! What a unit is worth, how its lines are weighed, and the dials that bring rules in.

use core::ops::{Add, AddAssign, Mul, Sub};

/// A unit's lines, in points over a battle. They add, subtract and scale.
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

    /// Sets Soak.
    pub const fn with_soak(self, soak: f64) -> Self {
        Self { soak, ..self }
    }

    /// Sets Score.
    pub const fn with_score(self, score: f64) -> Self {
        Self { score, ..self }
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
        let ranged = join(self.ranged, other.ranged);
        let melee = join(self.melee, other.melee);
        let soak = join(self.soak, other.soak);
        Self {
            ranged,
            melee,
            soak,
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

/// A kind of army rule, which the ledger brings in by a share from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Dial {
    /// Effects on a chosen target.
    Marks,
    /// Choices made each round.
    Rounds,
    /// States that hold part of the time.
    States,
    /// Auras.
    Aura,
    /// Units that switch a rule on.
    Enabler,
    /// Orders.
    Orders,
    /// Units that return.
    Spawn,
    /// Charging after an advance.
    Move,
}

impl Dial {
    /// Every dial.
    pub const ALL: &[Self] = &[
        Self::Marks,
        Self::Rounds,
        Self::States,
        Self::Aura,
        Self::Enabler,
        Self::Orders,
        Self::Spawn,
        Self::Move,
    ];
}

/// A setting of every [`Dial`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dials([f64; 8]);

impl Dials {
    /// All at 0, which gives the baseline.
    pub const OFF: Self = Self([0.0; 8]);
    /// Every rule at its odds, with a third of the army's attacks on its marked target.
    pub const AS_PLAYED: Self = Self([1.0; 8]).with(Dial::Marks, 0.35);

    /// Sets one dial.
    pub const fn with(mut self, dial: Dial, share: f64) -> Self {
        self.0[dial as usize] = share;
        self
    }

    /// One dial's setting.
    pub const fn get(&self, dial: Dial) -> f64 {
        self.0[dial as usize % Dial::ALL.len()]
    }
}
