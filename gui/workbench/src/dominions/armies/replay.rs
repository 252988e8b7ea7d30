//! One seeded battle: the field at the end of a round, and that round's rolls.

use super::DominionsScenario;
use super::setup::Setup;
use crate::base::{Outcome, Problem};
use crate::dominions::spells::log::{self, Cast, MOST_LOGGED};
use crate::report::{Axis, Cell, Chart, Formation, Marks, Report, Scale, Table, Token, format};
use serde_json::{Value, json};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::Event;
use wargauge_kernel::morale::full::{Company, Fate, Member, Play};

pub(super) fn report(scenario: &DominionsScenario, setup: &Setup) -> Outcome<Report> {
    let focus = scenario.focused()?;
    let is_shown = |group: usize| focus.is_none_or(|focus| focus == group);
    let (mut members, mut companies) = (
        vec![Member::EMPTY; setup.units() as usize],
        vec![Company::EMPTY; setup.groups.len()],
    );
    let (mut events, mut unlogged, mut routed) = (Vec::new(), 0, Vec::new());
    setup.with_battle(|battle| {
        let (mut play, mut generator) = (
            Play::new(battle, &mut members, &mut companies)?,
            Generator::new(scenario.seed()),
        );
        while !play.is_over() && play.round() <= scenario.round {
            (events, unlogged) = (Vec::new(), 0);
            play.step(&mut generator, |group, event| match is_shown(group) {
                true if events.len() < MOST_LOGGED => events.push((group, event)),
                shown => unlogged += usize::from(shown),
            });
            routed.push(play.companies().iter().map(Company::routed).sum::<u32>());
        }
        Ok(())
    })?;
    let (round, dead): (usize, u32) = (routed.len() - 1, companies.iter().map(Company::dead).sum());
    let fallen = if dead > 0 {
        format!(" and {dead} had fallen")
    } else {
        String::new()
    };
    let ending = if round < scenario.round as usize {
        ", which ended the battle"
    } else {
        ""
    };

    let spells: Vec<&str> = setup
        .sources
        .iter()
        .map(|(name, _)| name.as_str())
        .collect();
    let row = |&(group, event): &(usize, Event)| {
        let group = &setup.groups[group];
        let cast = Cast {
            spells: &spells,
            lone: (group.size() == 1).then_some(&group.name),
        };
        vec![
            Cell::text(&group.name),
            Cell::Text(log::words(event, &cast)),
        ]
    };
    let entry = |&(group, event): &(usize, Event)| {
        let mut entry = serde_json::to_value(event).map_err(Problem::new)?;
        entry["squad"] = group.into();
        Ok(entry)
    };
    let mut rest = &members[..];
    let formations = setup.groups.iter().map(|group| {
        formation(
            &group.name,
            rest.split_off(..group.size() as usize).unwrap_or_default(),
        )
    });
    let formations = formations
        .enumerate()
        .filter(|&(group, _)| is_shown(group))
        .map(|(_, formation)| formation)
        .collect();
    Ok(Report {
        verdict: format!(
            "By the end of round {round}, {} of {} had routed{fallen}{ending}.",
            routed[round],
            format::plural(members.len(), "unit")
        ),
        method: format!(
            "One battle rolled from seed {}. Another seed gives another battle.",
            scenario.seed()
        ),
        charts: vec![Chart {
            title: format!("After round {round} of {}", setup.label),
            x: Axis::new("Square", Scale::Whole),
            y: Axis::new("Squad", Scale::Whole),
            marks: Marks::Field(formations),
        }],
        tables: vec![Table::new(
            "",
            [
                "Squad".to_owned(),
                format!("What happened in round {round}"),
            ],
            events.iter().map(row),
        )],
        warnings: log::left_out(unlogged),
        json: json!({ "seed": scenario.seed(), "round": round, "routed": routed, "events": events.iter().map(entry).collect::<Outcome<Value>>()? }),
        ..Report::default()
    })
}

fn formation(name: &str, members: &[Member]) -> Formation {
    let token = |member: &Member| match member.fate() {
        Fate::Berserk => Token::Berserk,
        Fate::Routed => Token::Routed,
        Fate::Dead => Token::Dead,
        _ => Token::Standing(member.malus()),
    };
    let squares = members.chunk_by(|one, other| one.square() == other.square());
    Formation {
        name: name.to_owned(),
        squares: squares
            .map(|square| square.iter().map(token).collect())
            .collect(),
    }
}
