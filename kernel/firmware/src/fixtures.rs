//! Exact and seeded fixtures of all five areas. `capi/tests/fixtures.c` and `capi/js/test.mjs` repeat them.
//! Each is a function of its own, so that they take turns on the stack.

use crate::digest::Digest;
use core::hint::black_box;
use wargauge_kernel::dice::{Amount, Expression, Generator};
use wargauge_kernel::morale::{self, Game, Member, Sampler, Spell, Troops, full};
use wargauge_kernel::{Error, Estimate, army_rules, attack, phase};

/// A fixture's main value, and a digest of the rest.
type Outcome = Result<(f64, Digest), Error>;

struct Fixture {
    name: &'static str,
    work: fn() -> Outcome,
    answer: f64,
    tolerance: f64,
}

impl Fixture {
    const fn new(name: &'static str, work: fn() -> Outcome, answer: f64) -> Self {
        Self {
            name,
            work,
            answer,
            tolerance: 0.0,
        }
    }

    const fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }
}

const DICE_AND_MORALE: &[Fixture] = &[
    Fixture::new("dice-odds", dice_odds, 25.96209171).within(1e-9),
    Fixture::new("dice-roll", dice_roll, 65.0),
    Fixture::new("commander", commander, 0.706).within(0.001),
    Fixture::new("squad", squad, 0.5556).within(0.01),
    Fixture::new("squad-replay", squad_replay, 3.0),
];

const THE_REST: &[Fixture] = &[
    Fixture::new("attack-odds", attack_odds, 3.793340060131).within(1e-9),
    Fixture::new("attack-replay", attack_replay, 1.0),
    Fixture::new("blessings", blessings, 0.5782).within(1e-4),
    Fixture::new("ritual", ritual, 196.0 / 216.0).within(1e-12),
    Fixture::new("ledger", ledger, 28.0).within(1e-9),
    Fixture::new("battles", battles, 0.302).within(0.06),
    Fixture::new("battle-replay", battle_replay, 3.0),
    Fixture::new("rust-only-army", army, 97.0),
];

/// Prints a line for each fixture, and says whether all gave their known answers.
pub fn run(print: &mut dyn FnMut(&[u8])) -> bool {
    let mut passed = true;
    let the_rest = if cfg!(feature = "small") {
        &[]
    } else {
        THE_REST
    };
    for fixture in DICE_AND_MORALE.iter().chain(the_rest) {
        let (value, digest) = black_box(fixture.work)().unwrap_or((f64::NAN, Digest::NEW));
        digest.print(fixture.name, value, print);
        passed &= (value - fixture.answer).abs() <= fixture.tolerance;
    }
    passed
}

fn dice_odds() -> Outcome {
    let mut memory = [0.0; 200];
    let odds = Expression::parse(black_box("10d10kh3"))?.solve(&mut memory)?;
    Ok((odds.mean(), Digest::of(odds.odds().iter().copied())))
}

fn dice_roll() -> Outcome {
    let expression = Expression::parse(black_box("drn + 20d6! - 4d6kh3"))?;
    let rolled = expression.roll(&mut Generator::new(7), &mut [0.0; 8])?;
    Ok((rolled as f64, Digest::NEW))
}

static BOTH: [Spell; 2] = [
    Spell::blood_rain(Game::Dom6),
    Spell::wailing_winds(Game::Dom6),
];

fn commander() -> Outcome {
    let mut routed = [0.0; morale::ROUNDS];
    morale::Battle::new(Game::Dom6, black_box(&BOTH), Troops::commander(14))?
        .exact_routs_into(&mut routed);
    Ok((routed[5], Digest::of(routed.iter().copied())))
}

const SQUAD: morale::Battle<'static> = match morale::Battle::new(
    Game::Dom6,
    &[Spell::wailing_winds(Game::Dom6)],
    Troops::squad(10, 10),
) {
    Ok(battle) => battle,
    Err(_) => panic!("the squad is not valid"),
};

fn squad() -> Outcome {
    let sampler = Sampler::new(black_box(&SQUAD), 7);
    let mut tallies = [morale::Tally::EMPTY; 6];
    let mut routed = [Estimate::ZERO; 6];
    sampler.run(0..500, &mut [Member::EMPTY; 10], &mut tallies)?;
    sampler.estimate(&tallies, &mut routed)?;
    let values = routed.iter().map(|share| share.value());
    let errors = routed.iter().map(|share| share.error());
    Ok((routed[5].value(), Digest::of(values.chain(errors))))
}

/// The last round, and the round and the unit of each rout.
fn squad_replay() -> Outcome {
    let mut members = [Member::EMPTY; 10];
    let mut generator = Generator::new(7);
    let mut digest = Digest::NEW;
    let mut round = 0;
    let mut play = morale::Play::new(black_box(&SQUAD), &mut members)?;
    while !play.is_over() {
        round = play.round();
        play.step(&mut generator, |event| {
            if let morale::Event::Rout { unit, .. } = event {
                digest.add(100 * round + unit);
            }
        });
    }
    Ok((round.into(), digest))
}

const VOLLEY: attack::Volley<'static> = {
    use attack::*;
    const EFFECTS: [Effect<'static>; 3] = [
        Effect::new(Change::Gain(Ability::SustainedHits(Amount::fixed(1)))),
        Effect::new(Change::Gain(Ability::LethalHits)),
        Effect::new(Change::Reroll(Roll::Hit, Reroll::Ones)),
    ];
    const GUNS: [Weapon<'static>; 1] = [Weapon::ranged(
        Amount::fixed(20),
        3,
        Amount::fixed(5),
        -1,
        Amount::dice(1, 3),
    )
    .with_effects(&EFFECTS)];
    const TARGET: [Model; 1] = [Model::new(10, 4, 3, 2).with_feel_no_pain(5)];
    Volley::new(&GUNS, Unit::new(&TARGET))
};

fn attack_odds() -> Outcome {
    let mut memory = [0.0; 400];
    let odds = black_box(&VOLLEY).solve(&mut memory)?;
    Ok((
        odds.slain().mean(),
        Digest::of(odds.wounds_lost().odds().iter().copied()),
    ))
}

/// The models slain, and the face of every die.
fn attack_replay() -> Outcome {
    let mut digest = Digest::NEW;
    let losses = black_box(&VOLLEY).play(&mut Generator::new(7), |event| {
        if let attack::Event::Die { face, .. } = event {
            digest.add(face);
        }
    })?;
    Ok((losses.slain.into(), digest))
}

fn blessings() -> Outcome {
    use army_rules::{Blessing, BlessingRoll};
    let odds = BlessingRoll::new(
        8,
        black_box(&[Blessing::WARP_BLADES, Blessing::MARTIAL_EXCELLENCE]),
    )?
    .solve(&mut [])?;
    Ok((odds.both(), Digest::of([odds.active(0), odds.active(1)])))
}

fn ritual() -> Outcome {
    let odds = black_box(army_rules::Ritual::new(7, 11)).odds(army_rules::Channel::IfShort);
    Ok((odds.cast, Digest::of([odds.boosted, odds.hurt])))
}

/// An aura adds 30 to a squad six times in ten, which makes an officer of 10 worth 28.
fn ledger() -> Outcome {
    use army_rules::*;
    let choices = [Choice::new(1.0, Boons::one(0))];
    let boons = [Boon::new()];
    let rules = [Rule::aura(&choices, Filter::ANY.with_keywords(&["OFFICER"])).with_share(0.6)];
    let army = [&["OFFICER"], &["INFANTRY"]]
        .map(|keywords| Subject::new("", attack::Unit::new(&[]).with_keywords(keywords)));
    let appraise = |unit: usize, boons: Boons| {
        let kill = match unit {
            0 => 10.0,
            _ if boons.is_empty() => 90.0,
            _ => 120.0,
        };
        Lines::default().with_kill(kill, 0.0)
    };
    let mut entries = [Entry::EMPTY; 2];
    Ledger::new(&boons, black_box(&rules)).settle(&army, appraise, &mut entries, |_, _, _| {})?;
    let values = entries.map(|entry| entry.lines().value(&Weights::USUAL));
    Ok((values[0], Digest::of(values)))
}

fn random_armies() -> Result<phase::Battle<'static>, Error> {
    phase::Battle::new(
        phase::Rules::STANDARD,
        black_box([1_000, 2_000]).map(phase::Army::random),
    )
}

fn battles() -> Outcome {
    let mut tally = phase::Tally::new(7);
    random_armies()?.sample(0..1_000, &mut tally)?;
    let wins = tally.wins(phase::Side::First);
    let survivors = phase::Side::BOTH.map(|side| tally.mean_survivors(side));
    Ok((
        wins.value(),
        Digest::of([
            wins.error(),
            tally.mean_phases().value(),
            survivors[0],
            survivors[1],
        ]),
    ))
}

/// The phases, and both sides' troops after each.
fn battle_replay() -> Outcome {
    let mut generator = Generator::new(7);
    let mut digest = Digest::NEW;
    let mut fight = phase::Fight::new(&random_armies()?, &mut generator);
    while fight.winner().is_none() {
        fight.step(&mut generator, |_| {});
        for side in phase::Side::BOTH {
            digest.add(fight.force(side).troops());
        }
    }
    Ok((fight.phases() as f64, digest))
}

/// A seeded battle under the full rules, which the C interface does not have.
fn army() -> Outcome {
    use full::*;
    let rules = Rules::full(Game::Dom6);
    let captain = [Unit::new(1, 16, 3)];
    let spearmen = [Unit::new(20, 13, 3)];
    let army = [
        Squad::commander(&captain, Leader::new(100)),
        Squad::new(&spearmen).led_by(0),
    ];
    let sources = [
        Source::known(Known::WailingWinds, rules, 0)?,
        Source::known(Known::FearAura, rules, 5)?,
    ];
    let mut members = [Member::EMPTY; 21];
    let mut companies = [Company::EMPTY; 2];
    let mut generator = Generator::new(7);
    let mut digest = Digest::NEW;
    let battle = Battle::new(rules, black_box(&army), &sources)?.with_casualties(0.02, 0.1)?;
    let mut play = Play::new(&battle, &mut members, &mut companies)?;
    while !play.is_over() {
        play.step(&mut generator, |_, _| {});
        for member in play.members().iter() {
            digest.add(member.malus());
        }
    }
    Ok((play.round().into(), digest))
}
