//! Splits a batch into the cases that can be solved alike, and adds them up.

use super::{Batch, Opening, Saves};
use crate::Error;
use crate::attack::sequence::rolls::Test;
use crate::attack::sequence::{Blow, WoundKind};
use crate::attack::solve::attack_counts;
use crate::attack::solve::counts::{self, Counting, Rolls};
use crate::attack::solve::landing::Landing;
use crate::attack::solve::sorted::Sorted;
use crate::attack::solve::states::Step;
use crate::attack::unit_effects::Gated;
use crate::dice::series::{add, add_scaled, part, part_mut, scale};
use crate::memory::{take, take_zeroed};

/// What the cases of a batch share.
pub(super) struct Firing<'a> {
    /// The odds of each number of attacks.
    attacks: &'a [f64],
    pub(super) ordinary: &'a Landing<'a>,
    /// For the critical wounds that are counted apart: Devastating Wounds, or those that are saved apart.
    pub(super) critical: &'a Landing<'a>,
    /// For the mortal wounds that critical wounds deal besides.
    pub(super) extra_mortal: Gated<Option<&'a Landing<'a>>>,
    pub(super) later: Option<&'a [f64]>,
}

/// A wound test, and the chance of rolling a Strength that leads to it.
struct WoundCase {
    test: Test,
    chance: f64,
}

impl Batch<'_> {
    /// Fills `after`, and gives the chance cut off. `before` is used up. `later` is the matrix of
    /// the weapons that follow, if they are to be included.
    pub(crate) fn fire(
        &self,
        before: &mut [f64],
        after: &mut [f64],
        later: Option<&[f64]>,
        mut memory: &mut [f64],
    ) -> Result<f64, Error> {
        after.fill(0.0);
        if self.most_attacks == 0 {
            self.add_through(later, before, after);
            return Ok(0.0);
        }
        let attacks = take(&mut memory, self.most_attacks + 1)?;
        attack_counts::fill(&self.pool, &self.profile, attacks, memory)?;
        let mut landing = |blow, kind| {
            Landing::new(
                self.states,
                self.layers,
                &self.profile,
                kind,
                &|row| {
                    self.profile
                        .damage_to(row, blow, self.volley, self.pool.weapon)
                },
                &mut memory,
            )
        };
        let ordinary = landing(
            Blow::Ordinary,
            if self.pool.weapon.is_mortal() {
                WoundKind::Mortal
            } else {
                WoundKind::Ordinary
            },
        )?;
        let counts_mortals_apart = self.counting.two_kinds && self.counting.has_mortals;
        let critical = if self.profile.critical_save.get().is_some() {
            &landing(Blow::Critical, WoundKind::Ordinary)?
        } else if counts_mortals_apart {
            &landing(Blow::Critical, WoundKind::Mortal)?
        } else {
            &ordinary
        };
        let has_extra_mortals = self.profile.criticals.get().has_mortals();
        let extra_mortal = has_extra_mortals
            .then(|| landing(Blow::ExtraMortal, WoundKind::Mortal))
            .transpose()?;
        let firing = Firing {
            attacks,
            ordinary: &ordinary,
            critical,
            extra_mortal: Gated::new(|| extra_mortal.as_ref()),
            later,
        };

        self.add_funnel(before, after);
        let mut tail = 0.0f64;
        while let Some(first) = part(before, 0, self.states.count)
            .iter()
            .position(|&chance| chance != 0.0)
        {
            let mut memory = &mut *memory;
            let start = take_zeroed(&mut memory, self.layered_width())?;
            let opening = self.take_states_like(first, before, start);
            tail = tail.max(self.fire_at(&firing, opening, start, after, memory)?);
        }
        Ok(tail)
    }

    /// Moves the states that open as `first` does from `before` to `start`.
    fn take_states_like(&self, first: usize, before: &mut [f64], start: &mut [f64]) -> Opening {
        let opening = self.opening(first);
        let all_open_alike = self.states.lineup.rows.len() == 1 && !self.states.can_wear();
        for (state, chance) in before
            .iter_mut()
            .enumerate()
            .take(self.states.count)
            .skip(first)
        {
            if *chance != 0.0 && (all_open_alike || self.opening(state) == opening) {
                add(start, state, *chance);
                *chance = 0.0;
            }
        }
        opening
    }

    /// Strength is rolled once for the batch. Its values that wound alike are solved together.
    fn wound_cases(&self, toughness: u8) -> heapless::Vec<WoundCase, 6> {
        let mut cases = heapless::Vec::<WoundCase, 6>::new();
        self.pool.weapon.strength.for_each(|strength, chance| {
            let test = self.profile.wound.test(strength, toughness);
            match cases.iter_mut().find(|case| case.test == test) {
                Some(case) => case.chance += chance,
                // The wound table has five rows, so there is always room.
                None => drop(cases.push(WoundCase { test, chance })),
            }
        });
        cases
    }

    /// The share of saveable wounds that is counted. The rest are saved whoever takes them.
    fn counted_share(&self, sorted: Option<&Sorted<'_>>, first_save: &Test) -> f64 {
        match sorted {
            Some(sorted) => sorted.kept(),
            None if self.saves == Saves::Alike => first_save.chances().failure.min(1.0),
            None => 1.0,
        }
    }

    fn fire_at(
        &self,
        firing: &Firing<'_>,
        opening: Opening,
        start: &[f64],
        after: &mut [f64],
        memory: &mut [f64],
    ) -> Result<f64, Error> {
        let sorted = (self.saves == Saves::Sorted)
            .then(|| Sorted::new(self.states.lineup, &self.profile, opening.first_save));
        let kept = self.counted_share(sorted.as_ref(), &opening.first_save);
        let counting = Counting {
            kept,
            ..self.counting
        };
        // With two kinds of wound, the later weapons come in between them, as the wounds land.
        let later = if counting.two_kinds {
            None
        } else {
            firing.later
        };
        let width = self.states.width();
        let mass: f64 = start.iter().sum();
        let mut tail = 0.0f64;
        for case in &self.wound_cases(opening.toughness) {
            let mut memory = &mut *memory;
            let rolls = Rolls {
                profile: &self.profile,
                weapon: self.pool.weapon,
                wound: case.test,
                lethal: self
                    .profile
                    .lethal_hits
                    .are_taken(&case.test, &opening.first_save),
            };
            let grid_memory = take(&mut memory, counting.slots() as usize)?;
            let (wounds, means) = counts::wounds(&rolls, counting, firing.attacks, grid_memory)?;
            let landed = self.land(firing, opening, sorted.as_ref(), &wounds, start, memory)?;
            scale(landed, case.chance);
            let unused = self.profile.once.get().unused;
            for layer in
                (0..self.layers.count()).filter(|&layer| !self.layers.has_spent_any(layer, unused))
            {
                self.add_through(later, part(landed, layer * width, width), after);
            }
            let weight = mass * case.chance;
            add(
                after,
                self.states.step(Step::Attacks),
                weight * means.attacks,
            );
            add(after, self.states.step(Step::Hits), weight * means.hits);
            add(after, self.states.step(Step::Wounds), weight * means.wounds);
            if firing.extra_mortal.get().is_some() {
                add(
                    after,
                    self.states.step(Step::Wounds),
                    weight * self.extra_wounds(&wounds),
                );
            }
            tail = tail.max(means.tail);
        }
        Ok(tail)
    }

    /// Adds a vector to `sum`, after the later weapons if there are any.
    pub(super) fn add_through(&self, later: Option<&[f64]>, vector: &[f64], sum: &mut [f64]) {
        let Some(matrix) = later else {
            return add_scaled(sum, vector, 1.0);
        };
        let width = self.states.width();
        for (state, &chance) in part(vector, 0, self.states.count).iter().enumerate() {
            if chance != 0.0 {
                add_scaled(sum, part(matrix, state * width, width), chance);
            }
        }
        self.add_funnel(vector, sum);
    }

    /// Adds only the counts that follow a vector's odds.
    fn add_funnel(&self, vector: &[f64], sum: &mut [f64]) {
        let start = self.states.count;
        let width = self.states.width();
        add_scaled(part_mut(sum, start, width), part(vector, start, width), 1.0);
    }
}
