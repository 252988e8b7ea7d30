//! Battles that take input between their steps, are saved and restored, and use dice from a table.

mod property;

use property::{check, one_of};
use proptest::collection::vec;
use proptest::prelude::*;
use wargauge_kernel::dice::{Generator, TableDice, die};
use wargauge_kernel::morale::full::*;
use wargauge_kernel::morale::{Event, Game};
use wargauge_kernel::{Cause, Error, Snapshot, phase};

fn cause<T: std::fmt::Debug>(outcome: Result<T, Error>) -> Option<Cause> {
    outcome.unwrap_err().invalid_cause()
}

#[test]
fn table_dice_are_read_as_they_fell() {
    check(200, vec((1..=100u32, any::<u32>()), 1..20), |dice| {
        let (sides, faces): (Vec<u32>, Vec<u32>) = dice
            .iter()
            .map(|&(sides, any)| (sides, any % sides + 1))
            .unzip();
        let mut table = TableDice::new(&faces).with_sides(&sides);
        assert_eq!(
            sides
                .iter()
                .map(|&sides| die(&mut table, sides))
                .collect::<Vec<_>>(),
            faces
        );
        assert_eq!(table.used(), Ok(faces.len()));
        assert_eq!(
            (die(&mut table, 6), cause(table.used())),
            (1, Some(Cause::TooFewDice))
        );
    });
    let mut table = TableDice::new(&[1, 2, 3, 4, 5, 6, 7]);
    assert_eq!([0; 6].map(|_| die(&mut table, 3)), [1, 1, 2, 2, 3, 3]);
    assert_eq!(
        (die(&mut table, 6), cause(table.used())),
        (6, Some(Cause::UnfitFace))
    );
}

fn fight(regiments: &'static [phase::Regiment], seed: u64) -> phase::Fight<'static> {
    let armies = [phase::Army::of(regiments), phase::Army::of(SPEARMEN)];
    let battle = phase::Battle::new(phase::Rules::STANDARD, armies).unwrap();
    let battle = battle
        .with_attacker(phase::Side::First)
        .with_terrain(0)
        .unwrap();
    phase::Fight::new(&battle, &mut Generator::new(seed))
}

const SPEARMEN: &[phase::Regiment] = &[phase::Regiment::new(0, 1000)];

#[test]
fn a_changed_fight_has_the_odds_of_a_battle_that_starts_so() {
    use phase::{Army, Input, Morale, Regiment, Side, Tally};
    let mut fight = fight(SPEARMEN, 0);
    for input in [
        Input::Casualties(Regiment::new(0, 400)),
        Input::Reinforcements(Regiment::new(2, 100)),
        Input::Reinforcements(Regiment::new(2, 50)),
        Input::Morale(Morale::hundredths(8000)),
    ] {
        fight.apply(Side::First, input).unwrap();
    }
    let changed = [Regiment::new(0, 600), Regiment::new(2, 150)];
    let armies = [
        Army::of(&changed).with_morale(Morale::hundredths(8000)),
        Army::of(SPEARMEN),
    ];
    let battle = phase::Battle::new(phase::Rules::STANDARD, armies).unwrap();
    let (mut from_here, mut from_start) = (Tally::new(3), Tally::new(3));
    fight.sample(0..500, &mut from_here).unwrap();
    battle
        .with_attacker(Side::First)
        .with_terrain(0)
        .unwrap()
        .sample(0..500, &mut from_start)
        .unwrap();
    assert_eq!(from_here, from_start);

    let before = fight.save([0; 77]).unwrap();
    assert_eq!(
        cause(fight.apply(Side::First, Input::Casualties(Regiment::new(4, 1)))),
        Some(Cause::NotOnTheField)
    );
    assert_eq!(
        cause(fight.apply(Side::First, Input::Reinforcements(Regiment::new(1, 1)))),
        Some(Cause::RepeatedUnitType)
    );
    assert!(
        fight
            .apply(
                Side::First,
                Input::Reinforcements(Regiment::new(0, u32::MAX))
            )
            .is_err()
    );
    assert!(fight.apply(Side::First, Input::Event(3)).is_err());
    assert_eq!(fight.save([0; 77]).unwrap(), before);

    fight
        .apply(Side::Second, Input::Casualties(Regiment::new(0, 5000)))
        .unwrap();
    fight.step(&mut Generator::new(1), |_| {});
    assert_eq!(
        (fight.winner(), fight.force(Side::First).troops()),
        (Some(Side::First), 750)
    );
    assert_eq!(
        cause(fight.apply(Side::First, Input::Event(0))),
        Some(Cause::BattleIsOver)
    );
}

#[test]
fn a_restored_fight_goes_on_as_it_would_have_and_an_altered_one_is_refused_or_ends() {
    check(
        300,
        (
            any::<u64>(),
            0..6usize,
            0..77usize,
            prop_oneof![0..60u32, any::<u32>()],
        ),
        |(seed, phases, place, word)| {
            let (mut original, mut generator) = (fight(SPEARMEN, seed), Generator::new(seed));
            original
                .apply(phase::Side::First, phase::Input::Event(phases % 3))
                .unwrap();
            (0..phases).for_each(|_| original.step(&mut generator, |_| {}));
            let snapshot = original.save(vec![0; original.words_needed()]).unwrap();
            let mut copy = fight(&const { [phase::Regiment::new(3, 7)] }[..], 0);
            copy.restore(&snapshot).unwrap();
            let odds = |fight: &phase::Fight<'_>| {
                let mut tally = phase::Tally::new(seed);
                fight.sample(0..5, &mut tally).unwrap();
                tally
            };
            assert_eq!(odds(&copy), odds(&original));
            let mut altered = snapshot.words().to_vec();
            altered[place] = word;
            if copy.restore(&Snapshot::from_words(altered)).is_ok() {
                assert!(odds(&copy).mean_phases().value() <= phase::MAX_PHASES as f64);
            }
        },
    );
}

const CAPTAIN: [Unit; 1] = [Unit::new(1, 14, 3)];
const MIXED: [Unit; 3] = [
    Unit::new(8, 11, 3).with_hit_points(10),
    Unit::new(2, 12, 3).with_standard(2),
    Unit::new(3, 12, 3).with(Trait::Berserker),
];
const SPEARS: [Unit; 1] = [Unit::new(10, 12, 3).with_hit_points(10)];
const ARMY: [Squad<'static>; 3] = [
    Squad::commander(&CAPTAIN, Leader::new(100)),
    Squad::new(&MIXED).led_by(0),
    Squad::new(&SPEARS).led_by(0),
];

fn with_play<T>(battle: &Battle<'_>, task: impl FnOnce(&mut Play<'_>) -> T) -> T {
    let mut members = vec![Member::EMPTY; battle.members_needed()];
    let mut companies = vec![Company::EMPTY; battle.companies_needed()];
    task(&mut Play::new(battle, &mut members, &mut companies).unwrap())
}

fn saved(play: &Play<'_>) -> Snapshot<Vec<u32>> {
    play.save(vec![0; play.words_needed()]).unwrap()
}

fn future(play: &mut Play<'_>, seed: u64) -> Vec<(usize, Event)> {
    let (mut generator, mut events) = (Generator::new(seed), Vec::new());
    (0..8).for_each(|_| play.step(&mut generator, |squad, event| events.push((squad, event))));
    events
}

#[test]
fn a_restored_army_goes_on_as_it_would_have_and_an_altered_one_is_refused_or_plays() {
    let rules = one_of(&[
        Rules::full(Game::Dom6),
        Rules::full(Game::Dom5),
        Rules::classic(Game::Dom6),
        Rules::manual(Game::Dom6),
    ]);
    let happenings = vec((0..7u8, 0..6usize, 0..13u32), 0..14);
    check(
        400,
        (
            rules,
            any::<u64>(),
            happenings,
            any::<usize>(),
            prop_oneof![0..20u32, any::<u32>()],
        ),
        |(rules, seed, happenings, place, word)| {
            let sources = [Source::known(Known::WailingWinds, rules, 0)
                .unwrap()
                .cast_by(0)];
            let terror = Source::known(Known::Terror, rules, 3).unwrap();
            let casters = Battle::new(rules, &ARMY, &[]).unwrap();
            let battle = Battle::new(rules, &ARMY, &sources)
                .unwrap()
                .with_casualties(0.03, 0.1)
                .unwrap();
            let battle = battle.with_casters(&casters).unwrap();
            let (snapshot, expected) = with_play(&battle, |play| {
                let mut generator = Generator::new(seed);
                for &(what, squad, unit) in &happenings {
                    let inputs = [
                        Input::Death(unit),
                        Input::Rout(unit),
                        Input::Wound(unit),
                        Input::Damage(unit, 4),
                        Input::Morale(unit as i8 - 5),
                        Input::Cast(&terror),
                    ];
                    match inputs.get(usize::from(what)) {
                        Some(&input) => drop(play.apply(squad, input, &mut generator, |_, _| {})),
                        None => play.step(&mut generator, |_, _| {}),
                    }
                }
                (saved(play), future(play, seed))
            });
            with_play(&battle, |play| {
                future(play, 1);
                play.restore(&snapshot).unwrap();
                assert_eq!(
                    (saved(play), future(play, seed)),
                    (snapshot.clone(), expected)
                );

                let mut altered = snapshot.words().to_vec();
                altered[place % snapshot.words().len()] = word;
                let before = saved(play);
                match play.restore(&Snapshot::from_words(altered)) {
                    Ok(()) => drop(future(play, seed)),
                    Err(_) => assert_eq!(saved(play), before),
                }
            });
        },
    );
}

#[test]
fn inputs_do_what_they_say() {
    let rules = Rules::full(Game::Dom6);
    let battle = Battle::new(rules, &ARMY, &[]).unwrap();
    with_play(&battle, |play| {
        let (mut generator, morale) = (Generator::new(1), play.members()[14].base_morale());
        let mut apply = |squad, input| play.apply(squad, input, &mut generator, |_, _| {});
        for input in [
            Input::Damage(0, 3),
            Input::Damage(1, 10),
            Input::Death(2),
            Input::Rout(3),
            Input::Morale(-2),
        ] {
            apply(2, input).unwrap();
        }
        let winds = Source::known(Known::WailingWinds, rules, 0).unwrap();
        assert_eq!(cause(apply(2, Input::Cast(&winds))), Some(Cause::NotACast));
        for (squad, unit) in [(2, 2), (2, 10), (3, 0)] {
            assert_eq!(
                cause(apply(squad, Input::Wound(unit))),
                Some(Cause::NotOnTheField)
            );
        }
        apply(0, Input::Death(0)).unwrap();
        let (first, company) = (play.members()[14], play.companies()[2]);
        assert_eq!(
            (
                first.hit_points(),
                first.base_morale(),
                company.dead(),
                company.routed()
            ),
            (7, morale - 2, 2, 1)
        );
        // With their captain gone, the rest leave.
        play.step(&mut generator, |_, _| {});
        assert_eq!(play.companies()[2].routed(), 8);
    });
}

#[test]
fn reinforcements_arrive_fresh_and_the_odds_go_on_from_the_snapshot() {
    let rules = Rules::full(Game::Dom6);
    let sources = [Source::known(Known::Terror, rules, 3).unwrap()];
    let (first, all) = (
        Battle::new(rules, &ARMY[..2], &[]).unwrap(),
        Battle::new(rules, &ARMY, &sources).unwrap(),
    );
    let spreads = |snapshot: Option<&Snapshot<Vec<u32>>>| {
        let (mut members, mut companies, mut spreads) = (
            [Member::EMPTY; 24],
            [Company::EMPTY; 3],
            [Spread::EMPTY; 12],
        );
        match snapshot {
            Some(snapshot) => all.sample_from(
                snapshot,
                5,
                0..300,
                &mut members,
                &mut companies,
                &mut spreads,
            ),
            None => all.sample(5, 0..300, &mut members, &mut companies, &mut spreads),
        }
        .unwrap();
        spreads.map(|spread| (spread.routed().value(), spread.dead()))
    };
    assert_eq!(
        spreads(Some(&with_play(&all, |play| saved(play)))),
        spreads(None)
    );

    let bloodied = with_play(&first, |play| {
        play.apply(1, Input::Death(0), &mut Generator::new(1), |_, _| {})
            .unwrap();
        saved(play)
    });
    let dead = spreads(Some(&bloodied)).map(|(_, dead)| dead);
    assert!((dead[1] - 1.0 / 13.0).abs() < 1e-12 && dead[2] == 0.0);
    let larger = with_play(&all, |play| saved(play));
    assert_eq!(
        cause(with_play(&first, |play| play.restore(&larger))),
        Some(Cause::UnfitSnapshot)
    );
}

/// These words are never edited. If this fails, games' saves no longer open: mend the code.
#[test]
fn snapshots_of_the_first_format_restore() {
    let mut words = vec![0x5767_5031, 2, 1, 0, 3];
    for (morale, amount) in [(7550, 900), (10_000, 40)] {
        words.extend(
            [1, morale, 0, 1_000_000, 2, amount]
                .into_iter()
                .chain([0; 30]),
        );
    }
    let mut fight = fight(SPEARMEN, 0);
    fight.restore(&Snapshot::from_words(words)).unwrap();
    let first = fight.force(phase::Side::First);
    assert_eq!(
        (
            fight.terrain(),
            fight.phases(),
            first.troops(),
            first.morale().value()
        ),
        (2, 3, 900, 75.5)
    );

    let words = [
        0x5767_4431,
        4,
        1,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        13,
        3,
        0,
        0,
        6,
        0,
        0,
    ];
    with_play(
        &Battle::new(Rules::full(Game::Dom6), &ARMY, &[]).unwrap(),
        |play| {
            play.restore(&Snapshot::from_words(words)).unwrap();
            let captain = play.members()[0];
            assert_eq!(
                (
                    play.round(),
                    captain.base_morale(),
                    captain.malus(),
                    captain.hit_points()
                ),
                (4, 13, 3, 6)
            );
        },
    );
}
