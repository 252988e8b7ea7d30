//! The facts of the table: what is true, false or unknown, and the free choices that follow from them.

#![cfg(feature = "unit-rules")]

mod property;

use property::{check, one_of};
use proptest::prelude::*;
use wargauge_kernel::attack::engagement::{ArmSlot, Engagement, Memory};
use wargauge_kernel::attack::rules::{
    Arm, Clause, Count, Fact, Grant, Need, OneOf, Owner, Party, Phase, Recipient, Rule, Scale,
    Switch, Truth,
};
use wargauge_kernel::attack::{
    Adjust, Carried, Change, Condition, Conditions, Distance, Effect, Member, Model, ModelKind,
    Unit, Weapon,
};
use wargauge_kernel::dice::Amount;

const ONE: Amount = Amount::fixed(1);
const TROOPS: &[Member] = &[Member::new(Unit::new(&[Model::new(5, 4, 3, 2)]))];
const FOES: &[Member] = &[Member::new(Unit::new(&[Model::new(12, 4, 7, 50)]))];
const OWNER: Owner = Owner::Member(0);

const fn gun(attacks: i16, strength: i16) -> Weapon<'static> {
    Weapon::ranged(Amount::fixed(attacks), 4, Amount::fixed(strength), 0, ONE)
}

const fn giving(change: Change) -> Clause<'static> {
    Clause::new(Recipient::Unit, Grant::Attack(Effect::new(change)))
}

fn mean_wounds(engagement: &Engagement<'_, '_>) -> f64 {
    let needed = engagement.memory_needed();
    let memory = Memory {
        arms: vec![ArmSlot::EMPTY; needed.arms],
        effects: vec![Effect::EMPTY; needed.effects],
        models: vec![Model::EMPTY; needed.models],
        keywords: vec![""; needed.keywords],
    };
    let prepared = engagement.prepare(memory).unwrap();
    let phase = Some(Phase::Shooting);
    let mut carried = vec![Carried::EMPTY; prepared.arms().len()];
    let mut memory = vec![0.0; prepared.memory_to_choose(phase).unwrap()];
    let fired = prepared.choose(phase, &mut carried, &mut memory).unwrap();
    let fired: Vec<_> = fired.collect();
    let weapons: Vec<_> = prepared.weapons(&fired).collect();
    let volley = prepared.volley(&weapons);
    let mut memory = vec![0.0; volley.memory_needed().unwrap()];
    volley.solve(&mut memory).unwrap().wounds_lost().mean()
}

/// The wounds that some guns take under some rules, with each free choice at its best.
fn best_wounds(arms: &[Arm<'_>], rules: &[Rule<'_>]) -> f64 {
    let attacker = Party::new(TROOPS, rules).with_arms(arms);
    let engagement = Engagement::new(attacker, Party::new(FOES, &[]));
    mean_wounds(&engagement.with_best_choices(Some(Phase::Shooting), mean_wounds))
}

#[track_caller]
fn assert_near(got: f64, due: f64) {
    assert!((got - due).abs() < 1e-9, "{got}, not {due}");
}

#[test]
fn each_fact_is_as_its_twin_counts_it() {
    let side = || (1..12u16, 0..12u32);
    let inputs = (
        side(),
        side(),
        1..14u16,
        one_of(&[None, Some(5.0), Some(9.5)]),
        any::<bool>(),
    );
    check(
        300,
        inputs,
        |((own, own_lost), (enemy, enemy_lost), number, inches, is_melee)| {
            let models = [own, enemy].map(|count| [Model::new(count, 6, 3, 2)]);
            let members = [0, 1].map(|side| [Member::new(Unit::new(&models[side]))]);
            let party = Party::new(&members[0], &[])
                .with_models_lost(own_lost)
                .with_distance(inches.map(Distance::from_inches))
                .against(Party::new(&members[1], &[]).with_models_lost(enemy_lost));
            let phase = if is_melee {
                Phase::Melee
            } else {
                Phase::Shooting
            };
            let is_within = match inches {
                _ if is_melee => Some(true),
                Some(inches) => Some(inches <= f64::from(number)),
                None => (number <= 2).then_some(false),
            };
            for (fact, due) in [
                (Fact::BelowStartingStrength, Some(own_lost > 0)),
                (Fact::BelowHalfStrength, Some(u32::from(own) < own_lost)),
                (Fact::EnemyBelowStartingStrength, Some(enemy_lost > 0)),
                (
                    Fact::EnemyBelowHalfStrength,
                    Some(u32::from(enemy) < enemy_lost),
                ),
                (Fact::ModelsAtLeast(number), Some(own >= number)),
                (Fact::EnemyModelsAtMost(number), Some(enemy <= number)),
                (Fact::EnemyToughnessAtLeast(number), Some(6 >= number)),
                (Fact::Within(number), is_within),
            ] {
                let known = |fact| match party.truth(Need::Fact(fact), OWNER, phase) {
                    Truth::Unknown => None,
                    truth => Some(truth == Truth::True),
                };
                assert_eq!(known(fact), due, "{fact}");
                assert_eq!(
                    known(fact.opposite().unwrap()),
                    due.map(|due| !due),
                    "not {fact}"
                );
            }
        },
    );
}

#[test]
fn every_fact_reads_back_from_its_text() {
    for &fact in Fact::KINDS {
        assert_eq!(fact.to_string().parse(), Ok(fact));
    }
    for text in ["within", "within nine", "alone 3", "not melee", "lunch"] {
        assert!(text.parse::<Fact>().is_err(), "{text}");
    }
}

#[test]
fn a_switch_reaches_as_far_as_the_players_word() {
    let party = Party::new(TROOPS, &[]).with_situation(Conditions::NONE.and(Condition::Advanced));
    let holds = |facts: &[Fact]| {
        let clause = giving(Change::Hit(1)).needing(facts);
        [Switch::Off, Switch::Usual, Switch::Used(0), Switch::On(0)].map(|switch| {
            party.holds(
                &Rule::new("It", &[]).with_switch(switch),
                &clause,
                Phase::Shooting,
            )
        })
    };
    assert_eq!(
        holds(&[Fact::AtStartingStrength]),
        [false, true, true, true]
    );
    assert_eq!(holds(&[Fact::Within(9)]), [false, false, true, true]);
    assert_eq!(
        holds(&[Fact::BelowHalfStrength]),
        [false, false, false, true]
    );
    assert_eq!(holds(&[Fact::Not(Condition::Advanced)]), [false; 4]);
}

#[test]
fn a_free_choice_is_the_best_of_those_that_could_be_forced() {
    let change = || {
        one_of(&[
            Change::Hit(1),
            Change::Wound(1),
            Change::Strength(Adjust::Add(2)),
            Change::Attacks(Adjust::Add(1)),
        ])
    };
    check(
        40,
        (prop::array::uniform3(change()), 1..5i16, 2..9i16),
        |(changes, attacks, strength)| {
            let arms = [Arm::new(0, "Gun", gun(attacks, strength))];
            let clauses = [0, 1, 2].map(|option| {
                giving(changes[usize::from(option)])
                    .in_option(option)
                    .freely_chosen()
            });
            let with =
                |switch| best_wounds(&arms, &[Rule::new("Stance", &clauses).with_switch(switch)]);
            let each = [0, 1, 2].map(|option| with(Switch::On(option)));
            assert_near(with(Switch::Usual), each.into_iter().fold(0.0, f64::max));
        },
    );
}

#[test]
fn a_target_makes_its_own_choice_against_the_attacker() {
    let guard = |option, change| {
        Clause::new(Recipient::Unit, Grant::Defence(Effect::new(change)))
            .in_option(option)
            .freely_chosen()
    };
    let clauses = [
        guard(0, Change::Invulnerable(6)),
        guard(1, Change::Invulnerable(4)),
    ];
    let (rules, arms) = (
        [Rule::new("Guard", &clauses)],
        [Arm::new(0, "Gun", gun(12, 4))],
    );
    let engagement = Engagement::new(
        Party::new(TROOPS, &[]).with_arms(&arms),
        Party::new(FOES, &rules),
    );
    assert_near(
        mean_wounds(&engagement.with_best_choices(None, mean_wounds)),
        1.5,
    );
}

#[test]
fn a_clause_may_be_for_one_weapon_scale_come_late_or_attack_again() {
    let arms = [
        Arm::new(0, "Pistol", gun(4, 4)),
        Arm::new(0, "Cannon", gun(12, 4)),
    ];
    let with = |clause: Clause<'_>| {
        best_wounds(
            &arms,
            &[Rule::new("It", &[clause]).with_switch(Switch::On(0))],
        )
    };
    let twice = giving(Change::Attacks(Adjust::Multiply(2)));
    assert_near(with(twice), 8.0);
    assert_near(with(twice.for_one(Some(OneOf::Weapon))), 7.0);
    assert_near(with(twice.after(Some(Phase::Shooting))), 4.0);
    assert_near(
        with(Clause::new(Recipient::Unit, Grant::Again).for_weapons("Pistol")),
        5.0,
    );
    let by_enemy = Some(Scale::new(Count::EnemyModels, 5));
    assert_near(
        with(giving(Change::Attacks(Adjust::Add(1))).for_each(by_enemy)),
        5.0,
    );
}

#[test]
fn a_clause_for_some_models_reaches_only_their_weapons() {
    let models = [Model::new(4, 4, 3, 1), Model::new(1, 4, 3, 2)];
    let kinds = [
        ModelKind::new("Ranger", ""),
        ModelKind::new("Ranger Chief", "Psyker"),
    ];
    let members = [Member::new(Unit::new(&models).with_keywords(&["Psyker"])).with_kinds(&kinds)];
    for test in ["Psyker", "Chief"] {
        let clauses = [giving(Change::Hit(1)).for_models(test)];
        let rules = [Rule::new("It", &clauses)];
        let gains = |bearer| {
            let arm = Arm::new(0, "Gun", gun(1, 4)).with_bearer(bearer);
            Party::new(&members, &rules).effects_on(arm).count()
        };
        assert_eq!([None, Some(0), Some(1)].map(gains), [0, 0, 1], "{test}");
    }
}
