//! Finds a good legal loadout, by trying each option once against the best so far.

use super::Outfitter;
use crate::base::Outcome;
use crate::wh40k::data::bsdata::{Loadout, Wargear};
use crate::wh40k::units::{Choices, UnitCard};
use std::collections::HashSet;

/// The most loadouts that are built of one unit at one size.
const MOST_TRIALS: usize = 150;
/// An option must do better than this factor, so that of equals the catalogue's stays.
const WORTH_A_CHANGE: f64 = 1.001;
/// How deep the options that an option opens are followed.
const DEEPEST: usize = 2;

/// A loadout, and the choices that lead to it.
#[derive(Clone)]
pub(super) struct Outfit {
    pub(super) loadout: Loadout,
    pub(super) choices: Choices,
}

impl Outfit {
    /// The options that are wargear. Enhancements belong to a detachment, and honours to a campaign.
    pub(super) fn options(&self) -> Vec<&Wargear> {
        const NO_WARGEAR: [&str; 4] = ["Enhancement", "Crusade", "Modification", "Battle Honour"];
        let mut skipped_from = usize::MAX;
        let mut options = Vec::new();
        for line in &self.loadout.wargear {
            if line.depth > skipped_from {
                continue;
            }
            let is_skipped = NO_WARGEAR.iter().any(|word| {
                line.name
                    .split(' ')
                    .any(|own| own.trim_end_matches('s') == *word)
            });
            skipped_from = if is_skipped { line.depth } else { usize::MAX };
            if !is_skipped && !line.key.is_empty() {
                options.push(line);
            }
        }
        options
    }

    /// The keys of the other options of the same group.
    fn siblings(&self, line: &Wargear) -> Vec<&str> {
        let lines = &self.loadout.wargear;
        let index = lines
            .iter()
            .position(|other| other.key == line.key)
            .unwrap_or(0);
        let is_inside = |other: &&Wargear| other.depth >= line.depth;
        let before = lines[..index].iter().rev().take_while(is_inside);
        let after = lines[index + 1..].iter().take_while(is_inside);
        let level = before
            .chain(after)
            .filter(|other| other.depth == line.depth);
        level.map(|other| other.key.as_str()).collect()
    }
}

struct Search<'s, 'a> {
    outfitter: &'s Outfitter<'a>,
    size: u32,
    /// Some data has faults that no choice mends.
    faults_allowed: usize,
    trials: usize,
    score: &'s mut dyn FnMut(&UnitCard) -> Outcome<f64>,
}

struct Scored {
    outfit: Outfit,
    score: f64,
}

impl Outfitter<'_> {
    pub(super) fn outfit(&self, size: u32, choices: Choices) -> Outfit {
        Outfit {
            loadout: self.build(size, &choices),
            choices,
        }
    }

    /// The loadout of this size with the highest score that was found, and that score.
    pub(crate) fn best(
        &self,
        size: u32,
        score: &mut dyn FnMut(&UnitCard) -> Outcome<f64>,
    ) -> Outcome<(UnitCard, f64)> {
        let outfit = self.outfit(size, Choices::new());
        let mut search = Search {
            outfitter: self,
            size: outfit.loadout.unit.size(),
            faults_allowed: outfit.loadout.faults.len(),
            trials: 0,
            score,
        };
        let start = search.scored(outfit)?;
        let best = search.improved(start, HashSet::new(), 0)?;
        Ok((best.outfit.loadout.unit, best.score))
    }
}

impl Search<'_, '_> {
    fn scored(&mut self, outfit: Outfit) -> Outcome<Scored> {
        let score = (self.score)(&outfit.loadout.unit)?;
        Ok(Scored { outfit, score })
    }

    /// Tries every option that is not among those `tried`.
    fn improved(
        &mut self,
        mut best: Scored,
        mut tried: HashSet<String>,
        depth: usize,
    ) -> Outcome<Scored> {
        loop {
            let options = best.outfit.options();
            let Some(&line) = options.iter().find(|line| !tried.contains(&line.key)) else {
                return Ok(best);
            };
            tried.insert(line.key.clone());
            let known: HashSet<String> = options.iter().map(|line| line.key.clone()).collect();
            for outfit in self.ways_to_take(&best.outfit, &line.clone()) {
                let mut trial = self.scored(outfit)?;
                let opened = trial
                    .outfit
                    .options()
                    .into_iter()
                    .map(|line| line.key.clone());
                let opened: Vec<String> = opened.filter(|key| !known.contains(key)).collect();
                if depth < DEEPEST && !opened.is_empty() {
                    trial = self.improved(trial, known.clone(), depth + 1)?;
                }
                if trial.score > best.score * WORTH_A_CHANGE {
                    tried.extend(opened);
                    best = trial;
                }
            }
        }
    }

    /// As many of an option as are legal: beside those chosen from its group, and in their place.
    fn ways_to_take(&mut self, from: &Outfit, line: &Wargear) -> Vec<Outfit> {
        if line.count >= line.max {
            return Vec::new();
        }
        let beside = self.most_of(line, &from.choices);
        let siblings = from.siblings(line);
        let mut cleared = from.choices.clone();
        cleared.retain(|key, _| !siblings.contains(&key.as_str()));
        let has_rivals = cleared.len() < from.choices.len() && line.rivals.is_empty();
        let instead = has_rivals.then(|| self.most_of(line, &cleared)).flatten();
        beside.into_iter().chain(instead).collect()
    }

    fn most_of(&mut self, line: &Wargear, choices: &Choices) -> Option<Outfit> {
        let mut count = line.max.min(self.size.max(line.count + 1).max(4));
        let most = count;
        while count > line.count && self.trials < MOST_TRIALS {
            self.trials += 1;
            let mut choices = choices.clone();
            line.choose(count, &mut choices);
            let outfit = self.outfitter.outfit(self.size, choices);
            let size = outfit.loadout.unit.size();
            if size == self.size && outfit.loadout.faults.len() <= self.faults_allowed {
                return Some(outfit);
            }
            count = match size.saturating_sub(self.size) {
                // Its champion may have one of what the unit is allowed.
                0 if count == most => count - 1,
                0 => count / 2,
                too_many => count.saturating_sub(too_many),
            };
        }
        None
    }
}
