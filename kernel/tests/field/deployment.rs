//! Where armies stand before the battle.

use crate::harness::*;
use crate::troops::*;
use std::collections::BTreeSet;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

fn squares(field: &Field<'_>, squad: usize) -> BTreeSet<(u8, u8)> {
    let own = deployment(field)
        .into_iter()
        .filter(|one| one.squad() == squad);
    own.map(|one| (one.square().column, one.square().row))
        .collect()
}

/// The squares that a squad fills, and the columns and rows that it spans.
fn shape(field: &Field<'_>, squad: usize) -> [usize; 3] {
    let squares = squares(field, squad);
    let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = squares.iter().copied().unzip();
    let span = |all: BTreeSet<u8>| usize::from(all.last().unwrap() - all.first().unwrap()) + 1;
    [squares.len(), span(columns), span(rows)]
}

fn alone(army: &[Squad<'static>]) -> Field<'static> {
    field(army, &[squad(DUMMY, FRONT)])
}

#[test]
fn each_formation_has_its_shape() {
    for &formation in Formation::ALL {
        let expected = match formation {
            Formation::Box => [12, 3, 4],
            Formation::Line => [12, 1, 12],
            Formation::DoubleLine => [12, 2, 6],
            Formation::SparseLine => [12, 1, 23],
            Formation::Skirmish => [12, 4, 6],
        };
        let field = alone(&[squad(militia(36), FRONT.with_formation(formation))]);
        assert_eq!(shape(&field, 0), expected, "{formation:?}");
    }
    let skirmish = squares(
        &alone(&[squad(
            militia(36),
            FRONT.with_formation(Formation::Skirmish),
        )]),
        0,
    );
    let colours: BTreeSet<_> = skirmish
        .iter()
        .map(|(column, row)| (column + row) % 2)
        .collect();
    assert_eq!(colours.len(), 1);
}

#[test]
fn a_square_holds_ten_size_points_and_more_for_formation_fighters() {
    for (unit, filled) in [
        (militia(30), 10),
        (giants(30), 30),
        (knights(30), 15),
        (Unit::new(30, 10, 1), 3),
        (militia(30).with_formation_fighter(5), 6),
        (militia(30).with_formation_fighter(-2), 15),
        (militia(30).with_per_square(1), 30),
    ] {
        assert_eq!(shape(&alone(&[squad(unit, FRONT)]), 0)[0], filled);
    }
}

#[test]
fn a_line_needs_a_good_leader() {
    for (leadership, columns) in [(99, 3), (100, 1)] {
        let leader = Squad::commander(&[DUMMY], Leader::new(leadership));
        let line = squad(militia(36), FRONT.with_formation(Formation::Line)).led_by(0);
        assert_eq!(shape(&alone(&[leader, line]), 1)[1], columns);
    }
}

#[test]
fn the_undisciplined_skirmish_and_take_no_orders_without_a_tight_rein() {
    let orders = STAND.with_hold(2).with_formation(Formation::Line);
    let horde = squad(militia(36).with(Trait::Undisciplined), orders).led_by(0);
    let loose = alone(&[commander(DUMMY, Orders::NONE), horde]);
    assert_eq!(
        loose.orders_of(1),
        Some(FRONT.with_formation(Formation::Skirmish))
    );
    assert_eq!(shape(&loose, 1), [12, 4, 6]);
    let reined = alone(&[commander(DUMMY.with(Trait::TightRein), Orders::NONE), horde]);
    assert_eq!(reined.orders_of(1), Some(orders));
}

#[test]
fn the_armies_mirror_each_other_and_overlaps_spill() {
    let army = [
        commander(DUMMY, Orders::NONE),
        squad(militia(3), Orders::NONE),
        squad(militia(40), FRONT.at(10, 11)),
        squad(giants(9), FRONT.at(10, 11)),
    ];
    let field = field(&army, &army);
    assert_eq!(squares(&field, 0), [(12, 20)].into());
    assert_eq!(squares(&field, 1), [(19, 20)].into());
    assert!(squares(&field, 2).is_disjoint(&squares(&field, 3)));
    for squad in 0..army.len() {
        let mirrored = squares(&field, squad)
            .into_iter()
            .map(|(column, row)| (79 - column, row));
        assert_eq!(squares(&field, army.len() + squad), mirrored.collect());
    }
}

#[test]
fn two_thousand_of_the_largest_size_deploy_and_fight_to_the_end() {
    let titans = |count| {
        squad(
            Unit::new(count, 10, 10).with_weapons(&[SWORD]),
            Orders::NONE,
        )
    };
    let army = [titans(1000), titans(999), titans(1)];
    let field = field(&army, &army);
    let figures = deployment(&field);
    let filled: BTreeSet<_> = figures
        .iter()
        .map(|one| (one.square().column, one.square().row))
        .collect();
    assert_eq!(filled.len(), 2 * Field::MAX_UNITS);
    assert!(
        filled
            .iter()
            .all(|&(column, row)| column < Field::COLUMNS && row < field.rows())
    );
    let tally = sample(&field, 1);
    assert_eq!(tally.wins(0).value() + tally.wins(1).value(), 1.0);
    assert!(tally.rounds().value() < 150.0);
}
