//! Tables of the odds of charges, advances and battle-shock tests.

use super::EXACT;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde::Serialize;
use wargauge_kernel::attack::{Charge, Edition, advance_odds, battle_shock_pass};

const DEEP_STRIKE_GAP: f64 = 9.0;

/// The chance at each gap in inches.
type Curve = Vec<[f64; 2]>;

#[derive(Serialize)]
struct ManoeuvresResult {
    charges: Charges,
}

/// These keys are promised to programs, whatever the legend comes to say.
#[derive(Serialize)]
struct Charges {
    #[serde(rename = "Plain")]
    plain: Curve,
    #[serde(rename = "With a re-roll")]
    rerolled: Curve,
    #[serde(rename = "With +1")]
    plus_one: Curve,
    #[serde(rename = "After advancing, if a rule allows")]
    after_advancing: Curve,
}

pub(super) fn report(edition: Edition) -> Report {
    let plain = Charge::new();
    let charges = Charges {
        plain: curve(plain),
        rerolled: curve(plain.with_reroll(true)),
        plus_one: curve(plain.with_bonus(1)),
        after_advancing: curve(plain.with_advance(true)),
    };
    let chart = chart(&charges);
    let once = format::percent(plain.odds(DEEP_STRIKE_GAP));
    let twice = format::percent(plain.with_reroll(true).odds(DEEP_STRIKE_GAP));
    let reach = if edition == Edition::Tenth {
        "A charge must end within 1\" of its target."
    } else {
        "The roll must cover the whole gap."
    };
    Report {
        verdict: format!("A charge from Deep Strike needs a 9: {once}, or {twice} with a re-roll."),
        method: format!("{EXACT} {reach}"),
        tables: vec![battle_shock_table(), advance_table()],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: report::to_json(&ManoeuvresResult { charges }),
        ..Report::default()
    }
}

fn curve(charge: Charge) -> Curve {
    (2..=18)
        .map(f64::from)
        .map(|gap| [gap, charge.odds(gap)])
        .collect()
}

fn chart(charges: &Charges) -> Chart {
    Chart {
        title: "Making a charge".to_owned(),
        x: Axis::new("Inches that the dice must cover", Scale::Whole),
        y: Axis::new("Chance", Scale::Share),
        marks: Marks::Lines(vec![
            Series::new("Plain", charges.plain.clone()),
            Series::new("With a re-roll", charges.rerolled.clone()),
            Series::new("With +1", charges.plus_one.clone()),
            Series::new(
                "After advancing, if a rule allows",
                charges.after_advancing.clone(),
            ),
        ]),
    }
}

fn battle_shock_table() -> Table {
    let rows = (5..=8).map(|leadership: u8| {
        let pass = |dice, modifier| Cell::Share(battle_shock_pass(leadership, dice, modifier));
        vec![
            Cell::Text(format!("{leadership}+")),
            pass(2, 0),
            pass(2, -1),
            pass(2, -2),
            pass(3, 0),
        ]
    });
    Table::new(
        "Passing a battle-shock test",
        ["Leadership", "2D6", "At -1", "At -2", "3D6"],
        rows,
    )
}

fn advance_table() -> Table {
    let rows = (2..=6).map(|inches: u8| {
        let reach = |reroll| Cell::Share(advance_odds(inches.into(), reroll));
        vec![Cell::Text(format!("{inches}\"")), reach(false), reach(true)]
    });
    Table::new("Advancing", ["At least", "Plain", "With a re-roll"], rows)
}
