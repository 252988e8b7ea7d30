//! Armies that stand on a field, against the same army with no field.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const TRIALS: u64 = 2000;
const ROUNDS: usize = 5;

fn troops(unit: Unit, sources: &[Source]) -> Battle<'static> {
    Battle::new(RULES, keep(&[Squad::new(keep(&[unit]))]), keep(sources)).unwrap()
}

fn standing(army: Battle<'static>, mage: Caster<'static>) -> Field<'static> {
    let mages = Battle::new(RULES, keep(&[commander(CHAMPION, STAND)]), &[]).unwrap();
    with_casters(
        Field::standing([mages, army], Armoury::new(WEAPONS, SHAPES)).unwrap(),
        &[mage],
    )
}

fn spreads_on(field: &Field<'_>, trials: u64, rounds: usize) -> Vec<Spread> {
    let mut spreads = vec![Spread::EMPTY; 2 * rounds];
    field
        .sample_spreads(3, 0..trials, Slots::of(field).lend(), &mut spreads)
        .unwrap();
    spreads
}

/// In every round, the two must have lost and routed alike.
#[track_caller]
fn assert_agree(field: &Field<'_>, army: &Battle<'_>) {
    let mut plain = vec![Spread::EMPTY; 2 * ROUNDS];
    let mut members = vec![Member::EMPTY; army.members_needed()];
    army.sample(
        4,
        0..TRIALS,
        &mut members,
        &mut [Company::EMPTY],
        &mut plain,
    )
    .unwrap();
    assert!((0.1..0.97).contains(&plain[2 * ROUNDS - 1].losses().mean().value()));
    for (own, other) in spreads_on(field, TRIALS, ROUNDS).iter().zip(&plain) {
        for (own, other) in [
            (own.routed(), other.routed()),
            (own.losses().mean(), other.losses().mean()),
        ] {
            assert_close(
                own.value(),
                other.value(),
                4.0 * own.error().hypot(other.error()) + 0.002,
            );
        }
    }
}

#[test]
fn sources_of_fear_act_as_with_no_field() {
    let army = troops(Unit::new(24, 13, 3), &[Source::cast(RULES.fear(3), 2)]);
    assert_agree(&standing(army, caster(0, &[])), &army);
}

#[test]
fn a_mage_who_never_misses_does_what_a_source_does() {
    let blast = Source::blast(Damage::new(6), Source::BATTLEFIELD).with_accuracy(0.3);
    let fear = Source::cast(RULES.fear(3), Source::BATTLEFIELD).with_accuracy(0.2);
    let unit = Unit::new(24, 13, 3)
        .with_protection(4)
        .with(Trait::Inanimate);
    for part in [blast, fear] {
        assert_agree(
            &standing(troops(unit, &[]), caster(0, &[sure(&[part])])),
            &troops(unit, &[part]),
        );
    }
    let (square, trio) = (
        Source::blast(Damage::new(3), 1),
        Unit::new(3, 50, 3).with(Trait::Inanimate),
    );
    assert_agree(
        &standing(troops(trio, &[]), caster(0, &[sure(&[square])])),
        &troops(trio, &[square]),
    );
}

#[test]
fn scatter_grows_with_distance_up_to_the_range() {
    let hits = |distance, range| {
        let mage =
            caster(0, &[sure(BALL).with_precision(0).with_range(range)]).at_distance(distance);
        let field = standing(troops(DUMMY, &[]), mage);
        count(&field, 100, 5, |event| damage_roll(event).is_some())
    };
    let [near, middling, far] = [2, 15, 50].map(|distance| hits(distance, 60));
    assert!(
        near > 470 && near > middling + 50 && middling > far + 50,
        "{near} {middling} {far}"
    );
    assert_eq!(hits(50, 15), middling);
}

#[test]
fn nobody_moves_and_nothing_is_summoned() {
    let field = standing(
        troops(knights(4), &[]),
        caster(0, &[sure(&[on_one(FieldEffect::Summon(WOLF))])]),
    );
    assert_eq!(after(&field, 0, 9), deployment(&field));
}

#[test]
fn the_last_round_has_its_checks_too() {
    let terror = Source::cast(RULES.frighten(5), Source::BATTLEFIELD);
    let slaughter = Source::blast(negating(500), 7);
    let army = troops(
        Unit::new(24, 5, 3),
        &[terror, slaughter].map(|source| source.on_rounds(100..=100)),
    );
    let spreads = spreads_on(&standing(army, caster(0, &[])), 5, 101);
    assert_eq!(
        [199, 201].map(|index| spreads[index].losses().mean().value()),
        [0.0, 1.0]
    );
}
