//! Ten bolt rifles at half range into a squad in cover. The scenario is a constant, so it can live in flash.

use wargauge_kernel::Error;
use wargauge_kernel::attack::{
    Ability, Change, Condition, Conditions, Effect, Model, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Generator};

const RAPID_FIRE: Ability = Ability::RapidFire(Amount::fixed(1));
const RIFLE: Weapon<'_> =
    Weapon::ranged(Amount::fixed(2), 3, Amount::fixed(4), -1, Amount::fixed(1))
        .with_effects(&[Effect::new(Change::Gain(RAPID_FIRE))]);
const SQUAD: Unit<'_> = Unit::new(&[Model::new(10, 3, 5, 1)]);
const SITUATION: Conditions = Conditions::NONE
    .and(Condition::HalfRange)
    .and(Condition::Cover);
const VOLLEY: Volley<'_> = Volley::new(&[RIFLE.with_count(10)], SQUAD).with_situation(SITUATION);

fn main() -> Result<(), Error> {
    let mut memory = vec![0.0; VOLLEY.memory_needed()?];
    let odds = VOLLEY.solve(&mut memory)?;
    println!(
        "{:.2} slain on average, and all ten {:.1}% of the time",
        odds.slain().mean(),
        100.0 * odds.wipe()
    );
    let losses = VOLLEY.play(&mut Generator::new(7), |_| {})?;
    println!("This time: {}", losses.slain);
    Ok(())
}
