//! A mage with no script chooses for himself.

use crate::harness::*;
use crate::troops::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// The places among the spells that he knows of those that he casts in four rounds.
fn choices(known: &[Casting<'static>], target: Unit) -> Vec<u8> {
    let steps = steps_of(0, &against(target, caster(0, &[]).knowing(keep(known))), 4);
    steps.iter().map(|step| step - 8).collect()
}

fn bolt(element: Element, amount: u16) -> Casting<'static> {
    sure(&[Source::blow(negating(amount).with_element(element))])
}

#[test]
fn he_picks_what_the_enemy_does_not_resist() {
    let known = [bolt(Element::Fire, 20), bolt(Element::Shock, 15)];
    assert_eq!(choices(&known, DUMMY), [0; 4]);
    assert_eq!(
        choices(&known, DUMMY.with_resistance(Element::Fire, 15)),
        [1; 4]
    );
}

#[test]
fn he_picks_an_area_for_a_crowd_and_a_bolt_for_one() {
    let known = [
        sure(&[Source::blast(negating(10), 3)]),
        bolt(Element::Fire, 20),
    ];
    assert_eq!(choices(&known, DUMMY), [1; 4]);
    assert_eq!(
        choices(&known, Unit::new(12, 50, 3).with_hit_points(500)),
        [0; 4]
    );
}

#[test]
fn he_picks_the_less_tiring_of_two_alike() {
    let known = [5, 0, 30].map(|fatigue| Casting::new(Cost::new(Path::Fire, 1, fatigue), BALL));
    assert_eq!(choices(&known, DUMMY), [1; 4]);
}

#[test]
fn he_takes_a_buff_once() {
    assert_eq!(
        choices(&[on_himself(Buff::Luck), bolt(Element::Fire, 9)], DUMMY),
        [0, 1, 1, 1]
    );
}

#[test]
fn he_leaves_what_is_beyond_him_out_of_range_useless_or_needs_a_plan() {
    let known = [
        Casting::new(Cost::new(Path::Fire, 2, 0), BALL),
        Casting::new(Cost::new(Path::Fire, 1, 0).with_gems(1), BALL),
        sure(BALL).with_range(10),
        sure(&[BALL[0].only_against(Trait::Undead)]),
        sure(&[Source::storm(fire(9), 0.5)]),
        on_himself(Buff::CommunionSlave),
        sure(&[on_one(FieldEffect::SendHome)]).with_range(0),
    ];
    let mage = Caster::new(0, adept(1).with_gems(Levels::NONE.with(Path::Fire, 9)), &[]);
    assert_eq!(
        steps_of(0, &against(DUMMY, mage.knowing(keep(&known))), 4),
        []
    );
}

#[test]
fn he_keeps_to_the_squad_that_he_is_given() {
    let field = field(
        &[commander(WIZARD, STAND)],
        &[squad(DUMMY, STAND), squad(DUMMY, REAR)],
    );
    let mage = caster(0, &[])
        .knowing(keep(&[bolt(Element::Acid, 30)]))
        .aiming_at(Some(2));
    let figures = after(&with_casters(field, &[mage]), 0, 9);
    assert_eq!(
        [1, 2].map(|unit| figures[unit].hit_points().0 < 60_000),
        [false, true]
    );
}
