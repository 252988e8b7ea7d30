//! The dials that bring army rules in.

/// A kind of rule, which the ledger brings in by a share from 0 to 1.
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
    /// The army rules that are on none of the eight dials above.
    Faction,
    /// A sensible loadout and size, in place of a datasheet's first.
    Loadouts,
    /// Datasheet abilities, for their owner and for its friends.
    Abilities,
    /// What a leader and its bodyguard gain together.
    Leaders,
    /// What a transport gains its cargo.
    Transports,
    /// Playing the mission.
    Mission,
    /// A detachment's rules.
    Detachment,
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
        Self::Faction,
        Self::Loadouts,
        Self::Abilities,
        Self::Leaders,
        Self::Transports,
        Self::Mission,
        Self::Detachment,
    ];
}

/// A setting of every [`Dial`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dials([f64; Dial::ALL.len()]);

impl Dials {
    /// All at 0, which gives the baseline.
    pub const OFF: Self = Self([0.0; Dial::ALL.len()]);
    /// The first eight dials, up to [`Dial::Move`], as in [`Self::WHOLE_GAME`]. The others are at 0.
    pub const AS_PLAYED: Self = Self::WHOLE_GAME
        .with(Dial::Faction, 0.0)
        .with(Dial::Loadouts, 0.0)
        .with(Dial::Abilities, 0.0)
        .with(Dial::Leaders, 0.0)
        .with(Dial::Transports, 0.0)
        .with(Dial::Mission, 0.0)
        .with(Dial::Detachment, 0.0);
    /// Every rule at its odds, with a third of the army's attacks on its marked target.
    pub const WHOLE_GAME: Self = Self([1.0; Dial::ALL.len()]).with(Dial::Marks, 0.35);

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
