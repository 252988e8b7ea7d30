//! An engagement gives the volley that one would compose by hand.

#![cfg(feature = "unit-rules")]

use wargauge_kernel::Error;
use wargauge_kernel::attack::engagement::{ArmSlot, Engagement, Fired, Memory, Prepared};
use wargauge_kernel::attack::rules::{
    Arm, Clause, Fact, Grant, MortalRoll, Owner, Party, Phase, Recipient, Rule,
};
use wargauge_kernel::attack::{
    Ability, Adjust, Carried, Change, Condition, Conditions, Edition, Effect, Member, Model,
    Reroll, Roll, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::Amount;

type InVectors<'a> = Prepared<'a, Vec<ArmSlot<'a>>, Vec<Effect<'a>>, Vec<Model>, Vec<&'a str>>;

const ONE: Amount = Amount::fixed(1);
const HIT: Effect = Effect::new(Change::Hit(1));
const WOUND: Effect = Effect::new(Change::Wound(1));
const ONE_DIE: Effect = Effect::new(Change::Reroll(Roll::Wound, Reroll::Single));
const HAZARDOUS: Effect = Effect::new(Change::Gain(Ability::Hazardous));
const NUMB: Effect = Effect::new(Change::FeelNoPain(5));
const FOG: Effect = Effect::new(Change::Wound(-1));
const TOUGH: Effect = Effect::new(Change::Damage(Adjust::Add(-1)));
const BLAST: MortalRoll = MortalRoll::new(ONE, [ONE, ONE, ONE, ONE, ONE, Amount::fixed(3)]);

const TROOPS: Model = Model::new(5, 4, 3, 2);
const HERO: Model = Model::new(1, 4, 3, 5);
const RIFLES: Weapon = gun(2, 4, 1).with_count(5);
const MILD: Weapon = gun(1, 7, 1);
const HOT: Weapon = gun(1, 8, 3).with_effects(&[HAZARDOUS]);
const SWORD: Weapon = Weapon::melee(ONE, 3, Amount::fixed(4), 0, ONE);

const ATTACKER: Party = Party::new(
    &[
        Member::new(Unit::new(&[TROOPS]).with_keywords(&["Infantry"])).with_defences(&[NUMB]),
        Member::new(Unit::new(&[HERO]).with_keywords(&["Character"]))
            .with_name("Captain")
            .with_effects(&[WOUND]),
    ],
    &[
        Rule::new(
            "Avenge",
            &[for_unit(Grant::Attack(HIT))
                .needing(&[Fact::BelowStartingStrength])
                .for_models("Captain")],
        ),
        Rule::new("Luck", &[for_unit(Grant::Attack(ONE_DIE))]),
        Rule::new("Blast", &[for_unit(Grant::MortalWounds(BLAST))]),
    ],
)
.with_arms(&[
    Arm::new(0, "Rifle", RIFLES),
    Arm::new(1, "Sun gun, mild", MILD).with_mode_group(Some(0)),
    Arm::new(1, "Sun gun, hot", HOT).with_mode_group(Some(0)),
    Arm::new(1, "Sword", SWORD),
])
.with_models_lost(1);

const TARGET: Party = Party::new(
    &[
        Member::new(Unit::new(&[TROOPS]))
            .with_stealth(true)
            .with_defences(&[TOUGH]),
        Member::new(Unit::new(&[HERO])).with_stealth(true),
    ],
    &[
        Rule::new(
            "Fog",
            &[for_unit(Grant::Defence(FOG)), for_unit(Grant::Cover)],
        ),
        Rule::new(
            "Bulk",
            &[Clause::new(Recipient::Model, Grant::Wounds(Adjust::Add(2)))],
        )
        .with_owner(Owner::Member(1)),
    ],
);

const fn gun(shots: i16, strength: i16, damage: i16) -> Weapon<'static> {
    let (strength, damage) = (Amount::fixed(strength), Amount::fixed(damage));
    Weapon::ranged(Amount::fixed(shots), 3, strength, -1, damage)
}

const fn for_unit(grant: Grant<'_>) -> Clause<'_> {
    Clause::new(Recipient::Unit, grant)
}

fn prepare_in<'a>(
    engagement: Engagement<'_, 'a>,
    [arms, effects, models, keywords]: [usize; 4],
) -> Result<InVectors<'a>, Error> {
    engagement.prepare(Memory {
        arms: vec![ArmSlot::EMPTY; arms],
        effects: vec![Effect::EMPTY; effects],
        models: vec![Model::EMPTY; models],
        keywords: vec![""; keywords],
    })
}

fn lengths(engagement: Engagement) -> [usize; 4] {
    let needed = engagement.memory_needed();
    [needed.arms, needed.effects, needed.models, needed.keywords]
}

fn prepare<'a>(engagement: Engagement<'_, 'a>) -> InVectors<'a> {
    prepare_in(engagement, lengths(engagement)).unwrap()
}

fn choose(prepared: &InVectors, phase: Option<Phase>) -> Vec<Fired> {
    let mut carried = vec![Carried::EMPTY; prepared.arms().len()];
    let mut memory = vec![0.0; prepared.memory_to_choose(phase).unwrap()];
    let fired = prepared.choose(phase, &mut carried, &mut memory);
    fired.unwrap().collect()
}

#[test]
fn it_gives_the_volley_that_one_would_compose_by_hand() {
    let engagement = Engagement::new(ATTACKER, TARGET)
        .with_edition(Edition::Tenth)
        .with_situation(Conditions::NONE.and(Condition::HalfRange))
        .with_effects(&[HIT]);
    let prepared = prepare(engagement);
    let fired = choose(&prepared, Some(Phase::Shooting));
    let weapons: Vec<Weapon> = prepared.weapons(&fired).collect();

    let table: Vec<Effect> = BLAST.effects().collect();
    let by_hand = [
        BLAST.weapon(6).with_effects(&table),
        RIFLES,
        HOT.with_effects(&[HAZARDOUS, HIT, ONE_DIE]),
    ];
    let own = [TROOPS, HERO.with_character(true)];
    let own = Unit::new(&own).with_keywords(&["Infantry", "Character"]);
    let foes = [TROOPS, Model::new(1, 4, 3, 7).with_character(true)];
    let situation = [Condition::HalfRange, Condition::Stealth, Condition::Cover];
    let volley = Volley::new(&by_hand, Unit::new(&foes))
        .with_attacker(own)
        .with_edition(Edition::Tenth)
        .with_situation(Conditions::from_iter(situation))
        .with_effects(&[FOG, WOUND, TOUGH, HIT]);
    assert_eq!(prepared.volley(&weapons), volley);

    let hazards = volley.hazards();
    assert_eq!(hazards[0].count(), 1);
    assert_eq!(
        prepared.hazard_volley(&hazards),
        Volley::new(&hazards, own).with_effects(&[NUMB])
    );
}

#[test]
fn a_rules_mortal_wounds_count_in_each_phase_but_once_with_no_phase() {
    let prepared = prepare(Engagement::new(ATTACKER, TARGET));
    let rows = |phase| Vec::from_iter(choose(&prepared, phase).iter().map(|fired| fired.row));
    assert_eq!(rows(Some(Phase::Shooting)), [4, 0, 2]);
    assert_eq!(rows(Some(Phase::Melee)), [5, 3]);
    assert_eq!(rows(None), [4, 0, 2, 3]);
}

#[test]
fn a_whole_unit_does_not_gain_what_its_losses_would_give() {
    let prepared = prepare(Engagement::new(ATTACKER.with_models_lost(0), TARGET));
    let sword = prepared.arms().nth(3).unwrap();
    assert_eq!(sword.weapon(), SWORD);
}

#[test]
fn too_little_memory_and_a_missing_bearer_are_errors() {
    let engagement = Engagement::new(ATTACKER, TARGET);
    for list in 0..4 {
        let mut short = lengths(engagement);
        short[list] -= 1;
        let error = prepare_in(engagement, short).unwrap_err();
        assert!(matches!(error, Error::Memory { needed, given, .. } if needed == given + 1));
    }
    let prepared = prepare(engagement);
    let chosen = prepared.choose(None, &mut [], &mut []).err();
    assert!(matches!(chosen, Some(Error::Memory { .. })));

    let stray = [Arm::new(2, "Sword", SWORD)];
    let engagement = Engagement::new(ATTACKER.with_arms(&stray), TARGET);
    let error = prepare_in(engagement, lengths(engagement)).unwrap_err();
    assert!(matches!(error, Error::OutOfRange { max: 1, .. }));
}
