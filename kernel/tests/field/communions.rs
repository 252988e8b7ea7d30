//! A mage's levels and fatigue, with boosts, spare gems and slaves.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

const COMMUNION: [Buff; 2] = [Buff::CommunionMaster, Buff::CommunionSlave];
const SABBATH: [Buff; 2] = [Buff::SabbathMaster, Buff::SabbathSlave];
const CHORUS: [Buff; 2] = [Buff::ChorusMaster, Buff::ChorusSlave];

fn costing(level: u8, fatigue: u16) -> Casting<'static> {
    Casting::new(Cost::new(Path::Fire, level, fatigue), BALL)
}

/// A master, who is unit 0, and slaves of these levels.
fn circle(
    [master, slave]: [Buff; 2],
    level: u8,
    slaves: &[u8],
    script: &[Casting<'static>],
) -> Field<'static> {
    let mut casters =
        vec![Caster::new(0, adept(level), keep(script)).starting_with(Buffs::of(master))];
    for (index, &level) in (1..).zip(slaves) {
        casters.push(Caster::new(index, adept(level), &[]).starting_with(Buffs::of(slave)));
    }
    with_casters(
        field(
            &vec![commander(WIZARD, STAND); casters.len()],
            &[squad(DUMMY, STAND)],
        ),
        &casters,
    )
}

/// The fatigue of each mage, just after the first cast.
fn first_fatigue(field: &Field<'_>) -> Vec<u8> {
    let film = Film::of(field, 0, 1);
    let mages =
        &film.frames[(film.ticks_of(is_cast)[0] / MOMENT) as usize + 1][..field.casters().len()];
    mages.iter().map(Figure::fatigue).collect()
}

#[test]
fn a_boost_opens_a_spell_and_picks_its_stronger_version() {
    let boosted = against(
        DUMMY,
        caster(0, &[on_himself(Buff::FirePower), costing(2, 0)]),
    );
    assert_eq!(steps_of(0, &boosted, 3), [0, 1, 1]);
    assert_eq!(
        steps_of(0, &against(DUMMY, caster(0, &[costing(2, 0)])), 3),
        []
    );
    assert_eq!(boosted.casters()[0].fault(Buffs::NONE, 0), None);

    let versions = keep(&[100, 200].map(|amount| sure(&[Source::blow(negating(amount))])));
    for (level, amount) in [(1, 100.0), (2, 200.0), (5, 200.0)] {
        let mage = Caster::new(
            0,
            adept(level),
            keep(&[versions[0].with_extra_levels(versions)]),
        );
        assert_mean(&seen(&against(DUMMY, mage), 20, 6, force_on(1)), amount);
    }
}

#[test]
fn a_spare_gem_adds_one_level_for_one_cast() {
    let casts = |level| {
        let mage = adept(2).with_gems(Levels::NONE.with(Path::Fire, 3));
        steps_of(
            0,
            &against(DUMMY, Caster::new(0, mage, keep(&[costing(level, 0)]))),
            8,
        )
        .len()
    };
    assert_eq!([casts(2), casts(3), casts(4)], [8, 3, 0]);
}

#[test]
fn singing_halves_fatigue_and_rain_adds_half_to_that_of_fire() {
    let mage = caster(0, &[costing(1, 40)]);
    assert_eq!(first_fatigue(&against(DUMMY, mage.singing(true))), [20]);
    assert_eq!(
        first_fatigue(&against(DUMMY, mage.starting_with(Buffs::of(Buff::Rain)))),
        [60]
    );
}

#[test]
fn each_doubling_of_the_slaves_adds_a_level() {
    for (slaves, level) in [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3), (8, 4)] {
        let casts = |level| {
            !steps_of(
                0,
                &circle(COMMUNION, 1, &vec![1; slaves], &[costing(level, 0)]),
                2,
            )
            .is_empty()
        };
        assert!(casts(level) && !casts(level + 1), "{slaves}");
    }
}

#[test]
fn slaves_share_fatigue_by_their_levels() {
    // Four slaves take him from 3 to 5, which halves a spell of level 4. Each of the five then has a share of 10.
    let shares = |buffs| first_fatigue(&circle(buffs, 3, &[4, 3, 2, 1], &[costing(4, 100)]));
    assert_eq!(shares(COMMUNION), [10, 5, 10, 20, 40]);
    assert_eq!(shares(CHORUS), [10, 5, 10, 20, 40]);
    assert_eq!(shares(SABBATH), [5, 6, 12, 24, 48]);
}

#[test]
fn only_a_sabbath_casts_at_the_usual_speed() {
    let casts = |buffs| steps_of(0, &circle(buffs, 1, &[1], &[costing(1, 0)]), 40).len() as f64;
    assert_close(casts(SABBATH), 40.0, 1.0);
    assert_close(casts(COMMUNION), 32.0, 1.0);
}

#[test]
fn a_communion_drains_its_slaves_and_a_chorus_lets_them_sleep() {
    let is_hurt = |buffs| {
        after(&circle(buffs, 3, &[1], &[costing(3, 40)]), 0, 12)[1]
            .hit_points()
            .0
            < 1000
    };
    assert!(is_hurt(COMMUNION) && !is_hurt(CHORUS));
}

#[test]
fn slaves_share_what_their_master_casts_on_himself() {
    let figures = after(
        &circle(COMMUNION, 1, &[1, 1], &[on_himself(Buff::Luck)]),
        0,
        2,
    );
    assert!(figures[..3].iter().all(|one| one.buffs().has(Buff::Luck)));
}

#[test]
fn the_last_masters_death_stuns_and_tires_each_slave_once() {
    for master in [WIZARD, riding(WIZARD, WAR_BEAST)] {
        let death = on_one(FieldEffect::Kill).aimed_at(0).on_rounds(2..=2);
        let army = [commander(master, STAND), commander(WIZARD, REAR)];
        let casters = [0, 1].map(|mage| caster(mage, &[on_himself(COMMUNION[mage])]));
        let field = with_casters(under(&[death], &army, &[squad(DUMMY, STAND)]), &casters);
        assert_mean(&fates(&field, 1, 3, |one| one.fatigue()), 76.5);
        let is_stunned = |event| {
            matches!(
                event,
                Event::Inflicted {
                    condition: Condition::Stunned,
                    ..
                }
            )
        };
        assert_eq!(count(&field, 5, 30, is_stunned), 5);
    }
}
