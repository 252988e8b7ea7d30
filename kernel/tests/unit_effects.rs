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
    ] {
        let refusal = Effect::new(change).check();
        assert!(
            matches!(refusal, Err(Error::OutOfRange { .. })),
            "{change:?}"
        );
    }
    for roll in [Roll::Attacks, Roll::Damage] {
        let refusal = Effect::new(SetDieToSix(roll)).check().unwrap_err();
        assert_eq!(refusal.invalid_cause(), Some(Cause::UnfitRollForSix));
    }
    let squad = MARINES[0].with_fragile_invulnerable(true);
    for target in [&[ARCHON, ARCHON][..], &[squad]] {
        let refusal = volley(&[gun(1, 3)], target, &[])
            .memory_needed()
            .unwrap_err();
        assert_eq!(refusal.invalid_cause(), Some(Cause::SeveralFragileSaves));
    }
}
