//! One seeded battle, roll by roll.

use super::MoraleScenario;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::{Outcome, Problem};
use serde_json::{Value, json};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::{Check, Event, Member, Play};

/// A big squad rolls hundreds of thousands of times, and nobody reads that far.
const MOST_LOGGED: usize = 20_000;

pub(super) fn report(scenario: &MoraleScenario) -> Outcome<Report> {
    let spells = scenario.kernel_spells();
    let battle = scenario.battle(&spells)?;
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let (mut play, mut generator) = (Play::new(&battle, &mut members)?, Generator::new(scenario.seed()));
    let (mut log, mut routed, mut unlogged) = (Vec::new(), Vec::new(), 0);
    while !play.is_over() {
        let (round, pulse) = (play.round(), play.pulse());
        play.step(&mut generator, |event| {
            if log.len() < MOST_LOGGED { log.push((round, pulse, event)) } else { unlogged += 1 }
        });
        routed.truncate(round as usize);
        routed.push(
            play.members().iter().filter(|member| member.has_routed()).count() as f64 / f64::from(scenario.squad_size),
        );
    }
    let verdict = match routed.last().copied().unwrap_or(0.0) {
        1.0 => format!("In this battle the {} was gone in round {}.", scenario.troops_title(), routed.len() - 1),
        0.0 => format!("In this battle the {} held to the end.", scenario.troops_title()),
        share => format!("In this battle {} of the squad ran, and the rest held to the end.", format::percent(share)),
    };
    let row = |&(round, pulse, event): &(u32, u32, Event)| {
        vec![Cell::Count(round.into()), Cell::Count(pulse.into()), Cell::Text(words(scenario, event))]
    };
    let entry = |&(round, pulse, event): &(u32, u32, Event)| {
        let mut entry = serde_json::to_value(event).map_err(Problem::new)?;
        (entry["round"], entry["pulse"]) = (round.into(), pulse.into());
        Ok(entry)
    };
    Ok(Report {
        verdict,
        method: format!("One battle rolled from seed {}. Another seed gives another battle.", scenario.seed()),
        charts: vec![Chart {
            title: format!("One battle: {}", scenario.description(None)),
            x: Axis::new("Round", Scale::Whole),
            y: Axis::new("Share routed", Scale::Share),
            marks: Marks::Lines(vec![Series::indexed("This battle", &routed)]),
        }],
        tables: vec![Table::new("", ["Round", "Pulse", "What happened"], log.iter().map(row))],
        warnings: (unlogged > 0)
            .then(|| format!("The log leaves out the last {}.", format::plural(unlogged, "event")))
            .into_iter()
            .collect(),
        json: json!({ "seed": scenario.seed(), "routed": routed, "events": log.iter().map(entry).collect::<Outcome<Vec<Value>>>()? }),
        ..Report::default()
    })
}

fn words(scenario: &MoraleScenario, event: Event) -> String {
    let who =
        |unit: u32| if scenario.squad_size == 1 { "The commander".to_owned() } else { format!("Unit {}", unit + 1) };
    match event {
        Event::Strike { spell, square, .. } => {
            format!("{} strikes square {}", scenario.striking_order()[spell as usize].title(), square + 1)
        }
        Event::Resistance { unit, roll, morale, resisted, .. } => {
            format!(
                "{} {}: rolled {roll}, needing under {morale}",
                who(unit),
                if resisted { "resists" } else { "fails to resist" }
            )
        }
        Event::Shaken { unit, malus, .. } => format!("{} is shaken: malus {malus}", who(unit)),
        Event::Check { unit, check, own, against, passed, .. } => {
            let (subject, name) = match check {
                Check::Individual => (who(unit), "an individual check"),
                _ if scenario.squad_size == 1 => (who(unit), "a morale check"),
                _ => ("The squad".to_owned(), "a morale check"),
            };
            format!("{subject} {} {name}: {own} against {against}", if passed { "passes" } else { "fails" })
        }
        Event::Rout { unit, .. } => format!("{} routs", who(unit)),
        _ => "Recovery: maluses fade and checks come back".to_owned(),
    }
}
