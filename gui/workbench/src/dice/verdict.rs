//! The one sentence that sums rolls up.

use crate::report::distribution::Outcomes;
use crate::report::format;

/// Means or variances closer than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

pub(super) fn of(all: &[Outcomes]) -> String {
    let best = first_highest(all, |roll| roll.mean);
    let name = &best.name;
    if all.iter().all(is_test) {
        let chance = format::percent(best.at_least(1));
        return match all {
            [_] => format!("{name} succeeds {chance} of the time."),
            _ => format!("{name} succeeds most often: {chance} of the time."),
        };
    }
    let mean = format::short((best.mean * 100.0).round() / 100.0);
    let steadiest = &first_highest(all, |roll| -roll.variance).name;
    if all.len() == 1 {
        let spread = format::fixed(best.variance.sqrt(), 2);
        format!("{name} averages {mean}, give or take {spread}.")
    } else if all.iter().all(|roll| best.mean - roll.mean < ROUNDING) {
        format!("They all average {mean}, and {steadiest} is the steadiest.")
    } else {
        format!("{name} has the highest average, {mean}, and {steadiest} is the steadiest.")
    }
}

fn first_highest(all: &[Outcomes], measure: fn(&Outcomes) -> f64) -> &Outcomes {
    let mut highest = &all[0];
    for roll in all {
        if measure(roll) > measure(highest) + ROUNDING {
            highest = roll;
        }
    }
    highest
}

/// Whether a roll is a comparison, which gives 1 or 0.
fn is_test(roll: &Outcomes) -> bool {
    let compares = roll.name.contains(['<', '>', '=', '≤', '≥']);
    compares && roll.at_least(0) == 1.0 && roll.at_least(2) == 0.0
}
