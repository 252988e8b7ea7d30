//! What stops a hit, on a field and in an army that stands.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::{Event, Range, Weapon};
use wargauge_kernel::morale::full::{self, *};

const MAGICAL: Damage = Damage::new(100);
const MUNDANE: Damage = MAGICAL.mundane();
const FRAIL: Unit = Unit::new(1, 50, 3).with_hit_points(1);

/// Whether a hit was stopped by this ward.
fn is_stopped_by(asked: Ward) -> impl Fn(Event) -> Option<bool> {
    move |event| match event {
        Event::Warded { ward, .. } => Some(ward == asked),
        Event::Damage { .. } => Some(false),
        _ => None,
    }
}

fn first_hits(damage: Damage, target: Unit, ward: Ward) -> Vec<bool> {
    first_seen(
        &hitting(&[Source::blow(damage)], target),
        400,
        4,
        is_stopped_by(ward),
    )
}

#[test]
fn three_quarters_of_mundane_hits_pass_through_the_ethereal() {
    let ghost = DUMMY.with(Trait::Ethereal);
    assert_mean(&first_hits(MUNDANE, ghost, Ward::Ethereal), 0.75);
    assert_mean(&first_hits(MAGICAL, ghost, Ward::Ethereal), 0.0);
}

#[test]
fn luck_stops_three_quarters_of_killing_hits_on_the_living() {
    let lucky = FRAIL.with(Trait::Lucky);
    for (damage, target, share) in [
        (MAGICAL, lucky, 0.75),
        (MAGICAL, lucky.with_hit_points(1000), 0.0),
        (MAGICAL, lucky.with(Trait::Undead), 0.0),
        (MAGICAL, lucky.with(Trait::Inanimate), 0.0),
        (Damage::new(999), lucky, 0.0),
    ] {
        assert_mean(&first_hits(damage, target, Ward::Luck), share);
    }
}

#[test]
fn a_twist_of_fate_stops_the_first_wound_only() {
    let field = hitting(&[Source::blow(MAGICAL)], DUMMY.with(Trait::TwistFate));
    let hits = seen(&field, 1, 10, is_stopped_by(Ward::TwistFate));
    assert_eq!(hits[..4], [true, false, false, false]);
}

#[test]
fn images_take_hits_until_they_are_gone_but_not_areas() {
    let mirrored = DUMMY.with_stat(Stat::MirrorImages, 3);
    assert_mean(&first_hits(MAGICAL, mirrored, Ward::MirrorImage), 0.75);
    for (part, images_lost) in [(Source::blow(MAGICAL), 3), (Source::blast(MAGICAL, 1), 0)] {
        let hits = seen(
            &hitting(&[part], mirrored),
            1,
            60,
            is_stopped_by(Ward::MirrorImage),
        );
        assert!(hits.len() > 50);
        assert_eq!(
            hits.iter().filter(|&&is_stopped| is_stopped).count(),
            images_lost
        );
    }
}

#[test]
fn a_protective_force_lessens_half_of_all_hits() {
    let field = hitting(
        &[Source::blow(MAGICAL)],
        DUMMY.with_stat(Stat::ProtectiveForce, 20),
    );
    let rolls = seen(&field, 10, 40, damage_roll).into_iter();
    let lessened: Vec<_> = rolls
        .map(|(attack, defence, damage)| attack - defence - damage as i32)
        .collect();
    assert!(lessened.iter().all(|by| [0, 20].contains(by)));
    assert_mean(&lessened, 10.0);
}

#[test]
fn an_air_shield_stops_its_share_of_missiles_that_do_not_negate_armour() {
    let marksman = CHAMPION.with_stat(Stat::Precision, 100);
    for (damage, share) in [(MUNDANE, 0.8), (MUNDANE.with_armour(Armour::Negating), 0.0)] {
        let bow = Weapon::missile(keep(&[Source::blow(damage)]), Range::Squares(40), 0);
        let field = trial_of(bow, marksman, DUMMY.with_stat(Stat::AirShield, 80));
        let stopped = seen(&field, 10, 40, |event| match event {
            Event::Warded { ward, .. } => Some(ward == Ward::AirShield),
            Event::Roll { .. } => Some(false),
            _ => None,
        });
        assert_mean(&stopped, share);
    }
}

#[test]
fn invulnerability_is_natural_protection_against_the_mundane() {
    let odds = |damage: Damage, unit: Unit| Source::blow(damage.with_amount(15)).hit_odds(&unit);
    let skin = |natural| Unit::new(1, 10, 3).with_armour(natural, 8, 8);
    let invulnerable = |natural| skin(natural).with_stat(Stat::Invulnerability, 15);
    assert_eq!(odds(MUNDANE, invulnerable(3)), odds(MUNDANE, skin(15)));
    assert_eq!(odds(MUNDANE, invulnerable(20)), odds(MUNDANE, skin(20)));
    assert_eq!(odds(MAGICAL, invulnerable(3)), odds(MAGICAL, skin(3)));
}

#[test]
fn an_army_that_stands_has_its_wards_too() {
    const UNITS: usize = 1000;
    let crowd = Unit::new(UNITS as u32, 50, 3);
    let ghosts = crowd.with(Trait::Ethereal);
    let spear = Damage::new(19).with_edge(Edge::Pierce).mundane();
    for (damage, unit, known) in [
        (MUNDANE, ghosts, Some(0.25)),
        (MAGICAL, ghosts, Some(1.0)),
        (MAGICAL, crowd.with(Trait::Lucky), Some(0.25)),
        (MUNDANE, ghosts.with(Trait::Lucky), Some(0.0625)),
        (
            MUNDANE,
            crowd.with_stat(Stat::Invulnerability, 250),
            Some(0.0),
        ),
        // The lead of 10 that kills comes a little over half of the time.
        (spear, crowd.with_protection(10), None),
    ] {
        let source = Source::blast(damage, Source::BATTLEFIELD);
        let kill = source.hit_odds(&unit).kill();
        assert_close(kill, known.unwrap_or(0.543), 0.002);
        let battle = Battle::new(RULES, keep(&[squad(unit, FRONT)]), keep(&[source])).unwrap();
        let (mut members, mut companies) = (vec![Member::EMPTY; UNITS], [Company::EMPTY]);
        let mut play = full::Play::new(&battle, &mut members, &mut companies).unwrap();
        play.step(&mut dice_of(0), |_, _| {});
        let error = (kill * (1.0 - kill) / UNITS as f64).sqrt();
        assert_close(
            f64::from(companies[0].dead()) / UNITS as f64,
            kill,
            4.0 * error + 1e-6,
        );
    }
}
