//! A `dominions` scenario, as files and forms have it.

use super::army::{Army, Renaming};
use super::source::SourceSet;
use super::switches::SWITCHES;
use crate::base::{Effort, Outcome, Problem, names};
use crate::question::budget::Budget;
use crate::question::schema::Choice;
use crate::question::{is_default, points};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Rule, Rules};

/// An army, the sets of fear to compare against it, and the rules in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct DominionsScenario {
    /// The game.
    #[schemars(with = "Choice<Game>")]
    pub rules: Game,
    /// The rules that are on, in place of the full ones.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<Choice<Rule>>>")]
    pub switches: Option<Vec<Rule>>,
    /// Whether each set is also shown with every switch off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overlay_classic: bool,
    /// The chance that a unit falls in a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties: f64,
    /// The chance that a unit who does not fall is wounded in a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: f64,
    /// The squad or commander to look at, in place of the whole army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub focus: Option<String>,
    /// The set that the views of a single one use, in place of the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<String>,
    /// The round that tables, the goal and the replay are about.
    #[serde(default = "usual_round")]
    pub round: u32,
    /// The wanted chance of holding until then.
    #[serde(default = "usual_chance")]
    pub chance: f64,
    /// Whether the plot leaves out the spread of single battles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hide_spread: bool,
    /// The trials of a sampled curve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<u64>,
    /// The precision of a sampled curve in points, in place of trials.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    pub precision: Option<f64>,
    /// The seed of the trials and of the replay.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The sets of sources, for a curve each.
    pub sets: Vec<SourceSet>,
    /// The army that they fall on.
    pub army: Army,
    /// The caster's own army. Without one, it is taken to be like the other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster: Option<Army>,
}

fn usual_round() -> u32 {
    10
}

fn usual_chance() -> f64 {
    0.9
}

impl DominionsScenario {
    /// The precision of a scenario that names neither it nor trials. A whole army takes longer to sample than a squad.
    pub const DEFAULT_PRECISION: f64 = 1.0;

    /// The game and the switches, as the kernel takes them.
    pub fn kernel_rules(&self) -> Rules {
        let Some(switches) = &self.switches else {
            return Rules::full(self.rules);
        };
        switches
            .iter()
            .fold(Rules::classic(self.rules), |rules, &rule| {
                rules.with(rule, true)
            })
    }

    /// Sets every switch.
    pub fn set_rules(&mut self, rules: Rules) {
        self.switches = if rules == Rules::full(self.rules) {
            None
        } else {
            let all = SWITCHES.iter().map(|switch| switch.item);
            Some(all.filter(|&rule| rules.has(rule)).collect())
        };
    }

    /// Keeps whatever names a squad, a commander or a set pointing at it, after an edit of `before`.
    pub fn follow_edit(&mut self, before: &Self) {
        self.army.follow_edit(&before.army);
        if let (Some(caster), Some(caster_before)) = (&mut self.caster, &before.caster) {
            caster.follow_edit(caster_before);
        }
        let groups = Renaming::new(before.army.names(), self.army.names());
        for source in self.sets.iter_mut().flat_map(|set| &mut set.sources) {
            groups.follow(&mut source.target);
        }
        groups.follow(&mut self.focus);
        Renaming::new(before.set_names(), self.set_names()).follow(&mut self.against);
    }

    /// The name of each set.
    pub fn set_names(&self) -> Vec<String> {
        self.sets.iter().map(SourceSet::title).collect()
    }

    /// The place of the set that `against` names, or else of the first.
    pub(super) fn chosen_set(&self) -> Outcome<usize> {
        let Some(name) = &self.against else {
            return Ok(0);
        };
        names::position("set", name, &self.set_names(), String::as_str)
            .map_err(|cause| Problem::at("against", cause))
    }

    /// The place among the army's names of the squad or commander in focus.
    pub(super) fn focused(&self) -> Outcome<Option<usize>> {
        let Some(name) = &self.focus else {
            return Ok(None);
        };
        let place = names::position(
            "squad or commander",
            name,
            &self.army.names(),
            String::as_str,
        )
        .map_err(|cause| Problem::at("focus", cause))?;
        Ok(Some(place))
    }

    pub(super) fn budget(&self) -> Outcome<Budget> {
        Budget::from_keys(self.trials, self.precision, Self::DEFAULT_PRECISION)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(Effort::DEFAULT_SEED)
    }
}
