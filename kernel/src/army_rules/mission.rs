//! What playing the mission adds to a unit's lines, and what it takes from them.

use super::Lines;
use crate::keyed::keyed_enum;

keyed_enum! {
    /// Something about a unit that matters to the mission. The parts apply in this order: the costs
    /// come last, so they reach the gains too.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum MissionPart {
        /// It both shoots and fights, and seldom has the chance to do both.
        Divided = "divided",
        /// It starts up the table, by Infiltrators or Scouts.
        Early = "early",
        /// It can arrive by Deep Strike.
        DeepStrike = "deep-strike",
        /// It cannot be shot from afar.
        Lone = "lone",
        /// An objective stays yours after it has left.
        KeepsObjectives = "keeps-objectives",
        /// It can leave the table and arrive again.
        Returns = "returns",
        /// It is a squad that can be spared for actions.
        Actions = "actions",
        /// It gains command points.
        CommandPoints = "command-points",
        /// It is one more unit to hide, and one more kill for the enemy to score.
        Overhead = "overhead",
        /// It is a monster or a walker, which is hard to hide.
        Large = "large",
        /// It is a vehicle that must drive round ruins.
        Hull = "hull",
        /// It is titanic or an aircraft, and can hardly hide at all.
        Huge = "huge",
    }
}

/// The weight of each [`MissionPart`]. Start from [`Mission::USUAL`], and change its fields.
///
/// ```
/// use wargauge_kernel::army_rules::{Lines, Mission, MissionPart};
///
/// let mut mission = Mission::USUAL;
/// mission.early = 0.5;
/// let scouts = Lines::default().with_score(30.0);
/// assert_eq!(mission.change(MissionPart::Early, 70.0, &scouts).score, 35.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Mission {
    /// The share of the lesser of its shooting and its melee that a unit goes without.
    pub divided: f64,
    /// Score for each point of cost, for Infiltrators or Scouts.
    pub early: f64,
    /// Score for each point of cost, for Deep Strike.
    pub deep_strike: f64,
    /// Score for each point of cost, for Lone Operative.
    pub lone: f64,
    /// Score for each point of cost, for keeping objectives once left.
    pub keeps_objectives: f64,
    /// Score for each point of cost, for leaving the table and arriving again.
    pub returns: f64,
    /// Score for a squad, whatever it costs.
    pub actions: f64,
    /// Support for each point of cost, for gaining command points.
    pub command_points: f64,
    /// The points of every unit's cost that buy nothing.
    pub overhead: f64,
    /// The share of its lines that a monster or a walker loses.
    pub large: f64,
    /// The share of its lines that any other vehicle loses.
    pub hull: f64,
    /// The share of what is left that a titanic unit or an aircraft loses.
    pub huge: f64,
}

/// However cheap a unit is, its overhead leaves it something.
const MOST_OVERHEAD: f64 = 0.9;

impl Mission {
    /// Fitted to how often tournament players take each unit.
    pub const USUAL: Self = Self {
        divided: 0.5,
        early: 0.54,
        deep_strike: 0.43,
        lone: 0.76,
        keeps_objectives: 1.81,
        returns: 1.47,
        actions: 33.0,
        command_points: 0.9,
        overhead: 26.0,
        large: 0.07,
        hull: 0.32,
        huge: 0.81,
    };

    /// One part's weight, to change it.
    pub const fn weight_mut(&mut self, part: MissionPart) -> &mut f64 {
        match part {
            MissionPart::Divided => &mut self.divided,
            MissionPart::Early => &mut self.early,
            MissionPart::DeepStrike => &mut self.deep_strike,
            MissionPart::Lone => &mut self.lone,
            MissionPart::KeepsObjectives => &mut self.keeps_objectives,
            MissionPart::Returns => &mut self.returns,
            MissionPart::Actions => &mut self.actions,
            MissionPart::CommandPoints => &mut self.command_points,
            MissionPart::Overhead => &mut self.overhead,
            MissionPart::Large => &mut self.large,
            MissionPart::Hull => &mut self.hull,
            MissionPart::Huge => &mut self.huge,
        }
    }

    /// One part's weight.
    pub const fn weight(mut self, part: MissionPart) -> f64 {
        *self.weight_mut(part)
    }

    /// What a part adds to the lines that a unit of this price has so far. A cost is negative.
    pub fn change(&self, part: MissionPart, points: f64, lines: &Lines) -> Lines {
        let weight = self.weight(part);
        let none = Lines::ZERO;
        match part {
            MissionPart::Divided if lines.ranged < lines.melee => {
                none.with_kill(-weight * lines.ranged, 0.0)
            }
            MissionPart::Divided => none.with_kill(0.0, -weight * lines.melee),
            MissionPart::Early
            | MissionPart::DeepStrike
            | MissionPart::Lone
            | MissionPart::KeepsObjectives
            | MissionPart::Returns => none.with_score(weight * points),
            MissionPart::Actions => none.with_score(weight),
            MissionPart::CommandPoints => none.with_support(weight * points),
            MissionPart::Overhead => none - *lines * (weight / points.max(1.0)).min(MOST_OVERHEAD),
            MissionPart::Large | MissionPart::Hull | MissionPart::Huge => none - *lines * weight,
        }
    }
}

impl Default for Mission {
    fn default() -> Self {
        Self::USUAL
    }
}
