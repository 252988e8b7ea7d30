//! Dominions commanders, squads and armies.

use crate::baseline;
use crate::scenarios::{army, squad};
use crate::timing::{Fallible, row, seconds};
use serde_json::{Value, json};
use std::hint::black_box;
use std::ops::Range;
use wargauge_kernel::morale::{Battle, Game, ROUNDS, Spell, Troops, full};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;

pub fn run() -> Fallible<()> {
    for rules in ["classic", "full"] {
        println!(
            "Squad curves by the {rules} rules, time to equal error: {}",
            baseline::squad_ratio(rules)?.trim()
        );
    }
    samplers()?;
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

/// The two samplers of the full rules alone, on the squads of `squad_ratio.py`.
fn samplers() -> Fallible<()> {
    use full::{Company, Counter, Known, LaneSampler, Leader, Member, Rules, Source, Squad};
    use full::{SquadLanes, Unit, UnitLanes};

    let rules = Rules::full(Game::Dom6);
    let both = [
        Source::known(Known::WailingWinds, rules, 0)?,
        Source::known(Known::BloodRain, rules, 0)?,
    ];
    for (morale, spells, size) in [(12, 1, 10), (16, 2, 30), (20, 2, 50)] {
        let (captain, troops) = ([Unit::new(1, morale + 4, 3)], [Unit::new(size, morale, 3)]);
        let army = [
            Squad::commander(&captain, Leader::new(50)),
            Squad::new(&troops).led_by(0),
        ];
        let battle =
            full::Battle::new(rules, &army, &both[..spells])?.with_casualties(0.01, 0.01)?;
        let sampler = LaneSampler::new(&battle).ok_or("fear alone is not played in lanes")?;
        let (played, played_error) = time_and_error(|trials, spreads| {
            let members = &mut vec![Member::EMPTY; battle.members_needed()];
            let counters = &mut vec![Counter::EMPTY; battle.counters_needed()];
            battle.sample_block(
                1,
                trials,
                members,
                &mut [Company::EMPTY; 2],
                counters,
                spreads,
            )
        })?;
        let (lanes, lanes_error) = time_and_error(|trials, spreads| {
            let units = &mut vec![UnitLanes::EMPTY; battle.members_needed()];
            sampler.sample_block(1, trials, units, &mut [SquadLanes::EMPTY; 2], spreads)
        })?;
        println!(
            "A trial of {size} units takes {:.2} µs one by one and {:.2} µs in lanes, {:.0}x sooner to equal error",
            played * 1e6,
            lanes * 1e6,
            played / lanes * (played_error / lanes_error).powi(2)
        );
    }
    Ok(())
}

/// The seconds of one trial of a commander and a squad, and the army's worst error after many.
fn time_and_error(
    sample_block: impl Fn(Range<u64>, &mut [full::Spread]) -> Result<(), wargauge_kernel::Error>,
) -> Fallible<(f64, f64)> {
    const BLOCK: u64 = full::LaneSampler::MAX_BLOCK;
    const BLOCKS: u64 = 64;
    let sample = || {
        let mut spreads = vec![full::Spread::EMPTY; 3 * ROUNDS];
        for block in 0..BLOCKS {
            sample_block(block * BLOCK..(block + 1) * BLOCK, &mut spreads)?;
        }
        let errors = spreads.chunks(3).map(|round| round[2].routed().error());
        Ok::<_, wargauge_kernel::Error>(errors.fold(0.0, f64::max))
    };
    Ok((seconds(sample)? / (BLOCKS * BLOCK) as f64, sample()?))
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
