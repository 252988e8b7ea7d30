//! Many battles: fairness, splitting and merging, and memory.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// A little of everything, on both sides.
fn mixed_mirror() -> Field<'static> {
    const FLAMES: &[Source] = &[Source::blast(fire(8), 3)];
    let army = [
        commander(militia(1), Orders::NONE),
        squad(swordsmen(9).with_stat(Stat::Gold, 10), FRONT).led_by(0),
        squad(archers(5).with_stat(Stat::Gold, 7), Orders::NONE),
        squad(knights(2), ATTACK.at(25, 12).with_target(Target::Rear)),
        squad(
            militia(3).with(Trait::Flying).with_next_shape(WOLF),
            ATTACK.with_hold(2),
        ),
        squad(
            elephants(1)
                .with_stat(Stat::Fear, 5)
                .with_stat(Stat::HeatAura, 3),
            FRONT.at(25, 26),
        ),
    ];
    let casters = [0, army.len()]
        .map(|squad| Caster::new(squad, MAGE, keep(&[spell(20, FLAMES).with_range(30)])));
    field(&army, &army).with_casters(keep(&casters)).unwrap()
}

#[test]
fn a_mirror_is_even() {
    let mirror = |unit| clash(unit, unit);
    for (field, times) in [
        (mixed_mirror(), 1),
        (mirror(barbarians(1)), 12),
        (
            assuming(
                mirror(barbarians(1).with_stat(Stat::Attack, 30)),
                Assumption::EvenStrikes,
            ),
            12,
        ),
        (mirror(militia(20)), 4),
        (mirror(archers(6)), 2),
        (mirror(swordsmen(4).with(Trait::Flying)), 16),
    ] {
        let tally = sample(&field, trials_or(1500) * times);
        let [left, right] = [0, 1].map(|army| tally.wins(army));
        println!(
            "{:.4} against {:.4} ± {:.4}",
            left.value(),
            right.value(),
            left.error()
        );
        assert_close(
            left.value(),
            right.value(),
            4.0 * (left.error() + right.error()),
        );
        let [left, right] = [0, 1].map(|army| tally.losses(army).dead());
        assert_close(
            left.value(),
            right.value(),
            4.0 * (left.error() + right.error()),
        );
    }
}

#[test]
fn split_trials_merge_to_the_same_sums() {
    let field = mixed_mirror();
    let mut slots = Slots::of(&field);
    let whole = slots.sample(&field, 0..30);
    let (mut tally, mut squads) = slots.sample(&field, 17..30);
    for trials in [0..1, 5..5, 1..17] {
        let (other, other_squads) = slots.sample(&field, trials);
        tally.merge(&other).unwrap();
        for (losses, other) in squads.iter_mut().zip(&other_squads) {
            losses.merge(other).unwrap();
        }
    }
    assert_eq!((tally, squads), whole);
}

#[test]
fn a_play_is_its_trial_however_its_ticks_are_split() {
    let field = mixed_mirror();
    for trial in 0..10 {
        let film = Film::of(&field, trial, 200);
        for ticks in [1, 1001, ROUND, u32::MAX] {
            let (mut slots, mut dice, mut events) = (Slots::of(&field), dice_of(trial), Vec::new());
            let mut play = field::Play::new(&field, slots.lend()).unwrap();
            while !play.is_over() {
                play.advance(ticks, &mut dice, |event| events.push(event));
            }
            assert!(events.iter().eq(film.events.iter().map(|(_, event)| event)));
            assert_eq!(play.figures().collect::<Vec<_>>(), film.last());

            let (tally, _) = Slots::of(&field).sample(&field, trial..trial + 1);
            assert_eq!(tally.wins(0).value() == 1.0, play.winner() == Some(0));
            assert_eq!(
                tally.rounds().value(),
                f64::from(play.tick().div_ceil(ROUND))
            );
            assert_eq!(tally.fighting(1, 200), f64::from(play.fighting(1)));
        }
    }
}

#[test]
fn gold_and_kills_follow_the_dead() {
    let field = clash(
        swordsmen(9).with_stat(Stat::Gold, 10),
        militia(12).with_stat(Stat::Gold, 7),
    );
    let tally = sample(&field, 64);
    for (army, gold) in [(0, 10.0), (1, 7.0)] {
        let (own, other) = (tally.losses(army), tally.losses(1 - army));
        assert!(own.dead().value() > 0.0);
        assert_eq!(own.gold_dead().value(), gold * own.dead().value());
        assert_eq!(own.gold_fled().value(), gold * own.fled().value());
        assert_eq!(
            (other.kills(), other.gold_killed()),
            (own.dead(), own.gold_dead())
        );
    }
    assert_close(
        (0..=200).map(|rounds| tally.share_lasting(rounds)).sum(),
        1.0,
        1e-12,
    );
}

#[test]
fn what_memory_held_before_changes_nothing() {
    let larger = mixed_mirror();
    for field in [
        larger,
        clash(knights(3), archers(9)),
        clash(giants(2).with_stat(Stat::PoisonAura, 4), militia(9)),
    ] {
        let clean = Slots::of(&field).sample(&field, 0..10);
        let mut slots = Slots::of(&larger);
        let mut abandoned = field::Play::new(&larger, slots.lend()).unwrap();
        abandoned.advance(3 * ROUND + 500, &mut dice_of(0), |_| {});
        assert_eq!(slots.sample(&field, 0..10), clean);
        slots.words.fill(0xABCD);
        assert_eq!(slots.sample(&field, 0..10), clean);
    }
}
