//! An engagement gives the volley that one would compose by hand.

#![cfg(feature = "unit-rules")]

use wargauge_kernel::Error;
use wargauge_kernel::attack::engagement::{ArmSlot, Engagement, Fired, Memory, Prepared};
use wargauge_kernel::attack::rules::{
    Arm, Clause, Fact, Grant, MortalRoll, Owner, Party, Phase, Recipient, Rule,
};
use wargauge_kernel::attack::{
    Ability, Adjust, Carried, Change, Condition, Conditions, Edition, Effect, Member, Model, Odds,
    Reroll, Roll, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::Amount;

type InVectors<'a> = Prepared<'a, Vec<ArmSlot<'a>>, Vec<Effect<'a>>, Vec<Model>, Vec<&'a str>>;

const ONE: Amount = Amount::fixed(1);
const HIT: Effect = Effect::new(Change::Hit(1));
const WOUND: Effect = Effect::new(Change::Wound(1));
const ONE_DIE: Effect = Effect::new(Change::Reroll(Roll::Wound, Reroll::Single));
const SHARED_DIE: Effect = ONE_DIE.once();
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
        RIFLES.with_effects(&[SHARED_DIE]),
        HOT.with_effects(&[HAZARDOUS, HIT, SHARED_DIE]),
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

const WALL: Party = Party::new(&[Member::new(Unit::new(&[Model::new(1, 4, 7, 100)]))], &[]);

fn read<T>(volley: Volley, read: impl Fn(Odds) -> T) -> T {
    read(
        volley
            .solve(&mut vec![0.0; volley.memory_needed().unwrap()])
            .unwrap(),
    )
}

/// Reads from the odds of all that may attack, and then from those of its hazards.
fn solve<T>(engagement: Engagement, figure: impl Fn(Odds) -> T) -> [T; 2] {
    let prepared = prepare(engagement);
    let weapons: Vec<Weapon> = prepared.weapons(&choose(&prepared, None)).collect();
    let volley = prepared.volley(&weapons);
    [
        read(volley, &figure),
        read(prepared.hazard_volley(&volley.hazards()), &figure),
    ]
}

fn wounds(engagement: Engagement) -> [f64; 2] {
    solve(engagement, |odds| odds.wounds_lost().mean())
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-12,
        "{found} is not {expected}"
    );
}

#[test]
fn a_leaders_own_defence_guards_only_the_leader() {
    const PRECISE: [Effect; 1] = [Effect::new(Change::Gain(Ability::Precision))];
    let shooter = [Member::new(Unit::new(&[HERO]))];
    let shot = Weapon::ranged(ONE, 0, Amount::fixed(8), -4, Amount::fixed(2));
    let lost = |members: &[Member], rules: &[Rule]| {
        [shot, shot.with_effects(&PRECISE)].map(|weapon| {
            let arms = [Arm::new(0, "Gun", weapon)];
            let attacker = Party::new(&shooter, &[]).with_arms(&arms);
            (wounds(Engagement::new(attacker, Party::new(members, rules)))[0] * 6.0).round()
        })
    };
    let [troops, hero] = [&[TROOPS], &[HERO]].map(|models| Member::new(Unit::new(models)));
    let clauses = [Clause::new(Recipient::Model, Grant::Defence(TOUGH))];
    let [of_troops, of_hero] =
        [0, 1].map(|member| Rule::new("Tough", &clauses).with_owner(Owner::Member(member)));
    assert_eq!(lost(&[troops, hero], &[of_hero]), [10.0, 5.0]);
    assert_eq!(lost(&[troops, hero], &[of_troops]), [5.0, 10.0]);
    assert_eq!(lost(&[troops, hero], &[of_troops, of_hero]), [5.0, 5.0]);
    assert_eq!(
        lost(&[troops, hero.with_defences(&[TOUGH])], &[]),
        [10.0, 5.0]
    );
}

#[test]
fn one_monster_does_not_make_the_others_monsters() {
    let troops = Member::new(Unit::new(&[TROOPS]).with_keywords(&["Infantry"]));
    let beast = Member::new(Unit::new(&[HERO]).with_keywords(&["Monster"]));
    let engaged = Conditions::NONE.and(Condition::Engaged);
    for (members, bearer, attacks, hazard) in [
        ([troops, beast], 0, 0.0, 1.0),
        ([troops, beast], 1, 1.0, 1.0),
        ([beast, beast], 0, 1.0, 3.0),
    ] {
        let arms = [Arm::new(bearer, "Sun gun", HOT)];
        let engagement = Engagement::new(Party::new(&members, &[]).with_arms(&arms), WALL);
        assert_close(wounds(engagement)[1], hazard / 3.0);
        assert_close(
            solve(engagement.with_situation(engaged), |odds| {
                odds.funnel().attacks
            })[0],
            attacks,
        );
    }
}

#[test]
fn hazards_meet_the_feel_no_pain_that_a_rule_gives_their_victims() {
    let members = [&[TROOPS], &[HERO]].map(|models| Member::new(Unit::new(models)));
    let arms = [Arm::new(0, "Sun gun", HOT)];
    let hazard = |owner, clause| {
        let clauses = [clause];
        let rules = [Rule::new("Numb", &clauses).with_owner(Owner::Member(owner))];
        wounds(Engagement::new(
            Party::new(&members, &rules).with_arms(&arms),
            WALL,
        ))[1]
    };
    let own = Clause::new(Recipient::Model, Grant::Defence(NUMB));
    assert_close(hazard(0, own), 2.0 / 9.0);
    assert_close(hazard(0, own.when(Condition::Mortal)), 2.0 / 9.0);
    assert_close(hazard(1, for_unit(Grant::Defence(NUMB))), 2.0 / 9.0);
    assert_close(hazard(1, own), 1.0 / 3.0);
    assert_close(hazard(0, own.when(Condition::Psychic)), 1.0 / 3.0);
}

#[test]
fn toughness_is_the_bodyguards_highest_whoever_is_a_character() {
    const BRUTE: Model = Model::new(1, 8, 7, 4);
    let shooter = [Member::new(Unit::new(&[HERO]))];
    let arms = [Arm::new(
        0,
        "Gun",
        Weapon::ranged(Amount::fixed(6), 0, Amount::fixed(4), 0, ONE),
    )];
    let wounding = |members: &[&[Model]]| {
        let members = Vec::from_iter(members.iter().map(|models| Member::new(Unit::new(models))));
        let attacker = Party::new(&shooter, &[]).with_arms(&arms);
        solve(
            Engagement::new(attacker, Party::new(&members, &[])),
            |odds| odds.funnel().wounds,
        )[0]
    };
    assert_close(wounding(&[&[TROOPS, BRUTE.with_character(true)]]), 1.0);
    assert_close(wounding(&[&[TROOPS], &[BRUTE]]), 3.0);
    assert_close(
        wounding(&[&[TROOPS], &[HERO.with_character(true), BRUTE]]),
        3.0,
    );
    assert_close(wounding(&[&[], &[HERO.with_character(true), BRUTE]]), 1.0);
}

#[test]
fn in_10th_edition_only_a_rule_that_names_them_adds_to_extra_attacks() {
    const MORE: Effect = Effect::new(Change::Attacks(Adjust::Add(1)));
    const EXTRA: [Effect; 1] = [Effect::new(Change::Gain(Ability::ExtraAttacks))];
    let members = [Member::new(Unit::new(&[HERO]))];
    let arms = [Arm::new(0, "Tusks", SWORD.with_effects(&EXTRA))];
    let general = [for_unit(Grant::Attack(MORE))];
    let named = [general[0].for_weapons("Tusks")];
    let rules = [Rule::new("Fury", &general), Rule::new("Gore", &named)];
    let engagement =
        Engagement::new(Party::new(&members, &rules).with_arms(&arms), WALL).with_effects(&[MORE]);
    for (edition, attacks) in [(Edition::Eleventh, 4.0), (Edition::Tenth, 2.0)] {
        assert_close(
            solve(engagement.with_edition(edition), |odds| {
                odds.funnel().attacks
            })[0],
            attacks,
        );
    }
}
