//! One seeded battle, phase by phase.

use super::field::Field;
use crate::base::Outcome;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::phase::{Event, Fight, Force, MAX_PHASES, Rules, Side, SpecialEvent};

/// The battle at its start or after a phase.
struct Moment<'a> {
    fight: Fight<'a>,
    /// The rolls and the stronger side, and each side's morale as it rolled.
    clash: Option<([u8; 2], Side, [f64; 2])>,
}

pub(super) fn report(field: &Field<'_>) -> Outcome<Report> {
    let (rules, mut generator) = (field.rules(), Generator::new(field.seed));
    let mut fight = Fight::new(&field.battle()?, &mut generator);
    let mut moments = vec![Moment {
        fight: fight.clone(),
        clash: None,
    }];
    let winner = loop {
        let (morale, mut clash) = (
            Side::BOTH.map(|side| fight.force(side).morale().value()),
            None,
        );
        fight.step(&mut generator, |event| {
            if let Event::Clash {
                rolls, stronger, ..
            } = event
            {
                clash = Some((rolls, stronger, morale));
            }
        });
        moments.push(Moment {
            fight: fight.clone(),
            clash,
        });
        if let Some(winner) = fight.winner() {
            break winner;
        }
    };

    let terrain = rules.terrains()[fight.terrain()];
    let outcome = match fight.force(winner).troops() {
        0 => "as the defender, though both sides fell".to_owned(),
        _ if fight.phases() == MAX_PHASES && winner != fight.attacker() => {
            "by holding out".to_owned()
        }
        left => format!("with {} left", format::plural(left as usize, "troop")),
    };
    let chart = |what: &str, scale: Scale, read: fn(&Force) -> f64| {
        let line = |side| {
            Series::indexed(
                field.name(side),
                &moments
                    .iter()
                    .map(|moment| read(moment.fight.force(side)))
                    .collect::<Vec<_>>(),
            )
        };
        Chart {
            title: format!("{what} by phase"),
            x: Axis::new("Phase", Scale::Whole),
            y: Axis::new(what, scale),
            marks: Marks::Lines(Side::BOTH.map(line).into()),
        }
    };
    let row = |moment: &Moment<'_>| json!({ "phase": moment.fight.phases(), "stronger": moment.clash.map(|clash| clash.1), "armies": Side::BOTH.map(|side| side_json(&rules, moment, side)) });
    Ok(Report {
        verdict: format!(
            "Victory for {} after {}, {outcome}. Attacker: {}. Terrain: {}.",
            field.name(winner),
            format::plural(fight.phases(), "phase"),
            field.name(fight.attacker()),
            terrain.name()
        ),
        method: format!(
            "One battle rolled from seed {}. Each row shows the troops and morale after its phase, and the modifiers used in it.",
            field.seed
        ),
        charts: vec![
            chart("Troops", Scale::Whole, |force| force.troops().into()),
            chart("Morale", Scale::Number, |force| force.morale().value()),
        ],
        tables: Side::BOTH.map(|side| table(field, &moments, side)).into(),
        numbers: Some(numbers(field, &moments)),
        warnings: field.warnings.clone(),
        json: json!({ "seed": field.seed, "winner": winner, "attacker": fight.attacker(), "terrain": terrain.name(), "rows": moments.iter().map(row).collect::<Vec<_>>() }),
        ..Report::default()
    })
}

fn events<'r>(rules: &Rules<'r>, force: &Force) -> Vec<SpecialEvent<'r>> {
    rules
        .events()
        .iter()
        .enumerate()
        .filter(|&(index, _)| force.has_event(index))
        .map(|(_, event)| *event)
        .collect()
}

fn terrain_factor(rules: &Rules<'_>, fight: &Fight<'_>, side: Side) -> f64 {
    rules.terrains()[fight.terrain()]
        .factor(side == fight.attacker())
        .value()
}

fn side_json(rules: &Rules<'_>, moment: &Moment<'_>, side: Side) -> Value {
    let force = moment.fight.force(side);
    json!({
        "morale": force.morale().value(),
        "regiments": force.regiments().iter().map(|regiment| json!({ "unit": rules.units()[regiment.unit()].name(), "amount": regiment.amount() })).collect::<Value>(),
        "modifiers": {
            "terrain": terrain_factor(rules, &moment.fight, side),
            "events": events(rules, force).iter().map(|event| json!({ "name": event.name(), "factor": event.factor().value() })).collect::<Value>(),
            "morale": moment.clash.map(|clash| (clash.2[side as usize] * 100.0).round() / 1e4),
            "roll": moment.clash.map(|clash| clash.0[side as usize]),
        },
    })
}

fn table(field: &Field<'_>, moments: &[Moment<'_>], side: Side) -> Table {
    let (rules, start) = (field.rules(), &moments[0].fight);
    let row = |Moment { fight, clash }: &Moment<'_>| {
        let force = fight.force(side);
        let state = [
            Cell::Count(fight.phases() as i64),
            Cell::Number(force.morale().value(), 2),
        ];
        let amounts = force
            .regiments()
            .iter()
            .map(|regiment| Cell::Count(regiment.amount().into()));
        let [morale, roll, result] = clash.map_or(
            [(); 3].map(|()| Cell::text("")),
            |(rolls, stronger, morale)| {
                [
                    Cell::Number(morale[side as usize] / 100.0, 4),
                    Cell::Count(rolls[side as usize].into()),
                    Cell::text(if stronger == side { "won" } else { "lost" }),
                ]
            },
        );
        let events = events(&rules, force)
            .iter()
            .map(|event| format!("{} ×{}", event.name(), event.factor().value()))
            .join(", ");
        state
            .into_iter()
            .chain(amounts)
            .chain([
                Cell::Number(terrain_factor(&rules, fight, side), 2),
                morale,
                roll,
                result,
                Cell::Text(events),
            ])
            .collect()
    };
    let units = start
        .force(side)
        .regiments()
        .iter()
        .map(|regiment| rules.units()[regiment.unit()].name());
    let columns = ["Phase", "Morale"].into_iter().chain(units).chain([
        "Terrain ×",
        "Morale ×",
        "Roll ×",
        "Result",
        "Events",
    ]);
    Table::new(
        &format!(
            "{}, {}",
            field.name(side),
            if side == start.attacker() {
                "attacking"
            } else {
                "defending"
            }
        ),
        columns,
        moments.iter().map(row),
    )
}

/// Both sides' tables, side by side.
fn numbers(field: &Field<'_>, moments: &[Moment<'_>]) -> Table {
    let [first, second] = Side::BOTH.map(|side| {
        let mut table = table(field, moments, side);
        table
            .columns
            .iter_mut()
            .skip(1)
            .for_each(|column| *column = format!("{}: {column}", field.name(side)));
        table
    });
    Table::new(
        "",
        first.columns.iter().chain(&second.columns[1..]),
        first
            .rows
            .iter()
            .zip(&second.rows)
            .map(|(first, second)| [first, &second[1..]].concat()),
    )
}
