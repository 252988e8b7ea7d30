//! A tiny game that steps a battle with a generator of its own. A bad scenario would fail to compile.

use wargauge_kernel::dice::FromFn;
use wargauge_kernel::phase::{Army, Battle, Event, Fight, Rules, Side};

const BATTLE: Battle<'_> =
    match Battle::new(Rules::STANDARD, [Army::random(1_000), Army::random(1_200)]) {
        Ok(battle) => battle,
        Err(_) => panic!("the scenario is not valid"),
    };

fn main() {
    let mut state = 2026u64;
    let mut generator = FromFn::new(|| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        state
    });
    let mut fight = Fight::new(&BATTLE, &mut generator);
    while fight.winner().is_none() {
        fight.step(&mut generator, |event| match event {
            Event::Special { side, event, .. } => {
                println!("{side:?}: {}!", Rules::STANDARD.events()[event].name())
            }
            Event::End { winner, .. } => println!("{winner:?} wins"),
            _ => {}
        });
        println!(
            "After phase {}: {:?} troops",
            fight.phases(),
            Side::BOTH.map(|side| fight.force(side).troops())
        );
    }
}
