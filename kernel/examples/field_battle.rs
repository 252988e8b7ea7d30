//! Dominions: do 30 spearmen beat 20 swordsmen in armour? It gives the odds, and then follows one battle.

use wargauge_kernel::Error;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{
    Armoury, Band, Body, Event, Field, Kind, Losses, Memory, Play, Tally, Weapon,
};
use wargauge_kernel::morale::full::{
    Battle, Company, Damage, Edge, Member, Rules, Source, Squad, Unit,
};

const THRUST: Source = Source::blow(Damage::new(3).with_edge(Edge::Pierce).mundane());
const CUT: Source = Source::blow(Damage::new(6).with_edge(Edge::Slash).mundane());
/// Units name their weapons by index.
const WEAPONS: [Weapon<'_>; 2] = [Weapon::melee(&[THRUST], 3), Weapon::melee(&[CUT], 1)];
const SPEARMEN: Unit = Unit::new(30, 10, 3).with_protection(8).with_weapons(&[0]);
const SWORDSMEN: Unit = Unit::new(20, 11, 3).with_protection(11).with_weapons(&[1]);

/// Lends a field as much memory as it needs. On a microcontroller these would be arrays.
fn with_memory<T>(field: &Field<'_>, work: impl FnOnce(Memory<'_>) -> T) -> T {
    let needs = field.needs();
    work(Memory {
        members: &mut vec![Member::EMPTY; needs.units()],
        bodies: &mut vec![Body::EMPTY; needs.units()],
        companies: &mut vec![Company::EMPTY; needs.squads()],
        bands: &mut vec![Band::EMPTY; needs.squads()],
        kinds: &mut vec![Kind::EMPTY; needs.kinds()],
        words: &mut vec![0; needs.words()],
    })
}

fn main() -> Result<(), Error> {
    let rules = Rules::full(Game::Dom6);
    let (ours, theirs) = ([Squad::new(&[SPEARMEN])], [Squad::new(&[SWORDSMEN])]);
    let armies = [
        Battle::new(rules, &ours, &[])?,
        Battle::new(rules, &theirs, &[])?,
    ];
    let field = Field::new(armies, Armoury::new(&WEAPONS, &[]))?;

    let (mut tally, mut squads) = (Tally::EMPTY, [Losses::EMPTY; 2]);
    with_memory(&field, |memory| {
        field.sample(1, 0..1_000, memory, &mut tally, &mut squads)
    })?;
    println!(
        "The spearmen win {:.0}% ± {:.0} of the battles, and {:.1} of them die",
        100.0 * tally.wins(0).value(),
        100.0 * tally.wins(0).error(),
        squads[0].dead().value()
    );

    with_memory(&field, |memory| {
        let mut play = Play::new(&field, memory)?;
        let mut dice = Generator::new(1);
        while !play.is_over() {
            let (round, mut swings) = (play.round(), 0);
            play.advance(Field::TICKS_PER_ROUND, &mut dice, |event| {
                swings += u32::from(matches!(event, Event::Swing { .. }));
            });
            let (spearmen, swordsmen) = (play.fighting(0), play.fighting(1));
            println!(
                "Round {round}: after {swings} swings, {spearmen} spearmen and {swordsmen} swordsmen fight on"
            );
        }
        Ok(())
    })
}
