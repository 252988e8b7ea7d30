//! The views of one volley's odds: models slain, wounds lost and the funnel.

use super::{AttackScenario, EXACT, distance, funnel, working};
use crate::base::Outcome;
use crate::report::distribution::{self, Outcomes};
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::units::{Engagement, Fired};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::{Funnel, Odds};
use wargauge_kernel::dice::Distribution;

const MAIN_FIGURES: [&str; 3] = ["Mean slain", "Mean wounds lost", "Unit destroyed"];

#[derive(Serialize)]
struct OddsResult {
    method: &'static str,
    slain: Losses,
    wounds_lost: Losses,
    wipe: f64,
    characters_slain: f64,
    #[serde(with = "FunnelKeys")]
    funnel: Funnel,
    hazardous: Option<OwnLosses>,
}

#[derive(Serialize)]
struct Pinned<'a> {
    name: &'a str,
    #[serde(flatten)]
    result: &'a OddsResult,
}

#[derive(Serialize)]
struct Losses {
    mean: f64,
    distribution: Vec<f64>,
}

impl Losses {
    fn of(distribution: &Distribution<'_>) -> Self {
        Self {
            mean: distribution.mean(),
            distribution: distribution.odds().to_vec(),
        }
    }
}

#[derive(Serialize)]
#[serde(remote = "Funnel")]
struct FunnelKeys {
    attacks: f64,
    hits: f64,
    wounds: f64,
    unsaved: f64,
    damage: f64,
    ignored: f64,
    excess: f64,
}

/// What Hazardous weapons and its own rules cost the attacker, on average.
#[derive(Clone, Copy, Serialize)]
struct OwnLosses {
    wounds_lost: f64,
    slain: f64,
}

struct Solved {
    result: OddsResult,
    slain: Outcomes,
    wounds: Outcomes,
    method: String,
}

pub(super) fn slain(
    scenario: &AttackScenario,
    engagement: &Engagement<'_>,
    fired: &[Fired],
) -> Outcome<Report> {
    // A chart of none slain or one says no more than the verdict.
    if engagement.target_unit().size() == 1 {
        return wounds(scenario, engagement, fired);
    }
    compared(scenario, engagement, fired, |solved| &solved.slain)
}

pub(super) fn wounds(
    scenario: &AttackScenario,
    engagement: &Engagement<'_>,
    fired: &[Fired],
) -> Outcome<Report> {
    compared(scenario, engagement, fired, |solved| &solved.wounds)
}

/// The report on one of the distributions, with those of any pinned attacks beside it.
fn compared(
    scenario: &AttackScenario,
    engagement: &Engagement<'_>,
    fired: &[Fired],
    shown: fn(&Solved) -> &Outcomes,
) -> Outcome<Report> {
    let now = Solved::new(engagement, fired)?;
    let mut report = now.report_on(shown(&now), engagement);
    let pinned = scenario.each_pinned(|pin| Solved::new(pin, &pin.choose()?))?;
    if !pinned.is_empty() {
        add_pins(&mut report, scenario, &now, &pinned, shown);
    }
    with_working(report, scenario, engagement, fired)
}

/// The working goes under the first table.
fn with_working(
    mut report: Report,
    scenario: &AttackScenario,
    engagement: &Engagement<'_>,
    fired: &[Fired],
) -> Outcome<Report> {
    let (table, json) = working::of(engagement, fired, &scenario.effects)?;
    report.json["working"] = json;
    if !table.rows.is_empty() {
        report.tables.insert(1, table);
    }
    Ok(report)
}

fn add_pins(
    report: &mut Report,
    scenario: &AttackScenario,
    now: &Solved,
    pinned: &[Solved],
    shown: fn(&Solved) -> &Outcomes,
) {
    let names = scenario.compared_names();
    let all = || names.iter().zip(std::iter::once(now).chain(pinned));
    let outcomes: Vec<Outcomes> = all().map(|(name, own)| shown(own).called(name)).collect();
    let rows = all().map(|(name, own)| {
        let gain = own.result.wounds_lost.mean - now.result.wounds_lost.mean;
        let figures = own.result.main_figures().into_iter();
        [Cell::text(name)]
            .into_iter()
            .chain(figures)
            .chain([Cell::Change(gain, 2)])
            .collect()
    });
    let columns = ["Attack"]
        .into_iter()
        .chain(MAIN_FIGURES)
        .chain(["Wounds, against now"]);
    report.charts = distribution::charts(&outcomes, &shown(now).name);
    report.tables = vec![
        Table::new("", columns, rows),
        distribution::at_least_table(&outcomes),
    ];
    report.numbers = Some(distribution::numbers(&outcomes));
    let results = all().skip(1).map(|(name, own)| Pinned {
        name,
        result: &own.result,
    });
    report.json["pinned"] = report::to_json(&results.collect_vec());
}

pub(super) fn funnel(
    scenario: &AttackScenario,
    engagement: &Engagement<'_>,
    fired: &[Fired],
) -> Outcome<Report> {
    let Solved { result, method, .. } = Solved::new(engagement, fired)?;
    let report = Report {
        method,
        json: report::to_json(&result),
        ..funnel::report(result.funnel, result.wounds_lost.mean)
    };
    with_working(report, scenario, engagement, fired)
}

impl Solved {
    fn new(engagement: &Engagement<'_>, fired: &[Fired]) -> Outcome<Self> {
        let hazardous = engagement.hazards(fired, |odds| OwnLosses {
            wounds_lost: odds.wounds_lost().mean(),
            slain: odds.slain().mean(),
        })?;
        engagement.solve(fired, |odds| Self {
            result: OddsResult::of(odds, hazardous),
            slain: Outcomes::new("Models slain", &odds.slain()),
            wounds: Outcomes::new("Wounds lost", &odds.wounds_lost()),
            method: method(engagement, fired),
        })
    }

    fn report_on(&self, shown: &Outcomes, engagement: &Engagement<'_>) -> Report {
        let alone = std::slice::from_ref(shown);
        Report {
            verdict: self.result.verdict(engagement),
            method: self.method.clone(),
            charts: distribution::charts(alone, &shown.name),
            tables: vec![
                self.result.summary(engagement),
                distribution::at_least_table(alone),
            ],
            numbers: Some(distribution::numbers(&[
                self.slain.clone(),
                self.wounds.clone(),
            ])),
            json: report::to_json(&self.result),
            ..Report::default()
        }
    }
}

impl OddsResult {
    fn of(odds: &Odds<'_>, hazardous: Option<OwnLosses>) -> Self {
        Self {
            method: "exact",
            slain: Losses::of(&odds.slain()),
            wounds_lost: Losses::of(&odds.wounds_lost()),
            wipe: odds.wipe(),
            characters_slain: odds.characters_slain(),
            funnel: odds.funnel(),
            hazardous,
        }
    }

    fn verdict(&self, engagement: &Engagement<'_>) -> String {
        if self.wounds_lost.mean == 0.0 {
            let usual = || "These attacks cannot hurt the target.".to_owned();
            return distance::out_of_reach(engagement).unwrap_or_else(usual);
        }
        let target = engagement.target_unit();
        let wipe = format::percent(self.wipe);
        if target.size() == 1 {
            let lost = format::fixed(self.wounds_lost.mean, 1);
            let wounds = format::plural(target.wounds_left() as usize, "wound");
            return format!(
                "The target loses {lost} of its {wounds} on average, and is destroyed {wipe} of the time."
            );
        }
        let slain = format::fixed(self.slain.mean, 1);
        format!(
            "{slain} of {} models are slain on average, and the whole unit {wipe} of the time.",
            target.size()
        )
    }

    fn main_figures(&self) -> [Cell; 3] {
        [
            Cell::Number(self.slain.mean, 2),
            Cell::Number(self.wounds_lost.mean, 2),
            Cell::Share(self.wipe),
        ]
    }

    fn summary(&self, engagement: &Engagement<'_>) -> Table {
        let mut columns = MAIN_FIGURES.to_vec();
        let mut row = self.main_figures().to_vec();
        let mut add = |column, mean| {
            columns.push(column);
            row.push(Cell::Number(mean, 2));
        };
        let target = engagement.target_unit();
        if target.size() > 1 && target.models().iter().any(|model| model.is_character()) {
            add("Characters slain", self.characters_slain);
        }
        if let Some(own) = self.hazardous {
            add("Own wounds lost", own.wounds_lost);
            if !engagement.attacker.card.models.is_empty() {
                add("Own models lost", own.slain);
            }
        }
        Table::new("", columns, [row])
    }
}

fn method(engagement: &Engagement<'_>, fired: &[Fired]) -> String {
    let volley = engagement.volley(&[]);
    let order = fired
        .iter()
        .filter(|fired| volley.can_use(&engagement.arm(fired.row).weapon()))
        .map(|fired| format!("{} × {}", fired.count, engagement.weapon_title(fired.row)))
        .join(", ");
    let order = if order.is_empty() { "nothing" } else { &order };
    format!("{EXACT} Attacking in this order: {order}.")
}
