//! Scenarios of kind `dominions`: a whole army under any sources of fear.

mod army;
mod cost;
mod needed;
mod odds;
mod outlook;
mod replay;
mod roll_call;
mod setup;
mod source;
mod switches;
mod troop;

pub use army::{Army, SquadSpec};
pub use roll_call::Mustered;
pub use source::{Effect, SOURCES, SourceSet, SourceSpec};
pub use switches::{SWITCHES, Switch};
pub use troop::{TRAITS, Troop, archetypes};

use crate::base::limits::{counted, each, within};
use crate::base::{Effort, Outcome, Problem, names};
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use setup::Setup;
use wargauge_kernel::morale::full::{Rule, Rules};
use wargauge_kernel::morale::{Game, ROUNDS};

const MOST_SETS: usize = 8;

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
    #[serde(default, skip_serializing_if = "is_default")]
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

views! {
    /// The ways to look at an army under fear.
    pub enum DominionsView {
        Routed { key: "routed", title: "Routed" },
        Squads { key: "squads", title: "By squad" },
        Morale { key: "morale", title: "Morale" },
        Needed { key: "needed", title: "What do I need?" },
        Cost { key: "cost", title: "Cost to caster" },
        Replay { key: "replay", title: "One battle" },
    }
}

impl Question for DominionsScenario {
    type View = DominionsView;
    type Cache = ();

    fn answer(&self, view: DominionsView, _: &(), work: &Work) -> Outcome<Report> {
        let setups = self.setups()?;
        let mut report = match view {
            DominionsView::Squads => odds::by_squad(self, &setups, work),
            DominionsView::Morale => roll_call::report(self, &setups[0]),
            DominionsView::Needed => needed::report(self, &setups[self.chosen_set()?], work),
            DominionsView::Cost => cost::report(self, work),
            DominionsView::Replay => replay::report(self, &setups[self.chosen_set()?]),
            DominionsView::Routed => odds::routed(self, &setups, work),
        }?;
        report.warnings.extend(setups[0].warnings()?);
        Ok(report)
    }
}

impl DominionsScenario {
    /// The precision of a scenario that names neither it nor trials. A whole army takes longer to sample than a squad.
    pub const DEFAULT_PRECISION: f64 = 1.0;

    /// The game and the switches, as the kernel takes them.
    pub fn kernel_rules(&self) -> Rules {
        let with_all = |on: &Vec<Rule>| {
            on.iter().fold(Rules::classic(self.rules), |rules, &rule| {
                rules.with(rule, true)
            })
        };
        self.switches
            .as_ref()
            .map_or(Rules::full(self.rules), with_all)
    }

    /// Sets every switch.
    pub fn set_rules(&mut self, rules: Rules) {
        let on = SWITCHES
            .iter()
            .map(|switch| switch.rule)
            .filter(|&rule| rules.has(rule));
        self.switches = (rules != Rules::full(self.rules)).then(|| on.collect());
    }

    /// Keeps whatever names a squad, a commander or a set pointing at it, after an edit of `before`.
    pub fn follow_edit(&mut self, before: &Self) {
        self.army.follow_edit(&before.army);
        if let (Some(caster), Some(before)) = (&mut self.caster, &before.caster) {
            caster.follow_edit(before);
        }
        let targets = self
            .sets
            .iter_mut()
            .flat_map(|set| &mut set.sources)
            .map(|source| &mut source.target);
        army::follow(
            &before.army.names(),
            &self.army.names(),
            targets.chain([&mut self.focus]),
        );
        army::follow(&before.set_names(), &self.set_names(), [&mut self.against]);
    }

    /// The name of each set.
    pub fn set_names(&self) -> Vec<String> {
        self.sets.iter().map(SourceSet::title).collect()
    }

    /// One checked battle for each set, and then again under the classic rules if they are overlaid.
    fn setups(&self) -> Outcome<Vec<Setup>> {
        counted("sets", &self.sets, 1..=MOST_SETS)?;
        within("round", self.round, 0..=ROUNDS as u32 - 1)?;
        within("chance", self.chance, 0.01..=0.999)?;
        self.effort()?;
        let under = |rules: Rules| {
            let bare = Setup::new(self, &self.army, rules, "army")?;
            each("sets", &self.sets, |set| bare.under(set))
        };
        let mut setups = under(self.kernel_rules())?;
        if self.overlay_classic {
            let classic = under(Rules::classic(self.rules))?;
            setups.extend(classic.into_iter().map(|setup| Setup {
                label: format!("{}, classic rules", setup.label),
                ..setup
            }));
        }
        self.focused()?;
        Ok(setups)
    }

    fn chosen_set(&self) -> Outcome<usize> {
        let find = |name: &String| names::position("set", name, &self.set_names(), String::as_str);
        self.against
            .as_ref()
            .map_or(Ok(0), find)
            .map_err(|cause| Problem::at("against", cause))
    }

    fn focused(&self) -> Outcome<Option<usize>> {
        self.focus
            .as_ref()
            .map(|name| self.army.place_of("focus", name))
            .transpose()
    }

    fn effort(&self) -> Outcome<Effort> {
        Effort::from_keys(self.trials, self.precision, Self::DEFAULT_PRECISION)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or(Effort::DEFAULT_SEED)
    }
}
