//! What would make a volley better: an effect, another firing order or another mode.

use super::EXACT;
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{CheckedWeapon, EffectSpec, Engagement, Fired, Phase};
use itertools::Itertools;
use serde_json::json;

/// Up to this many weapon rows, every order is tried.
const MOST_PERMUTED: usize = 6;
/// Differences under this are rounding.
const NOISE: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Means {
    slain: f64,
    wounds: f64,
    wipe: f64,
}

impl Means {
    fn of(engagement: &Engagement<'_>, fired: &[Fired]) -> Outcome<Self> {
        engagement.solve(fired, |odds| Self {
            slain: odds.slain().mean(),
            wounds: odds.wounds_lost().mean(),
            wipe: odds.wipe(),
        })
    }

    fn beats(self, other: Self) -> bool {
        self.slain > other.slain + NOISE
            || self.slain > other.slain - NOISE && self.wounds > other.wounds + NOISE
    }

    fn row(self, name: &str) -> Vec<Cell> {
        vec![
            Cell::text(name),
            Cell::Number(self.slain, 2),
            Cell::Number(self.wounds, 2),
            Cell::Share(self.wipe),
        ]
    }
}

pub(super) fn what_helps(
    engagement: &Engagement<'_>,
    phase: Option<Phase>,
    work: &Work,
) -> Outcome<Report> {
    let (boosts, now) = (
        EffectSpec::boosts(),
        Means::of(engagement, &engagement.choose(phase)?)?,
    );
    let mut ranked = work.map(&boosts, |boost| {
        let boosted = engagement.clone().with_effects(&[boost.to_kernel()?]);
        Ok((boost.words(), Means::of(&boosted, &boosted.choose(phase)?)?))
    })?;
    ranked.sort_by(|(_, a), (_, b)| b.wounds.total_cmp(&a.wounds));
    let gain = |means: &Means| means.wounds - now.wounds;
    let (names, gains): (Vec<String>, Vec<f64>) = ranked
        .iter()
        .filter(|(_, means)| gain(means) > NOISE)
        .map(|(name, means)| (name.clone(), gain(means)))
        .unzip();
    let verdict = match names.first() {
        Some(best) => format!(
            "{best} helps most: {} wounds, on top of {}.",
            format::signed(gains[0], 2),
            format::fixed(now.wounds, 2)
        ),
        None => "None of the usual effects helps here.".to_owned(),
    };
    let row = |(name, means): &(String, Means)| {
        vec![
            Cell::text(name),
            Cell::Change(gain(means), 2),
            Cell::Change(means.slain - now.slain, 2),
            Cell::Share(means.wipe),
        ]
    };
    let entry = |(name, means): &(String, Means)| json!({ "effect": name, "wounds_gained": gain(means), "slain_gained": means.slain - now.slain, "wipe": means.wipe });
    let chart = Chart {
        title: "The gain from each effect on its own".to_owned(),
        x: Axis::new("Extra wounds lost, on average", Scale::Number),
        y: Axis::new("Effect", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Extra wounds", &gains)]),
    };
    Ok(Report {
        verdict,
        method: EXACT.to_owned(),
        charts: (!gains.is_empty()).then_some(chart).into_iter().collect(),
        tables: vec![Table::new(
            "",
            ["Effect", "Wounds lost", "Models slain", "Unit destroyed"],
            ranked.iter().map(row),
        )],
        json: json!({ "helps": ranked.iter().map(entry).collect::<Vec<_>>() }),
        ..Report::default()
    })
}

pub(super) fn best_order(
    engagement: &Engagement<'_>,
    listed: &[Fired],
    work: &Work,
) -> Outcome<Report> {
    let now = Means::of(engagement, listed)?;
    let (mut order, mut best) = (listed.to_vec(), now);
    loop {
        let rivals = neighbours(engagement, &order);
        let results = work.map(&rivals, |rival| Means::of(engagement, rival))?;
        let winner = rivals
            .into_iter()
            .zip(results)
            .fold((order.clone(), best), |best, rival| {
                if rival.1.beats(best.1) { rival } else { best }
            });
        if winner.0 == order {
            break;
        }
        (order, best) = winner;
    }
    let name = |fired: &Fired| engagement.attacker.weapons[fired.row].row.title(fired.row);
    let words = |order: &[Fired]| order.iter().map(name).join(", then ");
    let verdict = if order == listed {
        "No other order or mode does better than the one listed.".to_owned()
    } else {
        format!(
            "Attack with {}: {} models slain on average.",
            words(&order),
            format::signed(best.slain - now.slain, 3)
        )
    };
    let columns = |first: &'static str| [first, "Mean slain", "Mean wounds lost", "Unit destroyed"];
    let alone = |(row, gun): (usize, &CheckedWeapon<'_>)| {
        Ok(Means::of(
            engagement,
            &[Fired {
                row,
                count: gun.row.count,
            }],
        )?
        .row(&gun.row.title(row)))
    };
    let alone: Vec<Vec<Cell>> = engagement
        .attacker
        .weapons
        .iter()
        .enumerate()
        .map(alone)
        .collect::<Outcome<_>>()?;
    let search = if listed.len() <= MOST_PERMUTED {
        "Every order was tried"
    } else {
        "Weapons were moved one at a time until no move helped"
    };
    Ok(Report {
        verdict,
        method: format!(
            "{EXACT} {search}, and every other mode of each weapon. Best means most models slain, then most wounds."
        ),
        tables: vec![
            Table::new(
                "",
                columns("Order"),
                [
                    best.row(&format!("Best: {}", words(&order))),
                    now.row(&format!("Listed: {}", words(listed))),
                ],
            ),
            Table::new("Each weapon and mode on its own", columns("Weapon"), alone),
        ],
        json: json!({ "order": order.iter().map(|fired| fired.row).collect::<Vec<_>>(), "slain_gained": best.slain - now.slain, "wounds_gained": best.wounds - now.wounds }),
        ..Report::default()
    })
}

/// The other orders worth trying next, and this order with one weapon in another mode.
fn neighbours(engagement: &Engagement<'_>, order: &[Fired]) -> Vec<Vec<Fired>> {
    let changed = |change: &dyn Fn(&mut Vec<Fired>)| {
        let mut order = order.to_vec();
        change(&mut order);
        order
    };
    let places = || 0..order.len();
    let mut rivals: Vec<Vec<Fired>> = if order.len() <= MOST_PERMUTED {
        order.iter().copied().permutations(order.len()).collect()
    } else {
        let moved = |(from, to): (usize, usize)| {
            changed(&|order| {
                if from < to {
                    order[from..=to].rotate_left(1)
                } else {
                    order[to..=from].rotate_right(1)
                }
            })
        };
        places()
            .cartesian_product(places())
            .filter(|(from, to)| from != to)
            .map(moved)
            .collect()
    };
    let weapons = &engagement.attacker.weapons;
    for (place, row) in places().cartesian_product(0..weapons.len()) {
        if weapons[row].mode_group.is_some()
            && weapons[row].mode_group == weapons[order[place].row].mode_group
        {
            rivals.push(changed(&|order| {
                order[place] = Fired {
                    row,
                    count: order[place].count.min(weapons[row].row.count),
                }
            }));
        }
    }
    rivals
}
