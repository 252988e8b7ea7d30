//! Poison, conditions and the other harms that a hit may do.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// It lives, and so it can bleed.
const VICTIM: Unit = Unit::new(1, 50, 3)
    .with_hit_points(2000)
    .with_stat(Stat::Encumbrance, 0);
/// It strikes once a round, unless something keeps it from that.
const STRIKER: Unit = VICTIM.with_weapons(&[HOOF]).with_stat(Stat::Attack, -100);

fn negating(amount: u16) -> Damage {
    Damage::new(amount).with_armour(Armour::Negating)
}

fn once(part: Source, target: Unit) -> Field<'static> {
    trial_of(touch(&[part]).with_ammo(1), CHAMPION, target)
}

fn inflicting(condition: Condition) -> Source {
    Source::area(1, &[HitEffect::Inflict(condition)]).on_one_unit()
}

fn first_dose(film: &Film) -> u32 {
    film.events
        .iter()
        .find_map(|&(_, event)| damage_roll(event))
        .unwrap()
        .2
}

fn losses(film: &Film) -> Vec<u32> {
    film.events
        .iter()
        .filter_map(|&(_, event)| hit_points_lost(event))
        .collect()
}

/// The rounds that ended with the target in a condition, in each of many trials.
fn rounds_in(condition: Condition, target: Unit) -> Vec<u32> {
    let field = once(inflicting(condition), target);
    let rounds = |trial| {
        let film = Film::of(&field, trial, 70);
        let before_ends = film.follow(1).skip(59).step_by(60);
        before_ends.filter(|figure| figure.is(condition)).count() as u32
    };
    (0..400).map(rounds).collect()
}

#[test]
fn poison_takes_a_tenth_of_what_is_left_each_round() {
    let film = Film::of(
        &once(
            Source::blow(negating(40).with_element(Element::Poison)),
            DUMMY,
        ),
        0,
        60,
    );
    let mut left = first_dose(&film);
    for lost in losses(&film) {
        assert_eq!(lost, left.div_ceil(10));
        left -= lost;
    }
    assert_eq!((left, film.last()[1].poison()), (0, 0));
}

#[test]
fn a_body_full_of_poison_loses_a_quarter_of_its_defence_and_two_lose_half() {
    for (dose, defence) in [(500, 80.0), (1500, 60.0), (2500, 40.0), (9000, 40.0)] {
        let venom = Source::blow(negating(dose).with_element(Element::Poison));
        let target = DUMMY
            .with_hit_points(1000)
            .with_stat(Stat::Defence, 80)
            .with_stat(Stat::Unsurroundable, 9);
        let field = trial_of(
            touch(&[mundane(0, Edge::Blunt), venom])
                .with_blows(2)
                .with_attack(100),
            CHAMPION,
            target,
        );
        let second = |events: Vec<Event>| events.into_iter().filter_map(defence_rolled).nth(1);
        let rolls: Vec<_> = battles(&field, 150, 4)
            .into_iter()
            .filter_map(second)
            .collect();
        assert_mean(&rolls, defence + DRN);
    }
}

#[test]
fn a_part_that_needs_a_wound_follows_only_one() {
    let venom = Source::blow(negating(50).with_element(Element::Poison));
    for (part, armour, is_poisoned) in [
        (venom, 250, true),
        (venom.after_wound(), 250, false),
        (venom.after_wound(), 0, true),
    ] {
        let film = Film::of(
            &hitting(
                &[mundane(30, Edge::Blunt), part],
                DUMMY.with_protection(armour),
            ),
            0,
            6,
        );
        assert_eq!(film.last()[1].poison() > 0, is_poisoned);
    }
}

#[test]
fn lasting_conditions_end_at_their_rates() {
    assert_mean(&rounds_in(Condition::Burning, VICTIM), 4.0);
    assert_mean(
        &rounds_in(Condition::Burning, VICTIM.with_resistance(Element::Fire, 5)),
        1.0 / 0.3,
    );
    assert_mean(&rounds_in(Condition::Freezing, VICTIM), 4.0);
    assert_mean(&rounds_in(Condition::Asleep, VICTIM), 10.0);
    assert_mean(
        &rounds_in(
            Condition::Bleeding,
            VICTIM.with_stat(Stat::Regeneration, 15),
        ),
        4.0,
    );
}

#[test]
fn some_are_proof_against_a_condition() {
    for (condition, target) in [
        (
            Condition::Burning,
            VICTIM.with_resistance(Element::Fire, 10),
        ),
        (Condition::Burning, VICTIM.with(Trait::Ethereal)),
        (Condition::Burning, VICTIM.with_stat(Stat::ChillAura, 1)),
        (
            Condition::Freezing,
            VICTIM.with_resistance(Element::Cold, 10),
        ),
        (Condition::Freezing, VICTIM.with_stat(Stat::HeatAura, 1)),
        (Condition::Bleeding, VICTIM.with(Trait::Undead)),
        (Condition::Netted, VICTIM.with(Trait::Ethereal)),
    ] {
        let inflicted = |target| {
            count(&once(inflicting(condition), target), 1, 5, |event| {
                matches!(event, Event::Inflicted { .. })
            })
        };
        assert_eq!(
            [inflicted(VICTIM), inflicted(target)],
            [1, 0],
            "{condition:?}"
        );
    }
}

#[test]
fn burning_bleeding_freezing_and_decay_take_their_toll() {
    let lost = |condition, target| {
        seen(
            &once(inflicting(condition), target),
            100,
            12,
            hit_points_lost,
        )
    };
    assert_mean(
        &lost(Condition::Burning, Unit::new(1, 50, 6).with_hit_points(500)),
        2.0,
    );
    assert_mean(&lost(Condition::Bleeding, VICTIM), 100.0);
    assert_mean(&lost(Condition::Decaying, VICTIM), 1.0);
    let first_fatigue = |condition| -> Vec<u8> {
        let field = once(inflicting(condition), VICTIM);
        let fatigue = |trial| {
            Film::of(&field, trial, 5)
                .follow(1)
                .map(|one| one.fatigue())
                .find(|&fatigue| fatigue > 0)
        };
        (0..100).filter_map(fatigue).collect()
    };
    // The round's rest has taken 1 off again.
    assert_mean(&first_fatigue(Condition::Bleeding), 9.0);
    assert_mean(&first_fatigue(Condition::Freezing), 6.0);
}

#[test]
fn fire_and_cold_catch_by_their_damage_and_shock_stuns_by_its_wound() {
    let caught = |damage: Damage, target, asked| -> Vec<bool> {
        let is_caught = |event: &Event| matches!(*event, Event::Inflicted { condition, .. } if condition == asked);
        let battles = battles(&once(Source::blow(damage), target), 400, 4);
        battles
            .iter()
            .map(|events| events.iter().any(is_caught))
            .collect()
    };
    assert_mean(&caught(fire(10), DUMMY, Condition::Burning), 0.4);
    assert_mean(
        &caught(
            negating(5).with_element(Element::Cold),
            DUMMY,
            Condition::Freezing,
        ),
        0.2,
    );
    assert_mean(
        &caught(
            negating(410).with_element(Element::Shock),
            DUMMY.with_hit_points(1000),
            Condition::Stunned,
        ),
        0.25,
    );
    assert_mean(&caught(negating(800), VICTIM, Condition::Bleeding), 0.1);
}

#[test]
fn the_stunned_lose_one_action_and_the_slowed_every_other() {
    let swings = |condition| {
        count(
            &once(inflicting(condition), STRIKER),
            100,
            23,
            is_swing_by(1),
        ) as f64
            / 100.0
    };
    let usual = swings(Condition::Decaying);
    assert_close(swings(Condition::Stunned), usual - 1.0, 0.3);
    assert_close(swings(Condition::Slowed), usual / 2.0, 1.0);
}

#[test]
fn the_held_are_helpless_until_their_strength_gets_them_out() {
    for (condition, difficulty) in [(Condition::Netted, 22), (Condition::Entangled, 19)] {
        let film = Film::of(
            &once(inflicting(condition), STRIKER.with_stat(Stat::Strength, 8)),
            1,
            100,
        );
        let is_escape = |event| matches!(event, Event::Roll { roll: Roll::Escape, against, passed: true, .. } if against == difficulty);
        let caught = film.ticks_of(|event| matches!(event, Event::Inflicted { .. }))[0];
        let freed = film.ticks_of(is_escape)[0];
        let swings = film.ticks_of(is_swing_by(1));
        assert!(swings.iter().all(|&tick| tick <= caught || tick > freed));
        assert!(swings.iter().any(|&tick| tick > freed));
    }
}

#[test]
fn a_wound_wakes_a_sleeper() {
    let lullaby_and_blow = Source::area(
        1,
        &[
            HitEffect::Inflict(Condition::Asleep),
            HitEffect::Damage(negating(50)),
        ],
    );
    let film = Film::of(&once(lullaby_and_blow.on_one_unit(), DUMMY), 0, 5);
    assert_eq!(
        film.count(|event| matches!(event, Event::Inflicted { .. })),
        1
    );
    assert!(film.follow(1).all(|figure| !figure.is_helpless()));
}

#[test]
fn paralysis_lasts_half_of_what_exceeds_the_size() {
    let film = Film::of(
        &once(Source::blow(negating(25).with_harm(Harm::Paralysis)), DUMMY),
        0,
        40,
    );
    let before_ends = film.follow(1).skip(59).step_by(60);
    let rounds = before_ends.filter(Figure::is_helpless).count() as u32;
    assert_eq!(rounds, (first_dose(&film) - 3) / 2);
    assert_eq!(losses(&film), []);
}

#[test]
fn a_drain_heals_half_and_a_partial_one_counts_five_points() {
    let gained = |harm, target| {
        let film = Film::of(
            &once(Source::blow(negating(60).with_harm(harm)), target),
            0,
            5,
        );
        (
            u32::from(film.last()[0].hit_points().0) - 1000,
            first_dose(&film),
        )
    };
    let (healed, dose) = gained(Harm::Drain, VICTIM);
    assert_eq!(healed, dose / 2);
    assert_eq!(gained(Harm::PartialDrain, VICTIM).0, 2);
    assert_eq!(gained(Harm::Drain, DUMMY), (0, dose / 4));
}

#[test]
fn a_drain_that_kills_feeds_even_if_a_second_shape_follows() {
    let drain = touch(&[Source::blast(negating(200).with_harm(Harm::Drain), 1)]).with_ammo(1);
    let vampire = CHAMPION.with_stat(Stat::Defence, 100);
    let film = Film::of(
        &trial_of(drain, vampire, Unit::new(1, 50, 3).with_next_shape(WOLF)),
        0,
        5,
    );
    assert_eq!(
        film.follow(0).map(|one| one.hit_points().0).max(),
        Some(1005)
    );
}

#[test]
fn false_damage_kills_without_a_wound_unless_it_fades_first() {
    let illusion = Source::blow(negating(40).with_harm(Harm::False));
    let target = VICTIM.with_hit_points(200);
    let film = Film::of(&hitting(&[illusion], target), 0, 20);
    assert_eq!(film.last()[1].status(), Status::Dead);
    assert_eq!(losses(&film).len(), 1);
    let faint = Source::blow(negating(40).with_harm(Harm::False).capped());
    assert_eq!(
        Film::of(&hitting(&[faint], target.with_hit_points(5)), 0, 40).last()[1].status(),
        Status::Fighting
    );
}

#[test]
fn weakness_takes_strength_for_good() {
    let strong = VICTIM
        .with_weapons(&[DAGGER])
        .with_stat(Stat::Strength, 200)
        .with_stat(Stat::Attack, 100);
    let weakness = Source::blow(negating(250).with_harm(Harm::Weakness));
    let field = trial_of(
        touch(&[weakness]).with_ammo(1),
        CHAMPION.with_hit_points(9000),
        strong,
    );
    let last = |events: Vec<Event>| Some(events.into_iter().rev().find_map(damage_roll)?.0);
    let totals: Vec<_> = battles(&field, 100, 9)
        .into_iter()
        .filter_map(last)
        .collect();
    assert_mean(&totals, 2.0 + 1.0 + DRN);
}
