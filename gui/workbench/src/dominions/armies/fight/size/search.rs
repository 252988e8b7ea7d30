//! Finds the size of a squad at which a sampled chance to win crosses the wanted one.
//!
//! It doubles and then halves, giving each size only the trials that it takes to tell which side of
//! the wanted chance it is on. Every step depends on the trials alone, so a seed fixes the result.

use crate::base::{CONFIDENCE_95, Outcome};
use crate::dominions::armies::solving::odds::Share;
use crate::report::Side;
use itertools::Itertools;
use std::collections::BTreeMap;

/// Standard errors by which a size must miss the wanted chance for the search to move on early.
/// It is more than usual because each size is looked at several times.
const DECISIVE: f64 = 3.0;
/// About this many evenly spaced sizes are tried for the curve.
const POINTS_OF_THE_CURVE: u32 = 12;
/// A point of the curve gets this many times fewer trials than one that decides the answer.
const CURVE_SAVING: u64 = 4;

/// What is asked.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Whose squad grows.
    pub(super) side: Side,
    /// The player's wanted chance to win.
    pub(super) chance: f64,
    /// The size that the squad has now.
    pub(super) start: u32,
    /// The largest that it may have.
    pub(super) limit: u32,
}

/// What is known of one size.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) win: Share,
    pub(super) trials: u64,
    /// The most trials that it may get.
    pub(super) allowed: u64,
}

/// The sizes that have been tried.
pub(super) struct Curve {
    pub(super) goal: Goal,
    pub(super) points: BTreeMap<u32, Point>,
}

/// A size to try, and the trials that it should have in all. With none, it gets a first few.
type Step = (u32, Option<u64>);

impl Curve {
    /// Searches with `sample`, which carries out a step, and shows `rough` the curve after each.
    pub(super) fn search(
        goal: Goal,
        mut sample: impl FnMut(u32, Option<u64>) -> Outcome<Point>,
        mut rough: impl FnMut(&Self) -> Outcome<()>,
    ) -> Outcome<Self> {
        let mut curve = Self {
            goal,
            points: BTreeMap::new(),
        };
        // Three sizes give the first rough curve a shape.
        let first_sizes = [goal.start / 2, goal.start, 2 * goal.start];
        for size in first_sizes
            .map(|size| size.clamp(1, goal.limit))
            .into_iter()
            .dedup()
        {
            curve.points.insert(size, sample(size, None)?);
        }
        rough(&curve)?;
        while let Some((size, trials)) = curve.narrowing().or_else(|| curve.filling_in()) {
            curve.points.insert(size, sample(size, trials)?);
            rough(&curve)?;
        }
        Ok(curve)
    }

    /// Whether the squad is large enough to win, or if it is the enemy's, too large to beat.
    fn has_crossed(&self, point: &Point) -> bool {
        let wins = point.win.value >= self.goal.chance;
        wins == (self.goal.side == Side::Own)
    }

    /// Whether a point is on its side of the wanted chance by more than so many standard errors.
    fn is_clear(&self, point: &Point, errors: f64) -> bool {
        let chance = self.goal.chance;
        let error = (chance * (1.0 - chance) / point.trials as f64).sqrt();
        (point.win.value - chance).abs() > errors * error.max(point.win.error)
    }

    /// The first size tried that has crossed, and the one tried before it.
    fn bracket(&self) -> (Option<u32>, Option<u32>) {
        let crossed = self
            .points
            .iter()
            .find(|(_, point)| self.has_crossed(point));
        let above = crossed.map(|(&size, _)| size);
        let below = self.points.range(..above.unwrap_or(u32::MAX)).next_back();
        (below.map(|(&size, _)| size), above)
    }

    /// More trials for a size, unless it has all that it may get.
    fn more_trials(&self, size: u32, saving: u64) -> Option<Step> {
        let point = self.points[&size];
        let most = point.allowed / saving;
        (point.trials < most).then_some((size, Some(most.min(4 * point.trials))))
    }

    /// The next step towards the crossing.
    fn narrowing(&self) -> Option<Step> {
        let limit = self.goal.limit;
        let (below, above) = self.bracket();
        let ends = || below.into_iter().chain(above);
        let mut doubtful = ends().filter(|size| !self.is_clear(&self.points[size], DECISIVE));
        if let Some(step) = doubtful.find_map(|size| self.more_trials(size, 1)) {
            return Some(step);
        }
        let untried = match (below.unwrap_or(0), above) {
            (below, None) => (below < limit).then(|| limit.min(2 * below)),
            (below, Some(above)) => (above - below > 1).then(|| below.midpoint(above)),
        };
        let for_the_answer = || self.more_trials(self.shown_size()?, 1);
        untried.map(|size| (size, None)).or_else(for_the_answer)
    }

    /// The next step towards an even curve. It may turn up an earlier crossing.
    fn filling_in(&self) -> Option<Step> {
        let limit = self.goal.limit;
        let (_, above) = self.bracket();
        let end = above.map_or(limit, |size| limit.min((size + size / 2).max(size + 2)));
        let stride = end.div_ceil(POINTS_OF_THE_CURVE);
        let even = (stride..=end).step_by(stride as usize);
        let is_missing = |size: &u32| {
            let near = size - stride / 3..=size + stride / 3;
            self.points.range(near).next().is_none()
        };
        let missing = even
            .filter(is_missing)
            .chain([1])
            .find(|size| !self.points.contains_key(size));
        let rough = || {
            let mut sizes = self.points.range(..=end);
            sizes.find_map(|(&size, _)| self.more_trials(size, CURVE_SAVING))
        };
        missing.map(|size| (size, None)).or_else(rough)
    }

    /// The fewest of the player's that win, or the most of the enemy's that he beats.
    pub(super) fn answer(&self) -> Option<u32> {
        let (below, above) = self.bracket();
        match self.goal.side {
            Side::Own => above,
            Side::Enemy => below,
        }
    }

    /// The answer, or if there is none, the size that is best for the player.
    pub(super) fn shown_size(&self) -> Option<u32> {
        let by_wins = |one: &(&u32, &Point), other: &(&u32, &Point)| {
            one.1.win.value.total_cmp(&other.1.win.value)
        };
        let points = self.points.iter();
        let best = match self.goal.side {
            Side::Own => points.max_by(by_wins),
            Side::Enemy => points.rev().max_by(by_wins),
        };
        self.answer().or(best.map(|(&size, _)| size))
    }

    /// The least and the most that the answer could be, given the noise of the sample.
    pub(super) fn doubt(&self) -> Option<[u32; 2]> {
        let answer = self.answer()?;
        let crossing = self.bracket().1.unwrap_or(answer + 1);
        let is_clearly = |point: &Point, has_crossed: bool| {
            self.has_crossed(point) == has_crossed && self.is_clear(point, CONFIDENCE_95)
        };
        let last_before =
            (self.points.range(..crossing)).rfind(|(_, point)| is_clearly(point, false));
        let first_after =
            (self.points.range(crossing..)).find(|(_, point)| is_clearly(point, true));
        let before = last_before.map_or(0, |(&size, _)| size);
        let after = first_after.map(|(&size, _)| size);
        Some(match self.goal.side {
            Side::Own => [before + 1, after.unwrap_or(self.goal.limit)],
            Side::Enemy => [before, after.map_or(self.goal.limit, |size| size - 1)],
        })
    }

    /// A smaller and a larger size, where the larger clearly does worse for its own army.
    pub(super) fn reversal(&self) -> Option<[u32; 2]> {
        /// Very many pairs are compared.
        const BEYOND_NOISE: f64 = 4.0;
        let pairs = self.points.iter().array_combinations();
        let setbacks = pairs.map(|[(&small, before), (&large, after)]| {
            let change = after.win.value - before.win.value;
            let setback = match self.goal.side {
                Side::Own => -change,
                Side::Enemy => change,
            };
            (
                [small, large],
                setback / before.win.error.hypot(after.win.error),
            )
        });
        let clear = setbacks.filter(|&(_, errors)| errors > BEYOND_NOISE);
        clear
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(sizes, _)| sizes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches a curve whose chances are known.
    fn search(side: Side, start: u32, chance_at: impl Fn(f64) -> f64) -> Curve {
        let goal = Goal {
            side,
            chance: 0.9,
            start,
            limit: 1000,
        };
        let sample = |size: u32, trials: Option<u64>| {
            let (value, trials) = (chance_at(size.into()), trials.unwrap_or(16));
            let error = ((value * (1.0 - value) + 2.0 / trials as f64) / trials as f64).sqrt();
            Ok(Point {
                win: Share { value, error },
                trials,
                allowed: 1000,
            })
        };
        Curve::search(goal, sample, |_| Ok(())).unwrap()
    }

    #[test]
    fn the_crossing_is_found_from_any_start() {
        let rising = |size: f64| (size / 200.5).min(1.0);
        for start in [1, 37, 181, 1000] {
            let own = search(Side::Own, start, rising);
            assert_eq!(own.answer(), Some(181));
            let [low, high] = own.doubt().unwrap();
            assert!((150..181).contains(&low) && (182..230).contains(&high));
            assert_eq!(own.reversal(), None);
            let enemy = search(Side::Enemy, start, |size| 1.0 - rising(size));
            assert_eq!(enemy.answer(), Some(20));
        }
    }

    #[test]
    fn a_chance_that_is_never_crossed_ends_at_the_limits() {
        assert_eq!(search(Side::Own, 20, |_| 0.5).answer(), None);
        assert_eq!(search(Side::Own, 20, |_| 1.0).answer(), Some(1));
        assert_eq!(search(Side::Enemy, 20, |_| 0.5).answer(), None);
        assert_eq!(search(Side::Enemy, 20, |_| 1.0).answer(), Some(1000));
    }

    #[test]
    fn a_squad_that_loses_by_growing_is_noticed() {
        let hump = |size: f64| f64::from((100.0..300.0).contains(&size));
        let curve = search(Side::Own, 600, hump);
        assert_eq!(curve.answer(), Some(100));
        let [small, large] = curve.reversal().unwrap();
        assert!(hump(small.into()) > hump(large.into()));
    }
}
