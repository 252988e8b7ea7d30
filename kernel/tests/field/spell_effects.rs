//! What a spell may do to one unit, beyond damage and buffs.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// The mage after he has suffered something, and then cast a spell on himself.
fn treated(harm: Damage, effect: FieldEffect) -> Figure {
    let script = [sure(&[on_one(effect)]).with_range(0)];
    let blow = Source::blow(harm).aimed_at(0).on_rounds(0..=0);
    let field = under(
        &[blow],
        &[commander(WIZARD.with(Trait::Inanimate), STAND)],
        &[squad(DUMMY, STAND)],
    );
    after(&with_casters(field, &[caster(0, &script)]), 0, 1)[0]
}

#[test]
fn healing_and_rest_give_their_points_and_no_more_than_was_lost() {
    let left = |points| {
        treated(negating(100), FieldEffect::Heal(points))
            .hit_points()
            .0
    };
    assert_eq!([left(31) - left(1), left(500)], [30, 1000]);
    let fatigue = |points| {
        treated(
            negating(60).with_harm(Harm::Fatigue),
            FieldEffect::Refresh(points),
        )
        .fatigue()
    };
    assert_eq!([fatigue(2) - fatigue(22), fatigue(500)], [20, 0]);
}

#[test]
fn images_take_as_many_hits() {
    let field = field(
        &[commander(DUMMY, STAND)],
        &[squad(CHAMPION.with_weapons(&[HOOF]), FRONT)],
    );
    let images = sure(&[on_one(FieldEffect::Images(4))]).with_range(0);
    let field = with_casters(field, &[caster(0, &[]).opening_with(keep(&[images]))]);
    assert_eq!(
        count(&field, 1, 50, |event| matches!(event, Event::Warded { .. })),
        4
    );
}

#[test]
fn death_passes_luck_and_shapes_and_counts_as_a_kill() {
    let field = struck_by(
        &[on_one(FieldEffect::Kill)],
        VICTIM.with(Trait::Lucky).with_next_shape(WOLF),
    );
    assert_eq!(sample(&field, 20).losses(0).kills().value(), 1.0);
}

#[test]
fn one_who_is_sent_home_has_fled() {
    let field = against(
        DUMMY,
        caster(0, &[sure(&[on_one(FieldEffect::SendHome)]).with_range(0)]),
    );
    let tally = sample(&field, 5);
    assert_eq!(
        [tally.losses(0).fled().value(), tally.rounds().value()],
        [1.0, 1.0]
    );
}

#[test]
fn the_petrified_stand_for_3_to_6_rounds_and_then_resist_or_die() {
    let stone = [on_one(FieldEffect::Petrify)];
    let field = struck_by(&stone, VICTIM);
    for (rounds, share) in [(2, 1.0), (4, 0.5), (6, 0.0)] {
        assert_mean(
            &fates(&field, 1, rounds, |one| {
                one.is_helpless() && one.buffs().has(Buff::Stone)
            }),
            share,
        );
    }
    assert_mean(&fates(&field, 1, 7, is_dead), chance_to_beat(2));
    let with_no_caster = under(
        &[stone[0].on_rounds(0..=0)],
        &[squad(VICTIM, STAND)],
        &[squad(DUMMY, STAND)],
    );
    assert!(after(&with_no_caster, 0, 1)[0].buffs().has(Buff::Stone));
}

#[test]
fn life_or_death_kills_or_enrages() {
    let field = struck_by(&[on_one(FieldEffect::LifeOrDeath(40, 5))], CHAMPION);
    assert_mean(&fates(&field, 1, 1, is_dead), 0.4);
    assert_mean(
        &fates(&field, 1, 1, |one| is_dead(one) != one.is_berserk()),
        1.0,
    );
}

#[test]
fn the_lower_of_two_duellists_dies_or_both() {
    let astral = |level| WIZARD.with_paths(Levels::NONE.with(Path::Astral, level));
    let duel = |level| {
        let field = field(
            &[commander(astral(3), STAND)],
            &[commander(astral(level), STAND)],
        );
        with_casters(
            field,
            &[caster(0, &[]).opening_with(keep(&[sure(&[on_one(FieldEffect::Duel)])]))],
        )
    };
    assert_mean(&fates(&duel(1), 0, 1, is_dead), 10.0 / 36.0);
    assert_mean(&fates(&duel(1), 1, 1, is_dead), 30.0 / 36.0);
    assert!(!after(&duel(0), 0, 1).into_iter().any(is_dead));
}

#[test]
fn a_transformation_is_cast_once_on_each() {
    let field = against(
        VICTIM,
        caster(0, &[sure(&[on_one(FieldEffect::Transform(WOLF))])]),
    );
    let victim = after(&field, 0, 5)[1];
    assert_eq!(
        (victim.shape(), victim.hit_points()),
        (Some(WOLF), (14, 14))
    );
    assert_eq!(steps_of(0, &field, 5), [0]);
}

#[test]
fn armour_breaks_by_the_force_of_the_spell() {
    let field = struck_by(&[on_one(FieldEffect::BreakArmour(3))], swordsmen(1));
    assert_mean(
        &fates(&field, 1, 1, |one| one.buffs().has(Buff::BrokenArmour)),
        chance_to_beat(3),
    );
}

#[test]
fn a_blink_goes_to_any_square_within_its_reach() {
    let field = against(
        DUMMY,
        caster(0, &[sure(&[on_one(FieldEffect::Blink(2))]).with_range(0)]),
    );
    let columns = fates(&field, 0, 1, |one| one.square().column);
    assert_eq!(
        [columns.iter().min(), columns.iter().max()],
        [Some(&25), Some(&29)]
    );
}

#[test]
fn lightning_jumps_so_often_while_anyone_is_near() {
    let chain = [Source::blow(negating(20)).with_jumps(4)];
    let hits = |units| {
        let field = struck_by(&chain, Unit::new(units, 50, 3).with_hit_points(500));
        count(&field, 1, 1, |event| damage_roll(event).is_some())
    };
    assert_eq!([hits(1), hits(6)], [1, 5]);
}

#[test]
fn a_spell_for_mounts_passes_over_the_rider() {
    let knight = after(
        &struck_by(
            &[on_one(FieldEffect::Kill).only_on_mounts()],
            knights(1).with_hit_points(100),
        ),
        0,
        1,
    )[1];
    assert_eq!(
        (knight.mount(), is_dead(knight), knight.is_riderless()),
        (None, false, false)
    );
}

#[test]
fn a_spell_that_does_nothing_leaves_the_battle_as_it_was() {
    let armies = field(
        &[
            commander(WIZARD, REAR),
            squad(swordsmen(9), FRONT),
            squad(archers(4), FRONT),
        ],
        &[squad(barbarians(9), FRONT), squad(knights(2), FRONT)],
    );
    let storm = Source::storm(fire(9), 0.5).only_against(Trait::Demon);
    let script = [on_himself(Buff::FirePower), sure(&[storm])];
    let until_he_is_reached = |script: &[Casting<'static>]| {
        let is_of_magic =
            |event: &Event| matches!(event, Event::Cast { .. } | Event::Granted { .. });
        let events = seen(&with_casters(armies, &[caster(0, script)]), 10, 5, Some);
        let casts = events.iter().filter(|event| is_of_magic(event)).count();
        (
            events
                .into_iter()
                .filter(|event| !is_of_magic(event))
                .collect::<Vec<_>>(),
            casts,
        )
    };
    let (holding, casting) = (until_he_is_reached(&[]), until_he_is_reached(&script));
    assert!(holding.0.len() > 500 && casting.1 == 30);
    assert!(holding.0 == casting.0);
}

#[test]
fn a_script_is_followed_against_poor_odds() {
    let target = DUMMY.with_protection(30).with_magic_resistance(30);
    for part in [
        Source::blow(Damage::new(14)),
        on_one(FieldEffect::Kill).with_penetration(11),
    ] {
        assert_eq!(
            steps_of(0, &against(target, caster(0, &[sure(&[part])])), 1),
            [0]
        );
    }
}
