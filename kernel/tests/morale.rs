//! The exact chain, the sampler and the played battle, held against each other and a plain twin.

use std::collections::BTreeMap;
use wargauge_kernel::Error;
use wargauge_kernel::dice::{self, Generator};
use wargauge_kernel::morale::{
    Battle, Event, Game, Member, Play, ROUNDS, RoutCurve, Sampler, Spell, Tally, Troops,
};

const WINDS: Spell = Spell::wailing_winds(Game::Dom6);
const RAIN: Spell = Spell::blood_rain(Game::Dom6);

/// A spell's figures, which the twin reads for itself.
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
    fn random(rng: &mut Generator) -> Self {
        let mut below = |limit| dice::die(rng, limit) as i32 - 1;
        Self {
            rate: f64::from(below(8)) / 100.0,
            step: below(3),
            cap: below(11),
            resistible: below(2) == 1,
            individual: below(2) == 1,
            fear: below(3) > 0,
            penalty: below(3),
        }
    }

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

fn random_setting(rng: &mut Generator) -> (Game, Vec<Recipe>, i32) {
    let game = [Game::Dom6, Game::Dom5][dice::die(rng, 2) as usize - 1];
    (
        game,
        (0..dice::die(rng, 3))
            .map(|_| Recipe::random(rng))
            .collect(),
        dice::die(rng, 22) as i32,
    )
}

/// Follows every state of a lone unit through every pulse. Gives the rout and malus curves.
fn lone_twin(
    game: Game,
    spells: &[Recipe],
    morale: i32,
    takes_checks: bool,
) -> (Vec<f64>, Vec<f64>) {
    let bonus = if game == Game::Dom6 { 5 } else { 9 }
        - spells.iter().map(|spell| spell.penalty).sum::<i32>();
    let mut states = BTreeMap::from([((0, false, false), 1.0)]);
    let mut routed = vec![0.0; ROUNDS];
    let mut mean_malus = vec![0.0; ROUNDS];
    let mut previous = 0;
    for round in (1..)
        .map(|pulse| pulse * 320 / 7500)
        .take_while(|&round| round <= 100)
    {
        for spell in spells {
            for ((malus, individual, standard), chance) in std::mem::take(&mut states) {
                let resists = if spell.resistible {
                    dice::three_open_dice_below(morale - malus)
                } else {
                    0.0
                };
                let mut struck = chance * spell.rate * (1.0 - resists);
                *states.entry((malus, individual, standard)).or_default() += chance - struck;
                let malus = malus.max((malus + spell.step).min(spell.cap));
                if takes_checks && spell.individual && !individual {
                    struck *= 1.0 - dice::opposed_failure(morale - malus - 6);
                }
                if takes_checks && !standard {
                    struck *= 1.0 - dice::opposed_failure(morale - malus + bonus - 14);
                }
                *states
                    .entry((malus, individual || spell.individual, true))
                    .or_default() += struck;
            }
        }
        routed[round] = 1.0 - states.values().sum::<f64>();
        if round > std::mem::replace(&mut previous, round) {
            for ((malus, _, _), chance) in std::mem::take(&mut states) {
                mean_malus[round] += chance * f64::from(malus);
                for after in if game == Game::Dom6 {
                    [malus, (malus - 1).max(0)]
                } else {
                    [malus / 2; 2]
                } {
                    *states.entry((after, false, false)).or_default() += chance / 2.0;
                }
            }
        }
    }
    (routed, mean_malus)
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
        let mut play = Play::new(battle, &mut members).unwrap();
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
    let mut rng = Generator::new(1);
    for _ in 0..12 {
        let (game, recipes, morale) = random_setting(&mut rng);
        let spells: Vec<_> = recipes.iter().map(Recipe::spell).collect();
        let battle = Battle::new(game, &spells, Troops::commander(morale)).unwrap();
        let routed = lone_twin(game, &recipes, morale, true).0;
        let malus = lone_twin(game, &recipes, morale, false).1;
        let curve = battle.exact_routs().unwrap();
        let mean_malus = battle.mean_malus();
        for round in 0..ROUNDS {
            assert!(
                (curve.routed()[round] - routed[round]).abs() < 1e-11,
                "{battle:?}, round {round}"
            );
            assert!(
                (mean_malus[round] - malus[round]).abs() < 1e-11,
                "{battle:?}, round {round}"
            );
        }
    }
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
    let mut rng = Generator::new(2);
    for _ in 0..12 {
        let (game, recipes, morale) = random_setting(&mut rng);
        let spells: Vec<_> = recipes.iter().map(Recipe::spell).collect();
        let troops = Troops::squad(morale, 1 + dice::die(&mut rng, 14))
            .with_per_square(dice::die(&mut rng, 6));
        let battle = Battle::new(game, &spells, troops).unwrap();
        let curve = battle
            .exact_routs()
            .unwrap_or_else(|| sampled(&battle, 10_000, 1));
        assert!(curve.routed().is_sorted() && curve.routed()[0] >= 0.0 && curve.held() >= 0.0);
        assert_play_agrees(&battle, &curve, 600);
    }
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
            let mean = curves
                .iter()
                .map(|curve| curve.routed()[round])
                .sum::<f64>()
                / 200.0;
            let spread = (curves
                .iter()
                .map(|curve| (curve.routed()[round] - mean).powi(2))
                .sum::<f64>()
                / 199.0)
                .sqrt();
            let reported = (curves
                .iter()
                .map(|curve| curve.errors()[round].powi(2))
                .sum::<f64>()
                / 200.0)
                .sqrt();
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
fn bad_figures_and_short_memory_are_errors() {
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
        Play::new(&battle, &mut members),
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
