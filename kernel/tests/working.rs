//! The numbers that a volley shows as its working.

#![cfg(feature = "unit-rules")]

use wargauge_kernel::attack::{
    Adjust, Bar, Change, Condition, Effect, Model, Reroll, Roll, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::Amount;

const D6: Amount = Amount::dice(1, 6);
const ELITES: Unit = Unit::new(&[Model::new(10, 5, 3, 3)
    .with_invulnerable(Some(4))
    .with_feel_no_pain(Some(6))]);

fn gun(ap: i8, abilities: &[&'static str]) -> Weapon<'static> {
    let effects = abilities
        .iter()
        .map(|name| Effect::from_ability(name).unwrap());
    Weapon::ranged(D6, 3, Amount::fixed(6), ap, D6).with_effects(Vec::from_iter(effects).leak())
}

fn during(situation: &[Condition]) -> Volley<'static> {
    Volley::new(&[], ELITES).with_situation(situation.iter().copied().collect())
}

#[test]
fn each_number_has_its_modifiers() {
    let effects = [
        Change::Strength(Adjust::Add(4)),
        Change::Damage(Adjust::Divide(2)),
        Change::Reroll(Roll::Hit, Reroll::Ones),
    ]
    .map(Effect::new);
    let volley = during(&[Condition::Cover, Condition::HalfRange]).with_effects(&effects);
    let working = volley.working(&gun(-2, &["Blast", "Rapid Fire D6", "Melta 2"]));
    assert_eq!(working.bar(), None);
    assert_eq!(working.attacks().to_string(), "2D6+2");
    let hit = working.hit().unwrap();
    assert_eq!(
        (hit.face(), hit.critical(), hit.reroll()),
        (4, Some(6), Some(Reroll::Ones))
    );
    assert_eq!((working.strength().mean(), working.toughness()), (10.0, 5));
    assert_eq!(working.wound().unwrap().face(), 2);
    assert_eq!(
        (
            working.ap(),
            working.save().unwrap().face(),
            working.is_invulnerable()
        ),
        (-2, 4, true)
    );
    assert_eq!(working.damage().to_string(), "2–4");
    assert_eq!(working.feel_no_pain(), Some(6));
}

#[test]
fn its_numbers_multiply_to_the_funnel() {
    let passes = |face: u8| f64::from(7 - face) / 6.0;
    let effects = [Roll::Attacks, Roll::Damage]
        .map(|roll| Effect::new(Change::Reroll(roll, Reroll::Failures)));
    for ap in [0, -1, -3] {
        let guns = [gun(ap, &["Blast"])];
        let volley = Volley::new(&guns, ELITES).with_effects(&effects);
        let it = volley.working(&guns[0]);
        let [hit, wound, save] =
            [it.hit(), it.wound(), it.save()].map(|roll| passes(roll.unwrap().face()));
        let damage = it.attacks().mean() * hit * wound * (1.0 - save) * it.damage().mean();
        let mut memory = vec![0.0; volley.memory_needed().unwrap()];
        assert!((volley.solve(&mut memory).unwrap().funnel().damage - damage).abs() < 1e-12);
    }
}

#[test]
fn a_weapon_that_may_not_attack_says_why() {
    for (situation, abilities, bar) in [
        (Condition::Advanced, "Heavy", Some(Bar::Advanced)),
        (Condition::Advanced, "Assault", None),
        (Condition::Unseen, "Heavy", Some(Bar::Unseen)),
        (Condition::Engaged, "Heavy", Some(Bar::Engaged)),
        (Condition::Engaged, "Blast", Some(Bar::Blast)),
        (Condition::TargetEngaged, "Heavy", Some(Bar::TargetEngaged)),
        (Condition::Cover, "Hunter: VEHICLE", Some(Bar::Forbidden)),
    ] {
        assert_eq!(
            during(&[situation]).working(&gun(0, &[abilities])).bar(),
            bar
        );
    }
    assert_eq!(during(&[]).working(&gun(1, &[])).bar(), Some(Bar::Invalid));
}

#[test]
fn mortal_wounds_have_no_wound_roll_and_no_save() {
    let working = during(&[]).working(&Weapon::mortal_wounds(
        Amount::fixed(6),
        4,
        Amount::dice(1, 3),
    ));
    assert_eq!((working.bar(), working.hit().unwrap().face()), (None, 4));
    assert_eq!((working.wound(), working.save()), (None, None));
    assert_eq!(working.damage().to_string(), "D3");
}
