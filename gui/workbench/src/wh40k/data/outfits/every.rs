//! Lists a datasheet's legal loadouts, by changing one option at a time.

use super::Outfitter;
use super::search::Outfit;
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::units::{Choices, UnitCard};
use itertools::Itertools;
use std::collections::HashSet;

const MOST_LOADOUTS: usize = 500;
const MOST_TRIALS: usize = 10_000;

impl Outfitter<'_> {
    /// The loadouts of this size that differ in wargear or price, and whether those are all.
    pub(crate) fn every(&self, size: u32, work: &Work) -> Outcome<(Vec<UnitCard>, bool)> {
        let first = self.outfit(size, Choices::new());
        let (size, faults_allowed) = (first.loadout.unit.size(), first.loadout.faults.len());
        let mut tried = HashSet::from([Choices::new()]);
        let mut seen = HashSet::from([likeness(&first.loadout.unit)]);
        let mut found = vec![first];
        let mut explored = 0;
        let mut is_cut_short = false;
        while explored < found.len() && !is_cut_short {
            let mut next = changes(&found[explored], size);
            next.retain(|choices| tried.insert(choices.clone()));
            for outfit in work.map(&next, |choices| Ok(self.outfit(size, choices.clone())))? {
                let loadout = &outfit.loadout;
                let is_legal =
                    loadout.unit.size() == size && loadout.faults.len() <= faults_allowed;
                if is_legal && seen.insert(likeness(&loadout.unit)) {
                    found.push(outfit);
                }
            }
            explored += 1;
            is_cut_short = found.len() > MOST_LOADOUTS || tried.len() > MOST_TRIALS;
        }
        let cards = found
            .into_iter()
            .take(MOST_LOADOUTS)
            .map(|outfit| outfit.loadout.unit);
        Ok((cards.collect(), !is_cut_short))
    }
}

fn likeness(card: &UnitCard) -> (Vec<String>, u32) {
    (card.carried().into_iter().sorted().collect(), card.points)
}

/// Each option once more or less often, and as often as it can be.
fn changes(outfit: &Outfit, size: u32) -> Vec<Choices> {
    let mut all = Vec::new();
    for line in outfit.options() {
        let most = line.max.min(size.max(4));
        let counts = [line.count + 1, line.count.saturating_sub(1), most]
            .into_iter()
            .unique();
        for count in
            counts.filter(|count| *count != line.count && (line.min..=most).contains(count))
        {
            let mut choices = outfit.choices.clone();
            line.choose(count, &mut choices);
            all.push(choices);
        }
    }
    all
}
