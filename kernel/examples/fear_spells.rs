//! Compares the three spell sets against a commander, and estimates a squad.

use wargauge_kernel::Error;
use wargauge_kernel::morale::{Battle, Game, Member, ROUNDS, Sampler, Spell, Tally, Troops};

const RAIN: Spell = Spell::blood_rain(Game::Dom6);
const WINDS: Spell = Spell::wailing_winds(Game::Dom6);

fn main() -> Result<(), Error> {
    let sets: [(&str, &[Spell]); 3] = [
        ("Wailing Winds", &[WINDS]),
        ("Blood Rain", &[RAIN]),
        ("Both", &[RAIN, WINDS]),
    ];
    for (name, spells) in sets {
        if let Some(curve) = Battle::new(Game::Dom6, spells, Troops::commander(14))?.exact_routs() {
            println!(
                "{name}: {:.1}% of commanders have run by round 5",
                100.0 * curve.routed()[5]
            );
        }
    }

    let battle = Battle::new(Game::Dom6, &[RAIN, WINDS], Troops::squad(14, 30))?;
    let sampler = Sampler::new(&battle, 1);
    let mut tallies = [Tally::EMPTY; ROUNDS];
    sampler.run(0..10_000, &mut [Member::EMPTY; 30], &mut tallies)?;
    let curve = sampler.curve(&tallies)?;
    println!(
        "Both: {:.1}% ± {:.2} of a squad",
        100.0 * curve.routed()[5],
        100.0 * curve.errors()[5]
    );
    Ok(())
}
