//! The lowest morale at which a squad holds, and the counter that helps it most.

use super::remedy::{Remedy, Search};
use crate::base::Outcome;
use crate::dominions::armies::battles::checked::{CheckedBattle, CheckedSource};
use crate::dominions::armies::solving::odds::{BattleOdds, Measure, Part, Share};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::{Known, Source};

const MORALES: RangeInclusive<i32> = 3..=30;
const PRIEST_LEVEL: u8 = 2;

#[derive(Serialize)]
struct NeededResult<'a> {
    morale: i32,
    needed: Option<i32>,
    remedy: Option<&'a Remedy>,
    best_counter: Option<&'a str>,
    morales: Vec<i32>,
    holds: Vec<f64>,
    holds_error: Vec<f64>,
    counters: Vec<CounterResult<'a>>,
}

#[derive(Serialize)]
struct CounterResult<'a> {
    name: &'a str,
    holds: f64,
    holds_error: f64,
}

pub(crate) fn report(
    scenario: &DominionsScenario,
    battle: &CheckedBattle,
    work: &Work,
) -> Outcome<Report> {
    let index = scenario.focused()?.unwrap_or_else(|| largest_group(battle));
    let mut battle = battle.clone();
    battle.focus = Some(index);
    let morale_now = main_morale(&battle, index)?;
    let who = format!("{} under {}", battle.groups[index].name, battle.label);

    let mut battles: Vec<CheckedBattle> = MORALES
        .map(|morale| raised(&battle, index, morale - morale_now))
        .collect();
    let morales = battles.len();
    battles.extend(with_each_counter(&battle, index)?);

    let squad = Part::Group(index);
    let round = scenario.round as usize;
    let read = |all: &[BattleOdds<'_>]| {
        let (by_morale, by_counter) = all.split_at(morales);
        let counters = by_counter.iter().map(|odds| Counter {
            name: odds.battle.label.clone(),
            holds: odds.holds(squad, round),
        });
        Findings {
            measure: Measure::of(&battle),
            remedy: None,
            round,
            goal: scenario.chance,
            morale_now,
            by_morale: by_morale
                .iter()
                .map(|odds| odds.holds(squad, round))
                .collect(),
            counters: counters.collect(),
        }
    };
    let solver = Solver::new(scenario, work)?;
    let present = |findings: Findings| findings.report(&who);
    let mut solved = solver.solve(&battles, Watch::Holding(squad), read, Some(&present))?;
    if solved.value.needed().is_none() {
        let search = Search {
            battle: &battle,
            index,
            goal: scenario.chance,
            solver,
        };
        solved.value.remedy = Some(search.remedy()?);
    }
    Ok(solved.report(present))
}

/// The index of the first of the largest groups.
fn largest_group(battle: &CheckedBattle) -> usize {
    battle
        .groups
        .iter()
        .position_min_by_key(|group| Reverse(group.size()))
        .unwrap_or(0)
}

/// A mixed squad goes by the morale of its most numerous unit.
fn main_morale(battle: &CheckedBattle, index: usize) -> Outcome<i32> {
    let group = &battle.groups[index];
    let main = group
        .troops
        .iter()
        .position_max_by_key(|troop| troop.count)
        .unwrap_or(0);
    battle.with_kernel(|kernel| Ok(kernel.starting_morale(index, &group.units[main])))
}

fn raised(battle: &CheckedBattle, index: usize, by: i32) -> CheckedBattle {
    battle.raised(by, |other, _| other == index)
}

fn with_prayer(battle: &CheckedBattle, prayer: Source) -> CheckedBattle {
    let mut battle = battle.clone();
    battle.sources.push(CheckedSource::new("", prayer));
    battle
}

/// The battle as it is and then with each counter, labelled with the counter's name.
fn with_each_counter(battle: &CheckedBattle, index: usize) -> Outcome<Vec<CheckedBattle>> {
    let sermon = Source::known(Known::SermonOfCourage, battle.rules, PRIEST_LEVEL)?.aimed_at(index);
    let fanaticism = Source::known(Known::Fanaticism, battle.rules, PRIEST_LEVEL)?;
    let mut battles = vec![
        battle.clone().labelled("As it is".into()),
        with_prayer(battle, sermon).labelled("Sermon of Courage every round".into()),
        with_prayer(battle, fanaticism).labelled("Fanaticism every round".into()),
        with_prayer(battle, fanaticism.on_rounds(0..=0))
            .labelled("Fanaticism once, at the start".into()),
        raised(battle, index, 1).labelled("+1 morale, as from a standard or a blessing".into()),
    ];
    let has_commanders = battle.groups[0].is_commander();
    if has_commanders && !battle.groups[index].is_commander() {
        let steadier = battle.raised(2, |_, group| group.is_commander());
        battles.push(steadier.labelled("+2 morale for every commander".into()));
    }
    Ok(battles)
}

struct Counter {
    name: String,
    holds: Share,
}

struct Findings {
    measure: Measure,
    /// What helps where no morale does.
    remedy: Option<Remedy>,
    round: usize,
    /// The wanted chance of holding.
    goal: f64,
    morale_now: i32,
    /// The chance of holding at each of [`MORALES`].
    by_morale: Vec<Share>,
    /// The first is no counter at all.
    counters: Vec<Counter>,
}

impl Findings {
    fn needed(&self) -> Option<i32> {
        let index = self
            .by_morale
            .iter()
            .position(|holds| holds.value >= self.goal)?;
        Some(MORALES.start() + index as i32)
    }

    fn ranked_counters(&self) -> Vec<&Counter> {
        self.counters[1..]
            .iter()
            .sorted_by(|one, other| other.holds.value.total_cmp(&one.holds.value))
            .collect()
    }

    /// The counter that helps most, if any clearly does.
    fn best_counter(&self) -> Option<&str> {
        let best = self.ranked_counters()[0];
        best.holds
            .is_clearly_above(self.counters[0].holds)
            .then_some(&best.name)
    }

    fn report(&self, who: &str) -> Report {
        let chart = self.chart();
        Report {
            verdict: self.verdict(who),
            tables: vec![self.table()],
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: report::to_json(&self.result()),
            ..Report::default()
        }
    }

    fn verdict(&self, who: &str) -> String {
        let goal = format!(
            "a {} chance of holding to round {}",
            Scale::Share.tick(self.goal),
            self.round
        );
        let need = match self.needed() {
            Some(morale) if morale == *MORALES.start() => {
                format!("{who} has {goal} at any morale.")
            }
            Some(morale) => format!(
                "{who} needs morale {morale} for {goal}, and has {}.",
                self.morale_now
            ),
            None => {
                let none = format!("No morale up to {} gives {who} {goal}", MORALES.end());
                return match &self.remedy {
                    Some(remedy) => format!("{none}: {}. {}", remedy.weak_point, remedy.advice),
                    None => format!("{none}. Looking for what does…"),
                };
            }
        };
        match self.best_counter() {
            Some(best) => format!("{need} Best counter: {best}."),
            None => format!("{need} No counter makes a clear difference."),
        }
    }

    fn chart(&self) -> Chart {
        let points = MORALES
            .zip(&self.by_morale)
            .map(|(morale, holds)| [morale.into(), holds.value]);
        let mut curve = Series::new("Holds", points);
        if self.by_morale.iter().any(|holds| holds.error > 0.0) {
            curve.errors = self.by_morale.iter().map(|holds| holds.error).collect();
        }
        let goal = Series::new("Wanted", MORALES.map(|morale| [morale.into(), self.goal]));
        Chart {
            title: format!(
                "The chance that no more than half are {} by round {}",
                self.measure.participle(),
                self.round
            ),
            x: Axis::new("Morale, with every modifier", Scale::Whole),
            y: Axis::new("Chance of holding", Scale::Share),
            marks: Marks::Lines(vec![curve, goal]),
        }
    }

    fn table(&self) -> Table {
        let as_it_is = &self.counters[0];
        let mut counters = vec![as_it_is];
        counters.extend(self.ranked_counters());
        let rows = counters.iter().map(|counter| {
            let gain = counter.holds.value - as_it_is.holds.value;
            vec![
                Cell::text(&counter.name),
                counter.holds.cell(),
                Cell::Change(100.0 * gain, 1),
            ]
        });
        let holds = format!("Holds at morale {}", format::count(self.morale_now.into()));
        Table::new("", ["Counter", &holds, "Points gained"], rows)
    }

    fn result(&self) -> NeededResult<'_> {
        let counters = self.counters.iter().map(|counter| CounterResult {
            name: &counter.name,
            holds: counter.holds.value,
            holds_error: counter.holds.error,
        });
        NeededResult {
            morale: self.morale_now,
            needed: self.needed(),
            remedy: self.remedy.as_ref(),
            best_counter: self.best_counter(),
            morales: MORALES.collect(),
            holds: self.by_morale.iter().map(|holds| holds.value).collect(),
            holds_error: self.by_morale.iter().map(|holds| holds.error).collect(),
            counters: counters.collect(),
        }
    }
}
