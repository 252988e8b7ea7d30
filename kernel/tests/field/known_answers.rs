//! Answers that were worked out elsewhere: the manual's examples, logs of real battles and a second calculator.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const HEAVY_INFANTRY: Unit = Unit::new(1, 10, 3)
    .with_armour(0, 18, 15)
    .with_stat(Stat::Defence, 7)
    .with_parry(4)
    .with_stat(Stat::ShieldProtection, 16)
    .with_weapons(&[SWORD]);
const BARBARIAN: Unit = barbarians(1).with_stat(Stat::Defence, 9);

fn blow(attacker: Unit, target: Unit, assumptions: Assumptions) -> Blow {
    Blow::new(
        &Armoury::new(WEAPONS, SHAPES),
        &attacker,
        0,
        &target,
        assumptions,
    )
    .unwrap()
}

#[test]
fn heavy_infantry_have_defence_8_and_12_with_the_shield() {
    let veteran = HEAVY_INFANTRY.with_stat(Stat::Attack, 13);
    let blow = blow(veteran, HEAVY_INFANTRY, Assumptions::USUAL);
    assert_close(blow.clean(), 0.623907, 1e-6);
    assert_close(blow.shield(), 0.234613, 1e-6);
}

#[test]
fn a_barbarian_and_heavy_infantry_swing_at_each_other() {
    let there = blow(BARBARIAN, HEAVY_INFANTRY, Assumptions::USUAL);
    assert_close(there.clean(), 0.3760933, 1e-6);
    assert_close(there.shield(), 0.3222384, 1e-6);
    assert_close(there.odds().mean_damage(), 3.2323, 1e-4);
    let back = blow(HEAVY_INFANTRY, BARBARIAN, Assumptions::USUAL);
    assert_close(back.clean(), 0.4577259, 1e-6);
    assert_eq!(back.shield(), 0.0);
    assert_close(back.odds().mean_damage(), 3.8177, 1e-4);
    // The known chances to kill leave out beheading, which only a tenth of the hits can add to.
    for (blow, known) in [(there, 0.1350), (back, 0.0952)] {
        let on_the_head = (blow.clean() + blow.shield()) / 10.0;
        assert!(blow.odds().kill() > known && blow.odds().kill() < known + on_the_head);
    }
}

#[test]
fn spears_meet_tower_shields_and_axes_meet_bucklers() {
    for (attack, defence, parry, clean, shield) in [
        (8, 3, 7, 0.3016683, 0.5144153),
        (10, 6, 4, 0.4577259, 0.3050696),
    ] {
        let target = DUMMY.with_stat(Stat::Defence, defence).with_parry(parry);
        let blow = blow(
            militia(1).with_stat(Stat::Attack, attack),
            target,
            Assumptions::USUAL,
        );
        assert_close(blow.clean(), clean, 1e-6);
        assert_close(blow.shield(), shield, 1e-6);
    }
}

#[test]
fn a_barbarian_repels_heavy_infantry_half_as_often_if_parry_counts() {
    for (parry_counts, known) in [(false, 0.5011), (true, 0.2551)] {
        let assumptions = Assumptions::USUAL.with(Assumption::ParryStopsRepel, parry_counts);
        assert_close(
            blow(HEAVY_INFANTRY, BARBARIAN, assumptions).repelled(),
            known,
            1e-4,
        );
    }
}

#[test]
fn a_resistance_comes_off_first_and_then_twice_as_many_percent() {
    let venom = Damage::new(15)
        .with_element(Element::Poison)
        .with_armour(Armour::Negating);
    let target = DUMMY
        .with_protection(10)
        .with_resistance(Element::Fire, 15)
        .with_resistance(Element::Poison, 5);
    for (damage, totals, known) in [(fire(35), (46, 26), 14), (venom, (22, 12), 9)] {
        let rolls = seen(
            &hitting(&[Source::blow(damage)], target),
            30,
            60,
            damage_roll,
        );
        let found = rolls.iter().find(|roll| (roll.0, roll.1) == totals);
        assert_eq!(found.unwrap().2, known);
    }
}

#[test]
fn a_man_with_a_mace_reaches_only_the_legs_of_size_7() {
    let armoury = armoury_with(Weapon::melee(keep(&[mundane(200, Edge::Blunt)]), 1));
    let kill = |size| {
        let (attacker, target) = (CHAMPION.with_weapons(&[EXTRA]), Unit::new(1, 10, size));
        let blow = Blow::new(&armoury, &attacker, 0, &target, Assumptions::USUAL);
        blow.unwrap().odds().kill()
    };
    // A limb never kills. The torso has 5 shares of the hits, the head 1, and arms and legs 2 each.
    for (size, known) in [(7, 0.0), (6, 0.0), (5, 5.0 / 9.0), (4, 0.6), (1, 0.7)] {
        assert_close(kill(size), known, 1e-6);
    }
}

#[test]
fn a_missile_finds_size_6_twice_as_often_as_size_3() {
    let pair = keep(&[Unit::new(1, 50, 6).with_hit_points(9000), DUMMY]);
    let marksman = CHAMPION
        .with_stat(Stat::Precision, 100)
        .with_weapons(&[BOW]);
    let field = field(
        &[squad(marksman, FRONT)],
        &[Squad::new(pair).with_orders(STAND)],
    );
    let on_the_larger = seen(&field, 200, 6, |event| match event {
        Event::Roll { who, .. } => Some(who.unit == 1),
        _ => None,
    });
    assert_mean(&on_the_larger, 2.0 / 3.0);
}

#[test]
fn shots_scatter_by_precision_and_distance() {
    // Each step moves a shot's column by -1, 0 or 1, and so adds two thirds to the mean of its square.
    let spread = |score: i32, distance: i32| {
        let steps = |score: i32| {
            let most = (0..score).map(|drawn| (drawn + distance * 5 / 4) / score);
            f64::from(most.sum::<i32>() * i32::from(score / 2 - 2 < distance))
                / f64::from(2 * score)
        };
        (0.94 * steps(score) + 0.04 * steps(score / 2) + 0.02 * steps(score / 3)) * 2.0 / 3.0
    };
    let bow = Weapon::missile(keep(&[mundane(0, Edge::Pierce)]), Range::Squares(40), 0);
    for (precision, expected) in [
        (10, spread(10, 25)),
        (12, spread(14, 25)),
        (40, spread(70, 25)),
        (75, 0.0),
    ] {
        let field = trial_of(bow, CHAMPION.with_stat(Stat::Precision, precision), DUMMY);
        let squares = seen(&field, 60, 100, |event| match event {
            Event::Shot { to, .. } => Some((i32::from(to.column) - 52).pow(2)),
            _ => None,
        });
        assert_mean(&squares, expected);
    }
}

#[test]
fn fatigue_of_407_is_200_and_4_or_5_damage() {
    let exhausted = CHAMPION.with_stat(Stat::Encumbrance, 407);
    let field = trial_of(touch(&[Source::blow(Damage::new(0))]), exhausted, DUMMY);
    let lost = first_seen(&field, 1000, 5, |event| match event {
        Event::Hurt { who, lost, .. } if who.unit == 0 => Some(lost),
        _ => None,
    });
    assert!(lost.iter().all(|lost| [4, 5].contains(lost)));
    assert_mean(&lost, 4.14);
    assert_eq!(
        Film::of(&field, 0, 5)
            .follow(0)
            .map(|one| one.fatigue())
            .max(),
        Some(200)
    );
}

#[test]
fn the_damage_roll_has_its_known_means() {
    let negating = |amount| Source::blow(Damage::new(amount).with_armour(Armour::Negating));
    let man = Unit::new(1, 10, 3);
    for (amount, known) in [(0, 2.1271), (4, 4.7544), (15, 15.028)] {
        assert_close(negating(amount).hit_odds(&man).mean_damage(), known, 5e-4);
    }
    assert_close(negating(15).hit_odds(&man).kill(), 0.8585, 1e-4);
    let of_ulm = man.with_hit_points(12).with_protection(19);
    let fireball = Source::blast(fire(16), 1).hit_odds(&of_ulm);
    assert_close(fireball.mean_damage(), 7.4043, 1e-4);
    assert_close(fireball.kill(), 0.1932, 1e-4);
}

#[test]
fn piercing_takes_off_15_percent_rounded_down() {
    let plain = Source::blow(Damage::new(10));
    let piercing = Source::blow(Damage::new(10).with_edge(Edge::Pierce));
    let armoured = |protection| Unit::new(1, 10, 3).with_protection(protection);
    for (worn, left) in [(6, 6), (9, 8), (10, 9), (13, 12), (29, 25)] {
        assert_eq!(
            piercing.hit_odds(&armoured(worn)),
            plain.hit_odds(&armoured(left))
        );
    }
    // A shield of 16 that catches every blow, over protection 13.
    let shielded = DUMMY
        .with_protection(13)
        .with_parry(250)
        .with_stat(Stat::ShieldProtection, 16);
    let rolls = first_seen(&hitting(&[piercing], shielded), 500, 5, damage_roll);
    let totals: Vec<_> = rolls.iter().map(|roll| roll.1).collect();
    // A roll of 2, once in 36, bypasses 7 of the 25.
    assert_mean(&totals, 25.0 + DRN - 7.0 / 36.0);
}
