//! Spells that stay in force.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::*;

const DARK: Source = Source::lasting(Buffs::of(Buff::Darkness));

#[test]
fn an_enchantment_lies_on_its_armies_until_its_caster_has_gone() {
    let death = on_one(FieldEffect::Kill).aimed_at(0).on_rounds(3..=3);
    let army = [commander(WIZARD, STAND), commander(WIZARD, REAR)];
    for (part, is_dark) in [
        (DARK, [false, true]),
        (DARK.on_both_sides(), [true, true]),
        (DARK.sparing_enemies(), [true, false]),
    ] {
        let field = with_casters(
            under(&[death], &army, &[squad(DUMMY, STAND)]),
            &[caster(0, &[sure(&[part])])],
        );
        let darkness =
            |rounds| [1, 2].map(|unit| after(&field, 0, rounds)[unit].buffs().has(Buff::Darkness));
        assert_eq!([darkness(2), darkness(4)], [is_dark, [false; 2]]);
    }
}

#[test]
fn two_mages_who_begin_the_same_enchantment_cast_it_once() {
    let storm = [sure(&[Source::storm(Damage::new(1), 0.5)])];
    let field = field(&[commander(WIZARD, STAND); 2], &[squad(DUMMY, STAND)]);
    assert_eq!(
        count(
            &with_casters(field, &[caster(0, &storm), caster(1, &storm)]),
            10,
            5,
            is_cast
        ),
        10
    );
}

#[test]
fn weather_with_no_caster_is_there_in_just_its_rounds() {
    let field = under(
        &[DARK.on_rounds(0..=1)],
        &[squad(DUMMY, STAND)],
        &[squad(DUMMY, STAND)],
    );
    let film = Film::of(&field, 0, 3);
    let dark_moments = film.follow(0).filter(|one| one.buffs().has(Buff::Darkness));
    assert_eq!(dark_moments.count() as u32, 2 * ROUND / MOMENT - 1);
}

#[test]
fn nothing_burns_in_the_rain() {
    let flame = sure(&[Source::blow(fire(30))]);
    let burns = |buffs| {
        let openings = [sure(&[Source::lasting(buffs).on_both_sides()]), flame];
        let film = Film::of(
            &against(DUMMY, caster(0, &[]).opening_with(keep(&openings))),
            0,
            1,
        );
        film.follow(1).any(|one| one.is(Condition::Burning))
    };
    assert!(burns(Buffs::NONE) && !burns(Buffs::of(Buff::Rain)));
}
