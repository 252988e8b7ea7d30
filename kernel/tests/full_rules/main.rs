//! The full Dominions rules, held against the classic model and a plain twin.

mod lanes;
#[path = "../property/mod.rs"]
mod property;
mod spells;
mod twin;

use property::one_of;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::{Just, Strategy};
use std::cell::Cell;

use twin::Case;
use twin::Cause::{self, *};
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::Switch::*;
use wargauge_kernel::morale::full::*;
use wargauge_kernel::morale::{self, Event, Game, ROUNDS, RoutCurve, Spell, Troops};

const PARTS: [Switch; 7] = [
    FledLeave,
    WornDown,
    SmallSquads,
    MoralePhase,
    RandomOrder,
    AverageCap,
    ArmyRout,
];
const OTHERS: [Switch; 16] = [
    FledAreLosses,
    WoundsIgnored,
    ProblemsLinger,
    DecayFirst,
    LaterWear,
    RemnantsAlwaysCheck,
    StepOfOne,
    FearStacks,
    OnlyWindsScatter,
    AuraPerSquare,
    HarshAura,
    ThirtyIsFearless,
    AnyFearChecks,
    FrightenForcesNoCheck,
    WearAtAnyMorale,
    MindlessLinger,
];
const SHOWN: usize = 8;

fn case(on: &[Switch], causes: &[Cause], squad: &[(u32, i32, i32)]) -> Case {
    Case {
        on: on.into(),
        dom5: false,
        causes: causes.into(),
        hit_percent: 3,
        deaths: 0,
        wounds: 0,
        squads: vec![squad.into()],
        commander: None,
    }
}

fn with_battle<T>(case: &Case, solve: impl FnOnce(&Battle, usize) -> T) -> T {
    let game = if case.dom5 { Game::Dom5 } else { Game::Dom6 };
    let rules = case
        .on
        .iter()
        .fold(Rules::classic(game), |rules, &rule| rules.with(rule, true));
    let unit = |&(count, morale, standard): &(u32, i32, i32)| {
        let unit = Unit::new(count, morale, if case.dom5 { 2 } else { 3 })
            .with_standard(standard as i8)
            .with_protection(twin::PROTECTION as u8)
            .with_parry(twin::PARRY as u8);
        if morale == 13 {
            unit.with(Trait::Berserker)
        } else {
            unit
        }
    };
    let units: Vec<Vec<Unit>> = case
        .squads
        .iter()
        .map(|kinds| kinds.iter().map(unit).collect())
        .collect();
    let commander = case.commander.map(|morale| [unit(&(1, morale, 0))]);
    let squads: Vec<Squad> = units
        .iter()
        .map(|units| Squad::new(units))
        .chain(
            commander
                .iter()
                .map(|unit| Squad::commander(unit, Leader::new(50))),
        )
        .collect();
    let known = |known, level| Source::known(known, rules, level).unwrap();
    let at_rate = |source: Source| {
        source.with_spell(
            source
                .spell()
                .with_hit_rate(f64::from(case.hit_percent) / 100.0),
        )
    };
    let source = |cause: &Cause| match cause {
        Rain if case.dom5 => known(Known::BloodRain, 0),
        Rain => at_rate(known(Known::BloodRain, 0)),
        Winds => at_rate(known(Known::WailingWinds, 0)),
        Terror => known(Known::Terror, 3).on_rounds(1..=4),
        Agony => known(Known::Agony, 2),
        Sermon => known(Known::SermonOfCourage, 2),
        Aura => known(Known::FearAura, 20).with_count(2),
        Flames => Source::blast(Damage::new(4).with_armour(Armour::Piercing), 2).with_accuracy(0.5),
        Storm => at_rate(Source::storm(
            Damage::new(2).with_armour(Armour::Negating),
            0.0,
        )),
        Darts => Source::blast(Damage::new(7), 1)
            .on_one_unit()
            .as_missile(true)
            .with_bolts(3)
            .aimed_anywhere(),
    };
    let sources: Vec<Source> = case.causes.iter().map(source).collect();
    let battle = Battle::new(rules, &squads, &sources).unwrap();
    solve(
        &battle
            .with_casualties(
                f64::from(case.deaths) / 100.0,
                f64::from(case.wounds) / 100.0,
            )
            .unwrap(),
        squads.len(),
    )
}

fn spreads(
    battle: &Battle,
    squads: usize,
    rounds: usize,
    seed: u64,
    trials: std::ops::Range<u64>,
) -> Vec<Spread> {
    let mut spreads = vec![Spread::EMPTY; rounds * (squads + 1)];
    battle
        .sample(
            seed,
            trials,
            &mut vec![Member::EMPTY; battle.members_needed()],
            &mut vec![Company::EMPTY; squads],
            &mut spreads,
        )
        .unwrap();
    spreads
}

/// The same in blocks of so many trials.
fn in_blocks(battle: &Battle, rounds: usize, seed: u64, blocks: u64, size: u64) -> Vec<Spread> {
    let mut spreads = vec![Spread::EMPTY; rounds * (battle.squads().len() + 1)];
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let mut companies = vec![Company::EMPTY; battle.companies_needed()];
    let mut counters = vec![Counter::EMPTY; battle.counters_needed()];
    for block in 0..blocks {
        let trials = block * size..(block + 1) * size;
        battle
            .sample_block(
                seed,
                trials,
                &mut members,
                &mut companies,
                &mut counters,
                &mut spreads,
            )
            .unwrap();
    }
    spreads
}

/// A share of the army that has been lost, and its standard error.
struct Share {
    mean: f64,
    error: f64,
}

/// The army's share routed by each round, and then its share routed or dead by each.
fn of_army(spreads: &[Spread]) -> Vec<Share> {
    let armies = spreads
        .chunks(spreads.len() / SHOWN)
        .map(|round| round.last().unwrap());
    let means = armies
        .clone()
        .map(Spread::routed)
        .chain(armies.map(|army| army.losses().mean()));
    means
        .map(|mean| Share {
            mean: mean.value(),
            error: mean.error(),
        })
        .collect()
}

fn sampled(case: &Case, trials: u64) -> Vec<Share> {
    with_battle(case, |battle, squads| {
        of_army(&spreads(battle, squads, SHOWN, 1, 0..trials))
    })
}

fn exact(case: &Case) -> Vec<Option<RoutCurve>> {
    with_battle(case, |battle, squads| {
        let mut curves = vec![None; squads];
        battle.exact_routs(&mut curves).unwrap();
        curves
    })
}

/// A battle gives its shares routed and dead by each round.
fn mean_of(trials: u64, battle: impl Fn(&mut Generator) -> Vec<[f64; 2]>) -> Vec<Share> {
    let runs: Vec<Vec<f64>> = (0..trials)
        .map(|trial| battle(&mut Generator::for_trial(2, trial)))
        .map(|rounds| {
            let routed = rounds.iter().map(|[routed, _]| *routed);
            routed
                .chain(rounds.iter().map(|[routed, dead]| routed + dead))
                .collect()
        })
        .collect();
    let moments = |round: usize| {
        let mean = runs.iter().map(|run| run[round]).sum::<f64>() / trials as f64;
        let scatter: f64 = runs.iter().map(|run| (run[round] - mean).powi(2)).sum();
        Share {
            mean,
            error: (scatter + 1.0).sqrt() / trials as f64,
        }
    };
    (0..2 * SHOWN).map(moments).collect()
}

fn plain(case: &Case, trials: u64) -> Vec<Share> {
    mean_of(trials, |rng| twin::battle(case, SHOWN as u32, rng))
}

/// The widest gap between two curves, in standard errors.
fn gap(one: &[Share], other: &[Share]) -> f64 {
    one.iter()
        .zip(other)
        .map(|(one, other)| (one.mean - other.mean).abs() / one.error.hypot(other.error))
        .fold(0.0, f64::max)
}

/// Some of these, each with a chance of its own.
fn some_of<T: Copy + std::fmt::Debug>(
    options: &[T],
    chance: f64,
) -> impl Strategy<Value = Vec<T>> + use<T> {
    let each: Vec<_> = options
        .iter()
        .map(|&option| weighted(chance, Just(option)))
        .collect();
    each.prop_map(|each| each.into_iter().flatten().collect())
}

/// Two squads with up to this many units of each kind.
fn random_case(largest: u32) -> impl Strategy<Value = Case> {
    let kind = (
        1..=largest,
        one_of(&[9, 11, 13, 15, 18, 30, 50]),
        one_of(&[0, 0, 0, 2]),
    );
    let squads = vec(vec(kind, 1..=largest.min(3) as usize), 2);
    let army = (squads, weighted(0.5, Just(17)));
    let rules = (
        some_of(&PARTS, 0.67),
        some_of(&OTHERS, 0.25),
        proptest::bool::weighted(0.33),
    );
    let fears = some_of(&[Rain, Winds, Terror, Agony, Sermon, Aura], 0.5);
    let causes = (fears, some_of(&[Flames, Storm, Darts], 0.25))
        .prop_map(|(fears, harms)| [fears, harms].concat());
    let percents = (1..=6u32, one_of(&[0, 8]), one_of(&[0, 20]));
    (army, rules, causes, percents).prop_map(|(army, rules, causes, percents)| {
        let (squads, commander) = army;
        let (parts, others, dom5) = rules;
        let (hit_percent, deaths, wounds) = percents;
        Case {
            on: [parts, others].concat(),
            dom5,
            causes,
            hit_percent,
            deaths,
            wounds,
            squads,
            commander,
        }
    })
}

#[test]
fn with_every_switch_off_it_is_the_classic_model() {
    for (game, morale, size) in [
        (Game::Dom6, 14, 1),
        (Game::Dom5, 12, 1),
        (Game::Dom6, 12, 20),
        (Game::Dom6, 9, 3),
        (Game::Dom5, 14, 30),
    ] {
        let spells = [Spell::blood_rain(game), Spell::wailing_winds(game)];
        let classic = morale::Battle::new(game, &spells, Troops::squad(morale, size)).unwrap();
        let dom5 = game == Game::Dom5;
        let same = Case {
            dom5,
            hit_percent: if dom5 { 5 } else { 3 },
            ..case(&[], &[Rain, Winds], &[(size, morale, 0)])
        };
        if let Some(curve) = classic.exact_routs() {
            let full = exact(&same).remove(0).unwrap();
            assert!(
                (0..ROUNDS)
                    .all(|round| (full.routed()[round] - curve.routed()[round]).abs() < 1e-12)
            );
        }
        let sampler = morale::Sampler::new(&classic, 3);
        let mut tallies = [morale::Tally::EMPTY; ROUNDS];
        sampler
            .run(0..10_000, &mut [morale::Member::EMPTY; 30], &mut tallies)
            .unwrap();
        let curve = sampler.curve(&tallies).unwrap();
        let share = |round: usize| Share {
            mean: curve.routed()[round],
            error: curve.errors()[round],
        };
        let curve: Vec<_> = (0..SHOWN).map(share).collect();
        assert!(gap(&sampled(&same, 100_000), &curve) < 4.0, "{same:?}");
    }
}

#[test]
fn each_switch_has_its_effect_and_matches_the_twin() {
    let bloody = |deaths, on: &[Switch], causes: &[Cause], squad| Case {
        deaths,
        ..case(on, causes, &[squad])
    };
    let two = |case: Case| Case {
        squads: vec![vec![(9, 5, 0)], vec![(3, 15, 0)]],
        ..case
    };
    for (rule, without) in [
        (FledLeave, case(&[], &[Terror], &[(12, 8, 0)])),
        (WornDown, bloody(15, &[], &[Rain], (12, 10, 0))),
        (SmallSquads, case(&[], &[Rain], &[(3, 10, 0)])),
        (
            MoralePhase,
            Case {
                hit_percent: 20,
                ..case(&[], &[Rain], &[(1, 14, 0)])
            },
        ),
        (
            RandomOrder,
            Case {
                hit_percent: 100,
                ..case(&[], &[Rain, Winds], &[(3, 7, 0), (3, 50, 0)])
            },
        ),
        (
            AverageCap,
            case(&[OnlyWindsScatter], &[Terror], &[(9, 6, 0), (3, 50, 0)]),
        ),
        (ArmyRout, bloody(20, &[], &[], (8, 14, 0))),
        (FledAreLosses, two(case(&[ArmyRout], &[Terror], &[]))),
        (WoundsIgnored, bloody(20, &[WornDown], &[], (10, 10, 0))),
        (ProblemsLinger, case(&[], &[Winds], &[(6, 10, 0)])),
        (
            DecayFirst,
            Case {
                dom5: true,
                ..case(&[MoralePhase], &[Terror], &[(12, 12, 0)])
            },
        ),
        (LaterWear, bloody(10, &[WornDown], &[Winds], (12, 15, 0))),
        (
            RemnantsAlwaysCheck,
            bloody(30, &[WornDown, WoundsIgnored], &[], (10, 10, 0)),
        ),
        (StepOfOne, case(&[], &[Terror], &[(6, 10, 0)])),
        (FearStacks, case(&[], &[Terror], &[(6, 14, 0)])),
        (OnlyWindsScatter, case(&[], &[Terror], &[(6, 10, 0)])),
        (HarshAura, case(&[], &[Aura], &[(6, 18, 0)])),
        (ThirtyIsFearless, case(&[HarshAura], &[Aura], &[(6, 30, 0)])),
        (AnyFearChecks, case(&PARTS, &[Winds], &[(9, 13, 0)])),
        (FrightenForcesNoCheck, case(&PARTS, &[Rain], &[(1, 14, 0)])),
        (WearAtAnyMorale, case(&PARTS, &[Flames], &[(9, 14, 0)])),
        (
            MindlessLinger,
            Case {
                commander: Some(8),
                ..case(&PARTS, &[Rain], &[(6, 50, 0)])
            },
        ),
    ] {
        let with = Case {
            on: [&without.on[..], &[rule]].concat(),
            ..without.clone()
        };
        let curves = [&without, &with].map(|case| sampled(case, 40_000));
        assert!(gap(&curves[0], &curves[1]) > 6.0, "{rule:?} does nothing");
        for (case, curve) in [&without, &with].into_iter().zip(&curves) {
            assert!(gap(curve, &plain(case, 2_000)) < 4.0, "{rule:?}: {case:?}");
        }
    }
}

#[test]
fn random_armies_match_the_twin_whether_sampled_or_played() {
    property::check(40, random_case(7), |case| {
        let curve = sampled(&case, 10_000);
        assert!(gap(&curve, &plain(&case, 1_200)) < 4.0, "{case:?}");
        let played = with_battle(&case, |battle, squads| {
            mean_of(500, |rng| {
                let mut members = vec![Member::EMPTY; battle.members_needed()];
                let mut companies = vec![Company::EMPTY; squads];
                let (mut routs, mut deaths) = (0.0, 0.0);
                let mut play = Play::new(battle, &mut members, &mut companies).unwrap();
                let round = |_| {
                    play.step(rng, |_, event| {
                        routs += f64::from(matches!(event, Event::Rout { .. }));
                        deaths += f64::from(matches!(event, Event::Death { .. }));
                    });
                    [routs, deaths].map(|lost| lost / battle.members_needed() as f64)
                };
                (0..SHOWN).map(round).collect()
            })
        });
        assert!(gap(&curve, &played) < 4.0, "{case:?}");
        let balanced = with_battle(&case, |battle, _| {
            of_army(&in_blocks(battle, SHOWN, 3, 80, 128))
        });
        assert!(gap(&curve, &balanced) < 4.0, "{case:?}");
    });
}

#[test]
fn exact_curves_match_the_sample() {
    let solved = Cell::new(0);
    property::check(80, one_of(&[1, 6]).prop_flat_map(random_case), |case| {
        let case = Case {
            deaths: 0,
            wounds: 0,
            causes: case
                .causes
                .iter()
                .copied()
                .filter(|&cause| cause != Darts)
                .collect(),
            ..case
        };
        let curves = exact(&case);
        let all = with_battle(&case, |battle, squads| {
            spreads(battle, squads, 30, 6, 0..5_000)
        });
        for (place, curve) in curves.iter().enumerate() {
            let Some(curve) = curve else { continue };
            solved.set(solved.get() + 1);
            for (round, spreads) in all.chunks(curves.len() + 1).enumerate() {
                let sample = spreads[place].routed();
                let difference = (sample.value() - curve.routed()[round]).abs();
                assert!(
                    difference < 4.5 * sample.error(),
                    "squad {place}, round {round}"
                );
            }
        }
    });
    assert!(solved.get() > 50, "{solved:?}");
}

#[test]
fn an_aura_per_square_is_close_to_a_counted_one() {
    let [counted, per_square] = [&[][..], &[AuraPerSquare]].map(|on| {
        exact(&case(on, &[Aura], &[(1, 14, 0)]))
            .remove(0)
            .unwrap()
            .routed()[3]
    });
    assert!(counted != per_square && (counted - per_square).abs() < 0.01);
}

#[test]
fn errors_are_honest_percentiles_are_right_and_splitting_changes_nothing() {
    with_battle(
        &case(&PARTS, &[Rain, Winds], &[(20, 14, 0)]),
        |battle, _| {
            let runs: Vec<_> = (0..200)
                .map(|seed| spreads(battle, 1, 6, seed, 0..400)[10].routed())
                .collect();
            let mean = runs.iter().map(|run| run.value()).sum::<f64>() / 200.0;
            let scatter = (runs
                .iter()
                .map(|run| (run.value() - mean).powi(2))
                .sum::<f64>()
                / 199.0)
                .sqrt();
            assert!((0.85..1.15).contains(&(scatter / runs[0].error())));

            let mut merged = spreads(battle, 1, 6, 1, 70..100);
            for (sum, part) in merged.iter_mut().zip(spreads(battle, 1, 6, 1, 0..70)) {
                sum.merge(&part).unwrap();
            }
            assert_eq!(merged, spreads(battle, 1, 6, 1, 0..100));

            let mut shares: Vec<f64> = (0..100)
                .map(|trial| {
                    spreads(battle, 1, 6, 1, trial..trial + 1)[10]
                        .routed()
                        .value()
                })
                .collect();
            shares.sort_by(f64::total_cmp);
            assert_eq!(
                [0.1, 0.5, 0.9].map(|part| merged[10].quantile(part)),
                [shares[9], shares[49], shares[89]]
            );
            assert_eq!(
                merged[10].at_most(50).value(),
                shares.iter().filter(|&&share| share <= 0.5).count() as f64 / 100.0
            );
        },
    );
}

#[test]
fn blocks_are_unbiased_and_several_times_as_precise_with_honest_errors() {
    let case = Case {
        deaths: 2,
        commander: Some(18),
        ..case(&PARTS, &[Rain, Winds], &[(15, 15, 0)])
    };
    with_battle(&case, |battle, squads| {
        let truth = spreads(battle, squads, SHOWN, 9, 0..400_000).pop().unwrap();
        let runs: Vec<Spread> = (0..100)
            .map(|seed| in_blocks(battle, SHOWN, seed, 24, 256).pop().unwrap())
            .collect();
        let readings: [fn(&Spread) -> wargauge_kernel::Estimate; 2] =
            [Spread::routed, |spread| spread.losses().over_half()];
        for read in readings {
            let mean = runs.iter().map(|run| read(run).value()).sum::<f64>() / 100.0;
            let scatter = runs
                .iter()
                .map(|run| (read(run).value() - mean).powi(2))
                .sum::<f64>()
                / 99.0;
            let claimed = runs
                .iter()
                .map(|run| read(run).error().powi(2))
                .sum::<f64>()
                / 100.0;
            let independent = read(&truth).error().powi(2) * 400_000.0 / (24.0 * 256.0);
            assert!(
                (mean - read(&truth).value()).abs()
                    < 4.0 * read(&truth).error().hypot((scatter / 100.0).sqrt())
            );
            assert!(
                (0.8..1.2).contains(&(scatter / claimed).sqrt()),
                "{scatter} {claimed}"
            );
            assert!(claimed < independent / 2.5, "{claimed} {independent}");
        }
    });
}

#[test]
fn standing_modifiers_add_up() {
    let one = [Unit::new(1, 12, 3)];
    let slaves = Unit::new(5, 10, 3)
        .with(Trait::Slave)
        .with(Trait::Blessed)
        .with(Trait::Starving);
    let units = [
        slaves,
        Unit::new(1, 10, 3).with_standard(1),
        Unit::new(1, 10, 3)
            .with_standard(2)
            .with(Trait::Undead)
            .with(Trait::Undisciplined),
    ];
    let morale = |rules, leadership, squads| {
        let leader = Leader::new(leadership)
            .with_inspirational(1)
            .with_taskmaster(3)
            .with_beastmaster(9);
        let army = [
            vec![Squad::commander(&one, leader)],
            vec![Squad::new(&units).led_by(0); squads],
        ]
        .concat();
        Battle::new(rules, &army, &[])
            .unwrap()
            .with_home_province(true)
            .with_friendly_dominion(true)
            .starting_morale(1, &slaves)
    };
    // 10 + 1 inspirational + 3 taskmaster + 2 standard + 2 place + 1 blessed - 1 skirmish - 1 undead - 4 starving.
    let dom6 = Rules::full(Game::Dom6);
    let dom5 = Rules::full(Game::Dom5);
    assert_eq!(
        [49, 50, 99, 100, 150, 200].map(|leadership| morale(dom6, leadership, 1) - 13),
        [-1, 0, 0, 1, 2, 3]
    );
    assert_eq!(
        [39, 40, 80, 120, 160].map(|leadership| morale(dom5, leadership, 1) - 13),
        [-1, 0, 1, 2, 3]
    );
    assert_eq!(
        [2, 3, 4].map(|squads| morale(dom6, 50, squads) - 13),
        [0, -1, -2]
    );
    assert_eq!(
        [74, 75].map(|leadership| morale(dom6.with(NearestTier, true), leadership, 1) - 13),
        [0, 1]
    );
    assert_eq!(
        [dom6, dom5].map(|rules| morale(rules.with(NoSquadLimit, true), 50, 4) - 13),
        [0, -2]
    );
    assert_eq!(
        [dom6, dom6.with(UnnaturalAreFearless, true)].map(|rules| units[2].is_fearless(rules)),
        [false, true]
    );
}

#[test]
fn troops_need_the_right_kind_of_leader_and_the_berserk_need_none() {
    let one = [Unit::new(1, 12, 3)];
    let dead = [
        Unit::new(3, 50, 3).with(Trait::Undead),
        Unit::new(1, 99, 3).with(Trait::Undead),
    ];
    for (leader, gone) in [
        (Leader::new(50), 0.75),
        (Leader::new(0).with_undead_leadership(10), 0.0),
    ] {
        let army = [Squad::commander(&one, leader), Squad::new(&dead)];
        let battle = Battle::new(Rules::full(Game::Dom6), &army, &[]).unwrap();
        let mut curves = [None, None];
        battle.exact_routs(&mut curves).unwrap();
        assert_eq!(
            [
                curves[1].as_ref().unwrap().routed()[0],
                spreads(&battle, 2, 1, 1, 0..2)[1].routed().value()
            ],
            [gone; 2]
        );
    }
}

#[test]
fn an_undead_or_demonic_magic_being_needs_undead_leadership() {
    let necromancer = Leader::new(0).with_undead_leadership(30);
    let conjurer = Leader::new(40).with_magic_leadership(30);
    let construct = Unit::new(8, 14, 3).with(Trait::MagicBeing);
    assert!(conjurer.can_lead(&Squad::new(&[construct])));
    assert!(!necromancer.can_lead(&Squad::new(&[construct])));
    for unholy in [Trait::Undead, Trait::Demon] {
        let units = [construct.with(unholy)];
        assert!(necromancer.can_lead(&Squad::new(&units)));
        assert!(!conjurer.can_lead(&Squad::new(&units)));
    }
}

#[test]
fn bad_armies_are_refused() {
    let rules = Rules::full(Game::Dom5);
    let units = [Unit::new(5, 10, 2)];
    let refusal = |squads: &[Squad], sources: &[Source]| {
        Battle::new(rules, squads, sources).unwrap_err().to_string()
    };
    assert!(refusal(&[Squad::new(&units).led_by(0)], &[]).contains("only by a commander"));
    assert!(refusal(&[Squad::commander(&units, Leader::new(40))], &[]).contains("from 1 to 1"));
    assert!(
        refusal(&[Squad::new(&units)], &[Source::prayer(1).aimed_at(1)])
            .contains("not in the army")
    );
    assert!(
        Source::known(Known::Despair, rules, 3).is_err()
            && Source::known(Known::Terror, rules, 2).is_err()
    );
}
