//! One seeded battle, roll by roll.

use super::curves;
use crate::base::Outcome;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::study::StudyBattle;
use crate::dominions::armies::{DominionsScenario, SourceSpec};
use crate::dominions::log::{self, Log, Names};
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde::Serialize;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::{Event, Member, Replay, full};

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

struct Played {
    /// The share routed by the end of each round that was played.
    routed: Vec<f64>,
    log: Log<TimedEvent>,
}

pub(super) fn report(scenario: &DominionsScenario, work: &Work) -> Outcome<Report> {
    let (battle, study) = curves::battles(scenario)?;
    let Played { routed, log } = if scenario.is_by_the_study() {
        play_by_pulses(&study, work)?
    } else {
        play_by_rounds(&battle, scenario.seed(), work)?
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

fn play_by_rounds(battle: &CheckedBattle, seed: u64, work: &Work) -> Outcome<Played> {
    battle.with_kernel(|kernel| {
        let mut members = vec![full::Member::EMPTY; kernel.members_needed()];
        let mut companies = vec![full::Company::EMPTY; kernel.companies_needed()];
        let mut play = full::Play::new(kernel, &mut members, &mut companies)?;
        let mut generator = Generator::new(seed);
        let mut log = Log::new();
        let mut routed = Vec::new();
        while !play.is_over() {
            work.go_on()?;
            let round = play.round();
            play.step(&mut generator, |squad, event| {
                // Any other squad is on the casters' side.
                if squad == 0 {
                    log.record(TimedEvent {
                        event,
                        round,
                        pulse: None,
                    });
                }
            });
            routed.push(f64::from(play.companies()[0].routed()) / f64::from(battle.size()));
        }
        Ok(Played { routed, log })
    })
}

fn play_by_pulses(study: &StudyBattle, work: &Work) -> Outcome<Played> {
    let battle = study.kernel()?;
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let mut play = Replay::new(&battle, &mut members)?;
    let mut generator = Generator::new(study.seed);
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
        routed.push(gone as f64 / f64::from(study.troops.size()));
    }
    Ok(Played { routed, log })
}

fn verdict(scenario: &DominionsScenario, routed: &[f64]) -> String {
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

fn table(scenario: &DominionsScenario, events: &[TimedEvent]) -> Table {
    let spells: Vec<&str> = scenario.sources().map(SourceSpec::title).collect();
    let names = Names {
        spells: &spells,
        lone_unit: (scenario.troops().size() == 1).then_some("The commander"),
    };
    let rows = events.iter().map(|timed| {
        let mut row = vec![Cell::Count(timed.round.into())];
        row.extend(timed.pulse.map(|pulse| Cell::Count(pulse.into())));
        row.push(Cell::Text(names.describe(timed.event)));
        row
    });
    let pulse = scenario.is_by_the_study().then_some("Pulse");
    Table::new(
        "",
        [Some("Round"), pulse, Some("What happened")]
            .into_iter()
            .flatten(),
        rows,
    )
}
