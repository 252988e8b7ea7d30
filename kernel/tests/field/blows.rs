//! The exact odds of one blow, against a sum over all dice and against blows that are played.

use crate::harness::*;
use crate::property::{self, one_of};
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// The chance of each total of a DRN, up to one that hardly ever comes.
fn drn() -> Vec<(i32, f64)> {
    let die = |face: i32| 6f64.powi(-1 - (face - 1) / 5);
    let chance = |total: i32| {
        (1..total)
            .map(|first| die(first) * die(total - first))
            .sum()
    };
    (2..70).map(|total| (total, chance(total))).collect()
}

/// Every pair of DRNs, with its chance.
fn pairs() -> Vec<(i32, i32, f64)> {
    let drn = drn();
    let with = |&(own, chance): &(i32, f64)| {
        drn.iter()
            .map(move |other| (own, other.0, chance * other.1))
    };
    drn.iter().flat_map(with).collect()
}

/// The chance that `lead + DRN > DRN`.
fn beats(lead: i32) -> f64 {
    let winning = pairs()
        .into_iter()
        .filter(|(own, other, _)| lead + own > *other);
    winning.map(|(_, _, chance)| chance).sum()
}

fn blow(attacker: Unit, target: Unit) -> Blow {
    Blow::new(
        &Armoury::new(WEAPONS, SHAPES),
        &attacker,
        0,
        &target,
        Assumptions::USUAL,
    )
    .unwrap()
}

#[test]
fn a_swing_matches_a_sum_over_all_dice() {
    let pairs = pairs();
    let edges = one_of(&[Edge::Slash, Edge::Pierce, Edge::Blunt]);
    let target = (0..25i32, 0..25i32, 0..20i32, 0..8i32, 2..30i32);
    property::check(
        40,
        (0..15i32, edges, 5..18i32, target),
        |(amount, edge, attack, target)| {
            let (head, body, shield, parry, hit_points) = target;
            let (clean, any) = (beats(attack - 10 - parry), beats(attack - 10));
            let (mut mean, mut kill) = (0.0, 0.0);
            for (hit, shield) in [(clean, 0), (any - clean, shield)] {
                for (zone, share) in [("head", 0.1), ("torso", 0.5), ("limb", 0.4)] {
                    let mut base = amount + 10;
                    let mut protection = shield + if zone == "head" { head } else { body };
                    match edge {
                        Edge::Pierce => protection -= protection * 15 / 100,
                        Edge::Blunt if zone == "head" => base = base * 5 / 4,
                        Edge::Blunt | Edge::Slash => {}
                    }
                    for &(own, other, chance) in &pairs {
                        let stopped = if other == 2 {
                            protection * 3 / 4
                        } else {
                            protection
                        };
                        let mut damage = (base + own - stopped - other).max(0);
                        if edge == Edge::Slash {
                            damage = damage * 5 / 4;
                        }
                        if zone == "limb" {
                            damage = damage.min(hit_points / 2);
                        }
                        let beheads =
                            zone == "head" && edge == Edge::Slash && 2 * damage >= hit_points;
                        mean += hit * share * chance * f64::from(damage);
                        kill += hit * share * chance * f64::from(beheads || damage >= hit_points);
                    }
                }
            }
            let armoury = armoury_with(Weapon::melee(keep(&[mundane(amount as u16, edge)]), 1));
            let attacker = militia(1)
                .with_stat(Stat::Attack, attack as i16)
                .with_weapons(&[EXTRA]);
            let target = Unit::new(1, 10, 3)
                .with_hit_points(hit_points as u16)
                .with_armour(0, head as u8, body as u8)
                .with_parry(parry as u8)
                .with_stat(Stat::ShieldProtection, shield as i16);
            let blow = Blow::new(&armoury, &attacker, 0, &target, Assumptions::USUAL).unwrap();
            assert_close(blow.clean(), clean, 1e-7);
            assert_close(blow.shield(), any - clean, 1e-7);
            assert_close(blow.odds().mean_damage(), mean, 1e-5);
            assert_close(blow.odds().kill(), kill, 1e-7);
        },
    );
}

#[test]
fn each_modifier_moves_the_attack_roll_by_its_amount() {
    let man = militia(1);
    let paired = man.with_weapons(&[SPEAR, GREAT_SWORD]);
    let blurred = DUMMY.with_stat(Stat::Blur, 5);
    for (attacker, target, lead) in [
        (man, DUMMY, 0),
        (man.with_weapons(&[SWORD]), DUMMY, 1),
        (man, DUMMY.with_weapons(&[GREAT_SWORD, BOW]), -2),
        (paired, DUMMY, -5),
        (paired.with_stat(Stat::Ambidexterity, 3), DUMMY, -2),
        (paired.with_stat(Stat::Ambidexterity, 9), DUMMY, 0),
        (man.with_weapons(&[SPEAR, LANCE, BOW]), DUMMY, 0),
        (riding(barbarians(1), HORSE), DUMMY, 1 - 3),
        (man.with_weapons(&[FLAIL]), DUMMY, 0),
        (man.with_weapons(&[FLAIL]), DUMMY.with_parry(4), 2),
        (man.with(Trait::Quick), DUMMY, 2),
        (man, DUMMY.with(Trait::Quick), -2),
        (man, blurred, -5),
        (man.with(Trait::IgnoresDread), blurred, 0),
        (man, DUMMY.with_stat(Stat::Defence, -7), 10),
    ] {
        let blow = blow(attacker, target);
        assert_close(blow.clean() + blow.shield(), beats(lead), 1e-7);
    }
}

#[test]
fn a_weapon_that_ignores_shields_always_hits_cleanly() {
    let armoury = armoury_with(WEAPONS[usize::from(SPEAR)].with(Quality::IgnoresShields));
    let (attacker, target) = (militia(1).with_weapons(&[EXTRA]), DUMMY.with_parry(7));
    let blow = Blow::new(&armoury, &attacker, 0, &target, Assumptions::USUAL).unwrap();
    assert_close(blow.clean(), beats(0), 1e-7);
    assert_eq!(blow.shield(), 0.0);
}

#[test]
fn awe_stops_those_whom_it_is_meant_for() {
    let man = militia(1);
    for (attacker, stat, is_awed) in [
        (man, Stat::Awe, true),
        (man.with(Trait::Mindless), Stat::Awe, false),
        (man.with(Trait::Blind), Stat::Awe, false),
        (man, Stat::AnimalAwe, false),
        (man.with(Trait::Animal), Stat::AnimalAwe, true),
        (man, Stat::HaltHeretic, false),
        (man.with(Trait::Sacred), Stat::HaltHeretic, true),
    ] {
        let target = DUMMY.with_stat(stat, 3);
        // Morale 9 against 13.
        assert_close(
            blow(attacker, target).awed(),
            f64::from(is_awed) * beats(4),
            1e-7,
        );
        let rolls = seen(
            &field(&[squad(attacker, FRONT)], &[squad(target, STAND)]),
            30,
            15,
            passes(Roll::Awe),
        );
        if is_awed {
            assert_mean(&rolls, 1.0 - beats(4));
        } else {
            assert_eq!(rolls, []);
        }
    }
}

#[test]
fn only_a_longer_weapon_repels() {
    let spear = WEAPONS[usize::from(SPEAR)];
    let is_repelled = |weapon, target: Unit, own: u16| {
        let attacker = militia(1).with_weapons(&[own]);
        let blow = Blow::new(
            &armoury_with(weapon),
            &attacker,
            0,
            &target,
            Assumptions::USUAL,
        );
        blow.unwrap().repelled() > 0.0
    };
    assert!(is_repelled(spear, militia(1), GREAT_SWORD));
    assert!(!is_repelled(spear, militia(1), SPEAR));
    assert!(is_repelled(spear, giants(1).with_weapons(&[SPEAR]), SPEAR));
    assert!(!is_repelled(
        spear.with(Quality::NoRepel),
        militia(1).with_weapons(&[EXTRA]),
        SWORD
    ));
    let fist = touch(&[mundane(0, Edge::Blunt)]);
    assert!(is_repelled(fist, militia(1), EXTRA));
    assert!(!is_repelled(
        fist.with(Quality::Unrepellable),
        militia(1),
        EXTRA
    ));
}

/// The damage of the first swing or shot of each trial, and whether it killed.
fn first_blows(field: &Field<'_>, trials: u64) -> (Vec<u32>, Vec<bool>) {
    let first = |events: Vec<Event>| {
        let is_blow = |event: &Event| matches!(event, Event::Swing { .. } | Event::Shot { .. });
        let start = events.iter().position(is_blow).unwrap();
        let mut after = events[start + 1..]
            .iter()
            .skip_while(|&&event| passes(Roll::Missile)(event).is_some());
        let damage = after
            .next()
            .and_then(|&event| damage_roll(event))
            .map_or(0, |roll| roll.2);
        (
            damage,
            damage > 0 && matches!(after.next(), Some(Event::Hurt { left: 0, .. })),
        )
    };
    battles(field, trials, 4).into_iter().map(first).unzip()
}

#[test]
fn played_swings_and_shots_have_the_exact_odds() {
    let unarmed = swordsmen(1).with_weapons(&[]);
    let warded = unarmed
        .with(Trait::Lucky)
        .with_stat(Stat::MirrorImages, 1)
        .with_stat(Stat::ProtectiveForce, 4);
    let marksman = archers(1)
        .with_weapons(&[BOW])
        .with_stat(Stat::Precision, 100);
    let crowd = Unit::new(3, 10, 3)
        .with_protection(5)
        .with_parry(2)
        .with_stat(Stat::AirShield, 30);
    for (attacker, target) in [
        (barbarians(1), unarmed),
        (giants(1), warded),
        (
            knights(1).with_weapons(&[LANCE]),
            unarmed.with(Trait::Ethereal),
        ),
        (
            militia(1).with_weapons(&[FLAIL]),
            giants(1).with_weapons(&[]),
        ),
        (marksman, crowd),
    ] {
        let field = field(&[squad(attacker, FRONT)], &[squad(target, STAND)]);
        let (damage, kills) = first_blows(&field, 3000);
        let odds = blow(attacker, target).odds();
        assert_mean(&damage, odds.mean_damage());
        let error = (odds.kill() / 3000.0).sqrt();
        assert_close(mean(&kills), odds.kill(), 4.0 * error);
    }
}

#[test]
fn played_repels_have_the_exact_odds() {
    let (attacker, target) = (swordsmen(1).with_stat(Stat::Speed, 60), militia(1));
    for &assumption in &[
        Assumption::EvenStrikes,
        Assumption::ParryStopsRepel,
        Assumption::RepelWinsTies,
    ] {
        let field = assuming(
            field(&[squad(attacker, FRONT)], &[squad(target, STAND)]),
            assumption,
        );
        // Both are fresh if the attacker is the first to act.
        let stopped = battles(&field, 3000, 2).into_iter().filter_map(|events| {
            passes(Roll::Repel)(events[0])?;
            Some(passes(Roll::Nerve)(events[1]) == Some(false))
        });
        let blow = Blow::new(&field.armoury(), &attacker, 0, &target, field.assumptions());
        assert_mean(&stopped.collect::<Vec<_>>(), blow.unwrap().repelled());
    }
}
