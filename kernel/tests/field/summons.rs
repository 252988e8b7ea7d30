//! Units that are summoned, raised or charmed.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

fn wolves(count: u16) -> Source {
    on_one(FieldEffect::Summon(WOLF)).with_bolts(count)
}

fn is_summons(event: Event) -> bool {
    matches!(event, Event::Summoned { .. })
}

fn summoned(figures: &[Figure]) -> Vec<Figure> {
    figures
        .iter()
        .copied()
        .filter(Figure::is_summoned)
        .collect()
}

#[test]
fn summons_appear_beside_their_master_or_at_an_edge() {
    let squares = |parts: &[Source]| {
        let film = Film::of(&struck_by(parts, DUMMY), 0, 1);
        summoned(&film.frames[1])
            .iter()
            .map(Figure::square)
            .collect::<Vec<_>>()
    };
    let near = squares(&[wolves(9)]);
    assert_eq!(near.len(), 9);
    assert!(
        near.iter()
            .all(|square| square.column.abs_diff(27) <= 1 && square.row.abs_diff(20) <= 1)
    );
    let far = squares(&[on_one(FieldEffect::SummonAtEdge(WOLF)).with_bolts(9)]);
    assert_eq!(far.len(), 9);
    assert!(
        far.iter()
            .all(|square| [0, 79].contains(&square.column) || [0, 39].contains(&square.row))
    );
    assert_eq!(squares(&[wolves(1), wolves(2)]).len(), 3);
}

#[test]
fn summons_kill_for_their_master_and_are_no_loss() {
    let tally = sample(
        &struck_by(
            &[wolves(20)],
            Unit::new(4, 50, 3).with_weapons(&[GREAT_SWORD]),
        ),
        20,
    );
    assert_eq!(
        [
            tally.wins(0),
            tally.losses(0).kills(),
            tally.losses(0).dead(),
            tally.losses(1).kills()
        ]
        .map(|mean| mean.value()),
        [1.0, 4.0, 0.0, 0.0]
    );
}

#[test]
fn summons_rout_when_they_are_worn_down_or_their_army_has_gone() {
    let has_run = |figures: Vec<Figure>| {
        summoned(&figures)
            .iter()
            .any(|one| matches!(one.status(), Status::Fleeing | Status::Fled))
    };
    let butchers = Unit::new(6, 50, 3)
        .with_hit_points(5000)
        .with_protection(40)
        .with_weapons(&[GREAT_SWORD])
        .with_stat(Stat::Encumbrance, 0);
    let routs = |field: Field<'_>| {
        (0..10)
            .filter(|&trial| has_run(after(&field, trial, 20)))
            .count()
    };
    assert!(routs(struck_by(&[wolves(20)], butchers)) >= 6);
    assert_eq!(routs(struck_by(&[wolves(20)], DUMMY)), 0);
    let death = on_one(FieldEffect::Kill).aimed_at(0).on_rounds(2..=2);
    let field = under(
        &[death],
        &[commander(WIZARD, STAND)],
        &[squad(DUMMY, STAND)],
    );
    assert_eq!(
        routs(with_casters(field, &[caster(0, &[sure(&[wolves(5)])])])),
        10
    );
}

#[test]
fn summons_fill_their_room_and_the_dead_free_their_places() {
    let summons = |sources: &[Source]| {
        let field = under(sources, &[commander(DUMMY, STAND)], &[squad(DUMMY, STAND)]);
        let field = with_casters(field, &[caster(0, &[sure(&[wolves(100)])])]);
        assert_eq!(field.room_for_summons(), 150);
        count(&field, 1, 8, is_summons)
    };
    assert_eq!(summons(&[]), 150);
    let cull = Source::area(
        Source::BATTLEFIELD,
        &[HitEffect::OnField(FieldEffect::Kill)],
    );
    assert!(summons(&[cull.sparing(Trait::Inanimate)]) > 500);
}

#[test]
fn an_enchantment_summons_at_its_rate() {
    let howl =
        Source::pulsing(0.1, &[HitEffect::OnField(FieldEffect::SummonAtEdge(WOLF))]).with_bolts(2);
    let counts: Vec<_> = battles(&struck_by(&[howl], DUMMY), 100, 2)
        .into_iter()
        .map(|events| {
            events
                .into_iter()
                .filter(|&event| is_summons(event))
                .count() as u32
        })
        .collect();
    assert_mean(&counts, 2.0 * 0.1 * 46.0);
}

#[test]
fn the_charmed_change_sides_and_count_as_dead() {
    let field = struck_by(&[on_one(FieldEffect::Charm)], Unit::new(5, 50, 3));
    let figures = after(&field, 0, 1);
    let [convert] = summoned(&figures)[..] else {
        panic!("{figures:?}")
    };
    assert_eq!(
        (convert.army(), convert.squad(), convert.status()),
        (0, 0, Status::Fighting)
    );
    assert_eq!(figures[1..6].iter().filter(|&&one| is_dead(one)).count(), 1);
}

#[test]
fn only_the_slain_rise() {
    let rises = |damage, target| {
        let effects = [
            HitEffect::Damage(damage),
            HitEffect::OnField(FieldEffect::RaiseSlain(WOLF)),
        ];
        count(
            &struck_by(&[Source::area(1, &effects).on_one_unit()], target),
            1,
            1,
            is_summons,
        )
    };
    assert_eq!(rises(negating(100), militia(2)), 1);
    assert_eq!(rises(negating(100), VICTIM), 0);
    assert_eq!(rises(negating(100), militia(2).with_next_shape(WOLF)), 0);
    assert_eq!(rises(negating(100), militia(2).with(Trait::Inanimate)), 0);
    assert_eq!(rises(negating(100).with_harm(Harm::Fatigue), militia(2)), 0);
}
