//! When a squad must check, and with what bonus.

use crate::morale::check::INTACT_BONUS;
use crate::morale::full::{Rules, Switch};
use core::hint::select_unpredictable;

/// The morale problems of a fear hit, for every member and again for the victim. Any lesser hit gives 1.
pub(crate) const FEAR_PROBLEMS: u32 = 1000;
pub(crate) const HEAVY_FEAR: u32 = 10 * FEAR_PROBLEMS;
/// The sides of the die that a small squad's size is held against.
pub(crate) const SMALL_SQUAD_DIE: u32 = 4;

/// A squad is worn down with this much of it left, unless its morale is higher than this.
struct Wear {
    percent_left: u32,
    highest_morale: i32,
}

const USUAL_WEAR: &[Wear] = &[
    Wear {
        percent_left: 80,
        highest_morale: 8,
    },
    Wear {
        percent_left: 75,
        highest_morale: 10,
    },
    Wear {
        percent_left: 70,
        highest_morale: 11,
    },
    Wear {
        percent_left: 60,
        highest_morale: i32::MAX,
    },
];
const ANY_MORALE_WEAR: &[Wear] = &[Wear {
    percent_left: 80,
    highest_morale: i32::MAX,
}];
const LATER_WEAR: &[Wear] = &[
    Wear {
        percent_left: 80,
        highest_morale: 8,
    },
    Wear {
        percent_left: 70,
        highest_morale: 10,
    },
    Wear {
        percent_left: 60,
        highest_morale: 11,
    },
];

/// What decides whether a squad must check.
#[derive(Clone, Copy)]
pub(crate) struct SquadState {
    pub(crate) size: u32,
    pub(crate) alive: u32,
    /// The highest counter of any living member.
    pub(crate) problems: u32,
    pub(crate) average: i32,
    /// Whether fear has struck since the problems were cleared.
    pub(crate) is_afraid: bool,
}

impl SquadState {
    /// The bonus of the check that is due, if one is.
    pub(crate) fn bonus(self, rules: Rules, small_squad_die: impl FnOnce() -> u32) -> Option<i32> {
        let is_small = || {
            self.alive <= SMALL_SQUAD_DIE
                && self.problems >= self.half()
                && self.alive <= small_squad_die()
        };
        let checks_on_any_fear =
            rules.has(Switch::AnyFearChecks) && (self.is_afraid || self.size == 1);
        if rules.has(Switch::WornDown) && self.is_worn_down(rules) {
            Some(0)
        } else if self.problems == 0 {
            None
        } else if (rules.has(Switch::SmallSquads) && is_small()) || checks_on_any_fear {
            Some(0)
        } else if self.size == 1 {
            Some(rules.game.lone_bonus())
        } else {
            (self.problems >= HEAVY_FEAR).then_some(INTACT_BONUS)
        }
    }

    /// The same with as few problems as give the same bonus, so that like states are equal.
    #[inline]
    pub(crate) fn simplified(self) -> Self {
        let is_heavy = self.problems >= HEAVY_FEAR;
        let lighter = self.problems.min(self.half() + 1);
        Self {
            problems: select_unpredictable(is_heavy, HEAVY_FEAR, lighter),
            ..self
        }
    }

    fn half(self) -> u32 {
        (self.alive / 2).min(100)
    }

    fn is_worn_down(self, rules: Rules) -> bool {
        let is_down_to = |percent: u32| self.alive <= self.size * percent / 100;
        let steps = if rules.has(Switch::WearAtAnyMorale) {
            ANY_MORALE_WEAR
        } else if rules.has(Switch::LaterWear) {
            LATER_WEAR
        } else {
            USUAL_WEAR
        };
        let is_reached =
            |step: &Wear| is_down_to(step.percent_left) && self.average <= step.highest_morale;
        if self.problems > self.half() && steps.iter().any(is_reached) {
            return true;
        }
        is_down_to(30) && (self.problems > 0 || rules.has(Switch::RemnantsAlwaysCheck))
    }
}

/// Whether the model counts problems other than fear's. The classic one has no use for them in a squad.
pub(crate) fn counts_lesser_problems(rules: Rules, size: u32) -> bool {
    size == 1 || rules.has(Switch::WornDown) || rules.has(Switch::SmallSquads)
}

/// How an army takes its losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArmyState {
    Firm,
    Shaken,
    Broken,
}

impl ArmyState {
    pub(crate) fn after(lost: u64, whole: u64) -> Self {
        if lost == 0 || 2 * lost < whole {
            Self::Firm
        } else if 4 * lost < 3 * whole {
            Self::Shaken
        } else {
            Self::Broken
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::morale::Game;
    use crate::morale::check::{Contest, average_morale};

    const FULL: Rules = Rules::full(Game::Dom6);

    fn bonus(rules: Rules, size: u32, alive: u32, problems: u32, average: i32) -> Option<i32> {
        SquadState {
            size,
            alive,
            problems,
            average,
            is_afraid: false,
        }
        .bonus(rules, || 4)
    }

    #[test]
    fn each_step_of_wear_starts_at_its_share_problems_and_morale() {
        let later = FULL.with(Switch::LaterWear, true);
        for (rules, alive, morale) in [
            (FULL, 80, 8),
            (FULL, 75, 10),
            (FULL, 70, 11),
            (later, 80, 8),
            (later, 70, 10),
            (later, 60, 11),
        ] {
            assert_eq!(bonus(rules, 100, alive, alive / 2 + 1, morale), Some(0));
            assert_eq!(bonus(rules, 100, alive + 1, 99, morale), None);
            assert_eq!(bonus(rules, 100, alive, alive / 2, morale), None);
            assert_eq!(bonus(rules, 100, alive, 99, morale + 1), None);
        }
        assert_eq!(
            [60, 61].map(|alive| bonus(FULL, 100, alive, 31, 30)),
            [Some(0), None]
        );
        assert_eq!(
            [100, 101].map(|problems| bonus(FULL, 1000, 600, problems, 30)),
            [None, Some(0)]
        );
        // 80% of 19 rounds down.
        assert_eq!(
            [15, 16].map(|alive| bonus(FULL, 19, alive, 99, 8)),
            [Some(0), None]
        );
    }

    #[test]
    fn a_remnant_checks_on_any_problem() {
        assert_eq!(
            [(30, 1), (31, 1), (30, 0)]
                .map(|(alive, problems)| bonus(FULL, 100, alive, problems, 30)),
            [Some(0), None, None]
        );
        assert_eq!(
            [30, 31].map(|alive| bonus(
                FULL.with(Switch::RemnantsAlwaysCheck, true),
                100,
                alive,
                0,
                30
            )),
            [Some(0), None]
        );
    }

    #[test]
    fn a_small_squad_checks_as_often_as_the_die_allows() {
        let checks = |size: u32, problems: u32| {
            (1..=4)
                .filter(|&die| {
                    SquadState {
                        size,
                        alive: size,
                        problems,
                        average: 10,
                        is_afraid: false,
                    }
                    .bonus(FULL, || die)
                        == Some(0)
                })
                .count()
        };
        assert_eq!([1, 2, 3, 4, 5].map(|size| checks(size, 2)), [4, 3, 2, 1, 0]);
        assert_eq!([checks(4, 1), checks(3, 1), checks(1, 0)], [0, 2, 0]);
    }

    #[test]
    fn heavy_fear_keeps_its_bonus_until_the_squad_is_worn_down() {
        assert_eq!(
            [9_999, 10_000].map(|problems| bonus(FULL, 30, 30, problems, 10)),
            [None, Some(4)]
        );
        assert_eq!(
            [FULL, Rules::classic(Game::Dom6)].map(|rules| bonus(rules, 30, 18, 10_000, 10)),
            [Some(0), Some(4)]
        );
        assert_eq!(
            [Rules::full(Game::Dom5), Rules::classic(Game::Dom5)]
                .map(|rules| bonus(rules, 1, 1, 2, 10)),
            [Some(0), Some(4)]
        );
    }

    #[test]
    fn a_simplified_state_has_the_same_bonus() {
        for rules in [FULL, Rules::manual(Game::Dom6), Rules::classic(Game::Dom5)] {
            for (size, alive) in [(1, 1), (4, 3), (10, 4), (10, 7), (30, 9), (1000, 600)] {
                for problems in 0..=HEAVY_FEAR + 1 {
                    let state = SquadState {
                        size,
                        alive,
                        problems,
                        average: 10,
                        is_afraid: false,
                    };
                    let simplified = state.simplified();
                    assert_eq!(state.bonus(rules, || 4), simplified.bonus(rules, || 4));
                }
            }
        }
    }

    #[test]
    fn averages_and_the_survivor_bonus_round_to_the_nearest() {
        assert_eq!(
            [104, 105, -6].map(|sum| average_morale(sum, 10)),
            [10, 11, -1]
        );
        assert_eq!(
            [9, 10, 89, 90].map(|alive| Contest::standard(0, alive, 100).own),
            [0, 1, 4, 5]
        );
    }

    #[test]
    fn an_army_checks_from_half_and_routs_at_three_quarters() {
        use ArmyState::{Broken, Firm, Shaken};
        assert_eq!(
            [49, 50, 74, 75].map(|lost| ArmyState::after(lost, 100)),
            [Firm, Shaken, Shaken, Broken]
        );
    }
}
