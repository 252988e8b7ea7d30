//! Phase battles in vector lanes, and every sampler on two threads.

use crate::baseline::{self, PROGRAM};
use crate::scenarios::{army, squad, with};
use crate::timing::{Fallible, output, peak_memory, race, row};
use serde_json::{Value, json};
use std::process::{Command, Stdio};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::phase::{Army, Battle, Fight, Regiment, Rules, Side, Tally};

pub fn run() -> Fallible<()> {
    let plain = baseline::plain_battle()?;
    let first = [
        Regiment::new(0, 600),
        Regiment::new(2, 200),
        Regiment::new(4, 30),
    ];
    let second = [
        Regiment::new(1, 400),
        Regiment::new(3, 150),
        Regiment::new(5, 20),
    ];
    in_lanes("given", [Army::of(&first), Army::of(&second)], plain)?;
    in_lanes("random", [Army::random(1000), Army::random(2000)], plain)?;

    let battle =
        json!({ "version": 1, "kind": "battle", "armies": [{ "size": 1000 }, { "size": 2000 }] });
    on_two_threads("A squad", &squad(json!({})), 500_000)?;
    on_two_threads("An army", &army(10, json!({})), 20_000)?;
    on_two_threads("Phase battles", &battle, 10_000_000)
}

const BATTLES: u64 = 1_000_000;

fn sampled_wins(battle: &Battle<'_>) -> Fallible<f64> {
    let mut tally = Tally::new(1);
    battle.sample(0..BATTLES, &mut tally)?;
    Ok(tally.wins(Side::First).value())
}

fn played_wins(battle: &Battle<'_>) -> Fallible<f64> {
    let is_won = |&trial: &u64| {
        let mut generator = Generator::for_trial(1, trial);
        let mut fight = Fight::new(battle, &mut generator);
        while fight.winner().is_none() {
            fight.step(&mut generator, |_| {});
        }
        fight.winner() == Some(Side::First)
    };
    Ok((0..BATTLES).filter(is_won).count() as f64 / BATTLES as f64)
}

fn in_lanes(name: &str, armies: [Army<'_>; 2], plain_battle: f64) -> Fallible<()> {
    let battle = Battle::new(Rules::STANDARD, armies)?;
    let [lanes, scalar] = race([sampled_wins, played_wins], |wins| wins(&battle))?;
    let work = format!("A million phase battles of {name} armies");
    row(&work, lanes, scalar, "playing them one by one");
    row(
        &work,
        lanes,
        25_000.0 * plain_battle,
        "25,000 plain C battles",
    );
    Ok(())
}

fn on_two_threads(name: &str, scenario: &Value, trials: u64) -> Fallible<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("scenario.json");
    let command = |trials: u64, threads: &str| -> Fallible<Command> {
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
        Ok(command)
    };
    let [one, two] = race(["1", "2"], |threads| output(&mut command(trials, threads)?))?;
    row(&format!("{name} on two threads"), two, one, "one thread");
    let few = peak_of(command(trials / 10, "1")?)?;
    let many = peak_of(command(trials, "1")?)?;
    println!("  Peak memory: {few} with a tenth of the trials, {many} with all");
    Ok(())
}

fn peak_of(mut command: Command) -> Fallible<String> {
    let mut child = command.spawn()?;
    let mut peak = String::new();
    while child.try_wait()?.is_none() {
        peak = peak_memory(child.id()).unwrap_or(peak);
    }
    Ok(peak)
}
