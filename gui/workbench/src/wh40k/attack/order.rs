//! Searches for the best order of weapons, and the best mode of each.

use super::EXACT;
use super::means::Means;
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::units::{Budget, Engagement, Fired};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::Arm;

/// Up to this many weapon rows, every order is tried.
const MOST_PERMUTED: usize = 6;

const CUT_SHORT: &str =
    "There are too many orders to search, so a better one may have been missed.";

#[derive(Serialize)]
struct OrderResult {
    order: Vec<usize>,
    slain_gained: f64,
    wounds_gained: f64,
}

/// An order of weapons, and what it does.
#[derive(Clone)]
struct Tried {
    order: Vec<Fired>,
    means: Means,
}

fn gain_in_words(result: &OrderResult) -> String {
    let gains = [
        (result.slain_gained, "models slain"),
        (result.wounds_gained, "wounds dealt"),
    ];
    match gains.into_iter().find(|&(gain, _)| gain >= 0.0005) {
        Some((gain, what)) => format!("{} more {what} on average", format::fixed(gain, 3)),
        None => "it is better by a hair".to_owned(),
    }
}

pub(super) fn report(engagement: &Engagement<'_>, fired: &[Fired], work: &Work) -> Outcome<Report> {
    let mut budget = Budget::of_a_view();
    budget.reserve(
        engagement.cost_of_choosing()?,
        "use fewer attacks or a smaller target",
    )?;
    let listed = Tried {
        order: fired.to_vec(),
        means: Means::of(engagement, fired)?,
    };
    let Searched { best, is_complete } = search(engagement, listed.clone(), budget, work)?;
    let result = OrderResult {
        order: best.order.iter().map(|fired| fired.row).collect(),
        slain_gained: best.means.slain - listed.means.slain,
        wounds_gained: best.means.wounds - listed.means.wounds,
    };
    let best_order = in_words(engagement, &best.order);
    let verdict = if best.order == listed.order && !is_complete {
        "None of the other orders that were tried does better than the one listed.".to_owned()
    } else if best.order == listed.order {
        "No other order or mode does better than the one listed.".to_owned()
    } else {
        format!("Attack with {best_order}: {}.", gain_in_words(&result))
    };
    let orders = [
        cells(&format!("Best: {best_order}"), best.means),
        cells(
            &format!("Listed: {}", in_words(engagement, fired)),
            listed.means,
        ),
    ];
    Ok(Report {
        verdict,
        method: method(fired.len(), is_complete),
        warnings: if is_complete {
            Vec::new()
        } else {
            vec![CUT_SHORT.to_owned()]
        },
        tables: vec![
            Table::new("", columns("Order"), orders),
            weapons_alone(engagement, work)?,
        ],
        json: report::to_json(&result),
        ..Report::default()
    })
}

struct Searched {
    best: Tried,
    /// Whether the search ended by itself, and not for lack of budget.
    is_complete: bool,
}

/// Goes to the best neighbouring order until none is better.
fn search(
    engagement: &Engagement<'_>,
    mut best: Tried,
    mut budget: Budget,
    work: &Work,
) -> Outcome<Searched> {
    let cost = engagement.cost(&best.order)?;
    loop {
        let mut rivals = reordered(&best.order);
        rivals.extend(in_other_modes(engagement, &best.order));
        let affordable = budget.solves_left(cost);
        let is_complete = rivals.len() <= affordable;
        if !is_complete {
            rivals = likeliest(engagement, &best.order, rivals, affordable);
        }
        budget.reserve(cost * rivals.len() as u64, "use fewer weapons")?;

        let results = work.map(&rivals, |rival| Means::of(engagement, rival))?;
        let mut has_improved = false;
        for (order, means) in rivals.into_iter().zip(results) {
            if means.beats(best.means) {
                best = Tried { order, means };
                has_improved = true;
            }
        }
        if !has_improved || !is_complete {
            return Ok(Searched { best, is_complete });
        }
    }
}

/// The orders to try when not all can be: the heaviest damage first, which wastes the least, then
/// last, and then a spread of the others.
fn likeliest(
    engagement: &Engagement<'_>,
    order: &[Fired],
    others: Vec<Vec<Fired>>,
    most: usize,
) -> Vec<Vec<Fired>> {
    let mut lightest_first = order.to_vec();
    lightest_first.sort_by_key(|fired| engagement.arm(fired.row).weapon().damage().max());
    let heaviest_first = lightest_first.iter().rev().copied().collect();
    let stride = others.len().div_ceil(most.max(1)).max(1);
    [heaviest_first, lightest_first]
        .into_iter()
        .chain(others.into_iter().step_by(stride))
        .take(most)
        .collect()
}

/// Every order of a few weapons. Of more, every order with one weapon moved.
fn reordered(order: &[Fired]) -> Vec<Vec<Fired>> {
    if order.len() <= MOST_PERMUTED {
        return order.iter().copied().permutations(order.len()).collect();
    }
    let mut orders = Vec::new();
    for from in 0..order.len() {
        for to in (0..order.len()).filter(|&to| to != from) {
            let mut moved = order.to_vec();
            let weapon = moved.remove(from);
            moved.insert(to, weapon);
            orders.push(moved);
        }
    }
    orders
}

/// The same order, with one weapon in another mode.
fn in_other_modes(engagement: &Engagement<'_>, order: &[Fired]) -> Vec<Vec<Fired>> {
    let group_of = |arm: Arm<'_>| arm.member().zip(arm.mode_group());
    let mut orders = Vec::new();
    for (index, fired) in order.iter().enumerate() {
        let Some(group) = group_of(engagement.arm(fired.row)) else {
            continue;
        };
        for row in engagement
            .arms()
            .positions(|mode| group_of(mode) == Some(group))
        {
            let mut changed = order.to_vec();
            changed[index] = Fired {
                row,
                count: fired.count.min(engagement.arm(row).weapon().count()),
            };
            orders.push(changed);
        }
    }
    orders
}

fn method(weapons: usize, is_complete: bool) -> String {
    if !is_complete {
        return format!(
            "{EXACT} Best means most models slain, then most wounds, among the orders tried."
        );
    }
    let search = if weapons <= MOST_PERMUTED {
        "Every order was tried"
    } else {
        "Weapons were moved one at a time until no move helped"
    };
    format!(
        "{EXACT} {search}, and every other mode of each weapon. Best means most models slain, then most wounds."
    )
}

fn weapons_alone(engagement: &Engagement<'_>, work: &Work) -> Outcome<Table> {
    let mut table = Table::new("Each weapon and mode on its own", columns("Weapon"), []);
    for (row, weapon) in engagement.attacker.weapons.iter().enumerate() {
        work.go_on()?;
        let means = Means::of(
            engagement,
            &[Fired {
                row,
                count: weapon.row.count,
            }],
        )?;
        table.rows.push(cells(&weapon.row.title(row), means));
    }
    Ok(table)
}

fn in_words(engagement: &Engagement<'_>, order: &[Fired]) -> String {
    order
        .iter()
        .map(|fired| engagement.weapon_title(fired.row))
        .join(", then ")
}

fn columns(first: &str) -> [&str; 4] {
    [first, "Mean slain", "Mean wounds lost", "Unit destroyed"]
}

fn cells(name: &str, means: Means) -> Vec<Cell> {
    vec![
        Cell::text(name),
        Cell::Number(means.slain, 2),
        Cell::Number(means.wounds, 2),
        Cell::Share(means.wipe),
    ]
}
