//! Tables of the odds of charges, advances and battle-shock tests.

use super::EXACT;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde_json::{Map, Value, json};
use wargauge_kernel::attack::{Charge, Edition, advance_odds, battle_shock_pass};

pub(super) fn report(edition: Edition) -> Report {
    let plain = Charge::new();
    let charges = [
        ("Plain", plain),
        ("With a re-roll", plain.with_reroll(true)),
        ("With +1", plain.with_bonus(1)),
        (
            "After advancing, if a rule allows",
            plain.with_advance(true),
        ),
    ];
    let series: Vec<Series> = charges
        .map(|(name, charge)| {
            Series::new(
                name,
                (2..=18).map(f64::from).map(|gap| [gap, charge.odds(gap)]),
            )
        })
        .into();
    let by_name = |series: &Series| (series.name.clone(), json!(series.points));
    let json = json!({ "charges": series.iter().map(by_name).collect::<Map<String, Value>>() });
    let chart = Chart {
        title: "Making a charge".to_owned(),
        x: Axis::new("Inches that the dice must cover", Scale::Whole),
        y: Axis::new("Chance", Scale::Share),
        marks: Marks::Lines(series),
    };

    let shock = |leadership: u8| {
        let odds = [(2, 0), (2, -1), (2, -2), (3, 0)]
            .map(|(dice, modifier)| Cell::Share(battle_shock_pass(leadership, dice, modifier)));
        [Cell::Text(format!("{leadership}+"))]
            .into_iter()
            .chain(odds)
            .collect()
    };
    let advance = |inches: u8| {
        [Cell::Text(format!("{inches}\""))]
            .into_iter()
            .chain([false, true].map(|reroll| Cell::Share(advance_odds(inches.into(), reroll))))
            .collect()
    };
    let [once, twice] =
        [charges[0].1, charges[1].1].map(|charge| format::percent(charge.odds(9.0)));
    let reach = if edition == Edition::Tenth {
        "A charge must end within 1\" of its target."
    } else {
        "The roll must cover the whole gap."
    };
    Report {
        verdict: format!("A charge from Deep Strike needs a 9: {once}, or {twice} with a re-roll."),
        method: format!("{EXACT} {reach}"),
        tables: vec![
            Table::new(
                "Passing a battle-shock test",
                ["Leadership", "2D6", "At -1", "At -2", "3D6"],
                (5..=8).map(shock),
            ),
            Table::new(
                "Advancing",
                ["At least", "Plain", "With a re-roll"],
                (2..=6).map(advance),
            ),
        ],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json,
        ..Report::default()
    }
}
