//! Dominions squads and armies, and phase battles.

use crate::timing::{Fallible, output, peak_memory, race, row, seconds};
use serde_json::{Value, json};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use wargauge_kernel::{morale, phase};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wargauge");

fn with(mut scenario: Value, keys: Value) -> Value {
    keys.as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| scenario[key] = value.clone());
    scenario
}

fn squad(keys: Value) -> Value {
    with(
        json!({ "version": 1, "kind": "morale", "rules": "dom6", "spells": ["blood-rain", "wailing-winds"], "morale": 14, "squad_size": 30 }),
        keys,
    )
}

/// Squads of 50 at morale 10 to 19 under both spells and the full rules, with a commander for every two.
fn army(squads: usize, keys: Value) -> Value {
    let commanders: Value = (0..squads / 2)
        .map(|number| json!({ "name": number, "morale": 14 + number % 5 }))
        .collect();
    let squads: Value = (0..squads)
        .map(|number| json!({ "commander": number / 2, "units": [{ "count": 50, "morale": 10 + number % 10 }] }))
        .collect();
    let sets = json!([{ "sources": [{ "spell": "blood-rain" }, { "spell": "wailing-winds" }] }]);
    with(
        json!({ "version": 1, "kind": "dominions", "rules": "dom6", "sets": sets, "army": { "commanders": commanders, "squads": squads } }),
        keys,
    )
}

fn solving(scenario: Value) -> Fallible<f64> {
    let document = Document::parse(&scenario.to_string())?;
    seconds(|| document.run(&Work::default()))
}

/// The seconds of one battle of the plain C loop.
fn plain_battle(reference: &Path) -> Fallible<f64> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("squad");
    output(
        Command::new("gcc")
            .args(["-O3", "-march=native"])
            .arg(reference.join("baseline/squad.c"))
            .arg("-o")
            .arg(&program)
            .arg("-lm"),
    )?;
    Ok(seconds(|| {
        output(Command::new(&program).args(["dom6", "14", "1", "1", "30", "3", "20000"]))
    })? / 20_000.0)
}

pub fn morale(reference: Option<&Path>) -> Fallible<()> {
    if let Some(reference) = reference {
        let ratio = output(Command::new(reference.join("baseline/squad_ratio")).arg(PROGRAM))?;
        println!(
            "Squad curves, time to equal error: {} (target 200x)",
            ratio.trim()
        );
    }
    let plain = reference.map(plain_battle).transpose()?;
    let spells = [
        morale::Spell::blood_rain(morale::Game::Dom6),
        morale::Spell::wailing_winds(morale::Game::Dom6),
    ];
    let commander = || {
        morale::Battle::new(
            morale::Game::Dom6,
            black_box(&spells),
            morale::Troops::commander(14),
        )
    };
    row(
        "Commander's rout and malus curves",
        seconds(|| commander().map(|battle| (battle.exact_routs(), battle.mean_malus())))?,
        plain,
        "one plain C battle",
        1.0,
    );
    row(
        "An army of 500 to 1 point",
        solving(army(10, json!({ "precision": 1 })))?,
        plain.map(|time| 20_000.0 * time),
        "20,000 plain C battles",
        1.0,
    );

    let mut study = 0.0;
    for spells in [
        json!(["wailing-winds"]),
        json!(["blood-rain"]),
        json!(["wailing-winds", "blood-rain"]),
    ] {
        for size in [1, 30] {
            study += solving(squad(
                json!({ "spells": spells, "squad_size": size, "compare": { "by": "morale" }, "precision": 0.2 }),
            ))?;
        }
    }
    row(
        "The study's figures to 0.2 points",
        study,
        Some(1.0),
        "one second",
        1.0,
    );

    // With fixed trials of the same length, only the size differs.
    let [small, middle, large] = [10, 30, 100].map(|squads| {
        solving(army(
            squads,
            json!({ "trials": 500, "view": "squads", "round": 10 }),
        ))
    });
    let small = small?;
    println!(
        "Armies of 1,500 and 5,000 take {:.1}x and {:.1}x the time of 500",
        middle? / small,
        large? / small
    );
    let [usual, tenfold] =
        [30, 300].map(|size| solving(squad(json!({ "squad_size": size, "trials": 256 }))));
    println!(
        "A squad of 300 takes {:.1}x the time of 30",
        tenfold? / usual?
    );
    Ok(())
}

pub fn sampling(reference: Option<&Path>) -> Fallible<()> {
    let plain = reference.map(plain_battle).transpose()?;
    let regiments = [[(0, 600), (2, 200), (4, 30)], [(1, 400), (3, 150), (5, 20)]]
        .map(|side| side.map(|(unit, amount)| phase::Regiment::new(unit, amount)));
    for (name, armies) in [
        (
            "given",
            regiments.each_ref().map(|side| phase::Army::of(side)),
        ),
        ("random", [1000, 2000].map(phase::Army::random)),
    ] {
        let battle = phase::Battle::new(phase::Rules::STANDARD, armies)?;
        let [lanes, scalar] = race(
            [phase::Battle::sample, phase::Battle::sample_one_by_one],
            |sample| {
                let mut tally = phase::Tally::new(1);
                sample(&battle, 0..1_000_000, &mut tally)?;
                Ok(tally)
            },
        )?;
        let work = format!("A million phase battles of {name} armies");
        row(&work, lanes, Some(scalar), "the scalar path", 2.0);
        row(
            &work,
            lanes,
            plain.map(|time| 25_000.0 * time),
            "25,000 plain C battles",
            1.0,
        );
    }

    let folder = tempfile::tempdir()?;
    let file = folder.path().join("scenario.json");
    let battle =
        json!({ "version": 1, "kind": "battle", "armies": [{ "size": 1000 }, { "size": 2000 }] });
    for (name, scenario, trials) in [
        ("A squad", squad(json!({})), 500_000),
        ("An army", army(10, json!({})), 20_000),
        ("Phase battles", battle, 10_000_000),
    ] {
        let run = |trials: u64, threads: &str| {
            std::fs::write(
                &file,
                with(scenario.clone(), json!({ "trials": trials })).to_string(),
            )?;
            let mut command = Command::new(PROGRAM);
            command
                .arg("run")
                .arg(&file)
                .args(["--threads", threads])
                .stdout(Stdio::null());
            std::io::Result::Ok(command)
        };
        let [one, two] = race(["1", "2"], |threads| output(&mut run(trials, threads)?))?;
        row(
            &format!("{name} on two threads"),
            two,
            Some(one),
            "one thread",
            1.8,
        );
        let [few, many] = [trials / 10, trials].map(|trials| peak_of(run(trials, "1")?));
        println!(
            "  Peak memory: {} with a tenth of the trials, {} with all",
            few?, many?
        );
    }
    Ok(())
}

fn peak_of(mut command: Command) -> Fallible<String> {
    let (mut child, mut peak) = (command.spawn()?, String::new());
    while child.try_wait()?.is_none() {
        peak = peak_memory(child.id()).unwrap_or(peak);
    }
    Ok(peak)
}
