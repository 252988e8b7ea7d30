//! How many like mages it takes to break the army by a round.

use super::best;
use super::obstacle;
use crate::base::Outcome;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::solving::odds::{BattleOdds, Part, Share};
use crate::dominions::armies::solving::search::lowest;
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use wargauge_kernel::morale::full::Source;

/// The numbers that are tried first, a few at a time, until one is enough.
const FIRST_TRIES: [&[u32]; 3] = [
    &[1, 2, 3, 4, 6, 8],
    &[12, 16, 24],
    &[40, 64, Source::MAX_COUNT],
];
/// About how many times a search solves battles.
const STEPS: usize = 6;

#[derive(Serialize)]
struct MagesResult {
    needed: Option<u32>,
    counts: Vec<u32>,
    breaks: Vec<f64>,
    breaks_error: Vec<f64>,
    lost: Vec<f64>,
}

/// What a number of mages does.
#[derive(Clone, Copy)]
struct Effect {
    breaks: Share,
    lost: Share,
}

struct Search<'a> {
    setup: &'a Setup<'a>,
    solver: Solver<'a>,
    /// The set of which the mage is the first.
    set: SourceSet,
    part: Part,
    found: BTreeMap<u32, Effect>,
    /// How the last battles were solved.
    method: Report,
}

pub(crate) fn report(setup: &Setup<'_>, set: &SourceSet, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let mut scripted = set.clone();
    if set.mages[0].script.is_empty() {
        match best::deadliest(setup, set, work)? {
            Some(spell) => scripted.mages[0].script.push(spell),
            // The ranking says why he has nothing to cast.
            None => return best::report(setup, set, work),
        }
    }
    let mut search = Search {
        setup,
        solver: Solver::new(scenario, work)?.divided_by(STEPS),
        set: scripted,
        part: scenario.focused()?.map_or(Part::Army, Part::Group),
        found: BTreeMap::new(),
        method: Report::default(),
    };
    search.try_counts(&[0])?;
    if search.needed().is_some() {
        return search.report(false);
    }
    search.found.clear();
    for counts in FIRST_TRIES {
        search.try_counts(counts)?;
        if search.needed().is_some() {
            break;
        }
        work.draft(|| search.report(true))?;
    }
    if let Some(enough) = search.needed() {
        let too_few = search
            .found
            .range(..enough)
            .next_back()
            .map_or(0, |(&count, _)| count);
        lowest(too_few + 1..=enough, |count| {
            if !search.found.contains_key(&count) {
                search.try_counts(&[count])?;
            }
            Ok(search.found[&count].breaks.value >= scenario.chance)
        })?;
    }
    search.report(false)
}

impl Search<'_> {
    fn mage(&self) -> &Commander {
        &self.set.mages[0]
    }

    fn battle(&self, count: u32) -> Outcome<CheckedBattle> {
        let scenario = self.setup.scenario;
        let mut set = self.set.clone();
        set.mages[0].troop.count = count.max(1);
        set.mages[0].holds = count == 0;
        let mut battle = self.setup.battle(&set, scenario.kernel_rules())?;
        battle.counts_dead = true;
        Ok(battle)
    }

    fn try_counts(&mut self, counts: &[u32]) -> Outcome<()> {
        let battles: Vec<CheckedBattle> = counts
            .iter()
            .map(|&count| self.battle(count))
            .try_collect()?;
        let effect = |odds: &BattleOdds<'_>| Effect {
            breaks: odds.holds(self.part, self.solver.round).opposite(),
            lost: odds.lost(self.part, self.solver.round),
        };
        let solved = self
            .solver
            .measure(&battles, Watch::Holding(self.part), |all| {
                all.iter().map(effect).collect_vec()
            })?;
        self.found
            .extend(counts.iter().copied().zip(solved.value.iter().copied()));
        let earlier = std::mem::replace(&mut self.method, solved.report(|_| Report::default()));
        if self.method.warnings.is_empty() {
            self.method.warnings = earlier.warnings;
        }
        Ok(())
    }

    fn needed(&self) -> Option<u32> {
        let is_enough =
            |(_, effect): &(&u32, &Effect)| effect.breaks.value >= self.setup.scenario.chance;
        self.found.iter().find(is_enough).map(|(&count, _)| count)
    }

    fn report(&self, is_searching: bool) -> Outcome<Report> {
        let round = self.solver.round;
        let goal = self.setup.scenario.chance;
        let mut curve = Series::new(
            "Breaks",
            self.found
                .iter()
                .map(|(&count, effect)| [count.into(), effect.breaks.value]),
        );
        curve.errors = self
            .found
            .values()
            .map(|effect| effect.breaks.error)
            .collect();
        let wanted = Series::new(
            "Wanted",
            self.found.keys().map(|&count| [count.into(), goal]),
        );
        let rows = self.found.iter().map(|(&count, effect)| {
            vec![
                Cell::Count(count.into()),
                effect.breaks.cell(),
                effect.lost.cell(),
            ]
        });
        Ok(Report {
            verdict: self.verdict(is_searching)?,
            charts: vec![Chart {
                title: format!(
                    "The chance that more than half are killed or routed by round {round}"
                ),
                x: Axis::new("Mages", Scale::Whole),
                y: Axis::new("Chance of breaking", Scale::Share),
                marks: Marks::Lines(vec![curve, wanted]),
            }],
            tables: vec![Table::new(
                "",
                ["Mages", "Chance of breaking", "Killed or routed"],
                rows,
            )],
            json: report::to_json(&MagesResult {
                needed: self.needed(),
                counts: self.found.keys().copied().collect(),
                breaks: self
                    .found
                    .values()
                    .map(|effect| effect.breaks.value)
                    .collect(),
                breaks_error: self
                    .found
                    .values()
                    .map(|effect| effect.breaks.error)
                    .collect(),
                lost: self
                    .found
                    .values()
                    .map(|effect| effect.lost.value)
                    .collect(),
            }),
            ..self.method.clone()
        })
    }

    fn verdict(&self, is_searching: bool) -> Outcome<String> {
        let battle = self.battle(1)?;
        let whom = match self.part {
            Part::Army => "the army",
            Part::Group(index) => &battle.groups[index].name,
        };
        let script = self.mage().script.iter().dedup().join(", ");
        let goal = format!(
            "a {} chance of breaking {whom} by round {}",
            Scale::Share.tick(self.setup.scenario.chance),
            self.solver.round
        );
        if self.needed() == Some(0) {
            return Ok(format!(
                "No mage is needed: there is {goal} without {script}."
            ));
        }
        if let Some(needed) = self.needed() {
            return Ok(format!(
                "It takes {} casting {script} for {goal}.",
                format::plural(needed as usize, "mage")
            ));
        }
        let most = self.found.keys().next_back().copied().unwrap_or(0);
        let verdict = format!("{most} mages casting {script} are too few for {goal}");
        Ok(match self.obstacle(&battle) {
            Some(reason) if !is_searching => format!("{verdict}: {reason}."),
            Some(_) | None => verdict + ".",
        })
    }

    fn obstacle(&self, battle: &CheckedBattle) -> Option<String> {
        let last = battle.sources.last()?.source;
        if last.squares().is_none() {
            return Some("enchantments do not stack".to_owned());
        }
        if last.target().is_some() && self.part == Part::Army {
            return Some("they all cast at one target".to_owned());
        }
        let units = obstacle::victims(battle, &[last], self.part);
        obstacle::obstacles(&last, &units, battle.rules)
            .into_iter()
            .next()
    }
}
