//! What makes a squad hold when no morale of its own does.

use super::weak_point::{self, Cause};
use crate::base::{Outcome, names};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::group::Group;
use crate::dominions::armies::solving::odds::Part;
use crate::dominions::armies::solving::search::lowest;
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::magic::Resistances;
use crate::dominions::troop::Troop;
use crate::report::format;
use itertools::Itertools;
use serde::Serialize;
use std::slice;
use wargauge_kernel::morale::full::Element;

/// The most morale, protection or resistance that is tried.
const MOST_ADDED: u32 = 30;
/// The death rate is lowered in this many steps.
const STEPS_OF_DEATHS: u32 = 50;
/// About how many times a search solves a battle.
const SOLVES: usize = 20;

/// Whose failing a squad's rout is, and what would mend it.
#[derive(Serialize)]
pub(crate) struct Remedy {
    pub(crate) weak_point: String,
    pub(crate) advice: String,
    change: Option<Change>,
    /// How much is added, or the death rate, or the round.
    amount: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    CommandersMorale,
    EveryonesMorale,
    Protection,
    Resistance,
    MagicResistance,
    DeathRate,
    Round,
}

pub(crate) struct Search<'a> {
    pub(crate) battle: &'a CheckedBattle,
    /// The squad's index.
    pub(crate) index: usize,
    pub(crate) goal: f64,
    pub(crate) solver: Solver<'a>,
}

impl Search<'_> {
    pub(crate) fn remedy(&self) -> Outcome<Remedy> {
        if let Some(remedy) = self.for_no_leader()? {
            return Ok(remedy);
        }
        let cause = self.cause()?;
        let mut remedy = Remedy {
            weak_point: self.weak_point(cause)?,
            advice: "Nothing that was tried gives it that chance, even in round 0.".to_owned(),
            change: None,
            amount: None,
        };
        for change in self.changes(cause) {
            let steps = match change {
                Change::DeathRate => STEPS_OF_DEATHS,
                Change::Round => self.solver.round as u32,
                Change::CommandersMorale
                | Change::EveryonesMorale
                | Change::Protection
                | Change::Resistance
                | Change::MagicResistance => MOST_ADDED,
            };
            if let Some(step) = lowest(1..=steps, |step| self.holds(change, step))? {
                let amount = self.amount(change, step);
                remedy.advice = self.advice(change, amount);
                remedy.change = Some(change);
                remedy.amount = Some(amount);
                break;
            }
        }
        Ok(remedy)
    }

    fn for_no_leader(&self) -> Outcome<Option<Remedy>> {
        let index = self.index;
        let is_unled = self.battle.with_kernel(|kernel| {
            Ok(kernel.lacks_leader(index) || kernel.is_beyond_leadership(index))
        })?;
        let units = format::plural(self.battle.groups[index].size() as usize, "such unit");
        Ok(is_unled.then(|| Remedy {
            weak_point: "nobody can lead it".to_owned(),
            advice: format!("It needs a commander with room for {units}."),
            change: None,
            amount: None,
        }))
    }

    /// How the squad goes when its own morale is beyond doubt.
    fn cause(&self) -> Outcome<Option<Cause>> {
        let steady = self
            .battle
            .raised(MOST_ADDED as i32, |index, _| index == self.index);
        let watch = Watch::Losses(Part::Group(self.index));
        let solver = self.solver.divided_by(SOLVES);
        let solved = solver.measure(&[steady], watch, |all| {
            weak_point::main_cause(&all[0], self.index, solver.round)
        })?;
        Ok(solved.value)
    }

    fn leaders(&self) -> Outcome<Vec<&str>> {
        self.battle.with_kernel(|kernel| {
            let leaders = kernel.leaders_of(&kernel.squads()[self.index]);
            Ok(leaders
                .map(|index| self.battle.groups[index].name.as_str())
                .collect())
        })
    }

    fn weak_point(&self, cause: Option<Cause>) -> Outcome<String> {
        Ok(match (cause, &self.leaders()?[..]) {
            (Some(Cause::Leaderless), [only]) => format!("it goes when {only} does"),
            (Some(Cause::Leaderless), few @ ([_, _] | [_, _, _])) => {
                format!("it goes when {} have gone", names::listed(few))
            }
            (Some(Cause::Leaderless), _) => "it goes when its commanders have gone".to_owned(),
            (Some(Cause::ArmyBroken), _) => "it goes when losses break the army".to_owned(),
            (Some(Cause::Killed), _) => "too many are killed".to_owned(),
            (Some(Cause::OwnChecks) | None, _) => "it takes too many checks".to_owned(),
        })
    }

    fn elements(&self) -> Vec<Element> {
        let damages = self
            .battle
            .sources
            .iter()
            .filter_map(|checked| checked.source.damage());
        damages
            .filter_map(|damage| damage.element())
            .sorted()
            .dedup()
            .collect()
    }

    /// What to try, in order.
    fn changes(&self, cause: Option<Cause>) -> Vec<Change> {
        let is_resisted = self
            .battle
            .sources
            .iter()
            .any(|checked| checked.source.penetration().is_some());
        let worth_trying = [
            (Change::CommandersMorale, cause == Some(Cause::Leaderless)),
            (Change::EveryonesMorale, cause != Some(Cause::Killed)),
            (Change::Resistance, !self.elements().is_empty()),
            (Change::Protection, self.battle.has_damage()),
            (Change::MagicResistance, is_resisted),
            (Change::DeathRate, self.battle.death_rate > 0.0),
            (Change::Round, self.solver.round > 0),
        ];
        worth_trying
            .into_iter()
            .filter_map(|(change, is_worth)| is_worth.then_some(change))
            .collect()
    }

    fn amount(&self, change: Change, step: u32) -> f64 {
        match change {
            Change::DeathRate => {
                self.battle.death_rate * f64::from(STEPS_OF_DEATHS - step)
                    / f64::from(STEPS_OF_DEATHS)
            }
            Change::Round => self.solver.round as f64 - f64::from(step),
            Change::CommandersMorale
            | Change::EveryonesMorale
            | Change::Protection
            | Change::Resistance
            | Change::MagicResistance => step.into(),
        }
    }

    fn holds(&self, change: Change, step: u32) -> Outcome<bool> {
        let mut solver = self.solver.divided_by(SOLVES);
        let mut battle = self.battle.clone();
        let added = step as u8;
        let elements = self.elements();
        match change {
            Change::CommandersMorale => {
                battle = battle.raised(step as i32, |_, group| group.is_commander())
            }
            Change::EveryonesMorale => battle = battle.raised(step as i32, |_, _| true),
            Change::Protection => refit(&mut battle, |troop| {
                troop.protection = Some(troop.average_protection().saturating_add(added))
            }),
            Change::MagicResistance => refit(&mut battle, |troop| {
                troop.magic_resistance = troop.magic_resistance.saturating_add(added)
            }),
            Change::Resistance => refit(&mut battle, |troop| {
                for &element in &elements {
                    let more = troop.resistances.of(element).saturating_add_unsigned(added);
                    troop.resistances.set(element, more);
                }
            }),
            Change::DeathRate => battle.death_rate = self.amount(change, step),
            Change::Round => solver.round -= step as usize,
        }
        let squad = Part::Group(self.index);
        let solved = solver.measure(slice::from_ref(&battle), Watch::Holding(squad), |all| {
            all[0].holds(squad, solver.round)
        })?;
        Ok(solved.value.value >= self.goal)
    }

    fn advice(&self, change: Change, amount: f64) -> String {
        let elements = self
            .elements()
            .into_iter()
            .map(|element| Resistances::title(element).to_lowercase());
        match change {
            Change::CommandersMorale => {
                format!("It holds with +{amount} morale for the commanders.")
            }
            Change::EveryonesMorale => {
                format!("It holds with +{amount} morale for everyone, commanders too.")
            }
            Change::Protection => format!("It holds with +{amount} protection for the army."),
            Change::Resistance => format!(
                "It holds with +{amount} {} resistance for the army.",
                names::listed(&elements.collect_vec())
            ),
            Change::MagicResistance => {
                format!("It holds with +{amount} magic resistance for the army.")
            }
            Change::DeathRate => format!(
                "It holds if no more than {}% fall in a round.",
                format::short(100.0 * amount)
            ),
            Change::Round => format!("It has that chance only to round {amount}."),
        }
    }
}

/// Changes every kind of unit in the army.
fn refit(battle: &mut CheckedBattle, change: impl Fn(&mut Troop)) {
    let game = battle.rules.game();
    for Group { troops, units, .. } in &mut battle.groups {
        troops.iter_mut().for_each(&change);
        *units = troops.iter().map(|troop| troop.unit(game)).collect();
    }
}
