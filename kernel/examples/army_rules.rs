//! An officer's aura of re-rolls, valued by the attack solver and credited to the officer.

use wargauge_kernel::Error;
use wargauge_kernel::army_rules::{
    Boon, Boons, Choice, Entry, Filter, Ledger, Lines, Rule, Subject,
};
use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::Amount;

const BOONS: [Boon<'_>; 1] =
    [Boon::new().with_effects(&[Effect::new(Change::Reroll(Roll::Hit, Reroll::Failures))])];
const RULES: [Rule<'_>; 1] = [Rule::aura(
    &[Choice::new(1.0, Boons::one(0))],
    Filter::ANY.with_keywords(&["OFFICER"]),
)
.with_share(0.6)];
const ARMY: [Subject<'_>; 2] = [
    Subject::new(
        "Officer",
        Unit::new(&[Model::new(1, 3, 5, 3)]).with_keywords(&["OFFICER"]),
    ),
    Subject::new("Riflemen", Unit::new(&[Model::new(20, 3, 5, 1)])),
];

/// The points of 18-point models that this many rifles destroy.
fn kill(rifles: u16, effects: &[Effect<'_>]) -> Result<f64, Error> {
    let guns = [
        Weapon::ranged(Amount::fixed(2), 4, Amount::fixed(3), 0, Amount::fixed(1))
            .with_count(rifles),
    ];
    let target = [Model::new(10, 4, 3, 2)];
    let volley = Volley::new(&guns, Unit::new(&target)).with_effects(effects);
    Ok(9.0
        * volley
            .solve(&mut vec![0.0; volley.memory_needed()?])?
            .wounds_lost()
            .mean())
}

fn main() -> Result<(), Error> {
    let both =
        |rifles: u16| Ok::<_, Error>([kill(rifles, &[])?, kill(rifles, BOONS[0].effects())?]);
    let kills = [both(1)?, both(20)?];
    let mut entries = [Entry::EMPTY; 2];
    let appraise = |unit: usize, boons: Boons| {
        Lines::default().with_kill(kills[unit][usize::from(boons.has(0))], 0.0)
    };
    Ledger::new(&BOONS, &RULES).settle(&ARMY, appraise, &mut entries, |_, _, _| {})?;
    for (name, entry) in ["Officer", "Riflemen"].into_iter().zip(entries) {
        println!(
            "{name}: {:.1} Kill and {:.1} Support",
            entry.lines().kill(),
            entry.lines().support
        );
    }
    Ok(())
}
