//! Compares a battle with its alternatives, and says which differences are more than noise.

use super::wording::name_of;
use crate::dominions::armies::fight::forecast::Forecast;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Side, Table, format};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::morale::full::field::{Assumption, Assumptions};

/// Standard errors by which a change must stand out. It is more than usual, since some twenty are looked at.
const BEYOND_NOISE: f64 = 3.0;

#[derive(Serialize)]
struct SwaysResult<'a> {
    win: f64,
    win_error: f64,
    own_dead: f64,
    enemy_dead: f64,
    assumptions: &'a [Sway],
}

/// What comes of switching one assumption the other way.
#[derive(Serialize)]
struct Sway {
    assumption: Assumption,
    is_on: bool,
    win: f64,
    win_error: f64,
    change: f64,
    change_error: f64,
    own_dead: f64,
    enemy_dead: f64,
    /// Whether the chance to win differs by more than noise.
    sways_win: bool,
    /// Whether the dead of either army do.
    sways_dead: bool,
    /// The larger change in an army's dead, as a share of that army.
    #[serde(skip)]
    change_in_dead: f64,
}

impl Sway {
    fn new(assumption: Assumption, is_on: bool, as_it_is: &Forecast, switched: &Forecast) -> Self {
        let change = switched.win.value - as_it_is.win.value;
        // A shared seed can only make this smaller, and a battle soon forgets its first dice.
        let change_error = switched.win.error.hypot(as_it_is.win.error);
        let in_dead = Side::BOTH.map(|side| {
            let (before, after) = (as_it_is.army(side), switched.army(side));
            let change = (after.dead.value() - before.dead.value()).abs();
            // Trials that all end alike show no spread, so one that differs is allowed for.
            let least_error = 1.0 / switched.trials.min(as_it_is.trials) as f64;
            let error = after
                .dead
                .error()
                .hypot(before.dead.error())
                .max(least_error);
            (
                change / f64::from(before.units),
                change > BEYOND_NOISE * error,
            )
        });
        Self {
            assumption,
            is_on,
            win: switched.win.value,
            win_error: switched.win.error,
            change,
            change_error,
            own_dead: switched.army(Side::Own).dead.value(),
            enemy_dead: switched.army(Side::Enemy).dead.value(),
            sways_win: change.abs() > BEYOND_NOISE * change_error,
            sways_dead: in_dead.iter().any(|&(_, is_clear)| is_clear),
            change_in_dead: in_dead[0].0.max(in_dead[1].0),
        }
    }

    /// Those that sway the chance come first, then those that sway the dead, each by its size.
    fn rank(&self) -> (bool, bool, f64) {
        let size = if self.sways_dead && !self.sways_win {
            self.change_in_dead
        } else {
            self.change.abs()
        };
        (self.sways_win, self.sways_win || self.sways_dead, size)
    }

    fn switched(&self) -> String {
        format!(
            "\"{}\" {}",
            name_of(self.assumption),
            if self.is_on { "off" } else { "on" }
        )
    }

    fn rounded_win(&self) -> String {
        format::rough_estimate(self.win, self.win_error)
    }
}

/// A battle as it is, and its sways, the largest first.
pub(super) struct Sways<'a> {
    as_it_is: &'a Forecast,
    sways: Vec<Sway>,
}

impl<'a> Sways<'a> {
    /// Each of `switched` has the matching one of `assumptions` the other way from `now`.
    pub(super) fn new(
        now: Assumptions,
        as_it_is: &'a Forecast,
        assumptions: &[Assumption],
        switched: &[Forecast],
    ) -> Self {
        let pairs = assumptions.iter().zip(switched);
        let mut sways = pairs
            .map(|(&one, other)| Sway::new(one, now.has(one), as_it_is, other))
            .collect_vec();
        sways.sort_by(|one, other| {
            other
                .rank()
                .partial_cmp(&one.rank())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        Self { as_it_is, sways }
    }

    fn of_the_chance(&self) -> impl Iterator<Item = &Sway> + Clone {
        self.sways.iter().filter(|sway| sway.sways_win)
    }

    /// The lowest and the highest chance, among the battle's own and those that clearly differ from it.
    fn span(&self) -> Option<String> {
        self.of_the_chance().next()?;
        let own = (self.as_it_is.win.value, self.as_it_is.win.rounded());
        let all = self
            .of_the_chance()
            .map(|sway| (sway.win, sway.rounded_win()))
            .chain([own]);
        let (low, high) = all
            .minmax_by(|one, other| one.0.total_cmp(&other.0))
            .into_option()?;
        Some(format!("{} to {}", low.1, high.1))
    }

    /// The change that would have been taken for noise.
    fn unseen(&self) -> String {
        let largest = self
            .sways
            .iter()
            .map(|sway| sway.change_error)
            .fold(0.0, f64::max);
        format::plural(
            (100.0 * BEYOND_NOISE * largest).ceil().min(100.0) as usize,
            "point",
        )
    }

    pub(super) fn range(&self) -> String {
        match (self.span(), self.sways.first()) {
            (Some(span), Some(largest)) => format!(
                "Some rules are assumed, and switching one gives {span}. \"{}\" sways it most.",
                name_of(largest.assumption)
            ),
            _ => format!(
                "Some rules are assumed. Switching one does not clearly change this chance, though {} could be missed.",
                self.unseen()
            ),
        }
    }

    fn verdict(&self) -> String {
        let start = format!("You win {} of battles", self.as_it_is.win.shown());
        let [own_dead, enemy_dead] = self
            .as_it_is
            .armies
            .each_ref()
            .map(|army| format::fixed(army.dead.value(), 2));
        match self.sways.first() {
            Some(sway) if sway.sways_win => format!(
                "{start}. With {}, which sways that most, you win {}.",
                sway.switched(),
                format::estimate(sway.win, sway.win_error)
            ),
            Some(sway) if sway.sways_dead => format!(
                "{start}, and no assumption clearly changes that. With {}, {} of yours and {} of the enemy's die, and not {own_dead} and {enemy_dead}.",
                sway.switched(),
                format::fixed(sway.own_dead, 2),
                format::fixed(sway.enemy_dead, 2)
            ),
            Some(_) | None => {
                format!("{start}, and no assumption clearly changes that or the dead.")
            }
        }
    }

    pub(super) fn report(&self) -> Report {
        let Forecast { win, armies, .. } = self.as_it_is;
        let mut notes = vec![format!(
            "Level means within the sample's noise, which could hide a change of {}.",
            self.unseen()
        )];
        if let idle @ 1.. = Assumption::ALL.len() - self.sways.len() {
            notes[0] += &format!(
                " Not listed: {} about what neither army has.",
                format::plural(idle, "assumption")
            );
        }
        Report {
            headline: format!("{} to win", self.span().unwrap_or_else(|| win.rounded())),
            verdict: self.verdict(),
            notes,
            charts: self.chart().into_iter().collect(),
            tables: vec![self.table()],
            json: report::to_json(&SwaysResult {
                win: win.value,
                win_error: win.error,
                own_dead: armies[0].dead.value(),
                enemy_dead: armies[1].dead.value(),
                assumptions: &self.sways,
            }),
            ..Report::default()
        }
    }

    fn chart(&self) -> Option<Chart> {
        let names = self
            .of_the_chance()
            .map(|sway| name_of(sway.assumption).to_owned())
            .collect_vec();
        let points = self
            .of_the_chance()
            .map(|sway| 100.0 * sway.change)
            .collect_vec();
        (!names.is_empty()).then(|| Chart {
            title: "What clearly changes the chance to win".to_owned(),
            x: Axis::new("Points gained if it is switched", Scale::Number),
            y: Axis::new("Assumption", Scale::Whole),
            marks: Marks::Bars(names, vec![Series::indexed("Points", &points)]),
        })
    }

    fn table(&self) -> Table {
        let [own, enemy] = &self.as_it_is.armies;
        let rows = self.sways.iter().map(|sway| {
            let what = match (sway.sways_win, sway.sways_dead) {
                (true, _) => "The chance",
                (false, true) => "The dead",
                (false, false) => "Level",
            };
            vec![
                Cell::text(name_of(sway.assumption)),
                Cell::text(if sway.is_on { "On" } else { "Off" }),
                Cell::text(what),
                Cell::Estimate(sway.win, sway.win_error),
                Cell::Change(100.0 * sway.change, 1),
                Cell::Change(sway.own_dead - own.dead.value(), own.decimals()),
                Cell::Change(sway.enemy_dead - enemy.dead.value(), enemy.decimals()),
            ]
        });
        let columns = [
            "Assumption",
            "Now",
            "Sways",
            "If switched",
            "Points",
            "Your dead",
            "Enemy dead",
        ];
        Table::new("", columns, rows)
    }
}
