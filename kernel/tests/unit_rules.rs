//! Which of a led unit's rules hold, and whom they reach.

#![cfg(feature = "unit-rules")]

mod property;

use property::{check, one_of};
use proptest::prelude::*;
use wargauge_kernel::attack::rules::{
    Arm, Clause, Fact, Grant, MortalRoll, Owner, Party, Phase, Recipient, Rule, Switch,
    best_for_single_die, has_keywords,
};
use wargauge_kernel::attack::{
    Ability, Adjust, Change, Condition, Conditions, Effect, Member, Model, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::Amount;

const ONE: Amount = Amount::fixed(1);
const SWORD: Weapon = Weapon::melee(ONE, 3, Amount::fixed(4), 0, ONE);
const TROOPS: Unit = Unit::new(&[Model::new(5, 4, 3, 2)]).with_keywords(&["Infantry", "Guild"]);
const HERO: Unit = Unit::new(&[Model::new(1, 4, 3, 5)]).with_keywords(&["Character", "Guild"]);
const PRIEST: Unit = Unit::new(&[Model::new(1, 4, 3, 4)]).with_keywords(&["Character", "Psyker"]);
const BEAST: Unit = Unit::new(&[Model::new(1, 9, 7, 60)]).with_keywords(&["Monster"]);
const LED: &[Member] = &[Member::new(TROOPS), Member::new(HERO)];

fn guard(recipient: Recipient, change: Change) -> Clause<'static> {
    Clause::new(recipient, Grant::Defence(Effect::new(change)))
}

/// A clause as plain data, with the rule that holds it.
#[derive(Clone, Debug)]
struct Case {
    recipient: Recipient,
    owner: Owner,
    switch: Switch,
    unit: &'static str,
    models: &'static str,
    enemy: &'static str,
    led_by: &'static str,
    needs: [bool; 3],
    option: Option<u8>,
}

fn cases() -> impl Strategy<Value = Case> {
    use Recipient::*;
    let keyword = || one_of(&["", "", "", "", "Guild", "Character", "Psyker", "Monster"]);
    let who = (
        one_of(&[Model, Unit, Friends, OtherFriends]),
        one_of(&[Owner::Member(0), Owner::Member(1), Owner::Supporter]),
        one_of(&[Switch::Off, Switch::Usual, Switch::On(0), Switch::On(1)]),
    );
    let needs = prop::array::uniform3(prop::bool::weighted(0.3));
    let tests = prop::array::uniform4(keyword());
    (who, tests, needs, one_of(&[None, None, Some(0), Some(1)])).prop_map(
        |((recipient, owner, switch), [unit, models, enemy, led_by], needs, option)| Case {
            recipient,
            owner,
            switch,
            unit,
            models,
            enemy,
            led_by,
            needs,
            option,
        },
    )
}

impl Case {
    fn clause(&self, effect: Effect<'static>) -> Clause<'static> {
        let [leading, switch, charge] = self.needs;
        let mut clause = Clause::new(self.recipient, Grant::Attack(effect))
            .for_units(self.unit)
            .for_models(self.models)
            .against(self.enemy)
            .while_led_by(self.led_by);
        if leading {
            clause = clause.while_leading();
        }
        if switch {
            clause = clause.on_a_switch();
        }
        if charge {
            clause = clause.when(Condition::Charged);
        }
        self.option.map_or(clause, |own| clause.in_option(own))
    }

    /// The slow twin: every reason why a member would not gain, one after another.
    fn reaches(&self, members: &[Unit], member: usize, has_charged: bool) -> bool {
        let is =
            |unit: &Unit, keyword: &str| keyword.is_empty() || unit.keywords().contains(&keyword);
        let [leading, switch, charge] = self.needs;
        let is_supporter = self.owner == Owner::Supporter;
        let is_usual = self.switch == Switch::Usual;
        let reasons = [
            self.switch == Switch::Off,
            is_usual && (is_supporter || switch || self.option.is_some()),
            is_usual && charge && !has_charged,
            is_usual && !members[1..].iter().any(|leader| is(leader, self.led_by)),
            self.option
                .is_some_and(|own| self.switch != Switch::On(own)),
            leading && self.owner == Owner::Member(0),
            !is(&BEAST, self.enemy),
            !members.iter().any(|unit| is(unit, self.unit)),
            !is(&members[member], self.models),
            self.recipient == Recipient::Model && self.owner != Owner::Member(member),
            self.recipient == Recipient::Unit && is_supporter,
            self.recipient == Recipient::OtherFriends && !is_supporter,
        ];
        !reasons.contains(&true)
    }
}

#[test]
fn a_clause_reaches_whom_its_twin_says() {
    let inputs = (
        prop::collection::vec(cases(), 1..6),
        2..=3usize,
        any::<bool>(),
    );
    check(3000, inputs, |(cases, size, has_charged)| {
        let members = &[TROOPS, HERO, PRIEST][..size];
        let effect = |place: usize| Effect::new(Change::Attacks(Adjust::Add(1 + place as i8)));
        let clauses: Vec<[Clause; 1]> = (0..cases.len())
            .map(|place| [cases[place].clause(effect(place))])
            .collect();
        let rules: Vec<Rule> = (cases.iter().zip(&clauses))
            .map(|(case, own)| {
                Rule::new("", own)
                    .with_owner(case.owner)
                    .with_switch(case.switch)
            })
            .collect();
        let situation = Conditions::from_iter(has_charged.then_some(Condition::Charged));
        let (joined, enemy) = (
            [TROOPS, HERO, PRIEST].map(Member::new),
            [Member::new(BEAST)],
        );
        let party = Party::new(&joined[..size], &rules)
            .against(Party::new(&enemy, &[]))
            .with_situation(situation);
        for member in 0..size {
            let expected = (0..cases.len())
                .filter(|&place| cases[place].reaches(members, member, has_charged))
                .map(effect);
            let found: Vec<Effect> = party.effects_on(Arm::new(member, "Sword", SWORD)).collect();
            assert_eq!(found, expected.collect::<Vec<Effect>>());
        }
    });
}

#[test]
fn copies_of_a_rule_do_not_stack_and_other_rules_do() {
    let more = Effect::new(Change::Attacks(Adjust::Add(1)));
    let clauses = [Clause::new(Recipient::Unit, Grant::Attack(more))];
    let count = |second: &str, first: Switch| {
        let rules = [
            Rule::new("Fury", &clauses).with_switch(first),
            Rule::new(second, &clauses).with_owner(Owner::Member(1)),
        ];
        Party::new(LED, &rules)
            .effects_on(Arm::new(0, "Sword", SWORD))
            .count()
    };
    assert_eq!(count("Fury", Switch::Usual), 1);
    assert_eq!(count("Fury", Switch::Off), 1);
    assert_eq!(count("Zeal", Switch::Usual), 2);
}

#[test]
fn weapons_are_known_by_whole_words_and_by_abilities() {
    let torrent = [Effect::new(Change::Gain(Ability::Torrent))];
    let gains = |test: &str, name: &str, effects: &[Effect]| {
        let grant = Grant::Attack(Effect::new(Change::Hit(1)));
        let clauses = [Clause::new(Recipient::Unit, grant).for_weapons(test)];
        let rules = [Rule::new("Aim", &clauses)];
        let party = Party::new(LED, &rules);
        party
            .effects_on(Arm::new(0, name, SWORD.with_effects(effects)))
            .count()
            == 1
    };
    assert!(gains("sun lances", "Heavy Sun Lance - focused", &[]));
    assert!(!gains("lance", "Ambulance", &[]));
    assert!(gains("[Torrent]/Carbine", "Hose", &torrent));
    assert!(!gains("Hose & non-[Torrent]", "Hose", &torrent));
}

#[test]
fn keywords_run_together_in_any_case_and_number() {
    let keywords = ["Faction: Iron Guild", "Infantry", "Sky Riders"];
    for test in [
        "",
        "IRON GUILD sky rider",
        "Monster/infantry",
        "non-Monsters & Iron Guild",
    ] {
        assert!(has_keywords(&keywords, test), "{test}");
    }
    for test in [
        "Iron",
        "Guild Infantry",
        "non-Monster/Infantry",
        "Infantry & Fly",
    ] {
        assert!(!has_keywords(&keywords, test), "{test}");
    }
}

#[test]
fn a_leaders_own_defence_is_a_stat_of_his_or_is_named_as_left_out() {
    let ward = [
        guard(Recipient::Model, Change::Invulnerable(4)),
        Clause::new(Recipient::Model, Grant::Wounds(Adjust::Add(2))),
    ];
    let blur = [guard(Recipient::Model, Change::Hit(-1))];
    let fog = [guard(Recipient::Unit, Change::Wound(-1))];
    let rules = [("Ward", &ward[..]), ("Blur", &blur), ("Fog", &fog)]
        .map(|(name, clauses)| Rule::new(name, clauses).with_owner(Owner::Member(1)));
    let party = Party::new(LED, &rules);

    assert_eq!(
        Vec::from_iter(party.models()),
        [
            TROOPS.models()[0],
            Model::new(1, 4, 3, 7)
                .with_invulnerable(Some(4))
                .with_character(true)
        ]
    );
    assert!(party.defences().eq([Effect::new(Change::Wound(-1))]));
    assert!(party.left_out().eq([1]));
}

#[test]
fn stealth_counts_only_when_every_member_has_it() {
    let has_stealth = |recipient| {
        let clauses = [Clause::new(recipient, Grant::Stealth)];
        let rules = [Rule::new("Cloak", &clauses)];
        Party::new(LED, &rules)
            .situation_as_target()
            .has(Condition::Stealth)
    };
    assert!(has_stealth(Recipient::Unit));
    assert!(!has_stealth(Recipient::Model));
}

#[test]
fn a_table_of_mortal_wounds_is_rolled_for_each_model_that_gains_it() {
    let faces = [0, 0, 0, 1, 1, 3].map(Amount::fixed);
    let impact = Grant::MortalWounds(MortalRoll::new(ONE, faces).per_model());
    let clauses = [Clause::new(Recipient::Unit, impact)
        .when(Condition::Melee)
        .when(Condition::Charged)];
    let rules = [Rule::new("Trample", &clauses)];
    let party = Party::new(LED, &rules);
    assert_eq!(party.mortal_wounds(Phase::Melee).count(), 0);

    let party = party.with_situation(Conditions::NONE.and(Condition::Charged));
    assert_eq!(party.mortal_wounds(Phase::Shooting).count(), 0);
    let (arm, roll) = party.mortal_wounds(Phase::Melee).next().unwrap();
    let effects: Vec<Effect> = roll.effects().collect();
    let weapons = [arm.weapon().with_effects(&effects)];
    let volley = Volley::new(&weapons, BEAST);
    let mut memory = vec![0.0; volley.memory_needed().unwrap()];
    let mean = volley.solve(&mut memory).unwrap().wounds_lost().mean();
    assert!((mean - 6.0 * 5.0 / 6.0).abs() < 1e-12);
}

#[test]
fn a_single_die_goes_to_the_first_weapon_that_hits_hardest() {
    let hammer = Weapon::melee(ONE, 3, Amount::fixed(8), 0, Amount::dice(1, 3));
    assert_eq!(best_for_single_die([SWORD, hammer, hammer]), Some(1));
    assert_eq!(best_for_single_die([]), None);
}

#[test]
fn a_clause_waits_for_its_losses_or_for_the_player() {
    let counts = |losses, switch, members: &[Member], enemy, [own_lost, enemy_lost]: [u32; 2]| {
        let facts = [losses];
        let clauses = [guard(Recipient::Unit, Change::Hit(-1)).needing(&facts)];
        let rules = [Rule::new("Last stand", &clauses)
            .with_owner(Owner::Member(members.len() - 1))
            .with_switch(switch)];
        let enemy = [Member::new(enemy)];
        let party = Party::new(members, &rules)
            .with_models_lost(own_lost)
            .against(Party::new(&enemy, &[]).with_models_lost(enemy_lost));
        party.defences().count() == 1
    };
    let usually = |losses, lost| counts(losses, Switch::Usual, LED, TROOPS, lost);
    // Six of the led unit are left, and five of the enemy.
    for (losses, too_few, enough) in [
        (Fact::BelowStartingStrength, [0, 9], [1, 0]),
        (Fact::BelowHalfStrength, [6, 9], [7, 0]),
        (Fact::EnemyBelowStartingStrength, [9, 0], [0, 1]),
        (Fact::EnemyBelowHalfStrength, [9, 5], [0, 6]),
    ] {
        assert!(!usually(losses, too_few), "{losses:?}");
        assert!(usually(losses, enough), "{losses:?}");
        assert!(counts(losses, Switch::On(0), LED, TROOPS, too_few));
        assert!(!counts(losses, Switch::Off, LED, TROOPS, enough));
    }

    let hurt = [Model::new(1, 4, 3, 5).with_wounds_lost(3)];
    let hurt = Unit::new(&hurt);
    let holds = |losses, members: &[Member]| counts(losses, Switch::Usual, members, hurt, [0, 0]);
    assert!(holds(
        Fact::WoundsAtMost(2),
        &[TROOPS, hurt].map(Member::new)
    ));
    assert!(!holds(
        Fact::WoundsAtMost(1),
        &[TROOPS, hurt].map(Member::new)
    ));
    // Only a lone model's strength is counted in wounds.
    assert!(holds(Fact::BelowHalfStrength, &[Member::new(hurt)]));
    assert!(holds(Fact::EnemyBelowHalfStrength, LED));
    assert!(!holds(
        Fact::BelowStartingStrength,
        &[TROOPS, hurt].map(Member::new)
    ));
}
