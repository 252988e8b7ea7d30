//! What a unit's own traits and figures do in a fight.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

fn against_one_who_stands(attacker: Unit, target: Unit) -> Field<'static> {
    field(&[squad(attacker, FRONT)], &[squad(target, STAND)])
}

#[test]
fn a_unit_walks_three_quarters_of_a_square_a_round_for_each_point_of_speed() {
    for (unit, squares) in [
        (militia(1), 18.0),
        (militia(1).with_stat(Stat::Speed, 6), 9.0),
        (
            militia(1).with_stat(Stat::Speed, 6).with(Trait::Quick),
            18.0,
        ),
        (militia(1).with(Trait::Immobile), 0.0),
    ] {
        let film = Film::of(&against_one_who_stands(unit, DUMMY), 0, 2);
        assert_close(
            f64::from(film.last()[0].square().column) - 27.0,
            squares,
            1.0,
        );
    }
}

#[test]
fn a_strike_takes_about_a_round_and_half_of_that_for_the_quick() {
    for (unit, ticks) in [(CHAMPION, 7500.0), (CHAMPION.with(Trait::Quick), 3750.0)] {
        let film = Film::of(
            &against_one_who_stands(unit.with_weapons(&[SWORD]), DUMMY),
            0,
            120,
        );
        assert_mean(&film.gaps(is_swing_by(0)), ticks);
    }
}

#[test]
fn an_attack_costs_encumbrance_once() {
    let soldier = swordsmen(1);
    for (unit, fatigue) in [
        (soldier, 6),
        (soldier.with_weapons(&[SWORD, DAGGER, HOOF]), 7),
        (riding(soldier, HORSE), 4),
        (soldier.with_stat(Stat::Encumbrance, 0), 0),
    ] {
        let film = Film::of(&against_one_who_stands(unit, DUMMY), 0, 5);
        let first = film
            .follow(0)
            .map(|one| one.fatigue())
            .find(|&fatigue| fatigue > 0);
        assert_eq!(first.unwrap_or(0), fatigue);
    }
}

#[test]
fn the_tired_pass_out_and_recover_unless_reinvigoration_keeps_them_going() {
    let heavy = swordsmen(1).with_stat(Stat::Encumbrance, 17);
    let film = Film::of(&against_one_who_stands(heavy, DUMMY), 0, 30);
    let passed_out = film.ticks_of(|event| matches!(event, Event::PassedOut { .. }));
    assert!(passed_out.len() > 2);
    assert_eq!(film.ticks_of(is_swing_by(0))[5], passed_out[0]);
    assert!(
        film.follow(0)
            .all(|one| one.is_helpless() == (one.fatigue() >= 100))
    );
    let film = Film::of(
        &against_one_who_stands(heavy.with_stat(Stat::Reinvigoration, 20), DUMMY),
        0,
        30,
    );
    assert!(film.follow(0).all(|one| !one.is_helpless()));
}

#[test]
fn each_blow_harasses_but_for_the_points_that_the_unsurroundable_ignore() {
    let flurry = touch(&[mundane(0, Edge::Blunt)]).with_blows(7);
    for (ignored, defence) in [(0, 4.0), (4, 8.0), (9, 10.0)] {
        let field = trial_of(
            flurry,
            CHAMPION,
            DUMMY.with_stat(Stat::Unsurroundable, ignored),
        );
        let seventh = |events: Vec<Event>| events.into_iter().filter_map(defence_rolled).nth(6);
        let rolls: Vec<_> = battles(&field, 400, 4)
            .into_iter()
            .filter_map(seventh)
            .collect();
        assert_mean(&rolls, defence + DRN);
    }
}

#[test]
fn a_heavy_blow_damages_a_shield_and_a_heavier_one_breaks_it() {
    let shielded = DUMMY.with_parry(250).with_stat(Stat::ShieldProtection, 100);
    for (amount, left) in [(200, 100.0), (350, 80.0), (500, 50.0)] {
        let field = hitting(&[Source::blow(Damage::new(amount))], shielded);
        let second =
            |events: Vec<Event>| Some(events.into_iter().filter_map(damage_roll).nth(1)?.1);
        let totals: Vec<_> = battles(&field, 200, 5)
            .into_iter()
            .filter_map(second)
            .collect();
        assert_mean(&totals, left + DRN - left / 4.0 / 36.0);
    }
}

#[test]
fn regeneration_heals_its_share_each_round() {
    let troll = DUMMY
        .with_hit_points(1005)
        .with_stat(Stat::Regeneration, 10);
    let field = trial_of(
        touch(&[Source::blow(Damage::new(350))]).with_ammo(1),
        CHAMPION,
        troll,
    );
    let mut hit_points: Vec<_> = Film::of(&field, 0, 10)
        .follow(1)
        .map(|one| one.hit_points().0)
        .collect();
    hit_points.dedup();
    let hurt = hit_points[1];
    assert_eq!(
        hit_points,
        [1005, hurt, hurt + 101, hurt + 202, hurt + 303, 1005]
    );
}

#[test]
fn a_fire_shield_burns_by_how_short_the_weapon_is() {
    let attacker = CHAMPION.with_resistance(Element::Fire, 10);
    let burns = |weapon, shield| {
        let field = against_one_who_stands(
            attacker.with_weapons(&[weapon]),
            DUMMY.with_stat(Stat::FireShield, shield),
        );
        seen(&field, 10, 30, |event| match event {
            Event::Damage {
                by: Some(1),
                attack,
                ..
            } => Some(attack),
            _ => None,
        })
    };
    assert_mean(&burns(DAGGER, 7), 7.0 + DRN);
    assert_mean(&burns(SPEAR, 7), 4.0 + DRN);
    assert_eq!(burns(SPEAR, 3), []);
}

#[test]
fn a_berserker_gains_attack_and_never_runs() {
    let berserker = Unit::new(1, 30, 3)
        .with_hit_points(300)
        .with_weapons(&[DAGGER])
        .with_stat(Stat::Encumbrance, 0);
    let berserker = berserker
        .with(Trait::Berserker)
        .with_stat(Stat::Berserk, 5)
        .with_stat(Stat::Reinvigoration, 9)
        .with(Trait::Inanimate);
    let field = hitting(&[Source::blow(Damage::new(30))], berserker);
    let last_attack = |events: Vec<Event>| {
        events.into_iter().rev().find_map(|event| match event {
            Event::Swing { by, attack, .. } if by.unit == 1 => Some(attack),
            _ => None,
        })
    };
    let attacks: Vec<_> = battles(&field, 200, 7)
        .into_iter()
        .filter_map(last_attack)
        .collect();
    assert_mean(&attacks, 15.0 + DRN);
    let tally = sample(&field, 50);
    assert!(tally.losses(1).dead().value() > 0.8);
    assert_eq!(tally.losses(1).fled().value(), 0.0);
}

#[test]
fn a_flier_is_out_of_reach_for_half_a_round_and_lands_beside_its_enemy() {
    let film = Film::of(
        &against_one_who_stands(militia(1).with(Trait::Flying), DUMMY),
        0,
        1,
    );
    assert_eq!(
        film.follow(0).filter(Figure::is_airborne).count() as u32,
        ROUND / 2 / MOMENT
    );
    let [flier, target] = [0, 1].map(|unit| film.last()[unit].square());
    assert_eq!(
        flier.column.abs_diff(target.column) + flier.row.abs_diff(target.row),
        1
    );
    assert_eq!(film.count(is_swing_by(0)), 1);
}

#[test]
fn a_trampler_walks_over_the_smaller_only() {
    let is_trample = |event| matches!(event, Event::Trample { .. });
    let nimble = DUMMY.with_stat(Stat::Defence, 100);
    let beast = elephants(1)
        .with_weapons(&[])
        .with_stat(Stat::Encumbrance, 0);
    let film = Film::of(&against_one_who_stands(beast, nimble), 0, 10);
    assert!(film.gaps(is_trample).iter().all(|&gap| gap == 2500));
    assert_eq!(
        usize::from(60_000 - film.last()[1].hit_points().0),
        film.count(is_trample)
    );
    assert_ne!(film.last()[1].square(), film.after(0)[1].square());

    let clumsy = against_one_who_stands(beast, DUMMY.with_stat(Stat::Defence, 0));
    assert_mean(
        &seen(&clumsy, 5, 20, |event| Some(damage_roll(event)?.0)),
        7.0 + 9.0 + DRN,
    );
    let as_large = Unit::new(1, 50, 9).with_hit_points(9000);
    assert_eq!(
        count(
            &against_one_who_stands(elephants(1), as_large),
            1,
            10,
            is_trample
        ),
        0
    );
}

#[test]
fn each_aura_harms_those_beside_it_in_its_own_way() {
    let bearer = [Element::Fire, Element::Cold, Element::Poison]
        .into_iter()
        .fold(DUMMY, |unit, element| unit.with_resistance(element, 50));
    for (aura, tires) in [
        (Stat::HeatAura, true),
        (Stat::ChillAura, true),
        (Stat::PoisonAura, false),
    ] {
        let film = Film::of(&clash(bearer.with_stat(aura, 9), DUMMY), 0, 12);
        let [bearer, victim] = [0, 1].map(|unit| film.last()[unit]);
        assert_eq!(
            (victim.fatigue() > 0, victim.hit_points().0 < 60_000),
            (tires, !tires)
        );
        assert_eq!((bearer.fatigue(), bearer.hit_points().0), (0, 60_000));
    }
}

#[test]
fn fear_works_from_5_and_dread_only_on_those_who_see_it() {
    let fled = |stat, value, victims: Unit| {
        let field = clash(DUMMY.with_stat(stat, value), victims.with_weapons(&[]));
        let films = (0..5).map(|trial| Film::of(&field, trial, 20));
        films
            .filter(|film| film.last()[1].status() != Status::Fighting)
            .count()
    };
    let seeing = militia(1).with(Trait::IgnoresDread);
    assert_eq!(
        [fled(Stat::Fear, 5, seeing), fled(Stat::Fear, 4, seeing)],
        [5, 0]
    );
    assert_eq!(
        [
            fled(Stat::Dread, 5, militia(1)),
            fled(Stat::Dread, 5, seeing)
        ],
        [5, 0]
    );
}

#[test]
fn a_second_shape_is_fresh_and_a_shrunken_one_keeps_its_wounds() {
    let blow = touch(&[Source::blast(Damage::new(100), 1)]).with_ammo(1);
    let changed = |target: Unit| {
        let film = Film::of(
            &trial_of(blow, CHAMPION, target.with_next_shape(WOLF)),
            0,
            4,
        );
        film.follow(1)
            .find(|one| one.shape() == Some(WOLF))
            .map(|one| one.hit_points().0)
    };
    assert_eq!(changed(DUMMY.with_hit_points(10)), Some(14));
    assert_eq!(changed(DUMMY.with_hit_points(500)), None);
    assert!(
        changed(DUMMY.with_hit_points(500).with_stat(Stat::ShrinksAt, 450))
            .is_some_and(|left| left > 350)
    );
}

#[test]
fn a_missile_has_its_ammunition_and_its_time_to_reload() {
    let crossbow = CHAMPION.with_weapons(&[DAGGER, CROSSBOW]);
    let film = Film::of(&against_one_who_stands(crossbow, DUMMY), 0, 40);
    assert_eq!(film.count(is_shot), 12);
    assert!(
        film.gaps(is_shot)
            .iter()
            .all(|gap| (13_875..=16_125).contains(gap))
    );
    assert!(film.ticks_of(is_swing_by(0))[0] > film.ticks_of(is_shot)[11]);
}

#[test]
fn nobody_shoots_with_an_enemy_beside_him_unless_his_weapon_is_for_that() {
    let sling = Weapon::missile(keep(&[mundane(0, Edge::Blunt)]), Range::Squares(30), 0);
    for (weapon, shoots) in [(sling, false), (sling.with(Quality::UsedInMelee), true)] {
        let slinger = squad(CHAMPION.with_weapons(&[EXTRA]), FRONT);
        let field = try_field(
            [&[slinger], &[squad(DUMMY, FRONT)]],
            armoury_with(weapon).weapons(),
            &[],
        );
        let shots = Film::of(&field.unwrap(), 0, 10).ticks_of(is_shot);
        assert_eq!(shots.iter().any(|&tick| tick > 4 * ROUND), shoots);
    }
}
