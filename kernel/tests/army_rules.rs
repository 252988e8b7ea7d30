//! The odds of army rules, and the ledger's mechanisms on numbers small enough to work out on paper.

mod property;

use proptest::array::{uniform2, uniform3};
use proptest::prelude::Strategy;
use std::collections::HashMap;
use wargauge_kernel::army_rules::*;
use wargauge_kernel::attack::{Model, Unit};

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

/// The dice of five whose bits are set.
fn picked(faces: &[u8], set: u32) -> Vec<u8> {
    (0..5)
        .filter(|place| set & (1 << place) != 0)
        .map(|place| faces[place])
        .collect()
}

fn pays(faces: &[u8], set: u32, blessing: Blessing) -> bool {
    match picked(faces, set)[..] {
        [one, two] => one == two && one >= blessing.pair_from(),
        [one, two, three] => one == two && one == three && one >= blessing.triple_from(),
        _ => false,
    }
}

/// The odds of buying both of two blessings with five dice, from trying everything.
struct BlessingsTwin {
    prefer: [Blessing; 2],
    rerolls: u32,
    by_kept: HashMap<Vec<u8>, f64>,
}

impl BlessingsTwin {
    fn buys_both(&self, faces: &[u8]) -> bool {
        let leaves_enough = |first: u32| {
            (0..32).any(|second| first & second == 0 && pays(faces, second, self.prefer[1]))
        };
        (0..32).any(|first| pays(faces, first, self.prefer[0]) && leaves_enough(first))
    }

    fn after_keeping(&mut self, mut kept: Vec<u8>) -> f64 {
        kept.sort();
        if let Some(&known) = self.by_kept.get(&kept) {
            return known;
        }
        let again = 5 - kept.len() as u32;
        let good = every_roll(again).filter(|more| self.buys_both(&[&kept[..], more].concat()));
        let chance = good.count() as f64 / 6f64.powi(again as i32);
        self.by_kept.insert(kept, chance);
        chance
    }

    fn best(&mut self, faces: &[u8]) -> f64 {
        let mut best = 0f64;
        for kept in 0..32u32 {
            if kept.count_ones() + self.rerolls >= 5 {
                best = best.max(self.after_keeping(picked(faces, kept)));
            }
        }
        best
    }
}

#[test]
fn best_play_matches_trying_every_keep_on_every_roll() {
    let blessing = (1..=6u8, 1..=7u8).prop_map(|(pair, triple)| Blessing::new(pair, triple));
    property::check(4, (uniform2(blessing), 1..=3u8), |(prefer, rerolls)| {
        let mut twin = BlessingsTwin {
            prefer,
            rerolls: rerolls.into(),
            by_kept: HashMap::new(),
        };
        let roll = BlessingRoll::new(5, &prefer)
            .unwrap()
            .with_rerolls(rerolls, Policy::Best);
        let over_all_rolls: f64 = every_roll(5).map(|faces| twin.best(&faces)).sum();
        close(solved(roll).both(), over_all_rolls / 7776.0);

        let faces = [6, 6, 5, 2, 1];
        let mut memory = vec![0.0; roll.memory_needed()];
        let (_, odds) = roll.keep(Hand::of(&faces).unwrap(), &mut memory).unwrap();
        close(odds.both(), twin.best(&faces));
    });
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

/// Boon 0 doubles Kill, and boon 1 triples it.
fn factor(boons: Boons) -> f64 {
    let doubled = if boons.has(0) { 2.0 } else { 1.0 };
    let tripled = if boons.has(1) { 3.0 } else { 1.0 };
    doubled * tripled
}

/// Settles units of the given names, Kill and copies. Gives each one's Kill with Spawn, and its Support.
fn settle(
    boons: &[Boon],
    rules: &[Rule],
    units: &[(&'static str, f64, f64)],
    adjust: fn(usize, Subject) -> Subject,
) -> Vec<[f64; 2]> {
    let mut army = Vec::new();
    for (place, &(name, _, copies)) in units.iter().enumerate() {
        let subject = Subject::new(name, Unit::new(MODELS)).with_copies(copies);
        army.push(adjust(place, subject));
    }
    let appraise = |unit: usize, boons: Boons| {
        let (_, kill, _) = units[unit];
        Lines::default().with_kill(kill * factor(boons), 0.0)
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

#[derive(Clone, Debug)]
struct Mix {
    share: f64,
    choices: [Choice; 2],
}

fn mix() -> impl Strategy<Value = Mix> {
    let tenths = || (0..=10).prop_map(|tenths| f64::from(tenths) / 10.0);
    let boons = proptest::sample::subsequence(vec![0, 1], 0..=2).prop_map(Boons::from_iter);
    let choice = (tenths(), boons).prop_map(|(weight, boons)| Choice::new(weight / 2.0, boons));
    (tenths(), uniform2(choice)).prop_map(|(share, choices)| Mix { share, choices })
}

/// The mean factor on Kill, over every joint outcome of some mixes.
fn mean_factor(mixes: &[Mix], had: Boons) -> f64 {
    let [mix, rest @ ..] = mixes else {
        return factor(had);
    };
    let mut mean = 0.0;
    let mut none = 1.0;
    for choice in mix.choices {
        let chance = mix.share * choice.weight();
        mean += chance * mean_factor(rest, had.and(choice.boons()));
        none -= chance;
    }
    mean + none * mean_factor(rest, had)
}

#[test]
fn random_mixes_match_listing_every_joint_outcome() {
    property::check(200, uniform3(mix()), |mixes| {
        let rules = mixes
            .each_ref()
            .map(|mix| Rule::mix(&mix.choices).with_share(mix.share));
        let [kill, _] = plain(&rules, &[("Squad", 1.0, 1.0)])[0];
        close(kill, mean_factor(&mixes, Boons::NONE));
    });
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

/// Each of twenty rules adds 1 to shooting or to melee, half of the time.
#[test]
fn rules_on_separate_lines_may_be_too_many_to_mix_all_together() {
    use wargauge_kernel::attack::{Ability, Change, Condition, Effect};

    let effect = Effect::new(Change::Gain(Ability::Heavy));
    let effects = [
        [effect.when(Condition::Ranged)],
        [effect.when(Condition::Melee)],
    ];
    let boons: Vec<Boon> = (0..20)
        .map(|place| Boon::new().with_effects(&effects[place % 2]))
        .collect();
    let choices: Vec<[Choice; 1]> = (0..20)
        .map(|place| [Choice::new(1.0, Boons::one(place))])
        .collect();
    let rules: Vec<Rule> = choices
        .iter()
        .map(|choices| Rule::mix(choices).with_share(0.5))
        .collect();
    let army = [Subject::new("Unit", Unit::new(MODELS))];
    let mut entries = [Entry::EMPTY];
    let mut appraisals = 0;
    let mut appraise = |_: usize, held: Boons| {
        appraisals += 1;
        let count = |first: usize| {
            (first..20)
                .step_by(2)
                .filter(|&place| held.has(place))
                .count() as f64
        };
        Lines::default().with_kill(count(0).powi(2), count(1))
    };

    let ledger = Ledger::new(&boons, &rules);
    let undescribed = [Boon::new(); 20];
    for refused in [
        ledger.with_separate_lines(false),
        Ledger::new(&undescribed, &rules),
    ] {
        let outcome = refused.settle(&army, &mut appraise, &mut entries, |_, _, _| {});
        assert!(outcome.is_err());
    }
    ledger
        .settle(&army, &mut appraise, &mut entries, |_, _, _| {})
        .unwrap();
    // The square of a count with mean 5 and variance 2.5.
    close(entries[0].lines().ranged, 27.5);
    close(entries[0].lines().melee, 5.0);
    assert!(appraisals < 5000);
}
