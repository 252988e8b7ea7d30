//! How squads and armies break, and how a battle ends.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const STEADY: Unit = Unit::new(1, 49, 3);
const DESERTER: Orders = FRONT.at(10, 11).with_order(Order::Retreat);

fn statuses(figures: &[Figure]) -> Vec<Status> {
    figures.iter().map(Figure::status).collect()
}

#[test]
fn troops_rout_when_their_last_commander_has() {
    let army = [commander(STEADY, DESERTER), squad(STEADY, STAND)];
    let film = Film::of(&field(&army, &[squad(DUMMY, STAND)]), 0, 9);
    assert_eq!(film.after(1)[1].status(), Status::Fleeing);
    assert_eq!(
        statuses(film.last()),
        [Status::Fled, Status::Fled, Status::Fighting]
    );
}

#[test]
fn the_leaderless_mindless_stand_still_and_a_third_dissolve_each_round() {
    let army = [
        commander(STEADY, DESERTER),
        squad(Unit::new(600, 50, 3).with_stat(Stat::Speed, 2), FRONT),
    ];
    let film = Film::of(&field(&army, &[squad(DUMMY, STAND.at(10, 20))]), 0, 3);
    let is_dead: Vec<_> = film.after(2)[1..601]
        .iter()
        .map(|one| one.status() == Status::Dead)
        .collect();
    assert_mean(&is_dead, 0.33);
    let squares = |rounds| {
        film.after(rounds)[1..]
            .iter()
            .map(Figure::square)
            .collect::<Vec<_>>()
    };
    assert_eq!(squares(1), squares(3));
}

#[test]
fn leaderless_berserkers_run_once_their_rage_is_over() {
    let raging = Unit::new(1, 99, 3)
        .with_stat(Stat::Berserk, 40)
        .with_hit_points(1000)
        .with_stat(Stat::Speed, 1);
    let army = [commander(STEADY, DESERTER), squad(raging, FRONT)];
    let film = Film::of(&field(&army, &[squad(DUMMY, STAND)]), 0, 9);
    assert_eq!(
        [3, 9].map(|rounds| film.after(rounds)[1].status()),
        [Status::Fighting, Status::Fleeing]
    );
}

#[test]
fn an_army_routs_when_three_quarters_of_its_hit_points_have_gone() {
    let (slave, defender) = (
        STEADY.with(Trait::Slave),
        STEADY.with(Trait::ProvinceDefence),
    );
    for (deserter, status) in [
        (STEADY.with_hit_points(29), Status::Fighting),
        (STEADY.with_hit_points(30), Status::Fleeing),
        (slave.with_hit_points(59), Status::Fighting),
        (slave.with_hit_points(60), Status::Fleeing),
        (defender.with_hit_points(119), Status::Fighting),
        (defender.with_hit_points(120), Status::Fleeing),
    ] {
        let army = [squad(STEADY, STAND), squad(deserter, DESERTER)];
        let film = Film::of(&field(&army, &[squad(DUMMY, STAND)]), 0, 2);
        assert_eq!(film.last()[0].status(), status);
    }
}

#[test]
fn a_router_has_4_less_defence_and_does_not_strike() {
    let slow = DUMMY
        .with_weapons(&[SPEAR])
        .with_stat(Stat::Speed, 1)
        .with_stat(Stat::Unsurroundable, 9);
    let hunter = CHAMPION.with_weapons(&[DAGGER]).with_stat(Stat::Speed, 40);
    let field = field(
        &[squad(hunter, FRONT)],
        &[squad(slow, FRONT.with_order(Order::Retreat))],
    );
    assert_mean(&seen(&field, 30, 15, defence_rolled), 6.0 + DRN);
    assert_eq!(count(&field, 30, 15, is_swing_by(1)), 0);
}

#[test]
fn poison_still_kills_beyond_the_edge() {
    let venom = Source::blast(
        Damage::new(150).with_element(Element::Poison),
        Source::BATTLEFIELD,
    )
    .on_rounds(0..=0);
    let runner = squad(
        STEADY.with_hit_points(100).with_stat(Stat::Speed, 40),
        DESERTER,
    );
    let ours = Battle::new(RULES, keep(&[runner]), keep(&[venom])).unwrap();
    let theirs = Battle::new(RULES, keep(&[squad(DUMMY, STAND)]), &[]).unwrap();
    let tally = sample(
        &Field::new([ours, theirs], Armoury::new(&[], &[])).unwrap(),
        5,
    );
    let losses = tally.losses(0);
    assert_eq!(
        [tally.rounds(), losses.dead(), losses.fled()].map(|mean| mean.value()),
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn in_a_stalemate_the_attacker_routs_after_150_rounds() {
    for is_first_defending in [false, true] {
        let field = clash(STEADY, STEADY).with_first_defending(is_first_defending);
        let tally = sample(&field, 2);
        assert_eq!(tally.wins(0).value(), f64::from(is_first_defending));
        assert_eq!(tally.rounds_to_rout().value(), 150.0);
    }
}

#[test]
fn after_200_rounds_all_die() {
    let snail = squad(
        STEADY
            .with_stat(Stat::Speed, 1)
            .with_stat(Stat::Encumbrance, 3000)
            .with_hit_points(60_000)
            .with_weapons(&[DAGGER]),
        FRONT,
    );
    // Each swing knocks its owner out for twenty rounds, and then he is too slow to get away.
    let tally = sample(&field(&[snail], &[snail]), 1);
    assert_eq!(tally.rounds().value(), 200.0);
    assert_eq!(
        [0, 1].map(|army| (tally.wins(army).value(), tally.losses(army).dead().value())),
        [(0.0, 1.0); 2]
    );
}
