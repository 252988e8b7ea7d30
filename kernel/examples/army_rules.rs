//! An officer's aura of re-rolls, valued by the attack solver and credited to the officer.

use wargauge_kernel::Error;
use wargauge_kernel::army_rules::{
    Boon, Boons, Choice, Entry, Filter, Ledger, Lines, Rule, Subject,
};
use wargauge_kernel::attack::{Change, Effect, Model, Reroll, Roll, Unit, Volley, Weapon};
use wargauge_kernel::dice::Amount;

const REROLL_HITS: Effect<'_> = Effect::new(Change::Reroll(Roll::Hit, Reroll::Failures));
const BOONS: [Boon<'_>; 1] = [Boon::new().with_effects(&[REROLL_HITS])];
const ALWAYS_THE_BOON: Choice = Choice::new(1.0, Boons::one(0));
const OFFICERS: Filter<'_> = Filter::ANY.with_keywords(&["OFFICER"]);
const RULES: [Rule<'_>; 1] = [Rule::aura(&[ALWAYS_THE_BOON], OFFICERS).with_share(0.6)];

const OFFICER: Unit<'_> = Unit::new(&[Model::new(1, 3, 5, 3)]).with_keywords(&["OFFICER"]);
const RIFLEMEN: Unit<'_> = Unit::new(&[Model::new(20, 3, 5, 1)]);
const ARMY: [Subject<'_>; 2] = [
    Subject::new("Officer", OFFICER),
    Subject::new("Riflemen", RIFLEMEN),
];

const RIFLE: Weapon<'_> =
    Weapon::ranged(Amount::fixed(2), 4, Amount::fixed(3), 0, Amount::fixed(1));
const TARGET: Unit<'_> = Unit::new(&[Model::new(10, 4, 3, 2)]);
const POINTS_PER_WOUND: f64 = 9.0;

/// The points that a unit destroys, with a rifle for each model.
fn kill(unit: Unit<'_>, effects: &[Effect<'_>]) -> Result<f64, Error> {
    let rifles = [RIFLE.with_count(unit.size() as u16)];
    let volley = Volley::new(&rifles, TARGET).with_effects(effects);
    let mut memory = vec![0.0; volley.memory_needed()?];
    let odds = volley.solve(&mut memory)?;
    Ok(POINTS_PER_WOUND * odds.wounds_lost().mean())
}

fn main() -> Result<(), Error> {
    let plain = [kill(OFFICER, &[])?, kill(RIFLEMEN, &[])?];
    let rerolling = [
        kill(OFFICER, &[REROLL_HITS])?,
        kill(RIFLEMEN, &[REROLL_HITS])?,
    ];
    let appraise = |unit: usize, boons: Boons| {
        let kills = if boons.is_empty() { plain } else { rerolling };
        Lines::default().with_kill(kills[unit], 0.0)
    };
    let mut entries = [Entry::EMPTY; 2];
    Ledger::new(&BOONS, &RULES).settle(&ARMY, appraise, &mut entries, |_, _, _| {})?;
    for (subject, entry) in ARMY.iter().zip(entries) {
        let lines = entry.lines();
        println!(
            "{}: {:.1} Kill and {:.1} Support",
            subject.name(),
            lines.kill(),
            lines.support
        );
    }
    Ok(())
}
