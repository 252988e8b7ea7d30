//! The exact solver against die-by-die rolling, on random volleys.

use std::convert::Infallible;
use wargauge_kernel::Method;
use wargauge_kernel::attack::Condition::*;
use wargauge_kernel::attack::{
    Ability, Adjust, Change, Conditions, Edition, Effect, Event, Model, Reroll, Roll, Unit, Volley,
    Weapon,
};
use wargauge_kernel::dice::{self, Amount, Generator};
use wargauge_kernel::rand_core::TryRng;

fn pick<T: Copy>(rng: &mut Generator, options: &[T]) -> T {
    options[dice::die(rng, options.len() as u32) as usize - 1]
}

fn amount(rng: &mut Generator, options: &[&str]) -> Amount {
    pick(rng, options).parse().unwrap()
}

fn random_effect(rng: &mut Generator) -> Effect<'static> {
    let likely = [
        "Devastating Wounds",
        "Precision",
        "Lethal Hits",
        "Sustained Hits D3",
        "Rapid Fire D3",
        "Melta D3",
        "Psychic Assassin",
        "Lethal Hits: non-Vehicle",
    ];
    let adjust = pick(
        rng,
        &[
            Adjust::Add(1),
            Adjust::Add(-1),
            Adjust::Divide(2),
            Adjust::Multiply(2),
            Adjust::Set(2),
        ],
    );
    let by = pick(rng, &[-1, 1]);
    let changes = [
        Change::Attacks(adjust),
        Change::Strength(adjust),
        Change::Toughness(adjust),
        Change::Damage(adjust),
        Change::AllocatedDamage(adjust),
        Change::Skill(by),
        Change::Hit(by),
        Change::Wound(by),
        Change::Ap(by),
        Change::Save(by),
        Change::SaveUpTo(3),
        Change::Invulnerable(5),
        Change::CriticalHit(5),
        Change::CriticalWound(5),
    ];
    let roll = pick(
        rng,
        &[
            Roll::Attacks,
            Roll::Hit,
            Roll::Wound,
            Roll::Save,
            Roll::Damage,
        ],
    );
    match dice::die(rng, 12) {
        1..=2 => Effect::from_ability(pick(rng, &Ability::examples().collect::<Vec<_>>())).unwrap(),
        3..=5 => Effect::from_ability(pick(rng, &likely)).unwrap(),
        6..=7 => Effect::new(pick(rng, &changes)),
        8 => Effect::new(Change::FeelNoPain(5)).when(pick(rng, &[Mortal, Psychic, Ranged])),
        9 => Effect::new(Change::Wound(by)).when(pick(rng, &[Stronger, NotStronger])),
        _ => Effect::new(Change::Reroll(
            roll,
            pick(
                rng,
                &[
                    Reroll::Ones,
                    Reroll::Failures,
                    Reroll::NonCriticals,
                    Reroll::Single,
                    Reroll::Single,
                ],
            ),
        )),
    }
}

/// Calls `check` on random volleys that the kernel accepts. Tiny ones roll few dice.
fn random_volleys(seed: u64, volleys: usize, tiny: bool, mut check: impl FnMut(&Volley)) {
    let rng = &mut Generator::new(seed);
    for _ in 0..volleys {
        let effects: Vec<Vec<Effect>> = (0..dice::die(rng, if tiny { 1 } else { 3 }))
            .map(|_| (0..dice::die(rng, 7)).map(|_| random_effect(rng)).collect())
            .collect();
        let weapons = effects.iter().map(|effects| {
            let attacks = if tiny {
                amount(rng, &["1", "2"])
            } else {
                amount(rng, &["1", "3", "D3", "D6", "2D3"])
            };
            let skill = pick(rng, &[0, 2, 3, 5]);
            let damage = amount(
                rng,
                if tiny {
                    &["1", "2", "D3"]
                } else {
                    &["1", "2", "D3", "D6+1"]
                },
            );
            let strength = amount(
                rng,
                &["3", "4", "5", "9", "2D6"][..if tiny { 4 } else { 5 }],
            );
            let ap = pick(rng, &[0, 0, -1, -3]);
            let weapon = match dice::die(rng, 10) {
                1 => Weapon::mortal_wounds(attacks, skill, damage),
                2..=4 => Weapon::melee(attacks, skill, strength, ap, damage),
                _ => Weapon::ranged(attacks, skill, strength, ap, damage),
            };
            weapon
                .with_count(if tiny { 1 } else { pick(rng, &[1, 2, 3]) })
                .with_effects(effects)
        });
        let weapons: Vec<Weapon> = weapons.collect();
        let models = (0..dice::die(rng, 4)).map(|_| {
            Model::new(
                pick(rng, &[1, 1, 2, 5]),
                pick(rng, &[3, 4, 6]),
                pick(rng, &[2, 3, 5, 7]),
                pick(rng, &[1, 2, 3]),
            )
            .with_invulnerable(pick(rng, &[4, 7, 7]))
            .with_feel_no_pain(pick(rng, &[5, 7, 7, 7]))
            .with_character(dice::die(rng, 3) == 1)
        });
        let models: Vec<Model> = models.collect();
        let common = [
            Cover,
            HalfRange,
            Stationary,
            Charged,
            Stealth,
            PlungingFire,
            LongRange,
            Spotted,
        ]
        .map(|condition| (condition, 3));
        let rare = [
            Advanced,
            Engaged,
            TargetEngaged,
            Damaged,
            Overwatch,
            Unseen,
            SplitAttacks,
        ]
        .map(|condition| (condition, 25));
        let situation: Conditions = common
            .into_iter()
            .chain(rare)
            .filter(|&(_, odds)| dice::die(rng, odds) == 1)
            .map(|(condition, _)| condition)
            .collect();
        let target = Unit::new(&models)
            .with_keywords(pick(rng, &[&["Infantry", "Psyker"][..], &["Vehicle"]]));
        let volley = Volley::new(&weapons, target)
            .with_situation(situation)
            .with_edition(pick(rng, &[Edition::Eleventh, Edition::Tenth]));
        match volley.memory_needed() {
            Ok(_) => check(&volley),
            Err(error) => assert!(error.to_string().contains("single save"), "{error}"),
        }
    }
}

#[test]
fn rolling_follows_the_exact_odds() {
    const ROLLS: f64 = 3000.0;
    let mut rng = Generator::new(0);
    random_volleys(1, 500, false, |volley| {
        let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
        let odds = volley.solve(&mut memory).unwrap();
        assert!(matches!(odds.method(), Method::Exact { tail, .. } if tail < 1e-15));
        let mut slain = vec![0.0; odds.slain().odds().len()];
        let mut wounds = vec![0.0; odds.wounds_lost().odds().len()];
        let mut attacks = 0.0;
        for _ in 0..ROLLS as u32 {
            let losses = volley
                .play(&mut rng, |event| {
                    attacks += if let Event::Attacks { attacks, .. } = event {
                        attacks.into()
                    } else {
                        0.0
                    }
                })
                .unwrap();
            slain[losses.slain as usize] += 1.0;
            wounds[losses.wounds as usize] += 1.0;
        }
        for (counts, exact) in [(slain, odds.slain()), (wounds, odds.wounds_lost())] {
            assert!(
                (exact.odds().iter().sum::<f64>() - 1.0).abs() < 1e-12,
                "{volley:?}"
            );
            let mean = counts
                .iter()
                .enumerate()
                .map(|(value, count)| value as f64 * count)
                .sum::<f64>()
                / ROLLS;
            assert!(
                (mean - exact.mean()).abs()
                    <= 4.5 * (exact.variance() / ROLLS).sqrt() + 3.0 / ROLLS,
                "{mean} {} {volley:?}",
                exact.mean()
            );
            for (count, chance) in counts.iter().zip(exact.odds()) {
                assert!(
                    (count - ROLLS * chance).abs() <= 5.0 * (ROLLS * chance).sqrt() + 3.0,
                    "{volley:?}"
                );
            }
        }
        let funnel = odds.funnel();
        assert!(
            (attacks / ROLLS - funnel.attacks).abs() <= 0.03 * funnel.attacks + 1e-9,
            "{volley:?}"
        );
        assert!(
            funnel.unsaved <= funnel.wounds + 1e-9
                && odds.wounds_lost().mean() <= funnel.damage - funnel.ignored + 1e-9,
            "{volley:?}"
        );
    });
}

/// Shows the faces of a script, then ones. Its sixths of the range also divide a D3 evenly.
struct Script {
    faces: Vec<u64>,
    used: usize,
}

impl TryRng for Script {
    type Error = Infallible;
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.used += 1;
        self.faces.resize(self.faces.len().max(self.used), 0);
        Ok(u64::MAX / 12 * (2 * self.faces[self.used - 1] + 1))
    }
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("dice take 64 bits")
    }
    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("dice take 64 bits")
    }
}

/// The odds of wounds lost, from playing every way the dice can fall, unless there are too many.
fn every_way(volley: &Volley, length: usize) -> Option<Vec<f64>> {
    let mut script = Script {
        faces: vec![],
        used: 0,
    };
    let mut odds = vec![0.0; length];
    for _ in 0..20_000 {
        script.used = 0;
        let losses = volley.play(&mut script, |_| {}).unwrap();
        odds[losses.wounds as usize] += 6f64.powi(-(script.used as i32));
        while script.faces.pop_if(|face| *face == 5).is_some() {}
        let Some(face) = script.faces.last_mut() else {
            return Some(odds);
        };
        *face += 1;
    }
    None
}

#[test]
fn tiny_volleys_match_every_way_the_dice_can_fall() {
    let mut compared = 0;
    random_volleys(2, 500, true, |volley| {
        let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
        let exact = volley.solve(&mut memory).unwrap().wounds_lost().odds();
        if let Some(twin) = every_way(volley, exact.len()) {
            compared += 1;
            assert!(
                twin.iter()
                    .zip(exact)
                    .all(|(twin, exact)| (twin - exact).abs() < 1e-11),
                "{twin:?} {exact:?} {volley:?}"
            );
        }
    });
    assert!(compared > 250, "{compared}");
}
