//! Rolls and the odds of open-ended dice.

use wargauge_kernel::dice::{self, FromFn, Generator};
use wargauge_kernel::rand_core::Rng;

/// The odds of each total, from the closed form for one die and plain convolution.
fn open_totals(dice: usize) -> Vec<f64> {
    let one: Vec<f64> = (0..200)
        .map(|total| {
            if total == 0 {
                0.0
            } else {
                6f64.powi(-((total - 1) / 5 + 1))
            }
        })
        .collect();
    let mut sum = one.clone();
    for _ in 1..dice {
        sum = (0..200)
            .map(|total| (0..=total).map(|part| sum[part] * one[total - part]).sum())
            .collect();
    }
    sum
}

#[test]
fn opposed_checks_match_plain_enumeration() {
    let drn = open_totals(2);
    for lead in -150..150 {
        let pairs = (0..200).flat_map(|own| (0..200).map(move |other| (own, other)));
        let failing = pairs.filter(|&(own, other)| lead + (own as i32) < other as i32);
        let expected: f64 = failing.map(|(own, other)| drn[own] * drn[other]).sum();
        assert!(
            (dice::opposed_failure(lead) - expected).abs() < 1e-13,
            "lead {lead}"
        );
    }
    assert_eq!(
        (
            dice::opposed_failure(i32::MIN),
            dice::opposed_failure(i32::MAX)
        ),
        (1.0, 0.0)
    );
}

#[test]
fn opposed_checks_match_the_known_table() {
    for (lead, percent) in [
        (15, 0.755),
        (10, 3.445),
        (5, 14.148),
        (1, 37.609),
        (0, 45.773),
        (-1, 54.227),
        (-10, 95.376),
    ] {
        assert!(
            (100.0 * dice::opposed_failure(lead) - percent).abs() < 0.0006,
            "lead {lead}"
        );
    }
}

#[test]
fn three_dice_match_plain_enumeration() {
    let odds = open_totals(3);
    for total in -3..200 {
        let expected: f64 = odds[..total.max(0) as usize].iter().sum();
        assert!(
            (dice::three_open_dice_below(total) - expected).abs() < 1e-14,
            "total {total}"
        );
    }
    assert_eq!(dice::three_open_dice_below(3), 0.0);
}

#[test]
fn rolled_drns_follow_their_odds() {
    let mut generator = Generator::new(3);
    let mut counts = [0.0; 200];
    let rolls = 200_000.0;
    for _ in 0..rolls as u32 {
        counts[dice::drn(&mut generator) as usize] += 1.0;
    }
    for (count, odds) in counts.into_iter().zip(open_totals(2)).take(30) {
        assert!((count - rolls * odds).abs() <= 4.5 * (rolls * odds).sqrt());
    }
}

/// A failure here means that old replays broke. The first value is xoshiro256++'s reference output.
#[test]
fn seeded_rolls_never_change() {
    assert_eq!(Generator::new(0).next_u64(), 5987356902031041503);
    let mut generator = Generator::new(7);
    assert_eq!(
        [(); 10].map(|()| dice::die(&mut generator, 6)),
        [1, 2, 5, 3, 6, 3, 5, 2, 6, 1]
    );
}

#[test]
fn a_generator_stuck_on_sixes_does_not_hang() {
    let mut sixes = FromFn::new(|| u64::MAX);
    assert_eq!(dice::open_die(&mut sixes), 640);
    assert_eq!(dice::die(&mut sixes, u32::MAX), u32::MAX);
}
