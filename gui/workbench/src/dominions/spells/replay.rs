//! One seeded battle, roll by roll.

use super::scenario::{MoraleScenario, SpellName};
use crate::base::Outcome;
use crate::dominions::armies;
use crate::dominions::log::{self, Log, Names};
use crate::dominions::model::Model;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde::Serialize;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::{Event, Member, Play};

#[derive(Serialize)]
struct ReplayResult<'a> {
    seed: u64,
    routed: &'a [f64],
    events: &'a [TimedEvent],
}

#[derive(Serialize)]
struct TimedEvent {
    #[serde(flatten)]
    event: Event,
    round: u32,
    /// Only the study's rules are played pulse by pulse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pulse: Option<u32>,
}

struct Replay {
    /// The share routed by the end of each round that was played.
    routed: Vec<f64>,
    log: Log<TimedEvent>,
}

pub(super) fn report(scenario: &MoraleScenario, work: &Work) -> Outcome<Report> {
    let Replay { routed, log } = match scenario.model() {
        Model::Study => play(scenario, work)?,
        Model::Manual | Model::Full => play_by_rounds(scenario, work)?,
    };
    let chart = Chart {
        title: format!("One battle: {}", scenario.description(None)),
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new("Share routed", Scale::Share),
        marks: Marks::Lines(vec![Series::indexed("This battle", &routed)]),
    };
    Ok(Report {
        verdict: verdict(scenario, &routed),
        method: log::method(scenario.seed()),
        charts: vec![chart],
        tables: vec![table(scenario, &log.entries)],
        warnings: log.warnings(),
        json: report::to_json(&ReplayResult {
            seed: scenario.seed(),
            routed: &routed,
            events: &log.entries,
        }),
        ..Report::default()
    })
}

fn play_by_rounds(scenario: &MoraleScenario, work: &Work) -> Outcome<Replay> {
    let mut log = Log::new();
    let routed = armies::played(&scenario.as_army(), work, |round, event| {
        log.record(TimedEvent {
            event,
            round,
            pulse: None,
        });
    })?;
    Ok(Replay { routed, log })
}

fn play(scenario: &MoraleScenario, work: &Work) -> Outcome<Replay> {
    let spells = scenario.kernel_spells();
    let battle = scenario.battle(&spells)?;
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let mut play = Play::new(&battle, &mut members)?;
    let mut generator = Generator::new(scenario.seed());
    let mut log = Log::new();
    let mut routed = Vec::new();
    while !play.is_over() {
        work.go_on()?;
        let round = play.round();
        let pulse = Some(play.pulse());
        play.step(&mut generator, |event| {
            log.record(TimedEvent {
                event,
                round,
                pulse,
            })
        });
        let gone = play
            .members()
            .iter()
            .filter(|member| member.has_routed())
            .count();
        // Each pulse replaces the share of the one before it in the round.
        routed.truncate(round as usize);
        routed.push(gone as f64 / f64::from(scenario.squad_size));
    }
    Ok(Replay { routed, log })
}

fn verdict(scenario: &MoraleScenario, routed: &[f64]) -> String {
    let troops = scenario.troops_title();
    match routed.last().copied().unwrap_or(0.0) {
        1.0 => format!(
            "In this battle the {troops} was gone in round {}.",
            routed.len() - 1
        ),
        0.0 => format!("In this battle the {troops} held to the end."),
        share => format!(
            "In this battle {} of the squad ran, and the rest held to the end.",
            format::percent(share)
        ),
    }
}

fn table(scenario: &MoraleScenario, events: &[TimedEvent]) -> Table {
    let spells: Vec<&str> = scenario
        .striking_order()
        .into_iter()
        .map(SpellName::title)
        .collect();
    let names = Names {
        spells: &spells,
        lone_unit: (scenario.squad_size == 1).then_some("The commander"),
    };
    let rows = events.iter().map(|timed| {
        let mut row = vec![Cell::Count(timed.round.into())];
        row.extend(timed.pulse.map(|pulse| Cell::Count(pulse.into())));
        row.push(Cell::Text(names.describe(timed.event)));
        row
    });
    let pulse = (scenario.model() == Model::Study).then_some("Pulse");
    Table::new(
        "",
        [Some("Round"), pulse, Some("What happened")]
            .into_iter()
            .flatten(),
        rows,
    )
}
