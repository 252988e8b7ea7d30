//! A unit's rule as files hold it. It stands alone: put on any unit that qualifies, it works.

use super::clause::ClauseSpec;
use super::effect::EffectSpec;
use super::mustering::Mustering;
use super::utility::{Tag, Uses, Utility};
use crate::base::limits::each;
use crate::base::{Outcome, names};
use crate::question::is_default;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::Fact;

/// What a rule does to the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It counts by itself whenever the facts of the table are right, at least in part.
    Applied,
    /// It changes dice only on a cost, a limited use, a choice of the army or a fact that no scenario has.
    Switch,
    /// It changes no attack, save or damage roll.
    NoDice,
    /// It was not understood, or only in part. Nothing of it is applied.
    #[default]
    Unread,
}

impl Status {
    /// Its name on screen.
    pub fn title(self) -> &'static str {
        match self {
            Self::Applied => "Applied",
            Self::Switch => "A switch",
            Self::NoDice => "Changes no dice",
            Self::Unread => "Not understood",
        }
    }
}

/// Where a unit has a rule from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// Its datasheet or its wargear.
    #[default]
    Ability,
    /// Its army.
    Army,
    /// Its detachment.
    Detachment,
    /// An enhancement.
    Enhancement,
    /// A stratagem.
    Stratagem,
}

/// Several rules of one unit, of which it has only those that it chooses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Menu {
    /// The name of the ability that offers them.
    pub name: String,
    /// How many can be chosen at a time.
    pub picks: u8,
}

/// An ability, an enhancement, a detachment's rule or a stratagem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Rule {
    /// Its name, by which `active` switches it on.
    pub name: String,
    /// What it does to the dice.
    pub status: Status,
    /// Where it is from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Source,
    /// A stratagem's price in CP.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<u8>,
    /// How often it can be used, if that is limited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<Uses>,
    /// The rules that it is chosen from, if a unit cannot have them all at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub menu: Option<Menu>,
    /// An enhancement's price in points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u32,
    /// Whether an enhancement is an upgrade, which several units may take, and not only characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrade: bool,
    /// The keywords of those who can take it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: String,
    /// Its wording, from the player's own data. It is only shown: all that it says is in the other keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// Why it is unread.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubt: String,
    /// What it changes about how a list may be built.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mustering: Mustering,
    /// What it does besides changing dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub utility: Utility,
    /// What it gives, to whom and when.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clauses: Vec<ClauseSpec>,
}

impl Rule {
    /// A rule with no wording, and the status that its clauses give it.
    pub fn new(name: &str, source: Source, clauses: Vec<ClauseSpec>) -> Self {
        let mut rule = Self {
            name: name.to_owned(),
            source,
            clauses,
            ..Self::default()
        };
        rule.settle_status();
        rule
    }

    /// Takes its clauses as the whole of it, and sets its status by them.
    pub fn settle_status(&mut self) {
        let mut with_dice = self.clauses.iter().filter(|clause| clause.changes_dice());
        self.doubt.clear();
        self.status = if with_dice.clone().next().is_none() {
            Status::NoDice
        } else if with_dice.any(ClauseSpec::is_free) {
            Status::Applied
        } else {
            Status::Switch
        };
    }

    /// Checks the numbers and conditions of its clauses.
    pub fn check(&self) -> Outcome<()> {
        (self.utility.check()).map_err(|problem| problem.inside("utility"))?;
        each("clauses", &self.clauses, |clause| {
            clause.to_kernel(None).map(drop)
        })
        .map(drop)
    }

    /// Whether it has a tag.
    pub fn is(&self, tag: Tag) -> bool {
        self.utility.tags.contains(&tag)
    }

    /// Whether one of its clauses gives this defence, whatever the defence is called.
    pub(crate) fn gives_defence(&self, wanted: &EffectSpec) -> bool {
        let mut given = self.clauses.iter().flat_map(ClauseSpec::whole_defences);
        let is_it = |own: EffectSpec| own.to_kernel() == wanted.to_kernel();
        self.status != Status::Unread && given.any(is_it)
    }

    /// Gives up its reading, for a reason.
    pub fn set_unread(&mut self, doubt: String) {
        self.status = Status::Unread;
        self.clauses.clear();
        self.doubt = doubt;
    }

    /// Makes all of it wait for a switch.
    pub(crate) fn put_on_a_switch(&mut self) {
        for clause in &mut self.clauses {
            clause.switch = true;
        }
        if self.status == Status::Applied {
            self.status = Status::Switch;
        }
    }

    /// Makes the clauses that wait for a switch wait for a fact instead.
    pub(crate) fn wait_for(&mut self, fact: Fact) {
        for clause in self.clauses.iter_mut().filter(|clause| clause.switch) {
            clause.switch = false;
            clause.provided.clear();
            clause.during.clear();
            clause.needs.push(fact);
        }
        if self.status == Status::Switch {
            self.settle_status();
        }
    }

    /// Whether it is a stratagem for the phase of the attack. One for the end of a charge is not.
    pub(crate) fn takes_the_phase(&self) -> bool {
        let is_impact = |clause: &ClauseSpec| {
            clause.mortal_wounds.is_some() && clause.when.contains(&Condition::Charged)
        };
        self.source == Source::Stratagem && !self.clauses.iter().all(is_impact)
    }

    /// Whether it is another rule of the same menu.
    pub fn competes_with(&self, other: &Self) -> bool {
        self.menu.is_some() && self.menu == other.menu && self.name != other.name
    }

    /// Whether its menu, if it has one, has room for it beside the rules that are in use.
    pub fn can_join(&self, in_use: &[&Self]) -> bool {
        let rivals = in_use.iter().filter(|other| self.competes_with(other));
        let taken = rivals.unique_by(|other| &other.name).count();
        (self.menu.as_ref()).is_none_or(|menu| taken < menu.picks.into())
    }

    /// The names of the options of which one is chosen, in order.
    pub fn options(&self) -> Vec<&str> {
        let named = self.clauses.iter().map(|clause| clause.option.as_str());
        named.filter(|option| !option.is_empty()).unique().collect()
    }

    /// What `active` calls one of its options.
    pub fn name_of_option(&self, option: &str) -> String {
        format!("{}: {option}", self.name)
    }

    /// The option that a name in `active` switches on, if it names this rule. Its bare name takes the first.
    pub fn option_called(&self, name: &str) -> Option<usize> {
        if names::same(name, &self.name) {
            return Some(0);
        }
        if !name.contains(':') {
            return None;
        }
        let is_called = |option: &&str| names::same(name, &self.name_of_option(option));
        self.options().iter().position(is_called)
    }

    /// Whether it is the same rule of the same data, however each is read.
    pub fn is_worded_as(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }

    /// Takes another rule's reading, and keeps its own name, price and wording.
    pub fn read_as(&mut self, other: &Self) {
        self.status = other.status;
        self.doubt.clone_from(&other.doubt);
        self.clauses.clone_from(&other.clauses);
        if self.source == Source::Stratagem {
            self.put_on_a_switch();
        }
    }

    /// How it was read, in plain words: a line for each clause.
    pub fn reading(&self) -> Vec<String> {
        match self.status {
            Status::Unread if self.doubt.is_empty() => vec!["It is not understood.".to_owned()],
            Status::Unread => vec![self.doubt.clone()],
            Status::NoDice if self.clauses.is_empty() => {
                vec!["It changes no attack, save or damage roll.".to_owned()]
            }
            Status::Applied if self.clauses.is_empty() => {
                vec!["It is part of the unit's stats.".to_owned()]
            }
            Status::Applied | Status::Switch | Status::NoDice => {
                self.clauses.iter().map(ClauseSpec::words).collect()
            }
        }
    }
}
