//! Ten bolt rifles at half range into a squad in cover. The scenario is a constant, so it can live in flash.

use wargauge_kernel::Error;
use wargauge_kernel::attack::{
    Ability, Change, Condition, Conditions, Effect, Model, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Generator};

const RAPID_FIRE: [Effect<'_>; 1] = [Effect::new(Change::Gain(Ability::RapidFire(
    Amount::fixed(1),
)))];
const RIFLES: [Weapon<'_>; 1] =
    [
        Weapon::ranged(Amount::fixed(2), 3, Amount::fixed(4), -1, Amount::fixed(1))
            .with_count(10)
            .with_effects(&RAPID_FIRE),
    ];
const VOLLEY: Volley<'_> = Volley::new(&RIFLES, Unit::new(&[Model::new(10, 3, 5, 1)]))
    .with_situation(
        Conditions::NONE
            .and(Condition::HalfRange)
            .and(Condition::Cover),
    );

fn main() -> Result<(), Error> {
    let mut memory = vec![0.0; VOLLEY.memory_needed()?];
    let odds = VOLLEY.solve(&mut memory)?;
    println!(
        "{:.2} slain on average, and all ten {:.1}% of the time",
        odds.slain().mean(),
        100.0 * odds.wipe()
    );
    println!(
        "This time: {}",
        VOLLEY.play(&mut Generator::new(7), |_| {})?.slain
    );
    Ok(())
}
