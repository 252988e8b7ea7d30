//! Bonuses that are given once for each of something.

use super::Doubt;
use super::checks::{Check, simplified};
use super::drafts::{bonus_of, set_bonus};
use super::scope::{Frame, Scope, Times};
use crate::wh40k::units::{ClauseSpec, ScaleSpec};
use wargauge_kernel::attack::rules::{Count, Fact};

/// More would be no list of options to choose from.
const MOST_STEPS: u8 = 10;

/// A clause as often as its scope says. Where no scenario can count that, the player chooses how often.
/// `most_spent` is the most that the rule has let him spend.
pub(super) fn scaled(
    mut clause: ClauseSpec,
    scope: &Scope,
    most_spent: Option<u8>,
) -> Result<Vec<ClauseSpec>, Doubt> {
    let times = scope.latest(|frame| match frame {
        Frame::ForEach(times) => Some(times),
        _ => None,
    });
    let cap = scope.latest(|frame| match frame {
        &Frame::AtMost(most) => Some(most),
        _ => None,
    });
    let Some(times) = times else {
        return cap.map_or(Ok(vec![clause]), |_| Err(Doubt::NoSuchEffect));
    };
    let step = bonus_of(&clause)
        .filter(|&step| step != 0)
        .ok_or(Doubt::NoSuchEffect)?;
    let most = cap.map(|cap| cap / step.unsigned_abs());
    let (count, every) = match times {
        &Times::Every(count, every) => (count, every),
        Times::OwnModels(tests) if tests.is_empty() => (Count::Models, 1),
        Times::Once | Times::OwnModels(_) | Times::EnemyUnits(_) | Times::Unknown => {
            let most = most.or(most_spent).filter(|&most| most <= MOST_STEPS);
            return chosen(&clause, step, times, most.ok_or(Doubt::NoSuchEffect)?);
        }
    };
    clause.for_each = Some(ScaleSpec { count, every, most });
    Ok(vec![clause])
}

/// An option for each number of times, the highest first.
fn chosen(
    clause: &ClauseSpec,
    step: i8,
    times: &Times,
    most: u8,
) -> Result<Vec<ClauseSpec>, Doubt> {
    if !clause.option.is_empty() {
        return Err(Doubt::NoSuchEffect);
    }
    let option = |count: u8| {
        let mut clause = clause.clone();
        clause.option = format!("x{count}");
        set_bonus(&mut clause, step.saturating_mul(count.cast_signed()));
        match times {
            &Times::EnemyUnits(inches) if count == 1 => {
                Check::Fact(Fact::Within(inches)).add_to(&mut clause);
                clause.free = !clause.switch;
            }
            _ => Check::Provided(format!("it counts {count}")).add_to(&mut clause),
        }
        simplified(clause)
    };
    Ok((1..=most).rev().filter_map(option).collect())
}
