//! Exact attack and dice odds.

use crate::baseline;
use crate::timing::{FRAME, Fallible, row, seconds};
use serde_json::Value;
use std::hint::black_box;
use wargauge_kernel::Error;
use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::{Amount, Expression};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::examples;

pub fn run() -> Fallible<()> {
    let icepool = baseline::icepool()?;
    let effects = [
        Effect::from_ability("Sustained Hits 1")?,
        Effect::from_ability("Lethal Hits")?,
        Effect::new(Change::Reroll(Roll::Hit, Reroll::Ones)),
    ];
    let light = gun(Amount::fixed(20), Amount::dice(1, 3)).with_effects(&effects);
    compare("light", &icepool, || {
        mean_slain(light, Model::new(10, 4, 3, 2).with_feel_no_pain(Some(5)))
    })?;
    let heavy = gun(Amount::dice(2, 6), Amount::dice(1, 6).plus(1)).with_count(10);
    compare("heavy", &icepool, || {
        mean_slain(heavy, Model::new(20, 4, 3, 3))
    })?;
    for text in ["100d6", "10d10kh3"] {
        compare(text, &icepool, || {
            let expression = Expression::parse(black_box(text))?;
            Ok(expression
                .solve(&mut vec![0.0; expression.memory_needed()])?
                .mean())
        })?;
    }
    growth(&effects)?;
    let large = &examples::named("three-hundred-attacks")?.document;
    row(
        "300 attacks into 31 models",
        seconds(|| large.run(&Work::default()))?,
        FRAME,
        "one frame",
    );
    Ok(())
}

fn compare(name: &str, icepool: &Value, solve: impl Fn() -> Result<f64, Error>) -> Fallible<()> {
    let theirs = |key: &str| icepool[name][key].as_f64().ok_or("icepool gave no result");
    if (theirs("mean")? - solve()?).abs() > 1e-9 {
        return Err(format!("{name}: the baseline solves another problem").into());
    }
    row(name, seconds(solve)?, theirs("ms")? / 1e3, "icepool");
    Ok(())
}

fn growth(effects: &[Effect<'_>]) -> Fallible<()> {
    let models = [Model::new(20, 4, 3, 3)];
    let weapon = |attacks| gun(Amount::fixed(attacks), Amount::dice(1, 3)).with_effects(effects);
    let time = |attacks| seconds(|| mean_slain(weapon(attacks), models[0]));
    let slots = |attacks| Volley::new(&[weapon(attacks)], Unit::new(&models)).memory_needed();
    let longer = time(300)? / time(30)?;
    let larger = slots(300)? as f64 / slots(30)? as f64;
    println!("300 attacks take {longer:.1}x the time of 30, and {larger:.1}x the memory");
    Ok(())
}

fn gun(attacks: Amount, damage: Amount) -> Weapon<'static> {
    Weapon::ranged(attacks, 3, Amount::fixed(5), -1, damage)
}

fn mean_slain(weapon: Weapon<'_>, model: Model) -> Result<f64, Error> {
    let weapons = black_box([weapon]);
    let models = black_box([model]);
    let volley = Volley::new(&weapons, Unit::new(&models));
    let mut memory = vec![0.0; volley.memory_needed()?];
    Ok(volley.solve(&mut memory)?.slain().mean())
}
