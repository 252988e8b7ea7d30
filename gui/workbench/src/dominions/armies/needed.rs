//! The lowest morale at which a squad holds, and the counter that helps it most.

use super::DominionsScenario;
use super::outlook::{Outlook, Watch, solve};
use super::setup::Setup;
use crate::base::{CONFIDENCE_95, Outcome};
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::{Known, Source};

const MORALES: RangeInclusive<i32> = 3..=30;

pub(super) fn report(scenario: &DominionsScenario, setup: &Setup, work: &Work) -> Outcome<Report> {
    let largest = || {
        setup
            .groups
            .iter()
            .rev()
            .position_max_by_key(|group| group.size())
            .map(|place| setup.groups.len() - 1 - place)
    };
    let place = scenario.focused()?.or_else(largest).unwrap_or(0);
    let (setup, group) = (
        Setup {
            focus: Some(place),
            ..setup.clone()
        },
        &setup.groups[place],
    );
    // A mixed squad goes by the morale of its most numerous unit.
    let main = group
        .troops
        .iter()
        .position_max_by_key(|troop| troop.count)
        .unwrap_or(0);
    let now = setup.with_battle(|battle| Ok(battle.starting_morale(place, &group.units[main])))?;
    let raised = |by: i32| {
        let mut setup = setup.clone();
        setup.groups[place].bonus =
            (i32::from(group.bonus) + by).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        setup
    };
    let prayed = |known: Known, rounds: RangeInclusive<u32>| {
        let prayer = Source::known(known, setup.rules, 2)?.on_rounds(rounds);
        let prayer = if known == Known::Fanaticism {
            prayer
        } else {
            prayer.aimed_at(place)
        };
        Outcome::Ok(Setup {
            sources: [&setup.sources[..], &[(String::new(), prayer)]].concat(),
            ..setup.clone()
        })
    };
    let mut steadier = setup.clone();
    steadier
        .groups
        .iter_mut()
        .filter(|group| group.leader.is_some())
        .for_each(|commander| commander.bonus = 2);
    let mut counters = vec![
        ("As it is", setup.clone()),
        (
            "Sermon of Courage every round",
            prayed(Known::SermonOfCourage, 0..=100)?,
        ),
        (
            "Fanaticism every round",
            prayed(Known::Fanaticism, 0..=100)?,
        ),
        (
            "Fanaticism once, at the start",
            prayed(Known::Fanaticism, 0..=0)?,
        ),
        ("+1 morale, as from a standard or a blessing", raised(1)),
    ];
    if group.leader.is_none() && setup.groups[0].leader.is_some() {
        counters.push(("+2 morale for every commander", steadier));
    }
    let sweep: Vec<Setup> = MORALES.map(|morale| raised(morale - now)).collect();
    let battles: Vec<_> = sweep
        .iter()
        .chain(counters.iter().map(|(_, setup)| setup))
        .map(|setup| (setup, Watch::Holding(place)))
        .collect();
    solve(scenario, &battles, work, |outlooks| {
        let chances: Vec<(f64, f64)> = outlooks
            .iter()
            .map(|outlook: &Outlook<'_>| outlook.holds(place, scenario.round as usize))
            .collect();
        let (by_morale, by_counter) = chances.split_at(sweep.len());
        let counters: Vec<Counter> = counters
            .iter()
            .map(|(name, _)| *name)
            .zip(by_counter.iter().copied())
            .collect();
        present(
            scenario,
            &format!("{} under {}", group.name, setup.label),
            now,
            by_morale,
            &counters,
        )
    })
}

/// A counter's name, and the chance of holding with it, with its error.
type Counter = (&'static str, (f64, f64));

fn present(
    scenario: &DominionsScenario,
    who: &str,
    now: i32,
    by_morale: &[(f64, f64)],
    counters: &[Counter],
) -> Report {
    let (round, goal, (as_it_is, noise)) = (
        scenario.round,
        Scale::Share.tick(scenario.chance),
        counters[0].1,
    );
    let needed = MORALES
        .zip(by_morale)
        .find(|(_, chance)| chance.0 >= scenario.chance)
        .map(|(morale, _)| morale);
    let has_levelled_off = matches!(by_morale, [.., lower, _, _, _, highest] if highest.0 > 0.02 && highest.0 - lower.0 < 0.02);
    let need = match needed {
        Some(morale) if morale == *MORALES.start() => {
            format!("{who} has a {goal} chance of holding to round {round} at any morale.")
        }
        Some(morale) => {
            format!(
                "{who} needs morale {morale} for a {goal} chance of holding to round {round}, and has {now}."
            )
        }
        None if has_levelled_off => {
            format!(
                "No morale gives {who} a {goal} chance of holding to round {round}: it goes when its commanders or its army do."
            )
        }
        None => format!(
            "No morale up to {} gives {who} a {goal} chance of holding to round {round}.",
            MORALES.end()
        ),
    };
    let ranked: Vec<&Counter> = counters[1..]
        .iter()
        .sorted_by(|a, b| b.1.0.total_cmp(&a.1.0))
        .collect();
    let &(best, (chance, error)) = ranked[0];
    let helps = chance - as_it_is > CONFIDENCE_95 * error.hypot(noise);
    let advice = if helps {
        format!("Best counter: {best}.")
    } else {
        "No counter makes a clear difference.".to_owned()
    };

    let errors: Vec<f64> = by_morale.iter().map(|chance| chance.1).collect();
    let points = MORALES
        .zip(by_morale)
        .map(|(morale, chance)| [morale.into(), chance.0]);
    let curve = Series {
        errors: if errors.iter().any(|&error| error > 0.0) {
            errors
        } else {
            Vec::new()
        },
        ..Series::new("Holds", points)
    };
    let line = Series::new(
        "Wanted",
        MORALES.map(|morale| [morale.into(), scenario.chance]),
    );
    let chart = Chart {
        title: format!("The chance that no more than half have routed by round {round}"),
        x: Axis::new("Morale, with every modifier", Scale::Whole),
        y: Axis::new("Chance of holding", Scale::Share),
        marks: Marks::Lines(vec![curve, line]),
    };
    let row = |&(name, (chance, error)): &Counter| {
        vec![
            Cell::text(name),
            Cell::Estimate(chance, error),
            Cell::Change(100.0 * (chance - as_it_is), 1),
        ]
    };
    let entry = |&(name, (chance, error)): &Counter| json!({ "name": name, "holds": chance, "holds_error": error });
    Report {
        verdict: format!("{need} {advice}"),
        tables: vec![Table::new(
            "",
            [
                "Counter".to_owned(),
                format!("Holds at morale {}", format::count(now.into())),
                "Points gained".to_owned(),
            ],
            counters[..1].iter().chain(ranked).map(row),
        )],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: json!({
            "morale": now,
            "needed": needed,
            "best_counter": helps.then_some(best),
            "morales": MORALES.collect::<Value>(),
            "holds": by_morale.iter().map(|chance| chance.0).collect::<Value>(),
            "holds_error": by_morale.iter().map(|chance| chance.1).collect::<Value>(),
            "counters": counters.iter().map(entry).collect::<Value>(),
        }),
        ..Report::default()
    }
}
