//! "One blow": the exact odds of each weapon of one army against each kind of unit in the other.

mod report;
mod strike;

use crate::base::{Outcome, Problem};
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::spec::army::numbered;
use crate::dominions::troop::Troop;
use crate::question::Work;
use crate::report::{Report, Side, format};
use itertools::iproduct;
use strike::{Fighter, Strike};
use wargauge_kernel::morale::full::field::Armoury;

const MOST_BLOWS: usize = 5000;

pub(super) fn report(field: &CheckedField, striker: Side, work: &Work) -> Outcome<Report> {
    let attackers = kinds(field, striker);
    let targets = kinds(field, striker.other());
    let strikes = field.with_kernel(|kernel| {
        let armoury = kernel.armoury();
        let swings: Vec<(&Fighter<'_>, usize)> = (attackers.iter())
            .flat_map(|attacker| (0..weapons(attacker, &armoury)).map(move |nth| (attacker, nth)))
            .collect();
        if swings.len() * targets.len() > MOST_BLOWS {
            return Err(Problem::new(format!(
                "{} against {} of unit are more than the limit of {MOST_BLOWS} blows; use fewer kinds",
                format::plural(swings.len(), "weapon"),
                format::plural(targets.len(), "kind")
            )));
        }
        let pairs: Vec<_> = iproduct!(swings, &targets).collect();
        work.map(&pairs, |&((attacker, nth), target)| Strike::new(field, &armoury, attacker, nth, target))
    })?;
    Ok(Report {
        warnings: field.unit_warnings.clone(),
        ..report::of(&strikes, &attackers, striker)
    })
}

/// How many weapons a unit and its mount have.
fn weapons(fighter: &Fighter<'_>, armoury: &Armoury<'_>) -> usize {
    let mount = fighter
        .unit
        .mount()
        .and_then(|index| armoury.shapes().get(usize::from(index)));
    fighter.unit.weapons().len() + mount.map_or(0, |mount| mount.weapons().len())
}

/// An army's different kinds of unit. Unlike kinds of one name are numbered.
fn kinds(field: &CheckedField, side: Side) -> Vec<Fighter<'_>> {
    let mut seen: Vec<Troop> = Vec::new();
    let mut kinds = Vec::new();
    for group in &field.sides[side.index()].groups {
        for (troop, unit) in group.troops.iter().zip(&group.units) {
            let one = Troop {
                count: 1,
                ..troop.clone()
            };
            if seen.contains(&one) {
                continue;
            }
            let name = if troop.name.trim().is_empty() {
                &group.name
            } else {
                &troop.name
            };
            kinds.push(Fighter {
                name: name.clone(),
                unit,
                is_commander: group.is_commander(),
            });
            seen.push(one);
        }
    }
    let names = numbered(kinds.iter().map(|kind| kind.name.as_str()));
    for (kind, name) in kinds.iter_mut().zip(names) {
        kind.name = name;
    }
    kinds
}
