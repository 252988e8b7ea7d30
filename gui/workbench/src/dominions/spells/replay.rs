//! One seeded battle, roll by roll.

use super::log::{self, MOST_LOGGED};
use super::{MoraleScenario, SpellName};
use crate::base::{Outcome, Problem};
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde_json::{Value, json};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::{Event, Member, Play};

pub(super) fn report(scenario: &MoraleScenario) -> Outcome<Report> {
    let spells = scenario.kernel_spells();
    let battle = scenario.battle(&spells)?;
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let (mut play, mut generator) = (
        Play::new(&battle, &mut members)?,
        Generator::new(scenario.seed()),
    );
    let (mut log, mut routed, mut unlogged) = (Vec::new(), Vec::new(), 0);
    while !play.is_over() {
        let (round, pulse) = (play.round(), play.pulse());
        play.step(&mut generator, |event| {
            if log.len() < MOST_LOGGED {
                log.push((round, pulse, event))
            } else {
                unlogged += 1
            }
        });
        routed.truncate(round as usize);
        routed.push(
            play.members()
                .iter()
                .filter(|member| member.has_routed())
                .count() as f64
                / f64::from(scenario.squad_size),
        );
    }
    let verdict = match routed.last().copied().unwrap_or(0.0) {
        1.0 => format!(
            "In this battle the {} was gone in round {}.",
            scenario.troops_title(),
            routed.len() - 1
        ),
        0.0 => format!(
            "In this battle the {} held to the end.",
            scenario.troops_title()
        ),
        share => format!(
            "In this battle {} of the squad ran, and the rest held to the end.",
            format::percent(share)
        ),
    };
    let spell_names: Vec<&str> = scenario
        .striking_order()
        .into_iter()
        .map(SpellName::title)
        .collect();
    let cast = log::Cast {
        spells: &spell_names,
        lone: (scenario.squad_size == 1).then_some("The commander"),
    };
    let row = |&(round, pulse, event): &(u32, u32, Event)| {
        vec![
            Cell::Count(round.into()),
            Cell::Count(pulse.into()),
            Cell::Text(log::words(event, &cast)),
        ]
    };
    let entry = |&(round, pulse, event): &(u32, u32, Event)| {
        let mut entry = serde_json::to_value(event).map_err(Problem::new)?;
        (entry["round"], entry["pulse"]) = (round.into(), pulse.into());
        Ok(entry)
    };
    Ok(Report {
        verdict,
        method: format!(
            "One battle rolled from seed {}. Another seed gives another battle.",
            scenario.seed()
        ),
        charts: vec![Chart {
            title: format!("One battle: {}", scenario.description(None)),
            x: Axis::new("Round", Scale::Whole),
            y: Axis::new("Share routed", Scale::Share),
            marks: Marks::Lines(vec![Series::indexed("This battle", &routed)]),
        }],
        tables: vec![Table::new(
            "",
            ["Round", "Pulse", "What happened"],
            log.iter().map(row),
        )],
        warnings: log::left_out(unlogged),
        json: json!({ "seed": scenario.seed(), "routed": routed, "events": log.iter().map(entry).collect::<Outcome<Vec<Value>>>()? }),
        ..Report::default()
    })
}
