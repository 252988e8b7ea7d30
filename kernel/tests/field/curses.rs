//! The conditions and banes of spells, the rolls that avoid them, and clouds.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

fn inflicting(condition: Condition) -> Source {
    Source::area(1, &[HitEffect::Inflict(condition)]).on_one_unit()
}

#[test]
fn each_hold_is_escaped_by_its_own_figure() {
    let target = Unit::new(1, 12, 3)
        .with_magic_resistance(7)
        .with_stat(Stat::Strength, 15)
        .with_hit_points(500);
    for (condition, figure, difficulty) in [
        (Condition::Gripped, 15.0, 23),
        (Condition::Fettered, 7.0, 21),
        (Condition::FireBound, 12.0, 21),
    ] {
        let field = struck_by(&[inflicting(condition)], target);
        let tries = first_seen(&field, 200, 1, |event| match event {
            Event::Roll {
                roll: Roll::Escape,
                own,
                against,
                ..
            } if against == difficulty => Some(own),
            _ => None,
        });
        assert_mean(&tries, figure + DRN);
        let burns = count(&field, 1, 1, |event| damage_roll(event).is_some());
        assert_eq!(burns > 0, condition == Condition::FireBound);
    }
}

#[test]
fn a_daze_madness_desiccation_and_ice_end_at_their_rates() {
    let target = Unit::new(1, 20, 3)
        .with_magic_resistance(14)
        .with_hit_points(500);
    let has = |condition| {
        fates(&struck_by(&[inflicting(condition)], target), 1, 1, |one| {
            one.is(condition)
        })
    };
    assert_mean(&has(Condition::Dazed), chance_to_beat(2));
    assert_mean(&has(Condition::Maddened), chance_to_beat(2));
    let has = |buff| {
        fates(&struck_by(&[granting(buff)], target), 1, 1, |one| {
            one.buffs().has(buff)
        })
    };
    assert_mean(&has(Buff::IceBound), 1.0 - chance_to_beat(-2));
    assert_mean(&has(Buff::Desiccated), (2..8).map(chance_of_a_drn).sum());
    let dried = struck_by(&[granting(Buff::Desiccated)], target);
    assert_mean(&fates(&dried, 1, 1, |one| one.fatigue()), 9.0);
    let frozen = struck_by(&[granting(Buff::IceBound)], VICTIM);
    let is_held = |one: Figure| one.buffs().has(Buff::IceBound) == one.is_helpless();
    assert_mean(&fates(&frozen, 1, 3, is_held), 1.0);
}

#[test]
fn the_becalmed_lose_their_rage_unless_they_resist() {
    let buffs = Buffs::of(Buff::Berserk).with(Buff::Becalmed);
    let field = against(DUMMY, caster(0, &[]).starting_with(buffs));
    assert_mean(
        &fates(&field, 0, 1, |one| one.is_berserk()),
        chance_to_beat(3),
    );
}

#[test]
fn the_confused_and_the_mad_strike_their_friends() {
    let squad = Unit::new(3, 12, 3)
        .with_hit_points(500)
        .with_weapons(&[DAGGER]);
    for (condition, strikes) in [
        (Condition::Confused, true),
        (Condition::Maddened, true),
        (Condition::Slowed, false),
    ] {
        let is_at_a_friend = |event| matches!(event, Event::Swing { by, on, .. } if by.unit > 0 && on.unit > 0 && by != on);
        assert_eq!(
            count(
                &struck_by(&[inflicting(condition)], squad),
                30,
                3,
                is_at_a_friend
            ) > 0,
            strikes
        );
    }
}

#[test]
fn a_plague_wastes_the_living_and_spreads() {
    let plague = [inflicting(Condition::Plagued)];
    assert_mean(
        &seen(&struck_by(&plague, VICTIM), 20, 10, hit_points_lost),
        1.5,
    );
    assert_eq!(seen(&struck_by(&plague, DUMMY), 1, 10, hit_points_lost), []);
    let crowd = Unit::new(9, 50, 3)
        .with_hit_points(500)
        .with_magic_resistance(0);
    assert!(
        after(&struck_by(&plague, crowd), 0, 30)[1..]
            .iter()
            .all(|one| one.is(Condition::Plagued))
    );
}

#[test]
fn each_avoidance_has_its_odds() {
    let target = Unit::new(1, 13, 3)
        .with_hit_points(500)
        .with_stat(Stat::Defence, 7);
    for (avoidance, lands) in [
        // Three open dice are 7 or less in 35 of 216 rolls.
        (Avoidance::Defence, 181.0 / 216.0),
        (Avoidance::SizeAndStrength(16), chance_to_beat(3)),
        (Avoidance::Morale, chance_to_beat(-1)),
    ] {
        let field = struck_by(
            &[inflicting(Condition::Slowed).avoided_by(avoidance)],
            target,
        );
        assert_mean(&fates(&field, 1, 1, |one| one.is(Condition::Slowed)), lands);
    }
}

fn cloud(cloud: Cloud, level: u8) -> Source {
    Source::area(1, &[HitEffect::OnField(FieldEffect::Cloud(cloud, level))])
}

#[test]
fn each_cloud_does_its_harm_by_its_level() {
    let target = VICTIM.with_magic_resistance(0);
    for (kind, asked, as_poison, amount) in [
        (Cloud::Heat, Harm::Fatigue, false, 6.0),
        (Cloud::Heat, Harm::Wounds, false, 3.0),
        (Cloud::Frost, Harm::Fatigue, false, 6.0),
        (Cloud::Frost, Harm::Wounds, false, 3.0),
        (Cloud::Poison, Harm::Wounds, true, 5.0),
        (Cloud::Death, Harm::Wounds, false, 5.0),
        (Cloud::Sulphur, Harm::Fatigue, false, 3.0),
        (Cloud::Sulphur, Harm::Wounds, true, 2.0),
        (Cloud::Shimmer, Harm::False, false, 4.0),
        (Cloud::Leeching, Harm::Weakness, false, 1.0),
        (Cloud::Leeching, Harm::Wounds, false, 1.0),
    ] {
        let totals = seen(
            &struck_by(&[cloud(kind, 5)], target),
            1000,
            1,
            |event| match event {
                Event::Damage {
                    harm,
                    is_poison,
                    attack,
                    ..
                } if (harm, is_poison) == (asked, as_poison) => Some(attack),
                _ => None,
            },
        );
        assert_mean(&totals, amount + DRN);
    }
    assert!(
        after(&struck_by(&[cloud(Cloud::Rust, 1)], target), 0, 1)[1]
            .buffs()
            .has(Buff::Rusty)
    );
    assert!(
        mean(&fates(
            &struck_by(&[cloud(Cloud::Sleep, 2)], target),
            1,
            1,
            |one| one.is(Condition::Asleep)
        )) > 0.8
    );
}

#[test]
fn a_cloud_loses_a_level_a_round_by_the_weather() {
    let doses = |parts: &[Source], weather| {
        let weather = sure(&[Source::lasting(weather).on_both_sides()]);
        let field = against(
            DUMMY,
            caster(0, &[]).opening_with(keep(&[weather, sure(parts)])),
        );
        count(
            &field,
            1,
            20,
            |event| matches!(event, Event::Damage { harm, is_poison, .. } if is_poison || harm == Harm::Fatigue),
        )
    };
    let poison = [cloud(Cloud::Poison, 6)];
    assert_eq!(
        [Buff::Twilight, Buff::Storm, Buff::Rain, Buff::Mist]
            .map(|buff| doses(&poison, Buffs::of(buff))),
        [6, 3, 5, 11]
    );
    assert_eq!(
        doses(
            &[cloud(Cloud::Heat, 6), cloud(Cloud::Frost, 4)],
            Buffs::NONE
        ),
        2
    );
    assert_eq!(doses(&[poison[0], poison[0]], Buffs::NONE), 7);
}
