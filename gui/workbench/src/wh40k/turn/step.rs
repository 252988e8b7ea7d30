//! One attack of a plan, as its result has it.

use crate::report::Report;
use crate::wh40k::units::Phase;
use serde::{Deserialize, Serialize};

/// One unit's attack on one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The attacker's name.
    pub attacker: String,
    /// The target's name.
    pub target: String,
    /// With none, every row attacks.
    pub phase: Option<Phase>,
    /// What it attacks with.
    pub weapons: Vec<String>,
    /// Whether the unit's other weapons go elsewhere.
    pub split: bool,
    /// The stratagem that it uses, with any option after a colon.
    pub stratagem: Option<String>,
    /// The cost of that.
    pub command_points: u8,
    /// Whether it gains from the mark.
    pub marked: bool,
    /// The chance that the target has been destroyed once it is over.
    pub wipe: f64,
    /// The wounds that the target has lost by then, on average.
    pub wounds_lost: f64,
}

impl Step {
    /// The steps of a report of the plan.
    pub fn all_of(report: &Report) -> Vec<Self> {
        Vec::deserialize(&report.json["plan"]).unwrap_or_default()
    }

    /// Whether both are the same unit's in the same phase, as when it splits its fire.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.attacker == other.attacker && self.phase == other.phase
    }
}
