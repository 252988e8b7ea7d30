//! Bad input and short memory are errors.

use crate::harness::*;
use crate::troops::*;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{Play, *};
use wargauge_kernel::morale::full::*;
use wargauge_kernel::{Cause, Error};

/// What a number that is out of range is, or else the cause in words.
#[track_caller]
fn fault<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    match outcome.unwrap_err() {
        Error::OutOfRange { what, .. } => what.to_owned(),
        other => format!("{:?}", other.invalid_cause().unwrap()),
    }
}

fn with_armoury(
    squad: Squad<'static>,
    weapons: &[Weapon<'static>],
    shapes: &[Unit],
) -> Result<Field<'static>, Error> {
    try_field([&[Squad::new(&[DUMMY])], &[squad]], weapons, shapes)
}

#[test]
fn each_sort_of_memory_must_be_long_enough() {
    let field = clash(knights(3), militia(4).with_stat(Stat::HeatAura, 3));
    let shortenings: [fn(&mut Slots); 6] = [
        |slots| _ = slots.members.pop(),
        |slots| _ = slots.bodies.pop(),
        |slots| _ = slots.companies.pop(),
        |slots| _ = slots.bands.pop(),
        |slots| _ = slots.kinds.pop(),
        |slots| _ = slots.words.pop(),
    ];
    for shorten in shortenings {
        let mut slots = Slots::of(&field);
        shorten(&mut slots);
        assert!(
            matches!(Play::new(&field, slots.lend()), Err(Error::Memory { needed, given, .. }) if needed == given + 1)
        );
    }
    let mut tally = Tally::EMPTY;
    let outcome = field.sample(
        7,
        0..1,
        Slots::of(&field).lend(),
        &mut tally,
        &mut [Losses::EMPTY],
    );
    assert!(matches!(outcome, Err(Error::Memory { .. })));
    assert_eq!(tally, Tally::EMPTY);
}

#[test]
fn units_and_orders_are_checked() {
    let man = militia(1);
    for (unit, orders, expected) in [
        (man.with_weapons(&[EXTRA]), FRONT, "NotInArmoury"),
        (man.with_next_shape(99), FRONT, "NotInArmoury"),
        (man.mounted(&man, 99), FRONT, "NotInArmoury"),
        (man.mounted(&man, WAR_BEAST), FRONT, "UnfitShape"),
        (man.with_weapons(&[SWORD; 9]), FRONT, "a unit's weapons"),
        (man, FRONT.with_hold(6), "the rounds of holding"),
        (man, FRONT.at(28, 20), "a squad's column"),
        (man, FRONT.at(9, 20), "a squad's column"),
        (man, FRONT.at(20, 29), "a squad's row"),
    ] {
        assert_eq!(
            fault(with_armoury(squad(unit, orders), WEAPONS, SHAPES)),
            expected
        );
    }
    let too_many = [
        squad(militia(1000), FRONT),
        squad(militia(1000), FRONT),
        squad(man, FRONT),
    ];
    assert_eq!(
        fault(try_field([&too_many, &too_many[..1]], WEAPONS, SHAPES)),
        "the units of an army on a field"
    );
}

#[test]
fn the_armoury_is_checked() {
    let dummy = squad(DUMMY, FRONT);
    for (weapon, expected) in [
        (touch(BALL).with_blows(0), "a weapon's blows"),
        (touch(BALL).with_blows(51), "a weapon's blows"),
        (touch(BALL).with_reload(0), "a weapon's rounds of reloading"),
        (touch(&[BALL[0]; 9]), "the parts of a hit"),
        (touch(&[Source::area(1, &[])]), "the effects of a hit"),
    ] {
        assert_eq!(fault(with_armoury(dummy, &[weapon], &[])), expected);
    }
    for (shape, expected) in [
        (DUMMY.with_next_shape(0), "UnfitShape"),
        (DUMMY.mounted(&DUMMY, 0), "UnfitShape"),
        (Unit::new(1, 10, 0), "size"),
        (Unit::new(1, 100, 3), "morale"),
    ] {
        assert_eq!(fault(with_armoury(dummy, &[], &[shape])), expected);
    }
}

#[test]
fn rules_and_sources_must_suit_a_field() {
    let army = |rules, sources| Battle::new(rules, keep(&[squad(DUMMY, FRONT)]), sources).unwrap();
    let (usual, older) = (army(RULES, &[]), army(Rules::full(Game::Dom5), &[]));
    for (armies, cause) in [
        ([older, older], Cause::UnfitRulesForField),
        (
            [usual, army(Rules::full(Game::Dom6), &[])],
            Cause::UnfitRulesForField,
        ),
        (
            [usual, army(RULES, keep(&[Source::aura(RULES, 5)]))],
            Cause::UnfitSourceForField,
        ),
        (
            [usual.with_casters(&usual).unwrap(), usual],
            Cause::UnfitSourceForField,
        ),
    ] {
        assert_eq!(
            Field::new(armies, Armoury::new(&[], &[]))
                .unwrap_err()
                .invalid_cause(),
            Some(cause)
        );
    }
}

#[test]
fn casters_are_checked() {
    let field = field(&[commander(DUMMY, FRONT)], &[squad(DUMMY, FRONT)]);
    let fireball = spell(20, BALL);
    let caster = |squad, script: &[Casting<'static>]| Caster::new(squad, MAGE, keep(script));
    for (casters, expected) in [
        (vec![caster(1, &[])], "UnfitCaster"),
        (vec![caster(2, &[])], "UnfitCaster"),
        (vec![caster(0, &[]); 2], "UnfitCaster"),
        (vec![caster(0, &[fireball; 6])], "the spells of a script"),
        (vec![caster(0, &[fireball.with_time(0)])], "a casting time"),
    ] {
        assert_eq!(fault(field.with_casters(keep(&casters))), expected);
    }
}

#[test]
fn a_blow_needs_its_weapon() {
    let blow = |attacker: Unit, nth| {
        Blow::new(
            &Armoury::new(WEAPONS, SHAPES),
            &attacker,
            nth,
            &DUMMY,
            Assumptions::USUAL,
        )
    };
    assert_eq!(blow(knights(1), 2).unwrap().weapon(), HOOF);
    assert_eq!(fault(blow(knights(1), 3)), "NotInArmoury");
    assert_eq!(fault(blow(DUMMY, 0)), "NotInArmoury");
}
