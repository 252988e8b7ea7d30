//! Why a squad goes, and whose failing that is.

use crate::dominions::armies::solving::odds::{BattleOdds, Measure, Part};
use itertools::Itertools;

/// A way in which units are lost.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    OwnChecks,
    Leaderless,
    ArmyBroken,
    Killed,
}

impl Cause {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::OwnChecks => "Its own morale",
            Self::Leaderless => "No leader left",
            Self::ArmyBroken => "The army breaks",
            Self::Killed => "Killed",
        }
    }
}

/// The share of a group that has been lost by a round in each way.
fn causes(odds: &BattleOdds<'_>, index: usize, round: usize) -> [(Cause, f64); 4] {
    let group = Part::Group(index);
    let routed = odds.mean(group, round, Measure::Routed).value;
    let spread = odds.spread(group, round);
    // A squad is exact only if nothing else can rout it, and may have had hardly any trials.
    let only_follows = odds.is_exact(group) && odds.size(group) > 1;
    let leaderless = if only_follows {
        routed
    } else {
        spread.leaderless()
    };
    let killed = if odds.battle.counts_dead {
        odds.dead(group, round)
    } else {
        0.0
    };
    [
        (Cause::OwnChecks, routed - leaderless - spread.swept_away()),
        (Cause::Leaderless, leaderless),
        (Cause::ArmyBroken, spread.swept_away()),
        (Cause::Killed, killed),
    ]
}

/// The way in which most of a group's losses come about, if it has any.
pub(crate) fn main_cause(odds: &BattleOdds<'_>, index: usize, round: usize) -> Option<Cause> {
    let all = causes(odds, index, round).into_iter();
    let (cause, share) = all.max_by(|one, other| one.1.total_cmp(&other.1))?;
    (share > 0.0).then_some(cause)
}

/// The share of a group that has been lost through nobody else's failing.
pub(crate) fn own_losses(odds: &BattleOdds<'_>, index: usize, round: usize) -> f64 {
    let can_be_led = odds.battle.with_kernel(|kernel| {
        Ok(!kernel.lacks_leader(index) && !kernel.is_beyond_leadership(index))
    });
    let is_own = |cause: Cause| match cause {
        Cause::OwnChecks | Cause::Killed => true,
        Cause::Leaderless => can_be_led == Ok(false),
        Cause::ArmyBroken => false,
    };
    let all = causes(odds, index, round).into_iter();
    all.filter(|&(cause, _)| is_own(cause))
        .map(|(_, share)| share)
        .sum()
}

/// The battle and the index of the group that loses most by itself. Of equals it is the first, so a
/// commander comes before his troops.
pub(crate) fn weakest<'a, 'b>(
    all: &'a [BattleOdds<'b>],
    round: usize,
) -> Option<(&'a BattleOdds<'b>, usize)> {
    let groups = all
        .iter()
        .flat_map(|odds| (0..odds.battle.groups.len()).map(move |index| (odds, index)));
    let losses = groups.map(|(odds, index)| (own_losses(odds, index, round), (odds, index)));
    let mut ranked = losses.sorted_by(|one, other| other.0.total_cmp(&one.0));
    ranked
        .next()
        .filter(|(share, _)| *share > 0.0)
        .map(|(_, group)| group)
}
