//! The phase battle: its edge cases, its properties, and a twin in plain fractions.

mod property;

use property::one_of;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::phase::{
    Army, Battle, Event, Factor, Fight, Force, MAX_PHASES, Morale, Regiment, Rules, Side,
    SpecialEvent, Tally, Terrain, Unit,
};

const UNITS: &[Unit] = &[
    Unit::new("Even", 0, 5, 5),
    Unit::new("Harmless", 0, 0, 0),
    Unit::new("Giant", 0, 10_000, 10_000),
];
const PLAIN: Rules = Rules::STANDARD
    .with_units(&["foot"], UNITS)
    .with_events(&[]);

/// Plays to the end, and gives the fight and the events of each phase.
fn play<'a>(battle: &Battle<'a>, seed: u64) -> (Fight<'a>, Vec<Event>) {
    let mut rng = Generator::new(seed);
    let mut events = vec![];
    let mut fight = Fight::new(battle, &mut rng);
    while fight.winner().is_none() {
        fight.step(&mut rng, |event| events.push(event));
    }
    (fight, events)
}

/// The first attacks on the plains.
fn duel(rules: Rules<'static>, first: (u16, u32), second: (u16, u32)) -> Battle<'static> {
    let armies =
        [first, second].map(|(unit, amount)| Army::of(vec![Regiment::new(unit, amount)].leak()));
    Battle::new(rules, armies)
        .unwrap()
        .with_attacker(Side::First)
        .with_terrain(0)
        .unwrap()
}

#[test]
fn in_a_tie_both_single_troops_fall_and_the_defender_wins() {
    let is_tie =
        |events: &[Event]| matches!(events[0], Event::Clash { rolls: [a, b], .. } if a == b);
    let (fight, events) = (0..)
        .map(|seed| play(&duel(PLAIN, (0, 1), (0, 1)), seed))
        .find(|(_, events)| is_tie(events))
        .unwrap();
    assert!(matches!(
        events[0],
        Event::Clash {
            stronger: Side::Second,
            ..
        }
    ));
    assert_eq!(
        Side::BOTH.map(|side| (
            fight.force(side).troops(),
            fight.force(side).morale().value()
        )),
        [(0, 75.0); 2]
    );
    assert_eq!(fight.winner(), Some(Side::Second));
}

#[test]
fn with_no_strength_nobody_loses_anything_until_the_phase_limit() {
    let (fight, _) = play(&duel(PLAIN, (1, 7), (1, 3)), 1);
    assert_eq!(
        (fight.phases(), fight.winner()),
        (MAX_PHASES, Some(Side::Second))
    );
    assert_eq!(
        (
            fight.force(Side::First).troops(),
            fight.force(Side::First).morale()
        ),
        (7, Morale::FULL)
    );
    let (one_sided, _) = play(&duel(PLAIN, (0, 1), (1, 1000)), 1);
    assert_eq!(
        (
            one_sided.phases(),
            one_sided.winner(),
            one_sided.force(Side::First).troops()
        ),
        (1, Some(Side::First), 1)
    );
}

#[test]
fn an_army_routs_by_morale_with_troops_left() {
    let (fight, _) = play(
        &duel(
            PLAIN.with_rout_at(Morale::hundredths(7000)),
            (0, 100_000),
            (0, 10_000),
        ),
        1,
    );
    assert_eq!((fight.phases(), fight.winner()), (1, Some(Side::First)));
    assert!(fight.force(Side::Second).troops() > 0);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    const HUNDRED: Factor = Factor::thousandths(100_000);
    const EVENTS: &[SpecialEvent] = &[
        SpecialEvent::new("a", HUNDRED),
        SpecialEvent::new("b", Factor::thousandths(10_000)),
    ];
    const TERRAINS: &[Terrain] = &[Terrain::new("c", HUNDRED, HUNDRED)];
    let giants = [Regiment::new(2, Army::MAX_SIZE)];
    let battle = Battle::new(
        PLAIN.with_events(EVENTS).with_terrains(TERRAINS),
        [Army::of(&giants).with_morale(Morale::hundredths(100_000)); 2],
    )
    .unwrap();
    let mut tally = Tally::new(1);
    battle.sample(0..50_000, &mut tally).unwrap();
    assert!((tally.wins(Side::First).value() - 0.5).abs() < 0.01);
}

/// A side's strength in a phase, from the fight before it and after it.
fn twin_strength(before: &Fight, after: &Fight, side: Side, roll: u8) -> f64 {
    let rules = Rules::STANDARD;
    let attacks = side == before.attacker();
    let force = before.force(side);
    let mut base = 0.0;
    for regiment in force.regiments() {
        let unit = rules.units()[regiment.unit()];
        let stat = if attacks {
            unit.attack()
        } else {
            unit.defence()
        };
        base += f64::from(regiment.amount()) * f64::from(stat);
    }
    let mut events = 1.0;
    for (place, event) in rules.events().iter().enumerate() {
        if after.force(side).has_event(place) {
            events *= event.factor().value();
        }
    }
    let terrain = rules.terrains()[before.terrain()].factor(attacks).value();
    base * terrain * events * force.morale().value() / 100.0 * f64::from(roll)
}

/// Holds a side's losses against the enemy's share of the strength.
fn assert_losses(before: &Force, after: &Force, share: f64) {
    // The nudge stands in for exact halves, which doubles miss.
    let half_up = |value: f64| (value + 0.5 + 1e-9).floor();
    let morale = half_up(100.0 * before.morale().value() * (1.0 - share / 2.0)) / 100.0;
    assert_eq!(after.morale().value(), morale);
    for (before, after) in before.regiments().iter().zip(after.regiments()) {
        let lost = half_up(f64::from(before.amount()) * half_up(share * 1e4) / 1e4);
        assert_eq!(f64::from(before.amount() - after.amount()), lost);
    }
    assert!(after.troops() <= before.troops() && after.morale() <= before.morale());
}

#[test]
fn random_armies_sum_to_their_size_and_every_phase_matches_the_twin() {
    let size = || (0..10u32).prop_flat_map(|digits| 1..=10u32.pow(digits));
    property::check(3000, ([size(), size()], any::<u64>()), |(sizes, seed)| {
        let mut rng = Generator::new(seed);
        let battle = Battle::new(Rules::STANDARD, sizes.map(Army::random)).unwrap();
        let mut fight = Fight::new(&battle, &mut rng);
        assert_eq!(Side::BOTH.map(|side| fight.force(side).troops()), sizes);
        while fight.winner().is_none() {
            let before = fight.clone();
            let mut dice = [0; 2];
            fight.step(&mut rng, |event| {
                if let Event::Clash { rolls, .. } = event {
                    dice = rolls;
                }
            });
            let strength = |side: Side| twin_strength(&before, &fight, side, dice[side as usize]);
            let both = strength(Side::First) + strength(Side::Second);
            for side in Side::BOTH {
                assert_losses(
                    before.force(side),
                    fight.force(side),
                    strength(side.other()) / both,
                );
            }
        }
    });
}

#[test]
fn errors_match_the_spread_over_seeds_and_splitting_changes_nothing() {
    let battle = Battle::new(Rules::STANDARD, [Army::random(1000), Army::random(2000)]).unwrap();
    let sampled = |seed, trials| {
        let mut tally = Tally::new(seed);
        battle.sample(trials, &mut tally).unwrap();
        tally
    };
    let tallies: Vec<Tally> = (0..300).map(|seed| sampled(seed, 0..500)).collect();
    for estimate in [|tally: &Tally| tally.wins(Side::First), Tally::mean_phases] {
        let values = tallies.iter().map(|tally| estimate(tally).value());
        let mean = values.clone().sum::<f64>() / 300.0;
        let scatter: f64 = values.map(|value| (value - mean).powi(2)).sum();
        let spread = (scatter / 299.0).sqrt();
        assert!((spread / estimate(&tallies[0]).error() - 1.0).abs() < 0.2);
    }
    let mut merged = sampled(0, 123..500);
    merged.merge(&sampled(0, 0..123)).unwrap();
    assert_eq!(merged, tallies[0]);
}

#[test]
fn bad_armies_are_refused() {
    let refusal = |regiments: &[Regiment]| {
        Battle::new(Rules::STANDARD, [Army::of(regiments), Army::random(1)])
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&[Regiment::new(0, 0)]).contains("empty"));
    assert!(refusal(&[Regiment::new(0, 1), Regiment::new(1, 1)]).contains("one regiment of each"));
    assert!(refusal(&[Regiment::new(6, 1)]).contains("not in the rules"));
    assert!(
        refusal(&[Regiment::new(0, Army::MAX_SIZE), Regiment::new(2, 1)]).contains("1000000000")
    );
}

/// An army with a regiment of each of the first few types.
fn fixed_army(types: u16, most: u32) -> impl Strategy<Value = Army<'static>> {
    let regiment = |unit_type: u16| {
        (0..2u16, 1..=most)
            .prop_map(move |(unit, amount)| Regiment::new(2 * unit_type + unit, amount))
    };
    let regiments: Vec<_> = (0..types).map(regiment).collect();
    regiments.prop_map(|regiments| Army::of(regiments.leak()))
}

fn armies(most: u32) -> impl Strategy<Value = [Army<'static>; 2]> {
    fixed_army(3, most).prop_flat_map(move |first| {
        // Equal armies make the ties that floating point cannot call.
        let second = prop_oneof![
            Just(first),
            fixed_army(2, most),
            (1..=most).prop_map(Army::random)
        ];
        second.prop_map(move |second| [first, second])
    })
}

fn battle() -> impl Strategy<Value = Battle<'static>> {
    let armies = one_of(&[1, 10, 1000, 333_333_333]).prop_flat_map(armies);
    let morale = one_of(&[0, 6, 10_000, 10_000, 100_000]).prop_map(Morale::hundredths);
    let rules = one_of(&[
        Rules::STANDARD,
        Rules::STANDARD,
        Rules::STANDARD.with_events(&[]),
    ]);
    let rout_at = one_of(&[0, 0, 2_000]).prop_map(Morale::hundredths);
    (armies, morale, rules, rout_at).prop_map(|(armies, morale, rules, rout_at)| {
        Battle::new(
            rules.with_rout_at(rout_at),
            armies.map(|army| army.with_morale(morale)),
        )
        .unwrap()
    })
}

/// With the feature `simd`, which the workspace's tests turn on, the sampler runs in vector lanes.
#[test]
fn sampling_gives_the_tally_of_playing_each_trial() {
    property::check(60, (battle(), 6..=3_000u64), |(battle, end)| {
        let mut tally = Tally::new(3);
        battle.sample(5..end, &mut tally).unwrap();
        let play = |trial| {
            let mut generator = Generator::for_trial(3, trial);
            let mut fight = Fight::new(&battle, &mut generator);
            while fight.winner().is_none() {
                fight.step(&mut generator, |_| {});
            }
            fight
        };
        let fights: Vec<Fight> = (5..end).map(play).collect();
        let mean = |of: &dyn Fn(&Fight) -> u64| {
            fights.iter().map(of).sum::<u64>() as f64 / fights.len() as f64
        };

        for phases in 0..=MAX_PHASES {
            let share = mean(&|fight| (fight.phases() == phases).into());
            assert_eq!(tally.lasting(phases).value(), share);
        }
        for (side, army) in Side::BOTH.into_iter().zip(battle.armies()) {
            let wins = mean(&|fight| (fight.winner() == Some(side)).into());
            assert_eq!(tally.wins(side).value(), wins);
            let left = |fight: &Fight| u64::from(fight.force(side).troops());
            assert_eq!(tally.mean_survivors(side), mean(&left));
            for tenths in 0..=10 {
                let share =
                    mean(&|fight| ((10 * left(fight)).div_ceil(army.size()) == tenths).into());
                assert_eq!(tally.surviving_tenths(side, tenths as usize).value(), share);
            }
        }
    });
}

#[test]
fn a_random_army_does_not_depend_on_how_the_types_are_interleaved() {
    let units = Rules::STANDARD.units();
    let mixed = [0, 2, 4, 1, 3, 5].map(|place| units[place]);
    let [plain, mixed] = [units, &mixed].map(|units| {
        let rules = Rules::STANDARD.with_units(Rules::STANDARD.types(), units);
        let mut tally = Tally::new(2);
        Battle::new(rules, [Army::random(100); 2])
            .unwrap()
            .sample(0..500, &mut tally)
            .unwrap();
        tally
    });
    assert_eq!(plain, mixed);
}
