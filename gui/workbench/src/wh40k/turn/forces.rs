//! The units of a turn that still stand, checked.

use super::later_marks::LaterMark;
use super::once_only;
use super::scenario::is_part_of;
use super::scenario::{Goal, TurnPhase, TurnScenario, is_called};
use crate::base::{Outcome, Problem, names};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{self, CheckedUnit, Engagement, Phase, Role, Setting, UnitCard};
use itertools::Itertools;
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

/// The cards of both sides, with what the turn adds to them and has taken from them.
pub(super) struct Cards {
    /// Each has the gifts of the marks.
    pub(super) attackers: Vec<UnitCard>,
    /// They lack the once-only defences that they have used.
    pub(super) targets: Vec<UnitCard>,
    later_marks: Vec<LaterMark>,
}

impl Cards {
    pub(super) fn of(scenario: &TurnScenario) -> Self {
        let later_marks = LaterMark::all_of(&scenario.attackers);
        let mut attackers = scenario.attackers.clone();
        for attacker in &mut attackers {
            for mark in &later_marks {
                mark.offer_to(attacker, scenario);
            }
        }
        let mut targets = scenario.targets.clone();
        for (target, name) in targets.iter_mut().zip(scenario.target_names()) {
            for spent in scenario.spent.iter().filter(|spent| spent.is_on(&name)) {
                once_only::use_up(target, &spent.rule);
            }
        }
        Self {
            attackers,
            targets,
            later_marks,
        }
    }
}

pub(super) struct Forces<'a> {
    pub(super) scenario: &'a TurnScenario,
    pub(super) edition: Edition,
    pub(super) attackers: Vec<TurnUnit<'a>>,
    pub(super) targets: Vec<TurnUnit<'a>>,
    pub(super) checked_attackers: Vec<CheckedUnit<'a>>,
    pub(super) checked_targets: Vec<CheckedUnit<'a>>,
    pub(super) later_marks: &'a [LaterMark],
}

impl<'a> Forces<'a> {
    pub(super) fn new(
        scenario: &'a TurnScenario,
        cards: &'a Cards,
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
            later_marks: &cards.later_marks,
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
        let mut engagement = Engagement::new(attacker, &self.checked_targets[target], setting, &[]);
        for mark in self.later_marks {
            if self.has_later_mark(target, mark) {
                engagement = mark.put_on(&engagement);
            }
        }
        if self.is_second_phase(phase) {
            for name in once_only::spent_on_shooting(attacker) {
                engagement = engagement.with_switch(Role::Attacker, name, Switch::Off);
            }
        }
        engagement
    }

    /// Whether an attack that has been rolled left a mark on a target.
    pub(super) fn has_later_mark(&self, target: usize, mark: &LaterMark) -> bool {
        let mut made = self.scenario.marks_made.iter();
        made.any(|own| own.is_on(&self.targets[target].name) && is_called(&own.rule, &mark.name))
    }

    /// Whether a stratagem has been used in a phase, or is switched on for one of the attackers.
    pub(super) fn has_used(&self, stratagem: &str, phase: Option<Phase>) -> bool {
        self.scenario.has_used(stratagem, phase) || self.stratagems_on().contains(&stratagem)
    }

    /// The name of each stratagem that the player has switched on, once for each attacker that has it so.
    fn stratagems_on(&self) -> impl Iterator<Item = &str> {
        self.checked_attackers.iter().flat_map(|unit| {
            let on = (unit.rules.iter())
                .filter(|rule| rule.spec.cost.is_some() && rule.switch.option().is_some());
            on.map(|rule| rule.spec.name.as_str()).unique()
        })
    }

    /// What the player has switched on more often than a turn allows.
    pub(super) fn warnings(&self) -> Vec<String> {
        let repeated = self.stratagems_on().duplicates().map(|name| {
            format!("{name} is switched on for several attackers, and counts for each, but a stratagem is used once in a phase.")
        });
        repeated.collect()
    }

    /// Where the attackers' once-only rules are taken to go.
    pub(super) fn notes(&self) -> Vec<String> {
        let fighters = (self.checked_attackers.iter()).filter(|unit| {
            self.is_second_phase(Some(Phase::Melee)) && unit.weapons.iter().any(|own| own.row.melee)
        });
        let spent = fighters.flat_map(once_only::spent_on_shooting).unique();
        spent
            .map(|name| format!("{name} can be used once, and is counted in shooting."))
            .collect()
    }

    /// Whether it is the melee of a turn that plans its shooting too.
    pub(super) fn is_second_phase(&self, phase: Option<Phase>) -> bool {
        self.scenario.phase == Some(TurnPhase::Both) && phase == Some(Phase::Melee)
    }

    /// The same engagement with the mark on its target, if the attacker has that rule.
    pub(super) fn with_mark<'e>(&self, engagement: &Engagement<'e>) -> Option<Engagement<'e>> {
        let rules = engagement.attacker.rules.iter().map(|rule| &rule.spec.name);
        // Until it is placed, a mark that an attack makes follows the order of the attacks.
        let is_made_in_turn = |name: &str| {
            self.scenario.marked.is_empty() && self.later_marks.iter().any(|mark| mark.name == name)
        };
        let mut parts = rules
            .filter(|name| is_part_of(name, &self.scenario.mark) && !is_made_in_turn(name))
            .peekable();
        parts.peek()?;
        Some(parts.fold(engagement.clone(), |marked, name| {
            marked.with_switch(Role::Attacker, name, Switch::Used(0))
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
