//! One attack of a plan, as its result has it, and what really came of it.

use crate::question::is_default;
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
    /// What its stratagem and the mark need that the turn does not know, each as it would follow "if".
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    /// The rules by which it marks its target for later attackers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaves_marks: Vec<String>,
    /// Whether it can hurt a character while bodyguards live.
    #[serde(default, skip_serializing_if = "is_default")]
    pub precision: Option<Precision>,
    /// The target's defences that it could use up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once_only: Vec<Defence>,
    /// The chance that the target has been destroyed once it is over.
    pub wipe: f64,
    /// The wounds that the target has lost by then, on average.
    pub wounds_lost: f64,
}

/// How an attack reaches a character past its bodyguards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Precision {
    /// Whether all its weapons do.
    pub all_weapons: bool,
    /// The wounds that the character has left.
    pub character_wounds: u32,
}

/// A defence that can be used only so often.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    /// Its rule's name, or else its own.
    pub name: String,
    /// How many uses are left.
    pub uses: u8,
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

/// What the dice made of a step. What the player has not said follows from the wounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rolled {
    /// The wounds that the target lost.
    pub wounds: u32,
    /// How many of those went to characters by Precision.
    pub off_characters: Option<u32>,
    /// How often the target used each of the step's [`once_only`](Step::once_only) defences.
    pub uses: Vec<Option<u8>>,
    /// Whether no attack hit, so that no mark was made.
    pub missed: bool,
}

impl Rolled {
    /// The wounds that went to characters by Precision. Unless the player says otherwise, they are as
    /// many as the character had if every weapon has it, and else none.
    pub fn character_wounds(&self, step: &Step) -> u32 {
        let of_all = step.precision.filter(|precision| precision.all_weapons);
        let usual = of_all.map_or(0, |precision| precision.character_wounds);
        self.off_characters.unwrap_or(usual).min(self.wounds)
    }

    /// How often the step's defence at an index was used. A target that lost wounds is taken to have used it up.
    pub fn uses_of(&self, step: &Step, index: usize) -> u8 {
        let left = step.once_only.get(index).map_or(0, |defence| defence.uses);
        let usual = if self.wounds > 0 { left } else { 0 };
        let said = self.uses.get(index).copied().flatten();
        said.unwrap_or(usual).min(left)
    }
}

impl From<u32> for Rolled {
    fn from(wounds: u32) -> Self {
        Self {
            wounds,
            ..Self::default()
        }
    }
}
