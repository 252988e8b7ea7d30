//! Split fire: a unit's attacks with only some of its guns.

use super::{Candidate, Candidates};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::units::{Fired, Phase};
use itertools::Itertools;

/// How a unit's guns are shared out. Each gun is a group of its own, except that the last group has
/// all the guns that are left.
#[derive(Clone)]
pub(super) struct GunGroups {
    /// Each gun with the copies of it that may fire.
    guns: Vec<(Gun, u16)>,
    groups: usize,
}

impl GunGroups {
    /// Those of a candidate's weapons that are in the groups of its parts.
    pub(super) fn fired_by(&self, candidate: &Candidate<'_>) -> Vec<Fired> {
        let kept = candidate.fired.iter().filter_map(|fired| {
            let own = gun_of(candidate, fired);
            let index = self.guns.iter().position(|&(gun, _)| gun == own)?;
            let count = fired.count.min(self.guns[index].1);
            let group = index.min(self.groups - 1);
            (candidate.parts & (1 << group) != 0).then_some(Fired { count, ..*fired })
        });
        kept.collect()
    }
}

impl<'a> Candidates<'a> {
    /// Adds each unit's attacks with only some of its guns.
    pub(in crate::wh40k::turn) fn add_splits(&mut self, forces: &Forces<'a>) {
        // Each group doubles a unit's candidates.
        let most_groups = match forces.attackers.len() {
            0..=4 => 4,
            5..=8 => 3,
            _ => 2,
        };
        let activations = self.all.iter().map(Candidate::activation).unique();
        let shooting = activations.filter(|&(_, phase)| phase != Some(Phase::Melee));
        for activation in shooting.collect_vec() {
            let mut own = (self.all.iter_mut())
                .filter(|candidate| candidate.activation() == activation)
                .collect_vec();
            let guns = guns_for_any_target(&own);
            let groups = guns.len().min(most_groups);
            if groups < 2 {
                continue;
            }
            let whole = (1 << groups) - 1;
            own.iter_mut().for_each(|candidate| candidate.parts = whole);
            let groups = GunGroups { guns, groups };
            let mut more = Vec::new();
            for candidate in own.iter().filter(|candidate| candidate.stratagem.is_none()) {
                more.extend((1..whole).map(|parts| split(candidate, &groups, parts)));
            }
            self.all.extend(more);
        }
    }
}

/// The attack with only those groups of guns whose bits are in `parts`.
fn split<'a>(whole: &Candidate<'a>, groups: &GunGroups, parts: u8) -> Candidate<'a> {
    let mut split = Candidate {
        parts,
        split: Some(groups.clone()),
        ..whole.clone()
    };
    split.fired = groups.fired_by(&split);
    split
}

/// One of a unit's weapons, in whichever of its modes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gun {
    WithModes { member: usize, group: u16 },
    Row(usize),
}

fn gun_of(candidate: &Candidate<'_>, fired: &Fired) -> Gun {
    let arm = candidate.engagement.arm(fired.row);
    match arm.member().zip(arm.mode_group()) {
        Some((member, group)) => Gun::WithModes { member, group },
        None => Gun::Row(fired.row),
    }
}

/// The weapons that a unit can split, each with the fewest copies that it uses against any target.
/// With more, a model might fire its pistol at one target and its gun at another.
fn guns_for_any_target(candidates: &[&mut Candidate<'_>]) -> Vec<(Gun, u16)> {
    let plain = || candidates.iter().filter(|candidate| candidate.is_plain());
    let count_in = |candidate: &Candidate<'_>, gun: Gun| -> u16 {
        let own = candidate
            .fired
            .iter()
            .filter(|fired| gun_of(candidate, fired) == gun);
        own.map(|fired| fired.count).sum()
    };
    let all = plain()
        .flat_map(|candidate| candidate.fired.iter().map(|fired| gun_of(candidate, fired)))
        .unique();
    let fewest = all.map(|gun| {
        (
            gun,
            plain()
                .map(|candidate| count_in(candidate, gun))
                .min()
                .unwrap_or(0),
        )
    });
    fewest.filter(|&(_, count)| count > 0).collect()
}
