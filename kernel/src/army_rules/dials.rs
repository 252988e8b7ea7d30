//! The dials that bring army rules in.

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
pub struct Dials([f64; Dial::ALL.len()]);

impl Dials {
    /// All at 0, which gives the baseline.
    pub const OFF: Self = Self([0.0; Dial::ALL.len()]);
    /// Every rule at its odds, with a third of the army's attacks on its marked target.
    pub const AS_PLAYED: Self = Self([1.0; Dial::ALL.len()]).with(Dial::Marks, 0.35);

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
