//! Each effect of unit rules, on an example small enough to work out on paper.

#![cfg(feature = "unit-rules")]

use wargauge_kernel::attack::Change::{self, *};
use wargauge_kernel::attack::{
    Ability, Adjust, Condition, Edition, Effect, Event, Funnel, Model, Reroll, Roll, Stat, Unit,
    Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Generator};
use wargauge_kernel::{Cause, Error};

const ONE: Amount = Amount::fixed(1);
const D3: Amount = Amount::dice(1, 3);
const MARINES: &[Model] = &[Model::new(10, 4, 3, 2)];
const ARCHON: Model = Model::new(1, 4, 4, 4)
    .with_invulnerable(Some(2))
    .with_fragile_invulnerable(true)
    .with_character(true);
const EDITIONS: [Edition; 2] = [Edition::Eleventh, Edition::Tenth];

/// Shots at S4, AP 0 and D1.
fn gun(shots: i16, skill: u8) -> Weapon<'static> {
    Weapon::ranged(Amount::fixed(shots), skill, Amount::fixed(4), 0, ONE)
}

fn volley(weapons: &[Weapon<'static>], target: &[Model], changes: &[Change]) -> Volley<'static> {
    let effects = Vec::from_iter(changes.iter().copied().map(Effect::new));
    Volley::new(weapons.to_vec().leak(), Unit::new(target.to_vec().leak()))
        .with_effects(effects.leak())
}

fn during(volley: Volley<'static>, condition: Condition) -> Volley<'static> {
    volley.with_situation([condition].into_iter().collect())
}

fn funnel(volley: Volley) -> Funnel {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    volley.solve(&mut memory).unwrap().funnel()
}

/// The chance of losing exactly so many wounds.
fn loses(volley: Volley, wounds: i64) -> f64 {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    volley
        .solve(&mut memory)
        .unwrap()
        .wounds_lost()
        .exactly(wounds)
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-12,
        "{found} is not {expected}"
    );
}

#[test]
fn a_table_gives_each_face_its_mortal_wounds() {
    let row = [Weapon::mortal_wounds(ONE, 2, ONE)];
    let table = [MortalWoundsFrom(6, D3.plus(3)), MortalWoundsFrom(4, D3)];
    let bomb = volley(&row, MARINES, &table);
    assert_close(funnel(bomb).hits, 5.0 / 6.0);
    assert_close(funnel(bomb).wounds, (1.0 + 1.0 + 2.0 + 2.0 + 5.0) / 6.0);
    assert_close(loses(bomb, 1), 2.0 / 6.0 + 2.0 / 18.0);
    assert_close(loses(bomb, 6), 1.0 / 18.0);

    // A line below the row's own face ends where the row's own amount begins.
    let row = [Weapon::mortal_wounds(ONE, 6, Amount::fixed(3))];
    let bomb = volley(&row, MARINES, &[MortalWoundsFrom(2, ONE)]);
    assert_close(funnel(bomb).wounds, 7.0 / 6.0);
}

#[test]
fn the_cap_on_mortal_wounds_comes_before_feel_no_pain() {
    let row = [Weapon::mortal_wounds(Amount::fixed(3), 4, ONE)];
    let target = [MARINES[0].with_feel_no_pain(Some(4))];
    let capped = volley(&row, &target, &[MostMortalWounds(2)]);
    assert_close(funnel(capped).wounds, 3.0 / 8.0 + 2.0 / 2.0);
    assert_close(loses(capped, 2), 1.0 / 2.0 / 4.0);
    assert_close(loses(capped, 3), 0.0);
}

#[test]
fn tables_and_caps_leave_attacks_alone() {
    let changes = [MortalWoundsFrom(2, D3), MostMortalWounds(1)];
    let [with, without] = [&changes[..], &[]].map(|it| funnel(volley(&[gun(5, 3)], MARINES, it)));
    assert_eq!(with, without);
}

#[test]
fn ignored_penalties_leave_the_bonuses() {
    let shot = |changes: &[Change]| volley(&[gun(1, 4)], MARINES, changes);
    let hits = |changes, condition| funnel(during(shot(changes), condition)).hits;
    assert_close(
        hits(&[IgnorePenalties(Stat::Skill)], Condition::Cover),
        3.0 / 6.0,
    );
    assert_close(
        hits(&[IgnorePenalties(Stat::Hit)], Condition::Cover),
        2.0 / 6.0,
    );
    assert_close(
        hits(&[IgnorePenalties(Stat::Hit), Hit(1)], Condition::Damaged),
        4.0 / 6.0,
    );

    let wound = [IgnorePenalties(Stat::Wound), Wound(1), Wound(-1)];
    assert_close(funnel(shot(&wound)).wounds, 1.0 / 2.0 * 4.0 / 6.0);
    let strength = [IgnorePenalties(Stat::Strength), Strength(Adjust::Add(-1))];
    assert_close(funnel(shot(&strength)).wounds, 1.0 / 4.0);
    let ap = [IgnorePenalties(Stat::Ap), Ap(1), Ap(-1)];
    assert_close(funnel(shot(&ap)).unsaved, 1.0 / 8.0);
    let damage = [
        IgnorePenalties(Stat::Damage),
        Damage(Adjust::Add(3)),
        Damage(Adjust::Divide(2)),
        AllocatedDamage(Adjust::Set(0)),
    ];
    assert_close(funnel(shot(&damage)).damage, 4.0 / 12.0);
}

#[test]
fn a_set_stat_still_takes_modifiers() {
    let shot = |skill, changes: &[Change]| funnel(volley(&[gun(1, skill)], MARINES, changes));
    assert_close(shot(5, &[Skill(-1), SetSkill(2)]).hits, 4.0 / 6.0);
    assert_close(shot(0, &[SetSkill(4)]).hits, 1.0);
    assert_close(shot(0, &[Ap(1), SetAp(-2)]).unsaved, 1.0 / 2.0 * 5.0 / 6.0);
    assert_close(
        shot(0, &[Save(1), SetSave(6)]).unsaved,
        1.0 / 2.0 * 4.0 / 6.0,
    );
}

#[test]
fn snap_shots_hit_on_the_face_given() {
    let changes = [OverwatchHit(5), Hit(1), Gain(Ability::SustainedHits(ONE))];
    let shot = during(
        volley(&[gun(1, 2)], MARINES, &changes),
        Condition::Overwatch,
    );
    assert_close(funnel(shot).hits, 2.0 / 6.0);
    // Only the 6 is critical.
    assert_close(funnel(shot.with_edition(Edition::Tenth)).hits, 3.0 / 6.0);
}

#[test]
fn a_fragile_save_is_lost_with_the_first_failure() {
    // Both shots wound a quarter of the time.
    let shots = volley(&[gun(2, 0)], &[ARCHON], &[]);
    // In turn: a 1, and then 1 to 3.
    assert_close(
        loses(shots.with_edition(Edition::Tenth), 2),
        3.0 / 36.0 / 4.0,
    );
    // Lowest first: 1 and 1, or a 1 with a 2 or 3 in either order.
    assert_close(loses(shots, 2), 5.0 / 36.0 / 4.0);

    // It stays lost for the next weapon.
    let sword = Weapon::melee(ONE, 0, Amount::fixed(4), -1, ONE);
    let both = volley(&[gun(1, 0), sword], &[ARCHON], &[]);
    assert_close(loses(both, 2), 1.0 / 6.0 * 4.0 / 6.0 / 4.0);
}

#[test]
fn a_fragile_save_is_not_rerolled_and_outlasts_other_harm() {
    for edition in EDITIONS {
        let reroll = [Change::Reroll(Roll::Save, Reroll::Failures)];
        let shot = volley(&[gun(1, 0)], &[ARCHON], &reroll);
        assert_close(loses(shot.with_edition(edition), 1), 1.0 / 12.0);

        let smite = Weapon::mortal_wounds(ONE, 0, ONE);
        let both = volley(&[smite, gun(1, 0)], &[ARCHON], &[]);
        assert_close(loses(both.with_edition(edition), 2), 1.0 / 12.0);
    }
    // A bodyguard's failed save does not break it.
    let led = volley(&[gun(2, 0)], &[Model::new(1, 4, 7, 1), ARCHON], &[]);
    assert_close(loses(led.with_edition(Edition::Tenth), 2), 1.0 / 6.0 / 4.0);
    assert_close(loses(led, 2), 1.0 / 36.0 / 4.0);
}

#[test]
fn the_first_failed_saves_of_the_volley_deal_nothing() {
    for edition in EDITIONS {
        // Each shot is unsaved one time in six.
        let sword = Weapon::melee(ONE, 0, Amount::fixed(4), 0, ONE);
        let three = volley(&[gun(2, 0), sword], MARINES, &[NullifyFailedSaves(2)]);
        let three = three.with_edition(edition);
        assert_close(loses(three, 1), 1.0 / 216.0);
        assert_close(funnel(three).unsaved, 3.0 / 6.0);
        assert_close(funnel(three).damage, 1.0 / 216.0);

        // A Devastating Wound has no save to fail.
        let changes = [NullifyFailedSaves(1), Gain(Ability::DevastatingWounds)];
        let shot = volley(&[gun(1, 0)], MARINES, &changes);
        assert_close(loses(shot.with_edition(edition), 1), 1.0 / 6.0);
    }
}

#[test]
fn one_die_of_a_batch_becomes_a_six() {
    for edition in EDITIONS {
        let two = |skill, changes: &[Change]| {
            funnel(volley(&[gun(2, skill)], MARINES, changes).with_edition(edition))
        };
        // One more hit, unless both hit.
        assert_close(two(4, &[SetDieToSix(Roll::Hit)]).hits, 1.0 + 3.0 / 4.0);
        // And one more critical, unless both are critical.
        let sustained = [SetDieToSix(Roll::Hit), Gain(Ability::SustainedHits(ONE))];
        assert_close(two(4, &sustained).hits, 7.0 / 4.0 + 2.0 / 6.0 + 35.0 / 36.0);
        // Both hit unless both miss at first and the re-roll misses too.
        let rerolled = [
            SetDieToSix(Roll::Hit),
            Change::Reroll(Roll::Hit, Reroll::Single),
        ];
        assert_close(two(4, &rerolled).hits, 2.0 - 1.0 / 8.0);
        assert_close(two(0, &[SetDieToSix(Roll::Wound)]).wounds, 7.0 / 4.0);
        // Only a second failed save gets through.
        assert_close(two(0, &[SetDieToSix(Roll::Save)]).unsaved, 1.0 / 36.0);
        // A 6 is no automatic save.
        assert_close(two(0, &[SetDieToSix(Roll::Save), Ap(4)]).unsaved, 1.0);
    }
}

#[test]
fn a_replay_shows_the_die_that_became_a_six() {
    let shot = volley(&[gun(1, 6)], MARINES, &[SetDieToSix(Roll::Hit)]);
    let mut changed = 0;
    let mut rng = Generator::new(1);
    for _ in 0..30 {
        let observe = |event| match event {
            Event::SetToSix { roll, face, .. } => {
                assert!(roll == Roll::Hit && face < 6);
                changed += 1;
            }
            Event::Die { roll, face, .. } => assert!(roll != Roll::Hit || face == 6),
            _ => {}
        };
        shot.play(&mut rng, observe).unwrap();
    }
    assert!(changed > 15);
}

#[test]
fn critical_wounds_have_their_own_ap() {
    for edition in EDITIONS {
        let unsaved = |changes: &[Change]| {
            funnel(volley(&[gun(1, 0)], MARINES, changes).with_edition(edition)).unsaved
        };
        assert_close(unsaved(&[CriticalWoundAp(3)]), (2.0 * 2.0 + 5.0) / 36.0);
        // The modifiers are summed before AP is limited to 0.
        assert_close(unsaved(&[CriticalWoundAp(1), Ap(-1)]), 3.0 * 2.0 / 36.0);
    }
}

#[test]
fn bad_effects_and_fragile_saves_are_refused() {
    for change in [
        MortalWoundsFrom(0, ONE),
        MortalWoundsFrom(7, ONE),
        MortalWoundsFrom(2, Amount::fixed(101)),
        MostMortalWounds(0),
        SetSkill(1),
        SetAp(1),
        SetSave(8),
        OverwatchHit(7),
        NullifyFailedSaves(0),
        NullifyFailedSaves(4),
        CriticalWoundAp(0),
        CriticalWoundSetAp(1),
        CriticalWoundDamage(0),
        CriticalWoundMortals(Amount::fixed(0)),
        CriticalIfHit(1),
    ] {
        let refusal = Effect::new(change).check();
        assert!(
            matches!(refusal, Err(Error::OutOfRange { .. })),
            "{change:?}"
        );
    }
    let single = Change::Reroll(Roll::Save, Reroll::Single);
    for (effect, cause) in [
        (
            Effect::new(SetDieToSix(Roll::Attacks)),
            Cause::UnfitRollForSix,
        ),
        (
            Effect::new(RerollOneDie(Roll::Hit)),
            Cause::UnfitRollForOneDie,
        ),
        (
            Effect::new(Hit(1)).when(Condition::Weaker),
            Cause::MisplacedStrengthCondition,
        ),
        (
            Effect::new(single).when(Condition::Invulnerable),
            Cause::MisplacedInvulnerableCondition,
        ),
    ] {
        assert_eq!(effect.check().unwrap_err().invalid_cause(), Some(cause));
    }
    let squad = MARINES[0].with_fragile_invulnerable(true);
    for target in [&[ARCHON, ARCHON][..], &[squad]] {
        let refusal = volley(&[gun(1, 3)], target, &[])
            .memory_needed()
            .unwrap_err();
        assert_eq!(refusal.invalid_cause(), Some(Cause::SeveralFragileSaves));
    }
}

const WALL: &[Model] = &[Model::new(1, 4, 7, 400)];

fn odds_of(volley: Volley) -> Vec<f64> {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    volley
        .solve(&mut memory)
        .unwrap()
        .wounds_lost()
        .odds()
        .to_vec()
}

#[test]
fn a_roll_that_is_critical_only_if_it_passes_makes_no_new_passes() {
    let sustained = Gain(Ability::SustainedHits(ONE));
    let hits = |skill, change| funnel(volley(&[gun(6, skill)], WALL, &[sustained, change])).hits;
    assert_close(hits(4, CriticalIfHit(2)), 6.0);
    assert_close(hits(3, CriticalIfHit(5)), 6.0);
    assert_close(hits(6, CriticalIfHit(5)), 2.0);
    let devastating = [Gain(Ability::DevastatingWounds), CriticalIfWound(2)];
    assert_close(
        funnel(volley(&[gun(6, 0)], MARINES, &devastating)).unsaved,
        3.0,
    );
}

#[test]
fn critical_wounds_can_have_their_own_ap_damage_and_mortal_wounds() {
    for edition in EDITIONS {
        let damage = |changes: &[Change]| {
            funnel(volley(&[gun(18, 0)], MARINES, changes).with_edition(edition)).damage
        };
        // Six ordinary wounds and three critical ones, of which a third are not saved.
        assert_close(damage(&[]), 3.0);
        assert_close(damage(&[CriticalWoundSetAp(-3)]), 2.0 + 2.5);
        assert_close(damage(&[CriticalWoundDamage(2)]), 2.0 + 3.0);
        assert_close(damage(&[CriticalWoundMortals(D3)]), 3.0 + 6.0);
        assert_close(damage(&[CriticalWoundMortalsInstead(D3)]), 2.0 + 6.0);
        assert_close(
            damage(&[CriticalWoundMortals(ONE), CriticalWoundAp(3)]),
            2.0 + 2.5 + 3.0,
        );
    }
}

#[test]
fn only_the_critical_wounds_of_such_a_weapon_reach_a_character() {
    let led = [
        Model::new(5, 4, 7, 1),
        Model::new(1, 4, 7, 1).with_character(true),
    ];
    let volley = volley(&[gun(2, 0)], &led, &[CriticalWoundPrecision]);
    let mut memory = vec![0.0; volley.memory_needed().unwrap()];
    assert_close(
        volley.solve(&mut memory).unwrap().characters_slain(),
        11.0 / 36.0,
    );
}

#[test]
fn one_die_of_a_total_is_rerolled_or_set_to_six() {
    let two_dice = Amount::dice(2, 6);
    let flamer = [Weapon::ranged(two_dice, 0, ONE, 0, ONE)];
    assert_close(
        funnel(volley(&flamer, WALL, &[RerollOneDie(Roll::Attacks)])).attacks,
        296.5 / 36.0,
    );

    let damage = |amount, change| {
        let cannon = [Weapon::ranged(ONE, 0, Amount::fixed(4), 0, amount)];
        2.0 * funnel(volley(&cannon, WALL, &[change])).damage
    };
    assert_close(damage(two_dice, RerollOneDie(Roll::Damage)), 296.5 / 36.0);
    assert_close(
        damage(Amount::dice(1, 6).plus(1), SetDieToSix(Roll::Damage)),
        1.0 + 33.0 / 6.0,
    );
}

#[test]
fn a_total_is_rerolled_by_what_it_comes_to_after_modifiers() {
    let cannon = [Weapon::ranged(
        Amount::fixed(12),
        4,
        Amount::fixed(4),
        0,
        Amount::dice(1, 6),
    )];
    let reduced = [
        Damage(Adjust::Add(-3)),
        Change::Reroll(Roll::Damage, Reroll::Failures),
    ];
    assert_close(funnel(volley(&cannon, WALL, &reduced)).damage, 5.5);
}

#[test]
fn of_two_set_values_their_owner_picks_in_either_order() {
    let set = Adjust::Set;
    for (best, other) in [
        (Attacks(set(4)), Attacks(set(2))),
        (Strength(set(8)), Strength(set(2))),
        (Toughness(set(8)), Toughness(set(2))),
        (Damage(set(0)), Damage(set(2))),
        (AllocatedDamage(set(1)), AllocatedDamage(set(2))),
        (AllocatedDamage(set(1)), Damage(set(2))),
        (SetSkill(2), SetSkill(5)),
        (SetAp(-3), SetAp(-1)),
        (SetSave(2), SetSave(5)),
    ] {
        let odds = |changes: &[Change]| odds_of(volley(&[gun(3, 4)], MARINES, changes));
        assert_eq!(odds(&[best, other]), odds(&[best]), "{best:?}");
        assert_eq!(odds(&[other, best]), odds(&[best]), "{best:?}");
    }
}

#[test]
fn conditions_tell_attacks_apart_by_strength_damage_and_save() {
    let with = |weapon, target: &[Model], effects: &[Effect<'static>]| {
        funnel(volley(&[weapon], target, &[]).with_effects(effects.to_vec().leak()))
    };
    let shots = |strength, damage| {
        Weapon::ranged(
            Amount::fixed(36),
            0,
            Amount::fixed(strength),
            0,
            Amount::fixed(damage),
        )
    };
    let wounds = |strength, when| {
        with(
            shots(strength, 1),
            WALL,
            &[Effect::new(Wound(1)).when(when)],
        )
        .wounds
        .round()
    };
    assert_eq!(
        [3, 4, 5].map(|strength| wounds(strength, Condition::Weaker)),
        [18.0, 18.0, 24.0]
    );
    assert_eq!(
        [3, 4, 5].map(|strength| wounds(strength, Condition::NotWeaker)),
        [12.0, 24.0, 30.0]
    );

    let unsaved = |damage, when, more| {
        let effects = [
            Effect::new(Save(1)).when(when),
            Effect::new(Damage(Adjust::Add(more))),
        ];
        with(shots(4, damage), MARINES, &effects).unsaved
    };
    assert_close(unsaved(1, Condition::DamageOne, 0), 3.0);
    assert_close(unsaved(1, Condition::DamageOne, 1), 6.0);
    assert_close(unsaved(1, Condition::PrintedDamageOne, 1), 3.0);
    assert_close(unsaved(2, Condition::PrintedDamageOne, -1), 6.0);

    let shields =
        [Effect::new(Change::Reroll(Roll::Save, Reroll::Ones)).when(Condition::Invulnerable)];
    let shielded = |save| [Model::new(10, 4, save, 2).with_invulnerable(Some(4))];
    assert_close(with(shots(4, 1), &shielded(3), &shields).unsaved, 6.0);
    assert_close(with(shots(4, 1), &shielded(4), &shields).unsaved, 7.5);

    let twos = [Change::Reroll(Roll::Hit, Reroll::OnesAndTwos)];
    assert_close(funnel(volley(&[gun(6, 4)], WALL, &twos)).hits, 4.0);
}

#[test]
fn a_once_only_die_passes_from_weapon_to_weapon_until_it_is_used() {
    let shots = |skill| {
        [10, 11, 12, 13, 14, 15]
            .map(|strength| Weapon::ranged(ONE, skill, Amount::fixed(strength), 0, ONE))
    };
    let target = [Model::new(1, 4, 4, 50)];
    for edition in EDITIONS {
        let gain = |skill, roll| {
            let plain = volley(&shots(skill), &target, &[]).with_edition(edition);
            let once = [Effect::new(Change::Reroll(roll, Reroll::Single)).once()];
            funnel(plain.with_effects(&once)).damage - funnel(plain).damage
        };
        assert_close(gain(0, Roll::Save), -(1.0 - (7.0f64 / 12.0).powi(6)) / 2.0);
        assert_close(gain(4, Roll::Hit), (1.0 - 0.5f64.powi(6)) * 5.0 / 24.0);
    }
}

#[test]
fn a_once_only_die_is_kept_for_the_weapon_that_gains_most() {
    let cannon = Weapon::ranged(ONE, 4, Amount::fixed(4), 0, Amount::fixed(10));
    let once = [Effect::new(Change::Reroll(Roll::Hit, Reroll::Single)).once()];
    let gain = |weapons: &[Weapon<'static>]| {
        let plain = volley(weapons, WALL, &[]);
        funnel(plain.with_effects(&once)).damage - funnel(plain).damage
    };
    assert_close(gain(&[gun(1, 4), cannon]), 10.0 / 8.0);
    assert_close(gain(&[cannon, gun(1, 4)]), 10.0 / 8.0 + 1.0 / 16.0);

    let weapons = [gun(1, 4), cannon];
    let volley = volley(&weapons, WALL, &[]).with_effects(&once);
    let has_die = weapons.map(|weapon| volley.working(&weapon).hit().unwrap().changes_one_die());
    assert_eq!(has_die, [false, true]);
}

#[test]
fn only_what_acts_on_one_model_can_be_limited_to_some() {
    let refusal = Effect::new(Hit(-1)).for_row(1).check().unwrap_err();
    assert_eq!(refusal.invalid_cause(), Some(Cause::UnfitChangeForModels));
}

#[test]
fn a_bonus_to_the_save_roll_offsets_ap_where_a_better_save_cannot() {
    let plate = &[Model::new(10, 4, 2, 2)];
    let damage = |changes: &[Change]| funnel(volley(&[gun(12, 0)], plate, changes)).damage;
    // Six wounds, of which a 2+ fails one, and a 3+ two.
    assert_close(damage(&[Ap(1), Save(1)]), 2.0);
    assert_close(damage(&[Ap(1), SaveRoll(1)]), 1.0);
    assert_close(damage(&[SaveRoll(1)]), 1.0);
    assert_close(damage(&[Ap(2), SaveRoll(1), SaveRoll(1)]), 2.0);
}
