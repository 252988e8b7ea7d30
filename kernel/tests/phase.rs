//! The phase battle: its edge cases, its properties, and a twin in plain fractions.

use wargauge_kernel::dice::{self, Generator};
use wargauge_kernel::phase::{
    Army, Battle, Event, Factor, Fight, MAX_PHASES, Morale, Regiment, Rules, Side, SpecialEvent,
    Tally, Terrain, Unit,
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
fn the_largest_figures_do_not_overflow() {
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

#[test]
fn random_armies_sum_to_their_size_and_every_phase_matches_the_twin() {
    let rules = Rules::STANDARD;
    let mut rng = Generator::new(3);
    for _ in 0..3000 {
        let sizes = [(); 2]
            .map(|()| 10u32.pow(dice::die(&mut rng, 10) - 1))
            .map(|most| dice::die(&mut rng, most));
        let mut fight = Fight::new(
            &Battle::new(rules, sizes.map(Army::random)).unwrap(),
            &mut rng,
        );
        assert_eq!(Side::BOTH.map(|side| fight.force(side).troops()), sizes);
        while fight.winner().is_none() {
            let before = fight.clone();
            let mut dice = [0; 2];
            fight.step(&mut rng, |event| {
                if let Event::Clash { rolls, .. } = event {
                    dice = rolls
                }
            });
            let strengths = Side::BOTH.map(|side| {
                let attacks = side == fight.attacker();
                let force = before.force(side);
                let stat = |unit: &Unit| {
                    f64::from(if attacks {
                        unit.attack()
                    } else {
                        unit.defence()
                    })
                };
                let base: f64 = force
                    .regiments()
                    .iter()
                    .map(|regiment| {
                        f64::from(regiment.amount()) * stat(&rules.units()[regiment.unit()])
                    })
                    .sum();
                let events: f64 = (0..3)
                    .filter(|&event| fight.force(side).has_event(event))
                    .map(|event| rules.events()[event].factor().value())
                    .product();
                base * rules.terrains()[fight.terrain()].factor(attacks).value()
                    * events
                    * force.morale().value()
                    / 100.0
                    * f64::from(dice[side as usize])
            });
            for side in Side::BOTH {
                // The nudge stands in for exact halves, which doubles miss.
                let half_up = |value: f64| (value + 0.5 + 1e-9).floor();
                let share = strengths[side.other() as usize] / (strengths[0] + strengths[1]);
                let was = before.force(side);
                let is = fight.force(side);
                assert_eq!(
                    is.morale().value(),
                    half_up(100.0 * was.morale().value() * (1.0 - share / 2.0)) / 100.0
                );
                for (was, is) in was.regiments().iter().zip(is.regiments()) {
                    assert_eq!(
                        f64::from(was.amount() - is.amount()),
                        half_up(f64::from(was.amount()) * half_up(share * 1e4) / 1e4)
                    );
                }
                assert!(is.troops() <= was.troops() && is.morale() <= was.morale());
            }
        }
    }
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
    for figure in [|tally: &Tally| tally.wins(Side::First), Tally::mean_phases] {
        let mean = tallies
            .iter()
            .map(|tally| figure(tally).value())
            .sum::<f64>()
            / 300.0;
        let spread = (tallies
            .iter()
            .map(|tally| (figure(tally).value() - mean).powi(2))
            .sum::<f64>()
            / 299.0)
            .sqrt();
        assert!((spread / figure(&tallies[0]).error() - 1.0).abs() < 0.2);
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

/// With the feature `simd`, which the workspace's tests turn on, the first of these runs in vector lanes.
#[test]
fn sampling_in_lanes_gives_the_same_tally_as_one_by_one() {
    let mut rng = Generator::new(11);
    let mut pick = |sides| wargauge_kernel::dice::die(&mut rng, sides);
    for round in 0..60 {
        let most = [1, 10, 1000, 333_333_333][round % 4];
        let regiments = [0, 1]
            .map(|_| [0, 2, 4].map(|unit| Regiment::new(unit + pick(2) as u16 - 1, pick(most))));
        // Equal armies make the ties that floating point cannot call.
        let second = [
            Army::of(&regiments[0]),
            Army::of(&regiments[1][..2]),
            Army::random(pick(most)),
        ][round % 3];
        let rules = if pick(3) == 1 {
            Rules::STANDARD.with_events(&[])
        } else {
            Rules::STANDARD
        };
        let armies = [Army::of(&regiments[0]), second].map(|army| {
            army.with_morale(Morale::hundredths(
                [0, 6, 10_000, 10_000, 100_000][round % 5],
            ))
        });
        let battle = Battle::new(
            rules.with_rout_at(Morale::hundredths((pick(3) / 3) * 2_000)),
            armies,
        )
        .unwrap();
        let mut lanes = Tally::new(3);
        let mut one_by_one = Tally::new(3);
        let trials = 5..u64::from(pick(3_000));
        battle.sample(trials.clone(), &mut lanes).unwrap();
        battle.sample_one_by_one(trials, &mut one_by_one).unwrap();
        assert_eq!(lanes, one_by_one, "{battle:?}");
    }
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
