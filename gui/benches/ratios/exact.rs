//! Exact attack and dice odds.

use crate::timing::{FRAME, Fallible, output, row, seconds};
use serde_json::Value;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::{Amount, Expression};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::examples;

pub fn run(reference: Option<&Path>) -> Fallible<()> {
    let icepool = reference
        .map(|reference| {
            output(Command::new("python3").arg(reference.join("baseline/icepool_times.py")))
        })
        .transpose()?;
    let icepool: Value = serde_json::from_str(icepool.as_deref().unwrap_or("{}"))?;
    let compare = |name: &str,
                   target: f64,
                   solve: &dyn Fn() -> Result<f64, wargauge_kernel::Error>|
     -> Fallible<()> {
        let mean = solve()?;
        if icepool[name]["mean"]
            .as_f64()
            .is_some_and(|theirs| (theirs - mean).abs() > 1e-9)
        {
            return Err(format!("{name}: the baseline solves another problem").into());
        }
        row(
            name,
            seconds(solve)?,
            icepool[name]["ms"].as_f64().map(|ms| ms / 1e3),
            "icepool",
            target,
        );
        Ok(())
    };
    let slain = |weapon: Weapon<'_>, model: Model| {
        let (weapons, models) = black_box(([weapon], [model]));
        let volley = Volley::new(&weapons, Unit::new(&models));
        Ok(volley
            .solve(&mut vec![0.0; volley.memory_needed()?])?
            .slain()
            .mean())
    };
    let effects = [
        Effect::from_ability("Sustained Hits 1")?,
        Effect::from_ability("Lethal Hits")?,
        Effect::new(Change::Reroll(Roll::Hit, Reroll::Ones)),
    ];
    let gun =
        |attacks: Amount, damage: Amount| Weapon::ranged(attacks, 3, Amount::fixed(5), -1, damage);
    compare("light", 1000.0, &|| {
        slain(
            gun(Amount::fixed(20), Amount::dice(1, 3)).with_effects(&effects),
            Model::new(10, 4, 3, 2).with_feel_no_pain(5),
        )
    })?;
    compare("heavy", 500.0, &|| {
        slain(
            gun(Amount::dice(2, 6), Amount::dice(1, 6).plus(1)).with_count(10),
            Model::new(20, 4, 3, 3),
        )
    })?;
    for (text, target) in [("100d6", 2000.0), ("10d10kh3", 500.0)] {
        compare(text, target, &|| {
            let expression = Expression::parse(black_box(text))?;
            Ok(expression
                .solve(&mut vec![0.0; expression.memory_needed()])?
                .mean())
        })?;
    }
    let models = [Model::new(20, 4, 3, 3)];
    let [usual, tenfold] = [30, 300]
        .map(|attacks| [gun(Amount::fixed(attacks), Amount::dice(1, 3)).with_effects(&effects)]);
    let slots = |weapons: &[Weapon<'_>]| Volley::new(weapons, Unit::new(&models)).memory_needed();
    let time = |weapon: Weapon<'_>| seconds(|| slain(weapon, models[0]));
    let (longer, larger) = (
        time(tenfold[0])? / time(usual[0])?,
        slots(&tenfold)? as f64 / slots(&usual)? as f64,
    );
    println!("300 attacks take {longer:.1}x the time of 30, and {larger:.1}x the memory");
    let large = &examples::named("three-hundred-attacks")?.document;
    row(
        "300 attacks into 31 models",
        seconds(|| large.run(&Work::default()))?,
        Some(FRAME),
        "one frame",
        1.0,
    );
    Ok(())
}
