//! The odds of army rules, and the ledger's mechanisms on figures small enough to work out on paper.

use std::collections::HashMap;
use wargauge_kernel::army_rules::*;
use wargauge_kernel::attack::{Model, Unit};
use wargauge_kernel::dice::{self, Generator};

const WANTED: [Blessing; 2] = [Blessing::WARP_BLADES, Blessing::MARTIAL_EXCELLENCE];

#[track_caller]
fn close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn solved(roll: BlessingRoll) -> BlessingOdds {
    roll.solve(&mut vec![f64::NAN; roll.memory_needed()])
        .unwrap()
}

#[test]
fn blessings_give_the_known_odds() {
    for (dice, rolls, counts) in [
        (8, 1_679_616.0, [1_463_135.0, 1_142_268.0, 971_147.0]),
        (9, 10_077_696.0, [9_423_134.0, 8_372_916.0, 7_763_714.0]),
    ] {
        let odds = solved(BlessingRoll::new(dice, &WANTED).unwrap());
        for (odds, count) in [odds.active(0), odds.active(1), odds.both()]
            .into_iter()
            .zip(counts)
        {
            close(odds, count / rolls);
        }
    }
    let percent = |odds: f64| (odds * 1e4).round() / 100.0;
    let alone = [
        Blessing::UNBRIDLED_BLOODLUST,
        Blessing::RAGE_FUELLED_INVIGORATION,
        Blessing::TOTAL_CARNAGE,
        WANTED[1],
        WANTED[0],
        Blessing::DECAPITATING_STRIKES,
    ];
    assert_eq!(
        alone.map(|blessing| percent(solved(BlessingRoll::new(8, &[blessing]).unwrap()).active(0))),
        [100.0, 98.86, 94.3, 97.3, 87.11, 68.29]
    );
    let with_angron = |policy| {
        percent(
            solved(
                BlessingRoll::new(8, &WANTED)
                    .unwrap()
                    .with_rerolls(6, policy),
            )
            .both(),
        )
    };
    assert_eq!(
        [Policy::Simple, Policy::Best].map(with_angron),
        [87.05, 91.99]
    );
}

fn every_roll(dice: u32) -> impl Iterator<Item = Vec<u8>> {
    (0..6u32.pow(dice)).map(move |number| {
        (0..dice)
            .map(|place| (number / 6u32.pow(place) % 6 + 1) as u8)
            .collect()
    })
}

#[test]
fn best_play_matches_trying_every_keep_on_every_roll() {
    let mut rng = Generator::new(1);
    for _ in 0..4 {
        let prices = [(); 2].map(|()| [dice::die(&mut rng, 6) as u8, dice::die(&mut rng, 7) as u8]);
        let rerolls = dice::die(&mut rng, 3);
        let pays = |faces: &[u8], used: u32, [pair, triple]: [u8; 2]| {
            let dice: Vec<u8> = (0..5)
                .filter(|place| used >> place & 1 == 1)
                .map(|place| faces[place])
                .collect();
            dice.iter().all(|face| *face == dice[0])
                && (dice.len() == 2 && dice[0] >= pair || dice.len() == 3 && dice[0] >= triple)
        };
        let both = |faces: &[u8]| {
            (0..32).any(|first| {
                pays(faces, first, prices[0])
                    && (0..32).any(|second| first & second == 0 && pays(faces, second, prices[1]))
            })
        };
        let mut known = HashMap::new();
        let mut after_keeping = |mut kept: Vec<u8>| {
            kept.sort();
            let again = 5 - kept.len() as u32;
            *known.entry(kept.clone()).or_insert_with(|| {
                every_roll(again)
                    .filter(|more| both(&[&kept[..], more].concat()))
                    .count() as f64
                    / 6f64.powi(again as i32)
            })
        };
        let keeps: Vec<u32> = (0..32u32)
            .filter(|keep| keep.count_ones() + rerolls >= 5)
            .collect();
        let mut best = |faces: &[u8]| {
            keeps
                .iter()
                .map(|keep| {
                    after_keeping(
                        (0..5)
                            .filter(|place| keep >> place & 1 == 1)
                            .map(|place| faces[place])
                            .collect(),
                    )
                })
                .fold(0.0, f64::max)
        };

        let prefer = prices.map(|[pair, triple]| Blessing::new(pair, triple));
        let roll = BlessingRoll::new(5, &prefer)
            .unwrap()
            .with_rerolls(rerolls as u8, Policy::Best);
        close(
            solved(roll).both(),
            every_roll(5).map(|faces| best(&faces)).sum::<f64>() / 7776.0,
        );
        close(
            roll.keep(
                Hand::of(&[6, 6, 5, 2, 1]).unwrap(),
                &mut vec![0.0; roll.memory_needed()],
            )
            .unwrap()
            .1
            .both(),
            best(&[6, 6, 5, 2, 1]),
        );
    }
}

#[test]
fn rituals_give_the_known_odds() {
    for (charge, boost, plain, always, careful) in [
        (5, 10, [30, 6], [212, 135], [212, 39, 20]),
        (6, 10, [26, 6], [206, 135], [206, 47, 28]),
        (7, 11, [21, 3], [196, 108], [196, 32, 42]),
        (9, 12, [10, 1], [160, 81], [160, 38, 68]),
    ] {
        let ways = |channel| {
            let odds = Ritual::new(charge, boost).odds(channel);
            [odds.cast, odds.boosted, odds.hurt].map(|odds| (odds * 216.0).round() as i32)
        };
        assert_eq!(
            [Channel::Never, Channel::Always, Channel::IfShort].map(ways),
            [
                [6 * plain[0], 6 * plain[1], 0],
                [always[0], always[1], 96],
                careful
            ]
        );
    }
}

const MODELS: &[Model] = &[Model::new(5, 4, 3, 2)];
const BOSS: Filter = Filter::ANY.with_names(&["Boss"]);
const FIRST: [Choice; 1] = [Choice::new(1.0, Boons::one(0))];

/// Settles units of the given names, Kill and copies. Boon 0 doubles Kill, and boon 1 triples it.
fn settle(
    boons: &[Boon],
    rules: &[Rule],
    units: &[(&'static str, f64, f64)],
    adjust: fn(usize, Subject) -> Subject,
) -> Vec<[f64; 2]> {
    let army: Vec<Subject> = units
        .iter()
        .enumerate()
        .map(|(place, (name, _, copies))| {
            adjust(
                place,
                Subject::new(name, Unit::new(MODELS)).with_copies(*copies),
            )
        })
        .collect();
    let appraise = |unit: usize, boons: Boons| {
        Lines::default().with_kill(
            units[unit].1
                * if boons.has(0) { 2.0 } else { 1.0 }
                * if boons.has(1) { 3.0 } else { 1.0 },
            0.0,
        )
    };
    let mut entries = vec![Entry::EMPTY; army.len()];
    let mut parts = vec![Lines::default(); army.len()];
    Ledger::new(boons, rules)
        .settle(&army, appraise, &mut entries, |unit, _, part| {
            parts[unit] += part
        })
        .unwrap();
    for (entry, parts) in entries.iter().zip(parts) {
        close(
            (entry.datasheet() + parts).value(&Weights::USUAL),
            entry.lines().value(&Weights::USUAL),
        );
    }
    entries
        .iter()
        .map(|entry| {
            [
                entry.lines().kill() + entry.lines().spawn,
                entry.lines().support,
            ]
            .map(|line| (line * 1e9).round() / 1e9)
        })
        .collect()
}

fn plain(rules: &[Rule], units: &[(&'static str, f64, f64)]) -> Vec<[f64; 2]> {
    settle(&[Boon::new(); 2], rules, units, |_, subject| subject)
}

#[test]
fn shares_mix_outcomes_and_options_mix_by_their_joint_odds() {
    let squad = [("Squad", 10.0, 1.0)];
    assert_eq!(
        plain(&[Rule::mix(&FIRST).with_share(0.25)], &squad),
        [[12.5, 0.0]]
    );
    // Both boons half the time is 35. Each on its own half the time would be 30.
    let together = [Choice::new(0.5, Boons::one(0).and(Boons::one(1)))];
    let second = [Choice::new(1.0, Boons::one(1))];
    assert_eq!(plain(&[Rule::mix(&together)], &squad), [[35.0, 0.0]]);
    assert_eq!(
        plain(
            &[
                Rule::mix(&FIRST).with_share(0.5),
                Rule::mix(&second).with_share(0.5)
            ],
            &squad
        ),
        [[30.0, 0.0]]
    );
    let half = [Choice::new(0.5, Boons::one(0))];
    assert_eq!(
        plain(&[Rule::mix(&half), Rule::mix(&second).following(0)], &squad),
        [[35.0, 0.0]]
    );
    assert_eq!(
        plain(&[Rule::mix(&FIRST), Rule::mix(&FIRST)], &squad),
        [[20.0, 0.0]]
    );
}

#[test]
fn an_aura_s_gain_moves_to_its_enablers_who_keep_their_own() {
    let aura = [Rule::aura(&FIRST, BOSS).with_share(0.75)];
    let army = [("Boss", 4.0, 1.0), ("Boss", 4.0, 1.0), ("Squad", 10.0, 2.0)];
    assert_eq!(plain(&aura, &army), [[8.0, 7.5], [8.0, 7.5], [10.0, 0.0]]);
    assert_eq!(plain(&aura, &army[2..]), [[10.0, 0.0]]);
    assert_eq!(
        settle(&[Boon::new()], &aura, &army[1..], |place, subject| subject
            .with_ally(place == 0)),
        [[4.0, 0.0], [10.0, 0.0]]
    );
}

#[test]
fn a_budget_goes_to_the_best_gains_and_a_second_once_per_army_use_adds_nothing() {
    let army = [
        ("Boss", 1.0, 2.0),
        ("Weak", 10.0, 1.0),
        ("Strong", 30.0, 1.0),
    ];
    let budget = |source: Source<'static>| plain(&[Rule::budget(&FIRST, &[source], &[])], &army);
    assert_eq!(
        budget(Source::army(1.5)),
        [[1.0, 0.0], [15.0, 0.0], [60.0, 0.0]]
    );
    assert_eq!(
        budget(Source::each(BOSS, 1.0)),
        [[1.0, 20.0], [10.0, 0.0], [30.0, 0.0]]
    );
    assert_eq!(
        budget(Source::each(BOSS, 1.0).with_once_per_army(true))[0],
        [1.0, 15.0]
    );
    let costs = [Cost::new(Filter::ANY.with_names(&["Strong"]), 5, 4.0)];
    let returning = settle(
        &[Boon::new(), Boon::new(), Boon::new().with_return(0.5)],
        &[Rule::budget(
            &[Choice::new(1.0, Boons::one(2))],
            &[Source::army(3.0)],
            &costs,
        )],
        &army[1..],
        |_, subject| subject,
    );
    assert_eq!(returning, [[15.0, 0.0], [37.5, 0.0]]);
}

#[test]
fn a_leader_rides_on_its_unit_s_token_and_is_credited_with_what_it_adds() {
    let boons = [
        Boon::new().with_receivers(Filter::ANY.with_names(&["Squad"])),
        Boon::new().with_receivers(BOSS).with_sharing(true),
    ];
    let both = [Choice::new(1.0, Boons::one(0).and(Boons::one(1)))];
    let token = [Source::army(1.0)];
    let led = settle(
        &boons,
        &[Rule::budget(&both, &token, &[])],
        &[("Squad", 10.0, 1.0), ("Boss", 2.0, 1.0)],
        |place, subject| subject.with_bodyguard((place == 1).then_some(0)),
    );
    assert_eq!(led, [[20.0, 0.0], [6.0, 40.0]]);
}

#[test]
fn slots_improvements_and_grants_add_up_however_many_enablers_there_are() {
    let second_ritual = [Rule::mix(&FIRST)
        .with_enablers(BOSS)
        .with_slot(1, None)
        .with_credit(Credit::Enablers)];
    let total = |rules: &[Rule], bosses: f64| {
        bosses * plain(rules, &[("Boss", 0.0, bosses), ("Squad", 12.0, 1.0)])[0][1]
    };
    assert_eq!(
        [1.0, 2.0, 4.0].map(|bosses| total(&second_ritual, bosses)),
        [0.0, 12.0, 12.0]
    );
    let poor = [Choice::new(0.5, Boons::one(0))];
    let good = [Choice::new(0.75, Boons::one(0))];
    assert_eq!(
        [1.0, 3.0]
            .map(|bosses| total(&[Rule::mix(&poor), Rule::improving(0, &good, BOSS)], bosses)),
        [3.0, 3.0]
    );
    assert_eq!(
        [0.5, 4.0].map(|bosses| total(&[Rule::grant(8.0, BOSS)], bosses)),
        [4.0, 8.0]
    );
}

#[test]
fn random_mixes_match_listing_every_joint_outcome() {
    let mut rng = Generator::new(4);
    for _ in 0..200 {
        let mut tenths = || f64::from(dice::die(&mut rng, 11) - 1) / 10.0;
        let drawn = [(); 3].map(|()| {
            (
                tenths(),
                [(); 2].map(|()| (tenths() / 2.0, (tenths() * 3.9) as usize)),
            )
        });
        let choices = drawn.map(|(_, options)| {
            options.map(|(weight, bits)| {
                Choice::new(
                    weight,
                    (0..2).filter(|place| bits >> place & 1 == 1).collect(),
                )
            })
        });
        let rules = [0, 1, 2].map(|place| Rule::mix(&choices[place]).with_share(drawn[place].0));
        let outcomes = drawn
            .iter()
            .fold(vec![(1.0, 0)], |so_far, (share, options)| {
                let own = [
                    (share * options[0].0, options[0].1),
                    (share * options[1].0, options[1].1),
                    (1.0 - share * (options[0].0 + options[1].0), 0),
                ];
                so_far
                    .into_iter()
                    .flat_map(|(odds, bits)| {
                        own.map(|(more_odds, more)| (odds * more_odds, bits | more))
                    })
                    .collect()
            });
        close(
            plain(&rules, &[("Squad", 1.0, 1.0)])[0][0],
            outcomes
                .iter()
                .map(|(odds, bits)| odds * [1.0, 2.0, 3.0, 6.0][*bits])
                .sum(),
        );
    }
}

#[test]
fn reach_follows_range_and_the_charge_model() {
    let mut field = Battlefield::USUAL;
    field.attrition = 0.0;
    field.sight = 1.0;
    field.contact = 1.0;
    field.enemy_advance = 0.0;
    field.gap = 9.0;
    let mut bearing = Bearing::NONE;
    close(field.rounds_shooting(&bearing, 48.0, false), 5.0);
    close(field.rounds_shooting(&bearing, 9.0, false), 2.5);
    close(
        field.rounds_fighting(&bearing),
        (1..=5).map(|round| 1.0 - (26f64 / 36.0).powi(round)).sum(),
    );
    let standing = field.rounds_fighting(&bearing);
    bearing.charge_after_advance = true;
    assert!(field.rounds_fighting(&bearing) > standing + 1.0);
}
