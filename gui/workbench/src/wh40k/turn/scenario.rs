//! A `turn` scenario, as files and forms have it.

use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use crate::files;
use crate::question::is_default;
use crate::question::schema::Choice;
use crate::question::schema::OneOrSeveralPaths;
use crate::wh40k::units::{self, Phase, UnitCard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use wargauge_kernel::attack::Condition;

const MOST_UNITS: usize = 40;
const MOST_RULES_USED: usize = 400;

/// What a plan makes the most of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Each target's points, times the mean share of its wounds that it loses.
    #[default]
    Wounds,
    /// Each target's points, times the chance that it is destroyed.
    Units,
}

/// The part of a turn that is planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TurnPhase {
    /// The guns.
    #[serde(alias = "ranged")]
    Shooting,
    /// The melee weapons.
    #[serde(alias = "fight")]
    Melee,
    /// All the shooting, and then the melee of units that have charged.
    Both,
}

/// A target that an attacker cannot see or reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Gap {
    /// The attacker's name.
    pub attacker: String,
    /// The target's name.
    pub target: String,
    /// The one phase in which it cannot. With none, it never can.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<Phase>,
}

/// A rule that has been used on or by one target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct RuleOnTarget {
    /// The rule's name.
    pub rule: String,
    /// The target's name.
    pub target: String,
}

/// The player's units and the enemy's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct TurnScenario {
    /// 11 or 10.
    #[serde(default = "units::newest_edition")]
    pub edition: u8,
    /// Lets the rules choose among the weapons. With none, every row attacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<TurnPhase>,
    /// What is true of every attack.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Condition>>")]
    pub situation: Vec<Condition>,
    /// What the plan makes the most of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Goal,
    /// Whether a unit's guns may go to different targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub split: bool,
    /// The CP that may be spent on stratagems.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command_points: u8,
    /// The attackers' rule that marks one target, such as Oath of Moment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mark: String,
    /// The target that has the mark already. With none, the plan chooses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marked: String,
    /// The targets that come before all else, up to `chance`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_die: Vec<String>,
    /// The chance to destroy a target that is enough, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<f64>,
    /// What cannot be attacked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_reach: Vec<Gap>,
    /// The attackers that have shot, or with no `phase` attacked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub done: Vec<String>,
    /// The attackers that have fought.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fought: Vec<String>,
    /// The stratagems that have been used in shooting, or in a turn that has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used: Vec<String>,
    /// The stratagems that have been used in melee.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used_in_melee: Vec<String>,
    /// The targets' once-only defences that have been used, once for each use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Vec<RuleOnTarget>,
    /// The marks that attacks have left on targets for later attackers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks_made: Vec<RuleOnTarget>,
    /// The target of the views that have one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: String,
    /// The attacker whose loadouts are compared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: String,
    /// Where the catalogues are, for loadouts and swaps. With none, the starter armies are used.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(serialize_with = "files::one_or_several")]
    #[schemars(with = "OneOrSeveralPaths")]
    pub catalogues: Vec<PathBuf>,
    /// The player's units, with their weapons.
    pub attackers: Vec<UnitCard>,
    /// The enemy's, with their points.
    pub targets: Vec<UnitCard>,
}

impl TurnScenario {
    /// The chance that is enough, where the scenario names none.
    pub const USUAL_CHANCE: f64 = 0.9;

    /// What the scenario calls each attacker.
    pub fn attacker_names(&self) -> Vec<String> {
        distinct_names(&self.attackers, "Attacker")
    }

    /// What it calls each target.
    pub fn target_names(&self) -> Vec<String> {
        distinct_names(&self.targets, "Target")
    }

    /// The phases in which each attacker may attack, in order.
    pub fn phases(&self) -> &'static [Option<Phase>] {
        match self.phase {
            None => &[None],
            Some(TurnPhase::Shooting) => &[Some(Phase::Shooting)],
            Some(TurnPhase::Melee) => &[Some(Phase::Melee)],
            Some(TurnPhase::Both) => &[Some(Phase::Shooting), Some(Phase::Melee)],
        }
    }

    /// Whether an attacker can attack a target in a phase.
    pub fn reaches(&self, attacker: &str, target: &str, phase: Option<Phase>) -> bool {
        !self.out_of_reach.iter().any(|gap| {
            gap.is_between(attacker, target) && (gap.phase.is_none() || gap.phase == phase)
        })
    }

    /// Whether an attacker has had its attack of a phase.
    pub fn has_attacked(&self, attacker: &str, phase: Option<Phase>) -> bool {
        is_among(
            if phase == Some(Phase::Melee) {
                &self.fought
            } else {
                &self.done
            },
            attacker,
        )
    }

    /// Whether a stratagem has been used in a phase.
    pub fn has_used(&self, stratagem: &str, phase: Option<Phase>) -> bool {
        let is_in = |list: &[String]| list.iter().any(|used| is_part_of(used, stratagem));
        if phase != Some(Phase::Melee) {
            return is_in(&self.used);
        }
        let has_no_shooting = self.phase == Some(TurnPhase::Melee) && self.done.is_empty();
        is_in(&self.used_in_melee) || has_no_shooting && is_in(&self.used)
    }

    /// Whether a target comes before all else.
    pub fn must_kill(&self, target: &str) -> bool {
        is_among(&self.must_die, target)
    }

    pub(super) fn needed_chance(&self) -> f64 {
        self.chance.unwrap_or(Self::USUAL_CHANCE)
    }

    pub(super) fn check(&self) -> Outcome<()> {
        counted("attackers", &self.attackers, 1..=MOST_UNITS)?;
        counted("targets", &self.targets, 1..=MOST_UNITS)?;
        counted(
            "out_of_reach",
            &self.out_of_reach,
            0..=2 * MOST_UNITS * MOST_UNITS,
        )?;
        within("command_points", self.command_points, 0..=20)?;
        if !(0.0..=1.0).contains(&self.needed_chance()) {
            return Err(Problem::at(
                "chance",
                "must be from 0 to 1, as 0.9 is for 90%",
            ));
        }
        each("targets", &self.targets, |target| {
            match target.led_points() {
                0 => Err(Problem::at(
                    "points",
                    format!(
                        "{} has no points, so the plan cannot tell what harming it is worth",
                        target.title("This target")
                    ),
                )),
                _ => Ok(()),
            }
        })?;
        self.check_names()
    }

    fn check_names(&self) -> Outcome<()> {
        let (attackers, targets) = (self.attacker_names(), self.target_names());
        let attacker = |name: &String| index_among("attacker", name, &attackers);
        let target = |name: &String| index_among("target", name, &targets);
        counted("done", &self.done, 0..=MOST_UNITS)?;
        counted("fought", &self.fought, 0..=MOST_UNITS)?;
        counted("must_die", &self.must_die, 0..=MOST_UNITS)?;
        each("done", &self.done, attacker)?;
        each("fought", &self.fought, attacker)?;
        each("must_die", &self.must_die, target)?;
        each("out_of_reach", &self.out_of_reach, |gap| {
            attacker(&gap.attacker).and(target(&gap.target))
        })?;
        for (key, list) in [("spent", &self.spent), ("marks_made", &self.marks_made)] {
            counted(key, list, 0..=MOST_RULES_USED)?;
            each(key, list, |own| target(&own.target))?;
        }
        for (key, name, side) in [
            ("marked", &self.marked, &targets),
            ("target", &self.target, &targets),
            ("unit", &self.unit, &attackers),
        ] {
            if !name.is_empty() {
                index_among("unit", name, side).map_err(|problem| problem.inside(key))?;
            }
        }
        Ok(())
    }
}

impl RuleOnTarget {
    pub(super) fn is_on(&self, target: &str) -> bool {
        is_called(&self.target, target)
    }
}

impl Gap {
    pub(super) fn is_between(&self, attacker: &str, target: &str) -> bool {
        is_called(&self.attacker, attacker) && is_called(&self.target, target)
    }
}

/// Names are nearly always written as the scenario has them, which is the quicker test.
pub(super) fn is_called(written: &str, name: &str) -> bool {
    written == name || names::same(written, name)
}

pub(super) fn is_among(written: &[String], name: &str) -> bool {
    written.iter().any(|own| is_called(own, name))
}

fn index_among(what: &str, name: &str, known: &[String]) -> Outcome<usize> {
    names::position(what, name, known, String::as_str).map_err(Problem::new)
}

/// A unit with no name, or with that of an earlier one, gets a number.
fn distinct_names(units: &[UnitCard], role: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        let own = match unit.name.trim() {
            "" => format!("{role} {}", index + 1),
            _ => unit.name.clone(),
        };
        let mut offered =
            std::iter::once(own.clone()).chain((2..).map(|number| format!("{own} {number}")));
        all.extend(offered.find(|name| !is_among(&all, name)));
    }
    all
}

/// Whether `name` is that of `rule`, alone or before a colon, as in `Rule: one of its parts`.
pub(super) fn is_part_of(name: &str, rule: &str) -> bool {
    !rule.is_empty()
        && (is_called(name, rule)
            || name
                .split_once(':')
                .is_some_and(|(first, _)| is_called(first, rule)))
}
