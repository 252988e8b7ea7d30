//! The units of a turn that still stand, checked.

use super::editing::is_part_of;
use super::scenario::{Goal, TurnPhase, TurnScenario, is_called};
use crate::base::{Outcome, Problem, names};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{self, CheckedUnit, Engagement, Phase, Role, Setting, UnitCard};
use wargauge_kernel::attack::rules::Switch;
use wargauge_kernel::attack::turn::Target;
use wargauge_kernel::attack::{Condition, Conditions, Edition, Track};

/// A unit of either side.
pub(super) struct TurnUnit<'a> {
    /// What the scenario calls it.
    pub(super) name: String,
    /// Its name with those of its leaders.
    pub(super) title: String,
    /// The unit as it started, with its losses marked on it.
    pub(super) card: &'a UnitCard,
    pub(super) points: u32,
}

impl TurnUnit<'_> {
    /// The points of so many of its wounds.
    pub(super) fn worth_of(&self, wounds: f64) -> f64 {
        f64::from(self.points) * wounds / f64::from(self.card.starting_wounds().max(1))
    }
}

pub(super) struct Forces<'a> {
    pub(super) scenario: &'a TurnScenario,
    pub(super) edition: Edition,
    pub(super) attackers: Vec<TurnUnit<'a>>,
    pub(super) targets: Vec<TurnUnit<'a>>,
    pub(super) checked_attackers: Vec<CheckedUnit<'a>>,
    pub(super) checked_targets: Vec<CheckedUnit<'a>>,
}

impl<'a> Forces<'a> {
    pub(super) fn new(
        scenario: &'a TurnScenario,
        attackers: &'a [Outfitted<'a>],
        targets: &'a [Outfitted<'a>],
    ) -> Outcome<Self> {
        let checked = attackers.iter().map(Outfitted::attacker);
        let (attackers, checked_attackers) = survivors(
            "attackers",
            &scenario.attackers,
            scenario.attacker_names(),
            checked,
        )?;
        let checked = targets.iter().map(Outfitted::target);
        let (targets, checked_targets) = survivors(
            "targets",
            &scenario.targets,
            scenario.target_names(),
            checked,
        )?;
        let rules = || {
            checked_attackers
                .iter()
                .flat_map(|unit| &unit.rules)
                .map(|rule| rule.spec.name.as_str())
        };
        let mark = &scenario.mark;
        if !mark.is_empty() && !rules().any(|name| is_part_of(name, mark)) {
            return Err(Problem::at(
                "mark",
                names::unknown("rule of an attacker", mark, rules()),
            ));
        }
        Ok(Self {
            scenario,
            edition: units::edition(scenario.edition)?,
            attackers,
            targets,
            checked_attackers,
            checked_targets,
        })
    }

    /// Any attacker against one of the targets.
    pub(super) fn engagement<'e>(
        &'e self,
        attacker: &'e CheckedUnit<'e>,
        target: usize,
        phase: Option<Phase>,
    ) -> Engagement<'e> {
        let mut situation: Conditions = self.scenario.situation.iter().copied().collect();
        if self.is_second_phase(phase) {
            situation = situation.and(Condition::Charged);
        }
        let setting = Setting {
            situation,
            ..Setting::new(self.edition, phase)
        };
        Engagement::new(attacker, &self.checked_targets[target], setting, &[])
    }

    /// Whether it is the melee of a turn that plans its shooting too.
    pub(super) fn is_second_phase(&self, phase: Option<Phase>) -> bool {
        self.scenario.phase == Some(TurnPhase::Both) && phase == Some(Phase::Melee)
    }

    /// The same engagement with the mark on its target, if the attacker has that rule.
    pub(super) fn with_mark<'e>(&self, engagement: &Engagement<'e>) -> Option<Engagement<'e>> {
        let rules = engagement.attacker.rules.iter().map(|rule| &rule.spec.name);
        let mut parts = rules
            .filter(|name| is_part_of(name, &self.scenario.mark))
            .peekable();
        parts.peek()?;
        Some(parts.fold(engagement.clone(), |marked, name| {
            marked.with_switch(Role::Attacker, name, Switch::On(0))
        }))
    }

    /// The index of the target that the scenario looks at, if it names one.
    pub(super) fn chosen_target(&self) -> Outcome<Option<usize>> {
        let name = &self.scenario.target;
        if self.targets.is_empty() {
            return Err(Problem::at("targets", "have all been destroyed"));
        }
        match self
            .targets
            .iter()
            .position(|own| is_called(name, &own.name))
        {
            None if !name.is_empty() => {
                Err(Problem::at("target", format!("{name} has been destroyed")))
            }
            index => Ok(index),
        }
    }

    /// What harming a target is worth to the plan.
    pub(super) fn valued_target(&self, index: usize, track: Track) -> Target {
        let own = &self.targets[index];
        let must_die = self.scenario.must_kill(&own.name);
        let target = Target::new(track).with_needed_chance(if must_die {
            self.scenario.needed_chance()
        } else {
            0.0
        });
        match self.scenario.goal {
            Goal::Wounds => target.with_wound_worth(own.worth_of(1.0)),
            Goal::Units => target.with_kill_worth(own.points.into()),
        }
    }

    /// The wounds that any attacker takes off a target on average, by itself and wherever it stands.
    pub(super) fn wounds_taken(&self, attacker: &CheckedUnit<'_>, target: usize) -> Outcome<f64> {
        self.wounds_taken_in(self.scenario.phases(), attacker, target)
    }

    /// The same over some phases.
    pub(super) fn wounds_taken_in(
        &self,
        phases: &[Option<Phase>],
        attacker: &CheckedUnit<'_>,
        target: usize,
    ) -> Outcome<f64> {
        let mut wounds = 0.0;
        for &phase in phases {
            let engagement = self.engagement(attacker, target, phase);
            wounds += engagement.mean_wounds(&engagement.choose()?)?;
        }
        Ok(wounds.min(self.wounds_left(target)))
    }

    pub(super) fn wounds_left(&self, target: usize) -> f64 {
        (self.targets[target].card.starting_wounds() - self.targets[target].card.wounds_gone())
            .into()
    }
}

/// The units of one side that have not been destroyed.
fn survivors<'a>(
    key: &str,
    cards: &'a [UnitCard],
    names: Vec<String>,
    checked: impl Iterator<Item = Outcome<CheckedUnit<'a>>>,
) -> Outcome<(Vec<TurnUnit<'a>>, Vec<CheckedUnit<'a>>)> {
    let (mut turn_units, mut units) = (Vec::new(), Vec::new());
    for (index, ((card, name), unit)) in cards.iter().zip(names).zip(checked).enumerate() {
        if card.is_destroyed() {
            continue;
        }
        units.push(unit.map_err(|problem| problem.inside(format!("{key}[{index}]")))?);
        let leaders = card.leaders.iter().map(|leader| leader.title("leader"));
        turn_units.push(TurnUnit {
            title: leaders.fold(name.clone(), |title, leader| format!("{title} + {leader}")),
            name,
            card,
            points: card.led_points(),
        });
    }
    Ok((turn_units, units))
}
