//! The losses that a clause can wait for.

/// A condition on what a unit, or its enemy, has lost in the battle so far.
///
/// A unit's strength is counted in models, leaders included, or in wounds if it started as one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Losses {
    /// The unit is below its starting strength.
    BelowStartingStrength,
    /// The unit is below half its starting strength.
    BelowHalfStrength,
    /// The enemy is below its starting strength.
    EnemyBelowStartingStrength,
    /// The enemy is below half its starting strength.
    EnemyBelowHalfStrength,
    /// The member that owns the rule has at most so many wounds left, as for a Damaged profile.
    WoundsAtMost(u16),
}
