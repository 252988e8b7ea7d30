//! Each rule of the attack sequence, on an example small enough to work out on paper.

use wargauge_kernel::attack::Condition::*;
use wargauge_kernel::attack::{
    self, Adjust, Carried, Change, Charge, Condition, Edition, Effect, Funnel, Model, Reroll, Roll,
    Unit, Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Generator};

const ONE: Amount = Amount::fixed(1);
const MARINES: &[Model] = &[Model::new(10, 4, 3, 2)];

#[derive(Clone)]
struct Shot {
    weapon: Weapon<'static>,
    effects: Vec<Effect<'static>>,
    situation: Vec<Condition>,
    edition: Edition,
    target: Unit<'static>,
}

/// One shot at BS 3+, S4, AP 0, D1 into ten marines.
fn shot(abilities: &[&'static str], situation: &[Condition]) -> Shot {
    let effects = abilities
        .iter()
        .map(|ability| Effect::from_ability(ability).unwrap())
        .collect();
    let weapon = Weapon::ranged(ONE, 3, Amount::fixed(4), 0, ONE);
    let target = Unit::new(MARINES).with_keywords(&["Infantry"]);
    Shot {
        weapon,
        effects,
        situation: situation.to_vec(),
        edition: Edition::Eleventh,
        target,
    }
}

impl Shot {
    fn with(mut self, changes: &[Change]) -> Self {
        self.effects
            .extend(changes.iter().copied().map(Effect::new));
        self
    }

    fn from(self, weapon: Weapon<'static>) -> Self {
        Self { weapon, ..self }
    }

    fn at(self, models: &'static [Model]) -> Self {
        Self {
            target: Unit::new(models),
            ..self
        }
    }

    fn tenth(self) -> Self {
        Self {
            edition: Edition::Tenth,
            ..self
        }
    }

    fn solve(&self) -> Solved {
        let weapons = [self.weapon];
        let volley = Volley::new(&weapons, self.target)
            .with_effects(&self.effects)
            .with_edition(self.edition)
            .with_situation(self.situation.iter().copied().collect());
        solve(&volley)
    }

    fn funnel(&self) -> Funnel {
        self.solve().funnel
    }
}

struct Solved {
    funnel: Funnel,
    slain: Vec<f64>,
    characters_slain: f64,
}

fn solve(volley: &Volley) -> Solved {
    let mut memory = vec![0.0; volley.memory_needed().unwrap()];
    let odds = volley.solve(&mut memory).unwrap();
    Solved {
        funnel: odds.funnel(),
        slain: odds.slain().odds().to_vec(),
        characters_slain: odds.characters_slain(),
    }
}

#[track_caller]
fn close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-12,
        "{found} is not {expected}"
    );
}

#[test]
fn hit_rolls() {
    let poor = Weapon::ranged(ONE, 6, ONE, 0, ONE);
    let cases = [
        (shot(&[], &[Cover]), 3.0),
        (shot(&[], &[Cover]).with(&[Change::Hit(1)]), 4.0),
        (shot(&[], &[Cover]).with(&[Change::Hit(-1)]), 2.0),
        (shot(&[], &[Cover]).with(&[Change::Hit(1)]).from(poor), 2.0),
        (shot(&[], &[Cover, Stealth]), 3.0),
        (shot(&["Ignores Cover"], &[Cover, Stealth]), 4.0),
        (shot(&["Ignores Cover"], &[Cover, Stealth]).tenth(), 3.0),
        (
            shot(&["Psychic"], &[Cover, Damaged]).with(&[Change::Hit(1)]),
            5.0,
        ),
        (shot(&["Psychic"], &[Damaged]).tenth(), 3.0),
        (shot(&["Heavy"], &[Stationary, PlungingFire]), 5.0),
        (shot(&[], &[]).with(&[Change::Hit(1); 500]).from(poor), 2.0),
        (
            shot(&["Sustained Hits 1"], &[Overwatch])
                .with(&[Change::Reroll(Roll::Hit, Reroll::Failures)]),
            1.0,
        ),
        (shot(&["Torrent"], &[Overwatch, Cover]), 6.0),
        (shot(&["Indirect Fire"], &[Unseen]), 1.0),
        (
            shot(&["Indirect Fire"], &[Unseen, Stationary, Spotted]),
            3.0,
        ),
        (shot(&["Indirect Fire"], &[Unseen]).tenth(), 3.0),
        (shot(&[], &[Unseen]), 0.0),
        (shot(&[], &[Advanced]), 0.0),
        (shot(&["Assault", "Heavy"], &[Advanced, Stationary]), 4.0),
        (shot(&[], &[Engaged]), 0.0),
        (shot(&["Pistol"], &[Engaged]), 4.0),
        (shot(&["Hunter: MONSTER/VEHICLE"], &[]), 0.0),
        (shot(&["Hunter: Infantry"], &[]), 4.0),
        (shot(&["Conversion", "Sustained Hits 1"], &[LongRange]), 7.0),
        (shot(&["Sustained Hits 1", "Sustained Hits D3"], &[]), 6.0),
        (shot(&["Sustained Hits 2: non-Infantry"], &[]), 4.0),
        (
            shot(&[], &[]).with(&[Change::Reroll(Roll::Hit, Reroll::Single)]),
            4.0 + 4.0 / 3.0,
        ),
    ];
    for (line, (shot, sixths)) in cases.into_iter().enumerate() {
        let hits = 6.0 * shot.funnel().hits;
        assert!((hits - sixths).abs() < 1e-12, "line {line}: {hits}");
    }
}

#[test]
fn an_overwatch_six_is_critical_and_may_be_rerolled_in_10th_edition_only() {
    let overwatch = shot(&["Sustained Hits 1"], &[Overwatch]);
    close(overwatch.funnel().hits, 1.0 / 6.0);
    let tenth = overwatch.tenth();
    close(tenth.funnel().hits, 2.0 / 6.0);
    let hits_with = |change| tenth.clone().with(&[change]).funnel().hits;
    close(
        hits_with(Change::Reroll(Roll::Hit, Reroll::Ones)),
        2.0 * 7.0 / 36.0,
    );
    close(
        hits_with(Change::Reroll(Roll::Hit, Reroll::Failures)),
        2.0 * 11.0 / 36.0,
    );
    // Whatever else helps to hit, it takes a 6.
    close(hits_with(Change::CriticalHit(4)), 2.0 / 6.0);
    close(hits_with(Change::Hit(1)), 2.0 / 6.0);
    close(
        shot(&["Lethal Hits"], &[Overwatch]).tenth().funnel().wounds,
        1.0 / 6.0,
    );
}

/// Hits without a roll, and wounds Toughness 4 five times in six.
const FLAMER: Weapon = Weapon::ranged(ONE, 0, Amount::fixed(8), 0, ONE);
const MIXED_SAVES: Unit = Unit::new(&[Model::new(1, 4, 2, 1), Model::new(1, 4, 4, 1)]);

#[test]
fn identical_attacks_are_one_pool_however_the_rows_are_split() {
    let both_slain = |rows: &[Weapon]| solve(&Volley::new(rows, MIXED_SAVES)).slain[2];
    // Two saves rolled together fail both 5 times in 36, and one after the other 3 times.
    let together = 25.0 / 36.0 * 5.0 / 36.0;
    let in_turn = 25.0 / 36.0 * 3.0 / 36.0;
    let harmless = Weapon::ranged(ONE, 0, ONE, 0, Amount::fixed(0));
    let idle_ability = [Effect::from_ability("Anti-Vehicle 2+").unwrap()];
    let telling_ability = [Effect::new(Change::Damage(Adjust::Add(1)))];
    close(both_slain(&[FLAMER, FLAMER]), together);
    close(both_slain(&[FLAMER, harmless, FLAMER]), together);
    close(
        both_slain(&[FLAMER, FLAMER.with_effects(&idle_ability)]),
        together,
    );
    close(
        both_slain(&[FLAMER, FLAMER.with_effects(&telling_ability)]),
        in_turn,
    );

    let twin_flamer = Weapon::ranged(Amount::fixed(2), 0, Amount::fixed(8), 0, ONE);
    close(
        both_slain(&[twin_flamer, FLAMER]),
        both_slain(&[FLAMER.with_count(3)]),
    );
}

#[test]
fn a_replay_keeps_rows_apart_only_where_that_changes_no_odds() {
    let batches = |target| {
        let mut sizes = Vec::new();
        let observe = |event| {
            if let attack::Event::Attacks { attacks, .. } = event {
                sizes.push(attacks);
            }
        };
        Volley::new(&[FLAMER, FLAMER], target)
            .play(&mut Generator::new(1), observe)
            .unwrap();
        sizes
    };
    assert_eq!(batches(MIXED_SAVES), [2]);
    assert_eq!(batches(Unit::new(MARINES)), [1, 1]);
}

#[test]
fn a_row_has_up_to_3000_attacks_however_they_come_about() {
    let row =
        |count, attacks| Weapon::ranged(Amount::fixed(attacks), 3, ONE, 0, ONE).with_count(count);
    for (count, attacks) in [(1, 3000), (3000, 1), (2, 1500)] {
        close(
            shot(&[], &[]).from(row(count, attacks)).funnel().attacks,
            3000.0,
        );
    }
    for (count, attacks) in [(1, 3001), (3001, 1), (2, 1501)] {
        let refusal = Volley::new(&[row(count, attacks)], Unit::new(MARINES))
            .memory_needed()
            .unwrap_err();
        assert!(refusal.to_string().ends_with("from 0 to 3000"), "{refusal}");
    }
}

#[test]
fn keywords_match_in_any_script() {
    let has = |keyword, test| Unit::new(&[]).with_keywords(&[keyword]).is(test);
    for (keyword, test) in [
        ("Пехота", "ПЕХОТА"),
        ("Faction: 오크", "괴수/오크"),
        ("歩兵", "non-車両"),
        ("Στρατός", "ΣΤΡΑΤΌΣ"),
        ("Kâhl", "KÂHL"),
        ("T’au\u{a0}Empire", "T'AU EMPIRE"),
        ("★", "★"),
    ] {
        assert!(has(keyword, test), "{keyword} is {test}");
    }
    for (keyword, test) in [
        ("Пехота", "Техника"),
        ("歩兵", "車両"),
        ("歩兵", "non-歩兵"),
        ("Faction: 오크", "괴수"),
        ("Mk2 пехота", "Mk2 танк"),
        ("ม้า", "มา"),
        ("Öl", "Äl"),
        ("★", "☠"),
    ] {
        assert!(!has(keyword, test), "{keyword} is not {test}");
    }
    let anti = Effect::from_ability("Anti-Техника 4+").unwrap();
    assert_eq!(anti.target_keywords(), "Техника");
    assert!(Effect::from_ability("Heavy оружие").is_err());
}

#[test]
fn wound_rolls() {
    let wounds = |strength, abilities: &[_]| {
        shot(abilities, &[Charged])
            .from(Weapon::melee(ONE, 0, strength, 0, ONE))
            .funnel()
            .wounds
    };
    for (strength, sixths) in [(8, 5.0), (7, 4.0), (5, 4.0), (4, 3.0), (3, 2.0), (2, 1.0)] {
        close(6.0 * wounds(Amount::fixed(strength), &[]), sixths);
    }
    close(wounds(Amount::dice(1, 6), &[]), 15.0 / 36.0);
    close(
        wounds(
            ONE,
            &[
                "ANTI-INFANTRY 4+",
                "anti infantry 5",
                "Anti-Monster/Vehicle 2+",
            ],
        ),
        0.5,
    );
    close(
        wounds(Amount::fixed(4), &["Twin Linked", "[LANCE]"]),
        8.0 / 9.0,
    );
}

#[test]
fn numbers_of_attacks() {
    close(
        shot(&["Rapid Fire D3", "Blast 2"], &[HalfRange])
            .funnel()
            .attacks,
        7.0,
    );
    close(shot(&["Blast 2"], &[]).tenth().funnel().attacks, 3.0);
    let axe = Weapon::melee(ONE, 3, ONE, 0, ONE);
    close(shot(&["Cleave 1"], &[]).from(axe).funnel().attacks, 3.0);
    close(
        shot(&["Cleave 1"], &[SplitAttacks])
            .from(axe)
            .funnel()
            .attacks,
        1.0,
    );
    let random = shot(&[], &[]).from(Weapon::ranged(Amount::dice(1, 6), 3, ONE, 0, ONE));
    close(
        random
            .with(&[Change::Reroll(Roll::Attacks, Reroll::Failures)])
            .funnel()
            .attacks,
        4.25,
    );
    for nothing in [
        Weapon::ranged(Amount::fixed(0), 3, ONE, 0, ONE),
        Weapon::ranged(ONE, 3, ONE, 0, ONE).with_count(0),
    ] {
        assert_eq!(
            shot(&["Blast", "Rapid Fire 1"], &[HalfRange])
                .from(nothing)
                .solve()
                .slain[0],
            1.0
        );
    }
}

#[test]
fn saves_are_resolved_lowest_first_in_11th_edition_only() {
    // Each shot wounds 5 times in 6, so three wounds come with a chance of (5/6)^3.
    let volley = shot(&[], &[])
        .from(Weapon::ranged(
            Amount::fixed(2),
            0,
            Amount::fixed(8),
            0,
            ONE,
        ))
        .at(&const { [Model::new(1, 4, 2, 1), Model::new(1, 4, 4, 1)] });
    close(volley.solve().slain[2], 25.0 / 36.0 * 5.0 / 36.0);
    close(volley.tenth().solve().slain[2], 25.0 / 36.0 * 3.0 / 36.0);
}

#[test]
fn cover_helps_the_save_in_10th_edition() {
    let failed = |shot: Shot| shot.funnel().unsaved / shot.funnel().wounds;
    close(failed(shot(&[], &[Cover]).tenth()), 2.0 / 6.0);
    close(
        failed(shot(&[], &[Cover]).tenth().with(&[Change::Ap(2)])),
        3.0 / 6.0,
    );
    close(
        failed(shot(&[], &[Cover]).with(&[Change::Ap(2)])),
        4.0 / 6.0,
    );
    close(
        failed(shot(&[], &[]).with(&[Change::Ap(4), Change::Invulnerable(5)])),
        4.0 / 6.0,
    );
    close(
        failed(shot(&[], &[]).with(&[Change::SaveUpTo(3)])),
        2.0 / 6.0,
    );
}

#[test]
fn damage_modifiers_apply_in_the_edition_s_order() {
    let each = |shot: Shot| shot.funnel().damage / shot.funnel().unsaved;
    let melta =
        shot(&["Melta 2"], &[HalfRange]).from(Weapon::ranged(ONE, 3, ONE, 0, Amount::fixed(3)));
    let reduced = melta.clone().with(&[
        Change::Damage(Adjust::Divide(2)),
        Change::Damage(Adjust::Add(-1)),
    ]);
    close(each(reduced.clone()), 2.0);
    close(each(reduced.tenth()), 3.0);
    close(
        each(melta.clone().with(&[Change::Damage(Adjust::Set(0))])),
        0.0,
    );
    close(melta.funnel().excess / melta.funnel().unsaved, 3.0);
    // At Strength 1 only critical wounds wound.
    let devastating = melta.with(&[
        Change::Gain(attack::Ability::DevastatingWounds),
        Change::AllocatedDamage(Adjust::Add(-1)),
    ]);
    close(each(devastating.clone()), 5.0);
    close(each(devastating.tenth()), 4.0);
}

#[test]
fn mortal_wounds_carry_over_and_have_their_own_feel_no_pain() {
    let mut bolt = shot(&[], &[]).from(Weapon::mortal_wounds(ONE, 0, Amount::fixed(4)));
    close(bolt.solve().slain[2], 1.0);
    bolt.effects = vec![
        Effect::new(Change::FeelNoPain(4)).when(Mortal),
        Effect::new(Change::FeelNoPain(2)).when(Psychic),
    ];
    close(bolt.funnel().ignored, 2.0);
    close(
        bolt.from(Weapon::ranged(ONE, 3, ONE, 0, ONE))
            .funnel()
            .ignored,
        0.0,
    );
}

#[test]
fn precision_reaches_a_leader_who_is_otherwise_last() {
    const LED: &[Model] = &[
        Model::new(1, 8, 7, 1).with_character(true),
        Model::new(5, 4, 7, 1),
    ];
    close(shot(&[], &[]).at(LED).solve().characters_slain, 0.0);
    close(
        shot(&["Precision"], &[]).at(LED).solve().characters_slain,
        2.0 / 3.0 / 2.0,
    );
}

#[test]
fn hazardous_weapons_hurt_their_own_unit() {
    let effects = [Effect::from_ability("Hazardous").unwrap()];
    let weapons = [Weapon::ranged(ONE, 3, ONE, 0, ONE)
        .with_count(3)
        .with_effects(&effects)];
    for (edition, keywords, wounds) in [
        (Edition::Eleventh, &[][..], 1.0),
        (Edition::Eleventh, &["Vehicle"], 3.0),
        (Edition::Tenth, &[], 1.0),
    ] {
        let own = Unit::new(MARINES).with_keywords(keywords);
        let hazards = Volley::new(&weapons, own)
            .with_attacker(own)
            .with_edition(edition)
            .hazards();
        close(
            Volley::new(&hazards, own)
                .solve(&mut [0.0; 1000])
                .unwrap()
                .wounds_lost()
                .mean(),
            wounds,
        );
    }
}

#[test]
fn unknown_abilities_and_absurd_sizes_are_refused() {
    for printed in [
        "Bubblechukka",
        "Melta",
        "Anti-Infantry",
        "Anti-Infantry 9+",
        "Heavy 2",
        "Sustained Hits 99",
        "",
        "Hunter",
        "Blast: 2",
        "Lethal Hits: 5+",
        "Anti-Infantry 4+; Anti-Vehicle 2+",
    ] {
        assert!(Effect::from_ability(printed).is_err(), "{printed}");
    }
    assert!(attack::Ability::examples().all(|printed| Effect::from_ability(printed).is_ok()));
    let weapons = [Weapon::ranged(Amount::fixed(2000), 3, ONE, 0, ONE).with_count(1000)];
    assert!(
        Volley::new(&weapons, Unit::new(MARINES))
            .memory_needed()
            .is_err()
    );
    assert!(Volley::new(&[], Unit::new(&[])).memory_needed().is_err());
}

#[test]
fn battle_shock_advance_and_charge_odds() {
    for (leadership, two, three) in [
        (5, 30.0, 212.0),
        (6, 26.0, 206.0),
        (7, 21.0, 196.0),
        (8, 15.0, 181.0),
    ] {
        close(attack::battle_shock_pass(leadership, 2, 0), two / 36.0);
        close(attack::battle_shock_pass(leadership, 3, 0), three / 216.0);
    }
    for (modifier, failures) in [
        (0, [10.0, 15.0, 21.0]),
        (-1, [15.0, 21.0, 26.0]),
        (-2, [21.0, 26.0, 30.0]),
    ] {
        for (leadership, fails) in (6..).zip(failures) {
            close(
                attack::battle_shock_pass(leadership, 2, modifier),
                1.0 - fails / 36.0,
            );
        }
    }
    for (needs, ways) in (3..).zip([35.0, 33.0, 30.0, 26.0, 21.0, 15.0, 10.0, 6.0, 3.0, 1.0]) {
        close(Charge::new().odds(f64::from(needs) - 0.5), ways / 36.0);
    }
    close(Charge::new().with_bonus(2).odds(13.0), 0.0);
    close(Charge::new().with_advance(true).odds(18.0), 1.0 / 216.0);
    close(attack::advance_odds(4.0, true), 0.75);
}

#[test]
fn a_model_uses_one_melee_weapon_one_mode_and_pistol_or_guns() {
    let [pistol, extra] =
        ["Pistol", "Extra Attacks"].map(|ability| [Effect::from_ability(ability).unwrap()]);
    let gun = Weapon::ranged(ONE, 3, ONE, 0, ONE);
    let blade = Weapon::melee(ONE, 3, ONE, 0, ONE);
    let mut carried = [
        Carried::new(gun.with_count(7), 14.0),
        Carried::new(gun, 3.0).with_mode_group(Some(1)),
        Carried::new(gun, 5.0).with_mode_group(Some(1)),
        Carried::new(gun.with_count(10).with_effects(&pistol), 10.0),
        Carried::new(blade.with_count(10), 10.0),
        Carried::new(blade, 4.0),
        Carried::new(blade.with_effects(&extra), 0.5),
    ];
    attack::choose_weapons(&Unit::new(MARINES), &mut carried);
    assert_eq!(carried.map(|entry| entry.used()), [7, 0, 1, 2, 9, 1, 1]);
    attack::choose_weapons(
        &Unit::new(MARINES).with_keywords(&["Vehicle"]),
        &mut carried,
    );
    assert_eq!(carried[3].used(), 10);
}

#[test]
fn an_ability_s_own_keywords_cannot_be_replaced() {
    for ability in ["Anti-Vehicle 2+", "Hunter: Infantry"] {
        let effect = Effect::from_ability(ability).unwrap();
        assert!(effect.against("") == effect && effect.against("Infantry").check().is_err());
    }
}

#[test]
fn adding_to_an_amount_keeps_what_it_had() {
    assert_eq!(Amount::fixed(3).plus(1), Amount::fixed(4));
}

#[test]
fn a_keyword_matches_in_the_singular_and_in_the_plural() {
    let unit = Unit::new(&[]).with_keywords(&["Beast", "Grenades"]);
    assert!(unit.is("INFANTRY/BEASTS") && unit.is("Grenade") && !unit.is("non-Beasts"));
    assert!(!unit.is("Beastmen"));
}
