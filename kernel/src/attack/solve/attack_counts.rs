//! The odds of each number of attacks.

use crate::Error;
use crate::attack::pool::Pool;
use crate::attack::sequence::rolls::OneDie;
use crate::attack::sequence::{Attacks, Profile};
use crate::attack::unit_effects::Use;
use crate::dice::series::{self, add, add_scaled, part, part_mut};
use crate::memory::{take, take_zeroed};

/// Fills `odds` for a pool. It needs four times as much scratch, or five for several rows.
pub(super) fn fill(
    pool: &Pool<'_>,
    profile: &Profile,
    odds: &mut [f64],
    scratch: &mut [f64],
) -> Result<(), Error> {
    let leaves_single = profile.leaves_unused(Use::RerollAttacks);
    for group in pool.groups(profile) {
        if group.index == pool.index {
            fill_group(&group.each, group.weapons, leaves_single, odds, scratch)?;
        } else {
            let mut scratch = &mut *scratch;
            let more = take(&mut scratch, odds.len())?;
            fill_group(&group.each, group.weapons, leaves_single, more, scratch)?;
            convolve(odds, more, take(&mut scratch, odds.len())?);
        }
    }
    Ok(())
}

/// With `leaves_single`, only the cases count in which no roll wants the single re-roll.
fn fill_group(
    each: &Attacks,
    weapons: u32,
    leaves_single: bool,
    odds: &mut [f64],
    scratch: &mut [f64],
) -> Result<(), Error> {
    let amount = each.rolled.amount;
    let is_fixed = each.for_total(amount.min()) == each.for_total(amount.max())
        && each.rapid_fire.min() == each.rapid_fire.max();
    odds.fill(0.0);
    if is_fixed {
        add(odds, (each.most() * weapons) as usize, 1.0);
        return Ok(());
    }
    match each.rolled.one_die.get() {
        _ if leaves_single => fill_unchanged(each, weapons, odds, scratch)?,
        Some(change) => add_rolled_changing_a_die(each, weapons, change, odds, scratch)?,
        None => add_rolled(each, weapons, odds, scratch)?,
    }
    if each.rapid_fire.max() > 0 {
        add_rapid_fire(each, weapons, odds, scratch)?;
    }
    Ok(())
}

/// Adds the odds of the Attacks characteristics together. A single re-roll goes to the lowest.
fn add_rolled(
    each: &Attacks,
    weapons: u32,
    odds: &mut [f64],
    mut scratch: &mut [f64],
) -> Result<(), Error> {
    let length = odds.len();
    let amount = each.rolled.amount;
    let one = take(&mut scratch, length)?;
    let mut all = take(&mut scratch, length)?;
    let mut above = take(&mut scratch, length)?;
    let spare = take(&mut scratch, length)?;
    // The odds of the total, where no roll below `floor` could take the single re-roll.
    let mut sum_from = |floor: i32, sum: &mut [f64]| {
        one.fill(0.0);
        each.rolled.for_each(
            |total| total >= floor,
            |total, chance| add(one, each.for_total(total) as usize, chance),
        );
        let most = each.for_total(amount.max()) as usize;
        series::power(sum, part(one, 0, most + 1), weapons, spare);
    };
    sum_from(i32::MIN, all);
    for lowest in amount.min()..amount.max() {
        if !each.rolled.takes_single(lowest) {
            continue;
        }
        sum_from(lowest + 1, above);
        // What is left has `lowest` as its lowest roll, which is taken out and rolled again.
        for (all, above) in all.iter_mut().zip(&*above) {
            *all = (*all - above).max(0.0);
        }
        let without_it = part(all, each.for_total(lowest) as usize, length);
        amount.for_each(|again, chance| {
            let shifted = part_mut(odds, each.for_total(again) as usize, length);
            add_scaled(shifted, without_it, chance);
        });
        core::mem::swap(&mut all, &mut above);
    }
    add_scaled(odds, all, 1.0);
    Ok(())
}

/// Fills `odds` with the cases in which no roll is changed.
fn fill_unchanged(
    each: &Attacks,
    weapons: u32,
    odds: &mut [f64],
    mut scratch: &mut [f64],
) -> Result<(), Error> {
    let quantity = &each.rolled;
    let one = take_zeroed(
        &mut scratch,
        each.for_total(quantity.amount.max()) as usize + 1,
    )?;
    let mut record = |total, chance| add(one, each.for_total(total) as usize, chance);
    match quantity.one_die.get() {
        Some(change) => quantity.for_each_shown(&mut |shown, chance| {
            if !change.is_wanted(quantity, shown) {
                record(shown.total, chance);
            }
        }),
        None => quantity.for_each(|_| false, record),
    }
    series::power(odds, one, weapons, take(&mut scratch, odds.len())?);
    Ok(())
}

/// As [`add_rolled`], where the first of the lowest dice is changed. The cases differ in that die's face.
fn add_rolled_changing_a_die(
    each: &Attacks,
    weapons: u32,
    change: OneDie,
    odds: &mut [f64],
    mut scratch: &mut [f64],
) -> Result<(), Error> {
    fill_unchanged(each, weapons, odds, scratch)?;
    let quantity = &each.rolled;
    let one = take(
        &mut scratch,
        each.for_total(quantity.amount.max()) as usize + 1,
    )?;
    let spare = take(&mut scratch, odds.len())?;
    // The sum of the weapons so far, before the die has turned up and after.
    let before = take(&mut scratch, odds.len())?;
    let after = take(&mut scratch, odds.len())?;
    // One weapon's odds, where no die below `floor` could be changed.
    let fill_from = |floor: i32, one: &mut [f64]| {
        one.fill(0.0);
        quantity.for_each_shown(&mut |shown, chance| {
            if shown.lowest_die >= floor || !change.is_wanted(quantity, shown) {
                add(one, each.for_total(shown.total) as usize, chance);
            }
        });
    };
    let fill_changed = |face: i32, one: &mut [f64]| {
        one.fill(0.0);
        quantity.for_each_shown(&mut |shown, chance| {
            if shown.lowest_die == face && change.is_wanted(quantity, shown) {
                (change.outcome(quantity, shown)).for_each(|total, share| {
                    add(one, each.for_total(total) as usize, chance * share)
                });
            }
        });
    };
    for face in 1..i32::from(quantity.amount.sides()) {
        before.fill(0.0);
        after.fill(0.0);
        add(before, 0, 1.0);
        for _ in 0..weapons {
            fill_from(face, one);
            convolve(after, one, spare);
            fill_changed(face, one);
            series::add_convolution(after, before, one);
            fill_from(face + 1, one);
            convolve(before, one, spare);
        }
        add_scaled(odds, after, 1.0);
    }
    Ok(())
}

fn add_rapid_fire(
    each: &Attacks,
    weapons: u32,
    odds: &mut [f64],
    mut scratch: &mut [f64],
) -> Result<(), Error> {
    let one = take_zeroed(&mut scratch, each.rapid_fire.max() as usize + 1)?;
    let all = take(&mut scratch, odds.len())?;
    let spare = take(&mut scratch, odds.len())?;
    each.rapid_fire
        .for_each(|extra, chance| add(one, extra as usize, chance));
    series::power(all, one, weapons, spare);
    convolve(odds, all, spare);
    Ok(())
}

/// Turns `odds` into those of its sum with another count. `spare` is as long as it.
fn convolve(odds: &mut [f64], other: &[f64], spare: &mut [f64]) {
    series::set_scaled(spare, odds, 1.0);
    odds.fill(0.0);
    series::add_convolution(odds, spare, other);
}
