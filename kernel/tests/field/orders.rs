//! What squads and commanders do under each order, and whom they go for.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const ARCHER: Unit = CHAMPION.with_weapons(&[DAGGER, BOW]);

fn film(army: &[Squad<'static>], enemy: Orders, rounds: u32) -> Film {
    Film::of(&field(army, &[squad(DUMMY, enemy)]), 0, rounds)
}

fn column(figure: Figure) -> u8 {
    figure.square().column
}

#[test]
fn with_no_order_archers_fire_and_others_attack_and_throw_on_the_way() {
    let archer = film(&[squad(ARCHER, FRONT)], STAND, 4);
    assert_eq!(column(archer.last()[0]), 27);
    assert!(archer.count(is_shot) >= 4);
    let thrower = film(
        &[squad(CHAMPION.with_weapons(&[DAGGER, JAVELIN]), FRONT)],
        STAND,
        8,
    );
    assert_eq!((column(thrower.last()[0]), thrower.count(is_shot)), (51, 2));
}

#[test]
fn archers_who_attack_do_not_shoot() {
    let film = film(&[squad(ARCHER, ATTACK)], STAND, 5);
    assert_eq!((column(film.last()[0]), film.count(is_shot)), (51, 0));
}

#[test]
fn those_who_fire_come_just_in_range() {
    let film = film(
        &[squad(
            CHAMPION.with_weapons(&[CROSSBOW]),
            FRONT.with_order(Order::Fire),
        )],
        STAND,
        8,
    );
    assert_eq!(column(film.last()[0]), 52 - 20);
}

#[test]
fn a_squad_holds_first_and_shoots_meanwhile_unless_it_is_to_fire() {
    for (order, shoots) in [(Order::Attack, true), (Order::Fire, false)] {
        let film = film(
            &[squad(ARCHER, FRONT.with_order(order).with_hold(2))],
            STAND,
            4,
        );
        assert_eq!(column(film.after(2)[0]), 27);
        assert_eq!(film.ticks_of(is_shot)[0] < 2 * ROUND, shoots);
        assert_eq!(column(film.last()[0]) > 27, order == Order::Attack);
    }
}

#[test]
fn those_who_keep_their_distance_back_away() {
    let slow = squad(DUMMY.with_stat(Stat::Speed, 4), FRONT);
    let backed = |order| {
        let archer = squad(ARCHER.with_weapons(&[CROSSBOW]), FRONT.with_order(order));
        column(Film::of(&field(&[archer], &[slow]), 0, 14).last()[0])
    };
    assert!(backed(Order::Fire) >= 27);
    assert!(backed(Order::KeepDistance) < 20);
}

#[test]
fn a_guard_stays_by_its_commander_and_attacks_once_he_has_gone() {
    let guard = squad(Unit::new(1, 30, 3), FRONT.with_order(Order::Guard)).led_by(0);
    let staying = film(&[commander(DUMMY, STAND.at(12, 20)), guard], STAND, 8);
    assert_eq!(column(staying.last()[1]), 14);
    let leaving = commander(militia(1), FRONT.at(12, 20).with_order(Order::Retreat));
    let left = film(
        &[leaving, guard, commander(DUMMY, STAND.at(10, 11))],
        STAND,
        8,
    );
    assert_eq!(column(left.last()[1]), 51);
}

#[test]
fn those_who_retreat_have_fled_but_the_immobile_are_lost() {
    let retreat = FRONT.with_order(Order::Retreat);
    for (unit, dead, fled) in [
        (militia(5), 0.0, 5.0),
        (militia(5).with(Trait::Immobile), 5.0, 0.0),
    ] {
        let tally = sample(&field(&[squad(unit, retreat)], &[squad(DUMMY, STAND)]), 3);
        assert_eq!(
            (
                tally.losses(0).dead().value(),
                tally.losses(0).fled().value()
            ),
            (dead, fled)
        );
        assert_eq!(tally.wins(1).value(), 1.0);
        assert!(tally.rounds().value() <= 4.0);
    }
}

#[test]
fn those_who_hold_and_retreat_break_off_a_melee() {
    let orders = FRONT.with_order(Order::Retreat).with_hold(5);
    let film = film(
        &[squad(CHAMPION.with_weapons(&[DAGGER]), orders)],
        FRONT,
        12,
    );
    assert!(film.count(is_swing_by(0)) > 0);
    assert_eq!(film.after(5)[0].status(), Status::Fighting);
    assert_eq!(film.last()[0].status(), Status::Fled);
}

#[test]
fn a_commander_stays_behind_his_troops_and_attacks_if_he_has_none() {
    let leader = commander(CHAMPION, Orders::NONE);
    assert_eq!(
        column(film(&[leader, squad(CHAMPION, FRONT)], STAND, 10).last()[0]),
        51 - 5
    );
    assert_eq!(column(film(&[leader], STAND, 10).last()[0]), 51);
}

#[test]
fn a_commander_stays_behind_troops_who_are_in_the_air() {
    let flier = CHAMPION.with(Trait::Flying);
    let field = field(
        &[commander(flier, Orders::NONE), squad(flier, FRONT)],
        &[squad(DUMMY, STAND)],
    );
    let film = Film::of(&assuming(field, Assumption::SlowFlight), 0, 10);
    assert!(film.after(1)[1].is_airborne());
    assert!(film.follow(0).all(|leader| column(leader) < 50));
}

#[test]
fn a_large_unit_pushes_through_small_friends_and_others_go_round() {
    let wall = squad(Unit::new(21, 50, 3), STAND.with_formation(Formation::Line));
    for (size, is_straight) in [(6, true), (5, false)] {
        let walker = squad(Unit::new(1, 50, size), FRONT.at(25, 20));
        let film = film(&[walker, wall], STAND, 9);
        assert!(column(film.last()[0]) > 50);
        assert_eq!(
            film.follow(0).all(|one| one.square().row == 20),
            is_straight
        );
    }
}

/// The squads at which an archer first shoots, in some trials.
fn squads_shot_at(target: Target, enemies: &[Squad<'static>]) -> Vec<usize> {
    let bow = Weapon::missile(keep(&[mundane(0, Edge::Pierce)]), Range::Squares(99), 0);
    let archer = CHAMPION
        .with_weapons(&[EXTRA])
        .with_stat(Stat::Precision, 100);
    let army = [squad(archer, FRONT.with_target(target))];
    let field = try_field([&army, enemies], armoury_with(bow).weapons(), SHAPES).unwrap();
    let figures = deployment(&field);
    let mut squads = first_seen(&field, 60, 1, |event| match event {
        Event::Shot { to, .. } => Some(figures.iter().find(|one| one.square() == to)?.squad() - 1),
        _ => None,
    });
    squads.sort_unstable();
    squads.dedup();
    squads
}

#[test]
fn each_target_is_found_and_the_closest_stands_in_for_one_that_is_missing() {
    let enemies = [
        squad(DUMMY, STAND),
        squad(archers(1), STAND.at(22, 12)),
        squad(knights(1), STAND.at(22, 15)),
        squad(DUMMY.with_stat(Stat::Speed, 18), STAND.at(22, 18)),
        squad(DUMMY.with(Trait::Flying), STAND.at(22, 21)),
        squad(giants(1), STAND.at(22, 24)),
        squad(elephants(1), STAND.at(22, 27)),
        squad(DUMMY, STAND.at(10, 20)),
    ];
    for &target in Target::ALL {
        let expected: &[usize] = match target {
            Target::Closest => &[0],
            Target::Random => &[0, 1, 2, 3, 4, 5, 6, 7],
            Target::Archers => &[1],
            Target::Cavalry => &[2, 3],
            Target::Fliers => &[4],
            Target::Large => &[6],
            Target::Rear => &[7],
        };
        assert_eq!(squads_shot_at(target, &enemies), expected, "{target:?}");
    }
    assert_eq!(squads_shot_at(Target::Large, &enemies[..6]), [5]);
    assert_eq!(squads_shot_at(Target::Fliers, &enemies[..4]), [0]);
}

#[test]
fn a_squad_keeps_its_target_while_that_is_in_the_air() {
    let hunter = CHAMPION.with_weapons(&[DAGGER]).with_stat(Stat::Speed, 6);
    let field = field(
        &[
            squad(hunter, ATTACK.at(27, 11).with_target(Target::Fliers)),
            squad(DUMMY, STAND.at(10, 28)),
        ],
        &[
            squad(DUMMY.with(Trait::Flying), ATTACK.with_target(Target::Rear)),
            squad(DUMMY, STAND.at(27, 11)),
        ],
    );
    let victims = first_seen(&field, 20, 20, |event| match event {
        Event::Swing { on, .. } => Some(on.unit),
        _ => None,
    });
    assert_eq!(victims, [2; 20]);
}
