//! "How many do I need?": the size of a squad at which the battle turns.

mod report;
mod search;

use super::forecast::Sums;
use super::roster;
use super::trials::{Sampler, trial_nanos};
use crate::base::sampling::FEWEST_FOR_A_PRECISION;
use crate::base::{Effort, Outcome};
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::setup::Setup;
use crate::question::Work;
use crate::question::budget::{Budget, shortfall};
use crate::report::{Report, Side, method_note};
use report::Varied;
use search::{Curve, Goal, Point};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use wargauge_kernel::morale::Troops;
use wargauge_kernel::morale::full::field::Field;

/// The precision of the sizes that decide the answer, in points, unless the scenario has its own.
const USUAL_PRECISION: f64 = 2.0;
/// A search takes about as much work as this many sizes with all their trials.
const SIZES_IN_A_SEARCH: usize = 12;
/// However little work is left, a size may have this many trials.
const FEWEST_ALLOWED: u64 = 16;
/// The rarer of a win and a loss should be expected this often, or a chance near 100% cannot be told.
const RARE_OUTCOMES: f64 = 10.0;

pub(super) fn report(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let (side, squad) = scenario.varied_squad()?;
    let set = scenario.chosen_set()?;
    let as_it_is = setup.field(set)?;
    let army = &as_it_is.sides[side.index()];
    let mut squads = army.groups.iter().filter(|group| !group.is_commander());
    let group = squads.nth(squad).expect("each squad of an army is a group");
    let room = (Field::MAX_UNITS as u32).saturating_sub(army.size() - group.size());
    let goal = Goal {
        side,
        chance: scenario.chance,
        start: group.size(),
        limit: room.clamp(1, Troops::MAX_SIZE),
    };
    let varied = Varied {
        name: group.name.clone(),
        gold_each: roster::gold(group) as f64 / f64::from(group.size()),
    };

    let budget = Budget::from_keys(scenario.trials, scenario.precision, USUAL_PRECISION)?;
    let seed = scenario.seed();
    let mut sizes = Sizes {
        setup,
        squad: (side, squad),
        set,
        sampler: Sampler {
            budget: budget.divided_by(SIZES_IN_A_SEARCH),
            seed,
            work,
            is_paired: false,
        },
        wanted_trials: wanted_trials(budget.effort, goal.chance),
        tried: HashMap::new(),
    };
    let method =
        |curve: &Curve| method_note(curve.points.values().map(|point| (point.trials, seed)));
    let show = |curve: &Curve| {
        // The search cannot know its length, so this is a guess that slows down.
        work.reach(curve.points.len(), curve.points.len() + 8)?;
        work.draft(|| {
            Ok(Report {
                method: method(curve),
                ..report::rough(curve, &varied)
            })
        })
    };
    let curve = Curve::search(goal, |size, trials| sizes.sample(size, trials), show)?;

    let mut report = Report {
        method: method(&curve),
        ..report::finished(&curve, &varied)
    };
    let shown = curve.shown_size().unwrap_or(goal.start);
    report.warnings = sizes.tried[&shown].field.warnings.clone();
    let point = curve.points[&shown];
    if point.trials < sizes.wanted_trials {
        report.warnings.push(shortfall(point.win.error));
    }
    Ok(report)
}

/// The trials that tell a size at the wanted chance as precisely as was asked.
fn wanted_trials(effort: Effort, chance: f64) -> u64 {
    if let Effort::Trials(trials) = effort {
        return trials;
    }
    let error = effort.standard_error().unwrap_or(1.0);
    let for_precision = chance * (1.0 - chance) / (error * error);
    let for_rarity = RARE_OUTCOMES / chance.min(1.0 - chance);
    (for_precision.max(for_rarity).ceil() as u64).max(FEWEST_FOR_A_PRECISION)
}

/// The battle at one size, and its trials so far.
struct Tried {
    field: CheckedField,
    sums: Sums,
    allowed: u64,
}

/// Samples the battle at any size.
struct Sizes<'a> {
    setup: &'a Setup<'a>,
    /// The varied squad's side, and its index there.
    squad: (Side, usize),
    set: usize,
    /// It has the budget of one size.
    sampler: Sampler<'a>,
    wanted_trials: u64,
    tried: HashMap<u32, Tried>,
}

impl Sizes<'_> {
    /// Brings a size up to so many trials, or gives it its first few.
    fn sample(&mut self, size: u32, trials: Option<u64>) -> Outcome<Point> {
        let tried = match self.tried.entry(size) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut scenario = self.setup.scenario.clone();
                scenario.resize_squad(self.squad.0, self.squad.1, size);
                let field = Setup::new(&scenario, self.setup.book)?.field(self.set)?;
                let sums = self.sampler.play_first(&field, 3)?;
                let affordable = self
                    .sampler
                    .budget
                    .most_trials(trial_nanos(&field, &sums))?;
                let allowed = (affordable as u64)
                    .max(FEWEST_ALLOWED)
                    .min(self.wanted_trials);
                new.insert(Tried {
                    field,
                    sums,
                    allowed,
                })
            }
        };
        let done = tried.sums.tally.trials();
        if let Some(trials) = trials.filter(|&trials| trials > done) {
            tried
                .sums
                .merge(&self.sampler.play(&tried.field, done..trials)?)?;
        }
        Ok(Point {
            win: tried.sums.win(),
            trials: tried.sums.tally.trials(),
            allowed: tried.allowed,
        })
    }
}
