//! The sampler in lanes, held against battles that are played one by one.

use wargauge_kernel::Estimate;
use wargauge_kernel::morale::full::Switch::*;
use wargauge_kernel::morale::full::*;
use wargauge_kernel::morale::{Game, Spell};

const ROUNDS: usize = 12;
const FULL: Rules = Rules::full(Game::Dom6);

fn both_spells(rules: Rules) -> [Source; 2] {
    [Known::BloodRain, Known::WailingWinds].map(|known| Source::known(known, rules, 0).unwrap())
}

fn no_spreads(battle: &Battle) -> Vec<Spread> {
    vec![Spread::EMPTY; ROUNDS * (battle.squads().len() + 1)]
}

fn in_lanes(battle: &Battle, seed: u64, blocks: u64, size: u64) -> Vec<Spread> {
    let sampler = LaneSampler::new(battle).unwrap();
    let mut units = vec![UnitLanes::EMPTY; battle.members_needed()];
    let mut squads = vec![SquadLanes::EMPTY; battle.companies_needed()];
    let mut spreads = no_spreads(battle);
    for block in 0..blocks {
        let trials = block * size..(block + 1) * size;
        sampler
            .sample_block(seed, trials, &mut units, &mut squads, &mut spreads)
            .unwrap();
    }
    spreads
}

/// Compares all that a spread tells, for every squad and round.
#[track_caller]
fn assert_as_played(battle: &Battle) {
    const PLAYED: u64 = 12_000;
    let played = crate::spreads(battle, battle.squads().len(), ROUNDS, 1, 0..PLAYED);
    // The last chunk of each block is partly idle.
    let lanes = in_lanes(battle, 2, 150, 300);
    let rules = battle.rules();
    for (index, (played, lanes)) in played.iter().zip(&lanes).enumerate() {
        let estimates = |spread: &Spread| {
            [
                spread.routed(),
                spread.losses().mean(),
                spread.routs().over_half(),
                spread.losses().over_half(),
            ]
        };
        for (one, other) in estimates(played).into_iter().zip(estimates(lanes)) {
            let gap = (one.value() - other.value()).abs();
            assert!(
                gap < 4.5 * one.error().hypot(other.error()),
                "spread {index} under {rules:?}: {one:?} played, {other:?} in lanes"
            );
        }
        let shares = |spread: &Spread| {
            [
                spread.dead(),
                spread.leaderless(),
                spread.swept_away(),
                spread.losses().nearly_all(),
                spread.at_most(0).value(),
                spread.at_most(20).value(),
                spread.at_most(75).value(),
            ]
        };
        for (one, other) in shares(played).into_iter().zip(shares(lanes)) {
            // No share with this mean varies more than one that is all or nothing.
            let error = ((other * (1.0 - other)).max(0.001) / PLAYED as f64).sqrt();
            assert!(
                (one - other).abs() < 5.0 * error,
                "spread {index} under {rules:?}: {one} played, {other} in lanes"
            );
        }
    }
    let army = lanes.last().unwrap();
    assert!(army.routed().value() > 0.02, "too little happens");
}

/// A captain with a mixed squad and a small one.
fn with_company(rules: Rules, sources: &[Source], check: impl Fn(Battle)) {
    let captain = [Unit::new(1, 17, 3)];
    let mixed = [Unit::new(10, 13, 3), Unit::new(7, 16, 2)];
    let few = [Unit::new(4, 15, 5)];
    let army = [
        Squad::new(&mixed).led_by(1),
        Squad::commander(&captain, Leader::new(100)),
        Squad::new(&few).led_by(1),
    ];
    let battle = Battle::new(rules, &army, sources).unwrap();
    check(battle.with_casualties(0.02, 0.1).unwrap());
}

#[test]
fn lanes_have_the_odds_of_played_battles_in_both_games() {
    for game in [Game::Dom6, Game::Dom5] {
        for rules in [Rules::full(game), Rules::manual(game)] {
            with_company(rules, &both_spells(rules), |battle| {
                assert_as_played(&battle)
            });
        }
    }
}

#[test]
fn lanes_follow_each_switch() {
    for switch in [
        WornDown,
        SmallSquads,
        ArmyRout,
        WoundsIgnored,
        DecayFirst,
        LaterWear,
        RemnantsAlwaysCheck,
        AnyFearChecks,
        FrightenForcesNoCheck,
    ] {
        let rules = FULL.with(switch, !FULL.has(switch));
        with_company(rules, &both_spells(rules), |battle| {
            assert_as_played(&battle)
        });
    }
}

#[test]
fn lanes_keep_the_order_of_spells_in_a_pulse() {
    // Whether the check comes before or after the first malus decides much here.
    let scatter = Spell::frighten(1.0).with_malus_step(0);
    let sources = [
        Source::enchantment(scatter.with_individual_check(true)).on_rounds(0..=0),
        Source::enchantment(Spell::frighten(0.7).with_malus_step(9).with_malus_cap(10)),
    ];
    let units = [Unit::new(8, 15, 3)];
    let army = [Squad::new(&units)];
    for is_random in [true, false] {
        let rules = FULL.with(RandomOrder, is_random);
        assert_as_played(&Battle::new(rules, &army, &sources).unwrap());
    }
}

#[test]
fn lanes_follow_whom_and_when_each_spell_strikes() {
    let [rain, winds] = both_spells(FULL);
    let dirge = Spell::fear(0.02).with_malus_step(3).with_malus_cap(8);
    let sources = [
        rain.on_rounds(2..=6),
        winds.aimed_at(0).with_penetration(12),
        Source::enchantment(dirge).aimed_at(2).on_rounds(4..=9),
        Source::enchantment(dirge.with_individual_check(true)).sparing(Trait::Animal),
        Source::enchantment(Spell::frighten(0.0).with_check_penalty(3)).on_rounds(5..=8),
    ];
    with_company(FULL, &sources, |battle| assert_as_played(&battle));

    let rules = Rules::manual(Game::Dom6);
    let wolves = [Unit::new(9, 11, 3).with(Trait::Animal)];
    let knights = [Unit::new(9, 19, 4).with_mount_morale(13)];
    let zealots = [Unit::new(30, 33, 1), Unit::new(30, 6, 3)];
    let army = [&wolves[..], &knights, &zealots].map(Squad::new);
    for rules in [rules, FULL.with(FearStrikesMounts, true)] {
        assert_as_played(&Battle::new(rules, &army, &sources).unwrap());
    }
}

#[test]
fn lanes_follow_leaders_and_the_armys_rout() {
    let officer = [Unit::new(1, 20, 3)];
    let (guards, levy) = ([Unit::new(12, 22, 3)], [Unit::new(25, 18, 3)]);
    let army = [
        Squad::commander(&officer, Leader::new(10)),
        Squad::new(&guards).led_by(0),
        Squad::new(&levy).led_by(3),
        Squad::commander(&officer, Leader::new(50)),
    ];
    let sources = both_spells(FULL);
    for rules in [FULL, FULL.with(LeadershipLimits, true)] {
        let battle = Battle::new(rules, &army, &sources).unwrap();
        let bloody = battle.with_casualties(0.2, 0.0).unwrap();
        assert_as_played(&bloody.with_commander_deaths(0.08).unwrap());
        assert_as_played(&battle.with_focus(1).unwrap());
    }
}

#[test]
fn lanes_follow_whole_squads_of_the_fearless_and_of_standards() {
    let rules = FULL.with(ThirtyIsFearless, true);
    let captain = [Unit::new(1, 14, 3).with_standard(2)];
    let (fanatics, bearers) = (
        [Unit::new(9, 30, 3)],
        [Unit::new(9, 11, 3).with_standard(3)],
    );
    let army = [
        Squad::commander(&captain, Leader::new(50)),
        Squad::new(&fanatics),
        Squad::new(&bearers),
    ];
    let sources = both_spells(rules);
    let battle = Battle::new(rules, &army, &sources).unwrap();
    assert_as_played(&battle.with_casualties(0.15, 0.1).unwrap());
}

#[test]
fn errors_in_lanes_match_the_spread_over_seeds() {
    const SEEDS: u64 = 150;
    with_company(FULL, &both_spells(FULL), |battle| {
        for size in [16, 512] {
            let runs: Vec<_> = (0..SEEDS)
                .map(|seed| in_lanes(&battle, seed, 12, size))
                .collect();
            // Every squad and the army, in rounds 2 and 5.
            for index in (8..12).chain(20..24) {
                let routed = || runs.iter().map(|spreads| spreads[index].routed());
                let mean_of =
                    |read: &dyn Fn(Estimate) -> f64| routed().map(read).sum::<f64>() / SEEDS as f64;
                let mean = mean_of(&Estimate::value);
                let spread = mean_of(&|routed| (routed.value() - mean).powi(2)).sqrt();
                let reported = mean_of(&|routed| routed.error().powi(2)).sqrt();
                assert!(
                    (0.8..1.3).contains(&(reported / spread)),
                    "spread {index} in blocks of {size}: {reported} against {spread}"
                );
            }
        }
    });
}

#[test]
fn blocks_in_lanes_depend_on_neither_their_order_nor_their_memory() {
    with_company(FULL, &both_spells(FULL), |battle| {
        let sampler = LaneSampler::new(&battle).unwrap();
        let mut merged = no_spreads(&battle);
        for trials in [200..300, 0..100, 100..200] {
            let (mut units, mut squads) = (vec![UnitLanes::EMPTY; 30], vec![SquadLanes::EMPTY; 4]);
            let mut spreads = no_spreads(&battle);
            sampler
                .sample_block(3, trials, &mut units, &mut squads, &mut spreads)
                .unwrap();
            for (sum, part) in merged.iter_mut().zip(&spreads) {
                sum.merge(part).unwrap();
            }
        }
        assert!(merged == in_lanes(&battle, 3, 3, 100));
    });
}

#[test]
fn lanes_refuse_what_they_cannot_play() {
    let plain = Unit::new(10, 10, 3);
    let suits = |rules: Rules, unit: Unit, sources: &[Source]| {
        LaneSampler::new(&Battle::new(rules, &[Squad::new(&[unit])], sources).unwrap()).is_some()
    };
    let [rain, winds] = both_spells(FULL);
    assert!(suits(FULL, plain, &[rain, winds, rain, winds]));
    assert!(!suits(FULL, plain, &[winds; 5]));
    for source in [
        Source::known(Known::Terror, FULL, 3).unwrap(),
        Source::aura(FULL, 10),
        Source::storm(Damage::new(2), 0.01),
        winds.wounding(),
        winds.on_one_unit(),
    ] {
        assert!(!suits(FULL, plain, &[source]), "{source:?}");
    }
    for unit in [plain.with_standard(1), plain.with(Trait::Mindless)] {
        let mixed = [plain, unit];
        let army = [Squad::new(&mixed)];
        assert!(LaneSampler::new(&Battle::new(FULL, &army, &[winds]).unwrap()).is_none());
    }
    let manual = Rules::manual(Game::Dom6);
    assert!(!suits(manual, plain.with(Trait::Mindless), &[winds]));
    assert!(!suits(FULL, Unit::new(10, 99, 3), &[winds]));
    let berserkers = [plain.with(Trait::Berserker)];
    let army = [Squad::new(&berserkers)];
    let unhurt = Battle::new(FULL, &army, &[]).unwrap();
    assert!(LaneSampler::new(&unhurt).is_some());
    assert!(LaneSampler::new(&unhurt.with_casualties(0.0, 0.1).unwrap()).is_none());
    for switch in [FledLeave, MoralePhase, FledAreLosses, ProblemsLinger] {
        let rules = FULL.with(switch, !FULL.has(switch));
        assert!(!suits(rules, plain, &[winds]), "{switch:?}");
    }

    with_company(FULL, &[winds], |battle| {
        let sampler = LaneSampler::new(&battle).unwrap();
        let plays = |trials: u64, units: usize, squads: usize| {
            let units = &mut vec![UnitLanes::EMPTY; units];
            let squads = &mut vec![SquadLanes::EMPTY; squads];
            let spreads = &mut no_spreads(&battle);
            sampler
                .sample_block(1, 0..trials, units, squads, spreads)
                .is_ok()
        };
        assert!(plays(512, 22, 3));
        assert!(!plays(513, 22, 3) && !plays(0, 22, 3) && !plays(1, 21, 3) && !plays(1, 22, 2));
    });
}
