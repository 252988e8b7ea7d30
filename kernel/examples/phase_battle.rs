//! The chance that knights take the mountains from samurai.

use wargauge_kernel::Error;
use wargauge_kernel::phase::{Army, Battle, Regiment, Rules, Side, Tally};

const SAMURAI: u16 = 1;
const KNIGHT: u16 = 2;
const MOUNTAINS: usize = 3;
const ARMIES: [Army<'_>; 2] = [
    Army::of(&[Regiment::new(KNIGHT, 5_000)]),
    Army::of(&[Regiment::new(SAMURAI, 800)]),
];

fn main() -> Result<(), Error> {
    let battle = Battle::new(Rules::STANDARD, ARMIES)?
        .with_terrain(MOUNTAINS)?
        .with_attacker(Side::First);
    let mut tally = Tally::new(7);
    battle.sample(0..100_000, &mut tally)?;
    let wins = tally.wins(Side::First);
    println!(
        "The knights win {:.1}% of the time, give or take {:.1}",
        100.0 * wins.value(),
        100.0 * wins.error()
    );
    Ok(())
}
