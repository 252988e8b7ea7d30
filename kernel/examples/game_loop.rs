//! A tiny game: hold a pass against a larger army. It has its own rules for archers and reserves,
//! asks the kernel for the odds before each phase, and lets you take a lost battle back once.

use wargauge_kernel::Error;
use wargauge_kernel::dice::{FromFn, TableDice, die};
use wargauge_kernel::phase::{Army, Battle, Fight, Input, Morale, Regiment, Rules, Side, Tally};

const US: Side = Side::First;
const THEM: Side = Side::Second;
const SPEARMEN: u16 = 0;
const KNIGHTS: u16 = 2;

/// It can live in flash, and a bad scenario would fail to compile.
const BATTLE: Battle<'_> = match Battle::new(
    Rules::STANDARD,
    [
        Army::of(&[Regiment::new(SPEARMEN, 1_000)]),
        Army::of(&[Regiment::new(SPEARMEN, 1_600)]),
    ],
) {
    Ok(battle) => battle.with_attacker(THEM),
    Err(_) => panic!("the scenario is not valid"),
};

fn our_chance(fight: &Fight<'_>) -> Result<f64, Error> {
    let mut tally = Tally::new(1);
    fight.sample(0..2_000, &mut tally)?;
    Ok(tally.wins(US).value())
}

fn main() -> Result<(), Error> {
    let mut state = 2026u64;
    let mut generator = FromFn::new(|| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        state
    });
    let mut fight = Fight::new(&BATTLE, &mut generator);

    // The first phase was rolled on the table: a D10 for no special event, our 2 and their 5.
    let mut dice = TableDice::new(&[7, 2, 5]).with_sides(&[10]);
    fight.step(&mut dice, |event| println!("{event:?}"));
    dice.used()?;
    let mut save = Some(fight.save(vec![0; fight.words_needed()])?);

    let mut has_reserves = true;
    while fight.winner().is_none() {
        let chance = our_chance(&fight)?;
        let troops = Side::BOTH.map(|side| fight.force(side).troops());
        println!(
            "After phase {}: {troops:?} troops, and we win {:.0}%",
            fight.phases(),
            100.0 * chance
        );
        if has_reserves && chance < 0.3 {
            println!("The knights ride in!");
            fight.apply(US, Input::Reinforcements(Regiment::new(KNIGHTS, 150)))?;
            fight.apply(US, Input::Morale(Morale::FULL))?;
            has_reserves = false;
        }
        let shot = Regiment::new(SPEARMEN, 10 * die(&mut generator, 6));
        fight.apply(THEM, Input::Casualties(shot))?;
        fight.step(&mut generator, |_| {});

        if let Some(snapshot) = save.take_if(|_| fight.winner() == Some(THEM)) {
            println!("The pass is lost. Loading the saved game.");
            fight.restore(&snapshot)?;
            has_reserves = true;
        }
    }
    println!(
        "{}",
        if fight.winner() == Some(US) {
            "The pass is held."
        } else {
            "The pass is lost."
        }
    );
    Ok(())
}
