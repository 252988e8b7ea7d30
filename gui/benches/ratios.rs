//! Times the solvers beside their baselines, on one thread and in one run. See `docs/performance.md`.

use serde_json::{Value, json};
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::{Amount, Expression};
use wargauge_kernel::{morale, phase};
use wargauge_workbench::document::Document;
use wargauge_workbench::work::{self, Work};
use wargauge_workbench::{examples, file, import, wh40k};

type Fallible<T> = Result<T, Box<dyn Error>>;

const FRAME: f64 = 1.0 / 60.0;

/// The median seconds of a task, over enough runs to fill half a second.
fn seconds<T, E: Into<Box<dyn Error>>>(mut task: impl FnMut() -> Result<T, E>) -> Fallible<f64> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed().as_secs_f64() < 0.5 {
        let before = Instant::now();
        black_box(task().map_err(Into::into)?);
        times.push(before.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Prints a time, and how many times faster it is than its baseline.
fn row(work: &str, own: f64, baseline: Option<f64>, against: &str, target: f64) {
    let ratio = baseline
        .map_or("no baseline".to_owned(), |baseline| format!("{:>9.1}x {against} (target {target}x)", baseline / own));
    println!("{work:<34}{:>12.4} ms {ratio}", own * 1e3);
}

fn output(command: &mut Command) -> Fallible<String> {
    let done = command.output()?;
    if done.status.success() {
        Ok(String::from_utf8(done.stdout)?)
    } else {
        Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into())
    }
}

fn main() -> Fallible<()> {
    work::use_threads(1)?;
    let reference = std::env::var_os("WARGAUGE_REFERENCE").map(PathBuf::from);
    if let Some(reference) = &reference {
        // First, so that the peak memory is the import's.
        imports(&reference.join("data"))?;
    }
    battles(reference.as_deref())?;
    exact_odds(reference.as_deref())
}

fn battles(reference: Option<&Path>) -> Fallible<()> {
    let plain_battle = reference.map(|reference| {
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
        print!(
            "Squad curves, time to equal error: {}",
            output(Command::new(reference.join("baseline/squad_ratio")).arg(env!("CARGO_BIN_EXE_wargauge")))?
        );
        seconds(|| output(Command::new(&program).args(["dom6", "14", "1", "1", "30", "3", "20000"])))
            .map(|time| time / 20_000.0)
    });
    let plain_battle = plain_battle.transpose()?;
    let spells = [morale::Spell::blood_rain(morale::Game::Dom6), morale::Spell::wailing_winds(morale::Game::Dom6)];
    let curve = seconds(|| {
        morale::Battle::new(morale::Game::Dom6, black_box(&spells), morale::Troops::commander(14))
            .map(|battle| (battle.exact_routs(), battle.mean_malus()))
    })?;
    row("Commander's rout and malus curves", curve, plain_battle.map(|time| 10.0 * time), "10 plain C battles", 1.0);
    let battle = phase::Battle::new(phase::Rules::STANDARD, [phase::Army::random(1000), phase::Army::random(2000)])?;
    let million = seconds(|| {
        let mut tally = phase::Tally::new(1);
        battle.sample(0..1_000_000, &mut tally).map(|()| tally)
    })?;
    row("A million phase battles", million, plain_battle.map(|time| 25_000.0 * time), "25,000 plain C battles", 1.0);
    Ok(())
}

fn exact_odds(reference: Option<&Path>) -> Fallible<()> {
    let icepool = reference
        .map(|reference| output(Command::new("python3").arg(reference.join("baseline/icepool_times.py"))))
        .transpose()?;
    let icepool: Value = serde_json::from_str(icepool.as_deref().unwrap_or("{}"))?;
    let compare = |name: &str, solve: &dyn Fn() -> Result<f64, wargauge_kernel::Error>| -> Fallible<()> {
        let mean = solve()?;
        if icepool[name]["mean"].as_f64().is_some_and(|theirs| (theirs - mean).abs() > 1e-9) {
            return Err(format!("{name}: the baseline solves another problem").into());
        }
        row(name, seconds(solve)?, icepool[name]["ms"].as_f64().map(|ms| ms / 1e3), "icepool", 100.0);
        Ok(())
    };
    let slain = |weapon: Weapon<'_>, model: Model| {
        let (weapons, models) = black_box(([weapon], [model]));
        let volley = Volley::new(&weapons, Unit::new(&models));
        Ok(volley.solve(&mut vec![0.0; volley.memory_needed()?])?.slain().mean())
    };
    let effects = [
        Effect::from_ability("Sustained Hits 1")?,
        Effect::from_ability("Lethal Hits")?,
        Effect::new(Change::Reroll(Roll::Hit, Reroll::Ones)),
    ];
    let gun = |attacks: Amount, damage: Amount| Weapon::ranged(attacks, 3, Amount::fixed(5), -1, damage);
    compare("light", &|| {
        slain(
            gun(Amount::fixed(20), Amount::dice(1, 3)).with_effects(&effects),
            Model::new(10, 4, 3, 2).with_feel_no_pain(5),
        )
    })?;
    compare("heavy", &|| {
        slain(gun(Amount::dice(2, 6), Amount::dice(1, 6).plus(1)).with_count(10), Model::new(20, 4, 3, 3))
    })?;
    for text in ["100d6", "10d10kh3"] {
        compare(text, &|| {
            let expression = Expression::parse(black_box(text))?;
            Ok(expression.solve(&mut vec![0.0; expression.memory_needed()])?.mean())
        })?;
    }
    let large = &examples::named("three-hundred-attacks")?.document;
    row("300 attacks into 31 models", seconds(|| large.run(&Work::default()))?, Some(FRAME), "one frame", 1.0);
    Ok(())
}

fn imports(data: &Path) -> Fallible<()> {
    let (folder, work) = (data.join("bsdata-11e"), Work::default());
    let importing = seconds(|| import::read_library(&folder, &work))?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "Peak memory of the import: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("not known").trim()
    );
    let files = file::find_files(&folder, &["json"])?;
    let parsing = seconds(|| {
        for path in &files {
            black_box(serde_json::from_slice::<Value>(&std::fs::read(path)?)?);
        }
        Fallible::Ok(())
    })?;
    row("Import the 11th-edition folder", importing, Some(5.0 * parsing), "5 parses of its JSON", 1.0);

    let importing = seconds(|| import::read_library(data, &work))?;
    import::remember(data, &import::read_library(data, &work)?.into());
    let ledger = |army: &str, share: f64| {
        let dials = json!({ "marks": share, "rounds": 1, "states": share, "aura": share, "enabler": 1, "orders": share, "spawn": share, "move": share });
        Document::parse(
            &json!({ "version": 1, "kind": "ledger", "army": army, "catalogues": data, "dials": dials }).to_string(),
        )?
        .run(&work)
    };
    let (armies, start) = (wh40k::starter_armies(), Instant::now());
    armies.iter().try_for_each(|army| ledger(&army.name, 0.35).map(drop))?;
    row(
        "All 16 ledgers from cold",
        start.elapsed().as_secs_f64(),
        Some(5.0 * importing),
        "5 imports of their catalogues",
        1.0,
    );
    let (mut slowest, mut share) = (0.0f64, 0.0);
    for army in armies {
        slowest = slowest.max(seconds(|| {
            share = (share + 0.013) % 1.0;
            ledger(&army.name, share)
        })?);
    }
    row("Re-rank the slowest army", slowest, Some(FRAME), "one frame", 1.0);
    Ok(())
}
