//! What a rule does besides changing dice, and how often it can be used.

use super::capacity::Capacity;
use crate::base::Outcome;
use crate::base::limits::within;
use crate::question::is_default;
use crate::question::schema::NumberTable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::army_rules::Bearing;

/// The most wounds or models that a rule gives back in a round.
pub(crate) const MOST_REGAINED: f64 = 100.0;

/// A limit on how often a rule is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Uses {
    /// How many times.
    pub times: u8,
    /// In how long.
    pub per: Period,
}

/// A stretch of a game, from the shortest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    /// A phase.
    Phase,
    /// One player's turn.
    Turn,
    /// A battle round.
    Round,
    /// The whole battle.
    Battle,
}

/// Something that is true of a rule.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Tag {
    /// What waits for its switch needs a fact of the table, and is not just the player's choice.
    Situational,
    /// Its movement or its healing holds only on some condition.
    ConditionalMovement,
    /// It works only through its army's rule.
    NeedsArmyRule,
    /// It is for the unit that its owner leads.
    WhileLeading,
    /// It is given to one friend at a time, and not to all that are near.
    OneFriend,
    /// Its owner only comes as a part of another unit.
    MustJoin,
    /// It gives Scouts.
    Scouts,
    /// It gives Lone Operative, if only at times.
    LoneOperative,
    /// An objective stays yours after its owner has left.
    KeepsObjectives,
    /// It takes a unit off the table and into reserves.
    ReturnsToReserves,
    /// It gains its army a command point.
    GainsCommandPoints,
}

/// What a rule does besides changing dice. The ledger values it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Utility {
    /// What is true of it.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<Tag>,
    /// What it adds to how its owner's unit moves and holds ground.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "NumberTable<Bearing>")]
    pub bearing: Bearing,
    /// The mean wounds that it gives back to that unit in a round.
    #[serde(skip_serializing_if = "is_default")]
    pub heals: f64,
    /// The mean models that it returns to that unit in a round.
    #[serde(skip_serializing_if = "is_default")]
    pub revives: f64,
    /// What its owner can carry.
    #[serde(skip_serializing_if = "is_default")]
    pub capacity: Option<Capacity>,
}

impl Utility {
    pub(crate) fn check(&self) -> Outcome<()> {
        within("heals", self.heals, 0.0..=MOST_REGAINED)?;
        within("revives", self.revives, 0.0..=MOST_REGAINED)?;
        Ok(())
    }
}
