//! The exact solver against die-by-die rolling, on random volleys.

mod property;
#[cfg(feature = "unit-rules")]
#[path = "attack_twin/unit_effects.rs"]
mod unit_effects;

use property::one_of;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use std::cell::Cell;
use std::convert::Infallible;
use wargauge_kernel::attack::Condition::*;
use wargauge_kernel::attack::{
    Ability, Adjust, Change, Condition, Conditions, Edition, Effect, Event, Model, Reroll, Roll,
    Unit, Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Distribution, Generator};
use wargauge_kernel::rand_core::TryRng;
use wargauge_kernel::{Cause, Method};

fn amount(options: &'static [&'static str]) -> impl Strategy<Value = Amount> {
    one_of(options).prop_map(|text| text.parse().unwrap())
}

fn modifier() -> impl Strategy<Value = Change> {
    let adjust = one_of(&[
        Adjust::Add(1),
        Adjust::Add(-1),
        Adjust::Divide(2),
        Adjust::Multiply(2),
        Adjust::Set(2),
    ]);
    (adjust, one_of(&[-1, 1])).prop_flat_map(|(adjust, by)| {
        one_of(&[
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
        ])
    })
}

fn reroll() -> impl Strategy<Value = Change> {
    let roll = one_of(&[
        Roll::Attacks,
        Roll::Hit,
        Roll::Wound,
        Roll::Save,
        Roll::Damage,
    ]);
    let dice = one_of(&[
        Reroll::Ones,
        Reroll::OnesAndTwos,
        Reroll::Failures,
        Reroll::NonCriticals,
        Reroll::Single,
        Reroll::Single,
    ]);
    (roll, dice).prop_map(|(roll, dice)| Change::Reroll(roll, dice))
}

fn effect() -> impl Strategy<Value = Effect<'static>> {
    let every_ability: Vec<&str> = Ability::examples().collect();
    let subtle_abilities = [
        "Devastating Wounds",
        "Precision",
        "Lethal Hits",
        "Sustained Hits D3",
        "Rapid Fire D3",
        "Melta D3",
        "Psychic Assassin",
        "Lethal Hits: non-Vehicle",
    ];
    let ability = |printed| Effect::from_ability(printed).unwrap();
    let feel_no_pain = one_of(&[Mortal, Psychic, NotPsychic, Ranged, DamageOne])
        .prop_map(|when| Effect::new(Change::FeelNoPain(5)).when(when));
    let by_strength = (
        one_of(&[-1, 1]),
        one_of(&[Stronger, NotStronger, Weaker, NotWeaker]),
    )
        .prop_map(|(by, when)| Effect::new(Change::Wound(by)).when(when));
    let of_invulnerable = one_of(&[Reroll::Ones, Reroll::Failures])
        .prop_map(|dice| Effect::new(Change::Reroll(Roll::Save, dice)).when(Invulnerable));
    prop_oneof![
        1 => of_invulnerable,
        2 => one_of(&every_ability).prop_map(ability),
        3 => one_of(&subtle_abilities).prop_map(ability),
        2 => modifier().prop_map(Effect::new),
        1 => feel_no_pain,
        1 => by_strength,
        3 => reroll().prop_map(Effect::new),
    ]
}

/// The values from which weapons are made.
struct Armoury {
    attacks: &'static [&'static str],
    strength: &'static [&'static str],
    damage: &'static [&'static str],
    most_copies: u16,
    most_rows: usize,
}

const USUAL: Armoury = Armoury {
    attacks: &["1", "3", "D3", "D6", "2D3"],
    strength: &["3", "4", "5", "9", "2D6"],
    damage: &["1", "2", "D3", "D6+1", "2D3"],
    most_copies: 3,
    most_rows: 3,
};

/// These roll few dice.
const TINY: Armoury = Armoury {
    attacks: &["1", "2"],
    strength: &["3", "4", "5", "9"],
    damage: &["1", "2", "D3"],
    most_copies: 1,
    most_rows: 1,
};

fn weapon(armoury: &Armoury) -> impl Strategy<Value = Weapon<'static>> + use<> {
    let stats = (
        amount(armoury.attacks),
        one_of(&[0, 2, 3, 5]),
        amount(armoury.strength),
        one_of(&[0, 0, -1, -3]),
        amount(armoury.damage),
    );
    let bare = stats.prop_flat_map(|(attacks, skill, strength, ap, damage)| {
        prop_oneof![
            6 => Just(Weapon::ranged(attacks, skill, strength, ap, damage)),
            3 => Just(Weapon::melee(attacks, skill, strength, ap, damage)),
            1 => Just(Weapon::mortal_wounds(attacks, skill, damage)),
        ]
    });
    (bare, 1..=armoury.most_copies, vec(effect(), 1..=7))
        .prop_map(|(weapon, count, effects)| weapon.with_count(count).with_effects(effects.leak()))
}

fn model() -> impl Strategy<Value = Model> {
    let bare = (
        one_of(&[1, 1, 2, 5]),
        one_of(&[3, 4, 6]),
        one_of(&[2, 3, 5, 7]),
        1..=3u16,
    )
        .prop_map(|(count, toughness, save, wounds)| Model::new(count, toughness, save, wounds));
    (
        bare,
        one_of(&[4, 7, 7]),
        one_of(&[5, 7, 7, 7]),
        weighted(0.33),
    )
        .prop_map(|(model, invulnerable, feel_no_pain, is_character)| {
            model
                .with_invulnerable(Some(invulnerable))
                .with_feel_no_pain(Some(feel_no_pain))
                .with_character(is_character)
        })
}

fn situation() -> impl Strategy<Value = Conditions> {
    let sometimes =
        |chance, condition: Condition| proptest::option::weighted(chance, Just(condition));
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
    .map(|condition| sometimes(0.33, condition));
    let rare = [
        Advanced,
        Engaged,
        TargetEngaged,
        Damaged,
        Overwatch,
        Unseen,
        SplitAttacks,
    ]
    .map(|condition| sometimes(0.04, condition));
    (common, rare).prop_map(|(common, rare)| common.into_iter().chain(rare).flatten().collect())
}

fn volley(armoury: &Armoury) -> impl Strategy<Value = Volley<'static>> + use<> {
    let keywords = one_of::<&[&str]>(&[&["Infantry", "Psyker"], &["Vehicle"]]);
    let target = (vec(model(), 1..=4), keywords)
        .prop_map(|(models, keywords)| Unit::new(models.leak()).with_keywords(keywords));
    let weapons = vec(weapon(armoury), 1..=armoury.most_rows);
    let edition = one_of(&[Edition::Eleventh, Edition::Tenth]);
    (weapons, target, situation(), edition)
        .prop_map(|(weapons, target, situation, edition)| {
            Volley::new(weapons.leak(), target)
                .with_situation(situation)
                .with_edition(edition)
        })
        .prop_filter("its re-rolls of saves conflict", is_accepted)
}

fn is_accepted(volley: &Volley) -> bool {
    let refusal = volley.memory_needed().err();
    if let Some(error) = refusal {
        assert_eq!(
            error.invalid_cause(),
            Some(Cause::ConflictingSaveRerolls),
            "{error}"
        );
    }
    refusal.is_none()
}

/// The volley with one more row, at its end or straight after its first.
fn with_row(volley: &Volley<'static>, row: Weapon<'static>, is_last: bool) -> Volley<'static> {
    let mut weapons = volley.weapons().to_vec();
    weapons.insert(if is_last { weapons.len() } else { 1 }, row);
    with_weapons(volley, weapons)
}

fn with_weapons(volley: &Volley<'static>, weapons: Vec<Weapon<'static>>) -> Volley<'static> {
    Volley::new(weapons.leak(), volley.target())
        .with_situation(volley.situation())
        .with_edition(volley.edition())
}

/// A volley that has a second row with the attacks of its first, perhaps in another number.
fn pooled_volley() -> impl Strategy<Value = Volley<'static>> {
    (volley(&USUAL), amount(USUAL.attacks), any::<bool>()).prop_map(|(volley, attacks, is_last)| {
        let first = volley.weapons()[0];
        let make = if first.is_melee() {
            Weapon::melee
        } else {
            Weapon::ranged
        };
        let second = make(
            attacks,
            first.skill(),
            first.strength(),
            first.ap(),
            first.damage(),
        );
        with_row(&volley, second.with_effects(first.effects()), is_last)
    })
}

const ROLLS: f64 = 3000.0;

fn assert_counts_follow(counts: &[f64], exact: Distribution) {
    assert!((exact.odds().iter().sum::<f64>() - 1.0).abs() < 1e-12);
    let mut sum = 0.0;
    for (value, (count, chance)) in counts.iter().zip(exact.odds()).enumerate() {
        let expected = ROLLS * chance;
        assert!(
            (count - expected).abs() <= 5.0 * expected.sqrt() + 3.0,
            "{value}: {count} is not {expected}"
        );
        sum += value as f64 * count;
    }
    let mean = sum / ROLLS;
    let tolerance = 4.5 * (exact.variance() / ROLLS).sqrt() + 3.0 / ROLLS;
    assert!(
        (mean - exact.mean()).abs() <= tolerance,
        "{mean} is not {}",
        exact.mean()
    );
}

fn assert_rolling_follows_the_odds((volley, seed): (Volley, u64)) {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    let odds = volley.solve(&mut memory).unwrap();
    assert!(matches!(odds.method(), Method::Exact { tail, .. } if tail < 1e-15));

    let mut rng = Generator::new(seed);
    let mut slain = vec![0.0; odds.slain().odds().len()];
    let mut wounds = vec![0.0; odds.wounds_lost().odds().len()];
    let mut all_attacks = 0.0;
    let mut count_attacks = |event| {
        if let Event::Attacks { attacks, .. } = event {
            all_attacks += f64::from(attacks);
        }
    };
    for _ in 0..ROLLS as u32 {
        let losses = volley.play(&mut rng, &mut count_attacks).unwrap();
        slain[losses.slain as usize] += 1.0;
        wounds[losses.wounds as usize] += 1.0;
    }
    assert_counts_follow(&slain, odds.slain());
    assert_counts_follow(&wounds, odds.wounds_lost());

    let funnel = odds.funnel();
    assert!((all_attacks / ROLLS - funnel.attacks).abs() <= 0.03 * funnel.attacks + 1e-9);
    assert!(funnel.unsaved <= funnel.wounds + 1e-9);
    assert!(odds.wounds_lost().mean() <= funnel.damage - funnel.ignored + 1e-9);
}

#[test]
fn rolling_follows_the_exact_odds() {
    property::check(
        500,
        (volley(&USUAL), any::<u64>()),
        assert_rolling_follows_the_odds,
    );
}

#[test]
fn rolling_follows_the_exact_odds_of_pooled_rows() {
    property::check(
        150,
        (pooled_volley(), any::<u64>()),
        assert_rolling_follows_the_odds,
    );
}

/// The odds of wounds lost, and then the mean of characters slain.
fn solved(volley: &Volley) -> Vec<f64> {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    let odds = volley.solve(&mut memory).unwrap();
    [odds.wounds_lost().odds(), &[odds.characters_slain()]].concat()
}

#[test]
fn splitting_a_row_changes_nothing() {
    let attacks = volley(&USUAL).prop_filter("mortal wounds are no attacks", |volley| {
        !volley.weapons()[0].is_mortal()
    });
    property::check(1000, (attacks, any::<bool>()), |(volley, is_last)| {
        let first = volley.weapons()[0];
        let split = with_row(&volley, first.with_count(2), is_last);
        let mut weapons = volley.weapons().to_vec();
        weapons[0] = first.with_count(first.count() + 2);
        let whole = with_weapons(&volley, weapons);
        for (split, whole) in solved(&split).into_iter().zip(solved(&whole)) {
            assert!((split - whole).abs() < 1e-12, "{split} is not {whole}");
        }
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

/// Gives the number of volleys that were small enough to compare.
fn compare_with_every_way(cases: u32, volleys: impl Strategy<Value = Volley<'static>>) -> u32 {
    let compared = Cell::new(0);
    property::check(cases, volleys, |volley| {
        let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
        let exact = volley.solve(&mut memory).unwrap().wounds_lost().odds();
        let Some(twin) = every_way(&volley, exact.len()) else {
            return;
        };
        compared.set(compared.get() + 1);
        for (twin, exact) in twin.iter().zip(exact) {
            assert!((twin - exact).abs() < 1e-11, "{twin} is not {exact}");
        }
    });
    compared.get()
}

#[test]
fn tiny_volleys_match_every_way_the_dice_can_fall() {
    let compared = compare_with_every_way(500, volley(&TINY));
    assert!(compared > 250, "{compared}");
}
