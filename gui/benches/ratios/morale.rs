//! Dominions commanders, squads and armies.

use crate::baseline;
use crate::scenarios::{army, squad};
use crate::timing::{Fallible, row, seconds};
use serde_json::{Value, json};
use std::hint::black_box;
use wargauge_kernel::morale::{Battle, Game, Spell, Troops};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;

pub fn run() -> Fallible<()> {
    for rules in ["classic", "full"] {
        println!(
            "Squad curves by the {rules} rules, time to equal error: {}",
            baseline::squad_ratio(rules)?.trim()
        );
    }
    let plain = baseline::plain_battle()?;

    let spells = [
        Spell::blood_rain(Game::Dom6),
        Spell::wailing_winds(Game::Dom6),
    ];
    let commander = seconds(|| {
        let battle = Battle::new(Game::Dom6, black_box(&spells), Troops::commander(14));
        battle.map(|battle| (battle.exact_routs(), battle.mean_malus()))
    })?;
    row(
        "Commander's rout and malus curves",
        commander,
        plain,
        "one plain C battle",
    );
    let to_one_point = solving(army(10, json!({ "precision": 1 })))?;
    row(
        "An army of 500 to 1 point",
        to_one_point,
        20_000.0 * plain,
        "20,000 plain C battles",
    );
    row(
        "The study's figures to 0.2 points",
        study()?,
        1.0,
        "one second",
    );
    growth()
}

fn study() -> Fallible<f64> {
    let mut total = 0.0;
    for spells in [
        json!(["wailing-winds"]),
        json!(["blood-rain"]),
        json!(["wailing-winds", "blood-rain"]),
    ] {
        for size in [1, 30] {
            let keys = json!({ "spells": spells, "squad_size": size, "compare": { "by": "morale" }, "precision": 0.2 });
            total += solving(squad(keys))?;
        }
    }
    Ok(total)
}

/// With fixed trials of the same length, only the size differs.
fn growth() -> Fallible<()> {
    let army_of = |squads| {
        solving(army(
            squads,
            json!({ "trials": 500, "view": "squads", "round": 10 }),
        ))
    };
    let small = army_of(10)?;
    println!(
        "Armies of 1,500 and 5,000 take {:.1}x and {:.1}x the time of 500",
        army_of(30)? / small,
        army_of(100)? / small
    );
    let squad_of = |size: u32| solving(squad(json!({ "squad_size": size, "trials": 256 })));
    println!(
        "A squad of 300 takes {:.1}x the time of 30",
        squad_of(300)? / squad_of(30)?
    );
    Ok(())
}

fn solving(scenario: Value) -> Fallible<f64> {
    let document = Document::parse(&scenario.to_string())?;
    seconds(|| document.run(&Work::default()))
}
