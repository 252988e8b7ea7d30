//! The exact chain, the sampler and the played battle, held against each other and a plain twin.

mod property;

use property::one_of;
use proptest::prelude::{Strategy, any};
use std::collections::BTreeMap;
use wargauge_kernel::Error;
use wargauge_kernel::dice::{self, Generator};
use wargauge_kernel::morale::{
    Battle, Event, Game, Member, ROUNDS, Replay, RoutCurve, Sampler, Spell, Tally, Troops,
};

const WINDS: Spell = Spell::wailing_winds(Game::Dom6);
const RAIN: Spell = Spell::blood_rain(Game::Dom6);

/// A spell's numbers, which the twin reads for itself.
#[derive(Clone, Copy, Debug)]
struct Recipe {
    rate: f64,
    step: i32,
    cap: i32,
    resistible: bool,
    individual: bool,
    fear: bool,
    penalty: i32,
}

impl Recipe {
    fn spell(&self) -> Spell {
        let spell = if self.fear {
            Spell::fear(self.rate)
        } else {
            Spell::frighten(self.rate)
        };
        spell
            .with_malus_step(self.step as u8)
            .with_malus_cap(self.cap as u8)
            .with_resistance(self.resistible)
            .with_individual_check(self.individual)
            .with_check_penalty(self.penalty as u8)
    }
}

fn recipe() -> impl Strategy<Value = Recipe> {
    let numbers = (0..8, 0..3, 0..=10, 0..3);
    let switches = (any::<bool>(), any::<bool>(), proptest::bool::weighted(0.67));
    (numbers, switches).prop_map(
        |((percent, step, cap, penalty), (resistible, individual, fear))| Recipe {
            rate: f64::from(percent) / 100.0,
            step,
            cap,
            resistible,
            individual,
            fear,
            penalty,
        },
    )
}

#[derive(Clone, Debug)]
struct Setting {
    game: Game,
    recipes: Vec<Recipe>,
    morale: i32,
}

fn setting() -> impl Strategy<Value = Setting> {
    let recipes = proptest::collection::vec(recipe(), 1..=3);
    (one_of(&[Game::Dom6, Game::Dom5]), recipes, 1..=22).prop_map(|(game, recipes, morale)| {
        Setting {
            game,
            recipes,
            morale,
        }
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    malus: i32,
    took_individual: bool,
    took_standard: bool,
}

type States = BTreeMap<State, f64>;

struct Curves {
    routed: Vec<f64>,
    mean_malus: Vec<f64>,
}

impl Setting {
    fn spells(&self) -> Vec<Spell> {
        self.recipes.iter().map(Recipe::spell).collect()
    }

    /// Follows every state of a lone unit through every pulse.
    fn lone_twin(&self, takes_checks: bool) -> Curves {
        let mut states = States::from([(State::default(), 1.0)]);
        let mut curves = Curves {
            routed: vec![0.0; ROUNDS],
            mean_malus: vec![0.0; ROUNDS],
        };
        let mut previous_round = 0;
        for round in (1..)
            .map(|pulse| pulse * 320 / 7500)
            .take_while(|&round| round <= 100)
        {
            for spell in &self.recipes {
                states = self.strike(states, spell, takes_checks);
            }
            curves.routed[round] = 1.0 - states.values().sum::<f64>();
            if round > previous_round {
                previous_round = round;
                curves.mean_malus[round] = states
                    .iter()
                    .map(|(state, chance)| chance * f64::from(state.malus))
                    .sum();
                states = self.upkeep(states);
            }
        }
        curves
    }

    fn strike(&self, before: States, spell: &Recipe, takes_checks: bool) -> States {
        let penalty: i32 = self.recipes.iter().map(|spell| spell.penalty).sum();
        let bonus = if self.game == Game::Dom6 { 5 } else { 9 };
        let mut after = States::new();
        for (state, chance) in before {
            let resists = if spell.resistible {
                dice::three_open_dice_below(self.morale - state.malus)
            } else {
                0.0
            };
            let mut struck = chance * spell.rate * (1.0 - resists);
            *after.entry(state).or_default() += chance - struck;
            let malus = state.malus.max((state.malus + spell.step).min(spell.cap));
            if takes_checks && spell.individual && !state.took_individual {
                struck *= 1.0 - dice::opposed_failure(self.morale - malus - 6);
            }
            if takes_checks && !state.took_standard {
                struck *= 1.0 - dice::opposed_failure(self.morale - malus + bonus - penalty - 14);
            }
            let shaken = State {
                malus,
                took_individual: state.took_individual || spell.individual,
                took_standard: true,
            };
            *after.entry(shaken).or_default() += struck;
        }
        after
    }

    fn upkeep(&self, before: States) -> States {
        let mut after = States::new();
        for (State { malus, .. }, chance) in before {
            let by_coin = if self.game == Game::Dom6 {
                [malus, (malus - 1).max(0)]
            } else {
                [malus / 2; 2]
            };
            for malus in by_coin {
                let fresh = State {
                    malus,
                    ..State::default()
                };
                *after.entry(fresh).or_default() += chance / 2.0;
            }
        }
        after
    }
}

fn sampled(battle: &Battle, trials: u64, seed: u64) -> RoutCurve {
    let sampler = Sampler::new(battle, seed);
    let mut tallies = [Tally::EMPTY; ROUNDS];
    sampler
        .run(
            0..trials,
            &mut vec![Member::EMPTY; battle.members_needed()],
            &mut tallies,
        )
        .unwrap();
    sampler.curve(&tallies).unwrap()
}

/// The mean share routed by each round over played battles.
fn played(battle: &Battle, battles: u64) -> Vec<f64> {
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let mut routed = vec![0.0; ROUNDS];
    let share = 1.0 / (battles as f64 * members.len() as f64);
    for number in 0..battles {
        let mut play = Replay::new(battle, &mut members).unwrap();
        let mut rng = Generator::for_trial(99, number);
        while !play.is_over() {
            let round = play.round() as usize;
            play.step(&mut rng, |event| {
                if matches!(event, Event::Rout { .. }) {
                    for sum in routed[round..].iter_mut() {
                        *sum += share;
                    }
                }
            });
        }
    }
    routed
}

fn assert_play_agrees(battle: &Battle, solved: &RoutCurve, battles: u64) {
    for (round, played) in played(battle, battles).into_iter().enumerate() {
        let share = solved.routed()[round];
        let noise =
            (share * (1.0 - share) / battles as f64 + solved.errors()[round].powi(2)).sqrt();
        assert!(
            (played - share).abs() <= 4.0 * noise + 2.0 / battles as f64,
            "{battle:?}, round {round}: {played} {share}"
        );
    }
}

#[test]
fn the_chain_matches_its_twin_on_random_spells() {
    property::check(12, setting(), |setting| {
        let spells = setting.spells();
        let battle = Battle::new(setting.game, &spells, Troops::commander(setting.morale)).unwrap();
        let curve = battle.exact_routs().unwrap();
        let mean_malus = battle.mean_malus();
        let checking = setting.lone_twin(true);
        let staying = setting.lone_twin(false);
        for (round, mean_malus) in mean_malus.into_iter().enumerate() {
            assert!(
                (curve.routed()[round] - checking.routed[round]).abs() < 1e-11,
                "round {round}"
            );
            assert!(
                (mean_malus - staying.mean_malus[round]).abs() < 1e-11,
                "round {round}"
            );
        }
    });
}

#[test]
fn playing_and_sampling_a_commander_agree_with_the_chain() {
    for game in [Game::Dom6, Game::Dom5] {
        let spells = [Spell::blood_rain(game), Spell::wailing_winds(game)];
        let battle = Battle::new(game, &spells, Troops::commander(13)).unwrap();
        let exact = battle.exact_routs().unwrap();
        let estimate = sampled(&battle, 50_000, 5);
        assert_play_agrees(&battle, &exact, 10_000);
        for round in 0..ROUNDS {
            assert!(
                (exact.routed()[round] - estimate.routed()[round]).abs()
                    <= 4.0 * estimate.errors()[round]
            );
        }
    }
}

#[test]
fn playing_and_sampling_agree_on_random_squads() {
    property::check(
        12,
        (setting(), 2..=15u32, 1..=6u32),
        |(setting, size, per_square)| {
            let spells = setting.spells();
            let troops = Troops::squad(setting.morale, size).with_per_square(per_square);
            let battle = Battle::new(setting.game, &spells, troops).unwrap();
            let curve = battle
                .exact_routs()
                .unwrap_or_else(|| sampled(&battle, 10_000, 1));
            assert!(curve.routed().is_sorted() && curve.routed()[0] >= 0.0 && curve.held() >= 0.0);
            assert_play_agrees(&battle, &curve, 600);
        },
    );
}

/// In a frail squad the struck unit has often run already, which is where the weights are subtle.
#[test]
fn playing_and_sampling_agree_closely_on_a_frail_squad() {
    let spells = [WINDS.with_hit_rate(0.2)];
    let battle = Battle::new(Game::Dom6, &spells, Troops::squad(8, 3)).unwrap();
    assert_play_agrees(&battle, &sampled(&battle, 200_000, 1), 60_000);
}

#[test]
fn reported_errors_match_the_spread_over_seeds() {
    let squads = [
        (10, &[WINDS][..], 10),
        (14, &[RAIN, WINDS], 30),
        (18, &[RAIN, WINDS], 50),
    ];
    for ((morale, spells, size), trials) in squads
        .into_iter()
        .flat_map(|squad| [(squad, 150), (squad, 1000)])
    {
        let battle = Battle::new(Game::Dom6, spells, Troops::squad(morale, size)).unwrap();
        let curves: Vec<_> = (0..200)
            .map(|seed| sampled(&battle, trials, seed))
            .collect();
        for round in 0..ROUNDS {
            let sum = |term: &dyn Fn(&RoutCurve) -> f64| curves.iter().map(term).sum::<f64>();
            let mean = sum(&|curve| curve.routed()[round]) / 200.0;
            let spread = (sum(&|curve| (curve.routed()[round] - mean).powi(2)) / 199.0).sqrt();
            let reported = (sum(&|curve| curve.errors()[round].powi(2)) / 200.0).sqrt();
            assert!(
                spread < 1.2 * reported,
                "morale {morale}, round {round}: {spread} against {reported}"
            );
            // In the tails and with few trials the error is cautious on purpose, and no single run may claim too little.
            let misses = curves
                .iter()
                .filter(|curve| (curve.routed()[round] - mean).abs() > 4.0 * curve.errors()[round]);
            assert!(misses.count() <= 2, "morale {morale}, round {round}");
            if trials == 1000 && (0.05..0.95).contains(&mean) {
                assert!(
                    spread > 0.8 * reported,
                    "morale {morale}, round {round}: {spread} against {reported}"
                );
            }
        }
    }
}

#[test]
fn splitting_the_trials_changes_nothing() {
    let battle = Battle::new(Game::Dom6, &[RAIN, WINDS], Troops::squad(12, 70)).unwrap();
    let sampler = Sampler::new(&battle, 4);
    let mut members = [Member::EMPTY; 90];
    let mut merged = [Tally::EMPTY; ROUNDS];
    for trials in [300..500, 0..1, 1..300] {
        let mut part = [Tally::EMPTY; ROUNDS];
        sampler.run(trials, &mut members, &mut part).unwrap();
        for (sum, part) in merged.iter_mut().zip(&part) {
            sum.merge(part).unwrap();
        }
    }
    assert_eq!(sampler.curve(&merged).unwrap(), sampled(&battle, 500, 4));
    let mut early = [Tally::EMPTY; 7];
    sampler.run(0..500, &mut members, &mut early).unwrap();
    assert_eq!(early, merged[..7]);
}

#[test]
fn troops_that_cannot_rout_hold_and_have_no_median() {
    let dom5_rain = [Spell::blood_rain(Game::Dom5)];
    for battle in [
        Battle::new(Game::Dom6, &[RAIN], Troops::squad(5, 10)),
        Battle::new(Game::Dom5, &dom5_rain, Troops::commander(5)),
    ] {
        let curve = battle.unwrap().exact_routs().unwrap();
        assert_eq!((curve.held(), curve.median_round()), (1.0, None));
    }
}

#[test]
fn extreme_battles_stay_finite() {
    for (rate, morale, size) in [
        (1.0, 0, 1000),
        (1.0, 99, 2),
        (1e-300, 0, 1000),
        (0.0, 10, 5),
    ] {
        let spells = [WINDS
            .with_hit_rate(rate)
            .with_malus_cap(10)
            .with_check_penalty(255); Battle::MAX_SPELLS];
        let battle = Battle::new(
            Game::Dom6,
            &spells,
            Troops::squad(morale, size).with_per_square(1),
        )
        .unwrap();
        assert!(
            sampled(&battle, 2, 0)
                .routed()
                .iter()
                .all(|share| (0.0..=1.0).contains(share))
        );
    }
}

#[test]
fn bad_numbers_and_short_memory_are_errors() {
    let refusal = |spell, troops| {
        Battle::new(Game::Dom6, &[spell], troops)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(WINDS, Troops::squad(10, 1001)),
        "squad size must be from 1 to 1000"
    );
    assert_eq!(
        refusal(WINDS, Troops::squad(10, 5).with_per_square(0)),
        "units per square must be from 1 to 20"
    );
    assert_eq!(
        refusal(WINDS.with_hit_rate(f64::NAN), Troops::commander(10)),
        "hit rate must be from 0 to 1"
    );
    assert_eq!(
        refusal(WINDS.with_malus_cap(11), Troops::commander(10)),
        "malus cap must be from 0 to 10"
    );

    let battle = Battle::new(Game::Dom6, &[WINDS], Troops::squad(10, 5)).unwrap();
    let mut members = [Member::EMPTY; 4];
    assert!(matches!(
        Replay::new(&battle, &mut members),
        Err(Error::Memory {
            needed: 5,
            given: 4,
            ..
        })
    ));
    assert!(
        Sampler::new(&battle, 0)
            .run(0..1, &mut members, &mut [Tally::EMPTY])
            .is_err()
    );
    assert!(
        Sampler::new(&battle, 0)
            .curve(&[Tally::EMPTY; ROUNDS])
            .is_err()
    );
}
