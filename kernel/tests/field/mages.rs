//! Mages and their scripts, and sources with no caster.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::WIZARD;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const STORM: &[Source] = &[Source::storm(Damage::new(1), 0.5)];

fn lone_mage(orders: Orders, script: &[Casting<'static>]) -> Field<'static> {
    with_script(
        field(&[commander(WIZARD, orders)], &[squad(DUMMY, STAND)]),
        script,
    )
}

fn steps(field: &Field<'_>, rounds: u32) -> Vec<u8> {
    seen(field, 1, rounds, |event| match event {
        Event::Cast { step, .. } => Some(step),
        _ => None,
    })
}

#[test]
fn a_mage_repeats_his_last_spell_unless_he_is_to_attack_or_retreat() {
    let script = [spell(0, BALL); 3];
    assert_eq!(steps(&lone_mage(STAND, &script), 6)[..5], [0, 1, 2, 2, 2]);
    for order in [Order::Attack, Order::Retreat] {
        assert_eq!(
            steps(&lone_mage(FRONT.with_order(order), &script), 20),
            [0, 1, 2]
        );
    }
}

#[test]
fn a_mage_passes_over_what_he_cannot_cast_and_stops_with_his_gems() {
    let too_high = Casting::new(Cost::new(Path::Fire, 4, 0), BALL);
    let with_a_gem = Casting::new(Cost::new(Path::Fire, 1, 0).with_gems(1), BALL);
    assert_eq!(
        steps(&lone_mage(STAND, &[too_high, with_a_gem]), 60),
        [1, 1, 1]
    );
}

#[test]
fn a_spell_takes_its_time_and_goes_off_half_way() {
    let film = Film::of(&lone_mage(STAND, &[spell(0, BALL).with_time(200)]), 0, 20);
    assert!((7000..9000).contains(&film.ticks_of(is_cast)[0]));
    assert!(
        film.gaps(is_cast)
            .iter()
            .all(|gap| gap.abs_diff(2 * ROUND) <= 625)
    );
}

#[test]
fn a_mage_passes_out_after_five_casts_of_23_fatigue() {
    let film = Film::of(&lone_mage(STAND, &[spell(20, BALL)]), 0, 7);
    assert_eq!(film.count(is_cast), 5);
    assert_eq!(
        film.ticks_of(|event| matches!(event, Event::PassedOut { .. })),
        film.ticks_of(is_cast)[4..]
    );
}

#[test]
fn a_mage_advances_into_range_only_if_he_may() {
    let script = [spell(0, BALL).with_range(10)];
    for (order, column) in [
        (Order::Cast, 27),
        (Order::AdvanceAndCast, 42),
        (Order::StayBehind, 42),
    ] {
        let film = Film::of(&lone_mage(FRONT.with_order(order), &script), 0, 6);
        assert_eq!(film.last()[0].square().column, column);
        assert_eq!(film.count(is_cast) > 0, column == 42);
    }
}

#[test]
fn a_mage_spares_his_friends_or_holds_his_spell() {
    const WIDE: &[Source] = &[Source::blast(Damage::new(10), 9)];
    const KIND: &[Source] = &[WIDE[0].sparing_friends()];
    let army = [
        commander(WIZARD, STAND.at(10, 20).with_hold(5)),
        squad(DUMMY.with_stat(Stat::Speed, 80), FRONT),
    ];
    for (parts, casts) in [(WIDE, false), (KIND, true)] {
        let field = with_script(field(&army, &[squad(DUMMY, STAND)]), &[spell(0, parts)]);
        let film = Film::of(&field, 0, 5);
        assert_eq!(film.count(is_cast) > 0, casts);
        assert_eq!(film.last()[1].hit_points().0, 60_000);
    }
}

#[test]
fn mages_on_both_sides_weigh_an_area_alike() {
    const PAIR: &[Source] = &[Source::blast(Damage::new(10), 2)];
    let army = [
        commander(WIZARD, STAND.at(10, 20)),
        squad(DUMMY, STAND.at(26, 20)),
        squad(DUMMY, STAND),
    ];
    let casters = [0, 3].map(|squad| Caster::new(squad, MAGE, keep(&[spell(0, PAIR)])));
    let field = field(&army, &army).with_casters(keep(&casters)).unwrap();
    let depths = |mage| {
        seen(&field, 30, 10, |event| match event {
            Event::Cast { unit, to, .. } if unit == mage => Some(to.column.min(79 - to.column)),
            _ => None,
        })
    };
    assert_close(mean(&depths(0)), mean(&depths(3)), 0.2);
}

#[test]
fn a_wound_interrupts_a_spell_and_a_combat_caster_half_as_often() {
    let scratch = Source::blast(Damage::new(100).capped(), Source::BATTLEFIELD).on_rounds(1..=1);
    for (mage, chance) in [(WIZARD, 0.25), (WIZARD.with(Trait::CombatCaster), 0.12)] {
        let ours = Battle::new(RULES, keep(&[commander(mage, STAND)]), keep(&[scratch])).unwrap();
        let theirs = Battle::new(RULES, keep(&[squad(DUMMY, STAND)]), &[]).unwrap();
        let field = Field::new([ours, theirs], Armoury::new(&[], &[])).unwrap();
        let field = with_script(field, &[spell(0, BALL).with_time(400)]);
        let is_interrupted = |events: &Vec<Event>| events.contains(&Event::Interrupted { unit: 0 });
        assert_mean(
            &battles(&field, 800, 2)
                .iter()
                .map(is_interrupted)
                .collect::<Vec<_>>(),
            chance,
        );
    }
}

#[test]
fn an_enchantment_is_cast_once_and_strikes_until_round_100() {
    let film = Film::of(&lone_mage(STAND, &[spell(0, STORM)]), 0, 110);
    let strikes = film.ticks_of(|event| damage_roll(event).is_some());
    assert_eq!(film.count(is_cast), 1);
    assert_eq!(strikes.last().unwrap() / ROUND, 99);
    assert_close(strikes.len() as f64, 0.5 * 99.5 * 7500.0 / 320.0, 100.0);
}

#[test]
fn an_enchantment_ends_with_its_caster() {
    let army = [
        commander(Unit::new(1, 50, 3), STAND),
        commander(DUMMY, STAND.at(10, 11)),
    ];
    let killer = squad(
        DUMMY
            .with_weapons(&[GREAT_SWORD])
            .with_stat(Stat::Strength, 100),
        FRONT,
    );
    let film = Film::of(
        &with_script(field(&army, &[killer]), &[spell(0, STORM)]),
        0,
        30,
    );
    let death = film.ticks_of(|event| matches!(event, Event::Death { .. }))[0];
    let strikes = film.ticks_of(|event| matches!(event, Event::Damage { by: Some(0), .. }));
    assert!(strikes.len() > 10 && strikes.iter().all(|&tick| tick <= death));
}
