//! Finds the squad that `vary` means, and changes its size.

use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::{Army, SquadSpec};
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::vary::Vary;
use crate::report::Side;
use std::cmp::Reverse;

impl DominionsScenario {
    /// One of the armies of a battle. The player's is like the enemy's unless it is given.
    pub fn army_of(&self, side: Side) -> &Army {
        match (side, &self.caster) {
            (Side::Own, Some(own)) => own,
            (Side::Own, None) | (Side::Enemy, _) => &self.army,
        }
    }

    /// The same, to change it.
    pub fn army_of_mut(&mut self, side: Side) -> &mut Army {
        match side {
            Side::Own => self.caster.get_or_insert_with(|| self.army.clone()),
            Side::Enemy => &mut self.army,
        }
    }

    /// The names of an army's squads, without its commanders.
    fn squad_names(&self, side: Side) -> Vec<String> {
        let army = self.army_of(side);
        army.names().split_off(army.commanders.len())
    }

    /// The squads whose size can be solved for, the player's first.
    pub fn variable_squads(&self) -> Vec<Vary> {
        let of_side = |side| {
            let names = self.squad_names(side).into_iter();
            names.map(move |squad| Vary { side, squad })
        };
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }

    /// The squad that `vary` names. Without that key it is the player's largest, or else the enemy's.
    pub fn varied(&self) -> Option<Vary> {
        let (side, index) = self.varied_squad().ok()?;
        let squad = self.squad_names(side).swap_remove(index);
        Some(Vary { side, squad })
    }

    /// The side of that squad, and its index among the squads there.
    pub(super) fn varied_squad(&self) -> Outcome<(Side, usize)> {
        if let Some(Vary { side, squad }) = &self.vary {
            let index = names::position("squad", squad, &self.squad_names(*side), String::as_str)
                .map_err(|cause| Problem::at("vary.squad", cause))?;
            return Ok((*side, index));
        }
        let largest = |side| {
            let squads = self.army_of(side).squads.iter().enumerate();
            let (index, _) = squads.min_by_key(|(_, squad)| Reverse(size_of(squad)))?;
            Some((side, index))
        };
        Side::BOTH.into_iter().find_map(largest).ok_or_else(|| {
            Problem::at("vary", "neither army has a squad to make larger or smaller")
        })
    }

    /// Gives the varied squad this many units. Its kinds keep their shares, and one whose share
    /// comes to no unit is dropped.
    pub fn resize_varied(&mut self, size: u32) {
        if let Ok((side, index)) = self.varied_squad() {
            self.caster.get_or_insert_with(|| self.army.clone());
            // Another squad may be the largest afterwards.
            self.vary = self.varied();
            let before = self.clone();
            self.resize_squad(side, index, size);
            self.follow_edit(&before);
        }
    }

    pub(super) fn resize_squad(&mut self, side: Side, index: usize, size: u32) {
        // A player with no army of his own must not gain what the enemy does.
        self.army_of_mut(Side::Own);
        let Some(squad) = self.army_of_mut(side).squads.get_mut(index) else {
            return;
        };
        let weights: Vec<u32> = squad.units.iter().map(|troop| troop.count).collect();
        for (troop, count) in squad.units.iter_mut().zip(shared_out(size, &weights)) {
            troop.count = count;
        }
        squad.units.retain(|troop| troop.count > 0);
    }
}

fn size_of(squad: &SquadSpec) -> u64 {
    squad.units.iter().map(|troop| u64::from(troop.count)).sum()
}

/// Shares out a total one at a time, by Sainte-Laguë's rule, so that no kind shrinks as the total grows.
fn shared_out(total: u32, weights: &[u32]) -> Vec<u32> {
    let mut counts = vec![0; weights.len()];
    for _ in 0..total {
        let claim = |kind: usize| f64::from(weights[kind]) / f64::from(2 * counts[kind] + 1);
        let kinds = (0..weights.len()).rev();
        if let Some(kind) = kinds.max_by(|&one, &other| claim(one).total_cmp(&claim(other))) {
            counts[kind] += 1;
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::shared_out;

    #[test]
    fn kinds_keep_their_shares() {
        assert_eq!(shared_out(45, &[28, 2, 15]), [28, 2, 15]);
        assert_eq!(shared_out(90, &[28, 2, 15]), [56, 4, 30]);
        assert_eq!(shared_out(3, &[28, 2, 15]), [2, 0, 1]);
        assert_eq!(shared_out(1, &[5, 5]), [1, 0]);
    }
}
