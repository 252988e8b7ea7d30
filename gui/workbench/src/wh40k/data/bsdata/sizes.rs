//! Grows a unit to its other sizes, and finds their prices.

use super::selection::Selection;
use crate::wh40k::units::{Choices, Size, Surcharge};
use std::cmp::Reverse;

/// Beyond any real unit. It stops the growth of one whose data sets no limit.
const MOST_MODELS: u32 = 40;
/// No army has more copies of a datasheet than this.
const MOST_COPIES: u32 = 6;

impl Selection<'_> {
    /// The smallest size, and the largest at each price. A unit of one size has none.
    pub(super) fn sizes(mut self) -> Vec<Size> {
        let mut sizes = vec![self.size()];
        let mut last_step = None;
        while self.grow(&Choices::new()) {
            // What each model pays for its wargear makes no new step.
            let step = Some(self.points_without_wargear());
            if step == last_step {
                sizes.pop();
            }
            last_step = step;
            sizes.push(self.size());
        }
        if sizes.len() > 1 { sizes } else { Vec::new() }
    }

    fn size(&self) -> Size {
        Size {
            models: self.models(),
            points: self.points(),
        }
    }

    pub(super) fn surcharges(mut self) -> Vec<Surcharge> {
        let first = self.points();
        let mut steps: Vec<Surcharge> = Vec::new();
        for copies_before in 1..MOST_COPIES {
            self.copies_before = copies_before;
            let points = self.points().saturating_sub(first);
            if points != steps.last().map_or(0, |step| step.points) {
                steps.push(Surcharge {
                    from_copy: copies_before + 1,
                    points,
                });
            }
        }
        steps
    }

    /// Takes the smallest step to more models, leaving the player's choices alone. False if there is none.
    pub(super) fn grow(&mut self, choices: &Choices) -> bool {
        let open: Vec<usize> = (0..self.slots.len())
            .filter(|&slot| self.can_add_models(slot, choices))
            .collect();
        let grown = self
            .with_one_more(&open, choices, true)
            .or_else(|| self.recomposed(&open, choices))
            .or_else(|| self.with_one_more(&open, choices, false));
        match grown {
            Some(grown) => *self = grown,
            None => return false,
        }
        true
    }

    fn can_add_models(&self, slot: usize, choices: &Choices) -> bool {
        let option = &self.slots[slot];
        !option.hidden
            && option.parent.is_some_and(|parent| self.total(parent) > 0)
            && (self.is_model(slot) || self.is_composition(slot))
            && (choices.is_empty() || !choices.contains_key(&self.path(slot)))
    }

    /// One more of the commonest model that has room, or with `is_taken` false, of one that
    /// the unit lacks, and a default one first.
    fn with_one_more(&self, open: &[usize], choices: &Choices, is_taken: bool) -> Option<Self> {
        let mut options: Vec<usize> = open
            .iter()
            .copied()
            .filter(|&slot| (self.slots[slot].count > 0) == is_taken && self.has_room(slot))
            .collect();
        options.sort_by_key(|&slot| (Reverse(self.slots[slot].count), !self.is_default(slot)));
        options.into_iter().find_map(|slot| {
            let mut grown = self.clone();
            // What a group was topped up with would otherwise give way to the new model.
            for &other in open {
                if !is_taken && self.slots[other].count > 0 {
                    grown.slots[other].chosen = Some(self.slots[other].count);
                }
            }
            grown.slots[slot].chosen = Some(self.slots[slot].count + 1);
            grown.settle(choices);
            self.is_outgrown_by(&grown).then_some(grown)
        })
    }

    /// The next larger of the ways to make the unit up, in place of the one taken.
    fn recomposed(&self, open: &[usize], choices: &Choices) -> Option<Self> {
        let grown = open.iter().filter_map(|&slot| {
            let group = self.groups_around(slot).next()?;
            let is_one_of_several = self.slots[group].limits.max == 1;
            if self.is_model(slot) || self.slots[slot].count > 0 || !is_one_of_several {
                return None;
            }
            let mut grown = self.clone();
            for rival in self.children(group) {
                grown.slots[rival].chosen = None;
            }
            grown.slots[slot].chosen = Some(1);
            grown.settle(choices);
            self.is_outgrown_by(&grown).then_some(grown)
        });
        grown.min_by_key(Self::models)
    }

    fn is_outgrown_by(&self, grown: &Self) -> bool {
        (self.models() + 1..=MOST_MODELS).contains(&grown.models())
            && grown.faults().len() <= self.faults().len()
    }

    fn is_default(&self, slot: usize) -> bool {
        (self.groups_around(slot)).any(|group| self.is_default_of(slot, group))
    }

    fn has_room(&self, slot: usize) -> bool {
        [slot]
            .into_iter()
            .chain(self.groups_around(slot))
            .all(|own| self.taken(own) < self.slots[own].limits.max)
    }

    fn groups_around(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.lineage(slot)
            .skip(1)
            .take_while(|&above| self.is_group(above))
    }
}
