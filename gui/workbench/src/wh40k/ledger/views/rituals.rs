//! The odds of the Cabal of Sorcerers.

use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::built_in::army_rules::BUILT_IN;
use serde::Serialize;
use wargauge_kernel::army_rules::{Channel, Ritual};

const WAYS: [(&str, Channel); 3] = [
    ("Two dice", Channel::Never),
    ("Channel if short", Channel::IfShort),
    ("Always channel", Channel::Always),
];

/// The odds of one ritual, cast in one way.
#[derive(Serialize)]
pub(crate) struct Casting {
    ritual: &'static str,
    #[serde(skip)]
    warp_charge: u8,
    way: &'static str,
    cast: f64,
    boosted: f64,
    hurt: f64,
}

/// Every built-in ritual in every way, the easiest first.
pub(crate) fn castings() -> Vec<Casting> {
    let mut castings = Vec::new();
    for rule in BUILT_IN.iter().flat_map(|army| &army.rules) {
        let Some(ritual) = &rule.ritual else {
            continue;
        };
        for (way, channel) in WAYS {
            let odds = Ritual::new(ritual.warp_charge, ritual.boosted_at).odds(channel);
            castings.push(Casting {
                ritual: &rule.name,
                warp_charge: ritual.warp_charge,
                way,
                cast: odds.cast,
                boosted: odds.boosted,
                hurt: odds.hurt,
            });
        }
    }
    castings.sort_by_key(|casting| casting.warp_charge);
    castings
}

pub(crate) fn report() -> Report {
    Report {
        verdict: verdict(),
        method: "Exact. Cast includes boosted, and supposes that the caster lives.".to_owned(),
        charts: vec![chart()],
        tables: vec![table()],
        ..Report::default()
    }
}

fn verdict() -> String {
    let hardest = Ritual::new(9, 12);
    let channelled = hardest.odds(Channel::IfShort);
    format!(
        "Channelling when short lifts a warp charge of 9 from {} to {}, and hurts the caster {} of the time.",
        format::percent(hardest.odds(Channel::Never).cast),
        format::percent(channelled.cast),
        format::percent(channelled.hurt)
    )
}

fn chart() -> Chart {
    Chart {
        title: "Cabal of Sorcerers: passing the test".to_owned(),
        x: Axis::new("Total needed", Scale::Whole),
        y: Axis::new("Chance", Scale::Share),
        marks: Marks::Lines(vec![
            line("Two dice", 0, Channel::Never),
            line("Channelling", 0, Channel::Always),
            line("Channelling at +2", 2, Channel::Always),
        ]),
    }
}

fn line(name: &str, bonus: i8, channel: Channel) -> Series {
    let points = (3..=14).map(|total| {
        let odds = Ritual::new(total, total).with_bonus(bonus).odds(channel);
        [total.into(), odds.cast]
    });
    Series::new(name, points)
}

fn table() -> Table {
    let rows = castings().into_iter().map(|casting| {
        vec![
            Cell::text(casting.ritual),
            Cell::Count(casting.warp_charge.into()),
            Cell::text(casting.way),
            Cell::Share(casting.cast),
            Cell::Share(casting.boosted),
            Cell::Share(casting.hurt),
        ]
    });
    Table::new(
        "",
        [
            "Ritual",
            "Warp charge",
            "Way",
            "Cast",
            "Boosted",
            "Caster hurt",
        ],
        rows,
    )
}
