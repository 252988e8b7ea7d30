//! Riders, their mounts and their charges.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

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
fn the_mount_is_struck_by_its_size_and_the_attackers_reach() {
    for (weapon, mount, chance) in [
        (DAGGER, HORSE, 1.0),
        (SWORD, HORSE, 0.4),
        (SPEAR, HORSE, 0.2),
        (BOW, HORSE, 0.5),
        (SPEAR, WAR_BEAST, 0.5 + 0.5 * 0.4),
        (BOW, WAR_BEAST, 0.75),
    ] {
        let attacker = CHAMPION
            .with_weapons(&[weapon])
            .with_stat(Stat::Precision, 100);
        let rider = riding(DUMMY, mount);
        assert_close(blow(attacker, rider).mount_chance(), chance, 1e-9);
        let field = field(&[squad(attacker, FRONT)], &[squad(rider, STAND)]);
        let on_mount = first_seen(&field, 400, 4, |event| match event {
            Event::Swing { by, on, .. } if by.unit == 0 => Some(on.is_mount),
            Event::Roll {
                roll: Roll::Missile,
                who,
                ..
            } => Some(who.is_mount),
            _ => None,
        });
        assert_mean(&on_mount, chance);
    }
}

#[test]
fn an_area_and_lightning_strike_both() {
    let shock = Damage::new(1).with_element(Element::Shock);
    for (part, struck) in [
        (Source::blast(Damage::new(1), 1), 2),
        (Source::blow(shock), 2),
        (Source::blow(Damage::new(1)), 1),
    ] {
        let field = trial_of(touch(&[part]).with_ammo(1), CHAMPION, riding(DUMMY, HORSE));
        assert_eq!(
            count(&field, 1, 5, |event| matches!(
                event,
                Event::Damage { by: Some(0), .. }
            )),
            struck
        );
    }
}

#[test]
fn a_skilled_rider_adds_to_his_mounts_defence() {
    let on_mount = |attack, skill| {
        let rider = riding(DUMMY.with_stat(Stat::SkilledRider, skill), HORSE);
        blow(militia(1).with_stat(Stat::Attack, attack), rider)
            .on_mount()
            .unwrap()
            .clean()
    };
    assert_eq!(on_mount(13, 3), on_mount(10, 0));
}

#[test]
fn a_charge_adds_to_the_first_hit_only() {
    let light = touch(&[Source::blow(Damage::new(0))]).with(Quality::Charge);
    let heavy = light.with(Quality::Heavy);
    let strong = CHAMPION.with_stat(Stat::Strength, 14);
    let (rider, flier) = (riding(strong, HORSE), strong.with(Trait::Flying));
    for (lance, attacker, target, bonus) in [
        (heavy, rider, DUMMY, 5.0 + 24.0 / 4.0),
        (light, rider, DUMMY, 7.0),
        (heavy, flier, DUMMY.with(Trait::Flying), 6.0),
        (heavy, rider, DUMMY.with(Trait::Flying), 0.0),
    ] {
        let totals = |events: &Vec<Event>| -> Vec<i32> {
            let is_lance = |pair: &&[Event]| matches!(pair[0], Event::Swing { weapon: EXTRA, .. });
            events
                .windows(2)
                .filter(is_lance)
                .filter_map(|pair| Some(damage_roll(pair[1])?.0))
                .collect()
        };
        let battles = battles(&trial_of(lance, attacker, target), 300, 4);
        let (first, second): (Vec<_>, Vec<_>) = battles
            .iter()
            .map(totals)
            .map(|hits| (hits[0], hits[1]))
            .unzip();
        assert_mean(&first, bonus + DRN);
        assert_mean(&second, DRN);
    }
}

#[test]
fn a_rider_falls_from_a_dead_mount_and_fights_on() {
    let rider = riding(DUMMY.with_weapons(&[DAGGER]), WAR_BEAST);
    let falls = |rider| {
        seen(
            &hitting(&[Source::blast(Damage::new(200), 1)], rider),
            150,
            5,
            |event| match event {
                Event::Damage {
                    by: None, attack, ..
                } => Some(attack),
                _ => None,
            },
        )
    };
    assert_mean(&falls(rider), 4.0 + DRN);
    assert_eq!(falls(rider.with(Trait::NoFallDamage)), []);
    let last = Film::of(&hitting(&[Source::blast(Damage::new(200), 1)], rider), 0, 5).last()[1];
    assert_eq!(
        (last.mount(), last.size(), last.status()),
        (None, 3, Status::Fighting)
    );
}

#[test]
fn a_riderless_horse_runs_and_a_monster_fights_on() {
    let for_the_rider = Source::blast(Damage::new(200), 1).only_against(Trait::Sacred);
    for (mount, status) in [(HORSE, Status::Fleeing), (WAR_BEAST, Status::Fighting)] {
        let rider = squad(riding(militia(1).with(Trait::Sacred), mount), STAND);
        let rest = squad(DUMMY, STAND.at(10, 11));
        let killer = squad(
            CHAMPION
                .with_weapons(&[EXTRA])
                .with_stat(Stat::Defence, 100),
            FRONT,
        );
        let weapons = armoury_with(touch(&[for_the_rider])).weapons();
        let field = try_field([&[killer], &[rider, rest]], weapons, SHAPES).unwrap();
        let riderless = Film::of(&field, 0, 5)
            .follow(1)
            .find(Figure::is_riderless)
            .unwrap();
        assert_eq!(
            (riderless.status(), riderless.shape()),
            (status, Some(mount))
        );
        let (_, squads) = Slots::of(&field).sample(&field, 0..5);
        assert_eq!(
            [squads[1].dead().value(), squads[1].fled().value()],
            [1.0, 0.0]
        );
    }
}

#[test]
fn a_mount_does_not_finish_the_blow_of_a_rider_who_burns_to_death() {
    let field = field(
        &[squad(riding(militia(1), WAR_BEAST), FRONT)],
        &[squad(DUMMY.with_stat(Stat::FireShield, 100), STAND)],
    );
    let is_riders_death = |event| matches!(event, Event::Death { who, .. } if who.unit == 0);
    assert!(count(&field, 5, 5, is_riders_death) >= 5);
    assert_eq!(
        count(&field, 5, 5, |event| matches!(
            event,
            Event::Swing { weapon: SPEAR, .. }
        )),
        0
    );
}
